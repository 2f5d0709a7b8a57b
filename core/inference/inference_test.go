package inference

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat/distuv"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestSmallStatisticsMatchTheirClosedForms(t *testing.T) {
	near(t, "AUC", AUC([]float64{1, 2, 3}, []float64{2, 0}), 4.5/6, 1e-15)
	low, high := Wilson(90, 100)
	near(t, "the lower end", low, 0.82563, 1e-5)
	near(t, "the upper end", high, 0.94477, 1e-5)
	if got := Holm([]float64{0.04, math.NaN(), 0.01, 0.03}); !floats.Same(got, []float64{0.06, math.NaN(), 0.03, 0.06}) {
		t.Errorf("Holm gives %v", got)
	}
	for n := 1; n <= 30; n++ {
		near(t, "the least p", SignFlip(slices.Repeat([]float64{0.1}, n)), 2/math.Exp2(float64(n)), 1e-15)
	}
	near(t, "p of 1, 2, 3, −1", SignFlip([]float64{1, 2, 3, -1}), 6.0/16, 1e-15)
	signs := append(slices.Repeat([]float64{1}, 26), slices.Repeat([]float64{-1}, 14)...)
	near(t, "p of 26 in 40", SignFlip(signs), 2*distuv.Binomial{N: 40, P: 0.5}.CDF(14), 0.006)
	if split := BestSplit([]float64{4, 1, math.Inf(1), 2}, []int{2, 0, 2, 0}); split != (Split{2, 4, 1}) {
		t.Errorf("the split is %v", split)
	}
}

func autocorrelated(random *rand.Rand, n int, lag float64) []float64 {
	values := []float64{random.NormFloat64()}
	for len(values) < n {
		values = append(values, lag*values[len(values)-1]+math.Sqrt(1-lag*lag)*random.NormFloat64())
	}
	return values
}

// The likelihood from sums must be that of the residuals whitened one by one.
func TestTheLikelihoodIsThatOfWhitenedResiduals(t *testing.T) {
	random, layout := rand.New(rand.NewPCG(1, 2)), &Layout{Series: []int{1, 150, 152, 400}}
	x, y := autocorrelated(random, 400, 0.9), autocorrelated(random, 400, 0.5)
	floats.AddConst(7, x)
	floats.AddScaled(y, 2, x)
	direct := func(offset, gain, phi float64) float64 {
		squares := 0.0
		for i := range y {
			z := (y[i] - offset - gain*x[i]) * math.Sqrt(1-phi*phi)
			if i > 0 && !slices.Contains(layout.Series, i) {
				z = y[i] - offset - gain*x[i] - phi*(y[i-1]-offset-gain*x[i-1])
			}
			squares += z * z
		}
		return -200*(math.Log(2*math.Pi*squares/400)+1) + 2*math.Log(1-phi*phi)
	}
	column := layout.Column(slices.Clone(y))
	fit := layout.Line(column, layout.Column(slices.Clone(x)))
	near(t, "log L", fit.LogLikelihood, direct(fit.Offset, fit.Gain, fit.Lag), 1e-8)
	best, err := optimize.Minimize(optimize.Problem{Func: func(v []float64) float64 { return -direct(v[0], v[1], math.Tanh(v[2])) }}, []float64{0, 2, 0.5}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "the greatest log L", fit.LogLikelihood, -best.F, 1e-5)
	general, weights := layout.Basis([][]float64{slices.Repeat([]float64{1}, 400), x}).Fit(column)
	near(t, "log L of the general solver", general.LogLikelihood, fit.LogLikelihood, 1e-4)
	near(t, "its gain", weights[1], fit.Gain, 1e-4)
	floats.Scale(-1, x)
	near(t, "the gain of an opposed regressor", layout.Line(column, layout.Column(x)).Gain, 0, 0)
}

func TestWhiteningKeepsFalsePositivesNominal(t *testing.T) {
	const studies, n = 2000, 200
	random, layout, curve := rand.New(rand.NewPCG(3, 4)), &Layout{Series: []int{n}}, make([]float64, n)
	for i := range curve {
		curve[i] = -math.Exp(-float64(i) / 40)
	}
	x, flat, positives := layout.Column(curve), layout.Column(make([]float64, n)), 0.0
	for range studies {
		y := layout.Column(autocorrelated(random, n, 0.5))
		if 2*(layout.Line(y, x).LogLikelihood-layout.Line(y, flat).LogLikelihood) > 2.706 { // one-sided, as the gain is positive
			positives++
		}
	}
	near(t, "the false-positive rate", positives/studies, 0.05, 0.015)
}
