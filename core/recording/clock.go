package recording

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
)

// Sync takes times from one clock to another: Offset + Slope × time.
type Sync struct {
	Offset, Slope float64
	// Times holds the matched pulses on the second clock, and Residuals how far each is from the line, in seconds.
	Times, Residuals []float64
	// Unmatched counts the pulses, of either clock, that have no partner.
	Unmatched int
}

// Apply returns the times on the second clock.
func (s *Sync) Apply(times []float64) []float64 {
	moved := make([]float64, len(times))
	for i, t := range times {
		moved[i] = s.Offset + s.Slope*t
	}
	return moved
}

// Worst is the largest residual, in seconds.
func (s *Sync) Worst() float64 {
	if len(s.Residuals) == 0 {
		return 0
	}
	return max(slices.Max(s.Residuals), -slices.Min(s.Residuals))
}

// mostDrift is the largest difference in speed that two clocks can be believed to have.
const mostDrift = 0.005

var errNoMatch = errors.New("the intervals between the pulses do not match; check that both files are of one session, their time units, and which events are the pulses")

// MatchPulses finds the line that takes one train of ascending times to another, by their intervals.
// Either may lack some pulses. step is how coarsely they were timed, in seconds.
func MatchPulses(from, to []float64, step float64) (*Sync, error) {
	switch {
	case len(from) == 0 || len(to) == 0:
		return nil, errors.New("one of the files has none of the chosen pulses")
	case len(from) == 1 && len(to) == 1:
		return &Sync{Offset: to[0] - from[0], Slope: 1, Times: to, Residuals: []float64{0}}, nil
	case len(from) == 1 || len(to) == 1:
		return nil, fmt.Errorf("one file has a single pulse and the other has %d, so its partner is unknown; type the offset", max(len(from), len(to)))
	}
	m := matcher{from: from, to: to, tolerance: min(max(0.03, 2*step), usualInterval(to)/4)}
	best, rival := &Sync{}, 0
	for _, seed := range m.seeds() {
		if slices.Contains(best.Times, to[seed.to]) && math.Abs(best.Offset+best.Slope*from[seed.from]-to[seed.to]) <= m.tolerance {
			continue
		}
		if s := m.grow(seed); len(s.Times) > len(best.Times) {
			best, rival = s, len(best.Times)
		} else {
			rival = max(rival, len(s.Times))
		}
	}
	matched := len(best.Times)
	inside := min(len(Between(best.Apply(from), to[0]-m.tolerance, to[len(to)-1]+m.tolerance)),
		len(Between(to, best.Offset+best.Slope*from[0]-m.tolerance, best.Offset+best.Slope*from[len(from)-1]+m.tolerance)))
	switch best.Unmatched = len(from) + len(to) - 2*matched; {
	case matched > 0 && best.Unmatched == 0:
	case matched < 5 || 3*matched < 2*inside:
		return nil, errNoMatch
	case 5*rival > 4*matched:
		return nil, fmt.Errorf("the pulses are evenly spaced and the files have %d and %d, so there is no telling which are missing; type the offset", len(from), len(to))
	}
	return best, nil
}

func usualInterval(times []float64) float64 {
	intervals := make([]float64, len(times)-1)
	for i := range intervals {
		intervals[i] = times[i+1] - times[i]
	}
	sort.Float64s(intervals)
	return intervals[len(intervals)/2]
}

type matcher struct {
	from, to  []float64
	tolerance float64 // seconds
}

// seed supposes that two pulses are the same one; support counts those after them that then agree.
type seed struct{ from, to, support int }

// seeds tries a few pulses of one train against every pulse of the other, and returns the likeliest.
func (m *matcher) seeds() []seed {
	const tries, followed, kept = 24, 12, 12
	var seeds []seed
	for try, previous := 0, -1; try < tries; try++ {
		i := try * (len(m.from) - 1) / tries
		for j := 0; i != previous && j < len(m.to); j++ {
			s, k := seed{from: i, to: j}, j+1
			for n := i + 1; n < min(len(m.from), i+1+followed) && n-i-s.support <= followed/2; n++ {
				ahead := m.from[n] - m.from[i]
				slack := m.tolerance + mostDrift*ahead
				for k < len(m.to) && m.to[k]-m.to[j] < ahead-slack {
					k++
				}
				if k < len(m.to) && m.to[k]-m.to[j] <= ahead+slack {
					s.support++
				}
			}
			if s.support > 0 && (len(seeds) < kept || s.support > seeds[kept-1].support) {
				at := sort.Search(len(seeds), func(n int) bool { return seeds[n].support < s.support })
				seeds = slices.Insert(seeds, at, s)[:min(len(seeds)+1, kept)]
			}
		}
		previous = i
	}
	return seeds
}

// grow matches ever more pulses around a seed, fitting the line again each time that their number doubles.
func (m *matcher) grow(s seed) *Sync {
	sync, drift := &Sync{Offset: m.to[s.to] - m.from[s.from], Slope: 1}, mostDrift
	for reach := 4; ; reach *= 2 {
		var x, y []float64
		for _, t := range m.from[max(0, s.from-reach):min(len(m.from), s.from+reach+1)] {
			expected := sync.Offset + sync.Slope*t
			k := sort.SearchFloat64s(m.to, expected)
			if k == len(m.to) || k > 0 && expected-m.to[k-1] < m.to[k]-expected {
				k--
			}
			if math.Abs(m.to[k]-expected) <= m.tolerance+drift*math.Abs(t-m.from[s.from]) && (y == nil || m.to[k] > y[len(y)-1]) {
				x, y = append(x, t), append(y, m.to[k])
			}
		}
		if len(x) < 2 {
			return &Sync{}
		}
		if sync.Offset, sync.Slope = stat.LinearRegression(x, y, nil, false); math.Abs(sync.Slope-1) > mostDrift+2*m.tolerance/(x[len(x)-1]-x[0]) {
			return &Sync{}
		}
		if drift == 0 {
			sync.Times, sync.Residuals = y, sync.Apply(x)
			for i := range y {
				sync.Residuals[i] = y[i] - sync.Residuals[i]
			}
			return sync
		}
		// The slope is known to about the tolerance over the span matched. The last round allows nothing for it.
		if drift = min(mostDrift, m.tolerance/(x[len(x)-1]-x[0])); reach >= len(m.from) {
			drift = 0
		}
	}
}
