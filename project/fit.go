package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/fit"
	"crucis/core/fmri"
	"crucis/core/inference"
	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/plots"
)

// Fit says whether, and how, a comparison's models are fitted.
type Fit struct {
	fit.Options `yaml:",inline"`
	On          bool   `yaml:"on,omitempty"`
	Kind        string `yaml:"kind,omitempty"` // one of plots.FitKinds, as last shown
}

// Problem prepares a dataset's animals for a fit.
func (d *Dataset) Problem(ctx context.Context, options fit.Options, replay simulate.Replay, experiences []*simulate.Experience) (*fit.Problem, error) {
	if !d.Recorded().Traces && !d.has(recording.Response) && !d.hasChoices() {
		return nil, errors.New("this dataset has only the times of events, so there is nothing to fit; import it with a signal, responses or choices")
	} else if !slices.Contains(d.Targets(), options.Target) {
		options.Target = d.Targets()[0]
	}
	problem, err := fit.NewProblem(ctx, options, replay, experiences)
	if err == nil {
		problem.Noun, problem.Dependent = d.Recorded().Noun, d.Noun == CellNoun
	}
	return problem, err
}

// key covers everything that one rival's fit depends on.
func (r *replaying) key(problem *fit.Problem, name string, purpose ...any) string {
	options := problem.Options
	options.Spans = nil
	return keyOf(r.livedKey(), name, versions([]string{name}), r.Replay.Settings[name], options, problem.Spans[name], purpose)
}

func (p *Project) fitted(ctx context.Context, r *replaying, progress func(done, total int)) (*fit.Problem, *fit.Result, error) {
	if len(r.Replay.Models) == 0 {
		return nil, nil, errors.New("tick a model to fit")
	}
	problem, err := r.data.Problem(ctx, r.Fit.Options, r.Replay, r.experiences)
	if err != nil {
		return nil, nil, err
	}
	result, err := problem.Run(ctx, func(name string, compute func() (fit.Rival, error)) (fit.Rival, error) {
		return kept(p, r.key(problem, name), compute)
	}, progress)
	return problem, result, err
}

// Fit fits a comparison's models, so that it can be shown at once with its fit turned on.
func (p *Project) Fit(ctx context.Context, c *Comparison, progress func(done, total int)) error {
	r, err := p.replaying(ctx, c, progress)
	if err == nil {
		_, _, err = p.fitted(ctx, r, progress)
	}
	return err
}

func (p *Project) showFitted(ctx context.Context, r *replaying, progress Progress) (*Shown, error) {
	if !r.Fit.On {
		return nil, errors.New("on the left, tick the models and their free parameters, and press Fit")
	}
	problem, result, err := p.fitted(ctx, r, progress.counts)
	if err != nil {
		return nil, err
	} else if len(result.Rivals) == 1 {
		return nil, errors.New(result.Failed[0].Problem)
	}
	var shown *Shown
	switch r.View.Kind {
	case plots.Verdict:
		shown, err = r.showVerdict(ctx, result, progress)
	case plots.Parameters:
		shown, err = p.showParameters(ctx, r, problem, result, progress)
	default:
		shown, err = r.show(ctx, result, progress)
	}
	if err == nil {
		shown.Notes = slices.Concat(result.Cautions(), shown.Notes, problem.Notes)
		shown.Methods.say(slices.Concat([]string{result.Describe(), "These parameters were free.", result.Bounds()}, result.Cautions(), problem.Notes, []string{result.Verdict()})...)
	}
	return shown, err
}

func (r *replaying) showVerdict(ctx context.Context, result *fit.Result, progress Progress) (*Shown, error) {
	overlay, err := r.overlay(ctx, result, progress.counts)
	if err != nil {
		return nil, err
	}
	data := r.data.Recorded()
	beside := plots.OverData(data, overlay, result.Target)
	if result.Target == fit.Scans {
		course, err := showTimeCourse(data, overlay)
		if err != nil {
			return nil, err
		}
		beside = course.Figure.Panels
	}
	return &Shown{Answer: result.Verdict(), Figure: plots.VerdictFigure(data, result, beside), Table: rankTable(result)}, nil
}

func rankTable(r *fit.Result) *Table {
	t := &Table{Columns: []Column{{"rank", "Rank", 0}, {"model", "Model", 0}, {"free", "Free parameters", 0}, {"log_likelihood", "Log likelihood", 1}, {"bic_above_best", "BIC above the best", 1}}}
	if r.Tested {
		t.Columns = append(t.Columns, Column{"p_against_best", "p against it", 4})
	}
	for rank, i := range r.Order {
		rival, likelihood := &r.Rivals[i], 0.0
		for _, e := range rival.Animals {
			likelihood += e.LogLikelihood
		}
		row := []any{rank + 1, nameOf(rival.Model), len(rival.Free), likelihood, floats.Sum(r.Lead(r.Order[0], i)), r.P[i]}
		if i == r.Trend() { // its own differ from animal to animal
			row[2] = math.NaN()
		}
		if rank == 0 {
			row[len(row)-1] = math.NaN()
		}
		t.Rows = append(t.Rows, row[:len(t.Columns)])
	}
	return t
}

