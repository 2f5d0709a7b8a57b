package gui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"crucis/core/design"
	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/project/importer"
	"crucis/project/importer/table"
)

// kindsStep asks how each kind of file is read.
type kindsStep struct {
	page  *importPage
	box   *fyne.Container
	cards []*kindCard
}

// kindCard serves the files that have the same layout.
type kindCard struct {
	*importPage
	files                   []*importer.File
	m                       *importer.Mapping
	content                 fyne.CanvasObject
	fields, signal, members section
	title                   *form.Text
	fault, doubts           *form.Text
}

func newKindsStep(p *importPage) kindsStep { return kindsStep{page: p, box: container.NewVBox()} }

// fill gives each kind of file its card, keeping those that there are.
func (s *kindsStep) fill() {
	var cards []*kindCard
	for _, f := range s.page.files {
		m := s.page.mapping(f)
		serves := func(c *kindCard) bool { return c.m == m }
		if i := slices.IndexFunc(cards, serves); i >= 0 {
			cards[i].files = append(cards[i].files, f)
		} else if i := slices.IndexFunc(s.cards, serves); i >= 0 {
			s.cards[i].files, cards = []*importer.File{f}, append(cards, s.cards[i])
		} else {
			cards = append(cards, newKindCard(s.page, f, m))
		}
	}
	rows := []fyne.CanvasObject{form.Heading("2. What they hold"), form.Help("An answer serves every file of the same kind.")}
	for _, c := range cards {
		name := c.files[0].Name
		if len(c.files) > 1 {
			name = phrase.Count(len(c.files), "file") + " like " + name
		}
		c.title.Set(name + " (" + c.files[0].Format + ")")
		c.fields.update(c.m.Layout+strconv.FormatBool(c.m.Time == "")+strconv.FormatBool(c.m.Packed)+strings.Join(c.m.Lists, "\n"), c.layoutFields)
		c.members.update(fmt.Sprint(len(c.files), c.files[0].Path), c.memberFields)
		rows = append(rows, c.content)
	}
	if cards == nil {
		rows = nil
	}
	if !slices.Equal(cards, s.cards) || cards == nil {
		replace(s.box, rows...)
	}
	s.cards = cards
}

func newKindCard(p *importPage, f *importer.File, m *importer.Mapping) *kindCard {
	c := &kindCard{
		importPage: p, files: []*importer.File{f}, m: m, fields: newSection(), signal: newSection(), members: newSection(),
		title: form.Heading("").Clipped(), fault: form.Problem(), doubts: form.Help("").Coloured(theme.ColorNameWarning),
	}
	buttons := container.NewHBox(form.Quiet("Preview", theme.VisibilityIcon(), func() { p.preview.look(c.files[0]) }),
		form.Quiet("Remove", theme.DeleteIcon(), func() {
			p.files = slices.DeleteFunc(p.files, func(f *importer.File) bool { return slices.Contains(c.files, f) })
			p.survey()
		}))
	c.content = form.Card(form.Border(nil, nil, nil, buttons, form.Margin(4, c.title)), c.fields.Container, c.signal.Container, c.members.Container, c.fault, c.doubts)
	return c
}

// memberFields lets one of several files be left out.
func (c *kindCard) memberFields() []fyne.CanvasObject {
	if len(c.files) == 1 {
		return nil
	}
	var options []form.Option
	for _, f := range c.files {
		options = append(options, form.Option{Value: f.Path, Label: f.Name})
	}
	return []fyne.CanvasObject{form.Row(form.Pick("Leave out a file", "", 230, options, func(path string) {
		c.importPage.files = slices.DeleteFunc(c.importPage.files, func(f *importer.File) bool { return f.Path == path })
		c.survey()
	}))}
}

// form makes fields that also bring their file into the preview.
func (c *kindCard) form() *form.Form {
	return &form.Form{Changed: func(string) {
		c.preview.file, c.preview.clocks = c.files[0], false
		c.survey()
	}}
}

func (c *kindCard) column(label, none string, value *string) *form.Field {
	return c.form().Choice(label, value, 150, form.Options(none, c.files[0].Names()...), nil)
}

