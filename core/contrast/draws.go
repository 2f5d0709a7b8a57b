package contrast

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/parallel"
	"crucis/core/readout"
)

// Sample is one model's parameter sets, and what each predicts.
type Sample struct {
	Model *model.Model
	Space model.Space
	Sets  []Set
	// Drawn counts the sets before those were dropped that do not learn plain conditioning, and those that Failed on the design.
	Drawn, Failed int
	// Unscreened is set where no set learns plain conditioning, so all are kept.
	Unscreened bool
	// Problem says why the model has no prediction at all, and Reasons why a question first had no value.
	Problem string
	Reasons []string

	held model.Settings
}

// Set is one draw of a model's parameters.
type Set struct {
	Values []float64 // of the sample's Space
	// Unit is the size of its response to an uncued reward.
	Unit float64
	// Effects holds the standardised effect d of each question at each of Levels; NaN where there is none.
	Effects [][3]float64
}

// Settings returns the values that a set runs a design with.
func (s *Sample) Settings(set *Set, d *design.Design) model.Settings {
	return s.Space.Settings(s.held, set.Values, d.MeanInterval())
}

// Describe says how many sets there are, and what became of the others.
func (s *Sample) Describe() string {
	text := fmt.Sprintf("%s: %d parameter sets", s.Model.Title, len(s.Sets))
	if s.Problem != "" {
		return s.Problem + "."
	}
	if lost := s.Drawn - s.Failed - len(s.Sets); lost > 0 {
		text += fmt.Sprintf(", after dropping %d that do not learn plain conditioning", lost)
	} else if s.Unscreened {
		text += ", all kept although none learns plain conditioning"
	}
	if s.Failed > 0 {
		text += fmt.Sprintf(", without %d that diverged", s.Failed)
	}
	return text + "."
}

// draw spreads sets over each model's ranges by a Latin hypercube, and keeps those that learn.
func (s *Study) draw(ctx context.Context, sets int, seed uint64) ([]*Sample, error) {
	var samples []*Sample
	probe := newProbe(seed)
	for i, name := range s.contenders() {
		m, _ := catalog.Find(name) // Check has found it
		sample := &Sample{Model: m, Space: m.Space(s.Spans[m.Name], s.Design.HasChoices()), Drawn: sets, held: s.job().Changed(m.Name)}
		// A model's draws do not depend on which others are ticked; a model set against itself gets two.
		random := model.Random(seed, uint64(slices.Index(catalog.All, m)+len(catalog.All)*max(0, i+1-len(s.Models))))
		all, learns := make([]Set, sets), make([]bool, sets)
		for k, shares := range model.Hypercube(random, sets, len(sample.Space)) {
			all[k].Values = sample.Space.At(shares)
		}
		err := parallel.Each(ctx, sets, func(ctx context.Context, k int) error {
			all[k].Unit, learns[k] = probe.try(ctx, m, sample.Settings(&all[k], probe.design))
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
		for k := range all {
			if sample.Unscreened = !slices.Contains(learns, true); learns[k] || sample.Unscreened {
				sample.Sets = append(sample.Sets, all[k])
			}
		}
		samples = append(samples, sample)
	}
	return samples, nil
}

// probe is plain conditioning: 50 uncued rewards, and then 300 trials of a cue with a reward 1 s later.
type probe struct {
	design *design.Design
	log    *eventlog.Log
}

const (
	probeRewards, probeTrials = 50, 300
	// leastLearnt is the trained cue's response below which a set has not learnt, as a share of an uncued reward's.
	leastLearnt = 0.1
)

func newProbe(seed uint64) *probe {
	phase := func(name string, count int, steps ...design.Step) design.Phase {
		return design.Phase{Name: name, Sessions: 1, Streams: []design.Stream{{
			Interval: design.Law{Kind: design.Redrawn, Mean: 12}, Pause: 3, Trials: []design.TrialType{{Name: name, Count: count, Steps: steps}},
		}}}
	}
	d := &design.Design{Groups: []design.Group{{Phases: []design.Phase{
		phase("probe: uncued", probeRewards, design.Outcome("probe: reward", 0)),
		phase("probe: cued", probeTrials, design.Cue("probe: cue"), design.Outcome("probe: reward", 1)),
	}}}}
	return &probe{d, d.Groups[0].Generate(seed, 0)}
}

// try returns the root mean square of the last responses to uncued rewards, and whether the cue comes to evoke one.
// A model that has no such responses keeps a unit of 1.
func (p *probe) try(ctx context.Context, m *model.Model, settings model.Settings) (unit float64, learns bool) {
	animal, err := m.Run(ctx, p.log, model.Request{Settings: settings})
	if err != nil {
		return 1, false
	}
	late := animal.Response[probeRewards/2 : probeRewards]
	if unit = floats.Norm(late, 2) / math.Sqrt(float64(len(late))); !(unit > 1e-6) {
		return 1, false
	}
	cue, _ := (&readout.Readout{Statistic: readout.Level, Of: readout.Selection{Event: "probe: cue", Trials: "last 20"}}).Evaluate(animal)
	return unit, cue > leastLearnt*unit // false for NaN, where it has none
}
