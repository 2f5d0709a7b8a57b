// Package td implements temporal-difference learning, TD(λ), on time bins.
// Its models differ in how they represent the time since a stimulus.
package td

import "crucis/core/model"

// SerialCompound is TD with one state for each bin since a stimulus.
var SerialCompound = &model.Model{
	Name:  "td-csc",
	Title: "TD serial compound",
	Summary: "Each stimulus starts an exact stopwatch, and the animal learns the value of each of its ticks. " +
		"Dopamine is the error in that prediction.",
	Source:     "Sutton and Barto 1990; Schultz, Dayan and Montague 1997",
	Version:    1,
	Parameters: []*model.Parameter{alpha, gamma, chainLambda, maxState, step, chains, itiStates, trialLength, model.InverseTemperature},
	Free:       map[string]model.Range{"alpha": {}, "gamma": {}, "lambda": {}},
	Start:      startSerialCompound,
}

// Microstimulus is TD with features that widen and weaken as a stimulus recedes.
var Microstimulus = &model.Model{
	Name:  "td-microstimulus",
	Title: "TD microstimulus",
	Summary: "Each stimulus leaves a fading memory that tells time ever more coarsely. " +
		"Dopamine is the error in the value predicted from it.",
	Source:     "Ludvig, Sutton and Kehoe 2008, Neural Computation 20, 3034",
	Version:    1,
	Parameters: []*model.Parameter{alpha, gamma, microLambda, maxState, step, microstimuli, sigma, decay, model.InverseTemperature},
	Free:       map[string]model.Range{"alpha": {}, "gamma": {}, "lambda": {}},
	Start:      startMicrostimulus,
}

// Context is TD with a short stopwatch from each cue and one feature that is always on.
var Context = &model.Model{
	Name:  "td-context",
	Title: "TD with context",
	Summary: "A cue starts a short stopwatch, and the box itself has a value that free rewards raise. " +
		"Dopamine is the error in their sum.",
	Source:     "Qian, Burrell and colleagues 2025, Nature Neuroscience",
	Version:    1,
	Parameters: []*model.Parameter{alpha, gamma, step, cueBins, model.InverseTemperature},
	Free:       map[string]model.Range{"alpha": {}, "gamma": {}},
	Start:      startContext,
}

// Belief is TD on the probabilities of the task's hidden states.
var Belief = &model.Model{
	Name:  "td-belief",
	Title: "TD belief state",
	Summary: "The animal knows how trials unfold, and infers where in one it is. " +
		"Dopamine is the error in the value of that belief.",
	Source:     "Starkweather, Babayan, Uchida and Gershman 2017; Qian, Burrell and colleagues 2025",
	Version:    1,
	Parameters: []*model.Parameter{alpha, gamma, step, model.InverseTemperature},
	Inner:      []model.Output{{Name: "resets", Label: "Impossible observations so far", Unit: "count"}},
	Free:       map[string]model.Range{"alpha": {}, "gamma": {}},
	Start:      startBelief,
}

// SemiMarkov is TD from event to event, against the average rate of reward.
var SemiMarkov = &model.Model{
	Name:  "td-semi-markov",
	Title: "TD semi-Markov",
	Summary: "The animal learns only at events, and counts each wait as reward forgone. " +
		"Dopamine is how much better things are than the usual rate would make them.",
	Source:     "Daw, Courville and Touretzky 2006, Neural Computation 18, 1637",
	Version:    1,
	Parameters: []*model.Parameter{alpha, rateWindow, knownRate, floor, model.InverseTemperature},
	Free:       map[string]model.Range{"alpha": {}, "rate_window": {}},
	Start:      startSemiMarkov,
}

const allChains = "all"

