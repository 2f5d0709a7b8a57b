package readout

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/signal"
	"crucis/core/subject"
)

// Shape is the kind of curve that a View draws.
type Shape uint8

// The shapes.
const (
	PerTrial   Shape = iota // against the event's number
	ByInterval              // against the time since the previous such event
	Around                  // the mean trace, against time from the event
	HeatMap                 // Around, for each block of trials
)

// View reduces an animal to a curve.
type View struct {
	Shape Shape
	Of    Selection
	// Block is the number of trials per point or row; 0 chooses one that keeps the plot legible.
	Block int
	// Cumulative makes PerTrial a running sum, as a share of the size of its total.
	Cumulative bool
	// Span is the time shown by Around and HeatMap.
	Span subject.Window
	// Step is the time between their points; 0 for some 400 points.
	Step float64
	// Standardised divides a recording's trace by the SD of its samples in the baselines of all the events.
	Standardised bool
	// Expectation makes them show a model's value in place of its signal.
	Expectation bool
	// Sensor, if set, is applied to a model's impulses.
	Sensor *signal.Sensor
}

// NeedsTrace reports whether the view reads between events.
func (v *View) NeedsTrace() bool { return v.Shape >= Around && !v.Expectation || v.Of.Window != nil }

// Grid fixes the points of a view, so that animals' curves can be averaged.
type Grid struct {
	View
	// Trials is the mean number of each block's trials, and Lags the times from the event, in seconds.
	Trials, Lags []float64
	// Intervals is the mean of each bin of intervals, and Edges the start of each but the first.
	Intervals, Edges []float64
	Phases           []PhaseSpan
}

// PhaseSpan places a phase on the trial axis.
type PhaseSpan struct {
	Name          string
	Before, Count int // trials
	FirstBlock    int
}

// The most points of an automatic view.
const (
	mostBlocks  = 400
	mostRows    = 100
	mostLags    = 400
	mostBins    = 12
	leastPerBin = 10 // trials of one animal
)

// Grid lays the view out for logs like those given.
func (v View) Grid(logs ...*eventlog.Log) Grid {
	g := Grid{View: v}
	if v.Shape == ByInterval {
		g.layIntervals(logs)
	}
	if v.Shape == PerTrial || v.Shape == HeatMap {
		g.layTrials(logs)
	}
	if v.Shape >= Around {
		step := max(v.Step, RoundUp((v.Span.To-v.Span.From)/mostLags))
		for k := math.Ceil(v.Span.From/step - 1e-9); k*step <= v.Span.To+1e-9; k++ {
			g.Lags = append(g.Lags, k*step)
		}
	}
	return g
}

// RoundUp returns the least of 1, 2 and 5 times a power of ten that is at least x.
func RoundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= x*(1-1e-9) {
			return m * power
		}
	}
	return 10 * power
}

// eachInPhase visits the selected points with their phase's name and their number within it, from 0.
func (g *Grid) eachInPhase(log *eventlog.Log, points []Point, visit func(phase string, number int, p *Point)) {
	unconditional := Selection{Event: g.Of.Event, Omitted: g.Of.Omitted, Phase: g.Of.Phase, TrialType: g.Of.TrialType, Sessions: g.Of.Sessions, Quantity: g.Of.Quantity}
	first := make([]int32, len(log.Phases))
	if len(log.Phases) > 2 {
		for _, p := range slices.Backward(unconditional.numbered(log)) {
			first[log.Events[p.Event].Phase] = p.Number - 1
		}
	}
	for i := range points {
		phase := log.Events[points[i].Event].Phase
		visit(log.Phases[phase], int(points[i].Number-first[phase]-1), &points[i])
	}
}

func (g *Grid) phase(name string) int {
	return slices.IndexFunc(g.Phases, func(p PhaseSpan) bool { return p.Name == name })
}

func (g *Grid) layTrials(logs []*eventlog.Log) {
	for _, log := range logs {
		g.eachInPhase(log, g.Of.Find(log), func(name string, number int, _ *Point) {
			i := g.phase(name)
			if i < 0 {
				i, g.Phases = len(g.Phases), append(g.Phases, PhaseSpan{Name: name})
			}
			g.Phases[i].Count = max(g.Phases[i].Count, number+1)
		})
	}
	total := 0
	for i := range g.Phases {
		g.Phases[i].Before = total
		total += g.Phases[i].Count
	}
	blockFor := func(points float64) int { return int(RoundUp(max(1, float64(total)/points))) }
	switch {
	case g.Shape == HeatMap:
		g.Block = max(g.Block, blockFor(mostRows))
	case g.Block < 1 && g.Of.OfChoices():
		g.Block = blockFor(mostRows) // single choices are noisy
	case g.Block < 1:
		g.Block = blockFor(mostBlocks)
	}
	for i := range g.Phases {
		p := &g.Phases[i]
		p.FirstBlock = len(g.Trials)
		for from := 0; from < p.Count; from += g.Block {
			first, last := p.Before+from+1, p.Before+min(from+g.Block, p.Count)
			if g.Cumulative {
				first = last // a running sum stands at the end of its block
			}
			g.Trials = append(g.Trials, float64(first+last)/2)
		}
	}
}

