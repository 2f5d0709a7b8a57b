package td

import (
	"fmt"
	"math"
	"slices"

	"crucis/core/eventlog"
	"crucis/core/model"
)

// Limits, in bins, that bound memory and the time between two looks at Stop.
const (
	maxBins       = 1e9
	maxTracedBins = 2e7
	maxGapBins    = 5e6
	binsPerLook   = 1 << 16
)

// representation is a TD learner's view of time. The clock alternates its two
// steps, so that it can sweep the long quiet stretches in bulk.
type representation interface {
	// wait passes n bins in which nothing happens, and writes their δ to deltas unless that is nil.
	wait(n int, deltas []float64)
	// mark passes one bin in which something happens, and returns its δ.
	mark(b *bin) float64
	value(eventType int) float64
	// expected is V in the latest marked bin.
	expected() float64
}

// bin is what happens in one time bin.
type bin struct {
	onsets uint64  // the set of stimulus types that begin
	reward float64 // summed magnitudes
	held   float64 // the δ imposed by a stimulation; NaN if none
	rate   float64 // α from this bin on
	phase  uint16
}

// delta is the TD error of the bin, given the values before and after it.
func (b *bin) delta(gamma, before, now float64) float64 {
	if !math.IsNaN(b.held) {
		return b.held
	}
	return b.reward + gamma*now - before
}

// hold is a stimulation in bins, both ends included.
type hold struct {
	first, last int
	level, ramp float64
}

// clock cuts a log into bins for a representation.
type clock struct {
	*model.Setup
	rule  representation
	step  float64
	rates []float64 // α by phase
	now   bin
	inner func() float64 // the rule's one inner quantity, if it has one

	next     int     // the first event still to come
	latest   int     // the latest bin passed
	latestAt float64 // its time in the trace
	holds    []hold
}

// shared holds the parameters of every TD model.
type shared struct {
	step, gamma float64
	fade        float64 // γλ, the decay of eligibility per bin
	patience    int     // K: the number of bins tracked after a stimulus
}

func readShared(s *model.Setup, lambda *model.Parameter) (shared, error) {
	p := shared{step: s.Settings.Number(step, ""), gamma: s.Settings.Number(gamma, ""), patience: math.MaxInt32}
	if lambda != nil {
		p.fade = p.gamma * s.Settings.Number(lambda, "")
	}
	if limit := s.Settings.Number(maxState, ""); !math.IsNaN(limit) {
		if p.patience = wholeBins(limit, p.step); p.patience < 1 {
			return p, fmt.Errorf("its longest wait (max_state, %g s) is shorter than one bin (%g s); lengthen it", limit, p.step)
		}
	}
	bins, most := s.Task.Duration/p.step, maxBins
	if s.Trace != nil || s.Expectation != nil {
		most = maxTracedBins
	}
	if bins > most {
		return p, fmt.Errorf("the experiment lasts %.0f bins and the limit is %.0f; shorten it or widen the bins (step)", bins, most)
	}
	for i, previous := 0, 0.0; bins > maxGapBins && i < len(s.Log.Events); i++ {
		t := s.Log.Events[i].Time
		if t-previous > maxGapBins*p.step {
			return p, fmt.Errorf("nothing happens for the %.0f s before %.0f s, which is over %.0f bins; "+
				"check that times are in seconds from the start, or widen the bins (step)", t-previous, t, maxGapBins)
		}
		previous = t
	}
	return p, nil
}

func wholeBins(seconds, step float64) int { return int(math.Floor(seconds/step + 1e-9)) }

func newClock(s *model.Setup, p shared, rule representation) *clock {
	c := &clock{Setup: s, rule: rule, step: p.step, rates: make([]float64, len(s.Log.Phases))}
	for i, phase := range s.Log.Phases {
		c.rates[i] = s.Settings.Number(alpha, phase)
	}
	if s.Trace != nil {
		bins := int(s.Task.Duration/p.step) + 2
		s.Trace.Times, s.Trace.Values = slices.Grow(s.Trace.Times, bins), slices.Grow(s.Trace.Values, bins)
	}
	return c
}

func binOf(t, step float64) int { return max(1, int(math.Ceil(t/step-1e-9))) }

func (c *clock) binOf(t float64) int { return binOf(t, c.step) }

// Value implements model.Learner.
func (c *clock) Value(eventType int) float64 { return c.rule.value(eventType) }

