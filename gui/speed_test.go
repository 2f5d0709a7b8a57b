package gui

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"crucis/project"
)

// writeCohort saves 10 animals' sessions of 20 minutes at 50 Hz, each with 60 trials.
func writeCohort(b *testing.B, folder string, sessions int) {
	random := rand.New(rand.NewPCG(4, 4))
	for i := range 10 * sessions {
		trace, events := []byte("time,dff\n"), "time,event\n"
		cue := -20.0
		for k, clock := 0, random.Float64()/100; k < 60_000; k++ {
			now := float64(k)/50 + clock
			if k%1000 == 0 {
				cue = now + 3 + 10*random.Float64()
				events += fmt.Sprintf("%.3f,tone\n%.3f,reward\n", cue, cue+2)
			}
			y := random.NormFloat64() + 3*math.Exp(-math.Abs(now-cue-0.3)*4)
			trace = append(strconv.AppendFloat(append(strconv.AppendFloat(trace, now, 'f', 6, 64), ','), y, 'f', 3, 64), '\n')
		}
		for kind, text := range map[string][]byte{"signal": trace, "events": []byte(events)} {
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("m%d_day%d_%s.csv", i%10, 1+i/10, kind)), text, 0o600); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// BenchmarkWindow takes a cohort of the usual size, and one ten times that, through the real window.
// For each step it logs the time to the finished picture, which includes the clicks, and the longest that the window did not answer.
func BenchmarkWindow(b *testing.B) {
	for _, sessions := range []int{11, 110} {
		b.Run(fmt.Sprint(10*sessions, "-sessions"), func(b *testing.B) {
			d := newDesk(b)
			if err := os.Mkdir(filepath.Join(d.home, "cohort"), 0o750); err != nil {
				b.Fatal(err)
			}
			writeCohort(b, filepath.Join(d.home, "cohort"), sessions)
			fmt.Print(d.tell("timed"))
			path, start := filepath.Join(d.home, "Crucis", "My project.crucis"), time.Now()
			p := must(project.Open(path))
			b.ReportMetric(float64(time.Since(start).Milliseconds()), "ms-to-open")
			b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "MB")
			if err := p.Close(); err != nil {
				b.Fatal(err)
			}
		})
	}
}

// cpuSeconds is the time that this process has computed, on Linux.
func cpuSeconds() float64 {
	text, _ := os.ReadFile("/proc/self/stat")
	if fields := strings.Fields(string(text)); len(fields) > 14 {
		return float64(must(strconv.Atoi(fields[13]))+must(strconv.Atoi(fields[14]))) / 100
	}
	return math.NaN()
}

func init() {
	stories["timed"] = func(u *user) {
		var longest atomic.Int64
		var resting atomic.Bool
		patience = 150 * time.Second
		go func() {
			for ; !resting.Load(); time.Sleep(5 * time.Millisecond) {
				asked := time.Now()
				fyne.DoAndWait(func() {})
				longest.Store(max(longest.Load(), time.Since(asked).Milliseconds()))
			}
		}()
		step := func(name string, act func()) {
			longest.Store(0)
			start := time.Now()
			act()
			u.plot()
			fmt.Printf("%-28s %6.1f s, blocked %4d ms\n", name, time.Since(start).Seconds(), longest.Load())
		}
		step("open a published design", func() { u.addPublished("test 8") })
		step("change a parameter", func() { u.fill("Prospective weight", "0.3") })
		step("its protocol", func() { u.click("Protocol") })
		step("tell models apart", func() { u.click("Tell models apart") })
		step("read the cohort", func() {
			fyne.DoAndWait(func() { u.window.take([]string{home("cohort")}) })
			u.sees("of 10 animals")
		})
		step("import it, with the overlay", func() {
			u.click("Import")
			u.sees("Fit and verdict")
		})
		step("move a model's parameter", func() { u.fill("Prospective weight", "0.4") })
		step("add to a figure", func() { u.addPanels() })
		step("open the dataset", func() { u.click("Recordings") })
		step("change a window", func() { u.fill("to (s)", "0.8") })
		step("list the sessions", func() { u.click("Sessions") })
		step("scroll the list", func() {
			u.point(u.reach("the list", 0, func(o fyne.CanvasObject) bool { return wordsOn(o) == "5" }), "click", "--repeat", "90", "--delay", "5", "5")
			u.sees("110")
		})
		step("relabel one", func() { u.fill("Session", "first") })
		step("undo", func() { u.key("ctrl+z") })
		step("show the figure", func() { u.click("Figure") })
		step("retitle a panel", func() { u.fill("Title", "Learning") })
		step("save a copy", func() {
			u.key("ctrl+shift+s")
			u.fill("File name", home("copy"))
			u.sees("Wrote ")
		})
		u.fill("Title", "Idle, with the cursor in an entry")
		u.plot()
		resting.Store(true)
		time.Sleep(3 * time.Second)
		before := cpuSeconds()
		time.Sleep(10 * time.Second)
		fmt.Printf("idle: %.1f %% of a core\n", 10*(cpuSeconds()-before))
	}
}
