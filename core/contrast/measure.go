package contrast

import (
	"cmp"
	"context"
	"math"
	"slices"

	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/parallel"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/core/subject"
)

const (
	// pairsOfAnimals get each schedule, with noise of their own.
	pairsOfAnimals = 50
	// poolFactor is how many more schedules there are than one set meets.
	poolFactor = 4
	// mostEffect stands for the d of a readout that does not vary at all.
	mostEffect = 100
)

// cohort is one group of a design, ready for many parameter sets.
type cohort struct {
	*simulate.Arena
	study     *Study
	questions []Question
	tape      readout.Tape
	seed      uint64
	request   model.Request
	pool      []*stage // nil where models choose, so that each run is a stage of its own
}

// stage is a log with the questions prepared on it; nil for those that are not asked of it.
type stage struct {
	log      *eventlog.Log
	noisy    []*readout.Noisy
	problems []error
}

func (s *Study) cohorts(ctx context.Context, questions []Question, schedules int, seed uint64) ([]*cohort, error) {
	events := 0.0
	for i := range s.Design.Groups {
		events = max(events, s.Design.Groups[i].Expect().Events)
	}
	tape := readout.NewTape(model.Random(seed, 1<<40), s.Assumed().Lag, int(events))
	cohorts := make([]*cohort, len(s.Design.Groups))
	for i := range cohorts {
		c := &cohort{Arena: simulate.NewArena(&s.Design.Groups[i], seed), study: s, questions: questions, tape: tape, seed: seed + uint64(i)}
		job := s.job()
		for q := range questions {
			if c.asks(q) {
				job.Readouts = append(job.Readouts, questions[q].Readout)
			}
		}
		if cohorts[i], c.request = c, job.Request(s.Models[0], c.Group.Name); c.Group.Choices() != nil {
			continue
		}
		c.pool = make([]*stage, poolFactor*schedules)
		if err := parallel.Each(ctx, len(c.pool), func(_ context.Context, k int) error {
			c.pool[k] = c.prepare(c.Schedule(nil, k), k, pairsOfAnimals)
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return cohorts, nil
}

func (c *cohort) asks(q int) bool {
	return c.questions[q].Group == c.Group.Name || c.questions[q].Versus == c.Group.Name
}

func (c *cohort) copies(log *eventlog.Log, run, pairs int) *readout.Copies {
	return c.tape.Copies(model.Random(^c.seed, uint64(run)), log, pairs, c.study.Assumed().Gains)
}

func (c *cohort) prepare(log *eventlog.Log, run, pairs int) *stage {
	st := &stage{log: log, noisy: make([]*readout.Noisy, len(c.questions)), problems: make([]error, len(c.questions))}
	copies := c.copies(log, run, pairs)
	for q := range c.questions {
		if c.asks(q) {
			st.noisy[q], st.problems[q] = c.questions[q].Readout.Noisy(copies)
		}
	}
	return st
}

// run takes one set through a schedule.
func (c *cohort) run(ctx context.Context, m *model.Model, settings model.Settings, run int, buffer *model.Buffer) (*subject.Subject, error) {
	request := c.request
	if request.Settings, request.Run, request.Buffer = settings, uint64(run), buffer; c.pool == nil {
		return c.Run(ctx, m, nil, request)
	}
	return c.Run(ctx, m, c.pool[run%len(c.pool)].log, request)
}

// moments sums the values of one readout over animals, as differences from its reference.
type moments struct{ animals, n, sum, squares float64 }

func (m *moments) add(value float64) {
	if m.animals++; !math.IsNaN(value) {
		m.n, m.sum, m.squares = m.n+1, m.sum+value, m.squares+value*value
	}
}

// meanVariance is NaN unless most animals have a value.
func (m *moments) meanVariance() (mean, variance float64) {
	if m.n < 2 || 2*m.n < m.animals {
		return math.NaN(), math.NaN()
	}
	mean = m.sum / m.n
	return mean, max(0, m.squares-m.sum*mean) / (m.n - 1)
}

// effect is Cohen's d of one group against 0 or, if there is one, against another.
func effect(own, other *moments) float64 {
	mean, variance := own.meanVariance()
	if other != nil {
		otherMean, otherVariance := other.meanVariance()
		mean, variance = mean-otherMean, (variance+otherVariance)/2
	}
	if math.Abs(mean) < 1e-12 {
		return 0
	}
	return min(max(mean/math.Sqrt(variance), -mostEffect), mostEffect)
}

// tally is what one set gave.
type tally struct {
	effects [][3]float64
	reasons []error
	problem error
}

// measure returns the samples with the effects that their sets predict.
func (s *Study) measure(ctx context.Context, questions []Question, drawn []*Sample, schedules int, seed uint64, count func()) ([]*Sample, error) {
	cohorts, err := s.cohorts(ctx, questions, schedules, seed)
	if err != nil {
		return nil, err
	}
	samples, buffers := make([]*Sample, len(drawn)), make([]model.Buffer, parallel.Workers())
	for i, from := range drawn {
		sample := new(*from)
		samples[i], sample.Sets, sample.Reasons = sample, nil, make([]string, len(questions))
		var problem error
		err := parallel.Fold(ctx, len(from.Sets), func(ctx context.Context, worker, k int) (tally, error) {
			return s.tally(ctx, cohorts, from, k, schedules, &buffers[worker]), ctx.Err()
		}, func(k int, t tally) {
			if problem = cmp.Or(problem, t.problem); t.problem != nil {
				sample.Failed++
			} else {
				sample.Sets = append(sample.Sets, Set{from.Sets[k].Values, from.Sets[k].Unit, t.effects})
			}
			for q, reason := range t.reasons {
				if reason != nil && sample.Reasons[q] == "" {
					sample.Reasons[q] = reason.Error()
				}
			}
			for range schedules {
				count()
			}
		})
		if err != nil {
			return nil, err
		}
		for range (from.Drawn - len(from.Sets)) * schedules {
			count()
		}
		if sample.Sets == nil {
			sample.Problem = problem.Error()
		}
	}
	return samples, nil
}

func (s *Study) tally(ctx context.Context, cohorts []*cohort, sample *Sample, k, schedules int, buffer *model.Buffer) tally {
	questions, set := cohorts[0].questions, &sample.Sets[k]
	t := tally{effects: make([][3]float64, len(questions)), reasons: make([]error, len(questions))}
	own, other := make([][3]moments, len(questions)), make([][3]moments, len(questions))
	settings, sds := sample.Settings(set, s.Design), slices.Clone(Levels)
	for i := range sds {
		sds[i] *= set.Unit * s.Assumed().SD
	}
	for _, c := range cohorts {
		for run := k * schedules; run < (k+1)*schedules; run++ {
			animal, err := c.run(ctx, sample.Model, settings, run, buffer)
			if err != nil {
				return tally{problem: err}
			}
			c.read(animal, run, sds, own, other, t.reasons)
		}
	}
	for q := range questions {
		for level := range Levels {
			if t.effects[q][level] = effect(&own[q][level], nil); questions[q].Versus != "" {
				t.effects[q][level] = effect(&own[q][level], &other[q][level])
			}
		}
	}
	return t
}

// read adds the noisy copies of one run to the moments of each question's group, or of the group that it is set against.
func (c *cohort) read(animal *subject.Subject, run int, sds []float64, own, other [][3]moments, reasons []error) {
	var st *stage
	if c.pool == nil {
		st = c.prepare(animal.Log, run, 1)
	} else {
		st = c.pool[run%len(c.pool)]
	}
	for q, noisy := range st.noisy {
		question, into, err := &c.questions[q], &own[q], st.problems[q]
		if question.Versus == c.Group.Name {
			into = &other[q]
		}
		if noisy != nil {
			err = noisy.Each(animal, sds, func(level int, value float64) { into[level].add(value - question.Readout.Reference) })
		}
		reasons[q] = cmp.Or(reasons[q], err)
	}
}
