package decision

import "math"

// Change is a change of mind.
type Change struct {
	// Step is that at which the variable last crossed 0 before it. Timing the
	// detection instead would make changes look later than they are.
	Step int
	// Positive is the side changed to.
	Positive bool
}

// A side counts once the variable has stayed beyond Margin for Dwell steps.
const (
	Margin = 0.2
	Dwell  = 5
)

// Changes finds the changes of mind along a path, for a margin in the path's units.
func Changes(path []float64, margin float64) []Change {
	var changes []Change
	var side float64
	run, crossed := 0, 0
	for i, x := range path {
		if i > 0 && x*path[i-1] <= 0 {
			crossed, run = i, 0
		}
		if run++; math.Abs(x) <= margin {
			run = 0
		}
		if run == Dwell {
			if side*x < 0 {
				changes = append(changes, Change{crossed, x > 0})
			}
			side = x
		}
	}
	return changes
}
