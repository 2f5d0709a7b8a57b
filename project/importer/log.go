package importer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/project/importer/table"
)

// logReader reads the rows of an event log.
type logReader struct {
	table.Footer
	missing int // rows without a time
	table   *table.Table
	log     *eventlog.Log
	columns map[string]int
	labels  map[string]map[string]uint16 // by column, then by text
	names   map[string]string            // the first spelling of each event, by its lower case
	kinds   map[string]eventlog.Kind
}

// readLog reads an event log, as docs/files.md describes it.
func readLog(f *File) (*eventlog.Log, []string, error) {
	t := f.table
	r := &logReader{
		table: t, log: eventlog.New(), columns: map[string]int{}, names: map[string]string{}, kinds: map[string]eventlog.Kind{},
		labels: map[string]map[string]uint16{"phase": {"": 0}, "session": {"": 0}, "trial_type": {"": 0}},
	}
	for i, c := range t.Columns {
		if mentions(c.Name, "time") && c.Name == f.namedTime() {
			c.Name = "time"
		}
		r.columns[strings.Join(words(strings.ToLower(c.Name)), "_")] = i + 1
	}
	for _, needed := range []string{"time", "event", "kind"} {
		if r.columns[needed] == 0 {
			return nil, nil, fmt.Errorf("%s has no column %q; an event log needs time, event and kind, and this has %s",
				t.Name, needed, phrase.List(t.Names(), "and"))
		}
	}
	unit, _ := UnitOf("", t.Columns[r.columns["time"]-1].Name)
	if err := t.Whole().Each(func(cells []string) error { return r.row(cells, unit) }); err != nil {
		return nil, nil, err
	}
	if len(r.log.Events) == 0 {
		return nil, nil, fmt.Errorf("%s has no events: its time column is empty", t.Name)
	}
	eventlog.Sort(r.log.Events)
	if err := r.splitPhases(); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	noted := Part{File: f, Notes: r.Notes(t)}
	noted.leftOut(r.missing, "row", "for lack of a time")
	return r.log, noted.Notes, nil
}

func (r *logReader) cell(cells []string, column string) string {
	return table.Cell(cells, r.columns[column]-1)
}

// number reads an optional column; the first error is kept in failure.
func (r *logReader) number(cells []string, column string, usual float64, failure *error) float64 {
	x, err := r.table.Number(r.cell(cells, column))
	if err != nil {
		*failure = cmp.Or(*failure, r.table.InColumn(r.columns[column]-1, err))
	}
	if math.IsNaN(x) {
		return usual
	}
	return x
}

func (r *logReader) label(cells []string, column string, labels *[]string, failure *error) uint16 {
	text := r.cell(cells, column)
	index, known := r.labels[column][text]
	if !known {
		name, err := table.Name(text)
		if len(*labels) > eventlog.MaxLabels {
			err = fmt.Errorf("column %q has over %d different values", column, eventlog.MaxLabels)
		}
		*failure = cmp.Or(*failure, err)
		index = uint16(len(*labels))
		if same := r.labels[column][strings.ToLower(text)]; same > 0 {
			index = same
		} else {
			*labels = append(*labels, name)
		}
		r.labels[column][text], r.labels[column][strings.ToLower(text)] = index, index
	}
	return index
}

func (r *logReader) eventType(cell string, kind eventlog.Kind) (uint8, error) {
	name, err := table.Name(cell)
	if err != nil || name == "" {
		return 0, cmp.Or(err, errors.New("the event has no name; give it one"))
	}
	key, part := recording.NameKey(name), kind
	if kind == eventlog.Omission {
		part = eventlog.Outcome
	}
	if _, known := r.names[key]; !known {
		r.names[key], r.kinds[key] = name, part
	}
	if r.kinds[key] != part {
		return 0, fmt.Errorf("%q is of kind %s here and %s earlier; give the two different names", name, kind, r.kinds[key])
	}
	return r.log.AddType(eventlog.Type{Name: r.names[key], Kind: kind})
}

