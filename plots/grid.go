package plots

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// columns picks the grid whose panels come nearest to a pleasing shape with the fewest holes.
func (f *Figure) columns(page vg.Point) int {
	if f.Columns > 0 {
		return f.Columns
	}
	const pleasing = 1.25
	best, bestCost := 1, math.Inf(1)
	for columns := 1; columns <= len(f.Panels); columns++ {
		rows := (len(f.Panels) + columns - 1) / columns
		shape := float64(page.X) / float64(columns) / (float64(page.Y) / float64(rows))
		if cost := math.Abs(math.Log(shape/pleasing)) + 1.2*float64(rows*columns-len(f.Panels))/float64(len(f.Panels)); cost < bestCost {
			best, bestCost = columns, cost
		}
	}
	return best
}

// cells puts each panel in the next place on the grid where it fits, and returns the rows' relative heights too.
func (f *Figure) cells(columns int) (cells []image.Rectangle, heights []float64) {
	next := 0
	for i := range f.Panels {
		p, cell := &f.Panels[i], image.Rectangle{}
		for ; cell.Empty() || cell.Max.X > columns || slices.ContainsFunc(cells, cell.Overlaps); next++ {
			cell = image.Rect(0, 0, min(max(p.Wide, 1), columns), max(p.Tall, 1)).Add(image.Pt(next%columns, next/columns))
		}
		cells, heights = append(cells, cell), append(heights, make([]float64, max(0, cell.Max.Y-len(heights)))...)
		if cell.Dy() == 1 {
			heights[cell.Min.Y] = max(heights[cell.Min.Y], cmp.Or(p.Height, 1))
		}
	}
	for row := range heights {
		heights[row] = cmp.Or(heights[row], 1)
	}
	return cells, heights
}

// tiles shares a canvas out among the panels.
func (f *Figure) tiles(c draw.Canvas, em vg.Length) []draw.Canvas {
	columns, gap := f.columns(c.Size()), vg.Point{X: em, Y: 0.8 * em}
	cells, heights := f.cells(columns)
	top := func(row int) vg.Length {
		return c.Max.Y - vg.Length(row)*gap.Y - (c.Size().Y-gap.Y*vg.Length(len(heights)-1))*vg.Length(floats.Sum(heights[:row])/floats.Sum(heights))
	}
	tiles := make([]draw.Canvas, len(cells))
	for i, cell := range cells {
		across := columns
		if last := cells[len(cells)-1]; !f.Composed && cell.Min.Y == last.Min.Y { // a short last row spreads out
			across = last.Max.X
		}
		left := func(column int) vg.Length {
			return c.Min.X + (c.Size().X+gap.X)*vg.Length(float64(column)/float64(across))
		}
		tiles[i] = c
		tiles[i].Min, tiles[i].Max = vg.Point{X: left(cell.Min.X), Y: top(cell.Max.Y) + gap.Y}, vg.Point{X: left(cell.Max.X) - gap.X, Y: top(cell.Min.Y)}
	}
	return tiles
}

// SuitableColumns is the number that gives the panels room for their labels on a page of that width.
func (f *Figure) SuitableColumns(width vg.Length, style Style) int {
	const roomy = 23 // font sizes
	columns := min(max(1, int(math.Round(float64(width/style.FontSize/roomy)))), max(1, len(f.Panels)))
	if len(f.Panels) == 4 && columns == 3 {
		return 2
	}
	return columns
}

// SuitableHeight is that of a page on which the panels have a pleasing shape. Columns must be set.
func (f *Figure) SuitableHeight(width vg.Length, style Style) vg.Length {
	const ample = 100 * vg.Inch
	em, left := style.FontSize, f.drawSurround(draw.NewCanvas(&recorder.Canvas{}, width, ample), &style)
	_, heights := f.cells(f.Columns)
	return ample - left.Size().Y + min(max(width/vg.Length(f.Columns)/1.25, 17*em), 28*em)*vg.Length(max(floats.Sum(heights), 0.5))
}
