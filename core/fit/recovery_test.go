package fit

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"gonum.org/v1/gonum/stat"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/library"
	"crucis/core/model"
	"crucis/core/model/catalog"
)

var (
	studies     = flag.Int("studies", 3, "the number of simulated studies, in which the usual models take turns to be true")
	noiseAlone  = flag.Int("noise", 2, "the number of studies of noise alone")
	starts      = flag.Int("starts", 1, "the starts of each fit")
	evaluations = flag.Int("evaluations", 25, "the evaluations of each start")
)

// uncuedResponse is the root mean square over the last 25 of 50 rewards that come every 12 s on average.
func uncuedResponse(ctx context.Context, m *model.Model, settings model.Settings) float64 {
	log, random, now := eventlog.New(), model.Random(1, 0), 0.0
	reward := must(log.AddType(eventlog.Type{Name: "reward", Kind: eventlog.Outcome}))
	for range 50 {
		now += 12 * random.ExpFloat64()
		log.Events = append(log.Events, eventlog.Event{Time: now, Type: reward, Magnitude: 1})
	}
	return floats.Norm(must(m.Run(ctx, log, model.Request{Settings: settings})).Response[25:], 2) / 5
}

func testEight() *design.Group { return &must(library.Find("jeong-test-8")).Groups[0] }

// Each study's true parameters are drawn from the bounds of the fit. docs/comparing.md reports a long run.
func TestTheTrueModelWins(t *testing.T) {
	names, options := catalog.Usual(), Options{Target: Responses, Starts: *starts, Evaluations: *evaluations}
	wins, truths, fits := 0, map[string][]float64{}, map[string][]float64{}
	for study := range *studies {
		m, truth := must(catalog.Find(names[study%len(names)])), Rival{Free: model.Spans{}}
		for name := range m.Free {
			truth.Model, truth.Free[name] = m.Name, m.FreeSpan(m.Parameter(name))
		}
		space := truth.Space()
		shares := model.Hypercube(model.Random(uint64(study), 0), 1, len(space))[0]
		settings := space.Settings(nil, space.At(shares), 1)
		_, r := solve(t.Context(), options, cohort(t.Context(), testEight(), m, settings, uncuedResponse(t.Context(), m, settings), uint64(study), 8), names...)
		own := &r.Rivals[slices.Index(names, m.Name)]
		if r.Winner() == own {
			wins++
		}
		t.Logf("study %d, %s %v: won %v. %s", study, m.Name, settings, r.Winner() == own, r.Verdict())
		for _, e := range own.Animals {
			for k, p := range space {
				key := fmt.Sprint(m.Name, " ", p.Name)
				truths[key], fits[key] = append(truths[key], shares[k]), append(fits[key], e.Shares[k])
			}
		}
	}
	for key := range truths {
		t.Logf("%s: true against fitted, r = %.2f", key, stat.Correlation(truths[key], fits[key], nil))
	}
	if t.Logf("the true model won %d of %d", wins, *studies); 10*wins < 9**studies {
		t.Error("that is under 90 %")
	}
}

func TestNoiseHasNoWinner(t *testing.T) {
	wins := 0
	for study := range *noiseAlone {
		data := cohort(t.Context(), testEight(), nil, nil, 1, uint64(1000+study), 8)
		if _, r := solve(t.Context(), Options{Target: Responses, Starts: *starts, Evaluations: *evaluations}, data, catalog.Usual()...); r.Winner() != nil {
			wins++
		}
	}
	if t.Logf("a model won %d of %d", wins, *noiseAlone); 20*wins > *noiseAlone {
		t.Error("that is over 5 %")
	}
}
