// Package anccr implements ANCCR, the adjusted net contingency for causal
// relations of Jeong et al. 2022 (Science 378, eabq6740). The numbered steps in
// comments are those of docs/models/anccr.md.
package anccr

import "crucis/core/model"

// The inner quantities, each from the event at hand toward another stimulus.
const (
	netContingency = "net-contingency"
	prospective    = "prospective"
	retrospective  = "retrospective"
	causalWeight   = "causal-weight"
)

const runningMean = "running-mean"

// Model is ANCCR.
var Model = &model.Model{
	Name:  "anccr",
	Title: "ANCCR",
	Summary: "The animal looks back from meaningful events to find their causes. " +
		"Dopamine signals that an event is itself a meaningful cause.",
	Source:  "Jeong et al. 2022, Science 378, eabq6740",
	Version: 1,
	Parameters: []*model.Parameter{
		alpha, weight, threshold, tRatio, timeConstant, alphaR, baselineFactor,
		alphaStart, alphaDecay, averaging, tChange, betaCue, betaOutcome, step, minRate, jitter,
		addBeta, alphaZero, model.InverseTemperature,
	},
	Inner: []model.Output{
		{Name: netContingency, Label: "Net contingency", Unit: "no unit", Paired: true},
		{Name: prospective, Label: "Prospective contingency", Unit: "no unit", Paired: true},
		{Name: retrospective, Label: "Retrospective contingency", Unit: "no unit", Paired: true},
		{Name: causalWeight, Label: "Causal weight", Unit: "reward units", Paired: true},
	},
	LinkThreshold: threshold,
	Free:          map[string]model.Range{"alpha": {}, "k": {}, "t_ratio": {}},
	Start:         start,
}

