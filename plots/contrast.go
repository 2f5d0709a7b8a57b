package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"crucis/core/contrast"
	"crucis/core/eventlog"
	"crucis/core/inference"
	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/simulate"
)

// The kinds of view that tell models apart.
const (
	Disagreement = "disagreement"
	Survival     = "survival"
	Power        = "power"
	Recovery     = "recovery"
	Search       = "search"
	Plan         = "plan"
)

// ContrastKinds lists them.
var ContrastKinds = []Kind{
	{Disagreement, "1. Where do they disagree?"},
	{Survival, "2. Does it survive?"},
	{Power, "3. How many animals and trials?"},
	{Recovery, "4. Would the analysis pick the truth?"},
	{Search, "5. Find a better design"},
	{Plan, "6. A plan, and frozen predictions"},
}

// IsAmong reports whether the named kind is one of those listed.
func IsAmong(name string, kinds []Kind) bool {
	return slices.ContainsFunc(kinds, func(k Kind) bool { return k.Name == name })
}

const effectLabel = "Effect size (d)"

// effectPanel has rules at the edges of the band in which an effect counts as flat.
func effectPanel(title string, x Axis) Panel {
	return Panel{Title: title, X: x, Y: Axis{Label: effectLabel}, Rules: []Rule{{At: -contrast.FlatEffect}, {At: contrast.FlatEffect}}}
}

func modelSeries(m *model.Model, mark Mark) Series {
	return Series{Name: m.Title, Pen: ModelPen(m.Name), Mark: mark}
}

func (s *Series) add(x, y float64) { s.X, s.Y = append(s.X, x), append(s.Y, y) }

// EffectsPanel shows a question's effect in each parameter set of each model.
func EffectsPanel(r *contrast.Result, question int) Panel {
	panel := effectPanel(r.Questions[question].Name, Axis{})
	for _, sample := range r.Samples {
		dots := modelSeries(sample.Model, Dots)
		dots.Unlisted = true
		for i, d := range sample.Effects(question, 0) {
			dots.add(float64(len(panel.X.Categories))+0.6*scatter(i), d)
		}
		if panel.X.Categories, panel.Series = append(panel.X.Categories, dots.Name), append(panel.Series, dots); dots.X == nil {
			panel.Notes = append(panel.Notes, absent(sample.Model.Name, cmp.Or(sample.Reasons[question], cannotRun)))
		}
	}
	return panel
}

// TypicalJob simulates the curve behind a question, with each model's median parameter set.
func TypicalJob(study *contrast.Study, r *contrast.Result, f *contrast.Finding) *simulate.Job {
	const runs = 20
	q := &r.Questions[f.Question]
	view := readout.View{Of: q.Readout.Of}
	if q.Readout.Statistic == readout.IntervalCorrelation {
		view.Shape = readout.ByInterval
	} else {
		view.Of.Trials, view.Of.Phase, view.Of.Sessions = "", "", ""
	}
	job := &simulate.Job{Design: study.Design, Overrides: map[string]model.Settings{}, Runs: runs, Seed: study.Seed, Views: []readout.View{view}}
	for _, m := range f.Pair {
		if sample := r.Samples[m]; !slices.Contains(job.Models, sample.Model.Name) {
			job.Models, job.Overrides[sample.Model.Name] = append(job.Models, sample.Model.Name), sample.Settings(sample.Typical(f.Question), study.Design)
		}
	}
	return job
}

func effectCaption(r *contrast.Result) string {
	text := "Each dot is one parameter set: d is the readout's mean over its SD across simulated animals, and between the rules it counts as flat. " + r.Assumes()
	for _, sample := range r.Samples {
		text += " " + sample.Describe()
	}
	return text
}

// DisagreementFigure sets the curves of a TypicalJob beside the effect in every set.
func DisagreementFigure(r *contrast.Result, f *contrast.Finding, job *simulate.Job, typical []simulate.Prediction) *Figure {
	q, figure := &r.Questions[f.Question], &Figure{}
	for _, group := range []string{q.Group, q.Versus} {
		if group == "" {
			continue
		}
		panel := predictedCurves(job, 0, typical, group)
		if len(job.Design.Groups) > 1 {
			panel.Title += " (" + group + ")"
		}
		figure.Panels = append(figure.Panels, panel)
	}
	figure.Panels = append(figure.Panels, EffectsPanel(r, f.Question))
	figure.Caption = "Curves are each model's median parameter set, without noise: mean ± SD over " + runsOf(typical) + ". " + effectCaption(r)
	return figure
}

