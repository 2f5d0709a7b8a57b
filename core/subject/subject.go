// Package subject defines one animal's data. A simulated animal and a recorded
// one are the same type, so each readout and plot is written once.
package subject

import (
	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
)

// Subject is an event log with what was measured or predicted along it.
type Subject struct {
	Name string
	Log  *eventlog.Log
	// Response is dopamine at each event of Log; NaN where there is none.
	Response []float64
	// Quantities holds other per-event series, computed on request.
	Quantities map[Quantity][]float64
	// Traces holds the signal between events: one per recorded session, or a
	// model's impulses on request.
	Traces []Trace
	// Baseline is the window that was subtracted from recorded responses.
	Baseline Window
	// Expectation is a model's value from moment to moment, on request.
	Expectation *Trace
	// Units holds each cell of a population, on request.
	Units []Unit
	// Paths holds the decision variable of each choice, on request.
	Paths []Path
	// Maps holds snapshots of a model's causal links, on request.
	Maps []Map
}

// Unit is one cell, with its response and value at each event of the log.
type Unit struct {
	Name            string
	Response, Value []float64
}

// Path is the decision variable leading to one choice, every PathStep from the offer. Positive favours the first action.
type Path struct {
	Event  int // the action, as an index into Log.Events
	Values []float64
}

// PathStep is in seconds.
const PathStep = 0.01

// Quantity names a per-event series: a model's output and, where that relates
// two stimuli, the second of them. An empty Toward means the first outcome.
type Quantity struct {
	Output string
	Toward string
}

// Outputs that every model has.
const (
	Dopamine = "dopamine"
	Value    = "value" // of a cue
	Lick     = "lick"  // probability of anticipatory licking to a cue
	// ActionValue is that of the action named by Toward, at each choice before it is made.
	ActionValue = "action-value"
)

// Outputs that are read from the log's choices, so a recording has them too.
const (
	Chosen       = "chosen" // 1 where the selected action was taken, and 0 where another was
	Correct      = "correct"
	ReactionTime = "reaction-time"
)

// InLog reports whether q is read from the log's choices.
func (q Quantity) InLog() bool {
	return q.Output == Chosen || q.Output == Correct || q.Output == ReactionTime
}

// Series returns q at each event, or nil if the subject does not have it.
func (s *Subject) Series(q Quantity) []float64 {
	if q.Output == Dopamine || q.Output == "" {
		return s.Response
	}
	return s.Quantities[q]
}

// Window is a span of time around an event, in seconds: From is included and To is not.
type Window struct {
	From float64 `yaml:"from"`
	To   float64 `yaml:"to"`
}

// Trace is a signal on the log's clock, in order of time.
type Trace struct {
	Times  []float64 // seconds
	Values []float64
	// Impulses marks a model's output: each value is a brief response, and the
	// signal is 0 between them. Otherwise the values sample a continuous signal.
	Impulses bool
	// Stepped marks a signal that keeps each value until the next.
	Stepped bool
}

// Add appends one point.
func (t *Trace) Add(time, value float64) {
	t.Times = append(t.Times, time)
	t.Values = append(t.Values, value)
}

// Map is the strength of the link from each event type to each other, after a given event.
type Map struct {
	Event int       // index into Log.Events
	Links []float64 // Links[from*len(Log.Types)+to]
}

// Scale multiplies the responses and traces of a subject, which may be nil.
func (s *Subject) Scale(gain float64) {
	if s == nil {
		return
	}
	floats.Scale(gain, s.Response)
	for _, trace := range s.Traces {
		floats.Scale(gain, trace.Values)
	}
}
