package importer

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"crucis/project/importer/format"

	"gonum.org/v1/gonum/stat"
)

// guessTable returns the mapping that a table suggests, leaving empty what is in doubt. It also recognises the rigs that write tables.
func (f *File) guessTable() Mapping {
	events := f.GuessAs(Events)
	switch choices := f.GuessAs(Choices); {
	case f.looksLikeSignal():
		m := f.GuessAs(Samples)
		f.recogniseRig(&m)
		return m
	case len(f.Series(f.GuessAs(Trials).Value)) >= leastTrialSamples:
		return f.GuessAs(Trials)
	case f.called("onset", "event") == "" && (choices.Choice.Action != "" || choices.Choice.ReactionTime != "" && choices.Choice.Correct != ""):
		return choices
	case f.namedTime() != "":
	case f.GuessAs(Responses).Value != "" && len(f.where(func(c *Column) bool { return !c.Numeric && !c.Empty })) > 0:
		return f.GuessAs(Responses)
	case events.Time == "" && f.where(func(c *Column) bool { return c.measured() && !c.runsOneWay() && !isCode(c.head) }) != nil &&
		(f.column(events.Name).Numeric || f.where(func(c *Column) bool { return !c.Numeric && !c.Empty }) == nil):
		return f.GuessAs(Samples)
	}
	return events
}

// leastTrialSamples is how many numbered columns make a row look like a trial.
const leastTrialSamples = 10

// GuessAs returns the likeliest mapping of a file whose rows are known to be of the given layout.
func (f *File) GuessAs(layout string) Mapping {
	if layout == f.Guess.Layout {
		return f.Guess
	}
	m := Mapping{Layout: layout}
	switch layout {
	case Samples:
		f.guessSamples(&m)
		return m
	case Events:
		f.guessEvents(&m)
		return m
	}
	m.Animal, m.Group, m.Session = f.animalColumn(), f.called("group", "genotype"), f.called("session", "ses", "day")
	taken := map[string]bool{m.Animal: true, m.Group: true, m.Session: true}
	switch layout {
	case Choices:
		f.guessChoices(&m)
		return m
	case Trials:
		m.Value = f.longestSeries()
		for _, name := range f.Series(m.Value) {
			taken[name] = true
		}
		for _, c := range f.Columns[f.find(m.Value)+1:] {
			taken[c.Name] = taken[c.Name] || c.Numeric // numbers after the samples summarise them
		}
	case Responses:
		m.Value = firstSole(f.where(func(c *Column) bool {
			return c.measured() && mentions(c.Name, "auc", "area", "response", "amplitude", "peak", "dff", "zscore", "beta")
		}))
	}
	labels := f.where(func(c *Column) bool {
		return c.key == "trialtype" || !taken[c.Name] && !c.Empty && !mentions(c.Name, "trial", "trials") && !isRemark(c.Name) && (!c.Numeric || isCode(c.head))
	})
	if labels = append(labels, "", ""); len(labels) <= 4 {
		m.Name, m.Also = labels[0], labels[1]
	}
	return m
}

func (f *File) animalColumn() string {
	name := firstSole(f.where(func(c *Column) bool {
		return mentions(c.Name, "animal", "subject", "subj", "mouse", "rat", "monkey", "participant")
	}))
	if id := f.column(f.called("id")); name == "" && (!id.Numeric || isCode(id.head)) && f.longestSeries() != "" {
		return id.Name // beside events, it is likelier to be their code
	}
	return name
}

// longestSeries names the first of the most columns that are numbered alike.
func (f *File) longestSeries() (first string) {
	counts, firsts, most := map[string]int{}, map[string]string{}, 0
	for _, c := range f.Columns {
		if match := numbered.FindStringSubmatch(c.Name); match != nil && (c.Numeric || c.Empty) {
			counts[match[1]]++
			if firsts[match[1]] = cmp.Or(firsts[match[1]], c.Name); counts[match[1]] > most {
				first, most = firsts[match[1]], counts[match[1]]
			}
		}
	}
	return first
}

// namedTime returns the column whose name says that it holds the time, if just one does.
func (f *File) namedTime() string {
	return firstSole(
		f.where(func(c *Column) bool {
			w := words(c.Name)
			return (c.Numeric || c.Empty) && len(w) > 0 && len(w) <= 2 && (w[0] == "time" || w[0] == "t") && (len(w) == 1 || isUnit(w[1]))
		}),
		f.where(func(c *Column) bool { return (c.Numeric || c.Empty) && mentions(c.Name, "onset", "onsets", "start") }),
		f.where(func(c *Column) bool { return c.namesTime() && !mentions(c.Name, "computer", "computertimestamp") }),
	)
}

