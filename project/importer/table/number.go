package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Mark is a decimal mark.
type Mark string

// The marks. A file with only whole numbers shows none; one whose every comma
// could separate thousands is Ambiguous.
const (
	NoMark    Mark = ""
	Point     Mark = "point"
	Comma     Mark = "comma"
	Ambiguous Mark = "ambiguous"
)

// ErrAmbiguous asks for the decimal mark.
var ErrAmbiguous = errors.New("its comma could be a decimal mark or separate thousands; say which decimal mark the file uses")

// Missing reports whether a cell stands for no value.
func Missing(cell string) bool {
	if len(cell) > 9 {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "nan", "-nan", "null", "none", "-", "--", "–", "—", ".", "?", "missing",
		"#n/a", "#nv", "#value!", "#div/0!", "#num!", "inf", "-inf", "+inf", "infinity", "-infinity":
		return true
	}
	return false
}

var (
	// typography maps what spreadsheets and word processors make of signs and digit groups.
	typography = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "’", " ")

	plainNumber  = regexp.MustCompile(`^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?$`)
	groupedBy    = map[byte]*regexp.Regexp{',': grouping(",", `\.`), '.': grouping(`\.`, ","), ' ': grouping(" ", "[.,]")}
	clockPattern = regexp.MustCompile(`^(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)$`)
)

