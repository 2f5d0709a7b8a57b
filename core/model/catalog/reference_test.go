package catalog_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
	"crucis/core/model"
)

// randomLog has compounds, punishments, omissions, stimulations, long gaps and events on the edges of bins.
func randomLog(random *rand.Rand) *eventlog.Log {
	log := eventlog.New()
	log.Types = []eventlog.Type{
		{Name: "A", Kind: eventlog.Cue}, {Name: "press", Kind: eventlog.Action}, {Name: "reward", Kind: eventlog.Outcome},
		{Name: "shock", Kind: eventlog.Outcome}, {Name: "reward", Kind: eventlog.Omission}, {Name: "laser", Kind: eventlog.Stimulation},
	}
	time := 0.0
	for range 60 {
		time += []float64{0, 0.2, 0.05, 3 * random.Float64(), 3 * random.Float64(), 1.4, 70 * random.Float64()}[random.IntN(7)]
		e := eventlog.Event{Time: time, Type: uint8(random.IntN(len(log.Types)))}
		if e.Magnitude = []float64{0, 0, 1, -2, 0, 0.3}[e.Type]; log.Kind(&e) == eventlog.Stimulation {
			e.Duration, e.Detail = float64(random.IntN(3))*0.7, log.AddDetail(eventlog.Detail{Ramp: float64(random.IntN(2))})
		}
		log.Events = append(log.Events, e)
	}
	return log
}

// plainTD is the manual's equations, bin by bin, with a weight and a trace for every feature.
type plainTD struct {
	log                  *eventlog.Log
	alpha, gamma, lambda float64
	patience             int
}

func binOf(t float64) int { return max(1, int(math.Ceil(t/0.2-1e-9))) }

// each visits every bin with its onsets and reward; visit is given a function that applies any stimulation.
func (p *plainTD) each(visit func(bin int, onsets []int, reward float64, held func(float64) float64) float64) []float64 {
	responses := make([]float64, len(p.log.Events))
	for b := 1; b <= binOf(p.log.End()); b++ {
		var onsets []int
		reward := 0.0
		for _, e := range p.log.Events {
			if binOf(e.Time) == b && p.log.Kind(&e).Perceived() {
				onsets, reward = append(onsets, int(e.Type)), reward+e.Magnitude
			}
		}
		delta := visit(b, onsets, reward, func(delta float64) float64 { return p.held(b, delta) })
		for i, e := range p.log.Events {
			if p.log.Kind(&e) == eventlog.Stimulation {
				responses[i] = math.NaN()
			} else if binOf(e.Time) == b {
				responses[i] = delta
			}
		}
	}
	return responses
}

func (p *plainTD) held(b int, delta float64) float64 {
	for _, e := range p.log.Events {
		first, last := binOf(e.Time), int(math.Floor((e.Time+e.Duration)/0.2+1e-9))
		if e.Duration == 0 {
			last = first
		}
		if p.log.Kind(&e) == eventlog.Stimulation && b >= first && b <= last {
			return e.Magnitude + p.log.Details[e.Detail].Ramp*float64(b-first)/float64(max(1, last-first))
		}
	}
	return delta
}

func (p *plainTD) serialCompound(all bool, cueStates int) []float64 {
	type state struct{ chain, age int }
	weights, traces, ages, latest := map[state]float64{}, map[state]float64{}, map[int]int{}, 0
	for _, e := range p.log.Events {
		if len(ages) == 0 && p.log.Kind(&e) == eventlog.Outcome {
			ages[int(e.Type)] = 0
		}
	}
	active := func() (states []state, value float64) {
		for chain, age := range ages {
			if cueStates == 0 || chain <= 1 && age < cueStates {
				states, value = append(states, state{chain, age}), value+weights[state{chain, age}]
			}
		}
		return states, value
	}
	return p.each(func(b int, onsets []int, reward float64, held func(float64) float64) float64 {
		if onsets == nil && (b == 1 || latest+1 >= p.patience) {
			return 0
		}
		left, before := active()
		for chain := range ages {
			ages[chain] = min(ages[chain]+min(b-1, 1), p.patience-1)
		}
		if latest++; onsets != nil && !all {
			clear(ages)
		}
		for _, chain := range onsets {
			ages[chain], latest = 0, 0
		}
		_, now := active()
		delta := held(reward + p.gamma*now - before)
		for s := range traces {
			traces[s] *= p.gamma * p.lambda
		}
		for _, s := range left {
			traces[s]++
		}
		for s, trace := range traces {
			weights[s] += p.alpha * delta * trace
		}
		return delta
	})
}

func (p *plainTD) microstimulus(count int, sigma, decay float64) []float64 {
	size := count * len(p.log.Types)
	weights, traces, onset, latest, before := make([]float64, size), make([]float64, size), map[int]int{}, 0, 0.0
	return p.each(func(b int, onsets []int, reward float64, held func(float64) float64) float64 {
		for _, t := range onsets {
			onset[t], latest = b, b
		}
		if latest > 0 && b-latest > p.patience {
			return 0
		}
		features := make([]float64, size)
		for t, at := range onset {
			for m, y := 0, math.Pow(decay, float64(b-at)); m < count; m++ {
				features[t*count+m] = y * math.Exp(-math.Pow(y-float64(m+1)/float64(count), 2)/(2*sigma*sigma)) / math.Sqrt(2*math.Pi)
			}
		}
		value := floats.Dot(weights, features)
		delta := held(reward + p.gamma*value - before)
		floats.AddScaled(weights, p.alpha*delta, traces)
		floats.AddScaledTo(traces, features, p.gamma*p.lambda, traces)
		before = value
		return delta
	})
}

func TestTunedTDEqualsThePlainEquations(t *testing.T) {
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := &plainTD{log: randomLog(random), alpha: 0.1, gamma: 0.95, lambda: []float64{0, 0.3, 0.9}[seed%3], patience: math.MaxInt32}
		settings := model.Settings{"alpha": "0.1", "lambda": fmt.Sprint(p.lambda)}
		if random.IntN(2) == 0 {
			p.patience = 1 + random.IntN(40)
			settings["max_state"] = fmt.Sprint(0.2 * float64(p.patience))
		}
		name, want := "td-csc", []float64(nil)
		switch all, cueStates := random.IntN(2) == 0, random.IntN(2)*6; seed % 4 {
		case 0:
			count, decay := 1+random.IntN(11), []float64{0.5, 0.97}[random.IntN(2)]
			name, want = "td-microstimulus", p.microstimulus(count, 0.08, decay)
			settings["microstimuli"], settings["decay"] = fmt.Sprint(count), fmt.Sprint(decay)
		default:
			want = p.serialCompound(all, cueStates)
			settings["chains"] = map[bool]string{true: "all", false: "latest"}[all]
			settings["iti_states"], settings["trial_length"] = fmt.Sprint(cueStates == 0), "1"
		}
		t.Run(fmt.Sprint(seed, name, settings), func(t *testing.T) {
			for _, traced := range []bool{false, true} {
				agree(t, run(t, name, p.log, model.Request{Settings: settings, Trace: traced}).Response, want, 1e-11)
			}
		})
	}
}
