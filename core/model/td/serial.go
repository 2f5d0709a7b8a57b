package td

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/model"
)

// negligible is the eligibility, or strength of memory, below which a state is dropped.
const negligible = 1e-15

// chain is the run of one-hot states that a stimulus starts, one per bin.
type chain struct {
	weights []float64
	traces  []float64 // eligibility, already decayed for the next bin; nil when λ is 0
	lo, hi  int       // traces outside [lo, hi) are 0
	state   int       // the active one, while the chain runs
	length  int       // states past this many have no value
}

// serialCompound learns lazily: a marked bin only notes its update, and the
// wait that follows applies it together with those of its own bins.
type serialCompound struct {
	shared
	chains   []chain // by event type, then one for a log without outcomes
	running  []*chain
	eligible []*chain // those with traces
	keepAll  bool     // a stimulus leaves the other chains running
	age      int      // bins since the latest stimulus; −1 before the first bin
	rate     float64  // α

	pending bool    // the latest bin's decay of the traces is still to be applied
	owed    float64 // α·δ of that bin
	powers  []float64
	settled int // sweeps so far

	values, traces, deltas []float64 // scratch
}

func startSerialCompound(s *model.Setup) (model.Learner, error) {
	p, err := readShared(s, chainLambda)
	if err != nil {
		return nil, err
	}
	l := &serialCompound{
		shared: p, chains: make([]chain, len(s.Log.Types)+1), age: -1,
		keepAll: s.Settings.Text(chains, "") == allChains,
	}
	cueStates, outcomeStates := math.MaxInt32, math.MaxInt32
	if s.Settings.Text(itiStates, "") == "false" {
		seconds := s.Settings.Number(trialLength, "")
		if math.IsNaN(seconds) {
			seconds = s.Task.TrialLength()
		}
		cueStates, outcomeStates = wholeBins(seconds, p.step)+1, 0
	}
	for t := range l.chains {
		l.chains[t].length = outcomeStates
		if t < len(s.Log.Types) && s.Log.Types[t].Kind <= eventlog.Action {
			l.chains[t].length = cueStates
		}
	}
	first := s.FirstOutcome()
	if first < 0 {
		first = len(l.chains) - 1
	}
	l.restart(&l.chains[first])
	return newClock(s, p, l), nil
}

// reach makes sure that c has n states.
func (l *serialCompound) reach(c *chain, n int) {
	if n > len(c.weights) {
		l.grow(c, n)
	}
}

func (l *serialCompound) grow(c *chain, n int) {
	c.weights = append(c.weights, make([]float64, n-len(c.weights))...)
	if l.fade > 0 {
		c.traces = append(c.traces, make([]float64, n-len(c.traces))...)
	}
}

func (l *serialCompound) restart(c *chain) {
	if c.length == 0 {
		return
	}
	c.state = 0
	l.reach(c, 1)
	if !slices.Contains(l.running, c) {
		l.running = append(l.running, c)
	}
}

func (l *serialCompound) value(eventType int) float64 {
	c := &l.chains[eventType]
	switch {
	case len(c.weights) == 0:
		return 0
	case l.pending:
		return c.weights[0] + l.owed*c.traces[0]
	}
	return c.weights[0]
}

func (l *serialCompound) expected() (value float64) {
	for _, c := range l.running {
		value += c.weights[c.state]
	}
	return value
}

// stateRef is a state that was active in the previous bin.
type stateRef struct {
	chain *chain
	state int
}

