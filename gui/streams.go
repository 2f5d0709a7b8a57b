package gui

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/gui/form"
)

func (p *protocolEditor) addStream(background bool) {
	phase, outcome := p.phase(), "reward"
	for _, t := range slices.Backward(p.group().Types()) {
		if t.Kind == eventlog.Outcome {
			outcome = t.Name
		}
	}
	names := phase.Names()
	stream := design.Stream{Interval: design.Law{Kind: design.Exponential, Mean: 30}, Overlap: true, Background: background}
	trial := design.TrialType{Name: "background", Count: 1, Steps: []design.Step{design.Outcome(outcome, 0)}}
	if !background {
		cue := p.freshCue()
		trial = design.TrialType{Name: cue, Count: phase.Streams[0].Count(), Steps: []design.Step{design.Cue(cue)}}
	}
	trial.Name = design.Unused(trial.Name, names.TrialTypes)
	stream.Trials = []design.TrialType{trial}
	phase.Streams = append(phase.Streams, stream)
}

// freshCue returns the first letter that names no event.
func (p *protocolEditor) freshCue() string {
	events := p.design.Names().Events
	for letter := 'A'; letter <= 'Z'; letter++ {
		if !slices.Contains(events, string(letter)) {
			return string(letter)
		}
	}
	return design.Unused("cue", events)
}

var orders = []form.Option{{Value: "", Label: "shuffled"}, {Value: design.Blocked, Label: "in blocks"}, {Value: design.Written, Label: "as written"}}

func (p *protocolEditor) stream(i int) []fyne.CanvasObject {
	f, phase := p.edits, p.phase()
	s, title := &phase.Streams[i], "Trials"
	if s.Order == design.Shuffled {
		s.Order = ""
	}
	var remove fyne.CanvasObject
	options := []fyne.CanvasObject{f.Choice("Order", &s.Order, 105, orders, p.fill), f.Check("Trials may overlap", &s.Overlap, nil)}
	if i > 0 {
		title, remove = "Stream "+strconv.Itoa(i+1)+", alongside the trials above", remover(p, "stream", &phase.Streams, i, 1)
		options = append(options, f.Check("Lasts as long as the others", &s.Background, p.fill))
	}
	timing := append(p.law("Interval", " (s)", &s.Interval), f.Number("Pause (s)", &s.Pause))
	parts := []fyne.CanvasObject{
		widget.NewSeparator(), form.Border(nil, nil, nil, remove, form.Heading(title)), form.Row(timing...),
		form.Row(append([]fyne.CanvasObject{f.Number("Lead-in (s)", &s.Start)}, options...)...),
		form.Help("The interval comes before each trial, the pause after it, and the lead-in once a session. " +
			"Overlapping trials are timed from start to start."),
		p.dependent(func() []fyne.CanvasObject { return append(p.sequence(s), p.avoidances(s)...) }),
	}
	for t := range s.Trials {
		parts = append(parts, p.trialCard(s, t))
	}
	buttons := container.NewHBox(p.adder("Trial type", func() {
		cue := p.freshCue()
		name := design.Unused(cue, phase.Names().TrialTypes)
		s.Trials = append(s.Trials, design.TrialType{Name: name, Count: max(1, s.Trials[0].Count), Steps: []design.Step{design.Cue(cue)}})
		if s.Order == design.Written {
			s.Sequence = append(s.Sequence, name)
		}
	}))
	if len(phase.Streams) > 1 {
		buttons.Add(p.adder("Exclusion window", func() { s.Avoid = append(s.Avoid, design.Avoidance{Before: 5, After: 10}) }))
	}
	return append(parts, buttons)
}

func (p *protocolEditor) sequence(s *design.Stream) []fyne.CanvasObject {
	if s.Order != design.Written {
		return nil
	}
	if len(s.Sequence) == 0 {
		for _, t := range s.Trials {
			s.Sequence = append(s.Sequence, t.Name)
		}
	}
	return []fyne.CanvasObject{p.edits.Typed("Sequence of trial types, with commas; it repeats until the counts are used up",
		&s.Sequence, form.Wide, strings.Join(s.Sequence, ", "), func(text string) error {
			s.Sequence = nil
			for name := range strings.SplitSeq(text, ",") {
				if name = strings.TrimSpace(name); name != "" {
					s.Sequence = append(s.Sequence, name)
				}
			}
			return nil
		}).Alone()}
}

