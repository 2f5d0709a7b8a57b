package fit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/model/catalog"
	"crucis/core/parallel"
)

// Threshold is the fall in log likelihood at the ends of a 95 % interval: half the χ² with one degree of freedom.
const Threshold = 1.9207

// Profile is how far one animal's log likelihood falls as one parameter moves and the others are fitted anew.
type Profile struct {
	// Shares rise, and include the estimate.
	Shares, Falls       []float64
	Estimate, Low, High float64
}

// The doubts about an estimate.
const (
	NotDetermined = "not determined" // its interval takes up over three quarters of its bounds
	OnBound       = "on a bound"
)

func onBound(share float64) bool { return min(share, 1-share) < 0.005 }

// Flag says what is doubtful about an estimate, if anything is.
func (p *Profile) Flag() string {
	const most = 0.75
	switch {
	case p.High-p.Low > most:
		return NotDetermined
	case onBound(p.Estimate):
		return OnBound
	}
	return ""
}

// Profiles returns one for each animal and fitted parameter of a model.
func (p *Problem) Profiles(ctx context.Context, rival *Rival, count func()) ([][]Profile, error) {
	m, err := catalog.Find(rival.Model)
	if err != nil {
		return nil, err
	}
	s, profiles := p.searcher(m, rival.Space()), make([][]Profile, len(rival.Animals))
	err = parallel.Fold(ctx, len(profiles)*len(s.space), func(ctx context.Context, _, i int) (Profile, error) {
		animal := i / len(s.space)
		return profile(ctx, s.scorer(ctx, animal).likelihood, &rival.Animals[animal], i%len(s.space)), ctx.Err()
	}, func(i int, one Profile) {
		profiles[i/len(s.space)] = append(profiles[i/len(s.space)], one)
		count()
	})
	return profiles, err
}

// profile walks out from the estimate in growing steps, until the fall is far past the threshold.
func profile(ctx context.Context, likelihood func([]float64) float64, e *Estimate, parameter int) Profile {
	const evaluationsEach, enough = 20, 3 * Threshold
	p := Profile{Shares: []float64{e.Shares[parameter]}, Falls: []float64{0}, Estimate: e.Shares[parameter]}
	for _, direction := range []float64{-1, 1} {
		others, share, fall := slices.Delete(slices.Clone(e.Shares), parameter, parameter+1), p.Estimate, 0.0
		for step := 0.01; fall < enough && share != (direction+1)/2; step = min(2*step, 0.15) {
			share = min(max(share+direction*step, 0), 1)
			found := climb(ctx, func(x []float64) float64 { return likelihood(slices.Insert(slices.Clone(x), parameter, share)) }, others, step, evaluationsEach*len(others))
			others, fall = found.shares, e.Own-found.likelihood
			p.Shares, p.Falls = append(p.Shares, share), append(p.Falls, fall)
		}
		if direction < 0 {
			slices.Reverse(p.Shares)
			slices.Reverse(p.Falls)
		}
	}
	floats.AddConst(-floats.Min(p.Falls), p.Falls) // in case the walk found a better point
	p.Low, p.High = p.end(0, 1), p.end(len(p.Shares)-1, -1)
	return p
}

// end walks inward to the threshold. The root of a fall is about linear in the parameter.
func (p *Profile) end(i, inward int) float64 {
	if p.Falls[i] <= Threshold {
		return p.Shares[i]
	}
	for p.Falls[i+inward] > Threshold {
		i += inward
	}
	outer, inner := math.Sqrt(p.Falls[i]), math.Sqrt(p.Falls[i+inward])
	return p.Shares[i] + (p.Shares[i+inward]-p.Shares[i])*(outer-math.Sqrt(Threshold))/(outer-inner)
}
