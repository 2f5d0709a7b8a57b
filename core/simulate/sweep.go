package simulate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/phrase"
)

// Dial is one thing that a sweep varies: a model's parameter, or else a knob of the design.
type Dial struct {
	Model string  `yaml:"model,omitempty"`
	Name  string  `yaml:"name"`
	From  float64 `yaml:"from"`
	To    float64 `yaml:"to"`
	Steps int     `yaml:"steps"`
	Log   bool    `yaml:"log,omitempty"`
	Whole bool    `yaml:"whole,omitempty"`
	Label string  `yaml:"label"`
}

// Bounds on the steps of a dial.
const (
	usualSteps = 9
	MaxSteps   = 41
)

// Dials lists all that a sweep of the design can vary with these models, each over a range to start from.
func Dials(d *design.Design, models []string) []Dial {
	var dials []Dial
	for _, k := range d.Knobs() {
		dial := Dial{Name: k.Name, Label: k.Name, From: k.Value / 4, To: min(k.Most, 2*k.Value), Steps: usualSteps - 1, Whole: k.Whole}
		switch {
		case k.Most == 1:
			dial.From, dial.To, dial.Steps = 0.1, 1, 10
		case k.Value == 0:
			dial.From, dial.To, dial.Steps = 0, 4, usualSteps
		case k.Value < 0:
			dial.From, dial.To, dial.Steps = 2*k.Value, 0, usualSteps
		case k.Whole:
			dial.From = math.Ceil(dial.From)
		}
		if k.Unit != "" {
			dial.Label += " (" + k.Unit + ")"
		}
		dials = append(dials, dial)
	}
	for _, m := range catalog.All {
		for _, p := range m.Parameters {
			if span := p.SliderRange(); p.Choices == nil && slices.Contains(models, m.Name) {
				dials = append(dials, Dial{
					Model: m.Name, Name: p.Name, Label: m.Title + ": " + p.Title(),
					From: span.Min, To: span.Max, Steps: usualSteps, Log: p.Log, Whole: p.Whole,
				})
			}
		}
	}
	return dials
}

// Check reports whether the dial's range makes sense.
func (d *Dial) Check() error {
	switch {
	case !(d.To > d.From):
		return errors.New("a sweep must end above its start")
	case d.Log && d.From <= 0:
		return errors.New("a logarithmic sweep must start above 0")
	case d.Steps < 2 || d.Steps > MaxSteps:
		return fmt.Errorf("a sweep has from 2 to %d steps", MaxSteps)
	}
	return nil
}

// Values returns the positions of a checked dial.
func (d *Dial) Values() []float64 {
	values := floats.Span(make([]float64, d.Steps), d.From, d.To)
	if d.Log {
		floats.LogSpan(values, d.From, d.To)
	}
	for i := 0; d.Whole && i < len(values); i++ {
		values[i] = math.Round(values[i])
	}
	return slices.Compact(values)
}

// Turn sets the dial in a job that owns its design and overrides.
func (d *Dial) Turn(job *Job, value float64) error {
	if d.Model != "" {
		job.Overrides[d.Model] = job.Overrides[d.Model].With(model.Settings{d.Name: phrase.Exact(value)})
		return nil
	}
	knobs := job.Design.Knobs()
	i := slices.IndexFunc(knobs, func(k design.Knob) bool { return k.Name == d.Name })
	if i < 0 {
		return fmt.Errorf("the design no longer has %q; choose something else to vary", d.Name)
	}
	if job.Published && knobs[i].Whole {
		return errors.New("the as-published preset fixes the numbers of trials; turn it off to vary them")
	}
	knobs[i].Set(value)
	return nil
}

// Swept holds a job's predictions at each setting of one or two dials.
type Swept struct {
	Dials  []Dial
	Models []string
	// Points runs through the first dial fastest. Those not yet reached are missing from its end.
	Points []SweptPoint
}

// SweptPoint is one setting of the dials.
type SweptPoint struct {
	Predictions []Prediction
	Problem     string // why this setting is impossible
}

// Sweep runs the job at each setting of the dials, on the same seeds. Where
// a dial is a model's parameter, only that model runs. progress may keep what it is given.
func Sweep(ctx context.Context, job Job, dials []Dial, progress func(done, total int, sofar Swept)) (Swept, error) {
	swept := Swept{Dials: dials}
	values := [2][]float64{{0}, {0}}
	for i, d := range dials {
		if err := d.Check(); err != nil {
			return swept, err
		}
		if values[i] = d.Values(); d.Model != "" {
			if other := dials[0].Model; other != "" && other != d.Model {
				return swept, errors.New("the two parameters belong to different models; vary two of one model, or one of the design's numbers")
			}
			job.Models = []string{d.Model}
		}
	}
	if len(dials) == 2 && dials[0].Label == dials[1].Label {
		return swept, errors.New("choose two different things to vary")
	}
	if err := job.Check(); err != nil {
		return swept, err
	}
	swept.Models = job.Models
	total := len(values[0]) * len(values[1])
	for k := range total {
		point := job
		point.Design, point.Overrides = design.Clone(job.Design), map[string]model.Settings{}
		maps.Copy(point.Overrides, job.Overrides)
		for i, index := range []int{k % len(values[0]), k / len(values[0])}[:len(dials)] {
			if err := dials[i].Turn(&point, values[i][index]); err != nil {
				return swept, err
			}
		}
		predictions, err := Predict(ctx, &point, nil)
		if ctx.Err() != nil {
			return swept, ctx.Err()
		}
		if swept.Points = append(swept.Points, SweptPoint{Predictions: predictions}); err != nil {
			swept.Points[k].Problem = err.Error()
		}
		if progress != nil {
			progress(k+1, total, swept)
		}
	}
	return swept, nil
}
