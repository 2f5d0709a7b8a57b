package contrast

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"crucis/core/design"
	"crucis/core/inference"
	"crucis/core/readout"
	"crucis/core/subject"
)

// Frozen holds predictions as they stood on a date, whatever becomes of the design.
type Frozen struct {
	Date        time.Time    `yaml:"date"`
	Assumes     string       `yaml:"assumes"`
	Models      []string     `yaml:"models,flow"`
	Predictions []Prediction `yaml:"predictions"`
	// Sessions holds the phase of each session, by group.
	Sessions map[string][]string `yaml:"sessions,flow"`
}

// Prediction is each model's answer to one question.
type Prediction struct {
	Question `yaml:",inline"`
	Stances  []Stance `yaml:"stances"`
	Says     string   `yaml:"says"`
	Animals  int      `yaml:"animals,omitempty"`
}

// Planned lists the chosen finding, and the best of each other pair of models that can be told apart.
func (r *Result) Planned(chosen *Finding) []*Finding {
	planned := []*Finding{chosen}
	for _, f := range r.Best() {
		if f.Animals > 0 && f.Pair != chosen.Pair {
			planned = append(planned, f)
		}
	}
	return planned
}

// Freeze keeps what the models predict for the planned findings.
func (r *Result) Freeze(d *design.Design, chosen *Finding, date time.Time) *Frozen {
	frozen := &Frozen{Date: date.Truncate(time.Second), Assumes: r.Assumes() + " " + r.Ranges(), Sessions: map[string][]string{}}
	for _, sample := range r.Samples {
		frozen.Models = append(frozen.Models, sample.Model.Name)
	}
	for _, f := range r.Planned(chosen) {
		p := Prediction{Question: r.Questions[f.Question], Says: r.Says(f), Animals: f.Animals}
		for _, sample := range r.Samples {
			p.Stances = append(p.Stances, sample.Stance(f.Question))
		}
		if !slices.ContainsFunc(frozen.Predictions, func(other Prediction) bool { return other.Name == p.Name }) {
			frozen.Predictions = append(frozen.Predictions, p)
		}
	}
	for _, g := range d.Groups {
		frozen.Sessions[g.Name] = g.SessionPhases()
	}
	return frozen
}

// Outcome is what recorded animals did on a frozen question.
type Outcome struct {
	Problem string // why there is no test
	// Animals counts those with a value, and LeftOut those without.
	Animals, LeftOut int
	Effect           float64
	Test             inference.TTest
	// P is corrected for the number of frozen questions by Holm's method. Class is Flat unless that is significant.
	P     float64
	Class Class
}

// Compare tests each frozen question on recorded animals.
func (f *Frozen) Compare(animals []*subject.Subject) []Outcome {
	outcomes, ps := make([]Outcome, len(f.Predictions)), make([]float64, len(f.Predictions))
	for i := range f.Predictions {
		o := &outcomes[i]
		if err := f.test(&f.Predictions[i].Question, animals, o); err != nil {
			*o = Outcome{Problem: err.Error(), Effect: math.NaN(), Test: inference.TTest{T: math.NaN()}}
		}
		ps[i] = o.Test.P()
	}
	for i, p := range inference.Holm(ps) {
		if outcomes[i].P, outcomes[i].Class = p, Flat; p < inference.Alpha {
			outcomes[i].Class = ClassOf(math.Copysign(1, outcomes[i].Effect))
		}
	}
	return outcomes
}

func (f *Frozen) test(q *Question, animals []*subject.Subject, o *Outcome) error {
	var values [2][]float64
	var sums [2]moments
	var reason error
	for _, animal := range animals {
		side := slices.Index([]string{q.Group, cmp.Or(q.Versus, q.Group)}, animal.Group)
		if len(f.Sessions) == 1 {
			side = 0
		} else if side < 0 {
			continue
		}
		r, err := bySessions(&q.Readout, f.Sessions[[]string{q.Group, q.Versus}[side]], animal)
		var value float64
		if err == nil {
			value, err = r.Evaluate(animal)
		}
		if reason = cmp.Or(reason, err); err != nil {
			o.LeftOut++
			continue
		}
		values[side], o.Animals = append(values[side], value), o.Animals+1
		sums[side].add(value - q.Readout.Reference)
	}
	if o.Test, o.Effect = inference.OneSample(values[0], q.Readout.Reference), effect(&sums[0], nil); q.Versus != "" {
		o.Test, o.Effect = inference.TwoSample(values[0], values[1]), effect(&sums[0], &sums[1])
	}
	if math.IsNaN(o.Test.T) {
		return cmp.Or(reason, errors.New("it takes two animals in each group, and groups named as in the design"))
	}
	return nil
}

// bySessions rewrites a readout's phases as the sessions that they took up, since a recording knows only those.
func bySessions(r *readout.Readout, phases []string, animal *subject.Subject) (*readout.Readout, error) {
	r = design.Clone(r)
	for _, s := range r.Selections() {
		first := slices.Index(phases, s.Phase)
		switch recorded := len(animal.Log.Sessions) - 1; {
		case s.Phase == "" || slices.Contains(animal.Log.Phases, s.Phase):
			continue
		case len(slices.Compact(slices.Clone(phases))) == 1:
		case recorded != len(phases) || s.Sessions != "":
			return nil, fmt.Errorf("the plan has %d sessions and %s has %d, so “%s” cannot be found among them", len(phases), animal.Name, recorded, s.Phase)
		default:
			last := first
			for last < len(phases) && phases[last] == s.Phase {
				last++
			}
			s.Sessions = readout.Picks(fmt.Sprintf("%d-%d", first+1, last))
		}
		s.Phase = ""
	}
	return r, nil
}

// Bears says how an outcome bears on one model's stance.
func (o *Outcome) Bears(s Stance) string {
	switch {
	case o.Problem != "" || s.Sets == 0:
		return ""
	case o.Class == Flat && s.Class != Flat && s.Class != Mixed:
		return "not shown"
	case o.Class == Flat:
		return "compatible"
	case s.Class == o.Class:
		return "borne out"
	case s.Shares[o.Class] <= 1-agreement:
		return "contradicted"
	}
	return "compatible"
}
