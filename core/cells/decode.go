package cells

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Decode returns the distribution over a grid whose expectiles at the given
// asymmetries come nearest to the given values, by non-negative least squares.
func Decode(grid, asymmetries, expectiles []float64) []float64 {
	// One more row, heavily weighted, makes the probabilities sum to 1.
	n, weight := len(expectiles), 100*(floats.Max(grid)-floats.Min(grid))
	a, b := mat.NewDense(n+1, len(grid), nil), mat.NewVecDense(n+1, nil)
	for k, x := range grid {
		for i, e := range expectiles {
			a.Set(i, k, asymmetries[i]*max(x-e, 0)+(1-asymmetries[i])*min(x-e, 0))
		}
		a.Set(n, k, weight)
	}
	b.SetVec(n, weight)
	q := nonNegative(a, b)
	return floats.ScaleTo(q, 1/floats.Sum(q), q)
}

// nonNegative minimises |ax − b| for x ≥ 0 by the active-set method of Lawson and Hanson, which gonum lacks.
func nonNegative(a *mat.Dense, b *mat.VecDense) []float64 {
	rows, n := a.Dims()
	x := make([]float64, n)
	var free []int
	for range 10 * n {
		var residual, gradient mat.VecDense
		residual.MulVec(a, mat.NewVecDense(n, x))
		residual.SubVec(b, &residual)
		gradient.MulVec(a.T(), &residual)
		slopes := gradient.RawVector().Data
		for _, k := range free {
			slopes[k] = 0
		}
		if floats.Max(slopes) < 1e-9 || len(free) == rows {
			break
		}
		free = settle(a, b, x, append(free, floats.MaxIdx(slopes)))
	}
	return x
}

// settle moves x to the least-squares solution over the free columns, fixing at 0 each that would turn negative on the way.
func settle(a *mat.Dense, b *mat.VecDense, x []float64, free []int) []int {
	for len(free) > 0 {
		columns := mat.NewDense(b.Len(), len(free), nil)
		for i, k := range free {
			columns.SetCol(i, mat.Col(nil, k, a))
		}
		var target mat.VecDense
		_ = target.SolveVec(columns, b) // a poorly conditioned solution still fits
		share, blocked := 1.0, -1
		for i, k := range free {
			if reach := x[k] / max(x[k]-target.AtVec(i), 1e-300); target.AtVec(i) <= 0 && reach <= share {
				share, blocked = reach, i
			}
		}
		for i, k := range free {
			x[k] += share * (target.AtVec(i) - x[k])
		}
		if blocked < 0 {
			break
		}
		x[free[blocked]], free = 0, append(free[:blocked], free[blocked+1:]...)
	}
	return free
}
