package export

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"crucis/plots"
)

var tidyHeader = []any{"panel", "series", "x_label", "x", "y_label", "y", "spread_type", "spread", "n", "value", "letter"}

// tidy gives one row for each plotted point.
func tidy(p *plots.Panel, row func(...any)) {
	var title, xLabel, yLabel, letter any = p.Title, p.X.Label, p.Y.Label, p.Letter
	for d := range p.Data {
		row(title, d.Series, xLabel, d.X, yLabel, d.Y, d.SpreadName, d.Spread, when(d.N > 0, d.N), d.Value, letter)
	}
}

// Numbers writes the whole figure as one tidy table.
func Numbers(w io.Writer, figure *plots.Figure) error {
	table := NewCSV(w)
	table.Row(tidyHeader...)
	for i := range figure.Panels {
		tidy(&figure.Panels[i], table.Row)
	}
	return table.Close()
}

// Columns writes each panel's numbers as Prism pastes them. Several panels each get a line with their name.
func Columns(w io.Writer, panels []plots.Panel, separator rune) error {
	table := NewCSV(w)
	table.writer.Comma = separator
	for i := range panels {
		if i > 0 {
			table.Row()
		}
		if len(panels) > 1 {
			table.Row(strings.TrimSpace(panels[i].Letter + " " + panels[i].Title))
		}
		columns(&panels[i], table.Row)
	}
	return table.Close()
}

// wide is a table with a row for each key and a column for each name. A key that a column repeats gets a further row.
type wide struct {
	names []any
	cells [][][3]float64 // by column and row: the mean, its spread and n
	keys  []any
	rows  map[any][]int // by key

	column  int         // last added to
	used    map[any]int // its repeats of each key
	spreads []string    // by column
}

func (t *wide) add(name, key any, cell [3]float64, spread string) {
	if t.names == nil {
		t.rows = map[any][]int{}
	}
	if t.names == nil || t.names[t.column] != name {
		if t.column = slices.Index(t.names, name); t.column < 0 {
			t.column, t.names, t.cells, t.spreads = len(t.names), append(t.names, name), append(t.cells, nil), append(t.spreads, spread)
		}
		t.used = map[any]int{}
	}
	for own := &t.cells[t.column]; ; t.used[key]++ {
		if t.used[key] == len(t.rows[key]) {
			t.rows[key], t.keys = append(t.rows[key], len(t.keys)), append(t.keys, key)
		}
		row := t.rows[key][t.used[key]]
		for len(*own) <= row {
			*own = append(*own, [3]float64{math.NaN(), math.NaN()})
		}
		if math.IsNaN((*own)[row][0]) {
			(*own)[row] = cell
			return
		}
	}
}

// write gives every column three subcolumns if any has a spread. Without a heading for them, the keys are left out.
func (t *wide) write(heading []any, row func(...any)) {
	spread, keyed := cmp.Or(t.spreads...), len(heading)
	for i, name := range t.names {
		if heading = append(heading, name); spread != "" {
			heading = append(heading, cmp.Or(t.spreads[i], spread), "N")
		}
	}
	row(heading...)
	order := make([]int, len(t.keys))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		x, _ := t.keys[a].(float64) // categories keep their order
		y, _ := t.keys[b].(float64)
		return cmp.Compare(x, y)
	})
	for _, i := range order {
		cells := append(heading[:0], t.keys[i])[:keyed]
		for _, column := range t.cells {
			cell := [3]float64{math.NaN(), math.NaN()}
			if i < len(column) {
				cell = column[i]
			}
			if cells = append(cells, cell[0]); spread != "" {
				cells = append(cells, cell[1], when(cell[2] > 0, cell[2]))
			}
		}
		row(cells...)
	}
}

// columns gives X and then a column for each series, or a heat map's matrix. Single animals follow in a table of their own, a column for each bar.
func columns(p *plots.Panel, row func(...any)) {
	var means, singles wide
	var listed [][]any
	for d := range p.Data {
		y, numeric := d.Y.(float64)
		switch {
		case p.Heat != nil && d.Series == p.Heat.Label:
			means.add(d.X, d.Y, [3]float64{d.Value}, "")
		case !numeric || !math.IsNaN(d.Value):
			listed = append(listed, []any{d.Series, d.Y, d.X, d.Value})
		case d.Single:
			singles.add(fmt.Sprint(d.X, ": ", d.Series), nil, [3]float64{y}, "")
		case d.X == d.Series: // one bar for each series
			means.add(p.Y.Label, d.X, [3]float64{y, d.Spread, float64(d.N)}, d.SpreadName)
		default:
			means.add(d.Series, d.X, [3]float64{y, d.Spread, float64(d.N)}, d.SpreadName)
		}
	}
	if p.Heat != nil {
		means.write([]any{p.Y.Label + " by " + p.X.Label}, row)
	} else if means.names != nil {
		means.write([]any{p.X.Label}, row)
	}
	if singles.names != nil {
		row()
		singles.write(nil, row)
	}
	if listed != nil {
		row("Name", cmp.Or(p.Y.Label, "Row"), p.X.Label, "End or weight")
	}
	for _, cells := range listed {
		row(cells...)
	}
}
