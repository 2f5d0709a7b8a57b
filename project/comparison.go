package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/fit"
	"crucis/core/model"
	"crucis/core/model/trial"
	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/plots"
)

// Link says what a comparison's animals lived through besides their recordings.
type Link struct {
	simulate.History `yaml:",inline"`
	// To is the design that was run, or 0. Events gives the dataset's events its names, where they differ.
	To     int64             `yaml:"design,omitempty"`
	Events map[string]string `yaml:"events,omitempty"`
}

// Check reports whether the comparison can be shown.
func (c *Comparison) Check() error {
	return cmp.Or(c.Replay.Sensor.Check(), c.View.Check(), c.Fit.Check())
}

// NewComparison returns an unsaved comparison of a saved dataset with the models that suit it.
func NewComparison(dataset Item) Item {
	d := dataset.Dataset
	c := &Comparison{Dataset: dataset.ID, Replay: simulate.NewReplay(), View: plots.OverlayView{Kind: d.ComparedKinds()[0].Name}}
	c.Replay.Sensor.Scanner, c.Link.Reset = d.Scanned(), d.HasBlocks()
	switch d.Targets()[0] {
	case fit.ReactionTimes:
		c.Replay.Models = []string{trial.DriftDiffusion.Name}
	case fit.Choices:
		c.Replay.Models = []string{trial.RescorlaWagner.Name, trial.PearceHall.Name, trial.ActorCritic.Name}
		// These only multiply the fitted rate, which they would keep from reaching 1.
		c.Replay.Settings = map[string]model.Settings{
			trial.RescorlaWagner.Name: {"beta": "1", "beta_off": "1"}, trial.PearceHall.Name: {"beta_excitation": "1", "beta_inhibition": "1"},
		}
	}
	return Item{Name: dataset.Name + " against models", Comparison: c}
}

// Scanned reports whether the signal is as slow as a scanner's.
func (d *Dataset) Scanned() bool {
	return d.Any(func(s Session) bool {
		return s.Samples > 0 && !s.Spikes && !s.Untimed && s.Seconds > 0.5*float64(s.Samples)
	})
}

// HasBlocks reports whether trials are marked with their blocks.
func (d *Dataset) HasBlocks() bool { return d.has(recording.Block) }

func (d *Dataset) hasChoices() bool {
	return d.Any(func(s Session) bool {
		return slices.ContainsFunc(s.Events, func(e StoredEvents) bool { return len(e.Offered) > 1 })
	})
}

// Targets lists what a fit can explain of the dataset, the usual first.
func (d *Dataset) Targets() (targets []string) {
	switch {
	case d.Scanned():
		targets = []string{fit.Scans, fit.Responses}
	case d.Recorded().Traces || d.has(recording.Response) || !d.hasChoices():
		targets = []string{fit.Responses}
	}
	switch {
	case !d.hasChoices():
		return targets
	case !d.has(recording.ReactionTime):
		return append(targets, fit.Choices)
	case d.has(recording.Coherence):
		return append(targets, fit.ReactionTimes, fit.Choices)
	}
	return append(targets, fit.Choices, fit.ReactionTimes)
}

// ComparedKinds lists the views in which models can be laid over the dataset.
func (d *Dataset) ComparedKinds() []plots.Kind {
	kinds := slices.DeleteFunc(d.Kinds(), func(k plots.Kind) bool {
		return slices.Contains([]string{plots.Raster, plots.Licks, plots.Peaks, plots.Signal}, k.Name)
	})
	switch {
	case d.Scanned():
		return slices.Concat(plots.ComparedKinds, kinds)
	case d.Recorded().Traces || d.has(recording.Response):
		return append(kinds, plots.ComparedKinds[1])
	case d.hasChoices():
		return kinds
	}
	return append(plots.RecordedKinds[:1:1], kinds...)
}

// Counterpart returns the design's name for an event of the dataset: the one given,
// or its own, or that of the design's only event of its kind; "" if there is none.
func (l *Link) Counterpart(event eventlog.Type, own []eventlog.Type, d *design.Design) string {
	var alike []string
	for _, t := range d.Types() {
		if t.Kind == event.Kind {
			alike = append(alike, t.Name)
		}
	}
	if given, chosen := l.Events[event.Name]; chosen && (given == "" || slices.Contains(alike, given)) {
		return given
	} else if i := slices.IndexFunc(alike, func(name string) bool { return recording.SameName(name, event.Name) }); i >= 0 {
		return alike[i]
	}
	if len(alike) == 1 && !slices.ContainsFunc(own, func(t eventlog.Type) bool { return t.Kind == event.Kind && t != event }) {
		return alike[0]
	}
	return ""
}

