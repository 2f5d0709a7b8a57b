package readout

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Picks chooses items by their numbers, counted from 1, in a list such as
// "1-10, 300-, last 50, every 5". Empty picks choose all.
type Picks string

// pick is one entry of Picks.
type pick struct{ from, to, last, every int }

var pickPattern = regexp.MustCompile(`^(?:(first|last|every)\s*(\d{1,9})|(\d{1,9})(\s*(?:[-–]|to)\s*(\d{1,9})?)?)$`)

func (p Picks) parse() ([]pick, error) {
	text := strings.ToLower(strings.TrimSpace(string(p)))
	if text == "" || text == "all" {
		return nil, nil
	}
	var picks []pick
	for _, entry := range strings.Split(strings.ReplaceAll(text, ";", ","), ",") {
		entry = strings.TrimSpace(entry)
		match := pickPattern.FindStringSubmatch(entry)
		if match == nil {
			return nil, fmt.Errorf("%q does not pick trials; write, for example, 5, 1-10, 300-, last 50 or every 5", entry)
		}
		n, _ := strconv.Atoi(match[2] + match[3])
		next := pick{from: 1, to: math.MaxInt, last: math.MaxInt, every: 1}
		switch {
		case match[1] == "first":
			next.to = n
		case match[1] == "last":
			next.last = n
		case match[1] == "every":
			next.every = n
		case match[4] == "":
			next.from, next.to = n, n
		default:
			if next.from = n; match[5] != "" {
				next.to, _ = strconv.Atoi(match[5])
			}
		}
		if n < 1 || match[5] != "" && match[5][0] == '0' || next.to < next.from {
			return nil, fmt.Errorf("%q picks nothing; count upward from 1, with no thousands separators", entry)
		}
		picks = append(picks, next)
	}
	return picks, nil
}

// Check reports whether p can be read.
func (p Picks) Check() error {
	_, err := p.parse()
	return err
}

// Among returns whether each of n items is chosen. Picks that cannot be read choose none.
func (p Picks) Among(n int) []bool {
	chosen := make([]bool, n)
	picks, err := p.parse()
	if picks == nil && err == nil {
		picks = []pick{{from: 1, to: n, last: n, every: 1}}
	}
	for _, k := range picks {
		for number := max(k.from, k.every, n-min(n, k.last)+1); number <= min(n, k.to); number += k.every {
			chosen[number-1] = true
		}
	}
	return chosen
}

// CountsBack reports whether p needs to know how many items there will be.
func (p Picks) CountsBack() bool { return strings.Contains(strings.ToLower(string(p)), "last") }
