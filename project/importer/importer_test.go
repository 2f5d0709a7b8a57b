package importer

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"crucis/core/eventlog"
	"crucis/core/recording"
	"crucis/project/importer/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// read returns the first part of a table under the guessed mapping of a layout.
func read(t testing.TB, text, layout string) (*Part, *Mapping, error) {
	f, err := parse("f.csv", "f.csv", plainTable, []byte(text))
	if err != nil {
		return nil, nil, err
	}
	return readAs(t, f, layout)
}

func readAs(t testing.TB, f *File, layout string) (*Part, *Mapping, error) {
	m := f.GuessAs(layout)
	parts, err := f.Read(t.Context(), &m)
	if err != nil {
		return nil, nil, err
	}
	return parts[0], &m, nil
}

// signalOf writes out a table's samples and notes, or the error.
func signalOf(t testing.TB, text string) string { return samplesOf(t)(read(t, text, Samples)) }

func samplesOf(t testing.TB) func(*Part, *Mapping, error) string {
	return func(p *Part, m *Mapping, err error) string {
		var s recording.Session
		r := &Recording{Signal: p}
		if err == nil {
			r.mapping, r.Notes = *m, p.Notes
			_, err = r.chooseSignal(p, &s)
		}
		if err != nil {
			return err.Error()
		}
		if trace := s.Signal; !slices.IsSorted(trace.Times) || slices.ContainsFunc(slices.Concat(trace.Times, trace.Values), func(x float64) bool { return math.IsNaN(x - x) }) {
			t.Errorf("the samples are %v", trace)
		}
		return fmt.Sprint(s.Signal.Times, s.Signal.Values, r.Notes)
	}
}

func eventsOf(t testing.TB, text string) string {
	p, _, err := read(t, text, Events)
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, e := range p.Events {
		words = append(words, fmt.Sprint(strings.ToLower(e.Name), e.Times))
	}
	return fmt.Sprint(words, p.Notes)
}

func logOf(text string) (*eventlog.Log, error) {
	f, err := parse("f.csv", "f.csv", plainTable, []byte(text))
	if err != nil {
		return nil, err
	}
	log, _, err := readLog(f)
	return log, err
}

const clean = "time,dff\n0.5,1.25\n1,-2\n1.5,1234.5\n"

