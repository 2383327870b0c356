package names_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

func TestCleanKeepsRealNames(t *testing.T) {
	for name := range strings.FieldsSeq(`
		Al ada_99 x-1 42 sixteen-letters1 guest bottle Zoë Nguyễn Straße IŞIK Ọ̀ṣun
		Марʼяна Gʻayrat Tom太郎 DJさくら Kim민수 badminton Yousef Наташа Οδυσσέας Արամ ნინო ሰላም 李明 佐々木 さくら ルーシー 山田たろう らーめん 〆鯖 김민수 金민수
		प्रिया लक्ष्मी राम१२ தமிழ் বাংলা น้ำผึ้ง สมศักดิ์ ຄຳ မြှော် བསྒྲུབས ខ្មែរ
		محمد مُحَمَّد علي_7 علي٧ رضا۱۲ שרה שָׂרָה דוד-2`) {
		if got, err := names.Clean(name); got != norm.NFC.String(name) || err != nil {
			t.Errorf("Clean(%q) = %q, %v", name, got, err)
		}
	}
}

func TestCleanTidies(t *testing.T) {
	for raw, want := range map[string]string{
		"  Ada\r\n":                      "Ada",
		"\uFEFFAda":                      "Ada",
		"\u3000Ａｄａ＿１－２":                  "Ada_1-2",
		"Мар’яна":                        "Марʼяна",
		"Мар'яна":                        "Марʼяна",
		"O‘tkir":                         "Oʻtkir",
		"علی\u200Cرضا":                   "علیرضا",
		"ශ්\u200Dරී":                     "ශ්රී",
		"Zoe\u0308":                      "Zoë",
		"ｶﾞﾝﾀﾞﾑｰ":                        "ガンダムー",
		"\u1100\u1175\u11B7\u1109\u116E": "김수",
		strings.Repeat("e\u0301", 16):    strings.Repeat("é", 16),
	} {
		if got, err := names.Clean(raw); got != want || err != nil {
			t.Errorf("Clean(%q) = %q, %v; want %q", raw, got, err, want)
		}
		if names.Key(raw) != names.Key(want) {
			t.Errorf("%q cannot be looked up as %q", want, raw)
		}
	}
}

func TestCleanRefuses(t *testing.T) {
	for cause, raws := range map[string][]string{
		"2 to 16":            {"", "  ", "a", "seventeen-letters", strings.Repeat("a", 1<<20)},
		"not UTF-8":          {"ad\xe4"},
		"control character":  {"a\x1b[31mb", "a\x00b", "a\nb", "a\u009Bb", "ab\x7f"},
		"direction override": {"a\u202Eb", "\u2066ab", "ab\u200F"},
		"invisible":          {"a\u200Bb", "ab\u200D", "a\u200Cb", "a\uFEFFb", "a\u00ADb", "김\u3164", "김\uFFA0", "김\u115F", "ab\uFE0F", "葛\U000E0100", "a\u034Fb", "ab\U000E0041"},
		"a space":            {"a b", "a\tb", "a\u00A0b", "a\u2028b"},
		"ordinary letters":   {"a.b", "'ab'", "<b>", "=1+1", "ab🙂", "ﬁsh", "𝐚𝐛", "a𝟏", "x²", "ab\u20DD", "ab\uE000", "ab\u2800", "مـحمد"},
		"no writing system":  {"ʼʼ", "aˆb", "שʼר"},
		"mixes":              {"p\u0430ypal", "abγ", "аб山", "aさ김", "さ김", "山さ김", "абー", "ab१", "abשר"},
		"must follow":        {"\u0301ab", "a-\u0301", "a1\u0301", "ab\u0E49", "山田\u0301", "ab\u064E"},
		"too many marks":     {"x\u0300\u0301\u0302\u0303", "ก\u0E49\u0E49", "कािीोौॉ"},
		"right-to-left":      {"1שרה", "שרה-", "علي7٧"},
		"kept for guests":    {"guest-otter-4821", "GUEST-x", "ｇｕｅｓｔ－x", "Guest-1"},
		"kept for the":       {"bot-otter", "Bot-1", "B0T-otter", "ВОТ-1"},
		"reserved":           {"admin", "ADMIN", "AdmIn", "adrnin", "adm1n", "_ad-min_", "admin42", "1admin", "Ädmin", "røøt", "0perator7", "r00t", "Moderator", "You", "ЅҮЅТЕМ"},
	} {
		for _, raw := range raws {
			name, err := names.Clean(raw)
			message, refused := domain.Explain(err)
			if name != "" || !refused || !strings.Contains(message, cause) || names.Printable(message) != message {
				t.Errorf("Clean(%+.40q) = %q, %v; want a printable refusal with %q", raw, name, err, cause)
			}
		}
	}
}

