package catalog_test

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/library"
	"crucis/core/model"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/core/subject"
)

func TestTrialLevelProgramsAreMatched(t *testing.T) {
	settings := map[string]model.Settings{
		"rescorla-wagner": {"beta": "0.5", "beta_off": "0.4", "alpha@A": "0.3", "alpha@B": "0.2", "alpha@C": "0.25", "alpha@X": "0.15"},
		"pearce-hall":     {"alpha@A": "0.9", "alpha@B": "0.8", "alpha@C": "0.7", "alpha@X": "0.6"},
	}
	columns := map[string]string{"v": subject.Value, "v_calmr": subject.Value, "v_exc": "excitation", "v_inh": "inhibition", "alpha": "associability"}
	request := model.Request{}
	for _, output := range columns {
		request.Quantities = append(request.Quantities, subject.Quantity{Output: output})
	}
	checked := 0
	for name := range settings {
		for _, path := range must(filepath.Glob("testdata/trial-level/" + name + "-*.csv")) {
			rows := must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(path))))).ReadAll())
			for header, rest := rows[0], rows[1:]; len(rest) > 0; checked++ {
				log, events := trialLog(rest)
				request.Settings = settings[name]
				animal := run(t, name, log, request)
				for i, event := range events {
					for c, column := range header[6:] {
						near(t, path+" "+column, animal.Series(subject.Quantity{Output: columns[column]})[event], must(strconv.ParseFloat(rest[i][6+c], 64)), 1e-12)
					}
				}
				rest = rest[len(events):]
			}
		}
	}
	if checked != 16 {
		t.Errorf("checked %d groups, want 16", checked)
	}
}

// trialLog turns the rows of the first group into a log without trial numbers, and returns each row's event.
func trialLog(rows [][]string) (log *eventlog.Log, events []int) {
	log = eventlog.New()
	for i := 0; i < len(rows) && rows[i][0] == rows[0][0]; i++ {
		time := 30 * must(strconv.ParseFloat(rows[i][2], 64))
		events = append(events, len(log.Events))
		log.Events = append(log.Events, eventlog.Event{Time: time, Type: must(log.AddType(eventlog.Type{Name: rows[i][5]}))})
		if rows[i][4] == "1" && (i+1 == len(rows) || rows[i+1][2] != rows[i][2]) {
			log.Events = append(log.Events, eventlog.Event{Time: time + 1, Magnitude: 1, Type: must(log.AddType(eventlog.Type{Name: "US", Kind: eventlog.Outcome}))})
		}
	}
	return log, events
}

// cellValues returns each cell's mean value at an event's chosen occurrences.
func cellValues(animal *subject.Subject, of readout.Selection) []float64 {
	var means []float64
	for _, u := range animal.Units {
		means = append(means, must((&readout.Readout{Statistic: readout.Level, Of: of}).Evaluate(&subject.Subject{Log: animal.Log, Response: u.Value})))
	}
	return means
}

func TestCellsLearnExpectilesAndQuantiles(t *testing.T) {
	log := must(library.Find("dabney-2020-sizes")).Groups[0].Resized(map[string]int{"training": 50_000}).Generate(1, 0)
	for _, c := range []struct {
		code, cells string
		want        []float64 // NaN where no figure is known
	}{
		{"expectile", "5", []float64{2.006, math.NaN(), 5.209, math.NaN(), 10.847}},
		{"expectile", "2", []float64{3.337, 7.767}},
		{"quantile", "5", []float64{0.3, math.NaN(), 5, math.NaN(), 10}},
		{"quantile", "2", []float64{1.2, 5}},
		{"classical", "2", []float64{5.209, 5.209}},
	} {
		animal := run(t, "td-distributional", log, model.Request{Settings: model.Settings{"code": c.code, "cells": c.cells}, Units: true})
		for i, got := range cellValues(animal, readout.Selection{Event: "reward", TrialType: "uncued", Trials: "5000-25000"}) {
			if !math.IsNaN(c.want[i]) {
				near(t, c.code, got, c.want[i], 0.35)
			}
		}
	}
}

func TestOptimistsPutTheMiddleOdourHigh(t *testing.T) {
	log := must(library.Find("dabney-2020-probabilities")).Groups[0].Resized(map[string]int{"training": 60_000}).Generate(1, 0)
	for code, want := range map[string][]float64{"expectile": {0.3, 0.7}, "classical": {0.5, 0.5}} {
		animal := run(t, "td-distributional", log, model.Request{Settings: model.Settings{"code": code, "cells": "2"}, Units: true})
		value := func(odour string) []float64 {
			return cellValues(animal, readout.Selection{Event: odour, Trials: "2000-"})
		}
		for i := range want {
			near(t, code, (value("odour 50")[i]-value("odour 10")[i])/(value("odour 90")[i]-value("odour 10")[i]), want[i], 0.02)
		}
	}
}

