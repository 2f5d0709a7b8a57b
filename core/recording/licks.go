package recording

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/subject"
)

// Licking says how licks are counted. The definitions are those of Jeong et al. 2022.
type Licking struct {
	Event string `yaml:"event,omitempty"` // no licks are counted if it is empty
	// Gap is the pause, in seconds, that ends a bout; 0 for DefaultBoutGap.
	Gap float64 `yaml:"gap,omitempty"`
	// Delay is the time after a cue in which licks are anticipatory; 0 for the session's own cue-to-outcome time.
	Delay float64 `yaml:"delay,omitempty"`
}

// DefaultBoutGap is in seconds.
const DefaultBoutGap = 1

// The names of the events that start bouts.
const (
	ConsummatoryBout = "consummatory bout"
	OtherBout        = "other bout"
)

// Check reports whether licks can be counted so.
func (l *Licking) Check() error {
	if !(l.Gap >= 0 && l.Gap <= 3600 && l.Delay >= 0 && l.Delay <= 3600) {
		return errors.New("the pause that ends a bout, and the time of anticipation, must be from 0 to 3,600 s")
	}
	return nil
}

// Between returns the ascending times from one, included, to another.
func Between(times []float64, from, to float64) []float64 {
	return times[sort.SearchFloat64s(times, from-eventlog.Instant):sort.SearchFloat64s(times, max(from, to)-eventlog.Instant)]
}

// In returns the licks of one session, counted from 0. One on the border belongs to the earlier session.
func (l *Licking) In(animal *subject.Subject, session int) []float64 {
	span := animal.Spans[session]
	return Between(animal.Behaviour[NameKey(l.Event)], span.From+2*eventlog.Instant*float64(min(session, 1)), span.To+2*eventlog.Instant)
}

// Bout is a run of licks.
type Bout struct {
	From, To float64
	Licks    int
	// Consummatory is set if it holds the first lick after an outcome.
	Consummatory bool
}

// Bouts returns the bouts of one session, counted from 0.
func (l *Licking) Bouts(animal *subject.Subject, session int) []Bout {
	gap, licks := cmp.Or(l.Gap, DefaultBoutGap), l.In(animal, session)
	var bouts []Bout
	for i, t := range licks {
		if i == 0 || t-licks[i-1] >= gap-eventlog.Instant {
			bouts = append(bouts, Bout{From: t})
		}
		bouts[len(bouts)-1].To = t
		bouts[len(bouts)-1].Licks++
	}
	for _, i := range eventsOf(animal.Log, session, eventlog.Outcome) {
		if k := boutAfter(bouts, animal.Log.Events[i].Time); k < len(bouts) {
			bouts[k].Consummatory = true
		}
	}
	return bouts
}

func boutAfter(bouts []Bout, t float64) int {
	return sort.Search(len(bouts), func(k int) bool { return bouts[k].To >= t-eventlog.Instant })
}

// eventsOf lists the events of one kind in a session, counted from 0.
func eventsOf(log *eventlog.Log, session int, kind eventlog.Kind) (indices []int) {
	from := sort.Search(len(log.Events), func(i int) bool { return int(log.Events[i].Session) > session })
	for i := from; i < len(log.Events) && int(log.Events[i].Session) == session+1; i++ {
		if log.Kind(&log.Events[i]) == kind {
			indices = append(indices, i)
		}
	}
	return indices
}

