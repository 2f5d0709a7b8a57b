package fit

import (
	"crucis/core/inference"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/simulate"
)

// Rival is one model's fit to every animal, or the trend's.
type Rival struct {
	Model   string
	Problem string // why it has none
	// Free holds the bounds of the parameters that were fitted, and Idle names those that have no effect on these data.
	Free    model.Spans
	Idle    []string
	Animals []Estimate
}

// Estimate is a rival's fit to one animal.
type Estimate struct {
	// Regression is the fit on which the animal's score rests; behaviour has only its likelihood and counts.
	inference.Regression
	// Settings are those of that fit.
	Settings model.Settings
	// Shares places the animal's own best parameters within their bounds, and Own is their log likelihood.
	Shares []float64
	Own    float64
}

// Space returns the fitted parameters.
func (r *Rival) Space() (space model.Space) {
	if m, err := catalog.Find(r.Model); err == nil {
		for _, p := range m.Parameters {
			if span, free := r.Free[p.Name]; free {
				space = append(space, model.Varied{Parameter: p, Span: span})
			}
		}
	}
	return space
}

// Title names the rival in a sentence.
func (r *Rival) Title() string {
	if m, err := catalog.Find(r.Model); err == nil {
		return m.Title
	}
	return "the trend"
}

// Result is a finished comparison.
type Result struct {
	Options
	// Animals names them, and Noun says what they are. Tested is set if they are independent and enough for a test.
	Animals []string
	Noun    string
	Tested  bool
	// Rivals ends with the trend. Failed holds the models that could not be fitted.
	Rivals, Failed []Rival
	inference.Contest
}

// Scores returns each animal's BIC.
func (r *Rival) Scores() []float64 {
	scores := make([]float64, len(r.Animals))
	for i := range scores {
		scores[i] = r.Animals[i].BIC()
	}
	return scores
}

// Personal returns the models as they were fitted, for a replay.
func (r *Result) Personal() map[string][]simulate.Personal {
	all := map[string][]simulate.Personal{}
	for _, rival := range r.Rivals {
		for _, e := range rival.Animals {
			all[rival.Model] = append(all[rival.Model], simulate.Personal{Settings: e.Settings, Scaled: r.Target == Responses, Offset: e.Offset, Gain: e.Gain})
		}
	}
	return all
}
