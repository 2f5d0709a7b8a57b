// Package subject defines one animal's data. A simulated animal and a recorded
// one are the same type, so each readout and plot is written once.
package subject

import (
	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
)

// Subject is an event log with what was measured or predicted along it.
type Subject struct {
	Name, Group string
	Log         *eventlog.Log
	// Response is dopamine at each event of Log; NaN where there is none.
	Response []float64
	// Quantities holds other per-event series, computed on request.
	Quantities map[Quantity][]float64
	// Traces holds the signal between events: one per recorded session, or a
	// model's impulses on request.
	Traces []Trace
	// Measured says how a recording's responses were taken from its traces; nil for a model's own.
	Measured *Windows
	// Anchors holds the time from which each event's response is measured, if that is not always
	// the event's own; NaN where what was waited for never came.
	Anchors []float64
	// Behaviour holds the times of everything recorded, by name, whether or not models see it.
	Behaviour map[string][]float64
	// Spans holds the start and end of each recorded session.
	Spans []Window
	// Reach is the time around each event that a recording's traces are sure to cover.
	Reach Window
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

// Outputs of a model that has a choice rule of its own, at each choice: the
// probability of the one made, the mean reaction time, and the density of the choice with its time.
const (
	ChoiceProbability = "choice-probability"
	ExpectedTime      = "expected-time"
	Density           = "density"
)

// Chance is the probability, at each choice of a replayed log, of the action named by Toward.
const Chance = "chance"

// Outputs that are read from the log's choices, so a recording has them too.
const (
	Chosen       = "chosen" // 1 where the selected action was taken, and 0 where another was
	Correct      = "correct"
	ReactionTime = "reaction-time"
)

// Outputs that are counted from a recording's licks.
const (
	AnticipatoryRate = "anticipatory-rate" // at a cue
	LickTime         = "lick-time"         // at a cue
	ConsummatoryRate = "consummatory-rate" // at an outcome
	OtherRate        = "other-lick-rate"   // of the whole session, at each of its outcomes
)

// Anchor returns the time from which an event's response is measured.
func (s *Subject) Anchor(event int) float64 {
	if s.Anchors == nil {
		return s.Log.Events[event].Time
	}
	return s.Anchors[event]
}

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

// Windows defines a response: a measure of one window, less the mean of the other.
type Windows struct {
	Response Window `yaml:"response,flow"`
	Baseline Window `yaml:"baseline,flow"`
	// Measure is the mean if empty, or else Peak or Area.
	Measure    string `yaml:"measure,omitempty"`
	NoBaseline bool   `yaml:"no_baseline,omitempty"`
	// FromCue moves the baseline back to a cue that came within so many seconds, and on to any that came as soon before that.
	FromCue float64 `yaml:"from_cue,omitempty"`
}

// Measures of a window besides its mean.
const (
	Peak = "peak"
	Area = "area"
)

// Trace is a signal on the log's clock, in order of time.
type Trace struct {
	Times  []float64 // seconds
	Values []float64
	// Impulses marks a model's output: each value is a brief response, and the
	// signal is 0 between them. Otherwise the values sample a continuous signal.
	Impulses bool
	// Stepped marks a signal that keeps each value until the next.
	Stepped bool
	// Spikes marks a cell's spike times, which have no values. Its signal is their rate.
	Spikes bool
	// Step is the usual time between samples, if that has been worked out.
	Step float64
	// Gaps lists, in order, the spans that were excluded or never recorded.
	Gaps []Window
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
