package project

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/plots"
	"crucis/project/export"
)

// sixPanels composes the example's timeline, curves and heat map with an hour's trace at 130 Hz.
func sixPanels(t testing.TB, p *Project) Item {
	must(p.AddExample(t.Context()))
	random, hour := rand.New(rand.NewPCG(1, 1)), recording.Session{Events: []recording.Events{{Name: "reward", Times: []float64{10, 20}}}}
	for i := range 3600 * 130 {
		hour.Signal = subject.Trace{Times: append(hour.Signal.Times, float64(i)/130), Values: append(hour.Signal.Values, random.NormFloat64())}
	}
	long := Item{Name: "Hour", Dataset: NewDataset(recording.Roles{{Event: "reward", Kind: recording.Outcome, Magnitude: 1}})}
	long.Dataset.Sessions, long.Dataset.View.Kind = []Session{must(p.store(t.Context(), "m", &hour))}, plots.Signal
	check(t, p.Add("Add", &long))
	timeline, heat, figure := p.Items()[0].Clone(), p.Items()[1].Clone(), NewFigure()
	timeline.Design.Timeline, heat.Dataset.View.Kind = &Place{}, plots.HeatMap
	for i, source := range []Item{p.Items()[2], timeline, heat, long} {
		shown := must(p.Show(t.Context(), source, nil)).Figure
		figure.Figure.Panels = append(figure.Figure.Panels, PanelsOf(source, shown, shown)[:[]int{3, 1, 1, 1}[i]]...)
	}
	check(t, p.Add("Add", &figure))
	return figure
}

func TestPanelsFollowTheirSources(t *testing.T) {
	p := create(t)
	figure := sixPanels(t, p)
	show := func() *Shown { return must(p.Show(t.Context(), p.Items()[7], nil)) }
	before := show()
	path := filepath.Join(t.TempDir(), "f.pdf")
	if check(t, before.Write(t.Context(), path, Product{}, export.Size{})); must(os.Stat(path)).Size() > 2e6 || len(before.Figure.Panels) != 6 {
		t.Errorf("the PDF has %d bytes", must(os.Stat(path)).Size())
	}

	comparison, planned := p.Items()[2].Clone(), p.Items()[0].Clone()
	comparison.Comparison.Replay.Settings = map[string]model.Settings{"anccr": {"w": "0.25"}}
	planned.Design.Protocol.Groups[0].Phases[0].Streams[0].Trials[0].Steps[1].Delay = design.Always(4)
	check(t, p.Save("Change", comparison))
	check(t, p.Save("Change", planned))
	after := show()
	if after.Figure.Panels[0].Series[1].Y[5] == before.Figure.Panels[0].Series[1].Y[5] || after.Figure.Panels[3].Boxes[1].From != 4 {
		t.Error("a parameter or a delay was not followed")
	}
	for _, part := range []string{"except: for ANCCR, prospective weight (w) = 0.25.", "(seed 1)", "SEM across animals", "6 sessions of 6 animals", "is simulated", "(A, B, C)", "Ludvig"} {
		if words := strings.Join(after.Words(), " "); !strings.Contains(words, part) {
			t.Errorf("%q is not in %s", part, words)
		}
	}

	check(t, p.Delete(p.Items()[6]))
	broken := must(p.Show(t.Context(), figure, nil))
	if err := broken.Write(t.Context(), path, Product{}, export.Size{}); err == nil || !strings.Contains(err.Error(), "panel F cannot be shown: its source has been deleted") {
		t.Errorf("got %v", err)
	}
	if must(p.Undo()); show().Composed.Broken != nil {
		t.Error("undo did not bring the panel back")
	}
}

func TestExportGivesEveryItemFilesOfItsOwn(t *testing.T) {
	p, folder := create(t), filepath.Join(t.TempDir(), "new")
	for _, name := range []string{"a/b", "A:B", "a b table", "../a b readouts"} {
		item := NewDesign(design.Blank())
		item.Name, item.Design.View.Runs, item.Design.View.Kind = name, 2, plots.Readouts
		check(t, p.Add("Add", &item))
	}
	check(t, p.Add("Add", new(NewFigure())))
	written := map[string]int{}
	err := p.Export(t.Context(), folder, func(_, path string) { written[strings.ToLower(path)]++ }, func(int, int) {})
	if err == nil || !strings.HasPrefix(err.Error(), "Figure was not exported") || len(written) != 8*9 || len(must(os.ReadDir(folder))) != len(written) {
		t.Errorf("%d files, and %v", len(written), err)
	}
}

// BenchmarkFigure has six panels, one of them an hour's trace.
func BenchmarkFigure(b *testing.B) {
	p := create(b)
	figure := sixPanels(b, p)
	shown := must(p.Show(b.Context(), figure, nil))
	b.Run("redraw", func(b *testing.B) {
		for b.Loop() {
			shown := must(p.Show(b.Context(), figure.Clone(), nil))
			shown.Figure.Image(shown.Composed.Size.Page(), 110, shown.Composed.Size.Style())
		}
	})
	for _, product := range shown.Products() {
		b.Run(strings.TrimSpace(product.Ending), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "f"+product.Ending)
			for b.Loop() {
				check(b, shown.Write(b.Context(), path, product, export.Size{}))
			}
			b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "MB")
		})
	}
}