// rename returns the dataset with the design's names for its events, and the design's readouts after its own.
func (l *Link) rename(data *Dataset, d *design.Design) (*Dataset, error) {
	renamed, types := *data, data.Roles.Types()
	renamed.Roles, renamed.Readouts = *design.Clone(&data.Roles), *design.Clone(&data.Readouts)
	names := map[string]string{}
	for _, t := range types {
		if _, chosen := l.Events[t.Name]; t.Kind == eventlog.Omission {
			continue
		} else if names[t.Name] = l.Counterpart(t, types, d); names[t.Name] == "" && !chosen {
			return nil, fmt.Errorf("the design has no %s called “%s”; on the Link tab, say which of its events that is", t.Kind, t.Name)
		}
	}
	follow := func(name *string) { *name = cmp.Or(names[*name], *name) }
	for i, role := range data.Roles {
		own := &renamed.Roles[i]
		if t, used := data.Roles.Type(role); used && t.Kind == eventlog.Omission {
			own.Of = cmp.Or(names[t.Name], t.Name)
		} else if used && cmp.Or(names[t.Name], t.Name) != t.Name {
			own.As = names[t.Name]
		}
		if own.Then != nil {
			follow(&own.Then.Outcome)
		}
	}
	for i := range renamed.Readouts {
		for _, s := range renamed.Readouts[i].Selections() {
			follow(&s.Event)
		}
	}
	for _, r := range d.Readouts {
		applies := r.Of.Reads().Output == subject.Dopamine || r.Of.Reads().InLog()
		if r.Group = ""; applies && !slices.ContainsFunc(renamed.Readouts, func(own readout.Readout) bool { return own.Name == r.Name }) {
			renamed.Readouts = append(renamed.Readouts, r)
		}
	}
	return &renamed, nil
}

// Compared returns a comparison's dataset as the comparison sees it, and its linked design if it has one.
func (p *Project) Compared(c *Comparison) (data *Dataset, linked Item, err error) {
	source, found := p.Item(c.Dataset)
	if !found {
		return nil, Item{}, errGone
	} else if c.Link.To == 0 {
		return source.Dataset, Item{}, nil
	}
	if linked, found = p.Item(c.Link.To); !found {
		return nil, Item{}, errors.New("the linked design has been deleted; choose another, or none, on the Link tab")
	}
	data, err = c.Link.rename(source.Dataset, linked.Design.Protocol)
	return data, linked, err
}

// replaying is a comparison whose animals are ready for the models.
type replaying struct {
	*Comparison
	data        *Dataset
	experiences []*simulate.Experience
	history     simulate.History
	lived       string // says what the history is
	notes       []string
	replays     *memo
	// name is that of the dataset.
	name, designName string
}

func (p *Project) replaying(ctx context.Context, c *Comparison, progress func(done, total int)) (*replaying, error) {
	data, linked, err := p.Compared(c)
	if err != nil {
		return nil, err
	}
	cohort, err := p.Cohort(ctx, data, c.View.SpanUnder(data.Windows), progress)
	if err != nil {
		return nil, err
	}
	source, _ := p.Item(c.Dataset)
	r := &replaying{Comparison: c, data: data, history: c.Link.History, replays: &p.replays, name: source.Name, designName: linked.Name}
	if linked.Design != nil {
		r.history.Design = linked.Design.Protocol
	}
	r.experiences, r.notes, err = r.history.Live(cohort.Animals, data.Untimed(), c.Replay.Seed)
	r.notes, r.lived = append(r.notes, cohort.Notes...), r.history.Describe(linked.Name, data.Untimed(), data.hasChoices())
	return r, err
}

