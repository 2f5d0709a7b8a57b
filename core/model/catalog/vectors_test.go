package catalog_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/project/importer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t testing.TB, name string, log *eventlog.Log, request model.Request) *subject.Subject {
	t.Helper()
	animal, err := must(catalog.Find(name)).Run(t.Context(), log, request)
	if err != nil {
		t.Fatal(err)
	}
	return animal
}

func TestPublishedProgramsAreMatched(t *testing.T) {
	cases := must(filepath.Glob("testdata/*/case.json"))
	if len(cases) != 15 {
		t.Fatalf("found %d cases, want 15", len(cases))
	}
	for _, path := range cases {
		folder := filepath.Dir(path)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			var c struct {
				Model      string
				Parameters map[string]any
			}
			if err := json.Unmarshal(must(os.ReadFile(path)), &c); err != nil {
				t.Fatal(err)
			}
			settings := model.Settings{}
			for name, value := range c.Parameters {
				settings[name] = fmt.Sprint(value)
			}
			log, _, err := importer.OpenLog(filepath.Join(folder, "events.csv"))
			if err != nil {
				t.Fatal(err)
			}
			expected := must(importer.Open(filepath.Join(folder, "expected.csv")))
			want := must(expected.Read(t.Context(), &importer.Mapping{Layout: importer.Responses, Value: "response"}))[0].Events[0].With[recording.Response]
			for _, traced := range []bool{false, true} {
				var got []float64
				for _, response := range run(t, c.Model, log, model.Request{Settings: settings, Trace: traced}).Response {
					if !math.IsNaN(response) {
						got = append(got, response)
					}
				}
				agree(t, got, want, 1e-9)
			}
		})
	}
}

func agree(t testing.TB, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d values, want %d", len(got), len(want))
	}
	for i := range want {
		if math.IsNaN(got[i]) != math.IsNaN(want[i]) || math.Abs(got[i]-want[i]) > tolerance {
			t.Fatalf("value %d of %d is %.12g, want %.12g", i+1, len(want), got[i], want[i])
		}
	}
}
