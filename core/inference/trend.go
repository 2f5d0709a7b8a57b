package inference

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// mostDegree is that of the most supple trend.
const mostDegree = 3

// Trend is the rival that knows nothing of learning: the best by BIC of one constant, a mean for
// each kind, and those means with a polynomial of up to the third degree in the observation's number.
type Trend struct {
	*Observed
	bases []*Basis // by kind
}

// Trend prepares the rival for any data of this layout.
func (o *Observed) Trend() *Trend {
	t, series := &Trend{Observed: o}, o.Series
	for _, kind := range o.Kinds {
		own, n := &Layout{}, kind.To-kind.From
		for ; len(series) > 0 && series[0] <= kind.To; series = series[1:] {
			own.Series = append(own.Series, series[0]-kind.From)
		}
		powers := make([][]float64, min(mostDegree, (n-1)/5)+1) // five observations to a term
		for degree := range powers {
			for i := range n {
				powers[degree] = append(powers[degree], math.Pow(float64(2*i+1)/float64(n)-1, float64(degree)))
			}
		}
		t.bases = append(t.bases, own.Basis(powers))
	}
	return t
}

// Shape is one animal's polynomial of the highest degree for each kind, in SDs of its data.
type Shape map[string][]float64

// Fit returns the best trend for y.
func (t *Trend) Fit(y *Column) (Regression, Shape) {
	best := t.explain(y, make([]float64, t.N()))
	best.Parameters--
	systems := make([]*system, len(t.bases))
	for k, basis := range t.bases {
		systems[k] = basis.system(basis.layout.column(y.values[t.Kinds[k].From:t.Kinds[k].To]))
	}
	for terms := 1; terms <= mostDegree+1; terms++ {
		fit := t.profile(func(phi float64) (squares float64) {
			for _, s := range systems {
				squares += s.solve(phi, terms)
			}
			return squares
		})
		for _, s := range systems {
			fit.Parameters, fit.Fitted = fit.Parameters+s.weights.Len(), append(fit.Fitted, s.fitted(y.mean)...)
		}
		if fit.Parameters += 2; fit.BIC() < best.BIC() {
			best = fit
		}
	}
	shape := Shape{}
	for k, s := range systems {
		weights := s.weights.RawVector().Data
		floats.Scale(1/max(math.Sqrt(y.self.a/float64(t.N())), 1e-100), weights)
		shape[t.Kinds[k].Name] = weights
	}
	return best, shape
}

// explain fits a line to x, which it turns into the fitted values.
func (t *Trend) explain(y *Column, x []float64) Regression {
	column := t.Column(x)
	fit := t.Line(y, column)
	floats.Scale(fit.Gain, x)
	floats.AddConst(fit.Offset+fit.Gain*column.mean, x)
	fit.Fitted = x
	return fit
}

// Borrow fits y with the mean shape of other animals, as a model is fitted with their parameters.
// It returns that fit or the animal's own, whichever has the lower BIC.
func (t *Trend) Borrow(y *Column, own Regression, others []Shape) Regression {
	x := make([]float64, t.N())
	for k, kind := range t.Kinds {
		part, lenders := x[kind.From:kind.To], 0.0
		for _, shape := range others {
			weights := shape[kind.Name]
			for degree, column := range t.bases[k].columns[:min(len(weights), len(t.bases[k].columns))] {
				floats.AddScaled(part, weights[degree], column.values)
			}
			lenders += float64(min(len(weights), 1))
		}
		floats.Scale(1/max(lenders, 1), part)
	}
	if borrowed := t.explain(y, x); borrowed.BIC() < own.BIC() {
		return borrowed
	}
	return own
}
