package catalog_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"crucis/core/model"
	"crucis/core/model/catalog"
)

var update = flag.Bool("update", false, "rewrite the manual's tables of parameters")

const parametersHeading = "\n## Parameters\n\n"

func parameterTable(m *model.Model) string {
	text := "| Name | In the window | Default | Allowed | Plausible | Meaning |\n|---|---|---|---|---|---|\n"
	for _, p := range m.Parameters {
		plausible := ""
		if p.Plausible != (model.Range{}) {
			plausible = fmt.Sprintf("%g to %g", p.Plausible.Min, p.Plausible.Max)
		}
		if p.InIntervals {
			plausible += " mean intervals, or " + p.Unset
		}
		scope := map[model.Scope]string{model.PerPhase: " Can differ by phase.", model.PerStimulus: " Can differ by stimulus."}[p.Scope]
		text += fmt.Sprintf("| `%s` | %s | %s | %s | %s | %s%s |\n", p.Name, p.Title(), p.Default, strings.TrimPrefix(p.Allowed(), "a number from "), plausible, p.Help, scope)
	}
	return text
}

// Each model's page ends with a table made from its declaration.
func TestTheManualHasEachModelsParameters(t *testing.T) {
	for _, m := range catalog.All {
		path := "../../../docs/models/" + m.Name + ".md"
		page := string(must(os.ReadFile(path)))
		prose, _, _ := strings.Cut(page, parametersHeading)
		if want := prose + parametersHeading + parameterTable(m); *update {
			if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
				t.Fatal(err)
			}
		} else if page != want {
			t.Errorf("%s is out of date; run go test ./core/model/catalog -update", path)
		}
	}
}
