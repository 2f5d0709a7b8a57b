package gui

import (
	"fyne.io/fyne/v2"

	"crucis/core/design"
	"crucis/plots"
	"crucis/project"
)

// The tabs of a design.
const (
	protocolTab = iota
	predictionsTab
	contrastTab
	readoutsTab
	aboutTab
)

// designTabs is what the tabs of a design share.
type designTabs struct {
	*editor
	design  *design.Design
	display *display
}

func designPage(e *editor) *page {
	d := &designTabs{editor: e, design: e.item.Design.Protocol, display: newDisplay(e.window)}
	return e.tabbed(d.display, tab{"Protocol", d.protocol}, tab{"Predictions", d.predictions}, tab{"Tell models apart", d.contrast}, tab{"Readouts", d.readouts}, tab{"Notes and preset", d.about})
}

func (d *designTabs) readouts() fyne.CanvasObject {
	d.follow = func() {
		d.display.follow(d.viewed(func(shown *project.Design) {
			shown.Protocol.Readouts, shown.View.Kind = d.spot.chosen(shown.Protocol.Readouts), plots.Readouts
		}))
	}
	return (&readoutEditor{editor: d.editor, all: &d.design.Readouts, names: d.design.Names(), types: d.design.Types()}).content(d.display)
}

// viewed returns the last valid design under another view, for a tab's own plot.
func (d *designTabs) viewed(change func(*project.Design)) project.Item {
	item, protocol := d.valid, *d.valid.Design.Protocol
	item.Design = &project.Design{Protocol: &protocol, View: d.valid.Design.View, Contrast: d.valid.Design.Contrast}
	change(item.Design)
	return item
}
