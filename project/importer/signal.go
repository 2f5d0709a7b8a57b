package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/core/subject"
	"crucis/project/importer/table"
)

// skipped counts the rows of a table that were not used.
type skipped struct {
	missing int // lacking a value
	footer  int // text after the last data
	// stray is the error of the first row with text in place of a time. It stands unless that row begins a footer.
	stray error
}

// longestFooter is the number of closing rows of text, such as totals, that a table may have.
const longestFooter = 5

// time reads a row's time. Text there may be a footer, which is known only once no more data follows.
func (s *skipped) time(t *table.Table, cells []string, column int) (float64, error) {
	x, err := t.Number(table.Cell(cells, column))
	switch {
	case err != nil && table.IsText(table.Cell(cells, column)) && s.footer < longestFooter:
		if s.footer++; s.stray == nil {
			s.stray = err
		}
		return math.NaN(), nil
	case s.stray != nil:
		return x, fmt.Errorf("just above this line, column %q has %w", t.Columns[column].Name, s.stray)
	case err != nil:
		return x, inColumn(t, column, err)
	case math.IsNaN(x):
		s.missing++
	}
	return x, nil
}

func inColumn(t *table.Table, column int, err error) error {
	return fmt.Errorf("column %q has %w", t.Columns[column].Name, err)
}

// notes describes what was left out of a table.
func (s *skipped) notes(t *table.Table, lacking string) []string {
	var notes []string
	if s.missing > 0 {
		notes = append(notes, fmt.Sprintf("%s: %s left out for lack of %s.", t.Name, phrase.Count(s.missing, "row"), lacking))
	}
	if s.footer > 0 {
		notes = append(notes, fmt.Sprintf("%s: %s of text after the data left out.", t.Name, phrase.Count(s.footer, "row")))
	}
	return notes
}

// partBytes is the size of the pieces in which a signal is read on all cores.
const partBytes = 1 << 20

// ReadSignal returns a table's samples in seconds, and notes on what was left out.
func ReadSignal(ctx context.Context, t *table.Table, m Mapping) (subject.Trace, []string, error) {
	t = t.WithDecimal(m.Decimal)
	timeColumn, timeErr := column(t, m.Time, "the time")
	valueColumn, valueErr := column(t, m.Value, "the signal")
	if err := cmp.Or(timeErr, valueErr); err != nil {
		return subject.Trace{}, nil, err
	}
	if timeColumn == valueColumn {
		return subject.Trace{}, nil, &Question{t.Name + ": the time and the signal must be different columns"}
	}
	if name := lightColumn(t); name != "" {
		return subject.Trace{}, nil, fmt.Errorf("%s: its rows take turns between lights (column %q), so each column mixes them; "+
			"import a table of one light's rows, corrected by the control's", t.Name, name)
	}
	unit, _ := m.UnitOf(m.Time)
	type piece struct {
		subject.Trace
		skipped
		err error
	}
	parts, rows := t.Parts(partBytes), t.Whole().Lines()
	all := piece{Trace: subject.Trace{Times: make([]float64, 0, rows), Values: make([]float64, 0, rows)}}
	err := parallel.Fold(ctx, len(parts), func(ctx context.Context, _, i int) (piece, error) {
		rows, read := parts[i].Lines(), 0
		p := piece{Trace: subject.Trace{Times: make([]float64, 0, rows), Values: make([]float64, 0, rows)}}
		p.err = parts[i].Each(func(cells []string) error {
			if read++; read%65536 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			time, err := p.time(t, cells, timeColumn)
			if err != nil || math.IsNaN(time) {
				return err
			}
			value, err := t.Number(table.Cell(cells, valueColumn))
			if err != nil {
				return inColumn(t, valueColumn, err)
			}
			if math.IsNaN(value) {
				p.missing++
			} else {
				p.Add(unit.seconds(time, cells[timeColumn]), value)
			}
			return nil
		})
		return p, nil
	}, func(_ int, p piece) {
		if all.stray != nil && len(p.Times) > 0 {
			p.err = fmt.Errorf("%s: %w", t.Name, inColumn(t, timeColumn, all.stray))
		}
		if all.err == nil {
			all.Times, all.Values = append(all.Times, p.Times...), append(all.Values, p.Values...)
			all.missing, all.footer, all.stray, all.err = all.missing+p.missing, all.footer+p.footer, p.stray, p.err
		}
	})
	if err = errors.Join(err, all.err); err != nil {
		return subject.Trace{}, nil, err
	}
	if len(all.Times) == 0 {
		empty := m.Value
		if t.Columns[timeColumn].Empty {
			empty = m.Time
		}
		return subject.Trace{}, nil, fmt.Errorf("%s: column %q is empty; choose another column, or export the file again", t.Name, empty)
	}
	if err := order(&all.Trace, unit); err != nil {
		return subject.Trace{}, nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return all.Trace, all.notes(t, "a time or a value"), nil
}

// order reverses a trace that is written backward, and refuses one that is not a single series.
func order(trace *subject.Trace, unit Unit) error {
	times := trace.Times
	if len(times) < 2 {
		return errors.New("it has only one sample; a signal table has a row for each")
	}
	if times[0] > times[1] && times[0] > times[len(times)-1] {
		slices.Reverse(times)
		slices.Reverse(trace.Values)
	}
	repeats := 0
	for i := 1; i < len(times); i++ {
		if times[i] < times[i-1] {
			return fmt.Errorf("its time goes back from %s to %s; it must hold one recording in order of time, "+
				"so sort it, or split it if it holds several", phrase.Exact(times[i-1]*unit.perSecond), phrase.Exact(times[i]*unit.perSecond))
		}
		if times[i] == times[i-1] {
			repeats++
		}
	}
	if 3*repeats > len(times) {
		return fmt.Errorf("%s of its %s repeat the time before; it must hold one channel, with times precise enough to tell samples apart",
			phrase.Whole(repeats), phrase.Count(len(times), "row"))
	}
	return nil
}

// lightColumn names the column in which a Neurophotometrics rig says which light was on, if that keeps changing.
func lightColumn(t *table.Table) string {
	for _, name := range []string{"LedState", "Flags"} {
		column, changes := t.Find(name), 0
		for i := 1; i < len(t.Preview); i++ {
			if table.Cell(t.Preview[i], column) != table.Cell(t.Preview[i-1], column) {
				changes++
			}
		}
		if changes > 2 && 2*changes > len(t.Preview) {
			return t.Columns[column].Name
		}
	}
	return ""
}
