package readout

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/signal"
	"crucis/core/subject"
)

// Selection chooses events, and what to read at each. Events that match the
// name, phase, session and trial type are numbered; Trials and the conditions then leave
// some out without renumbering the rest.
type Selection struct {
	Event     string `yaml:"event"`
	Omitted   bool   `yaml:"omitted,omitempty"` // the event's omissions, not the event
	Phase     string `yaml:"phase,omitempty"`
	TrialType string `yaml:"trial_type,omitempty"`
	Trials    Picks  `yaml:"trials,omitempty"`
	Sessions  Picks  `yaml:"sessions,omitempty"`

	Since *Gap  `yaml:"since,omitempty"`
	Pair  *Pair `yaml:"pair,omitempty"`
	// Clear keeps events that no other of their type follows within so many seconds.
	Clear float64 `yaml:"clear,omitempty"`
	// With keeps trials that contain the named event or stimulation, and After those whose predecessor did.
	With  string `yaml:"with,omitempty"`
	After string `yaml:"after,omitempty"`

	Quantity string `yaml:"quantity,omitempty"` // a model's output; dopamine if empty
	Toward   string `yaml:"toward,omitempty"`
	// Window reads dopamine in a span around the event, in place of the response to it.
	Window *subject.Window `yaml:"window,omitempty"`
	// Baseline takes the place of a recording's own for that Window; with no length, none is subtracted.
	Baseline *subject.Window `yaml:"baseline,omitempty"`
	// Compound adds the quantity of every event at the same moment.
	Compound bool `yaml:"compound,omitempty"`
}

// Gap bounds the time since an earlier event, in seconds: Min is included and Max is not.
type Gap struct {
	Event string  `yaml:"event,omitempty"` // the selected event itself if empty
	Min   float64 `yaml:"min,omitempty"`
	Max   float64 `yaml:"max,omitempty"` // 0 for no limit
	// First also admits an event that has no such earlier one in its session.
	First bool `yaml:"first,omitempty"`
}

func (g *Gap) admits(seconds float64) bool {
	return g.First && math.IsNaN(seconds) || seconds >= g.Min-eventlog.Instant && (g.Max == 0 || seconds < g.Max-eventlog.Instant)
}

// Pair keeps one member of each close pair of a cue: two occurrences within
// the Gap, with no third as close. Where another event is selected, the first
// of those after the pair begins belongs to its first member, and the next to its second.
type Pair struct {
	Gap    `yaml:",inline"`
	Second bool `yaml:"second,omitempty"`
}

// Check reports whether s makes sense, whatever the log.
func (s *Selection) Check() error {
	switch {
	case s.Event == "":
		return errors.New("choose an event")
	case s.Since != nil && !(s.Since.Min >= 0 && (s.Since.Max == 0 || s.Since.Max > s.Since.Min)):
		return errors.New("the longest time since the earlier event must exceed the shortest")
	case !(s.Clear >= 0):
		return errors.New("the time kept clear cannot be negative")
	case s.Pair != nil && !(s.Pair.Min >= 0 && s.Pair.Max > s.Pair.Min):
		return errors.New("the longest gap within a pair must exceed the shortest")
	case s.Window != nil && s.Reads().Output != subject.Dopamine:
		return errors.New("only dopamine can be read in a window")
	case s.Window != nil:
		if err := signal.CheckWindow(*s.Window); err != nil {
			return err
		}
	}
	if s.Baseline != nil && s.Baseline.From != s.Baseline.To {
		return cmp.Or(signal.CheckWindow(*s.Baseline), s.Trials.Check(), s.Sessions.Check())
	}
	return cmp.Or(s.Trials.Check(), s.Sessions.Check())
}

// Reads returns the quantity that s needs from a subject.
func (s *Selection) Reads() subject.Quantity {
	switch s.Quantity {
	case "", subject.Dopamine:
		return subject.Quantity{Output: subject.Dopamine}
	case subject.Value, subject.Lick:
		return subject.Quantity{Output: s.Quantity}
	case subject.ActionValue:
		return subject.Quantity{Output: s.Quantity, Toward: s.Event}
	}
	return subject.Quantity{Output: s.Quantity, Toward: s.Toward}
}

// OfChoices reports whether s takes every choice in which its action was offered, whether or not that was taken.
func (s *Selection) OfChoices() bool { return s.Reads().InLog() || s.Quantity == subject.ActionValue }