func TestKey(t *testing.T) {
	seen := map[string]string{}
	for _, same := range [][]string{
		{"ada", "ADA", "Ａｄａ", " ada\r\n", "\uFEFFa\u200Bda"},
		{"adà", "ADA\u0300"},
		{"a-da"}, {"a_da"}, {"a?da", "a\x00da", "a\xffda"},
		{"straße", "STRASSE", "STRAẞE"},
		{"οδυσσέας", "ΟΔΥΣΣΈΑΣ"},
		{"ışık", "IŞIK"}, {"İpek", "ipek"},
		{"ガム", "ｶﾞﾑ"}, {"カム"},
		{"ᏣᎳᎩ", "ꮳꮃꭹ"},
	} {
		key := names.Key(same[0])
		if other, taken := seen[key]; taken {
			t.Errorf("%q and %q have one key", other, same[0])
		}
		seen[key] = same[0]
		for _, name := range same {
			if got := names.Key(name); got != key {
				t.Errorf("Key(%q) = %q, want %q", name, got, key)
			}
		}
	}
}

func TestKeyIgnoresTheCaseOfEveryLetter(t *testing.T) {
	for r := range rune(0x20000) {
		if other := unicode.SimpleFold(r); other != r && unicode.IsLetter(r) && unicode.IsLetter(other) {
			key := names.Key(string(r))
			if key != names.Key(string(other)) || key != names.Key(key) {
				t.Errorf("%U has the key %+q and %U has %+q", r, key, other, names.Key(string(other)))
			}
		}
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"plain, 山田 น้ำ é 🙂":                     "plain, 山田 น้ำ é 🙂",
		"a\tb\r\nc\u2028d\u0085":                "a b  c d ",
		"\x1b]0;title\a\u009B2J\x7f":            "?]0;title??2J?",
		"a\u202Eb\u200B\u3164\uFE0F\uFEFFc":     "abc",
		"a\xff\xc3":                             "a??",
		"\uE000\U000EFFFF":                      "??",
		"\u0301a" + strings.Repeat("\u0301", 9): "a" + strings.Repeat("\u0301", 5),
	} {
		if got := names.Printable(text); got != want {
			t.Errorf("Printable(%+q) = %+q, want %+q", text, got, want)
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, seed := range []string{"Ada", "ｶﾞﾑ", "น้ำ", "שרה", "a’b'", "ی\u200Cر", "a\x1b[m", "e\u0301\u200D\u0301", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		printable := names.Printable(raw)
		if !utf8.ValidString(printable) || strings.ContainsFunc(printable, func(r rune) bool { return !unicode.IsGraphic(r) }) {
			t.Fatalf("Printable gave %+q", printable)
		}
		name, err := names.Clean(raw)
		if err != nil {
			if names.Printable(err.Error()) != err.Error() {
				t.Fatalf("the refusal %+q is not printable", err)
			}
			return
		}
		if again, err := names.Clean(name); again != name || names.Printable(name) != name {
			t.Fatalf("%+q is not clean: %+q, %v", name, again, err)
		}
		if names.Key(raw) != names.Key(name) {
			t.Fatalf("%+q cannot be looked up as it was typed", name)
		}
	})
}

func TestVariants(t *testing.T) {
	for name, variants := range map[string][]string{
		"Rude":  {"Rude_", "Rude1", "Rüde", "r-u-d-e", "2rude", "RÜDE_99"},
		"Rude7": {"Rude", "Rude8"},
		"Ναι":   {"ναί_"},
		"1488":  {"14-88"},
	} {
		for _, variant := range variants {
			if !names.Variants(name, variant) {
				t.Errorf("%s is no variant of %s", variant, name)
			}
		}
	}
	for name, other := range map[string]string{"Rude": "Prudence", "1488": "42", "काम": "कम", "バカ": "ハカ"} {
		if names.Variants(name, other) {
			t.Errorf("%s is a variant of %s", other, name)
		}
	}
}
