package signal

import (
	"cmp"
	"math"
	"slices"

	"crucis/core/subject"
)

// Join returns the spans in order, with those that touch made one.
func Join(spans []subject.Window) []subject.Window {
	var joined []subject.Window
	for _, s := range slices.SortedFunc(slices.Values(spans), func(a, b subject.Window) int { return cmp.Compare(a.From, b.From) }) {
		if last := len(joined) - 1; last >= 0 && s.From <= joined[last].To {
			joined[last].To = max(joined[last].To, s.To)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// Near returns the times within reach of the events of one session, of what their responses are aligned to, and of any further times.
func Near(animal *subject.Subject, session, reach subject.Window, further ...float64) []subject.Window {
	var spans []subject.Window
	for _, t := range further {
		spans = append(spans, subject.Window{From: t + reach.From, To: t + reach.To})
	}
	for i := range animal.Log.Events {
		if t := animal.Log.Events[i].Time; t >= session.From && t <= session.To {
			spans = append(spans, subject.Window{From: t + reach.From, To: t + reach.To})
			if at := animal.Anchor(i); at != t && !math.IsNaN(at) {
				spans = append(spans, subject.Window{From: at + reach.From, To: at + reach.To})
			}
		}
	}
	return Join(spans)
}

// Keep returns a copy of a sampled trace with only its two ends and its samples in, or next to, the joined spans.
func Keep(trace subject.Trace, spans []subject.Window) subject.Trace {
	n := len(trace.Times)
	runs := []subject.Window{{To: 1}, {From: float64(n - 1), To: float64(n)}}
	for _, s := range spans {
		runs = append(runs, subject.Window{From: float64(max(0, index(&trace, s.From)-1)), To: float64(min(n, index(&trace, s.To)+1))})
	}
	return gather(trace, Join(runs))
}

// gather copies runs of samples, given by their indices.
func gather(trace subject.Trace, runs []subject.Window) subject.Trace {
	kept, size := trace, 0
	for _, run := range runs {
		size += int(run.To - run.From)
	}
	kept.Step, kept.Times, kept.Values = Step(&trace), make([]float64, 0, size), make([]float64, 0, size)
	for _, run := range runs {
		kept.Times = append(kept.Times, trace.Times[int(run.From):int(run.To)]...)
		if !trace.Spikes {
			kept.Values = append(kept.Values, trace.Values[int(run.From):int(run.To)]...)
		}
	}
	return kept
}

// Exclude returns the trace without its samples in the spans, which become gaps.
func Exclude(trace subject.Trace, spans []subject.Window) subject.Trace {
	if len(spans) == 0 || len(trace.Times) == 0 {
		return trace
	}
	var runs []subject.Window
	from := 0
	for _, s := range Join(spans) {
		runs, from = append(runs, subject.Window{From: float64(from), To: float64(index(&trace, s.From))}), index(&trace, s.To)
	}
	kept := gather(trace, append(runs, subject.Window{From: float64(from), To: float64(len(trace.Times))}))
	kept.Gaps = Join(slices.Concat(trace.Gaps, spans))
	return kept
}

// Stretches yields the runs of samples, by index, that have no gap longer than so many seconds, or than a few steps.
func Stretches(trace *subject.Trace, bridged float64) func(func(from, to int) bool) {
	return func(yield func(from, to int) bool) {
		times, widest := trace.Times, max(bridged, longestStep*Step(trace))
		for from, i := 0, 1; i <= len(times); i++ {
			if i == len(times) || times[i]-times[i-1] > widest {
				if !yield(from, i) {
					return
				}
				from = i
			}
		}
	}
}

// Edges returns the time of the first high sample of each pulse on a line, and how long it stays high.
// A pulse that is still high at the last sample lasts until then. One that is high at the first has no known start, and is not counted.
func Edges(times []float64, high func(sample int) bool) (starts, durations []float64) {
	for i, was := 0, true; i < len(times); i++ {
		now := high(i)
		if now && !was {
			starts, durations = append(starts, times[i]), append(durations, 0)
		}
		if was && starts != nil {
			durations[len(starts)-1] = times[i] - starts[len(starts)-1]
		}
		was = now
	}
	return starts, durations
}
