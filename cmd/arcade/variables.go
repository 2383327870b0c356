package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

const variablePrefix = "ARCADE_"

// othersVariable matches the NAME=VALUE pairs that are not meant for us: those
// of the tests, and those that Kubernetes makes for a service whose name starts
// with "arcade".
var othersVariable = regexp.MustCompile(`^ARCADE_(TEST_|WRITE_GOLDEN=|` +
	`(\w+_)?(SERVICE_(HOST|PORT)|PORT_\d+_|PORT=\w+://))`)

// composeHints are for the variables that deploy/compose.yaml reads and does
// not pass on. One that reaches us was meant as a setting.
var composeHints = map[string]string{
	"ARCADE_PORT":     "to choose the port, set ARCADE_LISTEN, as in ARCADE_LISTEN=:2200",
	"ARCADE_HOST":     "set ARCADE_PUBLIC_ADDRESS for the name that players see, or ARCADE_LISTEN for the address to listen on",
	"ARCADE_WEB_PORT": "to serve the web page, set ARCADE_HTTP, as in ARCADE_HTTP=:8080",
}

// unsetEmptyVariables gives the default to a variable that a unit or a Compose file leaves blank.
func unsetEmptyVariables() {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, variablePrefix) && strings.TrimSpace(value) == "" {
			_ = os.Unsetenv(name)
		}
	}
}

// warnings are lines for the host that stop nothing.
type warnings []string

// unknownVariables names each variable that looks like a setting and is none.
// Values are not shown, since one may be a password.
func unknownVariables(app *kong.Application, environment []string) warnings {
	var known []string
	for _, command := range app.Children {
		for _, flag := range command.Flags {
			known = append(known, flag.Envs...)
		}
	}
	var found warnings
	for _, variable := range environment {
		name, _, _ := strings.Cut(variable, "=")
		upper := strings.ToUpper(name)
		// On Windows a name in any case is found.
		_, honoured := os.LookupEnv(upper)
		if !strings.HasPrefix(upper, variablePrefix) || othersVariable.MatchString(variable) ||
			honoured && slices.Contains(known, upper) {
			continue
		}
		found = append(found, fmt.Sprintf("the variable %q is not a setting, and is ignored; %s", name, hint(upper, known)))
	}
	return found
}

// hint offers the known name that differs least, if that is by no more than half.
func hint(name string, known []string) string {
	if advice, found := composeHints[name]; found {
		return advice
	}
	closest := slices.MinFunc(known, func(a, b string) int { return difference(name, a) - difference(name, b) })
	if 2*difference(name, closest) > max(len(name), len(closest))-len(variablePrefix) {
		return `"arcade serve --help" lists the settings`
	}
	return "did you mean " + closest + "?"
}

// difference is the length that remains once two names' common start and end are cut off.
func difference(a, b string) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b))
}
