package project

import (
	"context"
	"errors"
	"time"

	"crucis/project/export"

	"crucis/core/contrast"
	"crucis/core/simulate"
	"crucis/plots"
)

// Shown is what an item looks like under its view.
type Shown struct {
	Answer string // in plain sentences, if the view answers a question
	Figure *plots.Figure
	Table  *Table        // nil if there is none
	Notes  []string      // cautions, and what was left out
	Scans  *export.Scans // the regressors shown, if any
	// Findings titles those that a contrast offers, the most telling first, and Found holds a finished search's designs.
	Findings []string
	Found    []contrast.Candidate

	// Methods says how the view was made.
	Methods Methods
	// Composed is set for a figure.
	Composed *Composed

	leftOut []string // of a dataset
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
func (p *Project) Show(ctx context.Context, item Item, progress Progress) (shown *Shown, err error) {
	if progress == nil {
		progress = func(int, int, func() *Shown) {}
	}
	switch item.Kind() {
	case Designs:
		if shown, err = p.showDesign(ctx, item.Design, progress); err == nil {
			shown.Methods = item.Design.methods(item.Name).merged(shown.Methods)
		}
		return shown, err
	case Datasets:
		if shown, err = p.showDataset(ctx, item.Dataset, progress); err == nil {
			shown.Methods = item.Dataset.methods(item.Name, shown.leftOut)
		}
		return shown, err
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
	if plots.IsAmong(view.Kind, plots.ContrastKinds) {
		return p.showContrast(ctx, d, progress)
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
