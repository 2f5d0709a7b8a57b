package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/core/subject"
)

// The kinds of view that only recorded animals have.
const (
	PerSession  = "per-session"
	ByEvent     = "by-event"
	ByTrialType = "by-trial-type"
	Raster      = "raster"
	Licks       = "licks"
	Peaks       = "peaks"
	Signal      = "signal" // one session, through its preprocessing
)

// RecordedKinds lists the views of recorded animals.
var RecordedKinds = []Kind{
	Kinds[0], {Choices, "Choices"}, {Licks, "Licks"}, {Signal, "Events over a session"}, {ByEvent, "Events side by side"}, Kinds[1], Kinds[2], Kinds[3], Kinds[4], {Raster, "Spike raster"},
	{PerSession, "Response per session"}, {ByTrialType, "By trial type"}, {Peaks, "Spontaneous peaks"}, Kinds[5], Kinds[10], Kinds[13],
}

// AlignsToAnything reports whether a kind of view can be of an event that models do not see.
func AlignsToAnything(kind string) bool {
	return slices.Contains([]string{Overview, PerTrial, ByInterval, Around, HeatMap, Raster, PerSession}, kind)
}

// HasResiduals reports whether a kind of view can show them.
func HasResiduals(kind string) bool {
	return slices.Contains([]string{Overview, PerTrial, ByInterval, Around, HeatMap, PerSession, ByEvent, ByTrialType}, kind)
}

// OverlayView is a choice of what to show of recorded animals.
type OverlayView struct {
	Kind   string `yaml:"kind"`             // one of RecordedKinds
	Event  string `yaml:"event,omitempty"`  // as eventlog.Type writes it; the first if unknown
	Animal string `yaml:"animal,omitempty"` // all if unknown
	Group  string `yaml:"group,omitempty"`  // all if unknown
	Block  int    `yaml:"block,omitempty"`  // trials per point; 0 for automatic
	// Reads is one of catalog.LickOutputs, or empty for the response.
	Reads string `yaml:"reads,omitempty"`
	// Span is the time shown around an event; an end that is 0 suits the windows.
	Span         subject.Window `yaml:"span,omitempty,flow"`
	Standardised bool           `yaml:"standardised,omitempty"`
	Cumulative   bool           `yaml:"cumulative,omitempty"`
	// Residuals shows what the recordings have beyond each model's prediction.
	Residuals bool `yaml:"residuals,omitempty"`

	// Session is the index of the one that Signal shows, and Step one of Steps.
	Session int    `yaml:"session,omitempty"`
	Step    string `yaml:"step,omitempty"`

	MeanScale bool `yaml:"mean_scale,omitempty"` // analyse cells on the scale of their mean response
	Scanning  `yaml:",inline"`
}

// Check reports whether the view can be drawn.
func (v *OverlayView) Check() error {
	return signal.CheckWindow(v.SpanUnder(signal.DefaultWindows))
}

// SpanUnder returns the time shown around an event.
func (v *OverlayView) SpanUnder(w signal.Windows) subject.Window {
	after := math.Ceil(w.Response.To + 1)
	if w.Response.From >= 4 { // a slow signal takes as long again to settle
		after *= 2
	}
	return subject.Window{From: cmp.Or(v.Span.From, min(-2, w.Baseline.From, w.Response.From)), To: cmp.Or(v.Span.To, max(5, after))}
}

// Recorded describes a dataset to its figures.
type Recorded struct {
	Types      []eventlog.Type
	Unit, Noun string // of the signal; what n counts
	Windows    signal.Windows
	Readouts   []readout.Readout
	Licking    recording.Licking
	// Aligned names, for some events, the later one from which their responses are measured.
	Aligned map[string]string
	// Traces is set if there is a signal, and Spikes if that is of spike trains.
	Simulated, Untimed, Traces, Spikes bool

	residuals bool // are shown in place of the data and the predictions
}

// ResponseUnit is the unit of a measured response.
func (r *Recorded) ResponseUnit() string {
	if r.Windows.Measure != subject.Area || !r.Traces {
		return r.Unit
	} else if r.Spikes {
		return "spikes"
	}
	return r.Unit + " × s"
}

const simulatedName = "Simulated recording"

func (r *Recorded) name() string {
	if r.Simulated {
		return simulatedName
	}
	return "Observed"
}

// TypeIn returns the event shown.
func (v *OverlayView) TypeIn(types []eventlog.Type) eventlog.Type {
	return types[max(0, slices.IndexFunc(types, func(t eventlog.Type) bool { return t.String() == v.Event }))]
}

// Narrow returns the overlay of just the animals that the view shows.
func (v *OverlayView) Narrow(o *simulate.Overlay) *simulate.Overlay {
	for _, wanted := range []func(*subject.Subject) bool{
		func(s *subject.Subject) bool { return s.Name == v.Animal },
		func(s *subject.Subject) bool { return v.Group != "" && s.Group == v.Group },
	} {
		if slices.ContainsFunc(o.Observed, wanted) {
			return o.Only(wanted)
		}
	}
	return o
}

