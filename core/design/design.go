// Package design describes experiments and generates their event logs.
package design

import (
	"slices"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/readout"
)

// Design is an experiment: groups of animals, each going through its phases.
type Design struct {
	Title    string `yaml:"title"`
	Topic    string `yaml:"topic,omitempty"` // its shelf in the library
	Question string `yaml:"question,omitempty"`
	Source   string `yaml:"source,omitempty"`
	Caveat   string `yaml:"caveat,omitempty"` // what is fragile or does not reproduce
	// Approximate marks timings that were not checked against the source.
	Approximate bool `yaml:"approximate,omitempty"`

	// Models lists those shown at first; the usual three if empty.
	Models []string `yaml:"models,omitempty,flow"`
	// Show names the view that it opens on; the overview if empty.
	Show   string  `yaml:"show,omitempty"`
	Groups []Group `yaml:"groups"`
	// Readouts begins with the headline result.
	Readouts []readout.Readout `yaml:"readouts,omitempty"`
	// Settings holds parameter values by model; see model.Settings.
	Settings  map[string]Settings `yaml:"settings,omitempty"`
	Licking   Licking             `yaml:"licking,omitempty,flow"`
	Published *Preset             `yaml:"as_published,omitempty"`
}

// Settings holds one model's parameter values by name.
type Settings = map[string]string

// Licking turns cue values into licks; zero means the usual values.
type Licking struct {
	Cost        float64 `yaml:"cost"`
	Temperature float64 `yaml:"temperature"`
}

// Group is a set of animals treated alike.
type Group struct {
	Name string `yaml:"name"`
	// YokedTo names a group whose animals' choices and outcomes are replayed to this one's, which cannot choose.
	YokedTo string  `yaml:"yoked_to,omitempty"`
	Phases  []Phase `yaml:"phases,omitempty"`
}

// Phase is a number of like sessions. Sessions and phases follow one another
// with no gap: time outside the box does not count.
type Phase struct {
	Name         string        `yaml:"name"`
	Sessions     int           `yaml:"sessions"` // 0 skips the phase, unless a preset gives it a length
	Streams      []Stream      `yaml:"streams"`
	Stimulations []Stimulation `yaml:"stimulations,omitempty"`
}

// Orders of trial types within a session.
const (
	Shuffled = "shuffled"
	Blocked  = "blocked" // all of the first type, then all of the next
	Written  = "written" // Sequence, repeated until the counts are used up
)

// Orders lists the values of Stream.Order.
var Orders = []string{Shuffled, Blocked, Written}

// Stream is a sequence of trials. The streams of a phase run side by side, independently.
type Stream struct {
	// Interval comes before each trial, and Pause after it. Times are in seconds.
	Interval Law     `yaml:"interval,flow"`
	Pause    float64 `yaml:"pause,omitempty"`
	Start    float64 `yaml:"start,omitempty"` // before the session's first interval
	// Overlap counts the pause and interval from a trial's start and not its end.
	Overlap bool `yaml:"overlap,omitempty"`
	// Background runs for as long as the other streams do; its counts are proportions.
	Background bool     `yaml:"background,omitempty"`
	Order      string   `yaml:"order,omitempty"` // Shuffled if empty
	Sequence   []string `yaml:"sequence,omitempty,flow"`
	// Avoid deletes the trials that would start near certain events of other streams.
	Avoid  []Avoidance `yaml:"avoid,omitempty,flow"`
	Trials []TrialType `yaml:"trials"`
}

// Avoidance is a window around each onset of an event, in seconds.
type Avoidance struct {
	Event  string  `yaml:"event,omitempty"` // any cue if empty
	Before float64 `yaml:"before,omitempty"`
	After  float64 `yaml:"after,omitempty"`
}

// TrialType is a kind of trial.
type TrialType struct {
	Name  string `yaml:"name"`
	Count int    `yaml:"count,omitempty"` // per session
	// Replaces makes this a probe: it takes the place of the session's trials with these numbers.
	Replaces readout.Picks `yaml:"replaces,omitempty"`
	Steps    []Step        `yaml:"steps,omitempty"` // none for a blank trial
}

// What an outcome that does not come leaves in the log.
const (
	Marked  = "marked"  // an omission
	Sampled = "sampled" // an omission, noticed in proportion to the outcome's probability
	Silent  = "silent"  // nothing, but its delay passes
	Skipped = "skipped" // nothing, and its delay is skipped
)

// Omissions lists the values of Step.Omission.
var Omissions = []string{Marked, Sampled, Silent, Skipped}

// Step is one event of a trial.
type Step struct {
	Kind        eventlog.Kind // Cue, Action or Outcome
	Name        string
	Delay       Law     // seconds from the previous step's onset; 0 makes a compound
	Duration    float64 // seconds
	Probability float64
	Magnitude   Law    // of an outcome; negative if aversive
	Omission    string // of an outcome

	Or   []string // other actions, which make this a choice
	Dots *Dots
	If   string // the step happens only after this action, or after a Correct or Wrong choice
}

