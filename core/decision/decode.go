package decision

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"crucis/core/parallel"
	"crucis/core/subject"
)

// Counts are taken in windows of 50 ms, every step of a path; the decoder learns from 250 ms on.
const (
	windowSteps  = 5
	firstUseful  = 25
	penalty      = 0.002 // L1, per sample
	mostTraining = 6000  // samples
)

// Population makes up the spike counts of cells whose rates follow a decision variable:
// for each path, a row per step and a column per cell. Rates are 20 Hz, moved by up to 15 Hz per unit.
func Population(paths [][]float64, cells int, random *rand.Rand) []*mat.Dense {
	tuning := make([]float64, cells)
	for i := range tuning {
		tuning[i] = 15 * (2*random.Float64() - 1)
	}
	trials := make([]*mat.Dense, len(paths))
	spikes := distuv.Exponential{Rate: 1, Src: random}
	for t, path := range paths {
		trials[t] = mat.NewDense(len(path), cells, nil)
		for cell, slope := range tuning {
			// A spike comes whenever the integrated rate passes an exponential draw.
			for step, due := 0, spikes.Rand(); step < len(path); step++ {
				for due -= max(0, 20+slope*path[step]) * subject.PathStep; due < 0; due += spikes.Rand() {
					for k := step; k < min(len(path), step+windowSteps); k++ {
						trials[t].RawRowView(k)[cell]++
					}
				}
			}
		}
	}
	return trials
}

// Decode returns each trial's log odds of a positive choice at each step. Odd
// trials are read by an L1 logistic regression fitted to the even ones, and the reverse.
func Decode(ctx context.Context, trials []*mat.Dense, positive []bool) ([][]float64, error) {
	decoded := make([][]float64, len(trials))
	return decoded, parallel.Each(ctx, 2, func(ctx context.Context, fold int) error {
		var rows [][]float64
		var labels []float64
		for t := 1 - fold; t < len(trials); t += 2 {
			for step := firstUseful; step < trials[t].RawMatrix().Rows; step += windowSteps {
				rows, labels = append(rows, trials[t].RawRowView(step)), append(labels, map[bool]float64{true: 1}[positive[t]])
			}
		}
		if n := floats.Sum(labels); n < 10 || float64(len(labels))-n < 10 {
			return errors.New("decoding needs more trials of each choice that last over 250 ms")
		}
		weights, intercept, err := fitLogistic(ctx, rows, labels)
		for t := fold; t < len(trials) && err == nil; t += 2 {
			for step := range trials[t].RawMatrix().Rows {
				decoded[t] = append(decoded[t], intercept+floats.Dot(weights, trials[t].RawRowView(step)))
			}
		}
		return err
	})
}

// fitLogistic z-scores the columns and minimises the penalised loss by proximal
// gradient descent, which gonum's smooth optimisers cannot do. The result applies to raw counts.
func fitLogistic(ctx context.Context, rows [][]float64, labels []float64) (weights []float64, intercept float64, err error) {
	stride := len(rows)/mostTraining + 1
	n, cells := (len(rows)+stride-1)/stride, len(rows[0])
	x, y := mat.NewDense(n, cells+1, nil), make([]float64, n)
	means, sds, column := make([]float64, cells), make([]float64, cells), make([]float64, n)
	for c := range cells {
		for i := range column {
			column[i], y[i] = rows[i*stride][c], labels[i*stride]
			x.Set(i, cells, 1)
		}
		means[c], sds[c] = stat.MeanStdDev(column, nil)
		sds[c] = max(sds[c], 1e-9)
		floats.AddConst(-means[c], column)
		x.SetCol(c, floats.ScaleTo(column, 1/sds[c], column))
	}
	var gram mat.SymDense
	gram.SymOuterK(0.25/float64(n), x.T())
	step := 1 / mat.Norm(&gram, 1) // bounds the loss's curvature
	w, errs, gradient := mat.NewVecDense(cells+1, nil), mat.NewVecDense(n, column), mat.NewVecDense(cells+1, nil)
	for moved, rounds := 1.0, 0; moved > 1e-4 && rounds < 500 && ctx.Err() == nil; rounds++ {
		errs.MulVec(x, w)
		for i, z := range column {
			column[i] = (1/(1+math.Exp(-z)) - y[i]) / float64(n)
		}
		gradient.MulVec(x.T(), errs)
		moved = 0
		for c := range cells + 1 {
			next := w.AtVec(c) - step*gradient.AtVec(c)
			if c < cells {
				next = math.Copysign(max(0, math.Abs(next)-step*penalty), next)
			}
			moved = max(moved, math.Abs(next-w.AtVec(c)))
			w.SetVec(c, next)
		}
	}
	weights = floats.DivTo(make([]float64, cells), w.RawVector().Data[:cells], sds)
	return weights, w.AtVec(cells) - floats.Dot(weights, means), ctx.Err()
}
