package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/core/subject"
)

// OverlayView is a choice of what to show of recorded animals.
type OverlayView struct {
	Kind   string `yaml:"kind"`             // one of RecordedKinds
	Event  string `yaml:"event,omitempty"`  // as eventlog.Type writes it; the first if unknown
	Animal string `yaml:"animal,omitempty"` // all if unknown
	Block  int    `yaml:"block,omitempty"`  // trials per point; 0 for automatic

	MeanScale bool `yaml:"mean_scale,omitempty"` // analyse cells on the scale of their mean response
	Scanning  `yaml:",inline"`
}

// Recorded describes a dataset to its figures.
type Recorded struct {
	Types     []eventlog.Type
	Unit      string // of the signal
	Windows   signal.Windows
	Readouts  []readout.Readout
	Simulated bool
}

// TypeIn returns the event shown.
func (v *OverlayView) TypeIn(types []eventlog.Type) eventlog.Type {
	return types[max(0, slices.IndexFunc(types, func(t eventlog.Type) bool { return t.String() == v.Event }))]
}

func throughSensor(s signal.Sensor) string {
	return fmt.Sprintf("passed through a sensor (rise %s s, decay %s s)", phrase.Number(s.Rise), phrase.Number(s.Decay))
}

// mostOverlayPoints keeps a few noisy animals legible under several models.
const mostOverlayPoints = 100

// Figure lays the overlay's models, if it has any, over its animals.
func (v *OverlayView) Figure(data Recorded, o *simulate.Overlay) *Figure {
	from, to := 0, len(o.Observed)
	if i := slices.IndexFunc(o.Observed, func(s *subject.Subject) bool { return s.Name == v.Animal }); i >= 0 {
		from, to = i, i+1
	}
	event := v.TypeIn(data.Types)
	observed, name := o.Observed[from:to], "Observed"
	if data.Simulated {
		name = "Simulated recording"
	}
	f := &Figure{}
	for _, grid := range v.grids(event, observed, data.Windows) {
		panel := curvePanel(&grid, "Response ("+data.Unit+")")
		panel.Title = Kinds[1+int(grid.Shape)].Label
		if grid.Shape == readout.Around {
			panel.Y.Label = "Change from baseline (" + data.Unit + ")"
		}
		curve := simulate.Average(grid, observed)
		panel.Series = []Series{curveSeries(&curve, name, Pen{}, sem)}
		if !hasValues(panel.Series[0].Y) {
			panel.Notes = append(panel.Notes, Note{Text: "No " + event.String() + " here has a measured response."})
		}
		for _, m := range o.Models {
			if m.Problem != "" {
				panel.Notes = append(panel.Notes, absent(m.Model, cannotRun))
				continue
			}
			curve := simulate.Average(grid, m.Sensed[from:to])
			s := curveSeries(&curve, modelTitle(m.Model), ModelPen(m.Model), sem)
			s.Detail, s.Spread, s.Mark = "× "+phrase.Number(m.Gain), nil, Line
			panel.Series = append(panel.Series, s)
		}
		f.Panels = append(f.Panels, panel)
	}
	if v.Kind == Readouts {
		for i := range data.Readouts[:min(len(data.Readouts), mostPanels)] {
			f.Panels = append(f.Panels, observedReadout(&data.Readouts[i], name, data.Unit, o, from, to))
		}
		f.Caption = "Mean ± SEM across " + phrase.Count(to-from, "animal") + "; each dot is one. " + overlayCaption(data, o, observed, nil)
		return f
	}
	f.Caption = overlayCaption(data, o, observed, []eventlog.Type{event})
	return f
}

// observedReadout shows a readout of the animals from one index to another, beside that of each model's prediction.
func observedReadout(r *readout.Readout, name, unit string, o *simulate.Overlay, from, to int) Panel {
	panel := Panel{Title: r.Name, Y: Axis{Label: strings.Replace(ReadoutUnit(r), model.CommonOutputs[0].Unit, unit, 1)}, Rules: []Rule{{At: r.Reference}}}
	add := func(bars Series, animals []*subject.Subject) {
		c := newColumns(bars, 0.8, sem, "animal")
		c.add(float64(len(panel.X.Categories)), simulate.Score(r, animals))
		panel.X.Categories = append(panel.X.Categories, bars.Name)
		c.into(&panel)
	}
	add(Series{Name: name}, o.Observed[from:to])
	for _, m := range o.Models {
		if m.Problem == "" {
			add(Series{Name: modelTitle(m.Model), Detail: "× " + phrase.Number(m.Gain), Pen: ModelPen(m.Model)}, m.Sensed[from:to])
		}
	}
	return panel
}

