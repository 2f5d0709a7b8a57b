package plots

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/core/subject"
)

// rasterPanel has a row for each of one animal's events, with a stroke for each spike of its traces.
func rasterPanel(grid *readout.Grid, data *Recorded, animal *subject.Subject, noun string) Panel {
	panel, points := data.panel(grid, ""), grid.Of.Find(animal.Log)
	strokes := Series{Name: noun, Mark: Strokes, Unlisted: true}
	for row, p := range points {
		at := animal.Anchor(int(p.Event))
		if math.IsNaN(at) {
			continue
		}
		for _, t := range recording.Between(signal.TraceAt(animal, &animal.Log.Events[p.Event]).Times, at+grid.Span.From, at+grid.Span.To) {
			strokes.X, strokes.Y = append(strokes.X, t-at), append(strokes.Y, float64(row+1))
		}
	}
	panel.Title, panel.Series, panel.Rules = noun+" of "+animal.Name, []Series{strokes}, []Rule{{Vertical: true}}
	panel.X.Min, panel.X.Max = grid.Span.From, grid.Span.To
	panel.Y = Axis{Label: phrase.Capital(grid.Of.Name()) + " number", Whole: true, Reversed: true, Min: 0.5, Max: float64(max(1, len(points))) + 0.5}
	return panel
}

// ratePanel shows the mean rate of the animals' spikes, with no baseline taken off.
func ratePanel(grid *readout.Grid, data *Recorded, animals []*subject.Subject, label string) Panel {
	panel := data.panel(grid, label)
	panel.Title, panel.X.Min, panel.X.Max = "Mean rate", grid.Span.From, grid.Span.To
	for _, l := range layers(data, &simulate.Overlay{Observed: animals}) {
		for i, animal := range l.animals {
			raw := *animal
			raw.Measured = &subject.Windows{NoBaseline: true}
			l.animals[i] = &raw
		}
		curve := simulate.Average(*grid, l.animals)
		panel.Series = append(panel.Series, curveSeries(&curve, l.Name, l.Pen, sem))
	}
	return panel
}

func (v *OverlayView) rasterFigure(data *Recorded, o *simulate.Overlay) *Figure {
	around, event := *v, v.TypeIn(data.Types)
	around.Kind = Around
	grid := around.grids(event, o.Observed, data)[0]
	return &Figure{
		Columns: 1, Linked: true, Caption: sampleOf(data, o.Observed, event) + " Bins are " + phrase.Number(1000*(grid.Lags[1]-grid.Lags[0])) + " ms wide.",
		Panels: []Panel{rasterPanel(&grid, data, o.Observed[0], "Spikes"), ratePanel(&grid, data, slices.Clone(o.Observed), "Firing rate (spikes/s)")},
	}
}

const lickDefinitions = "Anticipatory licking is the rate from a cue until its outcome is due, minus that in the second before. " +
	"Consummatory licking runs from an outcome's first lick to the end of that bout."

func (v *OverlayView) lickFigure(data *Recorded, o *simulate.Overlay) *Figure {
	const lickBin = 0.1 // seconds
	event, plain := v.TypeIn(data.Types), *data
	plain.Aligned = nil
	var lickers []*subject.Subject
	for _, animal := range o.Observed {
		licker := *animal
		licker.Traces, licker.Anchors = []subject.Trace{{Spikes: true, Times: animal.Behaviour[recording.NameKey(data.Licking.Event)]}}, nil
		licker.Response = make([]float64, len(animal.Log.Events)) // every event counts, whatever became of its signal
		lickers = append(lickers, &licker)
	}
	span := v.SpanUnder(data.Windows)
	grid := readout.View{Shape: readout.Around, Of: readout.Of(event), Span: span, Step: min(lickBin, (span.To-span.From)/4)}.Grid()
	f := &Figure{
		Caption: acrossWhom(data, o.Observed) + ". " + lickDefinitions,
		Panels:  []Panel{rasterPanel(&grid, &plain, lickers[0], "Licks"), ratePanel(&grid, &plain, lickers, "Lick rate (licks/s)")},
	}
	perTrial := OverlayView{Kind: PerTrial, Reads: map[eventlog.Kind]string{eventlog.Cue: subject.AnticipatoryRate, eventlog.Outcome: subject.ConsummatoryRate}[event.Kind]}
	if perTrial.Reads != "" {
		f.Panels = append(f.Panels, perTrial.curvePanel(&perTrial.grids(event, o.Observed, data)[0], data, &simulate.Overlay{Observed: o.Observed}))
	}
	return f
}

// Choice is one free choice of a recorded animal.
type Choice struct {
	*eventlog.Detail
	Action uint8
}

