package trial

import (
	"math"
	"slices"

	"crucis/core/eventlog"
	"crucis/core/model"
)

// ActorCritic learns what states are worth and, apart from that, what to do in them.
var ActorCritic = &model.Model{
	Name:  "actor-critic",
	Title: "Actor-critic",
	Summary: "A critic predicts reward, and its error teaches an actor which action to prefer. " +
		"Dopamine is the critic's error; the actor uses it only after a free choice.",
	Source:     "Barto, Sutton and Anderson 1983; O'Doherty et al. 2004, Science 304, 452",
	Version:    1,
	Parameters: []*model.Parameter{criticRate, actorRate, model.InverseTemperature},
	Inner: []model.Output{
		{Name: "critic", Label: "Critic's value of the state", Unit: "reward units", BesideChoices: eventlog.KindNames[eventlog.Cue]},
		{Name: "actor-error", Label: "Error that reaches the actor", Unit: "reward units", BesideChoices: eventlog.KindNames[eventlog.Outcome]},
	},
	Free:  map[string]model.Range{"alpha": anyRate, "alpha_actor": anyRate},
	Start: startActorCritic,
}

var (
	criticRate = rate("alpha", "Critic's learning rate", "ε", "0.2", "How far each error changes the value of a state.")
	actorRate  = rate("alpha_actor", "Actor's learning rate", "ε", "0.2", "How far it changes the preference for the action taken.")
)

// situation is a state: the latest cue or compound, or 0 before any.
type situation struct {
	value       float64
	preferences [eventlog.MaxTypes]float64
}

type actorCritic struct {
	log                         *eventlog.Log
	criticRate, actorRate, beta float64
	situations                  map[uint64]*situation
	now                         *situation // nil before a trial's first cue or action, and after its outcome
	latest                      float64    // the error at the latest compound
	offered                     []uint8    // the free choice that awaits its error, if there is one
	taken                       uint8
	chances                     []float64
}

func startActorCritic(s *model.Setup) (model.Learner, error) {
	return start(s, &actorCritic{
		log: s.Log, situations: map[uint64]*situation{}, beta: s.Settings.Number(model.InverseTemperature, ""),
		criticRate: s.Settings.Number(criticRate, ""), actorRate: s.Settings.Number(actorRate, ""),
	})
}

func (a *actorCritic) of(state uint64) *situation {
	if a.situations[state] == nil {
		a.situations[state] = &situation{}
	}
	return a.situations[state]
}

// value is the critic's of a cue, and the actor's preference for an action.
func (a *actorCritic) value(eventType int) float64 {
	if a.log.Types[eventType].Kind != eventlog.Action {
		return a.of(1 << eventType).value
	}
	if a.now == nil {
		return a.of(0).preferences[eventType]
	}
	return a.now.preferences[eventType]
}

func (a *actorCritic) begin(*eventlog.Event) {}

func (a *actorCritic) finish() {
	if a.now != nil {
		a.learn(-a.now.value)
	}
	a.now = nil
}

func (a *actorCritic) learn(delta float64) {
	if a.now == nil {
		return
	}
	a.now.value += a.criticRate * delta
	if a.offered == nil {
		return
	}
	a.chances = a.chances[:0]
	for _, action := range a.offered {
		a.chances = append(a.chances, a.now.preferences[action])
	}
	model.Softmax(a.chances, a.beta)
	for i, action := range a.offered {
		a.now.preferences[action] -= a.actorRate * a.chances[i] * delta
	}
	a.now.preferences[a.taken] += a.actorRate * delta
	a.offered = nil
}

// move returns the state that an event leads to and the error of going there, without learning.
func (a *actorCritic) move(m *moment) (next *situation, delta float64) {
	if m.kind == eventlog.Cue {
		next = a.of(m.compound)
		delta = next.value
	}
	if delta += m.Magnitude; a.now != nil {
		delta -= a.now.value
	}
	return next, m.or(delta)
}

func (m *moment) changesState() bool { return m.kind >= eventlog.Outcome || m.compound != 0 }

func (a *actorCritic) respond(m *moment) float64 {
	switch detail := &a.log.Details[m.Detail]; {
	case m.changesState():
		next, delta := a.move(m)
		a.learn(delta)
		a.now, a.latest = next, delta
	case m.kind == eventlog.Action:
		if a.now == nil {
			a.now = a.of(0)
		}
		if !detail.Forced && slices.Contains(detail.Offered, m.Type) {
			a.offered, a.taken = detail.Offered, m.Type
		}
		return m.or(0)
	}
	return a.latest
}

func (a *actorCritic) inner(output string, m *moment) float64 {
	switch {
	case output == "critic" && m.compound != 0:
		return a.of(m.compound).value
	case output == "critic" && a.now != nil:
		return a.now.value
	case output == "critic":
		return math.NaN()
	case a.offered == nil || !m.changesState():
		return 0
	}
	_, delta := a.move(m)
	return delta
}
