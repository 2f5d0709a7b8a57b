package contrast

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/inference"
)

// Class is the direction of an effect.
type Class int

// The classes.
const (
	Down Class = iota
	Flat
	Up
	Mixed // of a model whose sets disagree
)

const (
	// FlatEffect is the size of d below which there is no effect to speak of.
	FlatEffect = 0.3
	// agreement is the share of its sets that must agree for a model to predict a class.
	agreement = 0.9
	// MaxAnimals bounds the size of a group in planning.
	MaxAnimals = 200
	minAnimals = 3
)

// ClassOf returns the class of a standardised effect.
func ClassOf(d float64) Class {
	switch {
	case d >= FlatEffect:
		return Up
	case d <= -FlatEffect:
		return Down
	}
	return Flat
}

// The verdicts on two models.
const (
	Differ  = "differ"
	Same    = "same"
	Depends = "depends"
)

// Stance is one model's answer to one question, over its parameter sets.
type Stance struct {
	Class  Class      `yaml:"class"`
	Sets   int        `yaml:"sets"`        // that have a value
	Shares [3]float64 `yaml:"shares,flow"` // of the sets in each class
	// Low, Median and High are the 5th, 50th and 95th percentiles of d.
	Low    float64 `yaml:"low"`
	Median float64 `yaml:"median"`
	High   float64 `yaml:"high"`
}

// Effects returns a question's d for each set that has one, at one of Levels.
func (s *Sample) Effects(question, level int) []float64 {
	effects := make([]float64, 0, len(s.Sets))
	for i := range s.Sets {
		if d := s.Sets[i].Effects[question][level]; !math.IsNaN(d) {
			effects = append(effects, d)
		}
	}
	return effects
}

// Stance sums up the model's sets.
func (s *Sample) Stance(question int) Stance {
	effects := s.Effects(question, 0)
	stance, n := Stance{Class: Mixed, Sets: len(effects)}, float64(len(effects))
	if n == 0 {
		return stance
	}
	slices.Sort(effects)
	at := func(share float64) float64 { return stat.Quantile(share, stat.Empirical, effects, nil) }
	stance.Low, stance.Median, stance.High = at(0.05), at(0.5), at(0.95)
	for _, d := range effects {
		stance.Shares[ClassOf(d)]++
	}
	for class := range stance.Shares {
		if stance.Shares[class] /= n; stance.Shares[class] >= agreement {
			stance.Class = Class(class)
		}
	}
	return stance
}

// lean is +1 or −1 if enough of the sets point one way for a test to reach its power, and otherwise 0.
func (s *Stance) lean() float64 {
	switch {
	case s.Shares[Up] >= inference.WantedPower:
		return 1
	case s.Shares[Down] >= inference.WantedPower:
		return -1
	}
	return 0
}

// Typical returns the set whose effect is the median.
func (s *Sample) Typical(question int) *Set {
	median := s.Stance(question).Median
	return &s.Sets[max(0, slices.IndexFunc(s.Sets, func(set Set) bool { return set.Effects[question][0] == median }))]
}

// Cause is a parameter on which a prediction turns.
type Cause struct {
	Parameter int // in the sample's Space
	inference.Split
	// Sides is the commonest class below the split, and above it.
	Sides [2]Class
}

// Splits returns the best split of each parameter between the classes of a question, the most telling first.
func (s *Sample) Splits(question int) []Cause {
	var classes []int
	columns := make([][]float64, len(s.Space))
	for _, set := range s.Sets {
		if d := set.Effects[question][0]; !math.IsNaN(d) {
			classes = append(classes, int(ClassOf(d)))
			for p, x := range set.Values {
				columns[p] = append(columns[p], x)
			}
		}
	}
	causes := make([]Cause, len(columns))
	for p, x := range columns {
		causes[p] = Cause{Parameter: p, Split: inference.BestSplit(x, classes)}
		var counts [2][3]float64
		for i, class := range classes {
			counts[max(0, cmp.Compare(x[i], causes[p].Below))][class]++
		}
		causes[p].Sides = [2]Class{Class(floats.MaxIdx(counts[0][:])), Class(floats.MaxIdx(counts[1][:]))}
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(b.Explains, a.Explains) })
	return causes
}

