package plots

import (
	"math"
	"slices"

	"crucis/core/model"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/model/catalog"
	"crucis/core/readout"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/core/subject"
)

// Kinds of view.
const (
	Overview    = "overview"
	PerTrial    = "per-trial"
	ByInterval  = "by-interval"
	Around      = "around"
	HeatMap     = "heat-map"
	Readouts    = "readouts"
	Sweep       = "sweep"
	CausalMap   = "causal-map"
	Expectation = "error-and-value"
	Choices     = "choices"
	Cells       = "cells"
	Decisions   = "decisions"
	Minds       = "changes-of-mind"
	Regressors  = "regressors"
)

// Kind names a view.
type Kind struct{ Name, Label string }

// Kinds lists the views of a design.
var Kinds = []Kind{
	{Overview, "Overview"},
	{PerTrial, "Response per trial"},
	{ByInterval, "By previous interval"},
	{Around, "Trace around the event"},
	{HeatMap, "Heat map of trials"},
	{Readouts, "Readouts"},
	{Sweep, "Sweep"},
	{CausalMap, "Causal map"},
	{Expectation, "Error beside value"},
	{Choices, "Choices and values"},
	{Cells, "Single cells"},
	{Decisions, "Decisions"},
	{Minds, "Changes of mind"},
	{Regressors, "fMRI regressors"},
}

// DesignView is a choice of what to simulate and show for a design. Names that the design lacks fall back to the usual.
type DesignView struct {
	Kind      string   `yaml:"kind"`
	Models    []string `yaml:"models"`
	Published bool     `yaml:"published,omitempty"`
	Runs      int      `yaml:"runs"`
	Seed      uint64   `yaml:"seed"`

	Group string `yaml:"group,omitempty"`
	// Of narrows the curves; with no event, there is a panel for each.
	Of         readout.Selection `yaml:"of"`
	Cumulative bool              `yaml:"cumulative,omitempty"`
	Impulses   bool              `yaml:"impulses,omitempty"` // show traces without the sensor

	Finding  string          `yaml:"finding,omitempty"` // of a contrast; the most telling if unknown
	Readout  string          `yaml:"readout,omitempty"` // of a sweep
	Dials    []simulate.Dial `yaml:"dials,omitempty"`
	Snapshot int             `yaml:"snapshot,omitempty"` // of the causal map, counted back from the last

	MeanScale bool `yaml:"mean_scale,omitempty"` // analyse cells on the scale of their mean response
	Scanning  `yaml:",inline"`
}

// NewDesignView returns the overview of the usual models.
func NewDesignView() DesignView {
	return DesignView{Kind: Overview, Models: catalog.Usual(), Runs: simulate.DefaultRuns, Seed: simulate.DefaultSeed}
}

// Bounds on what one figure shows.
const (
	Snapshots      = 50
	mostPanels     = 12
	overviewPanels = 6
	mostSweepRuns  = 20
)

// GroupIn returns the group shown.
func (v *DesignView) GroupIn(d *design.Design) *design.Group {
	if g := d.Group(v.Group); g != nil {
		return g
	}
	return &d.Groups[0]
}

// Selections returns what the curves show, one for each panel.
func (v *DesignView) Selections(d *design.Design) []readout.Selection {
	names, types := d.Names(), v.GroupIn(d).Types()
	of := v.Of
	if v.Kind == Overview {
		of = readout.Selection{}
	}
	if !slices.Contains(names.Phases, of.Phase) {
		of.Phase = ""
	}
	if !slices.Contains(names.TrialTypes, of.TrialType) {
		of.TrialType = ""
	}
	if v.Kind == Around || v.Kind == HeatMap || v.Kind == Expectation || v.Kind == Cells {
		of.Quantity = ""
	}
	chosen := slices.IndexFunc(types, func(t eventlog.Type) bool { return t.Name == of.Event && (t.Kind == eventlog.Omission) == of.Omitted })
	switch output := of.Reads().Output; {
	case v.Kind == Cells && (chosen < 0 || types[chosen].Kind != eventlog.Outcome):
		types = types[max(0, slices.IndexFunc(types, func(t eventlog.Type) bool { return t.Kind == eventlog.Outcome })):][:1]
	case chosen >= 0:
		types = types[chosen : chosen+1]
	case v.Kind == HeatMap || v.Kind == Expectation:
		types = types[:1]
	case (output == subject.Value || output == subject.Lick) && types[0].Kind <= eventlog.Action:
		types = slices.DeleteFunc(types, func(t eventlog.Type) bool { return t.Kind > eventlog.Action })
	}
	var selections []readout.Selection
	for _, t := range types[:min(len(types), mostPanels)] {
		of.Event, of.Omitted = t.Name, t.Kind == eventlog.Omission
		selections = append(selections, of)
	}
	return selections
}

// SweptReadout returns the readout that a sweep shows; the design must have one.
func (v *DesignView) SweptReadout(d *design.Design) *readout.Readout {
	return &d.Readouts[max(0, slices.IndexFunc(d.Readouts, func(r readout.Readout) bool { return r.Name == v.Readout }))]
}

