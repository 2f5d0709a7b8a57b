package anccr

import (
	"errors"
	"math"

	"crucis/core/model"
)

// rates holds the parameters in force at an event.
type rates struct {
	alpha, k, w, threshold, alphaR float64
	timeConstant                   float64 // T, seconds
	inverseT, backward             float64 // 1/T and 1 − w
	q                              float64 // exp(−step/T), the fading of a trace per tick
	rarest                         float64 // the baseline below which a cause has no prospective contingency
}

// course gives the rates over an experiment: they differ by phase, and two of them can drift from event to event.
type course struct {
	phases                 []rates
	step, minRate          float64
	alphaStart, alphaDecay float64 // NaN when off
	tChange                float64 // NaN when off

	phase        int
	phaseBeganAt int     // number of events before this phase
	earlierT     float64 // T at the end of the previous phase; 0 in the first
	drifting     bool    // the rates still change with each event
}

func newCourse(s *model.Setup) (course, error) {
	set := s.Settings
	c := course{
		phases: make([]rates, len(s.Log.Phases)), phase: -1,
		step: set.Number(step, ""), minRate: set.Number(minRate, ""), tChange: set.Number(tChange, ""),
		alphaStart: set.Number(alphaStart, ""), alphaDecay: set.Number(alphaDecay, ""),
	}
	if math.IsNaN(c.alphaStart) != math.IsNaN(c.alphaDecay) {
		return c, errors.New("a falling learning rate needs both its initial value (alpha_start) and its fall (alpha_decay)")
	}
	largest := 0.0
	for p, name := range s.Log.Phases {
		r := rates{
			alpha: set.Number(alpha, name), k: set.Number(baselineFactor, name), w: set.Number(weight, name),
			threshold: set.Number(threshold, name), alphaR: set.Number(alphaR, name),
			timeConstant: set.Number(timeConstant, name),
		}
		if interval := s.Task.OutcomeInterval[p]; !math.IsInf(interval, 1) && interval > 0 {
			if math.IsNaN(r.timeConstant) {
				r.timeConstant = set.Number(tRatio, name) * interval
			}
			if base := set.Number(alphaZero, ""); !math.IsNaN(base) {
				r.alpha = -math.Expm1(math.Log1p(-base) * max(1, interval/c.step))
				r.k = base / r.alpha
			}
			largest = max(largest, r.timeConstant)
		}
		c.phases[p] = r
	}
	for p := range c.phases {
		if r := &c.phases[p]; math.IsNaN(r.timeConstant) {
			r.timeConstant = largest
		}
	}
	if largest > 0 {
		return c, nil
	}
	for i := range s.Log.Events {
		if c.phases[s.Log.Events[i].Phase].timeConstant == 0 {
			return c, errors.New("it takes its time constant from the time between outcomes, and there is none; " +
				"add an outcome or set the time constant (time_constant)")
		}
	}
	return c, nil
}

// update sets r for the event of the given number, counted from 1.
func (c *course) update(r *rates, phase, number int) {
	if phase != c.phase {
		c.phase, c.phaseBeganAt, c.earlierT = phase, number-1, r.timeConstant
	}
	target := c.phases[phase]
	*r = target
	if !math.IsNaN(c.alphaStart) {
		r.alpha += (c.alphaStart - r.alpha) * math.Exp(-c.alphaDecay*float64(number))
	}
	if !math.IsNaN(c.tChange) && c.earlierT > 0 {
		r.timeConstant += (c.earlierT - r.timeConstant) * math.Exp(-c.tChange*float64(number-c.phaseBeganAt))
	}
	c.drifting = r.alpha != target.alpha || r.timeConstant != target.timeConstant
	r.inverseT, r.backward = 1/r.timeConstant, 1-r.w
	r.q = math.Exp(-c.step / r.timeConstant)
	r.rarest = c.minRate * r.timeConstant
}
