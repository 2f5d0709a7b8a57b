package plots

import (
	"cmp"
	"fmt"
	"strings"

	"crucis/core/fmri"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/subject"
)

// Scanning says which regressors to make.
type Scanning struct {
	RepetitionTime float64 `yaml:"repetition_time,omitempty"` // seconds; 0 is 2
	Modulator      string  `yaml:"modulator,omitempty"`       // a model's output; dopamine if empty
}

// TR is the time between scans, in seconds.
func (s Scanning) TR() float64 { return cmp.Or(s.RepetitionTime, 2) }

// Quantity is what modulates the regressors.
func (s Scanning) Quantity() subject.Quantity {
	return (&readout.Selection{Quantity: s.Modulator}).Reads()
}

// RegressorFigure shows one session's regressors, and how alike they are.
func RegressorFigure(run *fmri.Run, models []string, s Scanning, whose string) (*Figure, error) {
	plain, err := run.Convolve(nil, s.TR())
	if err != nil {
		return nil, err
	}
	times := make([]float64, len(plain))
	for i := range times {
		times[i] = float64(i) * s.TR()
	}
	what, _, _ := strings.Cut(quantityLabel(&readout.Selection{Quantity: s.Modulator}), " (")
	x, y := Axis{Label: "Time in the session (s)", Max: min(run.Seconds, 150*s.TR())}, Axis{Label: "Regressor (arbitrary units)"}
	events := Panel{Title: "Every event alike", X: x, Y: y, Rules: []Rule{{}}, Series: []Series{{Name: "Events", X: times, Y: plain}}}
	modulated := Panel{Title: what + ", less its mean", X: x, Y: y, Rules: []Rule{{}}}
	var alike []string
	for m, name := range models {
		if !hasValues(run.Modulators[m]) {
			modulated.Notes = append(modulated.Notes, absent(name, "has no such quantity here"))
			continue
		}
		scans, _ := run.Convolve(fmri.Centred(run.Modulators[m]), s.TR()) // the same time was accepted above
		for _, other := range modulated.Series {
			r, _ := readout.Correlation(other.Y, scans)
			alike = append(alike, fmt.Sprintf("%s with %s %s", other.Name, modelTitle(name), phrase.Fixed(r, 2)))
		}
		modulated.Series = append(modulated.Series, Series{Name: modelTitle(name), Pen: ModelPen(name), X: times, Y: scans})
	}
	f := &Figure{Columns: 1, Panels: []Panel{events, modulated}}
	f.Caption = fmt.Sprintf("The start of the first session of %s, convolved with the canonical HRF and sampled every %s s.", whose, phrase.Number(s.TR()))
	if alike != nil {
		f.Caption += " Correlations over the session: " + phrase.List(alike, "and") + ". A scan cannot tell nearly identical regressors apart."
	}
	return f, nil
}
