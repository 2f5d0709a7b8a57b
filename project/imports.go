package project

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"crucis/core/parallel"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/subject"
	"crucis/project/export"
	"crucis/project/importer"
)

// complete adds to a session what the import knows of it.
func (d *Dataset) complete(s Session, r *importer.Recording) Session {
	s.Animal, s.Group, s.Key, s.Clocks, s.Notes, s.Untimed = r.Animal, r.Group, r.Key(), r.Clocks(), r.Notes, r.Signal.Untimed
	if i := slices.IndexFunc(d.Sessions, func(earlier Session) bool { return earlier.Animal == s.Animal }); i >= 0 && s.Group == "" {
		s.Group = d.Sessions[i].Group
	}
	for _, part := range []*importer.Part{r.Signal, r.Events} {
		if part != nil {
			s.Sources = append(s.Sources, Source{part.Name(), part.File.Checksum, *d.Import.Mapping(part.File)})
		}
	}
	return s
}

// Outline returns the dataset as it would be with these recordings, none of whose numbers are stored.
func (d *Dataset) Outline(recordings []*importer.Recording) *Dataset {
	grown := *d
	grown.Sessions = slices.Clone(d.Sessions)
	for _, r := range recordings {
		s, _ := describe(&r.Session)
		grown.Sessions = append(grown.Sessions, d.complete(s, r))
	}
	return &grown
}

// Holds returns the name of the session that has the same data as a recording, or "".
func (d *Dataset) Holds(r *importer.Recording) string {
	if i := slices.IndexFunc(d.Sessions, func(s Session) bool { return s.Key == r.Key() }); i >= 0 {
		return d.nameOf(&d.Sessions[i])
	}
	return ""
}

// CheckImports reports whether the dataset could take these recordings.
func (d *Dataset) CheckImports(recordings []*importer.Recording) error {
	if err := d.Outline(recordings).Check(); err != nil {
		return err
	}
	for _, r := range recordings {
		switch {
		case d.Holds(r) != "":
			return fmt.Errorf("%s is the same recording as %s, so it would count twice; remove it", r.Signal.Name(), d.Holds(r))
		case d.Preprocessing.Control && len(r.Session.Control.Times) == 0:
			return fmt.Errorf("%s has no control channel, and the preprocessing needs one; choose it", r.Signal.Name())
		case !slices.ContainsFunc(r.Session.Events, func(e recording.Events) bool { return cmp.Or(d.Roles.Find(e.Name), &ignored).Kind != recording.Ignored }):
			return fmt.Errorf("%s has no event that is a cue or an outcome; say which are, or remove it", cmp.Or(r.Events, r.Signal).Name())
		}
	}
	return nil
}

var ignored = recording.Role{Kind: recording.Ignored}

// Suit gives a new dataset the settings that its first recordings call for.
func (d *Dataset) Suit(recordings []*importer.Recording) {
	first := &recordings[0].Session
	d.Unit, d.Noun, d.Preprocessing, d.Windows = cmp.Or(recordings[0].Unit, UnknownUnit), "", signal.Preprocessing{}, signal.DefaultWindows
	if d.Unit == "%" {
		d.Unit = "ΔF/F, %"
	}
	switch step := signal.Step(&first.Signal); {
	case first.Signal.Spikes:
		d.Noun = CellNoun
	case step > 0.5: // a scanner's volumes
		d.Windows.Response, d.Windows.Baseline = subject.Window{From: 4, To: 4 + math.Ceil(max(4, step))}, subject.Window{From: -math.Ceil(2 * step)}
	case len(first.Control.Times) > 0:
		if d.Preprocessing = (signal.Preprocessing{Bleaching: signal.Exponentials, Control: true, Scale: signal.DFF}); step < 1.0/25 {
			d.Preprocessing.LowPass = 10
		}
	}
	var names []string
	for _, e := range first.Events {
		names = append(names, e.Name)
	}
	d.Licking.Event = importer.GuessLicks(names)
}

// Store writes the numbers of a plan's recordings, and adds their sessions to the dataset.
func (p *Project) Store(ctx context.Context, d *Dataset, plan *importer.Plan, progress func(done, total int)) error {
	sessions, count := make([]Session, len(plan.Recordings)), parallel.Counter(len(plan.Recordings), progress)
	err := plan.Load(ctx, plan.Recordings, func(ctx context.Context, i int, whole *recording.Session) error {
		s, err := p.store(ctx, "", whole)
		sessions[i] = d.complete(s, plan.Recordings[i])
		count()
		return err
	})
	if err == nil {
		d.Sessions = append(d.Sessions, sessions...)
	}
	return err
}

// SaveImport saves a dataset with its stored sessions, as one step: in place of the item with the given ID or,
// if that is 0, as a new one, with a comparison if models can be laid over it. It returns the item to show.
func (p *Project) SaveImport(id int64, name string, d *Dataset) (int64, error) {
	if id != 0 {
		item, found := p.Item(id)
		if !found {
			return 0, errGone
		}
		item.Dataset = d
		return id, p.Save("Add recordings", item)
	}
	shown := Item{Name: name, Dataset: d}
	d.View.Kind = d.Kinds()[0].Name
	err := p.Do("Import "+name, func(e *Edit) (err error) {
		if err = e.Add(&shown); err != nil || d.Untimed() || !d.Recorded().Traces {
			return err
		}
		shown = NewComparison(shown)
		return e.Add(&shown)
	})
	return shown.ID, err
}

// RecipeEnding ends the name of a file that holds a dataset's answers and settings.
const RecipeEnding = ".recipe"

// WriteRecipe writes everything about a dataset but its recordings.
func WriteRecipe(path string, d Dataset) error {
	d.Simulated = false
	return export.File(path, func(w io.Writer) error { return yaml.NewEncoder(w).Encode(d) })
}

// ReadRecipe returns an empty dataset with the settings in a file.
func ReadRecipe(path string) (*Dataset, error) {
	text, err := importer.ReadFile(path, 1<<20)
	if err != nil {
		return nil, err
	}
	d, decoder := NewDataset(nil), yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err = decoder.Decode(d); err == nil {
		err = d.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a recipe that this Crucis can use (%w); save it again from the import or the dataset", filepath.Base(path), err)
	}
	return d, nil
}
