package gui

import (
	"context"
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"crucis/gui/form"
	"crucis/plots"
)

// The story follows docs/tutorial.md, whose pictures are its screenshots.
func TestTheTutorial(t *testing.T) {
	for name, scale := range map[string]int{"light": 1, "dark at scale 2": 2} {
		t.Run(name, func(t *testing.T) {
			d := newScaledDesk(t, scale)
			d.tell("tutorial")
			d.tell("tutorial reopened")
		})
	}
}

func TestKeysAndFaults(t *testing.T) {
	d := newDesk(t)
	d.tell("keys")
	if log := string(must(os.ReadFile(d.home + "/log.txt"))); !strings.Contains(log, "made up") || !strings.Contains(log, "tutorial_test.go") {
		t.Errorf("the log is %q", log)
	}
	if output, err := d.run("crash"); err == nil {
		t.Fatalf("it did not crash: %s", output)
	}
	d.tell("after the crash")
}

func (u *user) focusIsOn(label string) {
	u.until("the focus on "+label, func() (there bool) {
		fyne.DoAndWait(func() {
			entry, typing := u.window.Canvas().Focused().(*form.Entry)
			there = typing && entry.Label == label
		})
		return there
	})
}

func init() {
	stories["tutorial"] = func(u *user) {
		prefix := "tutorial-"
		if os.Getenv("FYNE_SCALE") != "1" {
			prefix = "dark-"
			fyne.DoAndWait(func() { u.window.setAppearance(dark) })
		}
		look := func(name string) {
			u.plot()
			fyne.DoAndWait(func() { u.window.jobs.status.Set("Every change is saved.") }) // without this test's folder
			u.look(prefix + name)
		}
		u.look(prefix + "start")
		u.click("Open the example")
		u.plot()

		u.key("ctrl+d")
		u.fill("Quick entry", "40A+ | 40A+/40B-")
		look("protocol")
		u.click("Predictions")
		u.fill("Learning rate", "0.05")
		look("predictions")
		u.click("Tell models apart")
		u.sees("predicts that")
		look("contrast")
		u.choose("Question", plots.ContrastKinds[2].Label)
		u.sees("80 % power")
		look("power")

		u.click("Simulated overlap cohort")
		u.click("Signal")
		u.fill("Low-pass (Hz)", "5")
		look("signal")
		u.click("Responses")
		u.choose("Show", "Trace around the event")
		look("responses")
		u.click("Simulated overlap cohort against models")
		u.addPanels("Response per trial")
		u.click("Fit and verdict")
		u.click("Fit")
		u.sees("ANCCR fits best")
		look("verdict")
		u.addPanels("Tone", "Reward")
		u.click("Figure")
		look("figure")

		u.click("Simulated overlap cohort")
		u.dragAcross(1, 0.6)
		u.click("Figure")
		u.caption("from 0 to 0.")
	}
	stories["tutorial reopened"] = func(u *user) {
		u.caption("from 0 to 0.")
		u.exportAll("tutorial")
	}
	stories["keys"] = func(u *user) {
		u.key("ctrl+d")
		u.key("ctrl+Next")
		u.sees("Parameters of")
		u.fill("Runs", "7")
		u.key("Tab")
		u.focusIsOn("Seed")
		u.key("Escape", "F2")
		u.write("Mine")
		u.key("Return")
		u.sees("Mine")
		u.key("ctrl+z", "ctrl+shift+z")
		u.sees("Mine")
		u.caption("7 simulated runs")
		u.key("ctrl+c")
		u.sees("Copied")
		u.key("ctrl+e")
		u.focusIsOn("File name")
		u.key("Escape", "ctrl+s")
		u.sees("no need to save")
		u.key("ctrl+shift+Prior", "ctrl+shift+Prior")
		u.sees("Open this experiment")

		fyne.DoAndWait(func() {
			u.window.jobs.start("Failing", func(context.Context, *job) error { panic("made up") }, func(err error) { u.window.report(err) })
		})
		u.sees("Crucis met a fault of its own (made up)")
		u.look("fault")
		u.key("Return")
		fyne.DoAndWait(u.window.saveLog)
		u.fill("File name", home("log"))
		u.sees("Wrote ")

		u.key("F1")
		u.until("the manual", func() bool { return len(fyne.CurrentApp().Driver().AllWindows()) == 2 })
		u.look("manual")
		fyne.DoAndWait(func() { u.window.manual.Show("docs/tutorial.md#2-see-what-each-theory-predicts") })
		u.look("manual-tutorial")
		fyne.DoAndWait(func() { u.window.manual.Show("docs/commands.md") })
		u.look("manual-commands")
		u.xdotool("search", "--name", "^My project", "windowfocus")
	}
	stories["crash"] = func(u *user) {
		u.plot()
		panic("fatal")
	}
	stories["after the crash"] = func(u *user) {
		u.sees("Crucis closed unexpectedly last time")
		u.key("Escape")
		u.click("My project")
		u.caption("7 simulated runs")
	}
}
