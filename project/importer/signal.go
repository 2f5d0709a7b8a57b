package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"crucis/core/phrase"
	"crucis/core/signal"
	"crucis/core/subject"
	"crucis/project/importer/format"
)

// samples reads a row for each sample and a column for each channel.
type samples struct {
	*File
	m *Mapping
}

// mostChannels bounds the columns that are read as channels, besides the signal and the control.
const mostChannels = 64

// channels lists the columns that are read as channels, and the column of times of each.
// Where channels have times of their own, those come just before them.
func (s *samples) channels() (names, clocks []string) {
	m, clock, since := s.m, s.m.Time, 0
	for i := range s.Columns {
		c := &s.Columns[i]
		switch chosen := s.find(m.Signal) == i || s.find(m.Control) == i; {
		case s.find(m.Time) == i:
			clock, since = m.Time, 0
		case !chosen && c.namesTime() && c.runsOneWay():
			if since > 0 && !c.Empty && m.Time != "" && m.Light == "" && i > s.find(m.Time) {
				clock, since = c.Name, 0
			}
		case chosen || len(names) < mostChannels && s.couldBeChannel(i, clock):
			own := clock
			if c.Rows != s.column(clock).Rows {
				own = m.Time
			}
			names, clocks, since = append(names, c.Name), append(clocks, own), since+1
		}
	}
	return names, clocks
}

func (s *samples) couldBeChannel(i int, clock string) bool {
	m, c := s.m, &s.Columns[i]
	isFrameCounter := c.key == "framecounter" || i == 1 && s.Format == neurophotometric && m.Light == ""
	if !c.measured() || c.Empty || isFrameCounter || slices.ContainsFunc([]string{m.Light, m.Name, m.Animal, m.Group, m.Session}, func(name string) bool { return s.find(name) == i }) {
		return false
	}
	return c.Rows == s.column(m.Time).Rows || c.Rows == s.column(clock).Rows || m.Time == "" && c.Rows >= 20
}

func (s *samples) wants() []want {
	m := s.m
	var wants []want
	if m.Time != "" {
		wants = append(wants, m.timeWant(m.Time, "the time"))
	}
	names, clocks := s.channels()
	for _, clock := range slices.Compact(clocks) {
		if clock != m.Time {
			wants = append(wants, m.timeWant(clock, "the time"))
		}
	}
	for _, name := range names {
		wants = append(wants, want{name: name})
	}
	return append(wants, want{name: m.Light, holds: "the light", optional: true}, want{name: m.Name, holds: "the events", names: true, optional: true})
}

func (s *samples) read(r frame, p *Part) error {
	m := s.m
	names, clocks := s.channels()
	switch {
	case m.Time != "" && s.find(m.Time) == s.find(m.Signal):
		return ask("%s: the time and the signal must be different columns", s.Name)
	case names == nil:
		return ask("%s has no column of numbers besides its time; check what its rows are", s.Name)
	case s.column(m.Time).Empty:
		return s.emptyColumn(m.Time)
	}
	timesOf := func(k int) []float64 {
		if m.Time == "" {
			return format.Regular(len(r.numbers(names[k])), 0, m.rate())
		}
		return r.numbers(clocks[k])
	}
	lights := s.lights(r, timesOf(0), r.numbers(names[0]), p)
	var failure error
	for k, name := range names {
		err := cmp.Or(r[name].Err, s.sameLength(clocks[k], name, m.Light))
		if err == nil {
			err = s.addColumn(p, name, timesOf(k), r.numbers(name), lights)
		}
		if err != nil && (s.find(name) == s.find(m.Signal) || s.find(name) == s.find(m.Control)) {
			return err
		} else if failure = cmp.Or(failure, err); err != nil {
			p.Notes = append(p.Notes, fmt.Sprintf("%s is not offered: %v.", name, err))
		}
	}
	if p.Channels == nil {
		return failure
	}
	return s.addMarks(r, timesOf(0), p)
}

func (f *File) emptyColumn(name string) error {
	return fmt.Errorf("%s: column %q is empty; choose another column, or export the file again", f.Name, name)
}

// light is the rows that were taken under one light.
type light struct {
	name string
	rows []int
}

// addColumn adds a column as a channel, or as one for each light. A digital line also gives its pulses.
func (s *samples) addColumn(p *Part, name string, times, values []float64, lights []light) error {
	whole := format.NewChannel(name, times, values)
	if len(whole.Times) == 0 {
		return s.emptyColumn(name)
	}
	unit, _ := UnitOf(s.m.Unit, s.m.Time)
	if err := order(&whole.Trace, unit); err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	pulses := whole.Pulses()
	if pulses != nil {
		p.Events = append(p.Events, *pulses)
	}
	if lights == nil {
		p.addChannel(whole)
	}
	for _, l := range lights {
		one := format.NewChannel(name+" "+l.name, pick(times, l.rows, len(times)), pick(values, l.rows, len(times)))
		if pulses == nil && !mentions(name, "stimulation") && !format.IsDigital(name) && order(&one.Trace, unit) == nil {
			p.addChannel(one)
		}
	}
	return nil
}

