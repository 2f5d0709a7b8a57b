package simulate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/parallel"
	"crucis/core/readout"
	"crucis/core/signal"
	"crucis/core/subject"
)

// Replay says how to lay models over recorded animals.
type Replay struct {
	Models   []string                  `yaml:"models"`
	Settings map[string]model.Settings `yaml:"settings,omitempty"`
	Sensor   signal.Sensor             `yaml:"sensor"`
	// Gains fixes a model's gain, in signal units per reward unit. The others are fitted.
	Gains map[string]float64 `yaml:"gains,omitempty"`
	Seed  uint64             `yaml:"seed"`
	// Quantities asks for more than dopamine in the raw predictions.
	Quantities []subject.Quantity `yaml:"-"`
}

// NewReplay returns the usual models with their defaults.
func NewReplay() Replay {
	return Replay{Models: catalog.Usual(), Sensor: signal.DefaultSensor, Seed: DefaultSeed}
}

// Overlay holds recorded animals and what each model predicts from their own events.
type Overlay struct {
	Replay   Replay
	Observed []*subject.Subject
	Models   []Replayed
}

// Only returns the overlay of some of the animals.
func (o *Overlay) Only(wanted func(*subject.Subject) bool) *Overlay {
	keep := func(animals []*subject.Subject) (kept []*subject.Subject) {
		for i, animal := range animals {
			if wanted(o.Observed[i]) {
				kept = append(kept, animal)
			}
		}
		return kept
	}
	some := &Overlay{Replay: o.Replay, Observed: keep(o.Observed), Models: slices.Clone(o.Models)}
	for i, m := range o.Models {
		some.Models[i].Raw, some.Models[i].Sensed = keep(m.Raw), keep(m.Sensed)
	}
	return some
}

// Replayed is one model's part of an Overlay, animal by animal.
type Replayed struct {
	Model   string
	Problem string // why there is no prediction
	// Raw holds the model's own responses.
	Raw []*subject.Subject
	// Sensed holds them passed through the sensor, sampled and measured as the recording was, times the gain.
	Sensed []*subject.Subject
	// Gain serves every animal and event.
	Gain float64
	// Opposed is set where the best gain was not positive, so Gain only matches the data's size.
	Opposed bool
}

// Run replays each animal's events to each model. The animals' responses must have been measured with windows.
func (r *Replay) Run(ctx context.Context, animals []*subject.Subject, windows signal.Windows, progress func(done, total int)) (*Overlay, error) {
	if err := r.Sensor.Check(); err != nil {
		return nil, err
	}
	o := &Overlay{Replay: *r, Observed: animals, Models: make([]Replayed, len(r.Models))}
	models := make([]*model.Model, len(r.Models))
	for i, name := range r.Models {
		var err error
		if models[i], err = catalog.Find(name); err != nil {
			return nil, err
		}
		o.Models[i].Model = models[i].Name
	}
	type result struct {
		raw, sensed *subject.Subject
		problem     error
	}
	total := len(models) * len(animals)
	err := parallel.Fold(ctx, total, func(ctx context.Context, _, i int) (result, error) {
		m, animal := models[i/len(animals)], animals[i%len(animals)]
		request := model.Request{Settings: r.Settings[m.Name], Seed: r.Seed, Run: uint64(i % len(animals)), Trace: true, Quantities: r.Quantities}
		raw, problem := m.Run(ctx, animal.Log, request)
		if problem != nil {
			return result{problem: problem}, ctx.Err()
		}
		sensed := Sense(raw, animal, r.Sensor)
		windows.MeasureAll(sensed)
		raw.Name, raw.Group, raw.Traces = animal.Name, animal.Group, nil
		return result{raw: raw, sensed: sensed}, nil
	}, func(i int, res result) {
		m := &o.Models[i/len(animals)]
		if res.problem != nil && m.Problem == "" {
			m.Problem = res.problem.Error() + " (" + animals[i%len(animals)].Name + ")"
		}
		m.Raw, m.Sensed = append(m.Raw, res.raw), append(m.Sensed, res.sensed)
		if progress != nil {
			progress(i+1, total)
		}
	})
	if err != nil {
		return nil, err
	}
	for i := range o.Models {
		m := &o.Models[i]
		if gain, fixed := r.Gains[m.Model]; fixed {
			m.Gain = gain
		} else if m.Problem == "" {
			m.Gain, m.Opposed = fitGain(animals, m.Sensed)
		}
		for _, sensed := range m.Sensed {
			sensed.Scale(m.Gain)
		}
	}
	return o, nil
}

// Sense returns the model's animal as the sensor would show it at the recorded one's sample times.
// Where the recording has spikes or no signal, it is sampled every senseStep.
func Sense(predicted, recorded *subject.Subject, sensor signal.Sensor) *subject.Subject {
	const senseStep = 0.02 // seconds
	sensed := &subject.Subject{Name: recorded.Name, Group: recorded.Group, Log: predicted.Log, Anchors: recorded.Anchors}
	for i, trace := range recorded.Traces {
		if span := recorded.Spans[i]; trace.Spikes || len(trace.Times) == 0 {
			trace = subject.Trace{Step: senseStep, Gaps: trace.Gaps}
			for _, near := range signal.Near(recorded, span, recorded.Reach) {
				for k := math.Ceil(near.From / senseStep); k*senseStep < near.To; k++ {
					trace.Times = append(trace.Times, k*senseStep)
				}
			}
		}
		trace.Values = sensor.Sense(&predicted.Traces[0], trace.Times)
		sensed.Traces = append(sensed.Traces, trace)
	}
	return sensed
}

// fitGain is the least-squares factor from predicted to observed responses, with
// each animal weighing the same. No model is turned upside down or flattened away:
// where that factor is not positive, the ratio of root mean squares takes its place.
func fitGain(observed, predicted []*subject.Subject) (gain float64, opposed bool) {
	var cross, power, observedPower float64
	for i := range observed {
		var xy, xx, yy, n float64
		for k, y := range observed[i].Response {
			if x := predicted[i].Response[k]; !math.IsNaN(x + y) {
				xy, xx, yy, n = xy+x*y, xx+x*x, yy+y*y, n+1
			}
		}
		if n > 0 {
			cross, power, observedPower = cross+xy/n, power+xx/n, observedPower+yy/n
		}
	}
	switch {
	case power == 0:
		return 1, false
	case cross <= 0:
		return math.Sqrt(observedPower / power), true
	}
	return cross / power, false
}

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
