package simulate

import (
	"context"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/subject"
)

// Arena runs models through one group's schedules.
type Arena struct {
	Group *design.Group
	seed  uint64
	task  *model.Task // what a model may expect of a group with choices, from a schedule in which they are random
}

// NewArena prepares a checked group.
func NewArena(group *design.Group, seed uint64) *Arena {
	a := &Arena{Group: group, seed: seed}
	if group.Choices() != nil {
		a.task = model.Expect(group.Generate(seed, 0))
	}
	return a
}

// Schedule returns the events of a run, reusing the memory given; nil where they follow from each model's own choices.
func (a *Arena) Schedule(events []eventlog.Event, run int) *eventlog.Log {
	if a.task != nil {
		return nil
	}
	return a.Group.GenerateInto(events, a.seed, uint64(run), nil)
}

// Run takes a model through a schedule or, if that is nil, lets it make the choices of the request's run.
func (a *Arena) Run(ctx context.Context, m *model.Model, schedule *eventlog.Log, request model.Request) (*subject.Subject, error) {
	return a.run(ctx, m, schedule, request, nil, false)
}

// run replays the choices made for the request's outputs. A yoked animal replays them with every action forced.
func (a *Arena) run(ctx context.Context, m *model.Model, log *eventlog.Log, request model.Request, events []eventlog.Event, keepPaths bool) (*subject.Subject, error) {
	if request.Seed, request.Task = a.seed, a.task; log != nil {
		return m.Run(ctx, log, request)
	}
	agent, err := m.Act(ctx, request, keepPaths)
	if err != nil {
		return nil, err
	}
	log = a.Group.GenerateInto(events, request.Seed, request.Run, agent.Choose)
	if err := agent.Err(); err != nil {
		return nil, err
	}
	animal, err := m.Run(ctx, log, request)
	if err == nil {
		animal.Paths = agent.Paths
	}
	return animal, err
}
