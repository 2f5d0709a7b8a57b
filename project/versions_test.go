package project

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// versionOne was saved in that format, and never changes. It has simulated mice, and an item of every kind.
const versionOne = "testdata/version-1.crucis"

func TestAVersionOneProjectOpensWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.crucis")
	check(t, os.WriteFile(path, must(os.ReadFile(versionOne)), 0o600))
	p := must(Open(path))
	defer func() { check(t, p.Close()) }()

	// A key that no field takes would be lost at the next edit.
	for table, into := range map[string]func() any{"items": func() any { return &storedItem{} }, "sessions": func() any { return &Session{} }} {
		for _, body := range must(collect(p.db, `SELECT body FROM `+table, scanText)) {
			decoder := yaml.NewDecoder(strings.NewReader(body))
			decoder.KnownFields(true)
			check(t, decoder.Decode(into()))
		}
	}
	if names(p) != "Plan|Mice|Mice against models|Figure" {
		t.Fatalf("it has %s", names(p))
	}
	for i, want := range []float64{21.4129484, -85.0489433, -73.1734988, -28.8666042} {
		shown, sum := must(p.Show(t.Context(), p.Items()[i], nil)), 0.0
		for _, panel := range shown.Figure.Panels {
			for d := range panel.Data {
				if y, numeric := d.Y.(float64); numeric && !math.IsNaN(y) {
					sum += y
				}
			}
		}
		if math.Abs(sum/want-1) > 1e-6 {
			t.Errorf("the numbers of %s add up to %.9g, want %v", p.Items()[i].Name, sum, want)
		}
	}
	if must(p.Redo()); p.Items()[0].Name != "Renamed" {
		t.Error("its history is lost")
	}
}
