package gui

import (
	"context"
	"time"

	"fyne.io/fyne/v2"

	"crucis/core/design"
	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/project"
)

// idleSave is how long typing may pause before it is saved.
const idleSave = time.Second

// editor holds a page's own copy of an item. Fields change the copy, plots
// follow it, and it is saved whenever it is valid and a change is complete.
type editor struct {
	window *Window
	item   project.Item
	spot   *spot
	// edits makes fields whose changes can be undone, and looks those that only change the view.
	edits, looks *form.Form
	// follow is called after each change, if the item is valid.
	follow func()
	banner *form.Text

	// latest is a snapshot of the item after the last change, and valid the last such without a problem.
	latest, valid project.Item
	problem       error
	dirty         bool
	label         string // of the first edit not yet saved
	timer         *time.Timer
}

func newEditor(w *Window, item project.Item) *editor {
	e := &editor{window: w, item: item.Clone(), latest: item, valid: item, spot: w.spots[item.ID], banner: form.Problem()}
	e.edits = &form.Form{Changed: func(label string) { e.changed("Change " + label) }, Settled: e.save}
	e.looks = &form.Form{Changed: func(string) { e.changed("") }, Settled: e.save}
	return e
}

func (e *editor) check() error {
	switch it := &e.item; it.Kind() {
	case project.Designs:
		it.Design.Protocol.FollowNames(e.latest.Design.Protocol)
		return it.Design.Check()
	case project.Datasets:
		return it.Dataset.Check()
	case project.Comparisons:
		return it.Comparison.Check()
	default:
		return it.Figure.Check()
	}
}

func (e *editor) changed(label string) {
	if e.dirty = true; e.label == "" {
		e.label = label
	}
	e.problem = e.check()
	e.latest = e.item.Clone()
	if e.mark(); e.problem != nil {
		return
	}
	e.valid = e.latest
	if e.follow != nil {
		e.follow()
	}
	if e.timer != nil {
		e.timer.Stop()
	}
	e.timer = time.AfterFunc(idleSave, func() { fyne.Do(e.save) })
}

// mark shows the problem at its field, and over the page in case that is out of sight.
func (e *editor) mark() {
	if p := design.AsProblem(e.problem); p != nil {
		e.edits.Mark(p.Field, p.Reason)
	} else {
		e.edits.Mark(nil, nil)
	}
	if e.problem == nil {
		e.banner.Set("")
	} else {
		e.banner.Set("Not saved yet, and the plot shows the last good state. " + phrase.Sentence(e.problem))
	}
}

// did reports a complete edit made by a button.
func (e *editor) did(label string) {
	e.save()
	e.changed(label)
	e.save()
}

func (e *editor) save() {
	w := e.window
	if !e.dirty || e.problem != nil || w.project == nil || w.page == nil || w.page.editor != e {
		return
	}
	label := e.label
	e.dirty, e.label = false, ""
	if err := w.project.Save(label, e.item); err != nil && label != "" {
		e.label, e.problem = label, err
		e.mark()
		w.report(err)
	}
	w.refresh()
}

// unsaved reports whether the copy holds an edit that the project does not.
func (e *editor) unsaved() bool { return e.problem != nil }

// abandon gives up the copy.
func (e *editor) abandon() { e.dirty, e.problem = false, nil }

// background runs a job, and then uses its result unless it failed or the page has been left.
func (e *editor) background(title string, work func(context.Context, *job) error, use func()) {
	w := e.window
	w.jobs.start(title, work, func(err error) {
		if !stopped(err) && w.report(err) && w.page.editor == e {
			use()
		}
	})
}

// itemChoice edits a reference to another item. then, unless nil, runs before the change is reported.
func (e *editor) itemChoice(label string, id *int64, kind project.Kind, none string, then func()) *form.Field {
	place := ""
	if _, found := e.window.project.Item(*id); found {
		place = placeOf(*id)
	}
	return e.edits.Choice(label, &place, form.Wide, e.window.itemOptions(kind, none), func() {
		if *id = e.window.itemAt(place).ID; then != nil {
			then()
		}
	})
}
