package contrast

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"crucis/core/design"
	"crucis/core/inference"
	"crucis/core/library"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/model/td"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/core/subject"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t *testing.T, s Study) *Result {
	t.Helper()
	s.Seed = cmp.Or(s.Seed, 1)
	return must(s.Run(t.Context(), nil))
}

func (r *Result) named(name string) *Finding {
	return &r.Findings[slices.IndexFunc(r.Findings, func(f Finding) bool { return r.Questions[f.Question].Name == name })]
}

func TestTheIntervalEffectDependsOnTheLongestWait(t *testing.T) {
	d := must(library.Find("jeong-test-2"))
	r := run(t, Study{Design: d, Models: []string{"anccr", "td-csc"}})
	if f := r.named(d.Readouts[0].Name); f.Verdict != Depends || !slices.Contains(r.DependsOn(f), "max_state") {
		t.Errorf("the verdict is %s, on %v", f.Verdict, r.DependsOn(f))
	}
}

func TestInhibitionTellsThemApartWithAnyEffort(t *testing.T) {
	d := must(library.Find("jeong-test-11"))
	d.Groups = d.Groups[:2]
	study := Study{Design: d, Models: []string{"anccr", "td-csc"}}
	usual := run(t, study)
	if f := usual.named("Trained CS1 response (inhibited)"); f.Verdict != Differ || f.Stances[0].Class != Up || f.Stances[1].Class != Down {
		t.Errorf("the finding is %+v", f)
	}
	study.Effort = Effort{Sets: usual.Effort.Sets, Schedules: 10 * usual.Effort.Schedules}
	tenfold, plain := run(t, study), 0
	for _, f := range usual.Findings {
		// A verdict is clear if neither model is within five points of the rule of nine in ten.
		if slices.ContainsFunc(f.Stances[:], func(s Stance) bool { return math.Abs(slices.Max(s.Shares[:])-agreement) < 0.05 }) {
			continue
		}
		plain++
		again := tenfold.named(usual.Questions[f.Question].Name)
		if d := f.Stances[0].Median; again.Verdict != f.Verdict || math.Abs(again.Stances[0].Median-d) > 0.15+0.15*math.Abs(d) {
			t.Errorf("%s went from %+v to %+v", usual.Title(&f), f, *again)
		}
	}
	if plain < len(usual.Findings)/2 {
		t.Errorf("only %d of %d verdicts are clear", plain, len(usual.Findings))
	}
}

func TestAModelNeverDiffersFromItself(t *testing.T) {
	for name, m := range map[string]string{"jeong-test-2": "td-csc", "jeong-test-11": "anccr", "kamin-blocking": "rescorla-wagner", "odoherty-2004": "actor-critic"} {
		r := run(t, Study{Design: must(library.Find(name)), Models: []string{m}})
		for _, f := range r.Findings {
			if f.Verdict == Differ {
				t.Errorf("%s: %s", name, r.Says(&f))
			}
		}
		if len(r.Findings) < 4 {
			t.Errorf("%s has %d findings", name, len(r.Findings))
		}
	}
}

func TestSampleSizesMatchTheTables(t *testing.T) {
	for twoGroups, sizes := range map[bool][]int{false: {34, 15, 10, 6, 5}, true: {64, 26, 17, 9, 6}} {
		for i, d := range []float64{0.5, 0.8, 1, 1.5, 2} {
			test := Test{Effects: [2][]float64{{-d}, {0}}, Leans: [2]float64{-1, 0}, Decides: true, TwoGroups: twoGroups, Alpha: 0.05}
			if got := test.Animals(); got != sizes[i] {
				t.Errorf("d = %v needs %d animals, want %d", d, got, sizes[i])
			}
		}
	}
}

// Whole studies are simulated and tested, and compared with the closed form that planning uses.
func TestSimulatedTestsHaveThePlannedPower(t *testing.T) {
	const studies, animals = 3000, 8
	random, log := model.Random(1, 1), design.Blank().Groups[0].Resized(map[string]int{"training": 40}).Generate(1, 0)
	tape, r := readout.NewTape(random, 0.3, 20_000), readout.Readout{Statistic: readout.Slope, Of: readout.Selection{Event: "reward"}}
	for _, slope := range []float64{0, 0.008} {
		responses, significant := make([]float64, len(log.Events)), 0.0
		var all moments
		for i := range responses {
			responses[i] = 1 + slope*float64(i)
		}
		for range studies {
			copies, values := tape.Copies(random, log, animals, 0.3), make([]float64, animals)
			for i := range values {
				values[i] = must(r.Evaluate(&subject.Subject{Log: log, Response: copies.Record(2*i, responses, 1)}))
				all.add(values[i])
			}
			if inference.OneSample(values, 0).P() < 0.05 {
				significant++
			}
		}
		want := (&Test{Effects: [2][]float64{{effect(&all, nil)}}, Alpha: 0.05}).Power(0, animals)
		if got := significant / studies; math.Abs(got-want) > 3*math.Sqrt(want*(1-want)/studies) || slope == 0 && math.Abs(want-0.05) > 0.002 {
			t.Errorf("at a slope of %v, %v of studies are significant; planned %v", slope, got, want)
		}
	}
}

