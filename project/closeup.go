package project

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"crucis/core/eventlog"

	"gonum.org/v1/gonum/floats"

	"crucis/core/cells"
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

func gatherCells(of readout.Selection, animals []*subject.Subject, meanScale bool) (*cells.Population, error) {
	population, err := cells.Gather(of, animals)
	if err == nil && meanScale {
		err = population.UseMeanResponse()
	}
	return population, err
}

func cellScale(meanScale bool) string {
	if meanScale {
		return "mean response"
	}
	return "reward size"
}

func showCells(ctx context.Context, job *simulate.Job, view *plots.DesignView) (*Shown, error) {
	m, _ := catalog.Find(job.Models[0]) // the view took it from the catalogue
	of, which := view.Selections(job.Design)[0], "the chosen trials"
	narrowed := func(s readout.Selection, animal *subject.Subject) readout.Selection {
		if s.Phase, s.Trials = of.Phase, of.Trials; s.Trials == "" && s.Phase == "" {
			s.Trials, which = readout.Picks(fmt.Sprint("last ", len(s.Find(animal.Log))/2+1)), "the later half of its trials"
		}
		return s
	}
	cues := slices.DeleteFunc(view.GroupIn(job.Design).Types(), func(t eventlog.Type) bool { return t.Kind != eventlog.Cue })
	sets := []plots.CellSet{{Name: m.Title, Pen: plots.ModelPen(m.Name)}, {Name: "Classical TD", Pen: plots.Grey}}
	var places [][]float64
	for i, overrides := range []model.Settings{nil, m.Control} {
		job.Overrides = map[string]model.Settings{m.Name: overrides}
		animal, err := job.Example(ctx, m.Name)
		if err != nil {
			return nil, err
		}
		if sets[i].Population, err = gatherCells(narrowed(of, animal), []*subject.Subject{animal}, view.MeanScale); err != nil && len(cues) != 3 {
			return nil, fmt.Errorf("%w, or three cues of rising value", err)
		} else if err != nil {
			var three [3]readout.Selection
			for k := range three {
				three[k] = narrowed(readout.Of(cues[k]), animal)
			}
			places = append(places, cells.Optimism(three, animal))
		}
	}
	var figure *plots.Figure
	switch len(places) {
	case 0:
		figure = plots.CellsFigure(sets, model.CommonOutputs[0].Unit, cellScale(view.MeanScale))
	case len(sets):
		figure = plots.OptimismFigure(sets, places, [3]string{cues[0].Name, cues[1].Name, cues[2].Name})
	default:
		return nil, errors.New("the cells' mean response cannot serve as the scale here; untick it")
	}
	figure.Caption = "One simulated animal, over " + which + ". " + figure.Caption
	return &Shown{Figure: figure}, nil
}

func showRecordedCells(d plots.Recorded, view *plots.OverlayView, animals []*subject.Subject) (*Shown, error) {
	population, err := gatherCells(readout.Of(view.TypeIn(d.Types)), animals, view.MeanScale)
	if err != nil {
		return nil, fmt.Errorf("%w; choose it under Event, and give its sizes on the Events tab or in a magnitude column of the event table", err)
	}
	figure := plots.CellsFigure([]plots.CellSet{{Population: population, Name: "Observed"}}, d.ResponseUnit(), cellScale(view.MeanScale))
	if figure.Caption = "Each name on the Recordings tab is taken as one cell. " + figure.Caption; d.Simulated {
		figure.Caption = "These data are simulated, not recorded. " + figure.Caption
	}
	return &Shown{Figure: figure}, nil
}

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
