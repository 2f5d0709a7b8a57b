package fmri

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"crucis/core/eventlog"
	"crucis/core/inference"
	"crucis/core/subject"
)

const (
	slowestKept    = 128 // seconds; slower drifts are regressed out
	mostRegressors = 1000
	mostCells      = 20_000_000
)

// GLM is one person's time course, whitened, with what needs no model: a constant and
// slow cosines for each session, and the response to each type of event. Models add one regressor each.
type GLM struct {
	// Times and Signal hold the scans of all sessions.
	Times, Signal []float64
	// Base is the fit without any model. Its lag serves every other, as is usual in fMRI.
	Base inference.Regression

	log      *eventlog.Log
	layout   inference.Layout
	kernels  []kernel // by event
	columns  *mat.Dense
	factor   mat.Cholesky
	residual []float64
}

// kernel is the response to one event, from a scan on.
type kernel struct {
	first  int
	values []float64
}

// NewGLM prepares a recorded animal whose traces are whole.
func NewGLM(animal *subject.Subject) (*GLM, error) {
	g := &GLM{log: animal.Log}
	var starts []int
	for _, trace := range animal.Traces {
		starts, g.Times, g.Signal = append(starts, len(g.Times)), append(g.Times, trace.Times...), append(g.Signal, trace.Values...)
		for i := range trace.Times {
			if i+1 == len(trace.Times) || trace.Times[i+1]-trace.Times[i] > 1.5*trace.Step {
				g.layout.Series = append(g.layout.Series, starts[len(starts)-1]+i+1)
			}
		}
	}
	for _, e := range g.log.Events {
		times := animal.Traces[e.Session-1].Times
		first, _ := slices.BinarySearch(times, e.Time)
		k := kernel{first: starts[e.Session-1] + first}
		for _, t := range times[first:] {
			if t-e.Time > ResponseSeconds {
				break
			}
			k.values = append(k.values, HRF(t-e.Time)/HRF(5))
		}
		g.kernels = append(g.kernels, k)
	}
	regressors := g.drifts(animal, starts)
	for t := range g.log.Types {
		if x := g.convolve(func(i int) float64 { return one(int(g.log.Events[i].Type) == t) }); floats.Norm(x, 2) > 0 {
			regressors = append(regressors, x)
		}
	}
	if len(g.Signal) != len(g.Times) || len(regressors) > min(mostRegressors, len(g.Times)/2) || len(regressors)*len(g.Times) > mostCells {
		return nil, errors.New("a GLM needs a scanner's time course: at least two scans for each regressor, and at most 1,000 regressors")
	}
	g.Base, _ = g.layout.Basis(regressors).Fit(g.layout.Column(slices.Clone(g.Signal)))
	g.columns, g.residual = mat.NewDense(len(regressors), len(g.Times), nil), g.whiten(floats.SubTo(make([]float64, len(g.Signal)), g.Signal, g.Base.Fitted))
	for i, x := range regressors {
		g.columns.SetRow(i, g.whiten(x))
	}
	var gram mat.SymDense
	if gram.SymOuterK(1, g.columns); !g.factor.Factorize(&gram) {
		return nil, errors.New("two events always come together, so a GLM cannot tell their responses apart; ignore one of them")
	}
	return g, nil
}

