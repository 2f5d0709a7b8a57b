package simulate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/subject"
)

// History says what the animals lived through besides their recordings.
type History struct {
	// Design, if set, supplies the sessions that were not recorded, and the times of trials that have none.
	Design *design.Design `yaml:"-"`
	// Group is that of the design for animals whose own is not among its groups; the first if unknown.
	Group string `yaml:"group,omitempty"`
	// Before is the number of sessions before the first recorded. Without a design, they are taken to be like that one.
	Before int `yaml:"before,omitempty"`
	// Numbered takes the sessions' labels as numbers, so that those skipped are filled in.
	Numbered bool `yaml:"numbered,omitempty"`
	// Reset makes the models forget at each new block.
	Reset bool `yaml:"reset,omitempty"`
}

// MaxBefore bounds History.Before.
const MaxBefore = 1000

// ErrUntimed is why trials without times cannot be replayed as they are.
var ErrUntimed = errors.New("these trials have no times, so the models need a schedule; on the Link tab, choose the design that was run")

// Live returns each animal's experience, and notes on the trials that found no place in it.
func (h *History) Live(animals []*subject.Subject, untimed bool, seed uint64) (all []*Experience, notes []string, err error) {
	if untimed && h.Design == nil && !animals[0].Log.HasChoices() {
		return nil, nil, ErrUntimed
	} else if h.Design == nil && h.Before == 0 && !h.Reset {
		return AsRecorded(animals), nil, nil
	}
	days, err := h.days(animals)
	if err != nil {
		return nil, nil, err
	}
	for i, animal := range animals {
		b := &biography{History: h, untimed: untimed}
		e, err := b.write(animal, days[i], seed, uint64(i))
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", animal.Name, err)
		}
		if all = append(all, e); b.unplaced > 0 {
			notes = append(notes, fmt.Sprintf("%s: %s left out because the design has fewer such trials in that session.", animal.Name, phrase.Count(b.unplaced, "trial")))
		}
	}
	return all, notes, nil
}

// days returns the number, from 1, of each animal's recorded sessions among all that it had.
func (h *History) days(animals []*subject.Subject) ([][]int, error) {
	days, first := make([][]int, len(animals)), math.MaxInt
	for i, animal := range animals {
		for k, label := range animal.Log.Sessions[1:] {
			day, err := strconv.Atoi(label)
			if !h.Numbered || h.Design == nil {
				day = k
			} else if err != nil || k > 0 && (day <= days[i][k-1] || day > days[i][k-1]+MaxBefore) {
				return nil, fmt.Errorf("the sessions of %s are not labelled with rising whole numbers (%q); relabel them on the dataset's Sessions tab", animal.Name, label)
			}
			days[i], first = append(days[i], day), min(first, day)
		}
	}
	for _, own := range days {
		for k := range own {
			if own[k] += h.Before + 1 - first; own[k] > eventlog.MaxLabels/2 {
				return nil, errors.New("the sessions' labels are too far apart to be their numbers; relabel them on the dataset's Sessions tab")
			}
		}
	}
	return days, nil
}

// biography writes one animal's experience, session by session.
type biography struct {
	*History
	*Experience
	untimed  bool
	lived    *eventlog.Log
	now      float64
	unplaced int
}

// source is a log cut into its sessions, which are counted from 1.
type source struct {
	*eventlog.Log
	trials   []eventlog.TrialKey
	sessions [][]int32
	spans    []subject.Window
}

func newSource(log *eventlog.Log, spans []subject.Window) *source {
	s := &source{Log: log, trials: log.TrialKeys(), sessions: make([][]int32, len(log.Sessions)), spans: slices.Concat([]subject.Window{{}}, spans)}
	for i := range log.Events {
		s.sessions[log.Events[i].Session] = append(s.sessions[log.Events[i].Session], int32(i))
	}
	for k := 1; spans == nil && k < len(log.Sessions); k++ {
		s.spans = append(s.spans, subject.Window{From: log.SessionStarts[k], To: append(log.SessionStarts, log.End())[k+1]})
	}
	return s
}

