package project

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"crucis/core/recording"
	"crucis/plots"
)

// spiking makes up a cell whose rate rises by τ, or falls by 1 − τ, for each unit of reward past its reversal point.
func spiking(reversal, tau float64) *recording.Session {
	session := &recording.Session{Events: []recording.Events{{Name: "reward"}}}
	rewards := &session.Events[0]
	for trial := range 42 { // seven sizes, so that alternate trials meet them all
		size := float64(trial%7 + 1)
		rewards.Times = append(rewards.Times, float64(5*trial+2))
		rewards.Add(recording.Magnitude, size)
		for sample := range 50 {
			rate := 5.0
			if sample >= 20 && sample < 30 {
				rate += tau*max(size-reversal, 0) + (1-tau)*min(size-reversal, 0)
			}
			session.Signal.Add(float64(5*trial)+(float64(sample)+0.5)/10, rate)
		}
	}
	return session
}

func TestRecordedCellsGiveBackTheirAsymmetries(t *testing.T) {
	p, data := create(t), NewDataset(recording.Roles{{Event: "reward", Kind: recording.Outcome, Magnitude: 1}})
	data.View.Kind = plots.Cells
	reversals, taus := []float64{2.5, 3.5, 4.5, 5.5}, []float64{0.2, 0.4, 0.6, 0.8}
	for i := range taus {
		data.Sessions = append(data.Sessions, must(p.store(t.Context(), fmt.Sprint("cell ", i), spiking(reversals[i], taus[i]))))
	}
	figure := must(p.Show(t.Context(), Item{Name: "Cells", Dataset: data}, nil)).Figure
	i := slices.IndexFunc(figure.Panels, func(p plots.Panel) bool { return strings.HasPrefix(p.Y.Label, "Asymmetry") })
	if i < 0 {
		t.Fatalf("no panel shows asymmetries: %+v", figure.Panels)
	}
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	if got := figure.Panels[i].Series[0]; !slices.EqualFunc(got.X, reversals, near) || !slices.EqualFunc(got.Y, taus, near) {
		t.Errorf("reversal points %v and asymmetries %v, want %v and %v", got.X, got.Y, reversals, taus)
	}
}
