package simulate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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
	// Times asks for the density of reaction times at each of these, in seconds.
	Times []float64 `yaml:"-"`
	// Fitted holds, by model and animal, what takes the place of Settings and Gains.
	Fitted map[string][]Personal `yaml:"-"`
}

// Personal is a model as it was fitted to one animal.
type Personal struct {
	Settings model.Settings
	// Scaled is set if a response is Offset + Gain × the model's.
	Scaled       bool
	Offset, Gain float64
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
	places := make([]bool, len(o.Observed))
	for i, animal := range o.Observed {
		places[i] = wanted(animal)
	}
	some := &Overlay{Replay: o.Replay, Observed: keep(o.Observed, places), Models: slices.Clone(o.Models)}
	for i, m := range o.Models {
		some.Models[i].Raw, some.Models[i].Sensed, some.Models[i].Densities = keep(m.Raw, places), keep(m.Sensed, places), keep(m.Densities, places)
	}
	return some
}

func keep[T any](all []T, places []bool) (kept []T) {
	for i, one := range all {
		if places[i] {
			kept = append(kept, one)
		}
	}
	return kept
}

// Residuals returns an overlay in which each model's animals hold what the recordings have beyond its prediction.
func (o *Overlay) Residuals() *Overlay {
	left := &Overlay{Replay: o.Replay, Observed: o.Observed, Models: slices.Clone(o.Models)}
	minus := func(a, b []float64) []float64 {
		if len(a) != len(b) { // spikes have no samples to take a prediction from
			return slices.Repeat([]float64{math.NaN()}, len(b))
		}
		return floats.SubTo(make([]float64, len(a)), a, b)
	}
	for m := range left.Models {
		sensed := slices.Clone(left.Models[m].Sensed)
		for i := 0; left.Models[m].Problem == "" && i < len(sensed); i++ {
			sensed[i] = new(*sensed[i])
			sensed[i].Response, sensed[i].Traces = minus(o.Observed[i].Response, sensed[i].Response), slices.Clone(sensed[i].Traces)
			for k := range sensed[i].Traces {
				sensed[i].Traces[k].Values = minus(o.Observed[i].Traces[k].Values, sensed[i].Traces[k].Values)
			}
		}
		left.Models[m].Sensed = sensed
	}
	return left
}

// Replayed is one model's part of an Overlay, animal by animal.
type Replayed struct {
	Model   string
	Problem string // why there is no prediction
	// Raw holds the model's own responses.
	Raw []*subject.Subject
	// Sensed holds them passed through the sensor, sampled and measured as the recording was, times the gain.
	Sensed []*subject.Subject
	// Densities holds the density of reaction times at Replay.Times, if the model has one.
	Densities [][]float64
	// Gain serves every animal and event, unless the model is Scaled to each animal by a fit.
	Gain   float64
	Scaled bool
	// Opposed is set where the best gain was not positive, so Gain only matches the data's size.
	Opposed bool
}

// Run replays each animal's experience to each model. The animals' responses must have been measured.
func (r *Replay) Run(ctx context.Context, experiences []*Experience, progress func(done, total int)) (*Overlay, error) {
	if err := r.Sensor.Check(); err != nil {
		return nil, err
	}
	o, n := &Overlay{Replay: *r, Models: make([]Replayed, len(r.Models))}, len(experiences)
	for _, e := range experiences {
		o.Observed = append(o.Observed, e.Animal)
	}
	models := make([]*model.Model, len(r.Models))
	for i, name := range r.Models {
		var err error
		if models[i], err = catalog.Find(name); err != nil {
			return nil, err
		}
		o.Models[i].Model = models[i].Name
	}
	count := parallel.Counter(len(models)*n, progress)
	err := parallel.Fold(ctx, len(models)*n, func(ctx context.Context, _, i int) (replayed, error) {
		return r.replay(ctx, models[i/n], experiences[i%n], i%n), ctx.Err()
	}, func(i int, one replayed) {
		m := &o.Models[i/n]
		if one.problem != nil && m.Problem == "" {
			m.Problem = one.problem.Error() + " (" + o.Observed[i%n].Name + ")"
		}
		m.Raw, m.Sensed, m.Densities = append(m.Raw, one.raw), append(m.Sensed, one.sensed), append(m.Densities, one.density)
		count()
	})
	if err != nil {
		return nil, err
	}
	for i := range o.Models {
		if o.Models[i].Problem == "" {
			r.scale(&o.Models[i], o.Observed)
		}
	}
	return o, nil
}

// replayed is one model's answer for one animal.
type replayed struct {
	raw, sensed *subject.Subject
	density     []float64
	problem     error
}

// Request is how the named model is run on the i-th animal.
func (r *Replay) Request(name string, i int) model.Request {
	request := model.Request{Settings: r.Settings[name], Seed: r.Seed, Run: uint64(i)}
	if fitted := r.Fitted[name]; fitted != nil {
		request.Settings = fitted[i].Settings
	}
	return request
}

func (r *Replay) replay(ctx context.Context, m *model.Model, e *Experience, i int) (one replayed) {
	meter, request, run := NewMeter(e.Animal, r.Sensor), r.Request(m.Name, i), e.Run
	request.Trace, request.Quantities = meter.NeedsTrace(), append(slices.Clip(r.Quantities), subject.Quantity{Output: subject.ExpectedTime})
	if e.Animal.Log.HasChoices() {
		run = e.Choose
	}
	if one.raw, one.problem = run(ctx, m, request); one.problem != nil {
		return one
	}
	one.sensed = meter.Sense(one.raw)
	one.raw.Name, one.raw.Group, one.raw.Traces = e.Animal.Name, e.Animal.Group, nil
	density := subject.Quantity{Output: subject.Density}
	request.Trace, request.Quantities = false, []subject.Quantity{density}
	for k := 0; m.Has(subject.Density) && k < len(r.Times); k++ {
		timed, err := e.Answering(r.Times[k]).Run(ctx, m, request)
		if err != nil {
			return replayed{problem: err}
		}
		var mean readout.Summary // of the density given each choice that the animal made
		for event, chance := range one.raw.Quantities[subject.Quantity{Output: subject.ChoiceProbability}] {
			mean.Add([]float64{timed.Quantities[density][event] / chance})
		}
		one.density = append(one.density, mean.Mean(0))
	}
	return one
}

func (r *Replay) scale(m *Replayed, observed []*subject.Subject) {
	fitted := r.Fitted[m.Model]
	gain, fixed := r.Gains[m.Model]
	if m.Gain, m.Scaled = gain, fitted != nil && fitted[0].Scaled; !fixed && !m.Scaled {
		m.Gain, m.Opposed = fitGain(observed, m.Sensed)
	}
	for i, sensed := range m.Sensed {
		if !m.Scaled {
			sensed.Scale(m.Gain)
			continue
		}
		sensed.Scale(fitted[i].Gain)
		floats.AddConst(fitted[i].Offset, sensed.Response)
	}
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
