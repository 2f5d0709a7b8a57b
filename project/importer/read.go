package importer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/project/importer/format"
	"crucis/project/importer/table"
)

// Part is what a file holds of one session of one animal. Times are seconds.
type Part struct {
	File *File
	// Within tells it from the file's other parts.
	Within string
	format.Labels
	Channels []Channel
	Events   []format.Events
	Roles    recording.Roles // what the file says its events are
	// Untimed is set if the file has trials but no times, so that they were laid out one after another.
	Untimed bool
	// MeanTrial is the mean of the rows of Trials.
	MeanTrial []float64
	// Notes says what was left out, and Questions what the file cannot tell.
	Notes, Questions []string
}

// Channel is a sampled signal. Its trace may have been thinned; Samples and Mean are of the whole.
type Channel struct {
	format.Channel
	Samples int
	Mean    float64
}

// ID identifies the part among those of all files.
func (p *Part) ID() string { return p.File.Path + "\n" + p.Within }

// Name is the part as messages call it.
func (p *Part) Name() string { return strings.TrimSuffix(p.File.Name+", "+p.Within, ", ") }

func (p *Part) note(format string, args ...any) {
	p.Notes = append(p.Notes, p.Name()+": "+fmt.Sprintf(format, args...)+".")
}

func (p *Part) leftOut(n int, noun, why string) {
	if n > 0 {
		p.note("%s left out %s", phrase.Count(n, noun), why)
	}
}

// lost says what was left out of some channels, any of which may be nil.
func (p *Part) lost(channels ...*Channel) []string {
	noted := Part{File: p.File, Within: p.Within}
	for _, c := range channels {
		if c != nil {
			noted.leftOut(c.Lost, "sample", "of "+c.Name+" for lack of a time or a value")
		}
	}
	return noted.Notes
}

func (p *Part) addChannel(c format.Channel) {
	c.Step = signal.Step(&c.Trace)
	p.Channels = append(p.Channels, Channel{c, len(c.Times), stat.Mean(c.Values, nil)})
}

// want is a column that a layout reads.
type want struct {
	name, holds string
	names       bool
	perSecond   float64
	optional    bool // it need not be mapped
}

// frame is the columns that were read, by name.
type frame map[string]table.Values

func (r frame) numbers(name string) []float64 { return r[name].Numbers }

func (r frame) names(name string) []string { return r[namesKey+name].Names }

// namesKey lets one column be read both ways.
const namesKey = "\n"

// label returns a row's name in a column, or "" if that is not mapped.
func (r frame) label(column string, row int) string { return table.Cell(r.names(column), row) }

// layout reads one arrangement of rows.
type layout interface {
	wants() []want
	read(r frame, into *Part) error
}

// Read returns the file's parts under a mapping.
func (f *File) Read(ctx context.Context, m *Mapping) ([]*Part, error) {
	if questions := f.Unanswered(m); questions != nil {
		return nil, &Question{strings.Join(questions, ". ")}
	}
	whole, err := f.loaded(ctx)
	if err != nil {
		return nil, err
	}
	base := whole.described()
	if base.File = f; m.Layout == "" || m.Layout == Events && m.Time == "" && len(m.Lists) == 0 && (base.Events != nil || base.Channels != nil) {
		return []*Part{&base}, nil
	}
	reader := map[string]layout{Samples: &samples{f, m}, Events: &events{f, m}, Trials: &trials{f, m}, Choices: &choices{File: f, m: m}, Responses: &responses{f, m}}[m.Layout]
	if reader == nil {
		return nil, ask("%s: there is no layout %q; say what its rows are", f.Name, m.Layout)
	}
	wants := reader.wants()
	for _, name := range []string{m.Animal, m.Group, m.Session} {
		wants = append(wants, want{name: name, holds: "the animal, group or session", names: true, optional: true})
	}
	all, notes, err := whole.fetch(ctx, m, wants)
	if err != nil {
		return nil, err
	}
	if c, isChoices := reader.(*choices); isChoices {
		if err := c.survey(all); err != nil {
			return nil, err
		}
	}
	var parts []*Part
	base.Notes = append(base.Notes, notes...)
	for _, piece := range all.split(m, &base) {
		part := base
		part.Channels, part.Events, part.Roles = slices.Clip(base.Channels), slices.Clip(base.Events), slices.Clip(base.Roles)
		if part.Within, part.Labels = piece.within, piece.labels; parts != nil {
			part.Notes = nil
		}
		if err := cmp.Or(ctx.Err(), reader.read(piece.frame, &part)); err != nil {
			return nil, err
		}
		parts = append(parts, &part)
	}
	if len(parts) > maxParts {
		return nil, ask("%s divides into over %s recordings; check which columns hold the animal and the session", f.Name, phrase.Whole(maxParts))
	} else if !slices.ContainsFunc(parts, func(p *Part) bool { return p.Channels != nil || p.Events != nil }) {
		return nil, fmt.Errorf("%s has no row with all that is needed; check its columns, or export it again", f.Name)
	}
	return parts, nil
}

// described returns what the file's format explains by itself.
func (f *File) described() Part {
	p := Part{File: f}
	if c := f.contents; c != nil {
		p.Labels, p.Events, p.Roles = c.Labels, c.Events, c.Roles
		for _, channel := range c.Channels {
			p.addChannel(channel)
		}
		for _, note := range c.Notes {
			p.note("%s", note)
		}
		for _, question := range c.Questions {
			p.Questions = append(p.Questions, f.Name+": "+question)
		}
	}
	return p
}

