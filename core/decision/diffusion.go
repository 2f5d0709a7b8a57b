// Package decision holds the mathematics of two-way decisions: the diffusion's
// closed forms, changes of mind, and reading a decision variable from a population.
package decision

import "math"

// Diffusion is dx = Drift·dt + dW between bounds at 0 and Separation, starting a share Start of the way up.
type Diffusion struct{ Drift, Separation, Start float64 }

// Mirrored swaps the two bounds.
func (d Diffusion) Mirrored() Diffusion { return Diffusion{-d.Drift, d.Separation, 1 - d.Start} }

// slight is the drift times separation below which the limits at 0 are more exact than the formulas.
const slight = 1e-6

// Upper is the probability of reaching the upper bound.
func (d Diffusion) Upper() float64 {
	switch x := -2 * d.Drift * d.Separation; {
	case math.Abs(x) < slight:
		return d.Start
	case x > 0:
		return math.Exp(x*(d.Start-1)) * math.Expm1(-x*d.Start) / math.Expm1(-x) // the same, without overflow
	default:
		return math.Expm1(x*d.Start) / math.Expm1(x)
	}
}

// MeanTime is the mean time to reach either bound.
func (d Diffusion) MeanTime() float64 {
	if math.Abs(d.Drift*d.Separation) < slight {
		return d.Separation * d.Separation * d.Start * (1 - d.Start)
	}
	return d.Separation * (d.Upper() - d.Start) / d.Drift
}

// Density is that of first reaching the upper bound at time t, by whichever of
// the two series of Navarro and Fuss 2009 converges faster.
func (d Diffusion) Density(t float64) float64 {
	if t <= 0 {
		return 0
	}
	v, a, w := -d.Drift, d.Separation, 1-d.Start
	u, sum := t/(a*a), 0.0
	const faint = 36 // a term whose exponent is this much below the first's is lost in rounding
	if u < 0.2 {
		for k := -5.0; k <= 5; k++ {
			if x := w + 2*k; x*x-w*w < 2*u*faint {
				sum += x * math.Exp(-x*x/(2*u))
			}
		}
		sum /= math.Sqrt(2 * math.Pi * u * u * u)
	} else {
		for k, rate := 1.0, math.Pi*math.Pi*u/2; (k*k-1)*rate < faint; k++ {
			sum += math.Pi * k * math.Exp(-k*k*rate) * math.Sin(k*math.Pi*w)
		}
	}
	return math.Exp(-v*a*w-v*v*t/2) * sum / (a * a)
}
