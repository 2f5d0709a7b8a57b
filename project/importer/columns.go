package importer

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"crucis/core/phrase"
	"crucis/project/importer/format"
	"crucis/project/importer/table"
)

// Column is a column of a table, or a variable of any other file.
type Column struct {
	table.Column
	Rows int // 0 for a table's, which are not counted until they are read
	// Cells holds its first values as they are written, and head as numbers, with NaN for anything else.
	Cells []string
	head  []float64
	key   string // its name in lower case, without punctuation
}

const headRows = 50

func (f *File) describeTable() {
	t := f.table
	for i, c := range t.Columns {
		column := Column{Column: c}
		for _, cells := range t.Preview {
			x, _ := t.Number(table.Cell(cells, i))
			column.Cells, column.head = append(column.Cells, strings.Clone(table.Cell(cells, i))), append(column.head, x)
		}
		f.Columns = append(f.Columns, column)
	}
	f.indexColumns()
	f.Guess = f.guessTable()
}

func (f *File) describeVariables() {
	for _, v := range f.contents.Variables {
		c := Column{Rows: v.Rows(), head: slices.Clone(v.Numbers[:min(len(v.Numbers), headRows)]), Cells: slices.Clone(v.Names[:min(len(v.Names), headRows)])}
		c.Name, c.Numeric, c.Empty = v.Name, v.Names == nil, v.Names == nil && !slices.ContainsFunc(v.Numbers, format.Finite)
		for _, x := range c.head {
			c.Cells = append(c.Cells, phrase.Exact(x))
		}
		f.Columns = append(f.Columns, c)
	}
	f.indexColumns()
	f.Guess = f.guessVariables()
}

// Names returns the names of the columns.
func (f *File) Names() []string { return f.where(func(*Column) bool { return true }) }

func (f *File) indexColumns() {
	f.places = map[string]int{}
	for i, c := range slices.Backward(f.Columns) {
		f.places[strings.ToLower(c.Name)], f.Columns[i].key = i, strings.Join(words(c.Name), "")
	}
	for i, c := range slices.Backward(f.Columns) {
		f.places[c.Name] = i
	}
}

// find returns the index of the named column, in any letter case, or −1.
func (f *File) find(name string) int {
	for _, key := range []string{name, strings.ToLower(strings.TrimSpace(name))} {
		if i, found := f.places[key]; found && name != "" {
			return i
		}
	}
	return -1
}

// column returns the named column, or an empty one.
func (f *File) column(name string) *Column {
	if i := f.find(name); i >= 0 {
		return &f.Columns[i]
	}
	return &Column{}
}

// where names the columns that pass a test.
func (f *File) where(test func(*Column) bool) (names []string) {
	for i := range f.Columns {
		if test(&f.Columns[i]) {
			names = append(names, f.Columns[i].Name)
		}
	}
	return names
}

// called returns the column whose whole name is the earliest of these, whatever its case and punctuation, or "".
func (f *File) called(names ...string) string {
	for _, name := range names {
		if found := f.where(func(c *Column) bool { return c.key == name }); found != nil {
			return found[0]
		}
	}
	return ""
}

// firstSole returns the first of the lists to hold exactly one name, unless an earlier one holds several.
func firstSole(lists ...[]string) string {
	for _, names := range lists {
		if len(names) == 1 {
			return names[0]
		} else if len(names) > 1 {
			break
		}
	}
	return ""
}

var camelCase = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// words splits a name into lower-case words.
func words(name string) []string {
	name = strings.ToLower(camelCase.ReplaceAllString(name, "$1 $2"))
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func mentions(name string, wanted ...string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(wanted, word) })
}

// leaf drops the structs that a variable lies in.
func leaf(name string) string { return name[strings.LastIndexAny(name, "./")+1:] }

func (c *Column) measured() bool { return c.Numeric && !c.Counter }

func (c *Column) namesTime() bool {
	return (c.Numeric || c.Empty) && (mentions(c.Name, "time", "times", "timestamp", "timestamps", "systemtimestamp", "computertimestamp", "zeit", "temps", "tiempo") ||
		isUnit(strings.ToLower(c.Name)))
}

func (c *Column) numbers() []float64 { return slices.DeleteFunc(slices.Clone(c.head), math.IsNaN) }

// runsOneWay reports whether the column's first numbers only rise or only fall, as times do.
func (c *Column) runsOneWay() bool {
	return slices.IsSorted(c.numbers()) || slices.IsSortedFunc(c.numbers(), func(a, b float64) int { return cmp.Compare(b, a) })
}

// even reports whether its first numbers are evenly spaced, as the times of samples are.
func (c *Column) even() bool {
	var steps []float64
	for i, numbers := 1, c.numbers(); i < len(numbers); i++ {
		steps = append(steps, math.Abs(numbers[i]-numbers[i-1]))
	}
	slices.Sort(steps)
	return len(steps) > 0 && steps[len(steps)*3/4] < 1.5*steps[len(steps)/4]
}

// isCode reports whether numbers are whole and often repeat.
func isCode(numbers []float64) bool {
	const mostCodes = 100
	seen := map[float64]bool{}
	for _, x := range numbers {
		if math.IsNaN(x) {
			continue
		} else if seen[x] = true; x != math.Round(x) || len(seen) > mostCodes {
			return false
		}
	}
	return len(seen) > 0 && 2*len(seen) <= len(numbers)
}

var numbered = regexp.MustCompile(`^(.*?)(\d{1,5})\)?$`)

// Series returns, in order of their numbers, the columns that are numbered like the named one: "photometry.1", "photometry.2" and so on.
func (f *File) Series(name string) []string {
	match := numbered.FindStringSubmatch(name)
	if match == nil {
		return nil
	}
	names := f.where(func(c *Column) bool {
		rest, found := strings.CutPrefix(strings.ToLower(c.Name), strings.ToLower(match[1]))
		rest = strings.TrimSuffix(rest, ")")
		return found && (c.Numeric || c.Empty) && rest != "" && strings.Trim(rest, "0123456789") == ""
	})
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(strings.ToLower(a), strings.ToLower(b)))
	})
	return names
}
