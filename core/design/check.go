package design

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/readout"
)

// Limits of a design, besides those of its logs.
const (
	MaxParts      = 100 // groups, or phases in a group, streams in a phase, and so on
	maxNameLength = 80
	largestNumber = 10_000_000
)

// Problem is what makes a design impossible.
type Problem struct {
	// Field points to the value at fault, within the design that was checked.
	Field  any
	Where  string // phase "training", trial "A+", reward, delay
	Reason error
}

func (p *Problem) Error() string {
	if p.Where == "" {
		return p.Reason.Error()
	}
	return p.Where + ": " + p.Reason.Error()
}

func called(noun, name string) string { return fmt.Sprintf("%s %q", noun, name) }

// checker keeps the first problem, and the path to the part being checked.
type checker struct {
	problem *Problem
	path    []string
	kinds   map[string]eventlog.Kind
}

func (c *checker) report(field any, label string, reason error) {
	if reason != nil && c.problem == nil {
		where := strings.Trim(strings.Join(c.path, ", ")+", "+label, ", ")
		c.problem = &Problem{Field: field, Where: where, Reason: reason}
	}
}

func (c *checker) require(ok bool, field any, label, format string, args ...any) {
	if !ok {
		c.report(field, label, fmt.Errorf(format, args...))
	}
}

// within checks a part, unless a problem is already known.
func (c *checker) within(part string, check func()) {
	if c.problem != nil {
		return
	}
	if part != "" {
		c.path = append(c.path, part)
		defer func() { c.path = c.path[:len(c.path)-1] }()
	}
	check()
}

func (c *checker) name(name *string, noun string, taken *[]string) {
	c.require(strings.TrimSpace(*name) != "", name, "", "give this %s a name", noun)
	c.require(utf8.RuneCountInString(*name) <= maxNameLength && strings.IndexFunc(*name, unicode.IsControl) < 0,
		name, "", "a name is one line of at most %d letters", maxNameLength)
	if taken != nil {
		c.require(!slices.Contains(*taken, *name), name, "", "another %s is called %q; rename one", noun, *name)
		*taken = append(*taken, *name)
	}
}

func (c *checker) parts(field any, n, least int, noun string) {
	c.require(n >= least, field, "", "add at least one %s", noun)
	c.require(n <= MaxParts, field, "", "there may be at most %d %ss", MaxParts, noun)
}

func (c *checker) number(x *float64, label string, least, most float64) {
	c.require(*x >= least && *x <= most, x, label, "must be from %s to %s", phrase.Number(least), phrase.Whole(int(most)))
}

func (c *checker) seconds(x *float64, label string) { c.number(x, label, 0, largestNumber) }

func (c *checker) count(n *int, label string, most int) {
	c.require(*n >= 0 && *n <= most, n, label, "must be a whole number from 0 to %s", phrase.Whole(most))
}

func (c *checker) law(l *Law, label string, isTime bool) {
	field, err := l.check(isTime)
	c.report(field, label, err)
}

// Check returns the first *Problem of the design, or nil. Models check their own settings.
func (d *Design) Check() error {
	c := &checker{kinds: map[string]eventlog.Kind{}}
	c.parts(&d.Groups, len(d.Groups), 1, "group")
	var names []string
	for i := range d.Groups {
		g, where := &d.Groups[i], ""
		if c.name(&g.Name, "group", &names); len(d.Groups) > 1 {
			where = called("group", g.Name)
		}
		leader := d.Group(g.YokedTo)
		c.require(g.YokedTo == "" || leader != nil && leader.YokedTo == "", &g.YokedTo, where, "it must be yoked to a group that is not itself yoked")
		c.within(where, func() { c.group(g) })
	}
	c.readouts(d.Readouts, names)
	if d.Licking != (Licking{}) {
		c.number(&d.Licking.Cost, "cost of licking", -largestNumber, largestNumber)
		c.number(&d.Licking.Temperature, "temperature of licking", 0.001, largestNumber)
	}
	if d.Published != nil {
		c.within("as published", func() { c.preset(d) })
	}
	return c.result()
}

func (c *checker) group(g *Group) {
	c.parts(&g.Phases, len(g.Phases), 1, "phase")
	var names []string
	for i := range g.Phases {
		p := &g.Phases[i]
		c.name(&p.Name, "phase", &names)
		c.within(called("phase", p.Name), func() { c.phase(p) })
	}
	c.within("", func() { c.choosing(g) })
	c.within("", func() { c.size(g) })
}

