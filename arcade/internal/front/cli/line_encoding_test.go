package cli

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
)

func TestOnlyAByteOrderMarkChangesTheInput(t *testing.T) {
	for sent, want := range map[string]string{
		"\xff\xfe1\x00\xf7\x00\n\x00": "1÷\n", "\xfe\xff\x001\x00\xf7\x00\n": "1÷\n", "\ufeff1÷\n": "1÷\n", "1\xf7\n": "1\xf7\n", "\xf7": "\xf7",
	} {
		if got, err := io.ReadAll(asUTF8(iotest.OneByteReader(strings.NewReader(sent)))); string(got) != want || err != nil {
			t.Errorf("%q became %q, %v", sent, got, err)
		}
	}
}

func TestAShortFirstLineIsNotKeptWaiting(t *testing.T) {
	for _, line := range []string{"\n", "w\n", "é", "\xf7\n"} {
		synctest.Test(t, func(t *testing.T) {
			in, client := io.Pipe()
			go func() { _, _ = io.WriteString(client, line) }()
			got := make([]byte, len(line))
			if _, err := io.ReadFull(asUTF8(in), got); string(got) != line || err != nil {
				t.Errorf("%q became %q, %v", line, got, err)
			}
		})
	}
}
