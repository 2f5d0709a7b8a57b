// Package fmri turns a model's output into regressors for a scanner's time course.
package fmri

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/subject"
)

const (
	// ResponseSeconds is the length of the haemodynamic response.
	ResponseSeconds = 32
	stepsPerScan    = 16
	mostScans       = 500_000
)

// HRF is the canonical double-gamma haemodynamic response, unscaled, t seconds after an impulse.
func HRF(t float64) float64 {
	const fiveFactorial, fifteenFactorial = 120, 1_307_674_368_000
	fifth := t * t * t * t * t
	return math.Exp(-t) * fifth * (1.0/fiveFactorial - fifth*fifth/(6*fifteenFactorial))
}

// Run is one session of one animal or person, in seconds from its start.
type Run struct {
	Seconds float64
	Onsets  []float64
	Events  []eventlog.Event
	// Modulators holds a quantity at each event, for each model; NaN where it has none.
	Modulators [][]float64
}

// Runs cuts the models' subjects, which share a log, into sessions. A session starts at
// its first sample if it was recorded, and otherwise where the log says.
func Runs(predicted []*subject.Subject, quantity subject.Quantity, recorded *subject.Subject) []Run {
	log := predicted[0].Log
	var runs []Run
	var start float64
	for i, e := range log.Events {
		if i == 0 || e.Session != log.Events[i-1].Session {
			run := Run{Modulators: make([][]float64, len(predicted))}
			if recorded != nil {
				span := recorded.Spans[e.Session-1]
				if trace := &recorded.Traces[e.Session-1]; len(trace.Values) > 0 {
					span = subject.Window{From: trace.Times[0], To: trace.Times[len(trace.Times)-1]}
				}
				start, run.Seconds = span.From, span.To-span.From
			} else if int(e.Session) < len(log.SessionStarts) {
				start = log.SessionStarts[e.Session]
			}
			runs = append(runs, run)
		}
		if log.Kind(&e) == eventlog.Stimulation {
			continue
		}
		run := &runs[len(runs)-1]
		if run.Onsets, run.Events = append(run.Onsets, e.Time-start), append(run.Events, e); recorded == nil {
			run.Seconds = e.Time - start + ResponseSeconds
		}
		for m, s := range predicted {
			value := math.NaN()
			if series := s.Series(quantity); series != nil {
				value = series[i]
			}
			run.Modulators[m] = append(run.Modulators[m], value)
		}
	}
	return runs
}

// Centred returns the values less their mean, keeping NaN where it is.
func Centred(values []float64) []float64 {
	var known []float64
	for _, v := range values {
		if !math.IsNaN(v) {
			known = append(known, v)
		}
	}
	centred := append([]float64(nil), values...)
	floats.AddConst(-stat.Mean(known, nil), centred)
	return centred
}

// Convolve returns the response at each scan to impulses at the run's onsets; nil weights are all 1, and NaN is none.
// The impulses lie on a grid of a sixteenth of a scan, on which the HRF sums to 1.
func (r *Run) Convolve(weights []float64, repetitionTime float64) ([]float64, error) {
	if !(repetitionTime >= 0.05 && repetitionTime <= 20) || r.Seconds/repetitionTime > mostScans {
		return nil, errors.New("the repetition time must be from 0.05 to 20 s, with at most 500,000 scans in a session")
	}
	step := repetitionTime / stepsPerScan
	kernel := make([]float64, int(ResponseSeconds/step)+1)
	for k := range kernel {
		kernel[k] = HRF(float64(k) * step)
	}
	floats.Scale(1/floats.Sum(kernel), kernel)
	scans := make([]float64, int(r.Seconds/repetitionTime+1e-9)+1)
	for i, onset := range r.Onsets {
		weight, at := 1.0, int(math.Round(onset/step))
		if weights != nil {
			weight = weights[i]
		}
		for scan := max(0, (at+stepsPerScan-1)/stepsPerScan); scan < len(scans) && scan*stepsPerScan-at < len(kernel) && !math.IsNaN(weight); scan++ {
			scans[scan] += weight * kernel[scan*stepsPerScan-at]
		}
	}
	return scans, nil
}
