package design

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/readout"
)

// Timings, in seconds, of the trials that shorthand makes.
const (
	shorthandDelay = 2 // from the last cue to the reward
	shorthandLink  = 2 // between the cues of a chain
)

var (
	shorthandTrial = regexp.MustCompile(`^(\d{1,7})((?:\pL|\([^()]+\)|>)*)(?:(\+)(?:(\d{1,3})%)?|-)$`)
	shorthandCue   = regexp.MustCompile(`\([^()]+\)|\pL`)
	shorthandTidy  = strings.NewReplacer("−", "-", "–", "-", "→", ">", "->", ">", "×", "", "*", "")
)

// ApplyShorthand replaces a group's phases by those of a line such as
// "20A+/20B- | 10AB+". Phases keep the names and intervals of those that they
// replace. An error leaves the design as it was.
func (d *Design) ApplyShorthand(group int, line string) error {
	edited := Clone(d)
	g := &edited.Groups[group]
	var phases []Phase
	var names, rewarded []string
	for i, text := range strings.SplitN(line, "|", MaxParts+1) {
		p := NewPhase("phase " + strconv.Itoa(i+1))
		like := g.Phases[min(i, len(g.Phases)-1)]
		if i < len(g.Phases) {
			p.Name = like.Name
		}
		p.Name = Unused(p.Name, names)
		stream := &p.Streams[0]
		stream.Interval, stream.Pause, stream.Trials = like.Streams[0].Interval, like.Streams[0].Pause, nil
		for _, entry := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/,;", r) }) {
			if strings.TrimSpace(entry) == "" {
				continue
			}
			t, err := parseShorthandTrial(entry)
			if err != nil {
				return err
			}
			if same := slices.IndexFunc(stream.Trials, func(other TrialType) bool { return other.Name == t.Name }); same >= 0 {
				stream.Trials[same].Count += t.Count
			} else {
				stream.Trials = append(stream.Trials, t)
			}
		}
		if stream.Trials == nil {
			return fmt.Errorf("phase %d has no trials; write, for example, 20A+/20B- | 10AB+", i+1)
		}
		rewarded = settleOmissions(stream.Trials, rewarded)
		phases, names = append(phases, p), append(names, p.Name)
	}
	usual := slices.EqualFunc(d.Readouts, d.UsualReadouts(), func(a, b readout.Readout) bool { return a.Name == b.Name && a.Of == b.Of })
	g.Phases = phases
	if edited.FollowNames(d); usual {
		edited.Readouts = edited.UsualReadouts()
	}
	if err := edited.Check(); err != nil {
		return err
	}
	*d = *edited
	return nil
}

func parseShorthandTrial(entry string) (TrialType, error) {
	match := shorthandTrial.FindStringSubmatch(shorthandTidy.Replace(strings.Join(strings.Fields(entry), "")))
	if match == nil {
		return TrialType{}, fmt.Errorf("cannot read %q; write a count, its cues and then + or -, as in 20A+, 10AB-, 20A>B+ or 40(tone)+50%%",
			strings.TrimSpace(entry))
	}
	t, delay := TrialType{}, 0.0
	t.Count, _ = strconv.Atoi(match[1])
	for link := range strings.SplitSeq(match[2], ">") {
		for _, cue := range shorthandCue.FindAllString(link, -1) {
			if len([]rune(cue)) == 1 {
				cue = strings.ToUpper(cue)
			}
			step := Cue(strings.Trim(cue, "()"))
			step.Delay, delay = Always(delay), 0
			t.Steps, t.Name = append(t.Steps, step), t.Name+cue
		}
		delay, t.Name = shorthandLink, t.Name+">"
	}
	reward := Outcome("reward", shorthandDelay)
	if t.Name = strings.Trim(t.Name, ">"); t.Steps == nil {
		reward.Delay = Always(0)
		t.Name = "uncued"
	}
	switch percent, _ := strconv.Atoi(match[4]); {
	case match[3] == "":
		reward.Probability, t.Name = 0, t.Name+"-"
	case match[4] != "":
		reward.Probability, t.Name = float64(percent)/100, t.Name+"+"+match[4]+"%"
	default:
		t.Name += "+"
	}
	t.Steps = append(t.Steps, reward)
	return t, nil
}

// settleOmissions marks a missing reward only after a cue that has been
// rewarded, in this phase or before. It returns the cues rewarded so far.
func settleOmissions(trials []TrialType, rewarded []string) []string {
	for _, t := range trials {
		for _, step := range t.Steps {
			if step.Kind == eventlog.Cue && t.Steps[len(t.Steps)-1].Probability > 0 {
				rewarded = appendNew(rewarded, step.Name)
			}
		}
	}
	for _, t := range trials {
		reward := &t.Steps[len(t.Steps)-1]
		if reward.Probability == 0 && !slices.ContainsFunc(t.Steps, func(s Step) bool { return slices.Contains(rewarded, s.Name) }) {
			reward.Omission = Silent
		}
	}
	return rewarded
}