// readChoice returns one of the quantities that a choice's own record holds.
func (s *Selection) readChoice(log *eventlog.Log, e *eventlog.Event) float64 {
	detail := &log.Details[e.Detail]
	switch {
	case s.Quantity == subject.ReactionTime && detail.ReactionTime > 0:
		return detail.ReactionTime
	case s.Quantity == subject.ReactionTime, s.Quantity == subject.Correct && !detail.Seen:
		return math.NaN()
	case s.Quantity == subject.Correct && detail.Correct, s.Quantity == subject.Chosen && log.Types[e.Type].Name == s.Event:
		return 1
	}
	return 0
}

// Name is the selected event as a label.
func (s *Selection) Name() string {
	if s.Omitted {
		return eventlog.Type{Name: s.Event, Kind: eventlog.Omission}.String()
	}
	return s.Event
}

// Of selects every event of one type.
func Of(t eventlog.Type) Selection {
	return Selection{Event: t.Name, Omitted: t.Kind == eventlog.Omission}
}

// Point is one selected event.
type Point struct {
	Event   int32 // index into the log
	Number  int32 // from 1
	Session int32
	// Interval is the time since the previous such event, or the one that Since
	// names, in seconds; NaN for the first of a session.
	Interval float64
	Value    float64
}

// Find returns the selected events of a log, without values.
func (s *Selection) Find(log *eventlog.Log) []Point {
	points := s.numbered(log)
	keep := s.Trials.Among(len(points))
	if s.Pair != nil {
		s.Pair.narrow(keep, points, log)
	}
	if s.With != "" {
		narrowByTrial(keep, points, log, s.With, 0)
	}
	if s.After != "" {
		narrowByTrial(keep, points, log, s.After, 1)
	}
	kept := points[:0]
	for i, p := range points {
		if keep[i] && (s.Since == nil || s.Since.admits(p.Interval)) && (s.Clear == 0 || s.isClear(log, int(p.Event))) {
			kept = append(kept, p)
		}
	}
	return kept
}

func (s *Selection) isClear(log *eventlog.Log, event int) bool {
	for i := event + 1; i < len(log.Events) && log.Events[i].Time-log.Events[event].Time < s.Clear; i++ {
		if log.Events[i].Type == log.Events[event].Type {
			return false
		}
	}
	return true
}

// matching marks the labels that equal name; an empty name matches all.
func matching(labels []string, name string) []bool {
	matches := make([]bool, len(labels))
	for i, label := range labels {
		matches[i] = name == "" || label == name
	}
	return matches
}

func (s *Selection) numbered(log *eventlog.Log) []Point {
	wanted := log.Find(s.Event, s.Omitted)
	earlier := wanted
	if s.Since != nil && s.Since.Event != "" {
		earlier = log.Find(s.Since.Event, false)
	}
	phases, trialTypes := matching(log.Phases, s.Phase), matching(log.TrialTypes, s.TrialType)
	var sessions []bool // nil for all
	if s.Sessions != "" {
		sessions = append([]bool{false}, s.Sessions.Among(len(log.Sessions)-1)...)
	}
	// Skip to the first session with the phase, since an interval never reaches into an earlier one.
	events, from := log.Events, 0
	for from < len(events) && !phases[events[from].Phase] {
		from++
	}
	for from > 0 && from < len(events) && events[from-1].Session == events[from].Session {
		from--
	}
	// Shuffled trials defeat branch prediction, so the events of interest are gathered without a branch.
	indices, n := make([]int32, len(events)-from+1), 0
	interesting := uint64(1)<<uint(wanted) | uint64(1)<<uint(earlier)
	choices := s.OfChoices()
	for t := 0; choices && t < len(log.Types); t++ {
		interesting |= 1 << t
	}
	for i := from; i < len(events); i++ {
		indices[n] = int32(i)
		n += int(interesting >> (events[i].Type & 63) & 1)
	}
	points := make([]Point, 0, n)
	previous, session := math.NaN(), uint16(0)
	for _, i := range indices[:n] {
		e := &events[i]
		matches := int(e.Type) == wanted
		if choices {
			matches = wanted >= 0 && slices.Contains(log.Details[e.Detail].Offered, uint8(wanted))
		}
		if matches && phases[e.Phase] && trialTypes[e.TrialType] && (sessions == nil || sessions[e.Session]) {
			p := Point{Event: i, Number: int32(len(points) + 1), Session: int32(e.Session), Interval: e.Time - previous}
			if e.Session != session {
				p.Interval = math.NaN()
			}
			points = append(points, p)
		}
		if int(e.Type) == earlier {
			previous, session = e.Time, e.Session
		}
	}
	return points
}

