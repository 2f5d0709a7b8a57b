package simulate

import (
	"math"
	"slices"

	"crucis/core/eventlog"
	"crucis/core/readout"
)

// Prediction is one model's answer to a job, over the runs finished so far.
type Prediction struct {
	Model string
	Runs  int
	// Problem says why the model has no answer; there are then no groups.
	Problem string
	Groups  []GroupPrediction
}

// GroupPrediction is a Prediction for one group.
type GroupPrediction struct {
	Name     string
	Readouts []Scores // one for each of the job's
	Views    []Curve  // one for each of the job's
	Map      CausalMap
}

// mostDots bounds how many runs' own values are kept, for plots.
const mostDots = 100

// Scores summarises a readout over runs.
type Scores struct {
	Summary readout.Summary // of one point
	Dots    []float64       // the first runs' values
	// Undefined counts the runs that had no value, and Reason is that of the first.
	Undefined int
	Reason    string
}

// Mean is the mean over the runs that have a value.
func (s *Scores) Mean() float64 { return s.Summary.Mean(0) }

// SD is the standard deviation over the runs that have a value.
func (s *Scores) SD() float64 { return s.Summary.SD(0) }

// Runs is the number of runs that have a value.
func (s *Scores) Runs() int {
	if s.Summary.N == nil {
		return 0
	}
	return s.Summary.N[0]
}

// Add takes in one value, or the reason why there is none.
func (s *Scores) Add(value float64, err error) {
	if err != nil {
		if s.Undefined++; s.Reason == "" {
			s.Reason = err.Error()
		}
		return
	}
	if math.IsNaN(value) {
		return
	}
	if s.Summary.Add([]float64{value}); len(s.Dots) < mostDots {
		s.Dots = append(s.Dots, value)
	}
}

// Curve summarises a view over runs or animals.
type Curve struct {
	Grid    readout.Grid
	Summary readout.Summary
}

// CausalMap summarises snapshots of a model's links.
type CausalMap struct {
	Types  []eventlog.Type
	Trials []int // at which each snapshot was taken in the first run
	// Summary holds the snapshots one after another, each laid out as in subject.Map.
	Summary readout.Summary
}

// Link returns the mean link in a snapshot.
func (m *CausalMap) Link(snapshot, from, to int) float64 {
	n := len(m.Types)
	return m.Summary.Mean((snapshot*n+from)*n + to)
}

// Group returns the prediction for the named group, or nil.
func (p *Prediction) Group(name string) *GroupPrediction {
	if i := slices.IndexFunc(p.Groups, func(g GroupPrediction) bool { return g.Name == name }); i >= 0 {
		return &p.Groups[i]
	}
	return nil
}

// clone returns a copy that later runs leave alone.
func (p Prediction) clone() Prediction {
	p.Groups = slices.Clone(p.Groups)
	for i := range p.Groups {
		g := &p.Groups[i]
		g.Readouts, g.Views, g.Map.Summary = slices.Clone(g.Readouts), slices.Clone(g.Views), g.Map.Summary.Clone()
		for k := range g.Readouts {
			g.Readouts[k].Summary, g.Readouts[k].Dots = g.Readouts[k].Summary.Clone(), slices.Clone(g.Readouts[k].Dots)
		}
		for k := range g.Views {
			g.Views[k].Summary = g.Views[k].Summary.Clone()
		}
	}
	return p
}
