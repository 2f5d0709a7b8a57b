package table

import (
	"slices"
	"strings"
)

// findSeparator picks the separator under which most rows have several cells with
// a number among them, and then most cells are numbers. Commas come late in a
// tie, since they may be decimal marks.
func findSeparator(text []byte) (rune, []row) {
	best, bestRows, bestScore := ';', []row(nil), -1.0
	for _, separator := range []rune{'\t', ';', '|', ',', ' '} {
		rows := sample(text, separator)
		split, score := 0, 0.0
		for _, r := range rows {
			found := 0
			for _, cell := range r.cells {
				if looksNumeric(cell) {
					found++
				}
			}
			// Each row weighs the same, or a header would count against the separator that splits it.
			if score += float64(found) / float64(len(r.cells)*len(rows)); found > 0 && len(r.cells) > 1 {
				split++
			}
		}
		if 2*split >= len(rows) || split > 0 && separator != ' ' && separator != ',' {
			score += 2
			if separator == ' ' {
				score -= 0.4 // "cue 1" is a name, not two cells
			}
		}
		if separator == ',' && bestScore > 0 && bestScore < 2 && isOneColumn(bestRows, rows) {
			continue
		}
		if score > bestScore+0.02 {
			best, bestRows, bestScore = separator, rows, score
		}
	}
	return best, bestRows
}

// isOneColumn tells a single column with decimal commas from two columns of whole numbers, by its header.
func isOneColumn(unsplit, byComma []row) bool {
	for i, r := range unsplit {
		if looksNumeric(r.cells[0]) {
			return i > 0 && i <= len(byComma) && len(byComma[i-1].cells) == 1
		}
	}
	return false
}

// numericColumns judges by the rows from the first that holds a number, and of those the later half, past any titles.
func numericColumns(rows []row) []bool {
	first := slices.IndexFunc(rows, func(r row) bool { return slices.ContainsFunc(r.cells, looksNumeric) })
	if first < 0 {
		return nil
	}
	rows = rows[first:]
	var votes, early []int
	for k, r := range rows {
		for i, cell := range r.cells {
			if i == len(votes) {
				votes, early = append(votes, 0), append(early, 0)
			}
			tally := votes
			if k < (len(rows)-1)/2 {
				tally = early
			}
			if looksNumeric(cell) {
				tally[i]++
			} else if !Missing(cell) {
				tally[i]--
			}
		}
	}
	numeric := make([]bool, len(votes))
	for i := range votes {
		numeric[i] = votes[i] > 0 || votes[i] == 0 && early[i] > 0
	}
	return numeric
}

// isData reports whether a row has a number, and no text, in the numeric columns.
func isData(cells []string, numeric []bool) bool {
	found := false
	for i, isNumeric := range numeric {
		if cell := Cell(cells, i); isNumeric && looksNumeric(cell) {
			found = true
		} else if isNumeric && !Missing(cell) {
			return false
		}
	}
	return found
}

// findHeader returns the names of the columns, if there are any, and the first row of the body.
func findHeader(rows []row, numeric []bool) (header []string, first int) {
	data := func(i int) bool { return i < len(rows) && isData(rows[i].cells, numeric) }
	named := func(i int) bool {
		return i >= 0 && !data(i) && len(rows[i].cells) >= min(2, len(numeric)) &&
			slices.ContainsFunc(rows[i].cells, func(cell string) bool { return !Missing(cell) })
	}
	start := -1
	for i := range rows {
		if !data(i) {
			continue
		}
		// Rows of missing values may come between the header and the first numbers.
		top := i
		for top > 0 && !named(top-1) && len(rows[top-1].cells) > 1 && !data(top-1) {
			top--
		}
		for top > 1 && named(top-2) && onlyMissing(rows[top-1].cells, numeric) {
			top--
		}
		if named(top-1) && named(top-2) && spoilt(rows[top-2:], numeric) {
			top-- // so that the row is reported, and not taken for the header
		}
		if named(top - 1) {
			return headerOf(rows[:top], named(top-2)), top
		}
		if start < 0 {
			start = top
		}
		if data(i + 1) {
			break
		}
	}
	return nil, max(start, 0)
}

// headerOf returns the last of the rows, joined to the one above if it holds only that row's units.
func headerOf(rows []row, aboveIsNamed bool) []string {
	header := slices.Clone(rows[len(rows)-1].cells)
	if aboveIsNamed && slices.ContainsFunc(header, isTimeUnit) {
		if names := rows[len(rows)-2].cells; !slices.ContainsFunc(names, isTimeUnit) {
			header = withUnits(names, header)
		}
	}
	header[0] = strings.TrimSpace(strings.TrimPrefix(header[0], "#"))
	return header
}

// spoilt reports whether the second of the rows is data with a mistake in it, under the true header.
func spoilt(rows []row, numeric []bool) bool {
	if len(rows[0].cells) < len(rows[1].cells) || slices.ContainsFunc(rows[0].cells, looksNumeric) {
		return false
	}
	for i, isNumeric := range numeric {
		cell := Cell(rows[1].cells, i)
		if isNumeric && looksNumeric(cell) || !isNumeric && cell != "" && slices.ContainsFunc(rows[2:], func(r row) bool { return Cell(r.cells, i) == cell }) {
			return true
		}
	}
	return false
}

func onlyMissing(cells []string, numeric []bool) bool {
	for i, isNumeric := range numeric {
		if isNumeric && !Missing(Cell(cells, i)) {
			return false
		}
	}
	return true
}

func isTimeUnit(cell string) bool {
	return slices.Contains([]string{"s", "sec", "seconds", "ms", "msec", "min"}, strings.ToLower(strings.Trim(cell, "()[]")))
}

// withUnits joins a row of names and the row of units under it.
func withUnits(names, units []string) []string {
	header := slices.Clone(names)
	for i := range header {
		if unit := strings.Trim(Cell(units, i), "()[]"); unit != "" {
			header[i] += " (" + unit + ")"
		}
	}
	return header
}
