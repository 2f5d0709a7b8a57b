package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"crucis/core/phrase"
	"crucis/project/importer/format"
	"crucis/project/importer/table"
)

// What the rows of a file can be.
const (
	Samples   = "samples"
	Events    = "events"
	Trials    = "trials"
	Choices   = "choices"
	Responses = "responses"
)

// Values of Mapping.Signal that name no channel.
const (
	NoSignal  = "(none)"
	EveryCell = "(every cell)"
)

// Mapping says how to read a file. Columns are given by name. A format that explains itself needs only Signal.
type Mapping struct {
	Layout string `yaml:"layout,omitempty"`
	// Signal names a channel, or an event that is a cell's spikes.
	Signal  string `yaml:"signal,omitempty"`
	Control string `yaml:"control,omitempty"`

	Time string `yaml:"time,omitempty"`
	// Unit is that of the times, one of Units. If it is empty the column's name decides, or else a table's are seconds.
	Unit    string     `yaml:"unit,omitempty"`
	Decimal table.Mark `yaml:"decimal,omitempty"`
	// Samples that have no times come at Rate, in Hz, or Step seconds apart.
	Rate float64 `yaml:"rate,omitempty"`
	Step float64 `yaml:"step,omitempty"`
	// Light is the column that says which light was on; or so many Lights take turns.
	Light  string `yaml:"light,omitempty"`
	Lights int    `yaml:"lights,omitempty"`

	// Name, with Also, names each row's event or condition.
	Name string `yaml:"name,omitempty"`
	Also string `yaml:"also,omitempty"`
	// Packed reads the three decimals of each time as its event's code.
	Packed bool `yaml:"packed,omitempty"`
	// Lists names the columns that each hold one event's times or, of Responses, one condition's.
	Lists []string `yaml:"lists,omitempty,flow"`

	// Value is the column of Responses, or any of the numbered columns that hold the samples of Trials.
	Value string `yaml:"value,omitempty"`
	// EventSample is the sample of a trial, from 1, at which its event came.
	EventSample int `yaml:"event_sample,omitempty"`

	Choice ChoiceMapping `yaml:"choice,omitempty"`

	// These columns divide a file among recordings.
	Animal  string `yaml:"animal,omitempty"`
	Group   string `yaml:"group,omitempty"`
	Session string `yaml:"session,omitempty"`
}

// ChoiceMapping names the columns of a table of choices.
type ChoiceMapping struct {
	Action string `yaml:"action,omitempty"`
	// Options tells apart the sets of actions that are offered in turn.
	Options      string `yaml:"options,omitempty"`
	Outcome      string `yaml:"outcome,omitempty"`
	ReactionTime string `yaml:"reaction_time,omitempty"`
	ReactionUnit string `yaml:"reaction_unit,omitempty"`
	Coherence    string `yaml:"coherence,omitempty"`
	Correct      string `yaml:"correct,omitempty"`
	Forced       string `yaml:"forced,omitempty"`
	Block        string `yaml:"block,omitempty"`
	// Delay is the time from a choice to its outcome, in seconds.
	Delay float64 `yaml:"delay,omitempty"`
}

// Unit is a unit of time.
type Unit struct {
	Name, Label string
	perSecond   float64
	words       []string // that name it in a header
}

// Units lists the units of time.
var Units = []Unit{
	{"s", "seconds", 1, []string{"s", "sec", "secs", "second", "seconds"}},
	{"ms", "milliseconds", 1e3, []string{"ms", "msec", "msecs", "millisec", "millisecond", "milliseconds", "millis"}},
	{"us", "microseconds", 1e6, []string{"us", "µs", "μs", "usec", "microsecond", "microseconds"}},
	{"min", "minutes", 1.0 / 60, []string{"min", "mins", "minute", "minutes"}},
	{"100ms", "ticks of 100 ms", 10, nil},
	{"10ms", "ticks of 10 ms", 100, nil},
	{"2ms", "ticks of 2 ms", 500, nil},
}

func isUnit(word string) bool {
	return slices.ContainsFunc(Units, func(u Unit) bool { return slices.Contains(u.words, word) })
}

// UnitOf returns the unit that was chosen or else the one in a column's name, and whether there is either.
func UnitOf(chosen, column string) (unit Unit, stated bool) {
	for _, u := range Units {
		if chosen == u.Name || chosen == "" && mentions(column, u.words...) {
			return u, true
		}
	}
	return Units[0], false
}

