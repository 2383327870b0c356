package cmdline

import "testing"

func TestATableKeepsItsColumnsInAnyScript(t *testing.T) {
	var table Table
	for _, name := range []string{"Ada", "किताब", "太郎", "שלום", "דוד-2"} {
		table.Add("1", name, "120", "7")
	}
	const want = "1  Ada    120  7\n1  किताब  120  7\n1  太郎   120  7\n\u200E1  שלום\u200E   120  7\n\u200E1  דוד-2\u200E  120  7"
	if got := table.String(); got != want {
		t.Errorf("got %+q, want %+q", got, want)
	}
}
