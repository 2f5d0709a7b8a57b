package trial

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/subject"
)

// Distributional is a population of cells that weigh good and bad errors differently.
var Distributional = &model.Model{
	Name:  "td-distributional",
	Title: "TD distributional",
	Summary: "Some cells are optimists and some pessimists, so together they learn the whole spread of rewards. " +
		"Dopamine is the mean of their errors.",
	Source:     "Dabney et al. 2020, Nature 577, 671",
	Version:    1,
	Parameters: []*model.Parameter{code, totalRate, cellCount, cellNoise, stepDiscount, model.InverseTemperature},
	Cells:      true,
	Control:    model.Settings{"code": classical},
	Free:       map[string]model.Range{"alpha": anyRate},
	Start:      startDistributional,
}

const (
	quantile  = "quantile"
	classical = "classical"
	// mostCellEvents bounds the memory of the cells' own series.
	mostCellEvents = 10_000_000
)

var (
	code = &model.Parameter{
		Name: "code", Label: "What each cell learns", Default: "expectile", Choices: []string{"expectile", quantile, classical},
		Help: "An expectile follows the error's size and a quantile only its sign. Classical cells are all balanced.",
	}
	totalRate = &model.Parameter{
		Name: "alpha", Label: "Sum of the two learning rates", Symbol: "α", Default: "0.02",
		Help:  "Each cell splits it between good and bad errors in its own way.",
		Valid: model.Range{Max: 1}, Plausible: model.Range{Min: 0.01, Max: 0.2}, Slider: model.Range{Min: 0.002, Max: 1}, Log: true,
	}
	cellCount = &model.Parameter{
		Name: "cells", Label: "Cells", Default: "40", Help: "Their optimism is spread evenly from 0 to 1.",
		Valid: model.Range{Min: 1, Max: 500}, Slider: model.Range{Min: 2, Max: 100}, Whole: true,
	}
	cellNoise = &model.Parameter{
		Name: "noise", Label: "Noise of single cells", Unit: "reward units", Default: "0",
		Help:  "The SD added to each cell's recorded response. It does not affect learning or the mean signal.",
		Valid: model.Range{Max: 1e6}, Slider: model.Range{Max: 10},
	}
	stepDiscount = &model.Parameter{
		Name: "gamma", Label: "Discount", Symbol: "γ", Unit: "per event", Default: "1",
		Help: "Applied from each cue of a chain to the next.", Valid: model.Range{Max: 1}, Advanced: true,
	}
)

// distributional's state is the latest cue, compound or action; state 0 comes before an uncued outcome.
type distributional struct {
	*model.Setup
	optimism           []float64 // τ of each cell
	rate, gamma, noise float64
	signOnly           bool
	values             map[uint64][]float64 // by state, then by cell
	state              []float64            // nil before the first cue and after an outcome
	responses, entered []float64
	latest             float64 // the mean response to the latest compound
	noiseSource        *rand.Rand
}

func startDistributional(s *model.Setup) (model.Learner, error) {
	n, set := int(s.Settings.Number(cellCount, "")), s.Settings
	d := &distributional{
		Setup: s, optimism: make([]float64, n), responses: make([]float64, n), values: map[uint64][]float64{},
		rate: set.Number(totalRate, ""), gamma: set.Number(stepDiscount, ""), noise: set.Number(cellNoise, ""),
		signOnly: set.Text(code, "") == quantile, noiseSource: model.Random(s.Random.Uint64(), 0),
	}
	if s.Units != nil && n*len(s.Response) > mostCellEvents {
		return nil, fmt.Errorf("showing %d cells over %d events takes too much memory; use fewer of either", n, len(s.Response))
	}
	for i := range d.optimism {
		if d.optimism[i] = (float64(i) + 0.5) / float64(n); set.Text(code, "") == classical {
			d.optimism[i] = 0.5
		}
		if blank := []float64{math.NaN()}; s.Units != nil {
			*s.Units = append(*s.Units, subject.Unit{
				Name: fmt.Sprint("cell ", i+1), Response: slices.Repeat(blank, len(s.Response)), Value: slices.Repeat(blank, len(s.Response)),
			})
		}
	}
	return start(s, d)
}

func (d *distributional) of(state uint64) []float64 {
	if d.values[state] == nil {
		d.values[state] = make([]float64, len(d.optimism))
	}
	return d.values[state]
}

func (d *distributional) value(eventType int) float64 { return stat.Mean(d.of(1<<eventType), nil) }

func (d *distributional) inner(string, *moment) float64 { return math.NaN() }

func (d *distributional) begin(*eventlog.Event) { d.state = nil }

func (d *distributional) finish() {
	if d.state != nil {
		d.learn(d.state, 0, nil, math.NaN())
	}
}

// learn moves each cell's value, unless from is nil, and returns the mean response. A cell
// bootstraps from a random cell's next value, since its own would compound its optimism.
func (d *distributional) learn(from []float64, reward float64, next []float64, held float64) float64 {
	sum := 0.0
	for i, tau := range d.optimism {
		delta := reward
		if from != nil {
			delta -= from[i]
		}
		if next != nil && from == nil {
			delta += d.gamma * next[i]
		} else if next != nil {
			delta += d.gamma * next[d.Random.IntN(len(next))]
		}
		if d.signOnly && delta != 0 {
			delta = math.Copysign(1, delta)
		}
		response := 2 * (tau*max(delta, 0) + (1-tau)*min(delta, 0)) // a balanced cell gives δ itself
		if !math.IsNaN(held) {
			response = held
		}
		if d.responses[i], sum = response, sum+response; from != nil {
			from[i] += d.rate * response / 2
		}
	}
	return sum / float64(len(d.optimism))
}

func (d *distributional) respond(m *moment) float64 {
	switch {
	case m.kind >= eventlog.Outcome:
		if d.entered = d.state; d.state == nil {
			d.entered = d.of(0)
		}
		d.record(func(u *subject.Unit, i int) { u.Value[m.index] = d.entered[i] })
		d.latest, d.state = d.learn(d.entered, m.Magnitude, nil, m.held), nil
	case m.kind == eventlog.Action || m.compound != 0:
		d.entered = d.of(m.compound | 1<<m.Type)
		d.latest, d.state = d.learn(d.state, 0, d.entered, m.held), d.entered
		fallthrough
	default:
		d.record(func(u *subject.Unit, i int) { u.Value[m.index] = d.entered[i] })
	}
	d.record(func(u *subject.Unit, i int) {
		u.Response[m.index] = d.responses[i] + d.noise*d.noiseSource.NormFloat64()
	})
	return d.latest
}

func (d *distributional) record(set func(u *subject.Unit, cell int)) {
	for i := 0; d.Units != nil && i < len(*d.Units); i++ {
		set(&(*d.Units)[i], i)
	}
}
