package project

import (
	"errors"
	"strings"
	"testing"

	"crucis/core/library"
	"crucis/core/recording"
	"crucis/core/simulate"
	"crucis/plots"
	"crucis/project/importer"
)

// The fits here have no outside reference: the numbers are those that docs/comparing.md reports.

// compare saves the dataset, and returns its usual comparison with the fit turned on.
func (r *brought) compare() Item {
	data := Item{Name: "data", Dataset: r.Dataset}
	check(r, r.project.Add("", &data))
	item := NewComparison(data)
	item.Comparison.Fit.On, item.Comparison.View.Kind = true, plots.Verdict
	return item
}

// says checks that each part is among the words and numbers that an item shows.
func (r *brought) says(item Item, parts ...string) {
	r.Helper()
	shown, err := r.project.Show(r.Context(), item, nil)
	check(r, err)
	text := strings.Join(append(shown.Notes[:min(4, len(shown.Notes))], shown.Answer, shown.Figure.Caption, cellsOf(shown.Table, 2)), " ")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Errorf("%q is not in %.2500s", part, text)
		}
	}
}

func TestRealMiceAreTooFewToTell(t *testing.T) {
	r := bringReal(t, "", asGuessed, "nwb")
	r.says(r.compare(), "These data cannot tell: a test takes at least 6 animals", "the trend has the lowest BIC", "1 trend NaN -259.47")
}

func TestRealDelayChangeAgainstTestFour(t *testing.T) {
	r := bringReal(t, "", func(_ *importer.File, m *importer.Mapping) { m.Rate, m.EventSample = 15, 16 }, "trial-table/science_delay_sim_data.csv")
	item, design := r.compare(), NewDesign(must(library.Find("jeong-test-4")))
	if _, err := r.project.Show(t.Context(), item, nil); !errors.Is(err, simulate.ErrUntimed) {
		t.Errorf("without a design: %v", err)
	}
	check(t, r.project.Add("", &design))
	link := &item.Comparison.Link
	link.To, link.Before, link.Events = design.ID, 11, map[string]string{}
	for _, event := range r.Roles.Types() {
		link.Events[event.Name] = "CS+"
	}
	item.Comparison.Fit.Starts, item.Comparison.Fit.Evaluations = 2, 60
	r.says(item, "supplies the schedule", "No model beats the trend", "in 0 of 7 animals", "1 trend NaN -680.65")
}

func TestRealNeuronsAgainstDistributionalTD(t *testing.T) {
	r := bringReal(t, "", inMilliseconds, "spikes-mat")
	r.giveSizes()
	item := r.compare()
	item.Comparison.View, item.Comparison.Link.Before = plots.OverlayView{Kind: plots.Cells, Event: "reward"}, 10
	r.says(item, "Observed 37 0.52 0.07 0.73", "describes and does not test")
	item.Comparison.View.MeanScale = true
	r.says(item, "Observed 37 0.52 0.14 0.72")
}

func TestRealBanditChoices(t *testing.T) {
	r := bringReal(t, "", asGuessed, "choices/data2.csv")
	r.says(r.compare(), "They forget at each new block", "Rescorla-Wagner fits best. It does better than the trend in 44 of 44", "-3231.4")
}

func TestRealReactionTimes(t *testing.T) {
	r := bringReal(t, "", asGuessed, "reaction-times")
	item := r.compare()
	r.says(item, "the trend has the lowest BIC", "-1457.5")
	item.Comparison.View.Kind = plots.Parameters
	r.says(item, "k 1 10.32 9.89 10.75", "a 1 1.49 1.46 1.53", "t0 1 0.31 0.30 0.31", "k 2 9.53")
}

func BenchmarkRoitman(b *testing.B) {
	r := bringReal(b, "", asGuessed, "reaction-times")
	item := r.compare()
	for b.Loop() {
		item.Comparison.Replay.Seed++ // so that nothing is cached
		must(r.project.Show(b.Context(), item, nil))
	}
}

func TestRealScans(t *testing.T) {
	r := bringReal(t, "", func(_ *importer.File, m *importer.Mapping) { m.Step = 2 }, "fmri")
	for i := range r.Roles {
		r.Roles[i].Kind, r.Roles[i].Magnitude = recording.Outcome, 1
	}
	item := r.compare()
	r.says(item, "These data cannot tell", "trend NaN -823.43")
	item.Comparison.Fit.On, item.Comparison.View.Kind = false, plots.TimeCourse
	r.says(item, "anccr 0.08 5.80 3360 0.91", "td-csc 0.48 4.18")
}
