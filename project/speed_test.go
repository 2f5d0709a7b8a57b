package project

import (
	"context"
	"math"
	"runtime"
	"strconv"
	"testing"
	"time"

	"gonum.org/v1/plot/vg"

	"crucis/core/design"
	"crucis/core/library"
	"crucis/core/model/catalog"
	"crucis/core/simulate"
	"crucis/plots"
)

// BenchmarkTwoCores compares whole jobs on two cores and on one. They take turns, and the best time of each counts.
func BenchmarkTwoCores(b *testing.B) {
	if runtime.NumCPU() < 2 {
		b.Skip("there is one core")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, name := range catalog.Usual() {
		b.Run(name, func(b *testing.B) {
			d := must(library.Find("jeong-test-8"))
			job := &simulate.Job{Design: d, Published: true, Models: []string{name}, Runs: 100, Readouts: d.Readouts}
			best := [2]float64{math.Inf(1), math.Inf(1)}
			for b.Loop() {
				for i := range best {
					runtime.GOMAXPROCS(i + 1)
					start := time.Now()
					must(simulate.Predict(b.Context(), job, nil))
					best[i] = min(best[i], time.Since(start).Seconds())
				}
			}
			b.ReportMetric(best[1]*1e9, "ns/op")
			b.ReportMetric(best[0]/best[1], "times-one-core")
		})
	}
}

// BenchmarkSlider times a change of a parameter until the first picture of it, with three models on 1,000 trials and nothing cached.
func BenchmarkSlider(b *testing.B) {
	p, item := create(b), NewDesign(must(library.Find("acquisition")))
	item.Design.Protocol.Groups[0].Phases[0].Sessions = 10
	for moves := 0; b.Loop(); moves++ {
		item.Design.Protocol.Settings = map[string]design.Settings{"anccr": {"w": strconv.FormatFloat(1/float64(2+moves), 'g', -1, 64)}}
		check(b, simulate.CheckDesign(item.Design.Protocol))
		ctx, stop := context.WithCancel(b.Context())
		first, ended := make(chan *Shown, 1), make(chan struct{})
		go func() {
			defer close(ended)
			_, _ = p.Show(ctx, item.Clone(), Glimpses(func(int, int) {}, func(shown *Shown) {
				select {
				case first <- shown:
				default:
				}
			}))
		}()
		(<-first).Figure.Image(plots.Page{Width: 8 * vg.Inch, Height: 6 * vg.Inch}, 96, plots.Print(9.4)) // while the runs go on
		stop()
		<-ended
	}
}

// BenchmarkScoreboard runs every published test at the paper's sizes, 100 runs each.
func BenchmarkScoreboard(b *testing.B) {
	b.Run("paper", func(b *testing.B) { score(b, catalog.Usual()) })
	b.Run("with-rivals", func(b *testing.B) { score(b, append(catalog.Usual(), "td-context", "td-belief", "td-semi-markov")) })
}

func score(b *testing.B, models []string) {
	var uncached *Project
	for b.Loop() {
		for _, test := range Tests(library.All()) {
			must(uncached.Score(b.Context(), test, Scoreboard{Models: models, Spared: catalog.Usual(), Runs: 100}, nil))
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}