// size refuses a group whose logs would pass their limits.
func (c *checker) size(g *Group) {
	sessions, types := 0, g.Types()
	var total Expectation
	for i := range g.Phases {
		p := &g.Phases[i]
		sessions += p.Sessions
		for _, s := range p.Stimulations {
			types = appendNew(types, eventlog.Type{Name: s.Name, Kind: eventlog.Stimulation})
		}
		total.add(p.Expect(), 1)
		c.require(total.Events <= eventlog.MaxEvents, &p.Sessions, called("phase", p.Name),
			"this makes over %s events for one animal; use fewer trials or sessions, or a longer background interval",
			phrase.Whole(eventlog.MaxEvents))
		c.require(total.Seconds <= eventlog.MaxSeconds, &p.Sessions, called("phase", p.Name),
			"this makes the experiment last over three years; use fewer trials or shorter intervals")
		c.require(sessions < eventlog.MaxLabels, &p.Sessions, called("phase", p.Name), "there are too many sessions in all")
	}
	c.require(len(types) <= eventlog.MaxTypes, &g.Name, "", "there are over %d different events; merge some", eventlog.MaxTypes)
	c.require(total.Events > 0 && len(g.Types()) > 0, &g.Phases[0].Sessions, "", "nothing happens; give a phase a session with a cue or an outcome")
}

func (c *checker) phase(p *Phase) {
	c.count(&p.Sessions, "sessions", eventlog.MaxLabels-1)
	c.parts(&p.Streams, len(p.Streams), 1, "stream")
	var trialTypes []string
	events := p.Names().Events
	for i := range p.Streams {
		s, where := &p.Streams[i], ""
		if len(p.Streams) > 1 {
			where = fmt.Sprintf("stream %d", i+1)
		}
		c.require(i > 0 || !s.Background, &s.Background, where, "the first stream sets the session's length, so it cannot be background")
		c.within(where, func() { c.stream(s, &trialTypes, events) })
	}
	c.parts(&p.Stimulations, len(p.Stimulations), 0, "stimulation")
	for i := range p.Stimulations {
		s := &p.Stimulations[i]
		c.name(&s.Name, "stimulation", nil)
		c.within(s.Name, func() { c.stimulation(s, trialTypes, events) })
	}
}

func (c *checker) stream(s *Stream, trialTypes *[]string, events []string) {
	c.law(&s.Interval, "interval", true)
	c.seconds(&s.Pause, "pause")
	c.seconds(&s.Start, "start")
	c.parts(&s.Trials, len(s.Trials), 1, "trial type")
	first := len(*trialTypes)
	for i := range s.Trials {
		t := &s.Trials[i]
		c.name(&t.Name, "trial type", trialTypes)
		c.within(called("trial", t.Name), func() { c.trialType(t) })
	}
	for i := range s.Avoid {
		a := &s.Avoid[i]
		c.require(a.Event == "" || slices.Contains(events, a.Event), &a.Event, "avoid", "this phase has no event %q", a.Event)
		c.seconds(&a.Before, "avoid, before")
		c.seconds(&a.After, "avoid, after")
	}
	c.within("", func() {
		c.require(s.Count() > 0, &s.Trials[0].Count, "", "at least one trial type needs a count above 0")
		c.require(s.perTrial().Seconds >= 0.001, &s.Interval.Mean, "interval", "trials would all fall at one moment; make it above 0")
		c.order(s, (*trialTypes)[first:])
	})
}

func (c *checker) order(s *Stream, names []string) {
	c.require(s.Order == "" || slices.Contains(Orders, s.Order), &s.Order, "order", "must be %s", phrase.List(Orders, "or"))
	for i := range s.Trials {
		t := &s.Trials[i]
		if t.Replaces != "" && c.problem == nil && s.Count() <= eventlog.MaxEvents {
			c.require(slices.Contains(t.Replaces.Among(s.Count()), true), &t.Replaces, called("trial", t.Name),
				"a session has only %s, so it replaces none", phrase.Count(s.Count(), "trial"))
		}
		c.require(s.Order != Written || t.Replaces != "" || t.Count == 0 || slices.Contains(s.Sequence, t.Name),
			&s.Sequence, "sequence", "it never mentions %s; add it, or set its count to 0", t.Name)
	}
	for _, name := range s.Sequence {
		c.require(s.Order != Written || slices.Contains(names, name), &s.Sequence, "sequence", "there is no trial type %q", name)
	}
}

