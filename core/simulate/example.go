package simulate

import (
	"context"

	"crucis/core/model/catalog"
	"crucis/core/subject"
)

// Example returns the first run of one model in the job's first group, with its cells and paths, and any further quantities.
func (j *Job) Example(ctx context.Context, name string, quantities ...subject.Quantity) (*subject.Subject, error) {
	one := *j
	one.Models = []string{name}
	if err := one.Check(); err != nil {
		return nil, err
	}
	m, _ := catalog.Find(name) // Check has found it
	group := j.Schedules(m.Name)[0]
	request := j.Request(m.Name, group.Name)
	request.Quantities, request.Units = append(request.Quantities, quantities...), j.Units
	arena := NewArena(group, j.Seed)
	return arena.run(ctx, m, arena.Schedule(nil, 0), request, nil, true)
}
