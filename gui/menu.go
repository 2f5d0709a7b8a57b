package gui

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"

	"crucis/gui/manual"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"crucis/gui/form"
	"crucis/project"
)

// menu is the menu bar.
type menu struct {
	window                     *Window
	bar                        *fyne.MainMenu
	undo, redo, export, recent *fyne.MenuItem
	needProject, needItem      []*fyne.MenuItem
	listed                     []string // the recent projects
}

// command makes a menu item; its key, if it has one, is pressed with Ctrl (on a Mac, Cmd) and any further modifiers.
func command(label string, key fyne.KeyName, action func(), more ...fyne.KeyModifier) *fyne.MenuItem {
	item := fyne.NewMenuItem(label, action)
	if key != "" {
		item.Shortcut = &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | cmp.Or(more...)}
	}
	return item
}

func newMenu(w *Window) *menu {
	// While a dialog is open, the page behind it takes no command.
	unlessAsking := func(action func()) func() {
		return func() {
			if w.Canvas().Overlays().Top() == nil {
				action()
			}
		}
	}
	on := func(label string, key fyne.KeyName, action func(), more ...fyne.KeyModifier) *fyne.MenuItem {
		return command(label, key, unlessAsking(action), more...)
	}
	m := &menu{window: w, undo: command("Undo", "", w.undo), redo: command("Redo", "", w.redo), recent: fyne.NewMenuItem("Open recent", nil)}
	m.undo.Shortcut, m.redo.Shortcut = &fyne.ShortcutUndo{}, &fyne.ShortcutRedo{}
	m.export = on("Export the plot…", fyne.KeyE, func() {
		if w.page.export != nil {
			w.page.export()
		}
	})
	inProject := func(label string, key fyne.KeyName, action func(), more ...fyne.KeyModifier) *fyne.MenuItem {
		m.needProject = append(m.needProject, on(label, key, func() {
			if w.project != nil {
				action()
			}
		}, more...))
		return m.needProject[len(m.needProject)-1]
	}
	m.needItem = []*fyne.MenuItem{command("Rename…", "", w.rename), command("Duplicate", "", w.duplicate), command("Delete", "", w.delete)}
	quit, line := command("Quit", fyne.KeyQ, w.quit), fyne.NewMenuItemSeparator
	quit.IsQuit = true
	view := fyne.NewMenu("View",
		on("Next tab", fyne.KeyPageDown, func() { w.turnTab(1) }), on("Previous tab", fyne.KeyPageUp, func() { w.turnTab(-1) }),
		on("Next in the list", fyne.KeyPageDown, func() { w.tree.step(1) }, fyne.KeyModifierShift),
		on("Previous in the list", fyne.KeyPageUp, func() { w.tree.step(-1) }, fyne.KeyModifierShift), line())
	for _, appearance := range []string{followSystem, light, dark} {
		view.Items = append(view.Items, command(appearance, "", func() { w.setAppearance(appearance) }))
	}
	m.bar = fyne.NewMainMenu(
		fyne.NewMenu("File",
			on("New project…", fyne.KeyN, w.newProject), on("Open project…", fyne.KeyO, w.chooseProject), m.recent,
			inProject("Save a copy…", fyne.KeyS, w.saveCopy, fyne.KeyModifierShift), inProject("Close project", fyne.KeyW, w.closeProject), line(),
			on("New design", fyne.KeyD, w.newDesign), on("Open a design file…", "", w.chooseDesign), on("Import recordings…", fyne.KeyI, w.importRecordings), line(),
			m.export, inProject("Export everything…", "", w.exportProject), line(), quit),
		fyne.NewMenu("Edit", slices.Concat([]*fyne.MenuItem{m.undo, m.redo, line()}, w.clipboardCommands(), []*fyne.MenuItem{line()}, m.needItem)...),
		view,
		fyne.NewMenu("Help", command("Help with this page (F1)", "", w.help), command("Tutorial", "", func() { w.manual.Show("docs/tutorial.md") }),
			command("Manual", "", func() { w.manual.Show(manual.Home) }), line(), command("Save the error log…", "", w.saveLog),
			command("About Crucis", "", func() { w.tell("Crucis "+project.Version, tagline) })),
	)
	w.SetMainMenu(m.bar)
	w.Canvas().SetOnTypedKey(w.typedKey)
	w.Canvas().AddShortcut(command("", fyne.KeyZ, nil, fyne.KeyModifierShift).Shortcut, func(fyne.Shortcut) { w.redo() })
	w.Canvas().AddShortcut(command("", fyne.KeyS, nil).Shortcut, func(fyne.Shortcut) {
		w.flush()
		w.jobs.status.Set("There is no need to save: each change is written as you make it.")
	})
	return m
}

// clipboardCommands work on the entry that has the focus. Without one, Copy takes the plot's numbers.
func (w *Window) clipboardCommands() (items []*fyne.MenuItem) {
	clipboard := fyne.CurrentApp().Clipboard()
	for _, shortcut := range []fyne.Shortcut{&fyne.ShortcutCut{Clipboard: clipboard}, &fyne.ShortcutCopy{Clipboard: clipboard}, &fyne.ShortcutPaste{Clipboard: clipboard}} {
		items = append(items, &fyne.MenuItem{Label: shortcut.ShortcutName(), Shortcut: shortcut, Action: func() {
			if entry, typing := w.Canvas().Focused().(*form.Entry); typing {
				entry.TypedShortcut(shortcut)
			} else if _, copying := shortcut.(*fyne.ShortcutCopy); copying && w.page.display != nil {
				w.copyPlot()
			}
		}})
	}
	return append(items, command("Copy the plot's numbers", "", w.copyPlot))
}

func (w *Window) typedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyF1:
		w.help()
	case fyne.KeyF2:
		w.rename()
	case fyne.KeyEscape:
		w.Canvas().Unfocus()
	}
}

func (w *Window) turnTab(by int) {
	if tabs, tabbed := w.page.content.(*container.AppTabs); tabbed {
		tabs.SelectIndex((tabs.SelectedIndex() + by + len(tabs.Items)) % len(tabs.Items))
	}
}

// helpPages gives the manual's page for a tab or a place, where that is not the one on the window.
var helpPages = map[string]string{
	startPlace: "tutorial", importPlace: "import", libraryPlace: "predictions", scoreboardPlace: "predictions",
	"Protocol": "designs", "Notes and preset": "designs", "Predictions": "predictions", "Tell models apart": "contrast", "Readouts": "readouts",
	"Responses": "recordings", "Signal": "recordings", "Events": "recordings", "Sessions": "recordings",
	"Overlay": "comparing", "Link": "comparing", "Fit and verdict": "comparing",
	"Panels": "figures", "Colours and lines": "figures", "Page": "figures", "Caption and methods": "figures",
}

func (w *Window) help() {
	topic := w.page.place
	if tabs, tabbed := w.page.content.(*container.AppTabs); tabbed {
		topic = tabs.Selected().Text
	}
	w.manual.Show("docs/" + cmp.Or(helpPages[topic], "window") + ".md")
}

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
	if recent := w.recent(); m.recent.ChildMenu == nil || !slices.Equal(recent, m.listed) {
		m.listed, m.recent.ChildMenu, m.recent.Disabled, changed = recent, fyne.NewMenu(""), len(recent) == 0, true
		for _, path := range recent {
			m.recent.ChildMenu.Items = append(m.recent.ChildMenu.Items, command(filepath.Base(path), "", func() { w.openProject(path) }))
		}
	}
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
