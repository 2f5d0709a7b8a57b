package signal

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"crucis/core/subject"
)

func sampled(rate, seconds float64, value func(t float64) float64) *subject.Trace {
	trace := &subject.Trace{}
	for i := 0.0; i/rate <= seconds; i++ {
		if v := value(i / rate); !math.IsNaN(v) {
			trace.Add(i/rate, v)
		}
	}
	return trace
}

func TestWindowsIncludeTheirStartAndNotTheirEnd(t *testing.T) {
	trace := sampled(10, 20, func(t float64) float64 {
		if t > 12.05 && t < 14.95 {
			return math.NaN()
		}
		return t * t
	})
	// At 1.1 s, the sums of the times round differently from the samples' own.
	for _, at := range []float64{1, 1.1, 7.3, 19} {
		if got, err := DefaultWindows.Of(trace, at, at); err != nil || math.Abs(got-(2*at-0.1)) > 1e-9 {
			t.Errorf("at %v s: got %v, %v", at, got, err)
		}
	}
	for at, want := range map[float64]error{0.9: ErrOutside, 19.1: ErrOutside, 11.8: ErrMissing, 13.5: ErrMissing} {
		if got, err := DefaultWindows.Of(trace, at, at); !errors.Is(err, want) || !math.IsNaN(got) {
			t.Errorf("at %v s: got %v, %v; want %v", at, got, err, want)
		}
	}
}

func TestAlignmentDoesNotDependOnTheRate(t *testing.T) {
	for _, rate := range []float64{20.4992, 130, 1017.25} {
		row := make([]float64, 101)
		Align(row, sampled(rate, 4000, func(t float64) float64 { return t }), 3900.123, -1, 0.02)
		for k, got := range row {
			if want := 3899.123 + 0.02*float64(k); !(math.Abs(got-want) < 0.005) {
				t.Fatalf("at %v Hz, lag %d reads %v, want %v", rate, k, got, want)
			}
		}
	}
}

func TestSensorIsTheSumOfItsKernels(t *testing.T) {
	random, impulses := rand.New(rand.NewPCG(1, 1)), &subject.Trace{}
	for i := range 40 {
		impulses.Add(float64(i)+random.Float64(), random.NormFloat64())
	}
	s, times := DefaultSensor, sampled(33, 45, math.Sin).Times[100:]
	for i, got := range s.Sense(impulses, times) {
		want := 0.0
		for k, at := range impulses.Times {
			if age := times[i] - at; age > 0 {
				want += impulses.Values[k] * (math.Exp(-age/0.5) - math.Exp(-age/0.05)) / (0.9 * math.Pow(10, -1.0/9))
			}
		}
		if math.Abs(got-want) > 1e-12 {
			t.Fatalf("at %v s: got %v, want %v", times[i], got, want)
		}
	}
}

func TestSensorIsRecovered(t *testing.T) {
	lags, truth := floats.Span(make([]float64, 151), 0, 3), Sensor{Rise: 0.12, Decay: 0.9}
	response := truth.Sense(&subject.Trace{Times: []float64{0}, Values: []float64{-4}}, lags)
	if got, err := FitSensor(lags, response); err != nil || math.Abs(got.Rise-0.12) > 1e-3 || math.Abs(got.Decay-0.9) > 1e-3 {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := FitSensor(lags, sampled(50, 3, func(t float64) float64 { return math.Sin(40 * t) }).Values); err == nil {
		t.Error("a wave was taken for a response")
	}
}
