package importer

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"crucis/core/phrase"
)

const workbookEnding = ".xlsx"

// sheetText is a sheet's cells as tab-separated text, a line for each row, so that it is read like any other table.
type sheetText struct {
	name string
	text []byte
}

// openWorkbook returns the tables of a workbook's sheets, or of the one wanted, with an error that names each that is no table.
func openWorkbook(ctx context.Context, path, wanted string, data []byte) ([]*File, error) {
	sheets, err := readSheets(ctx, data, wanted)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	var files []*File
	for _, sheet := range sheets {
		name, place := filepath.Base(path), path
		if len(sheets) > 1 || wanted != "" {
			name, place = name+sheetMark+sheet.name, place+sheetMark+sheet.name
		}
		if file, failure := parse(name, place, workbook, sheet.text); failure != nil {
			err = errors.Join(err, failure)
		} else {
			files = append(files, file)
		}
	}
	return files, err
}

func unreadable(cause any) error {
	return fmt.Errorf("it cannot be read as a workbook (%v); open it in your spreadsheet program and save it again, as XLSX with no password or as CSV", cause)
}

// readSheets leaves out the sheets that are empty.
func readSheets(ctx context.Context, data []byte, wanted string) (sheets []sheetText, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library trusts some of a file's indices
			sheets, err = nil, unreadable(cause)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxFileBytes, UnzipXMLSizeLimit: MaxFileBytes})
	if err != nil {
		return nil, unreadable(err)
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	names, room, clocks := book.GetSheetList(), MaxFileBytes, hasClockFormat(book)
	if wanted != "" {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, wanted) })
		if i < 0 {
			return nil, fmt.Errorf("it has no sheet %q; it has %s", wanted, phrase.List(names, "and"))
		}
		names = names[i : i+1]
	}
	whole := make(chan error, 1)
	go func() { whole <- checkWhole(book) }()
	for _, name := range names {
		text, err := readSheet(ctx, book, name, clocks, room)
		if err != nil {
			return nil, err
		}
		if room -= len(text); len(bytes.TrimSpace(text)) > 0 {
			sheets = append(sheets, sheetText{name, text})
		}
	}
	if err := <-whole; err != nil {
		return nil, unreadable(err)
	}
	if sheets == nil {
		return nil, errors.New("it is empty")
	}
	return sheets, nil
}

// checkWhole finds a sheet whose XML breaks off, which the library would take for its end.
func checkWhole(book *excelize.File) (err error) {
	book.Pkg.Range(func(name, content any) bool {
		if text, ok := content.([]byte); ok && strings.HasPrefix(fmt.Sprint(name), "xl/worksheets/") && strings.HasSuffix(fmt.Sprint(name), ".xml") {
			err = xml.Unmarshal(text, &struct{}{})
		}
		return err == nil
	})
	return err
}

// hasClockFormat reports whether any cell could be shown as a time. Few workbooks have one, and looking doubles the reading.
func hasClockFormat(book *excelize.File) bool {
	for id := 0; ; id++ {
		style, err := book.GetStyle(id)
		if err != nil {
			return false
		}
		// The built-in formats from 18 on include all the times (ECMA-376, 18.8.30).
		if style.NumFmt >= 18 || style.CustomNumFmt != nil && strings.Contains(*style.CustomNumFmt, ":") {
			return true
		}
	}
}

// readSheet takes each cell's stored value, since the one shown is rounded. Only the one shown tells a time, stored in days.
func readSheet(ctx context.Context, book *excelize.File, name string, clocks bool, room int) ([]byte, error) {
	stored, err := book.Rows(name)
	if err != nil {
		return nil, unreadable(err)
	}
	shown, err := book.Rows(name)
	if err != nil {
		return nil, unreadable(err)
	}
	var text bytes.Buffer
	writer := csv.NewWriter(&text)
	writer.Comma = '\t'
	for stored.Next() && ctx.Err() == nil {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err == nil && clocks && shown.Next() {
			var looks []string
			looks, err = shown.Columns()
			restoreClocks(cells, looks)
		}
		if err != nil {
			return nil, unreadable(err)
		}
		for i, cell := range cells {
			cells[i] = oneLine.Replace(cell)
		}
		if err := writer.Write(cells); err != nil {
			return nil, err
		}
		if text.Len() > room {
			return nil, fmt.Errorf("its cells are over the limit of %d MB; keep only the sheets and columns that you need", MaxFileBytes>>20)
		}
	}
	if err := errors.Join(stored.Error(), stored.Close(), shown.Close()); err != nil {
		return nil, unreadable(err)
	}
	writer.Flush()
	return text.Bytes(), ctx.Err()
}

// oneLine keeps a row on one line, so that a message's line number is the sheet's row.
var oneLine = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ", "\t", " ")

// restoreClocks writes as m:ss, to the microsecond, each number of days that is shown as a time.
func restoreClocks(cells, looks []string) {
	for i, look := range looks[:min(len(cells), len(looks))] {
		if days, err := strconv.ParseFloat(cells[i], 64); err == nil && strings.Contains(look, ":") {
			micro := int64(math.Round(days * 86400e6))
			cells[i] = fmt.Sprintf("%d:%02d.%06d", micro/60e6, micro/1e6%60, micro%1e6)
		}
	}
}
