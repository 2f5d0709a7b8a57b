package td

import (
	"errors"
	"maps"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/core/eventlog"
)

// The hidden states between trials. The chains' states follow them.
const (
	pre  = iota // a trial may start at any moment
	rest        // too soon after a trial for another
	firstChainState
)

const mostStates = 100_000

// edge is a step to a state, with its probability.
type edge struct {
	to     int
	chance float64
}

// observed is a state and what is seen on leaving it.
type observed struct {
	from   int
	onsets uint64
}

// world is one phase's probabilities of the next state and observation together.
type world struct {
	quiet [][]edge // by state, when nothing is seen
	seen  map[observed][]edge
	// arrivals holds, for each event type, the states to which it leads, in proportion.
	arrivals map[int][]edge
}

// episode is one trial of the example, in bins.
type episode struct {
	start, last int // its first and last stimulus
	rewarded    int // its last outcome; 0 if it has none
	cues        string
	phase       uint16
	bins        []seenBin
}

type seenBin struct {
	at     int
	onsets uint64
}

func episodesOf(log *eventlog.Log, step float64) []episode {
	var episodes []episode
	var current eventlog.TrialKey
	for i, key := range log.TrialKeys() {
		e := &log.Events[i]
		if !log.Kind(e).Perceived() {
			continue
		}
		at := binOf(e.Time, step)
		if key != current || key.Number == 0 || episodes == nil {
			current, episodes = key, append(episodes, episode{start: at, phase: e.Phase})
		}
		p := &episodes[len(episodes)-1]
		if p.last = at; log.Kind(e) == eventlog.Outcome {
			p.rewarded = at
		} else {
			p.cues += string(rune(e.Type))
		}
		if n := len(p.bins); n == 0 || p.bins[n-1].at != at {
			p.bins = append(p.bins, seenBin{at: at})
		}
		p.bins[len(p.bins)-1].onsets |= 1 << e.Type
	}
	return episodes
}

// census labels each bin of an example with a hidden state, and counts the steps between them.
type census struct {
	chains map[string][]int // the states of each sequence of cues
	states int
	counts []map[observed]map[int]float64 // by phase
	phase  uint16
	state  int
	at     int // the latest bin counted
	// passes counts this phase's quiet steps along a chain, by the state left. They are most of all steps, and too many for a map.
	passes []pass
}

type pass struct{ to, times int }

// advance counts one quiet step to a state of a chain.
func (c *census) advance(to int) {
	for len(c.passes) <= c.state {
		c.passes = append(c.passes, pass{})
	}
	c.passes[c.state] = pass{to, c.passes[c.state].times + 1}
	c.state, c.at = to, c.at+1
}

func (c *census) enterPhase(phase uint16) {
	for from, p := range c.passes {
		if p.times > 0 {
			c.count(observed{from: from}, p.to, p.times)
		}
	}
	c.passes, c.phase = c.passes[:0], phase
}

func (c *census) step(to int, onsets uint64, times int) {
	c.count(observed{c.state, onsets}, to, times)
	c.state, c.at = to, c.at+times
}

func (c *census) count(from observed, to, times int) {
	if c.counts[c.phase][from] == nil {
		c.counts[c.phase][from] = map[int]float64{}
	}
	c.counts[c.phase][from][to] += float64(times)
}

// stay counts the quiet bins up to and including the given one, spent in a state.
func (c *census) stay(state, through int) {
	if c.at < through {
		c.step(state, 0, 1)
	}
	if c.at < through {
		c.step(state, 0, through-c.at)
	}
}

// label returns the state of a bin within an episode: one per bin from its first cue until its last outcome.
func (c *census) label(p *episode, at int) int {
	if at >= p.rewarded || p.cues == "" {
		return rest
	}
	for len(c.chains[p.cues]) <= at-p.start {
		c.chains[p.cues], c.states = append(c.chains[p.cues], c.states), c.states+1
	}
	return c.chains[p.cues][at-p.start]
}

// kind separates the episodes whose shortest rests may differ.
func (p *episode) kind() [2]int { return [2]int{int(p.phase), min(p.rewarded, 1)} }

// deriveWorlds returns a world for each phase of the example, and the number of states in all.
func deriveWorlds(log *eventlog.Log, step float64) ([]world, int, error) {
	if log.Overlaps() {
		return nil, 0, eventlog.ErrOverlap
	}
	episodes, shortest := episodesOf(log, step), map[[2]int]int{}
	for i := 1; i < len(episodes); i++ {
		p := &episodes[i-1]
		if gap, known := shortest[p.kind()]; episodes[i].phase == p.phase && (!known || episodes[i].start-p.last < gap) {
			shortest[p.kind()] = episodes[i].start - p.last
		}
	}
	c := &census{chains: map[string][]int{}, states: firstChainState, counts: make([]map[observed]map[int]float64, len(log.Phases))}
	for phase := range c.counts {
		c.counts[phase] = map[observed]map[int]float64{}
	}
	for i, restUntil := 0, 0; i < len(episodes); i++ {
		p := &episodes[i]
		if p.phase != c.phase {
			c.enterPhase(p.phase)
		}
		c.stay(rest, min(restUntil, p.start-1))
		c.stay(pre, p.start-1)
		for _, b := range p.bins {
			for p.cues != "" && c.at+1 < min(b.at, p.rewarded) && c.states < mostStates {
				c.advance(c.label(p, c.at+1))
			}
			c.stay(rest, b.at-1)
			c.step(c.label(p, b.at), b.onsets, 1)
			c.at = b.at
		}
		if restUntil = p.last + shortest[p.kind()] - 2; c.states >= mostStates {
			return nil, 0, errors.New("its trials need over 100,000 hidden states; widen the bins (step)")
		}
	}
	c.enterPhase(0) // which counts the last one's passes
	worlds := make([]world, len(c.counts))
	for phase, counts := range c.counts {
		worlds[phase] = normalise(counts, c.states)
	}
	return worlds, c.states, nil
}

// normalise divides each count by the visits to its state. Counts are whole, so the order of summing does not matter.
func normalise(counts map[observed]map[int]float64, states int) world {
	w := world{quiet: make([][]edge, states), seen: map[observed][]edge{}, arrivals: map[int][]edge{}}
	visits, arrivals := make([]float64, states), map[int]map[int]float64{}
	for from, next := range counts {
		for to, n := range next {
			visits[from.from] += n
			for onsets := from.onsets; onsets != 0; onsets &= onsets - 1 {
				t := bits.TrailingZeros64(onsets)
				if arrivals[t] == nil {
					arrivals[t] = map[int]float64{}
				}
				arrivals[t][to] += n
			}
		}
	}
	for from, next := range counts {
		if from.onsets == 0 {
			w.quiet[from.from] = edgesOf(next, visits[from.from])
		} else {
			w.seen[from] = edgesOf(next, visits[from.from])
		}
	}
	for t, next := range arrivals {
		w.arrivals[t] = edgesOf(next, floats.Sum(slices.Collect(maps.Values(next))))
	}
	return w
}

func edgesOf(counts map[int]float64, total float64) []edge {
	var edges []edge
	for _, to := range slices.Sorted(maps.Keys(counts)) {
		edges = append(edges, edge{to, counts[to] / total})
	}
	return edges
}
