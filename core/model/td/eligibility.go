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
	fade := 0.0
	if n+lead < len(powers) {
		fade = powers[n+lead]
	}
	l.settle(owed, fade)
	for _, c := range l.running {
		creditAlong(c.weights[c.state:][:n], deltas, l.rate, l.fade)
		recent := min(n, len(powers)-1)
		traces := c.traces[c.state+n-recent:][:recent]
		for k, power := range powers[1:][:recent] {
			traces[len(traces)-1-k] += power
		}
		l.makeEligible(c, c.state+n-recent, c.state+n)
	}
}

// powersUpTo returns (γλ)^k from k = 0 to at least n, or to where it becomes negligible.
func (l *serialCompound) powersUpTo(n int) []float64 {
	if l.powers == nil {
		l.powers = []float64{1}
	}
	for len(l.powers) <= n && l.powers[len(l.powers)-1] > negligible {
		l.powers = append(l.powers, l.powers[len(l.powers)-1]*l.fade)
	}
	return l.powers
}

// errorsAlong fills deltas and returns S after them. powers may be shorter than deltas.
func errorsAlong(deltas, values, traces, powers []float64, owed, rate, gamma float64) float64 {
	values, traces = values[:len(deltas)+1], traces[:len(deltas)+1]
	value, trace := values[0], traces[0]
	values, traces = values[1:], traces[1:]
	for k := range deltas {
		settled, slope := gamma*values[k]-value, gamma*traces[k]-trace
		value, trace = values[k], traces[k]
		deltas[k] = settled + slope*owed
		if k < len(powers) {
			// Not owed += share*deltas[k]: this form has half the latency.
			share := rate * powers[k]
			owed = owed*(1+share*slope) + share*settled
		}
	}
	return owed
}

// creditAlong gives each state the errors from its own bin on, discounted by fade.
func creditAlong(weights, deltas []float64, rate, fade float64) {
	deltas = deltas[:len(weights)]
	credit, fade2, k := 0.0, fade*fade, len(weights)-1
	for ; k > 0; k -= 2 { // two at a time halves the chain of dependent steps
		weights[k] += rate * (deltas[k] + fade*credit)
		credit = deltas[k-1] + fade*deltas[k] + fade2*credit
		weights[k-1] += rate * credit
	}
	if k == 0 {
		weights[0] += rate * (deltas[0] + fade*credit)
	}
}

// settle adds owed times its trace to every eligible weight, then fades the traces.
func (l *serialCompound) settle(owed, fade float64) {
	l.eligible = slices.DeleteFunc(l.eligible, func(c *chain) bool {
		traces := c.traces[c.lo:c.hi]
		payAndFade(c.weights[c.lo:c.hi], traces, owed, fade)
		const block = 16
		for c.hi-c.lo > 0 && faded(c.traces[c.lo:min(c.lo+block, c.hi)]) {
			c.lo = min(c.lo+block, c.hi)
		}
		for c.hi-c.lo > block && faded(c.traces[c.hi-block:c.hi]) {
			c.hi -= block
		}
		return c.lo == c.hi
	})
}

// faded zeroes the traces and returns true if all are negligible.
func faded(traces []float64) bool {
	for k := len(traces) - 1; k >= 0; k-- {
		if traces[k] > negligible {
			return false
		}
	}
	clear(traces)
	return true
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