// overlay runs the models, as they were fitted if there is a result.
func (r *replaying) overlay(ctx context.Context, result *fit.Result, progress func(done, total int)) (*simulate.Overlay, error) {
	replay := r.Replay
	if r.View.Kind == plots.Regressors {
		replay.Quantities = []subject.Quantity{r.View.Quantity()}
	}
	if result != nil {
		replay.Fitted = result.Personal()
		replay.Models = slices.DeleteFunc(slices.Clone(replay.Models), func(name string) bool { return replay.Fitted[name] == nil })
	}
	if r.View.Kind == plots.Choices || r.View.Kind == plots.Verdict {
		var animals []*subject.Subject
		for _, e := range r.experiences {
			animals = append(animals, e.Animal)
		}
		replay.Times = plots.ReactionBins(animals)
	}
	if result != nil {
		return replay.Run(ctx, r.experiences, progress)
	}
	return r.runChanged(ctx, replay, progress)
}

// runChanged runs only the models whose inputs have changed, so that the plot follows one model's slider.
func (r *replaying) runChanged(ctx context.Context, replay simulate.Replay, progress func(done, total int)) (*simulate.Overlay, error) {
	shared := keyOf(r.livedKey(), r.data.coverage(r.View.SpanUnder(r.data.Windows)), replay.Quantities, replay.Times)
	keys, all, missing := make([]string, len(replay.Models)), make([]simulate.Replayed, len(replay.Models)), replay
	missing.Models = nil
	for i, name := range replay.Models {
		keys[i] = keyOf(shared, name, replay.Settings[name], replay.Gains[name])
		if all[i], _ = r.replays.get(keys[i]).(simulate.Replayed); all[i].Model == "" {
			missing.Models = append(missing.Models, name)
		}
	}
	overlay, err := missing.Run(ctx, r.experiences, progress)
	if err != nil {
		return nil, err
	}
	for i := range all {
		if all[i].Model == "" {
			all[i], overlay.Models = overlay.Models[0], overlay.Models[1:]
			r.replays.put(keys[i], all[i])
		}
	}
	overlay.Replay, overlay.Models = replay, all
	return overlay, nil
}

// livedKey covers what the animals lived through, and how they and the models are measured.
func (r *replaying) livedKey() string {
	d, history := r.data, r.history
	var groups []design.Group
	if history.Design = nil; r.history.Design != nil {
		groups = r.history.Design.Groups
	}
	return keyOf(engineVersion, d.Roles, d.Preprocessing, d.Sessions, d.Windows, history, groups, r.Replay.Sensor, r.Replay.Seed)
}

func (p *Project) showComparison(ctx context.Context, c *Comparison, progress Progress) (shown *Shown, err error) {
	r, err := p.replaying(ctx, c, progress.counts)
	if err != nil {
		return nil, err
	}
	switch {
	case c.View.Kind == plots.Cells:
		shown, err = r.showCells(ctx)
	case c.Fit.On || plots.IsAmong(c.View.Kind, plots.FitKinds):
		shown, err = p.showFitted(ctx, r, progress)
	default:
		if shown, err = r.show(ctx, nil, progress); err == nil && shown.Scans == nil {
			shown.Notes = append([]string{Caution(r.data)}, shown.Notes...)
		}
	}
	if err != nil {
		return nil, err
	}
	shown.Figure.Caption, shown.Notes = strings.TrimSpace(shown.Figure.Caption+" "+r.lived), append(shown.Notes, r.notes...)
	shown.Methods = r.methods().merged(shown.Methods)
	return shown, nil
}

func (r *replaying) show(ctx context.Context, result *fit.Result, progress Progress) (*Shown, error) {
	overlay, err := r.overlay(ctx, result, progress.counts)
	if err != nil {
		return nil, err
	} else if r.View.Kind == plots.TimeCourse {
		return showTimeCourse(r.data.Recorded(), r.View.Narrow(overlay))
	}
	return showOverlay(r.data.Recorded(), &r.View, overlay)
}

// FitSensor fits the sensor's rise and decay to the mean response that a comparison shows.
func (p *Project) FitSensor(ctx context.Context, c *Comparison) (signal.Sensor, error) {
	d, _, err := p.Compared(c)
	if err != nil {
		return signal.Sensor{}, err
	}
	cohort, err := p.Cohort(ctx, d, c.View.SpanUnder(d.Windows), nil)
	if err != nil {
		return signal.Sensor{}, err
	}
	of := readout.Of(c.View.TypeIn(d.Roles.Types()))
	curve := simulate.Average(readout.View{Shape: readout.Around, Of: of, Span: subject.Window{To: 3}}.Grid(), cohort.Animals)
	return signal.FitSensor(curve.Grid.Lags, curve.Summary.Each(curve.Summary.Mean))
}
