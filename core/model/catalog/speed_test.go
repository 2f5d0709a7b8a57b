package catalog_test

import (
	"bytes"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"crucis/core/design"
	"crucis/core/model/catalog"
	"crucis/core/simulate"

	"crucis/core/eventlog"
	"crucis/core/library"
	"crucis/core/model"
	"crucis/project/export"
)

// BenchmarkAgainstBaseline times each model on one thread beside the compiled
// program named by CRUCIS_BASELINE. The two take turns, the best time of each
// counts, and their responses must agree.
func BenchmarkAgainstBaseline(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	overlapping, random := must(library.Find("jeong-test-8")), must(library.Find("jeong-test-2"))
	logs := []struct {
		name   string
		log    *eventlog.Log
		capped bool
	}{
		{"test-8", overlapping.Groups[0].Resized(overlapping.Published.Trials).Generate(1, 0), false},
		{"random-rewards", random.Groups[0].Resized(map[string]int{"rewards": 20_000}).Generate(1, 0), true},
	}
	for _, c := range []struct{ name, model, lambda string }{
		{"anccr", "anccr", ""},
		{"td-csc", "td-csc", ""},
		{"td-csc-lambda-0.9", "td-csc", "0.9"},
		{"td-microstimulus", "td-microstimulus", ""},
	} {
		for _, l := range logs {
			settings := model.Settings{}
			if c.lambda != "" {
				settings["lambda"] = c.lambda
			}
			if l.capped && c.model != "anccr" {
				settings["max_state"] = "36"
			}
			b.Run(c.name+"/"+l.name, func(b *testing.B) { race(b, c.model, l.log, settings) })
		}
	}
}

// BenchmarkEveryModel times 100 runs of 1,000 trials on all cores, from the design to its readouts.
func BenchmarkEveryModel(b *testing.B) {
	for _, m := range catalog.All {
		for _, name := range []string{"acquisition", "odoherty-2004", "random-dots"} {
			d := must(library.Find(name))
			d.Groups = []design.Group{*d.Groups[0].Resized(map[string]int{d.Groups[0].Phases[0].Name: 1000})}
			job := &simulate.Job{Design: d, Models: []string{m.Name}, Runs: 1, Readouts: d.Readouts[:2]}
			if must(simulate.Predict(b.Context(), job, nil))[0].Problem != "" {
				continue
			}
			b.Run(m.Name+"/"+name, func(b *testing.B) {
				for job.Runs = 100; b.Loop(); {
					must(simulate.Predict(b.Context(), job, nil))
				}
			})
		}
	}
}

func race(b *testing.B, name string, log *eventlog.Log, settings model.Settings) {
	program, path := os.Getenv("CRUCIS_BASELINE"), filepath.Join(b.TempDir(), "events.csv")
	if err := export.File(path, func(w io.Writer) error { return export.Log(w, log) }); err != nil {
		b.Fatal(err)
	}
	ours, theirs := math.Inf(1), math.Inf(1)
	request := model.Request{Settings: settings, Buffer: &model.Buffer{}}
	for b.Loop() {
		var got []float64
		for range 5 {
			start := time.Now()
			got = run(b, name, log, request).Response
			ours = min(ours, time.Since(start).Seconds())
		}
		if program != "" {
			want, seconds := baseline(b, program, name, path, settings)
			n := len(want)
			if name == "td-csc" {
				n = firstSharedBin(log)
			}
			agree(b, got[:n], want[:n], 1e-9)
			theirs = min(theirs, seconds)
		}
	}
	b.ReportMetric(ours*1e9, "ns/op")
	if program != "" {
		b.ReportMetric(theirs*1e9, "baseline-ns/op")
		b.ReportMetric(theirs/ours, "times-faster")
	}
}

// baseline runs the program, which prints a response per line, and its model's seconds on standard error.
func baseline(b *testing.B, program, name, path string, settings model.Settings) (responses []float64, seconds float64) {
	command := exec.CommandContext(b.Context(), program, name, path)
	for key, value := range settings {
		command.Args = append(command.Args, key+"="+value)
	}
	var timing bytes.Buffer
	command.Stderr = &timing
	for line := range strings.FieldsSeq(string(must(command.Output()))) {
		responses = append(responses, must(strconv.ParseFloat(line, 64)))
	}
	return responses, must(strconv.ParseFloat(strings.TrimSpace(timing.String()), 64))
}

// firstSharedBin finds where the baseline parts from the serial compound: of two stimuli in one bin, it keeps only the later.
func firstSharedBin(log *eventlog.Log) int {
	for i, e := range log.Events[1:] {
		if before := log.Events[i]; before.Type != e.Type && math.Ceil(before.Time/0.2) == math.Ceil(e.Time/0.2) {
			return i
		}
	}
	return len(log.Events)
}
