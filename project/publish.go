package project

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"crucis/core/parallel"
	"crucis/plots"
	"crucis/project/export"
)

// Product is one of the files that can be made of a view.
type Product struct{ Ending, Label string }

// The endings of those that are more than a format.
const (
	prismEnding   = " for Prism.csv"
	tableEnding   = " table.csv"
	methodsEnding = " methods.txt"
)

// Products lists the files that can be made of what is shown, which may be nil.
func (s *Shown) Products() []Product {
	all := []Product{
		{".pdf", "PDF, for a paper"}, {".svg", "SVG, to edit"}, {".png", "PNG, for slides"}, {".tiff", "TIFF, for print"},
		{".xlsx", "XLSX, the source data"}, {".csv", "CSV, a row for each point"}, {prismEnding, "CSV, in Prism's columns"}, {methodsEnding, "Text, the caption and methods"},
	}
	if s != nil && s.Table != nil {
		all = append(all, Product{tableEnding, "CSV, the table"})
	}
	return all
}

// Write makes one product. Where the path ends in another format, that counts. A composed figure has its own size.
func (s *Shown) Write(ctx context.Context, path string, product Product, size export.Size) error {
	if s.Composed != nil {
		if size = s.Composed.Size; s.Composed.Broken != nil {
			return s.Composed.Broken
		}
	}
	switch ending := strings.ToLower(filepath.Ext(path)); {
	case ending == ".txt":
		return export.File(path, func(w io.Writer) error {
			_, err := io.WriteString(w, strings.Join(s.Words(), "\n\n")+"\n")
			return err
		})
	case ending == ".csv" && product.Ending == prismEnding:
		return export.File(path, func(w io.Writer) error { return export.Columns(w, s.Figure.Panels, ',') })
	case ending == ".csv" && product.Ending == tableEnding && s.Table != nil:
		return export.File(path, s.Table.WriteCSV)
	}
	return export.Figure(ctx, path, s.Figure, size, s.Words()...)
}

// WriteAll makes every product, each named by the stem and its ending.
func (s *Shown) WriteAll(ctx context.Context, stem string, size export.Size) (paths []string, err error) {
	products := s.Products()
	err = parallel.Fold(ctx, len(products), func(ctx context.Context, _, i int) (string, error) {
		return stem + products[i].Ending, s.Write(ctx, stem+products[i].Ending, products[i], size)
	}, func(_ int, path string) { paths = append(paths, path) })
	return paths, err
}

// further is a view that is exported besides the one that an item last showed.
func further(item Item) (view Item, suffix string) {
	switch view = item.Clone(); {
	case view.Design != nil && len(view.Design.Protocol.Readouts) > 0:
		view.Design.View.Kind = plots.Readouts
		return view, " readouts"
	case view.Dataset != nil && len(view.Dataset.Readouts) > 0:
		view.Dataset.View = plots.OverlayView{Kind: plots.Readouts}
		return view, " readouts"
	case view.Comparison != nil && view.Comparison.Fit.On:
		view.Comparison.View.Kind = plots.Verdict
		return view, " verdict"
	}
	return view, ""
}

// Export writes every figure and table of the project into a folder. An item that fails does not stop the others.
func (p *Project) Export(ctx context.Context, folder string, wrote func(item, path string), progress func(done, total int)) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return fmt.Errorf("could not make the folder: %w; choose another", err)
	}
	var taken []string // in small letters, since most drives do not tell them from capitals
	write := func(item Item, suffix string) error {
		name := export.FileName(item.Name) + suffix
		for n, first := 2, name; slices.ContainsFunc(taken, func(other string) bool { return clash(other, strings.ToLower(name)) }); n++ {
			name = fmt.Sprint(first, " ", n)
		}
		taken = append(taken, strings.ToLower(name))
		shown, err := p.Show(ctx, item, nil)
		var paths []string
		if err == nil {
			paths, err = shown.WriteAll(ctx, filepath.Join(folder, name), export.Sizes[0])
		}
		for _, path := range paths {
			wrote(item.Name, path)
		}
		return err
	}
	var failures error
	items := p.Items()
	for i, item := range items {
		progress(i, len(items))
		err := write(item, "")
		if view, suffix := further(item); suffix != "" && err == nil {
			err = write(view, suffix)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s was not exported: %w", item.Name, err))
		}
	}
	return failures
}

// clash reports whether two stems in small letters could give the same file.
func clash(a, b string) bool {
	return slices.ContainsFunc([]string{".csv", strings.ToLower(prismEnding), tableEnding}, func(ending string) bool { return a+ending == b+".csv" || b+ending == a+".csv" })
}
