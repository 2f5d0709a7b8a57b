package anccr

import (
	"math"
	"math/bits"

	"crucis/core/eventlog"
	"crucis/core/model"
)

// stimulus is the memory of one event type.
type stimulus struct {
	trace    float64 // E
	recency  float64 // D
	sampled  float64 // B, as it will be at the next tick
	baseline float64 // M
	count    float64 // n
	beta     float64
	causes   set
	partner  int // an outcome's omission, or an omission's outcome; −1 if none
	kind     eventlog.Kind
}

// link is the memory of one type, the cause, as seen from another, the target.
type link struct {
	preceding float64 // P
	weight    float64 // R
	net       float64 // NC
	adjusted  float64 // A
}

// set holds positions in learner.stimuli.
type set uint64

func (s set) has(i int) bool { return s>>(i&63)&1 == 1 }
func (s set) first() int     { return bits.TrailingZeros64(uint64(s)) }
func (s set) rest() set      { return s & (s - 1) }
func only(i int) set         { return 1 << (i & 63) }

const unperceived = -1

type learner struct {
	*model.Setup
	slots   [256]int8 // position in stimuli of each type of the log
	stimuli []stimulus
	links   []link // links[target*len(stimuli)+cause]

	unseen, meaningful, dormant set
	// valued holds the targets that have had a magnitude. Toward any other, R and A are 0.
	valued set

	course              course
	now                 rates
	spans               []span // by number of ticks, for the rates now in force
	runningMean         bool
	jitter              float64
	events              int     // perceived so far
	time                float64 // of the latest event
	tick, firstTick     int64   // the first tick at or after the latest event, and after the first
	unsampled           []arrival
	next                int // the first event of the log still to come
	moments             []moment
	holds               []eventlog.Event
	recordsInnerOutputs bool
}

// arrival is an event that no baseline tick has yet seen.
type arrival struct {
	time float64
	slot int
}

func start(s *model.Setup) (model.Learner, error) {
	course, err := newCourse(s)
	if err != nil {
		return nil, err
	}
	n := len(s.Task.Stimuli)
	l := &learner{
		Setup: s, course: course, stimuli: make([]stimulus, n), links: make([]link, n*n), unseen: 1<<n - 1,
		runningMean: s.Settings.Text(averaging, "") == runningMean, jitter: s.Settings.Number(jitter, ""),
		time: math.Inf(-1), recordsInnerOutputs: s.Value != nil || s.Probes != nil,
	}
	for t := range s.Log.Types {
		l.slots[t] = unperceived
	}
	firstThreshold := 0.0
	if len(s.Log.Events) > 0 {
		firstThreshold = course.phases[s.Log.Events[0].Phase].threshold
	}
	for i, t := range s.Task.Stimuli {
		l.slots[t] = int8(i)
		l.introduce(i, s.Log.Types[t])
		if l.stimuli[i].beta > firstThreshold {
			l.meaningful |= only(i)
		}
	}
	return l, nil
}

func (l *learner) introduce(i int, t eventlog.Type) {
	s := &l.stimuli[i]
	s.kind, s.partner = t.Kind, -1
	switch t.Kind {
	case eventlog.Cue:
		s.beta = l.Settings.Number(betaCue, t.Name)
	case eventlog.Outcome:
		s.beta = l.Settings.Number(betaOutcome, t.Name)
	case eventlog.Omission:
		l.dormant |= only(i)
		for o, earlier := range l.Task.Stimuli[:i] {
			if l.Log.Types[earlier] == (eventlog.Type{Name: t.Name, Kind: eventlog.Outcome}) {
				s.partner, l.stimuli[o].partner = o, i
			}
		}
	}
}

// Advance implements model.Learner.
func (l *learner) Advance(end int) int {
	moments := l.gather(end)
	for i := range moments {
		m := &moments[i]
		e := &l.Log.Events[m.index]
		j := int(l.slots[e.Type])
		fade := l.wait(m.time, int(e.Phase))
		l.unsampled = append(l.unsampled, arrival{m.time, j})
		response := 0.0
		if l.dormant.has(j) {
			// Step 1. As in the published program, traces do not fade over the gap before it.
			for k := range l.links {
				l.links[k].adjusted = 0
			}
		} else {
			response = l.perceive(m, j, e.Magnitude, fade)
		}
		l.Response[m.index] = response
		if l.Trace != nil {
			l.Trace.Add(m.time, response)
		}
	}
	return l.next
}

// wait samples the baseline up to time t (step 9), sets the rates for the event
// there, and returns the factor by which traces fade over the gap.
func (l *learner) wait(t float64, phase int) float64 {
	tick := int64(math.Ceil(t/l.course.step - 1e-9))
	if l.events == 0 {
		l.firstTick, l.time = tick, t
	} else {
		l.sampleBaseline(tick - l.tick)
	}
	l.events++
	if phase != l.course.phase || l.course.drifting {
		earlier := l.now.q
		l.course.update(&l.now, phase, l.events)
		l.spans = l.spans[:0]
		for i := range l.stimuli {
			if s := &l.stimuli[i]; s.sampled != 0 {
				s.sampled *= l.now.q / earlier // the fading up to the next tick uses this event's T
			}
		}
	}
	gap := t - l.time
	l.time, l.tick = t, tick
	return math.Exp(-gap * l.now.inverseT)
}

