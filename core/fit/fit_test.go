package fit

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/inference"
	"crucis/core/library"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/model/trial"
	"crucis/core/readout"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/core/subject"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cohort gives each animal a schedule of its own, and a model's responses with noise of the given SD. A nil model leaves only the noise.
func cohort(ctx context.Context, group *design.Group, m *model.Model, settings model.Settings, sd float64, seed uint64, n int) []*simulate.Experience {
	const lag, gainSD = 0.5, 0.3
	var animals []*subject.Subject
	for i := range uint64(n) {
		log, random := group.Generate(seed, i), model.Random(^seed, i)
		responses := make([]float64, len(log.Events))
		if m != nil {
			responses = must(m.Run(ctx, log, model.Request{Settings: settings})).Response
		}
		responses = readout.NewTape(random, lag, 0).Copies(random, log, 1, gainSD).Record(0, responses, sd)
		animals = append(animals, &subject.Subject{Name: string(rune('a' + i)), Log: log, Response: responses, Measured: new(subject.Windows(signal.DefaultWindows))})
	}
	return simulate.AsRecorded(animals)
}

func solve(ctx context.Context, options Options, animals []*simulate.Experience, models ...string) (*Problem, *Result) {
	replay := simulate.NewReplay()
	replay.Models = models
	p := must(NewProblem(ctx, options, replay, animals))
	return p, must(p.Run(ctx, nil, nil))
}

func acquisition() *design.Group { return &must(library.Find("acquisition")).Groups[0] }

func TestIntervalsCoverTheTruth(t *testing.T) {
	const animals, alpha = 40, 0.1
	data := cohort(t.Context(), acquisition(), trial.RescorlaWagner, model.Settings{"alpha": "0.1"}, 0.2, 1, animals)
	p, r := solve(t.Context(), Options{Target: Responses, Method: ByBIC, Starts: 2}, data, trial.RescorlaWagner.Name)
	covered, span := 0, r.Rivals[0].Space()[0]
	for _, own := range must(p.Profiles(t.Context(), &r.Rivals[0], func() {})) {
		if own[0].Flag() == "" && span.At(own[0].Low) < alpha && alpha < span.At(own[0].High) {
			covered++
		}
	}
	if covered < 34 || len(r.Rivals[0].Free) != 1 { // fewer has a chance of 0.3 %
		t.Errorf("%d of %d intervals hold the truth; %v were free", covered, animals, r.Rivals[0].Free)
	}
}

func TestAProfileOfAKnownLikelihood(t *testing.T) {
	// Two normal estimates with SD 0.05 and correlation 0.8: the profile of one is its marginal.
	normal := func(x []float64) float64 {
		a, b := (x[0]-0.4)/0.05, (x[1]-0.5)/0.05
		return -(a*a - 1.6*a*b + b*b) / (2 * (1 - 0.64))
	}
	p := profile(t.Context(), normal, &Estimate{Shares: []float64{0.4, 0.5}}, 0)
	if math.Abs(p.Low-0.302) > 1e-3 || math.Abs(p.High-0.498) > 1e-3 || p.Flag() != "" {
		t.Errorf("the interval is %v to %v (%s), want 0.4 ± 1.96 × 0.05", p.Low, p.High, p.Flag())
	}
	for want, slope := range map[string]float64{NotDetermined: 1, OnBound: 50} {
		if p := profile(t.Context(), func(x []float64) float64 { return -slope * x[0] }, &Estimate{Shares: []float64{0}}, 0); p.Flag() != want {
			t.Errorf("a slope of %v is flagged %q, want %q", slope, p.Flag(), want)
		}
	}
}

