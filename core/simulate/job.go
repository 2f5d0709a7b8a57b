// Package simulate runs models on designs and on the events of recorded animals.
package simulate

import (
	"fmt"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/phrase"
	"crucis/core/readout"
)

// Bounds and defaults of a job.
const (
	MaxRuns     = 100_000
	DefaultRuns = 100
	DefaultSeed = 1
)

// Job asks what some models predict for a design.
type Job struct {
	Design *design.Design
	// Published uses the design's as-published preset, under which the models may differ in run length and settings.
	Published bool
	Models    []string
	Overrides map[string]model.Settings // by model, over the design's own
	Runs      int
	Seed      uint64

	Group     string // only this group, if set
	Readouts  []readout.Readout
	Views     []readout.View
	Units     bool // of an Example
	Snapshots int  // of the causal map, spread evenly over each run
}

// Settings returns the values that the named model runs with.
func (j *Job) Settings(name string) model.Settings {
	if j.Published {
		return model.Settings(j.Design.Published.For(name).Settings).With(j.Changed(name))
	}
	return j.Changed(name)
}

// Changed returns the values that replace the model's defaults and the preset's: the design's own, then the overrides.
func (j *Job) Changed(name string) model.Settings {
	return model.Settings(j.Design.Settings[name]).With(j.Overrides[name])
}

// Schedules returns the groups as the named model meets them.
func (j *Job) Schedules(name string) []*design.Group {
	var groups []*design.Group
	for i := range j.Design.Groups {
		g := &j.Design.Groups[i]
		if j.Group != "" && g.Name != j.Group {
			continue
		}
		if j.Published {
			g = g.Resized(j.Design.Published.For(name).Trials)
		}
		groups = append(groups, g)
	}
	return groups
}

// Check reports what is wrong with the job, including settings of models that it does not run.
func (j *Job) Check() error {
	if j.Runs < 1 || j.Runs > MaxRuns {
		return fmt.Errorf("the number of runs must be from 1 to %s", phrase.Whole(MaxRuns))
	}
	if err := CheckDesign(j.Design); err != nil {
		return err
	}
	if j.Group != "" && j.Design.Group(j.Group) == nil {
		return fmt.Errorf("there is no group %q; choose %s", j.Group, phrase.List(j.Design.Names().Groups, "or"))
	}
	names := j.Design.Names()
	for _, name := range j.Models {
		if err := CheckSettings(name, j.Overrides[name], names.Phases, names.Events); err != nil {
			return err
		}
	}
	return nil
}

// CheckDesign is the design's own check, and that of all it says about models.
func CheckDesign(d *design.Design) error {
	if err := d.Check(); err != nil {
		return err
	}
	names := d.Names()
	for _, name := range d.Models {
		if _, err := catalog.Find(name); err != nil {
			return err
		}
	}
	for name, settings := range d.Settings {
		if err := CheckSettings(name, settings, names.Phases, names.Events); err != nil {
			return fmt.Errorf("settings: %w", err)
		}
	}
	if d.Published != nil {
		for name := range d.Published.Models {
			if err := CheckSettings(name, d.Published.For(name).Settings, names.Phases, names.Events); err != nil {
				return fmt.Errorf("as published: %w", err)
			}
		}
	}
	for _, r := range d.Readouts {
		for _, s := range r.Selections() {
			if _, known := catalog.Output(s.Reads().Output); !known {
				return fmt.Errorf("readout %s: no model has a quantity %q", r.Name, s.Quantity)
			}
		}
	}
	return nil
}

// CheckSettings checks the named model's settings for an experiment with these phases and stimuli.
func CheckSettings(name string, settings model.Settings, phases, stimuli []string) error {
	m, err := catalog.Find(name)
	if err != nil {
		return err
	}
	if err := m.Check(settings); err != nil {
		return err
	}
	return m.CheckScopes(settings, phases, stimuli)
}

// Request lists what the job needs of one model in one group.
func (j *Job) Request(name, group string) model.Request {
	request := model.Request{Settings: j.Settings(name), Seed: j.Seed, Licking: model.Licking(j.Design.Licking)}
	need := func(s *readout.Selection) {
		request.Quantities = append(request.Quantities, s.Reads())
		request.Trace = request.Trace || s.Window != nil
	}
	for i := range j.Readouts {
		if j.Readouts[i].Covers(group) {
			for _, s := range j.Readouts[i].Selections() {
				need(s)
			}
		}
	}
	for i := range j.Views {
		need(&j.Views[i].Of)
		request.Trace, request.Expectation = request.Trace || j.Views[i].NeedsTrace(), request.Expectation || j.Views[i].Expectation
	}
	return request
}
