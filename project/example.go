package project

import (
	"context"
	_ "embed"
	"fmt"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/inference"
	"crucis/core/model/td"
	"crucis/core/recording"
	"crucis/core/simulate"
)

//go:embed example.yaml
var exampleDesign []byte

// AddExample adds a design, a simulated cohort that ran it, and their comparison, which it returns.
func (p *Project) AddExample(ctx context.Context) (Item, error) {
	d, err := design.Parse(exampleDesign)
	if err != nil {
		return Item{}, err
	}
	group, source := &d.Groups[0], td.Microstimulus
	data := NewDataset(nil)
	data.Unit, data.Simulated, data.Readouts = "ΔF/F, %", true, d.Readouts
	for _, t := range group.Types() {
		role := recording.Role{Event: t.String(), Kind: t.Kind.String(), Magnitude: 1}
		if t.Kind == eventlog.Omission {
			role.Of = t.Name
		}
		data.Roles = append(data.Roles, role)
	}
	for i := range inference.LeastForTest {
		made, err := simulate.Record(ctx, group, source, simulate.DefaultSeed, uint64(i))
		if err != nil {
			return Item{}, err
		}
		session, err := p.store(ctx, fmt.Sprintf("sim-%d", i+1), &made)
		if err != nil {
			return Item{}, err
		}
		data.Sessions = append(data.Sessions, session)
	}
	data.Sessions[0].Notes = []string{"These mice are simulated: the responses of " + source.Title + ", through a sensor, with noise."}
	var comparison Item
	err = p.Do("Add the example", func(e *Edit) (err error) {
		if err = e.Add(new(NewDesign(d))); err == nil {
			comparison, err = e.addCompared(Item{Name: "Simulated mice", Dataset: data})
		}
		return err
	})
	return comparison, err
}
