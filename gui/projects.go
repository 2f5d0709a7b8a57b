package gui

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"crucis/core/phrase"
	"crucis/gui/picker"
	"crucis/project"
	"crucis/project/export"
)

// leaving runs then once the user has agreed to lose any edit that cannot be saved.
func (w *Window) leaving(then func()) {
	w.Canvas().Unfocus()
	w.flush()
	var names []string
	for _, p := range w.drafts {
		names = append(names, p.editor.item.Name)
	}
	if e := w.page.editor; e != nil && e.unsaved() {
		names = append(names, e.item.Name)
	}
	if names == nil {
		then()
		return
	}
	w.confirm("Leave the unfinished edit?", "The latest change to "+phrase.List(names, "and")+
		" has a problem, so it is not saved. Everything before it is.", "Leave it", then)
}

func (w *Window) quit() {
	w.leaving(func() {
		w.report(w.release())
		w.Close()
	})
}

// flush saves what is being typed.
func (w *Window) flush() {
	if w.page != nil && w.page.editor != nil {
		w.page.editor.save()
	}
}

// release closes the project, if there is one.
func (w *Window) release() error {
	w.flush()
	w.jobs.stopAll()
	p := w.project
	if w.project = nil; p == nil {
		return nil
	}
	return p.Close()
}

func (w *Window) openProject(path string) { w.openThen(path, func() {}) }

func (w *Window) openThen(path string, then func()) {
	if absolute, _ := filepath.Abs(path); w.project != nil && absolute == w.project.Path() {
		w.visit(w.project.State(placeKey))
		then()
		return
	}
	w.leaving(func() {
		var p *project.Project
		w.jobs.start("Opening", func(context.Context, *job) (err error) {
			p, err = project.Open(path)
			return err
		}, func(err error) {
			if w.report(err) {
				w.adopt(p)
				then()
			}
		})
	})
}

// adopt makes p, which may be nil, the open project, and shows where the user last was in it.
func (w *Window) adopt(p *project.Project) {
	w.report(w.release())
	if w.page != nil {
		w.page.editor = nil
	}
	w.drafts, w.spots = map[int64]*page{}, map[int64]*spot{}
	if w.project = p; p == nil {
		w.SetTitle("Crucis")
		w.visit(startPlace)
		return
	}
	w.remember()
	w.visit(p.State(placeKey))
}

func (w *Window) remember() {
	const mostRecent = 8
	path := w.project.Path()
	recent := append([]string{path}, slices.DeleteFunc(w.recent(), func(other string) bool { return other == path })...)
	w.preferences.SetStringList(recentKey, recent[:min(len(recent), mostRecent)])
	w.preferences.SetString(reopenKey, path)
	w.SetTitle(w.project.Name() + " – Crucis")
}

func (w *Window) recent() []string {
	return slices.DeleteFunc(slices.Clone(w.preferences.StringList(recentKey)), func(path string) bool { return !exists(path) })
}

// usualPath is where a project of the given name is kept unless the user chooses.
func usualPath(name string) string {
	folder, _ := os.UserHomeDir()
	if documents := filepath.Join(folder, "Documents"); exists(documents) {
		folder = documents
	}
	return filepath.Join(folder, "Crucis", export.FileName(name)+project.Extension)
}

// createUsual makes a project in the usual folder, under a name not yet taken.
func createUsual(name string) (*project.Project, error) {
	path := usualPath(name)
	for n := 2; exists(path); n++ {
		path = usualPath(name + " " + strconv.Itoa(n))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, errors.Join(err, errors.New("use File › New project to choose another folder"))
	}
	return project.Create(path)
}

// needProject makes a project if none is open, so that nobody must think about files before they start.
func (w *Window) needProject() bool {
	if w.project == nil {
		p, err := createUsual("My project")
		if !w.report(err) {
			return false
		}
		w.project = p
		w.remember()
		w.refresh()
	}
	return true
}

func (w *Window) newProject() {
	picker.Show(w, picker.Request{
		Title: "New project", Action: "Create", Endings: []string{project.Extension}, Name: "My project", Fresh: true,
		Chosen: func(paths []string) {
			w.leaving(func() {
				if p, err := project.Create(paths[0]); w.report(err) {
					w.adopt(p)
				}
			})
		},
	})
}

func (w *Window) chooseProject() {
	picker.Show(w, picker.Request{
		Title: "Open a project", Action: "Open", Endings: []string{project.Extension},
		Chosen: func(paths []string) { w.openProject(paths[0]) },
	})
}

func (w *Window) closeProject() {
	w.leaving(func() {
		w.preferences.RemoveValue(reopenKey)
		w.adopt(nil)
	})
}

func (w *Window) saveCopy() {
	w.flush()
	p := w.project
	picker.Show(w, picker.Request{
		Title: "Save a copy of the project", Action: "Save", Endings: []string{project.Extension}, Name: p.Name() + " copy",
		Chosen: func(paths []string) {
			w.writeWith(paths[0], func(ctx context.Context, j *job) error { return p.SaveCopy(ctx, paths[0], j.advance) })
		},
	})
}