func (b *biography) write(animal *subject.Subject, days []int, seed, run uint64) (*Experience, error) {
	animal = new(*animal)
	animal.Log, animal.Response = new(*animal.Log), slices.Clone(animal.Response)
	animal.Log.Events, animal.Log.Phases = slices.Clone(animal.Log.Events), slices.Clone(animal.Log.Phases)
	b.Experience, b.lived = &Experience{Animal: animal, places: slices.Repeat([]int32{-1}, len(animal.Log.Events))}, eventlog.New()
	b.lived.Types = slices.Clone(animal.Log.Types)
	recorded, blocked := newSource(animal.Log, animal.Spans), len(animal.Log.Phases) > 1
	var planned *source
	var phases []string
	if b.Design != nil {
		group := cmp.Or(b.Design.Group(animal.Group), b.Design.Group(b.Group), &b.Design.Groups[0])
		planned, phases = newSource(group.Generate(seed, run), nil), group.SessionPhases()
	}
	for day := 1; day <= days[len(days)-1]; day++ {
		session := 1 + slices.Index(days, day)
		if planned != nil && session > 0 && !blocked {
			phase := label(&animal.Log.Phases, phases[min(day, len(phases))-1])
			for _, i := range recorded.sessions[session] {
				animal.Log.Events[i].Phase = phase
			}
		}
		if err := b.day(day, session, recorded, planned); err != nil {
			return nil, err
		}
	}
	b.divide(b.Reset && blocked)
	return b.Experience, nil
}

// day appends one session: the recorded one of that number, or if that is 0, one that was not recorded.
func (b *biography) day(day, session int, recorded, planned *source) error {
	first, start := len(b.lived.Events), b.now
	switch scheduled := b.untimed && !recorded.HasChoices(); {
	case session > 0 && !scheduled:
		if err := b.copy(recorded, session); err != nil {
			return err
		}
		for k, i := range recorded.sessions[session] {
			b.places[i] = int32(first + k)
		}
		if b.untimed && planned != nil {
			b.retime(first, start, b.Design.MeanInterval())
		}
		b.pieces = append(b.pieces, piece{subject.Window{From: start, To: b.now + eventlog.Instant}, recorded.spans[session].From - start})
		return nil
	case planned == nil:
		return b.copy(recorded, 1)
	case day >= len(planned.Sessions):
		return fmt.Errorf("this needs session %d of the design, which has %d; give it more, or lower the number before the first recording", day, len(planned.Sessions)-1)
	}
	err := b.copy(planned, day)
	if session > 0 && err == nil {
		b.match(recorded, session, first)
	}
	return err
}

func label(labels *[]string, name string) uint16 {
	if !slices.Contains(*labels, name) {
		*labels = append(*labels, name)
	}
	return uint16(slices.Index(*labels, name))
}

// copy appends a session of another log.
func (b *biography) copy(from *source, session int) error {
	lived, types := b.lived, make([]uint8, len(from.Types))
	if len(lived.Events)+len(from.sessions[session]) > eventlog.MaxEvents {
		return fmt.Errorf("with the sessions that were not recorded there are over %s events; use fewer", phrase.Whole(eventlog.MaxEvents))
	}
	for i, t := range from.Types {
		var err error
		if types[i], err = lived.AddType(t); err != nil {
			return err
		}
	}
	lived.Sessions = append(lived.Sessions, strconv.Itoa(len(lived.Sessions)))
	for _, i := range from.sessions[session] {
		e := from.Events[i]
		e.Time, e.Type, e.Trial = max(lived.End(), e.Time-from.spans[session].From+b.now), types[e.Type], from.trials[i].Number
		e.Session, e.Phase, e.TrialType = uint16(len(lived.Sessions)-1), label(&lived.Phases, from.Phases[e.Phase]), label(&lived.TrialTypes, from.TrialTypes[e.TrialType])
		if detail := from.Details[e.Detail]; e.Detail != 0 {
			detail.Offered = slices.Clone(detail.Offered)
			for k, action := range detail.Offered {
				detail.Offered[k] = types[action]
			}
			e.Detail = lived.AddDetail(detail)
		}
		lived.Events = append(lived.Events, e)
	}
	b.now = max(lived.End(), b.now+from.spans[session].To-from.spans[session].From)
	return nil
}

