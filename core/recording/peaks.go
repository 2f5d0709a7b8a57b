package recording

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/signal"
	"crucis/core/subject"
)

// SpontaneousPeaks returns the heights of each session's peaks that are away from licks and outcomes, after Jeong et al. 2022.
// The threshold is a fifth of the mean of the first session's highest 5 % of peaks. The animal's traces must be whole.
func (l *Licking) SpontaneousPeaks(animal *subject.Subject) [][]float64 {
	const separation, nearLick, afterOutcome = 50.0 / 120, 0.5, 2 // seconds
	first := slices.Sorted(slices.Values(signal.Peaks(&animal.Traces[0], math.Inf(-1), 0, 0).Values))
	threshold := 0.2 * stat.Mean(first[len(first)*95/100:], nil)
	heights := make([][]float64, len(animal.Traces))
	for session := range heights {
		licks, peaks := l.In(animal, session), signal.Peaks(&animal.Traces[session], threshold, threshold/2, separation)
		var outcomes []float64 // as they were noticed: at the first lick, if licks were recorded
		for _, i := range eventsOf(animal.Log, session, eventlog.Outcome) {
			outcomes = append(outcomes, append(slices.Clip(Between(licks, animal.Log.Events[i].Time, math.Inf(1))), animal.Log.Events[i].Time)[0])
		}
		slices.Sort(outcomes)
		for k, t := range peaks.Times {
			if len(Between(licks, t-nearLick, t+nearLick))+len(Between(outcomes, t-afterOutcome, t)) == 0 {
				heights[session] = append(heights[session], peaks.Values[k])
			}
		}
	}
	return heights
}
