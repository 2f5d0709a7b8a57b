package readout

import (
	"math"
	"slices"
)

// Summary folds one curve per animal or run into a mean and spread at each
// point, by Welford's method. A NaN leaves that animal out at that point.
type Summary struct {
	N       []int
	Means   []float64
	Squares []float64 // summed squared deviations
}

// Add folds in one curve.
func (s *Summary) Add(curve []float64) {
	if s.N == nil {
		s.N, s.Means, s.Squares = make([]int, len(curve)), make([]float64, len(curve)), make([]float64, len(curve))
	}
	for i, x := range curve {
		if math.IsNaN(x) {
			continue
		}
		s.N[i]++
		step := x - s.Means[i]
		s.Means[i] += step / float64(s.N[i])
		s.Squares[i] += step * (x - s.Means[i])
	}
}

// Mean is NaN where there is no value.
func (s *Summary) Mean(i int) float64 {
	if i >= len(s.N) || s.N[i] == 0 {
		return math.NaN()
	}
	return s.Means[i]
}

// SD is the sample standard deviation; NaN with fewer than two values.
func (s *Summary) SD(i int) float64 {
	if i >= len(s.N) || s.N[i] < 2 {
		return math.NaN()
	}
	return math.Sqrt(s.Squares[i] / float64(s.N[i]-1))
}

// SEM is the standard error of the mean.
func (s *Summary) SEM(i int) float64 {
	if i >= len(s.N) {
		return math.NaN()
	}
	return s.SD(i) / math.Sqrt(float64(s.N[i]))
}

// Each returns one of Mean, SD and SEM at every point.
func (s *Summary) Each(statistic func(int) float64) []float64 {
	values := make([]float64, len(s.N))
	for i := range values {
		values[i] = statistic(i)
	}
	return values
}

// Clone returns a copy that later additions leave alone.
func (s *Summary) Clone() Summary {
	return Summary{slices.Clone(s.N), slices.Clone(s.Means), slices.Clone(s.Squares)}
}
