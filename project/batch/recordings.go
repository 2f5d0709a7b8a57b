package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"crucis/core/design"
	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/project"
	"crucis/project/importer"
	"crucis/project/importer/table"
)

// dataset reads the files, and describes them as the window would, without storing them.
func (c *compareCommand) dataset(ctx context.Context) (d *project.Dataset, all []*importer.Recording, err error) {
	if d = project.NewDataset(nil); c.Recipe != "" {
		if d, err = project.ReadRecipe(c.Recipe); err != nil {
			return nil, nil, err
		}
	}
	found, failures := make([][]*importer.Recording, len(c.Signal)), make([]error, len(c.Signal))
	err = parallel.Each(ctx, len(found), func(ctx context.Context, i int) error {
		found[i], failures[i] = c.read(ctx, i, *design.Clone(&d.Import))
		return nil
	})
	if err = errors.Join(err, errors.Join(failures...)); err != nil {
		return nil, nil, err
	}
	var names []string
	for i, recordings := range found {
		for _, r := range recordings {
			if c.Animal != nil {
				r.Animal = c.Animal[i]
			} else if r.Signal.Animal == "" && d.Import.Naming.Animal == "" {
				r.Animal = design.Unused(r.Animal, names)
			}
			all, names = append(all, r), append(names, r.Animal)
		}
	}
	if c.Recipe == "" {
		d.Suit(all)
	}
	d.Unit = cmp.Or(c.Unit, d.Unit)
	d.Windows.Response, d.Windows.Baseline = cmp.Or(c.Response, &window{d.Windows.Response}).Window, cmp.Or(c.Baseline, &window{d.Windows.Baseline}).Window
	if c.Outcome != nil {
		d.Roles, err = c.roles(all)
	}
	if d = d.Outline(all); d.Untimed() {
		err = errors.New("these trials have no times, so the models cannot replay them; import them in the window")
	}
	return d, all, err
}

// read reads one pair of files under a recipe, which it changes.
func (c *compareCommand) read(ctx context.Context, i int, recipe importer.Recipe) ([]*importer.Recording, error) {
	signal, err := importer.Open(c.Signal[i])
	files := []*importer.File{signal}
	if c.Events[i] != c.Signal[i] {
		events, eventsErr := importer.Open(c.Events[i])
		files, err = append(files, events), errors.Join(err, eventsErr)
	}
	if err != nil {
		return nil, err
	} else if len(files) == 2 && c.SignalColumn == "" && signal.Guess.Layout == importer.Events && signal.Guess.Signal == "" && files[1].Guess.Layout == importer.Samples {
		return nil, fmt.Errorf("%s looks like the events and %s like the signal; swap them", signal.Name, files[1].Name)
	}
	mappings := map[string]*importer.Mapping{}
	for k, f := range files {
		m := recipe.Mappings[f.Kind()]
		if m == nil && f.IsTable() && (k == 1 || f.Guess.Signal == "") {
			f.Guess = f.GuessAs([]string{importer.Samples, importer.Events}[k])
		}
		m = design.Clone(cmp.Or(m, &f.Guess))
		c.override(m, k == 0)
		mappings[f.Kind()] = m
	}
	if recipe.Mappings = mappings; c.Offset != nil {
		recipe.Clock = importer.Clock{Method: importer.Offset, Offset: *c.Offset}
	}
	plan, err := importer.Survey(ctx, files, &importer.Answers{Recipe: recipe, Whole: true}, nil, func(int, int) {})
	if err != nil {
		return nil, err
	}
	return plan.Recordings, plan.Problem(files)
}

func (c *compareCommand) override(m *importer.Mapping, isSignal bool) {
	m.Unit, m.Decimal = cmp.Or(c.TimeUnit, m.Unit), cmp.Or(table.Mark(c.Decimal), m.Decimal)
	if isSignal {
		m.Time, m.Signal, m.Control = cmp.Or(c.TimeColumn, m.Time), cmp.Or(c.SignalColumn, m.Signal), cmp.Or(c.ControlColumn, m.Control)
		return
	}
	if m.Time, m.Name, m.Unit, m.Signal = cmp.Or(c.EventTimeColumn, m.Time), cmp.Or(c.EventColumn, m.Name), cmp.Or(c.EventTimeUnit, m.Unit), importer.NoSignal; c.EventColumn != "" {
		m.Lists, m.Also = nil, ""
	}
}

// roles takes the events named on the command line, and the omissions and stimulations that a table's kind column marks.
func (c *compareCommand) roles(recordings []*importer.Recording) (recording.Roles, error) {
	var roles, marked recording.Roles
	var present []string
	for _, r := range recordings {
		marked = append(marked, r.Roles()...)
		for _, e := range r.Session.Events {
			if !slices.Contains(present, e.Name) {
				present = append(present, e.Name)
			}
		}
	}
	var failure error
	add := func(name, kind, of string) {
		name = strings.TrimSpace(name)
		if !slices.ContainsFunc(present, func(event string) bool { return recording.SameName(event, name) }) {
			failure = fmt.Errorf("there is no event %q; the events are %s", name, phrase.List(present, "and"))
		} else if earlier := roles.Find(name); earlier == nil {
			roles = append(roles, recording.Role{Event: name, Kind: kind, Magnitude: 1, Of: of})
		} else if earlier.Kind != kind {
			failure = fmt.Errorf("%q is given both as --%s and as --%s; choose one", name, earlier.Kind, kind)
		}
	}
	for _, name := range c.Cue {
		add(name, recording.Cue, "")
	}
	for _, name := range c.Outcome {
		add(name, recording.Outcome, "")
	}
	for _, name := range slices.Sorted(maps.Keys(c.Omission)) {
		add(name, recording.Omission, c.Omission[name])
	}
	for _, role := range marked {
		if roles.Find(role.Event) == nil && (role.Kind == recording.Stimulation || role.Kind == recording.Omission && roles.Find(role.Of) != nil) {
			roles = append(roles, role)
		}
	}
	for name, size := range c.Magnitude {
		if role := roles.Find(name); role != nil && role.Kind == recording.Outcome {
			role.Magnitude = size
		} else {
			failure = fmt.Errorf("--magnitude is given for %q, which is not an --outcome", name)
		}
	}
	return roles, failure
}
