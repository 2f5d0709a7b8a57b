package model

import (
	"math"
	"slices"

	"crucis/core/eventlog"
)

// Task is what a model may know about an experiment before living through it.
type Task struct {
	// Stimuli lists the event types that occur, as indices into Log.Types:
	// cues, actions, outcomes, then omissions, each kind by first occurrence.
	Stimuli []int
	// OutcomeInterval is the mean time per outcome in each of Log.Phases, in
	// seconds; +Inf where a phase has none.
	OutcomeInterval []float64
	// Duration is the length of the experiment in seconds.
	Duration float64
	// TrialLength returns the longest time from a cue to its trial's outcome, in seconds.
	TrialLength func() float64
	// Example is a finished log that shows the structure of the trials: the log itself or,
	// where that depends on the animal's choices, one in which they were made at random.
	Example *eventlog.Log
}

// Describe derives the task from a finished log. A phase runs from the previous
// phase's last event, or 0, to its own last.
func Describe(log *eventlog.Log) Task {
	task := Task{
		OutcomeInterval: make([]float64, len(log.Phases)),
		Duration:        log.End(),
		Example:         log,
		TrialLength:     func() float64 { return longestTrial(log) },
	}
	var seen, isOutcome uint64
	for i, t := range log.Types {
		switch t.Kind {
		case eventlog.Outcome:
			isOutcome |= 1 << i
		case eventlog.Stimulation:
			seen |= 1 << i
		}
	}
	isStimulation := seen
	counts := make([]uint64, len(log.Phases))
	var phase uint16
	var start, last float64
	var outcomes uint64
	closePhase := func() {
		task.OutcomeInterval[phase] += last - start
		counts[phase] += outcomes
	}
	for i := range log.Events {
		e := &log.Events[i]
		bit := uint64(1) << (e.Type & 63)
		if bit&isStimulation != 0 {
			continue
		}
		if bit&seen == 0 {
			seen |= bit
			task.Stimuli = append(task.Stimuli, int(e.Type))
		}
		if e.Phase != phase {
			closePhase()
			phase, start, outcomes = e.Phase, last, 0
		}
		last = e.Time
		outcomes += isOutcome >> (e.Type & 63) & 1
	}
	closePhase()
	for p, n := range counts {
		if task.OutcomeInterval[p] /= float64(n); n == 0 {
			task.OutcomeInterval[p] = math.Inf(1)
		}
	}
	slices.SortStableFunc(task.Stimuli, func(a, b int) int { return int(log.Types[a].Kind) - int(log.Types[b].Kind) })
	return task
}

// Expect derives the task from an example of it. Events that the example happens to lack can still occur.
func Expect(example *eventlog.Log) *Task {
	task := Describe(example)
	for i, t := range example.Types {
		if t.Kind != eventlog.Stimulation && !slices.Contains(task.Stimuli, i) {
			task.Stimuli = append(task.Stimuli, i)
		}
	}
	slices.SortStableFunc(task.Stimuli, func(a, b int) int { return int(example.Types[a].Kind) - int(example.Types[b].Kind) })
	return &task
}

func longestTrial(log *eventlog.Log) float64 {
	onsets, longest := map[eventlog.TrialKey]float64{}, 0.0
	for i, trial := range log.TrialKeys() {
		e := &log.Events[i]
		switch onset, begun := onsets[trial]; {
		case trial.Number == 0 || log.Kind(e) == eventlog.Stimulation:
		case log.Kind(e) <= eventlog.Action && !begun:
			onsets[trial] = e.Time
		case log.Kind(e) >= eventlog.Outcome && begun:
			longest = max(longest, e.Time-onset)
		}
	}
	return longest
}

// FirstOutcome returns the type of the first outcome to occur, or −1.
func (s *Setup) FirstOutcome() int {
	for _, t := range s.Task.Stimuli {
		if s.Log.Types[t].Kind == eventlog.Outcome {
			return t
		}
	}
	return -1
}
