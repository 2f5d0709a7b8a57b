package trial

import (
	"math"
	"math/bits"

	"crucis/core/eventlog"
	"crucis/core/model"
)

// RescorlaWagner is the delta rule on summed cues.
var RescorlaWagner = &model.Model{
	Name:  "rescorla-wagner",
	Title: "Rescorla-Wagner",
	Summary: "The cues of a trial add their predictions, and all learn from the one error. " +
		"Dopamine is a cue's strength at the cue, and the error at the outcome.",
	Source:     "Rescorla and Wagner 1972, in Classical Conditioning II",
	Version:    1,
	Parameters: []*model.Parameter{salience, betaOn, betaOff, context, contextSalience, contextBin, model.InverseTemperature},
	Inner:      []model.Output{{Name: "context-value", Label: "Strength of the context", Unit: "reward units"}},
	Free:       map[string]model.Range{"alpha": anyRate},
	Start:      startRescorlaWagner,
}

// PearceHall lets surprise set how much attention each cue gets.
var PearceHall = &model.Model{
	Name:  "pearce-hall",
	Title: "Pearce-Hall",
	Summary: "A cue is learnt about as fast as its recent outcomes were surprising. " +
		"Dopamine is taken as its strength at the cue, and the error at the outcome.",
	Source:     "Pearce and Hall 1980; Pearce, Kaye and Hall 1982",
	Version:    1,
	Parameters: []*model.Parameter{firstAttention, intensity, betaExcitation, betaInhibition, attentionRate, model.InverseTemperature},
	Inner: []model.Output{
		{Name: "associability", Label: "Associability", Unit: "no unit"},
		{Name: "excitation", Label: "Excitatory strength", Unit: "reward units"},
		{Name: "inhibition", Label: "Inhibitory strength", Unit: "reward units"},
	},
	Free:  map[string]model.Range{"salience": anyRate, "gamma": anyRate},
	Start: startPearceHall,
}

var (
	salience        = scoped(rate("alpha", "Salience of cues", "α", "0.2", "How much of each error a cue takes."))
	betaOn          = rate("beta", "Learning rate with an outcome", "β", "0.5", "Multiplies the salience on trials with an outcome.")
	betaOff         = rate("beta_off", "Learning rate without", "β", "0.5", "Multiplies it on trials without.")
	contextSalience = rate("alpha_context", "Salience of the context", "α", "0.2", "Used only if the context is a cue.")
	context         = &model.Parameter{
		Name: "context", Label: "The context is a cue", Default: "false", Choices: []string{"false", "true"},
		Help: "If true, the box is a cue on every trial, and alone in the time between them.",
	}
	contextBin = &model.Parameter{
		Name: "context_bin", Label: "Length of a context trial", Unit: "s", Default: model.Automatic, Unset: model.Automatic,
		Help:  "The time between trials is cut into trials this long. Automatic is the longest cue-to-outcome delay, or 1 s.",
		Valid: model.Range{Min: 0.01, Max: 1e7}, Slider: model.Range{Min: 0.5, Max: 300}, Log: true, Advanced: true,
	}

	firstAttention = scoped(rate("alpha", "Initial associability", "α", "0.5", "The attention that a new cue gets."))
	intensity      = scoped(rate("salience", "Salience of cues", "S", "0.5", "Multiplies all that a cue learns."))
	betaExcitation = rate("beta_excitation", "Excitatory learning rate", "βE", "0.4", "Used when the outcome is at least as large as predicted.")
	betaInhibition = rate("beta_inhibition", "Inhibitory learning rate", "βI", "0.2", "Used when it is smaller.")
	attentionRate  = rate("gamma", "Change of associability", "γ", "0.3", "The weight of the latest surprise in a cue's associability.")
)

// summing is what the two share: the cues of a trial add their strengths, and there is one error.
type summing struct {
	strengths  []float64
	present    uint64
	outcome    float64 // λ, summed over the trial
	unanswered float64 // the prediction that no outcome has yet been set against
	predicted  float64
	imposed    float64 // what stimulation has added to the error
}

func (s *summing) value(eventType int) float64 { return s.strengths[eventType] }

func (s *summing) reset(background float64) {
	s.present, s.outcome, s.imposed, s.predicted, s.unanswered = 0, 0, 0, background, background
}

func (s *summing) respond(m *moment) float64 {
	if m.kind <= eventlog.Action {
		strength := s.strengths[m.Type]
		if s.present>>m.Type&1 == 0 {
			s.present, s.predicted, s.unanswered = s.present|1<<m.Type, s.predicted+strength, s.unanswered+strength
		}
		return m.or(strength)
	}
	delta := m.Magnitude - s.unanswered
	s.outcome, s.unanswered, s.imposed = s.outcome+m.Magnitude, 0, s.imposed+m.or(delta)-delta
	return m.or(delta)
}

