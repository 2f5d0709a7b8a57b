package project

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"crucis/project/export"

	"crucis/core/readout"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/plots"
)

// Shown is what an item looks like under its view.
type Shown struct {
	Figure *plots.Figure
	Table  *Table        // nil if there is none
	Notes  []string      // cautions, and what was left out
	Scans  *export.Scans // the regressors shown, if any
}

// Progress is told of work done. partial, unless nil, gives the result so far; it may be called only until Progress returns.
type Progress func(done, total int, partial func() *Shown)

// How soon the first runs are worth showing, and how often the later ones.
const (
	firstGlimpse = 20 * time.Millisecond
	laterGlimpse = 300 * time.Millisecond
)

// Glimpses returns a Progress that tells advance of all progress, and hands show a partial result now and then.
func Glimpses(advance func(done, total int), show func(*Shown)) Progress {
	next := time.Now().Add(firstGlimpse)
	return func(done, total int, partial func() *Shown) {
		if advance(done, total); partial != nil && done < total && time.Now().After(next) {
			show(partial())
			next = time.Now().Add(laterGlimpse)
		}
	}
}

// Show computes what an item shows. The item need not be saved, but what it refers to must be.
func (p *Project) Show(ctx context.Context, item Item, progress Progress) (*Shown, error) {
	if progress == nil {
		progress = func(int, int, func() *Shown) {}
	}
	switch item.Kind() {
	case Designs:
		return p.showDesign(ctx, item.Design, progress)
	case Datasets:
		return p.showDataset(ctx, item.Dataset)
	case Comparisons:
		return p.showComparison(ctx, item.Comparison, progress)
	}
	return p.showFigure(ctx, item.Figure, progress)
}

func (p *Project) showDesign(ctx context.Context, d *Design, progress Progress) (*Shown, error) {
	view := &d.View
	if at := d.Timeline; at != nil {
		group := &d.Protocol.Groups[min(at.Group, len(d.Protocol.Groups)-1)]
		return &Shown{Figure: plots.Timeline(group, &group.Phases[min(at.Phase, len(group.Phases)-1)], view.Seed)}, nil
	}
	job := view.Job(d.Protocol)
	switch {
	case len(job.Models) == 0:
		return nil, errors.New("tick a model to see its prediction")
	case len(job.Readouts) == 0 && (view.Kind == plots.Readouts || view.Kind == plots.Sweep):
		return nil, errors.New("this design has no readout yet; add one on the Readouts tab")
	case view.Kind == plots.Sweep:
		return showSweep(ctx, job, view.Dials, progress)
	case (view.Kind == plots.Choices || view.Kind == plots.Decisions || view.Kind == plots.Minds) && view.GroupIn(d.Protocol).Choices() == nil:
		return nil, errors.New("this view needs a choice; add one to a trial type on the Protocol tab")
	case view.Kind == plots.Cells:
		return showCells(ctx, job, view)
	case view.Kind == plots.Decisions || view.Kind == plots.Minds:
		return showDecisions(ctx, job, view.Kind)
	case view.Kind == plots.Regressors:
		return showRegressors(ctx, job, view.Scanning)
	}
	show := func(predictions []simulate.Prediction) *Shown {
		shown := &Shown{Figure: view.Figure(job, predictions)}
		if view.Kind == plots.Readouts {
			shown.Table = ReadoutTable(job, predictions)
		}
		return shown
	}
	predictions, err := p.Predict(ctx, job, func(done, total int, partial func() []simulate.Prediction) {
		progress(done, total, func() *Shown { return show(partial()) })
	})
	if err != nil {
		return nil, err
	}
	return show(predictions), nil
}

func showSweep(ctx context.Context, job *simulate.Job, dials []simulate.Dial, progress Progress) (*Shown, error) {
	if len(dials) == 0 {
		return nil, errors.New("choose something to vary")
	}
	swept, err := simulate.Sweep(ctx, *job, dials, func(done, total int, sofar simulate.Swept) {
		progress(done, total, func() *Shown { return &Shown{Figure: plots.SweepFigure(job, &sofar)} })
	})
	if err != nil {
		return nil, err
	}
	return &Shown{Figure: plots.SweepFigure(job, &swept)}, nil
}

