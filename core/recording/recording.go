// Package recording turns what was recorded from an animal into a subject.
package recording

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/signal"
	"crucis/core/subject"
)

// Session is one recording with its events, on one clock, in seconds.
type Session struct {
	Name   string
	Signal subject.Trace
	Events []Events
}

// Events holds every occurrence of one named event.
type Events struct {
	Name  string
	Times []float64
	// Magnitudes and Durations are nil where the file has none.
	Magnitudes, Durations []float64
}

// What a named event can be to the models.
const (
	Ignored     = "ignored" // as licks are: behaviour is never a model's input
	Cue         = "cue"
	Action      = "action"
	Outcome     = "outcome"
	Omission    = "omission"
	Stimulation = "stimulation"
)

// Role says what a named event is.
type Role struct {
	Event string `yaml:"event"`
	Kind  string `yaml:"kind"`
	// Magnitude is an outcome's size or a stimulation's level. It multiplies any in the file.
	Magnitude float64 `yaml:"magnitude,omitempty"`
	// Of names the outcome that an omission stands for.
	Of string `yaml:"of,omitempty"`
}

// Roles says what each event is. One that it does not name is ignored.
type Roles []Role

// NameKey is the same for event names that differ only in letter case or in how their letters are encoded.
func NameKey(name string) string { return strings.ToLower(norm.NFKC.String(name)) }

// SameName compares two event names by their keys.
func SameName(a, b string) bool { return a == b || NameKey(a) == NameKey(b) }

// Find returns the role of the named event, or nil.
func (r Roles) Find(event string) *Role {
	if i := slices.IndexFunc(r, func(role Role) bool { return SameName(role.Event, event) }); i >= 0 {
		return &r[i]
	}
	return nil
}

// Check reports whether models could run under these roles.
func (r Roles) Check() error {
	if !slices.ContainsFunc(r, func(role Role) bool { return role.Kind == Cue || role.Kind == Outcome }) {
		return errors.New("no event is a cue or an outcome; say which event is the reward")
	}
	for _, role := range r {
		if !(math.Abs(role.Magnitude) <= 1e7) {
			return fmt.Errorf("the size of %s must be a number of at most 10,000,000", role.Event)
		}
		if of := r.Find(role.Of); role.Kind == Omission && (of == nil || of.Kind != Outcome) {
			return fmt.Errorf("%s is an omission, so it must name an event that is an outcome", role.Event)
		}
	}
	return nil
}

// Type returns the role as an event type, and false if it is ignored.
func (r Roles) Type(role Role) (eventlog.Type, bool) {
	kind := slices.Index(eventlog.KindNames, role.Kind)
	if of := r.Find(role.Of); role.Kind == Omission && of != nil {
		role.Event = of.Event
	}
	return eventlog.Type{Name: role.Event, Kind: eventlog.Kind(kind)}, kind >= 0
}

