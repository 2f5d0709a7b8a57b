package batch

import (
	"errors"

	"crucis/project"
	"crucis/project/export"
)

type exportCommand struct {
	Project string `arg:"" help:"A project file."`
	Out     string `required:"" placeholder:"DIR" help:"The folder to write into. Files of the same names are replaced."`
}

func (c *exportCommand) Run(s *session) error {
	p, err := project.Open(c.Project)
	if err != nil {
		return err
	}
	table := export.NewCSV(s.Out, "item", "file")
	err = p.Export(s.ctx, c.Out, func(item, path string) { table.Row(item, path) }, s.progress("items"))
	return errors.Join(err, table.Close(), p.Close())
}
