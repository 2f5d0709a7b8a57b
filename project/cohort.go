package project

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/subject"
)

// Cohort is a dataset's animals with their responses measured.
type Cohort struct {
	Animals []*subject.Subject
	// Notes counts what was left out, with the reasons.
	Notes []string
}

// Loader supplies the data of a dataset's session, by its index.
type Loader func(session int) (recording.Session, error)

func (p *Project) loader(d *Dataset) Loader {
	return func(i int) (recording.Session, error) { return p.load(&d.Sessions[i], d.Preprocessing.Control) }
}

// coverage is how much of the signal a cohort must keep.
type coverage struct {
	Reach subject.Window
	// Also names a further event near which the signal is kept.
	Also string
}

// coverage takes in every window in use, rounded outward so that most changes of one need no new cohort.
func (d *Dataset) coverage(shown subject.Window) coverage {
	const step = 3 // seconds
	windows := []*subject.Window{&shown, &d.Windows.Response, &d.Windows.Baseline}
	for i := range d.Readouts {
		for _, s := range d.Readouts[i].Selections() {
			windows = append(windows, s.Window, s.Baseline)
		}
	}
	reach := subject.Window{From: -step, To: 2 * step}
	for _, w := range windows {
		if w != nil {
			reach = subject.Window{From: min(reach.From, step*math.Floor((w.From-0.1)/step)), To: max(reach.To, step*math.Ceil((w.To+0.1)/step))}
		}
	}
	return coverage{Reach: reach}
}

// preprocess leaves out a session's excluded spans and takes the dataset's steps.
func (d *Dataset) preprocess(stored *Session, session *recording.Session) (*signal.Stages, error) {
	stages, err := d.Preprocessing.Apply(signal.Exclude(session.Signal, stored.Excluded), signal.Exclude(session.Control, stored.Excluded))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be preprocessed: %w", d.nameOf(stored), err)
	} else if stored.Samples > 0 && len(stages.Result.Times) == 0 {
		return nil, fmt.Errorf("all of %s is excluded; remove the recording, or shorten the span", d.nameOf(stored))
	}
	for i, note := range stages.Notes {
		stages.Notes[i] = d.nameOf(stored) + ": " + note + "."
	}
	return stages, nil
}

// label is a session's own, or its number among its animal's; several reports whether that has others.
func (d *Dataset) label(s *Session) (label string, several bool) {
	count := 0
	for i := range d.Sessions {
		if d.Sessions[i].Animal == s.Animal {
			if count++; &d.Sessions[i] == s {
				label = cmp.Or(s.Label, strconv.Itoa(count))
			}
		}
	}
	return label, count > 1
}

func (d *Dataset) nameOf(s *Session) string {
	if label, several := d.label(s); several {
		return s.Animal + ", session " + label
	}
	return s.Animal
}

// SessionNames names each session, for a list.
func (d *Dataset) SessionNames() (names []string) {
	for i := range d.Sessions {
		names = append(names, d.nameOf(&d.Sessions[i]))
	}
	return names
}

// assemble preprocesses and joins one animal's sessions. done is called after each.
func (d *Dataset) assemble(ctx context.Context, name string, load Loader, keep coverage, done func()) (animal *subject.Subject, notes []string, err error) {
	assembly := recording.Assemble(name, d.Roles, keep.Reach)
	assembly.Also = keep.Also
	for i := range d.Sessions {
		stored := &d.Sessions[i]
		if stored.Animal != name {
			continue
		}
		session, err := load(i)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, nil, err
		}
		stages, err := d.preprocess(stored, &session)
		if err != nil {
			return nil, nil, err
		}
		session.Name, _ = d.label(stored)
		assembly.Animal.Group, notes = stored.Group, append(notes, stages.Notes...)
		if err := assembly.Add(&session, stages.Result); err != nil {
			return nil, nil, err
		}
		done()
	}
	if len(assembly.Animal.Log.Events) == 0 {
		return nil, nil, fmt.Errorf("%s has none of the events chosen as cues and outcomes", name)
	}
	d.Licking.Count(assembly.Animal)
	return assembly.Animal, notes, nil
}

