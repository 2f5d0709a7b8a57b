package fmri

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/subject"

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

func TestTheGLMFindsAModulatorsWeight(t *testing.T) {
	random, log, trace := rand.New(rand.NewPCG(1, 2)), eventlog.New(), subject.Trace{Step: 2}
	cue, _ := log.AddType(eventlog.Type{Name: "cue"})
	var values []float64
	for now := 10.0; now < 3900; now += 8 + 10*random.Float64() {
		log.Events, values = append(log.Events, eventlog.Event{Time: now, Type: cue, Session: 1}), append(values, random.NormFloat64())
	}
	for now, noise := 0.0, 0.0; now < 4000; now += trace.Step {
		noise = 0.4*noise + 0.3*random.NormFloat64()
		y := 100 + now/1000 + noise
		for i, e := range log.Events {
			y += (2 + 0.5*values[i]) * HRF(now-e.Time) / HRF(5)
		}
		trace.Times, trace.Values = append(trace.Times, now), append(trace.Values, y)
	}
	glm, err := NewGLM(&subject.Subject{Log: log, Traces: []subject.Trace{trace}})
	if err != nil {
		t.Fatal(err)
	}
	if e := glm.Add(values); math.Abs(e.Weight-0.5) > 3*e.Weight/e.T || e.BIC() > new(glm.Trend()).BIC()-100 {
		t.Errorf("the weight is %v with t = %v, want 0.5", e.Weight, e.T)
	}
	var ts []float64
	for range 200 {
		random.Shuffle(len(values), func(i, k int) { values[i], values[k] = values[k], values[i] })
		ts = append(ts, glm.Add(values).T)
	}
	if sd := stat.StdDev(ts, nil); sd > 1.2 {
		t.Errorf("unrelated modulators have t with an SD of %v, want 1", sd)
	}
}