func throughSensor(s signal.Sensor) string {
	if s.Scanner {
		return "convolved with the canonical haemodynamic response"
	}
	return fmt.Sprintf("passed through a sensor (rise %s s, decay %s s)", phrase.Number(s.Rise), phrase.Number(s.Decay))
}

// layer is one set of animals on a plot: those observed, one of their groups, or a model's prediction of them.
type layer struct {
	Series  // its name and pen
	animals []*subject.Subject
	model   bool
}

// layers gives each group its own, unless there are models to lay over them.
func layers(data *Recorded, o *simulate.Overlay) []layer {
	var all []layer
	for _, animal := range o.Observed {
		i := slices.IndexFunc(all, func(l layer) bool { return l.animals[0].Group == animal.Group })
		if i < 0 {
			i, all = len(all), append(all, layer{Series: Series{Name: cmp.Or(animal.Group, "no group"), Pen: eventPen(eventlog.Type{}, len(all))}})
		}
		all[i].animals = append(all[i].animals, animal)
	}
	if len(all) == 1 || len(all) > 6 || len(o.Models) > 0 {
		all = []layer{{Series: Series{Name: data.name()}, animals: o.Observed}}
	}
	if data.residuals {
		all = nil
	}
	for _, m := range o.Models {
		series := Series{Name: modelTitle(m.Model), Detail: "× " + phrase.Number(m.Gain), Pen: ModelPen(m.Model)}
		if m.Scaled {
			series.Detail = "(fitted)"
		}
		if m.Problem == "" {
			all = append(all, layer{series, m.Sensed, !data.residuals})
		}
	}
	return all
}

func absences(o *simulate.Overlay) (notes []Note) {
	for _, m := range o.Models {
		if m.Problem != "" {
			notes = append(notes, absent(m.Model, cannotRun))
		}
	}
	return notes
}

// mostOverlayPoints keeps a few noisy animals legible under several models.
const mostOverlayPoints = 100

// Figure lays the overlay's models, if it has any, over its animals.
func (v *OverlayView) Figure(data Recorded, o *simulate.Overlay) *Figure {
	o = v.Narrow(o)
	if data.residuals = v.Residuals && HasResiduals(v.Kind) && len(absences(o)) < len(o.Models); data.residuals {
		o = o.Residuals()
	}
	event, f := v.TypeIn(data.Types), &Figure{}
	switch v.Kind {
	case Readouts:
		for i := range data.Readouts[:min(len(data.Readouts), mostPanels)] {
			f.Panels = append(f.Panels, observedReadout(&data.Readouts[i], &data, o))
		}
		f.Caption = "Mean ± SEM across " + phrase.Count(len(o.Observed), data.Noun) + "; each dot is one. " + overlayCaption(&data, o, nil)
		return f
	case PerSession, ByEvent, ByTrialType:
		return v.breakdownFigure(&data, o)
	case Raster:
		return v.rasterFigure(&data, o)
	case Licks:
		return v.lickFigure(&data, o)
	case Choices:
		return choicesFigure(&data, o)
	case Agreement:
		return agreementFigure(&data, o)
	}
	for _, grid := range v.grids(event, o.Observed, &data) {
		if grid.Shape == readout.HeatMap {
			f.Panels = append(f.Panels, v.heatPanels(&grid, &data, o)...)
		} else {
			f.Panels = append(f.Panels, v.curvePanel(&grid, &data, o))
		}
	}
	if f.Caption = overlayCaption(&data, o, []eventlog.Type{event}); v.selection(event).Quantity != "" {
		f.Caption = acrossWhom(&data, o.Observed) + ". " + lickDefinitions
	}
	return f
}

// selection is what the view reads at each event.
func (v *OverlayView) selection(event eventlog.Type) readout.Selection {
	of := readout.Of(event)
	if v.Kind == PerTrial || v.Kind == PerSession {
		of.Quantity = v.Reads
	}
	return of
}

// label is that of an axis on which a selection's values lie.
func (r *Recorded) label(of *readout.Selection) string {
	if of.Quantity != "" {
		return quantityLabel(of)
	}
	if r.residuals {
		return "Observed − predicted (" + r.ResponseUnit() + ")"
	}
	return "Response (" + r.ResponseUnit() + ")"
}

func (v *OverlayView) traceLabel(data *Recorded) string {
	switch {
	case data.residuals:
		return "Observed − predicted (" + data.Unit + ")"
	case v.Standardised && !data.Spikes:
		return "Change from baseline (SD of baseline)"
	case data.Windows.NoBaseline:
		return "Signal (" + data.Unit + ")"
	}
	return "Change from baseline (" + data.Unit + ")"
}

