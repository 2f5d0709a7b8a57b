package fit

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/inference"
	"crucis/core/phrase"
)

// Trend is the index of that rival.
func (r *Result) Trend() int { return len(r.Rivals) - 1 }

// Lead returns how much lower the first rival's BIC is than the second's, for each animal.
func (r *Result) Lead(first, second int) []float64 {
	return floats.SubTo(make([]float64, len(r.Animals)), r.Rivals[second].Scores(), r.Rivals[first].Scores())
}

// Winner is the model that beats the trend and every other, or nil.
func (r *Result) Winner() *Rival {
	if i := r.Contest.Winner(); r.Tested && i >= 0 && i != r.Trend() {
		return &r.Rivals[i]
	}
	return nil
}

// Best is the index of the model with the least total BIC; there must be one.
func (r *Result) Best() int {
	return r.Order[slices.IndexFunc(r.Order, func(i int) bool { return i != r.Trend() })]
}

// against gives the statistics of one rival against another.
func (r *Result) against(first, second int) string {
	lead, ahead := r.Lead(first, second), 0
	for _, x := range lead {
		if x > 0 {
			ahead++
		}
	}
	text := fmt.Sprintf("%s in %d of %s (mean lead in BIC %s", r.Rivals[second].Title(), ahead, phrase.Count(len(lead), r.Noun), phrase.Fixed(stat.Mean(lead, nil), 1))
	if r.Tested {
		text += ", " + inference.PValue(inference.SignFlip(lead))
	}
	return text + ")"
}

// Verdict says in a few sentences what the data show.
func (r *Result) Verdict() string {
	if len(r.Rivals) < 2 {
		return "None of the models could be fitted."
	}
	best, trend := r.Best(), r.Trend()
	title, overTrend := r.Rivals[best].Title(), r.against(best, trend)
	var others, tied []string
	for _, i := range r.Order {
		if i != best && i != trend {
			if others = append(others, r.against(best, i)); inference.SignFlip(r.Lead(best, i)) >= inference.Alpha {
				tied = append(tied, r.Rivals[i].Title())
			}
		}
	}
	beats := title + " does better than " + phrase.List(append([]string{overTrend}, others[:min(len(others), 1)]...), "and than") + "."
	switch {
	case !r.Tested && len(r.Animals) >= inference.LeastForTest:
		return "These data cannot tell, since the cells of one animal are not independent. As a description, " + r.lowest() + " " + beats
	case !r.Tested:
		return fmt.Sprintf("These data cannot tell: a test takes at least %d %ss. As a description, %s %s", inference.LeastForTest, r.Noun, r.lowest(), beats)
	case r.Order[0] == trend || r.P[trend] >= inference.Alpha:
		return "No model beats the trend. The nearest is " + title + ", which does better than " + overTrend + "."
	case tied != nil:
		return "These data cannot tell " + title + " from " + phrase.List(tied, "or") + ". " + beats
	}
	return title + " fits best. " + strings.Replace(beats, title, "It", 1) + " That holds for these variants and bounds, and does not show that the model is right."
}

func (r *Result) lowest() string { return r.Rivals[r.Order[0]].Title() + " has the lowest BIC." }

// Describe states how the comparison was made.
func (r *Result) Describe() string {
	text := map[string]string{
		Responses:     "Each " + r.Noun + "'s responses were regressed on each model's, with one offset and one positive gain, and AR(1) residuals for each event in each session.",
		Choices:       "Each model was fitted by the likelihood of the free choices.",
		ReactionTimes: "Each model was fitted by the density of the free choices and their reaction times, with 2 % taken to be stray.",
		Scans:         "Each model's responses were a modulator in a GLM with the canonical HRF, a regressor for each event, drifts slower than 128 s and AR(1) residuals.",
	}[r.Target]
	text += fmt.Sprintf(" Every model had %s of up to %d evaluations for each %s", phrase.Count(r.Starts, "start"), r.Evaluations, r.Noun)
	if r.Method == HeldOut {
		text += ", and was scored by BIC with parameters fitted to other " + r.Noun + "s."
	} else {
		text += ", and was scored by BIC with that " + r.Noun + "'s own parameters."
	}
	if text += " The trend has only a mean for each event and a smooth drift."; r.Tested {
		text += " Tests are two-sided sign-flip tests across " + r.Noun + "s."
	}
	return text
}

// Bounds lists what each model had free.
func (r *Result) Bounds() string {
	var says []string
	for i := range r.Rivals[:r.Trend()] {
		says = append(says, r.Rivals[i].Title()+": "+r.Rivals[i].Space().Describe()+".")
	}
	return strings.Join(says, " ")
}

// Cautions names the models that could not be fitted, idle parameters, and those that most animals push to a bound.
func (r *Result) Cautions() (notes []string) {
	for _, rival := range r.Failed {
		notes = append(notes, rival.Problem+".")
	}
	var pushed []string
	for _, rival := range r.Rivals {
		var bound []string
		for k, p := range rival.Space() {
			n := 0
			for _, e := range rival.Animals {
				if onBound(e.Shares[k]) {
					n++
				}
			}
			if 2*n >= len(r.Animals) {
				bound = append(bound, p.InSentence())
			}
		}
		if bound != nil {
			pushed = append(pushed, rival.Title()+"'s "+phrase.List(bound, "and"))
		}
		if rival.Idle != nil {
			notes = append(notes, rival.Title()+": no effect here, so not fitted: "+phrase.List(rival.Idle, "and")+".")
		}
	}
	if pushed != nil {
		notes = append(notes, fmt.Sprintf("On a bound in at least half the %ss, so wider bounds may fit better: %s.", r.Noun, strings.Join(pushed, "; ")))
	}
	return notes
}