func randomRewards(n int) *eventlog.Log {
	return must(library.Find("jeong-test-2")).Groups[0].Resized(map[string]int{"rewards": n}).Generate(1, 0)
}

func TestSemiMarkovOnRandomRewards(t *testing.T) {
	log := randomRewards(20_000)
	got := run(t, "td-semi-markov", log, model.Request{Settings: model.Settings{"rate": strconv.FormatFloat(1.0/12, 'g', -1, 64)}}).Response
	for i := 1; i < len(got); i++ {
		near(t, "δ", got[i], 1-(log.Events[i].Time-log.Events[i-1].Time)/12, 1e-9)
	}
	near(t, "its mean", stat.Mean(got, nil), 0, 0.03)
	near(t, "its mean at an estimated rate", stat.Mean(run(t, "td-semi-markov", log, model.Request{}).Response[100:], nil), 0, 0.03)
	near(t, "its floor", slices.Min(run(t, "td-semi-markov", log, model.Request{Settings: model.Settings{"floor": "0.1"}}).Response), -0.1, 0)
}

func TestOneAlwaysOnStatePassesTest2(t *testing.T) {
	animal := run(t, "td-context", randomRewards(20_000), model.Request{})
	of := readout.Selection{Event: "reward", Trials: "200-", Since: &readout.Gap{Min: 3}, Clear: 0.2}
	near(t, "r", must((&readout.Readout{Statistic: readout.IntervalCorrelation, Of: of}).Evaluate(animal)), 0.47, 0.05)
	var responses []float64
	for _, p := range must(of.Read(animal)) {
		responses = append(responses, p.Value)
	}
	near(t, "the SD", stat.StdDev(responses, nil), 0.005, 0.001)
}

func TestTracingChangesNoResponse(t *testing.T) {
	log := logOf(t, "60A+80%/30B-/10+")
	for _, name := range []string{"td-csc", "td-microstimulus", "td-context", "td-belief"} {
		traced := run(t, name, log, model.Request{Trace: true, Expectation: true})
		agree(t, traced.Response, run(t, name, log, model.Request{}).Response, 1e-12)
		if name == "td-microstimulus" { // it remembers V as it was, so the error follows from the values exactly
			v, d := traced.Expectation.Values, traced.Traces[0].Values
			near(t, "the last error", d[len(d)-1]-log.Events[len(log.Events)-1].Magnitude, 0.95*v[len(v)-1]-v[len(v)-2], 1e-12)
		}
	}
}

func TestANCCRVariants(t *testing.T) {
	log := logOf(t, "1+")
	near(t, "the first response with β", run(t, "anccr", log, model.Request{Settings: model.Settings{"add_beta": "true"}}).Response[0], 1.01, 1e-12)
	for interval, alpha := range map[float64]float64{64.25: 0.01277, 604.25: 0.11384} {
		log.Events[0].Time = interval
		near(t, "α(1 − w)", run(t, "anccr", log, model.Request{Settings: model.Settings{"alpha_0": "4e-5"}}).Response[0], alpha/2, 5e-6)
	}
}

func TestThe2003RegressorHasItsClosedForm(t *testing.T) {
	d := must(library.Find("odoherty-2003"))
	stream := &d.Groups[0].Phases[0].Streams[0]
	stream.Trials = stream.Trials[:1]
	responses := run(t, "td-csc", d.Groups[0].Generate(1, 0), model.Request{Settings: d.Published.For("td-csc").Settings}).Response
	for n := range 80 {
		near(t, "the error at the glucose", responses[2*n+1], math.Pow(0.8, float64(n)), 1e-12)
	}
	near(t, "the error at the cue", responses[158], 0.9801, 1e-4)
}

func example(t *testing.T, d *design.Design, group, name string, quantities ...subject.Quantity) *subject.Subject {
	return must((&simulate.Job{Design: d, Group: group, Runs: 1, Seed: 1}).Example(t.Context(), name, quantities...))
}

