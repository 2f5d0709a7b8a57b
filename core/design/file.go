package design

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"crucis/core/eventlog"
)

// MaxFileBytes bounds a design file.
const MaxFileBytes = 1 << 20

// Parse reads and checks a design file.
func Parse(text []byte) (*Design, error) {
	if len(text) > MaxFileBytes {
		return nil, errors.New("it is over 1 MB, too large for a design file")
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	d := &Design{}
	if err := decoder.Decode(d); errors.Is(err, io.EOF) {
		return nil, errors.New("it is empty")
	} else if err != nil {
		return nil, fmt.Errorf("it is not a design file: %s", plainYAMLError(err))
	}
	return d, d.Check()
}

var (
	unknownField = regexp.MustCompile(`field (.+) not found in type .*`)
	wrongType    = regexp.MustCompile("cannot unmarshal !!\\w+ (`.*` )?into (\\S+)")
)

// plainYAMLError rewords the decoder's first complaint without Go's type names.
func plainYAMLError(err error) string {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeError := (*yaml.TypeError)(nil); errors.As(err, &typeError) {
		text = typeError.Errors[0]
	}
	text = strings.Replace(text, "found character that cannot start any token", "a line starts with a tab or a stray sign; indent with spaces only", 1)
	text = unknownField.ReplaceAllString(text, `"$1" is not a known key here; check its spelling and indentation`)
	if match := wrongType.FindStringSubmatch(text); match != nil {
		wanted := map[string]string{"int": "a whole number", "float64": "a number", "bool": "true or false", "string": "text"}[match[2]]
		if wanted == "" && strings.HasPrefix(match[2], "[]") {
			wanted = "a list"
		} else if wanted == "" {
			wanted = "keys with values"
		}
		text = strings.Replace(text, match[0], strings.TrimSpace("expected "+wanted+" "+strings.Replace(match[1], "`", "in place of `", 1)), 1)
	}
	return text
}

// Text returns the design as a file.
func (d *Design) Text() []byte {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(d), encoder.Close()); err != nil {
		panic(err) // a Design holds only what YAML can write
	}
	return text.Bytes()
}

// Clone returns a deep copy of a design, group, phase or other part.
func Clone[T any](part *T) *T {
	text, err := yaml.Marshal(part)
	clone := new(T)
	if err := errors.Join(err, yaml.Unmarshal(text, clone)); err != nil {
		panic(err) // what was just written can be read
	}
	return clone
}

// The methods below take a function, and not a node, so that unknown keys are still refused.

// UnmarshalYAML reads a bare number as a fixed law.
func (l *Law) UnmarshalYAML(decode func(any) error) error {
	var shape any
	if err := decode(&shape); err != nil {
		return err
	}
	switch shape.(type) {
	case map[string]any, map[any]any:
	default:
		return decode(&l.Mean)
	}
	type plain Law
	err := decode((*plain)(l))
	if l.Kind = strings.ToLower(l.Kind); err == nil && l.Kind == Fixed {
		return errors.New(`a drawn quantity needs a "law", such as {law: exponential, mean: 30}`)
	}
	return err
}

// MarshalYAML writes a fixed law as a bare number.
func (l Law) MarshalYAML() (any, error) {
	if l.Kind == Fixed {
		return l.Mean, nil
	}
	type plain Law
	return plain(l), nil
}

// IsZero lets a fixed 0 be left out of a file.
func (l Law) IsZero() bool { return l.Kind == Fixed && l.Mean == 0 }

// UnmarshalYAML gives a phase one session unless the file says otherwise.
func (p *Phase) UnmarshalYAML(decode func(any) error) error {
	type plain Phase
	p.Sessions = 1
	return decode((*plain)(p))
}

// stepFile is a Step as written: the key of its name gives its kind, and the usual values are left out.
type stepFile struct {
	Cue         *string  `yaml:"cue,omitempty"`
	Action      *string  `yaml:"action,omitempty"`
	Outcome     *string  `yaml:"outcome,omitempty"`
	Or          []string `yaml:"or,omitempty"`
	Dots        *Dots    `yaml:"dots,omitempty"`
	If          string   `yaml:"if,omitempty"`
	Delay       Law      `yaml:"delay,omitempty"`
	Duration    float64  `yaml:"duration,omitempty"`
	Probability *float64 `yaml:"probability,omitempty"`
	Magnitude   *size    `yaml:"magnitude,omitempty"`
	Omission    string   `yaml:"omission,omitempty"`
}

// size is a Law of which a fixed 0 is written out, since the usual magnitude is 1.
type size struct{ Law }

func (size) IsZero() bool { return false }

func (f *stepFile) names() [3]**string {
	return [3]**string{eventlog.Cue: &f.Cue, eventlog.Action: &f.Action, eventlog.Outcome: &f.Outcome}
}

// UnmarshalYAML reads a stepFile.
func (s *Step) UnmarshalYAML(decode func(any) error) error {
	var f stepFile
	if err := decode(&f); err != nil {
		return err
	}
	named := 0
	for kind, name := range f.names() {
		if *name != nil {
			*s = Step{Kind: eventlog.Kind(kind), Name: **name, Delay: f.Delay, Duration: f.Duration, Probability: 1, Dots: f.Dots, If: f.If}
			s.Or = append(s.Or, f.Or...) // an empty list is none
			named++
		}
	}
	if named != 1 {
		return errors.New(`each step needs exactly one of "cue", "action" and "outcome"`)
	}
	if f.Probability != nil {
		s.Probability = *f.Probability
	}
	if s.Kind != eventlog.Outcome {
		if f.Magnitude != nil || f.Omission != "" {
			return fmt.Errorf("%s is not an outcome, so it has no magnitude or omission", s.Name)
		}
		return nil
	}
	s.Magnitude, s.Omission = Always(1), Marked
	if f.Magnitude != nil {
		s.Magnitude = f.Magnitude.Law
	}
	if f.Omission != "" {
		s.Omission = strings.ToLower(f.Omission)
	}
	return nil
}

// MarshalYAML writes a stepFile on one line.
func (s Step) MarshalYAML() (any, error) {
	f := stepFile{Delay: s.Delay, Duration: s.Duration, Or: s.Or, Dots: s.Dots, If: s.If}
	*f.names()[s.Kind] = &s.Name
	if s.Probability != 1 {
		f.Probability = &s.Probability
	}
	if s.Kind == eventlog.Outcome && (s.Magnitude.Kind != Fixed || s.Magnitude.Mean != 1) {
		f.Magnitude = &size{s.Magnitude}
	}
	if s.Kind == eventlog.Outcome && s.Omission != Marked {
		f.Omission = s.Omission
	}
	var node yaml.Node
	err := node.Encode(f)
	node.Style = yaml.FlowStyle
	return &node, err
}
