package readout

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"crucis/core/subject"
)

// Noisy evaluates a readout on every copy of a log, for one set of responses after another.
// A mean, slope or correlation follows from a few sums, most of which need no responses and are taken once.
type Noisy struct {
	readout *Readout
	copies  *Copies
	parts   []noisyPart
	summed  bool
}

// noisyPart is one selection of a Noisy.
type noisyPart struct {
	*Selection
	points []Point
	// weights give the statistic as a weighted sum; if correlates is set, once that is divided by the root of the summed squared deviations.
	weights    []float64
	correlates bool
	// along and squares hold that sum and those squares for the noise of each pair.
	along, squares []float64
}

// Recordable says why a readout cannot be taken from noisy animals, if it cannot.
func (r *Readout) Recordable() error {
	if r.Statistic == ChangeEvidence {
		return errors.New("it takes a fit for each simulated animal; use the change point")
	}
	for _, s := range r.Selections() {
		if q := s.Reads(); q.Output != subject.Dopamine && q.Output != subject.Lick && !q.InLog() {
			return errors.New("it reads a quantity inside the model, which no experiment records")
		}
	}
	return nil
}

// Noisy prepares a recordable readout, or says why the log has none.
func (r *Readout) Noisy(copies *Copies) (*Noisy, error) {
	n := &Noisy{readout: r, copies: copies, summed: !r.BySession && r.Statistic != Choice && r.Statistic != Pairing}
	for i, s := range r.Selections() {
		part := noisyPart{Selection: s, points: s.Find(copies.log)}
		if len(part.points) == 0 {
			return nil, s.noneFound()
		}
		if n.summed {
			if err := part.weigh(r.statisticOf(i).Name); err != nil {
				return nil, err
			}
		}
		n.parts, n.summed = append(n.parts, part), part.weights != nil
	}
	for i := 0; n.summed && i < len(n.parts); i++ {
		n.parts[i].sumNoise(copies)
	}
	return n, nil
}

func (p *noisyPart) weigh(statistic string) error {
	against := number
	switch {
	case p.Reads().Output != subject.Dopamine:
		return nil
	case statistic == Level || statistic == Change || statistic == Ratio:
		p.weights = slices.Repeat([]float64{1 / float64(len(p.points))}, len(p.points))
		return nil
	case statistic == IntervalCorrelation:
		against, p.points = interval, slices.DeleteFunc(p.points, func(p Point) bool { return math.IsNaN(p.Interval) })
	case statistic != Slope && statistic != TrialCorrelation:
		return nil
	}
	x, _ := paired(p.points, against)
	if _, err := Correlation(x, x); err != nil {
		return err
	}
	floats.AddConst(-stat.Mean(x, nil), x)
	scale := floats.Norm(x, 2)
	if p.weights, p.correlates = x, statistic != Slope; !p.correlates {
		scale *= scale
	}
	floats.Scale(1/scale, x)
	return nil
}

func (p *noisyPart) sumNoise(c *Copies) {
	eventType := c.log.Events[p.points[0].Event].Type
	for _, starts := range c.starts {
		var along, sum, squares float64
		tape := c.tape[starts[eventType]:]
		for i := range p.points {
			e := tape[c.slots[p.points[i].Event]]
			along, sum, squares = along+p.weights[i]*e, sum+e, squares+e*e
		}
		p.along, p.squares = append(p.along, along), append(p.squares, squares-sum*sum/float64(len(p.points)))
	}
}

