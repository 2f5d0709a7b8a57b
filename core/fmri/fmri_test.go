package fmri

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestHRFLandmarks(t *testing.T) {
	values := make([]float64, 3201)
	for i := range values {
		values[i] = HRF(float64(i) / 100)
	}
	if floats.MaxIdx(values) != 500 || floats.MinIdx(values) != 1575 || math.Abs(values[500]-0.17544) > 1e-5 ||
		math.Abs(values[1575]+0.0156) > 1e-5 || HRF(12.065) < 0 || HRF(12.075) > 0 {
		t.Errorf("it peaks at %v and dips to %v", floats.Max(values), floats.Min(values))
	}
}

func TestARegressorIsItsWeightedResponses(t *testing.T) {
	run := Run{Seconds: 60, Onsets: []float64{3, 10.5, 20}}
	scans, err := run.Convolve(Centred([]float64{3, 1, math.NaN()}), 2)
	if err != nil || len(scans) != 31 {
		t.Fatal(len(scans), err)
	}
	response := func(t float64) float64 { return HRF(max(t, 0)) * 0.125 / (5.0 / 6) } // the HRF's area is 1 − 1/6
	for i, got := range scans[:17] {
		if want := response(2*float64(i)-3) - response(2*float64(i)-10.5); math.Abs(got-want) > 1e-5 {
			t.Errorf("scan %d is %v, want %v", i, got, want)
		}
	}
}
