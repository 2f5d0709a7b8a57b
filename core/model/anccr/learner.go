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
	rarity   float64 // 1/M, or 0 where the type is too rare to be a prospective cause
	count    float64 // n
	beta     float64
	links    []link // from every type to this one
	causes   set
	partner  int // an outcome's omission, or an omission's outcome; −1 if none
	kind     eventlog.Kind
}

// link is the memory of one type, the cause, as seen from another, the target.
type link struct {
	preceding float64 // P
	weight    float64 // R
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

	unseen, meaningful, dormant set
	// valued holds the targets that have had a magnitude. Toward any other, R and A are 0.
	valued set

	course              course
	now                 rates
	spans               []span // by number of ticks, for the rates now in force
	runningMean         bool
	jitter              float64
	events              int // perceived so far
	latest              arrival
	entry               float64   // what is left of the latest event's trace at the next tick
	tick, firstTick     int64     // the first tick at or after the latest event, and after the first
	unsampled           []arrival // the earlier events that no tick has seen
	next                int       // the first event of the log still to come
	moments             []moment
	stimulator          *eventlog.Stimulator // nil without stimulations
	betaShare           float64              // 1 if β is part of the signal
	recordsInnerOutputs bool
}

// arrival is an event as the baseline sees it.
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
		Setup: s, course: course, stimuli: make([]stimulus, n), unseen: 1<<n - 1,
		runningMean: s.Settings.Text(averaging, "") == runningMean, jitter: s.Settings.Number(jitter, ""),
		latest: arrival{time: math.Inf(-1)}, recordsInnerOutputs: s.Value != nil || s.Probes != nil,
	}
	l.stimulator = s.Stimulator()
	if s.Settings.Text(addBeta, "") == "true" {
		l.betaShare = 1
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
	s.kind, s.partner, s.links = t.Kind, -1, make([]link, len(l.stimuli))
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
	moments, events := l.gather(end), l.Log.Events
	for i := range moments {
		m := &moments[i]
		e := &events[m.index]
		j, response := int(l.slots[e.Type]), 0.0
		l.wait(m.time, int(e.Phase), j)
		if l.dormant.has(j) {
			l.overlook()
		} else {
			response = l.perceive(m, j, e.Magnitude)
		}
		l.Response[m.index] = response
		if l.Trace != nil {
			l.Trace.Add(m.time, response)
		}
	}
	return l.next
}

// overlook is step 1, for an omission that the animal does not yet notice.
func (l *learner) overlook() {
	for targets := l.valued; targets != 0; targets = targets.rest() {
		for links, i := l.stimuli[targets.first()].links, 0; i < len(links); i++ {
			links[i].adjusted = 0
		}
	}
}

// perceive runs steps 2 to 8 for an event of type j and returns the response.
func (l *learner) perceive(m *moment, j int, magnitude float64) float64 {
	stimuli, now := l.stimuli, &l.now
	self := &stimuli[j]
	own := self.links[:len(stimuli)]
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
	// Step 4. Toward a target that is not meaningful P is 0, so nothing exceeds the threshold.
	for targets := l.meaningful &^ l.unseen; targets != 0; targets = targets.rest() {
		target, causes := &stimuli[targets.first()], set(0)
		for i, links := 0, target.links[:len(stimuli)]; i < len(links); i++ {
			var exceeds set
			if now.net(&links[i], &stimuli[i], target) > now.threshold {
				exceeds = 1
			}
			causes |= exceeds << (i & 63)
		}
		target.causes = causes &^ only(targets.first())
	}

	own[j].weight = magnitude
	if self.partner >= 0 && self.kind == eventlog.Outcome && self.causes != 0 {
		l.dormant &^= only(self.partner)
	}
	response := l.adjust(j) + l.betaShare*self.beta
	if !math.IsNaN(m.held) {
		response = m.held
	}
	if l.recordsInnerOutputs {
		l.record(m.index, j)
	}
	if self.kind == eventlog.Omission {
		toOutcome := stimuli[self.partner].links
		toOutcome[j].weight = toOutcome[self.partner].weight
		l.meaningful |= only(j)
	}
	if response+(1-l.betaShare)*self.beta > now.threshold {
		l.meaningful |= only(j)
	}

	switch {
	case !l.valued.has(j):
	case response < 0:
		l.discredit(j)
	default:
		for i := range own {
			own[i].weight += now.alphaR * (magnitude - own[i].weight)
		}
	}
	return response
}

// net is the net contingency of a link.
func (r *rates) net(k *link, cause, target *stimulus) float64 {
	return (k.preceding - cause.baseline) * (r.backward + r.w*target.baseline*cause.rarity)
}

// adjust is step 6, and returns the sum of step 7. Its result depends on the order of the types.
func (l *learner) adjust(j int) float64 {
	stimuli, response := l.stimuli, 0.0
	for targets := l.valued; targets != 0; targets = targets.rest() {
		target := &stimuli[targets.first()]
		links := target.links[:len(stimuli)]
		for unseen := l.unseen; unseen != 0; unseen = unseen.rest() {
			links[unseen.first()].weight = 0
		}
		links[j].adjusted = 0
		for c := range links {
			adjusted := l.now.net(&links[c], &stimuli[c], target) * links[c].weight
			for causes := stimuli[c].causes; causes != 0; causes = causes.rest() {
				i := causes.first()
				adjusted -= stimuli[i].recency * links[i].adjusted
			}
			links[c].adjusted = adjusted
		}
		if l.meaningful.has(targets.first()) {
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
		k := &l.stimuli[j].links[causes.first()]
		k.weight -= l.now.alphaR * k.weight * share(causes.first()) / total
	}
}
