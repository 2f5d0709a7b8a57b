package importer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/project/importer/table"
)

// Limits of an event table, in which licks count too.
const (
	maxEventNames = 1000
	maxEventRows  = 5_000_000
)

// EventTable is what an event table holds.
type EventTable struct {
	Events []recording.Events
	// Roles holds what the table itself says its events are, if it has a kind column.
	Roles recording.Roles
	Notes []string
}

// eventReader gathers rows by event, taking names that differ only in letter case as one.
type eventReader struct {
	EventTable
	skipped
	table  *table.Table
	byName map[string]int
	rows   int
}

// ReadEvents returns a table's events in seconds.
func ReadEvents(t *table.Table, m Mapping) (*EventTable, error) {
	r := &eventReader{table: t.WithDecimal(m.Decimal), byName: map[string]int{}}
	read := r.list
	if m.PerColumn {
		read = r.perColumn
	}
	if err := read(m); err != nil {
		return nil, err
	}
	if r.rows == 0 {
		return nil, fmt.Errorf("%s has no row with both a time and an event; check its columns, or export it again", t.Name)
	}
	r.Notes = r.notes(t, "a time or a name")
	if repeats := r.dropRepeats(); repeats > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%s: %s left out for repeating an event at the same time.", t.Name, phrase.Count(repeats, "row")))
	}
	return &r.EventTable, nil
}

// Name reads a cell that names something, undoing the apostrophe that keeps a spreadsheet from running it.
func Name(cell string) (string, error) {
	if strings.ContainsRune(cell, utf8.RuneError) {
		return "", fmt.Errorf("%q has a letter that cannot be read; save the file as CSV (UTF-8)", cell)
	}
	if len(cell) > 1 && cell[0] == '\'' && strings.ContainsAny(cell[1:2], "=+-@") {
		cell = cell[1:]
	}
	return strings.Join(strings.Fields(cell), " "), nil
}

func (r *eventReader) add(name string, time float64) (*recording.Events, error) {
	key := recording.NameKey(name)
	i, known := r.byName[key]
	if !known {
		if len(r.Events) == maxEventNames {
			return nil, &Question{fmt.Sprintf("there are over %d different event names; check which column holds them, "+
				"and that this is the event table and not the signal", maxEventNames)}
		}
		i, r.byName[key] = len(r.Events), len(r.Events)
		r.Events = append(r.Events, recording.Events{Name: name})
	}
	if r.rows++; r.rows > maxEventRows {
		return nil, fmt.Errorf("there are over %s events; split the file by session", phrase.Whole(maxEventRows))
	}
	r.Events[i].Times = append(r.Events[i].Times, time)
	return &r.Events[i], nil
}