func one(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

func (g *GLM) drifts(animal *subject.Subject, starts []int) (regressors [][]float64) {
	for s, trace := range animal.Traces {
		for k := 0.0; len(trace.Times) > 0 && len(regressors) <= mostRegressors && len(regressors)*len(g.Times) <= mostCells; k++ {
			length := trace.Times[len(trace.Times)-1] - trace.Times[0] + trace.Step
			if k > 2*length/slowestKept {
				break
			}
			x := make([]float64, len(g.Times))
			for i, t := range trace.Times {
				x[starts[s]+i] = math.Cos(math.Pi * k * (t - trace.Times[0] + trace.Step/2) / length)
			}
			regressors = append(regressors, x)
		}
	}
	return regressors
}

func (g *GLM) convolve(weight func(event int) float64) []float64 {
	x := make([]float64, len(g.Times))
	for i, k := range g.kernels {
		if w := weight(i); !math.IsNaN(w) {
			floats.AddScaled(x[k.first:][:len(k.values)], w, k.values)
		}
	}
	return x
}

func (g *GLM) whiten(x []float64) []float64 {
	z, from, phi := make([]float64, len(x)), 0, g.Base.Lag
	for _, to := range g.layout.Series {
		z[from] = x[from] * math.Sqrt(1-phi*phi)
		floats.AddScaledTo(z[from+1:to], x[from+1:to], -phi, x[from:to-1])
		from = to
	}
	return z
}

// unexplained returns the whitened regressor for a value at each event, less what the base explains of it.
func (g *GLM) unexplained(values []float64) []float64 {
	centred := Centred(values)
	z := mat.NewVecDense(len(g.Times), g.whiten(g.convolve(func(i int) float64 { return centred[i] })))
	var with, weights, explained mat.VecDense
	with.MulVec(g.columns, z)
	_ = g.factor.SolveVecTo(&weights, &with) // only a warning of poor condition
	explained.MulVec(g.columns.T(), &weights)
	if whole := mat.Dot(z, z); mat.Dot(&with, &weights) > (1-1e-9)*whole {
		return make([]float64, len(g.Times))
	}
	z.SubVec(z, &explained)
	return z.RawVector().Data
}

// Effect is what one more regressor adds.
type Effect struct {
	inference.Regression
	// Weight may be negative, unlike the regression's Gain. T is its t statistic.
	Weight, T float64
}

// Add fits a value at each event as a modulator. Only a positive weight raises the likelihood.
func (g *GLM) Add(values []float64) Effect {
	z, e := g.unexplained(values), Effect{Regression: g.Base}
	squares, together, left := floats.Dot(z, z), floats.Dot(z, g.residual), floats.Dot(g.residual, g.residual)
	if e.Parameters++; squares == 0 {
		return e
	}
	e.Weight = together / squares
	e.T = e.Weight / math.Sqrt((left-e.Weight*together)/float64(e.N-e.Parameters+2)/squares)
	e.Gain = max(0, e.Weight)
	e.LogLikelihood -= float64(e.N) / 2 * math.Log1p(-e.Gain*together/left)
	return e
}

// Fitted returns the time course that a modulator and its gain predict.
func (g *GLM) Fitted(values []float64, gain float64) []float64 {
	x, from, phi := g.unexplained(values), 0, g.Base.Lag
	for _, to := range g.layout.Series { // undo the whitening
		x[from] /= math.Sqrt(1 - phi*phi)
		for i := from + 1; i < to; i++ {
			x[i] += phi * x[i-1]
		}
		from = to
	}
	return floats.AddScaledTo(x, g.Base.Fitted, gain, x)
}

// Trend is the best by BIC of the base, and the base with responses that all drift by a polynomial of up to the third degree.
func (g *GLM) Trend() inference.Regression {
	best, fit, residual := g.Base, g.Base, slices.Clone(g.residual)
	var earlier [][]float64
	for degree := 1.0; degree <= 3; degree++ {
		values := make([]float64, len(g.log.Events))
		for i := range values {
			values[i] = math.Pow(2*float64(i)/float64(len(values))-1, degree)
		}
		z := g.unexplained(values)
		for _, other := range earlier {
			floats.AddScaled(z, -floats.Dot(z, other), other)
		}
		floats.Scale(1/max(floats.Norm(z, 2), 1e-100), z)
		before := floats.Dot(residual, residual)
		floats.AddScaled(residual, -floats.Dot(z, residual), z)
		earlier, fit.Parameters, fit.LogLikelihood = append(earlier, z), fit.Parameters+1, fit.LogLikelihood-float64(fit.N)/2*math.Log(floats.Dot(residual, residual)/before)
		if fit.BIC() < best.BIC() {
			best = fit
		}
	}
	return best
}
