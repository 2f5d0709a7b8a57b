package readout

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/signal"
	"crucis/core/subject"
)

// cued returns an animal with a cue at each time, each rewarded 3 s later. Responses are the cue's number, and its negative at the reward.
func cued(times ...float64) *subject.Subject {
	log := eventlog.New()
	log.Types = []eventlog.Type{{Name: "cue"}, {Name: "reward", Kind: eventlog.Outcome}}
	for i, t := range times {
		log.Events = append(log.Events, eventlog.Event{Time: t, Trial: int32(i + 1)}, eventlog.Event{Time: t + 3, Type: 1, Trial: int32(i + 1)})
	}
	eventlog.Sort(log.Events)
	animal := &subject.Subject{Log: log}
	for _, e := range log.Events {
		animal.Response = append(animal.Response, float64(e.Trial)*(1-2*float64(e.Type)))
	}
	return animal
}

func evenly(n int, response func(number float64) float64) *subject.Subject {
	animal := cued(floats.Span(make([]float64, n), 10, 10*float64(n))...)
	for i, r := range animal.Response {
		animal.Response[i] = response(math.Abs(r))
	}
	return animal
}

var picks = map[Picks][]int{
	"": {1, 2, 3, 4, 5, 6}, "2": {2}, "2-3, 6": {2, 3, 6}, "5-": {5, 6}, "Last 2": {5, 6}, "first 2": {1, 2}, "every 3": {3, 6},
	"4 to 99": {4, 5, 6}, "last 99": {1, 2, 3, 4, 5, 6}, "0": nil, "3-2": nil, "1,000": nil, "some": nil, "every 0": nil,
}

func TestPicks(t *testing.T) {
	for p, want := range picks {
		var got []int
		for i, chosen := range p.Among(6) {
			if chosen {
				got = append(got, i+1)
			}
		}
		if !slices.Equal(got, want) || (p.Check() == nil) != (want != nil) {
			t.Errorf("%q picks %v (%v), want %v", p, got, p.Check(), want)
		}
	}
}

func FuzzPicks(f *testing.F) {
	for p := range picks {
		f.Add(string(p))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p := Picks(text); slices.Contains(p.Among(50), true) && p.Check() != nil {
			t.Errorf("%q picks trials though it is refused", text)
		}
	})
}

func TestSelections(t *testing.T) {
	animal := cued(10, 11, 30, 50, 51, 52, 70, 70.2, 90, 92)
	pair := func(second bool) *Pair { return &Pair{Gap{Event: "cue", Min: 0.5, Max: 3}, second} }
	for _, c := range []struct {
		name string
		of   Selection
		want []float64
	}{
		{"first of pairs", Selection{Event: "cue", Pair: pair(false)}, []float64{1, 9}},
		{"second of pairs", Selection{Event: "cue", Pair: pair(true)}, []float64{2, 10}},
		{"the rewards that they earned", Selection{Event: "reward", Pair: pair(true)}, []float64{-2, -10}},
		{"after a long wait", Selection{Event: "cue", Since: &Gap{Min: 19}}, []float64{3, 4, 9}},
		{"soon after another event", Selection{Event: "cue", Since: &Gap{Event: "reward", Max: 16}}, []float64{7, 8}},
		{"conditions do not renumber", Selection{Event: "cue", Trials: "1-4", Since: &Gap{Min: 3}}, []float64{3, 4}},
		{"after a trial with a reward", Selection{Event: "cue", Trials: "1-3", After: "reward"}, []float64{2, 3}},
	} {
		points, err := c.of.Read(animal)
		if _, got := paired(points, number); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v (%v), want %v", c.name, got, err, c.want)
		}
	}
}

func TestAnIntervalNeverSpansSessions(t *testing.T) {
	animal := cued(10, 20, 30)
	for i := range animal.Log.Events[4:] {
		animal.Log.Events[4+i].Session = 1
	}
	if points := (&Selection{Event: "cue"}).Find(animal.Log); !math.IsNaN(points[0].Interval) || points[1].Interval != 10 || !math.IsNaN(points[2].Interval) {
		t.Errorf("got %v", points)
	}
}