func (p *Pair) narrow(keep []bool, points []Point, log *eventlog.Log) {
	if len(points) == 0 {
		return
	}
	selected := log.Events[points[0].Event].Type
	cue := Selection{Event: p.Event}
	if cue.Event == "" {
		cue.Event = log.Types[selected].Name
	}
	cues := cue.numbered(log)
	near := func(i int) bool { return i < len(cues) && cues[i].Interval < p.Max-eventlog.Instant }
	members := make([]bool, len(log.Events))
	for i := 1; i < len(cues); i++ {
		if !p.admits(cues[i].Interval) || near(i-1) || near(i+1) {
			continue
		}
		skip := p.Second
		for at := cues[i-1].Event; int(at) < len(log.Events); at++ {
			if log.Events[at].Type != selected {
				continue
			}
			if !skip {
				members[at] = true
				break
			}
			skip = false
		}
	}
	for i, point := range points {
		keep[i] = keep[i] && members[point.Event]
	}
}

// narrowByTrial keeps the points whose trial, or that of the point so many back, contains the named event.
func narrowByTrial(keep []bool, points []Point, log *eventlog.Log, name string, back int) {
	trials, contains := log.TrialKeys(), map[eventlog.TrialKey]bool{}
	for i := range log.Events {
		if e := &log.Events[i]; trials[i].Number > 0 && log.Types[e.Type].Name == name && log.Kind(e) != eventlog.Omission {
			contains[trials[i]] = true
		}
	}
	for i := range points {
		keep[i] = keep[i] && i >= back && contains[trials[points[i-back].Event]]
	}
}

// ErrNoResponse says that a model has no output where it was asked for one.
var ErrNoResponse = errors.New("no response predicted")

// ErrNoOutput is the same for events to which a model never responds; unlike silence in a window, it is not a 0.
var ErrNoOutput = errors.New(ErrNoResponse.Error())

// Read returns the selected events with their values, leaving out those that have none.
// If a model is silent in every window the values are 0 and the error is ErrNoResponse.
func (s *Selection) Read(animal *subject.Subject) ([]Point, error) {
	points := s.Find(animal.Log)
	if len(points) == 0 {
		return nil, s.noneFound()
	}
	err := s.fill(points, animal)
	if err != nil && !errors.Is(err, ErrNoResponse) {
		return nil, err
	}
	if points = slices.DeleteFunc(points, func(p Point) bool { return math.IsNaN(p.Value) }); len(points) == 0 {
		if animal.Measured == nil && s.Reads().Output == subject.Dopamine {
			return nil, ErrNoOutput
		}
		return nil, fmt.Errorf("no %s has a %s to read", s.Name(), s.Reads().Output)
	}
	return points, err
}

func (s *Selection) noneFound() error { return fmt.Errorf("no %s meets the conditions", s.Name()) }

// fill gives the points their values.
func (s *Selection) fill(points []Point, animal *subject.Subject) error {
	switch series := animal.Series(s.Reads()); {
	case s.Window != nil && len(animal.Traces) > 0:
		return s.readWindows(points, animal)
	case s.Reads().InLog():
		for i := range points {
			points[i].Value = s.readChoice(animal.Log, &animal.Log.Events[points[i].Event])
		}
	case s.Window != nil || series == nil:
		return fmt.Errorf("there is no %s to read", s.Reads().Output)
	default:
		for i := range points {
			points[i].Value = series[points[i].Event]
			if s.Compound {
				points[i].Value += simultaneous(animal.Log, series, int(points[i].Event))
			}
		}
	}
	return nil
}

// windows returns a recording's own windows, with those of the selection in their place.
func (s *Selection) windows(animal *subject.Subject) signal.Windows {
	w := signal.Windows(*animal.Measured)
	if w.Response = *s.Window; s.Baseline != nil {
		w.Baseline, w.NoBaseline = *s.Baseline, s.Baseline.To == s.Baseline.From
	}
	return w
}

func (s *Selection) readWindows(points []Point, animal *subject.Subject) error {
	err := ErrNoResponse
	for i := range points {
		e := &animal.Log.Events[points[i].Event]
		trace := signal.TraceAt(animal, e)
		if !trace.Impulses {
			points[i].Value, _ = s.windows(animal).At(animal, int(points[i].Event))
			err = nil
		} else if impulses := signal.Within(trace, e.Time, *s.Window); len(impulses) > 0 {
			points[i].Value, err = floats.Sum(impulses), nil
		}
	}
	return err
}

// simultaneous sums the series over the other events at the same moment as the given one.
func simultaneous(log *eventlog.Log, series []float64, event int) float64 {
	sum := 0.0
	for _, direction := range []int{-1, 1} {
		for i := event + direction; i >= 0 && i < len(series); i += direction {
			if math.Abs(log.Events[i].Time-log.Events[event].Time) > eventlog.Instant {
				break
			}
			if !math.IsNaN(series[i]) {
				sum += series[i]
			}
		}
	}
	return sum
}