// Types lists the event types that have a response, cues first.
func (r Roles) Types() []eventlog.Type {
	var types []eventlog.Type
	for _, role := range r {
		if t, used := r.Type(role); used && t.Kind != eventlog.Stimulation && !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	slices.SortStableFunc(types, func(a, b eventlog.Type) int { return int(a.Kind) - int(b.Kind) })
	return types
}

// lateStart is the longest wait, in seconds, between a clock's zero and the
// first thing recorded for which that zero is taken as the session's start.
const lateStart = 300

// Start is the time on the session's clock at which the models' experience begins: 0,
// or the first thing recorded where the clock counts from something else, such as midnight.
func (s *Session) Start() float64 {
	first := s.Signal.Times[0]
	for _, e := range s.Events {
		if len(e.Times) > 0 {
			first = min(first, slices.Min(e.Times))
		}
	}
	if first < 0 || first > lateStart {
		return first
	}
	return 0
}

// Assemble joins an animal's sessions, in order and with no gap, into a subject without responses.
func Assemble(name string, sessions []Session, roles Roles) (*subject.Subject, error) {
	animal := &subject.Subject{Name: name, Log: eventlog.New()}
	log, end := animal.Log, 0.0
	for i := range sessions {
		s := &sessions[i]
		shift, first := end-s.Start(), len(log.Events)
		log.Sessions = append(log.Sessions, s.Name)
		if err := s.addEvents(log, roles, shift); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		eventlog.Sort(log.Events[first:])
		trace := s.Signal
		if shift != 0 {
			trace.Times = slices.Clone(trace.Times)
			for k := range trace.Times {
				trace.Times[k] += shift
			}
		}
		animal.Traces = append(animal.Traces, trace)
		end = max(log.End(), trace.Times[len(trace.Times)-1])
	}
	if len(log.Events) == 0 {
		return nil, fmt.Errorf("%s has none of the events chosen as cues and outcomes", name)
	}
	return animal, nil
}

func (s *Session) addEvents(log *eventlog.Log, roles Roles, shift float64) error {
	for _, role := range roles {
		t, used := roles.Type(role)
		for _, events := range s.Events {
			if !used || !SameName(events.Name, role.Event) {
				continue
			}
			if len(log.Events)+len(events.Times) > eventlog.MaxEvents {
				return fmt.Errorf("there are over %s events", phrase.Whole(eventlog.MaxEvents))
			}
			index, err := log.AddType(t)
			if err != nil {
				return err
			}
			for k, time := range events.Times {
				e := eventlog.Event{Time: time + shift, Type: index, Session: uint16(len(log.Sessions) - 1)}
				if t.Kind == eventlog.Outcome || t.Kind == eventlog.Stimulation {
					if e.Magnitude = role.Magnitude; events.Magnitudes != nil {
						e.Magnitude *= events.Magnitudes[k]
					}
				}
				if events.Durations != nil {
					e.Duration = events.Durations[k]
				}
				log.Events = append(log.Events, e)
			}
		}
	}
	return nil
}

// Alignment describes how a session's events lie within its signal.
type Alignment struct {
	Seconds, Rate  float64 // of the signal; Rate in Hz
	Events, Inside int
	Covered        float64 // the share of the signal between the first event and the last
}

// Alignment looks at every event, whatever its role.
func (s *Session) Alignment() Alignment {
	from, to := s.Signal.Times[0], s.Signal.Times[len(s.Signal.Times)-1]
	a := Alignment{Seconds: to - from, Rate: 1 / signal.Step(&s.Signal)}
	first, last := to, from
	for _, events := range s.Events {
		for _, t := range events.Times {
			if a.Events++; t >= from && t <= to {
				a.Inside++
				first, last = min(first, t), max(last, t)
			}
		}
	}
	a.Covered = (last - first) / a.Seconds
	return a
}

// Check refuses a session whose two files cannot be on one clock. Where the
// user has stated both time units, only one with no event in its signal is refused.
func (s *Session) Check(unitsStated bool) error {
	a := s.Alignment()
	span := fmt.Sprintf("the signal runs from %s to %s s", phrase.Number(s.Signal.Times[0]), phrase.Number(s.Signal.Times[0]+a.Seconds))
	const advice = "check the time unit of each file, and that both come from one session and count from the same start"
	switch {
	case a.Inside == 0 || !unitsStated && 2*a.Inside < a.Events:
		return fmt.Errorf("%s, and %s of %s fall outside it; %s", span, phrase.Whole(a.Events-a.Inside), phrase.Count(a.Events, "event"), advice)
	case unitsStated:
		return nil
	case a.Rate < 1:
		return fmt.Errorf("read as seconds, its samples are %s s apart; if the times are milliseconds, set the time unit", phrase.Number(1/a.Rate))
	case a.Events >= 5 && a.Covered < 0.02:
		return fmt.Errorf("%s, but its events all fall within %s s; %s", span, phrase.Number(a.Covered*a.Seconds), advice)
	}
	return nil
}
