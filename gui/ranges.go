package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/gui/form"
)

// ranges edits which parameters of one model at a time vary, and over what.
type ranges struct {
	editor *editor
	box    *fyne.Container
	all    *map[string]model.Spans
	// usual returns the span of a parameter that has none of its own.
	usual func(*model.Model, *model.Parameter) model.Span
	// numbers leaves out what a fit cannot search: choices, and being unset.
	numbers bool
}

func (r *ranges) fill(names []string) {
	if len(names) == 0 {
		replace(r.box)
		return
	}
	at, again := r.editor.spot, func() { r.fill(names) }
	m, choice := at.modelChoice("Parameters of", names, again)
	rows := []fyne.CanvasObject{choice}
	for _, p := range m.Parameters {
		span, own := (*r.all)[m.Name][p.Name]
		if !own {
			span = r.usual(m, p)
		}
		if (span.Varies || at.advanced || r.usual(m, p).Varies) && (p.Choices == nil || !r.numbers) {
			rows = append(rows, r.row(m, p, span))
		}
	}
	more := form.Button(map[bool]string{false: "More…", true: "Fewer"}[at.advanced], nil, func() {
		at.advanced = !at.advanced
		again()
	})
	reset := form.Button("Usual ranges", nil, func() {
		delete(*r.all, m.Name)
		again()
		r.editor.did("Reset the ranges of " + m.Title)
	})
	replace(r.box, append(rows, container.NewHBox(more, reset))...)
}

func (r *ranges) row(m *model.Model, p *model.Parameter, span model.Span) fyne.CanvasObject {
	keep := func() {
		if *r.all == nil {
			*r.all = map[string]model.Spans{}
		}
		if (*r.all)[m.Name] == nil {
			(*r.all)[m.Name] = model.Spans{}
		}
		(*r.all)[m.Name][p.Name] = span
	}
	f, title := r.editor.edits, p.Title()
	if p.InIntervals {
		title = p.Label + " (mean intervals)"
	}
	end := func(label string, x *float64) *form.Field {
		field := f.Typed("", nil, form.Narrow, phrase.Exact(*x), func(text string) (err error) {
			if *x, err = form.ParseNumber(text); err == nil {
				keep()
			}
			return err
		})
		field.Entry.Label = p.Label + ": " + label
		return field
	}
	parts := []fyne.CanvasObject{end("from", &span.Min), form.Margin(4, form.Caption("to")), end("to", &span.Max)}
	if p.Unset != "" && !r.numbers {
		parts = append(parts, f.Check("or "+p.Unset, &span.OrUnset, keep))
	}
	details := form.Row(parts...)
	if p.Choices != nil {
		details = container.NewVBox(form.Help(phrase.List(p.Choices, "or")))
	}
	details.Hidden = !span.Varies
	return container.New(layout.NewCustomPaddedVBoxLayout(-2), f.Check(title, &span.Varies, func() {
		keep()
		details.Hidden = !span.Varies
		r.box.Refresh()
	}).Alone(), details)
}
