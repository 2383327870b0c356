package arcade

import (
	"strings"
	"testing"
)

func TestATimeZoneIsFoundAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"": "UTC", " utc\r\n": "UTC", "ASIA/SHANGHAI": "Asia/Shanghai", "america / los angeles": "America/Los_Angeles",
		"africa/dar es salaam": "Africa/Dar_es_Salaam", "us/pacific": "US/Pacific", "Antarctica/McMurdo": "Antarctica/McMurdo",
	} {
		if zone, err := timeZone(typed); err != nil || zone.String() != want {
			t.Errorf("%q is %v (%v), want %s", typed, zone, err, want)
		}
	}
	for _, typed := range []string{"Mars/Olympus", "Local", "Asia", "+08:00", "../UTC"} {
		config := DefaultConfig()
		config.TimeZone = typed
		if err := config.Validate(); err == nil || !strings.Contains(err.Error(), `--time-zone: "`+typed) {
			t.Errorf("%q gives %v", typed, err)
		}
	}
}
