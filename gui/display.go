package gui

import (
	"context"
	"errors"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/gui/picker"
	"crucis/gui/plotview"
	"crucis/plots"
	"crucis/project"
	"crucis/project/export"
)

// display is a plot, with its table and notes, that follows an item.
type display struct {
	window  *Window
	content fyne.CanvasObject
	plot    *plotview.View
	answer  *form.Text
	message *form.Text
	resume  *widget.Button
	table   *fyne.Container
	notes   *form.Text

	// arrived, if set, hears of all that is shown.
	arrived func(*project.Shown)

	item  project.Item
	job   *job
	shown *project.Shown
	// glimpsed is set once the job has shown something, and waiting while a newer item waits for that.
	glimpsed, waiting bool
	started           time.Time
}

func newDisplay(w *Window) *display {
	d := &display{window: w, plot: plotview.New(), table: container.NewStack(), message: form.Paragraph("").Aligned(fyne.TextAlignCenter)}
	d.plot.Failed = func(err error) { d.say(phrase.Sentence(err)) }
	d.notes = form.Help("").Coloured(theme.ColorNameWarning)
	d.resume = form.Button("Stopped. Run again", theme.MediaPlayIcon(), d.restart)
	d.answer = form.Paragraph("")
	d.answer.Hide()
	d.resume.Hide()
	d.notes.Hide()
	over := container.NewVBox(layout.NewSpacer(), form.Margin(30, d.message), layout.NewSpacer())
	d.content = container.NewBorder(d.answer, container.NewVBox(d.table, d.notes, container.NewCenter(d.resume)), nil, nil, container.NewStack(d.plot, over))
	return d
}

// follow shows an item, which must not be altered afterwards. While a slider
// moves, the job under way gets a moment to show something before the next replaces it.
func (d *display) follow(item project.Item) {
	d.item = item
	if d.waiting = d.busy() && !d.glimpsed && time.Since(d.started) < noticeable; !d.waiting {
		d.restart()
	}
}

func (d *display) busy() bool { return d.job != nil && !d.job.dropped }

func (d *display) stop() { d.window.jobs.drop(d.job) }

func (d *display) restart() {
	d.stop()
	d.resume.Hide()
	d.glimpsed, d.waiting, d.started = false, false, time.Now()
	item, p := d.item, d.window.project
	var final *project.Shown
	this := d.window.jobs.start("Computing", func(ctx context.Context, j *job) (err error) {
		final, err = p.Show(ctx, item, project.Glimpses(j.advance, func(shown *project.Shown) { j.post(func() { d.arrive(shown) }) }))
		return err
	}, func(err error) { d.finish(final, err) })
	d.job = this
	time.AfterFunc(noticeable, func() {
		this.post(func() {
			if d.waiting {
				d.restart()
			}
			if !d.glimpsed {
				d.plot.Fade()
				d.answer.Set("")
				replace(d.table)
			}
		})
	})
}

func (d *display) finish(final *project.Shown, err error) {
	switch {
	case err == nil:
		d.arrive(final)
	case d.waiting:
		d.restart()
	case stopped(err):
		if d.resume.Show(); !d.glimpsed {
			d.say("")
		}
	default:
		d.say(phrase.Sentence(err))
	}
}

func (d *display) arrive(shown *project.Shown) {
	if d.set(shown); d.waiting {
		d.restart()
	}
}

func (d *display) set(shown *project.Shown) {
	const mostNotes = 2
	d.shown, d.glimpsed = shown, true
	d.message.Set("")
	if shown.Answer != d.answer.String() {
		d.answer.Set(shown.Answer)
		d.content.Refresh() // the plot makes room
	}
	if d.arrived != nil {
		d.arrived(shown)
	}
	d.plot.Set(shown.Figure)
	notes := strings.Join(shown.Notes[:min(len(shown.Notes), mostNotes)], "\n")
	d.notes.Set(notes)
	var parts []fyne.CanvasObject
	if shown.Table != nil {
		parts = append(parts, tableView(shown.Table))
	}
	if len(shown.Notes) > mostNotes {
		parts = append(parts, container.NewHBox(form.Quiet("Show all "+phrase.Count(len(shown.Notes), "note"), nil, func() {
			d.window.tell("Notes", strings.Join(shown.Notes, "\n"))
		})))
	}
	if parts != nil || len(d.table.Objects) > 0 {
		replace(d.table, container.NewVBox(parts...))
	}
}