func (p *Project) showParameters(ctx context.Context, r *replaying, problem *fit.Problem, result *fit.Result, progress Progress) (*Shown, error) {
	models, total := result.Rivals[:result.Trend()], 0
	for i := range models {
		total += len(models[i].Free) * len(result.Animals)
	}
	if total == 0 {
		return nil, errors.New("no parameter was fitted; tick one on the left")
	}
	count, noun := parallel.Counter(total, progress.counts), result.Noun
	shown := &Shown{Figure: plots.ProfileFigure(noun), Table: &Table{Columns: []Column{
		{"model", "Model", 0}, {"parameter", "Parameter", 0}, {"animal", phrase.Capital(noun), 0}, {"estimate", "Estimate", 4}, {"low", "95 % from", 4}, {"high", "to", 4}, {"flag", "Doubt", 0},
	}}}
	var vague []string
	for i := range models {
		rival := &models[i]
		profiles, err := kept(p, r.key(problem, rival.Model, plots.Parameters), func() ([][]fit.Profile, error) { return problem.Profiles(ctx, rival, count) })
		if err != nil {
			return nil, err
		}
		var loose []string
		for k, parameter := range rival.Space() {
			own, undetermined := make([]fit.Profile, len(profiles)), 0
			for animal := range own {
				one := &profiles[animal][k]
				if own[animal] = *one; one.Flag() == fit.NotDetermined {
					undetermined++
				}
				shown.Table.Rows = append(shown.Table.Rows, []any{
					nameOf(rival.Model), &term{parameter.Name, parameter.Label}, result.Animals[animal], parameter.At(one.Estimate), parameter.At(one.Low), parameter.At(one.High), one.Flag(),
				})
			}
			if shown.Figure.Panels = append(shown.Figure.Panels, plots.ProfilePanel(rival, &parameter, result.Animals, own)); 2*undetermined >= len(own) {
				loose = append(loose, parameter.InSentence())
			}
		}
		if loose != nil {
			vague = append(vague, rival.Title()+"'s "+phrase.List(loose, "or"))
		}
	}
	if shown.Answer = "The data narrow every fitted parameter down in most " + noun + "s."; vague != nil {
		shown.Answer = "In at least half the " + noun + "s, the data do not determine " + strings.Join(vague, ", nor ") + "."
	}
	return shown, nil
}

// showTimeCourse fits a GLM to each person with each model's responses, and shows the first.
func showTimeCourse(data plots.Recorded, o *simulate.Overlay) (*Shown, error) {
	shown := &Shown{Table: &Table{Columns: []Column{{"animal", phrase.Capital(data.Noun), 0}, {"model", "Model", 0}, {"weight", "Weight", 4}, {"t", "t", 2}, {"scans", "Scans", 0}, {"lag_one", "Lag-one r", 2}}}}
	weights := make([][]float64, len(o.Models))
	for i, animal := range o.Observed {
		glm, err := fmri.NewGLM(animal)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", animal.Name, err)
		}
		if i == 0 {
			shown.Figure = plots.TimeCourseFigure(data, glm, o)
		}
		for m, replayed := range o.Models {
			if replayed.Problem == "" {
				e := glm.Add(replayed.Raw[i].Response)
				weights[m], shown.Table.Rows = append(weights[m], e.Weight), append(shown.Table.Rows, []any{animal.Name, nameOf(replayed.Model), e.Weight, e.T, e.N, e.Lag})
			}
		}
	}
	for m, own := range weights {
		if test := inference.OneSample(own, 0); !math.IsNaN(test.T) && o.Replay.Fitted == nil { // a fit would have favoured positive weights
			shown.Notes = append(shown.Notes, fmt.Sprintf("The weight of %s against 0, across %ss: %v.", nameOf(o.Models[m].Model).title, data.Noun, test))
		}
	}
	return shown, nil
}

// AddFit gives an AgreementTable the trend's rows, and each rival's rank and BIC.
func AddFit(t *Table, o *simulate.Overlay, types []eventlog.Type, r *fit.Result) {
	for i, animal := range o.Observed {
		observed, trend := inference.Observe(animal.Log, animal.Response), &subject.Subject{Response: slices.Repeat([]float64{math.NaN()}, len(animal.Response))}
		for k, value := range r.Rivals[r.Trend()].Animals[i].Fitted {
			trend.Response[observed.Events[k]] = value
		}
		alone := &simulate.Overlay{Observed: o.Observed[i : i+1], Models: []simulate.Replayed{{Model: fit.TrendName, Raw: []*subject.Subject{trend}}}}
		t.Rows = append(t.Rows, AgreementTable(alone, types).Rows...)
	}
	t.Columns = append(t.Columns, Column{Name: "rank"}, Column{Name: "bic"})
	animalOf := func(row []any) int {
		return slices.IndexFunc(r.Animals, func(name string) bool { return row[0] == name })
	}
	for i, row := range t.Rows {
		rank := slices.IndexFunc(r.Order, func(k int) bool { return row[2] == r.Rivals[k].Model })
		cells := []any{nil, nil}
		if rank >= 0 {
			cells = []any{rank + 1, r.Rivals[r.Order[rank]].Animals[animalOf(row)].BIC()}
		}
		t.Rows[i] = slices.Concat(row, cells)
	}
	slices.SortStableFunc(t.Rows, func(a, b []any) int { return cmp.Compare(animalOf(a), animalOf(b)) })
}
