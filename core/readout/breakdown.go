package readout

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/subject"
)

// Breakdown is each animal's mean in each of some named classes of events.
type Breakdown struct {
	Classes []string
	// Sums and Counts have a row for each animal.
	Sums, Counts [][]float64
}

// Break sorts the selected events of the animals into classes. Any that are given come first, in their order.
func Break(animals []*subject.Subject, selections []Selection, classes []string, classOf func(*subject.Subject, Point) string) *Breakdown {
	b := &Breakdown{Classes: slices.Clone(classes), Sums: make([][]float64, len(animals)), Counts: make([][]float64, len(animals))}
	widen := func(i int) {
		more := make([]float64, len(b.Classes)-len(b.Sums[i]))
		b.Sums[i], b.Counts[i] = append(b.Sums[i], more...), append(b.Counts[i], more...)
	}
	for i, animal := range animals {
		for _, s := range selections {
			points, _ := s.Read(animal) // an animal without any has no mean
			for _, p := range points {
				k := slices.Index(b.Classes, classOf(animal, p))
				if k < 0 {
					k, b.Classes = len(b.Classes), append(b.Classes, classOf(animal, p))
				}
				widen(i)
				b.Sums[i][k] += p.Value
				b.Counts[i][k]++
			}
		}
	}
	for i := range animals {
		widen(i)
	}
	return b
}

// Means returns one animal's mean in each class; NaN where it has no events.
func (b *Breakdown) Means(animal int) []float64 {
	return floats.DivTo(make([]float64, len(b.Classes)), b.Sums[animal], b.Counts[animal])
}

// Across summarises the animals' means.
func (b *Breakdown) Across() *Summary {
	s := &Summary{}
	for i := range b.Sums {
		s.Add(b.Means(i))
	}
	return s
}

// Pooled returns the mean and number of all events in a class, whichever animal they came from.
func (b *Breakdown) Pooled(class int) (mean float64, events int) {
	var sum, count float64
	for i := range b.Sums {
		sum, count = sum+b.Sums[i][class], count+b.Counts[i][class]
	}
	if count == 0 {
		return math.NaN(), 0
	}
	return sum / count, int(count)
}
