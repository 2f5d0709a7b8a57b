package importer

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"crucis/project/importer/format"
)

// guessVariables returns the mapping that the channels and variables of a file suggest.
func (f *File) guessVariables() (m Mapping) {
	switch c := f.contents; {
	case f.Format == format.MedPC:
		return f.guessMedPC()
	case f.Format == format.NWB:
		if c.Variables != nil {
			m.Layout, m.Unit = Events, "s"
			m.Lists = f.where(func(c *Column) bool {
				return c.Numeric && !c.Empty && mentions(leaf(c.Name), "time", "times", "timestamp")
			})
		}
	case c.Variables != nil:
		return f.guessArrays()
	}
	var channels, results []string
	for _, channel := range f.contents.Channels {
		if channels = append(channels, channel.Name); namesResult(channel.Name) {
			results = append(results, channel.Name)
		}
	}
	if m.Signal = firstSole(results, channels); channels == nil && slices.ContainsFunc(f.contents.Events, func(e format.Events) bool { return e.Spikes }) {
		m.Signal = EveryCell
	}
	return m
}

func (f *File) numbersOf(name string) []float64 {
	return slices.DeleteFunc(slices.Clone(f.contents.Variables[f.find(name)].Numbers), math.IsNaN)
}

// rising lists the first variables that could be times, in the file's order.
func (f *File) rising() []string {
	names := f.where(func(c *Column) bool {
		if !c.Numeric || !format.RisesInWholes(c.head) {
			return false
		}
		numbers := f.numbersOf(c.Name)
		return len(numbers) >= 3 && format.RisesInWholes(numbers) && numbers[len(numbers)-1] > numbers[0] && (len(numbers) < 10 || !isCode(numbers))
	})
	return names[:min(len(names), mostChannels)]
}

// codesFor returns the variable that is likeliest to hold a code or name for each of the times, or "".
func (f *File) codesFor(times string) string {
	codes := f.where(func(c *Column) bool {
		return c.Name != times && c.Rows == f.column(times).Rows && (!c.Numeric || isCode(f.contents.Variables[f.find(c.Name)].Numbers))
	})
	if i := slices.IndexFunc(codes, func(name string) bool { return namesEvents(leaf(name)) || mentions(leaf(name), "code", "codes") }); i >= 0 {
		return codes[i]
	}
	return append(codes, "")[0]
}

func (f *File) guessArrays() Mapping {
	m, rising := Mapping{Layout: Events}, f.rising()
	for _, name := range rising {
		time := f.column(name)
		beside := f.where(func(c *Column) bool {
			return c != time && c.Numeric && !c.Empty && c.Rows == time.Rows && (namesResult(c.Name) || !slices.Contains(rising, c.Name)) && !isCode(c.head)
		})
		if time.Rows >= 100 && time.even() && beside != nil && !namesResult(name) {
			return Mapping{Layout: Samples, Time: name, Signal: firstSole(slices.DeleteFunc(slices.Clone(beside), func(n string) bool { return !namesResult(n) }), beside)}
		}
	}
	if i := slices.IndexFunc(rising, namesSpikes); i >= 0 {
		m.Signal, m.Lists = rising[i], []string{rising[i]}
	}
	if i := slices.IndexFunc(rising, func(name string) bool { return name != m.Signal && f.codesFor(name) != "" }); i >= 0 {
		m.Time, m.Name = rising[i], f.codesFor(rising[i])
		return m
	} else if rising != nil {
		m.Lists = rising
		return m
	}
	const fewTrials = 1000
	switch series := f.Series(f.longestSeries()); {
	case len(series) >= leastTrialSamples:
		return Mapping{Layout: Trials, Value: series[0]}
	case len(series) > 1 && f.column(series[0]).Rows <= fewTrials:
		return Mapping{Layout: Responses, Lists: series}
	}
	return Mapping{Layout: Samples, Signal: firstSole(f.where(func(c *Column) bool { return c.Numeric && c.Rows >= 20 }))}
}

// guessMedPC tells the three layouts apart: times beside codes, times with codes as their decimals, and a list for each event.
// Of the usual units it proposes the longest under which the events end within the session.
func (f *File) guessMedPC() Mapping {
	m, rising := Mapping{Layout: Events}, f.rising()
	if rising == nil {
		return m
	}
	longest := slices.MaxFunc(rising, func(a, b string) int { return cmp.Compare(len(f.numbersOf(a)), len(f.numbersOf(b))) })
	times := f.numbersOf(longest)
	for _, name := range []string{"2ms", "ms", "10ms", "100ms", "s"} {
		if unit, _ := UnitOf(name, ""); floats.Max(times)/unit.perSecond <= 1.02*f.contents.Seconds+2 && f.contents.Seconds > 0 {
			m.Unit = name
		}
	}
	decimals := make([]float64, len(times))
	for i, x := range times {
		decimals[i] = packedCode(x)
	}
	switch codes := f.codesFor(longest); {
	case codes != "":
		m.Time, m.Name = longest, codes
	case isCode(decimals) && floats.Max(decimals) > 0 && (m.Unit != "s" && m.Unit != "" || !slices.IsSorted(times)):
		m.Time, m.Packed = longest, true
	default:
		m.Lists = rising
	}
	return m
}

// packedCode rounds the three decimals, since 12.62 is not exactly that.
func packedCode(x float64) float64 { return math.Round(1000 * (x - math.Floor(x))) }
