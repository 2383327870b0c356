package cli

import (
	"bytes"
	"io"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/term"
)

const readSize = 512

// input is a line, or something else that the player did.
type input struct {
	kind inputKind
	text string
	at   time.Time
}

type inputKind uint8

const (
	typed inputKind = iota
	// overlong comes as soon as a line passes the limit; the rest of it is skipped.
	overlong
	quit
	// exhausted is the end of the input.
	exhausted
)

func lineOf(text []byte) input {
	line := string(bytes.TrimPrefix(text, []byte("\ufeff")))
	if len(line) >= len("quit") && names.Key(line) == "quit" {
		return input{kind: quit}
	}
	return input{text: line}
}

// keyboard turns a client's bytes into inputs, in bounded memory.
type keyboard interface {
	feed(data []byte, hear func(input))
	// rest is a last line that has no ending.
	rest() []byte
	// stepAside makes way for output, and comeBack shows what was typed again.
	stepAside()
	comeBack()
}

// pipe is the keyboard of a client with no terminal. Lines end in CR, LF or CRLF.
type pipe struct {
	line              []byte
	afterCR, skipping bool
}

func (p *pipe) feed(data []byte, hear func(input)) {
	for _, b := range data {
		afterCR := p.afterCR
		p.afterCR = b == '\r'
		switch {
		case b == '\n' && afterCR:
		case b == '\n' || b == '\r':
			if !p.skipping {
				hear(lineOf(p.line))
			}
			p.line, p.skipping = p.line[:0], false
		case p.skipping:
		case len(p.line) == term.MaxLine:
			p.line, p.skipping = p.line[:0], true
			hear(input{kind: overlong})
		default:
			p.line = append(p.line, b)
		}
	}
}

func (p *pipe) rest() []byte { return p.line }
func (*pipe) stepAside()     {}
func (*pipe) comeBack()      {}

// chunk is bytes from the client, and when they arrived.
type chunk struct {
	data []byte
	at   time.Time
}

// asUTF8 decodes input that starts with a byte-order mark, as the UTF-16 that
// Windows saves does. It changes no other input, valid or not.
func asUTF8(in io.Reader) io.Reader {
	return transform.NewReader(in, &interactive{Transformer: unicode.BOMOverride(transform.Nop)})
}

// interactive keeps BOMOverride from waiting for a third byte. A player whose
// first line is "w" sends no more until it is answered.
type interactive struct {
	transform.Transformer
	begun bool
}

func (t *interactive) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	short := !t.begun && len(src) < len("\ufeff") && bytes.ContainsFunc(src, func(r rune) bool { return r != utf8.RuneError })
	written, read, err = t.Transformer.Transform(dst, src, atEOF || short)
	t.begun = t.begun || read > 0
	return written, read, err
}

// pump sends what it reads until the input ends or done is closed, and then closes chunks.
func pump(in io.Reader, chunks chan<- chunk, done <-chan struct{}) {
	defer close(chunks)
	buffer := make([]byte, readSize)
	for {
		n, err := in.Read(buffer)
		if n > 0 {
			select {
			case chunks <- chunk{bytes.Clone(buffer[:n]), time.Now()}:
			case <-done:
				return
			}
		}
		if err != nil {
			return
		}
	}
}
