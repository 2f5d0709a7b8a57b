// Package model defines what a theory declares about itself and how it is run on an event log.
// The theories are in its subpackages, and package catalog lists them.
package model

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/subject"
)

// Model declares one theory.
type Model struct {
	Name    string // in files and commands
	Title   string // in legends
	Summary string // the idea, in a sentence or two
	Source  string
	// Version rises whenever the same inputs give other results, which retires cached ones.
	Version    int
	Parameters []*Parameter
	// Free names the parameters that a fit frees unless told otherwise, each with its bounds; zero for the plausible range.
	Free map[string]Range
	// Inner lists the outputs that it has besides CommonOutputs.
	Inner []Output
	// LinkThreshold is set if its learner is a Mapper: the parameter above which a link counts as causal.
	LinkThreshold *Parameter
	// Perceives is set if it can weigh evidence such as moving dots, and Cells if it is a population.
	Perceives, Cells bool
	// Control turns a population into the one that it is tested against.
	Control Settings
	// Start returns a naive learner, or says why the model cannot do this task.
	Start func(*Setup) (Learner, error)
}

// Output declares a per-event quantity.
type Output struct {
	Name, Label, Unit string
	Paired            bool // it relates the event to a second stimulus
	// BesideChoices names the kind of event at which the view of choices shows it, if it does.
	BesideChoices string
}

// CommonOutputs are the outputs of every model.
var CommonOutputs = []Output{
	{Name: subject.Dopamine, Label: "Dopamine response", Unit: "reward units"},
	{Name: subject.Value, Label: "Cue value", Unit: "reward units"},
	{Name: subject.Lick, Label: "Predicted licking", Unit: "probability"},
	{Name: subject.Chosen, Label: "Choice of this action", Unit: "share"},
	{Name: subject.ActionValue, Label: "Action value", Unit: "reward units"},
	{Name: subject.Correct, Label: "Correct choices", Unit: "share"},
	{Name: subject.ReactionTime, Label: "Reaction time", Unit: "s"},
}

// Setup is all that a learner is given.
type Setup struct {
	// Log may grow between calls of Advance, and the series below with it.
	Log      *eventlog.Log
	Task     Task
	Settings Settings // checked
	Random   *rand.Rand

	// Response receives dopamine at each event; NaN where the model predicts none.
	Response []float64
	// Value, unless nil, receives the value of each cue and action as it occurs.
	Value []float64
	// Probes receive the model's inner quantities.
	Probes []Probe
	// Trace, unless nil, receives every response in order of time, those between events too.
	Trace *subject.Trace
	// Expectation, unless nil, receives the value in every time bin, if the model has bins.
	Expectation *subject.Trace
	// Units, unless nil, receives the cells of a population.
	Units *[]subject.Unit
}

// Stimulator returns nil if the log has no stimulations.
func (s *Setup) Stimulator() *eventlog.Stimulator {
	if s.Log.Has(eventlog.Stimulation) {
		return &eventlog.Stimulator{}
	}
	return nil
}

// Probe asks for one inner quantity at every event.
type Probe struct {
	Output string
	Toward int // index into Log.Types
	Values []float64
}

// Learner is one simulated animal.
type Learner interface {
	// Advance lives through the events before index end, and through any later
	// ones that the model cannot separate from them. It returns the index of
	// the first event still to come.
	Advance(end int) int
	// Value is what the cue or action of that type is now worth, in reward units.
	Value(eventType int) float64
}

// Mapper is a Learner that can show its links between event types, laid out as in subject.Map.
type Mapper interface {
	Links() []float64
}

// Parameter returns the named parameter, or nil.
func (m *Model) Parameter(name string) *Parameter {
	for _, p := range m.Parameters {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// Has reports whether the model has the named output.
func (m *Model) Has(output string) bool {
	named := func(o Output) bool { return o.Name == output }
	return slices.ContainsFunc(CommonOutputs, named) || slices.ContainsFunc(m.Inner, named)
}

// Check reports the first setting that is unknown or invalid.
func (m *Model) Check(settings Settings) error {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		name, scope := SplitKey(key)
		p := m.Parameter(name)
		if p == nil {
			names := make([]string, len(m.Parameters))
			for i, known := range m.Parameters {
				names[i] = known.Name
			}
			return fmt.Errorf("%s has no parameter %q; it has %s", m.Name, name, strings.Join(names, ", "))
		}
		if scope != "" && p.Scope == Global {
			return fmt.Errorf("%s: %s cannot differ by phase or stimulus; remove @%s", m.Name, name, scope)
		}
		if err := p.Check(settings[key]); err != nil {
			return fmt.Errorf("%s: %s %w", m.Name, key, err)
		}
	}
	return nil
}

// CheckScopes reports the first checked setting that names an unknown phase or stimulus.
func (m *Model) CheckScopes(settings Settings, phases, stimuli []string) error {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		name, scope := SplitKey(key)
		noun, known := "phase", phases
		if m.Parameter(name).Scope == PerStimulus {
			noun, known = "stimulus", stimuli
		}
		if scope != "" && !slices.Contains(known, scope) {
			return fmt.Errorf("%s: %s is set for the %s %q, but there is none of that name", m.Name, name, noun, scope)
		}
	}
	return nil
}
