package batch

import (
	"errors"
	"fmt"

	"crucis/core/fmri"
	"crucis/core/readout"
	"crucis/core/subject"

	"crucis/core/eventlog"
	"crucis/core/library"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/simulate"
	"crucis/plots"
	"crucis/project"
	"crucis/project/export"
	"crucis/project/importer"
)

type libraryCommand struct {
	Name string `arg:"" optional:"" help:"An experiment to print as a design file."`
}

func (c *libraryCommand) Run(s *session) error {
	if c.Name != "" {
		d, err := library.Find(c.Name)
		if err == nil {
			_, err = s.Out.Write(d.Text())
		}
		return err
	}
	table := export.NewCSV(s.Out, "name", "title", "topic", "source")
	for _, e := range library.All() {
		table.Row(e.Name, e.Design.Title, e.Design.Topic, e.Design.Source)
	}
	return table.Close()
}

type modelsCommand struct{}

func (*modelsCommand) Run(s *session) error {
	table := export.NewCSV(s.Out, "model", "parameter", "default", "label", "allowed", "help")
	for _, m := range catalog.All {
		for _, p := range m.Parameters {
			table.Row(m.Name, p.Name, p.Default, p.Title(), p.Allowed(), p.Help)
		}
	}
	return table.Close()
}

type eventsCommand struct {
	Design      string `arg:"" help:"A library name or a design file."`
	Group       string `placeholder:"G" help:"The group; by default the first."`
	Seed        uint64 `default:"1" help:"The seed. The log is the first run of crucis run --same-schedule with that seed."`
	Model       string `placeholder:"M" help:"The model that makes any choices; without one they are random."`
	AsPublished string `placeholder:"M" help:"Use the run lengths that the paper gave this model."`
}

func (c *eventsCommand) Run(s *session) error {
	d, err := findDesign(c.Design)
	if err != nil {
		return err
	}
	job := simulate.Job{Design: d, Group: c.Group, Runs: 1, Seed: c.Seed, Published: c.AsPublished != ""}
	if job.Published {
		job.Models = []string{c.AsPublished}
	}
	if err := job.Check(); err != nil {
		return err
	}
	if c.Model == "" {
		return export.Log(s.Out, job.Schedules(c.AsPublished)[0].Generate(c.Seed, 0))
	}
	animal, err := job.Example(s.ctx, c.Model)
	if err != nil {
		return err
	}
	return export.Log(s.Out, animal.Log)
}

// logFlags replays an event log to one model.
type logFlags struct {
	Events string   `arg:"" help:"An event log: a table with time, event and kind."`
	Model  string   `required:"" placeholder:"M" help:"The model."`
	Set    []string `placeholder:"NAME=VALUE" sep:"none" help:"Set a parameter. NAME@PHASE or NAME@STIMULUS sets it for one of those."`
	Seed   uint64   `default:"1" help:"The seed of the model's own randomness."`
}

func (f *logFlags) replay(s *session, quantity subject.Quantity) (*subject.Subject, error) {
	names, settings, err := (&modelFlags{Model: []string{f.Model}, Set: f.Set}).resolve()
	if err != nil {
		return nil, err
	}
	log, notes, err := importer.OpenLog(f.Events)
	if err != nil {
		return nil, err
	}
	m, _ := catalog.Find(names[0]) // resolved above
	if err := simulate.CheckSettings(m.Name, settings[m.Name], log.Phases, namesOf(log.Types)); err != nil {
		return nil, err
	}
	if !m.Has(quantity.Output) || quantity.InLog() || quantity.Output == subject.ActionValue {
		return nil, fmt.Errorf("%s has no quantity %q at each event; try dopamine or value", m.Name, quantity.Output)
	}
	s.notes(notes)
	return m.Run(s.ctx, log, model.Request{Settings: settings[m.Name], Seed: f.Seed, Quantities: []subject.Quantity{quantity}})
}

