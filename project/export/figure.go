package export

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"crucis/core/phrase"
	"crucis/plots"
)

// Formats lists the endings of the files that a figure can be written to.
var Formats = []string{"pdf", "svg", "png", "csv"}

// Size is a page for a figure.
type Size struct {
	Name          string
	Width, Height float64 // millimetres
	FontPoints    float64
	DPI           int
}

// Sizes lists the usual pages; the first is the default.
var Sizes = []Size{
	{"Double column", 183, 125, 7, 300},
	{"Single column", 89, 110, 6, 600},
	{"Slide", 254, 143, 11, 200},
}

// FindSize returns the named size, or the default.
func FindSize(name string) Size {
	return Sizes[max(0, slices.IndexFunc(Sizes, func(s Size) bool { return s.Name == name }))]
}

// Label names the size with its measures.
func (s Size) Label() string { return fmt.Sprintf("%s, %g × %g mm", s.Name, s.Width, s.Height) }

// Page returns the size for drawing.
func (s Size) Page() plots.Page {
	return plots.Page{Width: vg.Length(s.Width) * vg.Millimeter, Height: vg.Length(s.Height) * vg.Millimeter}
}

// Format returns the format that a path's ending names.
func Format(path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if !slices.Contains(Formats, format) {
		return "", fmt.Errorf("cannot write a figure as %s; end its name in .%s", filepath.Base(path), phrase.List(Formats, "or"))
	}
	return format, nil
}

// Figure writes a figure, or its numbers, in the format that the path's ending names.
func Figure(path string, figure *plots.Figure, size Size) error {
	format, err := Format(path)
	if err != nil {
		return err
	}
	style := plots.Print(size.FontPoints)
	return File(path, func(w io.Writer) error {
		switch format {
		case "pdf":
			return figure.WritePDF(w, size.Page(), style)
		case "svg":
			return figure.WriteSVG(w, size.Page(), style)
		case "png":
			return figure.WritePNG(w, size.Page(), size.DPI, style)
		}
		return Numbers(w, figure)
	})
}

// Numbers writes one row for each plotted point.
func Numbers(w io.Writer, figure *plots.Figure) error {
	table := NewCSV(w, "panel", "series", "x_label", "x", "y_label", "y", "spread_type", "spread", "n", "value")
	for d := range figure.Data {
		table.Row(d.Panel.Title, d.Series, d.Panel.X.Label, d.X, d.Panel.Y.Label, d.Y, d.SpreadName, d.Spread, when(d.N > 0, d.N), d.Value)
	}
	return table.Close()
}
