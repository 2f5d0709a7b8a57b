package design

import (
	"maps"
	"math"
	"slices"
)

// Preset holds the run lengths and settings of a paper's own simulations,
// which may differ by model. Only reproduction uses it.
type Preset struct {
	// Trials runs each named phase as one session of so many trials, in the same proportions; 0 skips it.
	Trials map[string]int `yaml:"trials,omitempty,flow"`
	// Models has an entry for each model that the paper ran.
	Models map[string]*ModelPreset `yaml:"models"`
}

// ModelPreset is one model's part of a Preset.
type ModelPreset struct {
	Trials   map[string]int `yaml:"trials,omitempty,flow"` // overrides Preset.Trials
	Settings Settings       `yaml:"settings,omitempty,flow"`
}

// For returns the model's part, which is empty if the paper did not run it.
func (p *Preset) For(model string) ModelPreset {
	if p == nil {
		return ModelPreset{}
	}
	part := ModelPreset{Trials: map[string]int{}}
	maps.Copy(part.Trials, p.Trials)
	if own := p.Models[model]; own != nil {
		maps.Copy(part.Trials, own.Trials)
		part.Settings = own.Settings
	}
	return part
}

// Resized returns the group with the named phases run as one session of so many
// trials, counted in the first stream. It shares what it does not change with g.
func (g *Group) Resized(trials map[string]int) *Group {
	resized := &Group{Name: g.Name, YokedTo: g.YokedTo, Phases: slices.Clone(g.Phases)}
	for i := range resized.Phases {
		p := &resized.Phases[i]
		n, named := trials[p.Name]
		if !named {
			continue
		}
		if p.Sessions = min(n, 1); n == 0 {
			continue
		}
		factor := float64(n) / float64(p.Streams[0].Count())
		p.Streams = slices.Clone(p.Streams)
		for k := range p.Streams {
			if s := &p.Streams[k]; !s.Background {
				s.scale(factor)
			}
		}
	}
	return resized
}

// Scaled returns a copy of the design with so many times the trials in each session.
func (d *Design) Scaled(factor float64) *Design {
	scaled := Clone(d)
	for p := range scaled.phases {
		for k := range p.Streams {
			if s := &p.Streams[k]; !s.Background {
				s.scale(factor)
			}
		}
	}
	return scaled
}

// scale multiplies the counts, rounding their running total so that the sum is exact.
func (s *Stream) scale(factor float64) {
	s.Trials = slices.Clone(s.Trials)
	before, after := 0, 0
	for i := range s.Trials {
		if t := &s.Trials[i]; t.Replaces == "" {
			before += t.Count
			t.Count = int(math.Round(float64(before)*factor)) - after
			after += t.Count
		}
	}
}
