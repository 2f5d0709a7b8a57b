package td

import (
	"math"
	"math/bits"

	"crucis/core/eventlog"
	"crucis/core/model"
)

// cueContext values a moment as the context's weight plus that of the time since the latest cue.
type cueContext struct {
	gamma, rate float64
	context     float64
	weights     [][]float64 // by event type, then by bin; nil but for cues and actions
	cues        uint64      // the types that start the stopwatch
	running     uint64      // those that started it last; 0 once it has run out
	age, length int
}

func startContext(s *model.Setup) (model.Learner, error) {
	p, err := readShared(s, nil)
	if err != nil {
		return nil, err
	}
	length := s.Settings.Number(cueBins, "")
	if math.IsNaN(length) {
		length = min(math.Ceil(s.Task.TrialLength()/p.step-1e-9)+2, cueBins.Valid.Max)
	}
	l := &cueContext{gamma: p.gamma, length: int(length), weights: make([][]float64, len(s.Log.Types))}
	for t := range l.weights {
		if s.Log.Types[t].Kind <= eventlog.Action {
			l.weights[t], l.cues = make([]float64, l.length), l.cues|1<<t
		}
	}
	return newClock(s, p, l), nil
}

func (l *cueContext) value(eventType int) float64 { return l.weights[eventType][0] }

func (l *cueContext) expected() float64 {
	value := l.context
	for cues := l.running; cues != 0; cues &= cues - 1 {
		value += l.weights[bits.TrailingZeros64(cues)][l.age]
	}
	return value
}

func (l *cueContext) mark(b *bin) float64 {
	before, left, leftAge := l.expected(), l.running, l.age
	if l.age++; b.onsets&l.cues != 0 {
		l.running, l.age = b.onsets&l.cues, 0
	} else if l.age >= l.length {
		l.running = 0
	}
	delta := b.delta(l.gamma, before, l.expected())
	l.rate = b.rate
	l.context += l.rate * delta
	for ; left != 0; left &= left - 1 {
		l.weights[bits.TrailingZeros64(left)][leftAge] += l.rate * delta
	}
	return delta
}

func (l *cueContext) wait(n int, deltas []float64) {
	quiet, k := bin{held: math.NaN(), rate: l.rate}, 0
	for ; k < n && (l.running != 0 || deltas != nil); k++ {
		if delta := l.mark(&quiet); deltas != nil {
			deltas[k] = delta
		}
	}
	// With the context alone, δ = (γ − 1)·w in every bin.
	l.context *= math.Pow(1+l.rate*(l.gamma-1), float64(n-k))
}
