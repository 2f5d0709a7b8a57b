package signal

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"crucis/core/phrase"
	"crucis/core/subject"
)

// Preprocessing turns raw fluorescence into the signal that is measured. The zero value changes nothing.
type Preprocessing struct {
	LowPass float64 `yaml:"low_pass,omitempty"` // Hz
	Smooth  float64 `yaml:"smooth,omitempty"`   // SD of a Gaussian, in seconds
	// Bleaching is empty, Exponentials or Running; Over is the length of the running mean, in seconds.
	Bleaching string  `yaml:"bleaching,omitempty"`
	Over      float64 `yaml:"over,omitempty"`
	// Control subtracts the control channel, fitted to the signal by least squares.
	Control bool `yaml:"control,omitempty"`
	// Scale is empty, DFF or ZScore.
	Scale string `yaml:"scale,omitempty"`
}

// Ways to follow bleaching, and to scale what is left.
const (
	Exponentials = "exponentials"
	Running      = "running-mean"
	DFF          = "dff"
	ZScore       = "z-score"
)

// Check reports whether the steps make sense.
func (p *Preprocessing) Check() error {
	switch {
	case p.LowPass != 0 && !(p.LowPass >= 0.001 && p.LowPass <= 1e6):
		return errors.New("the low-pass filter's cut-off must be from 0.001 to 1,000,000 Hz, or empty")
	case !(p.Smooth >= 0 && p.Smooth <= 60):
		return errors.New("the smoothing's SD must be from 0 to 60 s")
	case !slices.Contains([]string{"", Exponentials, Running}, p.Bleaching):
		return fmt.Errorf("there is no bleaching correction %q; choose %s or %s", p.Bleaching, Exponentials, Running)
	case p.Bleaching == Running && !(p.Over >= 1 && p.Over <= 1e5):
		return errors.New("the running mean must be from 1 to 100,000 s long")
	case !slices.Contains([]string{"", DFF, ZScore}, p.Scale):
		return fmt.Errorf("there is no scale %q; choose %s or %s", p.Scale, DFF, ZScore)
	}
	return nil
}

// Unit returns the unit of the result, given that of the raw signal.
func (p *Preprocessing) Unit(raw string) string {
	switch p.Scale {
	case DFF:
		return "ΔF/F, %"
	case ZScore:
		return "z-score"
	}
	return raw
}

// Describe says in a sentence what is done; "" if nothing is.
func (p *Preprocessing) Describe() string {
	var steps []string
	add := func(taken bool, step string) {
		if taken {
			steps = append(steps, step)
		}
	}
	add(p.LowPass > 0, "low-pass filtered at "+phrase.Number(p.LowPass)+" Hz (second-order Butterworth, forward and backward)")
	add(p.Smooth > 0, "smoothed by a Gaussian of SD "+phrase.Number(p.Smooth)+" s")
	add(p.Bleaching == Exponentials, "corrected for bleaching by two exponentials")
	add(p.Bleaching == Running, "corrected for bleaching by a running mean over "+phrase.Number(p.Over)+" s")
	add(p.Control, "cleared of the control channel, fitted by least squares")
	add(p.Scale == DFF, "given as ΔF/F")
	if add(p.Scale == ZScore, "z-scored within each session"); steps == nil {
		return ""
	}
	return "The signal is " + phrase.List(steps, "and") + "."
}

// Stages holds a signal after each step, at the times of Result. A step that was not taken leaves nil.
type Stages struct {
	Raw, Filtered []float64
	Bleaching     []float64 // the slow curve
	// Expected is the fluorescence that bleaching and the control account for: the F of ΔF/F.
	Expected []float64
	Result   subject.Trace
	// ControlSlope and ControlR describe the control's fit.
	ControlSlope, ControlR float64
	Notes                  []string
}