func (c *kindCard) unitChoice(label string, value *string, column string) *form.Field {
	var units []form.Option
	if inHeader, stated := importer.UnitOf("", column); stated || c.files[0].IsTable() {
		units = form.Options("assume " + inHeader.Name)
	}
	for _, u := range importer.Units {
		units = append(units, form.Option{Value: u.Name, Label: u.Label})
	}
	return c.form().Choice(label, value, 135, units, nil)
}

var layouts = []form.Option{
	{Value: importer.Samples, Label: "samples of a signal"}, {Value: importer.Events, Label: "times of events or spikes"},
	{Value: importer.Trials, Label: "a row of samples for each trial"}, {Value: importer.Choices, Label: "a row for each choice"},
	{Value: importer.Responses, Label: "responses already measured"},
}

func (c *kindCard) layoutFields() []fyne.CanvasObject {
	file, m, f := c.files[0], c.m, c.form()
	if m.Layout == "" {
		return nil
	}
	fields := []fyne.CanvasObject{f.Choice("It holds", &m.Layout, 230, layouts, func() { *m = *design.Clone(new(file.GuessAs(m.Layout))) })}
	rate := []fyne.CanvasObject{f.Optional("Rate (Hz)", &m.Rate, ""), f.Optional("or seconds apart", &m.Step, "")}
	names := []fyne.CanvasObject{c.column("Labels", "none", &m.Name), c.column("and labels", "none", &m.Also)}
	switch m.Layout {
	case importer.Samples:
		if fields = append(fields, c.column("Signal times", "none", &m.Time)); m.Time == "" {
			fields = append(fields, rate...)
		} else {
			fields = append(fields, c.unitChoice("Signal times are in", &m.Unit, m.Time))
		}
		fields = append(fields, c.column("Event marks", "none", &m.Name), c.column("Light that was on", "none", &m.Light), f.Count("or lights in turn", &m.Lights, 8))
	case importer.Events:
		fields = append(fields, c.eventFields(f)...)
	case importer.Trials:
		fields = slices.Concat(fields, []fyne.CanvasObject{c.column("Numbered samples, from", "", &m.Value)}, rate,
			[]fyne.CanvasObject{f.Count("Event at sample", &m.EventSample, table.MaxColumns)}, names)
	case importer.Choices:
		fields = append(fields, c.choiceFields(f)...)
	case importer.Responses:
		fields = slices.Concat(fields, []fyne.CanvasObject{c.column("Response", "in several columns", &m.Value)}, names, c.listFields("A condition's responses"))
	}
	if m.Layout != importer.Samples || m.Animal != "" || slices.ContainsFunc(file.Columns, func(c importer.Column) bool { return !c.Numeric }) {
		fields = append(fields, c.column("Animal column", "none", &m.Animal), c.column("Group column", "none", &m.Group), c.column("Session column", "none", &m.Session))
	}
	if mark := string(m.Decimal); file.IsTable() && (file.Decimal == table.Ambiguous || file.Decimal == table.NoMark || mark != "") {
		fields = append(fields, f.Choice("Decimal mark", &mark, 92, form.Options("as found", string(table.Point), string(table.Comma)), func() { m.Decimal = table.Mark(mark) }))
	}
	return []fyne.CanvasObject{form.Row(fields...)}
}

func (c *kindCard) eventFields(f *form.Form) []fyne.CanvasObject {
	m := c.m
	fields := []fyne.CanvasObject{c.column("Event times", "none", &m.Time), c.unitChoice("Event times are in", &m.Unit, m.Time)}
	if m.Time != "" && !m.Packed {
		fields = append(fields, c.column("Event names", "", &m.Name), c.column("and names", "none", &m.Also))
	}
	if m.Time != "" && (m.Name == "" || !c.files[0].IsTable()) {
		fields = append(fields, f.Check("The decimals are codes", &m.Packed, nil))
	}
	return append(fields, c.listFields("One event's times")...)
}

