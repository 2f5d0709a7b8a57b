package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/gui/form"
)

// addChoice puts a choice between two actions before the trial's first outcome, and gives each its own chance of that outcome.
func (p *protocolEditor) addChoice(t *design.TrialType) {
	events := p.design.Names().Events
	choice := design.Step{Kind: eventlog.Action, Name: design.Unused("left", events), Or: []string{design.Unused("right", events)}, Probability: 1, Delay: design.Always(1)}
	at := slices.IndexFunc(t.Steps, func(s design.Step) bool { return s.Kind == eventlog.Outcome })
	if at < 0 {
		at, t.Steps = len(t.Steps), append(t.Steps, design.Outcome("reward", 1))
	}
	better, worse := t.Steps[at], *design.Clone(&t.Steps[at])
	better.If, better.Probability, worse.If, worse.Probability = choice.Name, 0.8, choice.Or[0], 0.2
	t.Steps = slices.Replace(t.Steps, at, at+1, choice, better, worse)
}

// condition offers a step's dependence on the choice before it, if there is one.
func (p *protocolEditor) condition(t *design.TrialType, k int) []fyne.CanvasObject {
	conditions := t.Conditions(k)
	if conditions == nil && t.Steps[k].If == "" {
		return nil
	}
	return []fyne.CanvasObject{form.Row(p.edits.Choice("Only if the choice was", &t.Steps[k].If, 150, form.Options("any", conditions...), nil))}
}

// choice edits an action's alternatives, and the stimulus that may guide the choice among them.
func (p *protocolEditor) choice(s *design.Step) []fyne.CanvasObject {
	f := p.edits
	var row []fyne.CanvasObject
	for i := range s.Or {
		name := f.Name("Or", &s.Or[i], 100, nil, p.renamed)
		f.Register(&s.Or, name)
		row = append(row, name, p.button("", theme.DeleteIcon(), "Remove an alternative", func() {
			if s.Or = slices.Delete(s.Or, i, i+1); len(s.Or) == 0 {
				s.Or, s.Dots = nil, nil
			}
		}))
	}
	row = append(row, p.button("Alternative", theme.ContentAddIcon(), "Add an alternative", func() {
		s.Or = append(s.Or, design.Unused("other", p.design.Names().Events))
	}))
	if judged := s.Dots != nil; s.Or != nil {
		row = append(row, f.Check("Judging moving dots", &judged, func() {
			if s.Dots = nil; judged {
				s.Dots = &design.Dots{Coherence: design.Law{Kind: design.Listed, Values: []float64{0, 0.032, 0.064, 0.128, 0.256, 0.512}}}
			}
			p.fill()
		}))
	}
	d := s.Dots
	if d == nil {
		return []fyne.CanvasObject{form.Row(row...)}
	}
	return []fyne.CanvasObject{
		form.Row(row...), form.Row(p.law("Coherence", "", &d.Coherence)...),
		form.Row(f.Optional("Shown for (s)", &d.Duration, "no limit"), f.Optional("Stop at level", &d.StopAt, "never"),
			f.Optional("Pulse", &d.Pulse, "none"), f.Number("Pulse at (s)", &d.PulseAt), f.Number("Pulse lasts (s)", &d.PulseLasts)),
		form.Help("The correct side is random on each trial. A pulse adds to the coherence toward the first action. " +
			"The dots can also stop when the decision variable reaches a level."),
	}
}
