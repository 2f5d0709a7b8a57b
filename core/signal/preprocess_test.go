package signal

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/subject"
)

func transient(lag float64) float64 { return math.Exp(-(lag - 0.4) * (lag - 0.4) / (2 * 0.15 * 0.15)) }

func TestOneResponseAtTwoRatesHasOneArea(t *testing.T) {
	w, exact := DefaultWindows, 0.15*math.Sqrt(2*math.Pi)*(math.Erf(0.1/0.15/math.Sqrt2)+math.Erf(0.4/0.15/math.Sqrt2))/2
	w.Measure, w.Response.To, w.Baseline.To = subject.Area, 0.5, -0.5 // it ends high, where a plain sum would be off by a sample
	for rate, tolerance := range map[float64]float64{20.4992: 1e-3, 130: 3e-5, 1017.25: 1e-6} {
		trace := sampled(rate, 20, func(t float64) float64 { return 7 + transient(t-10.013) })
		if got, err := w.Of(trace, 10.013, 10.013); err != nil || math.Abs(got-exact) > tolerance {
			t.Errorf("at %v Hz the area is %v (%v), want %v", rate, got, err, exact)
		}
	}
}

func TestPeakSpikesAndGaps(t *testing.T) {
	trace, peak := sampled(100, 20, func(t float64) float64 { return 7 + 2*transient(t-10) }), DefaultWindows
	peak.Measure, peak.Baseline.To = subject.Peak, -0.5
	if got, _ := peak.Of(trace, 10, 10); math.Abs(got-2) > 1e-6 {
		t.Errorf("the peak is %v, want 2", got)
	}
	cut := Exclude(*trace, []subject.Window{{From: 10.9, To: 12}})
	if _, err := peak.Of(&cut, 10, 10); !errors.Is(err, ErrGap) || len(cut.Times) != len(trace.Times)-110 {
		t.Errorf("got %v with %d samples", err, len(cut.Times))
	}
	spikes := &subject.Trace{Spikes: true, Times: []float64{9, 9.5, 10, 10.2, 10.3, 10.59, 10.6}}
	if got, _ := (Windows{Response: subject.Window{From: 0.2, To: 0.6}, Baseline: subject.Window{From: -1}}).Of(spikes, 10, 10); math.Abs(got-5.5) > 1e-9 {
		t.Errorf("3 spikes in 0.4 s less 2 in 1 s gave %v", got)
	}
}

func TestAPulseStillHighAtTheEndCounts(t *testing.T) {
	line := "1100110111"
	starts, durations := Edges([]float64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, func(i int) bool { return line[i] == '1' })
	if !slices.Equal(starts, []float64{4, 7}) || !slices.Equal(durations, []float64{2, 2}) {
		t.Errorf("got %v lasting %v", starts, durations)
	}
}

func TestLowPassHasButterworthsGainAndNoDelay(t *testing.T) {
	for _, hertz := range []float64{1, 10, 25} {
		wave := sampled(130, 20, func(t float64) float64 { return math.Sin(2 * math.Pi * hertz * t) })
		s, err := (&Preprocessing{LowPass: 10}).Apply(*wave, subject.Trace{})
		gain := 1 / (1 + math.Pow(math.Tan(math.Pi*hertz/130)/math.Tan(math.Pi*10/130), 4))
		if floats.Scale(gain, wave.Values); err != nil || !floats.EqualApprox(s.Result.Values[200:2400], wave.Values[200:2400], 1e-9) {
			t.Errorf("at %v Hz the result is not %v times the wave (%v)", hertz, gain, err)
		}
	}
}

func TestSmoothingHasTheStatedWidth(t *testing.T) {
	for _, sd := range []float64{0.083, 1} {
		spike := sampled(120, 20, func(t float64) float64 { return map[bool]float64{true: 1}[t == 10] })
		s, _ := (&Preprocessing{Smooth: sd}).Apply(*spike, subject.Trace{})
		if mean, got := stat.PopMeanStdDev(spike.Times, s.Result.Values); math.Abs(got/sd-1) > 0.01 || math.Abs(mean-10) > 1e-9 {
			t.Errorf("an SD of %v s gave %v s around %v", sd, got, mean)
		}
	}
}

