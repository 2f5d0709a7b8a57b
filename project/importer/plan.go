package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"crucis/core/design"
	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/project/importer/format"
)

// Recipe is the answers that serve any files of the same kinds.
type Recipe struct {
	// Mappings is keyed by File.Kind.
	Mappings map[string]*Mapping `yaml:"mappings,omitempty"`
	Naming   Naming              `yaml:"naming,omitempty"`
	Clock    Clock               `yaml:"clock,omitempty"`
}

// Mapping returns how a file is read.
func (r *Recipe) Mapping(f *File) *Mapping { return cmp.Or(r.Mappings[f.Kind()], &f.Guess) }

// Edit is the answers for one recording. What is empty is worked out.
type Edit struct {
	Animal, Group, Session string
	// Events is the ID of the part that holds its events, or OwnEvents.
	Events string
	// Offset is the time on the signal's clock at which the events' clock read 0.
	Offset *float64
	// Typed holds further events, as a table, on the signal's clock.
	Typed   string
	Removed bool
}

// OwnEvents says that a recording takes no other file's events.
const OwnEvents = "(own)"

// Answers is all that has been said about some files.
type Answers struct {
	Recipe
	Edits map[string]Edit // by Recording.ID
	// Whole keeps every sample in memory, where a plan otherwise keeps an outline and reads the files again.
	Whole bool
}

// Plan is what an import would bring in. It is not changed once made.
type Plan struct {
	Recordings []*Recording
	// Readings holds the outcome for each file, and Logs the parts that have events and no signal.
	Readings map[*File]*Reading
	Logs     []*Part
	Notes    []string
}

// Reading is a file under a mapping.
type Reading struct {
	Parts []*Part
	Err   error
	asked Mapping
	thin  bool
}

// Survey reads what has changed since an earlier plan, which may be nil, and sorts the files into recordings.
func Survey(ctx context.Context, files []*File, a *Answers, earlier *Plan, progress func(done, total int)) (*Plan, error) {
	plan := &Plan{Readings: map[*File]*Reading{}}
	err := parallel.Fold(ctx, len(files), func(ctx context.Context, _, i int) (*Reading, error) {
		r := &Reading{asked: *a.Mapping(files[i])}
		if earlier != nil && earlier.Readings[files[i]].serves(r.asked) {
			return earlier.Readings[files[i]], nil
		}
		if r.Parts, r.Err = files[i].Read(ctx, &r.asked); !a.Whole {
			r.lighten()
		}
		return r, ctx.Err()
	}, func(i int, r *Reading) {
		plan.Readings[files[i]] = r
		progress(i+1, len(files))
	})
	if err != nil {
		return nil, err
	}
	plan.pair(files, a)
	if err := parallel.Each(ctx, len(plan.Recordings), func(_ context.Context, i int) error {
		r := plan.Recordings[i]
		r.Session, r.Err = r.join(r.Signal)
		return nil
	}); err != nil {
		return nil, err
	}
	plan.findRepeats()
	return plan, nil
}

// serves reports whether the reading holds under another mapping: choosing among its channels changes nothing in it.
func (r *Reading) serves(m Mapping) bool {
	if r == nil {
		return false
	}
	for _, pair := range [][2]*string{{&m.Signal, &r.asked.Signal}, {&m.Control, &r.asked.Control}} {
		if name := *pair[0]; r.Err == nil && (m.Layout != Samples || name == "" || r.Parts[0].channel(name) != nil) {
			*pair[0] = *pair[1]
		}
	}
	return reflect.DeepEqual(m, r.asked)
}

// lighten replaces each long trace by its ends, and its lowest and highest samples in each of some hundred stretches.
func (r *Reading) lighten() {
	const stretches = 600
	for _, p := range r.Parts {
		p.Channels = slices.Clone(p.Channels)
		for k := range p.Channels {
			c := &p.Channels[k]
			whole, n := c.Trace, len(c.Times)
			if n <= 4*stretches {
				continue
			}
			c.Trace, r.thin = subject.Trace{Step: whole.Step, Times: []float64{whole.Times[0]}, Values: []float64{whole.Values[0]}}, true
			for i := range stretches {
				from, values := i*n/stretches, whole.Values[i*n/stretches:(i+1)*n/stretches]
				low, high := floats.MinIdx(values), floats.MaxIdx(values)
				c.Add(whole.Times[from+min(low, high)], values[min(low, high)])
				c.Add(whole.Times[from+max(low, high)], values[max(low, high)])
			}
			c.Add(whole.Times[n-1], whole.Values[n-1])
		}
	}
}

