package plots

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"crucis/core/library"
	"crucis/core/simulate"
)

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		axis  Axis
		scale Scale
		want  string
	}{
		{Axis{}, Scale{Min: 0, Max: 1800}, "0 500 1000 1500"},
		{Axis{}, Scale{Min: -0.31, Max: 0.42}, "−0.2 0 0.2 0.4"},
		{Axis{Whole: true}, Scale{Min: 1, Max: 3}, "1 2 3"},
		{Axis{}, Scale{Min: 0, Max: 50_000}, "0 10,000 20,000 30,000 40,000 50,000"},
		{Axis{}, Scale{Min: 0.001, Max: 1, Log: true}, "0.001 0.01 0.1 1"},
	} {
		if got := strings.Join(labels(c.axis.ticks(&c.scale, 5)), " "); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.scale, got, c.want)
		}
	}
}

func TestThePointerFindsTheNearestDatum(t *testing.T) {
	f := &Figure{Panels: []Panel{{Series: []Series{
		{Name: "low", X: []float64{0, 1, 2}, Y: []float64{0, 0, 0}},
		{Name: "high", X: []float64{0, 1, 2}, Y: []float64{4, 5, 6}, Spread: []float64{1, 0.25, 1}},
	}}}}
	_, frames := f.Image(Page{300, 200}, 72, Print(8))
	if got, _ := f.Panels[0].Under(&frames[0], frames[0].at(1.2, 4)); got != "high: 5 ± 0.25 at 1" {
		t.Errorf("got %q", got)
	}
}

// staysOnPage checks that nothing drawn is NaN and that no level text leaves the page.
func staysOnPage(t *testing.T, name string, f *Figure, page Page, points float64) {
	t.Helper()
	var record recorder.Canvas
	f.Draw(draw.NewCanvas(&record, page.Width, page.Height), Print(points))
	turned := false
	for _, action := range record.Actions {
		var path vg.Path
		switch a := action.(type) {
		case *recorder.Push, *recorder.Pop:
			turned = !turned
		case *recorder.Stroke:
			path = a.Path
		case *recorder.Fill:
			path = a.Path
		case *recorder.FillString:
			face := typesetter().Cache().Lookup(a.Font, a.Size)
			if at := a.Point; !turned && !(at.X >= 0 && at.X+face.Width(a.String) <= page.Width && at.Y >= 0 && at.Y+0.7*a.Size <= page.Height) {
				t.Errorf("%s: %q is clipped", name, a.String)
			}
		}
		for _, part := range path {
			if math.IsNaN(float64(part.Pos.X + part.Pos.Y)) {
				t.Fatalf("%s: a path holds NaN", name)
			}
		}
	}
}

func TestEveryViewOfEveryLibraryDesignFitsItsPage(t *testing.T) {
	pages := []Page{{183 * vg.Millimeter, 125 * vg.Millimeter}, {89 * vg.Millimeter, 110 * vg.Millimeter}}
	for _, e := range library.All() {
		figures := map[string]*Figure{"picture": Picture(e.Design, 1)}
		for _, kind := range Kinds {
			view := NewDesignView()
			if view.Kind, view.Runs = kind.Name, 2; !slices.Contains([]string{Overview, PerTrial, ByInterval, Around, HeatMap, Readouts, CausalMap, Expectation}, kind.Name) {
				continue
			}
			job := view.Job(e.Design)
			predictions, err := simulate.Predict(t.Context(), job, nil)
			if err != nil {
				t.Fatal(err)
			}
			if figures[kind.Name] = view.Figure(job, predictions); len(figures[kind.Name].Panels) == 0 {
				t.Errorf("%s has no %s", e.Name, kind.Name)
			}
		}
		for name, f := range figures {
			staysOnPage(t, e.Name+", "+name, f, pages[0], 7)
			staysOnPage(t, e.Name+", "+name+", single column", f, pages[1], 6)
		}
	}
}

func BenchmarkLongTrace(b *testing.B) {
	random, s := rand.New(rand.NewPCG(1, 1)), Series{}
	for i := range 10_000_000 {
		s.X, s.Y = append(s.X, float64(i)/130), append(s.Y, random.NormFloat64())
	}
	f := &Figure{Panels: []Panel{{Series: []Series{s.Indexed()}}}}
	for _, seconds := range []float64{77_000, 1000, 30, 5} {
		b.Run(fmt.Sprint(seconds, "s"), func(b *testing.B) {
			for b.Loop() {
				f.Zoomed(map[int]Zoom{0: {XMax: seconds}}).Image(Page{8 * vg.Inch, 6 * vg.Inch}, 96, Print(9))
			}
		})
	}
}

func TestAnIndexGivesTheExtentOfAnyStretch(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 1)), Series{}
	for range 200_003 {
		s.Y = append(s.Y, random.NormFloat64())
	}
	s = s.Indexed()
	for range 300 {
		from := random.IntN(len(s.Y))
		to := from + 1 + random.IntN(len(s.Y)-from)>>random.IntN(16)
		if got, want := s.rangeOf(from, to), (extent{slices.Min(s.Y[from:to]), slices.Max(s.Y[from:to])}); got != want {
			t.Fatalf("from %d to %d: got %v, want %v", from, to, got, want)
		}
	}
}

func TestAnyGridKeepsItsPanelsApart(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		f := &Figure{Composed: true, Columns: 1 + random.IntN(4), Panels: make([]Panel, 1+random.IntN(12))}
		for i := range f.Panels {
			f.Panels[i] = Panel{Wide: random.IntN(6), Tall: random.IntN(3), Height: 2 * random.Float64()}
		}
		tiles := f.tiles(draw.NewCanvas(&recorder.Canvas{}, 500, 5000), 7)
		for i, a := range tiles {
			if !(a.Min.X >= 0 && a.Max.X < 500.001 && a.Min.Y > -0.001 && a.Max.Y <= 5000 && a.Size().X > 0 && a.Size().Y > 0) || slices.ContainsFunc(tiles[:i], func(b draw.Canvas) bool {
				return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
			}) {
				t.Fatalf("panel %d of %d columns lies at %v", i, f.Columns, a.Rectangle)
			}
		}
	}
}

func TestALogAxisCountsWhatItCannotShow(t *testing.T) {
	panel := Panel{Rules: []Rule{{}}, Series: []Series{{Name: "a", X: []float64{0, 1, 2, 3}, Y: []float64{-1, 0.01, 1, 100}, Spread: []float64{1, 1, 1, 1}}}}
	edited, note := (&Edits{Y: AxisEdits{Log: new(true)}, X: AxisEdits{Min: new(7.0)}}).Apply(panel, Looks{"a": {Label: "b"}})
	x, y := edited.scales()
	if !strings.Contains(note, "1 value at or below 0") || !y.Log || y.Min > 0.01 || y.Max < 101 || x.Min != 7 || x.Max <= 7 {
		t.Errorf("the scales are %+v and %+v. %s", x, y, note)
	}
	if edited.X.Min = 0; panel.Series[0].Name != "a" || edited.Series[0].Name != "b" {
		t.Error("the edit was not made, or reached the source")
	}
	staysOnPage(t, "log", &Figure{Panels: []Panel{edited}}, Page{300, 200}, 7)
}