func TestStatistics(t *testing.T) {
	line := evenly(100, func(n float64) float64 { return 2*n + 1 })
	jump := evenly(200, func(n float64) float64 { return min(1, max(0, n-50)) })
	all, first := Selection{Event: "cue"}, []Selection{{Event: "cue", Trials: "1"}}
	for _, c := range []struct {
		readout         Readout
		animal          *subject.Subject
		want, tolerance float64
	}{
		{Readout{Statistic: Level, Of: all}, line, 102, 1e-12},
		{Readout{Statistic: Level, Of: all, Per: &first[0]}, line, 34, 1e-12},
		{Readout{Statistic: Change, Of: all, Against: first}, line, 99, 1e-12},
		{Readout{Statistic: Ratio, Of: all, Against: first}, line, 34, 1e-12},
		{Readout{Statistic: Slope, Of: all}, line, 2, 1e-12},
		{Readout{Statistic: TrialCorrelation, Of: all}, line, 1, 1e-12},
		{Readout{Statistic: IntervalCorrelation, Of: all}, cued(10, 30, 60, 100), 1, 1e-12},
		{Readout{Statistic: Criterion, Of: all, Threshold: 0.5, Span: 5}, jump, 51, 0},
		// Smoothed, the sum first rises as steeply as its chord just past the corner at 50.
		{Readout{Statistic: ChangePoint, Of: all}, jump, 51, 0},
		// The sum is flat for 44.5 of the 191 steps, less the rounding of its corner.
		{Readout{Statistic: Abruptness, Of: all}, jump, 44.5 / 191, 0.005},
		{Readout{Statistic: Choice, Of: Selection{Event: "cue", Trials: "2"}, Against: first, Temperature: 2}, line, 1 / (1 + math.Exp(-1)), 1e-12},
	} {
		if got, err := c.readout.Evaluate(c.animal); c.readout.Check() != nil || !(math.Abs(got-c.want) <= c.tolerance) {
			t.Errorf("%s is %v (%v), want %v", c.readout.Statistic, got, err, c.want)
		}
	}
	flat := evenly(50, func(float64) float64 { return 0 })
	for says, r := range map[string]Readout{
		"does not vary": {Statistic: TrialCorrelation, Of: all}, "divides by": {Statistic: Ratio, Of: all, Against: first},
		"no tone": {Statistic: Level, Of: Selection{Event: "tone"}}, "never reached": {Statistic: Criterion, Of: all, Span: 1},
		"no value": {Statistic: Level, Of: Selection{Event: "cue", Quantity: subject.Value}},
	} {
		if _, err := r.Evaluate(flat); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestOneReadoutServesModelsAndRecordings(t *testing.T) {
	r := Readout{Statistic: Level, Of: Selection{Event: "cue", Window: &subject.Window{From: 1, To: 2}}}
	predicted, recorded := cued(10, 20), cued(10, 20)
	predicted.Traces = []subject.Trace{{Times: []float64{11, 11.5, 12, 21}, Values: []float64{1, 2, 50, 1}, Impulses: true}}
	recorded.Traces, recorded.Measured = []subject.Trace{{}}, new(subject.Windows(signal.DefaultWindows))
	for i := range 300 {
		recorded.Traces[0].Add(float64(i)/10, float64(i)/10)
	}
	for _, animal := range []*subject.Subject{predicted, recorded} {
		if got, err := r.Evaluate(animal); math.Abs(got-2) > 1e-12 || err != nil {
			t.Errorf("got %v, %v; want 2", got, err)
		}
	}
	r.Of.Window = &subject.Window{From: 4, To: 5}
	if _, err := r.Evaluate(predicted); !errors.Is(err, ErrNoResponse) {
		t.Errorf("got %v", err)
	}
}

func TestCurves(t *testing.T) {
	animal := cued(10, 20, 40, 50, 70)
	animal.Response[2] = math.NaN() // the second cue was not measured
	animal.Traces = []subject.Trace{{Times: []float64{10, 20, 40, 50, 70}, Values: []float64{1, 2, 3, 4, 5}, Impulses: true}}
	of := Selection{Event: "cue"}
	curve := func(v View) (x, y []float64) {
		grid := v.Grid(animal.Log)
		return grid.X(), grid.Curve(animal)
	}
	if x, y := curve(View{Of: of, Block: 2}); !slices.Equal(x, []float64{1.5, 3.5, 5}) || !slices.Equal(y, []float64{1, 3.5, 5}) {
		t.Errorf("per trial: %v at %v", y, x)
	}
	if x, y := curve(View{Of: of, Block: 2, Cumulative: true}); !slices.Equal(x, []float64{2, 4, 5}) || !floats.EqualApprox(y, []float64{1. / 13, 8. / 13, 1}, 1e-12) {
		t.Errorf("cumulative: %v at %v", y, x)
	}
	x, y := curve(View{Shape: Around, Of: of, Span: subject.Window{From: -1, To: 3}, Sensor: &signal.DefaultSensor})
	if peak := floats.MaxIdx(y); math.Abs(y[peak]-3) > 0.002 || math.Abs(x[peak]-0.128) > 0.01 || math.Abs(y[50]) > 1e-6 {
		t.Errorf("the trace peaks at %v, %v s after the cue", y[peak], x[peak])
	}
}

func TestIntervalBinsKeepEqualIntervalsTogether(t *testing.T) {
	times := []float64{10}
	for i := range 100 {
		times = append(times, times[i]+[]float64{10, 10, 10, 30}[i%4])
	}
	if grid := (View{Shape: ByInterval, Of: Selection{Event: "cue"}}).Grid(cued(times...).Log); !slices.Equal(grid.X(), []float64{10, 30}) {
		t.Errorf("the bins are at %v", grid.X())
	}
}

func TestSummaryEqualsTheTwoPassStatistics(t *testing.T) {
	random, values := rand.New(rand.NewPCG(1, 1)), make([]float64, 50)
	var s Summary
	for i := range values {
		values[i] = 1e6 + random.NormFloat64()
		s.Add([]float64{values[i], math.NaN()})
	}
	mean, sd := stat.MeanStdDev(values, nil)
	if !floats.EqualApprox([]float64{s.Mean(0), s.SD(0), s.SEM(0)}, []float64{mean, sd, sd / math.Sqrt(50)}, 1e-8) || !math.IsNaN(s.Mean(1)) {
		t.Errorf("got %v ± %v, want %v ± %v", s.Mean(0), s.SD(0), mean, sd)
	}
}

// twoSessions has a cue every ten seconds, forty to a session, with the given responses.
func twoSessions(response func(trial int) float64) *subject.Subject {
	animal := cued(floats.Span(make([]float64, 80), 10, 800)...)
	animal.Log.Events = slices.DeleteFunc(animal.Log.Events, func(e eventlog.Event) bool { return e.Type != 0 })
	animal.Log.Sessions, animal.Response = []string{"", "a", "b"}, nil
	for i := range animal.Log.Events {
		animal.Log.Events[i].Session, animal.Response = uint16(1+i/40), append(animal.Response, response(i))
	}
	return animal
}

func TestStatisticsOverSessions(t *testing.T) {
	animal := twoSessions(func(i int) float64 { return float64(100*(i/40) - i%40) }) // it falls within each and rises between them
	animal.Quantities = map[subject.Quantity][]float64{{Output: subject.LickTime}: floats.ScaleTo(make([]float64, 80), 2, animal.Response)}
	cue := Selection{Event: "cue"}
	for want, r := range map[float64]Readout{
		-1:   {Statistic: TrialCorrelation, Of: cue, BySession: true},
		100:  {Statistic: SessionSlope, Of: cue},
		99.5: {Statistic: Level, Of: Selection{Event: "cue", Sessions: "2", Trials: "1-2"}},
		50:   {Statistic: Level, Of: Selection{Event: "cue", Since: &Gap{Min: 11, First: true}}},
		1:    {Statistic: Pairing, Of: cue, Against: []Selection{{Event: "cue", Quantity: subject.LickTime, Trials: "every 3"}}},
	} {
		if got, err := r.Evaluate(animal); err != nil || math.Abs(got-want) > 1e-9 {
			t.Errorf("%s gives %v (%v), want %v", r.Statistic, got, err, want)
		}
	}
}

func TestEvidenceOfAChange(t *testing.T) {
	r, wobble := Readout{Statistic: ChangeEvidence, Of: Selection{Event: "cue"}, Span: 30}, func(i int) float64 { return 0.1 * float64(2*(i%2)-1) }
	rise := twoSessions(func(i int) float64 { return 1 - math.Exp2(-math.Pow(float64(i+1)/47, 6)) + wobble(i) })
	want := -6 + 80*math.Log(stat.PopVariance(rise.Response, nil)/0.01)
	if got, err := r.Evaluate(rise); err != nil || got < want || got > want+0.5 {
		t.Errorf("a Weibull rise gives %v (%v), want just above %v", got, err, want)
	}
	if got, _ := r.Evaluate(twoSessions(wobble)); got > -4 || got < -6 {
		t.Errorf("no change gives %v, want near the penalty of −6", got)
	}
}
