package fit

import (
	"context"
	"errors"
	"fmt"

	"crucis/core/fmri"
	"crucis/core/inference"
	"crucis/core/model"
	"crucis/core/signal"
	"crucis/core/simulate"
)

// target is what is to be explained of one animal.
type target interface {
	// explainer returns a function that fits a model's outputs to it, for one goroutine.
	explainer() explainer
	// outputs returns those on which that fit rests; nil if the model cannot run.
	outputs(context.Context, *model.Model, model.Request) []float64
	trend() (inference.Regression, inference.Shape)
}

type explainer func(context.Context, *model.Model, model.Request) (inference.Regression, error)

// leastObservations is the fewest with which an animal is fitted.
const leastObservations = 10

// newTarget also returns a note on what it leaves out, if anything.
func newTarget(kind string, e *simulate.Experience, sensor signal.Sensor) (t target, note string, err error) {
	switch kind {
	case Responses:
		r := &responses{Experience: e, sensor: sensor, observed: inference.Observe(e.Animal.Log, e.Animal.Response)}
		if r.observed.N() < leastObservations {
			return nil, "", errors.New("it has fewer than 10 measured responses; remove it from the dataset, or check the windows")
		}
		r.y, r.rival = r.observed.Of(e.Animal.Response), r.observed.Trend()
		return r, "", nil
	case Scans:
		glm, err := fmri.NewGLM(e.Animal)
		return &scans{e, glm}, "", err
	case Choices, ReactionTimes:
		return newChoices(e, kind == ReactionTimes)
	}
	return nil, "", fmt.Errorf("there is nothing called %q to fit", kind)
}

// responses is dopamine at each event: a line on the model's, measured alike, with AR(1) residuals.
type responses struct {
	*simulate.Experience
	sensor   signal.Sensor
	observed *inference.Observed
	y        *inference.Column
	rival    *inference.Trend
}

func (r *responses) explainer() explainer {
	meter := simulate.NewMeter(r.Animal, r.sensor)
	return func(ctx context.Context, m *model.Model, request model.Request) (inference.Regression, error) {
		request.Trace = meter.NeedsTrace()
		predicted, err := r.Run(ctx, m, request)
		if err != nil {
			return inference.Regression{}, err
		}
		return r.observed.Line(r.y, r.observed.Of(meter.Responses(predicted))), nil
	}
}

func dopamine(ctx context.Context, e *simulate.Experience, m *model.Model, request model.Request) []float64 {
	if predicted, err := e.Run(ctx, m, request); err == nil {
		return predicted.Response
	}
	return nil
}

func (r *responses) outputs(ctx context.Context, m *model.Model, request model.Request) []float64 {
	return dopamine(ctx, r.Experience, m, request)
}

func (r *responses) trend() (inference.Regression, inference.Shape) {
	return r.rival.Fit(r.y)
}

// scans is a scanner's time course, with the model's response at each event as a modulator.
type scans struct {
	*simulate.Experience
	glm *fmri.GLM
}

func (s *scans) explainer() explainer {
	return func(ctx context.Context, m *model.Model, request model.Request) (inference.Regression, error) {
		predicted, err := s.Run(ctx, m, request)
		if err != nil {
			return inference.Regression{}, err
		}
		return s.glm.Add(predicted.Response).Regression, nil
	}
}

func (s *scans) outputs(ctx context.Context, m *model.Model, request model.Request) []float64 {
	return dopamine(ctx, s.Experience, m, request)
}

func (s *scans) trend() (inference.Regression, inference.Shape) { return s.glm.Trend(), nil }
