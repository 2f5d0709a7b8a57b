package contrast

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/core/simulate"
)

// Limits bound what a lab can run. One that is 0 is the original design's own.
type Limits struct {
	Minutes  float64 `yaml:"minutes,omitempty"`  // of a session
	Sessions float64 `yaml:"sessions,omitempty"` // of an animal
	Rewards  float64 `yaml:"rewards,omitempty"`  // in a session
}

// LimitsOf returns the least limits that a design keeps to, on average.
func LimitsOf(d *design.Design) (l Limits) {
	for _, g := range d.Groups {
		sessions := 0.0
		for _, p := range g.Phases {
			if e, n := p.Expect(), float64(p.Sessions); n > 0 {
				sessions, l.Minutes, l.Rewards = sessions+n, max(l.Minutes, e.Seconds/n/60), max(l.Rewards, e.Outcomes/n)
			}
		}
		l.Sessions = max(l.Sessions, sessions)
	}
	return l
}

func (l Limits) admit(d *design.Design) bool {
	const slack = 1 + 1e-9
	own := LimitsOf(d)
	return own.Minutes <= slack*l.Minutes && own.Sessions <= l.Sessions && own.Rewards <= slack*l.Rewards
}

// Search says what may change in a design.
type Search struct {
	Vary   []simulate.Dial `yaml:"vary,omitempty"`
	Limits Limits          `yaml:"limits,omitempty,flow"`
}

// Bounds of a search.
const (
	MaxVaried  = 8
	candidates = 100
	finalists  = 3
	// usualAnimals is the size of group at which candidates are compared while none reaches the wanted power.
	usualAnimals = 6
)

// Check reports what is wrong with the ranges or limits.
func (s *Search) Check() error {
	for _, d := range s.Vary {
		if !(d.To > d.From) {
			return fmt.Errorf("%s: the range must end above its start", d.Label)
		}
	}
	if l := s.Limits; !(min(l.Minutes, l.Sessions, l.Rewards) >= 0) {
		return errors.New("a limit cannot be negative")
	}
	return nil
}

// Candidate is a design that a search has tried, with the best readout for its hardest pair of models.
type Candidate struct {
	Values  []float64 // of what varies
	Readout string
	Test    *Test // nil if it has none
	// Animals is the number that tells that pair apart; 0 if none does.
	Animals int
	// Says states the predictions. It is empty until the candidate has been studied on fresh seeds.
	Says string

	design  *design.Design
	utility float64
}

// Apply returns a copy of the design with a candidate's values.
func (s *Search) Apply(d *design.Design, values []float64) (*design.Design, error) {
	job := &simulate.Job{Design: design.Clone(d)}
	job.Design.Published = nil // it is no longer the paper's experiment
	for i, value := range values {
		if err := s.Vary[i].Turn(job, value); err != nil {
			return nil, err
		}
	}
	return job.Design, simulate.CheckDesign(job.Design)
}

// Changes says how the candidate is set.
func (c *Candidate) Changes(s *Search) string {
	parts := make([]string, len(c.Values))
	for i, value := range c.Values {
		parts[i] = s.Vary[i].Label + " = " + phrase.Exact(value)
	}
	return strings.Join(parts, "; ")
}

// Hardest returns the best finding of the pair of models that takes the most animals; nil if there is none.
func (r *Result) Hardest() *Finding {
	best := r.Best()
	if best == nil {
		return nil
	}
	return slices.MaxFunc(best, func(a, b *Finding) int { return cmp.Compare(OrNever(a.Animals), OrNever(b.Animals)) })
}

// Improve tries random designs on shared seeds, again and again halving the field and doubling the parameter sets.
// It returns the original and the best few, studied anew. progress may keep the best so far, which begin with the original.
func (s *Study) Improve(ctx context.Context, search Search, progress func(done, total int, best []Candidate)) ([]Candidate, error) {
	const rounds = 5
	if err := cmp.Or(s.Check(), search.Check()); err != nil {
		return nil, err
	}
	seed := s.seedFor(forSearch)
	field, err := s.propose(&search, model.Random(seed, 0))
	if err != nil {
		return nil, err
	}
	effort, _ := s.efforts()
	sets := max(2, effort.Sets/40)
	drawn, err := s.draw(ctx, 2*sets<<(rounds-1), seed)
	if err != nil {
		return nil, err
	}
	const each = 1000 // steps of progress in a round, or in the study of a finalist
	total, best := (rounds+1+finalists)*each, []Candidate{field[0]}
	for round := range rounds {
		for i := range field {
			if err := s.score(ctx, &field[i], drawn, Effort{sets << round, effort.Schedules}, seed); err != nil {
				return nil, err
			}
			if round == 0 || i == len(field)-1 {
				best = leaders(field[:i+1], finalists)
			}
			progress(round*each+each*(i+1)/len(field), total, best)
		}
		field = leaders(field, max(finalists, len(field)/2))
	}
	for i := range best {
		fresh := *s
		fresh.Design = best[i].design
		result, err := fresh.Run(ctx, func(done, of int) { progress((rounds+i)*each+each*done/of, total, best) })
		if err != nil {
			return nil, err
		}
		best = slices.Clone(best)
		if best[i] = (Candidate{Values: best[i].Values, Says: "No readout has a value."}); result.Hardest() != nil {
			f := result.Hardest()
			best[i].Readout, best[i].Test, best[i].Animals, best[i].Says = result.Title(f), result.Test(f, 0), f.Animals, result.Says(f)
		}
	}
	return best, nil
}

