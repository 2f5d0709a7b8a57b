package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"crucis/core/design"
	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/gui/picker"
	"crucis/project"
)

// add saves a new item and shows it.
func (w *Window) add(item project.Item, at spot) {
	if w.flush(); w.needProject() && w.report(w.project.Add("Add "+item.Name, &item)) {
		w.spots[item.ID] = &at
		w.visitItem(item.ID)
	}
}

func (w *Window) addDesign(d *design.Design, tab int) { w.add(project.NewDesign(d), designSpot(tab)) }

// designSpot opens a design on its last phase, which is usually the one of interest.
func designSpot(tab int) spot { return spot{tab: tab, phase: design.MaxParts} }

// undo takes back typing first, then an edit that could not be saved, and then the project's latest step.
func (w *Window) undo() {
	if entry, typing := w.Canvas().Focused().(*form.Entry); typing && (entry.Edited() || w.page.editor == nil) {
		entry.Undo()
		return
	}
	if w.flush(); w.page.editor != nil && w.page.editor.unsaved() {
		w.reload(w.page.editor.item.ID)
		return
	}
	w.travel((*project.Project).Undo)
}

func (w *Window) redo() { w.travel((*project.Project).Redo) }

func (w *Window) travel(step func(*project.Project) (int64, error)) {
	if w.flush(); w.project == nil || w.Canvas().Overlays().Top() != nil {
		return
	}
	if touched, err := step(w.project); w.report(err) && touched != 0 {
		w.reload(touched)
	}
}

// reload shows an item as the project now has it, dropping the pages' own copies.
func (w *Window) reload(id int64) {
	if e := w.page.editor; e != nil && e.item.ID == id {
		e.abandon()
	}
	delete(w.drafts, id)
	if _, found := w.project.Item(id); !found && w.page.place != importPlace {
		w.visit(w.page.place)
	} else if found {
		w.visitItem(id)
	}
	w.refresh()
}

// current returns the saved state of the item shown.
func (w *Window) current() (project.Item, bool) {
	if w.flush(); w.page.editor == nil {
		return project.Item{}, false
	}
	return w.project.Item(w.page.editor.item.ID)
}

func (w *Window) rename() {
	item, found := w.current()
	if !found {
		return
	}
	name := form.NewEntry("Name", item.Name)
	accept := form.Primary("Rename", func() {
		if item.Name = name.Text; w.report(w.project.Save("Rename", item)) {
			renamed, _ := w.project.Item(item.ID)
			w.page.editor.item.Name = renamed.Name
			w.page.editor.changed("")
			w.refresh()
		}
	})
	name.OnSubmitted = func(string) { accept.OnTapped() }
	form.Ask(w, "Rename", name, fyne.NewSize(460, 0), form.Button("Cancel", nil, nil), accept)
	w.Canvas().Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (w *Window) duplicate() {
	if item, found := w.current(); found {
		at := *w.spots[item.ID]
		at.job = nil
		w.add(item, at)
	}
}

func (w *Window) delete() {
	item, found := w.current()
	if !found {
		return
	}
	var others, figures []string
	doomed := append(w.project.Dependents(item.ID), item)
	for _, other := range w.project.Items() {
		if other.Figure != nil && slices.ContainsFunc(doomed, other.Figure.Shows) {
			figures = append(figures, other.Name)
		}
	}
	for _, dependent := range doomed[:len(doomed)-1] {
		others = append(others, dependent.Name)
	}
	remove := func() {
		if w.report(w.project.Delete(item)) {
			w.reload(item.ID)
			w.jobs.status.Set("Deleted " + item.Name + ". Edit › Undo brings it back.")
		}
	}
	var says []string
	if others != nil {
		says = append(says, "This also deletes "+phrase.List(others, "and")+".")
	}
	if figures != nil {
		says = append(says, "Panels of "+phrase.List(figures, "and")+" will be empty.")
	}
	if says == nil {
		remove()
		return
	}
	w.confirm("Delete "+item.Name+"?", strings.Join(says, " ")+" Edit › Undo brings everything back.", "Delete all", remove)
}

func (w *Window) newDesign() { w.addDesign(design.Blank(), protocolTab) }

func (w *Window) chooseDesign() {
	picker.Show(w, picker.Request{
		Title: "Open a design file", Action: "Open", Endings: project.DesignEndings, Several: true,
		Chosen: func(paths []string) {
			for _, path := range paths {
				if d, err := project.ReadDesign(path); w.report(err) {
					w.addDesign(d, protocolTab)
				}
			}
		},
	})
}

func (w *Window) importRecordings() { w.show(w.importPage(0)) }
