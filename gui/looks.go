package gui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"crucis/gui/form"
	"crucis/plots"
	"crucis/project"
)

// colourNames offers Okabe and Ito's colours, which stay apart under colour blindness.
var colourNames = []form.Option{
	{Label: "usual"}, {Value: "#000000", Label: "black"}, {Value: "#888888", Label: "grey"}, {Value: "#D55E00", Label: "vermilion"}, {Value: "#E69F00", Label: "orange"},
	{Value: "#009E73", Label: "green"}, {Value: "#56B4E9", Label: "sky blue"}, {Value: "#0072B2", Label: "blue"}, {Value: "#CC79A7", Label: "pink"},
}

// lines edits each named series, in every panel or in one.
func (f *figureTabs) lines() fyne.CanvasObject {
	box, only, stale := container.NewVBox(), -1, true
	fill := func() {
		if stale = f.composed == nil || len(f.composed.Unedited) != len(f.Panels); stale {
			return
		}
		looks, panels := &f.Looks, f.composed.Unedited
		if only >= 0 {
			looks, panels = &f.Panels[only].Looks, panels[only:only+1]
		}
		var listed []string
		var rows []fyne.CanvasObject
		for i := range panels {
			names, pens := panels[i].Names()
			for k, name := range names {
				if !slices.Contains(listed, name) {
					listed, rows = append(listed, name), append(rows, widget.NewSeparator(), lookFields(f.edits, looks, name, pens[k]))
				}
			}
		}
		replace(box, rows...)
	}
	scope := form.Pick("Change them in", "-1", form.Wide, append([]form.Option{{Value: "-1", Label: "every panel"}}, f.panelOptions()...), func(place string) {
		f.window.Canvas().Unfocus()
		only, _ = strconv.Atoi(place)
		fill()
	})
	return f.preview(controlsWidth, container.NewVBox(scope.Alone(), box), func(*project.Shown) {
		if stale {
			fill()
		}
	})
}

func lookFields(edits *form.Form, looks *plots.Looks, name string, pen plots.Pen) fyne.CanvasObject {
	look, sample := (*looks)[name], container.NewStack()
	paint := func() {
		colour := look.Over(pen).Colour
		colour.A = 255 // the page's ink is black
		replace(sample, swatch(colour))
	}
	paint()
	f := &form.Form{Settled: edits.Settled, Changed: func(label string) {
		if *looks == nil {
			*looks = plots.Looks{}
		}
		if (*looks)[name] = look; look == (plots.Look{}) {
			delete(*looks, name)
		}
		paint()
		edits.Changed(label)
	}}
	code := f.Typed("or its code", nil, 90, look.Colour, func(text string) (err error) {
		if look.Colour = text; text != "" {
			_, err = plots.ParseColour(text)
		}
		return err
	}).Hint("#RRGGBB").Of(name)
	named := colourNames[max(0, slices.IndexFunc(colourNames, func(o form.Option) bool { return o.Value == look.Colour }))].Value
	return container.NewVBox(
		form.Border(nil, nil, sample, f.Check("Hide", &look.Hidden, nil).Container, f.Text("", &look.Label, 100).Hint(name).Of(name).Container),
		form.Row(f.Choice("Colour", &named, 110, colourNames, func() {
			look.Colour = named
			code.Display(named)
		}).Of(name), code),
		form.Row(f.Choice("Line", &look.Line, 110, form.Options("usual", plots.LineStyles...), nil).Of(name), f.Optional("Weight", &look.Weight, "1").Of(name)))
}
