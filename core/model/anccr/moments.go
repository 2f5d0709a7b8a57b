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
	for i := 0; l.stimulator != nil && i < len(moments); i++ {
		moments[i].held = l.stimulator.Level(log, events[moments[i].index].Time) // judged before any jitter
	}
	if moved {
		slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Compare(a.time, b.time) })
	}
	return moments
}
