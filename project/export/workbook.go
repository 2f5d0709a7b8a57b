package export

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"crucis/plots"
)

// book writes sheets row by row, and keeps the first error.
type book struct {
	ctx    context.Context
	file   *excelize.File
	stream *excelize.StreamWriter
	name   string
	header []any
	rows   int // over all the parts of this sheet
	err    error
}

func (b *book) sheet(name string) {
	b.name, b.rows, b.header = name, 0, nil
	b.open(name)
}

func (b *book) open(name string) {
	if b.flush(); b.err == nil {
		_, b.err = b.file.NewSheet(name)
	}
	if b.err == nil {
		b.stream, b.err = b.file.NewStreamWriter(name)
	}
}

func (b *book) flush() {
	if b.stream != nil && b.err == nil {
		b.err = b.stream.Flush()
	}
}

// row goes on in a further sheet, under the same header, when one is full. Text is written as text, and never as a formula.
func (b *book) row(cells ...any) {
	switch {
	case b.err != nil:
	case b.header == nil:
		b.header = slices.Clone(cells)
	case b.rows%excelize.TotalRows == 0:
		b.open(fmt.Sprintf("%s (%d)", b.name, 1+b.rows/excelize.TotalRows))
		b.put(b.header)
	}
	b.put(cells)
}

func (b *book) put(cells []any) {
	if b.err = cmp.Or(b.err, b.ctx.Err()); b.err != nil {
		return
	}
	cells = slices.Clone(cells)
	for i, cell := range cells {
		if x, isNumber := cell.(float64); isNumber && (math.IsNaN(x) || math.IsInf(x, 0)) || cell == "" {
			cells[i] = nil
		}
	}
	b.err = b.stream.SetRow("A"+strconv.Itoa(1+b.rows%excelize.TotalRows), cells)
	b.rows++
}

// Workbook writes a figure's source data: a sheet of words, and for each panel one tidy sheet and one for Prism.
func Workbook(ctx context.Context, w io.Writer, figure *plots.Figure, about []string) error {
	const first = "About"
	b := &book{ctx: ctx, file: excelize.NewFile()}
	b.file.SetZipWriter(func(w io.Writer) excelize.ZipWriter { // the usual compression takes longer than all the rest
		archive := zip.NewWriter(w)
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
		return archive
	})
	b.err = b.file.SetSheetName(b.file.GetSheetName(0), first)
	nameOf := func(i int) string {
		return cmp.Or(strings.ToUpper(figure.Panels[i].Letter), "Panel "+strconv.Itoa(i+1))
	}
	b.sheet(first)
	b.row("Each panel has a tidy sheet, with a row for each point, and a sheet in the columns that Prism pastes.")
	for i, p := range figure.Panels {
		b.row(nameOf(i) + ": " + p.Title)
	}
	for _, paragraph := range about {
		for part := range slices.Chunk([]rune(paragraph), excelize.TotalCellChars/2) {
			b.row(string(part))
		}
	}
	for i := range figure.Panels {
		b.sheet(nameOf(i))
		b.row(tidyHeader...)
		tidy(&figure.Panels[i], b.row)
		b.sheet(nameOf(i) + " for Prism")
		columns(&figure.Panels[i], b.row)
	}
	if b.flush(); b.err == nil {
		b.err = b.file.Write(w)
	}
	return errors.Join(b.err, b.file.Close())
}