// Count gives an assembled animal its lick quantities.
func (l *Licking) Count(animal *subject.Subject) {
	if l.Event == "" {
		return
	}
	animal.Quantities = map[subject.Quantity][]float64{}
	series := func(output string) []float64 {
		values := slices.Repeat([]float64{math.NaN()}, len(animal.Log.Events))
		animal.Quantities[subject.Quantity{Output: output}] = values
		return values
	}
	anticipatory, median := series(subject.AnticipatoryRate), series(subject.LickTime)
	consummatory, other := series(subject.ConsummatoryRate), series(subject.OtherRate)
	licks, log, trials := animal.Behaviour[NameKey(l.Event)], animal.Log, animal.Log.TrialKeys()
	delays := make([]float64, len(log.Types)) // a session without outcomes, as in extinction, keeps the earlier ones
	for session, span := range animal.Spans {
		cues := eventsOf(log, session, eventlog.Cue)
		updateDelays(delays, log, trials, cues)
		for _, i := range cues {
			t, delay := log.Events[i].Time, l.Delay
			if delay == 0 {
				if delay = delays[log.Events[i].Type]; delay == 0 {
					delay = slices.Max(delays) // a cue that is never rewarded takes the rewarded one's
				}
			}
			if during := Between(licks, t, t+delay); delay > 0 && t-1 >= span.From {
				if anticipatory[i] = float64(len(during))/delay - float64(len(Between(licks, t-1, t))); len(during) > 0 {
					median[i] = (during[(len(during)-1)/2]+during[len(during)/2])/2 - t
				}
			}
		}
		l.consume(animal, session, consummatory, other)
	}
}

// updateDelays sets each cue's mean time to the outcome or omission that ends its trial, where most of those times agree.
func updateDelays(delays []float64, log *eventlog.Log, trials []eventlog.TrialKey, cues []int) {
	found, count := make([][]float64, len(delays)), make([]int, len(delays))
	for _, i := range cues {
		cue := &log.Events[i]
		count[cue.Type]++
		for k := i + 1; k < len(log.Events) && trials[k] == trials[i]; k++ {
			if kind := log.Kind(&log.Events[k]); kind == eventlog.Outcome || kind == eventlog.Omission {
				found[cue.Type] = append(found[cue.Type], log.Events[k].Time-cue.Time)
				break
			}
		}
	}
	for cue, times := range found {
		if slices.Sort(times); len(times) == 0 {
			continue
		}
		// An outcome that follows by chance, as a background reward does, comes at any time.
		middle := times[len(times)/2]
		if usual := Between(times, 0.7*middle, 1.3*middle); 2*len(usual) > len(times) && 5*len(usual) >= count[cue] {
			delays[cue] = stat.Mean(usual, nil)
		}
	}
}

// consume sets each outcome's consummatory rate: the licks from its first to the end of that bout,
// the next outcome or the session, over that time. The other rate is the other licks over the other time.
func (l *Licking) consume(animal *subject.Subject, session int, consummatory, other []float64) {
	span, events, bouts := animal.Spans[session], animal.Log.Events, l.Bouts(animal, session)
	licks := l.In(animal, session)
	outcomes, otherLicks, otherTime := eventsOf(animal.Log, session, eventlog.Outcome), len(licks), span.To-span.From
	for n, i := range outcomes {
		next, k := math.Inf(1), boutAfter(bouts, events[i].Time)
		if n+1 < len(outcomes) {
			next = events[outcomes[n+1]].Time
		}
		if k == len(bouts) {
			continue
		}
		if own := Between(licks, events[i].Time, min(next, bouts[k].To+2*eventlog.Instant)); len(own) > 0 {
			time := min(next, bouts[k].To) - own[0]
			if otherLicks, otherTime = otherLicks-len(own), otherTime-time; time > 0 {
				consummatory[i] = float64(len(own)) / time
			}
		}
	}
	for _, i := range outcomes {
		other[i] = float64(otherLicks) / otherTime
	}
}

// Around returns the animal with a log of just one thing that it did or that was recorded: any named event, or the starts of one sort of bout.
func (l *Licking) Around(animal *subject.Subject, event string) *subject.Subject {
	around := *animal
	around.Log, around.Response, around.Anchors, around.Quantities = eventlog.New(), nil, nil, nil
	around.Log.Types, around.Log.Sessions = []eventlog.Type{{Name: event}}, animal.Log.Sessions
	for session := range animal.Spans {
		times := (&Licking{Event: event}).In(animal, session)
		if event == ConsummatoryBout || event == OtherBout {
			times = nil
			for _, b := range l.Bouts(animal, session) {
				if b.Consummatory == (event == ConsummatoryBout) {
					times = append(times, b.From)
				}
			}
		}
		for _, t := range times {
			around.Log.Events = append(around.Log.Events, eventlog.Event{Time: t, Session: uint16(session + 1)})
		}
	}
	return &around
}
