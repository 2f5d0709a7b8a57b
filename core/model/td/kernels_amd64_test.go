package td

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"crucis/core/design"
	"crucis/core/model"
)

func TestAssemblyEqualsPlainGo(t *testing.T) {
	if !vectorised {
		t.Skip("this processor has no AVX2")
	}
	defer func() { vectorised = true }()
	log := design.Blank().Groups[0].Generate(1, 0)
	for _, m := range []*model.Model{SerialCompound, Microstimulus} {
		for _, lambda := range []string{"0", "0.9"} {
			var responses [2][]float64
			for i := range responses {
				vectorised = i == 0
				animal, err := m.Run(t.Context(), log, model.Request{Settings: model.Settings{"lambda": lambda}})
				if err != nil {
					t.Fatal(err)
				}
				responses[i] = animal.Response
			}
			if !floats.EqualApprox(responses[0], responses[1], 1e-12) {
				t.Errorf("%s, λ %s: they differ by %g", m.Name, lambda, floats.Distance(responses[0], responses[1], 1))
			}
		}
	}
}
