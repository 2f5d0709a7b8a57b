package td

import (
	"math"

	"crucis/core/model"
)

// belief learns a weight for each hidden state, and values a moment by their mean under its belief.
type belief struct {
	gamma, rate float64
	worlds      []world
	world       *world
	weights     []float64
	now, next   []edge // the few states that are possible, with their probabilities
	resets      int
}

func startBelief(s *model.Setup) (model.Learner, error) {
	p, err := readShared(s, nil)
	if err != nil {
		return nil, err
	}
	worlds, states, err := deriveWorlds(s.Task.Example, p.step)
	if err != nil {
		return nil, err
	}
	l := &belief{gamma: p.gamma, worlds: worlds, world: &worlds[0], weights: make([]float64, states), now: []edge{{pre, 1}}}
	if events := s.Task.Example.Events; len(events) > 0 {
		l.world = &worlds[events[0].Phase]
	}
	c := newClock(s, p, l)
	c.inner = func() float64 { return float64(l.resets) }
	return c, nil
}

func (l *belief) mean(states []edge) (value float64) {
	for _, s := range states {
		value += s.chance * l.weights[s.to]
	}
	return value
}

func (l *belief) expected() float64 { return l.mean(l.now) }

// value is that of the states to which the stimulus leads, over that of waiting for a trial.
func (l *belief) value(eventType int) float64 {
	if l.world.arrivals[eventType] == nil {
		return 0
	}
	return l.mean(l.world.arrivals[eventType]) - l.weights[pre]
}

// infer sets next to the belief after an observation, and reports whether that was possible.
func (l *belief) infer(from []edge, onsets uint64) bool {
	next, total := l.next[:0], 0.0
	for _, s := range from {
		edges := l.world.quiet[s.to]
		if onsets != 0 {
			edges = l.world.seen[observed{s.to, onsets}]
		}
	edges:
		for _, e := range edges {
			chance := s.chance * e.chance
			total += chance
			for i := range next {
				if next[i].to == e.to {
					next[i].chance += chance
					continue edges
				}
			}
			next = append(next, edge{e.to, chance})
		}
	}
	kept, scale := next[:0], 1/total
	for _, s := range next {
		if s.chance *= scale; s.chance > negligible {
			kept = append(kept, s)
		}
	}
	l.next = kept
	return len(kept) > 0
}

func (l *belief) mark(b *bin) float64 {
	if b.onsets != 0 {
		l.world, l.rate = &l.worlds[b.phase], b.rate
	}
	if !l.infer(l.now, b.onsets) {
		// Start again from the wait for a trial, and see the observation from there if that is possible.
		if l.resets++; !l.infer([]edge{{pre, 1}}, b.onsets) {
			l.next = append(l.next, edge{pre, 1})
		}
	}
	delta := b.delta(l.gamma, l.mean(l.now), l.mean(l.next))
	for _, s := range l.now {
		l.weights[s.to] += l.rate * delta * s.chance
	}
	l.now, l.next = l.next, l.now
	return delta
}

func (l *belief) wait(n int, deltas []float64) {
	quiet := bin{held: math.NaN()}
	for k := range n {
		if deltas == nil && l.waitBetweenTrials(n-k) {
			return
		}
		if delta := l.mark(&quiet); deltas != nil {
			deltas[k] = delta
		}
	}
}

// between returns the chances of the two states between trials, and whether there are no others.
func between(states []edge) (chances [firstChainState]float64, only bool) {
	for _, s := range states {
		if s.to >= firstChainState {
			return chances, false
		}
		chances[s.to] = s.chance
	}
	return chances, true
}

// waitBetweenTrials crosses n quiet bins if the animal is sure that no trial is running, and reports whether it did.
// Most of a session is spent so, and two states fit in registers.
func (l *belief) waitBetweenTrials(n int) bool {
	now, sure := between(l.now)
	if !sure {
		return false
	}
	fromPre, preStays := between(l.world.quiet[pre])
	fromRest, restStays := between(l.world.quiet[rest])
	if !preStays || !restStays || fromPre[pre] == 0 || fromPre[rest] != 0 || now[rest] > 0 && fromRest[pre] == 0 {
		return false
	}
	waiting, resting, wPre, wRest := now[pre], now[rest], l.weights[pre], l.weights[rest]
	for ; n > 0 && resting > negligible; n-- {
		nextWaiting, nextResting := waiting*fromPre[pre]+resting*fromRest[pre], resting*fromRest[rest]
		scale := 1 / (nextWaiting + nextResting)
		nextWaiting, nextResting = nextWaiting*scale, nextResting*scale
		step := l.rate * ((l.gamma*nextWaiting-waiting)*wPre + (l.gamma*nextResting-resting)*wRest)
		wPre, wRest, waiting, resting = wPre+step*waiting, wRest+step*resting, nextWaiting, nextResting
	}
	// Sure of waiting for a trial, δ = (γ − 1)·w in every bin.
	l.weights[pre], l.weights[rest] = wPre*math.Pow(1+l.rate*(l.gamma-1), float64(n)), wRest
	if l.now = append(l.now[:0], edge{pre, waiting}); resting > negligible {
		l.now = append(l.now, edge{rest, resting})
	}
	return true
}
