package gui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/plots"
	"crucis/project"
)

// panelOptions names each panel by its place.
func (f *figureTabs) panelOptions() (options []form.Option) {
	for i, p := range f.Panels {
		options = append(options, form.Option{Value: strconv.Itoa(i), Label: f.Letter(i) + "  " + cmp.Or(*cmp.Or(p.Title, &p.Was), p.Was)})
	}
	return options
}

// panels edits one panel at a time. Its form waits for the figure, whose own labels it offers to replace.
func (f *figureTabs) panels() fyne.CanvasObject {
	box, stale := container.NewVBox(), true
	var fill func()
	rearrange := func(label string, change func()) func() {
		return func() {
			f.window.Canvas().Unfocus()
			change()
			replace(box)
			stale = true
			f.did(label)
		}
	}
	pick := func(i int) {
		f.window.Canvas().Unfocus()
		f.spot.panel = i
		fill()
	}
	fill = func() {
		if stale = f.composed == nil || len(f.composed.Unedited) != len(f.Panels); stale {
			return
		}
		i := min(max(f.spot.panel, 0), len(f.Panels)-1)
		move := func(words string, icon fyne.Resource, to int) *widget.Button {
			button := form.Quiet(words, icon, rearrange("Move a panel", func() { f.Panels[i], f.Panels[to], f.spot.panel = f.Panels[to], f.Panels[i], to }))
			if to < 0 || to == len(f.Panels) {
				button.Disable()
			}
			return button
		}
		replace(box, append([]fyne.CanvasObject{
			form.Pick("Panel (or click it on the page)", strconv.Itoa(i), form.Wide, f.panelOptions(), func(place string) {
				chosen, _ := strconv.Atoi(place)
				pick(chosen)
			}).Alone(),
			container.NewHBox(move("Earlier", theme.NavigateBackIcon(), i-1), move("Later", theme.NavigateNextIcon(), i+1),
				form.Quiet("Remove", theme.DeleteIcon(), rearrange("Remove a panel", func() { f.Panels = slices.Delete(f.Panels, i, i+1) }))),
		}, f.panelFields(i)...)...)
	}
	content := f.preview(controlsWidth, box, func(*project.Shown) {
		if stale {
			fill()
		}
	})
	f.display.plot.Picked = pick
	return content
}

func (f *figureTabs) panelFields(i int) []fyne.CanvasObject {
	e, p, own := f.edits, &f.Panels[i], &f.composed.Unedited[i]
	rows := []fyne.CanvasObject{
		form.Row(e.Count("Columns", &p.Wide, plots.MaxSpan).Hint("1"), e.Count("Rows", &p.Tall, plots.MaxSpan).Hint("1"), e.Optional("Row height", &p.Height, phrase.Number(cmp.Or(own.Height, 1)))),
		wording(e, "Title", &p.Title, own.Title).Alone(),
	}
	rows = slices.Concat(rows, axisFields(e, "Horizontal", &p.X, own, &own.X), axisFields(e, "Vertical", &p.Y, own, &own.Y))
	if own.Heat != nil {
		rows = append(rows, wording(e, "Colour bar", &p.ColourLabel, own.Heat.Label).Alone(),
			form.Row(e.Choice("Colours", &p.Colours, 150, kindOptions(plots.ColourMaps), nil), e.Optional("Fullest at ±", &p.Reach, "auto")))
	}
	if own.Spans != nil {
		rows = append(rows, e.Check("Leave the shaded windows off", &p.NoShading, nil).Alone())
	}
	return append(rows, wording(e, "Caption", &p.Caption, f.composed.Captions[i]).Lines().Alone(),
		form.Help("A text that you change no longer follows its source."), widget.NewSeparator(), form.Flow(
			form.Button("Open its source", nil, func() { f.window.visitItem(p.Source) }),
			form.Button("Copy numbers", nil, func() {
				if shown := f.display.plot.Figure(); f.display.finished && shown != nil && i < len(shown.Panels) {
					f.window.copyNumbers(shown.Panels[i : i+1])
				}
			})), form.Help("Panels follow their sources. To add one, open any plot and press Add to figure."))
}

// wording edits a text that follows its source for as long as it reads the same.
func wording(f *form.Form, label string, text **string, own string) *form.Field {
	return f.Typed(label, text, form.Wide, *cmp.Or(*text, &own), func(typed string) error {
		if *text = nil; typed != strings.TrimSpace(own) {
			*text = &typed
		}
		return nil
	}).Hint("none")
}

func axisFields(f *form.Form, name string, e *plots.AxisEdits, panel *plots.Panel, own *plots.Axis) []fyne.CanvasObject {
	if own.Hidden {
		return nil
	}
	rows := []fyne.CanvasObject{wording(f, name+" axis", &e.Label, own.Label).Alone()}
	if own.Categories != nil && e.Min == nil && e.Max == nil { // unless it was added zoomed
		return rows
	}
	limit := func(label string, value **float64) fyne.CanvasObject {
		text := ""
		if *value != nil {
			text = phrase.Exact(**value)
		}
		return f.Typed(label, value, form.Narrow+8, text, func(text string) error {
			if *value = nil; text == "" {
				return nil
			}
			x, err := form.ParseNumber(text)
			*value = &x
			return err
		}).Hint("auto").Of(name)
	}
	fields, log := []fyne.CanvasObject{limit("From", &e.Min), limit("to", &e.Max)}, *cmp.Or(e.Log, &own.Log)
	if panel.CanBeLog(own) {
		fields = append(fields, f.Check("Log", &log, func() { e.Log = new(log) }))
	}
	return append(rows, form.Row(fields...))
}
