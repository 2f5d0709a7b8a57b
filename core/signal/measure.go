// Package signal measures traces around events and passes predictions through a sensor.
package signal

import (
	"errors"
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/subject"
)

// Windows defines a response: the mean in one window minus the mean in the other.
type Windows struct {
	Response subject.Window `yaml:"response"`
	Baseline subject.Window `yaml:"baseline"`
}

// DefaultWindows is the second after an event minus the second before it.
var DefaultWindows = Windows{Response: subject.Window{To: 1}, Baseline: subject.Window{From: -1}}

// LongestWindow bounds how far from its event a window may reach, in seconds.
const LongestWindow = 3600

// CheckWindow reports whether w can be measured.
func CheckWindow(w subject.Window) error {
	if !(math.Abs(w.From) <= LongestWindow && math.Abs(w.To) <= LongestWindow) {
		return errors.New("a window must lie within an hour of its event")
	}
	if w.To <= w.From {
		return errors.New("a window must end after it starts")
	}
	return nil
}

// Reasons for which an event has no measured response. Each completes "left out because…".
var (
	ErrOutside = errors.New("a window lies outside the recording")
	ErrMissing = errors.New("over half of a window's samples are missing")
)

// index returns the first point at or after time t.
func index(trace *subject.Trace, t float64) int {
	return sort.SearchFloat64s(trace.Times, t-eventlog.Instant)
}

// Within returns the values in a window around time t.
func Within(trace *subject.Trace, t float64, w subject.Window) []float64 {
	return trace.Values[index(trace, t+w.From):index(trace, t+w.To)]
}

// TraceAt returns the trace of the session in which e happened.
func TraceAt(animal *subject.Subject, e *eventlog.Event) *subject.Trace {
	if len(animal.Traces) == 1 {
		return &animal.Traces[0]
	}
	return &animal.Traces[e.Session-1]
}

// Step estimates the usual time between samples, passing over gaps. It looks at
// runs of several samples, since times that were rounded make single steps uneven.
func Step(trace *subject.Trace) float64 {
	const looks = 15
	n := len(trace.Times)
	run := min(32, max(1, n/(2*looks)))
	if n <= run {
		return math.NaN()
	}
	var steps [looks]float64
	for k := range steps {
		i := (n - 1 - run) * k / (looks - 1)
		steps[k] = (trace.Times[i+run] - trace.Times[i]) / float64(run)
	}
	sort.Float64s(steps[:])
	return steps[looks/2]
}

// Mean returns the mean of a sampled trace in a window around time t.
func Mean(trace *subject.Trace, t float64, w subject.Window) (float64, error) {
	n := len(trace.Times)
	if n == 0 || t+w.From < trace.Times[0]-eventlog.Instant || t+w.To > trace.Times[n-1]+eventlog.Instant {
		return math.NaN(), ErrOutside
	}
	values := Within(trace, t, w)
	if expected := math.Floor((w.To - w.From) / Step(trace)); len(values) == 0 || float64(2*len(values)) < expected {
		return math.NaN(), ErrMissing
	}
	return floats.Sum(values) / float64(len(values)), nil
}

// Measure returns the response of a sampled trace to an event at time t, or NaN and the reason.
func (w Windows) Measure(trace *subject.Trace, t float64) (float64, error) {
	response, err := Mean(trace, t, w.Response)
	baseline, baselineErr := Mean(trace, t, w.Baseline)
	if err == nil {
		err = baselineErr
	}
	return response - baseline, err
}

// Exclusion counts the events of one type that were left out for one reason.
type Exclusion struct {
	Event  eventlog.Type
	Reason error
	Count  int
}

// MeasureAll sets the animal's responses from its sampled traces, and counts the events left out.
func (w Windows) MeasureAll(animal *subject.Subject) []Exclusion {
	log := animal.Log
	animal.Response, animal.Baseline = make([]float64, len(log.Events)), w.Baseline
	var excluded []Exclusion
events:
	for i := range log.Events {
		e := &log.Events[i]
		var err error
		if log.Kind(e) == eventlog.Stimulation {
			animal.Response[i] = math.NaN()
		} else if animal.Response[i], err = w.Measure(TraceAt(animal, e), e.Time); err != nil {
			for k := range excluded {
				if excluded[k].Event == log.Types[e.Type] && errors.Is(excluded[k].Reason, err) {
					excluded[k].Count++
					continue events
				}
			}
			excluded = append(excluded, Exclusion{log.Types[e.Type], err, 1})
		}
	}
	return excluded
}

// Align writes to row the trace around time t, at lags from, from+step, and so on.
// Impulses are summed from each lag to the next. Samples are averaged around each
// lag, or interpolated where there is none; a gap gives NaN.
func Align(row []float64, trace *subject.Trace, t, from, step float64) {
	times, values := trace.Times, trace.Values
	start := t + from
	if trace.Impulses {
		clear(row)
		for i := index(trace, start); i < len(times); i++ {
			k := max(0, int((times[i]-start)/step+1e-6))
			if k >= len(row) {
				break
			}
			row[k] += values[i]
		}
		return
	}
	if trace.Stepped {
		for k, i := 0, index(trace, start); k < len(row); k++ {
			for i < len(times) && times[i] <= start+float64(k)*step+1e-6 {
				i++
			}
			row[k] = values[max(i-1, 0)]
		}
		return
	}
	widest := 2.5 * Step(trace)
	i := index(trace, start-step/2)
	for k := range row {
		at, first := start+float64(k)*step, i
		for i < len(times) && times[i] < at+step/2-eventlog.Instant {
			i++
		}
		row[k] = math.NaN()
		if i-first > 1 {
			row[k] = floats.Sum(values[first:i]) / float64(i-first)
			continue
		}
		next := first
		if next < i && times[next] < at {
			next++
		}
		if next > 0 && next < len(times) && times[next]-times[next-1] <= widest {
			share := (at - times[next-1]) / (times[next] - times[next-1])
			row[k] = values[next-1] + share*(values[next]-values[next-1])
		}
	}
}
