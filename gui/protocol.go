package gui

import (
	"errors"
	"io"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/gui/form"
	"crucis/gui/picker"
	"crucis/project"
	"crucis/project/export"
)

const editorWidth = 560

// protocolEditor edits one phase of one group at a time.
type protocolEditor struct {
	*designTabs
	outline, box *fyne.Container
	// referring rebuilds each part that shows names defined elsewhere in the phase.
	referring []func()
}

func (d *designTabs) protocol() fyne.CanvasObject {
	p := &protocolEditor{designTabs: d, outline: container.NewVBox(), box: container.NewVBox()}
	d.follow = func() {
		d.display.follow(d.viewed(func(shown *project.Design) { shown.Timeline = &project.Place{Group: d.spot.group, Phase: d.spot.phase} }))
	}
	p.fill()
	buttons := form.Flow(form.Button("Save design file…", nil, p.saveDesign),
		form.Button("Schedule for a rig…", nil, p.saveSchedule), d.addToFigureButton(d.display), d.display.exportButton(d.name))
	return beside(form.Column(editorWidth, container.NewVBox(p.quickEntry(), p.outline, p.box)),
		form.Border(container.NewVBox(buttons, d.banner), nil, nil, nil, d.display.content))
}

func (p *protocolEditor) group() *design.Group { return &p.design.Groups[p.spot.group] }
func (p *protocolEditor) phase() *design.Phase { return &p.group().Phases[p.spot.phase] }

// restructure makes a change that moves fields about, and builds the form anew.
func (p *protocolEditor) restructure(label string, change func()) func() {
	return func() {
		p.window.Canvas().Unfocus()
		change()
		p.fill()
		p.did(label)
	}
}

// button is a small button that restructures; with no words, its label says what it does only in the Undo menu.
func (p *protocolEditor) button(words string, icon fyne.Resource, label string, change func()) *widget.Button {
	return form.Quiet(words, icon, p.restructure(label, change))
}

func (p *protocolEditor) adder(words string, change func()) *widget.Button {
	return form.Button(words, theme.ContentAddIcon(), p.restructure("Add "+words, change))
}

// remover deletes entry i of a list, and is disabled where that would leave fewer than least.
func remover[T any](p *protocolEditor, noun string, list *[]T, i, least int) *widget.Button {
	button := p.button("", theme.DeleteIcon(), "Remove "+noun, func() { *list = slices.Delete(*list, i, i+1) })
	if len(*list) <= least {
		button.Disable()
	}
	return button
}

// dependent returns a part that is built again whenever a name in the phase changes.
func (p *protocolEditor) dependent(build func() []fyne.CanvasObject) fyne.CanvasObject {
	box := container.NewVBox(build()...)
	p.referring = append(p.referring, func() { replace(box, build()...) })
	return box
}

func (p *protocolEditor) renamed() {
	p.fillOutline()
	for _, rebuild := range p.referring {
		rebuild()
	}
	p.mark()
}

func (p *protocolEditor) quickEntry() fyne.CanvasObject {
	line, scratch := "", &form.Form{Changed: func(string) {}}
	field := scratch.Text("Quick entry: replaces this group's phases when you press Enter", &line, form.Wide).Hint("20A+/20B- | 10AB+")
	field.Entry.OnSubmitted = func(string) {
		err := p.problem
		if p.group().YokedTo != "" {
			err = errors.New("this group is yoked; enter the phases for the one that it follows")
		} else if err == nil {
			err = p.design.ApplyShorthand(p.spot.group, line)
		}
		if field.Flag(err); err == nil {
			p.latest = p.item.Clone() // its references have followed already
			p.restructure("Quick entry", func() {})()
		}
	}
	return container.NewVBox(field.Alone(),
		form.Help("Count, cues, then + or -. Use / between trial types, | between phases, > for a chain, (tone) for a long name, and +50% for a probability."))
}

