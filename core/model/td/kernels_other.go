//go:build !amd64

package td

var (
	learnAlong    = learnAlongGo
	payAndFade    = payAndFadeGo
	learnFeatures = learnFeaturesGo
)
