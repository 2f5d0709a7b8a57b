package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"crucis/core/phrase"
)

// Edits is what a user has changed in a panel. The zero value changes nothing, and a nil text keeps the panel's own.
type Edits struct {
	Title *string   `yaml:"title,omitempty"`
	X     AxisEdits `yaml:"x,omitempty"`
	Y     AxisEdits `yaml:"y,omitempty"`
	// Colours names one of ColourMaps, and Reach is Heat.Reach.
	Colours     string  `yaml:"colours,omitempty"`
	Reach       float64 `yaml:"reach,omitempty"`
	ColourLabel *string `yaml:"colour_label,omitempty"`
	NoShading   bool    `yaml:"no_shading,omitempty"`

	Wide   int     `yaml:"wide,omitempty"`
	Tall   int     `yaml:"tall,omitempty"`
	Height float64 `yaml:"height,omitempty"`
	Looks  Looks   `yaml:"looks,omitempty"`
}

// AxisEdits is what a user has changed in an axis.
type AxisEdits struct {
	Label *string  `yaml:"label,omitempty"`
	Min   *float64 `yaml:"min,omitempty"`
	Max   *float64 `yaml:"max,omitempty"`
	Log   *bool    `yaml:"log,omitempty"`
}

// Look is what a user has changed in all the series of one name.
type Look struct {
	Label  string  `yaml:"label,omitempty"`
	Colour string  `yaml:"colour,omitempty"` // as #RRGGBB
	Line   string  `yaml:"line,omitempty"`   // one of LineStyles
	Weight float64 `yaml:"weight,omitempty"`
	Hidden bool    `yaml:"hidden,omitempty"`
}

// Looks holds them by the series' own name.
type Looks map[string]Look

// LineStyles lists what a Look can choose.
var LineStyles = []string{"solid", "dashed", "dotted", "dash-dot"}

var lineDashes = [][]float64{nil, {4, 1.5}, {1.3, 1.3}, {5, 1.3, 1.3, 1.3}}

// ParseColour reads #RRGGBB, with or without its mark.
func ParseColour(text string) (Pen, error) {
	digits := strings.TrimPrefix(text, "#")
	hex, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 {
		return Pen{}, errors.New("a colour is six hexadecimal digits, such as #D55E00")
	}
	return Pen{Colour: rgb(uint32(hex))}, nil
}

// Over returns the pen as the look changes it.
func (l Look) Over(pen Pen) Pen {
	if own, err := ParseColour(l.Colour); err == nil {
		pen.Colour = own.Colour
	}
	if i := slices.Index(LineStyles, l.Line); i >= 0 {
		pen.Dashes = lineDashes[i]
	}
	pen.Weight = cmp.Or(l.Weight, pen.Weight)
	return pen
}

// Check reports the first weight that makes no sense.
func (l Looks) Check() error {
	for _, look := range l {
		if !(look.Weight >= 0 && look.Weight <= 10) {
			return errors.New("a line's weight must be from 0.1 to 10")
		}
	}
	return nil
}

// MaxSpan bounds the columns of a composed figure, and the rows of one panel.
const MaxSpan = 12

// Check reports the first edit that makes no sense.
func (e *Edits) Check() error {
	for _, a := range []*AxisEdits{&e.X, &e.Y} {
		low, high := *cmp.Or(a.Min, new(-1e15)), *cmp.Or(a.Max, new(1e15))
		if !(high-low > 1e-9*max(1e-3, math.Abs(low))) || low < -1e15 || high > 1e15 {
			return errors.New("an axis must end above its start")
		} else if a.Log != nil && *a.Log && (high <= 0 || a.Min != nil && low <= 0) {
			return errors.New("the limits of a log axis must be above 0")
		}
	}
	if !(e.Reach >= 0 && e.Height >= 0 && e.Height <= 10) || min(e.Wide, e.Tall) < 0 || max(e.Wide, e.Tall) > MaxSpan {
		return errors.New("a panel takes up to 12 columns and rows, and is up to 10 times as high as usual; its colour limit is above 0")
	}
	return e.Looks.Check()
}

// CanBeLog reports whether the user may choose the scale of one of the panel's axes.
func (p *Panel) CanBeLog(a *Axis) bool {
	return a.Categories == nil && a.Word == "" && !a.Hidden && p.Heat == nil
}