// fillOutline shows the groups as rows of their phases, to choose from.
func (p *protocolEditor) fillOutline() {
	rows := []fyne.CanvasObject{form.Heading("Groups and their phases")}
	for g := range p.design.Groups {
		group := &p.design.Groups[g]
		var buttons []fyne.CanvasObject
		for i := range group.Phases {
			button := form.Button(group.Phases[i].Name, nil, func() {
				p.window.Canvas().Unfocus()
				p.spot.group, p.spot.phase = g, i
				p.fill()
				p.follow()
			})
			if g == p.spot.group && i == p.spot.phase {
				button.Importance = widget.HighImportance
			}
			buttons = append(buttons, button)
		}
		last := &group.Phases[len(group.Phases)-1]
		add := func(words, name string, like func() *design.Phase) {
			buttons = append(buttons, p.button(words, theme.ContentAddIcon(), "Add "+words, func() {
				phase := like()
				phase.Name = design.Unused(name, phaseNames(group))
				group.Phases, p.spot.group, p.spot.phase = append(group.Phases, *phase), g, len(group.Phases)
			}))
		}
		if group.YokedTo == "" {
			if add("Phase", "phase "+strconv.Itoa(len(group.Phases)+1), func() *design.Phase { return design.Clone(last) }); last.Choices() != nil {
				add("Reversal", "reversal", last.Reversed)
			}
		}
		rows = append(rows, form.Border(nil, nil, form.Sized(120, 0, form.Margin(3, form.Paragraph(group.Name))), nil, form.Flow(buttons...)))
	}
	replace(p.outline, append(rows, container.NewHBox(p.button("Group, as a copy of this one", theme.ContentAddIcon(), "Add group", func() {
		group := design.Clone(&design.Group{Phases: p.group().Phases})
		group.Name = design.Unused("group "+strconv.Itoa(len(p.design.Groups)+1), p.design.Names().Groups)
		p.design.Groups, p.spot.group = append(p.design.Groups, *group), len(p.design.Groups)
	})), widget.NewSeparator())...)
}

func phaseNames(g *design.Group) []string {
	names := make([]string, len(g.Phases))
	for i := range g.Phases {
		names[i] = g.Phases[i].Name
	}
	return names
}

func (p *protocolEditor) fill() {
	f, at := p.edits, p.spot
	f.Forget()
	at.group = min(at.group, len(p.design.Groups)-1)
	at.phase, p.referring = min(at.phase, len(p.group().Phases)-1), nil
	p.fillOutline()
	group, phase := p.group(), p.phase()
	earlier := p.button("", theme.NavigateBackIcon(), "Move phase", func() {
		at.phase--
		group.Phases[at.phase], group.Phases[at.phase+1] = group.Phases[at.phase+1], group.Phases[at.phase]
	})
	if at.phase == 0 {
		earlier.Disable()
	}
	head := []fyne.CanvasObject{
		f.Name("Group", &group.Name, form.Medium, func() []string { return p.design.Names().Groups }, p.renamed),
		remover(p, "group", &p.design.Groups, at.group, 1),
	}
	if others := slices.Delete(p.design.Names().Groups, at.group, at.group+1); len(others) > 0 && (group.Choices() != nil || group.YokedTo != "") {
		head = append(head, f.Choice("Yoked to", &group.YokedTo, form.Medium, form.Options("nobody", others...), func() { p.restructure("Yoke", func() {})() }))
	}
	if group.YokedTo != "" {
		replace(p.box, form.Row(head...), form.Help("Each animal sees the choices and outcomes of its partner in that group, and chooses nothing itself. Edit the protocol there."))
		p.mark()
		return
	}
	parts := []fyne.CanvasObject{form.Row(append(head,
		f.Name("Phase", &phase.Name, form.Medium, func() []string { return phaseNames(group) }, p.renamed),
		f.Whole("Sessions", &phase.Sessions, 0, eventlog.MaxLabels-1), earlier, remover(p, "phase", &group.Phases, at.phase, 1))...)}
	for i := range phase.Streams {
		parts = append(parts, p.stream(i)...)
	}
	parts = append(parts, widget.NewSeparator(), p.dependent(p.stimulations), form.Flow(
		p.adder("Background rewards", func() { p.addStream(true) }), p.adder("Parallel stream", func() { p.addStream(false) }),
		p.adder("Stimulation or inhibition", p.addStimulation)))
	replace(p.box, parts...)
	p.mark()
}

func (p *protocolEditor) saveDesign() {
	d := design.Clone(p.valid.Design.Protocol)
	d.Title, d.Models, d.Show = p.name(), p.valid.Design.View.Models, p.valid.Design.View.Kind
	picker.Show(p.window, picker.Request{
		Title: "Save the design as a file", Action: "Save", Endings: project.DesignEndings, Name: export.FileName(p.name()),
		Chosen: func(paths []string) {
			p.window.write(paths[0], func(path string) error { return project.WriteDesign(path, d) })
		},
	})
}

func (p *protocolEditor) saveSchedule() {
	valid := p.valid.Design
	group, seed := &valid.Protocol.Groups[min(p.spot.group, len(valid.Protocol.Groups)-1)], valid.View.Seed
	scratch := &form.Form{Changed: func(string) {}}
	picker.Show(p.window, picker.Request{
		Title: "Export one animal's schedule", Action: "Export", Endings: []string{".csv"}, Name: export.FileName(p.name() + " " + group.Name),
		Extra: container.NewVBox(form.Row(seedField(scratch, &seed)),
			form.Help("Every event of group "+group.Name+", with its time in the session. Another seed gives another animal's schedule.")),
		Chosen: func(paths []string) {
			p.window.write(paths[0], func(path string) error {
				return export.File(path, func(w io.Writer) error { return export.Log(w, group.Generate(seed, 0)) })
			})
		},
	})
}
