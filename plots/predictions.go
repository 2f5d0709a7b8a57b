package plots

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/simulate"
)

// Figure draws predictions of the view's job, finished or not.
func (v *DesignView) Figure(job *simulate.Job, predictions []simulate.Prediction) *Figure {
	group := v.GroupIn(job.Design).Name
	f := &Figure{}
	var says []string
	switch v.Kind {
	case HeatMap:
		f.Panels = heatPanels(job, predictions, group)
		says = append(says, "Colours are means over "+runsOf(predictions)+".")
	case CausalMap:
		f.Panels = v.mapPanels(job, predictions, group)
		says = append(says, "Net contingency from each event to each other, as a mean over "+runsOf(predictions)+".")
	default:
		for i := range job.Views {
			f.Panels = append(f.Panels, predictedCurves(job, i, predictions, group))
			if v.Kind == Choices && !job.Views[i].Of.OfChoices() {
				f.Panels[i].Notes = nil // one model's own part, which the others are not expected to have
			}
		}
		if v.Kind == Expectation {
			f.Panels = threeCellTypes(f.Panels[0], f.Panels[1])
			says = append(says, "The three patterns are those of dopamine cells and of the two other types that Cohen et al. 2012 found beside them.")
		}
		for i := range job.Readouts[:min(len(job.Readouts), mostPanels)] {
			f.Panels = append(f.Panels, readoutPanel(&job.Readouts[i], i, job, predictions))
		}
		says = append(says, "Mean ± SD over "+runsOf(predictions)+".")
		if slices.ContainsFunc(job.Views, func(view readout.View) bool { return isShare(&view.Of) }) {
			says = append(says, "Curves of a share of choices have no band.")
		}
		if len(job.Readouts) > 0 {
			says = append(says, "Each dot is one run.")
		}
	}
	if (v.Kind == HeatMap || v.Kind == Around || v.Kind == Expectation) && len(f.Panels) <= 3 {
		f.Columns = 1 // time reads best along the long side
	}
	if len(job.Views) > 0 && job.Views[0].Sensor != nil {
		says = append(says, "Responses are "+throughSensor(*job.Views[0].Sensor)+".")
	}
	if len(job.Design.Groups) > 1 && v.Kind != Readouts {
		says = append(says, "Group shown: "+group+".")
	}
	says = append(says, scheduleOf(job)+changedSettings(job.Models, job.Changed))
	for _, p := range predictions {
		if p.Problem != "" {
			says = append(says, p.Problem+".")
		}
	}
	f.Caption = strings.Join(says, " ")
	return f
}

func runsOf(predictions []simulate.Prediction) string {
	least := simulate.MaxRuns
	for _, p := range predictions {
		least = min(least, p.Runs)
	}
	return phrase.Count(least, "simulated run")
}

// scheduleOf says whether the models ran alike.
func scheduleOf(job *simulate.Job) string {
	if !job.Published && job.Design.HasChoices() {
		return "Each model made its own choices, on the same schedule."
	}
	if !job.Published {
		return "Every model met the same events."
	}
	var lengths []string
	for _, name := range job.Models {
		trials := 0
		for _, p := range job.Schedules(name)[0].Phases {
			trials += p.Sessions * p.Streams[0].Count()
		}
		length := modelTitle(name) + " " + phrase.Whole(trials)
		if job.Design.Published.Models[name] == nil {
			length += ", not run in the paper"
		}
		lengths = append(lengths, length)
	}
	return "As published: each model has the paper's settings and number of trials (" + strings.Join(lengths, "; ") + ")."
}

// changedSettings lists the parameters that the user has set, after a space.
func changedSettings(models []string, of func(string) model.Settings) string {
	text := ""
	for _, name := range models {
		var values []string
		settings := of(name)
		for _, key := range slices.Sorted(maps.Keys(settings)) {
			values = append(values, key+" = "+settings[key])
		}
		if values != nil {
			text += " Changed for " + modelTitle(name) + ": " + strings.Join(values, ", ") + "."
		}
	}
	return text
}

func quantityLabel(of *readout.Selection) string {
	output, _ := catalog.Output(of.Reads().Output)
	return output.Label + " (" + output.Unit + ")"
}

func absent(name, reason string) Note {
	return Note{Text: modelTitle(name) + ": " + reason, Pen: ModelPen(name)}
}

const cannotRun = "no prediction (see the caption)"