func (r *logReader) row(cells []string, unit Unit) error {
	time, inFooter, err := r.Key(r.table, cells, r.columns["time"]-1)
	if math.IsNaN(time) && !inFooter {
		r.missing++
	}
	if err != nil || math.IsNaN(time) {
		return err
	}
	log := r.log
	kind := slices.Index(eventlog.KindNames, strings.ToLower(r.cell(cells, "kind")))
	if kind < 0 {
		return fmt.Errorf("%q is not a kind; write %s", r.cell(cells, "kind"), phrase.List(eventlog.KindNames, "or"))
	}
	e := eventlog.Event{Time: table.Seconds(time, r.cell(cells, "time"), unit.perSecond), Unnoticed: isTrue(r.cell(cells, "unnoticed")) && eventlog.Kind(kind) == eventlog.Omission}
	e.Type, err = r.eventType(r.cell(cells, "event"), eventlog.Kind(kind))
	if eventlog.Kind(kind) == eventlog.Outcome {
		e.Magnitude = 1
	}
	e.Magnitude = r.number(cells, "magnitude", e.Magnitude, &err)
	e.Duration = table.Seconds(r.number(cells, "duration", 0, &err), r.cell(cells, "duration"), unit.perSecond)
	trial := r.number(cells, "trial", 0, &err)
	e.Trial = int32(trial)
	e.Phase = r.label(cells, "phase", &log.Phases, &err)
	e.Session = r.label(cells, "session", &log.Sessions, &err)
	e.TrialType = r.label(cells, "trial_type", &log.TrialTypes, &err)
	r.detail(cells, &e, &err)
	switch {
	case err != nil:
		return err
	case e.Time < 0 || e.Time > eventlog.MaxSeconds || e.Duration < 0 || e.Duration > eventlog.MaxSeconds:
		return fmt.Errorf("times and durations must be seconds from 0 to %s, counted from the start", phrase.Whole(eventlog.MaxSeconds))
	case math.Abs(e.Magnitude) > 1e7:
		return errors.New("a magnitude must be at most 10,000,000 in size")
	case trial < 0 || trial != float64(e.Trial):
		return errors.New("a trial must be a whole number from 1")
	case len(log.Events) == eventlog.MaxEvents:
		return fmt.Errorf("a log may have at most %s events", phrase.Whole(eventlog.MaxEvents))
	}
	if within := r.number(cells, "time_in_session", math.NaN(), &err); !math.IsNaN(within) && int(e.Session) >= len(log.SessionStarts) {
		log.SessionStarts = append(log.SessionStarts, slices.Repeat([]float64{e.Time - within}, int(e.Session)+1-len(log.SessionStarts))...)
	}
	log.Events = append(log.Events, e)
	return err
}

func isTrue(cell string) bool {
	return cell == "1" || strings.EqualFold(cell, "true") || strings.EqualFold(cell, "yes")
}

func (r *logReader) detail(cells []string, e *eventlog.Event, failure *error) {
	d := eventlog.Detail{
		Forced: isTrue(r.cell(cells, "forced")),
		Seen:   !table.Missing(r.cell(cells, "coherence")), Correct: isTrue(r.cell(cells, "correct")),
		ReactionTime: r.number(cells, "reaction_time", 0, failure),
		Coherence:    r.number(cells, "coherence", 0, failure),
		Ramp:         r.number(cells, "end_level", e.Magnitude, failure) - e.Magnitude,
	}
	for _, name := range strings.FieldsFunc(r.cell(cells, "offered"), func(c rune) bool { return c == '|' }) {
		action, err := r.eventType(name, eventlog.Action)
		d.Offered, *failure = append(d.Offered, action), cmp.Or(*failure, err)
	}
	if d.Forced || d.ReactionTime != 0 || d.Seen || d.Ramp != 0 || d.Offered != nil {
		e.Detail = r.log.AddDetail(d)
	}
}

// splitPhases makes each stretch under one label a phase of its own, as when training follows extinction again.
func (r *logReader) splitPhases() error {
	labels := r.log.Phases
	if len(labels) == 1 {
		return nil
	}
	r.log.Phases = []string{""}
	current := -1
	for i := range r.log.Events {
		e := &r.log.Events[i]
		if int(e.Phase) != current && (current < 0 || r.log.Kind(e) != eventlog.Stimulation) {
			if current = int(e.Phase); len(r.log.Phases) > eventlog.MaxLabels {
				return fmt.Errorf("the phase changes over %d times", eventlog.MaxLabels)
			}
			r.log.Phases = append(r.log.Phases, labels[current])
		}
		e.Phase = uint16(len(r.log.Phases) - 1)
	}
	return nil
}
