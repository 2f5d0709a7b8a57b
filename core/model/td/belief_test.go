package td

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Starkweather et al. 2017: 14 delay states left at the delay's hazard, and one state between trials.
func TestBeliefGivesStarkweathersErrors(t *testing.T) {
	const cue, reward, states, gamma = 1, 2, 15, 0.98
	for p, want := range map[float64][]float64{
		1:   {0.118, 0.095, 0.075, 0.058, 0.044, 0.032, 0.021, 0.011, 0},
		0.9: {0.196, 0.179, 0.167, 0.165, 0.177, 0.210, 0.281, 0.415, 0.649},
	} {
		delays := make([]float64, states)
		for k := 6; k < states; k++ {
			delays[k] = math.Exp(-math.Pow((0.2*float64(k)-2)/0.5, 2) / 2)
		}
		w := world{quiet: make([][]edge, states), seen: map[observed][]edge{{pre, cue}: {{1, p / 65}, {pre, (1 - p) / 65}}}}
		w.quiet[pre] = []edge{{pre, 64.0 / 65}}
		system, rewards := mat.NewDense(states, states, nil), mat.NewVecDense(states, nil)
		for k := range states {
			if hazard := delays[k] / floats.Sum(delays[k:]); k > 0 {
				w.quiet[k], w.seen[observed{k, reward}] = []edge{{(k + 1) % states, 1 - hazard}}, []edge{{pre, hazard}}
				rewards.SetVec(k, hazard)
			}
			system.Set(k, k, 1)
			for _, edges := range [][]edge{w.quiet[k], w.seen[observed{k, cue}], w.seen[observed{k, reward}]} {
				for _, e := range edges {
					system.Set(k, e.to, system.At(k, e.to)-gamma*e.chance)
				}
			}
		}
		var weights mat.VecDense
		if err := weights.SolveVec(system, rewards); err != nil {
			t.Fatal(err)
		}
		for i := range want {
			l := &belief{gamma: gamma, worlds: []world{w}, weights: weights.RawVector().Data, now: []edge{{pre, 1}}}
			l.mark(&bin{onsets: cue, held: math.NaN()})
			l.wait(5+i, nil)
			if got := l.mark(&bin{onsets: reward, reward: 1, held: math.NaN()}); math.Abs(got-want[i]) > 0.0006 || l.resets != 0 {
				t.Errorf("at %v, after %.1f s: got %.4f, want %v", p, 1.2+0.2*float64(i), got, want[i])
			}
		}
	}
}
