package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// tab is one side of an item. Its builder sets the editor's follow.
type tab struct {
	title string
	build func() fyne.CanvasObject
}

// tabbed returns a page that builds the tab that is showing, and only that, so that none is ever out of date.
func (e *editor) tabbed(d *display, sides ...tab) *page {
	tabs := container.NewAppTabs()
	for _, side := range sides {
		tabs.Append(container.NewTabItem(side.title, container.NewStack()))
	}
	open := func() {
		e.window.Canvas().Unfocus()
		e.save()
		d.stop()
		d.say("")
		d.plot.Moved, d.arrived = nil, nil
		e.edits.Forget()
		e.spot.tab = tabs.SelectedIndex()
		for i, item := range tabs.Items {
			holder, _ := item.Content.(*fyne.Container)
			if holder.Objects = nil; i == e.spot.tab {
				replace(holder, sides[i].build())
			}
		}
		e.mark()
		e.follow()
	}
	tabs.SelectIndex(e.spot.tab)
	tabs.OnSelected = func(*container.TabItem) { open() }
	return &page{content: tabs, shown: open, left: d.stop, export: func() { d.export(e.name()) }, display: d}
}
