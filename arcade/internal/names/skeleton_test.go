package names

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"go.mau.fi/util/confusable"
)

func TestSkeleton(t *testing.T) {
	seen := map[string]string{}
	for _, alike := range [][]string{
		{"paul", "PauI", "PAUL", "Pau1", " Ｐａｕｌ\r\n"},
		{"Ian", "ian", "lan", "İan", "ıan"},
		{"Tom", "TOM", "T0m", "Torn", "Том", "том", "ΤΟΜ"},
		{"scope", "ѕсоре"},
		{"ANNA", "ΑΝΝΑ"}, {"Avva"},
		{"Straße", "STRASSE"}, {"Strabe"},
		{"Mary"}, {"Maru"}, {"Marr"},
		{"Zoë", "ZOE\u0308"}, {"Zoe"},
		{"Đan", "đan"}, {"Dan"},
		{"Борис", "БОРИС"},
		{"タカ", "夕力"},
		{"a-b"}, {"a_b"}, {"ab"},
	} {
		skeleton := Skeleton(alike[0])
		if other, taken := seen[skeleton]; taken {
			t.Errorf("%q and %q have one skeleton", other, alike[0])
		}
		seen[skeleton] = alike[0]
		for _, name := range alike {
			if got := Skeleton(name); got != skeleton {
				t.Errorf("Skeleton(%q) = %q, want %q", name, got, skeleton)
			}
		}
	}
}

func TestSkeletonJoinsEveryLetterToWhatItLooksLike(t *testing.T) {
	for r := range rune(0x20000) {
		look := confusable.GetReplacement(r)
		if look == "" || checkCharacters(string(r)) != nil {
			continue
		}
		a, b := "x"+string(r)+"x", "x"+look+"x"
		if confusable.Confusable(a, b) && Skeleton(a) != Skeleton(b) {
			t.Errorf("%U has the skeleton %+q, and its look-alike %+q", r, Skeleton(a), Skeleton(b))
		}
	}
}

func TestSkeletonIgnoresTheCaseOfEverydayLetters(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿąćčđęěğıłńňőœřśşšůűźżžơưệ" +
		"абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўјљњћџ" + "αδεζηθικλμξοπρσςτφχψωάέήίόώ" + "աբգդեզէ"
	for _, r := range letters {
		if small, capital := Skeleton(string(r)), Skeleton(string(unicode.ToUpper(r))); small != capital {
			t.Errorf("%c has the skeleton %+q, and its capital %+q", r, small, capital)
		}
	}
}

// When this fails, raise the number in SkeletonVersion, then update the sum.
func TestSkeletonVersionIsPinned(t *testing.T) {
	sum := sha256.New()
	for r := range rune(0x20000) {
		if unicode.IsGraphic(r) {
			fmt.Fprintln(sum, Skeleton("x"+string(r)))
		}
		fmt.Fprint(sum, confusable.GetReplacement(r))
	}
	const pinned, want = "1/15.0.0/15.0.0", "12298351e007b468"
	if _, tables, _ := strings.Cut(pinned, "/"); !strings.HasSuffix(SkeletonVersion, tables) {
		t.Skipf("this Go has other Unicode tables, which %s already tells", SkeletonVersion)
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); SkeletonVersion != pinned || got != want {
		t.Errorf("version %s has the sum %s, but %s is pinned with %s", SkeletonVersion, got, pinned, want)
	}
}