func (r *eventReader) perColumn(m Mapping) error {
	t := r.table
	return t.Whole().Each(func(cells []string) error {
		for i, c := range t.Columns {
			if !c.Numeric || c.Counter && len(t.Columns) > 1 {
				continue
			}
			time, err := t.Number(table.Cell(cells, i))
			if err != nil {
				return inColumn(t, i, err)
			}
			name := c.Name
			if !t.HasHeader || namedTime(t) == name && len(words(name)) == 1 {
				name = Stem(t.Name)
			}
			if unit, _ := m.UnitOf(c.Name); !math.IsNaN(time) {
				if _, err := r.add(name, unit.seconds(time, cells[i])); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (r *eventReader) list(m Mapping) error {
	t := r.table
	timeColumn, timeErr := column(t, m.Time, "the time")
	nameColumn, nameErr := column(t, m.Value, "the event's name")
	if err := cmp.Or(timeErr, nameErr); err != nil {
		return err
	}
	if c := t.Columns[nameColumn]; c.Empty {
		return fmt.Errorf("%s: column %q is empty; choose another column, or export the file again", t.Name, c.Name)
	}
	unit, _ := m.UnitOf(m.Time)
	kindColumn, magnitudeColumn, durationColumn := t.Find("kind"), t.Find("magnitude"), t.Find("duration")
	animalColumn, animal := t.Find(firstSole(columnsWhere(t, namesAnimal))), ""
	return t.Whole().Each(func(cells []string) error {
		time, err := r.time(t, cells, timeColumn)
		if err != nil || math.IsNaN(time) {
			return err
		}
		if this := table.Cell(cells, animalColumn); animal != "" && this != "" && !strings.EqualFold(this, animal) {
			return fmt.Errorf("the table holds both %s and %s; save one event table for each animal", animal, this)
		} else if this != "" {
			animal = this
		}
		name, err := Name(table.Cell(cells, nameColumn))
		if err != nil {
			return err
		} else if name == "" || strings.EqualFold(name, "n/a") || name == "NA" || name == "NaN" {
			r.missing++
			return nil
		}
		if code, err := t.Number(name); err == nil && t.Columns[nameColumn].Numeric && !math.IsNaN(code) {
			name = phrase.Exact(code) // 7.0 is 7
		}
		events, err := r.add(r.noteRole(name, table.Cell(cells, kindColumn)), unit.seconds(time, cells[timeColumn]))
		if err != nil {
			return err
		}
		return errors.Join(
			r.optional(&events.Magnitudes, cells, magnitudeColumn, 1, &Units[0]),
			r.optional(&events.Durations, cells, durationColumn, 0, &unit))
	})
}

func namesAnimal(c table.Column) bool {
	return mentions(c.Name, "animal", "subject", "mouse", "rat")
}

// optional appends a column's number, converted from its unit, if the table has that column.
func (r *eventReader) optional(to *[]float64, cells []string, column int, usual float64, unit *Unit) error {
	if column < 0 {
		return nil
	}
	x, err := r.table.Number(table.Cell(cells, column))
	if err != nil {
		return inColumn(r.table, column, err)
	}
	if x = unit.seconds(x, table.Cell(cells, column)); math.IsNaN(x) {
		x = usual
	}
	*to = append(*to, x)
	return nil
}

// noteRole records a kind that the table gives, and returns the event's name: an omission is not its outcome.
func (r *eventReader) noteRole(name, kind string) string {
	role := recording.Role{Event: name, Kind: strings.ToLower(kind), Magnitude: 1}
	if !slices.Contains(eventlog.KindNames, role.Kind) {
		return name
	}
	if role.Kind == recording.Omission {
		role.Event, role.Of = eventlog.Type{Name: name, Kind: eventlog.Omission}.String(), name
	}
	if r.Roles.Find(role.Event) == nil {
		r.Roles = append(r.Roles, role)
	}
	return role.Event
}

// dropRepeats removes the rows that repeat another of the same event in full, and counts them.
func (r *eventReader) dropRepeats() int {
	repeats := 0
	for i := range r.Events {
		e := &r.Events[i]
		columns := []*[]float64{&e.Times, &e.Magnitudes, &e.Durations}
		seen, kept := map[[3]float64]bool{}, 0
		for k := range e.Times {
			var row [3]float64
			for c, values := range columns {
				if *values != nil {
					row[c] = (*values)[k]
					(*values)[kept] = row[c]
				}
			}
			if !seen[row] {
				seen[row] = true
				kept++
			}
		}
		repeats += len(e.Times) - kept
		for _, values := range columns {
			*values = (*values)[:min(kept, len(*values))]
		}
	}
	return repeats
}

// GuessRoles proposes roles from events' names, after any that the tables give. The user confirms them.
func GuessRoles(tables ...*EventTable) recording.Roles {
	var roles recording.Roles
	for _, t := range tables {
		for _, e := range t.Events {
			if roles.Find(e.Name) != nil {
				continue
			}
			role := recording.Role{Event: e.Name, Kind: recording.Ignored, Magnitude: 1}
			switch given := t.Roles.Find(e.Name); {
			case given != nil:
				role = *given
			case mentions(e.Name, "lick", "licks", "off", "offset", "end", "no", "omitted", "omission", "port", "entry"):
			case mentions(e.Name, "cue", "cs", "cs1", "cs2", "tone", "light", "odor", "odour"):
				role.Kind = recording.Cue
			case mentions(e.Name, "reward", "rewards", "sucrose", "pellet", "water", "juice"):
				role.Kind = recording.Outcome
			case mentions(e.Name, "shock", "airpuff", "puff"):
				role.Kind, role.Magnitude = recording.Outcome, -1
			}
			roles = append(roles, role)
		}
	}
	return roles
}
