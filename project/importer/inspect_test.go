package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inspected writes out a file's report, or its error.
func inspected(t *testing.T, path string) string {
	report, err := Inspect(t.Context(), path)
	if err != nil {
		return err.Error()
	}
	var signals []string
	for _, s := range report.Signals {
		signals = append(signals, fmt.Sprintf("%s %d %.6f-%.6f %.6f", s.Name, s.Samples, s.Start, s.End, s.Mean))
	}
	return fmt.Sprint(report.Format, signals, report.Events, report.Questions, report.Notes)
}

func TestInspectReportsOrAsks(t *testing.T) {
	twoChannels, twoLights := "time (ms),green,red\n0,,5\n", "time,LedState,G0\n"
	for i := 1; i <= 30; i++ {
		twoChannels += fmt.Sprintf("%d,%d,5\n", 100*i, i%3)
		twoLights += fmt.Sprintf("%d.5,%d,0.%d\n", i, 1+i%2, i)
	}
	for text, want := range map[string]string{
		twoChannels: "table[green 30 0.100000-3.000000 1.000000 red 31 0.000000-3.000000 5.000000] [] " +
			"[f.csv: which column holds the signal?] [f.csv: 1 row left out for lack of a time or a value.]",
		strings.ReplaceAll(strings.Replace(twoChannels, "red", "red,remark", 1), ",5\n", ",5,checked\n"): "table[green 30 ",
		"time;event\n1,5;cue\n2,5;food\n":     "[{cue 1} {food 1}]",
		twoLights:                             `take turns between lights (column "LedState")`,
		"time,event\n1,cue\n2,food\n3,Cue\n":  "table[] [{cue 2} {food 1}] [f.csv: are its times in seconds?",
		"cue,food\n4,6\n9,11\n15,\n":          "[{cue 3} {food 2}]",
		"choice,rt\n2,0.6\n1,0.9\n2,0.4\n":    "table[] [] [f.csv: say which column holds the time",
		"bold,events\n0.3,0\n-0.2,4\n0.1,0\n": "table[] [] [f.csv: say which column holds the time",
	} {
		path := filepath.Join(t.TempDir(), "f.csv")
		must(0, os.WriteFile(path, []byte(text), 0o600))
		if got := inspected(t, path); !strings.Contains(got, want) {
			t.Errorf("%.40q gives %s, want %s", text, got, want)
		}
	}
}

func TestInspectRealTables(t *testing.T) {
	const folder = "../../../shared/recordings/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the real recordings are absent")
	}
	for name, want := range map[string]string{
		"doric-csv/11 Appetitive MPFC.csv":                           "AIn-1 - Dem (AOut-1) 9900 0.086092-81.288840 2.494873",
		"event-csv/BehData .csv":                                     "[{PAB_16 10} {PAB_2064 10} {PAB_0 10}]",
		"bids-events/sub-01_task-mixedgamblestask_run-01_events.tsv": "[{parametric gain 86}]",
		"trial-table/binary.csv":                                     "table[] [] [binary.csv: say which column",
	} {
		if got := inspected(t, folder+name); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}
