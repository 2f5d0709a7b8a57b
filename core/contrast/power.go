package contrast

import (
	"context"
	"math"
	"slices"

	"crucis/core/inference"
	"crucis/core/parallel"
)

// Test is the planned t test of one question, under the parameter sets of two models.
type Test struct {
	Effects [2][]float64
	// Leans is +1 or −1 for a model that predicts a direction, and otherwise 0.
	Leans [2]float64
	// Decides is set if the two foretell different results.
	Decides   bool
	TwoGroups bool
	Alpha     float64
}

func (f *Finding) test(questions []Question, samples []*Sample, level int, alpha float64) *Test {
	t := &Test{TwoGroups: questions[f.Question].Versus != "", Alpha: alpha}
	for i, m := range f.Pair {
		t.Effects[i], t.Leans[i] = samples[m].Effects(f.Question, level), f.Stances[i].lean()
	}
	for i, lean := range t.Leans {
		// A rival that often points the same way would be told apart only by the weakness of the test.
		t.Decides = t.Decides || lean != 0 && 1-f.Stances[1-i].Shares[ClassOf(lean)] >= inference.WantedPower
	}
	return t
}

// Test returns a finding's test at one of Levels.
func (r *Result) Test(f *Finding, level int) *Test {
	return f.test(r.Questions, r.Samples, level, r.Alpha)
}

// significant is the chance, averaged over one model's sets, that the test is significant in a direction.
func (t *Test) significant(side int, direction float64, animals int) float64 {
	above, sum := inference.Planned{Animals: animals, TwoGroups: t.TwoGroups, Alpha: t.Alpha}.Above(), 0.0
	for _, d := range t.Effects[side] {
		sum += above(direction * d)
	}
	return sum / float64(len(t.Effects[side]))
}

// Power is the chance of the result that one of the models foretells, if it is true. A model with a direction
// foretells significance that way, and one without foretells no significance in its rival's. Where that decides nothing, any significance counts.
func (t *Test) Power(side, animals int) float64 {
	switch own, rival := t.Leans[side], t.Leans[1-side]; {
	case own != 0:
		return t.significant(side, own, animals)
	case t.Decides:
		return 1 - t.significant(side, rival, animals)
	}
	return t.significant(side, 1, animals) + t.significant(side, -1, animals)
}

// Least is the lesser of the two models' powers; 0 for a test that does not decide.
func (t *Test) Least(animals int) float64 {
	if !t.Decides {
		return 0
	}
	return min(t.Power(0, animals), t.Power(1, animals))
}

// Animals is the least number at which the test has the wanted power under both models; 0 if there is none.
func (t *Test) Animals() int {
	for n := minAnimals; t.Decides && n <= MaxAnimals; n++ {
		if t.Least(n) >= inference.WantedPower {
			return n
		}
	}
	return 0
}

// separation is how far apart the chances of the test's three results lie under the two models, from 0 to 1.
func (t *Test) separation(animals int) float64 {
	up, down := t.significant(0, 1, animals)-t.significant(1, 1, animals), t.significant(0, -1, animals)-t.significant(1, -1, animals)
	return (math.Abs(up) + math.Abs(down) + math.Abs(up+down)) / 2
}

// Length is a finding's test in a longer or shorter experiment.
type Length struct {
	Trials float64 // for each animal of the question's group
	Test   *Test
}

// Lengths repeats a finding with other numbers of trials in each session. Those at which it cannot be asked are missing.
func (s *Study) Lengths(ctx context.Context, r *Result, f *Finding, progress func(done, total int)) ([]Length, error) {
	const setShare = 4 // a quarter of the sets is enough for a curve
	factors, name := []float64{0.25, 0.5, 1, 2, 3}, r.Questions[f.Question].Name
	effort, _ := s.efforts()
	var pair []*Sample
	for _, m := range f.Pair {
		few := *r.Samples[m]
		few.Sets = few.Sets[:min(len(few.Sets), max(10, effort.Sets/setShare))]
		few.Drawn, pair = len(few.Sets), append(pair, &few)
	}
	count := parallel.Counter(len(factors)*(pair[0].Drawn+pair[1].Drawn)*effort.Schedules, progress)
	var lengths []Length
	for _, factor := range factors {
		scaled := *s
		if scaled.Design = s.Design.Scaled(factor); scaled.Check() != nil {
			continue
		}
		questions, _ := Menu(scaled.Design)
		if questions = slices.DeleteFunc(questions, func(q Question) bool { return q.Name != name }); len(questions) == 0 {
			continue
		}
		samples, err := scaled.measure(ctx, questions, pair, effort.Schedules, s.seedFor(forTrials), count)
		if err != nil {
			return nil, err
		}
		same := Finding{Pair: [2]int{0, 1}, Stances: f.Stances}
		if t := same.test(questions, samples, 0, r.Alpha); len(t.Effects[0]) > 0 && len(t.Effects[1]) > 0 {
			lengths = append(lengths, Length{scaled.Design.Group(questions[0].Group).Expect().Trials, t})
		}
	}
	return lengths, nil
}
