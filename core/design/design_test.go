package design

import (
	"bytes"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
)

// phaseOf parses a design of one phase, given in flow style.
func phaseOf(t testing.TB, phase string) *Design {
	t.Helper()
	d, err := Parse([]byte("groups: [{name: g, phases: [{name: p, " + phase + "}]}]"))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// spell writes a log as "name@time" words.
func spell(log *eventlog.Log) string {
	var words []string
	for _, e := range log.Events {
		words = append(words, log.Types[e.Type].String()+"@"+strconv.FormatFloat(e.Time, 'g', 6, 64))
	}
	return strings.Join(words, " ")
}

func TestSchedules(t *testing.T) {
	const ab = "trials: [{name: a, count: 2, steps: [{cue: A}]}, {name: b, count: 1, steps: [{cue: B}]}"
	never := func(omission string) string {
		return "streams: [{interval: 10, trials: [{name: a, count: 2, steps: [{cue: A}, {outcome: r, delay: 2, probability: 0, omission: " + omission + "}]}]}]"
	}
	for _, c := range []struct{ name, phase, want string }{
		{"pause and lead-in", "streams: [{interval: 10, pause: 3, start: 1, trials: [{name: a, count: 2, steps: [{cue: A}, {outcome: r, delay: 2}]}]}]", "A@11 r@13 A@26 r@28"},
		{"a trial lasts until its cue ends", "streams: [{interval: 10, trials: [{name: a, count: 2, steps: [{cue: A, duration: 5}, {cue: B}]}]}]", "A@10 B@10 A@25 B@25"},
		{"overlap", "streams: [{interval: 2, overlap: true, trials: [{name: a, count: 2, steps: [{cue: A}, {outcome: r, delay: 3}]}]}]", "A@2 A@4 r@5 r@7"},
		{"marked", never(Marked), "A@10 omitted r@12 A@22 omitted r@24"},
		{"silent", never(Silent), "A@10 A@22"},
		{"skipped", never(Skipped), "A@10 A@20"},
		{"blocked, two sessions", "sessions: 2, streams: [{interval: 1, order: blocked, " + ab + "]}]", "A@1 A@2 B@3 A@4 A@5 B@6"},
		{"written", "streams: [{interval: 1, order: written, sequence: [b, a], " + ab + "]}]", "B@1 A@2 A@3"},
		{"probe", "streams: [{interval: 1, order: blocked, " + ab + ", {name: p, replaces: 2, steps: [{cue: P}]}]}]", "A@1 P@2 B@3"},
		{
			"background with an exclusion window", "streams: [{interval: 10, trials: [{name: a, count: 2, steps: [{cue: A}]}]}, " +
				"{interval: 3, background: true, avoid: [{before: 1, after: 2}], trials: [{name: f, count: 1, steps: [{outcome: r}]}]}]",
			"r@3 r@6 A@10 r@15 r@18 A@20",
		},
		{
			"stimulation of chosen trials", "streams: [{interval: 1, order: blocked, " + ab + "]}], " +
				"stimulations: [{name: laser, event: A, trials: last 1, offset: -0.5, duration: 1, level: 1}]", "A@1 laser@1.5 A@2 B@3",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := spell(phaseOf(t, c.phase).Groups[0].Generate(1, 0)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestLawsHaveTheirMeansAndBounds(t *testing.T) {
	for _, c := range []struct {
		law  Law
		mean float64
	}{
		{Law{Kind: Exponential, Mean: 10}, 10},
		{Law{Kind: Clipped, Mean: 10}, 9.502},
		{Law{Kind: Redrawn, Mean: 10}, 8.428},
		{Law{Kind: Redrawn, Mean: 6, Min: 4, Max: 10}, 6.508},
		{Law{Kind: Clipped, Mean: 6, Min: 4, Max: 10}, 5.947},
		{Law{Kind: Uniform, Min: 2, Max: 5}, 3.5},
		{Law{Kind: Listed, Values: []float64{9, 1, 5}, Weights: []float64{0, 3, 1}}, 2},
	} {
		s, random, draws := c.law.sampler(), rand.New(rand.NewPCG(1, 2)), make([]float64, 200_000)
		for i := range draws {
			draws[i] = s.draw(random)
		}
		least, greatest := c.law.Bounds()
		if mean := stat.Mean(draws, nil); math.Abs(c.law.Expected()-c.mean) > 0.001 || math.Abs(mean/c.mean-1) > 0.01 ||
			slices.Min(draws) < least || c.law.Kind != Exponential && slices.Max(draws) > greatest {
			t.Errorf("%+v: expects %.4f and draws %.4f, want %v", c.law, c.law.Expected(), mean, c.mean)
		}
	}
}

func TestSampledOmissionsAreOverlookedExactly(t *testing.T) {
	log := phaseOf(t, "streams: [{interval: 5, trials: [{name: a, count: 500, steps: [{cue: A}, {outcome: r, delay: 1, probability: 0.3, omission: sampled}]}]}]").
		Groups[0].Generate(1, 0)
	var omitted, unnoticed float64
	for _, e := range log.Events {
		if log.Kind(&e) == eventlog.Omission {
			if omitted++; e.Unnoticed {
				unnoticed++
			}
		}
	}
	if math.Abs(omitted-350) > 35 || unnoticed != math.Round(0.7*omitted) {
		t.Errorf("%v of %v omissions are unnoticed", unnoticed, omitted)
	}
}

func TestRunsAreIndependentAndRepeatable(t *testing.T) {
	g := &Blank().Groups[0]
	first := spell(g.Generate(1, 0))
	if first != spell(g.Generate(1, 0)) || first == spell(g.Generate(1, 1)) || spell(g.Generate(1, 1)) == spell(g.Generate(2, 0)) {
		t.Error("a schedule must depend on its seed and run, and on nothing else")
	}
	if short := spell(g.Resized(map[string]int{"training": 7}).Generate(1, 0)); !strings.HasPrefix(first, short) || strings.Count(short, "A@") != 7 {
		t.Error("a shorter run must be the start of a longer one")
	}
	if e := g.Expect(); math.Abs(g.Generate(1, 0).End()/e.Seconds-1) > 0.1 || e.Outcomes != 200 {
		t.Errorf("the expectation is %+v", e)
	}
}

func TestProblemsPointAtTheirField(t *testing.T) {
	stream := func(d *Design) *Stream { return &d.Groups[0].Phases[0].Streams[0] }
	reward := func(d *Design) *Step { return &stream(d).Trials[0].Steps[1] }
	for says, spoil := range map[string]func(*Design) any{
		`phase "training", trial "A+", reward, probability: must be from 0 to 1`: func(d *Design) any { reward(d).Probability = 2; return &reward(d).Probability },
		"a time cannot be negative":  func(d *Design) any { reward(d).Delay = Always(-1); return &reward(d).Delay.Mean },
		"must be a number":           func(d *Design) any { reward(d).Delay = Always(math.NaN()); return &reward(d).Delay.Mean },
		"both as cue and as outcome": func(d *Design) any { reward(d).Name = "A"; return &reward(d).Name },
		"needs a count above 0":      func(d *Design) any { stream(d).Trials[0].Count = 0; return &stream(d).Trials[0].Count },
		"upper bound must be above":  func(d *Design) any { stream(d).Interval.Min = 100; return &stream(d).Interval.Max },
		"never mentions A+":          func(d *Design) any { stream(d).Order = Written; return &stream(d).Sequence },
		"over 2,000,000 events":      func(d *Design) any { d.Groups[0].Phases[0].Sessions = 60_000; return &d.Groups[0].Phases[0].Sessions },
		"does not pick trials":       func(d *Design) any { d.Readouts[0].Of.Trials = "some"; return &d.Readouts[0].Of.Trials },
		`there is no phase "x"`:      func(d *Design) any { d.Published = &Preset{Trials: map[string]int{"x": 1}}; return d.Published },
	} {
		d := Blank()
		field := spoil(d)
		if p := AsProblem(d.Check()); p == nil || p.Field != field || !strings.Contains(p.Error(), says) {
			t.Errorf("got %v, want %q at its field", p, says)
		}
	}
}

var badFiles = map[string]string{
	"":                       "it is empty",
	"time,event\n1,reward\n": "not a design file",
	"title: x\ngruops: []":   `line 2: "gruops" is not a known key`,
	"groups: [{name: g, phases: [{name: p, sessions: many}]}]":                                                  "expected a whole number in place of `many`",
	"groups: [{name: g, phases: [{name: p, streams: [{interval: {mean: 3}}]}]}]":                                `needs a "law"`,
	"groups: [{name: g, phases: [{name: p, streams: [{interval: {law: gamma}}]}]}]":                             `there is no law "gamma"`,
	"groups: [{name: g, phases: [{name: p, streams: [{trials: [{name: a, steps: [{cue: A, outcome: r}]}]}]}]}]": "exactly one of",
	"groups: [{name: g, phases: [{name: p, streams: [{trials: [{name: a, steps: [{cue: A, dealy: 1}]}]}]}]}]":   `"dealy" is not a known key`,
}

func TestBadFilesAreExplained(t *testing.T) {
	for text, says := range badFiles {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: got %v, want %q", text, err, says)
		}
	}
}

// sound checks that a design which passed its check generates logs in order, and survives a file.
func sound(t *testing.T, d *Design) {
	t.Helper()
	if again, err := Parse(d.Text()); err != nil || !bytes.Equal(again.Text(), d.Text()) {
		t.Fatalf("it does not survive a file: %v\n%s", err, d.Text())
	}
	if g := &d.Groups[0]; g.Expect().Events < 20_000 {
		events := g.Generate(1, 0).Events
		for i, e := range events {
			if !(e.Time >= events[max(i-1, 0)].Time && e.Time >= 0) || math.IsNaN(e.Magnitude) {
				t.Fatalf("event %d is %+v", i, e)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range badFiles {
		f.Add([]byte(text))
	}
	f.Add(Blank().Text())
	f.Add(phaseOf(f, "streams: [{interval: {law: listed, values: [1, 2]}, trials: [{name: a, count: 2, steps: [{cue: A}]}]}, "+
		"{interval: 1, background: true, avoid: [{after: 1}], trials: [{name: f, count: 1, steps: [{outcome: r, probability: 0.5, omission: sampled}]}]}], "+
		"stimulations: [{name: l, event: A, duration: 1, level: 1, end_level: 0}]").Text())
	f.Fuzz(func(t *testing.T, text []byte) {
		if d, err := Parse(text); err == nil {
			sound(t, d)
		}
	})
}

var shorthands = map[string]string{
	"1A+/1B- | 1AB+":   "A reward B A B reward",
	"1a + ; 1A+":       "A reward A reward",
	"1A+ | 1A−":        "A reward A omitted reward",
	"1(tone)>BC+ / 1+": "tone B C reward reward",
	"2A+0%":            "A A",
	"20":               "cannot read",
	"1A+ | ":           "phase 2 has no trials",
	"1A+150%":          "must be from 0 to 1",
	"9999999A+":        "must be a whole number",
}

func TestShorthand(t *testing.T) {
	for line, want := range shorthands {
		d := Blank()
		if err := d.ApplyShorthand(0, line); err != nil {
			if !strings.Contains(err.Error(), want) || !bytes.Equal(d.Text(), Blank().Text()) {
				t.Errorf("%q: got %v, want %q and no change", line, err, want)
			}
			continue
		}
		for p := range d.phases {
			p.Streams[0].Order = Blocked
		}
		if got := regexp.MustCompile(`@\S+`).ReplaceAllString(spell(d.Groups[0].Generate(1, 0)), ""); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func FuzzShorthand(f *testing.F) {
	for line := range shorthands {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if d := Blank(); d.ApplyShorthand(0, line) == nil {
			sound(t, d)
		}
	})
}

func TestReferencesFollowARename(t *testing.T) {
	d := Blank()
	phase := &d.Groups[0].Phases[0]
	phase.Stimulations = []Stimulation{{Name: "laser", Event: "A"}}
	d.Readouts[0].Of.Phase, d.Published = "training", &Preset{Trials: map[string]int{"training": 5}}
	d.Settings = map[string]Settings{"m": {"alpha@training": "1", "beta@A": "2", "w": "3"}}
	before := Clone(d)
	phase.Name, phase.Streams[0].Trials[0].Steps[0].Name = "first", "tone"
	d.FollowNames(before)
	if text := string(d.Text()); d.Check() != nil || strings.Contains(text, "training") || strings.Count(text, "tone") != 4 || len(d.Settings["m"]) != 3 {
		t.Errorf("%v\n%s", d.Check(), text)
	}
}

func TestAKnobMovesEveryGroup(t *testing.T) {
	d := Blank()
	d.Groups[0].Phases[0].Streams[0].Interval = Law{Kind: Uniform, Min: 10, Max: 30}
	d.Groups = append(d.Groups, *Clone(&d.Groups[0]))
	knobs := d.Knobs()
	knobs[slices.IndexFunc(knobs, func(k Knob) bool { return k.Name == "training: interval" })].Set(40)
	for p := range d.phases {
		if l := p.Streams[0].Interval; l.Min != 20 || l.Max != 60 {
			t.Errorf("the interval is %+v", l)
		}
	}
}
