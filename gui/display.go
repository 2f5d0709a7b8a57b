package gui

import (
	"context"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/gui/plotview"
	"crucis/project"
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
	finished          bool // what is shown is the whole result for the item
	started           time.Time
}

func newDisplay(w *Window) *display {
	d := &display{window: w, plot: plotview.New(), table: container.NewStack(), message: form.Paragraph("").Aligned(fyne.TextAlignCenter)}
	d.plot.Failed = func(err error) { d.say(phrase.Sentence(logged(err))) }
	d.notes = form.Help("").Coloured(theme.ColorNameWarning)
	d.resume = form.Button("Stopped. Run again", theme.MediaPlayIcon(), d.restart)
	d.answer = form.Paragraph("")
	d.answer.Hide()
	d.resume.Hide()
	d.notes.Hide()
	over := container.NewVBox(layout.NewSpacer(), form.Margin(30, d.message), layout.NewSpacer())
	d.content = form.Border(d.answer, container.NewVBox(d.table, d.notes, container.NewCenter(d.resume)), nil, nil, container.NewStack(d.plot, over))
	return d
}

// follow shows an item, which must not be altered afterwards. While a slider
// moves, the job under way gets a moment to show something before the next replaces it.
func (d *display) follow(item project.Item) {
	d.item, d.finished = item, false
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
		d.finished = !d.waiting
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
	if c := shown.Composed; c != nil {
		d.plot.SetPaper(c.Size.Page(), c.Size.Style())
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

// toolbar puts a view's choices over a plot, with the ways to take the plot away.
func (e *editor) toolbar(d *display, choices fyne.CanvasObject, more ...fyne.CanvasObject) fyne.CanvasObject {
	buttons := container.NewVBox(layout.NewSpacer(), container.NewHBox(e.addToFigureButton(d), d.exportButton(e.name)))
	top := container.NewVBox(form.Border(nil, nil, nil, buttons, choices), container.NewVBox(more...), e.banner)
	return form.Border(top, nil, nil, nil, d.content)
}

func (e *editor) name() string { return e.item.Name }