func predictedCurves(job *simulate.Job, view int, predictions []simulate.Prediction, group string) Panel {
	of := &job.Views[view].Of
	grid := &readout.Grid{View: job.Views[view]}
	var series []Series
	var notes []Note
	for _, p := range predictions {
		g := p.Group(group)
		if g == nil {
			notes = append(notes, absent(p.Model, cannotRun))
			continue
		}
		c := &g.Views[view]
		s := curveSeries(c, modelTitle(p.Model), ModelPen(p.Model), sd)
		if isShare(of) {
			s.Spread, s.SpreadName = nil, "" // the SD of a yes or no follows from its mean
		}
		switch {
		case len(s.X) == 0:
			notes = append(notes, absent(p.Model, "no "+of.Name()+" is among these trials"))
		case !hasValues(s.Y) && (c.Grid.Expectation || of.Quantity != ""):
			notes = append(notes, absent(p.Model, "has no such quantity here"))
		case !hasValues(s.Y):
			notes = append(notes, absent(p.Model, readout.ErrNoResponse.Error()))
		case len(series) == 0:
			series, grid = append(series, s), &c.Grid
		default:
			if series = append(series, s); !slices.Equal(grid.Phases, c.Grid.Phases) {
				grid = &readout.Grid{View: job.Views[view]} // under a preset the models' trials need not line up
			}
		}
	}
	panel := curvePanel(grid, quantityLabel(of))
	if grid.Shape == readout.PerTrial && grid.Trials == nil && len(series) > 0 {
		panel.X.Label += " (in blocks)"
	}
	panel.Series, panel.Notes = series, notes
	return panel
}

// threeCellTypes adds the value's mirror image to the error and the value.
func threeCellTypes(signal, value Panel) []Panel {
	signal.Title, value.Title, value.Y.Label = "Error", "Value (+V)", "Value (reward units)"
	mirror := value
	mirror.Title, mirror.Series, mirror.Notes = "Its negative (−V)", slices.Clone(value.Series), nil
	for i := range mirror.Series {
		s := &mirror.Series[i]
		s.Y = floats.ScaleTo(make([]float64, len(s.Y)), -1, s.Y)
	}
	return []Panel{signal, value, mirror}
}

func heatPanels(job *simulate.Job, predictions []simulate.Prediction, group string) []Panel {
	var panels []Panel
	for _, p := range predictions {
		panel := Panel{X: Axis{Hidden: true}, Y: Axis{Hidden: true}, Notes: []Note{absent(p.Model, cannotRun)}}
		if g := p.Group(group); g != nil {
			c := &g.Views[0]
			panel = curvePanel(&c.Grid, "")
			panel.Heat = &Heat{X: c.Grid.Lags, Y: c.Grid.Trials, Values: c.Summary.Each(c.Summary.Mean), Label: quantityLabel(&job.Views[0].Of)}
		}
		panel.Title = modelTitle(p.Model)
		panels = append(panels, panel)
	}
	shareColours(panels)
	return panels
}

// ReadoutUnit is the axis label of a readout.
func ReadoutUnit(r *readout.Readout) string {
	statistic := readout.FindStatistic(r.Statistic)
	output, _ := catalog.Output(r.Of.Reads().Output)
	label, unit := statistic.Label, strings.Replace(statistic.Unit, "%s", output.Unit, 1)
	switch {
	case r.Per != nil:
		unit = "normalised"
	case unit == "r":
		label = "Correlation"
	case r.Statistic == readout.Ratio:
		return label
	}
	if r.Statistic == readout.Level {
		label = output.Label
	} else if len(r.Against) > 0 && statistic.Against.Min == 0 {
		label = "Difference in " + strings.ToLower(label)
	}
	return label + " (" + unit + ")"
}

// readoutPanel shows a readout as a bar for each model and group, with a dot for each run.
func readoutPanel(r *readout.Readout, index int, job *simulate.Job, predictions []simulate.Prediction) Panel {
	panel := Panel{Title: r.Name, Y: Axis{Label: ReadoutUnit(r)}, Rules: []Rule{{At: r.Reference}}}
	groups := slices.DeleteFunc(job.Design.Names().Groups, func(name string) bool { return !r.Covers(name) })
	pitch := 0.8 / float64(len(predictions))
	if panel.X.Categories = groups; len(groups) == 1 {
		panel.X.Categories, pitch = nil, 0.8
	}
	for m, p := range predictions {
		c := newColumns(Series{Name: modelTitle(p.Model), Pen: ModelPen(p.Model)}, pitch, sd, "run")
		for k, name := range groups {
			x := float64(k) + pitch*(float64(m)-float64(len(predictions)-1)/2)
			if len(groups) == 1 {
				x, panel.X.Categories = float64(m), append(panel.X.Categories, c.bars.Name)
			}
			if g := p.Group(name); g != nil {
				c.add(x, &g.Readouts[index])
			} else {
				c.reason = cannotRun
			}
		}
		c.into(&panel)
	}
	return panel
}

