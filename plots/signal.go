package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/subject"
)

// The steps of preprocessing that can be looked at alone.
const (
	FilterStep    = "filter"
	BleachingStep = "bleaching"
	ControlStep   = "control"
	ScaleStep     = "scale"
)

// Steps lists the views of a session's signal.
var Steps = []Kind{{"", "First and last"}, {FilterStep, "Filter"}, {BleachingStep, "Bleaching"}, {ControlStep, "Control"}, {ScaleStep, "Scale"}}

var (
	timeAxis   = Axis{Label: "Time (s)"}
	controlPen = Pen{Colour: rgb(0x9977CC)}
	fittedPen  = Pen{Colour: rgb(0xD55E00)}
)

// traceSeries draws values at a trace's times, with a break at each gap.
func traceSeries(name string, pen Pen, trace *subject.Trace, values []float64) (series []Series) {
	const mostBreaks = 2000
	for from, to := range signal.Stretches(trace, 1) {
		if len(series) == mostBreaks {
			to = len(values)
		}
		if series = append(series, Series{Name: name, Pen: pen, X: trace.Times[from:to], Y: values[from:to]}.Indexed()); to == len(values) {
			break
		}
	}
	return series
}

// spikeRate is the rate of a spike train in each of its seconds.
func spikeRate(spikes *subject.Trace) (rate subject.Trace) {
	from, to := spikes.Times[0], spikes.Times[len(spikes.Times)-1]
	for t, step := from, max(1, (to-from)/1e5); t <= to; t += step {
		rate.Add(t+step/2, float64(len(recording.Between(spikes.Times, t, t+step)))/step)
	}
	return rate
}

// EventRows is a panel with a row of ticks for each of the first events.
func EventRows(events []recording.Events) Panel {
	const mostRows = 24
	events = slices.SortedStableFunc(slices.Values(events), func(a, b recording.Events) int { return phrase.CompareNames(a.Name, b.Name) })
	panel := Panel{X: timeAxis, Y: Axis{Reversed: true, Categories: []string{}}}
	for row, e := range events[:min(len(events), mostRows)] {
		panel.Y.Categories = append(panel.Y.Categories, e.Name)
		panel.Series = append(panel.Series, Series{
			Name: e.Name, Unlisted: true, Mark: Strokes, Pen: eventPen(eventlog.Type{}, row), X: slices.Sorted(slices.Values(e.Times)), Y: slices.Repeat([]float64{float64(row)}, len(e.Times)),
		})
	}
	return panel
}

// ChannelPanel shows one channel as it is in its file.
func ChannelPanel(name, unit string, trace subject.Trace, pen Pen) Panel {
	if trace.Spikes {
		trace = spikeRate(&trace)
	}
	return Panel{Title: name, X: timeAxis, Y: Axis{Label: unit}, Series: []Series{Series{Name: name, Unlisted: true, Pen: pen, X: trace.Times, Y: trace.Values}.Indexed()}}
}

// ChannelPen tells the signal and the control from channels that are not used.
func ChannelPen(isSignal, isControl bool) Pen {
	if isControl {
		return controlPen
	} else if isSignal {
		return Pen{}
	}
	return Pen{Colour: Grey.Colour}
}

// MeanTrialPanel shows the mean of a table's trials, with the sample at which their event is said to come.
func MeanTrialPanel(mean []float64, eventSample int) Panel {
	panel := Panel{Title: "Mean of the trials", X: Axis{Label: "Sample", Whole: true}, Y: Axis{Label: "Signal"}, Series: []Series{{Name: "Mean", Unlisted: true, X: counting(len(mean)), Y: mean}}}
	if eventSample > 0 {
		panel.Rules = []Rule{{At: float64(eventSample), Vertical: true, Label: "event"}}
	}
	return panel
}

// Processed is one session on its way through the preprocessing.
type Processed struct {
	*signal.Stages
	Name, RawUnit string
	Session       *recording.Session // as imported, with the events to mark
	Excluded      []subject.Window
}

