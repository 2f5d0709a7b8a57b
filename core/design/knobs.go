package design

import (
	"fmt"
	"math"
	"slices"
)

// Knob is a number of a design that a sweep can turn. One knob moves the like-named field of every group.
type Knob struct {
	Name  string // "training, A+: delay to reward"
	Unit  string
	Value float64 // in the first group that has it
	Most  float64 // its largest valid value
	Whole bool
	set   []func(float64)
}

// Set moves the knob in the design that it came from, which must then be checked.
func (k *Knob) Set(x float64) {
	for _, set := range k.set {
		set(x)
	}
}

type knobs []Knob

func (all *knobs) add(k Knob, set func(float64)) {
	i := slices.IndexFunc(*all, func(known Knob) bool { return known.Name == k.Name })
	if i < 0 {
		i, *all = len(*all), append(*all, k)
	}
	(*all)[i].set = append((*all)[i].set, set)
}

func (all *knobs) number(name, unit string, field *float64, most float64) {
	all.add(Knob{Name: name, Unit: unit, Value: *field, Most: most}, func(x float64) { *field = x })
}

func (all *knobs) count(name string, field *int) {
	all.add(Knob{Name: name, Value: float64(*field), Most: largestNumber, Whole: true}, func(x float64) { *field = int(math.Round(x)) })
}

// law turns the law's nominal mean, and scales its bounds and values with it.
func (all *knobs) law(name, unit string, l *Law) {
	mean, original := l.nominal(), *l
	all.add(Knob{Name: name, Unit: unit, Value: mean, Most: largestNumber}, func(x float64) {
		if original.Kind == Fixed || mean == 0 {
			*l = Always(x)
			return
		}
		*l = original
		l.Mean, l.Min, l.Max, l.Values = l.Mean*x/mean, l.Min*x/mean, l.Max*x/mean, slices.Clone(l.Values)
		for i := range l.Values {
			l.Values[i] *= x / mean
		}
	})
}

// Knobs lists the design's numbers.
func (d *Design) Knobs() []Knob {
	var all knobs
	for p := range d.phases {
		all.count(p.Name+": sessions", &p.Sessions)
		for i := range p.Streams {
			s, where := &p.Streams[i], p.Name
			if i > 0 {
				where = fmt.Sprintf("%s, stream %d", p.Name, i+1)
			}
			all.law(where+": interval", "s", &s.Interval)
			all.number(where+": pause", "s", &s.Pause, largestNumber)
		}
		for t := range p.trialTypes {
			all.trialType(p.Name+", "+t.Name+": ", t)
		}
		for i := range p.Stimulations {
			s := &p.Stimulations[i]
			where := p.Name + ", " + s.Name + ": "
			all.number(where+"level", "", &s.Level, 1000)
			all.number(where+"offset", "s", &s.Offset, 3600)
			all.number(where+"duration", "s", &s.Duration, 3600)
		}
	}
	return all
}

func (all *knobs) trialType(where string, t *TrialType) {
	if t.Replaces == "" {
		all.count(where+"trials per session", &t.Count)
	}
	var names []string
	for i := range t.Steps {
		s := &t.Steps[i]
		name := s.Name
		if s.If != "" {
			name += " after " + s.If
		}
		name = Unused(name, names)
		names = append(names, name)
		if i > 0 {
			all.law(where+"delay to "+name, "s", &s.Delay)
		}
		all.number(where+"probability of "+name, "", &s.Probability, 1)
		if s.Omission != "" {
			all.law(where+"size of "+name, "", &s.Magnitude)
		} else {
			all.number(where+"duration of "+name, "s", &s.Duration, largestNumber)
		}
	}
}
