package gui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"crucis/core/design"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/gui/form"
	"crucis/gui/plotview"
	"crucis/plots"
	"crucis/project"
	"crucis/project/importer"
)

// importPreview shows a file as it is being read, or how a recording's clocks agree.
type importPreview struct {
	page    *importPage
	content fyne.CanvasObject
	top     section
	plot    *plotview.View
	message *form.Text
	job     *job

	file   *importer.File // nil for that of the recording being looked at
	clocks bool
	event  string // around which the clocks are checked
}

const formatsRead = "Crucis reads CSV, TSV and Excel tables; Doric, Neurophotometrics, pyPhotometry, RWD and TDT recordings; " +
	"Med-PC, pyControl and B-CALM logs; and NWB, MATLAB and NumPy files.\n\nWhat you choose will be plotted here."

func newImportPreview(p *importPage) importPreview {
	v := importPreview{page: p, top: newSection(), plot: plotview.New(), message: form.Paragraph("").Aligned(fyne.TextAlignCenter)}
	over := container.NewVBox(layout.NewSpacer(), form.Margin(30, v.message), layout.NewSpacer())
	v.content = form.Border(v.top.Container, nil, nil, nil, container.NewStack(v.plot, over))
	return v
}

func (v *importPreview) look(f *importer.File) {
	v.file, v.clocks = f, false
	v.show()
}

func (v *importPreview) show() {
	p, r := v.page, v.page.recordings.current()
	if p.stale {
		return
	}
	p.window.jobs.drop(v.job)
	if len(p.files) == 0 {
		v.top.update("", func() []fyne.CanvasObject { return nil })
		v.plot.Set(nil)
		v.message.Set(formatsRead)
		return
	}
	file, plan := v.file, p.plan
	if !slices.Contains(p.files, file) {
		if file = p.files[0]; r != nil {
			file = r.Signal.File
		}
	}
	reading, m := plan.Readings[file], *design.Clone(p.mapping(file))
	draw := func(ctx context.Context) (*plots.Figure, error) { return project.PreviewFile(ctx, reading, file, m) }
	if v.clocks && r != nil && r.Err == nil {
		event := v.eventChoice(r)
		draw = func(ctx context.Context) (*plots.Figure, error) { return project.PreviewClocks(ctx, plan, r, event) }
	} else {
		v.top.update(file.Path, func() []fyne.CanvasObject { return contentsOf(file) })
	}
	var figure *plots.Figure
	v.job = p.window.jobs.start("Drawing", func(ctx context.Context, _ *job) (err error) {
		figure, err = draw(ctx)
		return err
	}, func(err error) {
		if v.message.Set(""); err != nil && !stopped(err) {
			v.message.Set("It will be plotted here once it can be read.")
		}
		v.plot.Set(figure)
	})
}

// eventChoice offers the recording's events, starting with the last that has a role, and returns the one chosen.
func (v *importPreview) eventChoice(r *importer.Recording) string {
	var names []string
	usual := r.Session.Events[0].Name
	for _, e := range r.Session.Events {
		if names = append(names, e.Name); cmp.Or(v.page.data.Roles.Find(e.Name), &recording.Role{}).Kind == recording.Outcome {
			usual = e.Name
		}
	}
	if slices.Contains(names, v.event) {
		usual = v.event
	}
	v.top.update(fmt.Sprint(r.ID, names, usual), func() []fyne.CanvasObject {
		return []fyne.CanvasObject{form.Row(form.Pick("Mean signal around", usual, form.Wide, form.Options("", names...), func(name string) {
			v.event = name
			v.show()
		}), form.Quiet("Back to the channels", nil, func() { v.look(nil) }))}
	})
	return usual
}

// contentsOf shows the first rows of a table, or each variable of any other file with its first values.
func contentsOf(f *importer.File) []fyne.CanvasObject {
	const rowsShown, columnsShown, variablesShown = 3, 30, 300
	if f.Columns == nil {
		return nil
	}
	rows, name := [][]string{{"Variable", "Length", "First values"}}, f.Name
	for _, c := range f.Columns[:min(len(f.Columns), variablesShown)] {
		rows = append(rows, []string{c.Name, phrase.Whole(c.Rows), strings.Join(c.Cells[:min(len(c.Cells), 5)], "   ")})
	}
	if f.IsTable() {
		rows = make([][]string, 1+rowsShown)
		for _, c := range f.Columns[:min(len(f.Columns), columnsShown)] {
			for r, cell := range slices.Concat([]string{c.Name}, c.Cells, make([]string, rowsShown))[:len(rows)] {
				rows[r] = append(rows[r], cell)
			}
		}
	}
	if f.Titled > 0 {
		name += ", after " + phrase.Count(f.Titled, "line") + " of title"
	}
	return []fyne.CanvasObject{form.Help(name).Clipped(), textGrid(rows, 1, 8, func(column int) bool { return column == 1 && !f.IsTable() })}
}
