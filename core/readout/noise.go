package readout

import (
	"math"
	"math/rand/v2"

	"crucis/core/eventlog"
)

// Tape is a long series of noise with an SD of 1, from which each simulated animal reads a stretch for each event type.
type Tape []float64

// NewTape returns noise with the given correlation from one trial to the next, enough for logs of so many events.
func NewTape(random *rand.Rand, lag float64, events int) Tape {
	tape := make(Tape, 1<<17+min(200*events, 1<<22)+2*events)
	x, fresh := random.NormFloat64(), math.Sqrt(1-lag*lag)
	for i := range tape {
		x = lag*x + fresh*random.NormFloat64()
		tape[i] = x
	}
	return tape
}

// Copies describes noisy recordings of one log. They come in pairs with opposite noise and gain, so that chance cancels in their mean.
type Copies struct {
	log    *eventlog.Log
	tape   Tape
	slots  []int32   // of each event among those of its type
	starts [][]int   // on the tape, by pair and event type
	gains  []float64 // by copy
}

// Copies lays out so many pairs, whose gains have a mean of 1 and the given SD.
func (t Tape) Copies(random *rand.Rand, log *eventlog.Log, pairs int, gainSD float64) *Copies {
	c := &Copies{log: log, tape: t, slots: make([]int32, len(log.Events))}
	var counts [eventlog.MaxTypes]int32
	for i := range log.Events {
		c.slots[i] = counts[log.Events[i].Type]
		counts[log.Events[i].Type]++
	}
	sigma := math.Sqrt(math.Log1p(gainSD * gainSD)) // gains are log-normal, so none is negative
	for range pairs {
		starts, z := make([]int, len(log.Types)), random.NormFloat64()
		for k := range starts {
			starts[k] = random.IntN(len(t) - int(counts[k]))
		}
		c.starts, c.gains = append(c.starts, starts), append(c.gains, math.Exp(sigma*(z-sigma/2)), math.Exp(sigma*(-z-sigma/2)))
	}
	return c
}

// Count is the number of copies.
func (c *Copies) Count() int { return len(c.gains) }

func sign(which int) float64 { return float64(1 - 2*(which%2)) }

func (c *Copies) noise(which int, event int32) float64 {
	return sign(which) * c.tape[c.starts[which/2][c.log.Events[event].Type]+int(c.slots[event])]
}

// Record returns one copy of a model's responses, with noise of the given SD. Where the model predicts none, there is only noise.
func (c *Copies) Record(which int, responses []float64, sd float64) []float64 {
	recorded := make([]float64, len(responses))
	for i, x := range responses {
		recorded[i] = c.gains[which]*OrZero(x) + sd*c.noise(which, int32(i))
	}
	return recorded
}

// OrZero reads a model's silence as a response of 0.
func OrZero(response float64) float64 {
	if math.IsNaN(response) {
		return 0
	}
	return response
}