// Job returns the simulation that the view needs.
func (v *DesignView) Job(d *design.Design) *simulate.Job {
	job := &simulate.Job{Design: d, Published: v.Published && d.Published != nil, Models: v.Models, Runs: v.Runs, Seed: v.Seed}
	group := v.GroupIn(d)
	shapes := map[string]readout.Shape{ByInterval: readout.ByInterval, Around: readout.Around, HeatMap: readout.HeatMap}
	switch v.Kind {
	case Readouts:
		job.Readouts = d.Readouts
	case Sweep:
		if job.Runs = min(v.Runs, mostSweepRuns); len(d.Readouts) > 0 {
			job.Readouts = []readout.Readout{*v.SweptReadout(d)}
			if job.Group = job.Readouts[0].Group; job.Group == "" {
				job.Group = group.Name
			}
		}
	case CausalMap:
		job.Group, job.Snapshots, job.Models = group.Name, Snapshots, modelsWhere(func(m *model.Model) bool { return m.LinkThreshold != nil })
	case Cells:
		job.Group, job.Units, job.Models = group.Name, true, modelsWhere(func(m *model.Model) bool { return m.Cells })
	case Decisions, Minds:
		job.Group, job.Models = group.Name, modelsWhere(func(m *model.Model) bool { return m.Perceives })
	case Regressors:
		job.Group = group.Name
	case Choices:
		job.Group, job.Views = group.Name, append(choiceViews(group, true), innerViews(group, v.Models)...)
	case Expectation:
		signal := v.curve(readout.Around, v.Selections(d)[0], group)
		value := signal
		value.Expectation, value.Sensor = true, nil
		job.Group, job.Views = group.Name, []readout.View{signal, value}
	case Overview:
		v.overview(job)
	default:
		job.Group = group.Name
		for _, of := range v.Selections(d) {
			job.Views = append(job.Views, v.curve(shapes[v.Kind], of, group))
		}
	}
	return job
}

func modelsWhere(wanted func(*model.Model) bool) []string {
	var names []string
	for _, m := range catalog.All {
		if wanted(m) {
			names = append(names, m.Name)
		}
	}
	return names
}

// choiceViews follows each different choice of the group: how often its first action is taken and, if asked, what each is worth.
func choiceViews(group *design.Group, withValues bool) []readout.View {
	var views []readout.View
	add := func(action, quantity string) {
		if view := (readout.View{Of: readout.Selection{Event: action, Quantity: quantity}}); len(views) < mostPanels && !slices.Contains(views, view) {
			views = append(views, view)
		}
	}
	for _, choice := range group.Choices() {
		if choice.Dots != nil {
			add(choice.Name, subject.Correct)
			add(choice.Name, subject.ReactionTime)
			continue
		}
		add(choice.Name, subject.Chosen)
		for _, action := range choice.Actions() {
			if withValues {
				add(action, subject.ActionValue)
			}
		}
	}
	return views
}

// innerViews follows the parts of models that choose in their own way, such as a critic and an actor.
func innerViews(group *design.Group, models []string) []readout.View {
	var views []readout.View
	types := group.Types()
	for _, m := range catalog.All {
		for _, output := range m.Inner {
			first := slices.IndexFunc(types, func(t eventlog.Type) bool { return output.BesideChoices == eventlog.KindNames[t.Kind] })
			if first >= 0 && slices.Contains(models, m.Name) {
				views = append(views, readout.View{Of: readout.Selection{Event: types[first].Name, Quantity: output.Name}})
			}
		}
	}
	return views
}

func (v *DesignView) curve(shape readout.Shape, of readout.Selection, group *design.Group) readout.View {
	view := readout.View{Shape: shape, Of: of, Cumulative: v.Cumulative && shape == readout.PerTrial}
	if shape >= readout.Around {
		trial := math.Ceil(group.LongestTrial())
		view.Span = subject.Window{From: -max(1, math.Ceil(trial/5)), To: trial + max(3, math.Ceil(trial/5))}
		if !slices.ContainsFunc(group.Types(), func(t eventlog.Type) bool { return t.Name == of.Event && t.Kind <= eventlog.Action }) {
			view.Span = subject.Window{From: -trial - 1, To: 3} // an outcome's trial lies before it
		}
		if !v.Impulses {
			view.Sensor = &signal.DefaultSensor
		}
	}
	return view
}

// overview shows the first events' learning curves and the first readouts, with the curve behind a headline correlation.
func (v *DesignView) overview(job *simulate.Job) {
	d := job.Design
	job.Views = choiceViews(v.GroupIn(d), false)
	for _, of := range v.Selections(d) {
		job.Views = append(job.Views, readout.View{Of: of})
	}
	job.Views = job.Views[:min(len(job.Views), max(overviewPanels/2, overviewPanels-len(d.Readouts)))]
	if len(d.Readouts) > 0 && d.Readouts[0].Statistic == readout.IntervalCorrelation {
		job.Views = append(job.Views, readout.View{Shape: readout.ByInterval, Of: d.Readouts[0].Of})
	}
	job.Readouts = d.Readouts[:min(len(d.Readouts), max(1, overviewPanels-len(job.Views)))]
}