func grouping(separator, mark string) *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(` + separator + `\d{3})+(` + mark + `\d+)?$`)
}

func normalise(cell string) string {
	return strings.TrimSpace(strings.TrimSuffix(typography.Replace(norm.NFKC.String(cell)), "%"))
}

// looksNumeric reports whether a cell is a number under some convention.
func looksNumeric(cell string) bool {
	if cell = normalise(cell); cell == "" || cell[len(cell)-1] > '9' {
		return false
	}
	return plainNumber.MatchString(cell) || clockPattern.MatchString(cell) ||
		groupedBy[','].MatchString(cell) || groupedBy['.'].MatchString(cell) || groupedBy[' '].MatchString(cell)
}

// evidence is what one column shows about a mark.
type evidence struct{ decimal, thousands, either bool }

// findDecimalMark also reports whether thousands are separated by the other mark.
func findDecimalMark(rows []row, numeric []bool, separator rune) (mark Mark, grouped bool) {
	var comma, point evidence
	for i, isNumeric := range numeric {
		var bare, commas bool
		for _, r := range rows {
			if cell := normalise(Cell(r.cells, i)); isNumeric && looksNumeric(cell) {
				comma.weigh(cell, ',')
				point.weigh(cell, '.')
				commas = commas || strings.Contains(cell, ",")
				bare = bare || !strings.ContainsAny(cell, ",.") && strings.Trim(cell, "0") != ""
			}
		}
		// Beside 850, "1,200" is grouped: a writer of three decimals would have put 850,000.
		comma.thousands = comma.thousands || bare && commas && !comma.decimal && separator != ';'
	}
	switch {
	case comma.decimal && !point.decimal || point.thousands:
		return Comma, point.thousands
	case point.decimal || point.either && !comma.either || comma.thousands:
		return Point, comma.thousands
	case comma.either && separator == ';':
		return Comma, false
	case comma.either:
		return Ambiguous, false
	}
	return NoMark, false
}

func (e *evidence) weigh(cell string, mark byte) {
	switch count := strings.Count(cell, string(mark)); {
	case count == 0:
	case !groupedBy[mark].MatchString(cell):
		e.decimal = true
	case count > 1 || strings.Contains(cell, ",") && strings.Contains(cell, "."):
		e.thousands = true
	default:
		e.either = true
	}
}

// Number reads a cell; it gives NaN for a missing value. Clock times, h:mm:ss or m:ss.f, become seconds.
func (t *Table) Number(cell string) (float64, error) {
	if x, ok := t.decimal(cell); ok {
		return x, nil
	}
	plain := cell
	if t.Decimal == Comma {
		// Swapping the marks lets a stray point fail here, and be judged below.
		plain = strings.Map(swapMarks, cell)
	}
	if x, err := strconv.ParseFloat(plain, 64); err == nil && !math.IsInf(x, 0) && !strings.ContainsAny(cell, "xX") {
		return x, nil
	}
	if Missing(cell) {
		return math.NaN(), nil
	}
	x, err := t.unusualNumber(normalise(cell))
	if err != nil {
		return math.NaN(), fmt.Errorf("%q: %w", clip(cell), err)
	}
	return x, nil
}

// decimal reads the usual cell quickly: digits around the table's own mark. It is exact,
// since both the digits and the power of ten are, and a division is rounded correctly.
func (t *Table) decimal(cell string) (x float64, ok bool) {
	if len(cell) > 16 || cell == "" {
		return 0, false
	}
	mark, digits, places, sign := byte('.'), int64(0), -1, 1.0
	if t.Decimal == Comma {
		mark = ','
	}
	for i := range len(cell) {
		switch c := cell[i]; {
		case c-'0' <= 9:
			digits, ok = 10*digits+int64(c-'0'), true
		case c == mark && places < 0:
			places = len(cell) - 1 - i
		case c == '-' && i == 0:
			sign = -1
		default:
			return 0, false
		}
	}
	return sign * float64(digits) / math.Pow10(max(places, 0)), ok
}

func swapMarks(r rune) rune {
	switch r {
	case ',':
		return '.'
	case '.':
		return ','
	}
	return r
}

func clip(cell string) string {
	if letters := []rune(cell); len(letters) > 40 {
		return string(letters[:40]) + "…"
	}
	return cell
}

var errNotNumber = errors.New("this is not a number; correct it or empty the cell")

func (t *Table) unusualNumber(cell string) (float64, error) {
	if clock := clockPattern.FindStringSubmatch(cell); clock != nil {
		if clock[1] == "" && !strings.ContainsAny(clock[3], ".,") {
			return 0, errors.New("this could be hours and minutes or minutes and seconds; write times as seconds or as h:mm:ss")
		}
		hours, _ := strconv.ParseFloat("0"+clock[1], 64)
		minutes, _ := strconv.ParseFloat(clock[2], 64)
		seconds, _ := strconv.ParseFloat(strings.Replace(clock[3], ",", ".", 1), 64)
		return finite(3600*hours+60*minutes+seconds, nil)
	}
	if !looksNumeric(cell) {
		return 0, errNotNumber
	}
	if cell = strings.ReplaceAll(cell, " ", ""); t.Decimal == Comma {
		cell = strings.Map(swapMarks, cell)
	}
	if strings.Contains(cell, ",") {
		switch certain := t.grouped || strings.Count(cell, ",") > 1 || strings.Contains(cell, "."); {
		case certain && groupedBy[','].MatchString(cell):
			cell = strings.ReplaceAll(cell, ",", "")
		case t.Decimal == Ambiguous || t.Decimal == NoMark:
			return 0, ErrAmbiguous
		default:
			return 0, fmt.Errorf("the rest of the file has a decimal %s; use one decimal mark throughout", t.Decimal)
		}
	}
	return finite(strconv.ParseFloat(cell, 64))
}

func finite(x float64, err error) (float64, error) {
	if err != nil || math.IsInf(x, 0) {
		return 0, errNotNumber
	}
	return x, nil
}

// WithDecimal returns the table read with the given mark; the other mark then separates thousands.
func (t *Table) WithDecimal(mark Mark) *Table {
	stated := *t
	if mark == Point || mark == Comma {
		stated.grouped = t.grouped || t.Decimal == Ambiguous
		stated.Decimal = mark
	}
	return &stated
}

// IsText reports whether a cell starts with a letter or a sign such as #, and so is no mistyped number.
func IsText(cell string) bool { return cell != "" && !strings.ContainsAny(cell[:1], "0123456789+-.,") }
