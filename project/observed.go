package project

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"crucis/core/eventlog"
	"crucis/core/inference"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/plots"
)

// The tables and tests in this file describe recorded animals.

var animalColumn = Column{"animal", "Animal", 0}

// readoutTests gives each readout's t test against its reference, within each group, and between two groups.
func readoutTests(data *plots.Recorded, animals []*subject.Subject) (notes []string) {
	if data.Simulated {
		return nil
	} else if data.Noun == CellNoun {
		return []string{"No test is made, since the cells of one animal are not independent."}
	}
	for i := range data.Readouts {
		r, byGroup := &data.Readouts[i], map[string][]float64{}
		for _, animal := range animals {
			if value, err := r.Evaluate(animal); err == nil {
				byGroup[animal.Group] = append(byGroup[animal.Group], value)
			}
		}
		groups := slices.Sorted(maps.Keys(byGroup))
		for _, group := range groups {
			if test := inference.OneSample(byGroup[group], r.Reference); !math.IsNaN(test.T) {
				notes = append(notes, fmt.Sprintf("%s: mean %s over %s; against %s, %v (two-sided).", phrase.List(slices.DeleteFunc([]string{r.Name, group}, isEmpty), "in"),
					phrase.Number(stat.Mean(byGroup[group], nil)), phrase.Count(len(byGroup[group]), data.Noun), phrase.Number(r.Reference), test))
			}
		}
		if len(groups) == 2 {
			if test := inference.TwoSample(byGroup[groups[0]], byGroup[groups[1]]); !math.IsNaN(test.T) {
				notes = append(notes, fmt.Sprintf("%s, %s against %s: %v (unpaired, two-sided).", r.Name, cmp.Or(groups[0], "no group"), groups[1], test))
			}
		}
	}
	return notes
}

func isEmpty(text string) bool { return text == "" }

// breakdownTable leads with the mean over animals and that over all trials alike, which differ where animals have unequal numbers.
func breakdownTable(b *readout.Breakdown, animals []*subject.Subject, noun string) *Table {
	t := &Table{Columns: []Column{animalColumn}, Rows: [][]any{{"Mean of " + noun + "s"}, {"All trials pooled"}, {"Trials"}, {phrase.Capital(noun) + "s"}}}
	across := b.Across()
	for k, class := range b.Classes {
		pooled, trials := b.Pooled(k)
		t.Columns = append(t.Columns, Column{class, class, 4})
		for row, value := range []any{across.Mean(k), pooled, trials, across.N[k]} {
			t.Rows[row] = append(t.Rows[row], value)
		}
	}
	if len(animals) == 1 {
		t.Rows = t.Rows[2:3]
	}
	for i, animal := range animals {
		row := []any{animal.Name}
		for _, mean := range b.Means(i) {
			row = append(row, mean)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// meanOf is the mean of the values that are not missing.
func meanOf(values []float64) float64 {
	return stat.Mean(slices.DeleteFunc(slices.Clone(values), math.IsNaN), nil)
}

func lickTable(licking *recording.Licking, animals []*subject.Subject) *Table {
	t := &Table{Columns: []Column{
		animalColumn, {"licks", "Licks", 0}, {"bouts", "Bouts", 0}, {"consummatory_bouts", "Consummatory\nbouts", 0}, {"licks_per_bout", "Licks\nper bout", 1},
		{"bout_seconds", "Bout\nlength (s)", 2}, {"consummatory_rate", "Consummatory\nrate (per s)", 2}, {"other_rate", "Other\nrate (per s)", 2},
	}}
	for _, animal := range animals {
		var licks, bouts, consummatory int
		var seconds float64
		for session := range animal.Spans {
			for _, b := range licking.Bouts(animal, session) {
				if licks, bouts, seconds = licks+b.Licks, bouts+1, seconds+b.To-b.From; b.Consummatory {
					consummatory++
				}
			}
		}
		t.Rows = append(t.Rows, []any{
			animal.Name, licks, bouts, consummatory, float64(licks) / float64(bouts), seconds / float64(bouts),
			meanOf(animal.Series(subject.Quantity{Output: subject.ConsummatoryRate})), meanOf(animal.Series(subject.Quantity{Output: subject.OtherRate})),
		})
	}
	return t
}

// choiceTable has a row for each strength of evidence if there are several, and otherwise for each animal.
func choiceTable(types []eventlog.Type, animals []*subject.Subject) *Table {
	right, times := map[float64][]float64{}, map[float64][]float64{}
	for _, animal := range animals {
		for _, c := range plots.FreeChoices(animal.Log) {
			if strength := math.Abs(c.Coherence); c.Seen {
				right[strength] = append(right[strength], map[bool]float64{true: 1}[c.Correct])
				times[strength] = append(times[strength], cmp.Or(c.ReactionTime, math.NaN()))
			}
		}
	}
	if len(right) > 1 && len(right) <= 30 {
		t := &Table{Columns: []Column{{"coherence", "Coherence", 3}, {"n", "Trials,\npooled", 0}, {"accuracy", "Accuracy", 4}, {"mean_reaction_time", "Mean reaction\ntime (s)", 4}}}
		for _, strength := range slices.Sorted(maps.Keys(right)) {
			t.Rows = append(t.Rows, []any{strength, len(right[strength]), meanOf(right[strength]), meanOf(times[strength])})
		}
		return t
	}
	t := &Table{Columns: []Column{animalColumn, {"choices", "Choices", 0}, {"forced", "Forced", 0}}, Rows: [][]any{choiceRow("All, pooled", types, animals)}}
	for _, event := range types {
		t.Columns = append(t.Columns, Column{event.String(), event.String(), 0})
	}
	t.Columns = append(t.Columns, Column{"mean_outcome", "Mean\noutcome", 4}, Column{"mean_reaction_time", "Mean\nRT (s)", 4}, Column{"median_reaction_time", "Median\nRT (s)", 3})
	if len(animals) == 1 {
		t.Rows = nil
	}
	for i, animal := range animals {
		t.Rows = append(t.Rows, choiceRow(animal.Name, types, animals[i:i+1]))
	}
	return t
}

func choiceRow(name string, types []eventlog.Type, animals []*subject.Subject) []any {
	var outcomes, times []float64
	counts, choices, forced := map[eventlog.Type]int{}, 0, 0
	for _, animal := range animals {
		for _, e := range animal.Log.Events {
			t, d := animal.Log.Types[e.Type], &animal.Log.Details[e.Detail]
			if counts[t]++; t.Kind == eventlog.Outcome || t.Kind == eventlog.Omission {
				outcomes = append(outcomes, e.Magnitude)
			} else if t.Kind == eventlog.Action {
				choices, forced = choices+1, forced+map[bool]int{true: 1}[d.Forced]
			}
			if d.ReactionTime > 0 {
				times = append(times, d.ReactionTime)
			}
		}
	}
	row, median := []any{name, choices, forced}, math.NaN()
	for _, t := range types {
		row = append(row, counts[t])
	}
	if slices.Sort(times); times != nil {
		median = (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	}
	return append(row, meanOf(outcomes), meanOf(times), median)
}