// say puts words in place of the plot.
func (d *display) say(text string) {
	d.set(&project.Shown{})
	d.message.Set(text)
}

// exportButton offers what the display shows as a file.
func (d *display) exportButton(name func() string) *widget.Button {
	return form.Button("Export…", theme.DownloadIcon(), func() { d.export(name(), "") })
}

// tableFormat is the choice of the table under a plot, in place of the plot's own numbers.
const tableFormat = "table"

// export asks where to write the plot. With no size given, it asks for that too.
func (d *display) export(name, size string) {
	w := d.window
	if d.plot.Figure() == nil && !d.busy() {
		w.report(errors.New("there is no plot to export"))
		return
	}
	format := export.Formats[0]
	formats := []form.Option{
		{Value: "pdf", Label: "PDF, for a paper"}, {Value: "svg", Label: "SVG, to edit"},
		{Value: "png", Label: "PNG, for slides"}, {Value: "csv", Label: "CSV, the plotted numbers"},
	}
	if d.shown != nil && d.shown.Table != nil {
		formats = append(formats, form.Option{Value: tableFormat, Label: "CSV, the table"})
	}
	choices := []fyne.CanvasObject{form.Pick("Format", format, form.Wide, formats, func(chosen string) { format = chosen })}
	if size == "" {
		choices = append(choices, form.Pick("Size", export.Sizes[0].Name, 260, sizeOptions(), func(chosen string) { size = chosen }))
	}
	picker.Show(w, picker.Request{
		Title: "Export the plot", Action: "Export", Name: export.FileName(name), Endings: []string{".pdf", ".svg", ".png", ".csv"},
		Ending: func() string { return "." + strings.Replace(format, tableFormat, "csv", 1) }, Extra: form.Row(choices...),
		Chosen: func(paths []string) { d.write(paths[0], format == tableFormat, export.FindSize(size)) },
	})
}

// write exports what is shown or, if that is still being computed, the finished result.
func (d *display) write(path string, table bool, size export.Size) {
	w, item := d.window, d.item
	save := func(shown *project.Shown, figure *plots.Figure) {
		w.write(path, func(path string) error {
			if format, _ := export.Format(path); table && format == "csv" && shown.Table != nil {
				return export.File(path, shown.Table.WriteCSV)
			}
			return export.Figure(path, figure, size)
		})
	}
	if figure := d.plot.Figure(); !d.busy() && figure != nil {
		save(d.shown, figure)
		return
	}
	var shown *project.Shown
	p := w.project
	w.jobs.start("Finishing the plot", func(ctx context.Context, j *job) (err error) {
		shown, err = p.Show(ctx, item, func(done, total int, _ func() *project.Shown) { j.advance(done, total) })
		return err
	}, func(err error) {
		if !stopped(err) && w.report(err) {
			save(shown, shown.Figure)
		}
	})
}

func sizeOptions() []form.Option {
	options := make([]form.Option, len(export.Sizes))
	for i, size := range export.Sizes {
		options[i] = form.Option{Value: size.Name, Label: size.Label()}
	}
	return options
}

// toolbar puts a view's choices over a plot, with the ways to take the plot away.
func (e *editor) toolbar(d *display, choices fyne.CanvasObject, more ...fyne.CanvasObject) fyne.CanvasObject {
	keep := form.Button("Keep as figure", nil, func() {
		if _, found := e.window.current(); found {
			e.window.add(project.NewFigure(d.item), spot{})
		}
	})
	buttons := container.NewVBox(layout.NewSpacer(), container.NewHBox(keep, d.exportButton(e.name)))
	top := container.NewVBox(container.NewBorder(nil, nil, nil, buttons, choices), container.NewVBox(more...), e.banner)
	return container.NewBorder(top, nil, nil, nil, d.content)
}

func (e *editor) name() string { return e.item.Name }

// page returns a page whose display follows the editor's item while it is shown.
func (e *editor) page(content fyne.CanvasObject, d *display) *page {
	e.follow = func() { d.follow(e.valid) }
	return &page{content: content, shown: e.follow, left: d.stop, export: func() { d.export(e.name(), "") }}
}