func (v *DesignView) mapPanels(job *simulate.Job, predictions []simulate.Prediction, group string) []Panel {
	var panels []Panel
	for _, p := range predictions {
		g := p.Group(group)
		if g == nil || len(g.Map.Trials) == 0 {
			panels = append(panels, Panel{X: Axis{Hidden: true}, Y: Axis{Hidden: true}, Notes: []Note{absent(p.Model, cannotRun)}})
			continue
		}
		m, _ := catalog.Find(p.Model)
		threshold := job.Settings(p.Model).Number(m.LinkThreshold, "")
		snapshot := max(0, len(g.Map.Trials)-1-v.Snapshot)
		n := len(job.Design.Group(group).Types()) // stimulations come after these
		heat, graph := &Heat{Label: "Net contingency", Reach: 1, Numbered: true}, &Graph{Pen: ModelPen(p.Model)}
		for from := range n {
			heat.X, graph.Nodes = append(heat.X, float64(from)), append(graph.Nodes, g.Map.Types[from].String())
			for to := range n {
				link := g.Map.Link(snapshot, from, to)
				if heat.Values = append(heat.Values, link); link > threshold && from != to {
					graph.Arrows = append(graph.Arrows, Arrow{from, to, link})
				}
			}
		}
		heat.Y = heat.X
		panels = append(panels, Panel{
			Title: m.Title + " after trial " + phrase.Whole(g.Map.Trials[snapshot]), Heat: heat,
			X: Axis{Label: "Effect", Categories: graph.Nodes}, Y: Axis{Label: "Cause", Categories: graph.Nodes, Reversed: true},
		}, Panel{
			Title: "Links above the threshold of " + phrase.Number(threshold), Graph: graph, X: Axis{Hidden: true}, Y: Axis{Hidden: true},
		})
	}
	return panels
}

// SweepFigure draws a sweep of the job's one readout, finished or not.
func SweepFigure(job *simulate.Job, swept *simulate.Swept) *Figure {
	r := &job.Readouts[0]
	axis := func(d simulate.Dial) Axis { return Axis{Label: phrase.Capital(d.Label), Log: d.Log, Whole: d.Whole} }
	x, n := swept.Dials[0].Values(), len(swept.Dials[0].Values())
	if len(swept.Dials) == 2 {
		n *= len(swept.Dials[1].Values())
	}
	lines := Panel{Title: r.Name, X: axis(swept.Dials[0]), Y: Axis{Label: ReadoutUnit(r)}, Rules: []Rule{{At: r.Reference}}}
	f, gaps, reason := &Figure{}, 0, ""
	for m, name := range swept.Models {
		blank := func() []float64 { return slices.Repeat([]float64{math.NaN()}, n) }
		s := Series{Name: modelTitle(name), Pen: ModelPen(name), Mark: Points, X: x, Y: blank(), Spread: blank(), N: make([]int, n), SpreadName: sd}
		for k, point := range swept.Points {
			why := point.Problem
			if why == "" {
				why = point.Predictions[m].Problem
			}
			if why == "" {
				scores := &point.Predictions[m].Groups[0].Readouts[0]
				s.Y[k], s.Spread[k], s.N[k], why = scores.Mean(), scores.SD(), scores.Runs(), scores.Reason
			}
			if why != "" {
				gaps, reason = gaps+1, cmp.Or(reason, why)
			}
		}
		if lines.Series = append(lines.Series, s); len(swept.Dials) == 2 {
			heat := &Heat{X: x, Y: swept.Dials[1].Values(), Values: s.Y, Label: lines.Y.Label, Centre: r.Reference}
			f.Panels = append(f.Panels, Panel{Title: s.Name, X: lines.X, Y: axis(swept.Dials[1]), Heat: heat})
		}
	}
	if f.Caption = r.Name + ": mean"; f.Panels == nil {
		f.Panels, f.Caption = []Panel{lines}, "Mean ± SD"
	}
	shareColours(f.Panels)
	f.Caption += " over " + phrase.Count(job.Runs, "simulated run") + " at each setting, on the same seeds."
	if len(job.Design.Groups) > 1 {
		f.Caption += " Group shown: " + job.Group + "."
	}
	if job.Published {
		f.Caption += " Other settings and run lengths are as published."
	}
	f.Caption += changedSettings(swept.Models, job.Changed)
	if gaps > 0 {
		f.Caption += fmt.Sprintf(" At %s some or all runs had no value (%s).", phrase.Count(gaps, "point"), reason)
	}
	return f
}
