package anccr

import (
	"cmp"
	"math"
	"slices"

	"crucis/core/eventlog"
)

// moment is an event as the learner meets it.
type moment struct {
	time  float64 // after jitter
	held  float64 // the level imposed by a stimulation; NaN if none
	index int     // into the log
}

// jitterReach is the number of SDs beyond which a jittered event is taken not to move.
const jitterReach = 8

// gather lists the events from l.next to end in the order in which they are
// perceived. It goes past end until no jitter can carry an event across the cut.
func (l *learner) gather(end int) []moment {
	log := l.Log
	events := log.Events
	for end < len(events) && end > 0 && events[end].Time-events[end-1].Time <= 2*jitterReach*l.jitter+eventlog.Instant {
		end++
	}
	moments := l.moments[:0]
	previous, moved := math.Inf(-1), false
	for i := l.next; i < end; i++ {
		e := &events[i]
		if l.slots[e.Type] == unperceived {
			l.holds = append(l.holds, *e)
			l.Response[i] = math.NaN()
			continue
		}
		if e.Unnoticed {
			continue
		}
		m := moment{time: e.Time, held: math.NaN(), index: i}
		if e.Time-previous <= eventlog.Instant && l.jitter > 0 {
			m.time, moved = max(l.latest.time, m.time+l.jitter*l.Random.NormFloat64()), true
		}
		previous = e.Time
		moments = append(moments, m)
	}
	l.next, l.moments = max(end, l.next), moments
	if len(l.holds) > 0 {
		l.hold(moments)
	}
	if moved {
		slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Compare(a.time, b.time) })
	}
	return moments
}

// hold marks the moments inside a stimulation, judged on the times in the log.
// Of overlapping stimulations the earliest counts.
func (l *learner) hold(moments []moment) {
	for i := range moments {
		t := l.Log.Events[moments[i].index].Time
		for len(l.holds) > 0 && l.holds[0].Time < t && !l.holds[0].Holds(t) {
			l.holds = l.holds[1:]
		}
		if len(l.holds) == 0 || !l.holds[0].Holds(t) {
			continue
		}
		s := &l.holds[0]
		moments[i].held = s.Magnitude
		if s.Duration > 0 {
			moments[i].held += l.Log.Details[s.Detail].Ramp * (t - s.Time) / s.Duration
		}
	}
}