// cells lists the part's events that could each be one cell's spikes.
func (p *Part) cells(m *Mapping) (names []string) {
	for _, is := range []func(*format.Events) bool{
		func(e *format.Events) bool { return e.Spikes },
		func(e *format.Events) bool { return m.Time != "" && slices.Contains(m.Lists, e.Name) },
		func(*format.Events) bool { return true },
	} {
		for i := range p.Events {
			if is(&p.Events[i]) {
				names = append(names, p.Events[i].Name)
			}
		}
		if names != nil {
			break
		}
	}
	return names
}

// sources divides the parts into those with a signal and those with only events.
func (plan *Plan) sources(files []*File, a *Answers) (signals, logs []*source) {
	for _, f := range files {
		m := a.Mapping(f)
		for _, p := range plan.Readings[f].Parts {
			switch s := newSource(p, ""); {
			case m.Signal == EveryCell:
				for _, cell := range p.cells(m) {
					signals = append(signals, newSource(p, cell))
				}
			case m.Signal != NoSignal && (p.Channels != nil || m.Signal != ""):
				signals = append(signals, s)
			case p.Events != nil:
				logs, plan.Logs = append(logs, s), append(plan.Logs, p)
			}
		}
	}
	return signals, logs
}

func (plan *Plan) pair(files []*File, a *Answers) {
	signals, logs := plan.sources(files, a)
	gone := func(s *source) bool { return a.Edits[s.id()].Removed }
	signals, logs = slices.DeleteFunc(signals, gone), slices.DeleteFunc(logs, gone)
	partners := match(slices.DeleteFunc(slices.Clone(signals), func(s *source) bool { return s.Untimed || a.Edits[s.id()].Events != "" }),
		slices.DeleteFunc(slices.Clone(logs), func(s *source) bool { return s.Untimed }))
	used, usedFiles := map[*source]bool{}, map[*File]bool{}
	for _, s := range signals {
		if i := slices.IndexFunc(logs, func(e *source) bool { return e.ID() == a.Edits[s.id()].Events }); i >= 0 {
			partners[s] = logs[i]
		}
		if e := partners[s]; e != nil {
			used[e], usedFiles[e.File] = true, true
		}
		plan.add(s, partners[s], a)
	}
	spare := map[*File]int{}
	for _, e := range logs {
		if !used[e] && usedFiles[e.File] {
			spare[e.File]++
		} else if !used[e] {
			plan.add(e, nil, a).lonely = len(signals) > 0
		}
	}
	for _, f := range files {
		if spare[f] > 0 {
			plan.Notes = append(plan.Notes, fmt.Sprintf("%s: %s left out for lack of a signal.", f.Name, phrase.Count(spare[f], "other recording")))
		}
	}
	plan.order()
}

func (plan *Plan) add(s, events *source, a *Answers) *Recording {
	r := &Recording{ID: s.id(), Signal: s.Part, cell: s.cell, mapping: *a.Mapping(s.File), clock: a.Clock, edit: a.Edits[s.id()], Labels: s.Labels}
	other, path := format.Labels{}, s.File.Path
	if events != nil {
		r.Events, r.eventsMapping, other = events.Part, *a.Mapping(events.File), events.Labels
	}
	r.Animal = cmp.Or(namePart(path, a.Naming.Animal), other.Animal, s.Animal, entity(path, "sub"))
	named, dated := splitStem(s.stem, path)
	if _, sheet := splitSheet(path); sheet != "" && s.Animal != "" && s.File.isTable {
		dated = sheet
	}
	r.Labels.Session = cmp.Or(r.edit.Session, namePart(path, a.Naming.Session), s.Session, other.Session, entity(path, "ses"), dated)
	if r.Animal == "" { // two files of one name are not taken for one animal's sessions unasked
		var taken []string
		for _, earlier := range plan.Recordings {
			if earlier.Signal.File != s.File && (dated == "" || earlier.Labels.Session == r.Labels.Session) {
				taken = append(taken, earlier.Animal)
			}
		}
		r.Animal = design.Unused(named, taken)
	}
	r.Animal = cmp.Or(r.edit.Animal, strings.TrimSpace(r.Animal+" "+s.cell))
	r.Group = cmp.Or(r.edit.Group, namePart(path, a.Naming.Group), s.Group, other.Group)
	plan.Recordings = append(plan.Recordings, r)
	return r
}

