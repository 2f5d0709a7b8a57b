package project

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"crucis/core/cells"
	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/model/trial"
	"crucis/core/parallel"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/plots"
)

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

// showCells sets the recorded cells beside a model's population and its control. Each recorded
// cell is given one of the model's, which lives through the same trials and gets the same noise.
func (r *replaying) showCells(ctx context.Context) (*Shown, error) {
	data := r.data.Recorded()
	var recorded []*subject.Subject
	for _, e := range r.experiences {
		recorded = append(recorded, e.Animal)
	}
	shown, err := showRecordedCells(data, &r.View, recorded)
	if err != nil {
		return nil, err
	}
	of, m := readout.Of(r.View.TypeIn(data.Types)), trial.Distributional
	observed, _ := gatherCells(of, recorded, r.View.MeanScale) // as just above
	sets := []plots.CellSet{{Population: observed, Name: "Observed"}, {Name: m.Title, Pen: plots.ModelPen(m.Name)}, {Name: "Classical TD", Pen: plots.Grey}}
	for k, control := range []model.Settings{nil, m.Control} {
		twins := make([]*subject.Subject, len(recorded))
		err := parallel.Each(ctx, len(twins), func(ctx context.Context, i int) error {
			request := r.Replay.Request(m.Name, i)
			request.Settings, request.Units = request.Settings.With(control), true
			population, err := r.experiences[i].Run(ctx, m, request)
			if err == nil {
				unit := population.Units[(2*i+1)*len(population.Units)/(2*len(twins))]
				twins[i] = cells.Twin(recorded[i], of, unit.Response, model.Random(r.Replay.Seed, uint64(i)))
			}
			return err
		})
		if err == nil {
			sets[1+k].Population, err = cells.Gather(of, twins)
		}
		if err != nil {
			return nil, err
		}
		sets[1+k].Axis = observed.Axis
	}
	caption := "Each recorded cell has a twin in each model, with its trials and its noise. "
	shown.Figure = plots.CellsFigure(sets, data.ResponseUnit(), cellScale(r.View.MeanScale))
	shown.Figure.Caption, shown.Table = caption+shown.Figure.Caption, cellTable(sets)
	own, distributional, classical := shown.Table.Rows[0], shown.Table.Rows[1], shown.Table.Rows[2]
	shown.Answer = fmt.Sprintf("Reversal points from two halves of the trials agree with ρ = %.2f (distributional TD %.2f, classical TD %.2f), "+
		"and asymmetry follows them with ρ = %.2f (%.2f and %.2f). The cells of one animal are not independent, so this describes and does not test.",
		own[2], distributional[2], classical[2], own[3], distributional[3], classical[3])
	if shown.Answer = strings.ReplaceAll(shown.Answer, "-", "−"); r.history.Before == 0 {
		shown.Notes = []string{"The models start naive. If the animals were trained before, give the number of sessions on the Link tab."}
	}
	return shown, nil
}

func cellTable(sets []plots.CellSet) *Table {
	t := &Table{Columns: []Column{
		{"population", "Population", 0}, {"cells", "Cells", 0}, {"reversal_reliability", "ρ of the halves'\nreversal points", 2},
		{"asymmetry_with_reversal", "ρ of asymmetry\nwith reversal", 2}, {"decoding_error", "Decoded: share\nmisplaced", 2},
	}}
	for _, set := range sets {
		together, _ := cells.Spearman(set.Estimates(true)) // NaN says enough
		t.Rows = append(t.Rows, []any{set.Name, len(set.Cells), set.Reliability(), together, set.DecodingError()})
	}
	return t
}
