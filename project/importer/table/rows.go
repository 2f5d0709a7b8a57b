package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Part is a run of whole rows of a table's body.
type Part struct {
	table     *Table
	text      []byte
	firstLine int
}

// parts cuts the body into pieces of about the given size that can be read at the same time.
func (t *Table) parts(size int) []Part {
	var parts []Part
	for text, line := t.body, t.firstLine; len(text) > 0; {
		end := len(text)
		if size < end {
			// A quoted cell may hold a line break, so a piece must close its quotes.
			if next := bytes.IndexByte(text[size:], '\n'); next >= 0 && bytes.Count(text[:size+next], []byte(`"`))%2 == 0 {
				end = size + next + 1
			}
		}
		parts = append(parts, Part{t, text[:end], line})
		text, line = text[end:], line+bytes.Count(text[:end], []byte("\n"))
	}
	return parts
}

// Whole returns the body as one part.
func (t *Table) Whole() Part { return Part{t, t.body, t.firstLine} }

// lines is an upper bound on the number of rows.
func (p Part) lines() int { return bytes.Count(p.text, []byte("\n")) + 1 }

// Each visits the rows that are neither empty nor comments. The cells are reused
// between visits. An error from visit stops it, and is returned with its file and line.
func (p Part) Each(visit func(cells []string) error) error {
	return p.each(func(cells []string, _ int) error { return visit(cells) })
}

func (t *Table) at(line int, err error) error {
	return fmt.Errorf("%s, line %d: %w", t.Name, line, err)
}

func (p Part) each(visit func(cells []string, line int) error) error {
	t, next := p.table, p.plainRows()
	quoted := t.separator == ' ' || bytes.IndexByte(p.text, '"') >= 0
	if quoted {
		next = p.quotedRows()
	}
	for {
		cells, line, err := next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
		if cells = tidy(cells); len(cells) == 0 || isComment(cells) {
			continue
		}
		switch {
		case t.HasHeader && len(cells) > t.headerWidth && (looksNumeric(cells[t.headerWidth]) || looksNumeric(cells[t.headerWidth-1])):
			err = fmt.Errorf("it has %d cells under a header of %d, so its columns cannot be told; name every column or, "+
				"if commas serve as both decimal mark and separator, save it with semicolons", len(cells), t.headerWidth)
		case quoted && slices.ContainsFunc(cells, swallowedRows):
			err = errors.New("a quotation mark is never closed; remove it")
		default:
			err = visit(cells, line)
		}
		if err != nil {
			return t.at(line, err)
		}
	}
}

func (p Part) quotedRows() func() ([]string, int, error) {
	reader := newReader(p.text, p.table.separator)
	reader.ReuseRecord = true
	return func() ([]string, int, error) {
		cells, err := reader.Read()
		if err != nil {
			return nil, 0, err
		}
		line, _ := reader.FieldPos(0)
		return cells, p.firstLine + line - 1, nil
	}
}

// plainRows splits text that has no quotes, without allocating for each row.
func (p Part) plainRows() func() ([]string, int, error) {
	var text string
	var cells []string
	line, separator := p.firstLine-1, byte(p.table.separator)
	return func() ([]string, int, error) {
		if line++; line == p.firstLine {
			text = string(p.text)
		}
		if text == "" {
			return nil, 0, io.EOF
		}
		start, end := 0, 0
		for cells = cells[:0]; end < len(text) && text[end] != '\n'; end++ {
			if text[end] == separator {
				cells, start = append(cells, text[start:end]), end+1
			}
		}
		cells, text = append(cells, text[start:end]), text[min(end+1, len(text)):]
		return cells, line, nil
	}
}

// isComment tells "# a remark", or a Markdown fence, from a spreadsheet's "#N/A".
func isComment(cells []string) bool {
	return strings.HasPrefix(cells[0], "```") || len(cells[0]) > 0 && cells[0][0] == '#' && !Missing(cells[0]) && !slices.ContainsFunc(cells[1:], looksNumeric)
}

// swallowedRows spots a cell that an unclosed quote has run on into the following rows.
func swallowedRows(cell string) bool {
	if len(cell) < 4 {
		return false
	}
	_, rest, broken := strings.Cut(cell, "\n")
	if !broken {
		return false
	}
	fields := strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(",;\t|\n", r) })
	return len(fields) > 1 && slices.ContainsFunc(fields, looksNumeric)
}
