package gui

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/gui/form"
	"crucis/icons"
	"crucis/project"
)

const tagline = "See what rival theories of dopamine predict for your experiment, and lay their predictions over your recordings."

func (w *Window) startPage() *page {
	card := func(title, text string, buttons ...fyne.CanvasObject) fyne.CanvasObject {
		return container.NewStack(form.NewGround("", theme.ColorNameSeparator), form.Margin(14,
			form.Border(form.Title(title), container.NewHBox(buttons...), nil, nil, form.Sized(0, 52, form.Paragraph(text)))))
	}
	ways := container.New(layout.NewGridLayout(2),
		card("New here?", "Six simulated mice learn that a tone predicts reward, with three theories laid over them.",
			form.Primary("Open the example", w.openExample), form.Button("Ten-minute tutorial", nil, w.help)),
		card("What does each theory predict?", "Pick a published protocol, move a slider, and watch the predictions follow.",
			form.Primary("Start from a published experiment", func() { w.visit(libraryPlace) })),
		card("Which do my recordings follow?", "Bring a cohort's files as the rig saved them. You can also drop the folder on this window.",
			form.Primary("Import recordings", w.importRecordings)),
		card("Planning something new?", "Build a protocol from trial types, phases and groups, beside a live timeline.",
			form.Primary("Design an experiment", w.newDesign)),
	)
	recent := container.NewVBox(form.Border(nil, nil, nil,
		container.NewHBox(form.Button("Open project…", theme.FolderOpenIcon(), w.chooseProject), form.Button("New project…", nil, w.newProject)),
		form.Title("Recent projects")))
	for _, path := range w.recent() {
		open := form.Quiet(strings.TrimSuffix(filepath.Base(path), project.Extension), theme.FileIcon(), func() { w.openProject(path) })
		recent.Add(form.Border(nil, nil, open, nil, form.Margin(4, form.Help(filepath.Dir(path)).Clipped())))
	}
	if len(recent.Objects) == 1 {
		recent.Add(form.Help("None yet. A project is one file that holds your designs, data and figures, and saves itself as you work."))
	}
	logo := &canvas.Image{Resource: icons.App, FillMode: canvas.ImageFillContain}
	name := widget.NewRichText(&widget.TextSegment{Text: "Crucis", Style: widget.RichTextStyleHeading})
	header := form.Border(nil, nil, form.Sized(64, 64, logo), nil, container.NewVBox(name, form.Margin(3, form.Paragraph(tagline))))
	column := form.Sized(840, 0, container.New(layout.NewCustomPaddedVBoxLayout(20), header, ways, recent))
	return &page{place: startPlace, content: container.NewVScroll(form.Margin(26, container.NewHBox(layout.NewSpacer(), column, layout.NewSpacer())))}
}

// openExample opens the example's own project, making it the first time and filling it if it is empty.
func (w *Window) openExample() {
	const name = "Example"
	fill := func() {
		p := w.project
		if len(p.Items()) > 0 {
			return
		}
		var comparison project.Item
		w.jobs.start("Simulating the example", func(ctx context.Context, _ *job) (err error) {
			comparison, err = p.AddExample(ctx)
			return err
		}, func(err error) {
			if !stopped(err) && w.report(err) {
				w.visitItem(comparison.ID)
			}
		})
	}
	if exists(usualPath(name)) {
		w.openThen(usualPath(name), fill)
		return
	}
	w.leaving(func() {
		if p, err := createUsual(name); w.report(err) {
			w.adopt(p)
			fill()
		}
	})
}
