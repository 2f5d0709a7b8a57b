package format

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	medPCLabelled = regexp.MustCompile(`(?m)^Start Date: *\d+/\d+/\d+`)
	// The unlabelled layout starts with two dates, a number a line, and has a marker on its 19th line.
	medPCUnlabelled = regexp.MustCompile(`^\s*(\d{1,4}\s*\n){6}(.*\n){12}\s*0?\.\d\s*\n`)
)

// IsMedPC reports whether text begins as a Med-PC data file.
func IsMedPC(head string) bool {
	return medPCLabelled.MatchString(head) && strings.Contains(head, "Subject:") || medPCUnlabelled.MatchString(head)
}

// ReadMedPC returns each session of a file. Its arrays are variables, since neither their meaning nor their unit is stored.
func ReadMedPC(text string) (sessions []*Contents, err error) {
	lines := strings.Split(text, "\n")
	if medPCLabelled.MatchString(text) {
		sessions, err = readLabelled(lines)
	} else {
		sessions, err = readUnlabelled(lines)
	}
	for i, c := range sessions {
		c.Sheet = strconv.Itoa(i + 1)
		for k := range c.Variables {
			c.trim(&c.Variables[k])
		}
	}
	return sessions, err
}

func medPCError(line int, text string, what string) error {
	return fmt.Errorf("line %d, %.40q, is not %s; the file is damaged, so copy it again", line+1, strings.TrimSpace(text), what)
}

func readLabelled(lines []string) ([]*Contents, error) {
	var sessions []*Contents
	var header map[string]string
	var array *Variable
	for number, line := range lines {
		key, value, found := strings.Cut(strings.TrimSpace(line), ":")
		if value = strings.TrimSpace(value); key == "Start Date" {
			sessions, header, array = append(sessions, &Contents{Format: MedPC}), map[string]string{}, nil
		}
		if sessions == nil || key == "" || key[0] == '\\' { // a backslash starts a comment
			continue
		}
		c := sessions[len(sessions)-1]
		_, notIndex := strconv.Atoi(key)
		switch {
		case number == len(lines)-1 && array != nil && !wholeMedPCRow.MatchString(line):
			c.note("it breaks off within its last line, %.40q, which is left out", strings.TrimSpace(line))
		case !found && array != nil:
			return nil, medPCError(number, line, "a row of an array")
		case notIndex == nil && array != nil:
			for word := range strings.FieldsSeq(value) {
				x, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
				if err != nil || !Finite(x) {
					return nil, medPCError(number, line, "a row of numbers")
				}
				array.Numbers = append(array.Numbers, x)
			}
		case len(key) == 1 && value == "":
			c.Variables = append(c.Variables, Variable{Name: key})
			array = &c.Variables[len(c.Variables)-1]
		case len(key) > 1:
			header[key], array = value, nil
			c.Animal, c.Group, c.Program = header["Subject"], header["Group"], header["MSN"]
			c.setTimes(header["Start Date"]+" "+header["Start Time"], header["End Date"]+" "+header["End Time"])
		}
	}
	return sessions, nil
}

var wholeMedPCRow = regexp.MustCompile(`[.,]\d{3}\s*$`)

func (c *Contents) setTimes(start, end string) {
	parse := func(text string) (t time.Time) {
		for _, layout := range []string{"1/2/06 15:4:5", "1/2/2006 15:4:5"} {
			if t.IsZero() {
				t, _ = time.Parse(layout, text)
			}
		}
		return t
	}
	if c.Start = parse(start); !c.Start.IsZero() && parse(end).After(c.Start) {
		c.Seconds = parse(end).Sub(c.Start).Seconds()
	}
}

// readUnlabelled reads a value a line: a header, the marker .3, the lengths of A to Z, and their values.
func readUnlabelled(lines []string) ([]*Contents, error) {
	const marker, letters = 18, 26
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	var sessions []*Contents
	for at := 0; ; {
		for at < len(lines) && (lines[at] == "" || lines[at][0] == '\\') {
			at++
		}
		if at == len(lines) {
			return sessions, nil
		}
		h := lines[at:]
		if len(h) <= marker+letters {
			return nil, errors.New("it breaks off within a session's header; copy the file again")
		} else if strings.TrimPrefix(h[marker], "0") != ".3" {
			return nil, fmt.Errorf("line %d has %.20q where Crucis knows only Med-PC's format marker .3; export the data with its labels", at+marker+1, h[marker])
		}
		c := &Contents{Format: MedPC, Program: "unlabelled " + h[7], Labels: Labels{Animal: h[6], Group: h[8]}}
		c.setTimes(strings.Join(h[:3], "/")+" "+strings.Join(h[10:13], ":"), strings.Join(h[3:6], "/")+" "+strings.Join(h[13:16], ":"))
		lengths := at + marker + 1
		at = lengths + letters
		for k := range letters {
			n, err := strconv.Atoi(lines[lengths+k])
			if err != nil || n < 0 {
				return nil, medPCError(lengths+k, lines[lengths+k], "an array's length")
			} else if n > len(lines)-at {
				return nil, fmt.Errorf("it breaks off within array %c; copy the file again", 'A'+k)
			}
			v := Variable{Name: string(rune('A' + k)), Numbers: make([]float64, n)}
			for i := range n {
				if v.Numbers[i], err = strconv.ParseFloat(lines[at+i], 64); err != nil || !Finite(v.Numbers[i]) {
					return nil, medPCError(at+i, lines[at+i], "a number")
				}
			}
			if at += n; n > 1 {
				c.Variables = append(c.Variables, v)
			}
		}
		sessions = append(sessions, c)
	}
}

// trim cuts an array at Med-PC's seal. In one that rises, as times do, it blanks the zeros of the unused end and a negative tag at the start.
func (c *Contents) trim(v *Variable) {
	const seal = -987.987
	if end := slices.Index(v.Numbers, seal); end >= 0 {
		v.Numbers = v.Numbers[:end]
	}
	end := len(v.Numbers)
	for end > 0 && v.Numbers[end-1] == 0 {
		end--
	}
	if end < 2 || !RisesInWholes(v.Numbers[:end]) || v.Numbers[end-1] <= v.Numbers[0] {
		return
	}
	if v.Numbers[0] < 0 {
		c.note("array %s starts with the tag %g, which is not a time", v.Name, v.Numbers[0])
		v.Numbers[0] = math.NaN()
	}
	for i := end; i < len(v.Numbers); i++ {
		v.Numbers[i] = math.NaN()
	}
}

// RisesInWholes reports whether the whole parts of the numbers never fall. Missing ones are passed over.
func RisesInWholes(numbers []float64) bool {
	latest := math.Inf(-1)
	for _, x := range numbers {
		if math.Floor(x) < latest {
			return false
		} else if !math.IsNaN(x) {
			latest = math.Floor(x)
		}
	}
	return true
}