// timeColumns lists the columns that are read as times.
func (m *Mapping) timeColumns() (names []string) {
	if m.Layout == Events {
		names = slices.Clone(m.Lists)
	}
	if m.Time != "" && m.Layout != Trials && m.Layout != Responses {
		names = append(names, m.Time)
	}
	return names
}

// UnitStated reports whether the mapping, or the names of its columns, give the unit of all its times.
func (m *Mapping) UnitStated() bool {
	return !slices.ContainsFunc(m.timeColumns(), func(name string) bool {
		_, stated := UnitOf(m.Unit, name)
		return !stated
	})
}

// rate is in Hz; 0 if it has not been given.
func (m *Mapping) rate() float64 {
	if m.Step > 0 {
		return 1 / m.Step
	}
	return m.Rate
}

// Unanswered lists what must be said before the file can be read, short of which columns.
func (f *File) Unanswered(m *Mapping) (questions []string) {
	if !f.isTable && !m.UnitStated() {
		questions = append(questions, f.Name+" does not say in what unit its times are; choose it")
	}
	if rate := m.rate(); (m.Layout == Trials || m.Layout == Samples && m.Time == "") && !(rate >= 1e-3 && rate <= 1e6) {
		questions = append(questions, f.Name+" has no column of times; give the rate of its samples (0.001 to 1,000,000 Hz), or choose that column")
	} else if m.Layout == Trials && m.Step > 0 && m.Rate > 0 || m.Layout == Samples && m.Time == "" && m.Step > 0 && m.Rate > 0 {
		questions = append(questions, f.Name+": give the rate of its samples or the time between them, not both")
	}
	if n := len(f.Series(m.Value)); m.Layout == Trials && n > 0 && (m.EventSample < 1 || m.EventSample > n) {
		questions = append(questions, fmt.Sprintf("%s does not say at which of a trial's %d samples its event came; give that", f.Name, n))
	}
	return questions
}

// Assumed lists what was taken for granted in reading a file, and is worth checking.
func (f *File) Assumed(m *Mapping) (questions []string) {
	unit, _ := UnitOf(m.Unit, "")
	switch {
	case f.isTable && !m.UnitStated():
		questions = append(questions, "are its times in seconds? They were taken to be")
	case f.Format == format.MedPC && m.Unit != "" && m.Unit == f.Guess.Unit:
		questions = append(questions, "are its times in "+unit.Label+"? Med-PC does not store the unit; that one fits the session's length")
	}
	switch {
	case m.Layout == Events && len(m.Lists) > 1 && m.Time == "" && f.Format != format.NWB:
		questions = append(questions, "does each of "+phrase.List(m.Lists, "and")+" list one event's times? They were taken to")
	case m.Layout == Events && m.Packed:
		questions = append(questions, "is each number a time with an event's code as its decimals? It was taken to be")
	case m.Layout == Trials:
		questions = append(questions, "which of its cues is rewarded, and when?")
	case m.Layout == Choices && m.Choice.ReactionTime != "":
		unit, _ = UnitOf(m.Choice.ReactionUnit, m.Choice.ReactionTime)
		questions = append(questions, "are its reaction times in "+unit.Label+"? They were taken to be")
	case m.Layout == Samples && m.Light == "" && m.Lights > 1:
		questions = append(questions, fmt.Sprintf("do %d lights take turns, and which is which? It does not say", m.Lights))
	}
	for i := range questions {
		questions[i] = f.Name + ": " + questions[i]
	}
	return questions
}

// Question is an error that a different answer would mend.
type Question struct{ Text string }

func (q *Question) Error() string { return q.Text }

func ask(format string, args ...any) error { return &Question{fmt.Sprintf(format, args...)} }

// index returns the place of a mapped column, or an error that lists the choices.
func (f *File) index(name, holds string) (int, error) {
	noun, i := cmp.Or(map[bool]string{true: "column"}[f.isTable], "variable"), f.find(name)
	switch {
	case name == "":
		return 0, ask("%s: say which %s holds %s; it has %s", f.Name, noun, holds, phrase.List(f.Names(), "and"))
	case i < 0:
		return 0, ask("%s has no %s %q for %s; it has %s", f.Name, noun, name, holds, phrase.List(f.Names(), "and"))
	}
	return i, nil
}

// IsTable reports whether the file is text or a sheet, with columns of one length.
func (f *File) IsTable() bool { return f.isTable }

// codeName names an event after a code, with the column's name so that it can be told from others.
func codeName(column, code string) string {
	if !table.IsText(code) {
		if column = leaf(column); len(column) < 2 || strings.ContainsAny(column, "(:") || strings.HasPrefix(column, "column ") {
			column = "code"
		}
		return column + " " + code
	}
	return code
}
