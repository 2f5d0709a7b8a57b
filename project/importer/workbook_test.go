package importer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

type testSheet struct {
	name   string
	format string // of its first column
	rows   [][]any
}

func saveWorkbook(t testing.TB, sheets ...testSheet) string {
	t.Helper()
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "m1.xlsx")
	succeed := func(err error) { must(0, err) }
	for _, sheet := range sheets {
		must(book.NewSheet(sheet.name)) // beside the empty one that a new workbook has
		for i, row := range sheet.rows {
			succeed(book.SetSheetRow(sheet.name, fmt.Sprint("A", i+1), &row))
		}
		if sheet.format != "" {
			succeed(book.SetColStyle(sheet.name, "A", must(book.NewStyle(&excelize.Style{CustomNumFmt: &sheet.format}))))
		}
	}
	succeed(book.SaveAs(path))
	return path
}

func TestASheetReadsLikeACleanTable(t *testing.T) {
	const day = 86400.0
	for name, sheet := range map[string]testSheet{
		"plain":           {rows: [][]any{{"time", "dff"}, {0.5, 1.25}, {1, -2}, {1.5, 1234.5}}},
		"shown rounded":   {format: "0", rows: [][]any{{"time", "dff"}, {0.5, 1.25}, {1, -2}, {1.5, 1234.5}}},
		"shown as times":  {format: "mm:ss", rows: [][]any{{"time (min)", "dff"}, {0.5 / day, 1.25}, {1 / day, -2}, {1.5 / day, 1234.5}}},
		"numbers as text": {rows: [][]any{{"time", "dff"}, {"0,5", "1,25"}, {"1", "-2"}, {"1,5", "1234,5"}}},
		"titled and indented": {rows: [][]any{
			{"Mouse \"1\",\nday 2"}, {}, {nil, "Time\n(s)", "dFF"}, {nil, 0.5, 1.25}, {}, {nil, 1, -2}, {nil, 1.5, 1234.5},
		}},
	} {
		sheet.name = "data"
		if got, want := samplesOf(t)(readAs(t, must(Open(saveWorkbook(t, sheet))), Samples)), signalOf(t, clean); got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}

func cohortWorkbook(t testing.TB, cueTime any) string {
	var sheets []testSheet
	for a, animal := range []string{"a", "b"} {
		signal := testSheet{name: animal + " signal", rows: [][]any{{"time", "dff"}}}
		for i := range 100 {
			signal.rows = append(signal.rows, []any{float64(i) / 10, float64(a + i%7)})
		}
		sheets = append(sheets, signal, testSheet{name: animal + " events", rows: [][]any{{"time", "event"}, {2 + a, "reward"}, {cueTime, "cue"}, {7, "reward"}}})
	}
	return saveWorkbook(t, append(sheets, testSheet{name: "Notes", rows: [][]any{{"All went well"}}})...)
}

func TestSheetsArePairedAndNamedInMessages(t *testing.T) {
	path := cohortWorkbook(t, "soon")
	_, err := OpenAll(t.Context(), []string{filepath.Dir(path)}, quietly)
	if err == nil || !strings.Contains(err.Error(), "m1.xlsx#Notes has no column of numbers") {
		t.Errorf("the sheet of notes gives %v", err)
	}
	if _, _, err := readAs(t, must(Open(path+"#B Events")), Events); err == nil || !strings.Contains(err.Error(), "m1.xlsx#b events, line 4") {
		t.Errorf("a word among the times gives %v", err)
	}
	if got := planned(t, cohortWorkbook(t, 5)); got != "m1-a// m1.xlsx#a signal with m1.xlsx#a events\nm1-b// m1.xlsx#b signal with m1.xlsx#b events" {
		t.Errorf("the pairs are %s", got)
	}
	damaged := filepath.Join(t.TempDir(), "cut.xlsx")
	must(0, os.WriteFile(damaged, must(os.ReadFile(path))[:2000], 0o600))
	for path, says := range map[string]string{
		path: "m1.xlsx#a signal", path + "#c": `no sheet "c"`, damaged: "save it again", saveWorkbook(t): "is empty",
	} {
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s gives %v, want %q", path, err, says)
		}
	}
}

// rewritten returns a workbook with each sheet's XML changed.
func rewritten(original []byte, change func(sheet []byte) []byte) []byte {
	var book bytes.Buffer
	writer := zip.NewWriter(&book)
	for _, part := range must(zip.NewReader(bytes.NewReader(original), int64(len(original)))).File {
		content := must(io.ReadAll(must(part.Open())))
		if strings.HasPrefix(part.Name, "xl/worksheets/") {
			content = change(content)
		}
		must(must(writer.CreateHeader(&zip.FileHeader{Name: part.Name})).Write(content))
	}
	must(0, writer.Close())
	return book.Bytes()
}

func TestASheetThatBreaksOffIsRefused(t *testing.T) {
	cut := rewritten(must(os.ReadFile(cohortWorkbook(t, "soon"))), func(sheet []byte) []byte {
		start, _, _ := bytes.Cut(sheet, []byte(`<row r="90"`))
		return start
	})
	if files, err := openWorkbook(t.Context(), "f.xlsx", "", cut); files != nil || !strings.Contains(err.Error(), "unexpected EOF") {
		t.Errorf("got %d tables and %v", len(files), err)
	}
}

func FuzzSheet(f *testing.F) {
	original := must(os.ReadFile(saveWorkbook(f, testSheet{name: "Sheet1", format: "mm:ss", rows: [][]any{{"time", "event"}}})))
	f.Add([]byte(`<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c t="s"><v>1</v></c></row>` +
		`<row r="3"><c s="1"><v>0.001</v></c><c t="inlineStr"><is><t>cue</t></is></c></row></sheetData></worksheet>`))
	f.Fuzz(func(t *testing.T, sheet []byte) {
		book := rewritten(original, func([]byte) []byte { return sheet })
		if files, err := openWorkbook(t.Context(), "f.xlsx", "", book); len(files) == 0 && err == nil {
			t.Error("no table, and no reason")
		}
	})
}
