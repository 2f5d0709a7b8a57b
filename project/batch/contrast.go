package batch

import (
	"errors"

	"crucis/core/contrast"
	"crucis/project"
)

type contrastCommand struct {
	Design string `arg:"" help:"A library name or a design file."`
	modelFlags
	Noise float64 `default:"1" placeholder:"SD" help:"The noise from trial to trial, in units of the response to an uncued reward (default 1)."`
	Lag   float64 `default:"0.3" help:"Its correlation from one trial to the next."`
	Gains float64 `default:"0.3" help:"The SD of the animals' gains, as a share of their mean."`
	Tests int     `default:"1" help:"The number of readouts that will be tested, for Holm's correction."`
}

func (c *contrastCommand) Run(s *session) error {
	d, err := findDesign(c.Design)
	if err != nil {
		return err
	}
	if c.Model == nil {
		c.Model = d.Models
	}
	study := &contrast.Study{Design: d, Seed: c.Seed}
	if study.Models, study.Overrides, err = c.resolve(); err != nil {
		return err
	}
	study.Options = contrast.Options{Noise: &contrast.Noise{SD: c.Noise, Lag: c.Lag, Gains: c.Gains}, Tests: c.Tests, Spans: held(study.Overrides)}
	result, err := study.Run(s.ctx, s.progress("runs"))
	if err != nil {
		return err
	}
	s.notes(append(result.Skipped, result.Assumes()))
	err = project.FindingTable(result).WriteCSV(s.Out)
	for _, sample := range result.Samples {
		if sample.Problem != "" {
			err = errors.Join(err, errors.New(sample.Problem))
		} else {
			s.note("%s", sample.Describe())
		}
	}
	return err
}
