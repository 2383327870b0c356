package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
)

//go:embed templates static
var files embed.FS

type pages struct {
	templates *template.Template
	// pictures are the games' own templates, by game.
	pictures map[string]*template.Template
	// static has the games' own styles at the end of games.css.
	static map[string][]byte
	// edition changes whenever a static file does, so that they can be cached for good.
	edition string
}

func parsePages(games []*game.Definition) (p pages, err error) {
	p = pages{templates: template.Must(template.ParseFS(files, "templates/*.html")), pictures: map[string]*template.Template{}, static: map[string][]byte{}}
	entries, _ := files.ReadDir("static")
	for _, entry := range entries {
		p.static[entry.Name()], _ = files.ReadFile("static/" + entry.Name())
	}
	for _, def := range games {
		p.static["games.css"] = append(p.static["games.css"], "\n"+def.Picture.CSS...)
		if p.pictures[def.Name], err = template.New(def.Name).Parse(def.Picture.Template); err != nil {
			return p, fmt.Errorf("the picture of the game %q: %w", def.Name, err)
		}
	}
	p.edition = fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, p.static)))
	return p, nil
}

// frame is what every page shows around its own content.
type frame struct {
	Title, Description string
	Arcade, Edition    string
	// Game picks the page's colour.
	Game string
}

func (s *site) frame(title, description string) frame {
	return frame{Title: title, Description: description, Arcade: s.arcade.Name, Edition: s.pages.edition}
}

// page is the data of one template.
type page interface{ template() string }

func (s *site) render(w http.ResponseWriter, status int, p page) {
	var html bytes.Buffer
	if err := s.pages.templates.ExecuteTemplate(&html, p.template(), p); err != nil {
		s.arcade.Log.Error("cannot render a web page", "page", p.template(), "err", err)
		http.Error(w, "this page cannot be shown", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // fails only if the client has gone
}

type problemPage struct {
	frame
	Status  int
	Message string
}

func (problemPage) template() string { return "problem.html" }

func (s *site) problem(w http.ResponseWriter, status int, err error) {
	message, _ := domain.Explain(err)
	s.render(w, status, problemPage{frame: s.frame(http.StatusText(status), message), Status: status, Message: message})
}

func (s *site) notFound(w http.ResponseWriter, _ *http.Request) {
	s.problem(w, http.StatusNotFound, domain.Refusal("there is no such page"))
}

func (s *site) static(w http.ResponseWriter, r *http.Request) {
	content, found := s.pages.static[r.PathValue("file")]
	if !found {
		s.notFound(w, r)
		return
	}
	if r.FormValue("v") == s.pages.edition {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeContent(w, r, r.PathValue("file"), time.Time{}, bytes.NewReader(content))
}

// ago says roughly how long before now something happened.
func ago(at, now time.Time) string {
	const day = 24 * time.Hour
	switch since := now.Sub(at); {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return fmt.Sprintf("%d min ago", since/time.Minute)
	case since < day:
		return fmt.Sprintf("%d h ago", since/time.Hour)
	case since < 30*day:
		return fmt.Sprintf("%d d ago", since/day)
	}
	return at.UTC().Format("Jan 2006")
}