type regressorsCommand struct {
	logFlags
	Out      string  `required:"" placeholder:"FOLDER" help:"Where to write the files."`
	Quantity string  `default:"dopamine" help:"What modulates the regressor: dopamine, value, or one of the model's inner quantities."`
	TR       float64 `default:"2" name:"tr" help:"The time between scans, in seconds."`
}

func (c *regressorsCommand) Run(s *session) error {
	scanning := plots.Scanning{RepetitionTime: c.TR, Modulator: c.Quantity}
	if _, err := (&fmri.Run{}).Convolve(nil, c.TR); err != nil {
		return err
	}
	animal, err := c.replay(s, scanning.Quantity())
	if err != nil {
		return err
	}
	return project.ScansOf([]string{c.Model}, []*subject.Subject{animal}, scanning, nil).Write(c.Out)
}

type replayCommand struct {
	logFlags
	Quantity string `default:"dopamine" help:"What to print in the response column: dopamine, value, lick, or one of the model's inner quantities."`
}

func (c *replayCommand) Run(s *session) error {
	quantity := (&readout.Selection{Quantity: c.Quantity}).Reads()
	animal, err := c.replay(s, quantity)
	if err != nil {
		return err
	}
	log := animal.Log
	table := export.NewCSV(s.Out, "time", "event", "kind", "response")
	for i, e := range log.Events {
		if t := log.Types[e.Type]; t.Kind != eventlog.Stimulation {
			table.Row(e.Time, t.Name, t.Kind, animal.Series(quantity)[i])
		}
	}
	return table.Close()
}

func namesOf(types []eventlog.Type) []string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Name
	}
	return names
}

func (s *session) notes(lines []string) {
	for _, line := range lines {
		s.note("%s", line)
	}
}

// figureFlag asks for a figure beside the table.
type figureFlag struct {
	Figure string `placeholder:"FILE" help:"Also write the figure, as .pdf, .svg or .png, or its numbers as .csv."`
}

// Validate refuses an unknown format before any work is done.
func (f *figureFlag) Validate() (err error) {
	if f.Figure != "" {
		_, err = export.Format(f.Figure)
	}
	return err
}

type runCommand struct {
	Design string `arg:"" help:"A library name or a design file."`
	modelFlags
	Runs         int  `default:"100" help:"The number of simulated animals per group."`
	SameSchedule bool `help:"Give every model the animals' schedule and its own defaults, in place of the as-published preset."`
	figureFlag
}

func (c *runCommand) Run(s *session) error {
	d, err := findDesign(c.Design)
	if err != nil {
		return err
	}
	if c.Model == nil {
		c.Model = d.Models
	}
	models, settings, err := c.resolve()
	if err != nil {
		return err
	}
	if len(d.Readouts) == 0 {
		d.Readouts = d.UsualReadouts()
		s.note("The design has no readouts, so these are the mean responses at the end of training.")
	}
	view := plots.DesignView{Kind: plots.Overview, Models: models, Published: !c.SameSchedule, Runs: c.Runs, Seed: c.Seed}
	drawn := view.Job(d)
	drawn.Overrides = settings
	job := *drawn
	if job.Readouts = d.Readouts; c.Figure == "" {
		job.Views = nil
	}
	progress := s.progress("runs")
	predictions, err := simulate.Predict(s.ctx, &job, func(done, total int, _ func() []simulate.Prediction) { progress(done, total) })
	if err != nil {
		return err
	}
	if job.Published {
		s.note("As published: each model has the paper's run length and settings. Use --same-schedule to treat them alike.")
	}
	if c.Figure != "" {
		if err := export.Figure(s.ctx, c.Figure, view.Figure(drawn, predictions), export.Sizes[0]); err != nil {
			return err
		}
	}
	err = project.ReadoutTable(&job, predictions).WriteCSV(s.Out)
	for _, p := range predictions {
		if p.Problem != "" {
			err = errors.Join(err, errors.New(p.Problem))
		}
	}
	return err
}
