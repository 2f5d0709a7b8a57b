package inference

import (
	"math"

	"crucis/core/eventlog"
)

// Observed lays out the responses of one animal: a series for each event type in each session.
type Observed struct {
	Layout
	Kinds  []Kind
	Events []int32 // into the log
}

// Kind is the observations of one event type, which lie together in order of time.
type Kind struct {
	Name     string
	From, To int
}

// Observe takes every event that has a response. With no responses given, it takes all but the stimulations.
func Observe(log *eventlog.Log, responses []float64) *Observed {
	o := &Observed{}
	for t := range log.Types {
		from := len(o.Events)
		for i := range log.Events {
			e := &log.Events[i]
			if int(e.Type) != t || log.Kind(e) == eventlog.Stimulation || responses != nil && math.IsNaN(responses[i]) {
				continue
			}
			if n := len(o.Events); n > from && log.Events[o.Events[n-1]].Session != e.Session {
				o.Series = append(o.Series, n)
			}
			o.Events = append(o.Events, int32(i))
		}
		if n := len(o.Events); n > from {
			o.Series, o.Kinds = append(o.Series, n), append(o.Kinds, Kind{log.Types[t].String(), from, n})
		}
	}
	return o
}

// Of returns the column of a response for each event of the log, in which none counts as 0.
func (o *Observed) Of(responses []float64) *Column {
	values := make([]float64, len(o.Events))
	for k, i := range o.Events {
		if !math.IsNaN(responses[i]) {
			values[k] = responses[i]
		}
	}
	return o.Column(values)
}
