package readout

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Names of the statistics.
const (
	Level               = "level"
	Change              = "change"
	Ratio               = "ratio"
	Slope               = "slope"
	TrialCorrelation    = "trial-correlation"
	IntervalCorrelation = "interval-correlation"
	ChangePoint         = "change-point"
	Abruptness          = "abruptness"
	Criterion           = "criterion"
	Choice              = "choice"
	SessionSlope        = "session-slope"
	SessionCorrelation  = "session-correlation"
	Pairing             = "pair-correlation"
	ChangeEvidence      = "change-evidence"
)

// Statistic declares one way of reducing selected events to a number.
type Statistic struct {
	Name, Label, Help string
	// Unit is that of the result; a %s in it stands for the unit of what was read.
	Unit string
	// Against bounds the number of selections compared with. Unless Help says
	// otherwise, the result is then the difference between the two.
	Against struct{ Min, Max int }
	compute func(*Readout, []Point) (float64, error)
}

type bounds = struct{ Min, Max int }

// Statistics lists them all.
var Statistics = []Statistic{
	{Level, "Level", "The mean over the chosen events.", "%s", bounds{0, 0}, level},
	{Change, "Change", "One mean minus another.", "%s", bounds{1, 1}, level},
	{Ratio, "Ratio", "One mean divided by another.", "ratio", bounds{1, 1}, level},
	{Slope, "Slope", "The least-squares change per trial.", "%s per trial", bounds{0, 1}, slope},
	{TrialCorrelation, "Correlation with trial number", "Pearson's r with the event's number.", "r", bounds{0, 1}, withNumber},
	{IntervalCorrelation, "Correlation with previous interval",
		"Pearson's r with the time since the previous such event.", "r", bounds{0, 1}, withInterval},
	{ChangePoint, "Change point", "The trial at which the cumulative sum bends most.", "trials", bounds{0, 1}, changePoint},
	{Abruptness, "Abruptness", "How far the cumulative sum bends, as a share of its total.", "share", bounds{0, 1}, abruptness},
	{Criterion, "Trials to criterion", "The first trial at which a moving mean passes a threshold.", "trials", bounds{0, 1}, criterion},
	{Choice, "Choice probability", "The softmax share of each chosen event against the means of the others, averaged.", "probability", bounds{1, 4}, level},
	{SessionSlope, "Slope over sessions", "The least-squares change in the session's mean, from one chosen session to the next.", "%s per session", bounds{0, 1}, sessionSlope},
	{SessionCorrelation, "Correlation with session number", "Pearson's r of the sessions' means with their order.", "r", bounds{0, 1}, withSession},
	{Pairing, "Correlation with another quantity", "Pearson's r between two quantities, over the events that have both.", "r", bounds{1, 1}, level},
	{ChangeEvidence, "Evidence of a change (ΔAIC)", "The AIC of a constant minus that of a Weibull rise or fall. Above 0 favours a change.", "ΔAIC", bounds{0, 1}, changeEvidence},
}

// FindStatistic returns the named statistic, or nil.
func FindStatistic(name string) *Statistic {
	for i := range Statistics {
		if Statistics[i].Name == name {
			return &Statistics[i]
		}
	}
	return nil
}

var errTooFew = errors.New("there are too few trials")

func level(_ *Readout, points []Point) (float64, error) {
	sum := 0.0
	for i := range points {
		sum += points[i].Value
	}
	return sum / float64(len(points)), nil
}

// paired returns x and the value of each point at which x is defined.
func paired(points []Point, of func(*Point) float64) (x, y []float64) {
	x, y = make([]float64, 0, len(points)), make([]float64, 0, len(points))
	for i := range points {
		if v := of(&points[i]); !math.IsNaN(v) {
			x, y = append(x, v), append(y, points[i].Value)
		}
	}
	return x, y
}

func number(p *Point) float64 { return float64(p.Number) }

func interval(p *Point) float64 { return p.Interval }

func slope(_ *Readout, points []Point) (float64, error) {
	if len(points) < 2 {
		return 0, errTooFew
	}
	x, y := paired(points, number)
	_, beta := stat.LinearRegression(x, y, nil, false)
	return beta, nil
}

func withNumber(_ *Readout, points []Point) (float64, error) {
	return Correlation(paired(points, number))
}

func withInterval(_ *Readout, points []Point) (float64, error) {
	return Correlation(paired(points, interval))
}

// sessionMeans returns the order of the sessions that have points, and the mean of each.
func sessionMeans(points []Point) (order, means []float64) {
	for i, session := range BySession(points) {
		mean, _ := level(nil, session)
		order, means = append(order, float64(i)), append(means, mean)
	}
	return order, means
}

var errFewSessions = errors.New("there are too few sessions")

func sessionSlope(_ *Readout, points []Point) (float64, error) {
	order, means := sessionMeans(points)
	if len(order) < 2 {
		return 0, errFewSessions
	}
	_, beta := stat.LinearRegression(order, means, nil, false)
	return beta, nil
}

