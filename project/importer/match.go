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
	cell string
	stem string
}

func (s *source) id() string { return s.ID() + "\n" + s.cell }

// animal is the source's own word for its animal.
func (s *source) animal() string { return cmp.Or(s.Animal, entity(s.File.Path, "sub"), s.stem) }

func (s *source) folder() string { return filepath.Dir(s.File.Path) }

// sameSitting is how far apart two rigs may have been started for one session.
const sameSitting = 30 * time.Minute

// match finds each signal's events, by the first of several rules under which just one partner fits.
func match(signals, events []*source) map[*source]*source {
	partners, taken := map[*source]*source{}, map[*source]*File{}
	sameStem := func(s, e *source) bool { return strings.EqualFold(s.stem, e.stem) && e.Within == s.Within }
	// One name may go on where the other stops, as fp11_VTA does after fp11.
	sameAnimal := func(s, e *source) bool {
		long, short := words(s.animal()), words(e.animal())
		return len(short) > 0 && len(long) >= len(short) && slices.Equal(long[:len(short)], short) && (e.Animal != "" || entity(e.File.Path, "sub") != "")
	}
	alone := func(among []*source, folder string) bool {
		var found *Part
		return !slices.ContainsFunc(among, func(s *source) bool {
			if folder != "" && s.folder() != folder {
				return false
			}
			found = cmp.Or(found, s.Part)
			return s.Part != found
		})
	}
	for _, fits := range []func(s, e *source) bool{
		func(s, e *source) bool { return sameStem(s, e) && s.folder() == e.folder() },
		func(s, e *source) bool {
			return !s.Start.IsZero() && s.Start.Sub(e.Start).Abs() < sameSitting && sameAnimal(s, e)
		},
		func(s, e *source) bool {
			return s.folder() == e.folder() && alone(signals, s.folder()) && alone(events, s.folder())
		},
		sameStem,
		func(s, e *source) bool {
			return (s.Start.IsZero() || e.Start.IsZero()) && (s.Session == "" || e.Session == "" || s.Session == e.Session) && sameAnimal(s, e)
		},
		func(_, _ *source) bool { return len(events) == 1 && alone(signals, "") },
	} {
		found, wanted := map[*source]*source{}, map[*source]map[*Part]bool{}
		for _, s := range signals {
			if partners[s] != nil {
				continue
			}
			fitting := slices.DeleteFunc(slices.Clone(events), func(e *source) bool { return taken[e] != nil || !fits(s, e) })
			if len(fitting) == 1 {
				if found[s] = fitting[0]; wanted[fitting[0]] == nil {
					wanted[fitting[0]] = map[*Part]bool{}
				}
				wanted[fitting[0]][s.Part] = true
			}
		}
		for s, e := range found {
			if len(wanted[e]) == 1 { // the cells of one part share their events
				partners[s], taken[e] = e, s.File
			}
		}
	}
	return partners
}
