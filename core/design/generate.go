package design

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"crucis/core/eventlog"
	"crucis/core/readout"
)

// Generate returns the schedule of one run of a checked group.
//
// Each stream of each phase draws from random numbers of its own, derived from
// the seed, the run and the phase's name. So editing one part leaves the others
// as they were, and groups differ only where their designs do.
func (g *Group) Generate(seed, run uint64) *eventlog.Log {
	return g.GenerateInto(nil, seed, run, nil)
}

// GenerateInto is Generate, reusing the memory of events. Without a chooser, choices are random.
func (g *Group) GenerateInto(events []eventlog.Event, seed, run uint64, chooser Chooser) *eventlog.Log {
	gen := generator{log: eventlog.New(), seed: seed, run: run, chooser: chooser}
	gen.log.Events = slices.Grow(events[:0], int(g.Expect().Events*1.02)+16)
	gen.log.Types, gen.log.SessionStarts = g.Types(), []float64{0}
	for i := range g.Phases {
		if g.Phases[i].Sessions > 0 {
			gen.phase(&g.Phases[i])
		}
	}
	for i := 1; g.YokedTo != "" && i < len(gen.log.Details); i++ {
		gen.log.Details[i].Forced = gen.log.Details[i].Offered != nil // they were the partner's choices
	}
	if gen.log.Has(eventlog.Stimulation) {
		eventlog.Sort(gen.log.Events) // an offset can carry a stimulation into the next phase
	}
	return gen.log
}

type generator struct {
	log       *eventlog.Log
	seed, run uint64
	trials    int32
	end       float64 // when the last event so far is over
	chooser   Chooser
	live      []liveStimulation
}

// random returns the numbers for one purpose.
func (g *generator) random(phase string, stream int, purpose string) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(phase + "\x00" + strconv.Itoa(stream) + purpose))
	// One draw from a generator keyed on the seed and run keeps neighbouring seeds unrelated.
	return rand.New(rand.NewPCG(rand.NewPCG(g.seed, g.run).Uint64(), hash.Sum64()))
}

func (g *generator) phase(p *Phase) {
	log := g.log
	log.Phases = append(log.Phases, p.Name)
	first := len(log.Events)
	streams := make([]*running, len(p.Streams))
	for i := range streams {
		streams[i] = g.prepare(p, i)
	}
	for _, s := range p.Stimulations {
		_, _ = log.AddType(eventlog.Type{Name: s.Name, Kind: eventlog.Stimulation}) // Check has counted the types
	}
	g.prepareLive(p)
	for range p.Sessions {
		log.Sessions = append(log.Sessions, strconv.Itoa(len(log.Sessions)))
		log.SessionStarts = append(log.SessionStarts, g.end)
		g.session(streams)
	}
	for _, s := range streams {
		s.overlookOmissions(log.Events[first:])
	}
	if g.live == nil {
		g.stimulate(p)
	}
}

func (g *generator) session(streams []*running) {
	log := g.log
	start, first, firstTrial := g.end, len(log.Events), g.trials
	for _, background := range []bool{false, true} {
		end := g.end
		for _, s := range streams {
			if s.Background != background {
				continue
			}
			from := len(log.Events)
			g.stream(s, start, end)
			eventlog.Sort(log.Events[from:])
			if from > first {
				eventlog.Merge(log.Events[first:], from-first)
			}
		}
	}
	if len(streams) > 1 {
		log.Events = log.Events[:first+len(avoid(log, log.Events[first:], streams, firstTrial, g.trials))]
		g.renumber(log.Events[first:], firstTrial)
	}
}

// avoid deletes the trials that start in one of their stream's forbidden windows.
func avoid(log *eventlog.Log, events []eventlog.Event, streams []*running, firstTrial, lastTrial int32) []eventlog.Event {
	deleted := make([]bool, lastTrial-firstTrial+1)
	for _, s := range streams {
		for _, window := range s.Avoid {
			next := 0 // the stream's first trial that a later window can still reach
			for i := range events {
				e := &events[i]
				t := log.Types[e.Type]
				own := e.Trial > s.before && int(e.Trial-s.before) <= len(s.starts)
				if own || deleted[e.Trial-firstTrial] || !t.Kind.Perceived() ||
					t.Name != window.Event && (window.Event != "" || t.Kind != eventlog.Cue) {
					continue
				}
				for ; next < len(s.starts) && s.starts[next] <= e.Time+window.After; next++ {
					if s.starts[next] >= e.Time-window.Before {
						deleted[s.before-firstTrial+int32(next)+1] = true
					}
				}
			}
		}
	}
	return slices.DeleteFunc(events, func(e eventlog.Event) bool { return deleted[e.Trial-firstTrial] })
}

// renumber numbers the trials of merged streams in order of time.
func (g *generator) renumber(events []eventlog.Event, firstTrial int32) {
	numbers := make([]int32, g.trials-firstTrial+1)
	g.trials = firstTrial
	for i := range events {
		number := &numbers[events[i].Trial-firstTrial]
		if *number == 0 {
			g.trials++
			*number = g.trials
		}
		events[i].Trial = *number
	}
}

// stimulate adds the stimulations of the phase just generated.
func (g *generator) stimulate(p *Phase) {
	log, stimuli := g.log, len(g.log.Events)
	var added []eventlog.Event
	for i := range p.Stimulations {
		s := &p.Stimulations[i]
		chosen := readout.Selection{Event: s.Event, Phase: p.Name, TrialType: s.TrialType, Trials: s.Trials}
		for _, point := range chosen.Find(log) {
			added = append(added, g.stimulation(s, log.Events[point.Event]))
		}
	}
	eventlog.Sort(added)
	log.Events = append(log.Events, added...)
	eventlog.Merge(log.Events, stimuli)
}

// stimulation returns the event of a stimulation at another.
func (g *generator) stimulation(s *Stimulation, at eventlog.Event) eventlog.Event {
	at.Type = uint8(slices.Index(g.log.Types, eventlog.Type{Name: s.Name, Kind: eventlog.Stimulation}))
	at.Time, at.Magnitude, at.Duration, at.Detail = math.Max(0, at.Time+s.Offset), s.Level, s.Duration, 0
	if s.EndLevel != nil {
		at.Detail = g.log.AddDetail(eventlog.Detail{Ramp: *s.EndLevel - s.Level})
	}
	return at
}