var sameSignals = map[string]string{
	"tabs":                      strings.ReplaceAll(clean, ",", "\t"),
	"spaces":                    "time  dff\n 0.5  1.25\n 1  -2 \n 1.5  1234.5\n",
	"Windows":                   "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
	"old Mac":                   strings.ReplaceAll(clean, "\n", "\r"),
	"UTF-16":                    must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
	"decimal commas":            "sep=;\nZeit;dFF\n0,5;1,25\n1;-2\n1,5;1.234,5\n",
	"quoted decimal commas":     "time,dff\n\"0,5\",\"1,25\"\n1,-2\n\"1,5\",\"1234,5\"\n",
	"thousands":                 "time,dff\n0.5,1.25\n1,−2\n1.5,\"1,234.5\"\n",
	"titles and empty rows":     "Mouse 7, day 2\n2024,exported\n,\n\nTIME,DFF,\n0.5,1.25,\n,,\n\n1,-2,\n1.5,1234.5,\n,,\n",
	"no header":                 strings.TrimPrefix(clean, "time,dff\n"),
	"comments":                  "# made by a script\n# time,dff\n0.5,1.25\n# a remark\n1,-2\n1.5,1234.5",
	"an index, and reversed":    ",dF/F,Time (s)\n0,1234.5,1.5\n1,-2,1\n2,1.25,0.5\n",
	"milliseconds":              "time_ms,405,dff\n500,9,1.25\n1000,9,-2\n1500,9,1234.5\n",
	"a row of units":            "time,dff\nms,%\n500,1.25%\n1000,-2%\n1500,1234.5%\n",
	"clock times under minutes": "time (min),dff\n0:00.5,1.25\n0:01.0,-2\n0:01.5,1234.5\n",
	"clock times":               "time,dff\n0:00:00.5,1.25\n0:00:01,-2\n00:01.5,1.2345E3\n",
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := signalOf(t, clean)
	if want != "[0.5 1 1.5] [1.25 -2 1234.5] []" {
		t.Fatal(want)
	}
	for name, text := range sameSignals {
		if got := signalOf(t, text); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

var otherSignals = map[string]string{
	"":                                      "is empty",
	"\x89PNG\x00\x00":                       "not a text table",
	"Dear all,\nsee you, then\n":            "no column of numbers",
	"time,dff\n1.5,\n2.5,\n":                `column "dff" is empty`,
	"time,dff\n,1.5\n,2.5\n":                `column "time" is empty`,
	"time,a,b\n0.1,2.5,3\n0.2,3.5,4\n":      "say which column holds the signal; it has a and b",
	clean + "2,1.2.3\n2.5,1\n":              `line 5: column "dff" has "1.2.3": this is not a number`,
	clean + "time,dff\n2,1\n":               `line 6: just above this line, column "time" has "time"`,
	"time,dff\nabout 0.5,1\n1,2\n2,3\n":     `column "time" has "about 0.5"`,
	clean + "0.7,1\n":                       "goes back from 1.5 to 0.7",
	clean + "2,\"1\n3,1\n":                  "never closed",
	"time,dff\n0,5,1,25\n1,5,2,25\n":        "4 cells under a header of 2",
	"time;dff\n0,5;1\n1.5;2,5\n":            "one decimal mark throughout",
	"time\tdff\n1,500\t2,000\n2,500\t3,125": "could be a decimal mark or separate thousands",
	"time,dff\n1.5,1\n1.5,2\n2.5,3\n2.5,4":  "repeat the time before",
	"time,dff\nNaN,NaN\n0.2,\n0.5,1\n1,2\n": "[0.5 1] [1 2] [f.csv: 2 samples left out of dff for lack of a time or a value.]",
	clean + "Mean,411\n":                    "1 row of text after the data left out",
}

func TestBadSignalsAreExplained(t *testing.T) {
	for text, says := range otherSignals {
		if got := signalOf(t, text); !strings.Contains(got, says) {
			t.Errorf("%q: got %s, want %s", text, got, says)
		}
	}
}

var eventTables = map[string]string{
	"time,event\n1.5,cue 1\n2,reward\n9,cue 1\n":                      "[cue 1[1.5 9] reward[2]] []",
	"Event;Onset;Offset\nCue 1 ;1,5;2\nreward;2;Inf\nCUE  1;9;10\n":   "[cue 1[1.5 9] reward[2]] []",
	"onset\tduration\ttrial_type\n1.5\t0\tcue 1\n2\tn/a\treward\n":    "[cue 1[1.5] reward[2]] []",
	"cue 1,reward\n1.5,2\n9,\n":                                       "[cue 1[1.5 9] reward[2]] []",
	"reward\n1,5\n2,25\n":                                             "[reward[1.5 2.25]] []",
	"time,code\n1.5,7.0\n2,5\n3,7\n":                                  "[7[1.5 3] 5[2]] []",
	"time,event,kind\n1.5,r,outcome\n2,r,omission\n":                  "[r[1.5] omitted r[2]] []",
	"time,event\n1.5,r\n1.5,r\n2,\n":                                  "1 row left out for lack of a time or a name. f.csv: 1 row left out for repeating",
	"time,event\n1.5,\n2.5,\n":                                        `column "event" is empty`,
	"mouse,time,event\nA,1.5,r\nB,2,r\n":                              "[r[1.5]] []",
	"cue,reward,remarks\n1.5,2,fine\n9,,\n":                           "[cue[1.5 9] reward[2]] []",
	"time,event\n" + strings.Repeat("1,cue\n2,reward\n", 6) + "3,rew": `breaks off within its last line, "3,rew"`,
	"time,event\n1.5,r\xe9compense\n":                                 "save the file as CSV (UTF-8)",
}

func TestEventTables(t *testing.T) {
	for text, says := range eventTables {
		if got := eventsOf(t, text); !strings.Contains(got, says) {
			t.Errorf("%q: got %s, want %s", text, got, says)
		}
	}
}

var badLogs = map[string]string{
	"time,event\n1,A\n":                          `no column "kind"`,
	"time,event,kind\n1,A,tone\n":                `line 2: "tone" is not a kind`,
	"time,event,kind\n-1,A,cue\n":                "seconds from 0",
	"time,event,kind\n1,A,cue\n2,a,outcome\n":    "different names",
	"time,event,kind,magnitude\n1,r,outcome,big": `column "magnitude" has "big"`,
}

func TestBadLogsAreExplained(t *testing.T) {
	for text, says := range badLogs {
		if _, err := logOf(text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: got %v, want %s", text, err, says)
		}
	}
}

func TestAPhaseThatReturnsIsANewPhase(t *testing.T) {
	log, err := logOf("Kind;Event;Time;Phase\nOUTCOME;r;3;a\noutcome;r;1;a\ncue;A;2;b\n")
	if err != nil || !slices.Equal(log.Phases, []string{"", "a", "b", "a"}) || log.Events[0].Magnitude != 1 {
		t.Errorf("got %+v, %v", log, err)
	}
}

func FuzzTables(f *testing.F) {
	for _, text := range sameSignals {
		f.Add(text)
	}
	for _, texts := range []map[string]string{otherSignals, eventTables, badLogs} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := signalOf(t, text) + eventsOf(t, text); strings.Contains(got, "an internal error") {
			t.Fatal(got)
		}
		for _, layout := range []string{Trials, Choices, Responses} {
			_, _, _ = read(t, text, layout) // it must not panic
		}
		if log, err := logOf(text); err == nil && !(log.Events[0].Time <= log.End()) {
			t.Fatal("the log is out of order")
		}
	})
}