var (
	unit = model.Range{Max: 1}

	alpha = &model.Parameter{
		Name: "alpha", Label: "Learning rate", Symbol: "α", Default: "0.02",
		Help:  "How far each meaningful event updates the memory of what preceded it.",
		Valid: unit, Plausible: model.Range{Min: 0.01, Max: 0.1}, Slider: model.Range{Min: 0.001, Max: 1},
		Log: true, Scope: model.PerPhase,
	}
	weight = &model.Parameter{
		Name: "w", Label: "Prospective weight", Symbol: "w", Default: "0.5",
		Help:  "The share of looking forward, against looking back, in a contingency.",
		Valid: unit, Plausible: model.Range{Min: 0.4, Max: 0.6}, Scope: model.PerPhase,
	}
	threshold = &model.Parameter{
		Name: "threshold", Label: "Causal threshold", Symbol: "θ", Default: "0.6",
		Help:  "The contingency above which one event counts as a cause of another.",
		Valid: model.Range{Max: 10}, Plausible: model.Range{Min: 0.4, Max: 0.8}, Slider: unit, Scope: model.PerPhase,
	}
	tRatio = &model.Parameter{
		Name: "t_ratio", Label: "Memory span", Unit: "reward intervals", Default: "1.2",
		Help:  "Sets the automatic time constant from the mean time between outcomes.",
		Valid: model.Range{Min: 0.001, Max: 1000}, Plausible: model.Range{Min: 0.2, Max: 1.2},
		Slider: model.Range{Min: 0.1, Max: 10}, Log: true, Scope: model.PerPhase,
	}
	timeConstant = &model.Parameter{
		Name: "time_constant", Label: "Time constant", Symbol: "T", Unit: "s",
		Default: model.Automatic, Unset: model.Automatic,
		Help:  "How long an event stays in memory. A number here replaces the memory span.",
		Valid: model.Range{Min: 0.01, Max: 1e7}, Slider: model.Range{Min: 1, Max: 1000}, Log: true, Scope: model.PerPhase,
	}
	alphaR = &model.Parameter{
		Name: "alpha_r", Label: "Causal-weight learning rate", Symbol: "αR", Default: "0.2",
		Help:  "How fast the size of an outcome is credited to its causes.",
		Valid: unit, Plausible: model.Range{Min: 0.2, Max: 1}, Slider: model.Range{Min: 0.01, Max: 1},
		Log: true, Scope: model.PerPhase,
	}
	baselineFactor = &model.Parameter{
		Name: "k", Label: "Baseline learning factor", Symbol: "k", Default: "1",
		Help:  "The background rate of each event is learnt at k times the learning rate.",
		Valid: unit, Plausible: model.Range{Min: 0.01, Max: 1}, Slider: model.Range{Min: 0.001, Max: 1},
		Log: true, Scope: model.PerPhase,
	}
	alphaStart = &model.Parameter{
		Name: "alpha_start", Label: "Initial learning rate", Default: model.Off, Unset: model.Off,
		Help:  "The learning rate starts here and falls to α. Needs a rate of fall.",
		Valid: unit, Advanced: true,
	}
	alphaDecay = &model.Parameter{
		Name: "alpha_decay", Label: "Fall of the learning rate", Unit: "per event", Default: model.Off, Unset: model.Off,
		Help:  "How fast the initial learning rate gives way to α.",
		Valid: model.Range{Max: 100}, Slider: model.Range{Min: 0.001, Max: 1}, Log: true, Advanced: true,
	}
	averaging = &model.Parameter{
		Name: "averaging", Label: "Averaging", Default: "exponential", Choices: []string{"exponential", runningMean},
		Help: "A running mean weighs all experience equally, in place of the learning rate.", Advanced: true,
	}
	tChange = &model.Parameter{
		Name: "t_change", Label: "Change of the time constant", Unit: "per event", Default: model.Off, Unset: model.Off,
		Help:  "How fast T moves to a new phase's value. When off, it changes at once.",
		Valid: model.Range{Min: 1e-6, Max: 100}, Slider: model.Range{Min: 0.001, Max: 1}, Log: true, Advanced: true,
	}
	betaCue = &model.Parameter{
		Name: "beta_cue", Label: "Innate meaning of cues", Symbol: "β", Default: "0",
		Help:  "Above the threshold, the animal seeks a cue's causes from the start.",
		Valid: model.Range{Max: 10}, Slider: unit, Scope: model.PerStimulus, Advanced: true,
	}
	betaOutcome = &model.Parameter{
		Name: "beta_outcome", Label: "Innate meaning of outcomes", Symbol: "β", Default: "1",
		Help:  "Above the threshold, the animal seeks an outcome's causes from the start.",
		Valid: model.Range{Max: 10}, Slider: unit, Scope: model.PerStimulus, Advanced: true,
	}
	step = &model.Parameter{
		Name: "step", Label: "Baseline sampling interval", Symbol: "Δt", Unit: "s", Default: "0.2",
		Help:  "The time between samples of the background rate.",
		Valid: model.Range{Min: 0.01, Max: 60}, Slider: model.Range{Min: 0.05, Max: 2}, Log: true, Advanced: true,
	}
	minRate = &model.Parameter{
		Name: "min_rate", Label: "Lowest rate of a cause", Unit: "per s", Default: "0.001",
		Help:  "A rarer event gets no prospective contingency.",
		Valid: model.Range{Min: 1e-9, Max: 1}, Slider: model.Range{Min: 1e-5, Max: 0.1}, Log: true, Advanced: true,
	}
	addBeta = &model.Parameter{
		Name: "add_beta", Label: "Innate meaning is in the signal", Default: "false", Choices: []string{"false", "true"},
		Help: "The variant of February 2023, which adds each event's β to its response.", Advanced: true,
	}
	alphaZero = &model.Parameter{
		Name: "alpha_0", Label: "Rate tied to the reward interval", Symbol: "α₀", Default: model.Off, Unset: model.Off,
		Help:  "The variant of Burke et al.: the baseline learns at α₀ a sample, and α is what that adds up to between rewards.",
		Valid: model.Range{Min: 1e-9, Max: 1}, Slider: model.Range{Min: 1e-6, Max: 0.01}, Log: true, Advanced: true,
	}
	jitter = &model.Parameter{
		Name: "jitter", Label: "Jitter of simultaneous events", Unit: "s", Default: "0.1",
		Help:  "The SD of the random shift that puts simultaneous events in an order.",
		Valid: unit, Advanced: true,
	}
)
