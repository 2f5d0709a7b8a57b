package decision

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat"
)

func TestClosedForms(t *testing.T) {
	for start, want := range map[float64][]float64{0.5: {0.880797, 0.761594, 0.877898, 0.118811}, 0.3: {0.711844, 0.823687, 0.692015, 0.201872}} {
		d := Diffusion{1, 2, start}
		if got := []float64{d.Upper(), d.MeanTime(), d.Density(0.5), d.Mirrored().Density(0.5)}; !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("from %v: got %v, want %v", start, got, want)
		}
	}
	for _, d := range []Diffusion{{0, 2, 0.3}, {-1.5, 1, 0.7}, {3, 2, 0.4}} {
		if area := quad.Fixed(d.Density, 0, 20, 2000, nil, 0); math.Abs(area-d.Upper()) > 1e-6 || math.Abs(d.Upper()+d.Mirrored().Upper()-1) > 1e-12 {
			t.Errorf("%+v: the density has area %v and the bound probability %v", d, area, d.Upper())
		}
	}
	if still := (Diffusion{0, 2, 0.3}); still.Upper() != 0.3 || math.Abs(still.MeanTime()-0.84) > 1e-12 {
		t.Errorf("without drift: %v in %v s", still.Upper(), still.MeanTime())
	}
}

// walk lasts 1.2 s in steps of 10 ms, and sticks at ±1.
func walk(coherence float64, random *rand.Rand) []float64 {
	path := make([]float64, 121)
	for i := 1; i < len(path); i++ {
		if path[i] = path[i-1]; math.Abs(path[i]) < 1 {
			path[i] = min(1, max(-1, path[i]+10*coherence*0.01+0.1*random.NormFloat64()))
		}
	}
	return path
}

func TestChangesOfMindHaveTheirThreeRegularities(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for coherence, want := range map[float64][]float64{0.032: {0.35, 0.57, 0.54}, 0.128: {0.25, 0.74, 0.62}, 0.512: {0.01, 0.99, 1}} {
		var trials, changes, corrective, early float64
		for range 20_000 {
			found := Changes(walk(coherence, random), Margin)
			trials += float64(min(1, len(found)))
			for _, c := range found {
				if changes++; c.Positive {
					corrective++
				}
				if c.Step <= 60 {
					early++
				}
			}
		}
		if got := []float64{trials / 20_000, corrective / changes, early / changes}; floats.Distance(got, want, math.Inf(1)) > 0.03 {
			t.Errorf("at %v: got %.3f, want %v", coherence, got, want)
		}
	}
}

func TestDecodingFindsTheVariableAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var paths [][]float64
	var chosen []bool
	for range 300 {
		paths = append(paths, walk(0, random))
		chosen = append(chosen, paths[len(paths)-1][120] > 0)
	}
	counts := Population(paths, 60, random)
	decoded, err := Decode(t.Context(), counts, chosen)
	if r := stat.Correlation(slices.Concat(paths...), slices.Concat(decoded...), nil); err != nil || r < 0.8 {
		t.Errorf("the decoded variable has r = %v with the true one (%v)", r, err)
	}
	// Held-out trials give chance for labels that the cells know nothing of.
	random.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	decoded, _ = Decode(t.Context(), counts, chosen)
	right := 0
	for i, path := range decoded {
		if path[120] > 0 == chosen[i] {
			right++
		}
	}
	if right > 180 {
		t.Errorf("%d of 300 shuffled labels were decoded", right)
	}
}
