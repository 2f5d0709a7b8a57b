package export

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/fmri"
)

// Scans is the regressors of one person's sessions.
type Scans struct {
	Runs           []fmri.Run
	Types          []eventlog.Type
	Columns        []string // a name for each modulator
	RepetitionTime float64
}

// fslImpulse stands in for a duration of 0, which FSL does not take, in seconds.
const fslImpulse = 0.1

// Write puts each session's files in a folder, which it makes if need be; see docs/fmri.md.
func (s *Scans) Write(folder string) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return fmt.Errorf("could not make the folder: %w", err)
	}
	for i := range s.Runs {
		run, stem := &s.Runs[i], filepath.Join(folder, fmt.Sprintf("sub-01_task-crucis_run-%02d_", i+1))
		files := map[string]func(io.Writer) error{
			"events.tsv":     func(w io.Writer) error { return s.events(w, run) },
			"regressors.tsv": func(w io.Writer) error { return s.convolved(w, run) },
		}
		for t, kind := range s.Types {
			weights := make([]float64, len(run.Events))
			for k, e := range run.Events {
				if weights[k] = 1; int(e.Type) != t {
					weights[k] = math.NaN()
				}
			}
			if kind.Kind != eventlog.Stimulation {
				files[fmt.Sprintf("fsl_event-%d_%s.txt", t+1, strings.ReplaceAll(FileName(kind.String()), " ", "-"))] = fsl(run, weights)
			}
		}
		for m, name := range s.Columns {
			files["fsl_"+name+".txt"] = fsl(run, fmri.Centred(run.Modulators[m]))
		}
		for name, write := range files {
			if err := File(stem+name, write); err != nil {
				return err
			}
		}
	}
	return nil
}

func tabbed(w io.Writer, header ...string) *CSV {
	table := &CSV{writer: csv.NewWriter(w)}
	table.writer.Comma = '\t'
	_ = table.writer.Write(header) // Close reports the error
	return table
}

func toMicrosecond(seconds float64) float64 { return math.Round(seconds*1e6) / 1e6 }

func (s *Scans) events(w io.Writer, run *fmri.Run) error {
	table := tabbed(w, append([]string{"onset", "duration", "trial_type"}, s.Columns...)...)
	for k, e := range run.Events {
		row := []any{toMicrosecond(run.Onsets[k]), 0, s.Types[e.Type].String()}
		for _, values := range run.Modulators {
			row = append(row, cmp.Or(when(!math.IsNaN(values[k]), values[k]), "n/a"))
		}
		table.Row(row...)
	}
	return table.Close()
}

func (s *Scans) convolved(w io.Writer, run *fmri.Run) error {
	plain, err := run.Convolve(nil, s.RepetitionTime)
	if err != nil {
		return err
	}
	columns := [][]float64{plain}
	for _, values := range run.Modulators {
		scans, _ := run.Convolve(fmri.Centred(values), s.RepetitionTime) // accepted above
		columns = append(columns, scans)
	}
	table := tabbed(w, append([]string{"events"}, s.Columns...)...)
	for scan := range plain {
		row := make([]any, len(columns))
		for c := range row {
			row[c] = columns[c][scan]
		}
		table.Row(row...)
	}
	return table.Close()
}

// fsl writes onset, duration and weight for each event whose weight is not NaN.
func fsl(run *fmri.Run, weights []float64) func(io.Writer) error {
	return func(w io.Writer) error {
		var text strings.Builder
		for k, weight := range weights {
			if !math.IsNaN(weight) {
				text.WriteString(format(toMicrosecond(run.Onsets[k])) + "\t" + format(fslImpulse) + "\t" + format(weight) + "\n")
			}
		}
		_, err := io.WriteString(w, cmp.Or(text.String(), "0\t0\t0\n"))
		return err
	}
}
