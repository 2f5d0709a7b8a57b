// Package contrast finds where models disagree on a design, whether that survives
// their parameters, and how many animals it takes to see it. docs/contrast.md has the method.
package contrast

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/parallel"
	"crucis/core/simulate"
)

// Noise is what separates a recording from a model's responses.
type Noise struct {
	// SD is that from trial to trial, in units of the model's response to an uncued reward.
	SD float64 `yaml:"sd"`
	// Lag is the correlation of one trial's noise with the next's.
	Lag float64 `yaml:"lag"`
	// Gains is the SD of the animals' gains, as a share of their mean.
	Gains float64 `yaml:"gains"`
	// Source says where an estimate came from.
	Source string `yaml:"source,omitempty"`
}

// UsualNoise serves where there are no pilot data.
var UsualNoise = Noise{SD: 1, Lag: 0.3, Gains: 0.3}

// Levels are the multiples of the noise's SD at which power is worked out; the first is the noise as given.
var Levels = []float64{1, 0.5, 2}

// Check reports whether the noise can be simulated.
func (n *Noise) Check() error {
	switch {
	case !(n.SD >= 0.001 && n.SD <= 1000):
		return errors.New("the noise's SD must be from 0.001 to 1,000")
	case !(n.Lag >= -0.95 && n.Lag <= 0.95):
		return errors.New("the correlation from trial to trial must be from −0.95 to 0.95")
	case !(n.Gains >= 0 && n.Gains <= 3):
		return errors.New("the spread of the gains must be from 0 to 3")
	}
	return nil
}

// Options are the user's assumptions. The zero value is the usual ones.
type Options struct {
	Spans map[string]model.Spans `yaml:"ranges,omitempty"` // by model
	Noise *Noise                 `yaml:"noise,omitempty,flow"`
	// Tests is the number of readouts that will be tested, for Holm's correction; 0 is 1.
	Tests int `yaml:"tests,omitempty"`
}

// Assumed returns the noise in use.
func (o *Options) Assumed() Noise { return *cmp.Or(o.Noise, &UsualNoise) }

// Check reports the first assumption that makes no sense.
func (o *Options) Check() error {
	if o.Tests < 0 || o.Tests > MaxQuestions {
		return errors.New("the number of readouts tested must be from 1 to 200")
	}
	return cmp.Or(catalog.CheckSpans(o.Spans), new(o.Assumed()).Check())
}

// Study asks where some models disagree on a design. A single model is set against itself.
type Study struct {
	Design    *design.Design
	Models    []string
	Overrides map[string]model.Settings // held in every draw, unless they also vary
	Options
	Seed uint64
	// Effort, if set, replaces the usual one of the reported batch.
	Effort Effort
}

// Effort is the size of a batch of simulations.
type Effort struct {
	Sets      int // of parameters, for each model
	Schedules int // on which each set runs
}

// efforts returns those of the batch that ranks and the one that reports.
// Where models choose, a run is a single animal, so there are fewer sets and many more runs.
func (s *Study) efforts() (ranking, reporting Effort) {
	ranking, reporting = Effort{200, 1}, Effort{200, 3}
	if s.Design.HasChoices() {
		ranking, reporting = Effort{20, 25}, Effort{40, 100}
	}
	return ranking, cmp.Or(s.Effort, reporting)
}

func (s *Study) job() *simulate.Job {
	return &simulate.Job{Design: s.Design, Models: s.Models, Overrides: s.Overrides, Runs: 1, Seed: s.Seed}
}

// Check reports what is wrong with the study.
func (s *Study) Check() error {
	if len(s.Models) == 0 {
		return errors.New("tick at least two models to tell apart")
	}
	return cmp.Or(s.job().Check(), s.Options.Check())
}

// The purposes for which a study draws random numbers, each from a seed of its own.
const (
	forRanking = iota + 1
	forReporting
	forTrials
	forRecovery
	forSearch
)

func (s *Study) seedFor(purpose uint64) uint64 { return model.Random(s.Seed, purpose<<32).Uint64() }

// Result is a finished study.
type Result struct {
	Noise  Noise
	Alpha  float64
	Effort Effort
	// Questions has the design's own first. Skipped says why others are missing.
	Questions []Question
	Skipped   []string
	// Samples is the reported batch, by model.
	Samples []*Sample
	// Findings runs from the most telling to the least, as the first batch ranked them.
	Findings []Finding
}

// Run ranks every question for every pair of models on one batch, and reports on a fresh one.
func (s *Study) Run(ctx context.Context, progress func(done, total int)) (*Result, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	ranking, reporting := s.efforts()
	r := &Result{Noise: s.Assumed(), Alpha: s.alpha(), Effort: reporting}
	r.Questions, r.Skipped = Menu(s.Design)
	count := parallel.Counter(len(s.contenders())*(ranking.Sets*ranking.Schedules+reporting.Sets*reporting.Schedules), progress)
	first, err := s.simulate(ctx, r.Questions, ranking, s.seedFor(forRanking), count)
	if err == nil {
		r.Samples, err = s.simulate(ctx, r.Questions, reporting, s.seedFor(forReporting), count)
	}
	if err != nil {
		return nil, err
	}
	r.Findings = findings(r.Questions, first, r.Alpha)
	slices.SortStableFunc(r.Findings, moreTelling)
	for i, f := range r.Findings {
		r.Findings[i] = judge(r.Questions, r.Samples, f.Question, f.Pair, r.Alpha)
		r.Findings[i].foreseen = f.Animals
	}
	r.noteUnanswered()
	return r, nil
}

// contenders lists the models, of which a single one appears twice.
func (s *Study) contenders() []string {
	if len(s.Models) == 1 {
		return []string{s.Models[0], s.Models[0]}
	}
	return s.Models
}

func (s *Study) simulate(ctx context.Context, questions []Question, effort Effort, seed uint64, count func()) ([]*Sample, error) {
	samples, err := s.draw(ctx, effort.Sets, seed)
	if err != nil {
		return nil, err
	}
	return s.measure(ctx, questions, samples, effort.Schedules, seed, count)
}

// noteUnanswered drops the findings for which a model has no value, and says why.
func (r *Result) noteUnanswered() {
	for _, sample := range r.Samples {
		for q, reason := range sample.Reasons {
			note := r.Questions[q].Name + " is left out for " + sample.Model.Title + ": " + reason + "."
			if r.Questions[q].Own && sample.Problem == "" && sample.Stance(q).Sets == 0 && !slices.Contains(r.Skipped, note) {
				r.Skipped = append(r.Skipped, note)
			}
		}
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return f.Verdict == "" })
}
