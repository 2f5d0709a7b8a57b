package model

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"crucis/core/eventlog"
	"crucis/core/subject"
)

// Request says how to run a model and what to compute besides its responses.
type Request struct {
	Settings                  Settings
	Seed, Run                 uint64 // of the model's own randomness
	Quantities                []subject.Quantity
	Licking                   Licking
	Trace, Expectation, Units bool
	// Task, if set, is used in place of the log's own; see Expect.
	Task      *Task
	Snapshots int // of the causal links, spread evenly over the log
	// Buffer, if set, lends its memory to the result, which then lasts only until its next use.
	Buffer *Buffer
}

// Buffer saves allocating the long series of one run after another.
type Buffer struct {
	response []float64
	trace    subject.Trace
}

// Licking turns a cue's value Q into P(lick) = 1/(1 + exp(−(Q − Cost)/Temperature)).
type Licking struct{ Cost, Temperature float64 }

// DefaultLicking has the values of Jeong et al. 2022.
var DefaultLicking = Licking{Cost: 0.3, Temperature: 0.2}

const (
	eventsPerLook = 128 // between looks at the context
	// divergence is the size, in units of the largest magnitude, past which a response means nothing.
	divergence = 1e6
)

// Random returns a model's own random numbers for one run. A first draw keeps neighbouring seeds unrelated.
func Random(seed, run uint64) *rand.Rand {
	return rand.New(rand.NewPCG(rand.NewPCG(seed, run).Uint64(), 0))
}

// Run takes a naive learner through the whole log.
func (m *Model) Run(ctx context.Context, log *eventlog.Log, request Request) (*subject.Subject, error) {
	buffer := cmp.Or(request.Buffer, &Buffer{})
	buffer.response = append(buffer.response[:0], make([]float64, len(log.Events))...)
	animal := &subject.Subject{Log: log, Response: buffer.response}
	setup := request.setup(log)
	setup.Response = animal.Response
	if request.Trace {
		animal.Traces = []subject.Trace{{Times: buffer.trace.Times[:0], Values: buffer.trace.Values[:0], Impulses: true}}
		setup.Trace = &animal.Traces[0]
		defer func() { buffer.trace = *setup.Trace }()
	}
	if request.Expectation {
		setup.Expectation = &subject.Trace{Stepped: true}
	}
	if request.Units {
		setup.Units = &animal.Units
	}
	actions := m.attachQuantities(setup, animal, request.Quantities)
	learner, err := m.start(setup)
	if err == nil {
		err = live(ctx, learner, setup, animal, request.Snapshots, actions)
	}
	if err != nil {
		return nil, err
	}
	if at := diverged(animal); at >= 0 {
		return nil, m.divergedAt(log.Events[at].Time)
	}
	if request.Expectation && len(setup.Expectation.Times) > 0 {
		animal.Expectation = setup.Expectation
	}
	request.Licking.predict(animal.Quantities[subject.Quantity{Output: subject.Lick}], setup.Value)
	return animal, nil
}

func (r *Request) setup(log *eventlog.Log) *Setup {
	seen := *log // a view, which can hide the events to come
	setup := &Setup{Log: &seen, Settings: r.Settings, Random: Random(r.Seed, r.Run)}
	if r.Task == nil {
		setup.Task = Describe(log)
	} else {
		setup.Task = *r.Task
	}
	return setup
}

func (m *Model) start(setup *Setup) (Learner, error) {
	if err := m.Check(setup.Settings); err != nil {
		return nil, err
	}
	learner, err := m.Start(setup)
	if err != nil {
		return nil, fmt.Errorf("%s cannot run here: %w", m.Title, err)
	}
	return learner, nil
}

func (m *Model) divergedAt(time float64) error {
	return fmt.Errorf("%s diverged at %.0f s: its responses grow without limit; lower its learning rate", m.Title, time)
}

// live advances the learner to the end, pausing for each snapshot of its links and, if actions are probed, before each choice.
func live(ctx context.Context, learner Learner, setup *Setup, animal *subject.Subject, snapshots int, actions []Probe) error {
	log := animal.Log
	var maps []int
	for k := 1; k <= snapshots; k++ {
		maps = append(maps, (len(log.Events)-1)*k/snapshots)
	}
	mapper, canMap := learner.(Mapper)
	for done, choice := 0, -1; done < len(log.Events); {
		if err := ctx.Err(); err != nil {
			return err
		}
		if actions != nil && choice <= done {
			for i := 0; choice == done && i < len(actions); i++ {
				actions[i].Values[choice] = learner.Value(actions[i].Toward)
			}
			for choice = max(choice+1, done); choice < len(log.Events) && log.Details[log.Events[choice].Detail].Offered == nil; {
				choice++
			}
			setup.Log.Events = log.Events[:choice]
			continue
		}
		end := min(done+eventsPerLook, len(setup.Log.Events))
		if canMap && len(maps) > 0 {
			end = min(end, maps[0]+1)
		}
		done = learner.Advance(end)
		for ; canMap && len(maps) > 0 && maps[0] < done; maps = maps[1:] {
			animal.Maps = append(animal.Maps, subject.Map{Event: maps[0], Links: mapper.Links()})
		}
	}
	return nil
}

// attachQuantities gives the subject a blank series for each wanted quantity
// that the model has, and points the learner's outputs at them. It returns the probes of action values.
func (m *Model) attachQuantities(setup *Setup, animal *subject.Subject, wanted []subject.Quantity) (actions []Probe) {
	if len(wanted) == 0 {
		return nil
	}
	animal.Quantities = map[subject.Quantity][]float64{}
	blank := func() []float64 { return slices.Repeat([]float64{math.NaN()}, len(setup.Log.Events)) }
	for _, q := range wanted {
		switch {
		case !m.Has(q.Output) || q.InLog() || animal.Series(q) != nil:
		case q.Output == subject.Value || q.Output == subject.Lick:
			setup.Value = blank()
			animal.Quantities[subject.Quantity{Output: subject.Value}] = setup.Value
			animal.Quantities[subject.Quantity{Output: subject.Lick}] = blank()
		default:
			toward := setup.FirstOutcome()
			if q.Toward != "" {
				toward = setup.Log.Find(q.Toward, false)
			}
			animal.Quantities[q] = blank()
			paired := q.Output == subject.ActionValue || slices.ContainsFunc(m.Inner, func(o Output) bool { return o.Name == q.Output && o.Paired })
			probe := Probe{Output: q.Output, Toward: toward, Values: animal.Quantities[q]}
			switch {
			case !slices.Contains(setup.Task.Stimuli, toward) && paired:
			case q.Output == subject.ActionValue:
				actions = append(actions, probe)
			default:
				setup.Probes = append(setup.Probes, probe)
			}
		}
	}
	return actions
}

func (l Licking) predict(probability, value []float64) {
	if l == (Licking{}) {
		l = DefaultLicking
	}
	for i, q := range value {
		if !math.IsNaN(q) {
			probability[i] = 1 / (1 + math.Exp((l.Cost-q)/l.Temperature))
		}
	}
}

// diverged returns the first event whose response is out of all proportion, or −1.
func diverged(animal *subject.Subject) int {
	limit := divergence
	for i, response := range animal.Response {
		if math.Abs(response) > limit {
			for j := range animal.Log.Events {
				limit = max(limit, divergence*math.Abs(animal.Log.Events[j].Magnitude))
			}
			if math.Abs(response) > limit {
				return i
			}
		}
	}
	return -1
}
