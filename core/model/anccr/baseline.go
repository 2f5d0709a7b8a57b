package anccr

// span is the effect of a number of baseline ticks (step 9). If B is the sampled
// trace at the first of them, M becomes keep·M + gain·B, and B at the tick after
// the last is fade·B. Spans compose without subtraction, so they stay exact
// where the textbook closed form, which divides by (1 − a) − q, does not.
type span struct{ keep, gain, fade float64 }

// tick is the span of one tick at learning rate a.
func tick(a, q float64) span { return span{keep: 1 - a, gain: a, fade: q} }

func (s span) then(next span) span {
	return span{keep: s.keep * next.keep, gain: s.gain*next.keep + s.fade*next.gain, fade: s.fade * next.fade}
}

// repeated composes s with itself n times, by doubling.
func (s span) repeated(n int64) span {
	total := span{keep: 1, fade: 1}
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			total = total.then(s)
		}
		s = s.then(s)
	}
	return total
}

// longestTabulated keeps the table of spans within the processor's cache.
const longestTabulated = 2048

// untabulated returns the span of n ticks, and extends the table while the rates are steady.
func (l *learner) untabulated(n int64) span {
	one := tick(l.now.k*l.now.alpha, l.now.q)
	switch {
	case l.runningMean:
		return l.runningSpan(n)
	case l.course.drifting || n > longestTabulated:
		return one.repeated(n)
	}
	if len(l.spans) == 0 {
		l.spans = append(l.spans, span{keep: 1, fade: 1})
	}
	for int64(len(l.spans)) <= n {
		l.spans = append(l.spans, l.spans[len(l.spans)-1].then(one))
	}
	return l.spans[n]
}

// runningSpan is the span of n ticks when the m-th tick of the experiment learns at k/m.
func (l *learner) runningSpan(n int64) span {
	before := float64(l.tick - l.firstTick)
	if l.now.k == 1 {
		// A plain mean needs only the sum of the fading samples.
		sum := span{keep: 1, gain: 1, fade: l.now.q}.repeated(n)
		total := before + float64(n)
		return span{keep: before / total, gain: sum.gain / total, fade: sum.fade}
	}
	total := span{keep: 1, fade: 1}
	for i := range n {
		total = total.then(tick(l.now.k/(before+float64(i+1)), l.now.q))
	}
	return total
}
