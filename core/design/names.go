package design

import (
	"slices"
	"strconv"
	"strings"
)

// Names lists what readouts, stimulations and settings can refer to, in order of first mention.
type Names struct {
	Groups, Phases, TrialTypes, Events, Stimulations []string
}

// Names returns the names in the design.
func (d *Design) Names() Names {
	var n Names
	for _, g := range d.Groups {
		n.Groups = append(n.Groups, g.Name)
	}
	for p := range d.phases {
		n.add(p)
	}
	return n
}

// Names returns the names in the phase.
func (p *Phase) Names() Names {
	var n Names
	n.add(p)
	return n
}

func (n *Names) add(p *Phase) {
	n.Phases = appendNew(n.Phases, p.Name)
	for t := range p.trialTypes {
		n.TrialTypes = appendNew(n.TrialTypes, t.Name)
	}
	for step := range p.steps {
		for _, name := range step.Actions() {
			n.Events = appendNew(n.Events, name)
		}
	}
	for _, s := range p.Stimulations {
		n.Stimulations = appendNew(n.Stimulations, s.Name)
	}
}

// renaming is the change from one list of names to another.
type renaming struct {
	gone []string
	to   string // set if one name went and one came
}

func compare(before, after []string) renaming {
	r := renaming{gone: slices.DeleteFunc(slices.Clone(before), func(name string) bool { return slices.Contains(after, name) })}
	came := slices.DeleteFunc(slices.Clone(after), func(name string) bool { return slices.Contains(before, name) })
	if len(r.gone) == 1 && len(came) == 1 {
		r.to = came[0]
	}
	return r
}

func (r renaming) follow(references ...*string) {
	for _, name := range references {
		if r.to != "" && *name == r.gone[0] {
			*name = r.to
		}
	}
}

// followKeys renames or drops the entries whose key is prefix and a name that has gone.
func followKeys[V any](r renaming, entries map[string]V, prefix func(key string) string) {
	for key, value := range entries {
		if p := prefix(key); slices.Contains(r.gone, strings.TrimPrefix(key, p)) && strings.HasPrefix(key, p) {
			delete(entries, key)
			if r.to != "" {
				entries[p+r.to] = value
			}
		}
	}
}

// FollowNames keeps references right after an edit, given the design before it.
// They follow a renamed part; settings and run lengths of a removed part go with it.
func (d *Design) FollowNames(earlier *Design) {
	groups := compare(earlier.Names().Groups, d.Names().Groups)
	for i := range d.Groups {
		if groups.follow(&d.Groups[i].YokedTo); slices.Contains(groups.gone, d.Groups[i].YokedTo) {
			d.Groups[i].YokedTo = ""
		}
	}
	d.yoke()
	defer d.yoke()
	before, after := earlier.Names(), d.Names()
	phases := compare(before.Phases, after.Phases)
	trialTypes := compare(before.TrialTypes, after.TrialTypes)
	events := compare(slices.Concat(before.Events, before.Stimulations), slices.Concat(after.Events, after.Stimulations))
	for i := range d.Readouts {
		r := &d.Readouts[i]
		if groups.follow(&r.Group); slices.Contains(groups.gone, r.Group) {
			r.Group = ""
		}
		for _, s := range r.Selections() {
			phases.follow(&s.Phase)
			trialTypes.follow(&s.TrialType)
			events.follow(&s.Event, &s.Toward, &s.With, &s.After)
			if s.Since != nil {
				events.follow(&s.Since.Event)
			}
			if s.Pair != nil {
				events.follow(&s.Pair.Event)
			}
		}
	}
	d.followInSettings(phases, events)
	if old, now := slices.Collect(earlier.phases), slices.Collect(d.phases); len(old) == len(now) {
		for i, p := range now {
			p.followNames(old[i].Names())
		}
	}
}

func (d *Design) followInSettings(phases, events renaming) {
	bare := func(string) string { return "" }
	scoped := func(key string) string {
		name, _, _ := strings.Cut(key, "@")
		return name + "@"
	}
	follow := func(settings Settings) {
		followKeys(phases, settings, scoped)
		followKeys(events, settings, scoped)
	}
	for _, settings := range d.Settings {
		follow(settings)
	}
	if d.Published == nil {
		return
	}
	followKeys(phases, d.Published.Trials, bare)
	for _, part := range d.Published.Models {
		if part != nil {
			followKeys(phases, part.Trials, bare)
			follow(part.Settings)
		}
	}
}

func (p *Phase) followNames(before Names) {
	after := p.Names()
	trialTypes, events := compare(before.TrialTypes, after.TrialTypes), compare(before.Events, after.Events)
	for i := range p.Stimulations {
		events.follow(&p.Stimulations[i].Event)
		trialTypes.follow(&p.Stimulations[i].TrialType)
	}
	for step := range p.steps {
		events.follow(&step.If)
	}
	for _, s := range p.Streams {
		for i := range s.Avoid {
			events.follow(&s.Avoid[i].Event)
		}
		for i := range s.Sequence {
			trialTypes.follow(&s.Sequence[i])
		}
	}
}

// Unused returns name, with the first number that makes it differ from those taken if it does not already.
func Unused(name string, taken []string) string {
	candidate := name
	for n := 2; slices.Contains(taken, candidate); n++ {
		candidate = name + " " + strconv.Itoa(n)
	}
	return candidate
}