// Causes returns the splits that explain more than chance would, if the model's sets disagree.
func (s *Sample) Causes(question int) []Cause {
	// The best split of an idle parameter explains about χ²/sets, and that χ² passes 13 about once in a hundred.
	const beyondChance = 13
	stance := s.Stance(question)
	if stance.Class != Mixed {
		return nil
	}
	return slices.DeleteFunc(s.Splits(question), func(c Cause) bool { return c.Explains*float64(stance.Sets) < beyondChance })
}

// Finding is the verdict on one question for two models.
type Finding struct {
	Question int
	Pair     [2]int // into the samples
	Stances  [2]Stance
	Verdict  string // empty if a model has no value
	// AUC is the chance that a set of the first model has a larger d than one of the second.
	AUC float64
	// Animals is the number in each group with which the test tells the two apart; 0 if none does.
	Animals int

	foreseen int // Animals, in the batch that ranked
}

func (o *Options) alpha() float64 { return inference.Alpha / float64(max(1, o.Tests)) }

func findings(questions []Question, samples []*Sample, alpha float64) (all []Finding) {
	for q := range questions {
		for a := range samples {
			for b := a + 1; b < len(samples); b++ {
				all = append(all, judge(questions, samples, q, [2]int{a, b}, alpha))
			}
		}
	}
	return all
}

func judge(questions []Question, samples []*Sample, question int, pair [2]int, alpha float64) Finding {
	a, b := samples[pair[0]], samples[pair[1]]
	f := Finding{Question: question, Pair: pair, Stances: [2]Stance{a.Stance(question), b.Stance(question)}, AUC: 0.5}
	switch first, second := f.Stances[0], f.Stances[1]; {
	case first.Sets == 0 || second.Sets == 0:
		return f
	case first.Class == Mixed || second.Class == Mixed:
		f.Verdict = Depends
	case first.Class == second.Class:
		f.Verdict = Same
	default:
		f.Verdict = Differ
	}
	f.AUC = inference.AUC(a.Effects(question, 0), b.Effects(question, 0))
	f.Animals = f.test(questions, samples, 0, alpha).Animals()
	return f
}

// moreTelling puts first what differs, then what a test can still tell apart; among those, the least overlap, in steps of 0.05, and then the fewest animals.
func moreTelling(a, b Finding) int {
	tier := func(f *Finding) int {
		tier := slices.Index([]string{Differ, Depends, Same, ""}, f.Verdict)
		if f.Animals == 0 {
			tier += 2
		}
		return tier
	}
	overlap := func(f *Finding) float64 { return math.Floor(20 * min(f.AUC, 1-f.AUC)) }
	gap := func(f *Finding) float64 { return math.Abs(f.Stances[0].Median - f.Stances[1].Median) }
	return cmp.Or(cmp.Compare(tier(&a), tier(&b)), cmp.Compare(overlap(&a), overlap(&b)), cmp.Compare(a.Animals, b.Animals), cmp.Compare(gap(&b), gap(&a)))
}

// Find returns the finding of the given Title or, if there is none such, the most telling; nil if there are no findings.
func (r *Result) Find(title string) *Finding {
	if len(r.Findings) == 0 {
		return nil
	}
	return &r.Findings[max(0, slices.IndexFunc(r.Findings, func(f Finding) bool { return r.Title(&f) == title }))]
}

// Best returns, for each pair of models, the finding that took the fewest animals in the batch that ranked.
func (r *Result) Best() (best []*Finding) {
	for i := range r.Findings {
		f := &r.Findings[i]
		if k := slices.IndexFunc(best, func(other *Finding) bool { return other.Pair == f.Pair }); k < 0 {
			best = append(best, f)
		} else if OrNever(f.foreseen) < OrNever(best[k].foreseen) {
			best[k] = f
		}
	}
	return best
}

// OrNever makes a number of animals comparable: 0, for which none is enough, becomes the greatest.
func OrNever(animals int) int { return cmp.Or(animals, math.MaxInt) }
