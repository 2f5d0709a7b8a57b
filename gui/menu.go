package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver/desktop"

	"crucis/core/design"
	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/gui/picker"
	"crucis/project"
)

// menu is the menu bar.
type menu struct {
	window       *Window
	bar          *fyne.MainMenu
	undo, redo   *fyne.MenuItem
	needProject  []*fyne.MenuItem
	needItem     []*fyne.MenuItem
	export, copy *fyne.MenuItem
}

func command(label string, key fyne.KeyName, action func()) *fyne.MenuItem {
	item := fyne.NewMenuItem(label, action)
	if key != "" {
		item.Shortcut = &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
	}
	return item
}

func newMenu(w *Window) *menu {
	m := &menu{window: w, undo: command("Undo", "", w.undo), redo: command("Redo", "", w.redo)}
	m.undo.Shortcut, m.redo.Shortcut = &fyne.ShortcutUndo{}, &fyne.ShortcutRedo{}
	m.export = command("Export the plot…", fyne.KeyE, func() {
		if w.page.export != nil {
			w.page.export()
		}
	})
	m.copy = command("Copy the plot's numbers", "", w.copyPlot)
	m.needProject = []*fyne.MenuItem{command("Save a copy…", "", w.saveCopy), command("Close project", "", w.closeProject), command("Export everything…", "", w.exportProject)}
	m.needItem = []*fyne.MenuItem{command("Rename…", "", w.rename), command("Duplicate", "", w.duplicate), command("Delete", "", w.delete)}
	quit, line := command("Quit", fyne.KeyQ, w.quit), fyne.NewMenuItemSeparator
	quit.IsQuit = true
	view := fyne.NewMenu("View")
	for _, appearance := range []string{followSystem, light, dark} {
		view.Items = append(view.Items, command(appearance, "", func() { w.setAppearance(appearance) }))
	}
	m.bar = fyne.NewMainMenu(
		fyne.NewMenu("File",
			command("New project…", fyne.KeyN, w.newProject), command("Open project…", fyne.KeyO, w.chooseProject),
			m.needProject[0], m.needProject[1], line(),
			command("New design", fyne.KeyD, w.newDesign), command("Open a design file…", "", w.chooseDesign),
			command("Import recordings…", fyne.KeyI, w.importRecordings), m.export, m.needProject[2], line(), quit),
		fyne.NewMenu("Edit", append([]*fyne.MenuItem{m.undo, m.redo, line(), m.copy, line()}, m.needItem...)...),
		view,
		fyne.NewMenu("Help", command("Using plots", "", func() { w.tell("Using plots", plotHelp) }),
			command("About Crucis", "", func() { w.tell("Crucis "+Metadata().Version, tagline) })),
	)
	w.SetMainMenu(m.bar)
	return m
}

const plotHelp = "Point at a plot to read the nearest value.\n" +
	"Scroll among the data to zoom sideways, or on the vertical axis to zoom that.\n" +
	"Drag to pan, and double-click to see everything again.\nAn export shows what you see, zoom included."

func (m *menu) refresh() {
	w := m.window
	var undo, redo string
	if w.project != nil {
		undo, redo = w.project.NextSteps()
	}
	changed := false
	set := func(item *fyne.MenuItem, label string, enabled bool) {
		changed = changed || item.Label != label || item.Disabled == enabled
		item.Label, item.Disabled = label, !enabled
	}
	set(m.undo, strings.TrimSuffix("Undo: "+undo, ": "), undo != "")
	set(m.redo, strings.TrimSuffix("Redo: "+redo, ": "), redo != "")
	set(m.export, m.export.Label, w.page != nil && w.page.export != nil)
	set(m.copy, m.copy.Label, w.page != nil && w.page.display != nil)
	for _, item := range m.needProject {
		set(item, item.Label, w.project != nil)
	}
	for _, item := range m.needItem {
		set(item, item.Label, w.page != nil && w.page.editor != nil)
	}
	if changed {
		m.bar.Refresh()
	}
}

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
	question := dialog.NewCustomConfirm("Rename", "Rename", "Cancel", name, func(yes bool) {
		if item.Name = name.Text; yes && w.report(w.project.Save("Rename", item)) {
			renamed, _ := w.project.Item(item.ID)
			w.page.editor.item.Name = renamed.Name
			w.refresh()
		}
	}, w)
	name.OnSubmitted = func(string) { question.Confirm() }
	question.Resize(fyne.NewSize(460, 0))
	question.Show()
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
		Chosen: func(paths []string) { w.write(paths[0], p.SaveCopy) },
	})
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
