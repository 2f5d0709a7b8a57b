// Package importer reads a lab's files into recordings and event logs.
package importer

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/project/importer/format"
	"crucis/project/importer/hdf5"
	"crucis/project/importer/table"
)

// MaxFileBytes bounds a file that is read whole.
const MaxFileBytes = 1 << 30

// The formats of tables. The others are named in package format.
const (
	plainTable       = "table"
	workbook         = "xlsx"
	doricTable       = "doric-csv"
	neurophotometric = "neurophotometrics"
	rwdTable         = "rwd"
)

// File is an opened file or, where that has several, one of its sheets or sessions.
type File struct {
	Name     string
	Path     string // with its sheet, if it has several
	Checksum string // SHA-256 of its bytes; for a workbook's sheet, of its cells as text
	Format   string
	// Columns lists what a Mapping can name, and Guess is the mapping that the file suggests.
	Columns []Column
	Guess   Mapping
	// Titled counts a table's lines of text above the header, and Decimal is the mark that it shows.
	Titled  int
	Decimal table.Mark

	places  map[string]int // of the columns, by name
	program string
	size    int64
	// One of these is set, unless the file has been released.
	table    *table.Table
	contents *format.Contents
	isTable  bool
}

// Open reads one file. A sheet, or one of several sessions, is named as in "book.xlsx#events".
func Open(path string) (*File, error) {
	files, err := openSheets(context.Background(), path)
	switch len(files) {
	case 0:
		return nil, err
	case 1:
		return files[0], nil
	}
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = strconv.Quote(f.Name)
	}
	return nil, fmt.Errorf("%s has several sheets; give one of %s", filepath.Base(path), phrase.List(names, "or"))
}

// OpenLog reads an event log, with notes on what was left out.
func OpenLog(path string) (*eventlog.Log, []string, error) {
	f, err := Open(path)
	if err != nil {
		return nil, nil, err
	} else if f.table == nil {
		return nil, nil, fmt.Errorf("%s is not a table; an event log has the columns time, event and kind", f.Name)
	}
	return readLog(f)
}

// sheetMark comes between a file's path and the name of one of its sheets.
const sheetMark = "#"

// splitSheet separates "book.xlsx#events" into its file and sheet; other paths have no sheet.
func splitSheet(path string) (file, sheet string) {
	for i := len(path); i >= 0; i = strings.LastIndex(path[:i], sheetMark) {
		if info, err := os.Stat(path[:i]); err == nil && !info.IsDir() {
			return path[:i], strings.TrimPrefix(path[i:], sheetMark)
		}
	}
	return path, ""
}