// longSignal is so many rows at 100 Hz.
func longSignal(rows int) []byte {
	text := []byte("time,dff\n")
	for i := range rows {
		text = fmt.Appendf(text, "%.3f,%.4f\n", float64(i)/100, math.Sin(float64(i)))
	}
	return text
}

func TestALongTableIsReadInPartsWithItsLineNumbers(t *testing.T) {
	text := string(longSignal(200_000))
	if p, _, err := read(t, text, Samples); err != nil || p.Channels[0].Samples != 200_000 || p.Channels[0].Times[199_999] != 1999.99 {
		t.Fatal(err)
	}
	if got := signalOf(t, strings.Replace(text, "\n1500.000,", "\n1500.000,x", 1)); !strings.Contains(got, "line 150002:") {
		t.Errorf("got %.200s", got)
	}
}

func TestAFileCutOffInsideANumberIsReported(t *testing.T) {
	whole := string(longSignal(50))
	want := signalOf(t, whole)
	if got := signalOf(t, strings.TrimSuffix(whole, "\n")); got != want {
		t.Errorf("with no last line break, got %s", got)
	}
	for cut := 2; cut < len("0.490,-0.9538\n"); cut++ {
		if got := signalOf(t, whole[:len(whole)-cut]); !strings.Contains(got, "left out") || strings.Contains(got, " 0.49]") {
			t.Errorf("with %d bytes lost, got %s", cut, got)
		}
	}
}

func TestNumbersAreReadToTheLastBit(t *testing.T) {
	random, plain := rand.New(rand.NewPCG(1, 1)), &table.Table{}
	for range 100_000 {
		cell := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(16)), 'f', random.IntN(15), 64)
		if got, want := must(plain.Number(cell)), must(strconv.ParseFloat(cell, 64)); got != want {
			t.Fatalf("%s is read as %v", cell, got)
		}
	}
}

// BenchmarkReadCSV reads 100 MB from a file, in turn with numpy.loadtxt if PYTHON names a Python that has it.
func BenchmarkReadCSV(b *testing.B) {
	random, text := rand.New(rand.NewPCG(1, 1)), []byte("time,signal,control\n")
	for i := 0; len(text) < 100e6; i++ {
		text = fmt.Appendf(text, "%.6f,%.8f,%.8f\n", float64(i)/130, 2+random.NormFloat64(), random.NormFloat64())
	}
	path, ours, numpy := write(b, b.TempDir(), "f.csv", text), math.Inf(1), math.Inf(1)
	const script = "import numpy, sys, time; t = time.time(); numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1); print(time.time() - t)"
	for b.Loop() {
		start := time.Now()
		f := must(Open(path))
		must(f.Read(b.Context(), &f.Guess))
		ours = min(ours, time.Since(start).Seconds())
		if output, err := exec.CommandContext(b.Context(), cmp.Or(os.Getenv("PYTHON"), "python3"), "-c", script, path).Output(); err == nil {
			numpy = min(numpy, must(strconv.ParseFloat(strings.TrimSpace(string(output)), 64)))
		}
	}
	b.ReportMetric(1e9*ours, "ns/op")
	if b.ReportMetric(100/ours, "MB/s"); !math.IsInf(numpy, 1) {
		b.ReportMetric(numpy/ours, "times-numpy")
	}
}
