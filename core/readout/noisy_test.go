package readout_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"crucis/core/design"
	"crucis/core/readout"
	"crucis/core/subject"
)

// The sums must give what evaluating each recorded copy gives.
func TestNoisyReadoutsAreThoseOfTheRecordedCopies(t *testing.T) {
	random, log := rand.New(rand.NewPCG(5, 6)), design.Blank().Groups[0].Generate(1, 0)
	animal := &subject.Subject{Log: log}
	for i := range log.Events {
		animal.Response = append(animal.Response, 3+math.Sin(float64(i))+float64(i)/200)
	}
	copies := readout.NewTape(random, 0.3, len(log.Events)).Copies(random, log, 3, 0.3)
	of, other := readout.Selection{Event: "reward", Trials: "20-150, every 7"}, readout.Selection{Event: "A", Since: &readout.Gap{Min: 10}}
	for _, statistic := range readout.Statistics {
		r := readout.Readout{Statistic: statistic.Name, Of: of, Per: &other}
		if r.Suit(); statistic.Against.Max > 0 && statistic.Name != readout.Pairing {
			r.Against = []readout.Selection{other}
		}
		noisy, err := r.Noisy(copies)
		if err != nil {
			t.Fatal(err)
		}
		which := 0
		err = noisy.Each(animal, []float64{0.7}, func(_ int, got float64) {
			want, _ := r.Evaluate(&subject.Subject{Log: log, Response: copies.Record(which, animal.Response, 0.7)})
			if which++; math.Abs(got-want) > 1e-10 || math.IsNaN(got) != math.IsNaN(want) {
				t.Errorf("%s of copy %d is %v, want %v", statistic.Name, which, got, want)
			}
		})
		if err != nil || which != copies.Count() {
			t.Errorf("%s gave %d values (%v)", statistic.Name, which, err)
		}
	}
}
