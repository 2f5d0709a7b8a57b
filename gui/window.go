// Package gui is the window: its pages, and the jobs that keep them up to date.
package gui

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"crucis/gui/manual"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/icons"
	"crucis/project"
)

// Metadata describes the application. An installed program has no FyneApp.toml, so it must be set before the app is made.
func Metadata() fyne.AppMetadata {
	return fyne.AppMetadata{ID: "org.crucis.workbench", Name: "Crucis", Version: project.Version, Icon: icons.App, Migrations: map[string]bool{"fyneDo": true}}
}

// Keys of what is remembered outside any project, none of it vital, and of the page last shown in one.
const (
	recentKey     = "recent"
	reopenKey     = "reopen"
	appearanceKey = "appearance"
	placeKey      = "place"
)

// Window is the application's one window. Its methods run on Fyne's thread.
type Window struct {
	fyne.Window
	preferences fyne.Preferences
	project     *project.Project // nil until there is something to keep

	page   *page
	drafts map[int64]*page // pages left with an edit that cannot be saved yet
	spots  map[int64]*spot
	body   *fyne.Container
	tree   *tree
	jobs   *jobBar
	menu   *menu
	manual *manual.Reader
}

// page is what fills the window beside the tree.
type page struct {
	place   string // an item's ID, or the name of a fixed page
	content fyne.CanvasObject
	editor  *editor // nil unless it shows an item
	// shown and left are called as the page comes and goes.
	shown, left func()
	// dropped takes recordings dropped on the window, if the page wants them.
	dropped func(paths []string)
	export  func()
	display *display // nil if it has no plot of an item
}

// spot is where the user is within an item's page, which outlasts an undo.
type spot struct {
	tab, group, phase, readout, panel int
	model, scope                      string
	advanced, allModels, enlarged     bool
	job                               *job // a search or a fit, which outlasts the page
}

// Open shows the window on the given project or, if that is empty, on the one last open. pages holds the README and the docs.
func Open(app fyne.App, path string, pages fs.FS) *Window {
	if runtime.GOOS != "darwin" { // where Fyne needs its own type of settings
		fyne.SetCurrentApp(stillApp{app})
	}
	w := &Window{Window: app.NewWindow("Crucis"), preferences: app.Preferences(), body: container.NewStack(), manual: &manual.Reader{Pages: pages}}
	w.setAppearance(w.preferences.StringWithFallback(appearanceKey, light))
	w.tree, w.jobs, w.menu = newTree(w), newJobBar(), newMenu(w)
	w.SetContent(form.Border(nil, w.jobs.content, w.tree.content, nil, w.body))
	w.SetPadded(false)
	w.SetMaster()
	w.Resize(fyne.NewSize(1280, 720))
	w.SetOnDropped(func(_ fyne.Position, uris []fyne.URI) {
		paths := make([]string, len(uris))
		for i, uri := range uris {
			paths[i] = uri.Path()
		}
		w.take(paths)
	})
	w.SetCloseIntercept(w.quit)
	w.adopt(nil)
	w.Show()
	if w.watchForCrashes() { // the last project stays closed, in case it was the cause
		w.tell("Crucis closed unexpectedly last time", sendLog)
	} else if last := w.preferences.String(reopenKey); path == "" && exists(last) {
		path = last
	}
	if path != "" {
		w.take([]string{path})
	}
	return w
}

// Run returns once the user has quit or the system has asked the program to end, with the project closed.
func (w *Window) Run() error {
	// Fyne 2.7.1 queues its last hook, which saves the preferences, just as it closes that queue, and can then panic or hang.
	savePreferences := func() {}
	if life, hooked := fyne.CurrentApp().Lifecycle().(interface {
		OnStopped() func()
		SetOnStoppedHookExecuted(func())
	}); hooked && life.OnStopped() != nil {
		savePreferences = life.OnStopped()
		life.SetOnStoppedHookExecuted(nil)
	}
	fyne.CurrentApp().Run()
	defer savePreferences()
	return w.release()
}