func withSession(_ *Readout, points []Point) (float64, error) {
	if len(BySession(points)) < 3 {
		return 0, errFewSessions
	}
	return Correlation(sessionMeans(points))
}

// withOthers correlates the values of the events that are in both lists.
func withOthers(points, others []Point) (float64, error) {
	return Correlation(paired(points, func(p *Point) float64 {
		i, found := slices.BinarySearchFunc(others, p.Event, func(o Point, event int32) int { return int(o.Event - event) })
		if !found {
			return math.NaN()
		}
		return others[i].Value
	}))
}

// Correlation is Pearson's r. It is NaN, with the reason, where a series varies by no more than rounding.
func Correlation(x, y []float64) (float64, error) {
	if len(x) < 3 {
		return math.NaN(), errTooFew
	}
	for _, series := range [][]float64{x, y} {
		if low, high := floats.Min(series), floats.Max(series); high-low <= 1e-9*max(math.Abs(low), math.Abs(high)) {
			return math.NaN(), errors.New("one of the two things correlated does not vary")
		}
	}
	return stat.Correlation(x, y, nil), nil
}

// bend follows Jeong et al. 2022: the cumulative sum is smoothed by a 10-tap
// Gaussian of σ 2 trials and divided by its last value, and the result is the
// point furthest from the line between its ends.
func bend(points []Point) (trial, distance float64, err error) {
	const taps, sigma = 10, 2.0
	if len(points) < taps+2 {
		return 0, 0, errTooFew
	}
	_, sums := paired(points, number)
	floats.CumSum(sums, sums)
	var kernel [taps]float64
	for k := range kernel {
		z := (float64(k) - (taps-1)/2.0) / sigma
		kernel[k] = math.Exp(-z * z / 2)
	}
	smooth := make([]float64, len(sums)-taps+1)
	for i := range smooth {
		smooth[i] = floats.Dot(kernel[:], sums[i:i+taps])
	}
	total := smooth[len(smooth)-1]
	if total == 0 {
		return 0, 0, errors.New("the responses sum to 0")
	}
	floats.Scale(1/total, smooth)
	rise, furthest := (1-smooth[0])/float64(len(smooth)-1), 0
	for i, y := range smooth {
		if d := math.Abs(y-smooth[0]-rise*float64(i)) / math.Hypot(1, rise); d > distance {
			distance, furthest = d, i
		}
	}
	return float64(points[furthest+taps/2-1].Number), distance, nil
}

func changePoint(_ *Readout, points []Point) (float64, error) {
	trial, distance, err := bend(points)
	if err == nil && distance < 1e-9 {
		err = errors.New("the response does not change")
	}
	return trial, err
}

func abruptness(_ *Readout, points []Point) (float64, error) {
	_, distance, err := bend(points)
	return distance, err
}

// criterion uses a centred moving mean that shrinks at the ends.
func criterion(r *Readout, points []Point) (float64, error) {
	_, values := paired(points, number)
	sums := make([]float64, len(values)+1)
	floats.CumSum(sums[1:], values)
	for i := range values {
		from, to := max(0, i-r.Span/2), min(len(values), i+(r.Span+1)/2)
		if (sums[to]-sums[from])/float64(to-from) > r.Threshold {
			return float64(points[i].Number), nil
		}
	}
	return 0, errors.New("the criterion is never reached")
}

// changeEvidence compares a constant with y = b + A(1 − 2^(−(x/L)^S)), after Jeong et al. 2022, by
// AIC = 2K + n ln RSS. L lies between the readout's span and the last trial, and S is at most 100.
func changeEvidence(r *Readout, points []Point) (float64, error) {
	const gridSteps, steepest = 40, 100
	x, y := paired(points, number)
	n := float64(len(x))
	if n < 8 || float64(r.Span) >= x[len(x)-1] {
		return 0, errTooFew
	}
	first, last, curve := max(1, float64(r.Span)), x[len(x)-1], make([]float64, len(x))
	// b and A follow by least squares, so the share of variance left is 1 − r². Both arguments run from 0 to 1.
	left := func(at []float64) float64 {
		middle, shape := first+(last-first)*min(max(at[0], 0), 1), 0.1*math.Pow(steepest/0.1, min(max(at[1], 0), 1))
		for i := range x {
			curve[i] = -math.Exp2(-math.Pow(x[i]/middle, shape))
		}
		if c, err := Correlation(curve, y); err == nil {
			return 1 - c*c
		}
		return 1
	}
	best, least := []float64{0, 0}, 1.0
	for i := range gridSteps * 4 {
		if at := []float64{float64(i/4) / (gridSteps - 1), 0.25 * float64(1+i%4)}; left(at) < least {
			best, least = at, left(at)
		}
	}
	if found, err := optimize.Minimize(optimize.Problem{Func: left}, best, &optimize.Settings{FuncEvaluations: 150}, &optimize.NelderMead{SimplexSize: 0.03}); err == nil {
		least = min(least, found.F)
	}
	return 2*(1-4) - n*math.Log(max(least, 1e-12)), nil
}