func TestTheVerdictKnowsWhatItCannotTell(t *testing.T) {
	rw, options := trial.RescorlaWagner, Options{Target: Responses, Starts: 1, Evaluations: 40}
	for want, c := range map[string]struct {
		truth   *model.Model
		animals int
	}{"a test takes at least 6 animals": {rw, 5}, "No model beats the trend": {nil, 8}, "Rescorla-Wagner fits best": {rw, 8}} {
		data := cohort(t.Context(), &must(library.Find("jeong-test-4")).Groups[0], c.truth, nil, 0.1, 2, c.animals)
		if _, r := solve(t.Context(), options, data, rw.Name, "anccr"); !strings.Contains(r.Verdict(), want) || (r.Winner() != nil) != strings.Contains(want, "best") {
			t.Errorf("the verdict lacks %q: %s", want, r.Verdict())
		}
	}
}

func TestChoicesAreScoredByTheirLikelihood(t *testing.T) {
	log := eventlog.New()
	left, right := must(log.AddType(eventlog.Type{Name: "left", Kind: eventlog.Action})), must(log.AddType(eventlog.Type{Name: "right", Kind: eventlog.Action}))
	reward := must(log.AddType(eventlog.Type{Name: "reward", Kind: eventlog.Outcome}))
	log.Phases, log.Sessions = []string{"", "first", "second"}, []string{"", "1"}
	random, values, want := model.Random(3, 0), [2]float64{}, 0.0
	for i := range 40 {
		action, size, forced := uint8(random.IntN(2)), float64(2*random.IntN(2)-1), i%4 == 0
		if i == 20 {
			values = [2]float64{}
		}
		if !forced {
			want -= math.Log1p(math.Exp(2 * (values[1-action] - values[action])))
		}
		values[action] += 0.3 * 0.5 * (size - values[action])
		choice := eventlog.Event{Time: float64(30 * i), Type: action, Session: 1, Phase: uint16(1 + i/20), Trial: int32(i + 1)}
		outcome := choice
		choice.Detail = log.AddDetail(eventlog.Detail{Offered: []uint8{left, right}, Forced: forced})
		outcome.Time, outcome.Type, outcome.Magnitude = outcome.Time+1, reward, size
		log.Events = append(log.Events, choice, outcome)
	}
	animal := &subject.Subject{Name: "a", Log: log, Spans: []subject.Window{{To: 1200}}}
	data, _, err := (&simulate.History{Reset: true}).Live([]*subject.Subject{animal}, false, 1)
	if err != nil {
		t.Fatal(err)
	}
	name, replay := trial.RescorlaWagner.Name, simulate.NewReplay()
	replay.Models, replay.Settings = []string{name}, map[string]model.Settings{name: {"alpha": "0.3", model.InverseTemperature.Name: "2"}}
	p := must(NewProblem(t.Context(), Options{Target: Choices, Spans: map[string]model.Spans{name: {"alpha": {}, model.InverseTemperature.Name: {}}}}, replay, data))
	if got := must(p.Run(t.Context(), nil, nil)).Rivals[0].Animals[0]; math.Abs(got.LogLikelihood-want) > 1e-9 || got.N != 30 || !strings.Contains(p.Notes[0], "10 forced choices") {
		t.Errorf("log L is %v over %d choices, want %v over 30; %v", got.LogLikelihood, got.N, want, p.Notes)
	}
}

func TestAFitStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	p := must(NewProblem(ctx, Options{Target: Responses}, simulate.NewReplay(), cohort(ctx, acquisition(), nil, nil, 1, 1, inference.LeastForTest)))
	if _, err := p.Run(ctx, nil, func(int, int) { stop() }); !errors.Is(err, context.Canceled) {
		t.Errorf("it ended with %v", err)
	}
}

// BenchmarkFit has three models with three free parameters each, and 8 animals of 1,000 trials, at the usual budget.
func BenchmarkFit(b *testing.B) {
	group := acquisition()
	group.Phases[0].Sessions = 10
	data := cohort(b.Context(), group, catalog.All[0], nil, 1, 1, 8)
	for b.Loop() {
		if _, r := solve(b.Context(), Options{Target: Responses, Method: ByBIC}, data, catalog.Usual()...); len(r.Rivals[0].Free)+len(r.Rivals[1].Free)+len(r.Rivals[2].Free) != 9 {
			b.Fatal(r.Bounds())
		}
	}
}
