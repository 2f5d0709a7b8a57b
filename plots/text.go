package plots

import (
	"regexp"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// measureUnit finds a number and its unit, which stay on one line.
var measureUnit = regexp.MustCompile(`(\d) (s\b|min\b|h\b|%)`)

// wrap breaks words into at most so many lines of the given width, and shortens what does not fit.
func wrap(style text.Style, words string, width vg.Length, most int) []string {
	var lines []string
	line := ""
	for word := range strings.FieldsFuncSeq(measureUnit.ReplaceAllString(words, "$1\x7f$2"), func(r rune) bool { return r <= ' ' }) {
		word = strings.ReplaceAll(word, "\x7f", " ")
		if longer := strings.TrimLeft(line+" "+word, " "); line == "" || len(lines) == most-1 || style.Width(longer) <= width {
			line = longer
		} else {
			lines, line = append(lines, line), word
		}
	}
	if line != "" {
		lines = append(lines, line)
	}
	for i := range lines {
		lines[i] = shorten(style, lines[i], width)
	}
	return lines
}

// wrapLabel is wrap, but breaks before a unit in brackets where that is enough.
func wrapLabel(style text.Style, label string, width vg.Length, most int) []string {
	lines := wrap(style, label, width, most)
	if what, unit, found := strings.Cut(label, " ("); found && len(lines) == 2 && style.Width(what) <= width && style.Width("("+unit) <= width {
		return []string{what, "(" + unit}
	}
	return lines
}

func shorten(style text.Style, line string, width vg.Length) string {
	full := style.Width(line)
	if full <= width {
		return line
	}
	letters := []rune(line)
	letters = letters[:max(0, int(float64(len(letters))*float64(width/full)))]
	for len(letters) > 0 && style.Width(string(letters)+"…") > width {
		letters = letters[:len(letters)-1]
	}
	return string(letters) + "…"
}

// leading is the distance between lines.
func leading(style text.Style) vg.Length { return 1.2 * style.Font.Size }

// write draws lines downward from a point at the top of the first, and returns the height that they take.
func write(c *draw.Canvas, style text.Style, at vg.Point, lines ...string) vg.Length {
	style.YAlign = text.YCenter
	for i, line := range lines {
		centred(c, style, vg.Point{X: at.X, Y: at.Y - (vg.Length(i)+0.5)*leading(style)}, line)
	}
	return vg.Length(len(lines)) * leading(style)
}

// centred draws one line with the middle of its digits at the point's height.
func centred(c *draw.Canvas, style text.Style, at vg.Point, line string) {
	const halfDigit = 0.35 // of the font size
	if line == "" {
		return
	}
	c.SetColor(style.Color)
	face := style.Handler.Cache().Lookup(style.Font, style.Font.Size)
	c.FillString(face, vg.Point{X: at.X + vg.Length(style.XAlign)*face.Width(line), Y: at.Y - halfDigit*style.Font.Size}, line)
}

// turned is write, rotated anticlockwise about the point.
func turned(c *draw.Canvas, style text.Style, at vg.Point, radians float64, lines ...string) {
	c.Push()
	c.Translate(at)
	c.Rotate(radians)
	write(c, style, vg.Point{}, lines...)
	c.Pop()
}

func widest(style text.Style, lines []string) vg.Length {
	var width vg.Length
	for _, line := range lines {
		width = max(width, style.Width(line))
	}
	return width
}