// Apply takes the steps in order. The traces, which may have different times, are left as they are.
func (p *Preprocessing) Apply(raw, control subject.Trace) (*Stages, error) {
	s := &Stages{Raw: raw.Values, Result: raw}
	if raw.Spikes || len(raw.Times) == 0 || *p == (Preprocessing{}) {
		return s, nil
	} else if len(raw.Times) < 10 {
		return nil, errors.New("fewer than 10 samples are left to preprocess")
	}
	s.Result.Step = Step(&raw)
	if p.LowPass*s.Result.Step >= 0.5 {
		s.Notes = append(s.Notes, fmt.Sprintf("it is sampled at %.3g Hz, so it holds nothing for a %g Hz low-pass filter to remove", 1/s.Result.Step, p.LowPass))
	}
	if s.Result.Values = p.filter(&s.Result); p.LowPass > 0 || p.Smooth > 0 {
		s.Filtered = s.Result.Values
	}
	if p.Bleaching != "" {
		s.Bleaching = p.bleaching(&s.Result)
		s.Expected = s.Bleaching
	}
	if p.Control {
		if err := p.fitControl(s, control); err != nil {
			return nil, err
		}
	}
	return s, p.scale(s)
}

// bridgedGap is the longest gap, in seconds, that a filter runs across: a few lost samples.
const bridgedGap = 0.1

func (p *Preprocessing) filter(trace *subject.Trace) []float64 {
	values, step := slices.Clone(trace.Values), Step(trace)
	for from, to := range Stretches(trace, bridgedGap) {
		if cutoff := p.LowPass * step; cutoff > 0 && cutoff < 0.5 {
			lowPass(values[from:to], cutoff)
		}
		if p.Smooth > 0 {
			gaussian(values[from:to], p.Smooth/step)
		}
	}
	return values
}

func (p *Preprocessing) bleaching(trace *subject.Trace) []float64 {
	if p.Bleaching == Exponentials {
		return exponentials(trace)
	}
	curve := make([]float64, 0, len(trace.Values))
	for from, to := range Stretches(trace, p.Over/2) {
		curve = append(curve, runningMean(trace.Values[from:to], int(p.Over/2/Step(trace)))...)
	}
	return curve
}

// exponentials fits a constant and two decays by least squares, to the means of a few hundred blocks.
// No time constant is shorter than 10 s or a fiftieth of the recording, so that responses are left alone.
func exponentials(trace *subject.Trace) []float64 {
	const mostBlocks = 400
	n, start := len(trace.Times), trace.Times[0]
	length, blocks := trace.Times[n-1]-start, min(n, mostBlocks)
	times, means := make([]float64, blocks), mat.NewVecDense(blocks, nil)
	for k := range blocks {
		from, to := k*n/blocks, (k+1)*n/blocks
		times[k] = stat.Mean(trace.Times[from:to], nil) - start
		means.SetVec(k, stat.Mean(trace.Values[from:to], nil))
	}
	shortest := max(10, length/50)
	constants := func(x []float64) (fast, slow float64) {
		fast = shortest * (1 + math.Exp(min(x[0], 4)))
		return fast, fast * (2 + math.Exp(min(x[1], 7)))
	}
	basis, weights, fitted := mat.NewDense(blocks, 3, nil), mat.NewVecDense(3, nil), mat.NewVecDense(blocks, nil)
	misfit := func(x []float64) float64 {
		fast, slow := constants(x)
		for k, t := range times {
			basis.SetRow(k, []float64{1, math.Exp(-t / fast), math.Exp(-t / slow)})
		}
		_ = weights.SolveVec(basis, means) // a poorly conditioned solution still fits
		fitted.MulVec(basis, weights)
		fitted.SubVec(fitted, means)
		return mat.Dot(fitted, fitted)
	}
	best := []float64{0, 0}
	for i, least := 0, math.Inf(1); i < 12; i++ {
		x := []float64{float64(i/3)*1.5 - 2, float64(i%3) * 2}
		if f := misfit(x); f < least {
			best, least = x, f
		}
	}
	if found, err := optimize.Minimize(optimize.Problem{Func: misfit}, best, &optimize.Settings{FuncEvaluations: 120}, &optimize.NelderMead{SimplexSize: 0.7}); err == nil {
		best = found.X
	}
	misfit(best)
	fast, slow := constants(best)
	curve := make([]float64, n)
	for i, t := range trace.Times {
		curve[i] = weights.AtVec(0) + weights.AtVec(1)*math.Exp((start-t)/fast) + weights.AtVec(2)*math.Exp((start-t)/slow)
	}
	return curve
}

