//go:build !amd64

package td

var (
	learnAlong    = learnAlongGo
	payAndFade    = payAndFadeGo
	errorsAlong   = errorsAlongGo
	learnFeatures = learnFeaturesGo
)

func creditAlong(weights, traces, deltas, powers []float64, rate float64) {
	creditAlongGo(weights, traces, deltas, powers, 0, rate, powers[0])
}
