package td

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/model"
)

const (
	// stretch is the most bins swept at once; forgotten stimuli are dropped between stretches.
	stretch = 512
	// faintest floors the features, which keeps the traces clear of slow subnormal numbers.
	faintest = 1e-40
)

// memory is one stimulus type's share of the features. The kernel reads its first three fields.
type memory struct {
	weights, traces []float64
	features        []float64 // rows from that of the bin being learnt onward
	onset           int       // the bin of its latest occurrence
}

// microstimulus learns lazily, like serialCompound: a marked bin notes its
// error, and the wait that follows applies it.
type microstimulus struct {
	shared
	count        int
	width        int // count, padded to a whole number of vectors
	sigma, decay float64
	table        []float64 // features by age in bins, a row of width each
	horizon      int       // the age at which a memory is negligible

	memories   []memory // by event type
	remembered []*memory
	bin        int // the latest bin passed
	lastOnset  int // 0 before the first stimulus
	pending    bool
	sweep      sweep
}

// sweep is the state that the kernel carries from bin to bin.
type sweep struct {
	rate, gamma, fade float64
	value, delta      float64 // of the latest bin
}

func startMicrostimulus(s *model.Setup) (model.Learner, error) {
	p, err := readShared(s, microLambda)
	if err != nil {
		return nil, err
	}
	l := &microstimulus{
		shared: p, count: int(s.Settings.Number(microstimuli, "")),
		sigma: s.Settings.Number(sigma, ""), decay: s.Settings.Number(decay, ""),
		memories: make([]memory, len(s.Log.Types)), sweep: sweep{gamma: p.gamma, fade: p.fade},
	}
	l.width = (l.count + 3) &^ 3
	l.horizon = int(math.Log(negligible)/math.Log(l.decay)) + 1
	for t := range l.memories {
		l.memories[t].weights, l.memories[t].traces = make([]float64, l.width), make([]float64, l.width)
	}
	return newClock(s, p, l), nil
}

// rows returns n rows of features, from the given age on.
func (l *microstimulus) rows(age, n int) []float64 {
	age = min(age, l.horizon)
	for next := len(l.table) / l.width; next < age+n; next++ {
		y := math.Pow(l.decay, float64(next))
		for m := range l.width {
			feature := 0.0
			if m < l.count && next < l.horizon {
				z := (y - float64(m+1)/float64(l.count)) / l.sigma
				feature = y * math.Exp(-z*z/2) / math.Sqrt(2*math.Pi)
			}
			l.table = append(l.table, max(feature, faintest))
		}
	}
	return l.table[age*l.width:][:n*l.width]
}

// value is the stimulus's own share of V at its onset.
func (l *microstimulus) value(eventType int) float64 {
	m, features := &l.memories[eventType], l.rows(0, 1)
	value := floats.Dot(m.weights, features)
	if l.pending {
		value += l.sweep.rate * l.sweep.delta * floats.Dot(m.traces, features)
	}
	return value
}

func (l *microstimulus) expected() float64 { return l.sweep.value }

func (l *microstimulus) mark(b *bin) float64 {
	l.bin++
	for onsets := b.onsets; onsets != 0; onsets &= onsets - 1 {
		m := &l.memories[bits.TrailingZeros64(onsets)]
		m.onset, l.lastOnset = l.bin, l.bin
		if !slices.Contains(l.remembered, m) {
			l.remembered = append(l.remembered, m)
		}
	}
	if l.lastOnset > 0 && l.bin-l.lastOnset > l.patience {
		return 0
	}
	value := 0.0
	for _, m := range l.remembered {
		value += floats.Dot(m.weights, l.rows(l.bin-m.onset, 1))
	}
	s := &l.sweep
	s.rate, s.delta, s.value = b.rate, b.delta(s.gamma, s.value, value), value
	l.pending = true
	return s.delta
}

func (l *microstimulus) wait(n int, deltas []float64) {
	clear(deltas)
	end := l.bin + n
	// Without a pending bin the model is paused, or has met nothing yet.
	for left := min(n, l.lastOnset+l.patience-l.bin); l.pending && len(l.remembered) > 0; {
		bins := min(left, stretch)
		for _, m := range l.remembered {
			m.features = l.rows(l.bin-m.onset, bins+2)
		}
		left -= bins
		// The kernel learns from the pending bin and finds the errors of the next ones; the last of these is pending in turn.
		learnFeatures(l.remembered, l.width, bins, left == 0, &l.sweep, deltas)
		l.bin, l.pending, deltas = l.bin+bins, left > 0, after(deltas, bins)
		l.forget()
	}
	l.bin, l.pending = end, false
}

// forget drops the stimuli whose features and traces have both faded.
func (l *microstimulus) forget() {
	l.remembered = slices.DeleteFunc(l.remembered, func(m *memory) bool {
		if l.bin-m.onset <= l.horizon || floats.Max(m.traces) > negligible {
			return false
		}
		clear(m.traces)
		return true
	})
}
