// Package batch holds the commands, which do the window's work without a display.
package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"crucis/core/design"
	"crucis/core/library"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/parallel"
	"crucis/project"
)

// commands is the command line.
type commands struct {
	Open       openCommand       `cmd:"" default:"withargs" help:"Open the window. This is what happens with no command."`
	Library    libraryCommand    `cmd:"" help:"List the published experiments, or print one as a design file."`
	Models     modelsCommand     `cmd:"" help:"List the models and their parameters."`
	Events     eventsCommand     `cmd:"" help:"Print one generated event log."`
	Replay     replayCommand     `cmd:"" help:"Print a model's response to each event of a log."`
	Run        runCommand        `cmd:"" help:"Simulate a design and print its readouts."`
	Contrast   contrastCommand   `cmd:"" help:"Say where models disagree on a design, and with how many animals."`
	Compare    compareCommand    `cmd:"" help:"Lay the models over recordings."`
	Export     exportCommand     `cmd:"" help:"Write every figure and table of a project."`
	Inspect    inspectCommand    `cmd:"" help:"Say what a file holds, as JSON."`
	Regressors regressorsCommand `cmd:"" help:"Write a model's fMRI regressors for a log, as BIDS and FSL files."`
}

// Console is where a command works.
type Console struct {
	Out, Err io.Writer
	// Window opens the window on a project, or on none if the path is empty, and returns when it closes.
	Window func(path string) error
}

// session is what each command is handed.
type session struct {
	Console
	ctx context.Context
}

// exit carries kong's wish to leave, as after --help, out to Main.
type exit int

// Main runs the command line and returns the exit status: 0, 1 for a failure, or 2 for wrong usage.
func Main(ctx context.Context, args []string, console Console) (status int) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case exit:
			status = int(cause)
		default:
			panic(cause)
		}
	}()
	parser := kong.Must(&commands{},
		kong.Name("crucis"), kong.Description("What do rival theories of dopamine predict, and which do your recordings follow?"),
		kong.Writers(console.Out, console.Err), kong.Exit(func(code int) { panic(exit(code)) }),
		kong.WithHyphenPrefixedParameters(true), kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	parsed, err := parser.Parse(args)
	s := &session{console, ctx}
	if err != nil {
		s.note("crucis: %v; see crucis --help", err)
		return 2
	}
	if err := s.run(parsed); errors.Is(err, context.Canceled) {
		s.note("crucis: stopped")
		return 1
	} else if fault, ours := errors.AsType[*parallel.Panic](err); ours {
		s.note("crucis %s: %v; please report it with these lines:\n%s", project.Version, err, fault.Stack)
		return 1
	} else if err != nil {
		s.note("crucis: %v", err)
		return 1
	}
	return 0
}

func (s *session) run(parsed *kong.Context) (err error) {
	defer parallel.Recover(&err)
	return parsed.Run(s)
}

// note writes a line to standard error.
func (s *session) note(format string, args ...any) {
	_, _ = fmt.Fprintf(s.Err, format+"\n", args...) // there is nowhere to report this failing
}

// progress returns a function that reports on long work every two seconds.
func (s *session) progress(noun string) func(done, total int) {
	last := time.Now()
	return func(done, total int) {
		if time.Since(last) > 2*time.Second {
			last = time.Now()
			s.note("%d of %d %s", done, total, noun)
		}
	}
}

type openCommand struct {
	Project string `arg:"" optional:"" help:"A project file."`
}

func (c *openCommand) Run(s *session) error {
	if _, err := os.Stat(c.Project); c.Project != "" && err != nil {
		return fmt.Errorf("%q is neither a command nor a project file; see crucis --help", c.Project)
	}
	return s.Window(c.Project)
}

// findDesign takes a library name or a design file.
func findDesign(name string) (*design.Design, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() || filepath.Ext(name) != "" || strings.ContainsRune(name, filepath.Separator) {
		return project.ReadDesign(name)
	}
	d, err := library.Find(name)
	if err != nil {
		return nil, fmt.Errorf("%w, and there is no such file; crucis library lists the names", err)
	}
	return d, nil
}

// modelFlags chooses and sets several models.
type modelFlags struct {
	Model []string `placeholder:"M" help:"A model to run; repeat for several. By default those that the design names, or anccr, td-csc and td-microstimulus."`
	Set   []string `placeholder:"M.NAME=VALUE" sep:"none" help:"Set a model's parameter. NAME@PHASE or NAME@STIMULUS sets it for one of those."`
	Seed  uint64   `default:"1" help:"The seed of all randomness."`
}

// resolve returns the models in their own spelling, and their settings. With one model, a setting need not name it.
func (f *modelFlags) resolve() ([]string, map[string]model.Settings, error) {
	var names []string
	for _, name := range f.Model {
		m, err := catalog.Find(name)
		if err != nil {
			return nil, nil, err
		}
		if !slices.Contains(names, m.Name) {
			names = append(names, m.Name)
		}
	}
	if names == nil {
		names = catalog.Usual()
	}
	settings := map[string]model.Settings{}
	for _, assignment := range f.Set {
		key, value, hasValue := strings.Cut(assignment, "=")
		parameter, scope := model.SplitKey(key)
		owner, parameter, owned := strings.Cut(strings.ToLower(strings.TrimSpace(parameter)), ".")
		if !owned {
			owner, parameter = names[0], owner
		}
		switch {
		case !hasValue || !owned && len(names) > 1:
			return nil, nil, fmt.Errorf("cannot read --set %s; write it like --set %s.alpha=0.1", assignment, names[0])
		case !slices.Contains(names, owner):
			return nil, nil, fmt.Errorf("--set %s is for %s, which is not among the models run (%s)", assignment, owner, strings.Join(names, ", "))
		case settings[owner] == nil:
			settings[owner] = model.Settings{}
		}
		settings[owner][model.Key(parameter, scope)] = value
	}
	return names, settings, nil
}

// held keeps every parameter that has been set from varying.
func held(all map[string]model.Settings) map[string]model.Spans {
	spans := map[string]model.Spans{}
	for name, settings := range all {
		spans[name] = model.Spans{}
		for key := range settings {
			parameter, _ := model.SplitKey(key)
			spans[name][parameter] = model.Span{}
		}
	}
	return spans
}
