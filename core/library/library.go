// Package library holds the published experiments, as ordinary design files.
package library

import (
	"embed"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"crucis/core/design"
)

//go:embed designs/*.yaml
var files embed.FS

// Entry is one experiment.
type Entry struct {
	Name   string
	Design *design.Design
}

// All returns fresh copies of the experiments, by topic and then by name, with numbers in their natural order.
func All() []Entry {
	listing, _ := files.ReadDir("designs") // embedded
	entries := make([]Entry, len(listing))
	for i, file := range listing {
		name := strings.TrimSuffix(file.Name(), ".yaml")
		d, err := Find(name)
		if err != nil {
			panic(err) // the tests read every file
		}
		entries[i] = Entry{name, d}
	}
	order := collate.New(language.English, collate.Numeric)
	slices.SortFunc(entries, func(a, b Entry) int {
		return order.CompareString(a.Design.Topic+" "+a.Name, b.Design.Topic+" "+b.Name)
	})
	return entries
}

// Find returns a fresh copy of the named experiment.
func Find(name string) (*design.Design, error) {
	text, err := files.ReadFile(path.Join("designs", strings.ToLower(name)+".yaml"))
	if err != nil {
		return nil, fmt.Errorf("the library has no experiment %q", name)
	}
	d, err := design.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return d, nil
}

// Matches reports whether every word of the query is in the entry's text.
func (e Entry) Matches(query string) bool {
	d := e.Design
	text := strings.ToLower(strings.Join([]string{e.Name, d.Title, d.Topic, d.Question, d.Source}, " "))
	numbers := strings.FieldsFunc(d.Title, func(r rune) bool { return !unicode.IsDigit(r) }) // "test 8" is not looking for volume 378
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		_, notNumber := strconv.Atoi(word)
		if !strings.Contains(text, word) || notNumber == nil && len(word) < 3 && !slices.Contains(numbers, word) {
			return false
		}
	}
	return true
}
