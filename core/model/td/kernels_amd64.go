package td

import "golang.org/x/sys/cpu"

var vectorised = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func learnAlong(weights []float64, rate, gamma float64) {
	if vectorised {
		learnAlongAVX2(weights, 1-rate, rate*gamma)
	} else {
		learnAlongGo(weights, rate, gamma)
	}
}

func payAndFade(weights, traces []float64, owed, fade float64) {
	if vectorised {
		payAndFadeAVX2(weights[:len(traces)], traces, owed, fade)
	} else {
		payAndFadeGo(weights, traces, owed, fade)
	}
}

func learnFeatures(memories []*memory, width, n int, finish bool, s *sweep, deltas []float64) {
	if !vectorised {
		learnFeaturesGo(memories, width, n, finish, s, deltas)
		return
	}
	passes := n
	if finish {
		passes++
	}
	if passes > 0 {
		learnFeaturesAVX2(memories, width, passes, n, s, deltas)
	}
}

//go:noescape
func learnAlongAVX2(weights []float64, keep, take float64)

//go:noescape
func payAndFadeAVX2(weights, traces []float64, owed, fade float64)

//go:noescape
func learnFeaturesAVX2(memories []*memory, width, passes, n int, s *sweep, deltas []float64)
