package inference

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// AUC is the chance that a value of a exceeds one of b, with ties counting half.
func AUC(a, b []float64) float64 {
	b = slices.Sorted(slices.Values(b))
	wins := 0
	for _, x := range a {
		wins += sort.SearchFloat64s(b, x) + sort.Search(len(b), func(i int) bool { return b[i] > x })
	}
	return float64(wins) / float64(2*len(a)*len(b))
}

// Wilson returns the 95 % interval of a proportion.
func Wilson(hits, n int) (low, high float64) {
	z := distuv.UnitNormal.Quantile(1 - Alpha/2)
	k, total := float64(hits), float64(n)
	middle, half := (k+z*z/2)/(total+z*z), z*math.Sqrt(k*(total-k)/total+z*z/4)/(total+z*z)
	return max(0, middle-half), min(1, middle+half)
}

// Holm returns p values adjusted for being tested together. A NaN stays, and is not counted.
func Holm(p []float64) []float64 {
	var order []int
	for i := range p {
		if !math.IsNaN(p[i]) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	adjusted, floor := slices.Clone(p), 0.0
	for rank, i := range order {
		floor = max(floor, min(1, p[i]*float64(len(order)-rank)))
		adjusted[i] = floor
	}
	return adjusted
}

// LeastForTest is the number of animals below which a two-sided sign-flip test cannot reach Alpha.
const LeastForTest = 6

// SignFlip is the two-sided p value that differences, one per animal, centre on 0. It is exact for up to 30 animals.
func SignFlip(differences []float64) float64 {
	const mostExact, draws = 30, 20_000
	reach := math.Abs(floats.Sum(differences)) - 1e-12*floats.Norm(differences, 1)
	if reach <= 0 {
		return 1
	}
	n, beyond := len(differences), 0
	if n > mostExact {
		random := rand.New(rand.NewPCG(1, 0))
		for range draws {
			sum := 0.0
			for _, d := range differences {
				sum += d * float64(1-2*random.IntN(2))
			}
			if math.Abs(sum) >= reach {
				beyond++
			}
		}
		return float64(beyond+1) / (draws + 1)
	}
	others := signedSums(differences[n/2:])
	slices.Sort(others)
	for _, sum := range signedSums(differences[:n/2]) {
		beyond += len(others) - sort.SearchFloat64s(others, reach-sum)
	}
	return 2 * float64(beyond) / math.Exp2(float64(n))
}

func signedSums(values []float64) []float64 {
	sums := []float64{0}
	for _, v := range values {
		for i, sum := range sums {
			sums = append(sums, sum-v)
			sums[i] = sum + v
		}
	}
	return sums
}

// Contest ranks rivals by a score per animal of which less is better, such as BIC.
type Contest struct {
	Order []int // from the least total to the greatest
	// P holds the sign-flip p value of each rival against the first in Order.
	P []float64
}

// Hold ranks scores[rival][animal].
func Hold(scores [][]float64) Contest {
	c := Contest{Order: make([]int, len(scores)), P: make([]float64, len(scores))}
	totals := make([]float64, len(scores))
	for i := range scores {
		totals[i] = floats.Sum(scores[i])
	}
	floats.ArgsortStable(totals, c.Order)
	for i, own := range scores {
		c.P[i] = SignFlip(floats.SubTo(make([]float64, len(own)), own, scores[c.Order[0]]))
	}
	return c
}

// Winner is the rival that beats every other, or −1. Since it must pass all the tests, they need no correction.
func (c *Contest) Winner() int {
	if slices.ContainsFunc(c.Order[1:], func(i int) bool { return c.P[i] >= Alpha }) {
		return -1
	}
	return c.Order[0]
}

// Split is the threshold on one variable that best separates some classes.
type Split struct {
	// Below and Above are the values on either side of the threshold.
	Below, Above float64
	// Explains is the share of the classes' Gini impurity that it removes.
	Explains float64
}

// BestSplit tries every threshold on x for classes that are numbered from 0 to 2.
func BestSplit(x []float64, classes []int) (best Split) {
	x, order := slices.Clone(x), make([]int, len(x))
	floats.ArgsortStable(x, order)
	var left, right [3]float64
	for _, c := range classes {
		right[c]++
	}
	impurity := func(counts [3]float64) float64 {
		n := floats.Sum(counts[:])
		return n - floats.Dot(counts[:], counts[:])/n
	}
	whole := impurity(right)
	for i := 0; i+1 < len(x); i++ {
		left[classes[order[i]]]++
		right[classes[order[i]]]--
		if explains := 1 - (impurity(left)+impurity(right))/whole; x[i+1] > x[i] && explains > best.Explains {
			best = Split{x[i], x[i+1], explains}
		}
	}
	return best
}
