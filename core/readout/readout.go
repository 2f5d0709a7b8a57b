// Package readout reduces an animal, simulated or recorded, to numbers and curves.
package readout

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"gonum.org/v1/gonum/floats"

	"crucis/core/subject"
)

// Readout is one number per animal.
type Readout struct {
	Name      string    `yaml:"name"`
	Statistic string    `yaml:"statistic"`
	Group     string    `yaml:"group,omitempty"` // every group if empty
	Of        Selection `yaml:"of,flow"`
	// Against holds the selections that Of is compared with; see Statistic.Against.
	Against []Selection `yaml:"against,omitempty"`
	// Per, if set, divides the result by its mean.
	Per *Selection `yaml:"per,omitempty,flow"`

	// BySession computes the statistic within each session, and averages over sessions.
	BySession bool `yaml:"by_session,omitempty"`

	Threshold   float64 `yaml:"threshold,omitempty"`   // of Criterion
	Span        int     `yaml:"span,omitempty"`        // in trials: of Criterion's moving mean, and the earliest change of ChangeEvidence
	Temperature float64 `yaml:"temperature,omitempty"` // of Choice

	// Reference is the value that means "no effect".
	Reference float64 `yaml:"reference,omitempty"`
	// Finding is the published result in animals, if there is one.
	Finding *Finding `yaml:"finding,omitempty"`
}

// Finding is a published result.
type Finding struct {
	Direction string `yaml:"direction,omitempty"` // one of Directions; empty if it is known only in words
	Text      string `yaml:"text"`
}

// Where a result lies relative to its reference.
const (
	Above    = "above"
	Below    = "below"
	NoEffect = "none"
)

// Directions lists the values of Finding.Direction.
var Directions = []string{Above, Below, NoEffect}

// Selections returns every selection of r.
func (r *Readout) Selections() []*Selection {
	all := []*Selection{&r.Of}
	for i := range r.Against {
		all = append(all, &r.Against[i])
	}
	if r.Per != nil {
		all = append(all, r.Per)
	}
	return all
}

// Covers reports whether r is computed for the named group.
func (r *Readout) Covers(group string) bool { return r.Group == "" || r.Group == group }

// Check reports whether r makes sense, apart from its selections.
func (r *Readout) Check() error {
	s := FindStatistic(r.Statistic)
	switch {
	case s == nil:
		names := make([]string, len(Statistics))
		for i := range Statistics {
			names[i] = Statistics[i].Name
		}
		return fmt.Errorf("there is no statistic %q; choose from %s", r.Statistic, strings.Join(names, ", "))
	case len(r.Against) < s.Against.Min:
		return fmt.Errorf("a %s needs events to compare with", s.Name)
	case len(r.Against) > s.Against.Max:
		return fmt.Errorf("a %s compares with at most %d other selection(s)", s.Name, s.Against.Max)
	case r.Statistic == Choice && !(r.Temperature > 0):
		return errors.New("a choice needs a temperature above 0")
	case r.Statistic == Criterion && r.Span < 1:
		return errors.New("a criterion needs a span of at least 1 trial")
	case r.Finding != nil && r.Finding.Direction != "" && !slices.Contains(Directions, r.Finding.Direction):
		return fmt.Errorf("a finding's direction is one of %s", strings.Join(Directions, ", "))
	}
	return nil
}

// Evaluate returns the readout of one animal, or says why it has none.
func (r *Readout) Evaluate(animal *subject.Subject) (float64, error) {
	selections, silent := r.Selections(), 0
	read := make([][]Point, len(selections))
	for i, s := range selections {
		var err error
		if read[i], err = s.Read(animal); errors.Is(err, ErrNoResponse) {
			silent++
		} else if err != nil {
			return math.NaN(), err
		}
	}
	if silent == len(selections) {
		return math.NaN(), ErrNoResponse
	}
	return r.compute(read)
}

// statisticOf returns the statistic that reduces the i-th of the readout's selections.
func (r *Readout) statisticOf(i int) *Statistic {
	if i > len(r.Against) {
		return FindStatistic(Level)
	}
	return FindStatistic(r.Statistic)
}

// compute reduces what has been read for each selection.
func (r *Readout) compute(read [][]Point) (value float64, err error) {
	values := make([]float64, len(read))
	for i, points := range read {
		if values[i], err = r.reduce(r.statisticOf(i).compute, points); err != nil {
			return math.NaN(), err
		}
	}
	if value = r.combine(read[0], values[:1+len(r.Against)]); r.Statistic == Pairing {
		if value, err = r.reduce(func(_ *Readout, some []Point) (float64, error) { return withOthers(some, read[1]) }, read[0]); err != nil {
			return math.NaN(), err
		}
	}
	return r.normalise(value, values)
}

var errByZero = errors.New("it divides by a response of 0")

func (r *Readout) normalise(value float64, values []float64) (float64, error) {
	if r.Per != nil {
		value /= values[len(values)-1]
	}
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return math.NaN(), errByZero
	}
	return value, nil
}

// reduce computes a statistic of the points, or its mean over the sessions that have one.
func (r *Readout) reduce(compute func(*Readout, []Point) (float64, error), points []Point) (float64, error) {
	if !r.BySession {
		return compute(r, points)
	}
	var values []float64
	var failure error
	for _, session := range BySession(points) {
		if value, err := compute(r, session); err == nil {
			values = append(values, value)
		} else {
			failure = err
		}
	}
	if values == nil {
		return math.NaN(), failure
	}
	return stat.Mean(values, nil), nil
}

// BySession cuts points into the runs that share a session.
func BySession(points []Point) (sessions [][]Point) {
	for from, i := 0, 1; i <= len(points); i++ {
		if i == len(points) || points[i].Session != points[from].Session {
			sessions, from = append(sessions, points[from:i]), i
		}
	}
	return sessions
}

// combine joins the statistic of each selection; own holds the events of the first.
func (r *Readout) combine(own []Point, values []float64) float64 {
	switch {
	case r.Statistic == Choice:
		floats.Scale(1/r.Temperature, values)
		others, sum := floats.LogSumExp(values[1:]), 0.0
		for _, p := range own {
			sum += 1 / (1 + math.Exp(others-p.Value/r.Temperature))
		}
		return sum / float64(len(own))
	case r.Statistic == Ratio:
		return values[0] / values[1]
	case len(values) > 1:
		return values[0] - values[1]
	}
	return values[0]
}

// Suit gives the readout what its statistic needs and drops what that does not use, after the statistic has changed.
func (r *Readout) Suit() {
	bounds := FindStatistic(r.Statistic).Against
	if r.Against = r.Against[:min(len(r.Against), bounds.Max)]; len(r.Against) < bounds.Min {
		r.Against = []Selection{{Event: r.Of.Event, Omitted: r.Of.Omitted, Quantity: r.Of.Quantity, Trials: "first 20"}}
	}
	r.Threshold, r.Span, r.Temperature, r.Reference = 0, 0, 0, 0
	switch r.Statistic {
	case Criterion:
		r.Threshold, r.Span = 0.5, 10
	case Choice:
		r.Temperature, r.Reference = 0.5, 0.5
	case Ratio:
		r.Reference = 1
	case ChangeEvidence:
		r.Span = 1
	case Pairing:
		r.Against[0].Trials = r.Of.Trials
	}
}
