package project

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"crucis/core/contrast"
	"crucis/core/inference"
	"crucis/core/phrase"
	"crucis/plots"
)

// FindingTable lists every finding: those on the design's own readouts first, and then the rest by rank.
func FindingTable(r *contrast.Result) *Table {
	t := &Table{Columns: []Column{
		{"readout", "Readout", 0}, {"model_a", "Model A", 0}, {"model_b", "Model B", 0}, {"verdict", "Verdict", 0}, {"depends_on", "Depends on", 0},
		{"animals", "Animals", 0}, {"group", "Group", 0}, {"versus", "Against", 0}, {"rank", "Rank", 0}, {"d_a", "d of A", 2}, {"d_b", "d of B", 2}, {"auc", "AUC", 2}, {"says", "In words", 0},
	}}
	order := make([]int, len(r.Findings))
	for i := range order {
		order[i] = i
	}
	place := func(i int) []int {
		if f := &r.Findings[i]; r.Questions[f.Question].Own {
			return []int{f.Question, f.Pair[0], f.Pair[1]}
		}
		return []int{len(r.Questions), i}
	}
	slices.SortFunc(order, func(a, b int) int { return slices.Compare(place(a), place(b)) })
	for _, i := range order {
		f := &r.Findings[i]
		q := &r.Questions[f.Question]
		t.Rows = append(t.Rows, []any{
			q.Name, nameOf(r.Samples[f.Pair[0]].Model.Name), nameOf(r.Samples[f.Pair[1]].Model.Name), f.Verdict, strings.Join(r.DependsOn(f), ";"),
			animalsOrNone(f.Animals), q.Group, q.Versus, i + 1, f.Stances[0].Median, f.Stances[1].Median, f.AUC, r.Says(f),
		})
	}
	return t
}

// animalsOrNone leaves a cell empty where no number of animals is enough.
func animalsOrNone(n int) float64 { return cmp.Or(float64(n), math.NaN()) }

// leadingFindings is the top of the ranking, for the window.
func leadingFindings(r *contrast.Result) *Table {
	t := FindingTable(r)
	rank := t.Column("rank")
	slices.SortFunc(t.Rows, func(a, b []any) int { return cmp.Compare(a[rank].(int), b[rank].(int)) }) //nolint:errcheck // it was just made
	if len(r.Samples) == 2 {
		return t.Only("rank", "readout", "verdict", "animals", "depends_on")
	}
	return t.Only("rank", "readout", "model_a", "model_b", "verdict", "animals", "depends_on")
}

func powerTable(r *contrast.Result, f *contrast.Finding, lengths []contrast.Length) *Table {
	t := &Table{Columns: []Column{{"assuming", "", 0}}, Rows: [][]any{{"Animals needed"}}}
	add := func(name, label string, test *contrast.Test) {
		t.Columns, t.Rows[0] = append(t.Columns, Column{name, label, 0}), append(t.Rows[0], animalsOrNone(test.Animals()))
	}
	for level, factor := range contrast.Levels {
		add("noise_sd_"+phrase.Number(factor*r.Noise.SD), strings.Replace(plots.LevelName(level), " the ", " the\n", 1), r.Test(f, level))
	}
	for _, length := range lengths {
		add("trials_"+phrase.Fixed(length.Trials, 0), phrase.Whole(int(length.Trials))+"\ntrials", length.Test)
	}
	return t
}

func recoveryTable(r *contrast.Recovery) *Table {
	t := &Table{Columns: []Column{
		{"true", "True", 0}, {"chosen", "Chosen", 0}, {"p_chosen", "P(chosen | true)", 2}, {"p_chosen_interval", "95 % interval", 0},
		{"p_true", "P(true | chosen)", 2}, {"p_true_interval", "95 % interval", 0},
	}}
	name := func(i int, other string) any {
		if i == len(r.Grids) {
			return other
		}
		return nameOf(r.Grids[i].Model.Name)
	}
	share := func(hits, n int) []any {
		if n == 0 {
			return []any{math.NaN(), ""}
		}
		low, high := inference.Wilson(hits, n)
		return []any{float64(hits) / float64(n), phrase.Fixed(low, 2) + " to " + phrase.Fixed(high, 2)}
	}
	for offset := range r.Counts { // the right answers come first
		for truth := range r.Counts {
			chosen := (truth + offset) % len(r.Counts)
			t.Rows = append(t.Rows, slices.Concat([]any{name(truth, "noise alone"), name(chosen, "undecided")}, share(r.Given(truth, chosen)), share(r.Behind(truth, chosen))))
		}
	}
	return t
}

func candidateTable(search *contrast.Search, best []contrast.Candidate) *Table {
	t := &Table{Columns: []Column{{"design", "Design", 0}, {"animals", "Animals", 0}}}
	for _, dial := range search.Vary {
		t.Columns = append(t.Columns, Column{dial.Label, strings.Replace(dial.Label, ": ", ":\n", 1), 2})
	}
	t.Columns = append(t.Columns, Column{"readout", "Best readout", 0})
	for i, c := range best {
		row := []any{plots.CandidateName(i), animalsOrNone(c.Animals)}
		for k, value := range c.Values {
			if row = append(row, value); search.Vary[k].Whole {
				row[len(row)-1] = int(value)
			}
		}
		t.Rows = append(t.Rows, append(row, c.Readout))
	}
	return t
}

func outcomeTable(frozen *contrast.Frozen, outcomes []contrast.Outcome) *Table {
	t := &Table{Columns: []Column{{"readout", "Readout", 0}, {"animals", "Animals", 0}, {"left_out", "Left out", 0}, {"d", "d", 2}, {"t", "t", 2}, {"p_holm", "p (Holm)", 4}}}
	for _, name := range frozen.Models {
		t.Columns = append(t.Columns, Column{name, nameOf(name).title, 0})
	}
	for i, o := range outcomes {
		row := []any{frozen.Predictions[i].Name, o.Animals, o.LeftOut, o.Effect, o.Test.T, o.P}
		for _, stance := range frozen.Predictions[i].Stances {
			row = append(row, o.Bears(stance))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
