package simulate

import (
	"context"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/subject"
)

// taskOf returns what a model may expect of a group with choices, from a schedule in which they are random; nil for any other.
func taskOf(group *design.Group, seed uint64) *model.Task {
	if group.Choices() == nil {
		return nil
	}
	return model.Expect(group.Generate(seed, 0))
}

// act generates a schedule in which the model makes the choices, and then replays
// it for the request's outputs. A yoked animal replays it with every action forced.
func act(ctx context.Context, group *design.Group, m *model.Model, request model.Request, events []eventlog.Event, keepPaths bool) (*subject.Subject, error) {
	agent, err := m.Act(ctx, request, keepPaths)
	if err != nil {
		return nil, err
	}
	log := group.GenerateInto(events, request.Seed, request.Run, agent.Choose)
	if err := agent.Err(); err != nil {
		return nil, err
	}
	animal, err := m.Run(ctx, log, request)
	if err == nil {
		animal.Paths = agent.Paths
	}
	return animal, err
}

// Example returns the first run of one model in the job's first group, with its cells and paths, and any further quantities.
func (j *Job) Example(ctx context.Context, name string, quantities ...subject.Quantity) (*subject.Subject, error) {
	one := *j
	one.Models = []string{name}
	if err := one.Check(); err != nil {
		return nil, err
	}
	m, _ := catalog.Find(name) // Check has found it
	group := j.Schedules(m.Name)[0]
	request := j.request(m.Name, group.Name)
	request.Quantities, request.Units = append(request.Quantities, quantities...), j.Units
	if request.Task = taskOf(group, j.Seed); request.Task != nil {
		return act(ctx, group, m, request, nil, true)
	}
	return m.Run(ctx, group.Generate(j.Seed, 0), request)
}
