package plots

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/decision"
	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/subject"
)

// Decision is one choice between two actions.
type Decision struct {
	eventlog.Detail
	First bool // the first action was taken
	Path  []float64
}

// DecisionsOf returns the choices of an animal that has paths.
func DecisionsOf(animal *subject.Subject) []Decision {
	decisions := make([]Decision, len(animal.Paths))
	for i, path := range animal.Paths {
		e := &animal.Log.Events[path.Event]
		detail := animal.Log.Details[e.Detail]
		decisions[i] = Decision{Detail: detail, First: e.Type == detail.Offered[0], Path: path.Values}
	}
	return decisions
}

func one(is bool) float64 { return map[bool]float64{true: 1}[is] }

// tally averages values at each of a few positions; many different positions are rounded together.
type tally map[float64]*readout.Summary

func (t tally) add(x, y float64) {
	if x = math.Round(x*1000) / 1000; len(t) > 30 && t[x] == nil {
		x = math.Round(x*20) / 20
	}
	if t[x] == nil {
		t[x] = &readout.Summary{}
	}
	t[x].Add([]float64{y})
}

func (t tally) series(name string, pen Pen) Series {
	s := Series{Name: name, Pen: pen, Mark: Points, X: slices.Sorted(maps.Keys(t)), SpreadName: sem}
	for _, x := range s.X {
		s.Y, s.Spread, s.N = append(s.Y, t[x].Mean(0)), append(s.Spread, t[x].SEM(0)), append(s.N, t[x].N[0])
	}
	return s
}

// histogram returns the density of values from 0 to end, as a share of total.
func histogram(name string, pen Pen, values []float64, end float64, bins, total int) Series {
	bounds := floats.Span(make([]float64, bins+1), 0, end)
	s := Series{Name: name, Pen: pen, X: slices.Clone(bounds[:bins])}
	floats.AddConst(bounds[1]/2, s.X)
	inside := slices.DeleteFunc(slices.Sorted(slices.Values(values)), func(v float64) bool { return v >= end })
	s.Y = stat.Histogram(nil, bounds, inside, nil)
	floats.Scale(1/(bounds[1]*float64(max(total, 1))), s.Y)
	return s
}

func pathSeries(name string, pen Pen, path []float64) Series {
	s := Series{Name: name, Pen: pen, Y: path, Thin: true}
	for k := range path {
		s.X = append(s.X, float64(k)*subject.PathStep)
	}
	return s
}

var (
	firstPen, secondPen = Pen{Colour: rgb(0x7766CC)}, Pen{Colour: rgb(0xD08C00)}
	pathTime            = Axis{Label: "Time from the offer (s)"}
)

