package project

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/plots"
	"crucis/project/importer"
)

// saveSession writes raw photometry in which each reward, every 30 s, raises the signal by so many per cent 0.4 s later.
func saveSession(t testing.TB, path string, rate, seconds, size float64) {
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(filepath.Base(path)))), 1))
	signal, events := []byte("time,green,violet\n"), []byte("time,event\n")
	for i := 0.0; i < rate*seconds; i++ {
		time, moved := i/rate, 0.02*math.Sin(1.7*i/rate)+1e-4*random.NormFloat64()
		response := size / 100 * math.Exp(-math.Pow((math.Mod(time, 30)-15.4)/0.15, 2)/2)
		signal = fmt.Appendf(signal, "%.4f,%.6f,%.6f\n", time, (2+math.Exp(-time/900))*(1+response)+moved, 1+math.Exp(-time/500)+moved)
	}
	for time := 15.0; time < seconds-10; time += 30 {
		events = fmt.Appendf(events, "%v,tone\n%v,reward\n%v,lick\n%v,lick\n%v,lick\n", time-3, time, time-1, time+0.2, time+0.4)
	}
	check(t, os.WriteFile(path+"_signal.csv", signal, 0o600))
	check(t, os.WriteFile(path+"_events.csv", events, 0o600))
}

func greenOverViolet(_ *importer.File, m *importer.Mapping) {
	if m.Layout == importer.Samples {
		m.Signal, m.Control = "green", "violet"
	}
}

func TestFirstAndLastTrialsOfALongRecordingPeakAtOneLag(t *testing.T) {
	folder := t.TempDir()
	saveSession(t, filepath.Join(folder, "m"), 20.4992, 7200, 5)
	r := bring(t, importer.Clock{}, greenOverViolet, folder)
	heat := r.show(plots.OverlayView{Kind: plots.HeatMap, Event: "reward"}).Figure.Panels[0].Heat
	for row := range slices.Chunk(heat.Values, len(heat.X)) {
		if peak := floats.MaxIdx(row); math.Abs(heat.X[peak]-0.4) > 0.021 || math.Abs(row[peak]-5) > 0.15 {
			t.Fatalf("a row peaks at %v s with %v %%, want 0.4 s and 5 %%", heat.X[peak], row[peak])
		}
	}
}

// twoGroups has three animals in each, with three sessions in which the response grows by 1 % a session.
func twoGroups(t *testing.T) *brought {
	folder := t.TempDir()
	for i := range 18 {
		saveSession(t, filepath.Join(folder, fmt.Sprintf("sub-%d_ses-%d", i/3, i%3+1)), 20, 300, float64(i/3+i%3+1))
	}
	r := bring(t, importer.Clock{}, greenOverViolet, folder)
	for i := range r.Sessions {
		r.Sessions[i].Group = []string{"low", "high"}[i/9]
	}
	r.Windows.Measure = subject.Peak
	return r
}

func TestEveryViewOfAGroupedCohort(t *testing.T) {
	r := twoGroups(t)
	r.has(plots.OverlayView{Kind: plots.PerSession, Event: "reward", Group: "high"}, 0, "Mean of animals 5 6 7")
	r.has(plots.OverlayView{Kind: plots.PerSession, Event: "tone", Reads: subject.AnticipatoryRate}, 3, "Mean of animals 0.333 0.333 0.333")
	r.has(plots.OverlayView{Kind: plots.Licks}, 1, "0 90 60 30 1.5 0.1 10.0")
	r.has(plots.OverlayView{Kind: plots.Around, Event: recording.ConsummatoryBout, Animal: "0"}, 0, "0 30 2 ")
	r.Readouts = []readout.Readout{
		{Name: "Level", Statistic: readout.Level, Of: readout.Selection{Event: "reward", Sessions: "last 1"}},
		{Name: "Growth", Statistic: readout.SessionSlope, Of: readout.Selection{Event: "reward"}},
	}
	r.has(plots.OverlayView{Kind: plots.Readouts}, 0, "0 3 1 | 1 4 1")
	// Means of 4 and 7, each with an SD of 1 over 3 animals, give t = 3.67.
	if notes := strings.Join(r.show(r.View).Notes, "\n"); !strings.Contains(notes, "Level, high against low: t(4) = 3.67, p = 0.021") {
		t.Error(notes)
	}
	for _, kind := range r.Kinds() {
		if kind.Name != plots.Cells && kind.Name != plots.Regressors {
			r.show(plots.OverlayView{Kind: kind.Name}).Figure.Image(plots.Page{Width: 500, Height: 400}, 72, plots.Print(8))
		}
	}
}

func TestExcludedSpansAreCountedAndRecipesCarryTheSettings(t *testing.T) {
	r := twoGroups(t)
	r.Sessions[1].Excluded = []subject.Window{{From: 40, To: 80}}
	if notes := r.show(overview).Notes; !slices.Contains(notes, "0: 2 events of reward left out because a window reaches into a span that is excluded or was not recorded.") {
		t.Error(notes)
	}
	path := filepath.Join(t.TempDir(), "lab"+RecipeEnding)
	check(t, WriteRecipe(path, *r.Dataset))
	if again := must(ReadRecipe(path)); again.Sessions != nil || keyOf(again.Import, again.Roles, again.Preprocessing, again.Windows) != keyOf(r.Import, r.Roles, r.Preprocessing, r.Windows) {
		t.Errorf("got %+v", again)
	}
	if err := r.CheckImports(r.plan.Recordings[4:5]); err == nil || !strings.Contains(err.Error(), "same recording as 1, session 2") {
		t.Errorf("importing a file again gives %v", err)
	}
}

// BenchmarkCohortImport takes 100 one-hour sessions at 130 Hz from CSV files to the first plot.
func BenchmarkCohortImport(b *testing.B) {
	folder := b.TempDir()
	for i := range 100 {
		saveSession(b, filepath.Join(folder, fmt.Sprintf("sub-%d_ses-%d", i/10, i%10+1)), 130, 3600, 1+float64(i)/50)
	}
	debug.FreeOSMemory()
	for b.Loop() {
		bring(b, importer.Clock{}, greenOverViolet, folder).show(overview)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}
