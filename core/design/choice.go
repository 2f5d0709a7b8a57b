package design

import (
	"slices"

	"crucis/core/eventlog"
	"crucis/core/phrase"
)

// Dots makes a choice between two actions turn on a noisy stimulus. On each trial one of them, at random, is correct.
type Dots struct {
	Coherence         Law `yaml:"coherence"` // 0 to 1
	eventlog.Evidence `yaml:",inline"`
}

// What Step.If can name after a choice with Dots, besides an action.
const (
	Correct = "correct"
	Wrong   = "wrong"
)

// Chooser picks one of the actions offered, given the log so far, and says how long that took.
type Chooser func(log *eventlog.Log, offer *eventlog.Offer) (choice int, reactionTime float64)

// Actions returns the step's name and its alternatives.
func (s *Step) Actions() []string { return append([]string{s.Name}, s.Or...) }

// Conditions lists what a later step of the trial may depend on.
func (t *TrialType) Conditions(step int) []string {
	for _, s := range t.Steps[:step] {
		if s.Dots != nil {
			return append(s.Actions(), Correct, Wrong)
		} else if s.Or != nil {
			return s.Actions()
		}
	}
	return nil
}

// HasChoices reports whether some group has a choice to make.
func (d *Design) HasChoices() bool {
	return slices.ContainsFunc(d.Groups, func(g Group) bool { return g.Choices() != nil })
}

// Choices returns the phase's steps that offer a choice.
func (p *Phase) Choices() []*Step {
	var choices []*Step
	for step := range p.steps {
		if step.Or != nil {
			choices = append(choices, step)
		}
	}
	return choices
}

// Choices returns the group's steps that offer a choice.
func (g *Group) Choices() []*Step {
	var choices []*Step
	for i := range g.Phases {
		choices = append(choices, g.Phases[i].Choices()...)
	}
	return choices
}

// Reversed returns a copy of the phase in which what followed each choice's first action follows its second, and the reverse.
func (p *Phase) Reversed() *Phase {
	reversed := Clone(p)
	for t := range reversed.trialTypes {
		for i := range t.Steps {
			if pair := t.Conditions(i); pair != nil && slices.Contains(pair[:2], t.Steps[i].If) {
				t.Steps[i].If = pair[1-slices.Index(pair, t.Steps[i].If)]
			}
		}
	}
	return reversed
}

// yoke gives each yoked group the phases of the one that it follows.
func (d *Design) yoke() {
	for i := range d.Groups {
		if g := &d.Groups[i]; g.YokedTo != "" && d.Group(g.YokedTo) != nil {
			g.Phases = Clone(d.Group(g.YokedTo)).Phases
		}
	}
}

// UnmarshalYAML fills in the yoked groups, whose phases a file leaves out.
func (d *Design) UnmarshalYAML(decode func(any) error) error {
	type plain Design
	err := decode((*plain)(d))
	d.yoke()
	return err
}

// MarshalYAML leaves out a yoked group's phases.
func (g Group) MarshalYAML() (any, error) {
	type plain Group
	if g.YokedTo != "" {
		g.Phases = nil
	}
	return plain(g), nil
}

// choose settles a choice, which delays its event by the reaction time. It returns what later steps may depend on.
func (g *generator) choose(r *running, step *readyStep, e *eventlog.Event) (conditions [2]string) {
	offer, detail, favoured := eventlog.Offer{Actions: step.offered}, eventlog.Detail{Offered: step.offered}, -1
	if step.Dots != nil {
		favoured = r.chance.IntN(2)
		offer.Evidence, offer.Coherence = &step.Dots.Evidence, step.coherence.draw(r.chance)*float64(1-2*favoured)
	}
	choice := r.chance.IntN(len(step.offered))
	if g.chooser != nil {
		choice, detail.ReactionTime = g.chooser(g.log, &offer)
	}
	detail.Seen, detail.Coherence, detail.Correct = step.Dots != nil, offer.Coherence, choice == favoured
	e.Type, e.Time, e.Detail = step.offered[choice], e.Time+detail.ReactionTime, g.log.AddDetail(detail)
	if conditions[0] = g.log.Types[e.Type].Name; detail.Correct {
		conditions[1] = Correct
	} else if detail.Seen {
		conditions[1] = Wrong
	}
	return conditions
}

