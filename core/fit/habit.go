package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat/distuv"

	"crucis/core/inference"
	"crucis/core/model"
)

// The trend of behaviour knows the stimulus and how far the block has gone, and nothing of outcomes.

// features returns, for each choice, the powers of its place in its block up to a degree; none at all for −1.
func (c *choices) features(degree int) [][]float64 {
	events, counts := c.Animal.Log.Events, map[uint16]float64{}
	for _, i := range c.events {
		counts[events[i].Phase]++
	}
	rows, passed := make([][]float64, len(c.events)), map[uint16]float64{}
	for k, i := range c.events {
		block := events[i].Phase
		for power := 0; power <= degree; power++ {
			rows[k] = append(rows[k], math.Pow((2*passed[block]+1)/counts[block]-1, float64(power)))
		}
		passed[block]++
	}
	return rows
}

// withStimulus adds a feature for each strength of evidence, or one for all if there are many. It has the evidence's sign if signed is set.
func (c *choices) withStimulus(rows [][]float64, signed bool) [][]float64 {
	const mostLevels = 12
	var levels []float64
	for _, i := range c.events {
		if strength := math.Abs(c.detail(i).Coherence); len(levels) <= mostLevels && strength > 0 && !slices.Contains(levels, strength) {
			levels = append(levels, strength)
		}
	}
	for k, i := range c.events {
		x := c.detail(i).Coherence
		if !signed {
			x = math.Abs(x)
		}
		if len(levels) > mostLevels {
			rows[k] = append(rows[k], x)
			continue
		}
		for _, level := range levels {
			if rows[k] = append(rows[k], 0); math.Abs(x) == level {
				rows[k][len(rows[k])-1] = math.Copysign(1, x)
			}
		}
	}
	return rows
}

// logit fits a softmax on the features, in which the first action of each offer has no weights.
func (c *choices) logit(rows [][]float64) (chances []float64, parameters int) {
	const ridge = 1e-3 // keeps a choice that never varies from having endless weights
	width, places := len(rows[0]), map[uint8]int{}
	for _, i := range c.events {
		for _, action := range c.detail(i).Offered[1:] {
			if _, placed := places[action]; !placed {
				places[action] = width * len(places)
			}
		}
	}
	chances, weights := make([]float64, len(rows)), make([]float64, width*len(places))
	var shares []float64
	loss := func(gradient, w []float64) float64 {
		sum := ridge * floats.Dot(w, w)
		floats.ScaleTo(gradient, 2*ridge, w)
		for k, i := range c.events {
			offered, taken := c.detail(i).Offered, c.Animal.Log.Events[i].Type
			shares = append(shares[:0], 0)
			for _, action := range offered[1:] {
				shares = append(shares, floats.Dot(w[places[action]:][:width], rows[k]))
			}
			model.Softmax(shares, 1)
			at := slices.Index(offered, taken)
			chances[k], sum = shares[at], sum-math.Log(shares[at])
			shares[at]--
			for n, action := range offered[1:] {
				floats.AddScaled(gradient[places[action]:][:width], shares[n+1], rows[k])
			}
		}
		return sum
	}
	spare := make([]float64, len(weights))
	if len(weights) > 0 {
		problem := optimize.Problem{Func: func(w []float64) float64 { return loss(spare, w) }, Grad: func(gradient, w []float64) { loss(gradient, w) }}
		if found, _ := optimize.Minimize(problem, weights, &optimize.Settings{GradientThreshold: 1e-3, MajorIterations: 200}, &optimize.BFGS{}); found != nil {
			weights = found.X // a line search that ends in rounding has still found the top
		}
	}
	loss(spare, weights)
	return chances, len(weights)
}

// lognormal multiplies the chances by the density of each reaction time, whose logarithm is regressed on the features.
func (c *choices) lognormal(rows [][]float64, chances []float64) (parameters int) {
	var layout inference.Layout
	logs, regressors := make([]float64, len(rows)), make([][]float64, len(rows[0]))
	for k, i := range c.events {
		logs[k], layout.Series = math.Log(c.detail(i).ReactionTime), append(layout.Series, k+1) // each trial stands alone
		for n, x := range rows[k] {
			regressors[n] = append(regressors[n], x)
		}
	}
	fit, _ := layout.Basis(regressors).Fit(layout.Column(logs))
	for k, i := range c.events {
		chances[k] *= distuv.LogNormal{Mu: fit.Fitted[k], Sigma: max(fit.SD, 1e-6)}.Prob(c.detail(i).ReactionTime)
	}
	return len(regressors) + 1
}

func (c *choices) trend() (best inference.Regression, _ inference.Shape) {
	const mostDegree = 2
	for degree := -1; degree <= mostDegree; degree++ {
		chances, parameters := c.logit(c.withStimulus(c.features(degree), true))
		for own := 0; own == 0 || c.timed && own <= mostDegree; own++ {
			both, more := slices.Clone(chances), 0
			if c.timed {
				more = c.lognormal(c.withStimulus(c.features(own), false), both)
			}
			fit := c.likelihood(both)
			if fit.Parameters = parameters + more; best.N == 0 || fit.BIC() < best.BIC() {
				best = fit
			}
		}
	}
	return best, nil
}
