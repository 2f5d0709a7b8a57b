package td

import "golang.org/x/sys/cpu"

var vectorised = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func learnAlong(weights []float64, rate, gamma float64) {
	if vectorised && len(weights) > 4 {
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

// inVectors is how many of n items the assembly takes; Go does the rest.
func inVectors(n int) int {
	if vectorised {
		return n &^ 3
	}
	return 0
}

func errorsAlong(deltas, values, traces, powers []float64, owed, rate, gamma float64) float64 {
	n := inVectors(len(deltas))
	if n > 0 {
		owed = errorsAlongAVX2(deltas[:n], values[:n+1], traces[:n+1], powers[:n], owed, rate, gamma)
	}
	return errorsAlongGo(deltas[n:], values[n:], traces[n:], powers[n:], owed, rate, gamma)
}

func creditAlong(weights, traces, deltas, powers []float64, rate float64) {
	n := inVectors(len(weights))
	rest, credit := len(weights)-n, 0.0
	if n > 0 {
		credit = creditAlongAVX2(weights[rest:], traces[rest:][:n], deltas[rest:][:n], powers[:n], rate)
	}
	creditAlongGo(weights[:rest], traces, deltas, powers[n:], credit, rate, powers[0])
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

//go:noescape
func errorsAlongAVX2(deltas, values, traces, powers []float64, owed, rate, gamma float64) float64

//go:noescape
func creditAlongAVX2(weights, traces, deltas, powers []float64, rate float64) float64
