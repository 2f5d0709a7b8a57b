package project

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/project/importer"
)

// Session is one imported recording. Sessions of one animal follow one another in the order of the list.
type Session struct {
	Animal string `yaml:"animal"`
	Group  string `yaml:"group,omitempty"`
	Label  string `yaml:"label,omitempty"`
	// Excluded lists the spans that the user has left out, in seconds on the signal's clock.
	Excluded []subject.Window `yaml:"excluded,omitempty,flow"`

	// The rest is set by the import, and never changed.
	Key      string    `yaml:"key,omitempty"` // see importer.Recording.Key
	Sources  []Source  `yaml:"sources,omitempty"`
	Imported time.Time `yaml:"imported,omitempty"`
	Clocks   string    `yaml:"clocks,omitempty"` // how they were aligned
	Notes    []string  `yaml:"notes,omitempty"`
	Samples  int       `yaml:"samples"`
	Seconds  float64   `yaml:"seconds"`
	Spikes   bool      `yaml:"spikes,omitempty"`
	Untimed  bool      `yaml:"untimed,omitempty"`

	Signal  StoredTrace    `yaml:"signal,omitempty"`
	Control StoredTrace    `yaml:"control,omitempty"`
	Events  []StoredEvents `yaml:"events"`
	// Occurrences holds, for each of Events in turn, its times and then each of its attributes.
	Occurrences SeriesID `yaml:"occurrences"`

	row string // the key under which it was read from the file
}

// Source is a file that data came from, and how it was read.
type Source struct {
	Name     string           `yaml:"name"`
	Checksum string           `yaml:"sha256"`
	Mapping  importer.Mapping `yaml:"mapping,flow"`
}

// StoredTrace is subject.Trace in the project file. Its gaps are pairs of times.
type StoredTrace struct {
	Times  SeriesID `yaml:"times,omitempty"`
	Values SeriesID `yaml:"values,omitempty"`
	Gaps   SeriesID `yaml:"gaps,omitempty"`
}

// StoredEvents describes one named event of a session.
type StoredEvents struct {
	Name    string                `yaml:"name"`
	Count   int                   `yaml:"count"`
	With    []recording.Attribute `yaml:"with,omitempty,flow"`
	Offered []string              `yaml:"offered,omitempty,flow"`
}

// describe returns what is known of a session without storing its numbers, and those of its events.
func describe(session *recording.Session) (s Session, occurrences []float64) {
	s = Session{Label: session.Name, Samples: len(session.Signal.Times), Seconds: session.Alignment().Seconds, Spikes: session.Signal.Spikes}
	for _, e := range session.Events {
		stored := StoredEvents{e.Name, len(e.Times), slices.Sorted(maps.Keys(e.With)), e.Offered}
		occurrences = append(occurrences, e.Times...)
		for _, a := range stored.With {
			occurrences = append(occurrences, e.With[a]...)
		}
		s.Events = append(s.Events, stored)
	}
	return s, occurrences
}

func (p *Project) store(ctx context.Context, animal string, session *recording.Session) (Session, error) {
	var err error
	put := func(values []float64) (id SeriesID) {
		if err == nil {
			id, err = p.putSeries(ctx, values)
		}
		return id
	}
	s, occurrences := describe(session)
	var gaps []float64
	for _, gap := range session.Signal.Gaps {
		gaps = append(gaps, gap.From, gap.To)
	}
	s.Animal, s.Imported, s.Occurrences = animal, time.Now().UTC().Truncate(time.Second), put(occurrences)
	s.Signal = StoredTrace{put(session.Signal.Times), put(session.Signal.Values), put(gaps)}
	if s.Control = (StoredTrace{Times: s.Signal.Times, Values: put(session.Control.Values)}); !slices.Equal(session.Control.Times, session.Signal.Times) {
		s.Control.Times = put(session.Control.Times)
	}
	return s, err
}

// load reads a session, with its control if that is wanted.
func (p *Project) load(s *Session, control bool) (recording.Session, error) {
	var err error
	get := func(id SeriesID) (values []float64) {
		if err == nil {
			values, err = p.series(id)
		}
		return values
	}
	session := recording.Session{Signal: subject.Trace{Times: get(s.Signal.Times), Values: get(s.Signal.Values), Spikes: s.Spikes}}
	for gap := range slices.Chunk(get(s.Signal.Gaps), 2) {
		session.Signal.Gaps = append(session.Signal.Gaps, subject.Window{From: gap[0], To: gap[len(gap)-1]})
	}
	if control {
		if session.Control = (subject.Trace{Times: session.Signal.Times, Values: get(s.Control.Values)}); s.Control.Times != s.Signal.Times {
			session.Control.Times = get(s.Control.Times)
		}
	}
	numbers := get(s.Occurrences)
	for _, stored := range s.Events {
		if stored.Count < 0 || stored.Count*(1+len(stored.With)) > len(numbers) {
			return session, errors.Join(err, errDamagedCopy)
		}
		next := func() (column []float64) {
			column, numbers = numbers[:stored.Count:stored.Count], numbers[stored.Count:]
			return column
		}
		e := recording.Events{Name: stored.Name, Times: next(), Offered: stored.Offered}
		for _, a := range stored.With {
			e.Add(a, next()...)
		}
		session.Events = append(session.Events, e)
	}
	return session, err
}
