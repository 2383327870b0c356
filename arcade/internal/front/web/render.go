package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
)

//go:embed templates static
var files embed.FS

var helpers = template.FuncMap{"playerPath": playerPath}

type pages struct {
	templates *template.Template
	// pictures are the games' own templates, by game.
	pictures map[string]*template.Template
	// static has the games' own styles at the end of games.css.
	static map[string][]byte
	// gzipped has the same files.
	gzipped map[string][]byte
	// edition changes whenever a static file does, so that they can be cached for good.
	edition string
}

// forReaders matches indentation, empty lines and comments that have their lines to
// themselves: over a quarter of the scripts and styles. So no string in those may span lines.
var forReaders = regexp.MustCompile(`(?m)^[ \t]*(//.*\n|/\*([^*]|\*[^/])*\*/\n|\n)?`)

func parsePages(games []*game.Definition) (p pages, err error) {
	p = pages{templates: template.Must(template.New("").Funcs(helpers).ParseFS(files, "templates/*.html")), pictures: map[string]*template.Template{}, static: map[string][]byte{}}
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
	p.gzipped = map[string][]byte{}
	for name, content := range p.static {
		if kind := path.Ext(name); kind == ".js" || kind == ".css" {
			content = forReaders.ReplaceAll(content, nil)
			p.static[name] = content
		}
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(content) // memory does not fail
		_ = packer.Close()
		p.gzipped[name] = packed.Bytes()
	}
	p.edition = fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, p.static)))
	return p, nil
}

var scriptImport = regexp.MustCompile(`(?m)^import .* from "\./(.+)";$`)

// importsOf adds to a list the scripts that one imports, and those that they do.
func (p pages) importsOf(script string, found []string) []string {
	for _, match := range scriptImport.FindAllSubmatch(p.static[script], -1) {
		if name := string(match[1]); !slices.Contains(found, name) {
			found = p.importsOf(name, append(found, name))
		}
	}
	return found
}

// frame is what every page shows around its own content.
type frame struct {
	Title, Description string
	Arcade, Edition    string
	// Game picks the page's colour.
	Game string
	// Playable is set if games can be played in the browser.
	Playable bool
	// Shut leaves out the links to other pages, for a reader who would be refused them.
	Shut bool
	// Site starts the addresses that a chat needs in full. It may be empty.
	Site string
	// Zone is where days begin.
	Zone string
}

func (s *site) frame(title, description string) frame {
	return frame{
		Title: title, Description: description, Arcade: s.arcade.Name, Edition: s.pages.edition, Playable: s.playable, Site: s.arcade.Site,
		Zone: s.arcade.Calendar().ZoneWords(),
	}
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

// fail answers for a page whose run or player could not be read.
func (s *site) fail(w http.ResponseWriter, r *http.Request, err error) {
	switch _, refused := domain.Explain(err); {
	case errors.Is(err, errBusy), errors.Is(err, context.DeadlineExceeded):
		s.putOff(w)
		s.problem(w, http.StatusServiceUnavailable, errBusy)
	case refused:
		s.problem(w, http.StatusNotFound, err)
	case r.Context().Err() == nil:
		s.arcade.Log.Error("cannot read the records for a web page", "err", err)
		s.problem(w, http.StatusServiceUnavailable, err)
	}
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
	// A script's imports keep its folder, but not its query.
	if cmp.Or(r.PathValue("edition"), r.FormValue("v")) == s.pages.edition {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if w.Header().Set("Vary", "Accept-Encoding"); strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		content = s.pages.gzipped[r.PathValue("file")]
	}
	http.ServeContent(w, r, r.PathValue("file"), time.Time{}, bytes.NewReader(content))
}

// now is in the arcade's zone.
func (s *site) now() time.Time { return time.Now().In(s.arcade.Calendar().Zone()) }

// ago says roughly how long before now something happened. A month is that of now's zone.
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
	return at.In(now.Location()).Format("Jan 2006")
}
