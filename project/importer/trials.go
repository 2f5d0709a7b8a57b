package importer

import (
	"cmp"
	"math"
	"slices"

	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/project/importer/format"
)

// trialSpacing is the time, in seconds, that is put between trials that have no times of their own.
const trialSpacing = 30

// trials reads a row for each trial, with its samples in numbered columns.
type trials struct {
	*File
	m *Mapping
}

func (t *trials) wants() (wants []want) {
	series := t.Series(t.m.Value)
	if len(series) < 2 {
		return []want{{holds: "the first of a trial's numbered samples"}}
	}
	for _, name := range series {
		wants = append(wants, want{name: name, holds: "a sample"})
	}
	return append(wants, t.m.nameWants()...)
}

// read lays the trials one after another on a clock of their own, with gaps between them.
func (t *trials) read(r frame, p *Part) error {
	m, series, rate := t.m, t.Series(t.m.Value), t.m.rate()
	if err := t.sameLength(append(slices.Clone(series), m.Name, m.Also)...); err != nil {
		return err
	}
	columns := make([][]float64, len(series))
	for k, name := range series {
		columns[k] = r.numbers(name)
	}
	var found format.Gatherer
	var mean readout.Summary
	channel, length := format.Channel{Name: "trials"}, float64(len(series))/rate
	start, unnamed, missing, values := 0.0, 0, 0, make([]float64, len(series))
	for row := range columns[0] {
		name := cmp.Or(r.eventName(m, row), map[bool]string{true: "trial"}[m.Name == ""])
		if name == "" {
			unnamed++
			continue
		}
		for k := range columns {
			if values[k] = columns[k][row]; math.IsNaN(values[k]) {
				missing++
			} else {
				channel.Add(start+float64(k)/rate, values[k])
			}
		}
		mean.Add(values)
		found.Add(name, start+float64(m.EventSample-1)/rate)
		next := math.Ceil(start + length + trialSpacing)
		channel.Gaps, start = append(channel.Gaps, subject.Window{From: start + length, To: next}), next
	}
	p.leftOut(unnamed, "trial", "for lack of a label")
	p.leftOut(missing, "sample", "for lack of a value")
	if p.Untimed, p.MeanTrial = true, mean.Each(mean.Mean); len(channel.Times) > 1 {
		p.addChannel(channel)
	}
	return p.take(&found, recording.Cue)
}

// responses reads what was measured before import: a row for each response, or a column for each condition.
type responses struct {
	*File
	m *Mapping
}

func (s *responses) columns() []string {
	if s.m.Value != "" || len(s.m.Lists) == 0 {
		return []string{s.m.Value}
	}
	return s.m.Lists
}

func (s *responses) wants() (wants []want) {
	for _, name := range s.columns() {
		wants = append(wants, want{name: name, holds: "the response"})
	}
	return append(wants, s.m.nameWants()...)
}

func (s *responses) read(r frame, p *Part) error {
	m, columns, missing, time := s.m, s.columns(), 0, 0.0
	if err := s.sameLength(append(slices.Clone(columns), m.Name, m.Also)...); err != nil {
		return err
	}
	var found format.Gatherer
	for row := range r.numbers(columns[0]) {
		for _, column := range columns {
			name, value := r.eventName(m, row), r.numbers(column)[row]
			if m.Name == "" {
				name = column
			} else if len(columns) > 1 && name != "" {
				name += " " + column
			}
			if name != "" && !math.IsNaN(value) {
				time += trialSpacing
				found.Add(name, time).Add(recording.Response, value)
			} else if len(columns) == 1 { // columns of unequal length are padded
				missing++
			}
		}
	}
	p.leftOut(missing, "row", "for lack of a response or a label")
	p.Untimed = true
	return p.take(&found, recording.Cue)
}