// layIntervals makes bins that hold equally many trials.
func (g *Grid) layIntervals(logs []*eventlog.Log) {
	var intervals []float64
	for _, log := range logs {
		x, _ := paired(g.Of.Find(log), interval)
		intervals = append(intervals, x...)
	}
	sort.Float64s(intervals)
	bins := min(mostBins, max(1, len(intervals)/len(logs)/leastPerBin))
	for bin, from := 1, 0; from < len(intervals); bin++ {
		to := max(from+1, min(bin, bins)*len(intervals)/bins)
		for to < len(intervals) && intervals[to]-intervals[to-1] < 1e-6 {
			to++ // equal intervals share a bin
		}
		if from > 0 {
			g.Edges = append(g.Edges, (intervals[from-1]+intervals[from])/2)
		}
		g.Intervals = append(g.Intervals, stat.Mean(intervals[from:to], nil))
		bin, from = max(bin, to*bins/len(intervals)), to
	}
}

// X returns the position of each point of a curve; for a heat map, of each column.
func (g *Grid) X() []float64 {
	switch g.Shape {
	case PerTrial:
		return g.Trials
	case ByInterval:
		return g.Intervals
	}
	return g.Lags
}

// Curve returns one animal's value at each point; NaN where it has none. A heat map comes row by row.
func (g *Grid) Curve(animal *subject.Subject) []float64 {
	points, _ := g.Of.Read(animal)
	if g.Shape >= Around && animal.Measured == nil {
		points = g.Of.Find(animal.Log) // a model has a trace even around events that it does not respond to
	}
	if g.Expectation && animal.Expectation == nil {
		points = nil
	}
	rows, width := len(g.Trials), 1
	switch g.Shape {
	case ByInterval:
		rows = len(g.Intervals)
	case Around:
		rows = 1
	}
	lead := 0
	if g.Shape >= Around {
		lead = g.leadIn(animal)
		width = lead + len(g.Lags)
	}
	sums, counts, trial := make([]float64, rows*width), make([]int32, rows*width), make([]float64, width)
	g.eachRow(animal.Log, points, func(row int, p *Point) {
		trial[0] = p.Value
		if g.Shape >= Around {
			g.align(trial, lead, animal, p)
		}
		for k, x := range trial {
			if !math.IsNaN(x) {
				sums[row*width+k] += x
				counts[row*width+k]++
			}
		}
	})
	if g.Cumulative && len(points) > 0 {
		total := math.Abs(floats.Sum(sums))
		floats.Scale(1/total, floats.CumSum(sums, sums))
		return sums
	}
	for i := range sums {
		sums[i] /= float64(counts[i])
	}
	if lead > 0 {
		return g.sensed(sums, lead)
	} else if g.Standardised && g.Shape >= Around && animal.Measured != nil {
		floats.Scale(1/baselineSD(animal, points), sums)
	}
	return sums
}

func baselineSD(animal *subject.Subject, points []Point) float64 {
	var samples []float64
	for _, p := range points {
		origin := signal.Windows(*animal.Measured).Origin(animal, int(p.Event))
		samples = append(samples, signal.Within(signal.TraceAt(animal, &animal.Log.Events[p.Event]), origin, animal.Measured.Baseline)...)
	}
	return stat.StdDev(samples, nil)
}

// eachRow visits the points with the block or bin of each. Where an animal has
// more trials in a phase than the grid, they join the phase's last block.
func (g *Grid) eachRow(log *eventlog.Log, points []Point, visit func(row int, p *Point)) {
	if g.Shape == PerTrial || g.Shape == HeatMap {
		g.eachInPhase(log, points, func(name string, number int, p *Point) {
			if i := g.phase(name); i >= 0 {
				visit(g.Phases[i].FirstBlock+min(number, g.Phases[i].Count-1)/g.Block, p)
			}
		})
		return
	}
	for i := range points {
		if p := &points[i]; g.Shape == Around {
			visit(0, p)
		} else if !math.IsNaN(p.Interval) && len(g.Intervals) > 0 {
			visit(sort.SearchFloat64s(g.Edges, p.Interval), p)
		}
	}
}

func (g *Grid) lagStep() float64 { return g.Lags[1] - g.Lags[0] }

// leadIn is the number of lags before the first whose impulses the sensor still shows.
func (g *Grid) leadIn(animal *subject.Subject) int {
	if g.Sensor == nil || len(animal.Traces) == 0 || !animal.Traces[0].Impulses {
		return 0
	}
	return int(g.Sensor.Memory()/g.lagStep()) + 1
}

func (g *Grid) align(trial []float64, lead int, animal *subject.Subject, p *Point) {
	e := &animal.Log.Events[p.Event]
	trace := animal.Expectation
	if !g.Expectation {
		trace = signal.TraceAt(animal, e)
	}
	signal.Align(trial, trace, animal.Anchor(int(p.Event)), g.Lags[0]-float64(lead)*g.lagStep(), g.lagStep())
	if animal.Measured != nil && !g.Expectation {
		windows := signal.Windows(*animal.Measured)
		level, _ := windows.Level(trace, windows.Origin(animal, int(p.Event)))
		floats.AddConst(-level, trial)
	}
}

// sensed passes each row of mean impulses through the sensor, and drops the lead-in.
func (g *Grid) sensed(rows []float64, lead int) []float64 {
	times := make([]float64, lead+len(g.Lags))
	for k := range times {
		times[k] = g.Lags[0] + float64(k-lead)*g.lagStep()
	}
	var shown []float64
	for row := range slices.Chunk(rows, len(times)) {
		shown = append(shown, g.Sensor.Sense(&subject.Trace{Times: times, Values: row}, times[lead:])...)
	}
	return shown
}
