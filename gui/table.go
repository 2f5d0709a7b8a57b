package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"crucis/gui/form"
	"crucis/project"
)

// grid sets cells row by row, each column as wide as its widest cell.
type grid struct{ columns int }

const (
	cellHeight = 17
	cellGap    = 12
)

func (g grid) widths(cells []fyne.CanvasObject) (widths []float32, total float32) {
	widths = make([]float32, g.columns)
	for i, cell := range cells {
		if i >= g.columns || !spans(cells, i) {
			widths[i%g.columns] = max(widths[i%g.columns], cell.MinSize().Width)
		}
	}
	for i := range widths {
		if spans(cells, i) {
			widths[i-1] = max(widths[i-1], cells[i].MinSize().Width-widths[i]-cellGap)
		}
	}
	for _, width := range widths {
		total += width + cellGap
	}
	return widths, total
}

// spans reports whether a heading, set to the right, may reach over the empty one before it.
func spans(cells []fyne.CanvasObject, i int) bool {
	text, _ := cells[i].(*canvas.Text)
	return i > 0 && text.Alignment == fyne.TextAlignTrailing && cells[i-1].MinSize().Width == 0
}

func (g grid) MinSize(cells []fyne.CanvasObject) fyne.Size {
	_, total := g.widths(cells)
	return fyne.NewSize(total, float32(len(cells)/g.columns*cellHeight))
}

func (g grid) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	widths, total := g.widths(cells)
	gap := cellGap + min(20, max(0, size.Width-total)/float32(g.columns))
	var x float32
	for i, cell := range cells {
		if i%g.columns == 0 {
			x = cellGap / 2
		}
		over := max(0, cell.MinSize().Width-widths[i%g.columns])
		cell.Move(fyne.NewPos(x-over, float32(i/g.columns*cellHeight)))
		cell.Resize(fyne.NewSize(widths[i%g.columns]+over, cellHeight))
		x += widths[i%g.columns] + gap
	}
}

// textGrid shows rows of cells under so many rows of headings, scrolling past the given number of rows.
// Setting text is slow, so rows are added as the end comes near.
func textGrid(rows [][]string, headings, visible int, numeric func(column int) bool) fyne.CanvasObject {
	const longestCell, atOnce = 70, 50
	cells := container.New(grid{len(rows[0])})
	extend := func() {
		first := len(cells.Objects) / len(rows[0])
		for r := first; r < min(len(rows), first+atOnce); r++ {
			for c, text := range rows[r] {
				letters := []rune(strings.Join(strings.Fields(text), " "))
				if len(letters) > longestCell {
					letters = append(letters[:longestCell], '…')
				}
				cell := &canvas.Text{Text: string(letters), TextSize: theme.CaptionTextSize(), TextStyle: fyne.TextStyle{Bold: r < headings}}
				if numeric(c) {
					cell.Alignment = fyne.TextAlignTrailing
				}
				cells.Objects = append(cells.Objects, cell)
			}
		}
	}
	extend()
	scroll := container.NewScroll(cells)
	scroll.OnScrolled = func(at fyne.Position) {
		if len(cells.Objects) < len(rows)*len(rows[0]) && at.Y+2*scroll.Size().Height > cells.Size().Height {
			extend()
			scroll.Refresh()
		}
	}
	return container.NewStack(form.NewGround(sidebarColour, ""), form.Sized(0, float32(min(len(rows), visible)*cellHeight+12), form.Margin(3, scroll)))
}

// tableView shows a table of results.
func tableView(t *project.Table) fyne.CanvasObject {
	rows := [][]string{nil, nil}
	var shown []int
	for i, c := range t.Columns {
		// A first column that never changes, or an empty one, only takes room.
		if len(t.Rows) > 1 && !t.Numeric(i) && !slices.ContainsFunc(t.Rows, func(row []any) bool { return row[i] != t.Rows[0][i] }) && (i == 0 || t.Text(0, i) == "") {
			continue
		}
		shown = append(shown, i)
		upper, lower, two := strings.Cut(c.Label, "\n")
		if !two {
			upper, lower = "", upper
		}
		rows[0], rows[1] = append(rows[0], upper), append(rows[1], lower)
	}
	if strings.Join(rows[0], "") == "" {
		rows = rows[1:]
	}
	headings := len(rows)
	for r := range t.Rows {
		row := make([]string, len(shown))
		for c := range row {
			row[c] = t.Text(r, shown[c])
		}
		rows = append(rows, row)
	}
	return textGrid(rows, headings, 7, func(column int) bool { return len(t.Rows) > 0 && t.Numeric(shown[column]) })
}
