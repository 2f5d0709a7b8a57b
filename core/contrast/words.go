package contrast

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/subject"
)

// Words returns what a question is about, and what each class says of that.
func (q *Question) Words() (about string, does [3]string) {
	r := &q.Readout
	about, does = "the "+noun(&r.Of)+q.Where, [3]string{"falls over trials", "holds steady", "rises over trials"}
	plain := r.Against == nil && r.Per == nil && r.Reference == 0
	if q.Own && (q.Versus != "" || !plain || r.Statistic != readout.IntervalCorrelation) {
		reference := phrase.Number(r.Reference)
		about, does = "“"+r.Name+"”"+q.Where, [3]string{"is below " + reference, "is about " + reference, "is above " + reference}
	} else if r.Statistic == readout.Level {
		about = "the late " + noun(&r.Of) + q.Where
	}
	switch {
	case q.Versus != "":
		than := " in “" + q.Group + "” than in “" + q.Versus + "”"
		does = [3]string{"is lower" + than, "is alike in “" + q.Group + "” and “" + q.Versus + "”", "is higher" + than}
	case plain && r.Statistic == readout.IntervalCorrelation:
		does = [3]string{"falls with the previous interval", "does not change with the previous interval", "rises with the previous interval"}
	case q.Own:
	case r.Statistic == readout.Level && r.Of.Quantity == subject.Chosen:
		does = [3]string{"is below chance", "is at chance", "is above chance"}
	case r.Statistic == readout.Level:
		does = [3]string{"is negative", "is about zero", "is positive"}
	case r.Statistic == readout.Change && r.Against[0].Phase != r.Of.Phase:
		does = [3]string{"ends lower than in the phase before", "ends as in the phase before", "ends higher than in the phase before"}
	case r.Statistic == readout.Change:
		does = [3]string{"ends lower than it began", "ends as it began", "ends higher than it began"}
	}
	return about, does
}

// Title names a finding among the others.
func (r *Result) Title(f *Finding) string {
	title := r.Questions[f.Question].Name
	if len(r.Samples) > 2 {
		title += ": " + r.Samples[f.Pair[0]].Model.Title + " or " + r.Samples[f.Pair[1]].Model.Title
	}
	return title
}

// Percent writes a share in whole per cent.
func Percent(share float64) string { return phrase.Fixed(100*share, 0) + " %" }

// Says states what each of the two models predicts.
func (r *Result) Says(f *Finding) string {
	about, does := r.Questions[f.Question].Words()
	titles := [2]string{r.Samples[f.Pair[0]].Model.Title, r.Samples[f.Pair[1]].Model.Title}
	if f.Verdict == Same {
		return fmt.Sprintf("%s and %s both predict that %s %s.", titles[0], titles[1], about, does[f.Stances[0].Class])
	}
	order := []int{0, 1}
	if f.Stances[0].Class == Mixed && f.Stances[1].Class != Mixed {
		slices.Reverse(order)
	}
	var parts []string
	for _, i := range order {
		if stance := f.Stances[i]; stance.Class != Mixed {
			parts = append(parts, fmt.Sprintf("%s predicts that %s %s", titles[i], about, does[stance.Class]))
		} else {
			most := floats.MaxIdx(stance.Shares[:])
			parts = append(parts, fmt.Sprintf("under %s, %s %s in %s of the parameter sets", titles[i], about, does[most], Percent(stance.Shares[most])))
		}
		about = "it"
	}
	return phrase.Capital(strings.Join(parts, "; ")) + "."
}

// Survives says whether a finding holds over the parameters and, if not, on which it turns.
func (r *Result) Survives(f *Finding) string {
	_, does := r.Questions[f.Question].Words()
	var says []string
	for i, m := range f.Pair {
		sample, stance := r.Samples[m], f.Stances[i]
		causes := sample.Causes(f.Question)
		switch {
		case stance.Class != Mixed:
			says = append(says, fmt.Sprintf("%s holds to its prediction in %s of %d sets.", sample.Model.Title, Percent(stance.Shares[stance.Class]), stance.Sets))
		case len(causes) == 0:
			says = append(says, sample.Model.Title+" wavers, but no single parameter decides it.")
		default:
			var titles []string
			for _, c := range causes {
				titles = append(titles, "“"+sample.Space[c.Parameter].Label+"” ("+sample.Space[c.Parameter].Name+")")
			}
			says = append(says, sample.Model.Title+" depends on "+phrase.List(titles, "and")+sample.flip(&causes[0], does)+".")
		}
	}
	return strings.Join(says, " ")
}

// flip says what happens on the two sides of a split, if they mostly differ.
func (s *Sample) flip(c *Cause, does [3]string) string {
	p := &s.Space[c.Parameter]
	if c.Sides[0] == c.Sides[1] {
		return ""
	}
	below, above := "up to "+p.Words(c.Below), "beyond that"
	if p.Choices != nil {
		below, above = p.Words(c.Below), "when it is "+p.Words(c.Above)
	} else if math.IsInf(c.Above, 1) {
		below, above = "set", "when it is "+p.Unset
	}
	return fmt.Sprintf(": with %s %s it mostly %s, and %s it mostly %s", p.Name, below, does[c.Sides[0]], above, does[c.Sides[1]])
}

// DependsOn names the parameters on which a finding turns.
func (r *Result) DependsOn(f *Finding) (names []string) {
	for _, m := range f.Pair {
		for _, c := range r.Samples[m].Causes(f.Question) {
			if name := r.Samples[m].Space[c.Parameter].Name; !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Needs says how many animals a finding takes.
func (r *Result) Needs(f *Finding) string {
	t := r.Test(f, 0)
	switch {
	case !t.Decides:
		return "The two foretell no different result for this test, so no number of animals tells them apart by it."
	case f.Animals == 0:
		best := 0.0
		for n := minAnimals; n <= MaxAnimals; n++ {
			best = max(best, t.Least(n))
		}
		return fmt.Sprintf("Power levels off at %s with up to %d animals, short of 80 %%.", Percent(best), MaxAnimals)
	case t.TwoGroups:
		return fmt.Sprintf("%d animals in each group give 80 %% power under both models.", f.Animals)
	}
	return fmt.Sprintf("%d animals give 80 %% power under both models.", f.Animals)
}

// Assumes states the noise and the test.
func (r *Result) Assumes() string {
	n := r.Noise
	text := fmt.Sprintf("Noise has an SD of %s times an uncued reward's response and a lag-one correlation of %s; gains vary by %s.",
		phrase.Number(n.SD), phrase.Number(n.Lag), Percent(n.Gains))
	return strings.TrimSpace(text+" "+n.Source) + " Tests are two-sided t tests across animals at α = " + phrase.Number(r.Alpha) + "."
}

// Ranges lists what varied in each model.
func (r *Result) Ranges() string {
	var says []string
	for _, sample := range r.Samples {
		if text := sample.Model.Title + ": " + sample.Space.Describe() + "."; !slices.Contains(says, text) {
			says = append(says, text)
		}
	}
	return strings.Join(says, " ")
}

// Method gives the noise, the ranges and the sampling, a paragraph each.
func (r *Result) Method() []string {
	sampling := phrase.Count(len(r.Questions), "readout") + " were ranked on one batch of simulations, and are reported on a fresh one."
	for _, sample := range r.Samples {
		sampling += " " + sample.Describe()
	}
	return []string{r.Assumes(), "Parameters were drawn from these ranges. " + r.Ranges(), sampling}
}
