package cells

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

var (
	sizes       = []float64{0.1, 0.3, 1.2, 2.5, 5, 10, 20}
	frequencies = []float64{0.066, 0.091, 0.148, 0.155, 0.312, 0.151, 0.077}
)

func expectile(tau float64) float64 {
	e := 5.0
	for range 100 {
		weights := make([]float64, len(sizes))
		for k, x := range sizes {
			weights[k] = frequencies[k] * map[bool]float64{true: tau, false: 1 - tau}[x > e]
		}
		e = floats.Dot(weights, sizes) / floats.Sum(weights)
	}
	return e
}

func TestDecodingReturnsTheDistribution(t *testing.T) {
	for tau, want := range map[float64]float64{0.1: 2.006, 0.25: 3.337, 0.5: 5.209, 0.75: 7.767, 0.9: 10.847} {
		if math.Abs(expectile(tau)-want) > 0.001 {
			t.Errorf("the %v expectile is %v, want %v", tau, expectile(tau), want)
		}
	}
	var taus, expectiles []float64
	for i := range 40 {
		taus = append(taus, (float64(i)+0.5)/40)
		expectiles = append(expectiles, expectile(taus[i]))
	}
	if got := Decode(sizes, taus, expectiles); !floats.EqualApprox(got, frequencies, 0.001) {
		t.Errorf("got %v", got)
	}
	grid := floats.Span(make([]float64, 200), 0.1, 20)
	if q := Decode(grid, taus, expectiles); floats.Min(q) < 0 || math.Abs(floats.Dot(q, grid)-5.209) > 0.01 {
		t.Errorf("on a fine grid the mean is %v", floats.Dot(q, grid))
	}
}

// noisy returns cells with 200 trials each and noise of SD 5.
func noisy(tau func(*rand.Rand) float64) *Population {
	random, p := rand.New(rand.NewPCG(1, 1)), &Population{Sizes: sizes, Axis: sizes}
	draw := distuv.NewCategorical(frequencies, random)
	for range 2000 {
		c, own := Cell{BySize: make([][]float64, len(sizes))}, tau(random)
		e := expectile(own)
		for range 200 {
			k := int(draw.Rand())
			c.BySize[k] = append(c.BySize[k], 2*(own*max(sizes[k]-e, 0)+(1-own)*min(sizes[k]-e, 0))+5*random.NormFloat64())
		}
		p.Cells = append(p.Cells, c)
	}
	return p
}

func TestOnlySplitHalvesAvoidASpuriousCorrelation(t *testing.T) {
	symmetric := noisy(func(*rand.Rand) float64 { return 0.5 })
	var reversals, borrowed []float64
	for _, c := range symmetric.Cells {
		point := c.Half(0).Reversal(sizes)
		if tau := c.Half(1).Asymmetry(sizes, point); !math.IsNaN(tau) {
			reversals, borrowed = append(reversals, point), append(borrowed, tau)
		}
	}
	rho := func(x, y []float64) float64 {
		r, _ := Spearman(x, y)
		return r
	}
	for name, c := range map[string]struct{ got, want float64 }{
		"unsplit": {rho(symmetric.Estimates(false)), 0.93}, "one point for both halves": {rho(reversals, borrowed), 0.92},
		"split": {rho(symmetric.Estimates(true)), 0.01}, "truly different cells": {rho(noisy(func(r *rand.Rand) float64 { return 0.1 + 0.8*r.Float64() }).Estimates(true)), 0.54},
	} {
		if !(math.Abs(c.got-c.want) <= 0.07) {
			t.Errorf("%s: ρ is %.2f, want %v", name, c.got, c.want)
		}
	}
}
