package inference

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"
)

// The conventions of planning.
const (
	Alpha       = 0.05
	WantedPower = 0.8
)

// Planned is a two-sided t test that is yet to be made.
type Planned struct {
	Animals   int // in each group; at least 2
	TwoGroups bool
	Alpha     float64
}

// Above returns the chance that the test is significant with a positive t, as a function of the effect size d.
func (p Planned) Above() func(d float64) float64 {
	n := float64(p.Animals)
	freedom, root := n-1, math.Sqrt(n)
	if p.TwoGroups {
		freedom, root = 2*n-2, math.Sqrt(n/2)
	}
	table := powerTable(freedom, p.Alpha)
	return func(d float64) float64 {
		at := (d*root - lowestShift) / shiftStep
		if !(at < float64(len(table)-1)) {
			return table[len(table)-1]
		}
		whole, part := math.Modf(max(at, 0))
		return table[int(whole)] + part*(table[int(whole)+1]-table[int(whole)])
	}
}

// A power table steps through the noncentrality of t. Interpolation is then good to 0.0003.
const (
	lowestShift = -3
	shiftStep   = 0.1
	mostShift   = 37 // beyond it, gonum's noncentral t underflows
)

var powerTables sync.Map

func powerTable(freedom, alpha float64) []float64 {
	key := [2]float64{freedom, alpha}
	if table, known := powerTables.Load(key); known {
		return table.([]float64) //nolint:errcheck // nothing else is stored
	}
	critical, table := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(1-alpha/2), []float64{}
	for power, shift := 0.0, float64(lowestShift); power < 1-1e-5 && shift < mostShift; shift = lowestShift + shiftStep*float64(len(table)) {
		power = 1 - distuv.NoncentralT{Nu: freedom, Mu: shift}.CDF(critical)
		table = append(table, power)
	}
	powerTables.Store(key, table)
	return table
}
