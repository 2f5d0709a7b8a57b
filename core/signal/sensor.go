package signal

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"crucis/core/fmri"
	"crucis/core/subject"
)

// Sensor is the response of a fluorescent sensor to a brief release: a
// difference of exponentials with unit peak. Its time constants are in seconds.
type Sensor struct {
	Rise  float64 `yaml:"rise"`
	Decay float64 `yaml:"decay"`
	// Scanner puts the haemodynamic response in the place of that kernel.
	Scanner bool `yaml:"scanner,omitempty"`
}

// DefaultSensor resembles dLight and GRAB-DA in photometry.
var DefaultSensor = Sensor{Rise: 0.05, Decay: 0.5}

// Check reports whether s is a kernel.
func (s Sensor) Check() error {
	switch {
	case !(s.Rise >= 0.001 && s.Decay <= 60):
		return errors.New("the sensor's rise and decay must be between 0.001 and 60 s")
	case !(s.Rise < s.Decay):
		return errors.New("the sensor must rise faster than it decays")
	}
	return nil
}

// Memory is the time after which less than 0.1 % of a response is left, in seconds.
func (s Sensor) Memory() float64 {
	if s.Scanner {
		return fmri.ResponseSeconds
	}
	return 10 * s.Decay
}

func (s Sensor) peak() float64 {
	at := math.Log(s.Decay/s.Rise) * s.Rise * s.Decay / (s.Decay - s.Rise)
	return math.Exp(-at/s.Decay) - math.Exp(-at/s.Rise)
}

// Sense returns what the sensor shows at the given ascending times, exactly, for a model's impulses.
func (s Sensor) Sense(impulses *subject.Trace, times []float64) []float64 {
	shown := make([]float64, len(times))
	if peak := fmri.HRF(5); len(times) == 0 || s.Scanner {
		for i, t := range times {
			for k := index(impulses, t-s.Memory()); k < len(impulses.Times) && impulses.Times[k] < t; k++ {
				shown[i] += impulses.Values[k] * fmri.HRF(t-impulses.Times[k]) / peak
			}
		}
		return shown
	}
	// Samples come at a few distinct steps, so their decays are remembered.
	var known [4]struct{ step, slow, fast float64 }
	var oldest int
	var slow, fast float64
	scale, now := 1/s.peak(), times[0]
	next := index(impulses, now-4*s.Memory())
	for i, t := range times {
		step, k := t-now, 0
		for k < len(known) && (known[k].step != step || known[k].slow == 0) {
			k++
		}
		if k == len(known) {
			k, oldest = oldest, (oldest+1)%len(known)
			known[k].step, known[k].slow, known[k].fast = step, math.Exp(-step/s.Decay), math.Exp(-step/s.Rise)
		}
		slow, fast, now = flush(slow*known[k].slow), flush(fast*known[k].fast), t
		for ; next < len(impulses.Times) && impulses.Times[next] <= t; next++ {
			size, age := impulses.Values[next], t-impulses.Times[next]
			slow += size * math.Exp(-age/s.Decay)
			fast += size * math.Exp(-age/s.Rise)
		}
		shown[i] = (slow - fast) * scale
	}
	return shown
}

// flush keeps a fading value clear of slow subnormal numbers.
func flush(x float64) float64 {
	if math.Abs(x) < 1e-100 {
		return 0
	}
	return x
}

// FitSensor finds the kernel whose shape is nearest, by least squares, to a mean
// response at the given lags from its event. Any delay in the response counts as rise.
func FitSensor(lags, response []float64) (Sensor, error) {
	if len(lags) < 5 || floats.HasNaN(response) {
		return Sensor{}, errors.New("the mean response has gaps, so the sensor cannot be fitted; type its rise and decay")
	}
	impulse, power := &subject.Trace{Times: []float64{0}, Values: []float64{1}}, floats.Dot(response, response)
	sensor := func(x []float64) Sensor {
		return Sensor{Rise: math.Exp(x[0]), Decay: math.Exp(x[0]) * (1.01 + math.Exp(x[1]))}
	}
	unexplained := func(x []float64) float64 {
		if sensor(x).Check() != nil {
			return 2
		}
		kernel := sensor(x).Sense(impulse, lags)
		return 1 - math.Pow(floats.Dot(kernel, response), 2)/floats.Dot(kernel, kernel)/power
	}
	start := []float64{math.Log(DefaultSensor.Rise), math.Log(DefaultSensor.Decay / DefaultSensor.Rise)}
	best, err := optimize.Minimize(optimize.Problem{Func: unexplained}, start, nil, &optimize.NelderMead{SimplexSize: 0.5})
	if err != nil || !(best.F < 0.5) {
		return Sensor{}, errors.New("the mean response does not look like one rise and decay; choose an event with a clear response, or type them")
	}
	return sensor(best.X), nil
}