// Names lists the series and events whose look can be changed, each with its pen.
func (p *Panel) Names() (names []string, pens []Pen) {
	const mostUnlisted = 6 // more are the lines of single animals or cells
	add := func(name string, pen Pen) {
		if name != "" && !slices.Contains(names, name) {
			names, pens = append(names, name), append(pens, pen)
		}
	}
	for i := range p.Series {
		if s := &p.Series[i]; !s.Unlisted || len(p.Series) <= mostUnlisted || s.Mark == Bars {
			add(s.Name, s.Pen)
		}
	}
	for _, b := range p.Boxes {
		add(b.Event, b.Pen)
	}
	return names, pens
}

// Apply returns the edited panel, which shares its data, and a note on any points that it cannot show. shared lies under the panel's own looks.
func (e *Edits) Apply(p Panel, shared Looks) (edited Panel, note string) {
	look := func(name string, pen Pen) (label string, changed Pen, hidden bool) {
		own, all := e.Looks[name], shared[name]
		return cmp.Or(own.Label, all.Label, name), own.Over(all.Over(pen)), own.Hidden || all.Hidden
	}
	series, boxes := p.Series, p.Boxes
	p.Series, p.Boxes = nil, nil
	for _, s := range series {
		var hidden bool
		if s.Name, s.Pen, hidden = look(s.Name, s.Pen); !hidden {
			p.Series = append(p.Series, s)
		}
	}
	for _, b := range boxes {
		label, pen, hidden := look(b.Event, b.Pen)
		if b.Label, b.Pen = strings.Replace(b.Label, b.Event, label, 1), pen; !hidden {
			p.Boxes = append(p.Boxes, b)
		}
	}
	for _, a := range []*Axis{&p.X, &p.Y} {
		a.Categories = slices.Clone(a.Categories)
		for i, name := range a.Categories {
			a.Categories[i], _, _ = look(name, Pen{})
		}
	}
	if p.Heat != nil {
		p.Heat = new(*p.Heat)
		p.Heat.Colours, p.Heat.Reach, p.Heat.Label = e.Colours, cmp.Or(e.Reach, p.Heat.Reach), *cmp.Or(e.ColourLabel, &p.Heat.Label)
	}
	if e.NoShading {
		p.Spans = nil
	}
	p.Title, p.Wide, p.Tall, p.Height = *cmp.Or(e.Title, &p.Title), e.Wide, e.Tall, cmp.Or(e.Height, p.Height)
	x, y := p.scales()
	lost := e.X.apply(&p, &p.X, x, func(s *Series) []float64 { return s.X }) + e.Y.apply(&p, &p.Y, y, func(s *Series) []float64 { return s.Y })
	if lost > 0 {
		note = fmt.Sprintf("The log axis cannot show %s at or below 0.", phrase.Count(lost, "value"))
	}
	return p, note
}

// apply is given the scale that the axis has by itself. It returns the number of values that a log axis loses.
func (e *AxisEdits) apply(p *Panel, a *Axis, own Scale, values func(*Series) []float64) (lost int) {
	if a.Label = *cmp.Or(e.Label, &a.Label); e.Log != nil && p.CanBeLog(a) {
		a.Log = *e.Log
	}
	if a.Log && !own.Log && e.Log != nil {
		positive := noExtent()
		for i := range p.Series {
			for _, v := range values(&p.Series[i]) {
				if v > 0 {
					positive.take(v)
				} else if v <= 0 {
					lost++
				}
			}
		}
		own.Min, own.Max = min(positive.min/1.1, max(own.Max, 1e-9)/2), max(own.Max, 1e-9)
	} else if e.Min == nil && e.Max == nil {
		return 0
	}
	a.Min, a.Max = *cmp.Or(e.Min, &own.Min), *cmp.Or(e.Max, &own.Max)
	// A lone limit may lie beyond all the data.
	if step := max(math.Abs(a.Min), 1); a.Max <= a.Min && e.Min != nil {
		a.Max = a.Min + step
	} else if a.Max <= a.Min {
		a.Min = a.Max - cmp.Or(math.Abs(a.Max)/2, 1)
	}
	return lost
}

// Compose sets edited panels of several views under one legend, which drops any detail on which they differ.
func Compose(panels []Panel) *Figure {
	details, differs := map[string]string{}, map[string]bool{}
	for i := range panels {
		if own := panels[i].Series; len(own) == 1 && own[0].Pen.Colour.A == 0 && own[0].Name != simulatedName {
			own[0].Unlisted = true // a lone black line explains itself
		}
		for _, s := range panels[i].Series {
			if detail, seen := details[s.Name]; !s.Unlisted {
				details[s.Name], differs[s.Name] = s.Detail, differs[s.Name] || seen && detail != s.Detail
			}
		}
	}
	return &Figure{Panels: panels, Composed: true, plainNames: differs}
}
