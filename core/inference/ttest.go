// Package inference holds the statistics that are done across animals.
package inference

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"crucis/core/phrase"
)

// TTest is a two-sided t test on one value per animal. Its T is NaN where there are too few, or they do not vary.
type TTest struct{ T, Freedom float64 }

// OneSample tests whether the mean differs from a reference. On differences, it is the paired test.
func OneSample(values []float64, reference float64) TTest {
	mean, sd := stat.MeanStdDev(values, nil)
	return newTest(mean-reference, stat.StdErr(sd, float64(len(values))), len(values)-1)
}

// TwoSample is Student's test of whether two groups' means differ.
func TwoSample(a, b []float64) TTest {
	meanA, varianceA := stat.MeanVariance(a, nil)
	meanB, varianceB := stat.MeanVariance(b, nil)
	n, m := float64(len(a)), float64(len(b))
	pooled := ((n-1)*varianceA + (m-1)*varianceB) / (n + m - 2)
	return newTest(meanA-meanB, math.Sqrt(pooled*(1/n+1/m)), len(a)+len(b)-2)
}

func newTest(difference, standardError float64, freedom int) TTest {
	if freedom < 1 || !(standardError > 0) {
		return TTest{T: math.NaN()}
	}
	return TTest{difference / standardError, float64(freedom)}
}

// P is the two-sided p value.
func (t TTest) P() float64 {
	if math.IsNaN(t.T) {
		return t.T
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: t.Freedom}.Survival(math.Abs(t.T))
}

func (t TTest) String() string {
	return fmt.Sprintf("t(%g) = %s, %s", t.Freedom, phrase.Fixed(t.T, 2), PValue(t.P()))
}

// PValue writes a p value as a paper would.
func PValue(p float64) string {
	if p < 0.0001 {
		return "p < 0.0001"
	}
	return fmt.Sprintf("p = %.2g", p)
}
