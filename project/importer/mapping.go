package importer

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"crucis/core/phrase"
	"crucis/project/importer/table"
)

// Mapping says how to read a table. Columns are given by name.
type Mapping struct {
	Time string `yaml:"time,omitempty"`
	// Value is the column of the signal, or of the events' names.
	Value string `yaml:"value,omitempty"`
	// PerColumn reads an event table in which each column lists one event's times.
	PerColumn bool `yaml:"per_column,omitempty"`
	// Unit is that of the times, one of Units. If it is empty the column's name decides, or else they are seconds.
	Unit    string     `yaml:"unit,omitempty"`
	Decimal table.Mark `yaml:"decimal,omitempty"`
}

// Override replaces the parts of m that are set in chosen.
func (m *Mapping) Override(chosen Mapping) {
	m.Time, m.Value = cmp.Or(chosen.Time, m.Time), cmp.Or(chosen.Value, m.Value)
	m.Unit, m.Decimal = cmp.Or(chosen.Unit, m.Unit), cmp.Or(chosen.Decimal, m.Decimal)
	m.PerColumn = chosen.PerColumn || m.PerColumn && chosen.Value == ""
}

// Unit is a unit of time.
type Unit struct {
	Name, Label string
	perSecond   float64
	words       []string // that name it in a header
}

// seconds converts the number read from a cell. A clock time, such as 1:30, is in seconds whatever its column's unit.
func (u *Unit) seconds(number float64, cell string) float64 {
	if u.perSecond == 1 || strings.Contains(cell, ":") {
		return number
	}
	return number / u.perSecond
}

// Units lists the units of time.
var Units = []Unit{
	{"s", "seconds", 1, []string{"s", "sec", "secs", "second", "seconds"}},
	{"ms", "milliseconds", 1e3, []string{"ms", "msec", "msecs", "millisec", "millisecond", "milliseconds", "millis"}},
	{"us", "microseconds", 1e6, []string{"us", "µs", "μs", "usec", "microsecond", "microseconds"}},
	{"min", "minutes", 1.0 / 60, []string{"min", "mins", "minute", "minutes"}},
}

var camelCase = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// words splits a column's name into lower-case words.
func words(name string) []string {
	name = strings.ToLower(camelCase.ReplaceAllString(name, "$1 $2"))
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func mentions(name string, wanted ...string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(wanted, word) })
}

// UnitOf returns the unit of a time column, and whether the mapping or the column's name states it.
func (m *Mapping) UnitOf(column string) (unit Unit, stated bool) {
	for _, u := range Units {
		if m.Unit == u.Name || m.Unit == "" && mentions(column, u.words...) {
			return u, true
		}
	}
	return Units[0], false
}

// columnsWhere returns the columns that pass a test.
func columnsWhere(t *table.Table, test func(table.Column) bool) []string {
	var names []string
	for _, c := range t.Columns {
		if test(c) {
			names = append(names, c.Name)
		}
	}
	return names
}

// firstSole returns the first of the lists to hold exactly one name, unless an earlier one holds several.
func firstSole(lists ...[]string) string {
	for _, names := range lists {
		if len(names) == 1 {
			return names[0]
		} else if len(names) > 1 {
			break
		}
	}
	return ""
}

// namedTime returns the column whose name says that it holds the time, if just one does.
func namedTime(t *table.Table) string {
	usable := func(c table.Column) bool { return c.Numeric || c.Empty }
	return firstSole(
		columnsWhere(t, func(c table.Column) bool {
			w := words(c.Name)
			return usable(c) && len(w) > 0 && len(w) <= 2 && (w[0] == "time" || w[0] == "t") && (len(w) == 1 || isUnit(w[1]))
		}),
		columnsWhere(t, func(c table.Column) bool { return usable(c) && mentions(c.Name, "onset", "onsets", "start") }),
		columnsWhere(t, func(c table.Column) bool {
			return usable(c) && (mentions(c.Name, "time", "times", "timestamp", "timestamps", "systemtimestamp", "zeit", "temps", "tiempo") ||
				isUnit(strings.ToLower(c.Name)))
		}),
	)
}

func isUnit(word string) bool {
	return slices.ContainsFunc(Units, func(u Unit) bool { return slices.Contains(u.words, word) })
}

func measured(c table.Column) bool { return c.Numeric && !c.Counter }

// GuessSignal returns the mapping of a signal table, leaving empty what is in doubt.
func GuessSignal(t *table.Table) Mapping {
	m := Mapping{Time: namedTime(t)}
	if numbers := columnsWhere(t, measured); m.Time == "" && len(numbers) == 2 {
		m.Time = numbers[0]
	}
	other := func(c table.Column) bool { return c.Name != m.Time }
	m.Value = firstSole(
		columnsWhere(t, func(c table.Column) bool {
			joined := strings.Join(words(c.Name), "")
			return other(c) && (c.Numeric || c.Empty) && (strings.Contains(joined, "dff") || strings.Contains(joined, "δff") || joined == "signal")
		}),
		columnsWhere(t, func(c table.Column) bool { return other(c) && measured(c) }),
		columnsWhere(t, func(c table.Column) bool { return other(c) && (c.Empty || c.Numeric) }),
	)
	return m
}

