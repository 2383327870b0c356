package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

//go:embed templates static
var files embed.FS

type pages struct {
	templates *template.Template
	// edition changes whenever a static file does, so that they can be cached for good.
	edition string
}

func parsePages() pages {
	sum := sha256.New()
	paths, _ := fs.Glob(files, "static/*")
	for _, path := range paths {
		content, _ := files.ReadFile(path)
		sum.Write(content)
	}
	return pages{
		templates: template.Must(template.ParseFS(files, "templates/*.html")),
		edition:   fmt.Sprintf("%.6x", sum.Sum(nil)),
	}
}

// frame is what every page shows around its own content.
type frame struct {
	Title, Description string
	Arcade, Edition    string
	// Game picks the page's colour.
	Game string
}

func (s *site) frame(title, description string) frame {
	return frame{Title: title, Description: description, Arcade: s.hall.Name, Edition: s.pages.edition}
}

// page is the data of one template.
type page interface{ template() string }

func (s *site) render(w http.ResponseWriter, status int, p page) {
	var html bytes.Buffer
	if err := s.pages.templates.ExecuteTemplate(&html, p.template(), p); err != nil {
		s.hall.Log.Error("cannot render a web page", "page", p.template(), "err", err)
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
	content, err := files.ReadFile("static/" + r.PathValue("file"))
	if err != nil {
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
