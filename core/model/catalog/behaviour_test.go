package catalog_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/subject"
)

func logOf(t testing.TB, shorthand string) *eventlog.Log {
	t.Helper()
	d := design.Blank()
	if err := d.ApplyShorthand(0, shorthand); err != nil {
		t.Fatal(err)
	}
	return d.Groups[0].Generate(1, 0)
}

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.12g, want %.12g ± %g", what, got, want, tolerance)
	}
}

func TestDeclarationsHoldTogether(t *testing.T) {
	for _, m := range catalog.All {
		for _, p := range m.Parameters {
			slider, within := p.SliderRange(), func(r model.Range) bool { return r == model.Range{} || r.Min >= p.Valid.Min && r.Max <= p.Valid.Max }
			if p.Check(p.Default) != nil || p.Label == "" || p.Help == "" || !within(slider) || !within(p.Plausible) || p.Log && slider.Min <= 0 {
				t.Errorf("%s.%s is declared inconsistently: %+v", m.Name, p.Name, p)
			}
		}
	}
}

func TestTrainedSerialCompoundHasItsClosedForm(t *testing.T) {
	value, lick := subject.Quantity{Output: subject.Value}, subject.Quantity{Output: subject.Lick}
	request := model.Request{Settings: model.Settings{"iti_states": "false", "alpha": "0.5"}, Quantities: []subject.Quantity{lick}, Trace: true}
	animal := run(t, "td-csc", logOf(t, "300A+ | 1A-"), request)
	last := len(animal.Response) - 2 // the final cue; its reward, ten bins on, is omitted
	near(t, "the cue response", animal.Response[last], math.Pow(0.95, 10), 1e-12)
	near(t, "the predicted reward's", animal.Response[last-1], 0, 1e-12)
	near(t, "the omission's", animal.Response[last+1], -1, 1e-12)
	near(t, "the cue's value", animal.Series(value)[last], math.Pow(0.95, 9), 1e-12)
	near(t, "licking", animal.Series(lick)[last], 1/(1+math.Exp(-(math.Pow(0.95, 9)-0.3)/0.2)), 1e-12)
	if trace := animal.Traces[0]; !slices.IsSorted(trace.Times) || len(trace.Times) != binOf(animal.Log.End()) {
		t.Error("the trace does not have every bin, in order")
	}

	shared := run(t, "td-csc", logOf(t, "300AB+"), request).Series(value)
	near(t, "each cue's share of a compound", shared[len(shared)-2], math.Pow(0.95, 9)/2, 1e-12)
}

func TestPunishmentMirrorsRewardInTD(t *testing.T) {
	rewarded, punished := logOf(t, "50A+50%"), logOf(t, "50A+50%")
	for i := range punished.Events {
		punished.Events[i].Magnitude *= -3
	}
	for _, name := range []string{"td-csc", "td-microstimulus"} {
		want := run(t, name, rewarded, model.Request{}).Response
		floats.Scale(-3, want)
		agree(t, run(t, name, punished, model.Request{}).Response, want, 1e-12)
	}
}

func TestStepByStepEqualsWhole(t *testing.T) {
	for _, m := range catalog.All {
		if m.Perceives {
			continue // it runs only where there are choices
		}
		log := logOf(t, "40AB+50% | 400A+/400B-")
		grown := *log
		setup := &model.Setup{Log: &grown, Task: model.Describe(log), Response: make([]float64, len(log.Events)), Random: model.Random(0, 0)}
		learner := must(m.Start(setup))
		for done := 0; done < len(log.Events); {
			end := done + 1
			for end < len(log.Events) && log.Events[end].Trial == log.Events[done].Trial {
				end++
			}
			grown.Events = log.Events[:end] // the learner cannot see past this trial
			for done < end {
				done = learner.Advance(end)
			}
		}
		agree(t, setup.Response, run(t, m.Name, log, model.Request{}).Response, 0)
		if a, b := learner.Value(log.Find("A", false)), learner.Value(log.Find("B", false)); !(a > b) {
			t.Errorf("%s values A at %v and B at %v", m.Name, a, b)
		}
	}
}

// With a trace wanted, the TD models visit every bin and take none of their short cuts across a gap.
func TestATraceChangesNoResponse(t *testing.T) {
	log := logOf(t, "40A>B+50%/10+ | 100A+/100B-")
	for _, m := range catalog.All {
		if !m.Perceives {
			agree(t, run(t, m.Name, log, model.Request{}).Response, run(t, m.Name, log, model.Request{Trace: true}).Response, 1e-12)
		}
	}
}

