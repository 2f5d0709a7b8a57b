package plotview

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"gonum.org/v1/plot/vg"

	"crucis/core/readout"
	"crucis/core/subject"
	"crucis/plots"
)

// grip is a span that is held, by one end or by both.
type grip struct {
	span     plots.Span // as it was when it was taken
	now      subject.Window
	from, to bool
	start    vg.Length
}

// gripAt returns what a drag from a point of a panel would take, or nil. An edge comes before a middle.
func (v *View) gripAt(panel int, p vg.Point) (found *grip) {
	const reach = 6 * unit
	if v.Moved == nil || v.paper != nil {
		return nil
	}
	nearest := reach
	for _, s := range v.drawn.Panels[panel].Spans {
		from, to := v.frames[panel].X.Place(s.From), v.frames[panel].X.Place(s.To)
		// Where two windows meet, the one on the pointer's side is taken.
		inside := p.X >= from && p.X <= to
		penalty := map[bool]vg.Length{false: unit}[inside]
		if distance := vg.Length(min(math.Abs(float64(p.X-from)), math.Abs(float64(p.X-to)))) + penalty; distance < nearest {
			left := p.X < (from+to)/2
			found, nearest = &grip{span: s, now: s.Window, from: left, to: !left, start: p.X}, distance
		} else if inside && found == nil {
			found = &grip{span: s, now: s.Window, from: true, to: true, start: p.X}
		}
	}
	return found
}

// rounded returns x to a round step of about two pixels of a scale, and that step.
func rounded(s *plots.Scale, x float64) (value, step float64) {
	step = readout.RoundUp((s.Max - s.Min) / 400)
	return math.Round(x/step) / (1 / step), step
}

// drag shows the held span at the pointer, in every panel that has it.
func (v *View) drag(p vg.Point) {
	g, scale := v.held, &v.frames[v.dragged].X
	by := scale.Value(p.X) - scale.Value(g.start)
	from, step := rounded(scale, g.span.From+by)
	to, _ := rounded(scale, g.span.To+by)
	switch {
	case g.from && g.to:
		g.now = subject.Window{From: from, To: math.Round((from+g.span.To-g.span.From)*1e9) / 1e9}
	case g.from:
		g.now.From = min(from, g.span.To-step)
	default:
		g.now.To = max(to, g.span.From+step)
	}
	v.figure = v.figure.Zoomed(nil)
	for i := range v.figure.Panels {
		spans := slices.Clone(v.figure.Panels[i].Spans)
		for k := range spans {
			if spans[k].Key == g.span.Key {
				spans[k].Window = g.now
			}
		}
		v.figure.Panels[i].Spans = spans
	}
	v.redraw()
}

// Middle returns the middle tenth of what the first panel shows, if anything is shown.
func (v *View) Middle() (w subject.Window, shown bool) {
	if len(v.frames) == 0 {
		return w, false
	}
	x := &v.frames[0].X
	w.From, _ = rounded(x, 0.55*x.Min+0.45*x.Max)
	w.To, _ = rounded(x, 0.45*x.Min+0.55*x.Max)
	return w, true
}

// Place returns where a value of the first panel's horizontal axis lies in the widget, at half the panel's height.
func (v *View) Place(x float64) fyne.Position {
	return v.inWidget(vg.Point{X: v.frames[0].X.Place(x), Y: (v.frames[0].Y.From + v.frames[0].Y.To) / 2})
}
