package gui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/gui/form"
	"crucis/project/importer"
	"crucis/project/importer/table"
)

func (p *importPage) fileChoice(label string, entry *importEntry, side **importer.File) *form.Field {
	var options []form.Option
	for _, f := range p.files {
		name := f.Name
		if slices.ContainsFunc(p.files, func(other *importer.File) bool { return other != f && other.Name == name }) {
			name = f.Path[len(filepath.Dir(filepath.Dir(f.Path))):]
		}
		options = append(options, form.Option{Value: f.Path, Label: name})
	}
	path := ""
	if *side != nil {
		path = (*side).Path
	}
	return form.Pick(label, path, 280, options, func(path string) {
		chosen := p.files[slices.IndexFunc(p.files, func(f *importer.File) bool { return f.Path == path })]
		*side, p.chosen = chosen, entry
		// A row that held only this file has found its partner.
		p.entries = slices.DeleteFunc(p.entries, func(e *importEntry) bool {
			return e != entry && (e.signal == nil && e.events == chosen || e.events == nil && e.signal == chosen)
		})
		p.fillList()
	})
}

func (p *importPage) fillList() {
	if !slices.Contains(p.entries, p.chosen) {
		p.chosen = nil
	}
	var rows []fyne.CanvasObject
	for i, e := range p.entries {
		if e.status = form.Help(""); p.chosen == nil {
			p.chosen = e
		}
		labels := []string{"", "", ""}
		if i == 0 {
			labels = []string{"Animal", "Signal table", "Event table"}
		}
		preview := form.Quiet("Preview", theme.VisibilityIcon(), func() {
			p.chosen = e
			p.fillTables()
		})
		rows = append(rows, form.Row(p.form.Text(labels[0], &e.animal, form.Medium), p.fileChoice(labels[1], e, &e.signal),
			p.fileChoice(labels[2], e, &e.events), preview, form.Quiet("Remove", theme.DeleteIcon(), func() {
				p.entries = slices.Delete(p.entries, i, i+1)
				p.fillList()
			})), e.status)
	}
	replace(p.list, rows...)
	p.fillTables()
	p.read()
}

func (p *importPage) showStatus() {
	p.problem.Set("")
	ready := len(p.entries) > 0
	for _, e := range p.entries {
		switch ready = ready && e.read != nil; {
		case e.err != nil:
			e.status.Coloured(theme.ColorNameError).Set(e.err.Error())
		case e.read == nil:
			e.status.Coloured(theme.ColorNamePlaceHolder).Set("Reading…")
		default:
			a := e.read.Session.Alignment()
			e.status.Coloured(theme.ColorNameSuccess).Set(fmt.Sprintf("%s of signal at %s Hz, with %s of %s inside it. %s", phrase.Duration(a.Seconds),
				phrase.Number(a.Rate), phrase.Whole(a.Inside), phrase.Count(a.Events, "event"), strings.Join(e.read.Notes, " ")))
		}
	}
	if p.action.Disable(); ready {
		p.action.Enable()
	}
}

func (p *importPage) fillTables() {
	if p.chosen == nil {
		replace(p.tables)
		return
	}
	replace(p.tables, widget.NewSeparator(), container.NewBorder(nil, nil, form.Sized(90, 0, form.Heading("2. Columns")), nil,
		form.Margin(1, form.Help("A choice here serves every file with the same columns."))),
		container.New(layout.NewGridLayout(2), p.preview(p.chosen.signal, true), p.preview(p.chosen.events, false)))
}

// preview shows the start of a table under the choices of how to read it.
func (p *importPage) preview(file *importer.File, isSignal bool) fyne.CanvasObject {
	const rowsShown, columnsShown = 3, 30
	if file == nil {
		return layout.NewSpacer()
	}
	m, columns := p.mapping(file, isSignal), form.Options("", file.Names()...)
	f := &form.Form{Changed: func(string) {
		p.fillTables()
		p.read()
	}}
	inHeader, _ := (&importer.Mapping{}).UnitOf(m.Time)
	units := form.Options("assume " + inHeader.Name)
	for _, u := range importer.Units {
		units = append(units, form.Option{Value: u.Name, Label: u.Label})
	}
	side, holds := "Event", "Event names"
	if isSignal {
		side, holds = "Signal", "Signal"
	}
	var fields []fyne.CanvasObject
	if !m.PerColumn {
		fields = append(fields, f.Choice(side+" times", &m.Time, 120, columns, nil), f.Choice(holds, &m.Value, 150, columns, nil))
	}
	fields = append(fields, f.Choice(side+" times are in", &m.Unit, 115, units, nil))
	if mark := string(m.Decimal); file.Decimal == table.Ambiguous || file.Decimal == table.NoMark || mark != "" {
		fields = append(fields, f.Choice("Decimal mark", &mark, 92, form.Options("as found", string(table.Point), string(table.Comma)), func() { m.Decimal = table.Mark(mark) }))
	}
	if !isSignal && (m.PerColumn || m.Value == "") {
		fields = append(fields, f.Check("Each column is one event's times", &m.PerColumn, nil))
	}
	rows := [][]string{file.Names()[:min(len(file.Columns), columnsShown)]}
	for _, cells := range file.Preview[:min(len(file.Preview), rowsShown)] {
		row := make([]string, len(rows[0]))
		copy(row, cells)
		rows = append(rows, row)
	}
	name := file.Name
	if file.Titled > 0 {
		name += ", after " + phrase.Count(file.Titled, "line") + " of title"
	}
	return form.Card(form.Help(name).Clipped(), textGrid(rows, 1, len(rows), func(int) bool { return false }), form.Row(fields...))
}

// fillEvents keeps the answers given so far, and guesses for names that are new.
func (p *importPage) fillEvents() {
	var tables []*importer.EventTable
	counts := map[string]int{}
	for _, e := range p.entries {
		if e.read != nil {
			tables = append(tables, e.read.Table)
			for _, events := range e.read.Table.Events {
				counts[recording.NameKey(events.Name)] += len(events.Times)
			}
		}
	}
	if tables == nil {
		replace(p.events)
		return
	}
	count := func(event string) int { return counts[recording.NameKey(event)] }
	if p.target == 0 {
		p.roles = slices.DeleteFunc(p.roles, func(role recording.Role) bool { return count(role.Event) == 0 })
	}
	for _, guess := range importer.GuessRoles(tables...) {
		if p.roles.Find(guess.Event) == nil {
			p.roles = append(p.roles, guess)
		}
	}
	replace(p.events, widget.NewSeparator(), form.Heading("3. Events: say which are cues and which are outcomes"), roleRows(p.form, p.roles, count, func() {}))
}
