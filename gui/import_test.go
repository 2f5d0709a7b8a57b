package gui

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"crucis/project"
)

const realFiles = "../../shared/recordings"

func TestRealFilesThroughTheImport(t *testing.T) {
	if !exists(realFiles) {
		t.Skip("the real recordings are not beside this checkout")
	}
	for _, story := range []string{"real photometry", "real spikes", "real tables", "real logs"} {
		t.Run(story, func(t *testing.T) { newDesk(t).tell(story) })
	}
}

// bring starts an import, and drops some of the real files on it.
func (u *user) bring(dataset string, names ...string) {
	u.key("ctrl+i")
	u.fill("Name of the dataset", dataset)
	for i, name := range names {
		names[i] = must(filepath.Abs(filepath.Join(realFiles, name)))
	}
	fyne.DoAndWait(func() { u.window.take(names) })
}

// seesRow waits for a run of cells.
func (u *user) seesRow(row string) {
	u.until(row, func() bool {
		var cells []string
		u.all(func(o fyne.CanvasObject) bool {
			if words := wordsOn(o); words != "" {
				cells = append(cells, words)
			}
			return false
		})
		return strings.Contains(strings.Join(cells, " "), row)
	})
}

func (u *user) showing(kind, picture string) {
	u.choose("Show", kind)
	u.plot()
	u.look(picture)
}

// dragAcross drags on the first panel of the plot, from one value of its horizontal axis to another.
func (u *user) dragAcross(from, to float64) {
	view := u.plot()
	corner := u.reach("the plot", 0, func(o fyne.CanvasObject) bool { return o == view })
	var start, end fyne.Position
	fyne.DoAndWait(func() {
		corner = corner.SubtractXY(view.Size().Width/2, view.Size().Height/2)
		start, end = corner.Add(view.Place(from)), corner.Add(view.Place(to))
	})
	u.point(start, "mousedown", "1")
	u.point(start.AddXY((end.X-start.X)/2, 0))
	u.point(end)
	u.point(end, "mouseup", "1")
}

func (u *user) dataset() (d *project.Dataset) {
	fyne.DoAndWait(func() { d = u.window.page.editor.valid.Dataset })
	return d
}

