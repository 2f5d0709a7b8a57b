package recording

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/signal"
	"crucis/core/subject"
)

// Assembly joins an animal's sessions, in order and with no gap, into a subject whose responses are yet to be measured.
type Assembly struct {
	Animal *subject.Subject
	// Also names an event, besides those that have a role, near which the signal is kept.
	Also   string
	roles  Roles
	blocks int
}

// Assemble starts on an animal. Of a long signal it will keep only what lies within reach of an event.
func Assemble(name string, roles Roles, reach subject.Window) *Assembly {
	return &Assembly{roles: roles, Animal: &subject.Subject{Name: name, Log: eventlog.New(), Behaviour: map[string][]float64{}, Reach: reach}}
}

// occurrence is an event on its way into the log.
type occurrence struct {
	eventlog.Event
	response, block float64
}

// longSignal is the number of samples from which a signal is worth cutting down.
const longSignal = 100_000

// Add appends the next session, with its signal as it is to be measured.
func (a *Assembly) Add(s *Session, measured subject.Trace) error {
	animal, log, start := a.Animal, a.Animal.Log, 0.0
	if n := len(animal.Spans); n > 0 {
		start = animal.Spans[n-1].To
	}
	shift, first := start-s.Start(), len(log.Events)
	log.Sessions = append(log.Sessions, s.Name)
	all, err := a.occurrences(s, shift)
	if err != nil {
		return fmt.Errorf("%s: %w", animal.Name, err)
	}
	for i, o := range all {
		if !math.IsNaN(o.block) && (i == 0 || o.block != all[i-1].block) && len(log.Phases) < eventlog.MaxLabels {
			a.blocks++
			log.Phases = append(log.Phases, "block "+strconv.Itoa(a.blocks))
		}
		o.Phase = uint16(len(log.Phases) - 1)
		log.Events, animal.Response, animal.Anchors = append(log.Events, o.Event), append(animal.Response, o.response), append(animal.Anchors, o.Time)
	}
	for _, e := range s.Events {
		times := slices.Sorted(slices.Values(e.Times))
		floats.AddConst(shift, times)
		animal.Behaviour[NameKey(e.Name)] = append(animal.Behaviour[NameKey(e.Name)], times...)
	}
	a.align(first)
	span := subject.Window{From: start, To: max(log.End(), s.Span().To+shift)}
	trace := shifted(measured, shift)
	if len(trace.Values) >= longSignal {
		trace = signal.Keep(trace, signal.Near(animal, span, animal.Reach, Between(animal.Behaviour[NameKey(a.Also)], span.From, math.Inf(1))...))
	}
	animal.Traces, animal.Spans = append(animal.Traces, trace), append(animal.Spans, span)
	return nil
}

func shifted(trace subject.Trace, shift float64) subject.Trace {
	if trace.Step = signal.Step(&trace); shift == 0 {
		return trace
	}
	trace.Times, trace.Gaps = slices.Clone(trace.Times), slices.Clone(trace.Gaps)
	floats.AddConst(shift, trace.Times)
	for i := range trace.Gaps {
		trace.Gaps[i].From += shift
		trace.Gaps[i].To += shift
	}
	return trace
}

// occurrences returns the session's events that have a role, in order of time.
func (a *Assembly) occurrences(s *Session, shift float64) ([]occurrence, error) {
	log, trialTypes := a.Animal.Log, a.roles.TrialTypes()
	log.TrialTypes = append(log.TrialTypes[:1], trialTypes...)
	for _, t := range a.roles.Types() { // an action may be on offer before it is ever taken
		if t.Kind == eventlog.Action {
			if _, err := log.AddType(t); err != nil {
				return nil, err
			}
		}
	}
	var all []occurrence
	for _, role := range a.roles {
		t, used := a.roles.Type(role)
		events := Find(s.Events, role.Event)
		if !used || events == nil {
			continue
		}
		if len(log.Events)+len(all)+len(events.Times) > eventlog.MaxEvents {
			return nil, fmt.Errorf("there are over %s events", phrase.Whole(eventlog.MaxEvents))
		}
		index, err := log.AddType(t)
		if err != nil {
			return nil, err
		}
		first, offered := len(all), a.offered(events)
		for k, time := range events.Times {
			e := eventlog.Event{
				Time: time + shift, Type: index, Session: uint16(len(log.Sessions) - 1), TrialType: uint16(1 + slices.Index(trialTypes, role.Event)),
				Duration: events.get(Duration, k, 0), Trial: int32(events.get(Trial, k, 0)),
			}
			if t.Kind == eventlog.Outcome || t.Kind == eventlog.Stimulation {
				e.Magnitude = role.Magnitude * events.get(Magnitude, k, 1)
			} else if t.Kind == eventlog.Action && offered != nil {
				e.Detail = log.AddDetail(eventlog.Detail{
					Offered: offered, Forced: events.get(Forced, k, 0) != 0, ReactionTime: events.get(ReactionTime, k, 0),
					Coherence: events.get(Coherence, k, 0), Correct: events.get(Correct, k, 0) != 0, Seen: events.get(Correct, k, -1) >= 0,
				})
			}
			all = append(all, occurrence{e, events.get(Response, k, math.NaN()), events.get(Block, k, math.NaN())})
		}
		if then := role.follower(); then != nil {
			if index, err = log.AddType(eventlog.Type{Name: a.roles.spelling(then.Outcome), Kind: eventlog.Outcome}); err != nil {
				return nil, err
			}
			for _, o := range all[first:] {
				o.Time, o.Type, o.Magnitude, o.Duration, o.response = o.Time+then.Delay, index, then.Magnitude, 0, math.NaN()
				all = append(all, o)
			}
		}
	}
	slices.SortStableFunc(all, func(x, y occurrence) int { return cmp.Compare(x.Time, y.Time) })
	return all, nil
}

// offered returns the types of the actions among which the events were chosen.
func (a *Assembly) offered(events *Events) (types []uint8) {
	for _, name := range events.Offered {
		if role := a.roles.Find(name); role != nil && role.Kind == Action {
			t, _ := a.roles.Type(*role)
			if i := uint8(slices.Index(a.Animal.Log.Types, t)); !slices.Contains(types, i) {
				types = append(types, i)
			}
		}
	}
	return types
}

// align sets the anchors of the events from the given one on, which make up the latest session.
func (a *Assembly) align(first int) {
	animal := a.Animal
	for _, role := range a.roles {
		t, used := a.roles.Type(role)
		if !used || role.AlignTo == "" {
			continue
		}
		index, times, next := slices.Index(animal.Log.Types, t), animal.Behaviour[NameKey(role.AlignTo)], math.Inf(1)
		for i := len(animal.Log.Events) - 1; i >= first; i-- {
			if e := &animal.Log.Events[i]; int(e.Type) == index {
				animal.Anchors[i] = math.NaN()
				if k := sort.SearchFloat64s(times, e.Time-eventlog.Instant); k < len(times) && times[k] < next && (role.Within == 0 || times[k] <= e.Time+role.Within) {
					animal.Anchors[i] = times[k]
				}
				next = e.Time
			}
		}
	}
}