// order puts each animal's sessions in the order of their starts or else their labels, within the places that they hold.
func (plan *Plan) order() {
	places := map[string][]int{}
	for i, r := range plan.Recordings {
		places[r.Animal] = append(places[r.Animal], i)
	}
	for _, own := range places {
		sessions := pick(plan.Recordings, own, len(plan.Recordings))
		dated := !slices.ContainsFunc(sessions, func(r *Recording) bool { return r.Start.IsZero() })
		slices.SortStableFunc(sessions, func(a, b *Recording) int {
			if dated && !a.Start.Equal(b.Start) {
				return a.Start.Compare(b.Start)
			}
			return phrase.CompareNames(a.Labels.Session, b.Labels.Session)
		})
		for k, i := range own {
			plan.Recordings[i] = sessions[k]
		}
	}
}

func (plan *Plan) findRepeats() {
	first := map[string]*Recording{}
	for _, r := range plan.Recordings {
		if earlier := first[r.Key()]; earlier == nil {
			first[r.Key()] = r
		} else if r.Err == nil {
			r.Err = fmt.Errorf("%s is the same recording as %s, so it would count twice; remove one", r.Signal.Name(), earlier.Signal.Name())
		}
	}
}

// Problem returns the first reason why the plan cannot be carried out.
func (plan *Plan) Problem(files []*File) error {
	for _, f := range files {
		if err := plan.Readings[f].Err; err != nil {
			return err
		}
	}
	for _, r := range plan.Recordings {
		if r.Err != nil {
			return r.Err
		}
	}
	if len(plan.Recordings) == 0 {
		return errors.New("there is nothing to import")
	}
	return nil
}

// Roles returns the roles that have been given, followed by a guess for each event that is new.
func (plan *Plan) Roles(given recording.Roles) recording.Roles {
	roles, known := slices.Clone(given), map[string]bool{}
	for _, role := range roles {
		known[recording.NameKey(role.Event)] = true
	}
	var fresh recording.Roles
	for _, r := range plan.Recordings {
		for _, e := range r.Session.Events {
			if key := recording.NameKey(e.Name); !known[key] {
				known[key], fresh = true, append(fresh, GuessRole(e.Name, r.Roles()))
			}
		}
	}
	slices.SortStableFunc(fresh, func(a, b recording.Role) int { return phrase.CompareNames(a.Event, b.Event) })
	return append(roles, fresh...)
}

// Load hands the whole of each of some recordings to keep, by its index among them, from several goroutines.
func (plan *Plan) Load(ctx context.Context, recordings []*Recording, keep func(ctx context.Context, index int, s *recording.Session) error) error {
	var files []*File
	byFile := map[*File][]int{}
	for i, r := range recordings {
		if byFile[r.Signal.File] == nil {
			files = append(files, r.Signal.File)
		}
		byFile[r.Signal.File] = append(byFile[r.Signal.File], i)
	}
	return parallel.Each(ctx, len(files), func(ctx context.Context, k int) (err error) {
		reading := plan.Readings[files[k]]
		parts := reading.Parts
		if reading.thin {
			if parts, err = files[k].Read(ctx, &reading.asked); err != nil {
				return err
			}
		}
		for _, i := range byFile[files[k]] {
			r := *recordings[i]
			session, err := r.join(parts[slices.Index(reading.Parts, r.Signal)])
			if err != nil {
				return err
			} else if err := keep(ctx, i, &session); err != nil {
				return err
			}
		}
		return nil
	})
}
