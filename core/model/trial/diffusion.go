package trial

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"crucis/core/decision"
	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/subject"
)

// DriftDiffusion chooses between two actions by adding up noisy evidence.
var DriftDiffusion = &model.Model{
	Name:  "drift-diffusion",
	Title: "Drift diffusion",
	Summary: "Noisy evidence adds up until it reaches a bound, which gives both the choice and its time. " +
		"The evidence is the stimulus or, without one, the learnt values of the two actions.",
	Source:     "Ratcliff 1978; Pedersen, Frank and Biele 2017",
	Version:    1,
	Parameters: []*model.Parameter{sensitivity, separation, nonDecision, valueWeight, valueRate, startPoint, collapse},
	Inner: []model.Output{
		{Name: subject.ChoiceProbability, Label: "Exact probability of the choice made", Unit: "probability"},
		{Name: subject.ExpectedTime, Label: "Exact mean reaction time", Unit: "s"},
		{Name: subject.Density, Label: "Exact density of the choice and its time", Unit: "per s"},
	},
	Perceives: true,
	Free:      map[string]model.Range{"k": {Min: 1, Max: 40}, "a": {Min: 0.3, Max: 5}, "t0": {Min: 0.01, Max: 1}, "m": {Min: 0.01, Max: 20}, "alpha": anyRate},
	Start:     startDiffusion,
}

var (
	sensitivity = &model.Parameter{
		Name: "k", Label: "Sensitivity to the stimulus", Symbol: "k", Default: "10", Help: "The drift is k times the coherence.",
		Valid: model.Range{Max: 1000}, Plausible: model.Range{Min: 5, Max: 20}, Slider: model.Range{Max: 30},
	}
	separation = &model.Parameter{
		Name: "a", Label: "Distance between the bounds", Symbol: "a", Default: "2", Help: "Wider bounds give slower, better choices.",
		Valid: model.Range{Min: 0.2, Max: 10}, Plausible: model.Range{Min: 1, Max: 3}, Slider: model.Range{Min: 0.5, Max: 4},
	}
	nonDecision = &model.Parameter{
		Name: "t0", Label: "Time to sense and move", Symbol: "t0", Unit: "s", Default: "0.3", Help: "Added to every decision's time.",
		Valid: model.Range{Max: 60}, Plausible: model.Range{Min: 0.1, Max: 0.5}, Slider: model.Range{Max: 1},
	}
	valueWeight = &model.Parameter{
		Name: "m", Label: "Weight of learnt values", Symbol: "m", Default: "1.5",
		Help:  "Without a stimulus, the drift is m times the difference between the two actions' values.",
		Valid: model.Range{Max: 1000}, Plausible: model.Range{Min: 0.5, Max: 5}, Slider: model.Range{Max: 10},
	}
	valueRate  = rate("alpha", "Learning rate", "α", "0.2", "How far each outcome moves the value of the action taken.")
	startPoint = &model.Parameter{
		Name: "w", Label: "Starting point", Symbol: "w", Default: "0.5", Help: "Above 0.5, there is a bias toward the first action.",
		Valid: model.Range{Min: 0.01, Max: 0.99}, Plausible: model.Range{Min: 0.4, Max: 0.6},
	}
	collapse = &model.Parameter{
		Name: "collapse", Label: "Collapse of the bounds", Unit: "s", Default: model.Off, Unset: model.Off,
		Help:  "The bounds close in exponentially, with this time constant.",
		Valid: model.Range{Min: 0.01, Max: 1000}, Slider: model.Range{Min: 0.2, Max: 10}, Log: true,
	}
)

// diffusion learns the value of each action by the delta rule.
type diffusion struct {
	summing
	log                            *eventlog.Log
	process                        decision.Diffusion // without its drift
	k, m, rate, nonDecision, decay float64
	graded                         bool // some choice has a coherence; a file may say which were correct without any stimulus
}

// deciding is a learner with the diffusion's choice rule.
type deciding struct {
	*learner
	*diffusion
}

