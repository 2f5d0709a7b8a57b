package td

import (
	"math"
	"math/bits"

	"crucis/core/eventlog"
	"crucis/core/model"
)

// semiMarkov's state is the latest stimulus; simultaneous ones add their values.
type semiMarkov struct {
	*model.Setup
	stimulator   *eventlog.Stimulator
	rates, known []float64 // α and ρ by phase
	floor        float64
	values       []float64
	state        uint64
	since        float64 // when the state began
	next         int

	window          int
	history         []stay // the latest stays, as a ring
	stays           int
	reward, seconds float64 // their sums
}

type stay struct{ reward, seconds float64 }

func startSemiMarkov(s *model.Setup) (model.Learner, error) {
	l := &semiMarkov{
		Setup: s, stimulator: s.Stimulator(), values: make([]float64, len(s.Log.Types)),
		window: int(s.Settings.Number(rateWindow, "")), floor: -s.Settings.Number(floor, ""),
	}
	for _, phase := range s.Log.Phases {
		l.rates, l.known = append(l.rates, s.Settings.Number(alpha, phase)), append(l.known, s.Settings.Number(knownRate, phase))
	}
	return l, nil
}

func (l *semiMarkov) worth(state uint64) (value float64) {
	for ; state != 0; state &= state - 1 {
		value += l.values[bits.TrailingZeros64(state)]
	}
	return value
}

// Value implements model.Learner. Only differences mean anything, so it is taken over the present state's.
func (l *semiMarkov) Value(eventType int) float64 { return l.values[eventType] - l.worth(l.state) }

// Advance implements model.Learner.
func (l *semiMarkov) Advance(end int) int {
	for events := l.Log.Events; l.next < end; {
		first, b := l.next, bin{held: math.NaN()}
		for ; l.next < len(events) && events[l.next].Time-events[first].Time <= eventlog.Instant; l.next++ {
			e := &events[l.next]
			if l.Response[l.next] = math.NaN(); l.Log.Kind(e) == eventlog.Outcome {
				b.reward += e.Magnitude
			} else if l.Log.Kind(e) <= eventlog.Action && l.Setup.Value != nil {
				l.Setup.Value[l.next] = l.Value(int(e.Type))
			}
			if l.Log.Kind(e).Perceived() {
				b.onsets |= 1 << e.Type
			}
		}
		if b.onsets == 0 {
			continue
		}
		shown := l.enter(&b, &events[first])
		for i := first; i < l.next; i++ {
			if l.Log.Kind(&events[i]).Perceived() {
				l.Response[i] = shown
			}
		}
		if l.Trace != nil {
			l.Trace.Add(events[first].Time, shown)
		}
	}
	return l.next
}

// enter learns from the move to a new state, and returns the signal.
func (l *semiMarkov) enter(b *bin, e *eventlog.Event) float64 {
	this, rate := stay{b.reward, e.Time - l.since}, l.known[e.Phase]
	if math.IsNaN(rate) {
		rate = l.reward / max(l.seconds, eventlog.Instant)
	}
	if l.stimulator != nil {
		b.held = l.stimulator.Level(l.Log, e.Time)
	}
	b.reward -= rate * this.seconds
	delta := b.delta(1, l.worth(l.state), l.worth(b.onsets))
	for state := l.state; state != 0; state &= state - 1 {
		l.values[bits.TrailingZeros64(state)] += l.rates[e.Phase] * delta
	}
	if len(l.history) < l.window {
		l.history = append(l.history, stay{})
	}
	oldest := &l.history[l.stays%l.window]
	l.reward, l.seconds = l.reward+this.reward-oldest.reward, l.seconds+this.seconds-oldest.seconds
	*oldest, l.stays, l.state, l.since = this, l.stays+1, b.onsets, e.Time
	if delta < l.floor && math.IsNaN(b.held) {
		return l.floor
	}
	return delta
}
