// Package importer reads a lab's files into recordings and event logs.
package importer

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"crucis/core/phrase"
	"crucis/project/importer/table"
)

// MaxFileBytes bounds one table.
const MaxFileBytes = 1 << 30

// File is an opened table: a text file, or a sheet of a workbook.
type File struct {
	*table.Table
	Path     string // with its sheet, if the workbook has several
	Checksum string // SHA-256 of its bytes; for a sheet, of its cells as text
}

// Open reads one table and works out its layout. A sheet is named as in "book.xlsx#events".
func Open(path string) (*File, error) {
	files, err := openTables(context.Background(), path)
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

// openTables returns a file's tables, with an error for whatever in it could not be read.
func openTables(ctx context.Context, path string) ([]*File, error) {
	path, sheet := splitSheet(path)
	data, err := ReadFile(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(path), workbookEnding) {
		return openWorkbook(ctx, path, sheet, data)
	}
	file, err := parse(filepath.Base(path), path, data)
	if err != nil {
		return nil, err
	}
	return []*File{file}, nil
}

func parse(name, path string, text []byte) (*File, error) {
	sum := make(chan [sha256.Size]byte, 1)
	go func() { sum <- sha256.Sum256(text) }()
	t, err := table.Parse(name, text)
	if err != nil {
		return nil, err
	}
	checksum := <-sum
	return &File{Table: t, Path: path, Checksum: hex.EncodeToString(checksum[:])}, nil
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
