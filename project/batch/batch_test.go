package batch

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"crucis/core/design"
	"crucis/core/library"
	"crucis/core/model/anccr"
	"crucis/core/recording"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/project"
)

// crucis runs a command line and returns its status, output and errors.
func crucis(t *testing.T, args ...string) (status int, out, errors string) {
	var stdout, stderr bytes.Buffer
	status = Main(t.Context(), args, Console{Out: &stdout, Err: &stderr, Window: func(path string) error {
		stdout.WriteString("window on " + path)
		return nil
	}})
	return status, stdout.String(), stderr.String()
}

// rowsOf runs a command that must succeed, and returns its rows under a header that must begin as given.
func rowsOf(t *testing.T, header string, args ...string) [][]string {
	t.Helper()
	status, out, errors := crucis(t, args...)
	rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	if status != 0 || err != nil || !strings.HasPrefix(out, header) {
		t.Fatalf("%v: status %d, %v, %s\n%.200s", args, status, err, errors, out)
	}
	return rows[1:]
}

func number(cell string) float64 {
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

func file(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestContrast(t *testing.T) {
	var out, notes strings.Builder
	status := Main(t.Context(), strings.Fields("contrast jeong-test-2 --model anccr --model td-csc"), Console{Out: &out, Err: &notes})
	rows := strings.Split(out.String(), "\n")
	if status != 0 || !strings.HasPrefix(rows[0], "readout,model_a,model_b,verdict,depends_on,animals,") ||
		!strings.HasPrefix(rows[1], "Correlation with the previous interval,anccr,td-csc,depends,") || !strings.Contains(rows[1], "max_state") {
		t.Errorf("status %d:\n%s%s", status, &out, &notes)
	}
	out.Reset()
	Main(t.Context(), strings.Fields("contrast jeong-test-2 --model anccr --model td-csc --set td-csc.max_state=off"), Console{Out: &out, Err: &notes})
	if strings.Contains(out.String(), "max_state") {
		t.Errorf("a parameter that was set still varies:\n%s", &out)
	}
}

func TestListings(t *testing.T) {
	if rows := rowsOf(t, "name,title", "library"); len(rows) != len(library.All()) {
		t.Errorf("%d experiments are listed", len(rows))
	}
	if rows := rowsOf(t, "model,parameter,default", "models"); strings.Join(rows[0][:3], " ") != "anccr alpha 0.02" {
		t.Errorf("the first parameter is %v", rows[0])
	}
	if status, out, _ := crucis(t); status != 0 || out != "window on " {
		t.Errorf("no arguments gave %d, %q", status, out)
	}
}

func TestReplayOfEventsEqualsRun(t *testing.T) {
	design := file(t, "d.yaml", `groups:
  - name: g
    phases:
      - name: p
        streams:
          - interval: {law: exponential, mean: 9}
            trials:
              - {name: t, count: 300, steps: [{cue: "=A"}, {cue: "-B, or C"}, {outcome: r, delay: 1, probability: 0.7, omission: sampled}]}
        stimulations: [{name: l, event: r, trials: every 9, duration: 1, level: -1, end_level: 1}]
readouts: [{name: all, statistic: level, of: {event: "=A"}}]`)
	_, events, _ := crucis(t, "events", design, "--seed", "5")
	for _, model := range []string{"anccr", "td-csc", "td-microstimulus"} {
		sum := 0.0
		for _, row := range rowsOf(t, "time,event,kind,response\n", "replay", file(t, "e.csv", events), "--model", model, "--set", "alpha=0.03", "--seed", "5") {
			if row[1] == "'=A" {
				sum += number(row[3])
			}
		}
		run := rowsOf(t, "readout,group,model,mean,sd,runs", "run", design, "--model", model, "--set", model+".alpha=0.03", "--runs", "1", "--seed", "5")
		if !(math.Abs(sum/300-number(run[0][3])) < 1e-12) {
			t.Errorf("%s: replay gives %v and run %v", model, sum/300, run[0])
		}
	}
}

// recordingFiles has a step of 1, 2, 3… lasting a second after each reward; the last is too near the end to measure.
func recordingFiles(t *testing.T) (signal, events string) {
	t.Helper()
	signal, events = "time,dff\n", "time,event\n"
	for i := range 510 {
		signal += fmt.Sprintf("%v,%v\n", float64(i)/10, 5+i/100*max(0, 1-i%100/10))
	}
	for i := 1; i <= 5; i++ {
		events += fmt.Sprintf("%d,Reward\n%d.5,lick\n", 10*i, 10*i)
	}
	return file(t, "m1-signal.csv", signal), file(t, "m1-events.csv", events)
}

func TestCompare(t *testing.T) {
	signal, events := recordingFiles(t)
	figure := filepath.Join(t.TempDir(), "f.svg")
	args := []string{"compare", "--signal", signal, "--events", events, "--outcome", "reward", "--model", "td-csc", "--set", "alpha=0", "--figure", figure}
	if got := strings.Join(rowsOf(t, "animal,event,model,n,observed_mean,predicted_mean,r", args...)[0], ","); got != "m1,reward,td-csc,4,2.5,1,,1,1," {
		t.Errorf("got %s", got)
	}
	if _, _, notes := crucis(t, args...); !strings.Contains(notes, "1 event of reward left out because a window lies outside") {
		t.Errorf("the notes are %q", notes)
	}
	if text, err := os.ReadFile(figure); err != nil || !bytes.Contains(text, []byte("m1 alone (4 trials; 1 more")) {
		t.Errorf("the figure lacks its caption: %v", err)
	}
	sessions := rowsOf(t, "animal", append(args, "--signal", signal, "--events", events, "--animal", "x", "--animal", "x")...)
	if len(sessions) != 1 || sessions[0][3] != "8" {
		t.Errorf("two sessions of one animal give %v", sessions)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	signal, events := recordingFiles(t)
	compare := func(more ...string) []string {
		return append([]string{"compare", "--signal", signal, "--events", events}, more...)
	}
	for says, args := range map[string][]string{
		"neither a command nor a project":    {"rnu"},
		"crucis library lists":               {"run", "nothing"},
		"there is no file":                   {"run", "nothing.yaml"},
		"not a design file":                  {"run", events},
		`no model "td"`:                      {"run", "acquisition", "--model", "td"},
		"alpha must be a number from 0 to 1": {"run", "acquisition", "--set", "anccr.alpha=-1"},
		"like --set anccr.alpha=0.1":         {"run", "acquisition", "--set", "alpha=1"},
		`for the phase "later"`:              {"run", "acquisition", "--set", "anccr.alpha@later=1"},
		"runs must be from 1":                {"run", "acquisition", "--runs", "0"},
		"end its name in .pdf":               {"run", "acquisition", "--figure", "f.eps"},
		"could not write":                    {"run", "acquisition", "--runs", "1", "--figure", filepath.Join(signal, "f.pdf")},
		`no group "x"; choose all`:           {"events", "acquisition", "--group", "x"},
		`no column "kind"`:                   {"replay", events, "--model", "anccr"},
		"the events are Reward and lick":     compare("--outcome", "water"),
		"both as --cue and as --outcome":     compare("--outcome", "reward", "--cue", "reward"),
		"must end after it starts":           compare("--outcome", "reward", "--baseline", "-1,-2"),
		"one of each for every animal":       compare("--outcome", "reward", "--signal", signal),
		"fall outside it":                    compare("--outcome", "reward", "--event-time-unit", "min"),
		"swap them":                          {"compare", "--signal", events, "--events", signal, "--outcome", "reward"},
	} {
		if status, out, errors := crucis(t, args...); status == 0 || out != "" || !strings.Contains(errors, says) {
			t.Errorf("%v: status %d, output %.40q, error %q; want %q", args, status, out, errors, says)
		}
	}
}

func TestRealMice(t *testing.T) {
	const folder = "../../../shared/recordings/plain-csv/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the real recordings are not beside this checkout")
	}
	rows := rowsOf(t, "animal", "compare", "--outcome", "reward",
		"--signal", folder+"F1-signal.csv", "--events", folder+"F1-events.csv", "--signal", folder+"F2-signal.csv", "--events", folder+"F2-events.csv")
	for i, want := range []string{
		"F1 anccr 100 0.2898 0.1444 -0.152 0.078 -0.013", "F1 td-csc 100 0.2898 1.0287 0.040 0.078 -0.013",
		"F1 td-microstimulus 100 0.2898 0.9535 0.063 0.078 -0.013", "F2 anccr 100 2.0281 0.1442 -0.198 -0.270 0.083",
		"F2 td-csc 100 2.0281 1.0296 -0.061 -0.270 0.083", "F2 td-microstimulus 100 2.0281 0.9530 0.193 -0.270 0.083",
	} {
		r := rows[i]
		if got := fmt.Sprintf("%s %s %s %.4f %.4f %.3f %.3f %.3f", r[0], r[2], r[3], number(r[4]), number(r[5]), number(r[6]), number(r[8]), number(r[9])); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRegressorFiles(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	log := file(t, "e.csv", "time,event,kind\n2,a/b,cue\n5,juice,outcome\n12,a/b,cue\n15,juice,outcome\n")
	if status, _, errors := crucis(t, "regressors", log, "--model", "rescorla-wagner", "--quantity", "value", "--set", "alpha=1", "--out", folder); status != 0 {
		t.Fatal(errors)
	}
	for name, want := range map[string]string{
		"events.tsv":                    "onset\tduration\ttrial_type\trescorla_wagner_value\n2\t0\ta/b\t0\n5\t0\tjuice\tn/a\n12\t0\ta/b\t0.5\n15\t0\tjuice\tn/a\n",
		"fsl_rescorla_wagner_value.txt": "2\t0.1\t-0.25\n12\t0.1\t0.25\n",
		"fsl_event-1_a-b.txt":           "2\t0.1\t1\n12\t0.1\t1\n",
		"regressors.tsv":                "events\trescorla_wagner_value\n0\t0\n0\t0\n0.0054",
	} {
		if got, err := os.ReadFile(filepath.Join(folder, "sub-01_task-crucis_run-01_"+name)); !strings.HasPrefix(string(got), want) {
			t.Errorf("%s is %q (%v), want %q", name, got, err, want)
		}
	}
}

func TestChoicesSurviveTheirLog(t *testing.T) {
	_, events, _ := crucis(t, "events", "odoherty-2004", "--model", "actor-critic")
	sum, n := 0.0, 0.0
	for _, row := range rowsOf(t, "time", "replay", file(t, "e.csv", events), "--model", "actor-critic", "--quantity", "actor-error") {
		if row[1] == "juice" && row[2] == "outcome" {
			sum, n = sum+number(row[3]), n+1
		}
	}
	if row := rowsOf(t, "readout", "run", "odoherty-2004", "--model", "actor-critic", "--runs", "1")[8]; !(math.Abs(number(row[3])-sum/n) < 1e-12) {
		t.Errorf("replay gives %v and run %v", sum/n, row)
	}
}

func TestInspectPrintsJSON(t *testing.T) {
	status, out, errors := crucis(t, "inspect", file(t, "events.csv", "time (s);event\n1,5;\"<cue>\"\n"))
	want := `{"format":"table","signals":[],"events":[{"name":"<cue>","count":1}],"questions":[],"notes":[],"recordings":1}`
	if got := strings.Join(strings.Fields(out), ""); status != 0 || got != want {
		t.Errorf("status %d, %s%s", status, got, errors)
	}
}

func TestCompareTakesARecipeAndOtherFormats(t *testing.T) {
	const file = "../importer/testdata/standard.nwb"
	recipe, d := filepath.Join(t.TempDir(), "lab.recipe"), project.NewDataset(recording.Roles{{Event: "tone", Kind: recording.Outcome, As: "food", Magnitude: 1}})
	d.Windows.Measure = subject.Area
	if err := project.WriteRecipe(recipe, *d); err != nil {
		t.Fatal(err)
	}
	// The signal rises by 10 a second, so its area in the second after an event is 10.5 above the mean of the ten samples before.
	rows := rowsOf(t, "animal", "compare", "--signal", file, "--events", file, "--recipe", recipe, "--model", "td-csc")
	if got := rows[0]; got[0] != "m7" || got[1] != "food" || got[3] != "2" || math.Abs(number(got[4])-10.5) > 1e-9 {
		t.Errorf("got %v", got)
	}
}

func TestCompareFitsAndRanks(t *testing.T) {
	args, group := strings.Fields("compare --fit --starts 1 --evaluations 30 --cue CS+ --cue CS- --outcome reward --model anccr --model td-csc"), design.Group{}
	if d, err := library.Find("jeong-test-8"); err == nil {
		group = *d.Groups[0].Resized(map[string]int{"conditioning": 100, "trial-less": 100})
	}
	for i := range uint64(6) {
		session, err := simulate.Record(t.Context(), &group, anccr.Model, 1, i, 0)
		if err != nil {
			t.Fatal(err)
		}
		var trace, events strings.Builder
		for k, time := range session.Signal.Times {
			fmt.Fprintf(&trace, "%v,%v\n", time, session.Signal.Values[k])
		}
		for _, e := range session.Events {
			for _, time := range e.Times {
				fmt.Fprintf(&events, "%v,%s\n", time, e.Name)
			}
		}
		args = append(args, "--animal", fmt.Sprint("m", i), "--signal", file(t, "s.csv", "time,signal\n"+trace.String()), "--events", file(t, "e.csv", "time,event\n"+events.String()))
	}
	rows, ranks := rowsOf(t, "animal,event,model,n,observed_mean,predicted_mean,r,left_out,r_with_number,r_with_interval,rank,bic\n", args...), map[string]string{}
	for _, row := range rows {
		ranks[row[2]] = row[10]
	}
	if len(rows) != 6*3*3 || ranks["anccr"] != "1" || ranks["trend"] == "" || ranks["trend"] == ranks["td-csc"] {
		t.Errorf("%d rows, with ranks %v", len(rows), ranks)
	}
}
