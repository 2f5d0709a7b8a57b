package signal

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// lowPass filters in place with a second-order Butterworth, forward and then backward so that
// nothing is delayed. cutoff is in cycles per sample. Each end is continued by its point reflection.
func lowPass(values []float64, cutoff float64) {
	k := math.Tan(math.Pi * cutoff)
	scale := 1 / (1 + math.Sqrt2*k + k*k)
	b, a1, a2 := k*k*scale, 2*(k*k-1)*scale, (1-math.Sqrt2*k+k*k)*scale
	var z1, z2 float64
	settle := func(x float64) { z1, z2 = x*(1-b), x*(b-a2) }
	step := func(x float64) float64 {
		y := b*x + z1
		z1, z2 = 2*b*x-a1*y+z2, b*x-a2*y
		return y
	}
	last := len(values) - 1
	tail := make([]float64, int(min(float64(last), 3/cutoff)))
	for i := range tail {
		tail[i] = 2*values[last] - values[last-1-i]
	}
	settle(2*values[0] - values[len(tail)])
	for i := len(tail); i > 0; i-- {
		step(2*values[0] - values[i])
	}
	var y float64
	for _, run := range [][]float64{values, tail} {
		for i, x := range run {
			y = step(x)
			run[i] = y
		}
	}
	settle(y)
	for _, run := range [][]float64{tail, values} {
		for i := len(run) - 1; i >= 0; i-- {
			run[i] = step(run[i])
		}
	}
}

// gaussian smooths in place; sd is in samples. Near an end, the weights that remain are scaled to 1.
// A wide one is three running means, which is within a few per cent of it and costs no more as it widens.
func gaussian(values []float64, sd float64) {
	const widestExact = 64
	if sd > widestExact {
		for range 3 {
			copy(values, runningMean(values, int(sd)))
		}
		return
	}
	half := int(math.Ceil(4 * sd))
	weights, source := make([]float64, 2*half+1), append([]float64(nil), values...)
	for i := range weights {
		weights[i] = math.Exp(-math.Pow(float64(i-half)/sd, 2) / 2)
	}
	floats.Scale(1/floats.Sum(weights), weights)
	for i := range values {
		from, to := max(0, i-half), min(len(values), i+half+1)
		used := weights[from-i+half : to-i+half]
		if values[i] = floats.Dot(used, source[from:to]); len(used) < len(weights) {
			values[i] /= floats.Sum(used)
		}
	}
}

// runningMean averages each value with those up to half places from it.
func runningMean(values []float64, half int) []float64 {
	sums, means := make([]float64, len(values)+1), make([]float64, len(values))
	floats.CumSum(sums[1:], values)
	for i := range values {
		from, to := max(0, i-half), min(len(values), i+half+1)
		means[i] = (sums[to] - sums[from]) / float64(to-from)
	}
	return means
}