// retime sets the trials from an event on so many seconds apart, keeping the delays within each.
func (b *biography) retime(first int, start, interval float64) {
	var shift float64
	events := b.lived.Events[first:]
	b.now = start
	for i := range events {
		if i == 0 || events[i].Trial != events[i-1].Trial {
			start = max(start+interval, b.now+eventlog.Instant)
			shift = start - events[i].Time
		}
		events[i].Time += shift
		b.now = events[i].Time
	}
}

// match takes a session's n-th recorded event of each type and size to be the n-th such since the given lived one.
func (b *biography) match(recorded *source, session, first int) {
	type sort struct {
		eventType uint8
		size      float64
	}
	waiting := map[sort][]int32{}
	for i := first; i < len(b.lived.Events); i++ {
		key := sort{b.lived.Events[i].Type, b.lived.Events[i].Magnitude}
		waiting[key] = append(waiting[key], int32(i))
	}
	for _, i := range recorded.sessions[session] {
		e := &recorded.Events[i]
		key := sort{e.Type, e.Magnitude}
		if len(waiting[key]) == 0 {
			b.unplaced, b.Animal.Response[i] = b.unplaced+1, math.NaN()
			continue
		}
		b.places[i], waiting[key] = waiting[key][0], waiting[key][1:]
		// The trial's stretch of the model's trace reaches halfway to the recording's next and previous trials.
		const reach = 120 // seconds
		around, at := subject.Window{From: -reach, To: reach}, b.lived.Events[b.places[i]].Time
		if i > 0 {
			around.From = max(around.From, (recorded.Events[i-1].Time-e.Time)/2)
		}
		if int(i)+1 < len(recorded.Events) {
			around.To = min(around.To, (recorded.Events[i+1].Time-e.Time)/2)
		}
		b.pieces = append(b.pieces, piece{subject.Window{From: at + around.From, To: at + around.To}, e.Time - at})
	}
}

// divide makes the lived log one life or, to forget at each block, one for each.
func (b *biography) divide(byBlock bool) {
	events, behind := b.lived.Events, 0.0
	for from, i := 0, 1; i <= len(events); i++ {
		if i < len(events) && (!byBlock || events[i].Phase == events[from].Phase) {
			continue
		}
		part := *b.lived
		part.Events = slices.Clone(events[from:i])
		for k := range part.Events {
			part.Events[k].Time -= behind
		}
		b.lives, from, behind = append(b.lives, newLife(&part, behind)), i, events[i-1].Time
	}
}

// Describe says what the models lived through, given the linked design's name; "" if only the recordings.
func (h *History) Describe(name string, untimed, choices bool) string {
	var says []string
	switch {
	case untimed && h.Design == nil:
		says = append(says, "These trials have no times. They are set 30 s apart, which matters only to models that keep time.")
	case untimed && choices:
		says = append(says, "These trials have no times. They are set at the mean interval of “"+name+"”.")
	case untimed:
		says = append(says, "These trials have no times, so “"+name+"” supplies the schedule, with its own order of trials.")
	}
	if h.Design != nil && (h.Before > 0 || h.Numbered) {
		says = append(says, fmt.Sprintf("The first recording is session %d of “%s”, which supplies those that were not recorded.", h.Before+1, name))
	} else if h.Before > 0 {
		says = append(says, "The models first had "+phrase.Count(h.Before, "session")+" like the first recorded.")
	}
	if h.Reset {
		says = append(says, "They forget at each new block.")
	}
	return strings.Join(says, " ")
}
