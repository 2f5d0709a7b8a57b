package importer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/project/importer/format"
)

// Clock says how events on another clock are brought to the signal's.
type Clock struct {
	// Method is Shared, Pulses or Offset. If it is empty, pulses are looked for; without any, only two plain tables are taken to share a clock.
	Method string `yaml:"method,omitempty"`
	// SignalPulses and EventPulses name the same pulses on the two clocks; they are looked for if empty.
	SignalPulses string `yaml:"signal_pulses,omitempty"`
	EventPulses  string `yaml:"event_pulses,omitempty"`
	// Offset serves the recordings that have none of their own; see Edit.
	Offset float64 `yaml:"offset,omitempty"`
}

// The ways to align clocks.
const (
	Shared = "shared"
	Pulses = "pulses"
	Offset = "offset"
)

// Recording is one session on its way in.
type Recording struct {
	ID string
	format.Labels
	// Signal holds the signal or, if there is none, the events. Events is another file's part, or nil.
	Signal, Events *Part
	// Session is the result, in which a long signal is only outlined. It is incomplete if Err is set.
	Session recording.Session
	Err     error
	Notes   []string
	// Own and Foreign name the events on the signal's clock and on the other one. With none of the latter, there is one clock.
	Own, Foreign []string
	// Used is how the clocks were aligned, and Sync the result.
	Used Clock
	Sync *recording.Sync
	// Unit is the signal's, if its file says.
	Unit string

	cell                   string
	mapping, eventsMapping Mapping
	clock                  Clock
	edit                   Edit
	lonely                 bool // it has no signal, and others have
}

// Channel names the signal; "" if there is none.
func (r *Recording) Channel() string {
	if r.cell == "" && r.mapping.Signal == "" && len(r.Signal.Channels) == 1 {
		return r.Signal.Channels[0].Name
	}
	return strings.TrimPrefix(cmp.Or(r.cell, r.mapping.Signal), NoSignal)
}

// Key is the same for recordings of the same data, whatever their files are called.
func (r *Recording) Key() string {
	_, sheet := splitSheet(r.Signal.File.Path)
	if r.Signal.File.isTable {
		sheet = "" // its checksum is its own
	}
	return strings.Join([]string{r.Signal.File.Checksum, sheet, r.Signal.Within, strings.ToLower(r.Channel())}, "|")
}

// Roles returns what the recording's files say its events are.
func (r *Recording) Roles() recording.Roles {
	return slices.Concat(r.Signal.Roles, cmp.Or(r.Events, &Part{}).Roles)
}

func (p *Part) channel(name string) *Channel {
	if i := slices.IndexFunc(p.Channels, func(c Channel) bool { return strings.EqualFold(c.Name, strings.TrimSpace(name)) }); i >= 0 {
		return &p.Channels[i]
	}
	return nil
}

// ChannelNames lists the part's channels.
func (p *Part) ChannelNames() (names []string) {
	for _, c := range p.Channels {
		names = append(names, c.Name)
	}
	return names
}

// join puts the signal, of the part given or its outline, and all its events on one clock.
func (r *Recording) join(p *Part) (recording.Session, error) {
	s := recording.Session{Name: r.Labels.Session}
	r.Notes = slices.Concat(p.Notes, cmp.Or(r.Events, &Part{}).Notes)
	apart, err := r.chooseSignal(p, &s)
	if err != nil {
		return s, err
	}
	var foreign []recording.Events
	s.Events, foreign = r.sortEvents(p, apart)
	if r.Own, r.Foreign = namesOf(s.Events), namesOf(foreign); foreign != nil {
		if err = r.align(&s, foreign); err != nil {
			r.Sync = nil
		}
		for _, e := range foreign {
			if r.Sync != nil {
				e.Times = r.Sync.Apply(e.Times)
			}
			if recording.Find(s.Events, e.Name) != nil {
				e.Name += " (" + cmp.Or(r.Events, p).File.Format + ")"
			}
			s.Events = append(s.Events, e)
		}
	}
	if err = cmp.Or(err, r.addTyped(&s)); err != nil {
		return s, err
	}
	return s, r.check(&s)
}

