package recording

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"crucis/core/signal"
	"crucis/core/subject"
)

// session has a sample every half second for a minute.
func session(start float64, rewards ...float64) Session {
	s := Session{Events: []Events{{Name: "Reward", Times: rewards}}}
	for i := range 121 {
		s.Signal.Add(start+float64(i)/2, float64(i))
	}
	return s
}

func TestSessionsAreJoinedOnOneClock(t *testing.T) {
	sinceMidnight := session(50_000, 50_020, 50_010)
	sinceMidnight.Events = append(sinceMidnight.Events, Events{Name: "lick", Times: []float64{50_011}}, Events{Name: "miss", Times: []float64{50_030}})
	roles := Roles{{Event: "reward", Kind: Outcome, Magnitude: -2}, {Event: "lick", Kind: Ignored}, {Event: "miss", Kind: Omission, Of: "REWARD"}}
	animal := assembled(t, roles, session(2, 5), sinceMidnight)
	var times []float64
	for _, e := range animal.Log.Events {
		times = append(times, e.Time)
	}
	last := animal.Log.Events[3]
	if !slices.Equal(times, []float64{5, 72, 82, 92}) || animal.Traces[1].Times[20] != 72 || sinceMidnight.Signal.Times[0] != 50_000 ||
		animal.Log.Events[0].Magnitude != -2 || animal.Log.Types[last.Type].String() != "omitted reward" || last.Session != 2 {
		t.Errorf("got %+v", animal.Log)
	}
}

func TestClocksThatCannotMatchAreRefused(t *testing.T) {
	for _, c := range []struct {
		session Session
		stated  bool
		says    string
	}{
		{session(0, 10, 20), false, ""},
		{session(0, 50, 10_000, 20_000), false, "2 of 3 events fall outside"},
		{session(0, 50, 10_000, 20_000), true, ""},
		{session(100, 10, 20), true, "2 of 2 events fall outside"},
		{session(0, 0.1, 0.2, 0.3, 0.5, 0.9), false, "all fall within 0.8 s"},
	} {
		if err := c.session.Check(c.stated); (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %q", err, c.says)
		}
	}
}

func assembled(t *testing.T, roles Roles, sessions ...Session) *subject.Subject {
	t.Helper()
	a := Assemble("m", roles, subject.Window{From: -5, To: 5})
	for i := range sessions {
		if err := errors.Join(roles.Check(), a.Add(&sessions[i], sessions[i].Signal)); err != nil {
			t.Fatal(err)
		}
	}
	return a.Animal
}

func TestResponsesFromTheFirstLickAndBaselinesBeforeTheCue(t *testing.T) {
	s := session(0, 10, 20, 30, 40)
	s.Events = append(s.Events, Events{Name: "lick", Times: []float64{9, 11, 12, 30, 47}}, Events{Name: "7", Times: []float64{50}})
	animal := assembled(t, Roles{
		{Event: "reward", Kind: Outcome, Magnitude: 1, AlignTo: "Lick", Within: 5},
		{Event: "7", Kind: Cue, As: "tone", Then: &Follower{Outcome: "juice", Delay: 3, Magnitude: 2}},
	}, s)
	w := signal.DefaultWindows
	w.FromCue = 3
	left := w.MeasureAll(animal)
	// The signal rises by 2 a second.
	if got := fmt.Sprint(animal.Anchors, animal.Response); got != "[11 NaN 30 NaN 50 53] [2 NaN 2 NaN 2 8]" || len(left) != 1 || left[0].Count != 2 {
		t.Errorf("got %s, leaving out %v", got, left)
	}
	if log, e := animal.Log, animal.Log.Events[5]; log.Types[e.Type].Name != "juice" || e.Magnitude != 2 || log.TrialTypes[e.TrialType] != "7" {
		t.Errorf("the cue is followed by %+v", e)
	}
}

func TestLicksAreCounted(t *testing.T) {
	roles := Roles{{Event: "reward", Kind: Outcome, Magnitude: 1}, {Event: "plus", Kind: Cue}, {Event: "minus", Kind: Cue}}
	training, extinction := session(0, 12), session(0)
	training.Events = append(training.Events, Events{Name: "plus", Times: []float64{10}}, Events{Name: "minus", Times: []float64{30}},
		Events{Name: "lick", Times: []float64{9.5, 10.5, 11, 11.75, 12.5, 13, 13.5, 14.5, 31}})
	extinction.Events = []Events{{Name: "plus", Times: []float64{10}}, {Name: "lick", Times: []float64{11, 12.5}}}
	animal, licking := assembled(t, roles, training, extinction), Licking{Event: "lick"}
	licking.Count(animal)
	for output, want := range map[string]string{
		subject.AnticipatoryRate: "[0.5 NaN 0.5 0.5]", subject.LickTime: "[1 NaN 1 1]",
		subject.ConsummatoryRate: "[NaN 3 NaN NaN]", subject.OtherRate: fmt.Sprint([]float64{math.NaN(), 6.0 / 59, math.NaN(), math.NaN()}),
	} {
		if got := fmt.Sprint(animal.Series(subject.Quantity{Output: output})); got != want {
			t.Errorf("%s is %s, want %s", output, got, want)
		}
	}
	if got := fmt.Sprint(licking.Bouts(animal, 0)); got != "[{9.5 9.5 1 false} {10.5 13.5 6 true} {14.5 14.5 1 false} {31 31 1 false}]" {
		t.Errorf("the bouts are %s", got)
	}
}

func TestPulsesAreMatchedThroughDriftAndLosses(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		offset, slope, rate := 200*random.NormFloat64(), 1+0.002*(random.Float64()-0.5), []float64{20, 130, 1000}[seed%3]
		var from, to []float64
		for i, time, n := 0, 0.0, 40+random.IntN(1500); i < n; i++ {
			if time += 0.5 + 9*random.Float64(); random.Float64() > 0.1 {
				from = append(from, time)
			}
			if i > n/5 && random.Float64() > 0.1 { // this recording started late
				to = append(to, math.Round((offset+slope*time)*rate)/rate)
			}
		}
		s, err := MatchPulses(from, to, 1/rate)
		if middle := from[len(from)/2]; err != nil || math.Abs(s.Offset+s.Slope*middle-offset-slope*middle) > 0.3/rate || s.Worst() > 0.8/rate {
			t.Fatalf("seed %d: got %v; want %v + %v t", seed, err, offset, slope)
		}
		for i := range to {
			to[i] = to[max(i-1, 0)] + 0.5 + 9*random.Float64()
		}
		if s, err := MatchPulses(from, to, 1/rate); err == nil {
			t.Fatalf("seed %d: %d pulses of two different sessions were matched", seed, len(s.Times))
		}
	}
}

func TestEvenPulsesMatchOnlyIfNoneIsMissing(t *testing.T) {
	from, to := floats.Span(make([]float64, 100), 0, 99), floats.Span(make([]float64, 100), 7.5, 106.5)
	if s, err := MatchPulses(from, to, 0.01); err != nil || math.Abs(s.Offset-7.5) > 1e-9 {
		t.Errorf("got %+v, %v", s, err)
	}
	if _, err := MatchPulses(from, to[2:], 0.01); err == nil || !strings.Contains(err.Error(), "evenly spaced") {
		t.Errorf("got %v", err)
	}
}
