package importer

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"crucis/core/recording"
	"crucis/project/importer/format"
)

// choices reads a row for each choice. It learns which actions there are, and how outcomes are coded, from the whole file.
type choices struct {
	*File
	m *Mapping

	offered map[string][]string // by the set of options
	binary  bool                // an outcome is given or withheld, and has no size
	signed  bool                // coherence has a sign, toward the last action
}

// The names of the outcomes of choices.
const (
	rewardEvent   = "reward"
	noRewardEvent = "no reward"
)

func (c *choices) wants() []want {
	m, columns := c.m, &c.m.Choice
	unit, _ := UnitOf(columns.ReactionUnit, columns.ReactionTime)
	time := m.timeWant(m.Time, "the time")
	time.optional = true
	return []want{
		time, {name: columns.ReactionTime, holds: "the reaction time", perSecond: unit.perSecond, optional: true},
		{name: columns.Coherence, holds: "the coherence", optional: true},
		{name: columns.Action, holds: "the choice", names: true, optional: columns.Correct != ""},
		{name: columns.Options, holds: "the options", names: true, optional: true}, {name: columns.Outcome, holds: "the outcome", names: true, optional: true},
		{name: columns.Correct, holds: "the accuracy", names: true, optional: true}, {name: columns.Forced, holds: "the forced trials", names: true, optional: true},
		{name: columns.Block, holds: "the block", names: true, optional: true},
	}
}

// truth reads a number, or a word for yes or no; NaN for anything else.
func truth(label string) float64 {
	switch strings.ToLower(label) {
	case "true", "yes", "y", "correct", "rewarded", "reward", "win", "forced", "wahr":
		return 1
	case "false", "no", "n", "error", "wrong", "incorrect", "unrewarded", "none", "loss", "free", "falsch":
		return 0
	}
	if x, err := strconv.ParseFloat(label, 64); err == nil && format.Finite(x) {
		return x
	}
	return math.NaN()
}

func (c *choices) action(r frame, row int) string {
	columns := &c.m.Choice
	name := r.label(columns.Action, row)
	if name != "" {
		name = codeName("choice", name)
	} else if columns.Action == "" {
		name = map[float64]string{0: "error", 1: "correct"}[truth(r.label(columns.Correct, row))]
	}
	if options := r.label(columns.Options, row); name != "" && options != "" {
		return options + " " + name
	}
	return name
}

func (c *choices) rows(r frame) int {
	return len(r.names(cmp.Or(c.m.Choice.Action, c.m.Choice.Correct)))
}

func (c *choices) survey(r frame) error {
	columns := &c.m.Choice
	c.offered, c.binary = map[string][]string{}, true
	for row := range c.rows(r) {
		options, action := r.label(columns.Options, row), c.action(r, row)
		if action != "" && !slices.ContainsFunc(c.offered[options], func(name string) bool { return strings.EqualFold(name, action) }) {
			if c.offered[options] = append(c.offered[options], action); len(c.offered[options]) > 16 {
				return ask("%s has over 16 different choices; check which column holds them", c.Name)
			}
		}
		for _, column := range []string{columns.Outcome, columns.Correct, columns.Forced} {
			if label := r.label(column, row); label != "" && math.IsNaN(truth(label)) {
				return ask("%s: column %q has %q, which is neither a number nor true or false; choose another column, or correct it", c.Name, column, label)
			}
		}
		outcome := truth(r.label(columns.Outcome, row))
		c.binary = c.binary && (outcome == 0 || outcome == 1 || math.IsNaN(outcome))
	}
	for _, actions := range c.offered {
		slices.Sort(actions)
	}
	c.signed = slices.ContainsFunc(r.numbers(columns.Coherence), func(x float64) bool { return x < 0 })
	if columns.Coherence != "" && !c.signed && columns.Correct == "" {
		return ask("%s: its coherence has no sign, so say which column tells whether each choice was correct", c.Name)
	} else if !(columns.Delay >= 0 && columns.Delay <= trialSpacing/2) {
		return ask("%s: the delay from a choice to its outcome must be from 0 to %d s", c.Name, trialSpacing/2)
	}
	return c.sameLength(c.m.Time, columns.Action, columns.Options, columns.Outcome, columns.ReactionTime, columns.Coherence, columns.Correct, columns.Forced, columns.Block)
}

func (c *choices) read(r frame, p *Part) error {
	m, columns := c.m, &c.m.Choice
	var actions, outcomes format.Gatherer
	var missing, block int
	previous := math.Inf(-1)
	p.Untimed = m.Time == ""
	for row := range c.rows(r) {
		time, action := trialSpacing*float64(row+1), c.action(r, row)
		if !p.Untimed {
			time = r.numbers(m.Time)[row]
		}
		if row > 0 && r.label(columns.Block, row) != r.label(columns.Block, row-1) {
			block++
		}
		if action == "" || math.IsNaN(time) {
			missing++
			continue
		} else if time <= previous {
			return ask("%s: a choice at %g s follows one at %g s; check the column of times and the delay, and which columns hold the animal and the session",
				p.Name(), time, previous)
		}
		stamp := func(e *format.Events) {
			if e.Add(recording.Trial, float64(row+1)); columns.Block != "" {
				e.Add(recording.Block, float64(block))
			}
		}
		chosen := actions.Add(action, time)
		stamp(chosen)
		c.describe(r, row, chosen)
		switch outcome := truth(r.label(columns.Outcome, row)); {
		case c.binary && outcome == 0:
			stamp(outcomes.Add(noRewardEvent, time+columns.Delay))
		case !math.IsNaN(outcome):
			reward := outcomes.Add(rewardEvent, time+columns.Delay)
			stamp(reward)
			reward.Add(recording.Magnitude, outcome)
		}
		if previous = time; columns.Outcome != "" {
			previous += columns.Delay
		}
	}
	p.leftOut(missing, "row", "for lack of a choice or its time")
	for _, options := range slices.Sorted(maps.Keys(c.offered)) {
		for _, action := range c.offered[options] {
			p.Roles = append(p.Roles, recording.Role{Event: action, Kind: recording.Action, Magnitude: 1})
		}
	}
	p.Roles = append(p.Roles, recording.Role{Event: rewardEvent, Kind: recording.Outcome, Magnitude: 1},
		recording.Role{Event: noRewardEvent, Kind: recording.Omission, Magnitude: 1, Of: rewardEvent})
	return cmp.Or(p.take(&actions, ""), p.take(&outcomes, ""))
}

// describe adds what the row says of its choice.
func (c *choices) describe(r frame, row int, chosen *format.Events) {
	columns := &c.m.Choice
	chosen.Offered = c.offered[r.label(columns.Options, row)]
	first, correct := strings.EqualFold(chosen.Name, chosen.Offered[0]), truth(r.label(columns.Correct, row))
	if columns.Coherence != "" {
		toward := r.numbers(columns.Coherence)[row]
		if c.signed || first != (correct == 1) {
			toward = 0 - toward
		}
		if chosen.Add(recording.Coherence, toward); columns.Correct == "" {
			correct = map[bool]float64{true: 1}[first == (toward > 0)]
		}
	}
	if columns.Correct != "" || columns.Coherence != "" {
		chosen.Add(recording.Correct, correct)
	}
	if columns.Forced != "" {
		chosen.Add(recording.Forced, truth(r.label(columns.Forced, row)))
	}
	if columns.ReactionTime != "" {
		chosen.Add(recording.ReactionTime, r.numbers(columns.ReactionTime)[row])
	}
}
