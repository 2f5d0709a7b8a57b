// Package fit fits models to recorded animals, and compares them with one another and with a trend. docs/comparing.md has the method.
package fit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"crucis/core/inference"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/parallel"
	"crucis/core/simulate"
)

// What a fit explains.
const (
	Responses     = "responses"
	Choices       = "choices"
	ReactionTimes = "reaction-times" // with their choices
	Scans         = "scans"
)

// Ways to compare.
const (
	ByBIC   = "bic"      // each animal has parameters of its own, and pays for them
	HeldOut = "held-out" // each animal is predicted with parameters fitted to others
)

// TrendName names the rival that knows nothing of learning.
const TrendName = "trend"

// The usual budget of each model for each animal, and its bounds.
const (
	UsualStarts      = 5
	UsualEvaluations = 200
	MaxStarts        = 100
	MaxEvaluations   = 5000
)

// Options say how to fit. The zero value is the usual.
type Options struct {
	Target      string                 `yaml:"target,omitempty"`
	Method      string                 `yaml:"method,omitempty"`
	Starts      int                    `yaml:"starts,omitempty"`
	Evaluations int                    `yaml:"evaluations,omitempty"` // for each start
	Spans       map[string]model.Spans `yaml:"bounds,omitempty"`      // by model
}

// Check reports the first option that makes no sense.
func (o *Options) Check() error {
	if o.Starts < 0 || o.Starts > MaxStarts || o.Evaluations < 0 || o.Evaluations > MaxEvaluations {
		return errors.New("a fit has from 1 to 100 starts, of 1 to 5,000 evaluations each")
	}
	return catalog.CheckSpans(o.Spans)
}

// Problem is a cohort and what to fit to it.
type Problem struct {
	Options
	Replay      simulate.Replay
	Experiences []*simulate.Experience
	// Noun says what the animals are, and Dependent is set if they are not independent, as cells are not.
	Noun      string
	Dependent bool
	// Notes counts what the fit leaves out.
	Notes []string

	targets []target
}

// NewProblem prepares the animals, and fills in the usual options. The options' Target must be set.
func NewProblem(ctx context.Context, options Options, replay simulate.Replay, experiences []*simulate.Experience) (*Problem, error) {
	if err := cmp.Or(options.Check(), replay.Sensor.Check()); err != nil {
		return nil, err
	}
	p := &Problem{Options: options, Replay: replay, Experiences: experiences, targets: make([]target, len(experiences))}
	p.Starts, p.Evaluations = cmp.Or(p.Starts, UsualStarts), cmp.Or(p.Evaluations, UsualEvaluations)
	// Behaviour has no gain to absorb the differences between animals, so each needs its own parameters.
	if p.Method == "" && len(experiences) >= inference.LeastForTest && (p.Target == Responses || p.Target == Scans) {
		p.Method = HeldOut
	}
	if p.Method = cmp.Or(p.Method, ByBIC); p.Method == HeldOut && len(experiences) < 2 {
		return nil, errors.New("holding an animal out takes at least two; compare by BIC")
	}
	notes := make([]string, len(experiences))
	err := parallel.Each(ctx, len(experiences), func(_ context.Context, i int) (err error) {
		if p.targets[i], notes[i], err = newTarget(p.Target, experiences[i], replay.Sensor); err != nil {
			return fmt.Errorf("%s cannot be fitted: %w", experiences[i].Animal.Name, err)
		}
		return nil
	})
	p.Notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	return p, err
}

func (p *Problem) trend(ctx context.Context) (Rival, error) {
	rival, shapes := Rival{Model: TrendName, Animals: make([]Estimate, len(p.targets))}, make([]inference.Shape, len(p.targets))
	err := parallel.Each(ctx, len(p.targets), func(_ context.Context, i int) error {
		rival.Animals[i].Regression, shapes[i] = p.targets[i].trend()
		return nil
	})
	for i, t := range p.targets {
		if r, borrows := t.(*responses); borrows && p.Method == HeldOut && err == nil {
			var others []inference.Shape
			for k, other := range p.Experiences {
				if k != i && other.Animal.Group == p.Experiences[i].Animal.Group {
					others = append(others, shapes[k])
				}
			}
			rival.Animals[i].Regression = r.rival.Borrow(r.y, rival.Animals[i].Regression, others)
		}
	}
	return rival, err
}

// steps is the number of times that fit counts.
func (p *Problem) steps() int {
	if p.Method == HeldOut {
		return len(p.targets)*p.Starts + p.folds()
	}
	return len(p.targets) * p.Starts
}

func (p *Problem) folds() int { return min(len(p.targets), 4) }

// fit gives a model that cannot explain these data a Problem; an error is the end of the context.
func (p *Problem) fit(ctx context.Context, name string, count func()) (Rival, error) {
	m, err := catalog.Find(name)
	if err != nil {
		return Rival{}, err
	}
	rival := Rival{Model: m.Name, Free: model.Spans{}, Animals: make([]Estimate, len(p.targets))}
	for _, parameter := range m.Parameters {
		span, own := p.Spans[m.Name][parameter.Name]
		if !own {
			span = m.FreeSpan(parameter)
		}
		if span.OrUnset = false; span.Varies && parameter.Choices == nil {
			rival.Free[parameter.Name] = span
		}
	}
	s := p.searcher(m, rival.Space())
	for _, name := range s.idle(ctx) {
		if delete(rival.Free, name); p.Spans[m.Name][name].Varies {
			rival.Idle = append(rival.Idle, m.Parameter(name).InSentence())
		}
	}
	s = p.searcher(m, rival.Space())
	if err = s.each(ctx, rival.Animals, count); err == nil && p.Method == HeldOut {
		err = s.holdOut(ctx, rival.Animals, count)
	}
	if failure := (*cannotFit)(nil); errors.As(err, &failure) && ctx.Err() == nil {
		return Rival{Model: m.Name, Problem: failure.Error()}, nil
	}
	return rival, cmp.Or(ctx.Err(), err)
}

// Recall may return an earlier fit of the named rival, in place of making one.
type Recall func(name string, fit func() (Rival, error)) (Rival, error)

// Run fits the replay's models and the trend, and ranks them. recall and progress may be nil.
func (p *Problem) Run(ctx context.Context, recall Recall, progress func(done, total int)) (*Result, error) {
	if recall == nil {
		recall = func(_ string, fit func() (Rival, error)) (Rival, error) { return fit() }
	}
	count := parallel.Counter(len(p.Replay.Models)*p.steps(), progress)
	var rivals []Rival
	for _, name := range slices.Concat(p.Replay.Models, []string{TrendName}) {
		rival, err := recall(name, func() (Rival, error) {
			if name == TrendName {
				return p.trend(ctx)
			}
			return p.fit(ctx, name, count)
		})
		if err != nil {
			return nil, err
		}
		rivals = append(rivals, rival)
	}
	return p.compare(rivals), nil
}

func (p *Problem) compare(rivals []Rival) *Result {
	r := &Result{Options: p.Options, Noun: cmp.Or(p.Noun, "animal"), Tested: !p.Dependent && len(p.targets) >= inference.LeastForTest}
	for _, e := range p.Experiences {
		r.Animals = append(r.Animals, e.Animal.Name)
	}
	var scores [][]float64
	for _, rival := range rivals {
		if rival.Problem != "" {
			r.Failed = append(r.Failed, rival)
		} else {
			r.Rivals, scores = append(r.Rivals, rival), append(scores, rival.Scores())
		}
	}
	r.Contest = inference.Hold(scores)
	return r
}