// DecisionsFigure shows one animal's paths, its choices and times against the evidence, and how its times are spread.
func DecisionsFigure(model string, actions [2]string, decisions []Decision) *Figure {
	const pathsShown = 16
	paths := Panel{Title: "The first paths", X: pathTime, Y: Axis{Label: "Decision variable"}, Rules: []Rule{{}}}
	chose, took := tally{}, tally{}
	var times [2][]float64
	evidence, names := Axis{Label: "Coherence toward " + actions[0]}, [2]string{"Correct", "Wrong"}
	for i, d := range decisions {
		side, x, good := 1-int(one(d.First)), d.Coherence, d.Correct
		if i < pathsShown {
			paths.Series = append(paths.Series, pathSeries("Chose "+actions[side], []Pen{firstPen, secondPen}[side], d.Path))
		}
		if !d.Seen { // without a stimulus, the evidence is what has been learnt
			block := math.Ceil(float64(len(decisions)) / 10)
			x, good = (math.Floor(float64(i)/block)+0.5)*block, d.First
			evidence.Label, names = "Choice number", [2]string{"Chose " + actions[0], "Chose " + actions[1]}
		}
		chose.add(x, one(d.First))
		took.add(x, d.ReactionTime)
		times[1-int(one(good))] = append(times[1-int(one(good))], d.ReactionTime)
	}
	all := slices.Sorted(slices.Values(slices.Concat(times[0], times[1])))
	end, pens := 1.05*stat.Quantile(0.99, stat.Empirical, all, nil)+0.01, []Pen{{}, Grey}
	if names[0] != "Correct" {
		pens = []Pen{firstPen, secondPen}
	}
	name, pen := modelTitle(model), ModelPen(model)
	return &Figure{
		Caption: "One simulated animal, " + phrase.Count(len(decisions), "choice") + ". Whiskers are the SEM over its trials.",
		Panels: []Panel{
			paths,
			{Title: "Psychometric curve", X: evidence, Y: Axis{Label: "Chose " + actions[0] + " (share)", Min: -0.03, Max: 1.03}, Rules: []Rule{{At: 0.5}}, Series: []Series{chose.series(name, pen)}},
			{Title: "Chronometric curve", X: evidence, Y: Axis{Label: "Reaction time (s)"}, Series: []Series{took.series(name, pen)}},
			{Title: "Reaction times", X: Axis{Label: "Reaction time (s)"}, Y: Axis{Label: "Density (per s)"}, Rules: []Rule{{}}, Series: []Series{
				histogram(names[0], pens[0], times[0], end, 30, len(all)), histogram(names[1], pens[1], times[1], end, 30, len(all)),
			}},
		},
	}
}

// MindsFigure shows the three regularities of changes of mind, in the model's own
// variable and in the one decoded from a population, which must be in the same units.
func MindsFigure(model string, decisions []Decision, decoded [][]float64, note string) *Figure {
	coherence, share := Axis{Label: "Coherence"}, func(label string) Axis { return Axis{Label: label + " (share)", Min: 0, Max: 1.03} }
	f := &Figure{Panels: []Panel{
		{Title: "A trial with a change", X: pathTime, Y: Axis{Label: "Decision variable"}, Rules: []Rule{{}}},
		{Title: "How often", X: coherence, Y: Axis{Label: "Trials with a change (share)"}, Rules: []Rule{{}}},
		{Title: "Which way", X: coherence, Y: share("Changes toward the correct side"), Rules: []Rule{{At: 0.5}}},
		{Title: "When", X: Axis{Label: "Time of the crossing (s)"}, Y: Axis{Label: "Density (per s)"}, Rules: []Rule{{}}},
	}}
	example, longest := 0, 0.0
	for source, name := range []string{"The model's variable", "Decoded from cells"} {
		pen, changed, corrective := []Pen{{Colour: ModelPen(model).Colour}, {}}[source], tally{}, tally{}
		var crossings []float64
		for i, d := range decisions {
			path := [][]float64{d.Path, decoded[i]}[source]
			changes := decision.Changes(path, decision.Margin)
			if longest = max(longest, float64(len(path))*subject.PathStep); source == 0 && example == 0 && changes != nil {
				example = i
			}
			changed.add(math.Abs(d.Coherence), one(changes != nil))
			for _, c := range changes {
				if crossings = append(crossings, float64(c.Step)*subject.PathStep); d.Coherence != 0 {
					corrective.add(math.Abs(d.Coherence), one(c.Positive == (d.Coherence > 0)))
				}
			}
		}
		trial := pathSeries(name, pen, [][]float64{decisions[example].Path, decoded[example]}[source])
		trial.Thin = false
		for i, s := range []Series{trial, changed.series(name, pen), corrective.series(name, pen), histogram(name, pen, crossings, longest, 12, len(crossings))} {
			f.Panels[i].Series = append(f.Panels[i].Series, s)
		}
	}
	f.Caption = "One simulated animal, " + phrase.Count(len(decisions), "choice") + "; whiskers are the SEM over its trials or changes. " +
		"A side counts after 50 ms beyond ±0.2. " + note
	return f
}
