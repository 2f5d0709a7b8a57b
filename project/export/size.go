package export

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"crucis/plots"
)

// Size is a page for a figure. In a project, whatever is 0 is that of the named preset.
type Size struct {
	Name       string  `yaml:"size"`
	Width      float64 `yaml:"width,omitempty"` // millimetres
	Height     float64 `yaml:"height,omitempty"`
	FontPoints float64 `yaml:"font,omitempty"`
	DPI        int     `yaml:"dpi,omitempty"`
	Grey       bool    `yaml:"grey,omitempty"`
	// Grows is set where a composed figure is as high as its panels need.
	Grows bool `yaml:"-"`
}

// Sizes lists the presets; the first is the default.
var Sizes = []Size{
	{Name: "Double column", Width: 183, Height: 125, FontPoints: 7, DPI: 300, Grows: true},
	{Name: "Single column", Width: 89, Height: 110, FontPoints: 6, DPI: 600, Grows: true},
	{Name: "Slide", Width: 254, Height: 143, FontPoints: 11, DPI: 200},
	{Name: "Poster", Width: 420, Height: 297, FontPoints: 18, DPI: 200},
}

// FindSize returns the named preset, or the default.
func FindSize(name string) Size {
	return Sizes[max(0, slices.IndexFunc(Sizes, func(s Size) bool { return s.Name == name }))]
}

// Bounds of a page.
const (
	MaxDPI     = 2400
	mostPixels = 200e6
)

// Check reports the first measure that makes no sense.
func (s Size) Check() error {
	within := func(x, least, most float64) bool { return x == 0 || x >= least && x <= most }
	switch {
	case !within(s.Width, 30, 1500) || !within(s.Height, 20, 1500):
		return errors.New("a page is from 30 to 1,500 mm wide, and from 20 to 1,500 mm high")
	case !within(s.FontPoints, 4, 72):
		return errors.New("text must be from 4 to 72 pt")
	case !within(float64(s.DPI), 50, MaxDPI):
		return errors.New("the resolution must be from 50 to 2,400 dpi")
	}
	return nil
}

// Fit fills in the measures that are 0, and gives a composed figure its columns if it has none.
func (s Size) Fit(f *plots.Figure) Size {
	preset := FindSize(s.Name)
	s.Name, s.Width, s.FontPoints, s.DPI = preset.Name, cmp.Or(s.Width, preset.Width), cmp.Or(s.FontPoints, preset.FontPoints), cmp.Or(s.DPI, preset.DPI)
	if s.Height == 0 && preset.Grows {
		f.Columns = cmp.Or(f.Columns, f.SuitableColumns(s.Page().Width, s.Style()))
		s.Height = math.Ceil(float64(f.SuitableHeight(s.Page().Width, s.Style()) / vg.Millimeter))
	}
	s.Height = cmp.Or(s.Height, preset.Height)
	return s
}

// Label names the size with its measures.
func (s Size) Label() string { return fmt.Sprintf("%s, %g × %g mm", s.Name, s.Width, s.Height) }

// Page returns the size for drawing.
func (s Size) Page() plots.Page {
	return plots.Page{Width: vg.Length(s.Width) * vg.Millimeter, Height: vg.Length(s.Height) * vg.Millimeter}
}

// Style returns the look of a figure on the page.
func (s Size) Style() plots.Style {
	style := plots.Print(s.FontPoints)
	style.Grey = s.Grey
	return style
}

func (s Size) checkPixels() error {
	if page := s.Page(); page.Width.Dots(float64(s.DPI))*page.Height.Dots(float64(s.DPI)) > mostPixels {
		return errors.New("that would be over 200 million pixels; lower the resolution, or export PDF")
	}
	return nil
}
