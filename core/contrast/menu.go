package contrast

import (
	"fmt"
	"slices"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/subject"
)

// Question is a test that an experiment could make: a readout against its reference in one group, or between two.
type Question struct {
	Name    string          `yaml:"name"`
	Readout readout.Readout `yaml:"readout"`
	Group   string          `yaml:"group"`
	Versus  string          `yaml:"versus,omitempty"`
	Own     bool            `yaml:"own,omitempty"` // the design has this readout
	// Where names the part of the experiment, for a sentence.
	Where string `yaml:"where,omitempty"`
}

// Bounds on the menu.
const (
	MaxQuestions = 200
	leastEvents  = 8
	// apart keeps a response clear of the one before it, as a recording needs, in seconds.
	apart = 3
)

// Menu lists the design's own readouts and then, for each event in each phase, its late level, change,
// slope and correlation with the previous interval. It also says what it has left out.
func Menu(d *design.Design) (questions []Question, skipped []string) {
	groups := d.Names().Groups
	add := func(r readout.Readout, own bool, group, versus, where string) {
		q := Question{Name: r.Name, Readout: r, Group: group, Versus: versus, Own: own, Where: where}
		if q.Readout.Group, q.Readout.Finding = "", nil; versus != "" {
			q.Name += " (" + group + " against " + versus + ")"
		} else if len(groups) > 1 {
			q.Name, q.Where = q.Name+" ("+group+")", where+" in the group “"+group+"”"
		}
		if !slices.ContainsFunc(questions, func(other Question) bool { return other.Name == q.Name }) {
			questions = append(questions, q)
		}
	}
	for _, r := range d.Readouts {
		if err := r.Recordable(); err != nil {
			skipped = append(skipped, fmt.Sprintf("%s is left out: %v.", r.Name, err))
			continue
		}
		covered := slices.DeleteFunc(slices.Clone(groups), func(g string) bool { return !r.Covers(g) })
		for _, g := range covered {
			add(r, true, g, "", "")
		}
		for i, g := range covered {
			for _, other := range covered[i+1:] {
				add(r, true, g, other, "")
			}
		}
	}
	menus := make([][]entry, len(groups))
	for i := range groups {
		menus[i] = generate(&d.Groups[i])
		for _, e := range menus[i] {
			add(e.Readout, false, groups[i], "", e.where)
		}
	}
	for i := range groups {
		for k := i + 1; k < len(groups); k++ {
			for _, e := range menus[i] {
				if e.Statistic == readout.Level && slices.ContainsFunc(menus[k], func(other entry) bool { return other.Name == e.Name }) {
					add(e.Readout, false, groups[i], groups[k], e.where)
				}
			}
		}
	}
	if extra := len(questions) - MaxQuestions; extra > 0 {
		questions, skipped = questions[:MaxQuestions], append(skipped, fmt.Sprintf("The menu stops at %d readouts; %s more are left out.", MaxQuestions, phrase.Whole(extra)))
	}
	return questions, skipped
}

// entry is a generated readout, with the part of the experiment that it reads.
type entry struct {
	readout.Readout
	where string
}

func generate(group *design.Group) (entries []entry) {
	log := group.Generate(0, 0)
	earlier := map[readout.Selection]readout.Selection{} // the end of each selection's previous phase
	for _, phase := range log.Phases[1:] {
		for _, of := range selectionsIn(log, group, phase) {
			n, where := len(of.Find(log)), ""
			if n < leastEvents {
				continue
			}
			if of.TrialType != "" {
				where = " on " + of.TrialType + " trials"
			}
			if len(log.Phases) > 2 {
				where += " in “" + phase + "”"
			}
			key, first, last := of, of, of
			key.Phase, first.Trials, last.Trials = "", readout.Picks(fmt.Sprint("first ", n/4)), readout.Picks(fmt.Sprint("last ", n/4))
			add := func(name, statistic string, of readout.Selection, against ...readout.Selection) {
				entries = append(entries, entry{readout.Readout{Name: name + where, Statistic: statistic, Of: of, Against: against}, where})
			}
			what := noun(&of)
			add("Late "+what, readout.Level, last)
			if of.Quantity == subject.Chosen {
				entries[len(entries)-1].Reference = 1 / float64(len(log.Details[log.Events[of.Find(log)[0].Event].Detail].Offered))
			}
			add("Change in "+what, readout.Change, last, first)
			add("Slope of "+what, readout.Slope, of)
			if before, found := earlier[key]; found {
				add("Change since the previous phase in "+what, readout.Change, last, before)
			}
			if earlier[key] = last; !of.OfChoices() {
				of.Since = &readout.Gap{Min: apart}
				add("Correlation of previous interval with "+what, readout.IntervalCorrelation, of)
			}
		}
	}
	return entries
}

// selectionsIn takes each event of a phase, apart for each trial type if it occurs in several, and each choice.
func selectionsIn(log *eventlog.Log, group *design.Group, phase string) (selections []readout.Selection) {
	for _, t := range group.Types() {
		of := readout.Of(t)
		of.Phase = phase
		var trialTypes []string
		for _, p := range of.Find(log) {
			if name := log.TrialTypes[log.Events[p.Event].TrialType]; !slices.Contains(trialTypes, name) {
				trialTypes = append(trialTypes, name)
			}
		}
		if slices.Sort(trialTypes); len(trialTypes) < 2 {
			trialTypes = []string{""}
		}
		for _, of.TrialType = range trialTypes {
			selections = append(selections, of)
		}
	}
	for _, choice := range group.Choices() {
		of := readout.Selection{Event: choice.Name, Phase: phase, Quantity: subject.Chosen}
		if group.YokedTo == "" && !slices.Contains(selections, of) {
			selections = append(selections, of)
		}
	}
	return selections
}

// noun says what a selection reads: "response to CS+".
func noun(of *readout.Selection) string {
	switch of.Reads().Output {
	case subject.Lick:
		return "licking to " + of.Name()
	case subject.Chosen:
		return "choice of " + of.Name()
	case subject.Correct:
		return "accuracy"
	case subject.ReactionTime:
		return "reaction time"
	}
	return "response to " + of.Name()
}
