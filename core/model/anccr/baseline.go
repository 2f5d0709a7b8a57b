package anccr

import "math"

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

// wait brings the memory to time t, where an event of type j is about to happen:
// it samples the baseline (step 9 of the previous event) and fades the traces.
func (l *learner) wait(t float64, phase, j int) {
	step := l.course.step
	tick := int64(math.Ceil(t/step - 1e-9))
	if l.events++; l.events == 1 {
		l.firstTick, l.tick, l.latest.time = tick, tick, t
	}
	ticks := tick - l.tick
	if ticks > 0 && len(l.unsampled) == 0 && !l.dormant.has(l.latest.slot) {
		l.stimuli[l.latest.slot].sampled += l.entry
	} else if l.events > 1 {
		l.enterUnsampled(ticks)
	}
	// As in the published program, the baseline learns once even where there is no tick.
	var over span
	if n := max(ticks, 1); n < int64(len(l.spans)) {
		over = l.spans[n]
	} else if l.events > 1 {
		over = l.untabulated(n)
	}

	var entry, fade float64
	if x := (t - float64(tick)*step) * l.now.inverseT; phase == l.course.phase && !l.course.drifting && ticks > 0 && x > -1.0/32 {
		// The gap is whole ticks, plus the previous event's lead on its tick, less this one's.
		entry = expSmall(x)
		fade = over.fade * l.entry / entry
	} else {
		over.fade *= l.changeRates(phase)
		entry, fade = math.Exp((t-float64(tick)*step)*l.now.inverseT), math.Exp((l.latest.time-t)*l.now.inverseT)
	}
	if l.dormant.has(j) {
		fade = 1 // as in the published program
	}
	l.latest, l.entry, l.tick = arrival{t, j}, entry, tick

	for i, stimuli, rarest := 0, l.stimuli, l.now.rarest; i < len(stimuli); i++ {
		s := &stimuli[i]
		baseline, rarity := over.keep*s.baseline+over.gain*s.sampled, 0.0
		if baseline >= rarest {
			rarity = 1 / baseline
		}
		s.baseline, s.rarity = baseline, rarity
		s.sampled *= over.fade
		s.trace *= fade
		s.recency *= fade
	}
}

// enterUnsampled adds the waiting events to the sampled traces if a tick comes. Dormant omissions never enter.
func (l *learner) enterUnsampled(ticks int64) {
	if l.unsampled = append(l.unsampled, l.latest); ticks == 0 {
		return
	}
	for _, a := range l.unsampled {
		if !l.dormant.has(a.slot) {
			l.stimuli[a.slot].sampled += math.Exp((a.time - float64(l.tick)*l.course.step) * l.now.inverseT)
		}
	}
	l.unsampled = l.unsampled[:0]
}

// changeRates sets the rates for the coming event. Its T governs the fading up
// to the next tick, so the result is the factor that corrects the sampled traces.
func (l *learner) changeRates(phase int) float64 {
	if phase == l.course.phase && !l.course.drifting {
		return 1
	}
	earlier := l.now.q
	l.course.update(&l.now, phase, l.events)
	l.spans = l.spans[:0]
	return l.now.q / max(earlier, 1e-300)
}

// expSmall is math.Exp by its series, exact to rounding for |x| up to 1/32.
func expSmall(x float64) float64 {
	x2 := x * x
	return 1 + x + x2*(1.0/2+x*(1.0/6)+x2*(1.0/24+x*(1.0/120)+x2*(1.0/720+x*(1.0/5040))))
}
