package design

import (
	"slices"

	"crucis/core/eventlog"
)

// Expectation is the size of a phase or group on average. It ignores probes and
// Avoid, so it is an upper estimate where trials are deleted. Trials leaves out
// background streams, and Events counts a blank trial as one.
type Expectation struct {
	Seconds, Trials, Outcomes, Events float64
}

// perTrial returns the stream's expectation for one trial and its interval.
func (s *Stream) perTrial() Expectation {
	e := Expectation{Seconds: s.Interval.Expected() + s.Pause, Trials: 1}
	total := float64(s.Count())
	for _, t := range s.Trials {
		if t.Replaces != "" {
			continue
		}
		share, onset, end := float64(t.Count)/total, 0.0, 0.0
		e.Events += share * float64(max(1, len(t.Steps)))
		for _, step := range t.Steps {
			delay, chance := step.Delay.Expected(), step.Probability
			if step.If != "" {
				delay, chance = delay/2, chance/2 // as if the choice were even
			}
			if step.Omission == Skipped {
				delay *= step.Probability
			}
			onset += delay
			end = max(end, onset+step.Duration)
			if step.Kind == eventlog.Outcome {
				e.Outcomes += share * chance
			}
		}
		if !s.Overlap {
			e.Seconds += share * end
		}
	}
	return e
}

// Expect returns the expectation over all the phase's sessions.
func (p *Phase) Expect() Expectation {
	var session Expectation
	for i := range p.Streams {
		if s := &p.Streams[i]; !s.Background {
			session.Seconds = max(session.Seconds, s.Start+float64(s.Count())*s.perTrial().Seconds)
		}
	}
	for i := range p.Streams {
		s := &p.Streams[i]
		each, n := s.perTrial(), float64(s.Count())
		if s.Background {
			n, each.Trials = session.Seconds/each.Seconds, 0
		}
		each.Seconds = 0
		session.add(each, n)
	}
	session.Events *= float64(1 + len(p.Stimulations))
	var all Expectation
	all.add(session, float64(p.Sessions))
	return all
}

// Expect returns the expectation over all the group's phases.
func (g *Group) Expect() Expectation {
	var all Expectation
	for i := range g.Phases {
		all.add(g.Phases[i].Expect(), 1)
	}
	return all
}

func (e *Expectation) add(other Expectation, times float64) {
	e.Seconds += times * other.Seconds
	e.Trials += times * other.Trials
	e.Outcomes += times * other.Outcomes
	e.Events += times * other.Events
}

// Length is the greatest likely time from a trial's start to its end, in seconds.
func (t *TrialType) Length() float64 {
	end := 0.0
	for _, step := range t.Layout() {
		end = max(end, step.Latest+step.Duration)
	}
	return end
}

// LongestTrial is the greatest Length in the group.
func (g *Group) LongestTrial() float64 {
	longest := 0.0
	for p := range g.Phases {
		for t := range g.Phases[p].trialTypes {
			longest = max(longest, t.Length())
		}
	}
	return longest
}

// MeanInterval is the mean time from one trial to the next over all groups, in seconds.
func (d *Design) MeanInterval() float64 {
	var all Expectation
	for i := range d.Groups {
		all.add(d.Groups[i].Expect(), 1)
	}
	return all.Seconds / max(all.Trials, 1)
}

// SessionPhases names the phase of each of the group's sessions.
func (g *Group) SessionPhases() (phases []string) {
	for _, p := range g.Phases {
		phases = append(phases, slices.Repeat([]string{p.Name}, p.Sessions)...)
	}
	return phases
}