func (f *File) guessSamples(m *Mapping) {
	numbers := f.where((*Column).measured)
	if m.Time = f.namedTime(); m.Time == "" {
		clocks := f.where(func(c *Column) bool { return c.namesTime() && c.runsOneWay() })
		if first := f.column(append(numbers, "")[0]); clocks == nil && len(numbers) > 1 && first.runsOneWay() && (len(numbers) == 2 || first.even()) {
			clocks = numbers
		}
		m.Time = append(clocks, "")[0]
	}
	m.Name = f.called("event", "events", "marker")
	other := func(c *Column) bool {
		return c.Name != m.Time && c.Name != m.Name && !c.namesTime() && !format.IsDigital(c.Name)
	}
	m.Signal = firstSole(
		f.where(func(c *Column) bool { return other(c) && (c.Numeric || c.Empty) && namesResult(c.Name) }),
		f.where(func(c *Column) bool { return other(c) && c.measured() }),
		f.where(func(c *Column) bool { return other(c) && (c.Empty || c.Numeric) }),
	)
}

// namesResult reports whether a channel's name says that it is the finished signal.
func namesResult(name string) bool {
	joined := strings.Join(words(name), "")
	return strings.Contains(joined, "dff") || strings.Contains(joined, "δff") || joined == "signal"
}

func (f *File) guessEvents(m *Mapping) {
	if m.Time, m.Animal = f.namedTime(), f.animalColumn(); strings.HasSuffix(f.Name+" "+m.Time, "_events.tsv onset") {
		m.Unit = "s" // as BIDS requires
	}
	texts := f.where(func(c *Column) bool { return c.Name != m.Animal && !c.Numeric && !c.Empty && !isRemark(c.Name) })
	if m.Name = f.nameColumn(m, texts); m.Name == "" && m.Time != "" && len(texts) == 2 {
		m.Name, m.Also = texts[0], texts[1]
	}
	numbers := f.where(func(c *Column) bool { return c.measured() && c.Name != m.Animal && c.Name != m.Name })
	listsTimes := !slices.ContainsFunc(numbers, func(name string) bool { return !f.column(name).runsOneWay() }) // unlike a table of trials
	switch {
	case m.Time == "" && m.Name != "" && (listsTimes || !f.column(m.Name).Numeric): // beside codes, it may be a measure
		m.Time = firstSole(numbers)
	case len(f.Columns) == 1:
		m.Time, m.Name, m.Lists = "", "", f.Names()
	case m.Name == "" && texts == nil && (m.Time == "" && f.table != nil && f.table.HasHeader && listsTimes || len(numbers) == 1):
		m.Time, m.Lists = "", numbers[:min(len(numbers), format.MaxNames)]
	}
	m.Signal = spikesAmong(m)
}

func spikesAmong(m *Mapping) string {
	if i := slices.IndexFunc(m.Lists, namesSpikes); i >= 0 {
		return m.Lists[i]
	} else if mentions(m.Name, "unit", "cluster") {
		return EveryCell
	}
	return ""
}

func (f *File) nameColumn(m *Mapping, texts []string) string {
	other := func(c *Column) bool { return c.Name != m.Time && c.Name != m.Animal }
	return firstSole(
		f.where(func(c *Column) bool { return other(c) && (c.key == "event" || c.key == "events") }),
		f.where(func(c *Column) bool { return other(c) && !c.Numeric && namesEvents(c.Name) }),
		f.where(func(c *Column) bool { return other(c) && mentions(c.Name, "code", "event", "unit", "cluster") }),
		texts,
	)
}

func namesSpikes(column string) bool {
	return slices.Contains([]string{"spike", "spikes", "spiketime", "spiketimes"}, strings.Join(slices.DeleteFunc(words(leaf(column)), isUnit), ""))
}

func isRemark(column string) bool {
	return mentions(column, "remark", "remarks", "note", "notes", "comment", "comments")
}

func namesEvents(column string) bool {
	return mentions(column, "event", "events", "name", "type", "label", "stimulus", "marker")
}

