package td

import "slices"

// sweepWithTraces is sweep for λ > 0, in time proportional to the bins plus the
// eligible states instead of their product. With c = γλ and e the traces at the
// start, bin k finds a state not yet visited at w + S·e, where S sums α·δ·c^k
// over the earlier bins. So the errors are found going forward, and each visited
// state's share of the later ones going backward.
func (l *serialCompound) sweepWithTraces(n int, deltas []float64) {
	if n == 0 && !l.pending {
		return
	}
	// Traces are stored for the pending bin if there is one, and else for the first bin of the sweep.
	lead, owed := 0, 0.0
	if l.pending {
		lead, owed, l.pending = 1, l.owed, false
	}
	powers := l.powersUpTo(n + 1)
	if len(l.running) > 0 {
		deltas = l.room(deltas, n)
		values := l.summed(&l.values, n, func(c *chain) []float64 { return c.weights })
		traces := l.summed(&l.traces, n, func(c *chain) []float64 { return c.traces })
		owed = errorsAlong(deltas, values, traces, powers[lead:], owed, l.rate, l.gamma)
	}
	l.settle(owed, powers[n+lead])
	for _, c := range l.running {
		creditAlong(c.weights[c.state:][:n], c.traces[c.state:][:n], deltas, powers[1:], l.rate)
		l.makeEligible(c, c.state, c.state+n)
	}
}

// powersUpTo returns (γλ)^k for k from 0 to at least n, and 0 where that is negligible.
func (l *serialCompound) powersUpTo(n int) []float64 {
	if l.powers == nil {
		l.powers = []float64{1}
	}
	for len(l.powers) <= n {
		next := l.powers[len(l.powers)-1] * l.fade
		if next < negligible {
			next = 0
		}
		l.powers = append(l.powers, next)
	}
	return l.powers
}

// settle adds owed times its trace to every eligible weight, then fades the traces.
func (l *serialCompound) settle(owed, fade float64) {
	for _, c := range l.eligible {
		payAndFade(c.weights[c.lo:c.hi], c.traces[c.lo:c.hi], owed, fade)
		if fade == 0 {
			c.hi = c.lo
		}
	}
	// Looking for faded traces costs more than carrying them a little longer.
	if l.settled++; fade == 0 {
		l.eligible = l.eligible[:0]
	} else if l.settled%16 == 0 {
		l.eligible = slices.DeleteFunc(l.eligible, (*chain).trim)
	}
}

// trim narrows the range of traces to those that are not negligible, and reports whether none is left.
func (c *chain) trim() bool {
	for ; c.lo < c.hi && c.traces[c.lo] < negligible; c.lo++ {
		c.traces[c.lo] = 0
	}
	for ; c.lo < c.hi && c.traces[c.hi-1] < negligible; c.hi-- {
		c.traces[c.hi-1] = 0
	}
	return c.lo == c.hi
}

func (l *serialCompound) makeEligible(c *chain, lo, hi int) {
	switch {
	case lo == hi:
	case c.lo == c.hi:
		c.lo, c.hi = lo, hi
		l.eligible = append(l.eligible, c)
	default:
		c.lo, c.hi = min(c.lo, lo), max(c.hi, hi)
	}
}
