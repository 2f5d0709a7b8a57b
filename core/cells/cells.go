// Package cells analyses how single cells respond to rewards of different sizes,
// after Dabney et al. 2020. It takes simulated and recorded cells alike.
package cells

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"crucis/core/readout"
	"crucis/core/subject"
)

// Cell is one cell's responses, by the index of the reward's size.
type Cell struct {
	Name   string
	BySize [][]float64
}

// Population is cells that met the same sizes.
type Population struct {
	Sizes []float64 // ascending
	Cells []Cell
	// Axis places each size on the scale used for analysis: at first, the sizes themselves.
	Axis []float64
}

const mostSizes = 30

// Gather takes the selected outcomes from each unit of the subjects. A subject without units is one cell.
func Gather(of readout.Selection, subjects []*subject.Subject) (*Population, error) {
	p := &Population{}
	points := make([][]readout.Point, len(subjects))
	for i, s := range subjects {
		points[i] = of.Find(s.Log)
		for _, point := range points[i] {
			if size := s.Log.Events[point.Event].Magnitude; len(p.Sizes) <= mostSizes && !slices.Contains(p.Sizes, size) {
				p.Sizes = append(p.Sizes, size)
			}
		}
	}
	if sort.Float64s(p.Sizes); len(p.Sizes) < 3 || len(p.Sizes) > mostSizes {
		return nil, errors.New("this view needs an outcome that comes in 3 to 30 different sizes")
	}
	for i, s := range subjects {
		units := s.Units
		if units == nil {
			units = []subject.Unit{{Name: s.Name, Response: s.Response}}
		}
		for _, u := range units {
			c := Cell{Name: u.Name, BySize: make([][]float64, len(p.Sizes))}
			for _, point := range points[i] {
				if response, k := u.Response[point.Event], slices.Index(p.Sizes, s.Log.Events[point.Event].Magnitude); !math.IsNaN(response) {
					c.BySize[k] = append(c.BySize[k], response)
				}
			}
			p.Cells = append(p.Cells, c)
		}
	}
	p.Axis = p.Sizes
	return p, nil
}

// Means returns the cell's mean response to each size.
func (c *Cell) Means() []float64 {
	means := make([]float64, len(c.BySize))
	for k, responses := range c.BySize {
		means[k] = stat.Mean(responses, nil)
	}
	return means
}

// UseMeanResponse places each size at the population's mean response to it, as the paper does for real cells.
func (p *Population) UseMeanResponse() error {
	var summary readout.Summary
	for i := range p.Cells {
		summary.Add(p.Cells[i].Means())
	}
	if p.Axis = summary.Each(summary.Mean); floats.HasNaN(p.Axis) || !slices.IsSorted(p.Axis) {
		return errors.New("the population's mean response does not rise with size, so it cannot serve as the scale")
	}
	return nil
}

// Frequencies returns the share of trials with each size.
func (p *Population) Frequencies() []float64 {
	counts := make([]float64, len(p.Sizes))
	for _, c := range p.Cells {
		for k, responses := range c.BySize {
			counts[k] += float64(len(responses))
		}
	}
	return floats.ScaleTo(counts, 1/floats.Sum(counts), counts)
}

// Half returns every other trial of each size, starting with the first (0) or the second (1).
func (c *Cell) Half(which int) *Cell {
	half := &Cell{Name: c.Name, BySize: make([][]float64, len(c.BySize))}
	for k, responses := range c.BySize {
		for i := which; i < len(responses); i += 2 {
			half.BySize[k] = append(half.BySize[k], responses[i])
		}
	}
	return half
}

// Reversal is the point on the axis at which the cell's response changes sign. A cut
// scores the positive responses above it and the negative ones below. The point lies
// between the best cut's two sizes, nearer to the side whose next cut scores nearly as well.
func (c *Cell) Reversal(axis []float64) float64 {
	scores := make([]float64, len(axis)+1) // cut k lies just below size k
	for k, responses := range c.BySize {
		for _, r := range responses {
			for cut := range scores {
				if r > 0 && k >= cut || r < 0 && k < cut {
					scores[cut]++
				}
			}
		}
	}
	best := floats.MaxIdx(scores)
	if best == 0 || best == len(axis) {
		return axis[min(best, len(axis)-1)]
	}
	below, above := scores[best]-scores[best-1], scores[best]-scores[best+1]
	return (above*axis[best-1] + below*axis[best]) / (below + above)
}

