package simulate

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/readout"
	"crucis/core/subject"
)

// Description summarises one animal's observed responses to one event.
type Description struct {
	N, LeftOut               int
	Mean                     float64
	WithNumber, WithInterval float64 // Pearson's r
}

// Describe summarises the responses to events of type t. What cannot be computed is NaN.
func Describe(animal *subject.Subject, t eventlog.Type) Description {
	selection := readout.Of(t)
	evaluate := func(statistic string) float64 {
		value, _ := (&readout.Readout{Statistic: statistic, Of: selection}).Evaluate(animal)
		return value
	}
	points, _ := selection.Read(animal)
	return Description{
		N: len(points), LeftOut: len(selection.Find(animal.Log)) - len(points), Mean: evaluate(readout.Level),
		WithNumber: evaluate(readout.TrialCorrelation), WithInterval: evaluate(readout.IntervalCorrelation),
	}
}

// Agreement returns the mean of a model's raw responses to one animal's events of
// type t, and their correlation with the observed ones, over the events that have both.
func (o *Overlay) Agreement(model, animal int, t eventlog.Type) (mean, r float64) {
	predicted, selection := o.Models[model].Raw[animal], readout.Of(t)
	if predicted == nil {
		return math.NaN(), math.NaN()
	}
	points, _ := selection.Read(o.Observed[animal])
	var x, y []float64
	for _, p := range points {
		if response := predicted.Response[p.Event]; !math.IsNaN(response) {
			x, y = append(x, response), append(y, p.Value)
		}
	}
	r, _ = readout.Correlation(x, y)
	return stat.Mean(x, nil), r
}

// Average folds the animals' curves on a grid.
func Average(grid readout.Grid, animals []*subject.Subject) Curve {
	c := Curve{Grid: grid}
	for _, animal := range animals {
		c.Summary.Add(grid.Curve(animal))
	}
	return c
}

// Score folds a readout over animals.
func Score(r *readout.Readout, animals []*subject.Subject) *Scores {
	scores := &Scores{}
	for _, animal := range animals {
		scores.Add(r.Evaluate(animal))
	}
	return scores
}