// liveStimulation is given as its events happen, so that it can shape the choices that follow.
type liveStimulation struct {
	*Stimulation
	chosen []bool
	seen   int
}

func (g *generator) prepareLive(p *Phase) {
	g.live = nil
	for i := 0; p.Choices() != nil && i < len(p.Stimulations); i++ {
		most := p.Sessions * p.Streams[0].Count() * len(slices.Collect(p.steps))
		g.live = append(g.live, liveStimulation{Stimulation: &p.Stimulations[i], chosen: p.Stimulations[i].Trials.Among(most)})
	}
}

func (g *generator) stimulateLive(e eventlog.Event) {
	for i := range g.live {
		s := &g.live[i]
		if g.log.Find(s.Event, false) == int(e.Type) && (s.TrialType == "" || s.TrialType == g.log.TrialTypes[e.TrialType]) {
			if s.seen++; s.chosen[s.seen-1] {
				g.log.Events = append(g.log.Events, g.stimulation(s.Stimulation, e))
			}
		}
	}
}

func (c *checker) choice(t *TrialType, i int) {
	s := &t.Steps[i]
	if conditions := t.Conditions(i); conditions == nil {
		c.require(s.If == "", &s.If, s.Name, "it depends on %q, but no choice comes before it", s.If)
	} else {
		c.require(s.If == "" || slices.Contains(conditions, s.If), &s.If, s.Name, "it can depend on %s, not on %q", phrase.List(conditions, "or"), s.If)
		c.require(s.Or == nil, &s.Or, s.Name, "a trial can have only one choice")
	}
	c.require(s.Or == nil || s.Kind == eventlog.Action && s.Probability == 1, &s.Or, s.Name, "only an action of probability 1 can have alternatives")
	taken := []string{s.Name}
	for k := range s.Or {
		c.name(&s.Or[k], "action", &taken)
		c.kind(&s.Or[k], eventlog.Action)
	}
	if d := s.Dots; d != nil {
		c.require(len(s.Or) == 1, &s.Or, s.Name, "a stimulus to judge needs a choice between exactly two actions")
		if c.law(&d.Coherence, "coherence", false); c.problem == nil {
			least, greatest := d.Coherence.Bounds()
			c.require(least >= 0 && greatest <= 1, &d.Coherence.Kind, "coherence", "must be from 0 to 1")
		}
		c.number(&d.Duration, "viewing time", 0, 60)
		c.number(&d.Pulse, "pulse", -1, 1)
		c.number(&d.PulseAt, "pulse", 0, 60)
		c.number(&d.PulseLasts, "pulse", 0, 60)
		c.number(&d.StopAt, "stopping level", 0, 100)
	}
}

// choosing checks what the animal's own choices rule out: anything that would have to know them in advance.
func (c *checker) choosing(g *Group) {
	for i := range g.Phases {
		p := &g.Phases[i]
		where, chooses := called("phase", p.Name), p.Choices() != nil
		c.require(!chooses || len(p.Streams) == 1 && !p.Streams[0].Overlap, &p.Streams[0].Overlap, where,
			"a phase with choices needs one stream of trials that do not overlap")
		for step := range p.steps {
			c.require(!chooses || step.Omission != Sampled, &step.Omission, where, "with choices, omissions are noticed always or never")
		}
		for k := range p.Stimulations {
			s := &p.Stimulations[k]
			c.require(s.Offset == 0 || g.Choices() == nil, &s.Offset, where, "with choices, a stimulation starts at its event; set the offset to 0")
			c.require(!chooses || !s.Trials.CountsBack(), &s.Trials, where, "with choices, the last trials are not known in advance; give their numbers")
		}
	}
}

// Placed is a step with the earliest and latest likely time of its onset, from the trial's start.
type Placed struct {
	*Step
	Earliest, Latest float64
}

// Layout places a trial's steps. Those that depend on a choice follow the earlier ones of their own branch.
func (t *TrialType) Layout() []Placed {
	placed := make([]Placed, len(t.Steps))
	for i := range t.Steps {
		p := Placed{Step: &t.Steps[i]}
		for _, before := range placed[:i] {
			if p.If == "" || before.If == "" || before.If == p.If {
				p.Earliest, p.Latest = before.Earliest, before.Latest
			}
		}
		least, greatest := p.Delay.Bounds()
		placed[i] = Placed{p.Step, p.Earliest + least, p.Latest + greatest}
	}
	return placed
}