func (f *File) guessChoices(m *Mapping) {
	c := &m.Choice
	c.Action, c.Outcome = f.called("choice", "response", "action", "chosen", "trgchoice", "resp"), f.called("reward", "feedback", "outcome", "rewarded", "payoff")
	if action := f.column(c.Action); action.Numeric && !isCode(action.head) && len(action.head) > 5 {
		c.Action = ""
	}
	c.Options, c.Forced = f.called("cond", "pair", "options"), f.called("forced", "forcedchoice", "forcedtrial")
	c.Block, c.Coherence = f.called("block", "nblocks", "blocknumber"), f.called("coh", "coherence")
	if c.Coherence != "" || c.Action == "" {
		c.Correct = f.called("correct", "accuracy", "acc")
	}
	c.ReactionTime = f.called("rt", "rts", "rtms", "rtsec", "reactiontime", "responsetime", "latency")
	if times := slices.Sorted(slices.Values(f.column(c.ReactionTime).numbers())); len(times) > 0 {
		// Nobody takes a minute over each choice, or answers within 60 ms.
		c.ReactionUnit = map[bool]string{true: "ms", false: "s"}[stat.Quantile(0.5, stat.Empirical, times, nil) > 60]
	}
	clocks := f.where(func(column *Column) bool {
		return column.namesTime() && column.Name != c.ReactionTime && column.runsOneWay()
	})
	m.Time, c.Delay = firstSole(slices.DeleteFunc(slices.Clone(clocks), func(name string) bool { return !mentions(name, "choice", "response") }), clocks), 1
}

// looksLikeSignal tells a signal table from the others: it has a value at each of evenly spaced times.
func (f *File) looksLikeSignal() bool {
	time, events := f.column(f.GuessAs(Samples).Time), f.GuessAs(Events)
	if len(time.head) < 20 || len(f.where((*Column).measured)) < 2 || !time.runsOneWay() || f.called("onset") != "" {
		return false
	}
	if events.Name == "" {
		return time.even() || events.Lists == nil && f.GuessAs(Choices).Choice.Action == ""
	}
	name := f.column(events.Name)
	mostlyBlank := 2*len(slices.DeleteFunc(slices.Clone(name.Cells), func(cell string) bool { return cell == "" })) < len(name.Cells)
	return (name.Numeric || !namesEvents(name.Name) || mostlyBlank) && time.even() && (len(f.where((*Column).measured)) > 2 || !name.Numeric || !isCode(name.head))
}

var (
	doricColumn = regexp.MustCompile(`^AIn-\d|^AIN\d+`)
	rwdColumn   = regexp.MustCompile(`^CH\d+-\d{3}$`)
)

func (f *File) recogniseRig(m *Mapping) {
	has := func(pattern *regexp.Regexp) bool { return slices.ContainsFunc(f.Names(), pattern.MatchString) }
	switch light := f.called("ledstate", "flags"); {
	case light != "" && !slices.Equal(f.column(light).Cells[1:], f.column(light).Cells[:len(f.column(light).Cells)-1]):
		f.Format, m.Light, m.Signal = neurophotometric, light, ""
		if m.Time == f.called("systemtimestamp", "timestamp") && len(f.column(m.Time).head) > 2 && f.column(m.Time).head[2]-f.column(m.Time).head[1] < 1 {
			m.Unit = "s"
		}
	case has(doricColumn):
		f.Format = doricTable
	case has(rwdColumn):
		f.Format, m.Unit = rwdTable, "ms"
	case !f.table.HasHeader && len(f.Columns) >= 3 && m.Time == f.Columns[0].Name:
		// The older Neurophotometrics layout: milliseconds since midnight, a counter, and regions under lights that take turns.
		if time := f.Columns[0].head; time[0] > 1e5 && time[0] < 864e5 && time[10]-time[0] > 20 && f.Columns[1].head[0] == math.Round(f.Columns[1].head[0]) {
			f.Format, m.Unit, m.Lights, m.Signal = neurophotometric, "ms", period(f.Columns[2].head), ""
		}
	}
}

// period returns the number of rows, up to four, after which values repeat far better than from one row to the next.
func period(values []float64) int {
	const most = 4
	change := func(lag int) (sum float64) {
		for i := 2 * most; i < len(values); i++ {
			sum += math.Abs(values[i] - values[i-lag])
		}
		return sum
	}
	for lag := 2; lag <= most; lag++ {
		if change(lag) < change(1)/3 {
			return lag
		}
	}
	return 1
}

// isReport recognises a sheet of tests and p values.
func (f *File) isReport() bool {
	if f.namedTime() != "" {
		return false
	}
	cells := f.Names()
	for _, c := range f.Columns[:min(len(f.Columns), 30)] {
		cells = append(cells, c.Cells...)
	}
	return slices.ContainsFunc(cells, testName.MatchString)
}

var testName = regexp.MustCompile(`(?i)\banova\b|\bt[- ]test\b|post-hoc|^p[- _]?val(ue)?$|^p-unc$`)
