// Package trial implements the models that know the order of a trial's events but not their timing.
package trial

import (
	"math"

	"crucis/core/eventlog"
	"crucis/core/model"
)

// rule is one way of learning from trials.
type rule interface {
	// begin and finish bracket a trial; begin is given its first event.
	begin(first *eventlog.Event)
	finish()
	// respond takes each event but the stimulations, and returns dopamine or NaN.
	respond(m *moment) float64
	value(eventType int) float64
	// inner returns the named inner quantity at an event, just before respond.
	inner(output string, m *moment) float64
}

// moment is an event as a rule meets it.
type moment struct {
	*eventlog.Event
	index int
	kind  eventlog.Kind
	// compound is set on the first of simultaneous cues, to the set of them all.
	compound uint64
	held     float64 // the level imposed by a stimulation; NaN if none
}

// or returns the level imposed on the moment, if there is one, or else x.
func (m *moment) or(x float64) float64 {
	if math.IsNaN(m.held) {
		return x
	}
	return m.held
}

// learner cuts a log into trials for a rule. A trial is known to be over only when the next begins.
type learner struct {
	*model.Setup
	rule       rule
	stimulator *eventlog.Stimulator
	inferred   []eventlog.TrialKey // for a log without trial numbers
	current    eventlog.TrialKey
	open       bool
	acted      bool // the open trial has had its action
	next       int
	lastCue    float64 // its time
	moment     moment
}

func start(s *model.Setup, r rule) (*learner, error) {
	example := s.Task.Example
	if example.Overlaps() {
		return nil, eventlog.ErrOverlap
	}
	l := &learner{Setup: s, rule: r, stimulator: s.Stimulator(), lastCue: math.Inf(-1)}
	if !example.Numbered() {
		l.inferred = example.TrialKeys()
	}
	return l, nil
}

func (l *learner) close() {
	if l.open {
		l.rule.finish()
	}
	l.open, l.acted = false, false
}

// Value implements model.Learner. A trial has one choice, so asking about an action ends any trial that has had its own.
func (l *learner) Value(eventType int) float64 {
	if l.acted {
		l.close()
	}
	return l.rule.value(eventType)
}

// Advance implements model.Learner.
func (l *learner) Advance(end int) int {
	events, types, m := l.Log.Events, l.Log.Types, &l.moment
	for ; l.next < end; l.next++ {
		e := &events[l.next]
		*m = moment{Event: e, index: l.next, kind: types[e.Type].Kind, held: math.NaN()}
		if m.kind == eventlog.Stimulation {
			l.Response[m.index] = math.NaN()
			continue
		}
		key := eventlog.TrialKey{Session: e.Session, Number: e.Trial}
		if l.inferred != nil {
			key = l.inferred[m.index]
		}
		if key != l.current || !l.open || key.Number == 0 {
			l.close()
			l.current, l.open, l.lastCue = key, true, math.Inf(-1)
			l.rule.begin(e)
		}
		l.prepare(m)
		response := l.rule.respond(m)
		if l.Response[m.index] = response; l.Trace != nil && !math.IsNaN(response) {
			l.Trace.Add(e.Time, response)
		}
	}
	return l.next
}

func (l *learner) prepare(m *moment) {
	events := l.Log.Events
	if m.kind == eventlog.Cue && m.Time-l.lastCue > eventlog.Instant {
		l.lastCue = m.Time
		for i := m.index; i < len(events) && events[i].Time-m.Time <= eventlog.Instant; i++ {
			if l.Log.Kind(&events[i]) == eventlog.Cue {
				m.compound |= 1 << events[i].Type
			}
		}
	}
	if l.acted = l.acted || m.kind == eventlog.Action; l.stimulator != nil {
		m.held = l.stimulator.Level(l.Log, m.Time)
	}
	if l.Setup.Value != nil && m.kind <= eventlog.Action {
		l.Setup.Value[m.index] = l.rule.value(int(m.Type))
	}
	for _, p := range l.Probes {
		p.Values[m.index] = l.rule.inner(p.Output, m)
	}
}

// perStimulus returns a parameter's value for each event type.
func perStimulus(s *model.Setup, p *model.Parameter) []float64 {
	values := make([]float64, len(s.Log.Types))
	for t := range values {
		values[t] = s.Settings.Number(p, s.Log.Types[t].Name)
	}
	return values
}

// anyRate bounds a learning rate in a fit.
var anyRate = model.Range{Min: 0.01, Max: 1}

func rate(name, label, symbol, initial, help string) *model.Parameter {
	return &model.Parameter{
		Name: name, Label: label, Symbol: symbol, Default: initial, Help: help,
		Valid: model.Range{Max: 1}, Plausible: model.Range{Min: 0.05, Max: 0.6},
	}
}

func scoped(p *model.Parameter) *model.Parameter {
	p.Scope = model.PerStimulus
	return p
}
