package importer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// source is a part, with the spike train that is its signal if it has been divided among cells.
type source struct {
	*Part
	cell, stem, folder string
	// words is of its animal's name, and named is set unless that is only the stem.
	words []string
	named bool
}

func newSource(p *Part, cell string) *source {
	name, stem := cmp.Or(p.Animal, entity(p.File.Path, "sub")), Stem(p.File.Path)
	return &source{p, cell, stem, filepath.Dir(p.File.Path), words(cmp.Or(name, stem)), name != ""}
}

func (s *source) id() string { return s.ID() + "\n" + s.cell }

// sameSitting is how far apart two rigs may have been started for one session.
const sameSitting = 30 * time.Minute

func sameStem(s, e *source) bool { return strings.EqualFold(s.stem, e.stem) && e.Within == s.Within }

// sameAnimal lets one name go on where the other stops, as fp11_VTA does after fp11.
func sameAnimal(s, e *source) bool {
	return len(e.words) > 0 && len(s.words) >= len(e.words) && slices.Equal(s.words[:len(e.words)], e.words) && e.named
}

// partsIn counts the parts in each folder, and under "" those in all.
func partsIn(sources []*source) map[string]int {
	counts, seen := map[string]int{}, map[*Part]bool{}
	for _, s := range sources {
		if !seen[s.Part] {
			seen[s.Part], counts[s.folder], counts[""] = true, counts[s.folder]+1, counts[""]+1
		}
	}
	return counts
}

// rules lists the ways in which events can belong to a signal, the surest first.
func rules(signals, events map[string]int) []func(s, e *source) bool {
	return []func(s, e *source) bool{
		func(s, e *source) bool { return sameStem(s, e) && s.folder == e.folder },
		func(s, e *source) bool {
			return !s.Start.IsZero() && s.Start.Sub(e.Start).Abs() < sameSitting && sameAnimal(s, e)
		},
		func(s, e *source) bool {
			return s.folder == e.folder && signals[s.folder] == 1 && events[s.folder] == 1
		},
		sameStem,
		func(s, e *source) bool {
			return (s.Start.IsZero() || e.Start.IsZero()) && (s.Session == "" || e.Session == "" || s.Session == e.Session) && sameAnimal(s, e)
		},
		func(_, _ *source) bool { return signals[""] == 1 && events[""] == 1 },
	}
}

// match finds each signal's events, by the first rule under which just one partner fits.
func match(signals, events []*source) map[*source]*source {
	partners, taken := map[*source]*source{}, map[*source]bool{}
	for _, fits := range rules(partsIn(signals), partsIn(events)) {
		found, wanted := map[*source]*source{}, map[*source]map[*Part]bool{}
		for _, s := range signals {
			if partners[s] != nil {
				continue
			}
			fitting := slices.DeleteFunc(slices.Clone(events), func(e *source) bool { return taken[e] || !fits(s, e) })
			if len(fitting) == 1 {
				if found[s] = fitting[0]; wanted[fitting[0]] == nil {
					wanted[fitting[0]] = map[*Part]bool{}
				}
				wanted[fitting[0]][s.Part] = true
			}
		}
		for s, e := range found {
			if len(wanted[e]) == 1 { // the cells of one part share their events
				partners[s], taken[e] = e, true
			}
		}
	}
	return partners
}