func startDiffusion(s *model.Setup) (model.Learner, error) {
	if !slices.ContainsFunc(s.Task.Example.Details, func(d eventlog.Detail) bool { return d.Offered != nil }) {
		return nil, errors.New("it is a model of choosing, and there is no choice here; add one to a trial")
	}
	number := func(p *model.Parameter) float64 { return s.Settings.Number(p, "") }
	d := &diffusion{
		summing: summing{strengths: make([]float64, len(s.Log.Types))}, log: s.Log,
		process: decision.Diffusion{Separation: number(separation), Start: number(startPoint)},
		k:       number(sensitivity), m: number(valueWeight), rate: number(valueRate), nonDecision: number(nonDecision), decay: 1,
	}
	d.graded = slices.ContainsFunc(s.Task.Example.Details, func(d eventlog.Detail) bool { return d.Coherence != 0 })
	if tau := number(collapse); !math.IsNaN(tau) {
		d.decay = math.Exp(-walkStep / tau)
	}
	l, err := start(s, d)
	return deciding{l, d}, err
}

func (d *diffusion) begin(*eventlog.Event) { d.reset(0) }

func (d *diffusion) respond(m *moment) float64 {
	if m.kind == eventlog.Cue {
		return math.NaN()
	}
	return d.summing.respond(m)
}

func (d *diffusion) finish() {
	for action := range d.strengths {
		if d.present>>action&1 == 1 {
			d.strengths[action] += d.rate * d.delta()
		}
	}
}

// drift comes from the stimulus if there is one, and otherwise from the values.
func (d *diffusion) drift(offered []uint8, seen bool, coherence float64) float64 {
	if seen {
		return d.k * coherence
	}
	return d.m * (d.strengths[offered[0]] - d.strengths[offered[1]])
}

// inner gives the closed forms, which hold for fixed bounds and a steady stimulus.
func (d *diffusion) inner(output string, m *moment) float64 {
	detail := &d.log.Details[m.Detail]
	if len(detail.Offered) != 2 || d.decay != 1 {
		return math.NaN()
	}
	p := d.process
	if p.Drift = d.drift(detail.Offered, detail.Seen && d.graded, detail.Coherence); m.Type != detail.Offered[0] {
		p = p.Mirrored()
	}
	switch output {
	case subject.ExpectedTime:
		return p.MeanTime() + d.nonDecision
	case subject.Density:
		return p.Density(detail.ReactionTime - d.nonDecision)
	}
	return p.Upper()
}

const (
	walkStep = subject.PathStep / 5 // seconds
	// overshoot is how far a walk in steps passes a bound on average, in SDs of a
	// step (Siegmund 1979). Moving the bounds in by that removes the bias of the steps.
	overshoot = 0.5826
)

// Decide implements model.Decider. The variable is 0 midway between the bounds.
func (l deciding) Decide(offer *eventlog.Offer, random *rand.Rand, path *[]float64) (choice int, reactionTime float64, err error) {
	if len(offer.Actions) != 2 {
		return 0, 0, errors.New("it chooses between two actions, and more are offered here")
	}
	l.Value(int(offer.Actions[0])) // which ends the previous trial
	d, stimulus := l.diffusion, cmp.Or(offer.Evidence, &eventlog.Evidence{})
	drift, noise := d.drift(offer.Actions, offer.Evidence != nil, offer.Coherence), math.Sqrt(walkStep)
	bound, stop := d.process.Separation/2, cmp.Or(stimulus.StopAt, math.Inf(1))
	x, steps := d.process.Separation*(d.process.Start-0.5), 0
	for last := int(math.Round(stimulus.Duration / walkStep)); math.Abs(x) < min(bound, stop)-overshoot*noise && (last == 0 || steps < last); steps++ {
		if path != nil && steps%5 == 0 {
			*path = append(*path, x)
		}
		v := drift
		if t := (float64(steps) + 0.5) * walkStep; t >= stimulus.PulseAt && t < stimulus.PulseAt+stimulus.PulseLasts {
			v += d.k * stimulus.Pulse
		}
		x, bound = x+v*walkStep+noise*random.NormFloat64(), bound*d.decay
	}
	seconds := float64(steps) * walkStep
	if stimulus.StopAt == 0 {
		seconds = max(seconds, stimulus.Duration) // a bound reached early holds until the stimulus ends
	}
	for path != nil && float64(len(*path)-1)*subject.PathStep < seconds-eventlog.Instant {
		*path = append(*path, x)
	}
	if x < 0 || x == 0 && random.IntN(2) == 0 {
		choice = 1
	}
	return choice, seconds + d.nonDecision, nil
}
