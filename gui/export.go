package gui

import (
	"context"
	"errors"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/gui/picker"
	"crucis/plots"
	"crucis/project"
	"crucis/project/export"
)

var errNoPlot = errors.New("there is no plot here yet")

// exportButton offers what the display shows as a file.
func (d *display) exportButton(name func() string) *widget.Button {
	return form.Button("Export…", theme.DownloadIcon(), func() { d.export(name()) })
}

func sizeOptions(label func(export.Size) string) (options []form.Option) {
	for _, size := range export.Sizes {
		options = append(options, form.Option{Value: size.Name, Label: label(size)})
	}
	return options
}

// export asks what to make of the plot, and where.
func (d *display) export(name string) {
	w := d.window
	if d.plot.Figure() == nil && !d.busy() {
		w.report(errNoPlot)
		return
	}
	products, size := append(d.shown.Products(), project.Product{Ending: ".pdf", Label: "All of these"}), export.Sizes[0]
	chosen, formats, endings := 0, make([]form.Option, len(products)), []string{".tif"}
	for i, p := range products {
		formats[i], endings = form.Option{Value: strconv.Itoa(i), Label: p.Label}, append(endings, filepath.Ext(p.Ending))
	}
	choices := []fyne.CanvasObject{form.Pick("Format", "0", 250, formats, func(value string) { chosen, _ = strconv.Atoi(value) })}
	if d.item.Figure == nil {
		choices = append(choices, form.Pick("Size", size.Name, 260, sizeOptions(export.Size.Label), func(name string) { size = export.FindSize(name) }))
	}
	picker.Show(w, picker.Request{
		Title: "Export", Action: "Export", Name: export.FileName(name), Endings: endings, Extra: form.Row(choices...),
		Ending: func() string { return products[chosen].Ending },
		Others: func(path string) (paths []string) {
			for i := 0; chosen == len(products)-1 && i < chosen; i++ {
				paths = append(paths, stemOf(path)+products[i].Ending)
			}
			return paths
		},
		Chosen: func(paths []string) {
			if path := paths[0]; chosen < len(products)-1 {
				d.write(path, func(ctx context.Context, s *project.Shown) error { return s.Write(ctx, path, products[chosen], size) })
			} else {
				d.write(stemOf(path)+" in every format", func(ctx context.Context, s *project.Shown) error {
					_, err := s.WriteAll(ctx, stemOf(path), size)
					return err
				})
			}
		},
	})
}

func stemOf(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// write saves what is shown, with its zoom, or if that is still being computed, the finished result.
func (d *display) write(what string, save func(context.Context, *project.Shown) error) {
	var shown *project.Shown
	if figure := d.plot.Figure(); d.finished && figure != nil {
		shown = new(*d.shown)
		shown.Figure = figure
	}
	p, item := d.window.project, d.item
	d.window.writeWith(what, func(ctx context.Context, j *job) (err error) {
		if shown == nil {
			shown, err = p.Show(ctx, item, func(done, total int, _ func() *project.Shown) { j.advance(done, total) })
		}
		if err != nil {
			return err
		}
		return save(ctx, shown)
	})
}

// copyNumbers puts panels on the clipboard in the columns that Prism and spreadsheets paste.
func (w *Window) copyNumbers(panels []plots.Panel) {
	var text strings.Builder
	w.jobs.start("Copying", func(context.Context, *job) error { return export.Columns(&text, panels, '\t') }, func(err error) {
		if w.report(err) {
			fyne.CurrentApp().Clipboard().SetContent(text.String())
			w.jobs.status.Set("Copied " + phrase.Count(strings.Count(text.String(), "\n"), "row") + "; paste them into Prism or a spreadsheet.")
		}
	})
}

func (w *Window) copyPlot() {
	if d := w.page.display; d == nil || !d.finished || d.plot.Figure() == nil {
		w.report(errNoPlot)
	} else {
		w.copyNumbers(d.plot.Figure().Panels)
	}
}

// exportProject does what crucis export does.
func (w *Window) exportProject() {
	w.flush()
	p := w.project
	picker.Show(w, picker.Request{
		Title: "Export every figure and table to a new folder", Action: "Export", Name: export.FileName(p.Name() + " export"), Endings: []string{""}, Fresh: true,
		Chosen: func(paths []string) {
			w.writeWith(paths[0], func(ctx context.Context, j *job) error {
				return p.Export(ctx, paths[0], func(string, string) {}, j.advance)
			})
		},
	})
}
