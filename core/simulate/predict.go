package simulate

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/parallel"
	"crucis/core/readout"
)

// Progress is told of each finished run, one call at a time. Until it returns
// it may call partial, for a copy of the predictions so far.
type Progress func(done, total int, partial func() []Prediction)

// schedule is one group's events and the models that share them.
type schedule struct {
	*Arena
	trials map[string]int // the preset's lengths
	grids  []readout.Grid
	trips  []trip
}

// trip is one model's passage through a schedule.
type trip struct {
	model        *model.Model
	request      model.Request
	index, group int // into the predictions, and their groups
}

// outcome is what one run of one trip gave.
type outcome struct {
	problem  error
	values   []float64
	reasons  []error
	curves   [][]float64
	links    []float64
	mapTimes []int
	types    []eventlog.Type
}

// Predict runs the job on all cores and returns one prediction for each of its models.
// A model that cannot run has a Problem; an error is a bad job or the end of the context.
func Predict(ctx context.Context, job *Job, progress Progress) ([]Prediction, error) {
	if err := job.Check(); err != nil {
		return nil, err
	}
	schedules, predictions := job.plan()
	// A model that has failed is spared the later runs. Only runs after the
	// failure are spared, so the problem reported is always that of the earliest.
	failed := make([]atomic.Bool, len(predictions))
	buffers := make([]buffer, parallel.Workers())
	partial := func() []Prediction {
		copies := make([]Prediction, len(predictions))
		for i := range copies {
			copies[i] = predictions[i].clone()
		}
		return copies
	}
	err := parallel.Fold(ctx, job.Runs, func(ctx context.Context, worker, run int) ([]outcome, error) {
		var outcomes []outcome
		buffer := &buffers[worker]
		for _, s := range schedules {
			log := s.Schedule(buffer.events, run)
			for _, t := range s.trips {
				var o outcome
				if !failed[t.index].Load() {
					o = job.travel(ctx, s, t, log, run, buffer)
				}
				outcomes = append(outcomes, o)
			}
		}
		return outcomes, ctx.Err()
	}, func(run int, outcomes []outcome) {
		for _, s := range schedules {
			for _, t := range s.trips {
				p := &predictions[t.index]
				p.add(t.group, &outcomes[0])
				failed[t.index].Store(p.Problem != "")
				p.Runs, outcomes = run+1, outcomes[1:]
			}
		}
		if progress != nil {
			progress(run+1, job.Runs, partial)
		}
	})
	return predictions, err
}

// buffer is the memory that a worker carries from run to run.
type buffer struct {
	events []eventlog.Event
	model  model.Buffer
}

// plan groups the models by the schedules that they share, and lays out their empty predictions.
func (j *Job) plan() ([]*schedule, []Prediction) {
	var schedules []*schedule
	predictions := make([]Prediction, len(j.Models))
	for i, name := range j.Models {
		m, _ := catalog.Find(name) // Check has found it
		predictions[i].Model = m.Name
		var trials map[string]int
		if j.Published {
			trials = j.Design.Published.For(m.Name).Trials
		}
		for g, group := range j.Schedules(m.Name) {
			at := slices.IndexFunc(schedules, func(s *schedule) bool {
				return s.Group.Name == group.Name && maps.Equal(s.trials, trials)
			})
			if at < 0 {
				at, schedules = len(schedules), append(schedules, j.newSchedule(group, trials))
			}
			s := schedules[at]
			s.trips = append(s.trips, trip{model: m, request: j.Request(m.Name, group.Name), index: i, group: g})
			empty := GroupPrediction{Name: group.Name, Readouts: make([]Scores, len(j.Readouts))}
			for _, grid := range s.grids {
				empty.Views = append(empty.Views, Curve{Grid: grid})
			}
			predictions[i].Groups = append(predictions[i].Groups, empty)
		}
	}
	return schedules, predictions
}

func (j *Job) newSchedule(group *design.Group, trials map[string]int) *schedule {
	s := &schedule{Arena: NewArena(group, j.Seed), trials: trials}
	if len(j.Views) > 0 {
		first := group.Generate(j.Seed, 0)
		for _, view := range j.Views {
			s.grids = append(s.grids, view.Grid(first))
		}
	}
	return s
}

// travel runs one model on one log and reduces it to what the job asks for.
func (j *Job) travel(ctx context.Context, s *schedule, t trip, log *eventlog.Log, run int, buffer *buffer) outcome {
	var o outcome
	t.request.Run, t.request.Buffer, t.request.Snapshots = uint64(run), &buffer.model, j.Snapshots
	animal, problem := s.run(ctx, t.model, log, t.request, buffer.events, false)
	if problem != nil {
		return outcome{problem: problem}
	}
	log, buffer.events = animal.Log, animal.Log.Events
	o.values, o.reasons = make([]float64, len(j.Readouts)), make([]error, len(j.Readouts))
	for i := range j.Readouts {
		if o.values[i] = math.NaN(); j.Readouts[i].Covers(s.Group.Name) {
			o.values[i], o.reasons[i] = j.Readouts[i].Evaluate(animal)
		}
	}
	for i := range s.grids {
		o.curves = append(o.curves, s.grids[i].Curve(animal))
	}
	for _, snapshot := range animal.Maps {
		o.links, o.types = append(o.links, snapshot.Links...), log.Types
		o.mapTimes = append(o.mapTimes, int(log.Events[snapshot.Event].Trial))
	}
	return o
}

func (p *Prediction) add(group int, o *outcome) {
	if p.Problem != "" {
		return
	}
	if o.problem != nil {
		p.Problem, p.Groups = o.problem.Error(), nil
		return
	}
	g := &p.Groups[group]
	for i := range g.Readouts {
		g.Readouts[i].Add(o.values[i], o.reasons[i])
	}
	for i := range g.Views {
		g.Views[i].Summary.Add(o.curves[i])
	}
	if o.links != nil {
		if g.Map.Types == nil {
			g.Map.Types, g.Map.Trials = o.types, o.mapTimes
		}
		g.Map.Summary.Add(o.links)
	}
}
