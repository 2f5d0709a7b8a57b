package model

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/subject"
)

// InverseTemperature is the parameter of every model that chooses by softmax.
var InverseTemperature = &Parameter{
	Name: "inverse_temperature", Label: "Decisiveness of choices", Symbol: "β", Default: "3",
	Help:  "In a choice, each action's chance is in proportion to exp(β × its value).",
	Valid: Range{Max: 1000}, Plausible: Range{Min: 1, Max: 10}, Slider: Range{Max: 20}, Advanced: true,
}

// Softmax turns values into probabilities, in place.
func Softmax(values []float64, inverseTemperature float64) {
	floats.Scale(inverseTemperature, values)
	total := floats.LogSumExp(values)
	for i, v := range values {
		values[i] = math.Exp(v - total)
	}
}

// Decider is a Learner with a choice rule of its own. It returns the position of
// the action among those offered, and appends the decision variable to path unless that is nil.
type Decider interface {
	Decide(offer *eventlog.Offer, random *rand.Rand, path *[]float64) (choice int, reactionTime float64, err error)
}

// Agent is a learner that makes the choices of a schedule as it is generated.
type Agent struct {
	// Paths holds the decision variable of each choice, if it was asked for.
	Paths []subject.Path

	ctx       context.Context
	model     *Model
	setup     *Setup
	learner   Learner
	done      int
	random    *rand.Rand
	beta      float64
	keepPaths bool
	chances   []float64
	err       error
}

// Act returns a naive agent for the request's Task, which must be set.
func (m *Model) Act(ctx context.Context, request Request, keepPaths bool) (*Agent, error) {
	setup := request.setup(request.Task.Example)
	learner, err := m.start(setup)
	return &Agent{
		ctx: ctx, model: m, setup: setup, learner: learner, keepPaths: keepPaths,
		random: Random(^request.Seed, request.Run), beta: request.Settings.Number(InverseTemperature, ""),
	}, err
}

// Err says why the choices made are worthless, if they are.
func (a *Agent) Err() error { return a.err }

// Choose lives through the log so far, and then picks one of the actions offered.
func (a *Agent) Choose(log *eventlog.Log, offer *eventlog.Offer) (choice int, reactionTime float64) {
	s := a.setup
	s.Log.Events, s.Log.Details = log.Events, log.Details // the example has the same types and phases
	s.Response = append(s.Response, make([]float64, len(log.Events)-len(s.Response))...)
	for a.done < len(log.Events) && a.err == nil {
		a.done, a.err = a.learner.Advance(min(a.done+eventsPerLook, len(log.Events))), a.ctx.Err()
	}
	if a.err == nil && offer.Evidence != nil && !a.model.Perceives {
		a.err = fmt.Errorf("%s cannot run here: it learns values, and has no way to weigh evidence such as moving dots", a.model.Title)
	}
	if a.err != nil {
		return 0, 0
	}
	if decider, own := a.learner.(Decider); own {
		return a.decide(decider, offer, len(log.Events))
	}
	a.chances = a.chances[:0]
	for _, action := range offer.Actions {
		a.chances = append(a.chances, a.learner.Value(int(action)))
	}
	if Softmax(a.chances, a.beta); floats.HasNaN(a.chances) {
		a.err = a.model.divergedAt(log.End())
	}
	for u := a.random.Float64(); choice < len(a.chances)-1 && u >= a.chances[choice]; choice++ {
		u -= a.chances[choice]
	}
	return choice, 0
}

func (a *Agent) decide(decider Decider, offer *eventlog.Offer, event int) (choice int, reactionTime float64) {
	var path *[]float64
	if a.keepPaths {
		a.Paths = append(a.Paths, subject.Path{Event: event})
		path = &a.Paths[len(a.Paths)-1].Values
	}
	choice, reactionTime, err := decider.Decide(offer, a.random, path)
	if err != nil {
		a.err = fmt.Errorf("%s cannot run here: %w", a.model.Title, err)
	}
	return choice, reactionTime
}