func (p *Project) showDataset(ctx context.Context, d *Dataset) (*Shown, error) {
	cohort, err := p.Cohort(ctx, d)
	if err != nil {
		return nil, err
	}
	shown, err := showOverlay(d, &d.View, &simulate.Overlay{Observed: cohort.Animals})
	if err != nil {
		return nil, err
	}
	if d.View.Kind == SignalView {
		i := slices.IndexFunc(cohort.Animals, func(s *subject.Subject) bool { return s.Name == d.View.Animal })
		shown.Figure = plots.SignalFigure(d.Recorded(), cohort.Animals[max(i, 0)])
	}
	for _, s := range d.Sessions {
		shown.Notes = append(shown.Notes, s.Notes...)
	}
	shown.Notes = append(shown.Notes, cohort.Notes...)
	return shown, nil
}

func showOverlay(d *Dataset, view *plots.OverlayView, o *simulate.Overlay) (*Shown, error) {
	switch view.Kind {
	case plots.Cells:
		return showRecordedCells(d, view, o.Observed)
	case plots.Regressors:
		return showRecordedRegressors(view, o)
	case plots.Readouts:
		if len(d.Readouts) == 0 {
			return nil, errors.New("the dataset has no readout yet; add one on its Readouts tab")
		}
		return &Shown{Figure: view.Figure(d.Recorded(), o), Table: observedTable(d.Readouts, o.Observed)}, nil
	}
	return &Shown{Figure: view.Figure(d.Recorded(), o), Table: animalTable(o, view.TypeIn(d.Roles.Types()))}, nil
}

var errGone = errors.New("what this shows has been deleted; use Edit › Undo to bring it back")

func (p *Project) showComparison(ctx context.Context, c *Comparison, progress Progress) (*Shown, error) {
	source, found := p.Item(c.Dataset)
	if !found {
		return nil, errGone
	}
	d := source.Dataset
	cohort, err := p.Cohort(ctx, d)
	if err != nil {
		return nil, err
	}
	replay := c.Replay
	if c.View.Kind == plots.Regressors {
		replay.Quantities = []subject.Quantity{c.View.Quantity()}
	}
	overlay, err := replay.Run(ctx, cohort.Animals, d.Windows, func(done, total int) { progress(done, total, nil) })
	if err != nil {
		return nil, err
	}
	shown, err := showOverlay(d, &c.View, overlay)
	if err == nil && shown.Scans == nil {
		shown.Notes = append([]string{Caution(d)}, cohort.Notes...)
	}
	return shown, err
}

// FitSensor fits the sensor's rise and decay to the mean response that a comparison shows.
func (p *Project) FitSensor(ctx context.Context, c *Comparison) (signal.Sensor, error) {
	source, found := p.Item(c.Dataset)
	if !found {
		return signal.Sensor{}, errGone
	}
	cohort, err := p.Cohort(ctx, source.Dataset)
	if err != nil {
		return signal.Sensor{}, err
	}
	of := readout.Of(c.View.TypeIn(source.Dataset.Roles.Types()))
	curve := simulate.Average(readout.View{Shape: readout.Around, Of: of, Span: subject.Window{To: 3}}.Grid(), cohort.Animals)
	return signal.FitSensor(curve.Grid.Lags, curve.Summary.Each(curve.Summary.Mean))
}

func (p *Project) showFigure(ctx context.Context, f *Figure, progress Progress) (*Shown, error) {
	page := &plots.Figure{}
	for _, plot := range f.Plots {
		source, found := p.Item(plot.Source)
		if !found {
			return nil, errGone
		}
		switch source = source.Clone(); source.Kind() {
		case Designs:
			source.Design.View = *plot.Design
		case Datasets:
			source.Dataset.View = *plot.Overlay
		default:
			source.Comparison.View = *plot.Overlay
		}
		shown, err := p.Show(ctx, source, func(done, total int, _ func() *Shown) { progress(done, total, nil) })
		if err != nil {
			return nil, err
		}
		page.Panels = append(page.Panels, shown.Figure.Panels...)
		page.Caption = strings.TrimSpace(page.Caption + " " + shown.Figure.Caption)
	}
	return &Shown{Figure: page}, nil
}
