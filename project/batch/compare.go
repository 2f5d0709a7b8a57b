package batch

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"crucis/core/fit"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/plots"
	"crucis/project"
	"crucis/project/export"
	"crucis/project/importer"
)

type compareCommand struct {
	Signal  []string `required:"" sep:"none" placeholder:"FILE" help:"A recording; repeat for each animal."`
	Events  []string `required:"" sep:"none" placeholder:"FILE" help:"The file of its events, which may be the same one."`
	Cue     []string `sep:"none" placeholder:"NAME" help:"An event that is a cue."`
	Outcome []string `sep:"none" placeholder:"NAME" help:"An event that is an outcome, such as a reward."`
	Recipe  string   `placeholder:"FILE" help:"Answers and settings saved from the window. Other flags override it."`
	modelFlags
	figureFlag

	Fit         bool   `group:"Fitting" help:"Fit the models, and rank them beside a trend."`
	Method      string `group:"Fitting" enum:",bic,held-out" default:"" placeholder:"HOW" help:"Compare by bic or held-out; by default held-out from six animals."`
	Starts      int    `group:"Fitting" default:"5" help:"The number of starts for each model and animal."`
	Evaluations int    `group:"Fitting" default:"200" help:"The most evaluations of each."`
	Before      int    `group:"Fitting" help:"The number of unrecorded sessions, taken to be like the first, that came before it."`

	Animal    []string           `group:"Events and responses" sep:"none" placeholder:"NAME" help:"Name each pair's animal. Pairs of one name are its sessions, in order."`
	Magnitude map[string]float64 `group:"Events and responses" mapsep:"none" placeholder:"NAME=SIZE" help:"An outcome's size; 1 by default, negative if aversive."`
	Omission  map[string]string  `group:"Events and responses" mapsep:"none" placeholder:"NAME=OUTCOME" help:"An event that marks an omitted outcome."`
	Response  *window            `group:"Events and responses" placeholder:"FROM,TO" help:"The response window, in seconds from the event (default 0,1)."`
	Baseline  *window            `group:"Events and responses" placeholder:"FROM,TO" help:"The window subtracted from it (default -1,0)."`
	Unit      string             `group:"Events and responses" help:"The signal's unit, for the figure."`

	TimeColumn      string   `group:"Reading the files" placeholder:"NAME" help:"The signal table's column of times."`
	SignalColumn    string   `group:"Reading the files" placeholder:"NAME" help:"Its column, or channel, of the signal."`
	ControlColumn   string   `group:"Reading the files" placeholder:"NAME" help:"That of a control, which makes the signal ΔF/F."`
	Offset          *float64 `group:"Reading the files" placeholder:"SECONDS" help:"The signal's time when the events' clock read 0. Sync pulses are used without it."`
	EventTimeColumn string   `group:"Reading the files" placeholder:"NAME" help:"The event table's column of times."`
	EventColumn     string   `group:"Reading the files" placeholder:"NAME" help:"Its column of names."`
	TimeUnit        string   `group:"Reading the files" enum:",s,ms,us,min,100ms,10ms,2ms" default:"" placeholder:"UNIT" help:"The unit of time in both tables: s, ms, us, min, or ticks of 100ms, 10ms or 2ms."`
	EventTimeUnit   string   `group:"Reading the files" enum:",s,ms,us,min,100ms,10ms,2ms" default:"" placeholder:"UNIT" help:"That of the event table, if it differs."`
	Decimal         string   `group:"Reading the files" enum:",point,comma" default:"" placeholder:"MARK" help:"The decimal mark: point or comma."`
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
	case c.Outcome == nil && c.Recipe == "":
		return errors.New("say which event is the reward with --outcome, or give a --recipe")
	case c.Before < 0 || c.Before > simulate.MaxBefore:
		return errors.New("--before must be from 0 to 1,000")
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
	dataset, recordings, err := c.dataset(s.ctx)
	if importer.IsQuestion(err) {
		return fmt.Errorf("%w (crucis compare --help lists the flags for columns, time units, clocks and the decimal mark)", err)
	} else if err != nil {
		return err
	}
	types := dataset.Roles.Types()
	for _, name := range replay.Models {
		if err := simulate.CheckSettings(name, replay.Settings[name], nil, namesOf(types)); err != nil {
			return err
		}
	}
	cohort, err := dataset.Measure(s.ctx, func(i int) (recording.Session, error) { return recordings[i].Session, nil })
	if err != nil {
		return err
	}
	replay.Sensor.Scanner = dataset.Scanned()
	experiences, _, err := (&simulate.History{Before: c.Before}).Live(cohort.Animals, dataset.Untimed(), c.Seed)
	if err != nil {
		return err
	}
	result, err := c.fit(s, dataset, &replay, experiences)
	if err != nil {
		return err
	}
	overlay, err := replay.Run(s.ctx, experiences, s.progress("replays"))
	if err != nil {
		return err
	}
	s.describe(dataset, recordings)
	s.notes(cohort.Notes)
	return c.report(s, dataset, overlay, result)
}

// fit returns nil unless a fit was asked for. It gives the replay the fitted models.
func (c *compareCommand) fit(s *session, dataset *project.Dataset, replay *simulate.Replay, experiences []*simulate.Experience) (*fit.Result, error) {
	if !c.Fit {
		return nil, nil
	}
	options := fit.Options{Method: c.Method, Starts: c.Starts, Evaluations: c.Evaluations, Spans: held(replay.Settings)}
	problem, err := dataset.Problem(s.ctx, options, *replay, experiences)
	if err != nil {
		return nil, err
	}
	result, err := problem.Run(s.ctx, nil, s.progress("searches"))
	if err == nil {
		replay.Fitted = result.Personal()
	}
	return result, err
}

// describe says how the recordings were read.
func (s *session) describe(dataset *project.Dataset, recordings []*importer.Recording) {
	for _, r := range recordings {
		var unused []string
		for _, e := range r.Session.Events {
			if role := dataset.Roles.Find(e.Name); role == nil || role.Kind == recording.Ignored {
				unused = append(unused, fmt.Sprintf("%q (%s)", e.Name, phrase.Whole(len(e.Times))))
			}
		}
		if s.notes(r.Notes); r.Clocks() != "" {
			s.note("%s: %s", r.Signal.Name(), r.Clocks())
		}
		if unused != nil {
			s.note("%s: not given to the models: %s.", cmp.Or(r.Events, r.Signal).Name(), phrase.List(unused, "and"))
		}
	}
	if steps := dataset.Preprocessing.Describe(); steps != "" {
		s.note("%s", steps)
	}
}

func (c *compareCommand) report(s *session, dataset *project.Dataset, overlay *simulate.Overlay, result *fit.Result) error {
	data := dataset.Recorded()
	table, figure := project.AgreementTable(overlay, data.Types), plots.OverlayOfAll(data, overlay)
	if result == nil {
		s.note("%s", project.Caution(dataset))
	} else {
		project.AddFit(table, overlay, data.Types, result)
		s.notes(append(result.Cautions(), result.Describe(), result.Verdict()))
		figure = plots.VerdictFigure(data, result, plots.OverData(data, overlay, fit.Responses))
	}
	if c.Figure != "" {
		if err := export.Figure(s.ctx, c.Figure, figure, export.Sizes[0]); err != nil {
			return err
		}
	}
	err := table.WriteCSV(s.Out)
	for _, m := range overlay.Models {
		if m.Problem != "" {
			err = errors.Join(err, errors.New(m.Problem))
		}
	}
	return err
}