// leaders returns the original, which is first, and the best of the others.
func leaders(field []Candidate, n int) []Candidate {
	field = slices.Clone(field)
	slices.SortStableFunc(field[1:], func(a, b Candidate) int { return cmp.Compare(b.utility, a.utility) })
	return field[:min(len(field), n+1)]
}

// propose returns the original and random designs that are valid and keep to the limits.
func (s *Study) propose(search *Search, random *rand.Rand) ([]Candidate, error) {
	if len(search.Vary) == 0 {
		return nil, errors.New("choose what the search may vary")
	}
	own, knobs := LimitsOf(s.Design), s.Design.Knobs()
	limits := Limits{cmp.Or(search.Limits.Minutes, own.Minutes), cmp.Or(search.Limits.Sessions, own.Sessions), cmp.Or(search.Limits.Rewards, own.Rewards)}
	field := []Candidate{{design: s.Design}}
	for _, dial := range search.Vary {
		i := slices.IndexFunc(knobs, func(k design.Knob) bool { return k.Name == dial.Name })
		if i < 0 {
			return nil, fmt.Errorf("the design no longer has %q; remove it from what may vary", dial.Name)
		}
		field[0].Values = append(field[0].Values, knobs[i].Value)
	}
	for try := 0; try < 20*candidates && len(field) <= candidates; try++ {
		var values []float64
		for _, dial := range search.Vary {
			values = append(values, roundValue(&dial, random.Float64()))
		}
		if slices.ContainsFunc(field, func(other Candidate) bool { return slices.Equal(other.Values, values) }) {
			continue
		}
		if d, err := search.Apply(s.Design, values); err == nil && limits.admit(d) {
			field = append(field, Candidate{Values: values, design: d})
		}
	}
	if len(field) == 1 {
		return nil, errors.New("no design in these ranges is valid and keeps to the limits; widen the ranges or raise the limits")
	}
	return field, nil
}

// roundValue is the value at a share of a dial's range, to the two digits that one would type into a rig.
func roundValue(d *simulate.Dial, share float64) float64 {
	span := model.Varied{Parameter: &model.Parameter{Log: d.To > 4*d.From, Whole: d.Whole}, Span: model.Span{Min: d.From, Max: d.To}}
	x, _ := strconv.ParseFloat(strconv.FormatFloat(span.At(share), 'g', 2, 64), 64)
	return min(max(x, d.From), d.To)
}

// score rates a candidate by its hardest pair of models, each on its best question.
func (s *Study) score(ctx context.Context, c *Candidate, drawn []*Sample, effort Effort, seed uint64) error {
	trial := *s
	trial.Design = c.design
	questions, _ := Menu(c.design)
	few := make([]*Sample, len(drawn))
	for i, sample := range drawn {
		few[i] = new(*sample)
		few[i].Sets = sample.Sets[:min(len(sample.Sets), effort.Sets)]
	}
	samples, err := trial.measure(ctx, questions, few, effort.Schedules, seed, func() {})
	if err != nil {
		return err
	}
	best := make([]Candidate, len(samples)*len(samples)) // by pair
	for _, f := range findings(questions, samples, s.alpha()) {
		if f.Verdict == "" {
			continue
		}
		// The overlap of sets is soon 0 for many candidates, so the number of animals ranks them, and the separation breaks ties.
		test := f.test(questions, samples, 0, s.alpha())
		utility := test.separation(usualAnimals) / MaxAnimals
		if f.Animals > 0 {
			utility += 1 / float64(f.Animals)
		}
		if own := &best[f.Pair[0]*len(samples)+f.Pair[1]]; utility >= own.utility {
			*own = Candidate{Values: c.Values, Readout: questions[f.Question].Name, Test: test, Animals: f.Animals, design: c.design, utility: utility}
		}
	}
	if best = slices.DeleteFunc(best, func(c Candidate) bool { return c.Test == nil }); len(best) > 0 {
		*c = slices.MinFunc(best, func(a, b Candidate) int { return cmp.Compare(a.utility, b.utility) })
	}
	return nil
}
