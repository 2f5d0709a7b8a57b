package readout

import (
	"cmp"
	"strings"

	"crucis/core/phrase"
)

// Describe says in words which events are chosen.
func (s *Selection) Describe() string {
	parts := []string{s.Name()}
	add := func(set bool, words string) {
		if set {
			parts = append(parts, words)
		}
	}
	add(s.Quantity != "", "its "+s.Quantity)
	add(s.Phase != "", "in “"+s.Phase+"”")
	add(s.TrialType != "", "on "+s.TrialType+" trials")
	add(s.Sessions != "", "sessions: "+string(s.Sessions))
	add(s.Trials != "", "trials: "+string(s.Trials))
	if g := s.Since; g != nil {
		add(true, g.describe()+" after the previous "+cmp.Or(g.Event, s.Name()))
	}
	if p := s.Pair; p != nil {
		add(true, map[bool]string{false: "first", true: "second"}[p.Second]+" of a pair "+p.describe()+" apart")
	}
	add(s.Clear > 0, "with no other in the next "+phrase.Number(s.Clear)+" s")
	add(s.With != "", "on trials with "+s.With)
	add(s.After != "", "after trials with "+s.After)
	if w := s.Window; w != nil {
		add(true, "from "+phrase.Number(w.From)+" to "+phrase.Number(w.To)+" s")
	}
	return strings.Join(parts, ", ")
}

func (g *Gap) describe() string {
	if g.Max == 0 {
		return "at least " + phrase.Number(g.Min) + " s"
	}
	return phrase.Number(g.Min) + " to " + phrase.Number(g.Max) + " s"
}

// Describe says in words how the readout is computed.
func (r *Readout) Describe() string {
	text := strings.ToLower(FindStatistic(r.Statistic).Label) + " for " + r.Of.Describe()
	for i := range r.Against {
		text += "; against " + r.Against[i].Describe()
	}
	if r.Per != nil {
		text += "; divided by the mean for " + r.Per.Describe()
	}
	if r.BySession {
		text += "; averaged over sessions"
	}
	return text
}
