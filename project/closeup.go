package project

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"crucis/core/decision"
	"crucis/core/fmri"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/plots"
	"crucis/project/export"
)

// The views in this file look closely at one animal, where the others summarise many runs.

// The population from which the decision variable is decoded, and the most steps of it that are made up.
const (
	decodedCells = 100
	mostDecoded  = 250_000
)

func showDecisions(ctx context.Context, job *simulate.Job, kind string) (*Shown, error) {
	name := job.Models[0]
	animal, err := job.Example(ctx, name)
	if err != nil {
		return nil, err
	}
	decisions := plots.DecisionsOf(animal)
	if len(decisions) == 0 {
		return nil, errors.New("no session has a choice")
	}
	if offered := decisions[0].Offered; kind == plots.Decisions {
		decisions = slices.DeleteFunc(decisions, func(d plots.Decision) bool { return !slices.Equal(d.Offered, offered) })
		return &Shown{Figure: plots.DecisionsFigure(name, [2]string{animal.Log.Types[offered[0]].Name, animal.Log.Types[offered[1]].Name}, decisions)}, nil
	}
	var paths [][]float64
	var first []bool
	for steps := 0; len(paths) < len(decisions) && steps < mostDecoded; {
		d := decisions[len(paths)]
		paths, first, steps = append(paths, d.Path), append(first, d.First), steps+len(d.Path)
	}
	decoded, err := decision.Decode(ctx, decision.Population(paths, decodedCells, model.Random(job.Seed, 1)), first)
	if err != nil {
		return nil, err
	}
	// Log odds become the model's own units, so that one margin serves both.
	truth, read := slices.Concat(paths...), slices.Concat(decoded...)
	r, _ := readout.Correlation(truth, read)
	for _, path := range decoded {
		floats.Scale(floats.Dot(truth, truth)/floats.Dot(truth, read), path)
	}
	note := fmt.Sprintf("The decoded variable is the log odds of an L1 logistic regression on %d simulated cells, "+
		"read on held-out trials and scaled to the model's (r = %.2f).", decodedCells, r)
	return &Shown{Figure: plots.MindsFigure(name, decisions[:len(paths)], decoded, note)}, nil
}

// ScansOf returns the regressors of models that ran on one log. recorded is nil for a simulated schedule.
func ScansOf(models []string, predicted []*subject.Subject, s plots.Scanning, recorded *subject.Subject) *export.Scans {
	scans := &export.Scans{Runs: fmri.Runs(predicted, s.Quantity(), recorded), Types: predicted[0].Log.Types, RepetitionTime: s.TR()}
	for _, name := range models {
		scans.Columns = append(scans.Columns, strings.ReplaceAll(name+"_"+s.Quantity().Output, "-", "_"))
	}
	return scans
}

func showScans(models []string, predicted []*subject.Subject, s plots.Scanning, recorded *subject.Subject, whose string) (*Shown, error) {
	scans := ScansOf(models, predicted, s, recorded)
	figure, err := plots.RegressorFigure(&scans.Runs[0], models, s, whose)
	return &Shown{Figure: figure, Scans: scans}, err
}

// showRegressors gives every model one schedule: where there are choices, the first model makes them.
func showRegressors(ctx context.Context, job *simulate.Job, s plots.Scanning) (*Shown, error) {
	leader, err := job.Example(ctx, job.Models[0], s.Quantity())
	predicted := []*subject.Subject{leader}
	for i := 1; i < len(job.Models) && err == nil; i++ {
		m, _ := catalog.Find(job.Models[i]) // the window offers no others
		var animal *subject.Subject
		animal, err = m.Run(ctx, leader.Log, model.Request{Settings: job.Settings(m.Name), Seed: job.Seed, Quantities: []subject.Quantity{s.Quantity()}})
		predicted = append(predicted, animal)
	}
	if err != nil {
		return nil, err
	}
	return showScans(job.Models, predicted, s, nil, "one simulated schedule")
}

func showRecordedRegressors(view *plots.OverlayView, o *simulate.Overlay) (*Shown, error) {
	if len(o.Models) == 0 {
		return nil, errors.New("regressors come from models; open a comparison and tick one")
	}
	i := max(0, slices.IndexFunc(o.Observed, func(s *subject.Subject) bool { return s.Name == view.Animal }))
	var predicted []*subject.Subject
	for _, m := range o.Models {
		if m.Problem != "" {
			return nil, errors.New(m.Problem)
		}
		predicted = append(predicted, m.Raw[i])
	}
	return showScans(o.Replay.Models, predicted, view.Scanning, o.Observed[i], o.Observed[i].Name)
}
