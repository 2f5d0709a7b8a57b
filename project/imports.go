package project

import (
	"context"
	"fmt"
	"slices"

	"crucis/core/recording"
	"crucis/project/importer"
)

func sourcesOf(imported *importer.Imported) (signal, events Source) {
	return Source{imported.Signal.Name, imported.Signal.Checksum, imported.SignalMapping},
		Source{imported.Events.Name, imported.Events.Checksum, imported.EventsMapping}
}

// CheckImports reports whether the dataset could take these recordings, each of the animal at the same index.
func (d *Dataset) CheckImports(animals []string, imports []*importer.Imported) error {
	grown := *d
	grown.Sessions = slices.Clone(d.Sessions)
	for i, imported := range imports {
		s := Session{Animal: animals[i]}
		s.SignalFile, s.EventsFile = sourcesOf(imported)
		for _, earlier := range grown.Sessions {
			if was := earlier.SignalFile; was.Checksum == s.SignalFile.Checksum && was.Mapping.Value == s.SignalFile.Mapping.Value {
				return fmt.Errorf("%s is the same recording as %s of %s, so it would count twice; remove it", s.SignalFile.Name, was.Name, earlier.Animal)
			}
		}
		grown.Sessions = append(grown.Sessions, s)
	}
	if err := grown.Check(); err != nil {
		return err
	}
	for _, imported := range imports {
		if !slices.ContainsFunc(imported.Session.Events, func(e recording.Events) bool {
			role := d.Roles.Find(e.Name)
			return role != nil && role.Kind != recording.Ignored
		}) {
			return fmt.Errorf("%s has no event that is a cue or an outcome; say which are, or remove it", imported.Events.Name)
		}
	}
	return nil
}

// Store writes an import's samples, and returns the session for a dataset to refer to.
func (p *Project) Store(ctx context.Context, animal string, imported *importer.Imported) (Session, error) {
	s, err := p.store(ctx, animal, &imported.Session)
	s.SignalFile, s.EventsFile = sourcesOf(imported)
	s.Notes = imported.Notes
	return s, err
}

// SaveImport saves a dataset with its stored sessions, as one step: in place of the
// item with the given ID or, if that is 0, as a new one with a comparison. It returns the item to show.
func (p *Project) SaveImport(id int64, name string, d *Dataset) (int64, error) {
	if id != 0 {
		item, found := p.Item(id)
		if !found {
			return 0, errGone
		}
		item.Dataset = d
		return id, p.Save("Add recordings", item)
	}
	var comparison Item
	err := p.Do("Import "+name, func(e *Edit) (err error) {
		comparison, err = e.addCompared(Item{Name: name, Dataset: d})
		return err
	})
	return comparison.ID, err
}

// addCompared adds a dataset and returns the comparison added with it.
func (e *Edit) addCompared(dataset Item) (Item, error) {
	if err := e.Add(&dataset); err != nil {
		return Item{}, err
	}
	comparison := NewComparison(dataset)
	err := e.Add(&comparison)
	return comparison, err
}