func namesOf(events []recording.Events) (names []string) {
	for _, e := range events {
		names = append(names, e.Name)
	}
	return names
}

// chooseSignal also reports whether the signal is on its file's second clock.
func (r *Recording) chooseSignal(p *Part, s *recording.Session) (apart bool, err error) {
	name := r.Channel()
	if name == "" && (p.Channels == nil || r.mapping.Signal == NoSignal) {
		return false, nil
	} else if name == "" {
		return false, ask("%s: say which column holds the signal; it has %s", p.File.Name, phrase.List(p.ChannelNames(), "and"))
	}
	signal := p.channel(name)
	if spikes := slices.IndexFunc(p.Events, func(e format.Events) bool { return recording.SameName(e.Name, name) }); signal == nil && spikes >= 0 {
		s.Signal, r.Unit = subject.Trace{Spikes: true, Times: slices.Sorted(slices.Values(p.Events[spikes].Times))}, "spikes/s"
		return false, nil
	} else if signal == nil {
		return false, ask("%s has no column %q for the signal; it has %s", p.Name(), name, phrase.List(append(p.ChannelNames(), p.cells(&r.mapping)...), "and"))
	}
	s.Signal, r.Unit, r.Notes = signal.Trace, signal.Unit, append(r.Notes, p.lost(signal, p.channel(r.mapping.Control))...)
	switch control := p.channel(r.mapping.Control); {
	case r.mapping.Control == "":
	case control == nil:
		return false, ask("%s has no channel %q for the control; it has %s", p.Name(), r.mapping.Control, phrase.List(p.ChannelNames(), "and"))
	case control == signal || control.Apart != signal.Apart:
		return false, ask("%s: the control must be another channel on the same clock as the signal", p.Name())
	default:
		s.Control = control.Trace
	}
	return signal.Apart, nil
}

// sortEvents returns the events on the signal's clock, and those on another.
func (r *Recording) sortEvents(p *Part, apart bool) (own, foreign []recording.Events) {
	spikes := []string{r.Channel()}
	if r.cell != "" {
		spikes = p.cells(&r.mapping)
	}
	for _, e := range p.Events {
		switch {
		case e.Spikes || p.channel(e.Name) == nil && slices.ContainsFunc(spikes, func(name string) bool { return recording.SameName(name, e.Name) }):
		case e.Apart == apart:
			own = append(own, e.Events)
		case apart && r.Events == nil:
			foreign = append(foreign, e.Events)
		}
	}
	for _, e := range cmp.Or(r.Events, &Part{}).Events {
		if !e.Apart {
			foreign = append(foreign, e.Events)
		}
	}
	return own, foreign
}

func (r *Recording) files() string {
	if r.Events == nil {
		return r.Signal.Name()
	}
	return r.Signal.Name() + " with " + r.Events.Name()
}

func (r *Recording) align(s *recording.Session, foreign []recording.Events) error {
	r.Used, r.Sync = r.clock, &recording.Sync{Slope: 1}
	switch r.clock.Method {
	case Shared:
		return nil
	case Offset:
		r.Sync.Offset = *cmp.Or(r.edit.Offset, &r.clock.Offset)
		return nil
	}
	err := r.findPulses(s, foreign)
	plain := func(p *Part) bool { return p != nil && (p.File.Format == plainTable || p.File.Format == workbook) }
	switch {
	case err == nil:
		return nil
	case r.clock.Method == Pulses:
		return ask("%s: %v", r.files(), err)
	case plain(r.Signal) && plain(r.Events):
		r.Used, r.Sync = Clock{Method: Shared}, &recording.Sync{Slope: 1}
		return nil
	}
	return ask("%s: the signal and the events were timed separately, and share no sync pulses; say how their clocks are aligned", r.files())
}

