package names_test

import (
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

func TestBlocklist(t *testing.T) {
	const plain = "Admin\n# staff\n\n  root # and a comment\n-\nbad word\nばか"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for saved, text := range map[string]string{
		"plain":        plain,
		"UTF-16":       utf16,
		"BOM and CRLF": "\uFEFFＡＤＭＩＮ\r\n# staff\r\n\r\nroot\r\nbad-word\r\nばか\r\n",
		"CR":           "admin\rroot\rbadword\rばか\r",
	} {
		list, _ := names.ReadBlocklist(text)
		for _, name := range []string{"admin", "TheADMIN1", "a-d_min", "ｒｏｏｔ", "bad_word", "おおばか"} {
			if _, refused := domain.Explain(list.Check(name)); !refused {
				t.Errorf("%s: %q is allowed", saved, name)
			}
		}
		for _, name := range []string{"ada", "staff", "comment", "a-b", "bad"} {
			if err := list.Check(name); err != nil {
				t.Errorf("%s: %q: %v", saved, name, err)
			}
		}
	}
	if err := (names.Blocklist{}).Check("admin"); err != nil {
		t.Errorf("the empty list: %v", err)
	}
}

func TestBlockedWordsInDisguiseAndWhole(t *testing.T) {
	list, err := names.ReadBlocklist("fart\n=ass\nturnip, parsnip；leek # caf\xe9\nanal\ncop")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"F4RTface", "f_4-r7", "ass", "ASS", "a55", "a-s-s", "big_ass", "BigAss", "ass99", "turn1p", "Parsnips", "Ieek", "сор"} {
		if list.Check(name) == nil {
			t.Errorf("%q is allowed", name)
		}
	}
	for _, name := range []string{"Cassandra", "CASSANDRA", "bass", "assam", "Anais", "far"} {
		if err := list.Check(name); err != nil {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestALineThatBlocksNothingIsNamed(t *testing.T) {
	list, err := names.ReadBlocklist("turnip\r\n\r\nk\xe4se\r\nl*ek\r\nparsnip")
	const want = "line 3 is not UTF-8 text: save the file as UTF-8\n" + `line 4 has "l*ek", which no name can hold`
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if list.Check("turnip") == nil || list.Check("parsnip") == nil {
		t.Error("the other lines block nothing")
	}
}

func TestTabsSeparateBlockedWordsAndApostrophesAreReadAsInNames(t *testing.T) {
	list, err := names.ReadBlocklist("leek\tonion\t=pea\t# a\tcomment\nkale\u2028okra\nм’ята")
	if err != nil {
		t.Fatal(err)
	}
	for name, blocked := range map[string]bool{
		"leek": true, "onion": true, "pea": true, "kale": true, "okra": true, "Мʼята": true, "peach": false, "comment": false,
	} {
		if err := list.Check(name); (err != nil) != blocked {
			t.Errorf("%q: %v", name, err)
		}
	}
}