// weak is conditioning so brief that the models barely differ.
func weak() (*Study, Search) {
	d := design.Blank()
	trial := &d.Groups[0].Phases[0].Streams[0].Trials[0]
	trial.Count = 20
	search := Search{Limits: Limits{Minutes: 120, Rewards: 300}}
	for _, dial := range simulate.Dials(d, nil) {
		if strings.HasSuffix(dial.Name, "interval") || strings.Contains(dial.Name, "delay") || strings.Contains(dial.Name, "of reward") && dial.To == 1 || strings.Contains(dial.Name, "per session") {
			if dial.Whole {
				dial.To = 200
			}
			search.Vary = append(search.Vary, dial)
		}
	}
	return &Study{Design: d, Models: []string{"anccr", "td-csc"}, Seed: 1}, search
}

func TestTheSearchHalvesTheAnimals(t *testing.T) {
	study, search := weak()
	best := must(study.Improve(t.Context(), search, func(int, int, []Candidate) {}))
	t.Logf("the original needs %d and the candidates %d, %d and %d", best[0].Animals, best[1].Animals, best[2].Animals, best[3].Animals)
	found := must(search.Apply(study.Design, best[1].Values))
	if limits := LimitsOf(found); limits.Minutes > 120 || limits.Rewards > 300 || limits.Sessions > 1 {
		t.Errorf("the candidate needs %+v", limits)
	}
	// Yet another seed, on which nothing was chosen.
	needs := func(d *design.Design) int {
		return cmp.Or(run(t, Study{Design: d, Models: study.Models, Seed: 99}).Hardest().Animals, MaxAnimals)
	}
	if before, after := needs(study.Design), needs(found); 2*after > before {
		t.Errorf("%s takes %d animals, and the original %d", best[1].Changes(&search), after, before)
	}
}

func TestRecoveryFindsTheTruthAndNothingInNoise(t *testing.T) {
	study := Study{Design: must(library.Find("jeong-test-8")), Models: []string{"anccr", "td-csc"}, Seed: 1}
	r := must(study.Recover(t.Context(), UsualCohort, nil))
	t.Log(r.Says(), r.Counts)
	if r.Counts[0][0] < 80 || r.Counts[1][1] < 80 || r.Counts[0][1]+r.Counts[1][0] > 5 || r.Counts[2][2] < 95 {
		t.Errorf("the counts are %v", r.Counts)
	}
}

func pilot(t *testing.T, d *design.Design, m *model.Model, n int) (animals []*subject.Subject) {
	t.Helper()
	random := model.Random(2, 2)
	tape := readout.NewTape(random, 0.4, 2000)
	for i := range n {
		animal := must(m.Run(t.Context(), d.Groups[0].Generate(3, uint64(i)), model.Request{}))
		animal.Response = tape.Copies(random, animal.Log, 1, 0.2).Record(0, animal.Response, 0.8)
		animal.Scale(5)
		animal.Log.Phases, animal.Group = slices.Repeat([]string{""}, len(animal.Log.Phases)), d.Groups[0].Name // as in a recording
		animals = append(animals, animal)
	}
	return animals
}

func TestAPilotGivesBackItsNoise(t *testing.T) {
	noise := must(Estimate("pilot", pilot(t, must(library.Find("jeong-test-2")), td.SerialCompound, 40)))
	if math.Abs(noise.SD-0.8) > 0.1 || math.Abs(noise.Lag-0.4) > 0.05 || math.Abs(noise.Gains-0.2) > 0.07 {
		t.Errorf("the estimate is %+v", noise)
	}
}

func TestFrozenPredictionsMeetLaterData(t *testing.T) {
	d := must(library.Find("jeong-test-11"))
	d.Groups, d.Published = d.Groups[:1], nil
	r := run(t, Study{Design: d, Models: []string{"anccr", "td-csc"}})
	frozen := design.Clone(r.Freeze(d, r.named("Late response to CS1 in “conditioning”"), time.Now()))
	animals := pilot(t, d, td.SerialCompound, 8)
	outcome, stances := frozen.Compare(animals)[0], frozen.Predictions[0].Stances
	if outcome.Animals != 8 || outcome.Bears(stances[0]) != "contradicted" || outcome.Bears(stances[1]) != "borne out" {
		t.Errorf("the outcome is %+v", outcome)
	}
	for _, animal := range animals {
		animal.Log.Sessions = append(animal.Log.Sessions, "one too many")
	}
	if outcome = frozen.Compare(animals)[0]; !strings.Contains(outcome.Problem, "the plan has 9 sessions") {
		t.Errorf("other sessions give %+v", outcome)
	}
}

func thousandTrials() (*Study, Search) {
	study, search := weak()
	study.Models, search.Vary, search.Limits = catalog.Usual(), slices.DeleteFunc(search.Vary, func(d simulate.Dial) bool { return d.Whole }), Limits{Minutes: 120, Rewards: 100}
	phase := &study.Design.Groups[0].Phases[0]
	phase.Sessions, phase.Streams[0].Trials[0].Count = 10, 100
	return study, search
}

// BenchmarkStudy answers where three models disagree, whether that survives, and how many animals and trials it takes.
func BenchmarkStudy(b *testing.B) {
	study, _ := thousandTrials()
	for b.Loop() {
		r := must(study.Run(b.Context(), nil))
		r.Survives(&r.Findings[0])
		must(study.Lengths(b.Context(), r, &r.Findings[0], nil))
	}
}

func BenchmarkSearch(b *testing.B) {
	study, search := thousandTrials()
	for b.Loop() {
		must(study.Improve(b.Context(), search, func(int, int, []Candidate) {}))
	}
}

func BenchmarkRecovery(b *testing.B) {
	study, _ := thousandTrials()
	for b.Loop() {
		must(study.Recover(b.Context(), UsualCohort, nil))
	}
}
