package plots

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/core/subject"
)

// Choice is one free choice of a recorded animal.
type Choice struct {
	*eventlog.Detail
	Event *eventlog.Event
	Index int // into the log
}

// FreeChoices returns the choices that were not forced.
func FreeChoices(log *eventlog.Log) (choices []Choice) {
	for i := range log.Events {
		if d := &log.Details[log.Events[i].Detail]; d.Offered != nil && !d.Forced {
			choices = append(choices, Choice{d, &log.Events[i], i})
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

// chance is that of an action at a choice: for a recorded animal, 1 or 0.
func (l *layer) chance(animal *subject.Subject, c Choice, action uint8) float64 {
	if !l.model {
		return one(c.Event.Type == action)
	}
	return animal.Quantities[subject.Quantity{Output: subject.Chance, Toward: animal.Log.Types[action].Name}][c.Index]
}

// tallied fills a panel with a series for each layer, from what count adds up for each animal. A NaN is passed over.
func tallied(panel Panel, all []layer, count func(l *layer, animal *subject.Subject, add func(x, y float64))) Panel {
	for _, l := range all {
		tallies := make([]tally, len(l.animals))
		for i, animal := range l.animals {
			tallies[i] = tally{}
			count(&l, animal, func(x, y float64) {
				if !math.IsNaN(y) {
					tallies[i].add(x, y)
				}
			})
		}
		s := across(l.Name, tallies)
		if s.Pen = l.Pen; l.model {
			s.Mark, s.Spread = Line, nil
		} else if len(all) > 1 && all[len(all)-1].model {
			s.Mark = Scatter
		}
		if len(s.X) > 0 {
			panel.Series = append(panel.Series, s)
		}
	}
	return panel
}

// choicesFigure shows accuracy and time against the evidence where there is any, and otherwise how choices follow trials and outcomes.
func choicesFigure(data *Recorded, o *simulate.Overlay) *Figure {
	f, all := &Figure{Caption: acrossWhom(data, o.Observed) + ", without forced choices."}, layers(data, o)
	if slices.ContainsFunc(FreeChoices(o.Observed[0].Log), func(c Choice) bool { return c.Coherence != 0 }) {
		f.Panels = evidencePanels(all)
	} else {
		f.Panels = append(sharePanels(all), stayPanel(all))
	}
	if times := o.Replay.Times; times != nil || len(o.Models) == 0 {
		f.Panels = append(f.Panels, densityPanel(data, o))
	}
	if f.Panels = slices.DeleteFunc(f.Panels, func(p Panel) bool { return p.Series == nil }); len(o.Models) > 0 {
		f.Caption += " Lines are the models' predictions for each choice, given all that came before it." + problems(o)
	}
	return f
}

func evidencePanels(all []layer) []Panel {
	x := Axis{Label: "Coherence"}
	accuracy := Panel{Title: "Psychometric curve", X: x, Y: Axis{Label: "Correct choices (share)", Min: 0.4, Max: 1.03}, Rules: []Rule{{At: 0.5}}}
	return []Panel{tallied(accuracy, all, func(l *layer, animal *subject.Subject, add func(x, y float64)) {
		for _, c := range FreeChoices(animal.Log) {
			if p := l.chance(animal, c, c.Event.Type); c.Seen {
				add(math.Abs(c.Coherence), one(c.Correct)*p+one(!c.Correct)*(1-p))
			}
		}
	}), tallied(Panel{Title: "Chronometric curve", X: x, Y: Axis{Label: "Reaction time (s)"}}, all, func(l *layer, animal *subject.Subject, add func(x, y float64)) {
		expected := animal.Series(subject.Quantity{Output: subject.ExpectedTime})
		for _, c := range FreeChoices(animal.Log) {
			if c.ReactionTime > 0 && !l.model {
				add(math.Abs(c.Coherence), c.ReactionTime)
			} else if c.ReactionTime > 0 && expected != nil {
				add(math.Abs(c.Coherence), expected[c.Index])
			}
		}
	})}
}

func reactionTimes(animal *subject.Subject) (times []float64) {
	for _, c := range FreeChoices(animal.Log) {
		if c.ReactionTime > 0 {
			times = append(times, c.ReactionTime)
		}
	}
	return times
}

// ReactionBins returns the middles of the bins in which the animals' reaction times are shown; nil if they have none.
func ReactionBins(animals []*subject.Subject) []float64 {
	const bins = 30
	var all []float64
	for _, animal := range animals {
		all = append(all, reactionTimes(animal)...)
	}
	if slices.Sort(all); all == nil {
		return nil
	}
	width := (1.05*stat.Quantile(0.99, stat.Empirical, all, nil) + 0.01) / bins
	return floats.Span(make([]float64, bins), width/2, (bins-0.5)*width)
}

func densityPanel(data *Recorded, o *simulate.Overlay) Panel {
	panel, x := Panel{Title: "Reaction times", X: Axis{Label: "Reaction time (s)"}, Y: Axis{Label: "Density (per s)"}, Rules: []Rule{{}}}, o.Replay.Times
	if x == nil {
		x = ReactionBins(o.Observed)
	}
	var observed readout.Summary
	for _, animal := range o.Observed {
		if own := reactionTimes(animal); own != nil {
			observed.Add(histogram("", Pen{}, own, x[0]+x[len(x)-1], len(x), len(own)).Y)
		}
	}
	if observed.N != nil {
		panel.Series = []Series{summarySeries(data.name(), Pen{}, x, &observed)}
	}
	for _, m := range o.Models {
		var predicted readout.Summary
		for i := 0; m.Problem == "" && i < len(m.Densities) && m.Densities[i] != nil; i++ {
			predicted.Add(m.Densities[i])
		}
		if predicted.N != nil {
			panel.Series = append(panel.Series, Series{Name: modelTitle(m.Model), Pen: ModelPen(m.Model), X: x, Y: predicted.Each(predicted.Mean)})
		}
	}
	return panel
}

// sharePanels shows how often the last action of each set is chosen, against the number of the choice within its block.
func sharePanels(all []layer) (panels []Panel) {
	const mostPoints, mostSets = 30, 3
	log := all[0].animals[0].Log
	var shown []uint8
	for _, c := range FreeChoices(log) {
		if last := c.Offered[len(c.Offered)-1]; !slices.Contains(shown, last) && len(shown) < mostSets {
			shown = append(shown, last)
		}
	}
	slices.Sort(shown)
	for _, action := range shown {
		each := func(animal *subject.Subject, visit func(c Choice, number float64)) {
			count := map[uint16]float64{}
			for _, c := range FreeChoices(animal.Log) {
				if slices.Contains(c.Offered, action) {
					count[c.Event.Phase]++
					visit(c, count[c.Event.Phase])
				}
			}
		}
		longest := 0.0
		for _, animal := range all[0].animals {
			each(animal, func(_ Choice, number float64) { longest = max(longest, number) })
		}
		panel := Panel{
			Title: phrase.Capital(log.Types[action].Name), X: Axis{Label: "Choice number", Whole: true},
			Y: Axis{Label: "Chosen (share)", Min: -0.03, Max: 1.03}, Rules: []Rule{{At: 0.5}},
		}
		if len(log.Phases) > 1 {
			panel.X.Label += " within its block"
		}
		width := readout.RoundUp(max(1, longest/mostPoints))
		panels = append(panels, tallied(panel, all, func(l *layer, animal *subject.Subject, add func(x, y float64)) {
			each(animal, func(c Choice, x float64) { add(math.Floor((x-1)/width)*width+(width+1)/2, l.chance(animal, c, action)) })
		}))
	}
	return panels
}

// stayPanel shows how often an action is taken again at its next offer in the block, against what it brought.
func stayPanel(all []layer) Panel {
	const mostPoints = 10
	sizes := noExtent()
	for _, e := range all[0].animals[0].Log.Events {
		sizes.take(e.Magnitude)
	}
	width := readout.RoundUp(max(sizes.max-sizes.min, 1e-9) / mostPoints)
	panel := Panel{Title: "Staying", X: Axis{Label: "Outcome of the previous choice"}, Y: Axis{Label: "Chosen again (share)", Min: -0.03, Max: 1.03}, Rules: []Rule{{At: 0.5}}}
	return tallied(panel, all, func(l *layer, animal *subject.Subject, add func(x, y float64)) {
		log, latest := animal.Log, map[uint8]int{} // by the first action offered
		for i := range log.Events {
			e, d := &log.Events[i], &log.Details[log.Events[i].Detail]
			if d.Offered == nil {
				continue
			}
			if k, found := latest[d.Offered[0]]; found && !d.Forced && log.Events[k].Phase == e.Phase && log.Kind(&log.Events[k+1]) >= eventlog.Outcome {
				add(width*math.Round(log.Events[k+1].Magnitude/width), l.chance(animal, Choice{d, e, i}, log.Events[k].Type))
			}
			latest[d.Offered[0]] = i
		}
	})
}
