package gui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/project/importer"
)

// recordingsStep lists the recordings that the files make, and lets each be named, paired and aligned.
type recordingsStep struct {
	page                          *importPage
	box                           *fyne.Container
	general, list, editor, clocks section
	faults, status, aligned       *form.Text
	labels                        []*form.Field
	chosen                        string // a recording's ID
}

func newRecordingsStep(p *importPage) recordingsStep {
	s := recordingsStep{
		page: p, general: newSection(), list: newSection(), editor: newSection(), clocks: newSection(),
		faults: form.Problem(), status: form.Help(""), aligned: form.Help(""),
	}
	s.box = container.NewVBox(s.general.Container, s.list.Container, s.editor.Container, s.status, s.faults, s.clocks.Container, s.aligned)
	return s
}

// current returns the recording being looked at, or nil if there is none.
func (s *recordingsStep) current() *importer.Recording {
	all := s.page.plan.Recordings
	if len(all) == 0 {
		return nil
	}
	return all[max(0, slices.IndexFunc(all, func(r *importer.Recording) bool { return r.ID == s.chosen }))]
}

func (s *recordingsStep) show() {
	p, r := s.page, s.current()
	if r == nil {
		s.box.Hide()
		return
	}
	s.chosen = r.ID
	s.box.Show()
	s.general.update(p.plan.Recordings[0].Signal.File.Path, s.namingFields)
	rows, faults := [][]string{{"Animal", "Group", "Session", "Length", "Events", "Ready", "From"}}, slices.Clone(p.plan.Notes)
	for _, one := range p.plan.Recordings {
		a, from := one.Session.Alignment(), one.Signal.Name()
		if one.Events != nil {
			from += " + " + one.Events.Name()
		}
		length := phrase.Duration(a.Seconds)
		if one.Signal.Untimed {
			length = "no times"
		}
		rows = append(rows, []string{one.Animal, one.Group, one.Labels.Session, length, phrase.Whole(a.Events), map[bool]string{true: "yes", false: "no"}[one.Err == nil], from})
		if one.Err != nil && one != r {
			faults = append(faults, one.Err.Error())
		}
	}
	s.list.update(fmt.Sprint(rows, r.ID), func() []fyne.CanvasObject { return s.listing(rows) })
	s.faults.Coloured(map[bool]fyne.ThemeColorName{true: theme.ColorNameError, false: theme.ColorNameWarning}[len(faults) > len(p.plan.Notes)])
	s.faults.Set(firstLines(strings.Join(faults, "\n"), "recording"))
	s.editor.update(fmt.Sprint(r.ID, len(p.plan.Logs), r.Events != nil), func() []fyne.CanvasObject { return s.editFields(r) })
	for i, label := range []string{r.Animal, r.Group, r.Labels.Session} {
		s.labels[i].Entry.SetPlaceHolder(label)
	}
	s.showStatus(r)
	s.clocks.update(fmt.Sprint(r.ID, r.Own, r.Foreign, p.data.Import.Clock.Method), func() []fyne.CanvasObject { return s.clockFields(r) })
	s.aligned.Coloured(theme.ColorNameForeground).Set(r.Clocks())
}

func (s *recordingsStep) showStatus(r *importer.Recording) {
	if r.Err != nil {
		s.status.Coloured(theme.ColorNameError).Set(r.Err.Error())
		return
	}
	a := r.Session.Alignment()
	says := fmt.Sprintf("%s of signal at %s Hz, with %s of %s inside it.", phrase.Duration(a.Seconds), phrase.Number(a.Rate), phrase.Whole(a.Inside), phrase.Count(a.Events, "event"))
	switch signal := &r.Session.Signal; {
	case signal.Spikes:
		says = fmt.Sprintf("%s over %s, with %s.", phrase.Count(len(signal.Times), "spike"), phrase.Duration(a.Seconds), phrase.Count(a.Events, "event"))
	case r.Signal.Untimed:
		says = phrase.Count(a.Events, "event") + ", with no times of their own."
	case len(signal.Times) == 0:
		says = fmt.Sprintf("%s over %s, with no signal.", phrase.Count(a.Events, "event"), phrase.Duration(a.Seconds))
	}
	s.status.Coloured(theme.ColorNameSuccess)
	if store := s.page.window.project; store != nil {
		for _, item := range store.Items() {
			if item.Dataset != nil && item.Dataset.Holds(r) != "" {
				says += " It has been imported before, as " + item.Dataset.Holds(r) + " of " + item.Name + "."
				s.status.Coloured(theme.ColorNameWarning)
			}
		}
	}
	s.status.Set(says + " " + strings.Join(r.Notes, " "))
}

func (s *recordingsStep) namingFields() []fyne.CanvasObject {
	p, options := s.page, form.Options("as the files say")
	var seen []string
	for _, part := range importer.NameParts(p.plan.Recordings[0].Signal.File.Path) {
		if !slices.Contains(seen, part.Text) {
			seen, options = append(seen, part.Text), append(options, form.Option{Value: part.Key, Label: part.Text + " (" + part.Key + ")"})
		}
	}
	naming := &p.data.Import.Naming
	return []fyne.CanvasObject{
		widget.NewSeparator(), form.Heading("3. Recordings"), form.Help("Recordings of one animal are its sessions. Labels can be taken from a part of each file's name."),
		form.Row(p.answers.Choice("Animal from", &naming.Animal, 155, options, nil), p.answers.Choice("Group from", &naming.Group, 155, options, nil),
			p.answers.Choice("Session from", &naming.Session, 155, options, nil)),
	}
}