// listFields has a choice for each listed column, and one more to add another.
func (c *kindCard) listFields(label string) (fields []fyne.CanvasObject) {
	m := c.m
	for i, name := range append(slices.Clone(m.Lists), "") {
		fields = append(fields, c.form().Choice(label, &name, 150, form.Options("none", c.files[0].Names()...), func() {
			lists := append(slices.Clone(m.Lists), "")
			lists[i] = name
			m.Lists = nil
			for _, one := range lists {
				if one != "" && !slices.Contains(m.Lists, one) {
					m.Lists = append(m.Lists, one)
				}
			}
		}))
	}
	return fields
}

func (c *kindCard) choiceFields(f *form.Form) []fyne.CanvasObject {
	m, columns := c.m, &c.m.Choice
	fields := []fyne.CanvasObject{
		c.column("Choice", "none", &columns.Action), c.column("Outcome", "none", &columns.Outcome), f.Number("Outcome after (s)", &columns.Delay),
		c.column("Set of options", "only one", &columns.Options), c.column("Forced", "none", &columns.Forced), c.column("Block", "none", &columns.Block),
		c.column("Coherence", "none", &columns.Coherence), c.column("Correct", "none", &columns.Correct),
		c.column("Reaction time", "none", &columns.ReactionTime), c.unitChoice("Reaction times are in", &columns.ReactionUnit, columns.ReactionTime),
		c.column("Time of the choice", "none", &m.Time),
	}
	if m.Time != "" {
		fields = append(fields, c.unitChoice("Choice times are in", &m.Unit, m.Time))
	}
	return fields
}

// show asks which channel is the signal, now that they are known, and says what is wrong or in doubt.
func (s *kindsStep) show() {
	for _, c := range s.cards {
		var faults, channels, trains []string
		doubts := c.files[0].Assumed(c.m)
		for _, f := range c.files {
			if reading := s.page.plan.Readings[f]; reading.Err != nil {
				if fault := reading.Err.Error(); faults == nil || strings.Replace(fault, f.Name, c.files[0].Name, 1) != faults[0] {
					faults = append(faults, fault) // one that all share is said once
				}
			} else if part := reading.Parts[0]; channels == nil && trains == nil {
				channels, doubts = part.ChannelNames(), append(doubts, part.Questions...)
				for i := range part.Events {
					if c.m.Layout == importer.Events || part.Events[i].Spikes {
						trains = append(trains, part.Events[i].Name)
					}
				}
			}
		}
		if faults != nil && c.m.Layout == importer.Samples && channels == nil && c.m.Light == "" && c.m.Lights < 2 {
			channels = c.files[0].Names() // the chosen one may be at fault
		}
		if c.m.Layout == importer.Choices || c.m.Layout == importer.Responses || c.m.Layout == importer.Trials {
			channels, trains = nil, nil
		}
		c.fault.Set(firstLines(strings.Join(faults, "\n"), "file"))
		c.doubts.Set(strings.ReplaceAll(strings.Join(doubts, "\n"), c.files[0].Name+": ", "Check: "))
		c.signal.update(strings.Join(slices.Concat([]string{c.m.Layout}, channels, trains), "\n"), func() []fyne.CanvasObject { return c.signalFields(channels, trains) })
	}
}

func (c *kindCard) signalFields(channels, trains []string) []fyne.CanvasObject {
	if channels == nil && trains == nil {
		return nil
	}
	options, label := form.Options("", channels...), "Signal"
	if channels == nil {
		options, label = form.Options("none: only events"), "Spikes"
	} else {
		options = append(options, form.Option{Value: importer.NoSignal, Label: "none: only events"})
	}
	if trains != nil {
		options = append(options, form.Option{Value: importer.EveryCell, Label: "spikes of every cell"})
	}
	for _, name := range trains {
		options = append(options, form.Option{Value: name, Label: "spikes of " + name})
	}
	if c.m.Signal == "" && len(channels) == 1 {
		c.m.Signal = channels[0]
	}
	fields := []fyne.CanvasObject{c.form().Choice(label, &c.m.Signal, 230, options, nil)}
	if len(channels) > 1 {
		fields = append(fields, c.form().Choice("Control", &c.m.Control, 230, form.Options("none", channels...), nil))
	}
	return []fyne.CanvasObject{form.Row(fields...)}
}