// panel returns the empty axes of a view of recorded animals.
func (r *Recorded) panel(grid *readout.Grid, quantity string) Panel {
	panel := curvePanel(grid, quantity)
	if later := r.Aligned[grid.Of.Name()]; later != "" && grid.Shape >= readout.Around {
		panel.X.Label = "Time from first " + later + " after " + grid.Of.Name() + " (s)"
	}
	return panel
}

// The keys of the spans that a user can drag.
const (
	ResponseSpan = -1 - iota
	BaselineSpan
)

func (v *OverlayView) curvePanel(grid *readout.Grid, data *Recorded, o *simulate.Overlay) Panel {
	panel := data.panel(grid, data.label(&grid.Of))
	panel.Title, panel.Notes = Kinds[1+int(grid.Shape)].Label, absences(o)
	if grid.Of.Quantity != "" {
		panel.Title = phrase.Capital(grid.Of.Name())
	}
	if w := data.Windows; grid.Shape == readout.Around {
		if panel.Y.Label = v.traceLabel(data); len(o.Models) == 0 {
			panel.Spans = []Span{{Window: w.Response, Key: ResponseSpan, Label: "response", Pen: Pen{Colour: rgb(0xD08C00)}}}
		}
		if len(o.Models) == 0 && !w.NoBaseline && w.FromCue == 0 {
			panel.Spans = append(panel.Spans, Span{Window: w.Baseline, Key: BaselineSpan, Label: "baseline", Pen: Grey})
		}
	}
	for _, l := range layers(data, o) {
		curve := simulate.Average(*grid, l.animals)
		s := curveSeries(&curve, l.Name, l.Pen, sem)
		if s.Detail = l.Detail; l.model {
			s.Spread, s.Mark = nil, Line
		}
		if hasValues(s.Y) {
			panel.Series = append(panel.Series, s)
		} else if !l.model {
			panel.Notes = append(panel.Notes, Note{Text: "No " + grid.Of.Name() + " here has anything measured.", Pen: l.Pen})
		}
	}
	return panel
}

func (v *OverlayView) heatPanels(grid *readout.Grid, data *Recorded, o *simulate.Overlay) (panels []Panel) {
	for _, l := range layers(data, o) {
		curve, panel := simulate.Average(*grid, l.animals), data.panel(grid, "")
		panel.Title = l.legend()
		panel.Heat = &Heat{X: grid.Lags, Y: grid.Trials, Values: curve.Summary.Each(curve.Summary.Mean), Label: v.traceLabel(data)}
		panels = append(panels, panel)
	}
	shareColours(panels)
	return panels
}

// observedReadout shows a readout of the animals beside that of each model's prediction.
func observedReadout(r *readout.Readout, data *Recorded, o *simulate.Overlay) Panel {
	panel := Panel{Title: r.Name, Y: Axis{Label: ReadoutUnit(r)}, Rules: []Rule{{At: r.Reference}}}
	panel.Y.Label = strings.Replace(panel.Y.Label, model.CommonOutputs[0].Unit, data.ResponseUnit(), 1)
	for _, l := range layers(data, o) {
		c := newColumns(l.Series, 0.8, sem, data.Noun)
		c.add(float64(len(panel.X.Categories)), simulate.Score(r, l.animals))
		panel.X.Categories = append(panel.X.Categories, l.Name)
		c.into(&panel)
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
	f.Caption = overlayCaption(&data, o, types)
	return f
}

func logsOf(animals []*subject.Subject) (logs []*eventlog.Log) {
	for _, animal := range animals {
		logs = append(logs, animal.Log)
	}
	return logs
}

// spikeBin is the width of a bin of spikes, in seconds.
const spikeBin = 0.05

func (v *OverlayView) grids(event eventlog.Type, animals []*subject.Subject, data *Recorded) (grids []readout.Grid) {
	view := readout.View{Of: v.selection(event), Block: v.Block, Span: v.SpanUnder(data.Windows), Standardised: v.Standardised && !data.Spikes, Cumulative: v.Cumulative && v.Kind == PerTrial}
	trials := 0
	for _, animal := range animals {
		trials = max(trials, len(view.Of.Find(animal.Log)))
	}
	if step := animals[0].Traces[0].Step; data.Spikes {
		view.Step = min(spikeBin, (view.Span.To-view.Span.From)/4)
	} else if step >= 0.25 && 4*step < view.Span.To-view.Span.From {
		view.Step = math.Round(step*1e6) / 1e6 // show the samples themselves
	}
	if v.Kind == Overview {
		view.Block, trials = 0, 2*trials // its panels are smaller
	}
	if view.Block < 1 {
		view.Block = int(readout.RoundUp(max(1, float64(trials)/mostOverlayPoints)))
	}
	for shape, kind := range []string{PerTrial, ByInterval, Around, HeatMap} {
		if view.Shape = readout.Shape(shape); v.Kind == kind || v.Kind == Overview && kind != HeatMap && (kind != ByInterval || !data.Untimed) {
			grids = append(grids, view.Grid(logsOf(animals)...))
		}
	}
	return grids
}