// fetch reads the wanted columns. A fault in one that holds nothing in particular is left for its reader to judge.
func (f *File) fetch(ctx context.Context, m *Mapping, wants []want) (r frame, notes []string, err error) {
	wants = slices.DeleteFunc(wants, func(w want) bool { return w.optional && w.name == "" })
	asked := make([]table.Want, len(wants))
	for i, w := range wants {
		column, err := f.index(w.name, w.holds)
		if err != nil {
			return nil, nil, err
		}
		asked[i] = table.Want{Column: column, Names: w.names, PerSecond: w.perSecond}
	}
	var columns []table.Values
	if f.table != nil {
		if columns, notes, err = f.table.WithDecimal(m.Decimal).Read(ctx, asked); err != nil {
			return nil, nil, err
		}
	}
	r = frame{}
	for i, w := range wants {
		if f.table == nil {
			columns = append(columns, f.variable(asked[i]))
		}
		if w.holds != "" && columns[i].Err != nil {
			return nil, nil, columns[i].Err
		}
		r[map[bool]string{true: namesKey}[w.names]+w.name] = columns[i]
	}
	return r, notes, nil
}

func (f *File) variable(w table.Want) (values table.Values) {
	v := &f.contents.Variables[w.Column]
	if !w.Names && v.Names != nil {
		values.Err = ask("%s: %s holds text, not numbers; choose another variable", f.Name, v.Name)
	}
	values.Names = v.Names
	for _, x := range v.Numbers {
		switch {
		case w.Names && format.Finite(x):
			values.Names = append(values.Names, phrase.Exact(x))
		case w.Names:
			values.Names = append(values.Names, "")
		case format.Finite(x):
			values.Numbers = append(values.Numbers, x/cmp.Or(w.PerSecond, 1))
		default:
			values.Numbers = append(values.Numbers, math.NaN())
		}
	}
	return values
}

// sameLength refuses variables that are to be read as the columns of one table, and differ in length.
func (f *File) sameLength(names ...string) error {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	for _, name := range names {
		if a, b := f.column(names[0]), f.column(name); a.Rows != b.Rows {
			return ask("%s: %s has %s and %s has %s, so they do not belong together; choose others",
				f.Name, a.Name, phrase.Count(a.Rows, "value"), b.Name, phrase.Whole(b.Rows))
		}
	}
	return nil
}

// piece is the rows of one part.
type piece struct {
	frame
	within string
	labels format.Labels
	rows   []int
}

// maxParts bounds the recordings in one file.
const maxParts = 10_000

// split divides the rows among animals and sessions. A blank label repeats the one above, as people write sheets.
func (r frame) split(m *Mapping, base *Part) []piece {
	rows := max(len(r.names(m.Animal)), len(r.names(m.Group)), len(r.names(m.Session)))
	if rows == 0 {
		return []piece{{frame: r, labels: base.Labels}}
	}
	var pieces []piece
	labels, byKey := base.Labels, map[[2]string]int{}
	for row := 0; row < rows && len(pieces) <= maxParts; row++ {
		labels.Animal, labels.Group = cmp.Or(r.label(m.Animal, row), labels.Animal), cmp.Or(r.label(m.Group, row), labels.Group)
		labels.Session = cmp.Or(r.label(m.Session, row), labels.Session)
		key := [2]string{strings.ToLower(labels.Animal), strings.ToLower(labels.Session)}
		i, known := byKey[key]
		if !known {
			i, byKey[key] = len(pieces), len(pieces)
			within := strings.TrimSpace(map[bool]string{true: labels.Animal}[m.Animal != ""] + map[bool]string{true: " session " + labels.Session}[m.Session != ""])
			pieces = append(pieces, piece{frame: frame{}, labels: labels, within: within})
		}
		pieces[i].rows = append(pieces[i].rows, row)
	}
	for _, p := range pieces {
		for name, column := range r {
			p.frame[name] = table.Values{Numbers: pick(column.Numbers, p.rows, rows), Names: pick(column.Names, p.rows, rows), Err: column.Err}
		}
	}
	return pieces
}

// pick returns some rows of a column of the given length, and the whole of any other.
func pick[T any](column []T, rows []int, length int) []T {
	if len(column) != length {
		return column
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = column[row]
	}
	return picked
}

// eventName joins a row's one or two labels; "" if it lacks either.
func (r frame) eventName(m *Mapping, row int) string {
	name, also := r.label(m.Name, row), r.label(m.Also, row)
	if name == "" || m.Also != "" && also == "" {
		return ""
	} else if m.Also == "" {
		return codeName(m.Name, name)
	}
	return codeName(m.Name, name) + " " + codeName(m.Also, also)
}

func (m *Mapping) timeWant(name, holds string) want {
	unit, _ := UnitOf(m.Unit, name)
	return want{name: name, holds: holds, perSecond: unit.perSecond}
}

func (m *Mapping) nameWants() []want {
	return []want{{name: m.Name, holds: "the event's name", names: true, optional: true}, {name: m.Also, holds: "the event's name", names: true, optional: true}}
}

// take adds gathered events to the part, each with a role of the given kind unless that is empty.
func (p *Part) take(found *format.Gatherer, kind string) error {
	if found.Err != nil {
		return ask("%s: %v; check which column holds them, and that this is the event table and not the signal", p.File.Name, found.Err)
	}
	for _, e := range found.Events {
		if p.Events = append(p.Events, e); kind != "" {
			p.Roles = append(p.Roles, recording.Role{Event: e.Name, Kind: kind, Magnitude: 1})
		}
	}
	return nil
}
