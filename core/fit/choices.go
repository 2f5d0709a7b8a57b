package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/inference"
	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/core/simulate"
	"crucis/core/subject"
)

const (
	// earliest is the reaction time below which a response cannot have been to the stimulus, in seconds.
	earliest = 0.1
	// lapses is the share of reaction times taken to be stray, and uniform up to the longest.
	lapses = 0.02
	// leastChance keeps one unexplained choice from outweighing all the others.
	leastChance = 1e-6
)

// choices is an animal's free choices, with their reaction times if timed is set.
type choices struct {
	*simulate.Experience
	timed   bool
	events  []int
	longest float64
}

func newChoices(e *simulate.Experience, timed bool) (target, string, error) {
	c, log := &choices{Experience: e, timed: timed}, e.Animal.Log
	var forced, early int
	for i := range log.Events {
		switch d := &log.Details[log.Events[i].Detail]; {
		case len(d.Offered) < 2:
		case d.Forced:
			forced++
		case timed && d.ReactionTime < earliest:
			early++
		default:
			c.events, c.longest = append(c.events, i), max(c.longest, d.ReactionTime)
		}
	}
	if len(c.events) < leastObservations {
		return nil, "", errors.New("it has fewer than 10 free choices to explain; remove it from the dataset")
	}
	var parts []string
	if forced > 0 {
		parts = append(parts, phrase.Count(forced, "forced choice"))
	}
	if early > 0 {
		parts = append(parts, phrase.Count(early, "choice")+" with no reaction time of at least 0.1 s")
	}
	if parts == nil {
		return c, "", nil
	}
	return c, fmt.Sprintf("For %s, the models learn from, but are not scored on, %s.", e.Animal.Name, strings.Join(parts, " and ")), nil
}

func (c *choices) detail(event int) *eventlog.Detail {
	return &c.Animal.Log.Details[c.Animal.Log.Events[event].Detail]
}

// chances returns the probability of each choice made or, if they are timed, its density.
func (c *choices) chances(ctx context.Context, m *model.Model, request model.Request) ([]float64, error) {
	log, density := c.Animal.Log, subject.Quantity{Output: subject.Density}
	run := c.Choose
	if c.timed && !m.Has(subject.Density) {
		return nil, fmt.Errorf("%s predicts no reaction times; tick the drift diffusion for those, or explain the choices alone", m.Title)
	} else if c.timed {
		run, request.Quantities = c.Run, []subject.Quantity{density}
	}
	predicted, err := run(ctx, m, request)
	if err != nil {
		return nil, err
	}
	byAction, chances := make([][]float64, len(log.Types)), make([]float64, len(c.events))
	for i, t := range log.Types {
		if byAction[i] = predicted.Quantities[subject.Quantity{Output: subject.Chance, Toward: t.Name}]; c.timed {
			byAction[i] = predicted.Quantities[density]
		}
	}
	for k, i := range c.events {
		if chances[k] = byAction[log.Events[i].Type][i]; math.IsNaN(chances[k]) {
			return nil, fmt.Errorf("%s gives no probability for these choices; the diffusion needs two actions and bounds that do not collapse", m.Title)
		}
	}
	return chances, nil
}

// likelihood sums the logarithms of such chances.
func (c *choices) likelihood(chances []float64) inference.Regression {
	fit := inference.Regression{N: len(chances)}
	for k, p := range chances {
		if c.timed {
			p = (1-lapses)*p + lapses/(c.longest*float64(len(c.detail(c.events[k]).Offered)))
		}
		fit.LogLikelihood += math.Log(max(p, leastChance))
	}
	return fit
}

func (c *choices) explainer() explainer {
	return func(ctx context.Context, m *model.Model, request model.Request) (inference.Regression, error) {
		chances, err := c.chances(ctx, m, request)
		return c.likelihood(chances), err
	}
}

func (c *choices) outputs(ctx context.Context, m *model.Model, request model.Request) []float64 {
	chances, _ := c.chances(ctx, m, request) // nil says enough
	return chances
}
