package project

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"crucis/core/design"
	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/subject"
	"crucis/plots"
	"crucis/project/importer"
)

// Dataset is a cohort's recordings, and how they are measured.
type Dataset struct {
	Unit      string            `yaml:"unit"` // of the signal
	Simulated bool              `yaml:"simulated,omitempty"`
	Roles     recording.Roles   `yaml:"roles"`
	Windows   signal.Windows    `yaml:"windows"`
	Readouts  []readout.Readout `yaml:"readouts,omitempty"`
	Sessions  []Session         `yaml:"sessions"`
	View      plots.OverlayView `yaml:"view"`
}

// SignalView is the kind of a dataset's view that shows the signal itself.
const SignalView = "signal"

// UnknownUnit labels a signal whose unit nobody has given.
const UnknownUnit = "signal units"

// Session is one imported recording. Sessions of one animal follow one another in the order of the list.
type Session struct {
	Animal     string         `yaml:"animal"`
	SignalFile Source         `yaml:"signal_file"`
	EventsFile Source         `yaml:"events_file"`
	Samples    int            `yaml:"samples"`
	Seconds    float64        `yaml:"seconds"`
	Times      SeriesID       `yaml:"times"`
	Values     SeriesID       `yaml:"values"`
	Events     []StoredEvents `yaml:"events"`
	Notes      []string       `yaml:"notes,omitempty"`
}

// Source is a file that data came from, and how it was read.
type Source struct {
	Name     string           `yaml:"name"`
	Checksum string           `yaml:"sha256"`
	Mapping  importer.Mapping `yaml:"mapping"`
}

// StoredEvents is recording.Events in the project file.
type StoredEvents struct {
	Name       string   `yaml:"name"`
	Count      int      `yaml:"count"`
	Times      SeriesID `yaml:"times"`
	Magnitudes SeriesID `yaml:"magnitudes,omitempty"`
	Durations  SeriesID `yaml:"durations,omitempty"`
}

// NewDataset returns an empty dataset with the usual windows.
func NewDataset(roles recording.Roles) *Dataset {
	return &Dataset{Unit: UnknownUnit, Roles: roles, Windows: signal.DefaultWindows, View: plots.OverlayView{Kind: plots.Overview}}
}

func (p *Project) store(ctx context.Context, animal string, session *recording.Session) (Session, error) {
	var err error
	put := func(values []float64) (id SeriesID) {
		if err == nil {
			id, err = p.putSeries(ctx, values)
		}
		return id
	}
	s := Session{
		Animal: animal, Samples: len(session.Signal.Times), Seconds: session.Alignment().Seconds,
		Times: put(session.Signal.Times), Values: put(session.Signal.Values),
	}
	for _, e := range session.Events {
		s.Events = append(s.Events, StoredEvents{e.Name, len(e.Times), put(e.Times), put(e.Magnitudes), put(e.Durations)})
	}
	return s, err
}

func (p *Project) load(s *Session) (recording.Session, error) {
	var err error
	get := func(id SeriesID) (values []float64) {
		if err == nil {
			values, err = p.series(id)
		}
		return values
	}
	session := recording.Session{Signal: subject.Trace{Times: get(s.Times), Values: get(s.Values)}}
	for _, e := range s.Events {
		session.Events = append(session.Events, recording.Events{
			Name: e.Name, Times: get(e.Times), Magnitudes: get(e.Magnitudes), Durations: get(e.Durations),
		})
	}
	return session, err
}

// Animals names the animals, in order of their first session.
func (d *Dataset) Animals() []string {
	var names []string
	for _, s := range d.Sessions {
		if !slices.Contains(names, s.Animal) {
			names = append(names, s.Animal)
		}
	}
	return names
}

// Count returns how often the named event occurs in all sessions.
func (d *Dataset) Count(event string) int {
	total := 0
	for _, s := range d.Sessions {
		for _, e := range s.Events {
			if recording.SameName(e.Name, event) {
				total += e.Count
			}
		}
	}
	return total
}

// Check reports whether the dataset can be measured.
func (d *Dataset) Check() error {
	if slices.ContainsFunc(d.Sessions, func(s Session) bool { return strings.TrimSpace(s.Animal) == "" }) {
		return errors.New("give every recording an animal's name")
	}
	if err := design.CheckReadouts(d.Readouts, nil); err != nil {
		return err
	}
	return errors.Join(d.Roles.Check(), signal.CheckWindow(d.Windows.Response), signal.CheckWindow(d.Windows.Baseline))
}

// Recorded describes the dataset to its figures.
func (d *Dataset) Recorded() plots.Recorded {
	return plots.Recorded{Types: d.Roles.Types(), Unit: d.Unit, Windows: d.Windows, Readouts: d.Readouts, Simulated: d.Simulated}
}

// Cohort is a dataset's animals with their responses measured.
type Cohort struct {
	Animals []*subject.Subject
	// Notes counts the events that have no response, with the reasons.
	Notes []string
}

// Measure assembles and measures the animals; load supplies each session's data.
func (d *Dataset) Measure(ctx context.Context, load func(session int) (recording.Session, error)) (*Cohort, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	type measured struct {
		animal   *subject.Subject
		excluded []signal.Exclusion
	}
	names, cohort := d.Animals(), &Cohort{}
	err := parallel.Fold(ctx, len(names), func(ctx context.Context, _, index int) (measured, error) {
		var sessions []recording.Session
		for i := range d.Sessions {
			if d.Sessions[i].Animal != names[index] {
				continue
			}
			session, err := load(i)
			if err = errors.Join(err, ctx.Err()); err != nil {
				return measured{}, err
			}
			session.Name = strconv.Itoa(len(sessions) + 1)
			sessions = append(sessions, session)
		}
		animal, err := recording.Assemble(names[index], sessions, d.Roles)
		if err != nil {
			return measured{}, err
		}
		return measured{animal, d.Windows.MeasureAll(animal)}, nil
	}, func(_ int, m measured) {
		cohort.Animals = append(cohort.Animals, m.animal)
		for _, x := range m.excluded {
			cohort.Notes = append(cohort.Notes,
				fmt.Sprintf("%s: %s of %s left out because %v.", m.animal.Name, phrase.Count(x.Count, "event"), x.Event, x.Reason))
		}
	})
	return cohort, err
}

// Cohort returns the measured animals of a stored dataset.
func (p *Project) Cohort(ctx context.Context, d *Dataset) (*Cohort, error) {
	key := keyOf(d.Roles, d.Windows, d.Sessions)
	if cohort, known := p.animals.get(key).(*Cohort); known {
		return cohort, nil
	}
	cohort, err := d.Measure(ctx, func(i int) (recording.Session, error) { return p.load(&d.Sessions[i]) })
	if err == nil {
		p.animals.put(key, cohort)
	}
	return cohort, err
}
