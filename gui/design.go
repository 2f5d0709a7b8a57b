package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"crucis/core/design"
	"crucis/project"
)

// The tabs of a design.
const (
	protocolTab = iota
	predictionsTab
	readoutsTab
	aboutTab
)

// designTabs builds the tab that is showing, and only that, so that none is ever out of date.
type designTabs struct {
	*editor
	design  *design.Design
	display *display
}

func designPage(e *editor) *page {
	d := &designTabs{editor: e, design: e.item.Design.Protocol, display: newDisplay(e.window)}
	builders := []func() fyne.CanvasObject{d.protocol, d.predictions, d.readouts, d.about}
	tabs := container.NewAppTabs()
	for _, title := range []string{"Protocol", "Predictions", "Readouts", "Notes and preset"} {
		tabs.Append(container.NewTabItem(title, container.NewStack()))
	}
	open := func() {
		e.window.Canvas().Unfocus()
		e.save()
		d.display.stop()
		d.display.say("")
		e.edits.Forget()
		e.spot.tab = tabs.SelectedIndex()
		for i, tab := range tabs.Items {
			holder, _ := tab.Content.(*fyne.Container)
			if holder.Objects = nil; i == e.spot.tab {
				replace(holder, builders[i]())
			}
		}
		e.mark()
		e.follow()
	}
	tabs.SelectIndex(e.spot.tab)
	tabs.OnSelected = func(*container.TabItem) { open() }
	return &page{content: tabs, shown: open, left: d.display.stop, export: func() { d.display.export(e.name(), "") }}
}

// viewed returns the last valid design under another view, for a tab's own plot.
func (d *designTabs) viewed(change func(*project.Design)) project.Item {
	item, protocol := d.valid, *d.valid.Design.Protocol
	item.Design = &project.Design{Protocol: &protocol, View: d.valid.Design.View}
	change(item.Design)
	return item
}
