package contrast

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/inference"
	"crucis/core/model"
	"crucis/core/parallel"
	"crucis/core/phrase"
)

// Bounds of a recovery.
const (
	Studies       = 100
	UsualCohort   = 8
	MaxCohort     = 60
	gridSets      = 100
	gridIfChosen  = 30 // where each study has logs of its own, on which the grid must be run anew
	studiesPerLog = 5
)

// Recovery says what the analysis of recordings concludes from studies whose truth is known.
type Recovery struct {
	Animals int
	// Grids holds the sets among which each model is fitted.
	Grids []*Sample
	// Counts[truth][chosen] numbers the studies. After the models comes noise alone as a truth, and no winner as a choice.
	Counts [][]int
	// True and Fitted hold, by model and parameter, a value for each animal; +Inf is unset.
	True, Fitted [][][]float64
}

// Recover simulates studies from each model, and from noise alone. In each, an animal is
// predicted by the set of a grid that best fits the others, and a winner must beat every other model and the trend.
func (s *Study) Recover(ctx context.Context, animals int, progress func(done, total int)) (*Recovery, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	if animals < inference.LeastForTest || animals > MaxCohort {
		return nil, errors.New("a study needs from 6 to 60 animals; with fewer, the test across animals can never reach 0.05")
	}
	seed, size, perLog := s.seedFor(forRecovery), gridSets, Studies
	if s.Design.HasChoices() {
		size, perLog = gridIfChosen, studiesPerLog
	}
	truths, err := s.draw(ctx, Studies, seed)
	if err != nil {
		return nil, err
	}
	r := &Recovery{Animals: animals}
	if r.Grids, err = s.draw(ctx, size, seed+1); err != nil {
		return nil, err
	}
	cohorts, err := s.cohorts(ctx, nil, 1, seed)
	if err != nil {
		return nil, err
	}
	models := len(s.Models)
	r.Grids, r.True, r.Fitted = r.Grids[:models], make([][][]float64, models), make([][][]float64, models)
	count := parallel.Counter((models+1)*Studies, progress)
	var rooms []*room
	for truth := range models + 1 {
		r.Counts = append(r.Counts, make([]int, models+1))
		for from := 0; from < Studies; from += perLog {
			block := block{Study: s, recovery: r, source: truths[truth%models], truth: truth, from: from}
			if rooms == nil || perLog < Studies {
				if rooms, err = block.rooms(ctx, cohorts); err != nil {
					return nil, err
				}
			}
			if err := block.run(ctx, rooms, perLog, count); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

// room is one group's log, with every grid's responses to it.
type room struct {
	*cohort
	log      *eventlog.Log
	observed *inference.Observed
	trend    *inference.Trend
	grids    [][]*inference.Column // nil where a set diverged
}

// block is some studies of one truth that share their logs.
type block struct {
	*Study
	recovery    *Recovery
	source      *Sample
	truth, from int
}

// set returns the true set of a study. Where models choose, the block's studies share one, as they share its choices.
func (b *block) set(study int) *Set {
	if b.Design.HasChoices() {
		study = b.from / studiesPerLog
	}
	return &b.source.Sets[study%len(b.source.Sets)]
}

func (b *block) rooms(ctx context.Context, cohorts []*cohort) (rooms []*room, err error) {
	for _, c := range cohorts {
		r := &room{cohort: c, log: c.Schedule(nil, 0)}
		if r.log == nil {
			animal, err := c.run(ctx, b.source.Model, b.source.Settings(b.set(b.from), b.Design), b.from, nil)
			if err != nil {
				return nil, err
			}
			r.log = animal.Log
		}
		r.observed = inference.Observe(r.log, nil)
		r.trend = r.observed.Trend()
		for _, grid := range b.recovery.Grids {
			columns, problems := make([]*inference.Column, len(grid.Sets)), make([]error, len(grid.Sets))
			if err := parallel.Each(ctx, len(columns), func(ctx context.Context, k int) error {
				animal, problem := c.Run(ctx, grid.Model, r.log, model.Request{Settings: grid.Settings(&grid.Sets[k], b.Design)})
				if problems[k] = problem; problem == nil {
					columns[k] = r.observed.Of(animal.Response)
				}
				return ctx.Err()
			}); err != nil {
				return nil, err
			}
			if r.grids = append(r.grids, columns); !slices.Contains(problems, nil) {
				return nil, problems[0]
			}
		}
		rooms = append(rooms, r)
	}
	return rooms, nil
}

// conclusion is that of one study: the winner, and the true model's best set for each animal.
type conclusion struct {
	winner int
	fitted []int
}

func (b *block) run(ctx context.Context, rooms []*room, studies int, count func()) error {
	r := b.recovery
	return parallel.Fold(ctx, studies, func(ctx context.Context, _, i int) (*conclusion, error) {
		return b.conclude(ctx, rooms, b.from+i), ctx.Err()
	}, func(i int, c *conclusion) {
		if count(); c == nil {
			return
		}
		if r.Counts[b.truth][c.winner]++; b.truth == len(r.Grids) {
			return
		}
		if r.True[b.truth] == nil {
			r.True[b.truth], r.Fitted[b.truth] = make([][]float64, len(b.source.Space)), make([][]float64, len(b.source.Space))
		}
		for p, value := range b.set(b.from + i).Values {
			for _, k := range c.fitted {
				r.True[b.truth][p], r.Fitted[b.truth][p] = append(r.True[b.truth][p], value), append(r.Fitted[b.truth][p], r.Grids[b.truth].Sets[k].Values[p])
			}
		}
	})
}

// conclude returns nil if the true set diverges.
func (b *block) conclude(ctx context.Context, rooms []*room, study int) *conclusion {
	grids, set, c := b.recovery.Grids, b.set(study), &conclusion{}
	scores, fits := make([][]float64, len(grids)+1), make([][][]float64, len(grids)) // fits holds BIC by model, animal and set
	for _, room := range rooms {
		responses := make([]float64, len(room.log.Events))
		if b.truth < len(grids) {
			animal, err := room.Run(ctx, b.source.Model, room.log, model.Request{Settings: b.source.Settings(set, b.Design)})
			if err != nil {
				return nil
			}
			responses = animal.Response
		}
		n := b.recovery.Animals
		copies, ys, trends, shapes := room.copies(room.log, b.truth*Studies+study, n), make([]*inference.Column, n), make([]inference.Regression, n), make([]inference.Shape, n)
		for animal := range n {
			ys[animal] = room.observed.Of(copies.Record(2*animal, responses, set.Unit*b.Assumed().SD)) // one of each pair, so that they are independent
			trends[animal], shapes[animal] = room.trend.Fit(ys[animal])
			for m := range grids {
				fits[m] = append(fits[m], room.fit(m, ys[animal]))
			}
		}
		for animal, y := range ys {
			trend := room.trend.Borrow(y, trends[animal], slices.Concat(shapes[:animal], shapes[animal+1:]))
			scores[len(grids)] = append(scores[len(grids)], trend.BIC())
		}
	}
	for m, byAnimal := range fits {
		total := make([]float64, len(grids[m].Sets))
		for _, own := range byAnimal {
			floats.Add(total, own)
		}
		for _, own := range byAnimal {
			best := floats.MinIdx(floats.SubTo(make([]float64, len(own)), total, own))
			if scores[m] = append(scores[m], own[best]); m == b.truth {
				c.fitted = append(c.fitted, best)
			}
		}
	}
	if c.winner = new(inference.Hold(scores)).Winner(); c.winner < 0 {
		c.winner = len(grids)
	}
	return c
}

// fit returns the BIC of each of a model's sets.
func (r *room) fit(m int, y *inference.Column) []float64 {
	const hopeless = 1e12
	scores := slices.Repeat([]float64{hopeless}, len(r.grids[m]))
	for k, x := range r.grids[m] {
		if x != nil {
			scores[k] = new(r.observed.Line(y, x)).BIC()
		}
	}
	return scores
}

// Agreement is the correlation of a parameter's true and fitted values, on its own scale and where both are numbers.
func (r *Recovery) Agreement(m, parameter int) float64 {
	if r.True[m] == nil {
		return math.NaN()
	}
	return r.Grids[m].Space[parameter].Correlation(r.True[m][parameter], r.Fitted[m][parameter])
}

// Given counts the studies of a truth that made a choice, and all its studies.
func (r *Recovery) Given(truth, chosen int) (hits, n int) {
	for _, count := range r.Counts[truth] {
		n += count
	}
	return r.Counts[truth][chosen], n
}

// Behind counts the studies that made a choice and had a truth, and all that made it.
func (r *Recovery) Behind(truth, chosen int) (hits, n int) {
	for _, counts := range r.Counts {
		n += counts[chosen]
	}
	return r.Counts[truth][chosen], n
}

// Says sums the recovery up.
func (r *Recovery) Says() string {
	var right []string
	wrong, all := 0, 0
	for truth := range r.Counts {
		hits, n := r.Given(truth, truth)
		if undecided, _ := r.Given(truth, len(r.Grids)); truth < len(r.Grids) {
			right = append(right, r.Grids[truth].Model.Title+" in "+Percent(float64(hits)/float64(n)))
			wrong, all = wrong+n-hits-undecided, all+n
		}
	}
	undecided, n := r.Given(len(r.Grids), len(r.Grids))
	return fmt.Sprintf("With %d animals, the analysis finds a true %s of studies. It names a wrong model in %s, and some model in %s of studies of noise alone.",
		r.Animals, phrase.List(right, "and"), Percent(float64(wrong)/float64(all)), Percent(1-float64(undecided)/float64(n)))
}
