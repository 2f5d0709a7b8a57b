package simulate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/core/recording"
	"crucis/core/signal"
)

// The photometry that Record imitates.
const (
	sampleRate    = 20  // Hz
	noiseSD       = 0.3 // in units of the response to an uncued reward
	noiseMemory   = 0.3 // seconds
	gainVariation = 0.3 // SD of the logarithm of an animal's gain
	signalPerUnit = 4   // ΔF/F in per cent
)

// Record makes up one animal's photometry: a model's responses to a generated
// schedule, seen through the default sensor with a gain of its own and correlated noise.
// The recording leaves out so many sessions at the start.
func Record(ctx context.Context, group *design.Group, m *model.Model, seed, animal uint64, unrecorded int) (recording.Session, error) {
	log := group.Generate(seed, animal)
	predicted, err := m.Run(ctx, log, model.Request{Seed: seed, Run: animal, Trace: true})
	if err != nil {
		return recording.Session{}, err
	}
	session := recording.Session{Name: "1", Events: make([]recording.Events, len(log.Types))}
	start := log.SessionStarts[unrecorded+1]
	floats.AddConst(-start, predicted.Traces[0].Times)
	for _, e := range log.Events {
		if events := &session.Events[e.Type]; int(e.Session) > unrecorded {
			events.Name, events.Times = log.Types[e.Type].String(), append(events.Times, math.Round((e.Time-start)*1000)/1000)
		}
	}
	session.Events = slices.DeleteFunc(session.Events, func(e recording.Events) bool { return e.Times == nil })
	for i := range int((log.End() - start + 10) * sampleRate) {
		session.Signal.Times = append(session.Signal.Times, float64(i)/sampleRate)
	}
	session.Signal.Values = signal.DefaultSensor.Sense(&predicted.Traces[0], session.Signal.Times)
	random := rand.New(rand.NewPCG(^seed, animal))
	gain, keep, noise := math.Exp(gainVariation*random.NormFloat64()), math.Exp(-1/(sampleRate*noiseMemory)), 0.0
	for i, x := range session.Signal.Values {
		noise = keep*noise + noiseSD*math.Sqrt(1-keep*keep)*random.NormFloat64()
		session.Signal.Values[i] = signalPerUnit * (gain*x + noise)
	}
	return session, nil
}
