// Package signal measures traces around events and passes predictions through a sensor.
package signal

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/subject"
)

// Windows defines a response.
type Windows subject.Windows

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

// Check reports whether responses can be measured so.
func (w Windows) Check() error {
	switch {
	case w.Measure != "" && w.Measure != subject.Peak && w.Measure != subject.Area:
		return fmt.Errorf("there is no measure %q; choose the mean, the peak or the area", w.Measure)
	case !(w.FromCue >= 0 && w.FromCue <= LongestWindow):
		return errors.New("the time back to a cue must be from 0 to 3,600 s")
	}
	return cmp.Or(CheckWindow(w.Response), CheckWindow(w.Baseline))
}

// Reasons for which an event has no measured response. Each completes "left out because…".
var (
	ErrOutside  = errors.New("a window lies outside the recording")
	ErrMissing  = errors.New("over half of a window's samples are missing")
	ErrGap      = errors.New("a window reaches into a span that is excluded or was not recorded")
	ErrNoAnchor = errors.New("what it is aligned to did not follow in time")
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

// Step returns the usual time between samples, passing over gaps. It averages
// runs of several samples, since times that were rounded make single steps uneven.
func Step(trace *subject.Trace) float64 {
	const looks, run = 15, 32
	n := len(trace.Times)
	if trace.Step > 0 {
		return trace.Step
	} else if n < 2 {
		return math.NaN()
	}
	var steps []float64
	for k := range looks {
		from := max(0, n-1-run) * k / (looks - 1)
		for i := from; i < min(from+run, n-1); i++ {
			steps = append(steps, trace.Times[i+1]-trace.Times[i])
		}
	}
	sort.Float64s(steps)
	return stat.Mean(steps[:max(1, sort.SearchFloat64s(steps, longestStep*steps[len(steps)*3/4]))], nil)
}

// longestStep is the most, in usual steps, by which two samples may be apart with no gap between them.
const longestStep = 2.5

func inGap(trace *subject.Trace, from, to float64) bool {
	i := sort.Search(len(trace.Gaps), func(i int) bool { return trace.Gaps[i].To > from+gapSlack })
	return i < len(trace.Gaps) && trace.Gaps[i].From < to-gapSlack
}

// gapSlack, in seconds, lets a window end exactly where a gap begins.
const gapSlack = 1e-6

// Mean returns the mean of a recorded trace in a window around time t: for spikes, their rate.
func Mean(trace *subject.Trace, t float64, w subject.Window) (float64, error) {
	n := len(trace.Times)
	switch {
	case inGap(trace, t+w.From, t+w.To):
		return math.NaN(), ErrGap
	case trace.Spikes:
		return float64(index(trace, t+w.To)-index(trace, t+w.From)) / (w.To - w.From), nil
	case n == 0 || t+w.From < trace.Times[0]-eventlog.Instant || t+w.To > trace.Times[n-1]+eventlog.Instant:
		return math.NaN(), ErrOutside
	}
	values := Within(trace, t, w)
	if expected := math.Floor((w.To - w.From) / Step(trace)); len(values) == 0 || float64(2*len(values)) < expected {
		return math.NaN(), ErrMissing
	}
	return floats.Sum(values) / float64(len(values)), nil
}

// Interpolate returns the trace at time t, on the line between its nearest samples or level past its ends.
func Interpolate(trace *subject.Trace, t float64) float64 {
	return between(trace, sort.SearchFloat64s(trace.Times, t), t)
}

// between is Interpolate, given the first sample at or after t.
func between(trace *subject.Trace, next int, t float64) float64 {
	times, values := trace.Times, trace.Values
	if next == 0 || next == len(times) {
		return values[max(0, next-1)]
	}
	return values[next-1] + (t-times[next-1])/(times[next]-times[next-1])*(values[next]-values[next-1])
}

// area integrates by trapezoids out to the very ends of the span, so that it does not depend on the rate.
func area(trace *subject.Trace, from, to float64) float64 {
	sum, time, value := 0.0, from, Interpolate(trace, from)
	for i, end := index(trace, from), index(trace, to); i < end; i++ {
		sum += (trace.Times[i] - time) * (trace.Values[i] + value) / 2
		time, value = trace.Times[i], trace.Values[i]
	}
	return sum + (to-time)*(Interpolate(trace, to)+value)/2
}

// Of returns the response of a recorded trace to an event at time t, with its baseline around the origin; or NaN and the reason.
func (w Windows) Of(trace *subject.Trace, t, origin float64) (float64, error) {
	if math.IsNaN(t) {
		return t, ErrNoAnchor
	}
	mean, err := Mean(trace, t, w.Response)
	level, levelErr := w.Level(trace, origin)
	switch length := w.Response.To - w.Response.From; {
	case err != nil || levelErr != nil:
		return math.NaN(), cmp.Or(err, levelErr)
	case w.Measure == subject.Area && trace.Spikes:
		return (mean - level) * length, nil
	case w.Measure == subject.Area:
		return area(trace, t+w.Response.From, t+w.Response.To) - level*length, nil
	case w.Measure == subject.Peak && !trace.Spikes:
		return floats.Max(Within(trace, t, w.Response)) - level, nil
	}
	return mean - level, nil
}

// Level returns the baseline around the origin.
func (w Windows) Level(trace *subject.Trace, origin float64) (float64, error) {
	if w.NoBaseline {
		return 0, nil
	}
	return Mean(trace, origin, w.Baseline)
}

// Origin returns the time around which an event's baseline lies.
func (w Windows) Origin(animal *subject.Subject, event int) float64 {
	events, first := animal.Log.Events, event
	for i := event - 1; i >= 0 && w.FromCue > 0 && events[i].Session == events[event].Session; i-- {
		if events[first].Time-events[i].Time > w.FromCue+eventlog.Instant {
			break
		} else if animal.Log.Kind(&events[i]) == eventlog.Cue && (events[i].TrialType == events[first].TrialType || !hasOwnOutcome(animal.Log, i)) {
			first = i
		}
	}
	if first == event {
		return animal.Anchor(event)
	}
	return events[first].Time
}

// hasOwnOutcome reports whether a cue's trial type includes an outcome, so that no other belongs to it.
func hasOwnOutcome(log *eventlog.Log, cue int) bool {
	later, trialType := log.Events[cue+1:], log.Events[cue].TrialType
	next := slices.IndexFunc(later, func(e eventlog.Event) bool { return trialType == 0 || e.TrialType == trialType })
	return trialType != 0 && next >= 0 && log.Kind(&later[next]) == eventlog.Outcome
}

// At returns the response to one event of a recorded animal, or NaN and the reason.
func (w Windows) At(animal *subject.Subject, event int) (float64, error) {
	return w.Of(TraceAt(animal, &animal.Log.Events[event]), animal.Anchor(event), w.Origin(animal, event))
}

// Exclusion counts the events of one type that were left out for one reason.
type Exclusion struct {
	Event  eventlog.Type
	Reason error
	Count  int
}

// MeasureAll gives the animal new responses from its traces, and counts the events left out.
// In a session without a trace, the responses stay as they were imported.
func (w Windows) MeasureAll(animal *subject.Subject) []Exclusion {
	log, given := animal.Log, animal.Response
	animal.Response, animal.Measured = slices.Repeat([]float64{math.NaN()}, len(log.Events)), new(subject.Windows(w))
	var excluded []Exclusion
events:
	for i := range log.Events {
		e := &log.Events[i]
		var err error
		switch {
		case log.Kind(e) == eventlog.Stimulation:
		case len(TraceAt(animal, e).Times) > 0:
			animal.Response[i], err = w.At(animal, i)
		case given != nil:
			animal.Response[i] = given[i]
		}
		if err != nil {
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
// Impulses are summed from each lag to the next, and spikes give their rate around it. Samples are averaged around each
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
	if trace.Spikes {
		for k := range row {
			row[k], _ = Mean(trace, start+float64(k)*step, subject.Window{From: -step / 2, To: step / 2})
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
	widest := longestStep * Step(trace)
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
		if next < len(times) && (times[next]-at < gapSlack || next > 0 && times[next]-times[next-1] <= widest) {
			row[k] = between(trace, next, at)
		}
	}
}
