package gui

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"crucis/core/design"
	"crucis/core/model/td"
	"crucis/core/signal"
	"crucis/core/simulate"
	"crucis/project"
)

func home(name string) string { return filepath.Join(os.Getenv("HOME"), name) }

// writeMouse saves a simulated recording as a German spreadsheet would, with its
// events in milliseconds, and returns its response to the first reward.
func writeMouse(t *testing.T, folder string, animal uint64) float64 {
	t.Helper()
	group := design.Blank().Groups[0].Resized(map[string]int{"training": 40})
	session := must(simulate.Record(t.Context(), group, td.Microstimulus, 7, animal, 0))
	trace, events := "Photometry export\n\nZeit;dFF\n", "when,what\n"
	var rows strings.Builder
	for i, time := range session.Signal.Times {
		rows.WriteString(strings.ReplaceAll(fmt.Sprintf("%v;%v\n", time, session.Signal.Values[i]), ".", ","))
	}
	for _, e := range session.Events {
		for _, time := range e.Times {
			events += fmt.Sprintf("%.0f,%s\n%.0f,lick\n", 1000*time, e.Name, 1000*time+300)
		}
	}
	for name, text := range map[string]string{"signal": trace + rows.String(), "events": events} {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("m%d-%s.csv", animal, name)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return must(signal.DefaultWindows.Of(&session.Signal, session.Events[1].Times[0], session.Events[1].Times[0]))
}

func TestTheMainJobInTheRealWindow(t *testing.T) {
	d := newDesk(t)
	first := (writeMouse(t, d.home, 1) + writeMouse(t, d.home, 2)) / 2
	if err := os.WriteFile(filepath.Join(d.home, "notes.txt"), []byte("PK\x03\x04\x00\x00 not a table"), 0o600); err != nil {
		t.Fatal(err)
	}
	read := func(name string) []byte { return must(os.ReadFile(filepath.Join(d.home, name))) }
	d.tell("first day")

	if pdf := read("overlay.pdf"); !bytes.HasPrefix(pdf, []byte("%PDF")) || !bytes.Contains(pdf, []byte("/FontFile2")) {
		t.Error("the PDF has no embedded font")
	}
	if svg := string(read("overlay.svg")); !strings.Contains(svg, ">Reward number<") || !strings.Contains(svg, "n = 2 animals") {
		t.Error("the SVG lacks its axis label or its caption")
	}
	if size := must(png.DecodeConfig(bytes.NewReader(read("overlay.png")))); size.Width != 2161 {
		t.Errorf("the PNG is %d pixels wide, want 183 mm at 300 dpi", size.Width)
	}
	rows := must(csv.NewReader(bytes.NewReader(read("overlay.csv"))).ReadAll())
	if got := must(strconv.ParseFloat(rows[1][5], 64)); len(rows) != 1+4*40 || rows[1][1] != "Observed" || math.Abs(got-first) > 1e-9 {
		t.Errorf("the numbers have %d rows and begin %v; want 161 rows and an observed %v", len(rows), rows[1], first)
	}

	if files := must(os.ReadDir(filepath.Join(d.home, "Crucis"))); len(files) != 1 {
		t.Fatalf("the project left %v, want one file", files)
	}
	d.tell("next day")
	if !bytes.Equal(read("overlay.csv"), read("again.csv")) {
		t.Error("the reopened project gives other numbers")
	}
	p := must(project.Open(filepath.Join(d.home, "Crucis", "My project.crucis")))
	items := p.Items()
	if err := p.Close(); err != nil || len(items) != 4 {
		t.Fatalf("the project has %d items (%v), want 4", len(items), err)
	}
	protocol := items[0].Design.Protocol
	if count := protocol.Groups[0].Phases[0].Streams[0].Count(); count != 50 || protocol.Settings["anccr"]["w"] != "0.4" {
		t.Errorf("the design has %d trials and settings %v; want 50 and w = 0.4", count, protocol.Settings)
	}
	if animals := items[1].Dataset.Animals(); !slices.Equal(animals, []string{"m1", "m2"}) {
		t.Errorf("the dataset has %v", animals)
	}
}

func init() {
	stories["first day"] = func(u *user) {
		u.look("start")
		predict(u)
		importMice(u)
		u.choose("Event", "reward")
		u.caption("n = 2 animals (80 trials)")
		u.sees("cannot decide between the models")
		u.look("comparison")
		u.choose("Animal", "m2")
		u.caption("m2 alone (40 trials)")
		u.choose("Animal", "all animals")
		u.choose("Show", "Response per trial")
		for _, name := range []string{"overlay", "overlay.svg", "overlay.png", "overlay.csv"} {
			u.plot()
			u.click("Export…")
			u.look("export")
			u.fill("File name", name)
			u.sees("Wrote " + home(name))
		}
		u.click("Add to figure…")
		u.click("Add and open")
		u.plot()
		u.look("figure")
		u.click("Recordings")
		u.click("Signal")
		u.plot()
		u.look("dataset")
		u.click("Recordings against models")
	}
	stories["next day"] = func(u *user) {
		u.caption("n = 2 animals (80 trials)")
		u.click("Recordings")
		u.click("Delete")
		u.click("Delete all")
		u.sees("brings it back")
		u.key("ctrl+z")
		u.click("Figure")
		u.plot()
		u.key("ctrl+e")
		u.fill("File name", "again.csv")
		u.sees("Wrote ")
	}
}

func predict(u *user) {
	u.click("Start from a published experiment")
	u.fill("Search", "test 2 previous")
	u.look("library")
	u.click("Open this experiment")
	u.caption("100 simulated runs")

	// The window answers while a long job runs, and Stop stops it.
	u.fill("Runs", "100000")
	u.click("Stop")
	u.sees("Stopped. Run again")
	u.fill("Runs", "100")

	slider := u.reach("a slider", 0, func(o fyne.CanvasObject) bool { _, ok := o.(*dial); return ok })
	u.point(slider, "mousedown", "1")
	u.point(slider.AddXY(20, 0))
	u.point(slider.AddXY(40, 0), "mouseup", "1")
	u.caption("Changed for ANCCR: alpha = ")
	u.key("ctrl+z")
	u.fill("Prospective weight", "0,4")
	u.fill("Causal threshold", "high")
	u.sees("Must be a number from 0 to 10")
	u.caption("Changed for ANCCR: w = 0.4.")
	u.look("predictions")

	u.click("Protocol")
	u.fill("Per session", "50")
	u.caption("about 400 trials")
	u.fill("Mean (s)", "-3")
	u.sees("An exponential's mean must be above 0")
	u.look("protocol")
	u.key("ctrl+z")
	u.caption("every 12 s")
}

func importMice(u *user) {
	u.key("ctrl+i")
	u.click("Choose files…")
	u.click("Tick all")
	u.look("picker")
	u.click("Add")
	u.sees("notes.txt is not a text table")
	u.sees("check the time unit")
	u.look("import-problem")
	u.choose("Event times are in", "milliseconds")
	u.sees("with 160 of 160 events inside it")
	u.choose("A (80) is", "a cue")
	u.fill("Unit of the signal", "dF/F, %")
	u.look("import")
	u.click("Import")
}

func TestTheExampleIsOneClickAway(t *testing.T) { newDesk(t).tell("example") }

func init() {
	stories["example"] = func(u *user) {
		u.click("Open the example")
		u.caption("These data are simulated")
		u.look("example")

		view := u.plot()
		at := u.reach("the plot", 0, func(o fyne.CanvasObject) bool { return o == view })
		u.point(at, "click", "--repeat", "3", "4")
		zoomed := func() (narrowed bool) {
			fyne.DoAndWait(func() { narrowed = view.Figure().Panels[1].X.Max != 0 })
			return narrowed
		}
		u.until("the zoom", zoomed)
		u.plot()
		u.point(at.AddXY(5, 5))
		u.sees(" at ")
		u.look("zoomed")
		u.point(at, "click", "--repeat", "2", "--delay", "60", "1")
		u.until("the zoom to end", func() bool { return !zoomed() })

		u.click("Fit to data")
		u.until("the fitted sensor", func() (fitted bool) {
			fyne.DoAndWait(func() { fitted = u.window.page.editor.valid.Comparison.Replay.Sensor != signal.DefaultSensor })
			return fitted
		})

		// Dropped files reach the window as paths.
		path := home("dropped.yaml")
		if err := project.WriteDesign(path, design.Blank()); err != nil {
			u.fail("%v", err)
		}
		fyne.DoAndWait(func() { u.window.take([]string{path}) })
		u.sees("New design")
		u.caption("simulated runs")
	}
}

const recordings = realFiles + "/plain-csv"

func TestRealMiceInTheRealWindow(t *testing.T) {
	if !exists(recordings) {
		t.Skip("the real recordings are not beside this checkout")
	}
	newDesk(t).tell("real mice")
}

func init() {
	stories["real mice"] = func(u *user) {
		u.click("Import recordings")
		u.click("Choose files…")
		u.fill("Path", must(filepath.Abs(recordings)))
		u.click("Take this whole folder")
		u.click("Import")
		u.caption("n = 2 animals (200 trials)")
		u.seesRow("F1 100 0.2898 0.078 −0.013 0.1444 −0.152 1.0287 0.040 0.9535 0.063")
		u.seesRow("F2 100 2.0281 −0.270 0.083 0.1442 −0.198 1.0296 −0.061 0.9530 0.193")
		u.sees("2 animals with one session each cannot decide")
		u.look("real-mice")

		u.click("Recordings")
		u.click("Readouts")
		u.click("Add a readout")
		u.choose("Statistic", "Correlation with trial number")
		u.sees("−0.2700")
		u.look("dataset-readouts")
		u.click("Recordings against models")
		u.choose("Show", "Readouts")
		u.caption("Mean ± SEM across 2 animals")
		u.look("comparison-readouts")
	}
}
