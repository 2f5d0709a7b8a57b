package contrast

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/inference"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/subject"
)

// Estimate takes the noise from a pilot's measured animals. Trial-to-trial noise is what a smooth trend leaves.
// The unit is the response to outcomes that no cue announced or, where those are few, the largest mean response to any event.
func Estimate(name string, animals []*subject.Subject) (Noise, error) {
	var sds, lags, units []float64
	unit, what := uncuedResponse, "uncued outcomes"
	if slices.ContainsFunc(animals, func(a *subject.Subject) bool { return math.IsNaN(unit(a)) }) {
		unit, what = largestResponse, "the event with the largest response, as few outcomes were uncued"
	}
	for _, animal := range animals {
		if o := inference.Observe(animal.Log, animal.Response); o.N() >= 2*leastEvents && !math.IsNaN(unit(animal)) {
			fit, _ := o.Trend().Fit(o.Of(animal.Response))
			sds, lags, units = append(sds, fit.SD), append(lags, fit.Lag), append(units, unit(animal))
		}
	}
	if sds == nil {
		return Noise{}, fmt.Errorf("%s has no animal with %d measured responses; choose another pilot", name, 2*leastEvents)
	}
	mean, spread := stat.MeanStdDev(units, nil)
	if !(mean > 0) {
		return Noise{}, errors.New("the pilot's responses are not positive on average, so they give no scale; check its windows")
	}
	round := func(x float64) float64 { return math.Round(1000*x) / 1000 }
	noise := Noise{SD: round(stat.Mean(sds, nil) / mean), Lag: round(min(max(stat.Mean(lags, nil), -0.95), 0.95)), Gains: round(min(spread/mean, 3))}
	noise.Source = fmt.Sprintf("This was estimated from %s of “%s”, relative to %s.", phrase.Count(len(sds), "animal"), name, what)
	if len(units) < 3 {
		noise.Gains, noise.Source = UsualNoise.Gains, noise.Source+" The gains' spread is the usual one, since that takes three animals."
	}
	return noise, noise.Check()
}

func uncuedResponse(animal *subject.Subject) float64 {
	const quiet = 10 // seconds without a cue or action
	var responses []float64
	last := math.Inf(-1)
	for i := range animal.Log.Events {
		switch e := &animal.Log.Events[i]; {
		case animal.Log.Kind(e) <= eventlog.Action:
			last = e.Time
		case animal.Log.Kind(e) == eventlog.Outcome && e.Magnitude > 0 && e.Time-last > quiet && !math.IsNaN(animal.Response[i]):
			responses = append(responses, animal.Response[i])
		}
	}
	if len(responses) < leastEvents {
		return math.NaN()
	}
	return stat.Mean(responses, nil)
}

func largestResponse(animal *subject.Subject) float64 {
	largest := math.NaN()
	for _, t := range animal.Log.Types {
		if mean, err := (&readout.Readout{Statistic: readout.Level, Of: readout.Of(t)}).Evaluate(animal); err == nil && !(largest >= mean) {
			largest = mean
		}
	}
	return largest
}
