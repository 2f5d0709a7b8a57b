// Package table reads delimited text as people save it: with any usual separator
// and decimal mark, titles above the header, and empty rows.
package table

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxColumns bounds a table's width.
const MaxColumns = 20_000

// Table is a file whose layout is known and whose body is read on demand.
type Table struct {
	Name    string // of the file, for messages
	Columns []Column
	// Preview holds the first rows of the body.
	Preview [][]string
	// Titled is the number of lines with text above the header.
	Titled    int
	HasHeader bool
	// Cut is the last line, which is left out, if the file breaks off within it.
	Cut string
	// Decimal is the decimal mark that the file shows, if it shows one. It may be set before reading.
	Decimal Mark

	separator   rune
	headerWidth int
	grouped     bool // the sample has thousands separators
	body        []byte
	firstLine   int // of the body, from 1
}

// Column is one column of a table.
type Column struct {
	Name    string
	Numeric bool // most of its cells are numbers
	Empty   bool // in the rows sampled
	Counter bool // it counts the rows
}

// row is one record of the file.
type row struct {
	cells  []string
	offset int // of the end of the previous record
	width  int // with any empty cells at its end
}

// Parse works out the layout of a file.
func Parse(name string, data []byte) (*Table, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if head := text[:min(len(text), 4096)]; bytes.IndexByte(head, 0) >= 0 || bytes.HasPrefix(head, []byte("%PDF")) {
		return nil, fmt.Errorf("%s is not a text table; save or export it as CSV (UTF-8) or XLSX", name)
	}
	if bytes.IndexByte(text, '\n') < 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	text = bytes.TrimRight(text, "\x1a") // the end-of-file mark of DOS programs
	t := &Table{Name: name}
	var rows []row
	t.separator, rows = findSeparator(text)
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s is empty", name)
	}
	if slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) > MaxColumns }) {
		return nil, fmt.Errorf("%s has over %d columns; keep only those that you need", name, MaxColumns)
	}
	numeric := numericColumns(rows)
	if !slices.Contains(numeric, true) {
		return nil, fmt.Errorf("%s has no column of numbers; it needs a row for each sample or event, with its time", name)
	}
	header, first := findHeader(rows, numeric)
	t.HasHeader, t.Titled = header != nil, first
	if t.HasHeader {
		t.Titled, t.headerWidth = first-1, rows[first-1].width
	}
	t.body = text[rows[first].offset:]
	t.firstLine = 1 + bytes.Count(text[:rows[first].offset], []byte("\n"))
	rows = rows[first:]
	for _, r := range rows[:min(len(rows), 50)] {
		t.Preview = append(t.Preview, r.cells)
	}
	t.dropCutLine()
	rows = append(rows, t.tail()...)
	t.describeColumns(header, numeric, rows)
	t.Decimal, t.grouped = findDecimalMark(rows, numeric, t.separator)
	return t, nil
}

func newReader(text []byte, separator rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// tidy trims the cells and drops the empty ones at the end.
func tidy(cells []string) []string {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// Sampling reads this many rows, or bytes, from each end of a file.
const (
	sampleRows  = 400
	sampleBytes = 4 << 20
)

// sample returns the first rows that are not empty.
func sample(text []byte, separator rune) []row {
	var rows []row
	reader := newReader(text[:min(len(text), sampleBytes)], separator)
	for len(rows) < sampleRows {
		offset := int(reader.InputOffset())
		cells, err := reader.Read()
		if err != nil {
			break
		}
		for i := range cells {
			cells[i] = strings.ToValidUTF8(cells[i], "\uFFFD")
		}
		if kept := tidy(cells); len(kept) > 0 {
			rows = append(rows, row{kept, offset, len(cells)})
		}
	}
	return rows
}

// tail samples the end of a long body, where the largest times are.
func (t *Table) tail() []row {
	_, text, _ := bytes.Cut(t.body[max(0, len(t.body)-4096):], []byte("\n"))
	return sample(text, t.separator)
}

// dropCutLine looks at a last line that has no line break. It is cut off if it has fewer cells than the lines before it,
// or its last cell is a number shorter than any above it, or the start of a name above it.
func (t *Table) dropCutLine() {
	const leastRows = 10
	start := bytes.LastIndexByte(t.body, '\n') + 1
	rows := t.tail()
	if len(bytes.TrimSpace(t.body[start:])) == 0 || len(rows) <= leastRows || start == 0 {
		return
	}
	last := rows[len(rows)-1]
	column := len(last.cells) - 1
	cell := last.cells[column]
	digits := func(text string) int { return len(strings.TrimLeft(text, "+-")) }
	narrower, shorter, begins := !IsText(last.cells[0]) || IsText(rows[0].cells[0]), !IsText(cell), false
	for _, r := range rows[:len(rows)-1] {
		above := Cell(r.cells, column)
		if narrower = narrower && last.width < r.width; above == cell && !narrower {
			return
		}
		shorter, begins = shorter && digits(cell) < digits(above), begins || IsText(cell) && strings.HasPrefix(above, cell)
	}
	if narrower || shorter || begins {
		t.Cut, t.body = clip(string(t.body[start:])), t.body[:start]
	}
}

func (t *Table) describeColumns(header []string, numeric []bool, rows []row) {
	t.Columns = make([]Column, max(len(header), len(numeric)))
	taken := map[string]int{}
	for i := range t.Columns {
		c := &t.Columns[i]
		if c.Name = Cell(header, i); c.Name == "" {
			c.Name = "column " + strconv.Itoa(i+1)
		}
		key := strings.ToLower(c.Name)
		if taken[key]++; taken[key] > 1 {
			c.Name += " (column " + strconv.Itoa(i+1) + ")"
		}
		c.Numeric = i < len(numeric) && numeric[i]
		c.Empty = !slices.ContainsFunc(rows, func(r row) bool { return !Missing(Cell(r.cells, i)) })
		first, err := strconv.Atoi(Cell(t.Preview[0], i))
		c.Counter = err == nil && first <= 1 && len(t.Preview) > 2
		for k, cells := range t.Preview {
			c.Counter = c.Counter && Cell(cells, i) == strconv.Itoa(first+k)
		}
	}
}

// Cell returns the cell of a row, or "" if the row is too short or the column is −1.
func Cell(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// Names returns the names of the columns.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// Find returns the column of the given name, in any letter case, or −1.
func (t *Table) Find(name string) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return strings.EqualFold(c.Name, strings.TrimSpace(name)) })
}
