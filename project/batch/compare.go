package batch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"crucis/core/design"
	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/plots"
	"crucis/project"
	"crucis/project/export"
	"crucis/project/importer"
	"crucis/project/importer/table"
)

type compareCommand struct {
	Signal  []string `required:"" sep:"none" placeholder:"FILE" help:"A signal table; repeat for each animal."`
	Events  []string `required:"" sep:"none" placeholder:"FILE" help:"The event table that goes with it."`
	Cue     []string `sep:"none" placeholder:"NAME" help:"An event that is a cue."`
	Outcome []string `required:"" sep:"none" placeholder:"NAME" help:"An event that is an outcome, such as a reward."`
	modelFlags
	figureFlag

	Animal    []string           `group:"Events and responses" sep:"none" placeholder:"NAME" help:"Name each pair's animal. Pairs of one name are its sessions, in order."`
	Magnitude map[string]float64 `group:"Events and responses" mapsep:"none" placeholder:"NAME=SIZE" help:"An outcome's size; 1 by default, negative if aversive."`
	Omission  map[string]string  `group:"Events and responses" mapsep:"none" placeholder:"NAME=OUTCOME" help:"An event that marks an omitted outcome."`
	Response  window             `group:"Events and responses" default:"0,1" placeholder:"FROM,TO" help:"The response window, in seconds from the event (default 0,1)."`
	Baseline  window             `group:"Events and responses" default:"-1,0" placeholder:"FROM,TO" help:"The window subtracted from it (default -1,0)."`
	Unit      string             `group:"Events and responses" default:"signal units" help:"The signal's unit, for the figure."`

	TimeColumn      string `group:"Reading the tables" placeholder:"NAME" help:"The signal table's column of times."`
	SignalColumn    string `group:"Reading the tables" placeholder:"NAME" help:"Its column of the signal."`
	EventTimeColumn string `group:"Reading the tables" placeholder:"NAME" help:"The event table's column of times."`
	EventColumn     string `group:"Reading the tables" placeholder:"NAME" help:"Its column of names."`
	TimeUnit        string `group:"Reading the tables" enum:",s,ms,us,min" default:"" placeholder:"UNIT" help:"The unit of time in both tables: s, ms, us or min."`
	EventTimeUnit   string `group:"Reading the tables" enum:",s,ms,us,min" default:"" placeholder:"UNIT" help:"That of the event table, if it differs."`
	Decimal         string `group:"Reading the tables" enum:",point,comma" default:"" placeholder:"MARK" help:"The decimal mark: point or comma."`
}

// window is a flag of the form FROM,TO.
type window struct{ subject.Window }

func (w *window) UnmarshalText(text []byte) error {
	from, to, _ := strings.Cut(string(text), ",")
	var fromErr, toErr error
	w.From, fromErr = strconv.ParseFloat(strings.TrimSpace(from), 64)
	w.To, toErr = strconv.ParseFloat(strings.TrimSpace(to), 64)
	if fromErr != nil || toErr != nil {
		return errors.New("a window is two numbers of seconds, such as -1,0")
	}
	return nil
}

func (c *compareCommand) Validate() error {
	switch {
	case len(c.Signal) != len(c.Events):
		return fmt.Errorf("there are %d --signal and %d --events files; give one of each for every animal", len(c.Signal), len(c.Events))
	case c.Animal != nil && len(c.Animal) != len(c.Signal):
		return errors.New("give --animal once for each pair of files, or not at all")
	}
	return c.figureFlag.Validate()
}