// Asymmetry is τ: the slope above the reversal point over the sum of the slopes
// on its two sides. It is NaN unless both rise.
func (c *Cell) Asymmetry(axis []float64, reversal float64) float64 {
	var x, y [2][]float64
	for k, responses := range c.BySize {
		side := map[bool]int{true: 1}[axis[k] > reversal]
		x[side], y[side] = append(x[side], slices.Repeat([]float64{axis[k] - reversal}, len(responses))...), append(y[side], responses...)
	}
	_, down := stat.LinearRegression(x[0], y[0], nil, true)
	_, up := stat.LinearRegression(x[1], y[1], nil, true)
	if !(down > 0 && up > 0) {
		return math.NaN()
	}
	return up / (up + down)
}

// Estimates returns each cell's reversal point and asymmetry. With split set, they come from
// different trials, and the asymmetry uses its own half's reversal point: sharing one would correlate them by itself.
func (p *Population) Estimates(split bool) (reversals, asymmetries []float64) {
	for i := range p.Cells {
		a, b := &p.Cells[i], &p.Cells[i]
		if split {
			a, b = a.Half(0), a.Half(1)
		}
		if tau := b.Asymmetry(p.Axis, b.Reversal(p.Axis)); !math.IsNaN(tau) {
			reversals, asymmetries = append(reversals, a.Reversal(p.Axis)), append(asymmetries, tau)
		}
	}
	return reversals, asymmetries
}

// Spearman is the correlation of ranks; ties share theirs.
func Spearman(x, y []float64) (float64, error) {
	ranks := func(values []float64) []float64 {
		sorted, ranks := slices.Sorted(slices.Values(values)), make([]float64, len(values))
		for i, v := range values {
			ranks[i] = float64(sort.SearchFloat64s(sorted, v)+sort.SearchFloat64s(sorted, math.Nextafter(v, math.Inf(1)))) / 2
		}
		return ranks
	}
	return readout.Correlation(ranks(x), ranks(y))
}

// Optimism returns, for each unit, where its mean response to the middle of three
// cues lies between those to the other two: 0.5 for a cell that tracks their mean value.
func Optimism(cues [3]readout.Selection, animal *subject.Subject) []float64 {
	var places []float64
	for _, u := range animal.Units {
		var means [3]float64
		for i, cue := range cues {
			means[i], _ = (&readout.Readout{Statistic: readout.Level, Of: cue}).Evaluate(&subject.Subject{Log: animal.Log, Response: u.Response})
		}
		places = append(places, (means[1]-means[0])/(means[2]-means[0]))
	}
	return places
}

// Reliability is the rank correlation of the reversal points from two halves of each cell's trials.
func (p *Population) Reliability() float64 {
	var halves [2][]float64
	for i := range p.Cells {
		for which := range halves {
			halves[which] = append(halves[which], p.Cells[i].Half(which).Reversal(p.Axis))
		}
	}
	rho, _ := Spearman(halves[0], halves[1]) // NaN says enough
	return rho
}

// DecodingError is the share of the decoded distribution that would have to move to match that of the rewards.
func (p *Population) DecodingError() float64 {
	reversals, asymmetries := p.Estimates(false)
	if len(reversals) == 0 {
		return math.NaN()
	}
	return floats.Distance(Decode(p.Axis, asymmetries, reversals), p.Frequencies(), 1) / 2
}

// Twin returns a model cell's responses as a recorded cell would give them: on its trials,
// spread over sizes as widely as its own means are, and with its scatter within each size.
func Twin(recorded *subject.Subject, of readout.Selection, predicted []float64, random *rand.Rand) *subject.Subject {
	points, _ := of.Read(recorded) // a cell without any has none
	twin := &subject.Subject{Name: recorded.Name, Log: recorded.Log, Response: slices.Repeat([]float64{math.NaN()}, len(predicted))}
	bySize := map[float64][]float64{}
	var x, y []float64
	for _, p := range points {
		size := recorded.Log.Events[p.Event].Magnitude
		bySize[size], x, y = append(bySize[size], p.Value), append(x, predicted[p.Event]), append(y, p.Value)
	}
	within := 0.0
	for _, size := range slices.Sorted(maps.Keys(bySize)) {
		within += stat.PopVariance(bySize[size], nil) * float64(len(bySize[size]))
	}
	within /= float64(max(1, len(points)-len(bySize)))
	gain := math.Sqrt(max(0, stat.Variance(y, nil)-within) / stat.Variance(x, nil))
	for _, p := range points {
		twin.Response[p.Event] = gain*predicted[p.Event] + math.Sqrt(within)*random.NormFloat64()
	}
	return twin
}
