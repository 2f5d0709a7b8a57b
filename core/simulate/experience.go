package simulate

import (
	"context"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/subject"
)

// Experience is all that a recorded animal lived through, which may be more than was recorded.
type Experience struct {
	Animal *subject.Subject
	// lives holds the logs that a model runs, each from a naive start.
	lives []life
	// places holds the index of each recorded event among those of all the lives, or −1; nil if they are the same.
	places []int32
	// pieces, in order of the recording's clock, carry a model's trace over to it.
	pieces []piece
}

// life is a log whose clock is so many seconds behind the experience's.
type life struct {
	log    *eventlog.Log
	task   *model.Task
	behind float64
}

// piece is a span of the experience's clock, and what to add to get the recording's.
type piece struct {
	subject.Window
	shift float64
}

// AsRecorded takes the animals to have lived through their recordings and nothing else.
func AsRecorded(animals []*subject.Subject) []*Experience {
	all := make([]*Experience, len(animals))
	for i, animal := range animals {
		all[i] = &Experience{Animal: animal, lives: []life{newLife(animal.Log, 0)}}
	}
	return all
}

func newLife(log *eventlog.Log, behind float64) life {
	if log.HasChoices() {
		return life{log, model.Expect(log), behind}
	}
	return life{log, new(model.Describe(log)), behind}
}

// Interval is the mean time from one trial to the next, in seconds.
func (e *Experience) Interval() float64 {
	keys, log := e.lives[0].log.TrialKeys(), e.lives[0].log
	return log.End() / float64(max(1, len(slices.Compact(keys))))
}

// Run takes a model through the experience, and returns its outputs at the recorded events.
func (e *Experience) Run(ctx context.Context, m *model.Model, request model.Request) (*subject.Subject, error) {
	var whole *subject.Subject
	if len(e.lives) > 1 {
		request.Buffer = nil
	}
	for _, l := range e.lives {
		request.Task = l.task
		part, err := m.Run(ctx, l.log, request)
		if err != nil {
			return nil, err
		}
		if whole == nil {
			whole = part
		} else {
			extend(whole, part, l.behind)
		}
	}
	if whole.Log = e.Animal.Log; e.places == nil {
		return whole, nil
	}
	whole.Response = e.recorded(whole.Response)
	for q, series := range whole.Quantities {
		whole.Quantities[q] = e.recorded(series)
	}
	for i, unit := range whole.Units {
		whole.Units[i].Response, whole.Units[i].Value = e.recorded(unit.Response), nil
	}
	if request.Trace {
		whole.Traces = []subject.Trace{e.carry(&whole.Traces[0])}
	}
	return whole, nil
}

// extend appends a later life's outputs.
func extend(whole, part *subject.Subject, behind float64) {
	whole.Response = append(whole.Response, part.Response...)
	for q, series := range part.Quantities {
		whole.Quantities[q] = append(whole.Quantities[q], series...)
	}
	for i := range part.Units {
		whole.Units[i].Response = append(whole.Units[i].Response, part.Units[i].Response...)
	}
	for _, trace := range part.Traces {
		floats.AddConst(behind, trace.Times)
		whole.Traces[0].Times, whole.Traces[0].Values = append(whole.Traces[0].Times, trace.Times...), append(whole.Traces[0].Values, trace.Values...)
	}
}

func (e *Experience) recorded(series []float64) []float64 {
	kept := make([]float64, len(e.places))
	for i, place := range e.places {
		if kept[i] = math.NaN(); place >= 0 {
			kept[i] = series[place]
		}
	}
	return kept
}

func (e *Experience) carry(lived *subject.Trace) subject.Trace {
	trace := subject.Trace{Impulses: true}
	for _, p := range e.pieces {
		from, to, n := sort.SearchFloat64s(lived.Times, p.From), sort.SearchFloat64s(lived.Times, p.To), len(trace.Times)
		trace.Times, trace.Values = append(trace.Times, lived.Times[from:to]...), append(trace.Values, lived.Values[from:to]...)
		floats.AddConst(p.shift, trace.Times[n:])
	}
	return trace
}

// Choose is Run with the subject.Chance of each action at each choice, before the animal made it.
func (e *Experience) Choose(ctx context.Context, m *model.Model, request model.Request) (*subject.Subject, error) {
	log, own := e.Animal.Log, m.Has(subject.ChoiceProbability)
	sources, chances := make([]subject.Quantity, len(log.Types)), make([][]float64, len(log.Types))
	request.Quantities = slices.Clip(request.Quantities)
	for i, t := range log.Types {
		if sources[i] = (subject.Quantity{Output: subject.ActionValue, Toward: t.Name}); own {
			sources[i] = subject.Quantity{Output: subject.ChoiceProbability}
		}
		if t.Kind == eventlog.Action {
			request.Quantities, chances[i] = append(request.Quantities, sources[i]), slices.Repeat([]float64{math.NaN()}, len(log.Events))
		}
	}
	animal, err := e.Run(ctx, m, request)
	if err != nil {
		return nil, err
	}
	values := make([][]float64, len(log.Types))
	for i, t := range log.Types {
		if t.Kind == eventlog.Action {
			values[i], animal.Quantities[subject.Quantity{Output: subject.Chance, Toward: t.Name}] = animal.Quantities[sources[i]], chances[i]
		}
	}
	var row []float64
	beta := request.Settings.Number(model.InverseTemperature, "")
	for i := range log.Events {
		offered := log.Details[log.Events[i].Detail].Offered
		row = row[:0]
		for _, action := range offered {
			if row = append(row, values[action][i]); own && action != log.Events[i].Type {
				row[len(row)-1] = 1 - values[action][i] // such a model chooses between two
			}
		}
		if !own && offered != nil {
			model.Softmax(row, beta)
		}
		for k, action := range offered {
			chances[action][i] = row[k]
		}
	}
	return animal, nil
}

// Answering returns the experience with every reaction time set to the one given.
func (e *Experience) Answering(seconds float64) *Experience {
	changed, details := *e, slices.Clone(e.lives[0].log.Details) // which all the lives share
	for i := range details {
		details[i].ReactionTime = seconds
	}
	changed.lives = slices.Clone(e.lives)
	for i := range changed.lives {
		l := &changed.lives[i]
		l.log = new(*l.log)
		l.log.Details = details
	}
	return &changed
}
