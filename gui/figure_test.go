package gui

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"crucis/gui/form"
	"crucis/plots"
	"crucis/project/batch"
)

func TestComposingAFigureInTheRealWindow(t *testing.T) {
	d := newDesk(t)
	d.tell("figure")
	var notes bytes.Buffer
	out := filepath.Join(d.home, "out")
	if batch.Main(t.Context(), []string{"export", filepath.Join(d.home, "Crucis", "Example.crucis"), "--out", out}, batch.Console{Out: &notes, Err: &notes}) != 0 {
		t.Fatal(&notes)
	}
	for _, ending := range []string{".csv", " for Prism.csv", ".svg", ".png", ".tiff", " methods.txt"} {
		if !bytes.Equal(must(os.ReadFile(filepath.Join(d.home, "mine"+ending))), must(os.ReadFile(filepath.Join(out, "Figure"+ending)))) {
			t.Errorf("the command and the window differ in %q", ending)
		}
	}
}

func TestAFigureOfRealRecordings(t *testing.T) {
	if !exists(realFiles) {
		t.Skip("the real recordings are not beside this checkout")
	}
	newDesk(t).tell("real figure")
}

// addPanels adds the plot to the latest figure, without the named panels.
func (u *user) addPanels(without ...string) {
	u.plot()
	u.click("Add to figure…")
	for _, name := range without {
		u.click(name)
	}
	u.look("add-to-figure")
	u.click("Add")
	u.sees("now has")
}

func (u *user) exportAll(name string) {
	u.plot()
	u.click("Export…")
	u.choose("Format", "All of these")
	u.fill("File name", home(name))
	u.sees("Wrote " + home(name))
	for _, ending := range []string{".pdf", ".svg", ".png", ".tiff", ".xlsx", " for Prism.csv", " methods.txt"} {
		u.keep(name + ending)
	}
}

// figureIs waits for the figure on the page to pass a test.
func (u *user) figureIs(what string, test func(*plots.Figure) bool) {
	u.until(what, func() (passed bool) {
		view := u.plot()
		fyne.DoAndWait(func() { passed = view.Figure() != nil && test(view.Figure()) })
		return passed
	})
}

func init() {
	stories["figure"] = func(u *user) {
		u.click("Open the example")
		u.addPanels("By previous interval")
		u.click("Example: a tone that predicts reward")
		u.click("Protocol")
		u.addPanels("A stretch of a session, as one animal might get it")
		u.click("Figure")
		u.fill("Title", "=1+1 <b>&")
		u.click("Earlier")
		u.figureIs("the move", func(f *plots.Figure) bool { return f.Panels[1].Title == "=1+1 <b>&" && f.Panels[1].Letter == "B" })
		u.key("ctrl+z")
		u.figureIs("the undo", func(f *plots.Figure) bool { return f.Panels[2].Title == "=1+1 <b>&" })
		u.choose("Panel (or click it on the page)", "A  Response per trial")
		u.fill("Vertical: to", "5")
		u.clickNth("Log", 0)
		u.figureIs("the axes", func(f *plots.Figure) bool { return f.Panels[0].Y.Max == 5 && f.Panels[0].X.Log })
		u.click("Copy numbers")
		u.sees("Copied")
		var copied string
		var before float64
		fyne.DoAndWait(func() { copied = fyne.CurrentApp().Clipboard().Content() })
		if !strings.Contains(copied, "\tSimulated recording\tSEM\tN\tANCCR") {
			u.fail("the clipboard has %.200q", copied)
		}
		u.click("Colours and lines")
		u.choose("ANCCR: Colour", "pink")
		u.choose("ANCCR: Line", "dotted")
		u.figureIs("the colour", func(f *plots.Figure) bool {
			before = f.Panels[0].Series[0].Y[0]
			return f.Panels[0].Series[1].Pen.Colour.R == 0xCC
		})
		u.look("figure-lines")

		u.click("Simulated mice")
		u.fill("to (s)", "0.5")
		u.click("Figure")
		u.figureIs("the new window", func(f *plots.Figure) bool { return f.Panels[0].Series[0].Y[0] != before })
		u.click("Caption and methods")
		u.sees("the mean from 0 to 0.5 s")
		u.sees("Ludvig, Sutton and Kehoe")
		u.look("figure-words")
		u.exportAll("mine")
		tryOtherPages(u)
	}
	stories["real figure"] = func(u *user) {
		u.addPublished("test 2 previous")
		u.click("Protocol")
		u.addPanels("One trial of each type")
		u.click("Predictions")
		u.choose("Show", "By previous interval")
		u.addPanels()
		u.choose("Show", "Readouts")
		u.addPanels("The same, without rewards that share a bin")

		u.bring("Mice", "nwb")
		u.click("Import")
		u.choose("Show", "Trace around the event")
		u.addPanels()
		u.click("Mice")
		u.choose("Show", "Heat map of trials")
		u.addPanels()
		u.choose("Show", "Licks")
		u.addPanels("Mean rate", "Reward")

		u.bring("Cues", "ppd")
		u.choose("Signal", "analog 1")
		u.choose("Event times are in", "seconds")
		u.choose("The clocks", "are the same")
		u.click("Import")
		u.click("Cues")
		u.click("Signal")
		u.addPanels("reward_cue_times")

		u.click("Figure")
		u.plot()
		u.look("real-figure-added")
		u.choose("Panel (or click it on the page)", "A  A stretch of a session, as one animal might get it")
		u.fill("Columns", "3")
		u.fill("Row height", "0.45")
		u.fill("Title", "Random rewards of 3 µl; ANCCR with α = 0.02")
		u.plot()
		u.look("real-figure")
		u.exportAll("double")
		u.click("Page")
		u.choose("Size", "Single column, 89 mm wide")
		u.click("Leave the caption off")
		u.exportAll("single")
		u.click("Greyscale")
		u.click("Enlarge")
		u.plot()
		u.look("real-figure-grey")
	}
}

// tryOtherPages works on a copy of the figure, and exports the whole project.
func tryOtherPages(u *user) {
	u.click("Duplicate")
	u.click("Panels")
	view := u.plot()
	u.point(u.reach("the page", 0, func(o fyne.CanvasObject) bool { return o == view }).SubtractXY(0, 30), "click", "1")
	u.until("the second panel's form", func() bool {
		return u.all(func(o fyne.CanvasObject) bool {
			entry, ok := o.(*form.Entry)
			return ok && entry.Label == "Title" && entry.Text == "Trace around the event"
		}) != nil
	})
	u.click("Page")
	for _, size := range []string{"Slide, 254", "Poster, 420"} {
		u.choose("Size", size+" mm wide")
		u.sees(size + " × ")
		u.plot()
		u.look("figure-" + size[:5])
	}
	u.click("Panels")
	for _, left := range []int{2, 1} {
		u.click("Remove")
		u.figureIs("the removal", func(f *plots.Figure) bool { return len(f.Panels) == left })
	}
	u.click("Remove")
	u.sees("has no panel yet")
	u.look("figure-empty")
	u.key("ctrl+z")
	u.plot()
	fyne.DoAndWait(u.window.exportProject)
	u.fill("File name", home("everything"))
	u.sees("Wrote " + home("everything"))
	if !exists(home("everything/Figure.pdf")) {
		u.fail("the project's export lacks the figure")
	}
}
