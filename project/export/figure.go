package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"crucis/core/phrase"
	"crucis/plots"
)

// Formats lists the endings of the files that a figure can be written to.
var Formats = []string{"pdf", "svg", "png", "tiff", "tif", "csv", "xlsx"}

// Format returns the format that a path's ending names.
func Format(path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if !slices.Contains(Formats, format) {
		return "", fmt.Errorf("cannot write a figure as %s; end its name in .%s", filepath.Base(path), phrase.List(Formats, "or"))
	}
	return format, nil
}

// Figure writes a figure, or its numbers, in the format that the path's ending names. A workbook begins with the given paragraphs.
func Figure(ctx context.Context, path string, figure *plots.Figure, size Size, about ...string) error {
	format, err := Format(path)
	if err == nil && (format == "png" || strings.HasPrefix(format, "tif")) {
		err = size.checkPixels()
	}
	if err != nil {
		return err
	}
	return File(path, func(w io.Writer) error {
		switch format {
		case "pdf":
			return figure.WritePDF(w, size.Page(), size.Style())
		case "svg":
			return figure.WriteSVG(w, size.Page(), size.Style())
		case "png":
			return figure.WritePNG(w, size.Page(), size.DPI, size.Style())
		case "csv":
			return Numbers(w, figure)
		case "xlsx":
			return Workbook(ctx, w, figure, about)
		}
		return figure.WriteTIFF(w, size.Page(), size.DPI, size.Style())
	})
}