// SurvivalFigure plots each model's effect against the two parameters that bear on it most.
func SurvivalFigure(r *contrast.Result, f *contrast.Finding) *Figure {
	figure := &Figure{Columns: 2, Caption: r.Questions[f.Question].Name + ". " + effectCaption(r)}
	for _, m := range f.Pair {
		sample := r.Samples[m]
		splits, causes := sample.Splits(f.Question), sample.Causes(f.Question)
		for i, split := range splits[:min(len(splits), 2)] {
			panel := againstParameter(sample, f.Question, split.Parameter)
			if p := &sample.Space[split.Parameter]; i < len(causes) && p.Choices == nil {
				at := (split.Below + split.Above) / 2
				if math.IsInf(at, 1) {
					at = (split.Below + panel.X.WordAt) / 2
				}
				panel.Rules = append(panel.Rules, Rule{At: at, Vertical: true, Label: "flips"})
			}
			figure.Panels = append(figure.Panels, panel)
		}
	}
	if figure.Panels == nil {
		figure.Panels = []Panel{EffectsPanel(r, f.Question)}
	}
	return figure
}

// ParameterAxis is the axis over which a parameter varies.
func ParameterAxis(p *model.Varied) Axis {
	axis := Axis{Label: p.Title(), Log: p.Logarithmic() && !p.OrUnset, Whole: p.Whole, Categories: p.Choices}
	if p.InIntervals {
		axis.Label = p.Label + " (mean intervals)"
	}
	if p.OrUnset && p.Choices == nil {
		axis.Word, axis.WordAt = p.Unset, p.Max+0.25*(p.Max-p.Min)
	}
	return axis
}

func againstParameter(sample *contrast.Sample, question, parameter int) Panel {
	panel, dots := effectPanel(sample.Model.Title, ParameterAxis(&sample.Space[parameter])), modelSeries(sample.Model, Dots)
	for _, set := range sample.Sets {
		if x := set.Values[parameter]; math.IsInf(x, 1) {
			dots.add(panel.X.WordAt, set.Effects[question][0])
		} else {
			dots.add(x, set.Effects[question][0])
		}
	}
	dots.Unlisted = true
	panel.Series = []Series{dots}
	return panel
}

// powerPanel has its rule at the wanted power.
func powerPanel(title string, x Axis) Panel {
	return Panel{Title: title, X: x, Y: Axis{Label: "Power", Max: 1.03}, Rules: []Rule{{At: inference.WantedPower}}}
}

// overAnimals fills a series with a power, up to a few times the number of animals needed.
func overAnimals(s Series, needed int, power func(animals int) float64) Series {
	for n := 3; n <= min(contrast.MaxAnimals, max(20, 3*cmp.Or(needed, 20))); n++ {
		s.add(float64(n), power(n))
	}
	return s
}

func animalsAxis(t *contrast.Test) Axis {
	if t.TwoGroups {
		return Axis{Label: "Animals in each group", Whole: true}
	}
	return Axis{Label: "Animals", Whole: true}
}

// PowerPanel shows the power under each of a finding's models against the number of animals.
func PowerPanel(r *contrast.Result, f *contrast.Finding) Panel {
	t := r.Test(f, 0)
	panel := powerPanel("If each model is true", animalsAxis(t))
	for side, m := range f.Pair {
		panel.Series = append(panel.Series, overAnimals(modelSeries(r.Samples[m].Model, Line), f.Animals, func(n int) float64 { return t.Power(side, n) }))
	}
	if f.Animals > 0 {
		panel.Rules = append(panel.Rules, Rule{At: float64(f.Animals), Vertical: true, Label: "n = " + phrase.Whole(f.Animals)})
	}
	return panel
}

// LevelName names one of contrast.Levels.
func LevelName(level int) string {
	return []string{"The noise as given", "Half the noise", "Twice the noise"}[level]
}

// PowerFigure shows power against animals, at three levels of noise, and against trials.
func PowerFigure(r *contrast.Result, f *contrast.Finding, lengths []contrast.Length) *Figure {
	t, animals := r.Test(f, 0), cmp.Or(f.Animals, contrast.UsualCohort)
	levels, trials := powerPanel("The lesser of the two", animalsAxis(t)), powerPanel("With "+phrase.Count(animals, "animal"), Axis{Label: "Trials for each animal", Whole: true})
	for level := range contrast.Levels {
		pen := Pen{Dashes: [][]float64{nil, {1.3, 1.3}, {4, 1.5}}[level]}
		levels.Series = append(levels.Series, overAnimals(Series{Name: LevelName(level), Pen: pen}, f.Animals, r.Test(f, level).Least))
	}
	for side, m := range f.Pair {
		s := modelSeries(r.Samples[m].Model, Points)
		for _, length := range lengths {
			s.add(length.Trials, length.Test.Power(side, animals))
		}
		trials.Series = append(trials.Series, s)
	}
	figure := &Figure{Panels: []Panel{PowerPanel(r, f), levels, trials}, Caption: r.Questions[f.Question].Name + ". " + PowerMeans(t) + " " + r.Assumes()}
	if !t.Decides {
		figure.Panels = slices.Delete(figure.Panels, 1, 2)
	}
	return figure
}