func (c *checker) trialType(t *TrialType) {
	c.count(&t.Count, "count", eventlog.MaxEvents)
	c.report(&t.Replaces, "replaces", t.Replaces.Check())
	c.parts(&t.Steps, len(t.Steps), 0, "step")
	for i := range t.Steps {
		s := &t.Steps[i]
		c.name(&s.Name, s.Kind.String(), nil)
		c.kind(&s.Name, s.Kind)
		c.choice(t, i)
		c.law(&s.Delay, s.Name+", delay", true)
		c.seconds(&s.Duration, s.Name+", duration")
		c.number(&s.Probability, s.Name+", probability", 0, 1)
		if s.Kind == eventlog.Outcome {
			c.law(&s.Magnitude, s.Name+", magnitude", false)
			c.require(slices.Contains(Omissions, s.Omission), &s.Omission, s.Name+", omission", "must be %s", phrase.List(Omissions, "or"))
		}
	}
}

// kind requires a name to play one part throughout the design.
func (c *checker) kind(name *string, kind eventlog.Kind) {
	earlier, known := c.kinds[*name]
	c.require(!known || earlier == kind, name, "", "%q is used both as %s and as %s; rename one", *name, earlier, kind)
	c.kinds[*name] = kind
}

func (c *checker) stimulation(s *Stimulation, trialTypes, events []string) {
	c.kind(&s.Name, eventlog.Stimulation)
	c.require(slices.Contains(events, s.Event), &s.Event, "event", "this phase has no event %q", s.Event)
	c.require(s.TrialType == "" || slices.Contains(trialTypes, s.TrialType), &s.TrialType, "trial type",
		"this phase has no trial type %q", s.TrialType)
	c.report(&s.Trials, "trials", s.Trials.Check())
	c.number(&s.Offset, "offset", -3600, 3600)
	c.number(&s.Duration, "duration", 0, 3600)
	c.number(&s.Level, "level", -1000, 1000)
	if s.EndLevel != nil {
		c.number(s.EndLevel, "end level", -1000, 1000)
		c.require(s.Duration > 0, &s.Duration, "duration", "a ramp needs a duration above 0")
	}
}

// CheckReadouts returns the first *Problem of some readouts, or nil.
func CheckReadouts(readouts []readout.Readout, groups []string) error {
	c := &checker{}
	c.readouts(readouts, groups)
	return c.result()
}

func (c *checker) result() error {
	if c.problem == nil {
		return nil
	}
	return c.problem
}

func (c *checker) readouts(readouts []readout.Readout, groups []string) {
	c.parts(nil, len(readouts), 0, "readout")
	var names []string
	for i := range readouts {
		r := &readouts[i]
		c.name(&r.Name, "readout", &names)
		c.report(&r.Statistic, called("readout", r.Name), r.Check())
		c.require(r.Group == "" || slices.Contains(groups, r.Group), &r.Group, called("readout", r.Name), "there is no group %q", r.Group)
		c.require(!math.IsNaN(r.Reference+r.Threshold), &r.Reference, called("readout", r.Name), "its numbers must be finite")
		for _, s := range r.Selections() {
			c.report(&s.Trials, called("readout", r.Name), s.Trials.Check())
			c.report(s, called("readout", r.Name), s.Check())
		}
	}
}

func (c *checker) preset(d *Design) {
	phases := d.Names().Phases
	for _, model := range append([]string{""}, slices.Sorted(maps.Keys(d.Published.Models))...) {
		trials := d.Published.For(model).Trials
		for _, phase := range slices.Sorted(maps.Keys(trials)) {
			c.require(slices.Contains(phases, phase), d.Published, model, "there is no phase %q", phase)
			c.require(trials[phase] >= 0 && trials[phase] <= eventlog.MaxEvents, d.Published, model,
				"phase %s must have from 0 to %s trials", phase, phrase.Whole(eventlog.MaxEvents))
		}
		for i := range d.Groups {
			c.within(model, func() { c.size(d.Groups[i].Resized(trials)) })
		}
	}
	if c.problem != nil {
		c.problem.Field = d.Published
	}
}

// AsProblem returns the Problem in err, or nil.
func AsProblem(err error) *Problem {
	var problem *Problem
	errors.As(err, &problem)
	return problem
}