// findPulses matches the named pulses, or else the two trains that have most in common.
func (r *Recording) findPulses(s *recording.Session, foreign []recording.Events) error {
	const leastUnasked, mostTrains = 10, 64
	candidates := func(events []recording.Events, name string) []recording.Events {
		events = slices.DeleteFunc(slices.Clone(events), func(e recording.Events) bool {
			return name != "" && !recording.SameName(e.Name, name) || name == "" && len(e.Times) < leastUnasked
		})
		return events[:min(len(events), mostTrains)]
	}
	failure := ask("no train of pulses is in both; choose them, or type the offset")
	var best *recording.Sync
	for _, own := range candidates(s.Events, r.clock.SignalPulses) {
		to := slices.Sorted(slices.Values(own.Times))
		for _, other := range candidates(foreign, r.clock.EventPulses) {
			sync, err := recording.MatchPulses(slices.Sorted(slices.Values(other.Times)), to, s.Signal.Step)
			if err != nil && r.clock.SignalPulses != "" && r.clock.EventPulses != "" {
				failure = err
			}
			// A cue and its reward keep the same rhythm, so only pulses that are named as such are trusted unasked.
			trusted := r.clock.Method == Pulses || strings.Contains(strings.ToLower(other.Name), "sync") || mentions(other.Name, "ttl", "pulse", "pulses")
			if err == nil && trusted && (best == nil || len(sync.Times) > len(best.Times) || len(sync.Times) == len(best.Times) && sync.Worst() < best.Worst()) {
				best, r.Used = sync, Clock{Method: Pulses, SignalPulses: own.Name, EventPulses: other.Name}
			}
		}
	}
	if r.Sync = best; best == nil {
		return failure
	}
	return nil
}

// Clocks says in a sentence how the clocks were aligned; "" if there is only one.
func (r *Recording) Clocks() string {
	switch {
	case r.Sync == nil:
		return ""
	case r.Used.Method == Shared:
		return "The signal and the events are taken to share a clock."
	case r.Used.Method == Offset:
		return fmt.Sprintf("The events are moved by %s s, as typed.", phrase.Fixed(r.Sync.Offset, 3))
	}
	return fmt.Sprintf("%s of %s match %s, and %s do not: signal time = %s s + %.7f × event time. The largest residual is %s ms.",
		phrase.Count(len(r.Sync.Times), "pulse"), r.Used.EventPulses, r.Used.SignalPulses, phrase.Whole(r.Sync.Unmatched),
		phrase.Fixed(r.Sync.Offset, 4), r.Sync.Slope, phrase.Fixed(1000*r.Sync.Worst(), 1))
}

func (r *Recording) addTyped(s *recording.Session) error {
	if strings.TrimSpace(r.edit.Typed) == "" {
		return nil
	}
	f, err := parse("The typed events", "typed", plainTable, []byte(r.edit.Typed+"\n"))
	if err != nil {
		return err
	}
	parts, err := f.Read(context.Background(), new(f.GuessAs(Events)))
	if err != nil {
		return fmt.Errorf("%w. Type a name and a time in seconds on each line, such as: reward, 12.5", err)
	}
	r.Notes = append(r.Notes, parts[0].Notes...)
	for _, e := range parts[0].Events {
		if recording.Find(s.Events, e.Name) != nil {
			return fmt.Errorf("%s has an event %q already; give the typed ones another name", r.files(), e.Name)
		}
		s.Events = append(s.Events, e.Events)
	}
	return nil
}

func (r *Recording) check(s *recording.Session) error {
	switch span := s.Span(); {
	case r.lonely:
		return ask("%s has events, and no signal was matched with them; choose it as a recording's events, or remove it", r.Signal.Name())
	case len(s.Events) == 0:
		return ask("%s has no events; add their file and choose it here, or type them", r.Signal.Name())
	case !(math.Abs(span.To-span.From) <= longestSession):
		return ask("%s would last %s; check the time unit", r.files(), phrase.Duration(min(span.To-span.From, 1e15)))
	}
	if err := s.Check(r.mapping.UnitStated() && r.eventsMapping.UnitStated()); err != nil {
		return ask("%s: %v", r.files(), err)
	}
	if start := s.Start(); start != 0 && !r.Signal.Untimed {
		r.Notes = append(r.Notes, fmt.Sprintf("%s: its clock does not start near 0, so the models' time starts at %.3f s, with the first thing recorded.", r.Signal.Name(), start))
	}
	return nil
}

// longestSession is a month, in seconds.
const longestSession = 31 * 86400
