package eventlog

import "math"

// Stimulator finds the level at which a log's stimulations hold dopamine, for times that never go back.
type Stimulator struct {
	next   int
	active []Event
}

// Level returns the level at time t, or NaN. Of overlapping stimulations the earliest counts.
func (s *Stimulator) Level(log *Log, t float64) float64 {
	for ; s.next < len(log.Events) && log.Events[s.next].Time <= t+Instant; s.next++ {
		if e := &log.Events[s.next]; log.Kind(e) == Stimulation {
			s.active = append(s.active, *e)
		}
	}
	for ; len(s.active) > 0; s.active = s.active[1:] {
		if hold := &s.active[0]; hold.Holds(t) {
			return hold.Magnitude + log.Details[hold.Detail].Ramp*(t-hold.Time)/max(hold.Duration, Instant)
		}
	}
	return math.NaN()
}