func (s *summing) delta() float64 { return s.outcome - s.predicted + s.imposed }

type rescorlaWagner struct {
	summing
	saliences       []float64
	betaOn, betaOff float64

	log                      *eventlog.Log
	bin                      float64 // seconds; 0 without a context
	context, contextSalience float64
	binStart, binOutcome     float64 // of the context's own trial, now under way
	cued                     bool
}

func startRescorlaWagner(s *model.Setup) (model.Learner, error) {
	r := &rescorlaWagner{
		summing: summing{strengths: make([]float64, len(s.Log.Types))}, saliences: perStimulus(s, salience), log: s.Log,
		betaOn: s.Settings.Number(betaOn, ""), betaOff: s.Settings.Number(betaOff, ""),
	}
	if s.Settings.Text(context, "") == "true" {
		r.contextSalience = s.Settings.Number(contextSalience, "")
		if r.bin = s.Settings.Number(contextBin, ""); math.IsNaN(r.bin) {
			r.bin = max(1, s.Task.TrialLength())
		}
	}
	return start(s, r)
}

func (r *rescorlaWagner) beta(outcome float64) float64 {
	if outcome == 0 {
		return r.betaOff
	}
	return r.betaOn
}

// passContext ends the context's own trials up to time t. A cue cuts the last one short, and that counts in proportion.
func (r *rescorlaWagner) passContext(t float64) {
	learn := func(share float64) {
		r.context += r.contextSalience * r.beta(r.binOutcome) * (r.binOutcome - share*r.context)
		r.binOutcome = 0
	}
	if whole := math.Floor((t - r.binStart) / r.bin); whole >= 1 {
		learn(1)
		r.context *= math.Pow(1-r.contextSalience*r.betaOff, whole-1)
		r.binStart += whole * r.bin
	}
	if r.cued {
		learn(max(0, t-r.binStart) / r.bin)
		r.binStart = t + r.bin
	}
}

func (r *rescorlaWagner) begin(first *eventlog.Event) {
	if r.cued = r.log.Kind(first) <= eventlog.Action; r.bin > 0 {
		r.passContext(first.Time)
	}
	r.reset(r.context)
}

func (r *rescorlaWagner) finish() {
	if !r.cued && r.present == 0 {
		r.binOutcome += r.outcome + r.imposed
		return
	}
	change := r.beta(r.outcome) * r.delta()
	r.context += r.contextSalience * change
	for cues := r.present; cues != 0; cues &= cues - 1 {
		cue := bits.TrailingZeros64(cues)
		r.strengths[cue] += r.saliences[cue] * change
	}
}

func (r *rescorlaWagner) inner(string, *moment) float64 { return r.context }

type pearceHall struct {
	summing
	attention, intensity, excitation, inhibition []float64
	betaExcitation, betaInhibition, gamma        float64
	largest                                      float64 // outcome, at least 1: surprise is measured against it, or large rewards would diverge
}

func startPearceHall(s *model.Setup) (model.Learner, error) {
	blank := func() []float64 { return make([]float64, len(s.Log.Types)) }
	largest := 1.0
	for i := range s.Task.Example.Events {
		largest = max(largest, math.Abs(s.Task.Example.Events[i].Magnitude))
	}
	return start(s, &pearceHall{
		largest: largest,
		summing: summing{strengths: blank()}, excitation: blank(), inhibition: blank(),
		attention: perStimulus(s, firstAttention), intensity: perStimulus(s, intensity), gamma: s.Settings.Number(attentionRate, ""),
		betaExcitation: s.Settings.Number(betaExcitation, ""), betaInhibition: s.Settings.Number(betaInhibition, ""),
	})
}

func (p *pearceHall) begin(*eventlog.Event) { p.reset(0) }

func (p *pearceHall) finish() {
	delta := p.delta()
	for cues := p.present; cues != 0; cues &= cues - 1 {
		i := bits.TrailingZeros64(cues)
		if gain := p.intensity[i] * p.attention[i]; delta >= 0 {
			p.excitation[i] += gain * p.betaExcitation * p.outcome
		} else {
			p.inhibition[i] -= gain * p.betaInhibition * delta
		}
		p.strengths[i] = p.excitation[i] - p.inhibition[i]
		p.attention[i] += p.gamma * (math.Abs(delta)/p.largest - p.attention[i])
	}
}

func (p *pearceHall) inner(output string, m *moment) float64 {
	switch {
	case m.kind > eventlog.Action:
		return math.NaN()
	case output == "excitation":
		return p.excitation[m.Type]
	case output == "inhibition":
		return p.inhibition[m.Type]
	}
	return p.attention[m.Type]
}