// PowerMeans says what a test's power is the chance of.
func PowerMeans(t *contrast.Test) string {
	if !t.Decides {
		return "Power is the chance of a significant result, averaged over the model's parameter sets."
	}
	return "Power is the chance of the result that the model foretells, averaged over its parameter sets: " +
		"significance in its direction or, if it has none, no significance in its rival's."
}

// RecoveryFigure shows which model the analysis chooses, and how well parameters come back.
func RecoveryFigure(r *contrast.Recovery) *Figure {
	var titles []string
	var places []float64
	for i, grid := range r.Grids {
		titles, places = append(titles, grid.Model.Title), append(places, float64(i))
	}
	places = append(places, float64(len(places)))
	matrix := Panel{
		Title: "P(chosen | true)", Heat: &Heat{X: places, Y: places, Label: "Share of studies", Reach: 1, Above: true, Numbered: true},
		X: Axis{Label: "Chosen", Categories: slices.Concat(titles, []string{"undecided"})}, Y: Axis{Label: "True", Categories: slices.Concat(titles, []string{"noise alone"}), Reversed: true},
	}
	for i := range len(places) * len(places) {
		hits, n := r.Given(i/len(places), i%len(places))
		matrix.Heat.Values = append(matrix.Heat.Values, float64(hits)/float64(n))
	}
	parameters := Panel{Title: "True against fitted parameters", Y: Axis{Label: "Correlation (r)"}, Rules: []Rule{{}, {At: 1}}}
	for m, grid := range r.Grids {
		bars := modelSeries(grid.Model, Bars)
		for p := range grid.Space {
			bars.add(float64(len(parameters.X.Categories)), r.Agreement(m, p))
			bars.Width, parameters.X.Categories = 0.7, append(parameters.X.Categories, grid.Space[p].Name)
		}
		parameters.Series = append(parameters.Series, bars)
	}
	return &Figure{
		Columns: 2, Panels: []Panel{matrix, parameters},
		Caption: fmt.Sprintf("%d simulated studies of each truth, with %d animals a group. Each animal is predicted by the parameter set, of a grid, that best fits the others; "+
			"a model is chosen only if it beats every other, and a smooth trend, by a sign-flip test across animals.", contrast.Studies, r.Animals),
	}
}

// CandidateName names the i-th of a search's best.
func CandidateName(i int) string {
	if i == 0 {
		return "Original"
	}
	return "Candidate " + phrase.Whole(i)
}

// SearchFigure sets the power of each candidate beside the original's.
func SearchFigure(best []contrast.Candidate) *Figure {
	panel, most := powerPanel("Power to tell the hardest pair of models apart", Axis{Label: "Animals in each group", Whole: true}), 0
	for _, c := range best {
		most = max(most, c.Animals/2)
	}
	for i, c := range best {
		pen := Pen{}
		if i > 0 {
			pen = Pen{Colour: eventPen(eventlog.Type{}, i-1).Colour, Dashes: pens[i].Dashes}
		}
		if c.Test != nil {
			panel.Series = append(panel.Series, overAnimals(Series{Name: CandidateName(i), Pen: pen}, max(1, most), c.Test.Least))
		}
	}
	figure := &Figure{Panels: []Panel{panel}, Caption: "Each design is judged by its best readout, under the model for which that has less power. "}
	if slices.ContainsFunc(best, func(c contrast.Candidate) bool { return c.Says == "" }) {
		figure.Caption += "These are the best so far, on the seeds that chose them, so they are flattered."
	} else {
		figure.Caption += "All were scored on fresh seeds and parameter sets."
	}
	return figure
}

// FrozenFigure shows the range that each model predicted and, if there are outcomes, the effect that was observed.
func FrozenFigure(frozen *contrast.Frozen, outcomes []contrast.Outcome) *Figure {
	f := &Figure{Caption: "Predictions frozen on " + frozen.Date.Format("2 January 2006") + ": the middle and the ends of the range that holds 90 % of each model's parameter sets."}
	for i, p := range frozen.Predictions {
		panel := effectPanel(p.Name, Axis{})
		column := func(s Series, low, high float64) {
			s.add(float64(len(panel.X.Categories)), (low+high)/2)
			s.Mark, s.Spread, s.Unlisted = Scatter, []float64{(high - low) / 2}, true
			panel.Series, panel.X.Categories = append(panel.Series, s), append(panel.X.Categories, s.Name)
		}
		for m, stance := range p.Stances {
			column(Series{Name: modelTitle(frozen.Models[m]), Pen: ModelPen(frozen.Models[m]), SpreadName: "half the range"}, stance.Low, stance.High)
		}
		if outcomes != nil && outcomes[i].Problem == "" {
			column(Series{Name: "Observed", N: []int{outcomes[i].Animals}}, outcomes[i].Effect, outcomes[i].Effect)
		}
		f.Panels = append(f.Panels, panel)
	}
	if outcomes != nil {
		f.Caption += " The observed d is the readout's mean over its SD across animals."
	}
	return f
}