func (p *protocolEditor) avoidances(s *design.Stream) []fyne.CanvasObject {
	var rows []fyne.CanvasObject
	for i := range s.Avoid {
		f, a := p.edits, &s.Avoid[i]
		rows = append(rows, form.Row(f.Choice("Leave out trials near", &a.Event, form.Medium, form.Options("any cue", p.phase().Names().Events...), nil),
			f.Number("Before (s)", &a.Before), f.Number("After (s)", &a.After), remover(p, "exclusion window", &s.Avoid, i, 0)))
	}
	return rows
}

var laws = []form.Option{
	{Value: design.Fixed, Label: "fixed"}, {Value: design.Uniform, Label: "uniform"}, {Value: design.Exponential, Label: "exponential"},
	{Value: design.Clipped, Label: "exp., clipped"}, {Value: design.Redrawn, Label: "exp., redrawn"}, {Value: design.Listed, Label: "from a list"},
}

// law edits a fixed or drawn quantity. Changing its kind keeps its mean.
func (p *protocolEditor) law(label, unit string, l *design.Law) []fyne.CanvasObject {
	f, kind, width := p.edits, l.Kind, float32(120)
	if kind == design.Fixed {
		width = 68
	}
	choice := f.Choice(label, &kind, width, laws, func() {
		*l = l.As(kind)
		p.fill()
	})
	f.Register(&l.Kind, choice)
	switch l.Kind {
	case design.Fixed:
		value := f.Number(strings.TrimSpace(unit), &l.Mean)
		value.Entry.Label = label + unit
		return []fyne.CanvasObject{choice, value}
	case design.Uniform:
		return []fyne.CanvasObject{choice, f.Number("From"+unit, &l.Min), f.Number("To"+unit, &l.Max)}
	case design.Exponential:
		return []fyne.CanvasObject{choice, f.Number("Mean"+unit, &l.Mean)}
	case design.Listed:
		return []fyne.CanvasObject{choice, f.Numbers("Values"+unit, &l.Values), f.Numbers("Weights", &l.Weights).Hint("equal")}
	}
	return []fyne.CanvasObject{choice, f.Number("Mean"+unit, &l.Mean), f.Number("Least"+unit, &l.Min), f.Optional("Most"+unit, &l.Max, "3 × mean")}
}

func (p *protocolEditor) trialCard(s *design.Stream, i int) fyne.CanvasObject {
	f, t := p.edits, &s.Trials[i]
	taken := func() []string { return p.phase().Names().TrialTypes }
	count, probe := "Per session", t.Replaces != ""
	if s.Background {
		count = "Share"
	}
	amount := f.Whole(count, &t.Count, 0, eventlog.MaxEvents)
	if probe {
		amount = picksField(f, "Replaces trials", &t.Replaces)
	}
	rows := []fyne.CanvasObject{form.Row(f.Name("Trial type", &t.Name, form.Medium, taken, p.renamed), amount,
		f.Check("Probe", &probe, func() {
			if t.Replaces, t.Count = "", max(1, t.Count); probe {
				t.Replaces, t.Count = "last 1", 0
			}
			p.fill()
		}),
		p.button("Copy", theme.ContentCopyIcon(), "Copy trial type", func() {
			twin := design.Clone(t)
			twin.Name = design.Unused(t.Name, taken())
			s.Trials = slices.Insert(s.Trials, i+1, *twin)
		}),
		remover(p, "trial type", &s.Trials, i, 1))}
	for k := range t.Steps {
		rows = append(rows, widget.NewSeparator(), p.step(t, k))
	}
	add := func(words string, step func() design.Step) fyne.CanvasObject {
		return p.button(words, theme.ContentAddIcon(), "Add "+words, func() { t.Steps = append(t.Steps, step()) })
	}
	return form.Card(append(rows, container.NewHBox(
		add("Cue", func() design.Step { return design.Cue(p.freshCue()) }),
		add("Outcome", func() design.Step { return design.Outcome("reward", float64(min(len(t.Steps), 1))) }),
		p.button("Choice", theme.ContentAddIcon(), "Add Choice", func() { p.addChoice(t) })))...)
}

