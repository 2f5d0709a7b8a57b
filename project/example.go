package project

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/anccr"
	"crucis/core/model/td"
	"crucis/core/recording"
	"crucis/core/simulate"
)

var (
	//go:embed example.yaml
	exampleDesign []byte
	//go:embed example-overlap.yaml
	overlapDesign []byte
)

// example is a design, and a simulated cohort of which only the last session was recorded.
type example struct {
	name    string
	text    []byte
	source  *model.Model
	animals int
}

// AddExample adds two designs, each with a simulated cohort that ran it and their comparison. It returns the first of those.
func (p *Project) AddExample(ctx context.Context) (first Item, err error) {
	examples := []example{{"Simulated mice", exampleDesign, td.Microstimulus, 6}, {"Simulated overlap cohort", overlapDesign, anccr.Model, 8}}
	designs, datasets := make([]*design.Design, len(examples)), make([]*Dataset, len(examples))
	for i, x := range examples {
		if designs[i], err = design.Parse(x.text); err == nil {
			datasets[i], err = p.simulateCohort(ctx, designs[i], x)
		}
		if err != nil {
			return Item{}, err
		}
	}
	err = p.Do("Add the example", func(e *Edit) error {
		for i, x := range examples {
			planned, data := NewDesign(designs[i]), Item{Name: x.name, Dataset: datasets[i]}
			if err := cmp.Or(e.Add(&planned), e.Add(&data)); err != nil {
				return err
			}
			comparison := NewComparison(data)
			comparison.Comparison.Link = Link{To: planned.ID, History: simulate.History{Before: unrecorded(designs[i])}}
			if err := e.Add(&comparison); err != nil {
				return err
			} else if i == 0 {
				first = comparison
			}
		}
		return nil
	})
	return first, err
}

func unrecorded(d *design.Design) int { return len(d.Groups[0].SessionPhases()) - 1 }

func (p *Project) simulateCohort(ctx context.Context, d *design.Design, x example) (*Dataset, error) {
	group, data := &d.Groups[0], NewDataset(nil)
	if data.Unit, data.Simulated = "ΔF/F, %", true; unrecorded(d) == 0 {
		data.Readouts = d.Readouts
	}
	for _, t := range group.Types() {
		role := recording.Role{Event: t.String(), Kind: t.Kind.String(), Magnitude: 1}
		if t.Kind == eventlog.Omission {
			role.Of = t.Name
		}
		data.Roles = append(data.Roles, role)
	}
	for i := range x.animals {
		made, err := simulate.Record(ctx, group, x.source, simulate.DefaultSeed, uint64(i), unrecorded(d))
		if err != nil {
			return nil, err
		}
		session, err := p.store(ctx, fmt.Sprintf("sim-%d", i+1), &made)
		if err != nil {
			return nil, err
		}
		data.Sessions = append(data.Sessions, session)
	}
	data.Sessions[0].Notes = []string{"These mice are simulated: the responses of " + x.source.Title + ", through a sensor, with noise."}
	return data, nil
}
