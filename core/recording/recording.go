// Package recording turns what was recorded from an animal into a subject.
package recording

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"crucis/core/phrase"
	"crucis/core/signal"
	"crucis/core/subject"
)

// Session is one recording with its events, on one clock, in seconds. It may have no signal.
type Session struct {
	Name            string
	Signal, Control subject.Trace
	Events          []Events
}

// Events holds every occurrence of one named event.
type Events struct {
	Name  string
	Times []float64
	// With holds whatever else is known of each occurrence.
	With map[Attribute][]float64
	// Offered names the actions among which this one was chosen, itself included.
	Offered []string
}

// Attribute is something that a file can say of each occurrence of an event.
type Attribute string

// The attributes. Flags are 0 or 1, and times are seconds.
const (
	Magnitude    Attribute = "magnitude"
	Duration     Attribute = "duration"
	Response     Attribute = "response" // measured before import
	Trial        Attribute = "trial"
	Block        Attribute = "block"
	Forced       Attribute = "forced"
	ReactionTime Attribute = "reaction_time"
	Coherence    Attribute = "coherence" // toward the first action offered
	Correct      Attribute = "correct"
)

// Add appends to an attribute of the events.
func (e *Events) Add(a Attribute, values ...float64) {
	if e.With == nil {
		e.With = map[Attribute][]float64{}
	}
	e.With[a] = append(e.With[a], values...)
}

// get returns an attribute of one occurrence, or the usual value if the file does not give it.
func (e *Events) get(a Attribute, k int, usual float64) float64 {
	if values := e.With[a]; values != nil && !math.IsNaN(values[k]) {
		return values[k]
	}
	return usual
}

// NameKey is the same for event names that differ only in letter case or in how their letters are encoded.
func NameKey(name string) string { return strings.ToLower(norm.NFKC.String(name)) }

// SameName compares two event names by their keys.
func SameName(a, b string) bool { return a == b || NameKey(a) == NameKey(b) }

// Find returns the named events, or nil.
func Find(events []Events, name string) *Events {
	if i := slices.IndexFunc(events, func(e Events) bool { return SameName(e.Name, name) }); i >= 0 {
		return &events[i]
	}
	return nil
}

// Span returns the times of the first and last things recorded.
func (s *Session) Span() subject.Window {
	span := subject.Window{From: math.Inf(1), To: math.Inf(-1)}
	if n := len(s.Signal.Times); n > 0 {
		span = subject.Window{From: s.Signal.Times[0], To: s.Signal.Times[n-1]}
	}
	for _, e := range s.Events {
		if len(e.Times) > 0 {
			span = subject.Window{From: min(span.From, slices.Min(e.Times)), To: max(span.To, slices.Max(e.Times))}
		}
	}
	if span.From > span.To {
		return subject.Window{}
	}
	return span
}

// lateStart is the longest wait, in seconds, between a clock's zero and the
// first thing recorded for which that zero is taken as the session's start.
const lateStart = 300

// Start is the time on the session's clock at which the models' experience begins: 0,
// or the first thing recorded where the clock counts from something else, such as midnight.
func (s *Session) Start() float64 {
	if first := s.Span().From; first < 0 || first > lateStart {
		return first
	}
	return 0
}

// Alignment describes how a session's events lie within its signal.
type Alignment struct {
	Seconds, Rate  float64 // of the signal; Rate in Hz
	Events, Inside int
	Covered        float64 // the share of the signal between the first event and the last
}

// Alignment looks at every event, whatever its role. With no signal, all are inside.
func (s *Session) Alignment() Alignment {
	span := s.Span()
	if n := len(s.Signal.Times); n > 0 {
		span = subject.Window{From: s.Signal.Times[0], To: s.Signal.Times[n-1]}
	}
	a := Alignment{Seconds: span.To - span.From, Rate: 1 / signal.Step(&s.Signal)}
	first, last := span.To, span.From
	for _, events := range s.Events {
		for _, t := range events.Times {
			if a.Events++; t >= span.From && t <= span.To {
				a.Inside++
				first, last = min(first, t), max(last, t)
			}
		}
	}
	a.Covered = (last - first) / a.Seconds
	return a
}

// Check refuses a session whose signal and events cannot be on one clock. Where both
// time units are known, only one with no event in its signal is refused.
func (s *Session) Check(unitsKnown bool) error {
	if len(s.Signal.Times) == 0 {
		return nil
	}
	a := s.Alignment()
	span := fmt.Sprintf("the signal runs from %s to %s s", phrase.Number(s.Signal.Times[0]), phrase.Number(s.Signal.Times[0]+a.Seconds))
	const advice = "check the time unit of each file, that both come from one session, and how their clocks are aligned"
	switch {
	case a.Inside == 0 || !unitsKnown && 2*a.Inside < a.Events:
		return fmt.Errorf("%s, and %s of %s fall outside it; %s", span, phrase.Whole(a.Events-a.Inside), phrase.Count(a.Events, "event"), advice)
	case unitsKnown:
		return nil
	case a.Rate < 1 && !s.Signal.Spikes:
		return fmt.Errorf("read as seconds, its samples are %s s apart; if the times are milliseconds, set the time unit", phrase.Number(1/a.Rate))
	case a.Events >= 5 && a.Covered < 0.02:
		return fmt.Errorf("%s, but its events all fall within %s s; %s", span, phrase.Number(a.Covered*a.Seconds), advice)
	}
	return nil
}
