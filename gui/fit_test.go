package gui

import (
	"testing"

	"fyne.io/fyne/v2"

	"crucis/project"
)

func TestFittingTheExampleInTheRealWindow(t *testing.T) { newDesk(t).tell("fit") }

func TestFittingRealDataInTheRealWindow(t *testing.T) {
	if !exists(realFiles) {
		t.Skip("the real recordings are not beside this checkout")
	}
	newDesk(t).tell("real fits")
}

// fits presses Fit, with a small budget if that is asked for, and waits for the verdict.
func (u *user) fits(quickly bool, verdict, picture string) {
	if u.click("Fit and verdict"); quickly {
		u.fill("Starts", "1")
		u.fill("Evaluations of each", "40")
	}
	u.click("Fit")
	u.sees(verdict)
	u.plot()
	u.look(picture)
}

func (u *user) addPublished(search string) {
	u.click("Published experiments")
	u.fill("Search", search)
	u.click("Open this experiment")
	u.plot()
}

func init() {
	stories["fit"] = func(u *user) {
		u.click("Open the example")
		u.plot()
		u.click("Simulated overlap cohort against models")
		u.caption("The first recording is session 4")
		u.click("Link")
		u.plot()
		u.look("link")
		u.click("Fit and verdict")
		u.sees("press Fit")
		u.look("fit-before")
		u.fits(true, "ANCCR fits best", "verdict")
		u.showing("Parameters", "parameters")
		u.click("Overlay")
		u.caption("fitted for that animal")
		u.look("fitted")
		u.click("Residuals")
		u.plot()
		u.look("residuals")
		u.showing("Observed against predicted", "agreement")
		u.showing("Readouts", "fitted-readouts")
	}
	stories["real fits"] = func(u *user) {
		u.bring("Mice", "nwb")
		u.click("Import")
		u.fits(false, "a test takes at least 6 animals", "fit-mice")

		u.addPublished("test 4 longer")
		u.bring("Delay", "trial-table/science_delay_sim_data.csv")
		u.fill("Rate", "15")
		u.fill("Event at sample", "16")
		u.sees("of 7 animals")
		u.click("Import")
		u.click("Compare with models")
		u.sees("the models need a schedule")
		u.choose("The design that was run", "Test 4: a longer cue")
		u.fill("Sessions before", "11")
		u.look("link-delay")
		for _, event := range u.compared().Roles.Types() {
			u.choose(event.Name+" is", "CS+")
		}
		u.caption("supplies the schedule")
		u.look("linked-delay")
		u.fits(true, "No model beats the trend", "fit-delay")

		u.bring("Bandit", "choices/data2.csv")
		u.click("Import")
		u.choose("Each name is one", "participant")
		u.click("Compare with models")
		u.fits(true, "Rescorla-Wagner fits best", "fit-bandit")

		u.bring("Dots", "reaction-times")
		u.click("Import")
		u.click("Compare with models")
		u.fits(false, "Drift diffusion does better than the trend in 0 of 2", "fit-dots")
		u.showing("Parameters", "fit-dots-parameters")

		u.bring("Scans", "fmri")
		u.fill("or seconds apart", "2")
		for _, code := range "123456" {
			u.choose("code "+string(code)+" (96) is", "an outcome")
		}
		u.click("Import")
		u.seesRow("5.80 3,360 0.91")
		u.plot()
		u.look("scans")
		u.fits(false, "These data cannot tell", "fit-scans")

		u.bring("Cells", "spikes-mat")
		u.choose("Event times are in", "milliseconds")
		u.sees("37 recordings of 37 cells")
		u.giveSizes(7)
		u.click("Import")
		u.plot()
		u.click("Cells")
		u.fill("From (s)", "0.2")
		u.fill("to (s)", "0.6")
		u.click("Cells against models")
		u.click("Link")
		u.fill("Sessions before", "10")
		u.choose("Show", "Single cells")
		u.sees("Reversal points from two halves")
		u.plot()
		u.look("fit-cells")
	}
}

func (u *user) compared() (d *project.Dataset) {
	fyne.DoAndWait(func() {
		source, _ := u.window.project.Item(u.window.page.editor.valid.Comparison.Dataset)
		d = source.Dataset
	})
	return d
}

// giveSizes makes so many of the spike files' uncued trial types rewards of their sizes.
func (u *user) giveSizes(n int) {
	for i, size := range []string{"0.1", "0.3", "1.2", "2.5", "5", "10", "20"}[:n] {
		event := "trialType " + string(rune('1'+i))
		u.choose(event+" (", "an outcome")
		u.fill(event+": called", "reward")
		u.fill(event+": of size", size)
	}
}
