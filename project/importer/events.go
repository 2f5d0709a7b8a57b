package importer

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/project/importer/format"
)

// maxEventRows bounds an event table, in which licks count too.
const maxEventRows = 5_000_000

// events reads a row for each event, or a column for each.
type events struct {
	*File
	m *Mapping
}

// optional names the columns that a table of events may have, as in an event log.
func (e *events) optional() (kind, magnitude, duration string) {
	if !e.isTable {
		return "", "", ""
	}
	return e.column("kind").Name, e.column("magnitude").Name, e.column("duration").Name
}

func (e *events) listed() bool { return e.m.Time != "" || len(e.m.Lists) == 0 }

func (e *events) wants() (wants []want) {
	m := e.m
	if e.listed() && m.Packed {
		wants = []want{{name: m.Time, holds: "the time"}}
	} else if kind, magnitude, duration := e.optional(); e.listed() {
		wants = append([]want{m.timeWant(m.Time, "the time")}, m.nameWants()...)
		wants[1].optional = false
		lasting := m.timeWant(m.Time, "the duration")
		lasting.name, lasting.optional = duration, true
		wants = append(wants, lasting, want{name: kind, holds: "the kind", names: true, optional: true}, want{name: magnitude, holds: "the size", optional: true})
	}
	for _, name := range m.Lists {
		if e.find(name) >= 0 || e.isTable { // a rig leaves out the array of an event that never came
			wants = append(wants, m.timeWant(name, "an event's times"))
		}
	}
	return wants
}

func (e *events) read(r frame, p *Part) error {
	var found format.Gatherer
	if e.listed() {
		if err := e.readRows(r, p, &found); err != nil {
			return err
		}
	}
	for _, column := range e.m.Lists {
		name := column
		if e.isTable && (strings.HasPrefix(name, "column ") && len(e.m.Lists) == 1 || e.namedTime() == name && len(words(name)) == 1) {
			name = Stem(e.Path)
		}
		for _, time := range r.numbers(column) {
			if !math.IsNaN(time) {
				found.Add(name, time)
			}
		}
	}
	if e.isTable {
		p.leftOut(dropRepeats(found.Events), "row", "for repeating an event at the same time")
	}
	return p.take(&found, "")
}

func (e *events) readRows(r frame, p *Part, found *format.Gatherer) error {
	m, times, missing := e.m, r.numbers(e.m.Time), 0
	kind, magnitude, duration := e.optional()
	unit, _ := UnitOf(m.Unit, m.Time)
	if len(times) > maxEventRows {
		return fmt.Errorf("%s has over %s events; split it by session", e.Name, phrase.Whole(maxEventRows))
	} else if !m.Packed && e.column(m.Name).Empty {
		return e.emptyColumn(m.Name)
	} else if err := e.sameLength(m.Time, m.Name, m.Also); err != nil && !m.Packed {
		return err
	}
	for row, time := range times {
		name := r.eventName(m, row)
		if m.Packed {
			name, time = "code "+phrase.Exact(packedCode(time)), math.Floor(time)/unit.perSecond
		} else if e.isTable && m.Also == "" {
			name = r.label(m.Name, row)
		}
		if name == "" || math.IsNaN(time) {
			missing++
			continue
		}
		added := found.Add(p.noteRole(name, r.label(kind, row)), time)
		for attribute, column := range map[recording.Attribute]string{recording.Magnitude: magnitude, recording.Duration: duration} {
			if column != "" && !m.Packed {
				added.Add(attribute, r.numbers(column)[row])
			}
		}
	}
	p.leftOut(missing, "row", "for lack of a time or a name")
	return nil
}

// noteRole records a kind that the table gives, and returns the event's name: an omission is not its outcome.
func (p *Part) noteRole(name, kind string) string {
	role := recording.Role{Event: name, Kind: strings.ToLower(kind), Magnitude: 1}
	if !slices.Contains(eventlog.KindNames, role.Kind) {
		return name
	}
	if role.Kind == recording.Omission {
		role.Event, role.Of = eventlog.Type{Name: name, Kind: eventlog.Omission}.String(), name
	}
	if len(p.Roles) < format.MaxNames && p.Roles.Find(role.Event) == nil {
		p.Roles = append(p.Roles, role)
	}
	return role.Event
}

// dropRepeats removes the rows that repeat another of the same event in full, and counts them.
func dropRepeats(events []format.Events) (repeats int) {
	for i := range events {
		e := &events[i]
		attributes, seen := slices.Sorted(maps.Keys(e.With)), map[[3]uint64]bool{}
		var kept []int
		for k, time := range e.Times {
			row := [3]uint64{math.Float64bits(time)}
			for n, a := range attributes {
				if k < len(e.With[a]) {
					row[1+n] = math.Float64bits(e.With[a][k])
				}
			}
			if !seen[row] {
				seen[row], kept = true, append(kept, k)
			}
		}
		for _, a := range attributes {
			padded := slices.Concat(e.With[a], slices.Repeat([]float64{math.NaN()}, len(e.Times)-len(e.With[a]))) // a column may share the event's name
			e.With[a] = pick(padded, kept, len(e.Times))
		}
		repeats, e.Times = repeats+len(e.Times)-len(kept), pick(e.Times, kept, len(e.Times))
	}
	return repeats
}

// GuessRole proposes a role from an event's name, unless its file gives one. The user confirms it.
func GuessRole(name string, given recording.Roles) recording.Role {
	role := recording.Role{Event: name, Kind: recording.Ignored, Magnitude: 1}
	switch {
	case given.Find(name) != nil:
		return *given.Find(name)
	case mentions(name, "lick", "licks", "off", "offset", "end", "no", "omitted", "omission", "port", "entry",
		"out", "available", "consumption", "timer", "increment", "delay", "wait"):
	case mentions(name, "cue", "cs", "cs1", "cs2", "tone", "light", "odor", "odour"):
		role.Kind = recording.Cue
	case mentions(name, "reward", "rewards", "sucrose", "pellet", "water", "juice"):
		role.Kind = recording.Outcome
	case mentions(name, "shock", "airpuff", "puff"):
		role.Kind, role.Magnitude = recording.Outcome, -1
	}
	return role
}

// GuessLicks returns the event that is likeliest to be the start of each lick, or "".
func GuessLicks(names []string) string {
	return firstSole(slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.Contains(strings.ToLower(name), "lick") || mentions(name, "off", "offset", "end", "out", "first")
	}))
}
