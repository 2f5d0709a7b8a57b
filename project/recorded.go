package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/plots"
)

// counts passes on only the count of a Progress.
func (p Progress) counts(done, total int) { p(done, total, nil) }

func (p *Project) showDataset(ctx context.Context, d *Dataset, progress Progress) (shown *Shown, err error) {
	view, data := &d.View, d.Recorded()
	span := view.SpanUnder(d.Windows)
	var cohort *Cohort
	switch {
	case view.Kind == plots.Signal:
		return p.showSignal(d)
	case view.Kind == plots.Peaks:
		return p.showPeaks(ctx, d, progress)
	case plots.AlignsToAnything(view.Kind) && slices.Contains(d.Others(), view.Event):
		data.Types, data.Windows.FromCue = []eventlog.Type{{Name: view.Event}}, 0
		cohort, err = p.cohortAround(ctx, d, view.Event, span, progress.counts)
	default:
		cohort, err = p.Cohort(ctx, d, span, progress.counts)
	}
	if err != nil {
		return nil, err
	}
	if shown, err = showOverlay(data, view, &simulate.Overlay{Observed: cohort.Animals}); err != nil {
		return nil, err
	}
	shown.Notes, shown.leftOut = append(shown.Notes, cohort.Notes...), cohort.Notes
	for i := range d.Sessions {
		shown.Notes = append(shown.Notes, d.Sessions[i].Notes...)
	}
	return shown, nil
}

func showOverlay(data plots.Recorded, view *plots.OverlayView, o *simulate.Overlay) (*Shown, error) {
	switch {
	case view.Kind == plots.Cells:
		return showRecordedCells(data, view, o.Observed)
	case view.Kind == plots.Regressors:
		return showRecordedRegressors(view, o)
	case view.Kind == plots.Readouts && len(data.Readouts) == 0:
		return nil, errors.New("the dataset has no readout yet; add one on its Readouts tab")
	}
	shown, animals := &Shown{Figure: view.Figure(data, o)}, view.Narrow(o).Observed
	switch view.Kind {
	case plots.Readouts:
		shown.Table, shown.Notes = observedTable(data.Readouts, o.Observed), readoutTests(&data, animals)
	case plots.PerSession, plots.ByEvent, plots.ByTrialType:
		shown.Table = breakdownTable(view.Breakdown(&data, animals, nil), animals, data.Noun)
	case plots.Licks:
		shown.Table = lickTable(&data.Licking, animals)
	case plots.Raster:
		return shown, nil
	case plots.Choices:
		if len(o.Models) > 0 {
			return shown, nil
		}
		shown.Table = choiceTable(data.Types, animals)
	default:
		shown.Table = animalTable(o, view.TypeIn(data.Types), data.Untimed)
	}
	if shown.Table.Columns[0].Name == "animal" {
		shown.Table.Columns[0].Label = phrase.Capital(data.Noun)
	}
	return shown, nil
}

func (p *Project) showSignal(d *Dataset) (*Shown, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	stored := &d.Sessions[min(max(d.View.Session, 0), len(d.Sessions)-1)]
	session, err := p.load(stored, true)
	if err != nil {
		return nil, err
	}
	// Under a signal there is room for only the events that matter.
	session.Events = slices.DeleteFunc(session.Events, func(e recording.Events) bool {
		return stored.Samples > 0 && cmp.Or(d.Roles.Find(e.Name), &ignored).Kind == recording.Ignored && e.Name != d.Licking.Event
	})
	stages, err := d.preprocess(stored, &session)
	if err != nil {
		return nil, err
	}
	figure := plots.SignalFigure(d.Recorded(), plots.Processed{Stages: stages, Name: d.nameOf(stored), RawUnit: d.Unit, Session: &session, Excluded: stored.Excluded}, d.View.Step)
	if stored.Clocks != "" {
		figure.Caption += " " + stored.Clocks
	}
	return &Shown{Figure: figure, Notes: slices.Concat(stages.Notes, stored.Notes)}, nil
}

// showPeaks needs each whole signal, so it takes the animals one at a time.
func (p *Project) showPeaks(ctx context.Context, d *Dataset, progress Progress) (*Shown, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	data, names, count := d.Recorded(), d.Animals(), parallel.Counter(len(d.Sessions), progress.counts)
	of := readout.Of(d.View.TypeIn(data.Types))
	peaks, responses, rows := make([][]float64, len(names)), make([][]float64, len(names)), make([][]any, len(names))
	err := parallel.Each(ctx, len(names), func(ctx context.Context, i int) error {
		animal, _, err := d.assemble(ctx, names[i], p.loader(d), coverage{Reach: subject.Window{From: math.Inf(-1), To: math.Inf(1)}}, count)
		if err != nil {
			return err
		}
		d.Windows.MeasureAll(animal)
		var numbers []float64
		found := 0
		for session, heights := range d.Licking.SpontaneousPeaks(animal) {
			own := readout.Readout{Statistic: readout.Level, Of: of}
			own.Of.Sessions = readout.Picks(fmt.Sprint(session + 1))
			response, _ := own.Evaluate(animal) // a session without one has a gap
			peaks[i], responses[i] = append(peaks[i], stat.Mean(heights, nil)), append(responses[i], response)
			numbers, found = append(numbers, float64(session)), found+len(heights)
		}
		withPeaks, _ := readout.Correlation(numbers, peaks[i])
		withResponses, _ := readout.Correlation(numbers, responses[i])
		rows[i] = []any{names[i], found, stat.Mean(peaks[i], nil), withPeaks, withResponses}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &Shown{Figure: plots.PeaksFigure(data, of.Name(), peaks, responses), Table: &Table{Rows: rows, Columns: []Column{
		{"animal", phrase.Capital(data.Noun), 0}, {"peaks", "Peaks", 0}, {"mean_height", "Mean\nheight", 4},
		{"height_r_with_session", "r of height\nwith session", 3}, {"response_r_with_session", "r of response\nwith session", 3},
	}}}, nil
}

var errGone = errors.New("what this shows has been deleted; use Edit › Undo to bring it back")
