// Package importer reads a lab's files into recordings and event logs.
package importer

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"crucis/project/importer/table"
)

// MaxFileBytes bounds one table.
const MaxFileBytes = 1 << 30

// File is an opened table.
type File struct {
	*table.Table
	Path     string
	Checksum string // SHA-256 of its bytes
}

// Open reads a table's file and works out its layout.
func Open(path string) (*File, error) {
	data, err := ReadFile(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	sum := make(chan [sha256.Size]byte, 1)
	go func() { sum <- sha256.Sum256(data) }()
	t, err := table.Parse(filepath.Base(path), data)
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