// fitControl treats the control as the signal was treated, reads it at the signal's times, and fits it to what bleaching has left.
func (p *Preprocessing) fitControl(s *Stages, control subject.Trace) error {
	if len(control.Times) < 10 {
		return errors.New("it has no control channel; untick the control's fit, or import it again with one")
	}
	control.Step = Step(&control)
	if control.Values = p.filter(&control); p.Bleaching != "" {
		floats.Sub(control.Values, p.bleaching(&control))
	}
	x := s.resample(&control)
	if len(x) < 10 {
		return errors.New("its signal and its control were not recorded at the same time")
	}
	y := s.Result.Values
	if s.Bleaching != nil {
		y = floats.SubTo(make([]float64, len(y)), y, s.Bleaching)
	}
	intercept, slope := stat.LinearRegression(x, y, nil, false)
	if math.IsNaN(slope) || math.IsInf(slope, 0) {
		return errors.New("its control channel never changes; check which channel that is")
	}
	if s.ControlSlope, s.ControlR = slope, stat.Correlation(x, y, nil); slope < 0 {
		s.Notes = append(s.Notes, "its control falls as the signal rises, so the fit may remove more than movement")
	}
	floats.Scale(slope, x)
	if floats.AddConst(intercept, x); s.Bleaching != nil {
		floats.Add(x, s.Bleaching)
	}
	s.Expected = x
	return nil
}

// resample returns the control at the signal's times, and drops the samples that have no control near them.
func (s *Stages) resample(control *subject.Trace) []float64 {
	times, reach := s.Result.Times, max(bridgedGap, longestStep*control.Step)
	x := make([]float64, len(times))
	next, lost := 0, 0
	for i, t := range times {
		for next < len(control.Times) && control.Times[next] < t {
			next++
		}
		if x[i] = between(control, next, t); min(math.Abs(control.Times[max(next-1, 0)]-t), math.Abs(control.Times[min(next, len(control.Times)-1)]-t)) > reach {
			x[i] = math.NaN()
			lost++
		}
	}
	if lost == 0 {
		return x
	}
	s.Notes = append(s.Notes, fmt.Sprintf("%d samples are left out for lack of a control at their time", lost))
	for _, series := range []*[]float64{&s.Raw, &s.Filtered, &s.Bleaching, &s.Result.Times, &s.Result.Values, &x} {
		var kept []float64
		for i, v := range *series {
			if !math.IsNaN(x[i]) {
				kept = append(kept, v)
			}
		}
		*series = kept
	}
	return x
}

func (p *Preprocessing) scale(s *Stages) error {
	expected := s.Expected
	if expected == nil && p.Scale == DFF {
		expected = slices.Repeat([]float64{stat.Mean(s.Result.Values, nil)}, len(s.Result.Values))
	}
	values := slices.Clone(s.Result.Values)
	if s.Result.Values = values; expected != nil {
		floats.Sub(values, expected)
	}
	switch p.Scale {
	case DFF:
		if floats.Min(expected) <= 0 || floats.Min(s.Raw) < -floats.Min(expected) {
			return errors.New("its fluorescence is not above 0, so ΔF/F has no meaning; if it is ΔF/F already, set the scale to unchanged")
		}
		floats.Div(values, expected)
		floats.Scale(100, values)
	case ZScore:
		mean, sd := stat.MeanStdDev(values, nil)
		if !(sd > 0) {
			return errors.New("it never changes, so it has no z-score")
		}
		floats.AddConst(-mean, values)
		floats.Scale(1/sd, values)
	}
	return nil
}
