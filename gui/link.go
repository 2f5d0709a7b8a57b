package gui

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/simulate"
	"crucis/gui/form"
	"crucis/project"
)

// link says what the animals lived through besides their recordings.
func (c *comparisonTabs) link() fyne.CanvasObject {
	controls, choices := container.NewVBox(), container.NewStack()
	c.follow = func() {
		unfitted := c.valid
		unfitted.Comparison = new(*unfitted.Comparison)
		unfitted.Comparison.Fit.On = false // or each change would start a fit
		c.display.follow(unfitted)
	}
	c.fillLink(controls, choices)
	return beside(form.Column(controlsWidth, controls), c.toolbar(c.display, choices))
}

func (c *comparisonTabs) fillLink(controls, choices *fyne.Container) {
	f, link, again := c.edits, &c.Link, func() { c.fillLink(controls, choices) }
	source, _ := c.window.project.Item(c.Dataset)
	linked, _ := c.window.project.Item(link.To)
	rows := []fyne.CanvasObject{
		c.itemChoice("The design that was run", &link.To, project.Designs, "none", again).Alone(),
		form.Help("It supplies the training that was not recorded, the schedule of trials that have no times, and its readouts. Add one from the published experiments, or with + beside Designs."),
		f.Count("", &link.Before, simulate.MaxBefore).Hint("0").Labelled("Sessions before the first recording"),
	}
	if linked.Design == nil {
		rows = append(rows, form.Help("Without a design, they are taken to be like the first recorded."))
	} else {
		rows = append(rows, c.designRows(source.Dataset, linked.Design.Protocol, func() { fillOverlayChoices(choices, c.editor, c.display, &c.View, c.data()) })...)
	}
	if source.Dataset.HasBlocks() {
		rows = append(rows, f.Check("Forget at each new block", &link.Reset, nil).Alone(), form.Help("Right if each block brings new options; wrong if it only reverses their worth."))
	}
	replace(controls, rows...)
	fillOverlayChoices(choices, c.editor, c.display, &c.View, c.data())
}

func (c *comparisonTabs) designRows(data *project.Dataset, d *design.Design, renamed func()) []fyne.CanvasObject {
	f, link := c.edits, &c.Link
	var spans []string
	sessions, group := 0, cmp.Or(d.Group(link.Group), &d.Groups[0])
	for _, p := range group.Phases {
		if p.Sessions == 1 {
			spans = append(spans, fmt.Sprintf("“%s” is %d", p.Name, sessions+1))
		} else if p.Sessions > 1 {
			spans = append(spans, fmt.Sprintf("“%s” is %d to %d", p.Name, sessions+1, sessions+p.Sessions))
		}
		sessions += p.Sessions
	}
	rows := []fyne.CanvasObject{
		form.Help("Of its sessions, " + phrase.List(spans, "and") + "."),
		f.Check("Session labels are day numbers", &link.Numbered, nil).Alone(), form.Help("The days between recordings are then filled in too."),
	}
	if link.Group = group.Name; len(d.Groups) > 1 {
		rows = append(rows, f.Choice("Group of animals that name none", &link.Group, form.Wide, form.Options("", d.Names().Groups...), nil).Alone())
	}
	rows = append(rows, widget.NewSeparator(), form.Heading("In the design"))
	types := data.Roles.Types()
	for _, own := range types {
		if own.Kind == eventlog.Omission {
			continue
		}
		const unmatched = "\x00"
		var options []form.Option
		for _, t := range d.Types() {
			if t.Kind == own.Kind {
				options = append(options, form.Option{Value: t.Name, Label: t.Name})
			}
		}
		name := link.Counterpart(own, types, d)
		if given, chosen := link.Events[own.Name]; chosen && given == "" {
			name = unmatched
		}
		rows = append(rows, f.Choice(own.Name+" is", &name, form.Wide, append(options, form.Option{Value: unmatched, Label: "not in it"}), func() {
			if link.Events == nil {
				link.Events = map[string]string{}
			}
			link.Events[own.Name] = strings.TrimPrefix(name, unmatched)
			renamed()
		}).Alone())
	}
	return rows
}
