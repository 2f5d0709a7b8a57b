// Package export writes tables and figures to files.
package export

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"crucis/core/eventlog"
)

// CSV writes rows of text and numbers.
type CSV struct {
	writer *csv.Writer
	record []string
}

// NewCSV starts a table with its header, if one is given.
func NewCSV(w io.Writer, header ...string) *CSV {
	c := &CSV{writer: csv.NewWriter(w)}
	cells := make([]any, len(header))
	for i, name := range header {
		cells[i] = name
	}
	if header != nil {
		c.Row(cells...)
	}
	return c
}

// Row writes one row. Numbers keep every digit, and NaN is an empty cell. Text
// that a spreadsheet would run as a formula gets a leading apostrophe.
func (c *CSV) Row(cells ...any) {
	c.record = c.record[:0]
	for _, cell := range cells {
		c.record = append(c.record, format(cell))
	}
	_ = c.writer.Write(c.record) // Close reports the error
}

func format(cell any) string {
	switch value := cell.(type) {
	case nil:
		return ""
	case string:
		if value != "" && strings.ContainsAny(value[:1], "=+-@\t\r") {
			return "'" + value
		}
		return value
	case float64:
		switch size := math.Abs(value); {
		case math.IsNaN(value):
			return ""
		case size == 0:
			return "0"
		case size < 1e-6 || size >= 1e15:
			return strconv.FormatFloat(value, 'g', -1, 64)
		}
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(cell)
}

// Close flushes the table and returns the first error in writing it.
func (c *CSV) Close() error {
	c.writer.Flush()
	return c.writer.Error()
}

// logColumn is a column of an event log that is written only if some event needs it.
type logColumn struct {
	name string
	cell func(*eventlog.Log, *eventlog.Event, *eventlog.Detail) any // nil for an empty cell
}

func when(present bool, value any) any {
	if present {
		return value
	}
	return nil
}

// sessionTime is what a rig needs: the time from the session's start, to the microsecond.
var sessionTime = logColumn{"time_in_session", func(log *eventlog.Log, e *eventlog.Event, _ *eventlog.Detail) any {
	return toMicrosecond(e.Time - log.SessionStarts[e.Session])
}}

var optionalColumns = []logColumn{
	{"end_level", func(_ *eventlog.Log, e *eventlog.Event, d *eventlog.Detail) any {
		return when(d.Ramp != 0, e.Magnitude+d.Ramp)
	}},
	{"unnoticed", func(_ *eventlog.Log, e *eventlog.Event, _ *eventlog.Detail) any { return when(e.Unnoticed, true) }},
	{"offered", func(log *eventlog.Log, _ *eventlog.Event, d *eventlog.Detail) any {
		names := make([]string, len(d.Offered))
		for i, action := range d.Offered {
			names[i] = log.Types[action].Name
		}
		return when(d.Offered != nil, strings.Join(names, "|"))
	}},
	{"forced", func(_ *eventlog.Log, _ *eventlog.Event, d *eventlog.Detail) any { return when(d.Forced, true) }},
	{"reaction_time", func(_ *eventlog.Log, _ *eventlog.Event, d *eventlog.Detail) any {
		return when(d.ReactionTime != 0, d.ReactionTime)
	}},
	{"coherence", func(_ *eventlog.Log, _ *eventlog.Event, d *eventlog.Detail) any {
		return when(d.Seen, d.Coherence)
	}},
	{"correct", func(_ *eventlog.Log, _ *eventlog.Event, d *eventlog.Detail) any { return when(d.Seen, d.Correct) }},
}

// Log writes an event log.
func Log(w io.Writer, log *eventlog.Log) error {
	header := []string{"time", "event", "kind", "magnitude", "duration", "phase", "session", "trial", "trial_type"}
	var extra []logColumn
	for _, column := range optionalColumns {
		if slices.ContainsFunc(log.Events, func(e eventlog.Event) bool {
			return (e.Detail != 0 || e.Unnoticed) && column.cell(log, &e, &log.Details[e.Detail]) != nil
		}) {
			header, extra = append(header, column.name), append(extra, column)
		}
	}
	if log.SessionStarts != nil {
		header, extra = append(header, sessionTime.name), append(extra, sessionTime)
	}
	table := NewCSV(w, header...)
	for i := range log.Events {
		e := &log.Events[i]
		t := log.Types[e.Type]
		cells := []any{
			e.Time, t.Name, t.Kind, e.Magnitude, e.Duration,
			log.Phases[e.Phase], log.Sessions[e.Session], when(e.Trial > 0, e.Trial), log.TrialTypes[e.TrialType],
		}
		for _, column := range extra {
			cells = append(cells, column.cell(log, e, &log.Details[e.Detail]))
		}
		table.Row(cells...)
	}
	return table.Close()
}
