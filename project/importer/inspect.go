package importer

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"crucis/project/importer/table"
)

// Report says what a file holds, as far as that can be told without asking.
type Report struct {
	Format    string         `json:"format"`
	Signals   []SignalReport `json:"signals"`
	Events    []EventsReport `json:"events"`
	Questions []string       `json:"questions"`
	Notes     []string       `json:"notes"` // what was left out, and why
}

// SignalReport describes one channel, without its missing samples. Times are seconds.
type SignalReport struct {
	Name    string  `json:"name"`
	Samples int     `json:"samples"`
	Start   float64 `json:"start"`
	End     float64 `json:"end"`
	Mean    float64 `json:"mean"`
}

// EventsReport counts one named event.
type EventsReport struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// mostChannels bounds the columns that are each read as a signal.
const mostChannels = 64

// Inspect reads every table of a file as the import would at first. It fails only if nothing can be read or asked.
func Inspect(ctx context.Context, path string) (*Report, error) {
	files, failure := openTables(ctx, path)
	r := &Report{Format: "table", Signals: []SignalReport{}, Events: []EventsReport{}, Questions: []string{}, Notes: []string{}}
	if file, _ := splitSheet(path); strings.EqualFold(filepath.Ext(file), workbookEnding) {
		r.Format = "xlsx"
	}
	for _, f := range files {
		prefix := ""
		if _, sheet := splitSheet(f.Path); len(files) > 1 {
			prefix = sheet + ": "
		}
		if LooksLikeSignal(f.Table) {
			failure = errors.Join(failure, r.addSignals(ctx, f.Table, prefix))
		} else {
			failure = errors.Join(failure, r.addEvents(f.Table, prefix))
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case failure != nil && len(r.Signals)+len(r.Events)+len(r.Questions) == 0:
		return nil, failure
	case failure != nil:
		r.note(strings.Split(failure.Error(), "\n")...)
	}
	return r, nil
}

// note adds the notes that are new: a table's channels often share theirs.
func (r *Report) note(notes ...string) {
	for _, note := range notes {
		if !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}
}

// ask keeps an error that an answer would mend, and returns any other.
func (r *Report) ask(err error) error {
	if question := (*Question)(nil); !errors.As(err, &question) && !errors.Is(err, table.ErrAmbiguous) {
		return err
	}
	r.Questions = append(r.Questions, err.Error())
	return nil
}

func (r *Report) askUnit(t *table.Table, m Mapping) {
	if _, stated := m.UnitOf(m.Time); !stated {
		r.Questions = append(r.Questions, t.Name+": are its times in seconds? They were taken to be")
	}
}

func (r *Report) addSignals(ctx context.Context, t *table.Table, prefix string) (failure error) {
	guess, found := GuessSignal(t), len(r.Signals)
	channels := columnsWhere(t, func(c table.Column) bool { return measured(c) && c.Name != guess.Time })
	if len(channels) > mostChannels {
		return fmt.Errorf("%s has %d columns of numbers, and at most %d are inspected; keep only those that you need", t.Name, len(channels), mostChannels)
	}
	for _, name := range channels {
		trace, notes, err := ReadSignal(ctx, t, Mapping{Time: guess.Time, Value: name})
		if err != nil {
			if failure == nil || !strings.Contains(failure.Error(), err.Error()) {
				failure = errors.Join(failure, err)
			}
			continue
		}
		n := len(trace.Times)
		r.Signals = append(r.Signals, SignalReport{prefix + name, n, trace.Times[0], trace.Times[n-1], stat.Mean(trace.Values, nil)})
		r.note(notes...)
	}
	if len(r.Signals) > found {
		if r.askUnit(t, guess); guess.Value == "" {
			r.Questions = append(r.Questions, t.Name+": which column holds the signal?")
		}
	}
	return r.ask(failure)
}

func (r *Report) addEvents(t *table.Table, prefix string) error {
	guess := GuessEvents(t)
	read, err := ReadEvents(t, guess)
	if err != nil {
		return r.ask(err)
	}
	for _, e := range read.Events {
		r.Events = append(r.Events, EventsReport{prefix + e.Name, len(e.Times)})
	}
	if r.askUnit(t, guess); guess.PerColumn && len(read.Events) > 1 {
		r.Questions = append(r.Questions, t.Name+": does each column list one event's times? It was taken to")
	}
	r.note(read.Notes...)
	return nil
}