// Each calls take with the readout of each copy of the animal at each of the noise's SDs; NaN where a copy has none.
func (n *Noisy) Each(animal *subject.Subject, sds []float64, take func(level int, value float64)) error {
	clean := make([][]Point, len(n.parts))
	for i := range n.parts {
		p := &n.parts[i]
		clean[i] = slices.Clone(p.points)
		if err := p.fill(clean[i], animal); err != nil && !errors.Is(err, ErrNoResponse) {
			return err
		}
		for k := 0; p.Reads().Output == subject.Dopamine && k < len(clean[i]); k++ {
			clean[i][k].Value = OrZero(clean[i][k].Value)
		}
		if clean[i] = slices.DeleteFunc(clean[i], func(p Point) bool { return math.IsNaN(p.Value) }); len(clean[i]) == 0 {
			return ErrNoOutput
		}
	}
	if n.summed {
		n.eachFromSums(clean, sds, take)
	} else {
		n.eachInFull(clean, sds, take)
	}
	return nil
}

// cleanSums holds a part's sums for the responses, and those of their deviations times each pair's noise.
type cleanSums struct {
	along, squares float64
	withNoise      []float64
}

func (p *noisyPart) sum(points []Point, c *Copies) (sums cleanSums) {
	for i := range points {
		sums.along += p.weights[i] * points[i].Value
	}
	if !p.correlates {
		return sums
	}
	mean, _ := level(nil, points)
	first, eventType := int(c.slots[points[0].Event]), c.log.Events[points[0].Event].Type
	deviations := make([]float64, int(c.slots[points[len(points)-1].Event])-first+1)
	for i := range points {
		deviations[int(c.slots[points[i].Event])-first] = points[i].Value - mean
	}
	sums.squares, sums.withNoise = floats.Dot(deviations, deviations), make([]float64, len(c.starts))
	for pair, starts := range c.starts {
		sums.withNoise[pair] = floats.Dot(deviations, c.tape[starts[eventType]+first:][:len(deviations)])
	}
	return sums
}

func (n *Noisy) eachFromSums(clean [][]Point, sds []float64, take func(level int, value float64)) {
	r, sums, values := n.readout, make([]cleanSums, len(clean)), make([]float64, len(clean))
	for i := range sums {
		sums[i] = n.parts[i].sum(clean[i], n.copies)
	}
	for level, sd := range sds {
		for which, gain := range n.copies.gains {
			pair, signed := which/2, sign(which)*sd
			for i := range sums {
				p, s := &n.parts[i], &sums[i]
				if values[i] = gain*s.along + signed*p.along[pair]; p.correlates {
					values[i] /= math.Sqrt(gain*gain*s.squares + 2*gain*signed*s.withNoise[pair] + sd*sd*p.squares[pair])
				}
			}
			value, _ := r.normalise(r.combine(nil, values[:1+len(r.Against)]), values) // NaN says enough
			take(level, value)
		}
	}
}

// eachInFull adds noise to dopamine, and turns a chance of licking into a lick or none. Choices are noisy as they are.
func (n *Noisy) eachInFull(clean [][]Point, sds []float64, take func(level int, value float64)) {
	noisy, depends := make([][]Point, len(clean)), false
	for i, points := range clean {
		noisy[i], depends = slices.Clone(points), depends || n.parts[i].Reads().Output == subject.Dopamine
		for k := 0; n.parts[i].Quantity == subject.Lick && k < len(points); k++ {
			points[k].Value = distuv.UnitNormal.Quantile(min(max(points[k].Value, 0), 1))
		}
	}
	for which, gain := range n.copies.gains {
		var value float64
		for level, sd := range sds {
			if level == 0 || depends {
				for i, points := range clean {
					n.disturb(noisy[i], points, n.parts[i].Reads().Output, which, gain, sd)
				}
				value, _ = n.readout.compute(noisy) // NaN says enough
			}
			take(level, value)
		}
	}
}

func (n *Noisy) disturb(noisy, clean []Point, output string, which int, gain, sd float64) {
	for k := 0; output == subject.Dopamine && k < len(clean); k++ {
		noisy[k].Value = gain*clean[k].Value + sd*n.copies.noise(which, clean[k].Event)
	}
	for k := 0; output == subject.Lick && k < len(clean); k++ {
		if noisy[k].Value = 0; n.copies.noise(which, clean[k].Event) < clean[k].Value {
			noisy[k].Value = 1
		}
	}
}