// order reverses a trace that is written backward, and refuses one that is not a single series.
func order(trace *subject.Trace, unit Unit) error {
	times := trace.Times
	if len(times) < 2 {
		return errors.New("it has only one sample; a signal table has a row for each")
	}
	if times[0] > times[1] && times[0] > times[len(times)-1] {
		times, trace.Values = slices.Clone(times), slices.Clone(trace.Values)
		slices.Reverse(times)
		slices.Reverse(trace.Values)
		trace.Times = times
	}
	repeats := 0
	for i := 1; i < len(times); i++ {
		if times[i] < times[i-1] {
			return fmt.Errorf("its time goes back from %s to %s; it must hold one recording in order of time, "+
				"so sort it, or split it if it holds several", phrase.Exact(times[i-1]*unit.perSecond), phrase.Exact(times[i]*unit.perSecond))
		}
		if times[i] == times[i-1] {
			repeats++
		}
	}
	if 3*repeats > len(times) {
		return fmt.Errorf("%s of its %s repeat the time before; it must hold one channel, with times precise enough to tell samples apart",
			phrase.Whole(repeats), phrase.Count(len(times), "row"))
	}
	return nil
}

// lights sorts the rows by light; nil if there is only one.
func (s *samples) lights(r frame, times, values []float64, p *Part) []light {
	if s.m.Light == "" {
		return takeTurns(min(s.m.Lights, 8), times, values, p)
	}
	// Neurophotometrics keeps a bit for each light in the lowest three. With none or several on, the rig is starting up.
	wavelengths, byState, unlit := map[int]string{1: "415 nm", 2: "470 nm", 4: "560 nm"}, map[int][]int{}, 0
	for row, x := range r.numbers(s.m.Light) {
		state := int(x)
		if s.Format == neurophotometric {
			state &= 7
		}
		if math.IsNaN(x) || s.Format == neurophotometric && wavelengths[state] == "" || len(byState) == 8 && byState[state] == nil {
			unlit++
		} else {
			byState[state] = append(byState[state], row)
		}
	}
	p.leftOut(unlit, "frame", "for not being under one light")
	lights := []light{}
	for _, state := range slices.Sorted(maps.Keys(byState)) {
		name := "light " + strconv.Itoa(state)
		if s.Format == neurophotometric {
			name = wavelengths[state]
		}
		lights = append(lights, light{name, byState[state]})
	}
	return lights
}

// takeTurns deals rows to n lights. Where the times show a pause, frames may be lost,
// and the turn goes on with the light whose brightness the next rows continue.
func takeTurns(n int, times, values []float64, p *Part) []light {
	if n < 2 || len(times) != len(values) {
		return nil
	}
	lights, latest := make([]light, n), make([]float64, n)
	step, turn, slips := signal.Step(&subject.Trace{Times: times}), 0, 0
	for row := range times {
		if row >= n && row+n <= len(times) && times[row]-times[row-1] > 1.5*step {
			best, least := 0, math.Inf(1)
			for lost := range n {
				misfit := 0.0
				for k := range n {
					misfit += math.Abs(values[row+k] - latest[(turn+lost+k)%n])
				}
				if misfit < least {
					best, least = lost, misfit
				}
			}
			turn, slips = (turn+best)%n, slips+min(best, 1)
		}
		lights[turn].name, lights[turn].rows, latest[turn] = "light "+strconv.Itoa(turn+1), append(lights[turn].rows, row), values[row]
		turn = (turn + 1) % n
	}
	if slips > 0 {
		p.note("frames were lost at %s; the lights were told apart there by their brightness", phrase.Count(slips, "place"))
	}
	return lights
}

// addMarks takes an event from each row that has a name or a code other than 0. Where codes are held for many rows, it takes their starts.
func (s *samples) addMarks(r frame, times []float64, p *Part) error {
	marks, marked, held := r.names(s.m.Name), 0, 0
	if marks != nil && len(marks) != len(times) {
		return s.sameLength(cmp.Or(s.m.Time, p.Channels[0].Name), s.m.Name)
	}
	isMark := func(row int) bool { return marks[row] != "" && marks[row] != "0" && !math.IsNaN(times[row]) }
	for row := range marks {
		if isMark(row) {
			if marked++; row > 0 && marks[row] == marks[row-1] {
				held++
			}
		}
	}
	var found format.Gatherer
	for row := range marks {
		if isMark(row) && (2*held <= marked || row == 0 || marks[row] != marks[row-1]) {
			for name := range strings.SplitSeq(strings.Trim(marks[row], ";"), ";") {
				found.Add(codeName("", name), times[row])
			}
		}
	}
	return p.take(&found, "")
}
