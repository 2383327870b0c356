package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
)

// TestCommandScripts runs testdata/commands, each script against a server of
// its own on loopback. Beside testscript's commands they have:
//
//	as NAME            use NAME's key from now on; "guest" has none, and "admin" is one
//	input TEXT         the next command's stdin, with Go's escapes
//	ssh STATUS WORD... run a command, joined as ssh joins it, and check its exit status
//	solve N FLAG...    solve N hands of 24, skip one and quit
//	keep VAR PATTERN   set VAR to the pattern's group in the last output
//	restart            restart the server
//	logged             print the server's log
func TestCommandScripts(t *testing.T) {
	type key struct{}
	command := func(do func(*scriptRun, *testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
		return func(ts *testscript.TestScript, negated bool, args []string) {
			if negated {
				ts.Fatalf("this command cannot be negated")
			}
			do(ts.Value(key{}).(*scriptRun), ts, args)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "commands"),
		Setup: func(env *testscript.Env) error {
			// Scripts read today's boards and dailies on the real clock, so none may span midnight.
			if left := time.Until((domain.Calendar{}).NextMidnight(time.Now())); left < time.Minute {
				time.Sleep(left + time.Second)
			}
			run := &scriptRun{t: env.T().(testing.TB), keys: map[string]ssh.Signer{"guest": nil}, who: "ada"}
			admins := filepath.Join(env.WorkDir, "admins")
			if err := os.WriteFile(admins, ssh.MarshalAuthorizedKey(run.key("admin").PublicKey()), 0o600); err != nil {
				return err
			}
			run.server = arcadetest.Start(run.t, func(c *arcade.Config) { c.Admins = admins })
			env.Values[key{}] = run
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"as":      command(func(r *scriptRun, _ *testscript.TestScript, args []string) { r.who = args[0] }),
			"input":   command((*scriptRun).input),
			"ssh":     command((*scriptRun).ssh),
			"solve":   command((*scriptRun).solve),
			"keep":    command((*scriptRun).keep),
			"restart": command(func(r *scriptRun, _ *testscript.TestScript, _ []string) { r.server.Restart() }),
			"logged":  command(func(r *scriptRun, ts *testscript.TestScript, _ []string) { fmt.Fprint(ts.Stdout(), r.server.Log) }),
		},
	})
}

type scriptRun struct {
	t                  testing.TB
	server             *arcadetest.Server
	keys               map[string]ssh.Signer
	who, stdin, output string
}

func (r *scriptRun) key(name string) ssh.Signer {
	if _, known := r.keys[name]; !known {
		r.keys[name] = arcadetest.NewKey(r.t)
	}
	return r.keys[name]
}

func (r *scriptRun) input(ts *testscript.TestScript, args []string) {
	var err error
	r.stdin, err = strconv.Unquote(`"` + args[0] + `"`)
	ts.Check(err)
}

func (r *scriptRun) ssh(ts *testscript.TestScript, args []string) {
	client := r.server.Connect(r.t, r.key(r.who))
	defer func() { _ = client.Close() }()
	command := strings.NewReplacer("<ESC>", "\x1b", "<CR>", "\r", "<BOM>", "\ufeff", "<RLO>", "\u202e").Replace(strings.Join(args[1:], " "))
	result := client.Run(command, r.stdin)
	r.stdin = ""
	r.report(ts, result.Stdout, result.Stderr)
	if got := strconv.Itoa(result.Status); got != args[0] {
		ts.Fatalf("the exit status is %s, want %s", got, args[0])
	}
	if strings.ContainsAny(r.output, "\x1b\r\u202e") {
		ts.Fatalf("the output holds a control character")
	}
}

func (r *scriptRun) solve(ts *testscript.TestScript, args []string) {
	hands, err := strconv.Atoi(args[0])
	ts.Check(err)
	flags := strings.Join(args[1:], " ")
	session := r.server.Connect(r.t, r.key(r.who)).Lines("24 " + flags)
	for range hands {
		if strings.Contains(flags, "--json") {
			session.Send(rightAnswerTo(session.Await("hand")))
		} else {
			session.Send(answerAloud(session))
		}
	}
	session.Send("\nquit")
	if status := session.Wait(); status != 0 {
		ts.Fatalf("the exit status is %d", status)
	}
	r.report(ts, session.Stdout.String(), session.Stderr.String())
}

func (r *scriptRun) report(ts *testscript.TestScript, stdout, stderr string) {
	r.output = stdout + stderr
	fmt.Fprint(ts.Stdout(), stdout)
	fmt.Fprint(ts.Stderr(), stderr)
}

func (r *scriptRun) keep(ts *testscript.TestScript, args []string) {
	match := regexp.MustCompile("(?m)" + args[1]).FindStringSubmatch(r.output)
	if match == nil {
		ts.Fatalf("nothing matches %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}
