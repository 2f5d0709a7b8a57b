// Package eventlog defines the record of what happened to an animal and when.
// Designs generate logs, importers read them, and every model consumes them.
package eventlog

import (
	"cmp"
	"fmt"
	"slices"
)

// Limits of one log.
const (
	MaxTypes   = 64 // a set of types fits one machine word
	MaxEvents  = 2_000_000
	MaxLabels  = 65_535 // phases, sessions or trial types
	MaxSeconds = 1e8    // about three years
)

// Instant is the tolerance, in seconds, within which two times are the same.
const Instant = 1e-9

// Kind is the part that an event plays.
type Kind uint8

// The kinds, in the order in which models rank event types.
const (
	Cue Kind = iota
	Action
	Outcome
	Omission    // the moment at which an outcome was due and did not come
	Stimulation // dopamine held at a level; not perceived
)

// KindNames spells each Kind as files do.
var KindNames = []string{"cue", "action", "outcome", "omission", "stimulation"}

func (k Kind) String() string { return KindNames[k] }

// Perceived reports whether events of this kind are stimuli in their own right.
func (k Kind) Perceived() bool { return k <= Outcome }

// Type is a sort of event. An omission bears the name of its outcome.
type Type struct {
	Name string
	Kind Kind
}

func (t Type) String() string {
	if t.Kind == Omission {
		return "omitted " + t.Name
	}
	return t.Name
}

// Event is one occurrence. It holds no pointers, so long logs cost the garbage collector nothing.
type Event struct {
	Time      float64 // seconds
	Magnitude float64 // an outcome's size, or the level of a stimulation
	Duration  float64 // seconds; 0 for a point event
	Trial     int32   // from 1; 0 outside any trial
	Detail    int32   // index into Log.Details; 0 for none
	Phase     uint16  // index into Log.Phases
	Session   uint16  // index into Log.Sessions
	TrialType uint16  // index into Log.TrialTypes
	Type      uint8   // index into Log.Types
	Unnoticed bool    // an omission that the animal does not recognise
}

// Detail holds what only a few events carry.
type Detail struct {
	Offered      []uint8 // for an action, the types that could have been chosen
	Forced       bool    // the action was not a free choice
	ReactionTime float64 // seconds; 0 if unknown
	Coherence    float64 // strength of the evidence, positive toward the first action offered
	Seen         bool    // there was a stimulus to judge, so the next two mean something
	Correct      bool    // the action was the one that the evidence favoured
	Ramp         float64 // how far a stimulation's level moves between its start and end
}

// Offer is a choice as it is put to an animal.
type Offer struct {
	Actions []uint8
	// Evidence is nil where only learnt values can guide the choice.
	Evidence  *Evidence
	Coherence float64
}

// Evidence says how a stimulus such as moving dots unfolds. Times are seconds from its onset.
type Evidence struct {
	Duration float64 `yaml:"duration,omitempty"` // 0 lasts until the response
	// Pulse is added to the coherence, toward the first action, from PulseAt for PulseLasts.
	Pulse      float64 `yaml:"pulse,omitempty"`
	PulseAt    float64 `yaml:"pulse_at,omitempty"`
	PulseLasts float64 `yaml:"pulse_lasts,omitempty"`
	// StopAt ends the stimulus when the decision variable is this far from neutral; 0 never does.
	StopAt float64 `yaml:"stop_at,omitempty"`
}

// Log is a list of events in order of time. Entry 0 of each label table, and
// of Details, is blank and stands for "none".
type Log struct {
	Types    []Type
	Phases   []string
	Sessions []string
	// SessionStarts holds the time at which each of Sessions began, where that is known.
	SessionStarts []float64
	TrialTypes    []string
	Details       []Detail
	Events        []Event
}

// New returns an empty log.
func New() *Log {
	return &Log{Phases: []string{""}, Sessions: []string{""}, TrialTypes: []string{""}, Details: []Detail{{}}}
}

// AddType returns the index of t, adding it if it is new.
func (l *Log) AddType(t Type) (uint8, error) {
	if i := slices.Index(l.Types, t); i >= 0 {
		return uint8(i), nil
	}
	if len(l.Types) == MaxTypes {
		return 0, fmt.Errorf("there are more than %d different events; merge or leave out some", MaxTypes)
	}
	l.Types = append(l.Types, t)
	return uint8(len(l.Types) - 1), nil
}

// AddDetail stores d and returns the value for Event.Detail.
func (l *Log) AddDetail(d Detail) int32 {
	l.Details = append(l.Details, d)
	return int32(len(l.Details) - 1)
}

// Find returns the index of the named stimulus, or of its omission; −1 if there is none.
func (l *Log) Find(name string, omitted bool) int {
	return slices.IndexFunc(l.Types, func(t Type) bool {
		return t.Name == name && (t.Kind == Omission) == omitted && t.Kind != Stimulation
	})
}

// Kind returns the kind of e.
func (l *Log) Kind(e *Event) Kind { return l.Types[e.Type].Kind }

// End returns the time of the last event, or 0.
func (l *Log) End() float64 {
	if len(l.Events) == 0 {
		return 0
	}
	return l.Events[len(l.Events)-1].Time
}

// Holds reports whether the stimulation s covers the time t: its start is
// included and its end is not, and with no duration it covers its own instant.
func (s *Event) Holds(t float64) bool {
	return t >= s.Time-Instant && (t < s.Time+s.Duration-Instant || t <= s.Time+Instant)
}

// Sort orders events by time, keeping the order of simultaneous ones.
func Sort(events []Event) {
	for i := 1; i < len(events); i++ {
		if events[i].Time < events[i-1].Time {
			slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.Time, b.Time) })
			return
		}
	}
}

// Merge orders events of which those before cut, and those from cut on, are each in order already.
func Merge(events []Event, cut int) {
	later := slices.Clone(events[cut:])
	for i, to := cut-1, len(events)-1; len(later) > 0; to-- {
		if last := len(later) - 1; i >= 0 && events[i].Time > later[last].Time {
			events[to] = events[i]
			i--
		} else {
			events[to], later = later[last], later[:last]
		}
	}
}

// Has reports whether the log has a type of the given kind.
func (l *Log) Has(kind Kind) bool {
	return slices.ContainsFunc(l.Types, func(t Type) bool { return t.Kind == kind })
}

// HasChoices reports whether some action was chosen among others.
func (l *Log) HasChoices() bool {
	return slices.ContainsFunc(l.Details, func(d Detail) bool { return len(d.Offered) > 1 })
}
