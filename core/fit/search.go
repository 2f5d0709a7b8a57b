package fit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"crucis/core/inference"
	"crucis/core/model"
	"crucis/core/parallel"
)

// cannotFit says why no parameters let a model explain an animal.
type cannotFit struct {
	reason error
	animal string
}

func (c *cannotFit) Error() string { return c.reason.Error() + " (" + c.animal + ")" }

// searcher looks for one model's best parameters, each as a share of its bounds.
type searcher struct {
	*Problem
	model    *model.Model
	space    model.Space
	interval float64
}

func (p *Problem) searcher(m *model.Model, space model.Space) *searcher {
	return &searcher{p, m, space, p.Experiences[0].Interval()}
}

func (s *searcher) settings(shares []float64) model.Settings {
	return s.space.Settings(s.Replay.Settings[s.model.Name], s.space.At(shares), s.interval)
}

// scorer fits one animal at one set of shares after another, on one goroutine.
type scorer func(shares []float64) (inference.Regression, error)

func (s *searcher) scorer(ctx context.Context, animal int) scorer {
	explain, request := s.targets[animal].explainer(), s.Replay.Request(s.model.Name, animal)
	request.Buffer = &model.Buffer{}
	return func(shares []float64) (inference.Regression, error) {
		request.Settings = s.settings(shares)
		return explain(ctx, s.model, request)
	}
}

// hopeless stands for the log likelihood of parameters with which a model cannot run.
const hopeless = -1e15

func (score scorer) likelihood(shares []float64) float64 {
	if fit, err := score(shares); err == nil && fit.LogLikelihood > hopeless {
		return fit.LogLikelihood
	}
	return hopeless
}

// idle names the parameters that leave a model's outputs as they are, at each of a few places in the space.
func (s *searcher) idle(ctx context.Context) (names []string) {
	for k, p := range s.space {
		moves := false
		for animal := 0; animal < len(s.targets) && !moves; animal++ {
			for _, shares := range model.Hypercube(model.Random(0, 0), 2, len(s.space)) {
				request := s.Replay.Request(s.model.Name, animal)
				var outputs [2][]float64
				for side, share := range []float64{0.1, 0.9} {
					shares[k] = share
					request.Settings = s.settings(shares)
					outputs[side] = s.targets[animal].outputs(ctx, s.model, request)
				}
				moves = moves || outputs[0] == nil || !floats.Same(outputs[0], outputs[1])
			}
		}
		if !moves {
			names = append(names, p.Name)
		}
	}
	return names
}

// peak is the best point that a search found.
type peak struct {
	shares     []float64
	likelihood float64
}

// climb runs Nelder and Mead's search within the unit cube, for at most so many evaluations.
func climb(ctx context.Context, likelihood func([]float64) float64, start []float64, step float64, evaluations int) peak {
	best, inside := peak{slices.Clone(start), likelihood(start)}, make([]float64, len(start))
	if len(start) == 0 || evaluations < 2 {
		return best
	}
	problem := optimize.Problem{Func: func(x []float64) float64 {
		beyond := 0.0
		for i := range x {
			inside[i] = min(max(x[i], 0), 1)
			beyond += math.Abs(x[i] - inside[i])
		}
		value := likelihood(inside)
		if value > best.likelihood {
			best = peak{slices.Clone(inside), value}
		}
		return beyond - value
	}, Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() }}
	settings := &optimize.Settings{
		FuncEvaluations: evaluations - 1, InitValues: &optimize.Location{F: -best.likelihood},
		Converger: &optimize.FunctionConverge{Absolute: 1e-3, Iterations: 8 * len(start)},
	}
	_, _ = optimize.Minimize(problem, start, settings, &optimize.NelderMead{SimplexSize: step}) // however it ends, the best so far stands
	return best
}

// each fits every animal on its own, from the middle of the bounds and from other starts spread over them.
func (s *searcher) each(ctx context.Context, estimates []Estimate, count func()) error {
	const step = 0.2
	starts := model.Hypercube(model.Random(s.Replay.Seed, 0), s.Starts, len(s.space))
	starts[0] = slices.Repeat([]float64{0.5}, len(s.space))
	best := make([]peak, len(estimates))
	err := parallel.Fold(ctx, len(estimates)*s.Starts, func(ctx context.Context, _, i int) (peak, error) {
		return climb(ctx, s.scorer(ctx, i/s.Starts).likelihood, starts[i%s.Starts], step, s.Evaluations), ctx.Err()
	}, func(i int, found peak) {
		if count(); i%s.Starts == 0 || found.likelihood > best[i/s.Starts].likelihood {
			best[i/s.Starts] = found
		}
	})
	if err != nil {
		return err
	}
	return parallel.Each(ctx, len(estimates), func(ctx context.Context, i int) error {
		estimates[i].Shares, estimates[i].Own = best[i].shares, best[i].likelihood
		return s.settle(ctx, i, &estimates[i], best[i].shares, len(s.space))
	})
}

// settle scores an animal at the given shares, of which so many were fitted to it.
func (s *searcher) settle(ctx context.Context, animal int, e *Estimate, shares []float64, fitted int) (err error) {
	if e.Regression, err = s.scorer(ctx, animal)(shares); err != nil {
		return &cannotFit{err, s.Experiences[animal].Animal.Name}
	}
	e.Settings, e.Parameters, e.Fitted = s.settings(shares), e.Parameters+fitted, nil
	return nil
}

// holdOut predicts each fold of animals with the parameters that best fit all the others together.
// That search starts from the best of those others' own estimates, so nothing of the fold enters it.
func (s *searcher) holdOut(ctx context.Context, estimates []Estimate, count func()) error {
	const step, mostStarts = 0.1, 12
	return parallel.Each(ctx, s.folds(), func(ctx context.Context, fold int) error {
		defer count()
		var scorers []scorer
		var starts [][]float64
		for i := range estimates {
			if i%s.folds() != fold {
				scorers, starts = append(scorers, s.scorer(ctx, i)), append(starts, estimates[i].Shares)
			}
		}
		together := func(shares []float64) (sum float64) {
			for _, score := range scorers {
				sum += score.likelihood(shares)
			}
			return sum
		}
		best := peak{likelihood: math.Inf(-1)}
		for _, start := range starts[:min(len(starts), mostStarts)] {
			if value := together(start); value > best.likelihood {
				best = peak{start, value}
			}
		}
		best = climb(ctx, together, best.shares, step, s.Evaluations)
		for i := fold; i < len(estimates); i += s.folds() {
			if err := s.settle(ctx, i, &estimates[i], best.shares, 0); err != nil {
				return err
			}
		}
		return nil
	})
}
