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
		span := "untimed"
		if s.Start != nil {
			span = fmt.Sprintf("%.6f-%.6f", *s.Start, *s.End)
		}
		signals = append(signals, fmt.Sprintf("%s %d %s %.6f", s.Name, s.Samples, span, s.Mean))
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
			"[f.csv: which channel is the signal, and which the control?] [f.csv: 1 sample left out of green for lack of a time or a value.]",
		strings.ReplaceAll(strings.Replace(twoChannels, "red", "red,remark", 1), ",5\n", ",5,checked\n"): "table[green 30 ",
		"time;event\n1,5;cue\n2,5;food\n":     "[{cue 1} {food 1}]",
		twoLights:                             "neurophotometrics[G0 415 nm 15 2.500000-30.500000",
		"time,event\n1,cue\n2,food\n3,Cue\n":  "table[] [{cue 2} {food 1}] [f.csv: are its times in seconds?",
		"cue,food\n4,6\n9,11\n15,\n":          "[{cue 3} {food 2}]",
		"choice,rt\n2,0.6\n1,0.9\n2,0.4\n":    "table[] [{choice 2 2} {choice 1 1}] [f.csv: are its reaction times in seconds?",
		"bold,events\n0.3,0\n-0.2,4\n0.1,0\n": "table[bold 3 untimed 0.066667] [{code 4 1}] [f.csv has no column of times",
	} {
		path := filepath.Join(t.TempDir(), "f.csv")
		must(0, os.WriteFile(path, []byte(text), 0o600))
		if got := inspected(t, path); !strings.Contains(got, want) {
			t.Errorf("%.40q gives %s, want %s", text, got, want)
		}
	}
}

func TestInspectRealFiles(t *testing.T) {
	const folder = "../../../shared/recordings/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the real recordings are absent")
	}
	for name, want := range map[string]string{
		"doric-csv/11 Appetitive MPFC.csv":                           "doric-csv[AIn-1 - Dem (AOut-1) 9900 0.086092-81.288840 2.494873 AIn-1 - Dem (AOut-2) 9900 0.086092-81.288840 2.243100",
		"event-csv/BehData .csv":                                     "[{PAB_16 10} {PAB_2064 10} {PAB_0 10}]",
		"bids-events/sub-01_task-mixedgamblestask_run-01_events.tsv": "[{parametric gain 86}] []",
		"trial-table/anova_data.csv":                                 "[trials 176000 untimed 0.738193] [{cs 0 1408}] [anova_data.csv has no column of times",
		"trial-table/binary.csv":                                     "[trials 86250 untimed 0.435279] [{cs 0 346} {cs 1 344}]",
		"trial-table/science_delay_sim_data.csv":                     "[trials 65612 untimed 0.762491]",
		"nwb/sub-HJ-FP-F1_ses-Day1.nwb": "0.157189 photometry raw470 66716 0.087109-553.821609 0.151682 dff 66426 2.490000-553.886000 0.050608] " +
			"[{photometry ttl 100} {Background solenoid 100} {Lick3 onset 1439} {Lick3 offset 1439} {session end 1}]",
		"nwb/sub-HJ-FP-F2_ses-Day1.nwb":                    "dff 66416 2.490000-553.890000 0.3898",
		"ppd/m53_NAc_L-2019-11-24-093939.ppd":              "[analog 1 705249 0.000000-5424.984615 1.478049 analog 2 705249 0.000000-5424.984615 1.449147] [{digital 1 137} {digital 2 1046}]",
		"ppd/reward_cue_times.npy":                         "[{reward_cue_times 137}]",
		"pycontrol/fp11-2019-06-24-111425.txt":             "[{rsync 1324} {start_forage_left 215}",
		"pycontrol/fp11_VTA-2019-06-24-111406.ppd":         "885870 0.000000-6814.376923 1.398502] [{digital 1 325} {digital 2 1324}]",
		"spikes-summary-mat/dat_eachneuron_bc.mat":         "[responses 8877 untimed",
		"spikes-mat/02_09_TT2_1_CommonFormat_verified.mat": "{responses.spike 9678}]",
		"medpc/example_rat_multipellet": "[{code 1 1} {code 16 1012} {code 2 81} {code 9 99} {code 10 403} {code 3 81} {code 6 153} {code 7 81} {code 4 18} " +
			"{code 11 98} {code 5 18} {code 8 18} {code 100 1}] [example_rat_multipellet: are its times in ticks of 10 ms?",
		"medpc/S1_RESP_DIST_8": "[{code 200 30} {code 620 451} {code 650 79} {code 400 30} {code 500 59} {code 100 30} {code 610 185} {code 640 797} {code 300 30}] " +
			"[S1_RESP_DIST_8: are its times in ticks of 100 ms?",
		"medpc/03_W.med":                                           "[{E 3220} {F 3220}] [03_W.med: are its times in seconds?",
		"neurophotometrics/raw_photometry.csv":                     "[G0 415 nm 1006 227.264896-260.763680 0.011196 G0 470 nm 1006 227.248224-260.747008 0.008772",
		"neurophotometrics/2fiberSignal.csv":                       "644.696635 column 3 light 2 3467 57887.107814-58147.675878 678.235102 column 3 light 3 3466 57887.132390-58147.625754 647.166691",
		"tdt-index-only/99761-170207-161634_Photometry-161823.tsq": "[{Tick 661} {Vid1 9933} {Fi1i 8} {PAB/ 16 10} {PAB/ 2064 10} {PAB/ 0 10}] [99761-170207-161634_Photometry-161823.tsq: the block is incomplete",
		"fmri/event_related_fmri.csv":                              "[bold 3360 untimed 0.000202] [{code 4 96}",
		"spreadsheet/Batch_1 Timestamps MPFC.xlsx":                 "[{Appetitive In 46} {Appetitive Out 46} {Aversive In 46} {Aversive Out 46}]",
		"spreadsheet/fig4_DA.xlsx#OFT":                             "[auc 24 untimed 0.043760]",
		"spreadsheet/fig4_DA.xlsx#statsSummary":                    "is a report of statistics",
	} {
		if got := inspected(t, folder+name); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}
