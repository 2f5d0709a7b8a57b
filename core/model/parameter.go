package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Range is a closed interval.
type Range struct{ Min, Max float64 }

// Scope says what a parameter may vary with.
type Scope uint8

// The scopes.
const (
	Global Scope = iota
	PerPhase
	PerStimulus
)

// Words that stand in place of a number.
const (
	Off       = "off"
	Automatic = "automatic"
)

// Parameter declares one setting of a model. Forms, sweeps and the manual are built from it.
type Parameter struct {
	Name    string // in files and commands
	Label   string // in plain words
	Symbol  string
	Unit    string
	Help    string
	Default string

	Choices []string // if set, the value is one of these and not a number
	Unset   string   // Off or Automatic, if that is allowed in place of a number

	Valid     Range
	Plausible Range // about as wide as published uses; zero if the parameter is normally left alone
	// InIntervals makes Plausible count mean intervals between trials, and leaves the parameter unset in half of all draws.
	InIntervals bool
	Slider      Range // zero for all of Valid
	Log         bool  // vary it on a logarithmic scale
	Whole       bool

	Scope    Scope
	Advanced bool // folded away in forms
}

// Title is the label with its symbol and unit: "Time constant (T, s)".
func (p *Parameter) Title() string {
	if extra := strings.Trim(p.Symbol+", "+p.Unit, ", "); extra != "" {
		return p.Label + " (" + extra + ")"
	}
	return p.Label
}

// InSentence is the label as it stands in the middle of a sentence.
func (p *Parameter) InSentence() string { return strings.ToLower(p.Label[:1]) + p.Label[1:] }

// SliderRange is the span that a slider or a sweep covers.
func (p *Parameter) SliderRange() Range {
	if p.Slider != (Range{}) {
		return p.Slider
	}
	return p.Valid
}

// Allowed describes the valid values.
func (p *Parameter) Allowed() string {
	if p.Choices != nil {
		return strings.Join(p.Choices, " or ")
	}
	noun := "a number"
	if p.Whole {
		noun = "a whole number"
	}
	plain := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	text := noun + " from " + plain(p.Valid.Min) + " to " + plain(p.Valid.Max)
	if p.Unset != "" {
		text += ", or " + p.Unset
	}
	return text
}

// Check reports whether value is valid.
func (p *Parameter) Check(value string) error {
	value = tidy(value)
	if slices.Contains(p.Choices, value) || p.Unset != "" && value == p.Unset {
		return nil
	}
	x, err := strconv.ParseFloat(value, 64)
	if p.Choices == nil && err == nil && x >= p.Valid.Min && x <= p.Valid.Max && (!p.Whole || x == math.Trunc(x)) {
		return nil
	}
	return fmt.Errorf("must be %s, not %q", p.Allowed(), value)
}

func tidy(value string) string { return strings.ToLower(strings.TrimSpace(value)) }

// Settings holds the values that differ from a model's defaults. A key is a
// parameter's name, or name@phase or name@stimulus where its scope allows.
type Settings map[string]string

// Key joins a parameter's name and a phase or stimulus, which may be empty.
func Key(name, scope string) string {
	if scope == "" {
		return name
	}
	return name + "@" + scope
}

// SplitKey undoes Key.
func SplitKey(key string) (name, scope string) {
	name, scope, _ = strings.Cut(key, "@")
	return name, scope
}

// With returns s overridden by top. A value for a whole parameter also replaces its scoped values in s.
func (s Settings) With(top Settings) Settings {
	merged := make(Settings, len(s)+len(top))
	for key, value := range s {
		name, _ := SplitKey(key)
		if _, replaced := top[name]; !replaced {
			merged[key] = value
		}
	}
	for key, value := range top {
		merged[key] = value
	}
	return merged
}

// Text returns the value of p in a phase or for a stimulus; scope may be empty.
func (s Settings) Text(p *Parameter, scope string) string {
	if scope != "" && len(s) > 0 {
		if value, ok := s[Key(p.Name, scope)]; ok {
			return tidy(value)
		}
	}
	if value, ok := s[p.Name]; ok {
		return tidy(value)
	}
	return p.Default
}

// Number is Text as a number, or NaN for Off and Automatic. The settings must have been checked.
func (s Settings) Number(p *Parameter, scope string) float64 {
	text := s.Text(p, scope)
	if text == p.Unset {
		return math.NaN()
	}
	x, _ := strconv.ParseFloat(text, 64)
	return x
}
