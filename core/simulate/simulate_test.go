package simulate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/model/td"
	"crucis/core/model/trial"
	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/subject"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func plainJob() *Job {
	d := design.Blank()
	return &Job{
		Design: d, Models: catalog.Usual(), Runs: 30, Seed: 3, Readouts: d.Readouts, Snapshots: 3,
		Views: []readout.View{{Of: readout.Selection{Event: "A"}}},
	}
}

func TestResultsDoNotDependOnThreadsOrCompany(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := must(Predict(t.Context(), plainJob(), nil))
	runtime.GOMAXPROCS(7)
	if got := must(Predict(t.Context(), plainJob(), nil)); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Error("seven threads give other results than one")
	}
	alone := plainJob()
	alone.Models = alone.Models[2:]
	if got := must(Predict(t.Context(), alone, nil)); fmt.Sprint(got[0]) != fmt.Sprint(want[2]) {
		t.Error("a model alone meets other schedules than with the others")
	}
}

func TestPartialResultsAreThoseOfFewerRunsAndStopStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	long, short := plainJob(), plainJob()
	long.Runs, short.Runs = MaxRuns, 5
	var partial []Prediction
	reached := 0
	_, err := Predict(ctx, long, func(done, _ int, snapshot func() []Prediction) {
		if reached = done; done == 5 {
			partial = snapshot()
		} else if done == 20 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || reached > 20+8*runtime.GOMAXPROCS(0) {
		t.Errorf("it went on to run %d, and gave %v", reached, err)
	}
	if fmt.Sprint(partial) != fmt.Sprint(must(Predict(t.Context(), short, nil))) {
		t.Error("the first five runs differ from a job of five")
	}
}

func TestOneModelsProblemSparesTheOthers(t *testing.T) {
	job := plainJob()
	if err := job.Design.ApplyShorthand(0, "20A-"); err != nil {
		t.Fatal(err)
	}
	got := must(Predict(t.Context(), job, nil))
	if !strings.Contains(got[0].Problem, "ANCCR cannot run here") || got[1].Groups[0].Readouts[0].Runs() != 30 {
		t.Errorf("got %+v", got[:2])
	}
	if missing := got[1].Groups[0].Readouts[1]; missing.Undefined != 30 || !strings.Contains(missing.Reason, "no reward") {
		t.Errorf("a readout of an absent event gave %+v", missing)
	}
}

func TestOwnSettingsReplaceThePresets(t *testing.T) {
	job := plainJob()
	job.Design.Published = &design.Preset{Models: map[string]*design.ModelPreset{"anccr": {Settings: design.Settings{"w": "1", "k@training": "0.5"}}}}
	if len(job.Settings("anccr")) != 0 {
		t.Error("the preset applies without being asked for")
	}
	job.Published, job.Overrides = true, map[string]model.Settings{"anccr": {"k": "0.1"}}
	if got := fmt.Sprint(job.Settings("anccr")); got != "map[k:0.1 w:1]" {
		t.Errorf("got %s", got)
	}
}

func TestSweepFollowsTheClosedForm(t *testing.T) {
	job := plainJob()
	job.Runs, job.Views, job.Overrides = 2, nil, map[string]model.Settings{"td-csc": {"alpha": "1", "iti_states": "false"}}
	dials := []Dial{
		{Name: "training, A+: delay to reward", Label: "delay", From: -1, To: 2, Steps: 4},
		{Model: "td-csc", Name: "gamma", From: 0.8, To: 0.9, Steps: 2},
	}
	swept := must(Sweep(t.Context(), *job, dials, nil))
	for k, point := range swept.Points {
		delay, gamma := float64(k%4-1), []float64{0.8, 0.9}[k/4]
		if delay < 0 && !strings.Contains(point.Problem, "cannot be negative") {
			t.Errorf("an impossible delay gave %q", point.Problem)
		} else if delay > 0 {
			if got := point.Predictions[0].Groups[0].Readouts[0].Mean(); math.Abs(got-math.Pow(gamma, 5*delay)) > 1e-9 {
				t.Errorf("at %v s and γ %v the cue gives %v", delay, gamma, got)
			}
		}
	}
	if len(swept.Points) != 8 || job.Design.Groups[0].Phases[0].Streams[0].Trials[0].Steps[1].Delay.Mean != 2 {
		t.Error("the sweep is incomplete, or altered the design")
	}
}

func TestOverlayRecoversTheGain(t *testing.T) {
	roles := recording.Roles{{Event: "A", Kind: recording.Cue}, {Event: "Reward", Kind: recording.Outcome, Magnitude: 1}}
	var animals []*subject.Subject
	for i := range uint64(2) {
		session := must(Record(t.Context(), &design.Blank().Groups[0], td.SerialCompound, 1, i, 0))
		assembly := recording.Assemble("m", roles, subject.Window{From: -1, To: 1})
		animal := must(assembly.Animal, assembly.Add(&session, session.Signal))
		signal.DefaultWindows.MeasureAll(animal)
		clean := NewMeter(animal, signal.DefaultSensor).Sense(must(td.SerialCompound.Run(t.Context(), animal.Log, model.Request{Trace: true})))
		for k, v := range clean.Traces[0].Values {
			animal.Traces[0].Values[k] = 10 + (2+2*float64(i))*v
		}
		signal.DefaultWindows.MeasureAll(animal)
		animals = append(animals, animal)
	}
	replay := NewReplay()
	o := must(replay.Run(t.Context(), AsRecorded(animals), nil))
	if m := o.Models[1]; math.Abs(m.Gain-3) > 0.02 || m.Opposed {
		t.Errorf("the gain is %v, want the mean of 2 and 4", m.Gain)
	}
	curve := Average(readout.View{Of: readout.Selection{Event: "Reward"}, Block: 1}.Grid(animals[0].Log), animals)
	first, second := animals[0].Response[1], animals[1].Response[1]
	if curve.Summary.N[0] != 2 || math.Abs(curve.Summary.SEM(0)-math.Abs(first-second)/2) > 1e-12 {
		t.Error("the SEM is not across the two animals")
	}
}

// recorded measures a simulated recording of the sessions after the first so many.
func recorded(t *testing.T, group *design.Group, unrecorded int, windows signal.Windows) *subject.Subject {
	roles := recording.Roles{{Event: "A", Kind: recording.Cue}, {Event: "reward", Kind: recording.Outcome, Magnitude: 1}}
	session, assembly := must(Record(t.Context(), group, td.SerialCompound, 1, 0, unrecorded)), recording.Assemble("m", roles, subject.Window{From: -4, To: 3})
	animal := must(assembly.Animal, assembly.Add(&session, session.Signal))
	windows.MeasureAll(animal)
	return animal
}

func TestTheMetersWeightsAgreeWithItsSensor(t *testing.T) {
	late := signal.Windows{Response: subject.Window{From: 0.2, To: 1.5}, Baseline: subject.Window{From: -1, To: 0}, FromCue: 2.5}
	for _, windows := range []signal.Windows{signal.DefaultWindows, late, {Response: late.Response, NoBaseline: true}} {
		for _, sensor := range []signal.Sensor{signal.DefaultSensor, {Rise: 0.2, Decay: 1}} {
			animal := recorded(t, &design.Blank().Groups[0], 0, windows)
			meter := NewMeter(animal, sensor)
			for _, alpha := range []string{"0.01", "0.03"} {
				predicted := must(td.Microstimulus.Run(t.Context(), animal.Log, model.Request{Trace: true, Settings: model.Settings{"alpha": alpha}}))
				if fast, slow := meter.Responses(predicted), meter.Sense(predicted).Response; !floats.EqualApprox(fast, slow, 1e-6) {
					t.Errorf("%+v, %+v: %v, want %v", windows, sensor, fast[:4], slow[:4])
				}
			}
		}
	}
}

func TestUnrecordedTrainingIsReplayed(t *testing.T) {
	d := design.Blank()
	group := &d.Groups[0]
	group.Phases[0].Sessions = 3
	whole := must(trial.RescorlaWagner.Run(t.Context(), group.Generate(1, 0), model.Request{Settings: model.Settings{"alpha": "0.01"}})).Response
	animals := []*subject.Subject{recorded(t, group, 2, signal.DefaultWindows)}
	for name, c := range map[string]struct {
		history History
		untimed bool
		want    []float64
	}{
		"naive":           {History{}, false, whole[:len(whole)/3]},
		"like the first":  {History{Before: 2}, false, whole[2*len(whole)/3:]},
		"by the design":   {History{Design: d, Before: 2}, false, whole[2*len(whole)/3:]},
		"without a clock": {History{Design: d, Before: 1}, true, whole[len(whole)/3 : 2*len(whole)/3]},
	} {
		lived, notes, err := c.history.Live(animals, c.untimed, 1)
		got := must(must(lived, err)[0].Run(t.Context(), trial.RescorlaWagner, model.Request{Settings: model.Settings{"alpha": "0.01"}}))
		if notes != nil || !floats.EqualApprox(got.Response, c.want, 1e-12) {
			t.Errorf("%s: %v, want %v; %v", name, got.Response[:4], c.want[:4], notes)
		}
	}
	if _, _, err := (&History{Design: d, Before: 4}).Live(animals, false, 1); err == nil || !strings.Contains(err.Error(), "session 4 of the design, which has 3") {
		t.Errorf("a design that is too short gave %v", err)
	}
}