// sampleBaseline runs the given number of ticks. As in the published program, it learns once even if that is 0.
func (l *learner) sampleBaseline(ticks int64) {
	if ticks > 0 {
		for _, a := range l.unsampled {
			if !l.dormant.has(a.slot) {
				l.stimuli[a.slot].sampled += expSmall((a.time - float64(l.tick)*l.course.step) * l.now.inverseT)
			}
		}
		l.unsampled = l.unsampled[:0]
	}
	var over span
	if ticks = max(ticks, 1); ticks < int64(len(l.spans)) {
		over = l.spans[ticks]
	} else {
		over = l.untabulated(ticks)
	}
	stimuli := l.stimuli
	for i := range stimuli {
		s := &stimuli[i]
		s.baseline = over.keep*s.baseline + over.gain*s.sampled
		s.sampled *= over.fade
	}
}

// expSmall is math.Exp, by its series where that is exact to rounding.
func expSmall(x float64) float64 {
	if x < -1.0/32 {
		return math.Exp(x)
	}
	x2 := x * x
	return 1 + x + x2*(1.0/2+x*(1.0/6)+x2*(1.0/24+x*(1.0/120)+x2*(1.0/720+x*(1.0/5040))))
}

// toward returns the links from every type to the target.
func (l *learner) toward(target int) []link {
	n := len(l.stimuli)
	return l.links[target*n:][:n]
}

// perceive runs steps 2 to 8 for an event of type j and returns the response.
func (l *learner) perceive(m *moment, j int, magnitude, fade float64) float64 {
	stimuli, now := l.stimuli, &l.now
	for i := range stimuli {
		stimuli[i].trace *= fade
		stimuli[i].recency *= fade
	}
	self, own := &stimuli[j], l.toward(j)
	self.count++
	self.trace++
	self.recency = 1
	l.unseen &^= only(j)
	if magnitude != 0 {
		l.valued |= only(j)
	}

	if l.meaningful.has(j) {
		rate := now.alpha
		if l.runningMean {
			rate = 1 / self.count
		}
		for i := range own {
			own[i].preceding += rate * (stimuli[i].trace - own[i].preceding)
		}
	}
	// Toward a target that is not meaningful P is 0, so nothing exceeds the threshold.
	for targets := (l.meaningful | l.valued) &^ l.unseen; targets != 0; targets = targets.rest() {
		l.findCauses(targets.first())
	}

	own[j].weight = magnitude
	if self.kind == eventlog.Outcome && self.causes != 0 && self.partner >= 0 {
		l.dormant &^= only(self.partner)
	}
	response := l.adjust(j)
	if !math.IsNaN(m.held) {
		response = m.held
	}
	if l.recordsInnerOutputs {
		l.record(m.index, j)
	}
	if self.kind == eventlog.Omission {
		toOutcome := l.toward(self.partner)
		toOutcome[j].weight = toOutcome[self.partner].weight
		l.meaningful |= only(j)
	}
	if response+self.beta > now.threshold {
		l.meaningful |= only(j)
	}

	if response < 0 {
		l.discredit(j)
	} else if l.valued.has(j) {
		for i := range own {
			own[i].weight += now.alphaR * (magnitude - own[i].weight)
		}
	}
	return response
}

// contingencies returns the retrospective and prospective contingency of a link.
func (r *rates) contingencies(preceding, causeBaseline, targetBaseline float64) (back, forward float64) {
	back = preceding - causeBaseline
	if causeBaseline >= r.rarest {
		forward = back * targetBaseline / causeBaseline
	}
	return back, forward
}

func (r *rates) net(back, forward float64) float64 { return r.w*forward + (1-r.w)*back }

// findCauses is step 4 for one target that has been seen.
func (l *learner) findCauses(target int) {
	stimuli, links, now := l.stimuli, l.toward(target), &l.now
	targetBaseline := stimuli[target].baseline
	var causes set
	for i := range links {
		net := now.net(now.contingencies(links[i].preceding, stimuli[i].baseline, targetBaseline))
		links[i].net = net
		if net > now.threshold {
			causes |= only(i)
		}
	}
	for unseen := l.unseen; unseen != 0; unseen = unseen.rest() {
		links[unseen.first()].weight = 0
	}
	stimuli[target].causes = causes &^ only(target)
}

// adjust is step 6, and returns the sum of step 7. Its result depends on the order of the types.
func (l *learner) adjust(j int) float64 {
	stimuli, response := l.stimuli, 0.0
	for targets := l.valued; targets != 0; targets = targets.rest() {
		target := targets.first()
		links := l.toward(target)
		links[j].adjusted = 0
		for c := range links {
			adjusted := links[c].net * links[c].weight
			for causes := stimuli[c].causes; causes != 0; causes = causes.rest() {
				i := causes.first()
				adjusted -= stimuli[i].recency * links[i].adjusted
			}
			links[c].adjusted = adjusted
		}
		if l.meaningful.has(target) {
			response += links[j].adjusted
		}
	}
	return response
}

// discredit is step 8 after a negative response: the recent and rare causes of j lose most weight.
func (l *learner) discredit(j int) {
	share := func(i int) float64 { return l.stimuli[i].recency / l.stimuli[i].count }
	total := 0.0
	for causes := l.stimuli[j].causes; causes != 0; causes = causes.rest() {
		total += share(causes.first())
	}
	for causes := l.stimuli[j].causes; causes != 0 && total > 0; causes = causes.rest() {
		k := &l.toward(j)[causes.first()]
		k.weight -= l.now.alphaR * k.weight * share(causes.first()) / total
	}
}
