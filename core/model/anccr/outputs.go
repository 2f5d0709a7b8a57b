package anccr

import "crucis/core/eventlog"

// read returns an inner quantity of the link between two positions in l.stimuli.
func (l *learner) read(output string, cause, target int) float64 {
	if l.unseen.has(cause) || l.unseen.has(target) {
		return 0
	}
	from, to := &l.stimuli[cause], &l.stimuli[target]
	k := &to.links[cause]
	back := k.preceding - from.baseline
	switch output {
	case prospective:
		return back * to.baseline * from.rarity
	case retrospective:
		return back
	case causalWeight:
		return k.weight
	}
	return l.now.net(k, from, to)
}

// Value implements model.Learner: prospective contingency times causal weight, summed over outcomes.
func (l *learner) Value(eventType int) float64 {
	cause, value := int(l.slots[eventType]), 0.0
	for target := range l.stimuli {
		if cause != unperceived && l.stimuli[target].kind == eventlog.Outcome {
			value += l.read(prospective, cause, target) * l.read(causalWeight, cause, target)
		}
	}
	return value
}

func (l *learner) record(index, j int) {
	if l.Setup.Value != nil && l.stimuli[j].kind <= eventlog.Action {
		l.Setup.Value[index] = l.Value(l.Task.Stimuli[j])
	}
	for _, p := range l.Probes {
		p.Values[index] = l.read(p.Output, j, int(l.slots[p.Toward]))
	}
}

// Links implements model.Mapper with the net contingencies.
func (l *learner) Links() []float64 {
	n := len(l.Log.Types)
	links := make([]float64, n*n)
	for cause, from := range l.Task.Stimuli {
		for target, to := range l.Task.Stimuli {
			links[from*n+to] = l.read(netContingency, cause, target)
		}
	}
	return links
}
