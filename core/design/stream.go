package design

import (
	"math"
	"math/rand/v2"
	"slices"

	"crucis/core/eventlog"
)

// running is a Stream being generated.
type running struct {
	*Stream
	interval sampler
	types    []readyTrial
	// Separate numbers keep the intervals the same when a probability or a count changes.
	timing, ordering, chance *rand.Rand

	order  []int     // of the trial types in this session
	before int32     // trials numbered before this session's first
	starts []float64 // of this session's trials, if any may be deleted
}

type readyTrial struct {
	label uint16
	steps []readyStep
}

type readyStep struct {
	*Step
	delay, magnitude, coherence sampler
	offered                     []uint8
	event, omission             uint8
}

func (g *generator) prepare(p *Phase, index int) *running {
	s := &p.Streams[index]
	r := &running{
		Stream: s, interval: s.Interval.sampler(), timing: g.random(p.Name, index, "timing"),
		ordering: g.random(p.Name, index, "order"), chance: g.random(p.Name, index, "chance"),
	}
	for i := range s.Trials {
		t := &s.Trials[i]
		g.log.TrialTypes = appendNew(g.log.TrialTypes, t.Name)
		ready := readyTrial{label: uint16(slices.Index(g.log.TrialTypes, t.Name))}
		for k := range t.Steps {
			step := &t.Steps[k]
			ready.steps = append(ready.steps, readyStep{
				Step: step, delay: step.Delay.sampler(), magnitude: step.Magnitude.sampler(),
				event: uint8(g.log.Find(step.Name, false)), omission: uint8(g.log.Find(step.Name, true)),
			})
			for i := 0; step.Or != nil && i <= len(step.Or); i++ {
				ready.steps[k].offered = append(ready.steps[k].offered, uint8(g.log.Find(step.Actions()[i], false)))
			}
			if step.Dots != nil {
				ready.steps[k].coherence = step.Dots.Coherence.sampler()
			}
		}
		r.types = append(r.types, ready)
	}
	return r
}

// arrange sets the order of one session's trial types.
func (r *running) arrange() {
	r.order = r.order[:0]
	left := make([]int, len(r.Trials))
	for i, t := range r.Trials {
		if t.Replaces == "" {
			left[i] = t.Count
		}
	}
	for before := -1; r.Order == Written && before < len(r.order); {
		before = len(r.order)
		for _, name := range r.Sequence {
			if i := slices.IndexFunc(r.Trials, func(t TrialType) bool { return t.Name == name }); left[i] > 0 {
				r.order = append(r.order, i)
				left[i]--
			}
		}
	}
	for i, n := range left {
		for range n {
			r.order = append(r.order, i)
		}
	}
	if (r.Order == Shuffled || r.Order == "") && len(r.Trials) > 1 {
		r.ordering.Shuffle(len(r.order), func(i, j int) { r.order[i], r.order[j] = r.order[j], r.order[i] })
	}
	for i, t := range r.Trials {
		if t.Replaces == "" {
			continue
		}
		for position, replaced := range t.Replaces.Among(len(r.order)) {
			if replaced {
				r.order[position] = i
			}
		}
	}
}

// stream appends one session of a stream to the log. A background stream starts no trial after end.
func (g *generator) stream(r *running, start, end float64) {
	r.before, r.starts = g.trials, r.starts[:0]
	label := eventlog.Event{Phase: uint16(len(g.log.Phases) - 1), Session: uint16(len(g.log.Sessions) - 1)}
	for now := start + r.Start; ; {
		r.arrange()
		for _, t := range r.order {
			if now += r.interval.draw(r.timing); r.Background && now > end {
				return
			}
			g.trials++
			if len(r.Avoid) > 0 {
				r.starts = append(r.starts, now)
			}
			label.Trial, label.TrialType = g.trials, r.types[t].label
			if over := g.trial(r, r.types[t].steps, &label, now); !r.Overlap {
				now = over
			}
			now += r.Pause
		}
		if !r.Background || len(r.order) == 0 {
			return
		}
	}
}

// trial appends the events of a trial that starts at the given time, and returns its end.
func (g *generator) trial(r *running, steps []readyStep, label *eventlog.Event, onset float64) (end float64) {
	end = onset
	var chosen [2]string
	for i := range steps {
		step := &steps[i]
		if step.If != "" && step.If != chosen[0] && step.If != chosen[1] {
			continue
		}
		e := *label
		if e.Time, e.Type = onset+step.delay.draw(r.chance), step.event; step.offered != nil {
			chosen = g.choose(r, step, &e)
		}
		happens := step.Probability == 1 || r.chance.Float64() < step.Probability
		if !happens && step.Omission == Skipped {
			continue
		}
		onset, end = e.Time, max(end, e.Time+step.Duration)
		switch {
		case happens:
			e.Duration, e.Magnitude = step.Duration, step.magnitude.draw(r.chance)
		case step.marksOmissions():
			e.Type = step.omission
		default:
			continue
		}
		g.log.Events = append(g.log.Events, e)
		if g.end = max(g.end, e.Time+e.Duration); g.live != nil {
			g.stimulateLive(e)
		}
	}
	return end
}

// overlookOmissions marks, for each Sampled outcome of probability p, a share 1 − p of its omissions as unnoticed.
func (r *running) overlookOmissions(phase []eventlog.Event) {
	for _, t := range r.types {
		for _, step := range t.steps {
			if step.Omission != Sampled || !step.marksOmissions() {
				continue
			}
			var omissions []*eventlog.Event
			for i := range phase {
				if e := &phase[i]; e.Type == step.omission && e.TrialType == t.label {
					e.Unnoticed = false
					omissions = append(omissions, e)
				}
			}
			for _, i := range r.chance.Perm(len(omissions))[:int(math.Round(float64(len(omissions))*(1-step.Probability)))] {
				omissions[i].Unnoticed = true
			}
		}
	}
}