func (s *recordingsStep) listing(rows [][]string) []fyne.CanvasObject {
	p := s.page
	objects := []fyne.CanvasObject{textGrid(rows, 1, 7, func(column int) bool { return column == 3 || column == 4 })}
	var options []form.Option
	for i, r := range p.plan.Recordings {
		options = append(options, form.Option{Value: r.ID, Label: fmt.Sprintf("%d. %s", i+1, strings.TrimSpace(r.Animal+" "+r.Labels.Session))})
	}
	remove := func(doomed func(*importer.Recording) bool) func() {
		return func() {
			for _, r := range p.plan.Recordings {
				if doomed(r) {
					p.edits[r.ID] = importer.Edit{Removed: true}
				}
			}
			p.survey()
		}
	}
	parts := []fyne.CanvasObject{
		form.Pick("Recording", s.chosen, 230, options, func(id string) {
			s.chosen, p.preview.file = id, nil
			s.show()
			p.preview.show()
		}),
		form.Quiet("Leave it out", theme.DeleteIcon(), remove(func(r *importer.Recording) bool { return r.ID == s.chosen })),
	}
	unready := func(r *importer.Recording) bool { return r.Err != nil }
	if slices.ContainsFunc(p.plan.Recordings, unready) && slices.ContainsFunc(p.plan.Recordings, func(r *importer.Recording) bool { return !unready(r) }) {
		parts = append(parts, form.Quiet("Leave out all not ready", nil, remove(unready)))
	}
	return append(objects, form.Row(parts...))
}

// editing returns a copy of a recording's answers, and a form that puts it back at each change.
func (s *recordingsStep) editing(r *importer.Recording, put func(to, from *importer.Edit)) (*importer.Edit, *form.Form) {
	p, edit := s.page, new(s.page.edits[r.ID])
	return edit, &form.Form{Changed: func(string) {
		kept := p.edits[r.ID]
		put(&kept, edit)
		p.edits[r.ID] = kept
		p.survey()
	}}
}

func (s *recordingsStep) editFields(r *importer.Recording) []fyne.CanvasObject {
	edit, f := s.editing(r, func(to, from *importer.Edit) {
		from.Offset = to.Offset // it has a field of its own
		*to = *from
	})
	s.labels = []*form.Field{f.Text("Its animal", &edit.Animal, 150), f.Text("Its group", &edit.Group, 150), f.Text("Its session", &edit.Session, 150)}
	fields := []fyne.CanvasObject{s.labels[0], s.labels[1], s.labels[2]}
	if logs := s.page.plan.Logs; logs != nil && !slices.Contains(logs, r.Signal) {
		found := "none was matched"
		if r.Events != nil && edit.Events == "" {
			found = r.Events.Name() + " (matched)"
		} else if edit.Events != "" {
			found = "match by name"
		}
		options := append(form.Options(found), form.Option{Value: importer.OwnEvents, Label: "no other file"})
		for _, log := range logs {
			label := log.Name()
			if slices.ContainsFunc(logs, func(other *importer.Part) bool { return other != log && other.Name() == label }) {
				label = filepath.Join(filepath.Base(filepath.Dir(log.File.Path)), label)
			}
			options = append(options, form.Option{Value: log.ID(), Label: label})
		}
		fields = append(fields, f.Choice("Its events are in", &edit.Events, 310, options, nil))
	}
	lines := f.Prose("Typed events: a name and a time in seconds on each line, on the signal's clock", &edit.Typed).Hint("reward, 12.5")
	typed := lines.Alone()
	begin := func() {
		typed.Show()
		s.page.window.body.Refresh() // so that it has a place to scroll to
		s.page.window.Canvas().Focus(lines.Entry)
	}
	if edit.Typed == "" {
		typed.Hide()
	}
	return []fyne.CanvasObject{form.Row(append(fields, form.Quiet("Type or paste events", theme.ContentPasteIcon(), begin))...), typed}
}

func (s *recordingsStep) clockFields(r *importer.Recording) []fyne.CanvasObject {
	if r.Foreign == nil {
		return nil
	}
	p, clock := s.page, &s.page.data.Import.Clock
	f := &form.Form{Changed: func(string) {
		p.preview.clocks = true
		p.survey()
	}}
	fields := []fyne.CanvasObject{f.Choice("The clocks", &clock.Method, 200, []form.Option{
		{Label: "as can be worked out"}, {Value: importer.Shared, Label: "are the same"},
		{Value: importer.Pulses, Label: "share sync pulses"}, {Value: importer.Offset, Label: "differ by a known time"},
	}, nil)}
	switch clock.Method {
	case importer.Pulses:
		fields = append(fields, f.Choice("Pulses with the signal", &clock.SignalPulses, 140, form.Options("look for them", r.Own...), nil),
			f.Choice("Pulses with the events", &clock.EventPulses, 140, form.Options("look for them", r.Foreign...), nil))
	case importer.Offset:
		edit, own := s.editing(r, func(to, from *importer.Edit) { to.Offset = from.Offset })
		text := ""
		if edit.Offset != nil {
			text = phrase.Exact(*edit.Offset)
		}
		fields = append(fields, f.Number("Signal's time at the events' 0 (s)", &clock.Offset), own.Typed("In this recording (s)", nil, 90, text, func(text string) error {
			offset, err := form.ParseNumber(text)
			if edit.Offset = &offset; text == "" {
				edit.Offset, err = nil, nil
			}
			return err
		}).Hint("the same"))
	}
	return []fyne.CanvasObject{widget.NewSeparator(), form.Heading("Clocks"), form.Row(append(fields, form.Quiet("Check the alignment", theme.VisibilityIcon(), func() {
		p.preview.clocks = true
		p.preview.show()
	}))...)}
}