// FreeChoices returns the choices that were not forced.
func FreeChoices(log *eventlog.Log) (choices []Choice) {
	for _, e := range log.Events {
		if d := &log.Details[e.Detail]; d.Offered != nil && !d.Forced {
			choices = append(choices, Choice{d, e.Type})
		}
	}
	return choices
}

// across averages the animals' tallies, each animal weighing the same.
func across(name string, tallies []tally) Series {
	all := tally{}
	for _, t := range tallies {
		for _, x := range slices.Sorted(maps.Keys(t)) {
			all.add(x, t[x].Mean(0))
		}
	}
	return all.series(name, Pen{})
}

// choicesFigure shows accuracy and time against the evidence where there is any, and otherwise how the choices change over a block.
func choicesFigure(data *Recorded, animals []*subject.Subject) *Figure {
	f := &Figure{Caption: acrossWhom(data, animals) + ", without forced choices."}
	var accuracy, speed []tally
	var times [][]float64
	for _, animal := range animals {
		right, took, own := tally{}, tally{}, []float64(nil)
		for _, c := range FreeChoices(animal.Log) {
			if c.Seen {
				right.add(math.Abs(c.Coherence), one(c.Correct))
			}
			if c.ReactionTime > 0 {
				own = append(own, c.ReactionTime)
				took.add(math.Abs(c.Coherence), c.ReactionTime)
			}
		}
		if accuracy, speed = append(accuracy, right), append(speed, took); own != nil {
			times = append(times, own)
		}
	}
	if coherence, s := (Axis{Label: "Coherence"}), across(data.name(), accuracy); len(s.X) > 1 {
		f.Panels = []Panel{{Title: "Psychometric curve", X: coherence, Y: Axis{Label: "Correct choices (share)", Min: 0.4, Max: 1.03}, Rules: []Rule{{At: 0.5}}, Series: []Series{s}}}
		if times != nil {
			f.Panels = append(f.Panels, Panel{Title: "Chronometric curve", X: coherence, Y: Axis{Label: "Reaction time (s)"}, Series: []Series{across(data.name(), speed)}})
		}
	} else {
		f.Panels = sharePanels(data, animals)
	}
	if times != nil {
		var density readout.Summary
		var s Series
		end := 1.05*stat.Quantile(0.99, stat.Empirical, slices.Sorted(slices.Values(slices.Concat(times...))), nil) + 0.01
		for _, own := range times {
			s = histogram("", Pen{}, own, end, 30, len(own))
			density.Add(s.Y)
		}
		f.Panels = append(f.Panels, Panel{
			Title: "Reaction times", X: Axis{Label: "Reaction time (s)"}, Y: Axis{Label: "Density (per s)"}, Rules: []Rule{{}},
			Series: []Series{summarySeries(data.name(), Pen{}, s.X, &density)},
		})
	}
	return f
}

// sharePanels shows how often the last action of each set is chosen, against the number of the choice within its block.
func sharePanels(data *Recorded, animals []*subject.Subject) (panels []Panel) {
	const mostPoints = 30
	log := animals[0].Log
	var shown []uint8
	for _, c := range FreeChoices(log) {
		if last := c.Offered[len(c.Offered)-1]; !slices.Contains(shown, last) && len(shown) < 3 {
			shown = append(shown, last)
		}
	}
	slices.Sort(shown)
	for _, action := range shown {
		var numbers, chosen [][]float64
		longest := 0.0
		for _, animal := range animals {
			var x, y []float64
			count := map[uint16]float64{}
			for _, e := range animal.Log.Events {
				if d := &animal.Log.Details[e.Detail]; !d.Forced && slices.Contains(d.Offered, action) {
					count[e.Phase]++
					x, y, longest = append(x, count[e.Phase]), append(y, one(e.Type == action)), max(longest, count[e.Phase])
				}
			}
			numbers, chosen = append(numbers, x), append(chosen, y)
		}
		tallies, width := make([]tally, len(animals)), readout.RoundUp(max(1, longest/mostPoints))
		for i := range tallies {
			tallies[i] = tally{}
			for k, x := range numbers[i] {
				tallies[i].add(math.Floor((x-1)/width)*width+(width+1)/2, chosen[i][k])
			}
		}
		panel := Panel{Title: phrase.Capital(log.Types[action].Name), X: Axis{Label: "Choice number", Whole: true}, Rules: []Rule{{At: 0.5}}}
		if panel.Y, panel.Series = (Axis{Label: "Chosen (share)", Min: -0.03, Max: 1.03}), []Series{across(data.name(), tallies)}; len(log.Phases) > 1 {
			panel.X.Label += " within its block"
		}
		panels = append(panels, panel)
	}
	return panels
}
