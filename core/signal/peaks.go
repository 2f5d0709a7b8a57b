package signal

import (
	"cmp"
	"math"
	"slices"

	"crucis/core/subject"
)

// Peaks returns the times and heights of a trace's peaks that are high and prominent enough.
// Of two within the separation, in seconds, the higher stays.
func Peaks(trace *subject.Trace, height, prominence, separation float64) subject.Trace {
	values := trace.Values
	backward := slices.Clone(values)
	slices.Reverse(backward)
	before, after := dips(values), dips(backward)
	var found []int
	for i := 1; i < len(values)-1; i++ {
		if v := values[i]; v > values[i-1] && v >= values[i+1] && v >= height && v-max(before[i], after[len(values)-1-i]) >= prominence {
			found = append(found, i)
		}
	}
	ranks := make([]int, len(found))
	for k := range ranks {
		ranks[k] = k
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return cmp.Compare(values[found[b]], values[found[a]]) })
	beaten := make([]bool, len(found))
	for _, k := range ranks {
		for _, way := range []int{-1, 1} {
			for n := k + way; !beaten[k] && n >= 0 && n < len(found) && math.Abs(trace.Times[found[n]]-trace.Times[found[k]]) < separation; n += way {
				beaten[n] = true
			}
		}
	}
	var peaks subject.Trace
	for k, i := range found {
		if !beaten[k] {
			peaks.Add(trace.Times[i], values[i])
		}
	}
	return peaks
}

// dips returns, for each value, the lowest since the latest that was higher.
func dips(values []float64) []float64 {
	lowest := make([]float64, len(values))
	var higher []int
	for i, v := range values {
		lowest[i] = v
		for last := len(higher) - 1; last >= 0 && values[higher[last]] <= v; last-- {
			lowest[i], higher = min(lowest[i], lowest[higher[last]]), higher[:last]
		}
		higher = append(higher, i)
	}
	return lowest
}
