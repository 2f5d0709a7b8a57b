package importer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"crucis/core/recording"
	"crucis/project/importer/table"
)

// Report says what a file holds, as far as that can be told without asking.
type Report struct {
	Format    string         `json:"format"`
	Signals   []SignalReport `json:"signals"`
	Events    []EventsReport `json:"events"`
	Questions []string       `json:"questions"`
	Notes     []string       `json:"notes"` // what was left out, and why
	// Recordings counts the sessions of animals that it holds, over which the rest is summed.
	Recordings int              `json:"recordings"`
	Variables  []VariableReport `json:"variables,omitempty"`
}

// SignalReport describes one channel, without its missing samples. Times are seconds, and nil if the file has none.
type SignalReport struct {
	Name    string   `json:"name"`
	Samples int      `json:"samples"`
	Start   *float64 `json:"start"`
	End     *float64 `json:"end"`
	Mean    float64  `json:"mean"`
}

// EventsReport counts one named event.
type EventsReport struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// VariableReport gives the length of one array of a file that is not a table.
type VariableReport struct {
	Name   string `json:"name"`
	Length int    `json:"length"`
}

// Inspect reads every sheet of a file as the import would at first. It fails only if nothing can be read or asked.
func Inspect(ctx context.Context, path string) (*Report, error) {
	if paths, err := list(ctx, []string{path}); err == nil && len(paths) == 1 {
		path = paths[0] // a TDT block is a folder
	}
	files, failure := openSheets(ctx, path)
	r := &Report{Signals: []SignalReport{}, Events: []EventsReport{}, Questions: []string{}, Notes: []string{}}
	for _, f := range files {
		prefix := ""
		if _, sheet := splitSheet(f.Path); len(files) > 1 && f.isTable {
			prefix = sheet + ": "
		}
		r.Format, failure = f.Format, errors.Join(failure, r.add(ctx, f, prefix))
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case failure != nil && len(r.Signals)+len(r.Events)+len(r.Questions) == 0:
		return nil, failure
	case failure != nil:
		r.Notes = append(r.Notes, strings.Split(failure.Error(), "\n")...)
	}
	return r, nil
}

// IsQuestion reports whether an answer would mend an error.
func IsQuestion(err error) bool {
	question := (*Question)(nil)
	return errors.As(err, &question) || errors.Is(err, table.ErrAmbiguous)
}

// Provisional returns the mapping with stand-ins for what is unanswered, so that a file can be looked at. Its times then mean nothing.
func (f *File) Provisional(m Mapping) Mapping {
	if !f.isTable && !m.UnitStated() {
		m.Unit = "s"
	}
	if m.Layout == Trials && (m.EventSample < 1 || m.EventSample > len(f.Series(m.Value))) {
		m.EventSample = 1
	}
	if f.Unanswered(&m) != nil {
		m.Rate, m.Step = 1, 0
	}
	return m
}

func (r *Report) add(ctx context.Context, f *File, prefix string) error {
	for _, c := range f.Columns {
		if !f.isTable {
			r.Variables = append(r.Variables, VariableReport{prefix + c.Name, c.Rows})
		}
	}
	unanswered := f.Unanswered(&f.Guess)
	parts, err := f.Read(ctx, new(f.Provisional(f.Guess)))
	if IsQuestion(err) {
		r.Questions = append(r.Questions, err.Error())
		return nil
	} else if err != nil {
		return err
	}
	r.Questions, r.Recordings = append(r.Questions, slices.Concat(unanswered, f.Assumed(&f.Guess), parts[0].Questions)...), r.Recordings+len(parts)
	if len(parts[0].Channels) > 1 && f.Guess.Signal == "" {
		r.Questions = append(r.Questions, f.Name+": which channel is the signal, and which the control?")
	}
	for _, p := range parts {
		r.Notes = append(r.Notes, p.Notes...)
		for _, c := range p.Channels {
			r.Notes = append(r.Notes, p.lost(&c)...)
			r.addSignal(prefix+c.Name, c.Samples, c.Mean, c.Times, unanswered == nil && !p.Untimed)
		}
		for _, e := range p.Events {
			if responses := e.With[recording.Response]; responses != nil {
				r.addSignal(prefix+cmp.Or(f.Guess.Value, "responses"), len(responses), stat.Mean(responses, nil), nil, false)
			}
			i := slices.IndexFunc(r.Events, func(known EventsReport) bool { return strings.EqualFold(known.Name, prefix+e.Name) })
			if i < 0 {
				i, r.Events = len(r.Events), append(r.Events, EventsReport{Name: prefix + e.Name})
			}
			r.Events[i].Count += len(e.Times)
		}
	}
	return nil
}

func (r *Report) addSignal(name string, samples int, mean float64, times []float64, timed bool) {
	i := slices.IndexFunc(r.Signals, func(s SignalReport) bool { return s.Name == name })
	if i < 0 {
		i, r.Signals = len(r.Signals), append(r.Signals, SignalReport{Name: name})
	}
	s := &r.Signals[i]
	s.Samples += samples
	if s.Mean += (mean - s.Mean) * (float64(samples) / float64(s.Samples)); timed {
		s.Start, s.End = new(min(times[0], *cmp.Or(s.Start, &times[0]))), new(max(times[len(times)-1], *cmp.Or(s.End, &times[0])))
	}
}