func (c *compareCommand) Run(s *session) error {
	replay := simulate.NewReplay()
	var err error
	if replay.Models, replay.Settings, err = c.resolve(); err != nil {
		return err
	}
	replay.Seed = c.Seed
	imports := make([]*importer.Imported, len(c.Signal))
	failures := make([]error, len(imports))
	err = parallel.Each(s.ctx, len(imports), func(ctx context.Context, i int) error {
		imports[i], failures[i] = c.read(ctx, i)
		return nil
	})
	if err = errors.Join(err, errors.Join(failures...)); err != nil {
		return withAdvice(err)
	}
	dataset, err := c.dataset(imports)
	if err != nil {
		return err
	}
	types := dataset.Roles.Types()
	for _, name := range replay.Models {
		if err := simulate.CheckSettings(name, replay.Settings[name], nil, namesOf(types)); err != nil {
			return err
		}
	}
	cohort, err := dataset.Measure(s.ctx, func(i int) (recording.Session, error) { return imports[i].Session, nil })
	if err != nil {
		return err
	}
	overlay, err := replay.Run(s.ctx, cohort.Animals, dataset.Windows, s.progress("replays"))
	if err != nil {
		return err
	}
	for _, imported := range imports {
		var unused []string
		for _, e := range imported.Table.Events {
			if dataset.Roles.Find(e.Name) == nil {
				unused = append(unused, fmt.Sprintf("%q (%s)", e.Name, phrase.Whole(len(e.Times))))
			}
		}
		if s.notes(imported.Notes); unused != nil {
			s.note("%s: not given to the models: %s.", imported.Events.Name, phrase.List(unused, "and"))
		}
	}
	s.notes(append(cohort.Notes, project.Caution(dataset)))
	if c.Figure != "" {
		if err := export.Figure(c.Figure, plots.OverlayOfAll(dataset.Recorded(), overlay), export.Sizes[0]); err != nil {
			return err
		}
	}
	err = project.AgreementTable(overlay, types).WriteCSV(s.Out)
	for _, m := range overlay.Models {
		if m.Problem != "" {
			err = errors.Join(err, errors.New(m.Problem))
		}
	}
	return err
}

func withAdvice(err error) error {
	if question := (*importer.Question)(nil); errors.As(err, &question) || errors.Is(err, table.ErrAmbiguous) {
		return fmt.Errorf("%w (crucis compare --help lists the flags for columns, time units and the decimal mark)", err)
	}
	return err
}

func (c *compareCommand) read(ctx context.Context, i int) (*importer.Imported, error) {
	signal, signalErr := importer.Open(c.Signal[i])
	events, eventsErr := importer.Open(c.Events[i])
	if err := errors.Join(signalErr, eventsErr); err != nil {
		return nil, err
	}
	pair := importer.NewPair(signal, events)
	pair.SignalMapping.Override(importer.Mapping{Time: c.TimeColumn, Value: c.SignalColumn, Unit: c.TimeUnit, Decimal: table.Mark(c.Decimal)})
	pair.EventsMapping.Override(importer.Mapping{Time: c.EventTimeColumn, Value: c.EventColumn, Unit: c.TimeUnit, Decimal: table.Mark(c.Decimal)})
	pair.EventsMapping.Override(importer.Mapping{Unit: c.EventTimeUnit})
	return pair.Read(ctx)
}

// dataset describes the imports as the window would, without storing them.
func (c *compareCommand) dataset(imports []*importer.Imported) (*project.Dataset, error) {
	roles, err := c.roles(imports)
	d := project.NewDataset(roles)
	d.Unit = c.Unit
	d.Windows.Response, d.Windows.Baseline = c.Response.Window, c.Baseline.Window
	for i := range imports {
		name := design.Unused(importer.Stem(c.Signal[i]), d.Animals())
		if c.Animal != nil {
			name = c.Animal[i]
		}
		d.Sessions = append(d.Sessions, project.Session{Animal: name})
	}
	return d, err
}

// roles takes the events named on the command line, and the omissions and stimulations that a table's kind column marks.
func (c *compareCommand) roles(imports []*importer.Imported) (recording.Roles, error) {
	var roles, marked recording.Roles
	var present []string
	for _, imported := range imports {
		marked = append(marked, imported.Table.Roles...)
		for _, e := range imported.Table.Events {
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