// openSheets returns a file's sheets, with an error for whatever in it could not be read.
func openSheets(ctx context.Context, path string) ([]*File, error) {
	path, sheet := splitSheet(path)
	name, ending := filepath.Base(path), strings.ToLower(filepath.Ext(path))
	var sessions []*format.Contents
	var checksum string
	var err error
	if head := headOf(path); strings.HasPrefix(head, hdf5.Signature) || strings.HasPrefix(head[min(len(head), 512):], hdf5.Signature) {
		sessions, checksum, err = openHDF5(ctx, path, head, ending)
	} else {
		data, failure := ReadFile(path, MaxFileBytes)
		if failure != nil {
			return nil, failure
		} else if ending == workbookEnding {
			return openWorkbook(ctx, path, sheet, data)
		}
		if sessions, err = decode(path, ending, data); sessions == nil && err == nil {
			file, err := parse(name, path, plainTable, data)
			return slices.DeleteFunc([]*File{file}, func(f *File) bool { return f == nil }), err
		}
		checksum = checksumOf(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var files []*File
	for _, c := range sessions {
		f := &File{Name: name, Path: path, Checksum: checksum, Format: c.Format, program: c.Program, contents: c, size: sizeOf(c)}
		if len(sessions) > 1 {
			f.Name, f.Path = name+sheetMark+c.Sheet, path+sheetMark+c.Sheet
		}
		if sheet == "" || sheet == c.Sheet {
			f.describeVariables()
			files = append(files, f)
		}
	}
	if files == nil {
		return nil, fmt.Errorf("%s has no part %q", name, sheet)
	}
	return files, nil
}

// headOf returns the start of a regular file, or "".
func headOf(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	head, _ := io.ReadAll(io.LimitReader(file, 4096)) // reading it in earnest reports any failure
	_ = file.Close()
	return string(head)
}

func openHDF5(ctx context.Context, path, head, ending string) ([]*format.Contents, string, error) {
	root, err := hdf5.Read(ctx, path)
	if err != nil {
		return nil, "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, "", err
	}
	hash := sha256.New()
	_, copyErr := io.Copy(hash, file)
	sessions, err := format.FromHDF5(root, head, ending)
	return sessions, hex.EncodeToString(hash.Sum(nil)), errors.Join(err, copyErr, file.Close())
}

// decode reads any format but a table, for which it returns nothing.
func decode(path, ending string, data []byte) ([]*format.Contents, error) {
	one := func(c *format.Contents, err error) ([]*format.Contents, error) { return []*format.Contents{c}, err }
	switch head := strings.TrimPrefix(string(data[:min(len(data), 4096)]), "\ufeff"); {
	case ending == ".ppd":
		return one(format.ReadPyPhotometry(data))
	case ending == ".tsq":
		return one(openTDT(path, data))
	case strings.HasPrefix(head, format.NumPySignature):
		return one(format.ReadNumPy(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), data))
	case strings.HasPrefix(head, format.MATLABSignature) && bytes.IndexByte(data, 0) >= 0:
		return format.ReadMATLAB(data)
	case format.IsPyControl(head):
		return one(format.ReadPyControl(strings.ToValidUTF8(strings.TrimPrefix(string(data), "\ufeff"), "?")))
	case format.IsMedPC(head):
		return format.ReadMedPC(strings.ToValidUTF8(strings.TrimPrefix(string(data), "\ufeff"), "?"))
	case ending == ".tev" || ending == ".tbk" || ending == ".tdx" || ending == ".sev":
		return nil, errors.New("it is part of a TDT block; choose the block's folder, or its .tsq file")
	case slices.Contains([]string{".mat", ".nwb", ".doric", ".h5", ".hdf5", ".npy"}, ending):
		return nil, fmt.Errorf("it does not begin as a %s file of any version that Crucis knows; copy it again, or export it as CSV", ending)
	}
	return nil, nil
}

func openTDT(path string, index []byte) (c *format.Contents, err error) {
	file, err := os.Open(strings.TrimSuffix(path, filepath.Ext(path)) + ".tev")
	if errors.Is(err, fs.ErrNotExist) {
		return format.ReadTDT(index, nil)
	} else if err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err == nil {
		c, err = format.ReadTDT(index, io.NewSectionReader(file, 0, size))
	}
	return c, errors.Join(err, file.Close())
}

func checksumOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// sizeOf estimates the memory that contents hold, in bytes.
func sizeOf(c *format.Contents) (size int64) {
	for i := range c.Channels {
		size += 16 * int64(len(c.Channels[i].Times))
	}
	for i := range c.Variables {
		size += 8 * int64(c.Variables[i].Rows())
	}
	return size
}

func parse(name, path, kind string, text []byte) (*File, error) {
	sum := make(chan string, 1)
	go func() { sum <- checksumOf(text) }()
	t, err := table.Parse(name, text)
	if err != nil {
		return nil, err
	}
	f := &File{Name: name, Path: path, Checksum: <-sum, Format: kind, Titled: t.Titled, Decimal: t.Decimal, table: t, isTable: true, size: int64(len(text))}
	if f.describeTable(); f.isReport() {
		return nil, fmt.Errorf("%s is a report of statistics, not a table of data; import the sheets or files that its tests were run on", name)
	}
	return f, nil
}

// loaded returns the file with its contents, opening it again if it was released.
func (f *File) loaded(ctx context.Context) (*File, error) {
	if f.table != nil || f.contents != nil {
		return f, nil
	}
	files, err := openSheets(ctx, f.Path)
	if i := slices.IndexFunc(files, func(again *File) bool { return again.Checksum == f.Checksum }); i >= 0 {
		return files[i], nil
	} else if err == nil {
		err = fmt.Errorf("%s has changed since it was chosen; remove it and choose it again", f.Name)
	}
	return nil, err
}

// Kind is the same for files that one Mapping can serve.
func (f *File) Kind() string {
	layout := f.program
	if f.isTable {
		layout = strings.ToLower(strings.Join(f.Names(), "\n"))
	}
	return strings.Join(strings.Fields(f.Format+" "+f.Guess.Layout+" "+checksumOf([]byte(layout))[:8]), " ")
}

// ReadFile returns a file's bytes, or says in plain words why not.
func ReadFile(path string, limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("%s is over the limit of %d MB; check that it is the right file, or split it", path, limit>>20)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file %s; check its name and folder", path)
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; choose a file in it", path)
	case info.Size() > limit:
		return nil, tooLarge
	case info.Mode().IsRegular():
		return os.ReadFile(path)
	}
	pipe, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(pipe, limit+1))
	if int64(len(data)) > limit {
		err = tooLarge
	}
	return data, errors.Join(err, pipe.Close())
}