func (l *serialCompound) mark(b *bin) float64 {
	l.rate = b.rate
	if b.onsets == 0 && (l.age < 0 || l.age+1 >= l.patience) {
		l.age = max(l.age, 0)
		return 0
	}
	var few [4]stateRef
	left, before := few[:0], 0.0
	for _, c := range l.running {
		left = append(left, stateRef{c, c.state})
		before += c.weights[c.state]
	}
	if b.onsets != 0 && !l.keepAll {
		l.running = l.running[:0]
	} else if l.age >= 0 {
		l.stepChains()
	}
	for onsets := b.onsets; onsets != 0; onsets &= onsets - 1 {
		l.restart(&l.chains[bits.TrailingZeros64(onsets)])
		l.age = 0
	}
	delta := b.delta(l.gamma, before, l.expected())
	for _, s := range left {
		if l.fade == 0 {
			s.chain.weights[s.state] += l.rate * delta
		} else {
			s.chain.traces[s.state]++
			l.makeEligible(s.chain, s.state, s.state+1)
		}
	}
	l.pending, l.owed = l.fade > 0, l.rate*delta
	return delta
}

// stepChains moves every running chain on by one bin. One that runs out of states stops.
func (l *serialCompound) stepChains() {
	l.age++
	l.running = slices.DeleteFunc(l.running, func(c *chain) bool {
		if c.state = min(c.state+1, l.patience-1); c.state >= c.length {
			return true
		}
		l.reach(c, c.state+1)
		return false
	})
}

func (l *serialCompound) wait(n int, deltas []float64) {
	clear(deltas)
	if l.age < 0 && n > 0 {
		// The first bin only enters the first state.
		l.age, n, deltas = 0, n-1, after(deltas, 1)
	}
	n = min(n, l.patience-1-l.age)
	if len(l.running) == 1 && l.fade == 0 && deltas == nil {
		// The commonest case by far.
		if c := l.running[0]; c.state+n < len(c.weights) && c.state == l.age {
			learnAlong(c.weights[c.state:c.state+n+1], l.rate, l.gamma)
			c.state, l.age = c.state+n, l.age+n
			return
		}
	}
	for {
		// A chain that ends, or stays in its last state, needs a bin of its own.
		bins := n
		for _, c := range l.running {
			bins = min(bins, min(c.length, l.patience)-1-c.state)
		}
		l.sweep(bins, deltas)
		if n -= bins + 1; n < 0 {
			return
		}
		delta := l.mark(&bin{held: math.NaN(), rate: l.rate})
		if deltas != nil {
			deltas[bins] = delta
		}
		deltas = after(deltas, bins+1)
	}
}

// after returns what follows the first n of the optional deltas.
func after(deltas []float64, n int) []float64 {
	if deltas == nil {
		return nil
	}
	return deltas[n:]
}

// sweep passes n bins in which every running chain moves to a fresh state.
func (l *serialCompound) sweep(n int, deltas []float64) {
	for _, c := range l.running {
		l.reach(c, c.state+n+1)
	}
	switch {
	case l.fade > 0:
		l.sweepWithTraces(n, deltas)
	case len(l.running) > 0:
		values := l.summed(&l.values, n, func(c *chain) []float64 { return c.weights })
		deltas = l.room(deltas, n)
		floats.ScaleTo(deltas, l.gamma, values[1:])
		floats.Sub(deltas, values[:n])
		for _, c := range l.running {
			floats.AddScaled(c.weights[c.state:][:n], l.rate, deltas)
		}
	}
	for _, c := range l.running {
		c.state += n
	}
	l.age += n
}

// room returns space for n deltas: the caller's if there is one.
func (l *serialCompound) room(deltas []float64, n int) []float64 {
	if deltas == nil {
		l.deltas = slices.Grow(l.deltas[:0], n)
		deltas = l.deltas
	}
	return deltas[:n]
}

// summed adds up a property of the running chains over their current and next n states.
func (l *serialCompound) summed(scratch *[]float64, n int, of func(*chain) []float64) []float64 {
	first := l.running[0]
	sum := of(first)[first.state:][:n+1]
	if len(l.running) > 1 {
		*scratch = append((*scratch)[:0], sum...)
		sum = *scratch
		for _, c := range l.running[1:] {
			floats.Add(sum, of(c)[c.state:][:n+1])
		}
	}
	return sum
}