// A 3 % response every 20 s, under bleaching that differs between the channels and movement that does not.
func TestTheResponseIsRecoveredWithAControlOnOtherTimes(t *testing.T) {
	moved := func(t float64) float64 { return 0.05*math.Sin(1.3*t) + 0.03*math.Sin(4.1*t) }
	bleached := func(t float64) float64 { return 2 + 0.5*math.Exp(-t/100) + math.Exp(-t/3000) }
	raw := sampled(30, 1800, func(t float64) float64 { return bleached(t)*(1+0.03*transient(math.Mod(t, 20)-5)) + moved(t) })
	control := sampled(47, 1700, func(t float64) float64 { return 1 + math.Exp(-(t+0.011)/400) + 0.6*moved(t+0.011) })
	floats.AddConst(0.011, control.Times)
	for _, p := range []Preprocessing{{Bleaching: Exponentials, Control: true, Scale: DFF}, {Bleaching: Running, Over: 60, Control: true, Scale: DFF}} {
		s, err := p.Apply(*raw, *control)
		if err != nil || !strings.Contains(s.Notes[0], "2997 samples are left out") || math.Abs(s.ControlSlope-1/0.6) > 0.02 {
			t.Fatalf("%v, notes %v, slope %v", err, s.Notes, s.ControlSlope)
		}
		w := Windows{Response: subject.Window{To: 1}, Baseline: subject.Window{From: -1, To: -0.3}, Measure: subject.Peak}
		for _, at := range []float64{65, 905, 1645} {
			if got, _ := w.Of(&s.Result, at, at); math.Abs(got-3) > 0.08 {
				t.Errorf("%s: the response at %v s is %v %%, want 3", p.Bleaching, at, got)
			}
		}
	}
}

func TestScalesAndTheirRefusals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	noise := sampled(50, 60, func(float64) float64 { return 0.1 + random.NormFloat64() })
	s, _ := (&Preprocessing{Scale: ZScore}).Apply(*noise, subject.Trace{})
	if mean, sd := stat.MeanStdDev(s.Result.Values, nil); math.Abs(mean)+math.Abs(sd-1) > 1e-12 {
		t.Errorf("the z-score has mean %v and SD %v", mean, sd)
	}
	for says, p := range map[string]Preprocessing{"ΔF/F already": {Scale: DFF}, "no control channel": {Control: true}} {
		if _, err := p.Apply(*noise, subject.Trace{}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %s", err, says)
		}
	}
}

func TestKeepingTheNearSamplesChangesNoResponse(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	whole := sampled(20.4992, 600, func(float64) float64 { return random.NormFloat64() })
	for range 200 {
		at, w := 605*random.Float64(), DefaultWindows
		w.Measure = []string{"", subject.Peak, subject.Area}[random.IntN(3)]
		kept := Keep(*whole, []subject.Window{{From: at - 1, To: at + 1}})
		want, wantErr := w.Of(whole, at, at)
		if got, err := w.Of(&kept, at, at); !errors.Is(err, wantErr) || math.Abs(got-want) > 1e-12 {
			t.Fatalf("at %v s: got %v, %v; want %v, %v", at, got, err, want, wantErr)
		}
	}
}

func TestPeaksNeedHeightProminenceAndRoom(t *testing.T) {
	trace := &subject.Trace{Values: []float64{0, 5, 4, 4.5, 0, 1, 0, 3, 0, 4, 0, 0, 0, 3, 0}}
	trace.Times = floats.Span(make([]float64, 15), 0, 14)
	if got := Peaks(trace, 2, 1, 3); !slices.Equal(got.Times, []float64{1, 9, 13}) {
		t.Errorf("got %v", got.Times)
	}
}