func hasEnding(path, ending string) bool { return strings.EqualFold(filepath.Ext(path), ending) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (w *Window) setAppearance(appearance string) {
	w.preferences.SetString(appearanceKey, appearance)
	fyne.CurrentApp().Settings().SetTheme(compact{theme.DefaultTheme(), appearance})
}

// report tells of an error, and returns whether there was none.
func (w *Window) report(err error) bool {
	if err != nil {
		w.tell("That did not work", phrase.Sentence(err))
	}
	return err == nil
}

func (w *Window) tell(title, text string) {
	size := fyne.NewSize(520, min(480, float32(150+19*(len(text)/70+strings.Count(text, "\n")))))
	form.Ask(w, title, container.NewVScroll(form.Paragraph(text)), size, form.Primary("OK", nil))
}

func (w *Window) confirm(title, text, action string, then func()) {
	form.Ask(w, title, form.Paragraph(text), fyne.NewSize(480, 190), form.Button("Cancel", nil, nil), form.Primary(action, then))
}

// take opens files that were dropped on the window or named on the command line.
func (w *Window) take(paths []string) {
	var tables []string
	for _, path := range paths {
		switch ending := strings.ToLower(filepath.Ext(path)); {
		case ending == project.Extension:
			w.openProject(path)
			return
		case slices.Contains(project.DesignEndings, ending):
			if d, err := project.ReadDesign(path); w.report(err) {
				w.addDesign(d, predictionsTab)
			}
		default:
			tables = append(tables, path)
		}
	}
	if tables == nil {
		return
	}
	if w.page.dropped == nil {
		w.show(w.importPage(0))
	}
	w.page.dropped(tables)
}

// The fixed pages.
const (
	startPlace      = "start"
	libraryPlace    = "library"
	scoreboardPlace = "scoreboard"
	importPlace     = "import"
)

func placeOf(id int64) string { return strconv.FormatInt(id, 10) }

func (w *Window) visitItem(id int64) { w.visit(placeOf(id)) }

// itemAt returns the item that a place names; an empty one if there is none.
func (w *Window) itemAt(place string) project.Item {
	id, _ := strconv.ParseInt(place, 10, 64)
	item, _ := w.project.Item(id)
	return item
}

// itemOptions offers the items of one kind by their places, after an empty value if none is not empty.
func (w *Window) itemOptions(kind project.Kind, none string) []form.Option {
	options := form.Options(none)
	for _, item := range w.project.Items() {
		if item.Kind() == kind {
			options = append(options, form.Option{Value: placeOf(item.ID), Label: item.Name})
		}
	}
	return options
}

// visit shows a place, or the start page if there is no such place.
func (w *Window) visit(place string) {
	w.leavePage()
	id, _ := strconv.ParseInt(place, 10, 64)
	item, found := project.Item{}, false
	if w.project != nil {
		item, found = w.project.Item(id)
	}
	switch {
	case found && w.drafts[id] != nil:
		w.show(w.drafts[id])
		delete(w.drafts, id)
	case found:
		w.show(w.itemPage(item))
		w.project.SetState(placeKey, place)
	case place == libraryPlace:
		w.show(w.libraryPage())
	case place == scoreboardPlace:
		w.show(w.scoreboardPage())
	default:
		w.show(w.startPage())
	}
}

func (w *Window) itemPage(item project.Item) *page {
	if w.spots[item.ID] == nil {
		if w.spots[item.ID] = (&spot{}); item.Design != nil {
			*w.spots[item.ID] = designSpot(predictionsTab)
		}
	}
	e := newEditor(w, item)
	build := []func(*editor) *page{designPage, datasetPage, comparisonPage, figurePage}[item.Kind()]
	p := build(e)
	p.place, p.editor = placeOf(item.ID), e
	return p
}

func (w *Window) leavePage() {
	w.Canvas().Unfocus()
	w.flush()
	old := w.page
	if w.page = nil; old == nil {
		return
	}
	if old.editor != nil && old.editor.unsaved() {
		w.drafts[old.editor.item.ID] = old
	}
	if old.left != nil {
		old.left()
	}
}

func (w *Window) show(p *page) {
	w.leavePage()
	w.page, w.body.Objects = p, []fyne.CanvasObject{p.content}
	w.body.Refresh()
	if w.refresh(); p.shown != nil {
		p.shown()
	}
}

// refresh brings the tree, the menus and the status bar up to date with the project.
func (w *Window) refresh() {
	w.tree.refresh()
	w.menu.refresh()
	if w.project == nil {
		w.jobs.status.Set("No project is open. One is made for you as soon as there is something to keep.")
	} else {
		w.jobs.status.Set("Every change is saved to " + w.project.Path())
	}
}

// beside is the usual page: controls on the left and the plot taking the rest.
func beside(controls, plot fyne.CanvasObject) *fyne.Container {
	return form.Border(nil, nil, form.Border(nil, nil, nil, widget.NewSeparator(), controls), nil, form.Margin(4, plot))
}

// replace gives a container new contents.
func replace(c *fyne.Container, objects ...fyne.CanvasObject) {
	c.Objects = objects
	c.Refresh()
}
