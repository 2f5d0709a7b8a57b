package td

// The inner loops in plain Go. kernels_amd64.s has the same ones in AVX2.

// learnAlongGo applies TD(0) to each state but the last, as a chain passes through them.
func learnAlongGo(weights []float64, rate, gamma float64) {
	keep, take := 1-rate, rate*gamma
	here := weights[0]
	for k, next := range weights[1:] {
		weights[k], here = keep*here+take*next, next
	}
}

// payAndFadeGo adds owed times each trace to its weight, then fades the trace.
func payAndFadeGo(weights, traces []float64, owed, fade float64) {
	weights = weights[:len(traces)]
	for k, trace := range traces {
		weights[k] += owed * trace
		traces[k] = fade * trace
	}
}

// errorsAlongGo fills deltas for a run of states, and returns S after them; see sweepWithTraces.
func errorsAlongGo(deltas, values, traces, powers []float64, owed, rate, gamma float64) float64 {
	for k := range deltas {
		deltas[k] = gamma*values[k+1] - values[k] + (gamma*traces[k+1]-traces[k])*owed
		owed += rate * powers[k] * deltas[k]
	}
	return owed
}

// creditAlongGo gives each state of a run the errors from its own bin on, and its
// trace from powers, last state first. credit is the discounted sum of the errors after the run.
func creditAlongGo(weights, traces, deltas, powers []float64, credit, rate, fade float64) {
	for k := len(weights) - 1; k >= 0; k-- {
		credit = deltas[k] + fade*credit
		weights[k] += rate * credit
		traces[k] += powers[len(weights)-1-k]
	}
}

// learnFeaturesGo learns from the bin whose error is in s, then finds the error
// of the next and learns from that, until it has found n errors. It learns from
// the last of them only if finish is set. Each memory needs n+2 rows of features.
func learnFeaturesGo(memories []*memory, width, n int, finish bool, s *sweep, deltas []float64) {
	for k := 0; k < n || k == n && finish; k++ {
		change, fade, value := s.rate*s.delta, s.fade, 0.0
		for _, m := range memories {
			weights, traces := m.weights[:width], m.traces[:width]
			now, next := m.features[k*width:][:width], m.features[(k+1)*width:][:width]
			for i, trace := range traces {
				weight := weights[i] + change*trace
				weights[i], traces[i] = weight, fade*trace+now[i]
				value += weight * next[i]
			}
		}
		if k < n {
			s.delta, s.value = s.gamma*value-s.value, value
			if deltas != nil {
				deltas[k] = s.delta
			}
		}
	}
}
