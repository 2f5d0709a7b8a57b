package simulate

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/signal"
	"crucis/core/subject"
)

// Meter measures a model's output as one animal's recording was measured. It serves one goroutine at a time.
type Meter struct {
	recorded *subject.Subject
	sensor   signal.Sensor
	// samples holds each session's times and gaps; nil where responses were imported as they are.
	samples []subject.Trace
	// rows gives each response as a weighted sum of impulses that come at these times.
	times []float64
	rows  []row
}

type row struct {
	first   int
	weights []float64
}

// NewMeter takes a measured animal. Where that has spikes or no signal, the model is sampled every senseStep.
func NewMeter(recorded *subject.Subject, sensor signal.Sensor) *Meter {
	const senseStep = 0.02 // seconds
	m := &Meter{recorded: recorded, sensor: sensor}
	if !slices.ContainsFunc(recorded.Traces, func(t subject.Trace) bool { return len(t.Times) > 0 }) && (Measured(recorded) || recorded.Log.HasChoices()) {
		return m
	}
	for i, trace := range recorded.Traces {
		if span := recorded.Spans[i]; trace.Spikes || len(trace.Times) == 0 {
			trace = subject.Trace{Step: senseStep, Gaps: trace.Gaps}
			for _, near := range signal.Near(recorded, span, recorded.Reach) {
				for k := math.Ceil(near.From / senseStep); k*senseStep < near.To; k++ {
					trace.Times = append(trace.Times, k*senseStep)
				}
			}
		}
		m.samples = append(m.samples, trace)
	}
	return m
}

// Measured reports whether an animal has any response.
func Measured(animal *subject.Subject) bool {
	return slices.ContainsFunc(animal.Response, func(y float64) bool { return !math.IsNaN(y) })
}

// NeedsTrace reports whether a model must be asked for its trace.
func (m *Meter) NeedsTrace() bool { return m.samples != nil }

// Sense returns the model's animal as the sensor would show it, with a response wherever the recording has one.
func (m *Meter) Sense(predicted *subject.Subject) *subject.Subject {
	recorded := m.recorded
	sensed := &subject.Subject{
		Name: recorded.Name, Group: recorded.Group, Log: recorded.Log, Anchors: recorded.Anchors, Quantities: predicted.Quantities,
		Traces: make([]subject.Trace, len(recorded.Traces)), Response: predicted.Response,
	}
	for i, trace := range m.samples {
		trace.Values = m.sensor.Sense(&predicted.Traces[0], trace.Times)
		sensed.Traces[i] = trace
	}
	signal.Windows(*recorded.Measured).MeasureAll(sensed)
	for i, measured := 0, Measured(recorded); measured && i < len(sensed.Response); i++ {
		if math.IsNaN(recorded.Response[i]) {
			sensed.Response[i] = math.NaN()
		}
	}
	return sensed
}

// Responses is Sense's responses alone. A window's mean is a weighted sum of the impulses
// near it, and those come at the same times whatever the parameters, so the weights are kept.
func (m *Meter) Responses(predicted *subject.Subject) []float64 {
	if m.samples == nil {
		return predicted.Response
	} else if m.recorded.Measured.Measure != "" {
		return m.Sense(predicted).Response
	}
	impulses := &predicted.Traces[0]
	if m.rows == nil || !slices.Equal(m.times, impulses.Times) {
		m.times, m.rows = slices.Clone(impulses.Times), make([]row, len(m.recorded.Response))
		for i, y := range m.recorded.Response {
			if !math.IsNaN(y) {
				m.rows[i] = m.weigh(i)
			}
		}
	}
	responses := make([]float64, len(m.rows))
	for i, r := range m.rows {
		responses[i] = floats.Dot(r.weights, impulses.Values[r.first:][:len(r.weights)])
	}
	return responses
}

// weigh runs the sensor backward in time: the samples' weights are its impulses, and it is read at the model's.
func (m *Meter) weigh(event int) row {
	animal, w := m.recorded, signal.Windows(*m.recorded.Measured)
	trace := &m.samples[animal.Log.Events[event].Session-1]
	within := func(at float64, window subject.Window) []float64 {
		return trace.Times[sort.SearchFloat64s(trace.Times, at+window.From-eventlog.Instant):sort.SearchFloat64s(trace.Times, at+window.To-eventlog.Instant)]
	}
	windows := [][]float64{within(animal.Anchor(event), w.Response)}
	if !w.NoBaseline {
		windows = append(windows, within(w.Origin(animal, event), w.Baseline))
	}
	all := slices.Concat(windows...)
	if len(all) == 0 {
		return row{}
	}
	r := row{first: sort.SearchFloat64s(m.times, floats.Min(all)-2*m.sensor.Memory())}
	backward := func(times []float64) []float64 {
		times = floats.ScaleTo(make([]float64, len(times)), -1, times)
		slices.Reverse(times)
		return times
	}
	at := backward(m.times[r.first:sort.SearchFloat64s(m.times, floats.Max(all))])
	r.weights = make([]float64, len(at))
	for k, times := range windows {
		share := float64(1-2*k) / float64(len(times))
		floats.Add(r.weights, m.sensor.Sense(&subject.Trace{Times: backward(times), Values: slices.Repeat([]float64{share}, len(times))}, at))
	}
	slices.Reverse(r.weights)
	return r
}
