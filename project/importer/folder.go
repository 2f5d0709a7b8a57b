package importer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/project/importer/format"
)

var endings = []string{".csv", ".tsv", ".htsv", ".txt", workbookEnding, ".ppd", ".npy", ".mat", ".nwb", ".doric", ".h5", ".hdf5", ".tsq", ".med"}

// CanOpen reports whether a file looks like one that can be imported. Med-PC's have no ending of their own.
func CanOpen(path string) bool {
	name := filepath.Base(path)
	return name[0] != '.' && !strings.HasPrefix(name, "~$") && // Excel keeps such a lock beside an open workbook
		(slices.Contains(endings, strings.ToLower(filepath.Ext(name))) || format.IsMedPC(headOf(path)))
}

const (
	// maxFiles bounds one import.
	maxFiles = 5000
	// keptBytes is how much of the files stays in memory. The rest are read again when they are needed.
	keptBytes = 48 << 20
)

// list returns the files among the paths, and those that can be opened anywhere within the folders.
func list(ctx context.Context, paths []string) (all []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			all = append(all, path)
			continue
		}
		first := len(all)
		err = errors.Join(err, filepath.WalkDir(path+string(filepath.Separator), func(inner string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || ctx.Err() != nil:
				return errors.Join(err, ctx.Err())
			case len(all) > maxFiles:
				return fs.SkipAll
			case entry.IsDir() && entry.Name()[0] == '.' && filepath.Clean(inner) != filepath.Clean(path):
				return fs.SkipDir
			case !entry.IsDir() && CanOpen(inner):
				all = append(all, inner)
			}
			return nil
		}))
		slices.SortStableFunc(all[first:], phrase.CompareNames)
	}
	if len(all) > maxFiles {
		return nil, fmt.Errorf("there are over %s files; import one cohort's folder at a time", phrase.Whole(maxFiles))
	} else if len(all) == 0 && err == nil {
		err = errors.New("there is no recording, log or table in that folder")
	}
	return all, err
}

// OpenAll opens files and folders. It returns the files that could be read, with an error that names each that could not.
func OpenAll(ctx context.Context, paths []string, progress func(done, total int)) ([]*File, error) {
	all, failure := list(ctx, paths)
	type opened struct {
		files []*File
		err   error
	}
	var files []*File
	var kept atomic.Int64
	err := parallel.Fold(ctx, len(all), func(ctx context.Context, _, i int) (opened, error) {
		files, err := openSheets(ctx, all[i])
		if len(files) == 1 && kept.Add(files[0].size) > keptBytes && headOf(all[i]) != "" {
			files[0].table, files[0].contents = nil, nil
		}
		return opened{files, err}, ctx.Err()
	}, func(i int, o opened) {
		files, failure = append(files, o.files...), errors.Join(failure, o.err)
		progress(i+1, len(all))
	})
	if err != nil {
		return nil, err
	}
	return files, failure
}