// Stimulation holds dopamine at a level, at or around an event.
type Stimulation struct {
	Name      string        `yaml:"name"`
	Event     string        `yaml:"event"`
	TrialType string        `yaml:"trial_type,omitempty"`
	Trials    readout.Picks `yaml:"trials,omitempty"` // counting the event through the phase
	Offset    float64       `yaml:"offset,omitempty"` // seconds from the event
	Duration  float64       `yaml:"duration,omitempty"`
	Level     float64       `yaml:"level"`
	EndLevel  *float64      `yaml:"end_level,omitempty"` // makes it a ramp
}

// Cue returns a step that always presents a cue.
func Cue(name string) Step { return Step{Kind: eventlog.Cue, Name: name, Probability: 1} }

// Outcome returns a step that always gives an outcome of size 1.
func Outcome(name string, delay float64) Step {
	return Step{Kind: eventlog.Outcome, Name: name, Delay: Always(delay), Probability: 1, Magnitude: Always(1), Omission: Marked}
}

// Blank returns the design that a new experiment starts from.
func Blank() *Design {
	d := &Design{Title: "New design", Groups: []Group{{Name: "all", Phases: []Phase{NewPhase("training")}}}}
	d.Readouts = d.UsualReadouts()
	return d
}

// UsualReadouts returns the mean of the last responses to each event of the first group.
func (d *Design) UsualReadouts() []readout.Readout {
	var readouts []readout.Readout
	for _, t := range d.Groups[0].Types() {
		of := readout.Of(t)
		of.Trials = "last 20"
		readouts = append(readouts, readout.Readout{Name: "Final response to " + t.String(), Statistic: readout.Level, Of: of})
	}
	return readouts
}

// NewPhase returns a phase of plain conditioning.
func NewPhase(name string) Phase {
	return Phase{Name: name, Sessions: 1, Streams: []Stream{{
		Interval: Law{Kind: Redrawn, Mean: 30}, Pause: 3,
		Trials: []TrialType{{Name: "A+", Count: 200, Steps: []Step{Cue("A"), Outcome("reward", 2)}}},
	}}}
}

// Group returns the named group, or nil.
func (d *Design) Group(name string) *Group {
	if i := slices.IndexFunc(d.Groups, func(g Group) bool { return g.Name == name }); i >= 0 {
		return &d.Groups[i]
	}
	return nil
}

// Count is the number of trials per session, or per cycle of a background stream.
func (s *Stream) Count() int {
	total := 0
	for _, t := range s.Trials {
		if t.Replaces == "" {
			total += t.Count
		}
	}
	return total
}

// Types lists the events that can occur in any group.
func (d *Design) Types() []eventlog.Type {
	var everyone Group
	for _, g := range d.Groups {
		everyone.Phases = append(everyone.Phases, g.Phases...)
	}
	return everyone.Types()
}

// Types lists the events that can occur in the group, by kind and then by first mention.
func (g *Group) Types() []eventlog.Type {
	var types []eventlog.Type
	for p := range g.Phases {
		for step := range g.Phases[p].steps {
			for _, name := range step.Actions() {
				if step.Probability > 0 {
					types = appendNew(types, eventlog.Type{Name: name, Kind: step.Kind})
				}
			}
			if step.marksOmissions() {
				types = appendNew(types, eventlog.Type{Name: step.Name, Kind: eventlog.Omission})
			}
		}
	}
	slices.SortStableFunc(types, func(a, b eventlog.Type) int { return int(a.Kind) - int(b.Kind) })
	return types
}

func (s *Step) marksOmissions() bool {
	return s.Kind == eventlog.Outcome && s.Probability < 1 && (s.Omission == Marked || s.Omission == Sampled)
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// phases yields every phase of every group.
func (d *Design) phases(yield func(*Phase) bool) {
	for g := range d.Groups {
		for p := range d.Groups[g].Phases {
			if !yield(&d.Groups[g].Phases[p]) {
				return
			}
		}
	}
}

func (p *Phase) trialTypes(yield func(*TrialType) bool) {
	for s := range p.Streams {
		for t := range p.Streams[s].Trials {
			if !yield(&p.Streams[s].Trials[t]) {
				return
			}
		}
	}
}

func (p *Phase) steps(yield func(*Step) bool) {
	for t := range p.trialTypes {
		for i := range t.Steps {
			if !yield(&t.Steps[i]) {
				return
			}
		}
	}
}

// Caution returns the caveat, and says if the timings are approximate.
func (d *Design) Caution() string {
	if d.Approximate {
		return strings.TrimSpace("The timings are approximate: check them against the source before relying on them. " + d.Caveat)
	}
	return d.Caveat
}