func init() {
	stories["real photometry"] = func(u *user) {
		u.key("ctrl+i")
		u.look("import-empty")
		u.bring("Foraging", "pycontrol")
		u.sees("say which column holds the signal")
		u.plot()
		u.look("import-channels")
		u.choose("Signal", "analog 1")
		u.sees("signal time = 19.3832 s + 0.9999979 × event time")
		u.choose("Control", "analog 2")
		u.sees("cleared of the control channel")
		u.click("Check the alignment")
		u.caption("If the clocks agree")
		u.look("import-clocks")
		u.fill("reward_left: called", "reward")
		u.fill("reward_right: called", "reward")
		u.look("import-roles")
		u.click("Import")
		u.caption("fp11 alone (325 trials)")
		u.click("Foraging")
		u.click("Signal")
		u.caption("The control is fitted")
		u.look("signal")
		u.choose("Step", "Bleaching")
		u.plot()
		u.click("Add a span")
		u.dragAcross(u.dataset().Sessions[0].Excluded[0].To, 5000)
		u.plot()
		if span := u.dataset().Sessions[0].Excluded[0]; span.To < 4950 || span.To > 5050 {
			u.fail("the excluded span is %v", span)
		}
		u.look("signal-bleaching")
		u.choose("Step", "Control")
		u.plot()
		u.look("signal-control")
		u.click("Responses")
		u.sees("left out because a window reaches into a span that is excluded")

		u.bring("Mice", "nwb")
		u.sees("2 recordings of 2 animals")
		u.click("Import")
		u.seesRow("HJ_FP_F1 100 0.2898")
		u.click("Mice")
		u.click("Events")
		u.choose("Background solenoid: timed from", "the next Lick3 onset")
		u.plot()
		u.look("events")
		u.click("Responses")
		u.seesRow("HJ_FP_F2 82 2.5296")
		u.showing("Trace around the event", "around")
		u.dragAcross(1, 2)
		if got := u.dataset().Windows.Response; got.From != 0 || got.To < 1.95 || got.To > 2.05 {
			u.fail("the response window is %v", got)
		}
		u.key("ctrl+z")
		u.seesRow("HJ_FP_F2 82 2.5296")
		u.showing("Heat map of trials", "heat")
		u.showing("Licks", "licks")
		u.showing("Spontaneous peaks", "peaks")
		u.click("Sessions")
		u.plot()
		u.look("sessions")
		u.click("Add recordings…")
		fyne.DoAndWait(func() { u.window.take([]string{must(filepath.Abs(realFiles + "/nwb"))}) })
		u.sees("It has been imported before")
		u.click("Import")
		u.sees("so it would count twice")

		u.bring("Cues", "ppd")
		u.choose("Signal", "analog 1")
		u.choose("Event times are in", "seconds")
		u.sees("say how their clocks are aligned")
		u.choose("The clocks", "are the same")
		u.click("Import")
		u.seesRow("137 0.0174")
	}
	stories["real spikes"] = func(u *user) {
		u.bring("Cells", "spikes-mat")
		u.sees("37 files like")
		u.plot()
		u.look("import-mat")
		u.choose("Event times are in", "milliseconds")
		u.sees("37 recordings of 37 cells")
		u.giveSizes(3)
		u.choose("trialType 14 (324) is", "a cue")
		u.choose("trialType 14: followed by", "an outcome")
		u.fill("trialType 14: after", "1.5")
		u.fill("trialType 14: of size", "20")
		u.look("import-spikes")
		u.click("Save as a recipe…")
		u.fill("File name", home("cells"))
		u.sees("Wrote ")

		u.bring("Cells", "spikes-mat")
		fyne.DoAndWait(func() { u.window.take([]string{home("cells.recipe")}) })
		u.sees("37 recordings of 37 cells")
		u.click("Import")
		u.plot()
		u.look("spikes-comparison")
		u.click("Cells")
		u.fill("From (s)", "0.2")
		u.fill("to (s)", "0.6")
		u.fill("Baseline before a cue", "1.5")
		u.choose("Event", "reward")
		u.showing("By trial type", "by-type")
		u.seesRow("Mean of cells −2.8196 −1.8998 −1.3131 8.8964")
		u.showing("Spike raster", "raster")

		u.bring("Summary", "spikes-summary-mat")
		u.click("Import")
		u.seesRow("−3.5768 −3.2884 −2.7648 −1.7588 0.2421 4.4284 8.3242")
	}
	stories["real tables"] = func(u *user) {
		for file, row := range map[string]string{"anova_data": "1,408 7", "binary": "3.1458 0.1643", "science_delay_sim_data": "3.1595 3.3239"} {
			u.bring(file, "trial-table/"+file+".csv")
			u.sees("has no column of times")
			answers := map[bool][]string{true: {"15", "16"}, false: {"25", "51"}}[strings.HasPrefix(file, "science")]
			u.fill("Rate", answers[0])
			u.fill("Event at sample", answers[1])
			u.sees("of 7 animals")
			u.plot()
			u.look("import-trials")
			u.click("Import")
			u.showing("Events side by side", "by-event-"+file)
			if file == "anova_data" {
				u.showing("Response per session", "per-session")
				row = "3.2965 3.3410 2.9842 3.0727 3.4360 3.6740"
			}
			u.seesRow(row)
		}
		for file, row := range map[string]string{
			"choices/data2.csv": "8,800 0 4,421 4,379", "choices/rlddm_data.csv": "0.5697 1.0993", "choices/trials.htsv": "299 75 172 127 158",
			"reaction-times/roitman_rts.csv": "0.032 1,028 0.6420 0.8201",
		} {
			u.bring("Choices", file)
			u.plot()
			u.look("import-choices")
			u.click("Import")
			u.seesRow(row)
			u.plot()
			u.look(strings.Split(filepath.Base(file), ".")[0])
		}
		u.bring("Scans", "fmri")
		u.fill("or seconds apart", "2")
		u.choose("code 1 (96) is", "a cue")
		u.click("Import")
		u.choose("Show", "Overview")
		u.caption("(96 trials)")
		u.look("fmri")

		u.bring("Statistics", "spreadsheet/fig4_DA.xlsx")
		u.sees("statsSummary is a report of statistics")
		u.choose("Leave out a file", "fig4_DA.xlsx#TST")
		u.click("Import")
		u.seesRow("Mean of animals")
	}
	stories["real logs"] = func(u *user) {
		u.bring("Maze", "doric-csv", "spreadsheet/Batch_1 Timestamps MPFC.xlsx")
		u.choose("Signal", "AIn-1 - Dem (AOut-2)")
		u.choose("Control", "AIn-1 - Dem (AOut-1)")
		u.plot()
		u.look("import-doric")
		u.choose("The clocks", "are the same")
		u.sees("14 other recordings left out")
		u.choose("Appetitive In (3) is", "a cue")
		u.click("Import")
		u.caption("11 alone (3 trials)")

		for _, c := range [][3]string{{"raw_photometry.csv", "G0 470 nm", "cue, 240"}, {"2fiberSignal.csv", "column 3 light 2", "cue 58000"}} {
			u.bring("Frames", "neurophotometrics/"+c[0])
			u.choose("Signal", c[1])
			u.click("Type or paste events")
			u.fill("Typed events", c[2])
			u.sees("with 1 of 1 event inside it")
			u.plot()
			u.look("import-typed")
			u.click("Import")
			u.caption("(1 trial)")
		}
		for _, c := range [][3]string{
			{"medpc/example_rat_multipellet", "code 2 (81) is", "ticks of 10 ms"}, {"medpc/S1_RESP_DIST_8", "code 100 (30) is", "ticks of 100 ms"},
			{"medpc/03_W.med", "E (3,220) is", "in seconds"}, {"tdt-index-only", "PAB/ 16 (10) is", "the .tev file, which holds the samples"},
			{"event-csv", "PAB_16 (10) is", "30 events"}, {"bids-events", "parametric gain (86) is", "86 events"},
		} {
			u.bring(c[0][:5], c[0])
			u.sees(c[2])
			u.choose(c[1], "a cue")
			u.plot()
			u.look("import-" + filepath.Base(c[0])[:3])
			u.click("Import")
			u.plot()
			u.look("behaviour-" + filepath.Base(c[0])[:3])
		}
	}
}
