package importer

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"crucis/core/parallel"
)

// Endings lists the endings of the tables that can be imported.
var Endings = []string{".csv", ".tsv", ".txt", workbookEnding}

// OpenAll opens files, and the tables directly inside folders. It returns those
// that could be read, with an error that names each that could not.
func OpenAll(ctx context.Context, paths []string) ([]*File, error) {
	var all []string
	for _, path := range paths {
		listing, err := os.ReadDir(path)
		if err != nil {
			all = append(all, path)
		}
		for _, entry := range listing {
			if name := entry.Name(); !entry.IsDir() && !isHidden(name) && slices.Contains(Endings, strings.ToLower(filepath.Ext(name))) {
				all = append(all, filepath.Join(path, name))
			}
		}
	}
	if len(all) == 0 {
		return nil, errors.New("there is no CSV, TSV or XLSX file in that folder")
	}
	files, failures := make([][]*File, len(all)), make([]error, len(all))
	if err := parallel.Each(ctx, len(all), func(ctx context.Context, i int) error {
		files[i], failures[i] = openTables(ctx, all[i])
		return nil
	}); err != nil {
		return nil, err
	}
	return slices.Concat(files...), errors.Join(failures...)
}

// isHidden also covers the lock file that Excel keeps beside an open workbook.
func isHidden(name string) bool { return name[0] == '.' || strings.HasPrefix(name, "~$") }

// Match pairs signal tables with event tables that share their stem, or the only one of each.
// A file with no partner gets a Pair of its own, with the other side nil.
func Match(files []*File) []Pair {
	var pairs []Pair
	var events []*File
	for _, f := range files {
		if LooksLikeSignal(f.Table) {
			pairs = append(pairs, Pair{Signal: f})
		} else {
			events = append(events, f)
		}
	}
	if len(pairs) == 1 && len(events) == 1 {
		pairs[0].Events, events = events[0], nil
	}
	for _, sameFolder := range []bool{true, false} {
		events = slices.DeleteFunc(events, func(f *File) bool {
			i := slices.IndexFunc(pairs, func(p Pair) bool {
				return p.Events == nil && strings.EqualFold(Stem(p.Signal.Path), Stem(f.Path)) &&
					(!sameFolder || filepath.Dir(p.Signal.Path) == filepath.Dir(f.Path))
			})
			if i >= 0 {
				pairs[i].Events = f
			}
			return i >= 0
		})
	}
	for _, f := range events {
		pairs = append(pairs, Pair{Events: f})
	}
	return pairs
}
