package cli

import (
	"bytes"
	"io"
	"time"

	"golang.org/x/text/encoding/unicode"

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

// pump sends what it reads until the input ends or done is closed, and then closes chunks.
func pump(in io.Reader, chunks chan<- chunk, done <-chan struct{}) {
	defer close(chunks)
	buffer := make([]byte, readSize)
	for first := true; ; first = false {
		n, err := in.Read(buffer)
		data := bytes.Clone(buffer[:n])
		if first && (bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})) {
			// Windows saves moves as UTF-16.
			in = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(io.MultiReader(bytes.NewReader(data), in))
			continue
		}
		if n > 0 {
			select {
			case chunks <- chunk{data, time.Now()}:
			case <-done:
				return
			}
		}
		if err != nil {
			return
		}
	}
}
