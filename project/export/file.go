package export

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// File writes a file whole or not at all: a failure leaves any earlier file of that name as it was.
func File(path string, write func(io.Writer) error) error {
	return Replace(path, func(draft *os.File) error {
		buffered := bufio.NewWriter(draft)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// Replace has fill write an empty draft beside path, and then puts the draft in its place.
func Replace(path string, fill func(draft *os.File) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".crucis-*")
	if err == nil {
		if err = errors.Join(fill(draft), draft.Sync(), draft.Close()); err == nil {
			_ = os.Chmod(draft.Name(), 0o644) // some drives have no permissions
			err = os.Rename(draft.Name(), path)
		}
		if err != nil {
			_ = os.Remove(draft.Name()) // the first error is the one to report
		}
	}
	if err == nil {
		return nil
	}
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		err = pathError.Err // its path is the draft's, which means nothing to the user
	}
	return fmt.Errorf("could not write %s: %w; check that the folder exists, can be written and has room", path, err)
}

// FileName turns a user's text into a name that is safe on every system.
func FileName(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r)
	})
	letters := []rune(strings.Join(words, " "))
	name := strings.Trim(string(letters[:min(len(letters), 60)]), ". ")
	device, _, _ := strings.Cut(strings.ToUpper(name), ".")
	switch strings.TrimRight(device, "0123456789") {
	case "", "CON", "PRN", "AUX", "NUL", "COM", "LPT": // Windows keeps these for devices
		return strings.TrimSpace("untitled " + name)
	}
	return name
}