var (
	stepKinds = form.Options("", eventlog.KindNames[:eventlog.Outcome+1]...)
	omissions = []form.Option{
		{Value: design.Marked, Label: "mark the omission"}, {Value: design.Sampled, Label: "notice it at times"},
		{Value: design.Silent, Label: "mark nothing"}, {Value: design.Skipped, Label: "skip its delay too"},
	}
)

func (p *protocolEditor) step(t *design.TrialType, k int) fyne.CanvasObject {
	f, s := p.edits, &t.Steps[k]
	kind := s.Kind.String()
	first := []fyne.CanvasObject{
		f.Choice("Step "+strconv.Itoa(k+1), &kind, 88, stepKinds, func() {
			s.Kind, s.Magnitude, s.Omission = eventlog.Kind(slices.Index(eventlog.KindNames, kind)), design.Law{}, ""
			s.Or, s.Dots = nil, nil
			if s.Kind == eventlog.Outcome {
				s.Magnitude, s.Omission = design.Always(1), design.Marked
			}
			p.fill()
		}),
		f.Name("Name", &s.Name, 86, nil, p.renamed),
	}
	if k > 0 || s.Kind != eventlog.Cue || !s.Delay.IsZero() {
		first = append(first, p.law("Delay", " (s)", &s.Delay)...)
	}
	rest := []fyne.CanvasObject{f.Number("Lasts (s)", &s.Duration), f.Number("Probability", &s.Probability)}
	buttons := container.NewHBox(remover(p, "step", &t.Steps, k, 0))
	if k > 0 {
		buttons.Objects = slices.Insert(buttons.Objects, 0, fyne.CanvasObject(p.button("", theme.MoveUpIcon(), "Move step", func() {
			t.Steps[k-1], t.Steps[k] = t.Steps[k], t.Steps[k-1]
			t.Steps[k-1].Delay, t.Steps[k].Delay = t.Steps[k].Delay, t.Steps[k-1].Delay
		})))
	}
	rows := container.NewVBox()
	if s.Kind == eventlog.Outcome {
		rest = append(append(rest, p.law("Size", "", &s.Magnitude)...), f.Choice("When it does not come", &s.Omission, 150, omissions, nil))
		rows.Objects = []fyne.CanvasObject{form.Border(nil, nil, nil, container.NewVBox(buttons), form.Row(first...)), form.Row(rest...)}
	} else {
		rows.Add(form.Border(nil, nil, nil, container.NewVBox(buttons), form.Row(append(first, rest...)...)))
	}
	if rows.Add(p.dependent(func() []fyne.CanvasObject { return p.condition(t, k) })); s.Kind == eventlog.Action {
		rows.Objects = append(rows.Objects, p.choice(s)...)
	}
	if k == 1 {
		rows.Add(form.Help("Delays count from the previous step's start. Delay 0 makes a compound; size below 0 is aversive."))
	}
	return rows
}

func (p *protocolEditor) addStimulation() {
	phase, event := p.phase(), ""
	if events := phase.Names().Events; events != nil {
		event = events[len(events)-1]
	}
	phase.Stimulations = append(phase.Stimulations, design.Stimulation{Name: "laser", Event: event, Level: -0.5})
}

func (p *protocolEditor) stimulations() []fyne.CanvasObject {
	f, phase := p.edits, p.phase()
	names := phase.Names()
	var cards []fyne.CanvasObject
	for i := range phase.Stimulations {
		s := &phase.Stimulations[i]
		ramp := s.EndLevel != nil
		level := []fyne.CanvasObject{
			f.Number("Offset (s)", &s.Offset), f.Number("Lasts (s)", &s.Duration), f.Number("Level", &s.Level),
			f.Check("Ramp", &ramp, func() {
				if s.EndLevel = nil; ramp {
					s.EndLevel = new(0.0)
				}
				p.fill()
			}),
		}
		if ramp {
			level = append(level, f.Number("End level", s.EndLevel))
		}
		cards = append(cards, form.Card(
			form.Row(f.Name("Stimulation", &s.Name, 90, nil, nil), f.Choice("At", &s.Event, 110, form.Options("", names.Events...), nil),
				f.Choice("In trial type", &s.TrialType, 110, form.Options("any", names.TrialTypes...), nil), picksField(f, "On which of those", &s.Trials),
				remover(p, "stimulation", &phase.Stimulations, i, 0)),
			form.Row(level...),
			form.Help("Dopamine is held at the level, in reward units: negative inhibits. With no duration, only the event itself is held.")))
	}
	return cards
}
