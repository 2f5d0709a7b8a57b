package table

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"crucis/core/parallel"
	"crucis/core/phrase"
)

// Want asks for a column, as numbers or as names.
type Want struct {
	Column int
	Names  bool
	// PerSecond, if set, makes the numbers times in a unit of which so many make a second.
	PerSecond float64
}

// Values is one column. A missing number is NaN, and a missing name is empty.
type Values struct {
	Numbers []float64
	Names   []string
	// Err is that of the first cell that could not be read.
	Err error
}

// Footer passes over the rows of text, such as totals, with which a table may close.
type Footer struct {
	Rows int
	// stray is the error of the first such row. It stands if more data follows.
	stray error
}

const longestFooter = 5

// Key reads the number that every row of data has, such as its time. inFooter is set if there is text in its place.
func (f *Footer) Key(t *Table, cells []string, column int) (x float64, inFooter bool, err error) {
	x, err = t.Number(Cell(cells, column))
	switch {
	case err != nil && IsText(Cell(cells, column)) && f.Rows < longestFooter:
		f.Rows, f.stray = f.Rows+1, cmp.Or(f.stray, t.InColumn(column, err))
		return x, true, nil
	case f.stray != nil:
		return x, false, fmt.Errorf("just above this line, %w", f.stray)
	case err != nil:
		return x, false, t.InColumn(column, err)
	}
	return x, false, nil
}

// Notes says what was left out at the end of a table.
func (f *Footer) Notes(t *Table) (notes []string) {
	if f.Rows > 0 {
		notes = append(notes, fmt.Sprintf("%s: %s of text after the data left out.", t.Name, phrase.Count(f.Rows, "row")))
	}
	if t.Cut != "" {
		notes = append(notes, fmt.Sprintf("%s breaks off within its last line, %q, which is left out; if more should follow, copy the file again.", t.Name, t.Cut))
	}
	return notes
}

// InColumn says in which column an error lies.
func (t *Table) InColumn(column int, err error) error {
	return fmt.Errorf("column %q has %w", t.Columns[column].Name, err)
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

// Seconds converts a cell's number. A clock time, such as 1:30, is in seconds whatever its column's unit.
func Seconds(number float64, cell string, perSecond float64) float64 {
	if perSecond == 0 || perSecond == 1 || strings.IndexByte(cell, ':') >= 0 {
		return number
	}
	return number / perSecond
}

// partBytes is the size of the pieces in which a table is read on all cores.
const partBytes = 1 << 20

// piece is the wanted columns of some rows.
type piece struct {
	Footer
	columns []Values
	rows    int
	err     error
	names   map[string]string // by the cell, so that equal names share their memory
}

func newPiece(wants []Want, rows int) *piece {
	p := &piece{columns: make([]Values, len(wants)), names: map[string]string{}}
	for i, w := range wants {
		if !w.Names {
			p.columns[i].Numbers = make([]float64, 0, rows)
		}
	}
	return p
}

// Read returns the wanted columns, all of one length, with notes on what was left out.
// If the first is of numbers, it is the key of a Footer, and a fault in it fails the whole.
func (t *Table) Read(ctx context.Context, wants []Want) ([]Values, []string, error) {
	lines := t.Whole().lines()
	if lines*len(wants) > 1<<24+2*len(t.body) {
		return nil, nil, fmt.Errorf("%s has far more columns than its rows fill; keep only those that you need", t.Name)
	}
	parts, all := t.parts(partBytes), newPiece(wants, lines)
	err := parallel.Fold(ctx, len(parts), func(ctx context.Context, _, i int) (*piece, error) {
		p := newPiece(wants, parts[i].lines())
		p.err = parts[i].each(func(cells []string, line int) error {
			if line%65536 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			return p.add(t, wants, cells, line)
		})
		return p, nil
	}, func(_ int, p *piece) {
		if all.stray != nil && p.rows > 0 {
			p.err = fmt.Errorf("%s: %w", t.Name, all.stray)
		}
		all.Rows, all.stray, all.err = all.Rows+p.Rows, cmp.Or(all.stray, p.stray), cmp.Or(all.err, p.err)
		for i, c := range p.columns {
			to := &all.columns[i]
			to.Numbers, to.Names, to.Err = append(to.Numbers, c.Numbers...), append(to.Names, c.Names...), cmp.Or(to.Err, c.Err)
		}
	})
	return all.columns, all.Notes(t), cmp.Or(err, all.err)
}

var summaryWord = regexp.MustCompile(`(?i)^(totals?|sum|mean|average):?$`)

func (p *piece) add(t *Table, wants []Want, cells []string, line int) error {
	if len(cells[0]) >= 3 && cells[0][0] > '9' && summaryWord.MatchString(cells[0]) && p.Rows < longestFooter {
		p.Rows, p.stray = p.Rows+1, cmp.Or(p.stray, fmt.Errorf("a row of %q comes before the end; remove it", cells[0]))
		return nil
	} else if p.stray != nil && wants[0].Names {
		return fmt.Errorf("just above this line, %w", p.stray)
	}
	for i, w := range wants {
		var x float64
		var err error
		cell, to := Cell(cells, w.Column), &p.columns[i]
		switch {
		case w.Names:
			name, known := p.names[cell]
			if !known {
				if name, err = t.label(w.Column, cell); err == nil {
					p.names[cell] = name
				}
			}
			to.Names = append(to.Names, name)
		case i == 0:
			var inFooter bool
			if x, inFooter, err = p.Key(t, cells, w.Column); inFooter || err != nil {
				return err
			}
		default:
			x, err = t.Number(cell)
		}
		if !w.Names {
			to.Numbers = append(to.Numbers, Seconds(x, cell, w.PerSecond))
		}
		if err != nil && to.Err == nil {
			to.Err = t.at(line, t.InColumn(w.Column, err))
		}
	}
	p.rows++
	return nil
}

// label reads a name, under which 7.0 is 7.
func (t *Table) label(column int, cell string) (string, error) {
	if Missing(cell) && !slices.Contains([]string{"none", "null", "missing"}, strings.ToLower(cell)) {
		return "", nil
	} else if code, err := t.Number(cell); err == nil && t.Columns[column].Numeric && !math.IsNaN(code) {
		return phrase.Exact(code), nil
	}
	name, err := Name(cell)
	return strings.Clone(name), err
}