var (
	alpha = &model.Parameter{
		Name: "alpha", Label: "Learning rate", Symbol: "α", Default: "0.05",
		Help:  "How far each prediction error changes the values.",
		Valid: model.Range{Max: 1}, Plausible: model.Range{Min: 0.01, Max: 0.2}, Slider: model.Range{Min: 0.001, Max: 1},
		Log: true, Scope: model.PerPhase,
	}
	gamma = &model.Parameter{
		Name: "gamma", Label: "Discount", Symbol: "γ", Unit: "per bin", Default: "0.95",
		Help:  "The share of its value that a reward keeps for each bin of delay.",
		Valid: model.Range{Max: 1}, Plausible: model.Range{Min: 0.9, Max: 0.99}, Slider: model.Range{Min: 0.8, Max: 1},
	}
	chainLambda = lambda("0")
	microLambda = lambda("0.95")
	maxState    = &model.Parameter{
		Name: "max_state", Label: "Longest wait tracked", Unit: "s", Default: model.Off, Unset: model.Off,
		Help:  "This long after a stimulus, the model stops learning until the next one.",
		Valid: model.Range{Min: 0.01, Max: 1e7}, Slider: model.Range{Min: 1, Max: 300}, Log: true,
		Plausible: model.Range{Min: 1, Max: 5}, InIntervals: true,
	}
	step = &model.Parameter{
		Name: "step", Label: "Bin width", Unit: "s", Default: "0.2",
		Help:  "The model's tick of time. The discount and the decays apply per bin.",
		Valid: model.Range{Min: 0.01, Max: 600}, Slider: model.Range{Min: 0.05, Max: 2}, Log: true, Advanced: true,
	}
	chains = &model.Parameter{
		Name: "chains", Label: "Stopwatches running", Default: "latest", Choices: []string{"latest", allChains},
		Help: "With latest, a stimulus stops all earlier stopwatches; with all, only its own.", Advanced: true,
	}
	itiStates = &model.Parameter{
		Name: "iti_states", Label: "Learns between trials", Default: "true", Choices: []string{"true", "false"},
		Help: "If false, the time between trials has no value.", Advanced: true,
	}
	trialLength = &model.Parameter{
		Name: "trial_length", Label: "Trial length", Unit: "s", Default: model.Automatic, Unset: model.Automatic,
		Help:  "Where a trial ends if nothing is learnt between trials. Automatic is the longest cue-to-outcome delay.",
		Valid: model.Range{Max: 1e7}, Slider: model.Range{Min: 0.5, Max: 60}, Log: true, Advanced: true,
	}
	cueBins = &model.Parameter{
		Name: "cue_bins", Label: "Length of the stopwatch", Unit: "bins", Default: model.Automatic, Unset: model.Automatic,
		Help:  "Automatic is two bins more than the longest cue-to-outcome delay.",
		Valid: model.Range{Min: 1, Max: 1e6}, Slider: model.Range{Min: 1, Max: 200}, Whole: true, Advanced: true,
	}
	rateWindow = &model.Parameter{
		Name: "rate_window", Label: "Memory for the reward rate", Unit: "events", Default: "100",
		Help:  "The rate is the reward over the time, across this many recent events.",
		Valid: model.Range{Min: 1, Max: 1e6}, Plausible: model.Range{Min: 20, Max: 500}, Slider: model.Range{Min: 5, Max: 500}, Whole: true,
	}
	knownRate = &model.Parameter{
		Name: "rate", Label: "Known reward rate", Symbol: "ρ", Unit: "per s", Default: model.Automatic, Unset: model.Automatic,
		Help:  "A number here replaces the rate that the animal would estimate.",
		Valid: model.Range{Min: -1e6, Max: 1e6}, Slider: model.Range{Min: 0.001, Max: 1}, Log: true, Scope: model.PerPhase, Advanced: true,
	}
	floor = &model.Parameter{
		Name: "floor", Label: "Deepest dip", Symbol: "ψ", Default: model.Off, Unset: model.Off,
		Help:  "The signal goes no further below 0 than this, though learning uses the whole error.",
		Valid: model.Range{Max: 1e6}, Slider: model.Range{Min: 0.01, Max: 1}, Log: true,
	}
	microstimuli = &model.Parameter{
		Name: "microstimuli", Label: "Microstimuli", Unit: "per stimulus", Default: "20",
		Help:  "The number of features that read each fading memory.",
		Valid: model.Range{Min: 1, Max: 200}, Slider: model.Range{Min: 2, Max: 100}, Whole: true, Advanced: true,
	}
	sigma = &model.Parameter{
		Name: "sigma", Label: "Microstimulus width", Symbol: "σ", Default: "0.08",
		Help:  "Wider features tell time less exactly.",
		Valid: model.Range{Min: 0.001, Max: 1}, Plausible: model.Range{Min: 0.05, Max: 0.15},
		Slider: model.Range{Min: 0.01, Max: 0.3}, Advanced: true,
	}
	decay = &model.Parameter{
		Name: "decay", Label: "Memory decay", Unit: "per bin", Default: "0.99",
		Help:  "The share of a stimulus's memory left after each bin.",
		Valid: model.Range{Min: 0.01, Max: 0.9995}, Plausible: model.Range{Min: 0.98, Max: 0.995},
		Slider: model.Range{Min: 0.9, Max: 0.999}, Advanced: true,
	}
)

func lambda(initial string) *model.Parameter {
	return &model.Parameter{
		Name: "lambda", Label: "Eligibility trace", Symbol: "λ", Default: initial,
		Help:  "How far back an error reaches: 0 is one bin, 1 is the whole past.",
		Valid: model.Range{Max: 1}, Plausible: model.Range{Max: 0.95},
	}
}
