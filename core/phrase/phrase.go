// Package phrase writes numbers and lists as they appear in sentences and labels.
package phrase

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var english = message.NewPrinter(language.English)

// Whole writes n with thousands separators.
func Whole(n int) string { return english.Sprintf("%d", n) }

// Count writes "1 trial" or "2,000 trials".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Whole(n) + " " + noun
}

// Fixed writes x to the given decimal places with a true minus sign; NaN is a dash.
func Fixed(x float64, places int) string {
	if math.IsNaN(x) {
		return "–"
	}
	digits := strconv.FormatFloat(math.Abs(x), 'f', places, 64)
	if x < 0 && strings.Trim(digits, "0.") != "" {
		return "−" + digits
	}
	return digits
}

// Number writes x to three significant digits, keeping every whole digit.
func Number(x float64) string {
	size := math.Abs(x)
	if size < 5e-7 {
		return "0"
	}
	text := Fixed(x, min(6, max(0, 2-int(math.Floor(math.Log10(size))))))
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// Exact writes x as it would be typed, with no rounding beyond the noise of arithmetic.
func Exact(x float64) string { return strconv.FormatFloat(x, 'g', 12, 64) }

// Duration writes a length of time in its two largest units.
func Duration(seconds float64) string {
	whole := int(math.Round(seconds))
	switch {
	case seconds < 120:
		return Number(seconds) + " s"
	case whole < 3600:
		return strings.TrimSuffix(fmt.Sprintf("%d min %d s", whole/60, whole%60), " 0 s")
	}
	minutes := (whole + 30) / 60
	return strings.TrimSuffix(fmt.Sprintf("%s h %d min", Whole(minutes/60), minutes%60), " 0 min")
}

// List joins items as "a, b and c", with the given last word. Past twelve, the rest are counted.
func List(items []string, last string) string {
	const most = 12
	if len(items) > most {
		items = append(items[:most-1:most-1], Whole(len(items)-most+1)+" more")
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + last + " " + items[len(items)-1]
}

// Capital starts text with a capital letter.
func Capital(text string) string {
	for i := range text {
		if i > 0 {
			return strings.ToUpper(text[:i]) + text[i:]
		}
	}
	return strings.ToUpper(text)
}

// Sentence turns an error message into a sentence.
func Sentence(err error) string { return Capital(strings.TrimSuffix(err.Error(), ".")) + "." }

var digits = regexp.MustCompile(`\d+`)

// CompareNames puts "day 2" before "Day 10", and −1 before 0.
func CompareNames(a, b string) int {
	x, errX := strconv.ParseFloat(a, 64)
	if y, errY := strconv.ParseFloat(b, 64); errX == nil && errY == nil {
		return cmp.Compare(x, y)
	}
	pad := func(number string) string { return strings.Repeat("0", max(0, 12-len(number))) + number }
	return strings.Compare(digits.ReplaceAllStringFunc(strings.ToLower(a), pad), digits.ReplaceAllStringFunc(strings.ToLower(b), pad))
}
