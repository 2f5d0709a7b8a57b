package project

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"crucis/core/design"
	"crucis/core/simulate"
	"crucis/project/export"
	"crucis/project/importer"
)

// DesignEndings lists the endings of design files.
var DesignEndings = []string{".yaml", ".yml"}

// ReadDesign reads and checks a design file.
func ReadDesign(path string) (*design.Design, error) {
	text, err := importer.ReadFile(path, design.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	d, err := design.Parse(text)
	if err == nil {
		err = simulate.CheckDesign(d)
	}
	name := filepath.Base(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if strings.TrimSpace(d.Title) == "" {
		d.Title = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return d, nil
}

// WriteDesign writes a design file.
func WriteDesign(path string, d *design.Design) error {
	return export.File(path, func(w io.Writer) error {
		_, err := w.Write(d.Text())
		return err
	})
}
