package format

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	pyControlOld   = regexp.MustCompile(`(?m)^I (Experiment name|Task name|Subject ID)\s*:`)
	pyControlNew   = regexp.MustCompile(`^time\ttype\tsubtype\tcontent\s`)
	pyControlNames = regexp.MustCompile(`['"]([^'"]+)['"]\s*:\s*(\d+)`)
)

// IsPyControl reports whether text begins as a pyControl log of either layout.
func IsPyControl(head string) bool {
	return pyControlOld.MatchString(head) || pyControlNew.MatchString(head)
}

// ReadPyControl reads the states entered and the events of a log. What it printed, and its variables, are left out.
func ReadPyControl(text string) (*Contents, error) {
	r := &pyControlReader{Contents: Contents{Format: PyControl}, names: map[string]string{}}
	read, number := r.oldLine, 0
	if pyControlNew.MatchString(text) {
		read = r.newLine
	}
	for line := range strings.Lines(text) {
		number++
		if !strings.HasSuffix(line, "\n") && (strings.HasPrefix(line, "D") || strings.Contains(line, "\t")) {
			r.note("it breaks off within its last line, %.40q, which is left out", line)
		} else if err := read(strings.TrimRight(line, "\r\n")); err != nil {
			return nil, fmt.Errorf("line %d, %.40q: %w; the log is damaged, so mend that line or copy the file again", number, strings.TrimSpace(line), err)
		}
	}
	if r.Events = r.found.Events; r.Events == nil {
		return nil, errors.New("the pyControl log has no events")
	}
	if r.printed > 0 {
		r.note("%d printed lines are not read", r.printed)
	}
	return &r.Contents, r.found.Err
}

type pyControlReader struct {
	Contents
	found   Gatherer
	names   map[string]string // by number; states and events share one numbering
	printed int
}

func (r *pyControlReader) add(name, time string, perSecond float64) error {
	t, err := strconv.ParseFloat(time, 64)
	if err != nil || !Finite(t) || name == "" {
		return errors.New("it is not a time and a known state or event")
	}
	r.found.Add(name, t/perSecond)
	return nil
}

func (r *pyControlReader) oldLine(line string) error {
	switch kind, rest, _ := strings.Cut(line, " "); kind {
	case "I":
		switch key, value, _ := strings.Cut(rest, ":"); strings.TrimSpace(key) {
		case "Subject ID":
			r.Animal = strings.TrimSpace(value)
		case "Start date":
			r.Start, _ = time.Parse("2006/01/02 15:04:05", strings.TrimSpace(value))
		}
	case "S", "E":
		for _, pair := range pyControlNames.FindAllStringSubmatch(rest, -1) {
			r.names[pair[2]] = pair[1]
		}
	case "D":
		milliseconds, code, _ := strings.Cut(strings.TrimSpace(rest), " ")
		return r.add(r.names[code], milliseconds, 1000)
	case "P":
		r.printed++
	}
	return nil
}

func (r *pyControlReader) newLine(line string) error {
	cells := append(strings.SplitN(line, "\t", 4), "", "", "")
	switch content := strings.TrimSpace(cells[3]); cmp.Or(map[string]string{"info": cells[2]}[cells[1]], cells[1]) {
	case "subject_id":
		r.Animal = content
	case "start_time":
		r.Start, _ = time.Parse("2006-01-02T15:04:05", content)
	case "state", "event":
		return r.add(content, cells[0], 1)
	case "print":
		r.printed++
	}
	return nil
}
