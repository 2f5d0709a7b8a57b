package gui

import (
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"crucis/gui/form"
	"crucis/plots"
	"crucis/project/export"
)

func figurePage(e *editor) *page {
	w, figure, d := e.window, e.item.Figure, newDisplay(e.window)
	figure.Size = export.FindSize(figure.Size).Name
	paper := func() {
		size := export.FindSize(figure.Size)
		d.plot.SetPaper(size.Page(), plots.Print(size.FontPoints))
	}
	paper()
	save := func() { d.export(e.name(), figure.Size) }
	top := container.NewBorder(nil, nil, nil, container.NewVBox(layout.NewSpacer(), form.Primary("Export…", save)), form.Row(
		e.edits.Choice("Size", &figure.Size, 260, sizeOptions(), paper),
		form.Button("Open its source", nil, func() { w.visitItem(figure.Plots[0].Source) })))
	help := form.Help("This is the page as it will be exported. It follows its source: change a parameter or a window there, and the figure changes too.")
	p := e.page(container.NewBorder(form.Margin(6, container.NewVBox(top, help)), nil, nil, nil,
		container.NewStack(form.NewGround(theme.ColorNameButton, ""), form.Margin(12, d.content))), d)
	p.export = save
	return p
}