// SignalFigure shows a session before and after one step, or all of them, over its events.
func SignalFigure(data Recorded, p Processed, step string) *Figure {
	f, raw, result := &Figure{Columns: 1, Linked: true}, "Signal ("+p.RawUnit+")", &p.Result
	line := func(name string, pen Pen, values []float64) []Series { return traceSeries(name, pen, result, values) }
	add := func(title, label string, series ...[]Series) {
		f.Panels = append(f.Panels, Panel{Title: title, X: timeAxis, Y: Axis{Label: label}, Series: slices.Concat(series...)})
	}
	minus := func(a, b []float64) []float64 {
		if b == nil {
			return a
		}
		return floats.SubTo(make([]float64, len(a)), a, b)
	}
	filtered := p.Raw
	if p.Filtered != nil {
		filtered = p.Filtered
	}
	switch imported := &p.Session.Signal; {
	case len(imported.Times) == 0:
	case imported.Spikes:
		f.Panels = []Panel{ChannelPanel(p.Name, "Firing rate (spikes/s)", *imported, Pen{})}
	case step == FilterStep && p.Filtered != nil:
		add("Before filtering", raw, line("Signal", Pen{}, p.Raw))
		add("After", raw, line("Signal", Pen{}, filtered))
	case step == BleachingStep && p.Bleaching != nil:
		add("Before", raw, line("Signal", Pen{}, filtered), line("Bleaching", fittedPen, p.Bleaching))
		add("After the bleaching is taken off", raw, line("Signal", Pen{}, minus(filtered, p.Bleaching)))
	case step == ControlStep && p.ControlSlope != 0:
		add("Before", raw, line("Signal", Pen{}, minus(filtered, p.Bleaching)), line("Fitted control", controlPen, minus(p.Expected, p.Bleaching)))
		add("After the control is taken off", raw, line("Signal", Pen{}, minus(filtered, p.Expected)))
	case step == ScaleStep && data.Unit != p.RawUnit:
		add("Before scaling", raw, line("Signal", Pen{}, minus(filtered, p.Expected)))
		add("After", "Signal ("+data.Unit+")", line("Signal", Pen{}, result.Values))
	default:
		control := &p.Session.Control
		add(p.Name+" as imported", raw, traceSeries("Signal", Pen{}, imported, imported.Values), traceSeries("Control", controlPen, control, control.Values))
		if &result.Values[0] != &p.Raw[0] {
			add("As measured", "Signal ("+data.Unit+")", line("Signal", Pen{}, result.Values))
		}
	}
	events := EventRows(p.Session.Events)
	events.Height = 0.3 + 0.09*float64(len(events.Series))
	f.Panels = append(f.Panels, events)
	span := p.Session.Span()
	for i := range f.Panels {
		f.Panels[i].X.Min, f.Panels[i].X.Max = span.From, span.To
		if i < len(f.Panels)-1 {
			f.Panels[i].X.Label = ""
		}
		for key, w := range p.Excluded {
			f.Panels[i].Spans = append(f.Panels[i].Spans, Span{Window: w, Key: key, Pen: Pen{Colour: rgb(0xCC3311)}, Label: map[int]string{0: "excluded"}[i]})
		}
	}
	if f.Caption = "Recording of " + p.Name + "."; data.Simulated {
		f.Caption = "These data are simulated, not recorded. " + f.Caption
	}
	if p.ControlSlope != 0 {
		f.Caption += fmt.Sprintf(" The control is fitted with slope %s (r = %s).", phrase.Number(p.ControlSlope), phrase.Fixed(p.ControlR, 2))
	}
	if data.Untimed {
		f.Caption += " Its file has no times, so its trials are laid one after another."
	}
	return f
}

// ClockFigure shows whether a session's clocks agree: how far its sync pulses are from their line, and the mean signal around an event.
func ClockFigure(s *recording.Session, sync *recording.Sync, event *recording.Events) *Figure {
	f := &Figure{}
	if sync != nil && len(sync.Times) > 1 {
		residuals := floats.ScaleTo(make([]float64, len(sync.Times)), 1000, sync.Residuals)
		f.Panels = append(f.Panels, Panel{
			Title: "Sync pulses", X: timeAxis, Y: Axis{Label: "Residual (ms)"}, Rules: []Rule{{}}, Series: []Series{{Name: "Residual", Unlisted: true, Mark: Dots, X: sync.Times, Y: residuals}},
		})
	}
	if event != nil && len(s.Signal.Times) > 0 {
		assembly := recording.Assemble("", recording.Roles{{Event: event.Name, Kind: recording.Cue}}, subject.Window{From: -20, To: 30})
		if assembly.Add(s, s.Signal) == nil {
			data, view := Recorded{Spikes: s.Signal.Spikes, Windows: signal.Windows{NoBaseline: true}}, OverlayView{Kind: Around}
			if signal.Step(&s.Signal) > 0.5 && !data.Spikes {
				view.Span = subject.Window{From: -4, To: 20}
			}
			animal := assembly.Animal
			animal.Response, animal.Measured = make([]float64, len(animal.Log.Events)), new(subject.Windows(data.Windows))
			grid := view.grids(eventlog.Type{Name: event.Name}, []*subject.Subject{animal}, &data)[0]
			panel := curvePanel(&grid, "Mean signal")
			panel.Title, panel.Rules = "Around "+phrase.Count(len(event.Times), "event")+" of "+event.Name, []Rule{{Vertical: true}}
			panel.Series = []Series{{Name: "Mean", Unlisted: true, X: grid.Lags, Y: grid.Curve(animal)}}
			f.Panels = append(f.Panels, panel)
		}
	}
	f.Columns = len(f.Panels)
	return f
}