// OverlayOfAll is the overview with a row for each of the first three events.
func OverlayOfAll(data Recorded, o *simulate.Overlay) *Figure {
	f := &Figure{}
	types := data.Types[:min(len(data.Types), 3)]
	for _, t := range types {
		row := (&OverlayView{Kind: Overview, Event: t.String()}).Figure(data, o)
		if f.Panels = append(f.Panels, row.Panels...); len(types) > 1 {
			f.Columns = len(row.Panels)
		}
	}
	f.Caption = overlayCaption(data, o, o.Observed, types)
	return f
}

func (v *OverlayView) grids(event eventlog.Type, animals []*subject.Subject, windows signal.Windows) []readout.Grid {
	of, trials := readout.Of(event), 0
	logs := make([]*eventlog.Log, len(animals))
	for i, animal := range animals {
		logs[i], trials = animal.Log, max(trials, len(of.Find(animal.Log)))
	}
	view := readout.View{Of: of, Block: v.Block, Span: subject.Window{
		From: min(-2, windows.Baseline.From, windows.Response.From), To: max(5, math.Ceil(windows.Response.To+1)),
	}}
	if v.Kind == Overview {
		view.Block, trials = 0, 2*trials // its panels are smaller
	}
	if view.Block < 1 {
		view.Block = int(readout.RoundUp(max(1, float64(trials)/mostOverlayPoints)))
	}
	var grids []readout.Grid
	for shape, kind := range []string{PerTrial, ByInterval, Around} {
		if view.Shape = readout.Shape(shape); v.Kind == kind || v.Kind == Overview {
			grids = append(grids, view.Grid(logs...))
		}
	}
	return grids
}

func overlayCaption(data Recorded, o *simulate.Overlay, shown []*subject.Subject, events []eventlog.Type) string {
	var says []string
	if data.Simulated {
		says = append(says, "These data are simulated, not recorded.")
	}
	for _, event := range events {
		says = append(says, sampleOf(shown, event))
	}
	window := func(w subject.Window) string { return phrase.Number(w.From) + " to " + phrase.Number(w.To) + " s" }
	says = append(says, fmt.Sprintf("A response is the mean from %s minus that from %s.", window(data.Windows.Response), window(data.Windows.Baseline)))
	if len(o.Models) > 0 {
		says = append(says, "Predictions use each animal's own events; they are "+throughSensor(o.Replay.Sensor)+
			", measured like the data, and scaled by the gain in the legend.")
	}
	for _, m := range o.Models {
		if m.Problem != "" {
			says = append(says, m.Problem+".")
		} else if m.Opposed {
			says = append(says, "No positive gain fits "+modelTitle(m.Model)+", so it is scaled to the size of the data.")
		}
	}
	return strings.Join(says, " ") + changedSettings(o.Replay.Models, func(name string) model.Settings { return o.Replay.Settings[name] })
}

// sampleOf says what the observed curves of an event are made of.
func sampleOf(shown []*subject.Subject, event eventlog.Type) string {
	trials, leftOut, animals := 0, 0, 0
	for _, animal := range shown {
		d := simulate.Describe(animal, event)
		trials, leftOut, animals = trials+d.N, leftOut+d.LeftOut, animals+min(d.N, 1)
	}
	counts := phrase.Count(trials, "trial")
	if leftOut > 0 {
		counts += "; " + phrase.Whole(leftOut) + " more lack enough signal"
	}
	who := "mean ± SEM across n = " + phrase.Count(animals, "animal")
	if len(shown) == 1 {
		who = shown[0].Name + " alone"
	}
	return fmt.Sprintf("%s: %s (%s).", phrase.Capital(event.String()), who, counts)
}

// SignalFigure shows a recording's signal, with the events that models see marked above it.
func SignalFigure(data Recorded, animal *subject.Subject) *Figure {
	panel := Panel{Title: animal.Name, X: Axis{Label: "Time (s)"}, Y: Axis{Label: "Signal (" + data.Unit + ")"}}
	values := noExtent()
	for i, trace := range animal.Traces {
		panel.Series = append(panel.Series, Series{Name: "Signal", X: trace.Times, Y: trace.Values})
		if values.take(trace.Values...); i > 0 {
			panel.Rules = append(panel.Rules, Rule{At: trace.Times[0], Vertical: true, Label: "session " + animal.Log.Sessions[i+1]})
		}
	}
	for i, t := range data.Types {
		marks := Series{Name: t.String(), Mark: Ticks, Pen: eventPen(t, i)}
		of := readout.Of(t)
		for _, p := range of.Find(animal.Log) {
			marks.X = append(marks.X, animal.Log.Events[p.Event].Time)
			marks.Y = append(marks.Y, values.max+(values.max-values.min)*0.07*float64(len(data.Types)-i))
		}
		panel.Series = append(panel.Series, marks)
	}
	f := &Figure{Panels: []Panel{panel}, Caption: "The signal as imported, with a tick for each event."}
	if data.Simulated {
		f.Caption = "These data are simulated, not recorded. " + f.Caption
	}
	return f
}
