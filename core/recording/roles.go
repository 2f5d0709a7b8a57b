package recording

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"crucis/core/eventlog"
)

// What a named event can be to the models.
const (
	Ignored     = "ignored" // as licks are: behaviour is never a model's input
	Cue         = "cue"
	Action      = "action"
	Outcome     = "outcome"
	Omission    = "omission"
	Stimulation = "stimulation"
)

// Role says what a named event is.
type Role struct {
	Event string `yaml:"event"`
	Kind  string `yaml:"kind"`
	// As gives the event another name. Events of one name are one stimulus, and keep their own names as trial types.
	As string `yaml:"as,omitempty"`
	// Magnitude is an outcome's size or a stimulation's level. It multiplies any in the file.
	Magnitude float64 `yaml:"magnitude,omitempty"`
	// Of names the outcome that an omission stands for.
	Of string `yaml:"of,omitempty"`
	// Then is an outcome that always follows a cue, and that the file does not list.
	Then *Follower `yaml:"then,omitempty,flow"`
	// AlignTo measures the response from the first such event, say a lick, at or after this one,
	// before the next of its own kind, and within so many seconds if Within is set.
	AlignTo string  `yaml:"align_to,omitempty"`
	Within  float64 `yaml:"within,omitempty"`
}

// Follower is an outcome that comes a fixed time after its cue.
type Follower struct {
	Outcome   string  `yaml:"outcome"`
	Delay     float64 `yaml:"delay"` // seconds
	Magnitude float64 `yaml:"magnitude"`
}

// Name is what the event is called once imported.
func (r *Role) Name() string { return cmp.Or(r.As, r.Event) }

func (r *Role) follower() *Follower {
	if r.Kind != Cue {
		return nil
	}
	return r.Then
}

// Roles says what each event is. One that it does not name is ignored.
type Roles []Role

// Find returns the role of the event that a file names so, or nil.
func (r Roles) Find(event string) *Role {
	if i := slices.IndexFunc(r, func(role Role) bool { return SameName(role.Event, event) }); i >= 0 {
		return &r[i]
	}
	return nil
}

// Outcomes names the outcomes.
func (r Roles) Outcomes() []string {
	var names []string
	add := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, role := range r {
		if role.Kind == Outcome {
			add(r.spelling(role.Name()))
		} else if then := role.follower(); then != nil {
			add(r.spelling(then.Outcome))
		}
	}
	return names
}

// spelling returns the first way in which a name is written, since letter case does not count.
func (r Roles) spelling(name string) string {
	for i := range r {
		if then := r[i].follower(); r[i].Kind != Ignored && strings.EqualFold(r[i].Name(), name) {
			return r[i].Name()
		} else if then != nil && strings.EqualFold(then.Outcome, name) {
			return then.Outcome
		}
	}
	return name
}

// Check reports whether models could run under these roles.
func (r Roles) Check() error {
	if !slices.ContainsFunc(r, func(role Role) bool { return role.Kind == Cue || role.Kind == Outcome || role.Kind == Action }) {
		return errors.New("no event is a cue or an outcome; say which event is the reward")
	}
	for _, role := range r {
		t, _ := r.Type(role)
		switch then := role.follower(); {
		case role.Kind != Ignored && !slices.Contains(eventlog.KindNames, role.Kind):
			return fmt.Errorf("%s cannot be %q; the kinds are %s and %s", role.Event, role.Kind, strings.Join(eventlog.KindNames, ", "), Ignored)
		case !(math.Abs(role.Magnitude) <= 1e7) || then != nil && !(math.Abs(then.Magnitude) <= 1e7):
			return fmt.Errorf("the size of %s must be a number of at most 10,000,000", role.Event)
		case role.Kind == Omission && !slices.Contains(r.Outcomes(), t.Name):
			return fmt.Errorf("%s is an omission, so it must name an event that is an outcome", role.Event)
		case then != nil && (then.Outcome == "" || !(then.Delay >= 0 && then.Delay <= 3600)):
			return fmt.Errorf("what follows %s needs a name, and a delay from 0 to 3,600 s", role.Event)
		case !(role.Within >= 0):
			return fmt.Errorf("the longest wait after %s cannot be negative", role.Event)
		}
	}
	types := r.Types()
	for i, t := range types {
		if slices.ContainsFunc(types[:i], func(other eventlog.Type) bool { return other.Name == t.Name && t.Kind.Perceived() }) {
			return fmt.Errorf("%q names events of two kinds; give one of them another name", t.Name)
		}
	}
	return nil
}

// Type returns the role as an event type, and false if it is ignored.
func (r Roles) Type(role Role) (eventlog.Type, bool) {
	kind, name := slices.Index(eventlog.KindNames, role.Kind), role.Name()
	if role.Kind == Omission {
		if name = role.Of; r.Find(name) != nil && r.Find(name).Kind == Outcome {
			name = r.Find(name).Name()
		}
	}
	return eventlog.Type{Name: r.spelling(name), Kind: eventlog.Kind(kind)}, kind >= 0
}

// Types lists the event types that have a response, cues first.
func (r Roles) Types() []eventlog.Type {
	var types []eventlog.Type
	for _, role := range r {
		if t, used := r.Type(role); used && t.Kind != eventlog.Stimulation && t.Kind != eventlog.Outcome && !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	for _, name := range r.Outcomes() {
		types = append(types, eventlog.Type{Name: name, Kind: eventlog.Outcome})
	}
	slices.SortStableFunc(types, func(a, b eventlog.Type) int { return int(a.Kind) - int(b.Kind) })
	return types
}

// TrialTypes lists the events that keep their own names as trial types.
func (r Roles) TrialTypes() []string {
	var names []string
	for _, role := range r {
		if role.Kind != Ignored && (role.As != "" || role.follower() != nil) {
			names = append(names, role.Event)
		}
	}
	return names
}
