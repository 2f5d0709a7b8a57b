package eventlog

import (
	"errors"
	"slices"
)

// TrialKey identifies a trial; a Number of 0 is none.
type TrialKey struct {
	Session uint16
	Number  int32
}

// Numbered reports whether the log has trial numbers.
func (l *Log) Numbered() bool {
	return slices.ContainsFunc(l.Events, func(e Event) bool { return e.Trial > 0 })
}

// TrialKeys returns the trial of each event. In a log without trial numbers, such as a
// recording's, a trial starts at a cue or action, takes in any others within
// chainGap of it, and ends with its first outcome or omission. A further outcome is a trial of its own.
func (l *Log) TrialKeys() []TrialKey {
	const chainGap = 3 // seconds
	numbered := l.Numbered()
	keys := make([]TrialKey, len(l.Events))
	var current TrialKey
	var open []uint8 // the cues and actions of the trial under way
	var latest float64
	for i := range l.Events {
		switch e := &l.Events[i]; {
		case numbered:
			current = TrialKey{e.Session, e.Trial}
		case l.Kind(e) != Stimulation:
			ends := l.Kind(e) >= Outcome
			if open == nil || e.Session != current.Session || !ends && (e.Time-latest > chainGap || slices.Contains(open, e.Type)) {
				current, open = TrialKey{e.Session, current.Number + 1}, nil
			}
			if open, latest = append(open, e.Type), e.Time; ends {
				open = nil
			}
		}
		keys[i] = current
	}
	return keys
}

// ErrOverlap is why a model that works trial by trial cannot run a log.
var ErrOverlap = errors.New("it takes trials one at a time, and these overlap; " +
	"separate them, or give background events an exclusion window")

// Overlaps reports whether a numbered trial's events are ever interrupted by another's.
func (l *Log) Overlaps() bool {
	var latest TrialKey
	for i := range l.Events {
		if e := &l.Events[i]; e.Trial != latest.Number && e.Trial > 0 && l.Kind(e) != Stimulation {
			if e.Trial < latest.Number && e.Session == latest.Session && e.Phase == l.Events[i-1].Phase {
				return true
			}
			latest = TrialKey{e.Session, e.Trial}
		}
	}
	return false
}
