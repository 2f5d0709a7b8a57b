package plots

import (
	"cmp"
	"slices"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/core/subject"
)

// Breakdown sorts the animals' responses by session, event or trial type, after any classes that are given.
func (v *OverlayView) Breakdown(data *Recorded, animals []*subject.Subject, classes []string) *readout.Breakdown {
	selections := []readout.Selection{v.selection(v.TypeIn(data.Types))}
	classOf := func(animal *subject.Subject, p readout.Point) string { return animal.Log.Sessions[p.Session] }
	switch v.Kind {
	case ByEvent:
		selections, classOf = nil, func(animal *subject.Subject, p readout.Point) string {
			return animal.Log.Types[animal.Log.Events[p.Event].Type].String()
		}
		for _, t := range data.Types {
			selections = append(selections, readout.Of(t))
		}
	case ByTrialType:
		classOf = func(animal *subject.Subject, p readout.Point) string {
			return cmp.Or(animal.Log.TrialTypes[animal.Log.Events[p.Event].TrialType], "others")
		}
	}
	if classes == nil && v.Kind != ByEvent {
		classes = readout.Break(animals, selections, nil, classOf).Classes
		slices.SortStableFunc(classes, phrase.CompareNames)
	}
	return readout.Break(animals, selections, classes, classOf)
}

func (v *OverlayView) breakdownFigure(data *Recorded, o *simulate.Overlay) *Figure {
	event, classes := v.TypeIn(data.Types), v.Breakdown(data, o.Observed, nil).Classes
	of, all := v.selection(event), layers(data, o)
	panel := Panel{Title: phrase.Capital(event.String()), X: Axis{Categories: classes}, Y: Axis{Label: data.label(&of)}, Rules: []Rule{{}}, Notes: absences(o)}
	for n, l := range all {
		b, pitch := v.Breakdown(data, l.animals, classes), 0.8/float64(len(all))
		c := newColumns(l.Series, pitch, sem, data.Noun)
		for k := range classes {
			scores := &simulate.Scores{}
			for i := range l.animals {
				if b.Counts[i][k] > 0 {
					scores.Add(b.Sums[i][k]/b.Counts[i][k], nil)
				}
			}
			c.add(float64(k)+(float64(n)-float64(len(all)-1)/2)*pitch, scores)
		}
		if v.Kind == PerSession {
			c.bars.Mark, panel.X.Label = Points, "Session"
		}
		if hasValues(c.bars.Y) {
			c.into(&panel)
		}
	}
	f := &Figure{Panels: []Panel{panel}, Caption: overlayCaption(data, o, []eventlog.Type{event})}
	switch {
	case of.Quantity != "":
		f.Caption = acrossWhom(data, o.Observed) + ". " + lickDefinitions
	case v.Kind == ByEvent:
		f.Panels[0].Title, f.Caption = "", acrossWhom(data, o.Observed)+". "+overlayCaption(data, o, nil)
	}
	f.Caption += " Each dot is one " + data.Noun + "'s mean."
	return f
}

// PeaksFigure shows, for each animal and session, the mean height of spontaneous peaks beside the mean response to an event.
func PeaksFigure(data Recorded, event string, peaks, responses [][]float64) *Figure {
	f := &Figure{Caption: "Mean ± SEM across n = " + phrase.Count(len(peaks), data.Noun) + ". A peak is at least a fifth as high as the first session's highest 5 %, " +
		"half that in prominence, and not within 0.5 s of a lick or 2 s after an outcome's first lick. " + data.Measuring()}
	for k, curves := range [][][]float64{peaks, responses} {
		var summary readout.Summary
		sessions := len(slices.MaxFunc(curves, func(a, b []float64) int { return len(a) - len(b) }))
		for _, curve := range curves {
			summary.Add(append(slices.Clone(curve), slices.Repeat([]float64{nan}, sessions-len(curve))...))
		}
		s := summarySeries(data.name(), Pen{}, counting(sessions), &summary)
		s.Mark = Points
		f.Panels = append(f.Panels, Panel{
			Title: []string{"Spontaneous peaks", phrase.Capital(event)}[k], X: Axis{Label: "Session", Whole: true}, Series: []Series{s}, Rules: []Rule{{}},
			Y: Axis{Label: []string{"Mean height (" + data.Unit + ")", "Response (" + data.ResponseUnit() + ")"}[k]},
		})
	}
	return f
}

// counting returns 1 to n.
func counting(n int) []float64 {
	numbers := make([]float64, n)
	for i := range numbers {
		numbers[i] = float64(i + 1)
	}
	return numbers
}
