// Package format decodes the files of recording and behaviour systems. It asks nothing:
// what a file does not explain comes out as variables, for the importer to map.
package format

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/subject"
)

// The formats.
const (
	PyPhotometry = "pyphotometry"
	PyControl    = "pycontrol"
	MedPC        = "med-pc"
	MATLAB       = "mat"
	BCALM        = "b-calm"
	NumPy        = "npy"
	NWB          = "nwb"
	Doric        = "doric"
	HDF5         = "hdf5"
	TDT          = "tdt"
)

// Contents is one session of a file. Times of channels and events are seconds.
type Contents struct {
	Format string
	// Sheet tells it from the file's other sessions, and Program names what wrote it, if that decides its layout.
	Sheet, Program string
	Labels
	// Seconds is the session's length according to its header, if that says.
	Seconds float64

	Channels  []Channel
	Events    []Events
	Roles     recording.Roles // what the format says its events are
	Variables []Variable
	// Notes says what was left out, and Questions what cannot be known. Neither names the file.
	Notes, Questions []string
}

// Labels says whose session it is, as far as that is known.
type Labels struct {
	Animal, Group, Session string
	Start                  time.Time
}

// Channel is a sampled signal.
type Channel struct {
	Name, Unit string
	subject.Trace
	// Apart is set if it is not on the clock of the file's behaviour.
	Apart bool
	// Lost counts the samples that were left out for lack of a time or a value.
	Lost int
}

// Events is one named event.
type Events struct {
	recording.Events
	Apart  bool // as for a Channel
	Spikes bool // it is known to be a cell's
}

// Variable is a list of numbers or of names whose meaning the file does not give.
type Variable struct {
	Name    string
	Numbers []float64
	Names   []string
}

// Rows is the variable's length.
func (v *Variable) Rows() int { return max(len(v.Numbers), len(v.Names)) }

// MaxNames bounds a file's different events.
const MaxNames = 1000

// ErrManyNames is the refusal past MaxNames.
var ErrManyNames = fmt.Errorf("there are over %d different event names", MaxNames)

// Gatherer collects occurrences by name, taking names that differ only in letter case as one.
type Gatherer struct {
	Events []Events
	// Err is set once there are too many names.
	Err    error
	byName map[string]int
}

// Add notes one occurrence, and returns its events until the next call.
func (g *Gatherer) Add(name string, time float64) *Events {
	if g.byName == nil {
		g.byName = map[string]int{}
	}
	i, known := g.byName[name]
	if !known {
		if i, known = g.byName[recording.NameKey(name)]; !known && len(g.Events) == MaxNames {
			g.Err = ErrManyNames
			return &Events{}
		} else if !known {
			i, g.Events = len(g.Events), append(g.Events, Events{Events: recording.Events{Name: name}})
		}
		g.byName[name], g.byName[recording.NameKey(name)] = i, i
	}
	g.Events[i].Times = append(g.Events[i].Times, time)
	return &g.Events[i]
}

func (c *Contents) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// Finite reports whether x is neither missing nor infinite.
func Finite(x float64) bool { return !math.IsNaN(x - x) }

// NewChannel pairs times with values, leaving out the samples that lack either. It shares the slices if there are none.
func NewChannel(name string, times, values []float64) Channel {
	c := Channel{Name: name, Trace: subject.Trace{Times: times, Values: values}}
	for i := range times {
		if !Finite(times[i]) || !Finite(values[i]) {
			c.Times, c.Values = make([]float64, 0, len(times)), make([]float64, 0, len(times))
			for k := range times {
				if Finite(times[k]) && Finite(values[k]) {
					c.Add(times[k], values[k])
				}
			}
			break
		}
	}
	c.Lost = len(times) - len(c.Times)
	return c
}

// addChannel keeps a channel that has samples in order of time, and notes whatever is left out.
func (c *Contents) addChannel(name, unit string, times, values []float64, apart bool) {
	channel := NewChannel(name, times, values)
	channel.Unit, channel.Apart = unit, apart
	switch {
	case len(channel.Times) < 2:
		c.note("%s has no samples", name)
		return
	case !slices.IsSorted(channel.Times):
		c.note("%s is left out because its time goes backward", name)
		return
	}
	if pulses := channel.Pulses(); pulses != nil {
		if c.Events = append(c.Events, *pulses); IsDigital(name) {
			return
		}
	}
	c.Channels = append(c.Channels, channel)
}

var digitalName = regexp.MustCompile(`(?i)(^|[^a-z])(ttl|di/?o|digital|sync|trigger|(in|out)put ?\d$)`)

// IsDigital reports whether a channel is named as a digital line.
func IsDigital(name string) bool { return digitalName.MatchString(name) }

// Pulses returns the rising edges of a channel that has just two levels, or is named as a digital line; nil if there are none.
func (c *Channel) Pulses() *Events {
	low, high := floats.Min(c.Values), floats.Max(c.Values)
	if !IsDigital(c.Name) && (len(c.Values) < 20 || slices.ContainsFunc(c.Values, func(v float64) bool { return v != low && v != high })) {
		return nil
	}
	// Noise on an analogue line can cross the middle again, so a pulse ends only well below it.
	above := false
	pulses := edges(c.Name, c.Times, func(i int) bool {
		share := (c.Values[i] - low) / (high - low)
		above = share >= 0.5 || above && share > 0.3
		return above
	})
	if pulses != nil {
		pulses.Apart = c.Apart
	}
	return pulses
}

func edges(name string, times []float64, high func(int) bool) *Events {
	starts, durations := signal.Edges(times, high)
	if starts == nil {
		return nil
	}
	pulses := &Events{Events: recording.Events{Name: name, Times: starts}}
	pulses.Add(recording.Duration, durations...)
	return pulses
}

// Regular returns n times from a start, at a rate in Hz. Each is computed alone, so no error builds up.
func Regular(n int, start, rate float64) []float64 {
	times := make([]float64, n)
	for i := range times {
		times[i] = start + float64(i)/rate
	}
	return times
}

// maxVariables bounds the variables of one file.
const maxVariables = 20_000

// addMatrix adds an array of one or two dimensions: as one variable, or one for each column, or for each row if those are few and long.
func (c *Contents) addMatrix(name string, rows, columns int, numbers []float64, byColumn bool) {
	const fewRows, longRow = 64, 1000
	if rows == 1 || columns == 1 {
		c.Variables = append(c.Variables, Variable{Name: name, Numbers: numbers})
		return
	}
	pattern := "%s(:,%d)"
	if rows <= fewRows && columns > longRow {
		pattern, rows, columns, byColumn = "%s(%d,:)", columns, rows, !byColumn
	}
	if len(c.Variables)+columns > maxVariables {
		c.note("%s is left out because there would be over %d variables", name, maxVariables)
		return
	}
	for k := range columns {
		c.Variables = append(c.Variables, Variable{Name: fmt.Sprintf(pattern, name, k+1), Numbers: column(numbers, rows, columns, k, byColumn)})
	}
}

func column(numbers []float64, rows, columns, k int, byColumn bool) []float64 {
	if byColumn || columns == 1 {
		return numbers[k*rows:][:rows:rows]
	}
	values := make([]float64, rows)
	for i := range values {
		values[i] = numbers[i*columns+k]
	}
	return values
}

// Find returns the named variable, or nil.
func (c *Contents) Find(name string) *Variable {
	if i := slices.IndexFunc(c.Variables, func(v Variable) bool { return v.Name == name }); i >= 0 {
		return &c.Variables[i]
	}
	return nil
}
