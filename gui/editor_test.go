package gui

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/library"
	"crucis/core/simulate"
	"crucis/project"
	"crucis/project/importer"
)

func TestDesignsAreBuiltWithMouseAndKeyboard(t *testing.T) {
	d := newDesk(t)
	d.tell("editor")

	// What was built by hand is the library's Test 11, to the last digit.
	built, shipped := must(project.ReadDesign(filepath.Join(d.home, "built.yaml"))), must(library.Find("jeong-test-11"))
	headline := func(d *design.Design, group string) float64 {
		job := &simulate.Job{Design: d, Models: []string{"td-csc"}, Runs: 3, Seed: 1, Group: group, Readouts: d.Readouts[:1]}
		return must(simulate.Predict(t.Context(), job, nil))[0].Groups[0].Readouts[0].Mean()
	}
	for _, group := range []string{"inhibited", "control"} {
		if got, want := headline(built, group), headline(shipped, group); got != want {
			t.Errorf("%s: the built design gives %v and the library's %v", group, got, want)
		}
	}

	schedule := filepath.Join(d.home, "rig.csv")
	log, _, err := importer.OpenLog(schedule)
	if err != nil || !bytes.Contains(must(os.ReadFile(schedule)), []byte("time_in_session")) {
		t.Fatalf("the rig's schedule is unreadable or has no session times: %v", err)
	}
	counts, sizes := map[string]int{}, []float64{}
	for _, e := range log.Events {
		counts[log.Types[e.Type].String()]++
		if log.Kind(&e) == eventlog.Outcome && !slices.Contains(sizes, e.Magnitude) {
			sizes = append(sizes, e.Magnitude)
		}
	}
	if slices.Sort(sizes); counts["tone"] != 100 || counts["B"] != 60 || counts["X"] != 40 || counts["reward"] <= 100 || !slices.Equal(sizes, []float64{0.5, 1, 2}) {
		t.Errorf("the schedule has events %v of sizes %v", counts, sizes)
	}
}

func init() {
	stories["editor"] = func(u *user) {
		buildTest11(u)
		showEveryView(u)
		buildOwnDesign(u)
		u.click("Scoreboard")
		u.fill("Runs", "5")
		u.sees("Above 0, as in the animals")
		u.sees("Not run in the paper")
		u.look("scoreboard")
	}
}

func buildTest11(u *user) {
	u.click("Design an experiment")
	u.look("new-design")
	u.fill("Quick entry", "100+ | 50(CS1)>(CS2)+")
	u.click("training")
	u.fill("Group", "control")
	u.fill("Phase", "random rewards")
	u.choose("Interval", "exponential")
	u.fill("Mean (s)", "12")
	u.fill("Pause (s)", "0")
	u.click("phase 2")
	u.fill("Phase", "conditioning")
	u.fill("Sessions", "8")
	u.choose("Interval", "exp., clipped")
	u.fill("Mean (s)", "60")
	u.fillNth("Delay (s)", 0, "1.5")
	u.fillNth("Delay (s)", 1, "1.5")
	u.click("Group, as a copy of this one")
	u.fill("Group", "inhibited")
	u.click("Stimulation or inhibition")
	u.choose("At", "CS2")
	u.fillNth("Lasts (s)", -1, "1.5")
	u.fill("Level", "-0.6")
	u.plot()
	u.look("stimulation")
	u.click("Readouts")
	u.fill("Name", "Trained CS1 response")
	u.fill("Trials", "last 101")
	u.sees("inhibited")
	u.plot()
	u.look("readouts")
	u.click("Protocol")
	u.click("Save design file…")
	u.fill("File name", "built")
	u.sees("Wrote ")
}

func showEveryView(u *user) {
	u.click("Predictions")
	u.fill("Runs", "10")
	u.choose("Group", "inhibited")
	for _, view := range []string{"Response per trial", "By previous interval", "Trace around the event", "Heat map of trials", "Readouts", "Causal map"} {
		u.choose("Show", view)
		u.caption("10 simulated runs")
		u.look("view-" + strings.ToLower(strings.Fields(view)[0]))
	}
	u.choose("Show", "Sweep")
	u.sees("Choose something to vary")
	u.choose("Vary", "conditioning, laser: level")
	u.caption("at each setting")
	u.look("view-sweep")
	u.choose("And also", "TD serial compound: Learning rate (α)")
	u.caption("at each setting")
	u.look("view-sweep-two")
}

func buildOwnDesign(u *user) {
	u.key("ctrl+d")
	u.fill("Quick entry", "60A+/60B- | 40AX?")
	u.sees(`Cannot read "40AX?"`)
	u.fill("Quick entry", "60A+/60B- | 40AX+")
	u.click("training")
	u.fill("Name", "tone")
	u.choose("Size", "from a list")
	u.fill("Values", "0,5 2")
	u.click("phase 2")
	u.fill("Name", "tone")
	u.click("Background rewards")
	u.clickNth("Exclusion window", -1)
	u.fillNth("Probability", 2, "1.5")
	u.sees("Must be from 0 to 1")
	u.look("own-design")
	u.fillNth("Probability", 2, "1")
	u.click("Schedule for a rig…")
	u.fill("File name", "rig")
	u.sees("Wrote ")
	u.click("Notes and preset")
	u.click("This design has such a preset")
	u.click("ANCCR")
	u.fill("training", "500")
	u.look("preset")
	u.click("Predictions")
	u.click("Reproduce the paper (as published)")
	u.caption("ANCCR 540;")
}

func TestTheOtherTheoriesInTheRealWindow(t *testing.T) {
	d := newDesk(t)
	d.tell("theories")
	if events := must(os.ReadFile(filepath.Join(d.home, "scan", "sub-01_task-crucis_run-01_events.tsv"))); bytes.Count(events, []byte("\n")) != 1+280+200 {
		t.Errorf("the BIDS file has %d lines", bytes.Count(events, []byte("\n")))
	}
}

func init() {
	stories["theories"] = func(u *user) {
		show := func(search, caption string) {
			u.click("Published experiments")
			u.fill("Search", search)
			u.click("Open this experiment")
			u.caption(caption)
			u.look(strings.ReplaceAll(search, " ", "-"))
		}
		show("sizes dabney", "Classical TD: Spearman")
		show("probabilities dabney", "odour 50")
		show("cohen", "three patterns")
		show("actor critic", "its own choices")
		show("causal map", "Net contingency")
		show("peixoto", "held-out trials")
		show("dots speed", "2,000 choices")
		u.click("Protocol")
		u.fill("Shown for", "0.5")
		u.look("dots-protocol")
		show("scanner", "HRF")
		u.click("BIDS and FSL files…")
		u.fill("File name", "scan")
		u.sees("Wrote ")

		u.key("ctrl+d")
		u.click("Choice")
		u.click("Reversal")
		u.click("Group, as a copy of this one")
		u.choose("Yoked to", "all")
		u.sees("chooses nothing itself")
		u.clickNth("reversal", 0)
		u.caption("if choices are random")
		u.fillNth("Probability", -1, "0.9")
		u.look("choice-protocol")
		u.click("Predictions")
		u.click("All 11 models…")
		u.click("Actor-critic")
		u.click("Drift diffusion")
		u.choose("Show", "Choices and values")
		u.caption("100 simulated runs")
		u.look("choices")
	}
}
