package inference

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Layout cuts one animal's observations into series, within each of which residuals are AR(1).
type Layout struct {
	Series []int // the index at which each ends
}

// N is the number of observations.
func (l *Layout) N() int {
	if l.Series == nil {
		return 0
	}
	return l.Series[len(l.Series)-1]
}

// whitened is a sum of products of two whitened columns, as the polynomial a − bφ + cφ².
type whitened struct{ a, b, c float64 }

func (w whitened) at(phi float64) float64 { return w.a + phi*(w.c*phi-w.b) }

// Column is one value for each observation, ready to be multiplied with others.
type Column struct {
	values []float64
	// neighbours sums each value's two in its series, and inner weighs the ends of each series as whitening does.
	neighbours, inner []float64
	mean              float64
	self, ones        whitened
}

// Column prepares values, from which it takes their mean.
func (l *Layout) Column(values []float64) *Column {
	mean := stat.Mean(values, nil)
	floats.AddConst(-mean, values)
	c := l.column(values)
	c.mean = mean
	return c
}

func (l *Layout) column(values []float64) *Column {
	n := len(values)
	c, from := &Column{values: values, neighbours: make([]float64, n), inner: append(make([]float64, 0, n), values...)}, 0
	for _, to := range l.Series {
		floats.Add(c.neighbours[from+1:to], values[from:to-1])
		floats.Add(c.neighbours[from:to-1], values[from+1:to])
		c.inner[from] -= values[from]
		c.inner[to-1] -= values[to-1]
		from = to
	}
	c.self, c.ones = c.times(c), whitened{floats.Sum(values), floats.Sum(c.neighbours), floats.Sum(c.inner)}
	return c
}

func (c *Column) times(other *Column) whitened {
	return whitened{floats.Dot(other.values, c.values), floats.Dot(other.values, c.neighbours), floats.Dot(other.values, c.inner)}
}

// Regression is a fit by maximum likelihood with AR(1) residuals.
type Regression struct {
	LogLikelihood float64
	// Lag is the residuals' lag-one correlation, and SD their standard deviation.
	Lag, SD float64
	// Parameters counts those fitted, these two among them, and N the observations.
	Parameters, N int
	// Offset and Gain belong to a line, and Fitted to a trend or several regressors.
	Offset, Gain float64
	Fitted       []float64
}

// BIC is the Bayesian information criterion.
func (r *Regression) BIC() float64 {
	return float64(r.Parameters)*math.Log(float64(r.N)) - 2*r.LogLikelihood
}

// profile finds the lag at which the likelihood is greatest, given the whitened residuals' summed squares at each.
func (l *Layout) profile(squares func(phi float64) float64) Regression {
	const reach, steps = 0.995, 22
	n, series := float64(l.N()), float64(len(l.Series))
	likelihood := func(phi float64) float64 {
		return -n/2*(math.Log(2*math.Pi*max(squares(phi)/n, 1e-300))+1) + series/2*math.Log(1-phi*phi)
	}
	// A golden-section search.
	low, high := -reach, reach
	best := low + (high-low)/math.Phi
	most := likelihood(best)
	for range steps {
		other := low + high - best
		if value := likelihood(other); value > most {
			best, other, most = other, best, value
		}
		if other < best {
			low = other
		} else {
			high = other
		}
	}
	return Regression{N: l.N(), LogLikelihood: most, Lag: best, SD: math.Sqrt(max(0, squares(best)) / n / (1 - best*best))}
}

// Line fits y = offset + gain × x, with a gain that is not negative.
func (l *Layout) Line(y, x *Column) Regression {
	n, series := float64(l.N()), float64(len(l.Series))
	xy, count := y.times(x), whitened{n, 2 * (n - series), n - 2*series}
	var offset, gain float64
	fit := l.profile(func(phi float64) float64 {
		ones, sx, sy := count.at(phi), x.ones.at(phi), y.ones.at(phi)
		spread, together := x.self.at(phi)-sx*sx/ones, xy.at(phi)-sx*sy/ones
		if gain = 0; spread > 1e-18*n*(1+x.mean*x.mean) && together > 0 {
			gain = together / spread
		}
		offset = (sy - gain*sx) / ones
		return y.self.at(phi) - sy*sy/ones - gain*together
	})
	fit.Parameters, fit.Gain, fit.Offset = 4, gain, offset+y.mean-gain*x.mean
	return fit
}

// Basis is a set of regressors.
type Basis struct {
	layout  *Layout
	columns []*Column
	gram    [][]whitened
}

// Basis prepares regressors, which must span a constant.
func (l *Layout) Basis(regressors [][]float64) *Basis {
	b := &Basis{layout: l}
	for i, values := range regressors {
		b.columns, b.gram = append(b.columns, l.column(values)), append(b.gram, nil)
		for _, other := range b.columns {
			b.gram[i] = append(b.gram[i], b.columns[i].times(other))
		}
	}
	return b
}

// Fit regresses y on the basis, and also returns the weight of each regressor.
func (b *Basis) Fit(y *Column) (Regression, []float64) {
	s := b.system(y)
	fit := b.layout.profile(func(phi float64) float64 { return s.solve(phi, len(b.columns)) })
	fit.Parameters, fit.Fitted = len(b.columns)+2, s.fitted(y.mean)
	return fit, s.weights.RawVector().Data
}

// system is the normal equations of one y, with the weights last solved for.
type system struct {
	*Basis
	y       *Column
	with    []whitened
	left    mat.SymDense
	right   mat.VecDense
	factor  mat.Cholesky
	weights mat.VecDense
}

func (b *Basis) system(y *Column) *system {
	s := &system{Basis: b, y: y}
	for _, column := range b.columns {
		s.with = append(s.with, y.times(column))
	}
	return s
}

// solve fits the first so many regressors, and returns the whitened residuals' summed squares.
func (s *system) solve(phi float64, terms int) float64 {
	if terms = min(terms, len(s.columns)); terms != s.right.Len() {
		s.left, s.right, s.weights, s.factor = *mat.NewSymDense(terms, nil), *mat.NewVecDense(terms, nil), *mat.NewVecDense(terms, nil), mat.Cholesky{}
	}
	for i := range terms {
		for k, product := range s.gram[i] {
			s.left.SetSym(i, k, product.at(phi))
		}
		s.left.SetSym(i, i, s.left.At(i, i)*(1+1e-10)+1e-200) // so that a regressor which repeats another does no harm
		s.right.SetVec(i, s.with[i].at(phi))
	}
	if s.weights.Zero(); s.factor.Factorize(&s.left) {
		_ = s.factor.SolveVecTo(&s.weights, &s.right) // only a warning of poor condition
	}
	return s.y.self.at(phi) - mat.Dot(&s.weights, &s.right)
}

func (s *system) fitted(mean float64) []float64 {
	fitted := make([]float64, len(s.y.values))
	floats.AddConst(mean, fitted)
	for i := range s.weights.Len() {
		floats.AddScaled(fitted, s.weights.AtVec(i), s.columns[i].values)
	}
	return fitted
}