func (d *Dataset) assembleAll(ctx context.Context, load Loader, keep coverage, progress func(done, total int)) (*Cohort, error) {
	names, cohort, count := d.Animals(), &Cohort{}, parallel.Counter(len(d.Sessions), progress)
	err := parallel.Fold(ctx, len(names), func(ctx context.Context, _, i int) (Cohort, error) {
		animal, notes, err := d.assemble(ctx, names[i], load, keep, count)
		return Cohort{[]*subject.Subject{animal}, notes}, err
	}, func(_ int, one Cohort) {
		cohort.Animals, cohort.Notes = append(cohort.Animals, one.Animals...), append(cohort.Notes, one.Notes...)
	})
	return cohort, err
}

// measured returns copies of the animals, sharing their traces, with their responses under the windows.
func (c *Cohort) measured(windows signal.Windows) *Cohort {
	copied := &Cohort{Notes: slices.Clone(c.Notes)}
	for _, animal := range c.Animals {
		animal = new(*animal)
		copied.Animals = append(copied.Animals, animal)
		for _, x := range windows.MeasureAll(animal) {
			copied.Notes = append(copied.Notes, fmt.Sprintf("%s: %s of %s left out because %v.", animal.Name, phrase.Count(x.Count, "event"), x.Event, x.Reason))
		}
	}
	return copied
}

// Measure returns the measured animals of a dataset that is not stored.
func (d *Dataset) Measure(ctx context.Context, load Loader) (*Cohort, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	cohort, err := d.assembleAll(ctx, load, d.coverage(d.View.SpanUnder(d.Windows)), nil)
	if err != nil {
		return nil, err
	}
	return cohort.measured(d.Windows), nil
}

// largeCohort is the number of samples above which no other cohort is kept in memory beside it.
const largeCohort = 10_000_000

// assembled returns the animals of a stored dataset, before they are measured.
func (p *Project) assembled(ctx context.Context, d *Dataset, keep coverage, progress func(done, total int)) (*Cohort, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	key, samples := keyOf(d.Roles, d.Preprocessing, d.Licking, d.Sessions, keep), 0
	if cohort, known := p.animals.get(key).(*Cohort); known {
		return cohort, nil
	}
	for i := range d.Sessions {
		if samples += d.Sessions[i].Samples; samples > largeCohort {
			p.animals.forget()
			p.replays.forget()
		}
	}
	cohort, err := d.assembleAll(ctx, p.loader(d), keep, progress)
	if err == nil {
		p.animals.put(key, cohort)
	}
	return cohort, err
}

// Cohort returns the measured animals of a stored dataset, with their signal at least over the span around each event.
func (p *Project) Cohort(ctx context.Context, d *Dataset, span subject.Window, progress func(done, total int)) (*Cohort, error) {
	cohort, err := p.assembled(ctx, d, d.coverage(span), progress)
	if err != nil {
		return nil, err
	}
	return cohort.measured(d.Windows), nil
}

// cohortAround is Cohort for an event that the models do not see, which takes the place of all others.
func (p *Project) cohortAround(ctx context.Context, d *Dataset, event string, span subject.Window, progress func(done, total int)) (*Cohort, error) {
	keep := d.coverage(span)
	if keep.Also = event; event == recording.ConsummatoryBout || event == recording.OtherBout {
		keep.Also = d.Licking.Event
	}
	cohort, err := p.assembled(ctx, d, keep, progress)
	if err != nil {
		return nil, err
	}
	around := &Cohort{Notes: cohort.Notes}
	for _, animal := range cohort.Animals {
		around.Animals = append(around.Animals, d.Licking.Around(animal, event))
	}
	windows := d.Windows
	windows.FromCue = 0
	return around.measured(windows), nil
}