// Advance implements model.Learner. An event added to a bin that has passed takes the next.
func (c *clock) Advance(end int) int {
	events, types := c.Log.Events, c.Log.Types
	if c.next >= end {
		return c.next
	}
	stop := c.latest + binsPerLook
	for coming := max(c.binOf(events[c.next].Time), c.latest+1); c.next < end && c.latest < stop; {
		at, first := coming, c.next
		if len(c.holds) > 0 || c.Expectation != nil {
			c.passSingly(at)
		}
		c.waitUntil(at)
		c.now = bin{rate: c.rates[events[first].Phase], phase: events[first].Phase}
		stimulated := false
		for coming == at {
			switch e := &events[c.next]; types[e.Type].Kind {
			case eventlog.Outcome:
				c.now.reward += e.Magnitude
				c.now.onsets |= 1 << (e.Type & 63)
			case eventlog.Cue, eventlog.Action:
				c.now.onsets |= 1 << (e.Type & 63)
			case eventlog.Stimulation:
				c.addHold(e)
				stimulated = true
			}
			if c.next++; c.next == len(events) {
				break
			}
			coming = max(c.binOf(events[c.next].Time), at)
		}
		delta := c.mark(at, events[first].Time)
		for i := first; i < c.next; i++ {
			c.Response[i] = delta
		}
		if stimulated || c.Setup.Value != nil || c.Probes != nil {
			c.annotate(first)
		}
	}
	return c.next
}

// annotate records the cue values of the bin just passed, and blanks its stimulations.
func (c *clock) annotate(first int) {
	for i := first; i < c.next; i++ {
		e := &c.Log.Events[i]
		if kind := c.Log.Kind(e); kind == eventlog.Stimulation {
			c.Response[i] = math.NaN()
		} else if kind <= eventlog.Action && c.Setup.Value != nil {
			c.Setup.Value[i] = c.rule.value(int(e.Type))
		}
		for _, p := range c.Probes {
			p.Values[i] = c.inner()
		}
	}
}

func (c *clock) addHold(e *eventlog.Event) {
	h := hold{first: c.binOf(e.Time), last: wholeBins(e.Time+e.Duration, c.step), level: e.Magnitude}
	if e.Duration == 0 {
		h.last = h.first
	}
	if h.last > h.first {
		h.ramp = c.Log.Details[e.Detail].Ramp / float64(h.last-h.first)
	}
	c.holds = append(c.holds, h)
}

// heldAt returns the level imposed on a bin, or NaN. Of overlapping stimulations the earliest counts.
func (c *clock) heldAt(at int) float64 {
	for ; len(c.holds) > 0; c.holds = c.holds[1:] {
		if h := &c.holds[0]; at <= h.last {
			return h.level + h.ramp*float64(at-h.first)
		}
	}
	return math.NaN()
}

// passSingly marks the bins before the given one that are stimulated, or all of them if their values are wanted.
func (c *clock) passSingly(before int) {
	c.now = bin{rate: c.now.rate, phase: c.now.phase}
	for c.latest+1 < before && (c.Expectation != nil || !math.IsNaN(c.heldAt(c.latest+1))) {
		c.rule.wait(0, nil)
		c.mark(c.latest+1, c.latestAt+c.step)
	}
}

// waitUntil passes the quiet bins before the given one. In the trace they
// follow the latest event at whole steps, as the model's own sense of time does.
func (c *clock) waitUntil(at int) {
	n := at - c.latest - 1
	if c.Trace == nil {
		c.rule.wait(n, nil)
		return
	}
	t, from := c.Trace, len(c.Trace.Times)
	t.Times, t.Values = slices.Grow(t.Times, n)[:from+n], slices.Grow(t.Values, n)[:from+n]
	for i, times := 0, t.Times[from:]; i < len(times); i++ {
		times[i] = c.latestAt + float64(i+1)*c.step
	}
	c.rule.wait(n, t.Values[from:])
}

func (c *clock) mark(at int, time float64) float64 {
	c.now.held = c.heldAt(at)
	delta := c.rule.mark(&c.now)
	c.latest, c.latestAt = at, time
	if c.Trace != nil {
		c.Trace.Add(time, delta)
	}
	if c.Expectation != nil {
		c.Expectation.Add(time, c.rule.expected())
	}
	return delta
}
