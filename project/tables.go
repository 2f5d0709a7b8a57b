package project

import (
	"fmt"
	"io"
	"math"
	"slices"

	"crucis/core/eventlog"
	"crucis/core/inference"
	"crucis/core/model/catalog"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/project/export"
)

// Table is rows of text and numbers, for the window and for files.
type Table struct {
	Columns []Column
	Rows    [][]any
}

// Column heads a table's column.
type Column struct {
	Name   string // in files
	Label  string // in the window
	Places int    // decimal places in the window
}

// WriteCSV writes every digit.
func (t *Table) WriteCSV(w io.Writer) error {
	header := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		header[i] = c.Name
	}
	file := export.NewCSV(w, header...)
	for _, row := range t.Rows {
		file.Row(row...)
	}
	return file.Close()
}

// Column returns the index of the named column, or −1.
func (t *Table) Column(name string) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name })
}

// Only returns the named columns.
func (t *Table) Only(names ...string) *Table {
	some := &Table{Rows: make([][]any, len(t.Rows))}
	for _, name := range names {
		column := t.Column(name)
		some.Columns = append(some.Columns, t.Columns[column])
		for i, row := range t.Rows {
			some.Rows[i] = append(some.Rows[i], row[column])
		}
	}
	return some
}

// Text returns a cell as the window shows it.
func (t *Table) Text(row, column int) string {
	switch value := t.Rows[row][column].(type) {
	case float64:
		if value != 0 && math.Abs(value) < 0.01 && t.Columns[column].Places > 3 {
			return phrase.Fixed(value, t.Columns[column].Places+2) // a signal in volts, or a fraction
		}
		return phrase.Fixed(value, t.Columns[column].Places)
	case int:
		return phrase.Whole(value)
	case *term:
		return value.title
	default:
		return fmt.Sprint(value)
	}
}

// term is a name in files and a title in the window.
type term struct{ name, title string }

func (m *term) String() string { return m.name }

func nameOf(model string) *term {
	if m, err := catalog.Find(model); err == nil {
		return &term{m.Name, m.Title}
	}
	return &term{model, phrase.Capital(model)} // the trend
}

// ReadoutTable lists each readout for each group and model, the headline first.
func ReadoutTable(job *simulate.Job, predictions []simulate.Prediction) *Table {
	t := &Table{Columns: []Column{
		{"readout", "Readout", 0}, {"group", "Group", 0}, {"model", "Model", 0},
		{"mean", "Mean", 3}, {"sd", "SD", 3}, {"runs", "Runs", 0}, {"note", "Note", 0},
	}}
	for i, r := range job.Readouts {
		for _, group := range job.Design.Names().Groups {
			if !r.Covers(group) || job.Group != "" && group != job.Group {
				continue
			}
			for _, p := range predictions {
				scores, note := &simulate.Scores{}, p.Problem
				if g := p.Group(group); g != nil {
					scores = &g.Readouts[i]
				}
				if scores.Undefined > 0 {
					note = fmt.Sprintf("%s without a value: %s", phrase.Count(scores.Undefined, "run"), scores.Reason)
				}
				t.Rows = append(t.Rows, []any{r.Name, group, nameOf(p.Model), scores.Mean(), scores.SD(), scores.Runs(), note})
			}
		}
	}
	return t
}

// AgreementTable has a row for each animal, event and model, from the models' raw responses.
func AgreementTable(o *simulate.Overlay, types []eventlog.Type) *Table {
	t := &Table{}
	for _, name := range []string{
		"animal", "event", "model", "n", "observed_mean", "predicted_mean", "r", "left_out", "r_with_number", "r_with_interval",
	} {
		t.Columns = append(t.Columns, Column{Name: name})
	}
	for i, animal := range o.Observed {
		for _, event := range types {
			d := simulate.Describe(animal, event)
			for m := range o.Models {
				mean, r := o.Agreement(m, i, event)
				t.Rows = append(t.Rows, []any{animal.Name, event.String(), o.Models[m].Model, d.N, d.Mean, mean, r, d.LeftOut, d.WithNumber, d.WithInterval})
			}
		}
	}
	return t
}

// animalTable is AgreementTable for one event, with a row for each animal.
func animalTable(o *simulate.Overlay, event eventlog.Type, untimed bool) *Table {
	t := &Table{Columns: []Column{
		animalColumn, {"n", "Trials", 0}, {"observed_mean", "Mean\nresponse", 4},
		{"r_with_number", "r with\nnumber", 3}, {"r_with_interval", "r with prev.\ninterval", 3},
	}}
	if untimed {
		t.Columns = t.Columns[:4]
	}
	own := len(t.Columns)
	for _, m := range o.Models {
		t.Columns = append(t.Columns, Column{m.Model + "_mean", "raw mean", 4}, Column{m.Model + "_r", nameOf(m.Model).title + "\nr", 3})
	}
	for i, animal := range o.Observed {
		d := simulate.Describe(animal, event)
		row := []any{animal.Name, d.N, d.Mean, d.WithNumber, d.WithInterval}[:own]
		for m := range o.Models {
			mean, r := o.Agreement(m, i, event)
			row = append(row, mean, r)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// observedTable has each animal's own value of each readout.
func observedTable(readouts []readout.Readout, animals []*subject.Subject) *Table {
	t := &Table{Columns: []Column{animalColumn}}
	for _, r := range readouts {
		t.Columns = append(t.Columns, Column{r.Name, r.Name, 4})
	}
	for _, animal := range animals {
		row := []any{animal.Name}
		for i := range readouts {
			value, _ := readouts[i].Evaluate(animal) // the figure gives the reason for a gap
			row = append(row, value)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// Caution says how little an overlay of these animals decides.
func Caution(d *Dataset) string {
	animals := len(d.Animals())
	if animals >= inference.LeastForTest || d.Noun == CellNoun {
		return "These numbers describe the data. The models are not fitted, so a larger r does not by itself favour one."
	}
	what := phrase.Count(animals, d.Recorded().Noun)
	if len(d.Sessions) == animals {
		what += " with one session"
		if animals > 1 {
			what += " each"
		}
	}
	return fmt.Sprintf("%s cannot decide between the models: that takes at least %d animals and a protocol on which the models disagree. "+
		"These numbers only describe the data.", what, inference.LeastForTest)
}

// Numeric reports whether a column of a table with rows holds numbers.
func (t *Table) Numeric(column int) bool {
	switch t.Rows[0][column].(type) {
	case float64, int:
		return true
	}
	return false
}
