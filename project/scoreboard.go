package project

import (
	"context"
	"math"
	"slices"

	"crucis/core/model/catalog"

	"crucis/core/library"
	"crucis/core/readout"
	"crucis/core/simulate"
)

// Test is one row of the scoreboard: a library experiment whose headline readout has a published result.
type Test struct {
	library.Entry
	Scores []Score // one for each model asked for; nil until computed
}

// Score is one model's answer to a test.
type Score struct {
	Model    string
	Mean, SD float64
	Runs     int
	// Direction is one of readout.Directions, or empty with a Note where there is no value.
	Direction string
	Note      string
	InPaper   bool // the paper ran this model on this test
	Skipped   bool
}

// Headline returns the readout that the test turns on.
func (t *Test) Headline() *readout.Readout { return &t.Design.Readouts[0] }

// Tests picks the scoreboard's rows from the library.
func Tests(entries []library.Entry) []Test {
	var tests []Test
	for _, e := range entries {
		if len(e.Design.Readouts) > 0 && e.Design.Readouts[0].Finding != nil {
			tests = append(tests, Test{Entry: e})
		}
	}
	return tests
}

// Scoreboard says which models to run on the tests.
type Scoreboard struct {
	Models []string
	Runs   int
	// Spared names models that run only on the tests for which the paper ran them.
	Spared []string
}

// PapersModels names the models that the tests' presets cover.
func PapersModels(tests []Test) []string {
	return slices.DeleteFunc(catalog.Names(), func(name string) bool {
		return !slices.ContainsFunc(tests, func(t Test) bool { return t.Design.Published != nil && t.Design.Published.Models[name] != nil })
	})
}

// Score runs the test under its as-published preset. The project, which caches the result, may be nil.
func (p *Project) Score(ctx context.Context, test Test, board Scoreboard, progress simulate.Progress) ([]Score, error) {
	d, headline := test.Design, test.Headline()
	job := &simulate.Job{Design: d, Published: true, Runs: board.Runs, Seed: simulate.DefaultSeed, Readouts: d.Readouts[:1], Group: headline.Group}
	if job.Group == "" {
		job.Group = d.Groups[0].Name
	}
	scores := make([]Score, len(board.Models))
	for i, name := range board.Models {
		inPaper := d.Published != nil && d.Published.Models[name] != nil
		scores[i] = Score{Model: name, Mean: math.NaN(), SD: math.NaN(), InPaper: inPaper, Skipped: !inPaper && slices.Contains(board.Spared, name)}
		if !scores[i].Skipped {
			job.Models = append(job.Models, name)
		}
	}
	predictions, err := p.Predict(ctx, job, progress)
	if err != nil {
		return nil, err
	}
	for i := range scores {
		s := &scores[i]
		if s.Skipped {
			s.Note = "not run in the paper"
			continue
		}
		prediction := &predictions[0]
		if predictions, s.Note = predictions[1:], prediction.Problem; s.Note == "" {
			s.fill(&prediction.Groups[0].Readouts[0], headline.Reference)
		}
	}
	return scores, nil
}

// flat is the size of effect, in SDs over runs, below which a prediction has no direction.
const flat = 0.3

func (s *Score) fill(scores *simulate.Scores, reference float64) {
	s.Mean, s.SD, s.Runs, s.Note = scores.Mean(), scores.SD(), scores.Runs(), scores.Reason
	switch effect := s.Mean - reference; {
	case s.Runs == 0:
	case math.Abs(effect) < 1e-6 || math.Abs(effect) < flat*s.SD:
		s.Direction = readout.NoEffect
	case effect > 0:
		s.Direction = readout.Above
	default:
		s.Direction = readout.Below
	}
}

// ScoreTable lists the scores computed so far.
func ScoreTable(tests []Test) *Table {
	t := &Table{}
	for _, name := range []string{"test", "readout", "reference", "animals", "model", "mean", "sd", "runs", "direction", "in_paper", "note"} {
		t.Columns = append(t.Columns, Column{Name: name})
	}
	for _, test := range tests {
		r := test.Headline()
		for _, s := range test.Scores {
			t.Rows = append(t.Rows, []any{test.Name, r.Name, r.Reference, r.Finding.Direction, s.Model, s.Mean, s.SD, s.Runs, s.Direction, s.InPaper, s.Note})
		}
	}
	return t
}