// GuessEvents returns the mapping of an event table, leaving empty what is in doubt.
func GuessEvents(t *table.Table) Mapping {
	m := Mapping{Time: namedTime(t)}
	other := func(c table.Column) bool { return c.Name != m.Time }
	m.Value = firstSole(
		columnsWhere(t, func(c table.Column) bool {
			return other(c) && slices.Contains([]string{"event", "events"}, strings.ToLower(c.Name))
		}),
		columnsWhere(t, func(c table.Column) bool {
			return other(c) && !c.Numeric && namesEvents(c.Name)
		}),
		columnsWhere(t, func(c table.Column) bool { return other(c) && mentions(c.Name, "code", "event") }),
		columnsWhere(t, func(c table.Column) bool { return other(c) && !c.Numeric && !c.Empty }),
	)
	numbers := columnsWhere(t, measured)
	if m.Time == "" && m.Value != "" {
		m.Time = firstSole(slices.DeleteFunc(slices.Clone(numbers), func(name string) bool { return name == m.Value }))
		if t.Columns[t.Find(m.Value)].Numeric && !runsOneWay(t, m.Time) {
			m.Time = "" // it may be a measure, beside codes
		}
	}
	texts := columnsWhere(t, func(c table.Column) bool { return !c.Numeric && !c.Empty })
	listsTimes := !slices.ContainsFunc(numbers, func(name string) bool { return !runsOneWay(t, name) }) // unlike a table of trials
	if m.Value == "" && len(texts) == 0 && (m.Time == "" && t.HasHeader && listsTimes || len(numbers) == 1) {
		return Mapping{PerColumn: true}
	}
	return m
}

func namesEvents(column string) bool {
	return mentions(column, "event", "events", "name", "type", "label", "stimulus", "marker")
}

// runsOneWay reports whether a column's first numbers only rise or only fall, as times do.
func runsOneWay(t *table.Table, name string) bool {
	var numbers []float64
	for _, cells := range t.Preview {
		if x, _ := t.Number(table.Cell(cells, t.Find(name))); !math.IsNaN(x) {
			numbers = append(numbers, x)
		}
	}
	return slices.IsSorted(numbers) || slices.IsSortedFunc(numbers, func(a, b float64) int { return cmp.Compare(b, a) })
}

// LooksLikeSignal tells a signal table from an event table: it has a value at each of evenly spaced times.
func LooksLikeSignal(t *table.Table) bool {
	m := GuessSignal(t)
	column := t.Find(m.Time)
	if column < 0 || len(t.Preview) < 20 || len(columnsWhere(t, measured)) < 2 {
		return false
	}
	var steps []float64
	for i := 1; i < len(t.Preview); i++ {
		before, _ := t.Number(table.Cell(t.Preview[i-1], column))
		now, _ := t.Number(table.Cell(t.Preview[i], column))
		steps = append(steps, now-before)
	}
	slices.Sort(steps)
	events := GuessEvents(t)
	if events.Value == "" {
		return runsOneWay(t, m.Time)
	}
	return (t.Columns[t.Find(events.Value)].Numeric || !namesEvents(events.Value)) && steps[len(steps)*3/4] < 1.5*steps[len(steps)/4]
}

// column returns the index of a mapped column, or an error that lists the choices.
func column(t *table.Table, name, holds string) (int, error) {
	i := t.Find(name)
	switch {
	case name == "":
		return 0, &Question{fmt.Sprintf("%s: say which column holds %s; it has %s", t.Name, holds, phrase.List(t.Names(), "and"))}
	case i < 0:
		return 0, &Question{fmt.Sprintf("%s has no column %q for %s; it has %s", t.Name, name, holds, phrase.List(t.Names(), "and"))}
	}
	return i, nil
}

// Question is an error that a different mapping would mend.
type Question struct{ Text string }

func (q *Question) Error() string { return q.Text }

var roleWords = regexp.MustCompile(`(?i)(^|[-_ .]+)(signals?|events?|dff|photometry|behaviou?r|traces?|timestamps|ttl)($|[-_ .]+)`)

// Stem returns a file's name, with any sheet's, without its ending and without words such as
// "signal" and "events". Files of one recording share it, and it names the animal.
func Stem(path string) string {
	path, sheet := splitSheet(path)
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if sheet != "" {
		name += "-" + sheet
	}
	if stem := strings.Trim(roleWords.ReplaceAllString(name, "-"), "-_ ."); stem != "" {
		return stem
	}
	if folder := filepath.Base(filepath.Dir(path)); folder != "." && folder != string(filepath.Separator) {
		return folder
	}
	return "animal"
}