func TestActorAndCritic(t *testing.T) {
	d := must(library.Find("odoherty-2004"))
	better, worse := subject.Quantity{Output: subject.ActionValue, Toward: "juice 60"}, subject.Quantity{Output: subject.ActionValue, Toward: "juice 30"}
	chooser, yoked := example(t, d, "choosing", "actor-critic", better, worse), example(t, d, "yoked", "actor-critic", better)
	agree(t, yoked.Response, chooser.Response, 0)
	points := must((&readout.Selection{Event: "juice 60", Quantity: subject.ActionValue}).Read(chooser))
	for _, p := range points {
		near(t, "the sum of the preferences", p.Value+chooser.Series(worse)[p.Event], 0, 1e-12)
		near(t, "a yoked actor's preference", yoked.Series(better)[p.Event], 0, 0)
	}
	if len(points) != 80 || points[79].Value == 0 {
		t.Errorf("there are %d choices, ending on %v", len(points), points[len(points)-1])
	}
	job := &simulate.Job{Design: d, Group: "choosing", Models: []string{"actor-critic"}, Runs: 2000, Seed: 1, Readouts: d.Readouts[:4]}
	for i, scores := range must(simulate.Predict(t.Context(), job, nil))[0].Groups[0].Readouts {
		near(t, d.Readouts[i].Name, scores.Mean(), []float64{0.82, 0.92, 0.5, 0.58}[i], 0.02)
	}
}

// bandit has a sure reward for left until it is reversed, after 300 trials.
func bandit(stimulation string) *design.Design {
	d := must(design.Parse([]byte(`groups: [{name: g, phases: [{name: p, streams: [{interval: 20, trials: [{name: t, count: 300, steps: [{cue: go},
		{action: left, or: [right], delay: 0.6}, {outcome: r, if: left, delay: 0.6}, {outcome: r, if: right, delay: 0.6, probability: 0}]}]}]` + stimulation + `}]}]`)))
	reversal := d.Groups[0].Phases[0].Reversed()
	d.Groups[0].Phases = append(d.Groups[0].Phases, *reversal)
	d.Groups[0].Phases[1].Name = "reversal"
	return d
}

func TestValueModelsLearnToChooseAndToReverse(t *testing.T) {
	for _, name := range []string{"td-csc", "td-microstimulus", "td-context", "td-belief", "td-semi-markov", "td-distributional", "rescorla-wagner", "pearce-hall", "drift-diffusion"} {
		animal := example(t, bandit(""), "g", name)
		share := func(phase string) float64 {
			return must((&readout.Readout{Statistic: readout.Level, Of: readout.Selection{Event: "left", Phase: phase, Trials: "last 150", Quantity: subject.Chosen}}).Evaluate(animal))
		}
		if first, second := share("p"), share("reversal"); !(first > 0.6 && second < first-0.15) {
			t.Errorf("%s takes left %.2f of the time, and %.2f after the reversal", name, first, second)
		}
	}
}

func TestStimulationShapesChoices(t *testing.T) {
	animal := example(t, bandit(", stimulations: [{name: laser, event: r, level: -1}]"), "g", "actor-critic")
	of := readout.Selection{Event: "left", Phase: "p", Trials: "last 100", Quantity: subject.Chosen}
	if share := must((&readout.Readout{Statistic: readout.Level, Of: of}).Evaluate(animal)); share > 0.1 {
		t.Errorf("an inhibited reward is still chosen %.2f of the time", share)
	}
}

func TestDiffusionOnValuesIsSoftmax(t *testing.T) {
	wanted := []subject.Quantity{{Output: subject.ActionValue, Toward: "left"}, {Output: subject.ActionValue, Toward: "right"}, {Output: "choice-probability"}}
	animal := example(t, bandit(""), "g", "drift-diffusion", wanted...)
	for _, p := range (&readout.Selection{Event: "left"}).Find(animal.Log) {
		gap := animal.Series(wanted[0])[p.Event] - animal.Series(wanted[1])[p.Event]
		near(t, "P(left)", animal.Series(wanted[2])[p.Event], 1/(1+math.Exp(-1.5*2*gap)), 1e-6)
	}
}

func TestSimulatedDiffusionHasTheExactMeans(t *testing.T) {
	d := must(library.Find("random-dots"))
	trial := &d.Groups[0].Phases[0].Streams[0].Trials[0]
	trial.Steps[1].Dots.Coherence, trial.Count = design.Always(0.1), 40_000
	means := func(settings design.Settings) (accuracy, time float64) {
		d.Settings = map[string]design.Settings{"drift-diffusion": settings}
		animal := example(t, d, "all", "drift-diffusion")
		return must(d.Readouts[0].Evaluate(animal)), must(d.Readouts[1].Evaluate(animal)) - 0.3
	}
	accuracy, time := means(nil)
	near(t, "the accuracy", accuracy, 0.880797, 0.005)
	near(t, "the decision time", time, 0.761594, 0.01)
	if hurried, quick := means(design.Settings{"collapse": "1"}); !(hurried < accuracy-0.02 && quick < time-0.2) {
		t.Errorf("collapsing bounds give %v in %v s", hurried, quick)
	}
}