func TestANCCRJitterKeepsResponsesWithTheirEvents(t *testing.T) {
	log := logOf(t, "400A+ | 30AB+")
	first, again := run(t, "anccr", log, model.Request{Seed: 1}).Response, run(t, "anccr", log, model.Request{Seed: 1}).Response
	other := run(t, "anccr", log, model.Request{Seed: 2}).Response
	if agree(t, first, again, 0); slices.Equal(first, other) || !slices.Equal(first[:800], other[:800]) {
		t.Error("the seed must matter to compounds, and only to them")
	}
	// The same events at the times that the jitter gave them need no jitter.
	moved, random := *log, model.Random(1, 0)
	moved.Events = slices.Clone(log.Events)
	for i := range moved.Events {
		if moved.Events[i].Trial = int32(i); log.Types[moved.Events[i].Type].Name == "B" {
			moved.Events[i].Time += 0.1 * random.NormFloat64()
		}
	}
	eventlog.Sort(moved.Events)
	for i, response := range run(t, "anccr", &moved, model.Request{Settings: model.Settings{"jitter": "0"}}).Response {
		near(t, "a jittered response", first[moved.Events[i].Trial], response, 1e-12)
	}
}

func TestANCCRFirstRewardAndValue(t *testing.T) {
	wanted := []subject.Quantity{{Output: subject.Value}, {Output: "prospective"}, {Output: "causal-weight"}}
	animal := run(t, "anccr", logOf(t, "1+ | 200A+"), model.Request{Quantities: wanted})
	near(t, "the first response, α(1 − w)", animal.Response[0], 0.02*0.5, 1e-15)
	cue := len(animal.Response) - 2
	near(t, "the value", animal.Series(wanted[0])[cue], animal.Series(wanted[1])[cue]*animal.Series(wanted[2])[cue], 1e-15)
	near(t, "the causal weight", animal.Series(wanted[2])[cue], 1, 0.01)
}

func TestANCCRHoldsExactlyItsWindow(t *testing.T) {
	log := logOf(t, "1A>B+")
	laser, start := must(log.AddType(eventlog.Type{Name: "laser", Kind: eventlog.Stimulation})), log.Events[1].Time
	for duration, held := range map[float64][]bool{0: {false, true, false}, 2: {false, true, false}, 2.001: {false, true, true}} {
		with := *log
		with.Events = slices.Insert(slices.Clone(log.Events), 2, eventlog.Event{Time: start, Type: laser, Magnitude: -7, Duration: duration})
		responses := slices.Delete(run(t, "anccr", &with, model.Request{}).Response, 2, 3)
		for i := range held {
			if (responses[i] == -7) != held[i] {
				t.Errorf("with %v s, the responses are %v", duration, responses)
			}
		}
	}
}

func TestValuesByPhase(t *testing.T) {
	log := logOf(t, "30A+ | 30A+")
	for _, name := range catalog.Usual() {
		usual := run(t, name, log, model.Request{}).Response
		changed := run(t, name, log, model.Request{Settings: model.Settings{"alpha@phase 2": "0.1"}}).Response
		if !slices.Equal(usual[:60], changed[:60]) || slices.Equal(usual[60:], changed[60:]) {
			t.Errorf("%s: a rate for the second phase must change that phase only", name)
		}
	}
}

func TestModelsSayWhyTheyCannotRun(t *testing.T) {
	distant := logOf(t, "2A+")
	distant.Events[3].Time = 9e7
	for _, c := range []struct {
		model    string
		log      *eventlog.Log
		settings model.Settings
		says     string
	}{
		{"anccr", logOf(t, "5A-"), nil, "add an outcome or set the time constant"},
		{"anccr", logOf(t, "5A+"), model.Settings{"alpha_start": "0.2"}, "needs both"},
		{"anccr", logOf(t, "5A+"), model.Settings{"alpha": "nan"}, "must be a number from 0 to 1"},
		{"anccr", logOf(t, "5A+"), model.Settings{"gamma": "1"}, `no parameter "gamma"`},
		{"td-csc", logOf(t, "5A+"), model.Settings{"max_state": "0.1"}, "shorter than one bin"},
		{"td-csc", distant, nil, "nothing happens for"},
		{"td-microstimulus", logOf(t, "500A+"), model.Settings{"alpha": "1", "microstimuli": "200", "gamma": "1", "lambda": "1"}, "diverged"},
	} {
		if _, err := must(catalog.Find(c.model)).Run(t.Context(), c.log, model.Request{Settings: c.settings}); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s with %v: got %v, want %q", c.model, c.settings, err, c.says)
		}
	}
}

func TestAnyLogGivesFiniteResponses(t *testing.T) {
	for seed := range uint64(50) {
		log := randomLog(rand.New(rand.NewPCG(seed, 1)))
		for _, name := range catalog.Usual() {
			for i, response := range run(t, name, log, model.Request{}).Response {
				if math.IsNaN(response) != (log.Kind(&log.Events[i]) == eventlog.Stimulation) {
					t.Fatalf("%s, seed %d: event %d has the response %v", name, seed, i, response)
				}
			}
		}
	}
}

func TestRunsStop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := catalog.All[0].Run(ctx, logOf(t, "5A+"), model.Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
