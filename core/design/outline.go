package design

import (
	"cmp"
	"fmt"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/phrase"
)

// Outline describes each group's protocol in a paragraph, for a plan or a paper.
func (d *Design) Outline() (paragraphs []string) {
	for _, g := range d.Groups {
		var says []string
		if len(d.Groups) > 1 {
			says = append(says, "Group “"+g.Name+"”.")
		}
		if g.YokedTo != "" {
			paragraphs = append(paragraphs, says[0]+" Yoked to “"+g.YokedTo+"”.")
			continue
		}
		for _, p := range g.Phases {
			if p.Sessions > 0 {
				says = append(says, p.outline())
			}
		}
		paragraphs = append(paragraphs, strings.Join(says, " "))
	}
	return paragraphs
}

func (p *Phase) outline() string {
	var streams []string
	for _, s := range p.Streams {
		var trials []string
		for _, t := range s.Trials {
			count := phrase.Whole(t.Count) + " × "
			if s.Background {
				count = "background "
			} else if t.Replaces != "" {
				count = "on trials " + string(t.Replaces) + ", "
			}
			trials = append(trials, count+t.Name+" ("+t.outline()+")")
		}
		text := phrase.List(trials, "and") + ", at intervals (" + s.Interval.Describe(" s") + ")"
		if s.Pause > 0 {
			text += " plus " + phrase.Number(s.Pause) + " s"
		}
		streams = append(streams, text)
	}
	for _, s := range p.Stimulations {
		streams = append(streams, fmt.Sprintf("dopamine held at %s for %s s from %s", phrase.Number(s.Level), phrase.Number(s.Duration), s.Event))
	}
	return "“" + p.Name + "”: " + phrase.Count(p.Sessions, "session") + " of " + strings.Join(streams, "; ") + "."
}

func (t *TrialType) outline() string {
	steps := make([]string, len(t.Steps))
	for i, s := range t.Steps {
		if steps[i] = strings.Join(s.Actions(), " or "); s.Kind == eventlog.Outcome && s.Magnitude.Describe("") != "1" {
			steps[i] += " of size " + s.Magnitude.Describe("")
		}
		if !s.Delay.IsZero() {
			steps[i] += " after " + s.Delay.Describe(" s")
		}
		if s.Probability < 1 {
			steps[i] += " on " + phrase.Number(100*s.Probability) + " %"
		}
		if s.If != "" {
			steps[i] += " if " + s.If
		}
	}
	return cmp.Or(strings.Join(steps, ", "), "blank")
}
