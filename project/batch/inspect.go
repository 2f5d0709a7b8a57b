package batch

import (
	"encoding/json"

	"crucis/project/importer"
)

type inspectCommand struct {
	File string `arg:"" help:"A recording, a log or a table, in any format that can be imported."`
}

func (c *inspectCommand) Run(s *session) error {
	report, err := importer.Inspect(s.ctx, c.File)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(s.Out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}
