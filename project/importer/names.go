package importer

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// baseName is a file's name without its ending, and with any sheet's.
func baseName(path string) string {
	path, sheet := splitSheet(path)
	return strings.TrimSuffix(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+"-"+sheet, "-")
}

var roleWords = regexp.MustCompile(`(?i)(^|[-_ .]+)(signals?|events?|dff|photometry|behaviou?r|traces?|timestamps|ttl|spikes)($|[-_ .]+)`)

// Stem returns a file's name, with any sheet's, without its ending and without words such as
// "signal" and "events". Files of one recording share it, and it names the animal.
func Stem(path string) string {
	if stem := strings.Trim(roleWords.ReplaceAllString(baseName(path), "-"), "-_ ."); stem != "" {
		return stem
	}
	if folder := filepath.Base(filepath.Dir(path)); folder != "." && folder != string(filepath.Separator) {
		return folder
	}
	return "animal"
}

var sessionWords = regexp.MustCompile(`(?i)(?:^|[-_ .]+)(?:(?:day|ses|sess|session)[-_ ]?(\d+)|(20\d\d-?[01]\d-?[0-3]\d(?:[-_T ]\d\d[-_.]?\d\d(?:[-_.]?\d\d)?)?))($|[-_ .])`)

// splitStem takes a day's number or a date out of a stem, so that an animal's sessions are not counted as animals.
func splitStem(stem, path string) (animal, session string) {
	found := sessionWords.FindStringSubmatch(stem)
	if found == nil {
		return stem, ""
	}
	return cmp.Or(strings.Trim(strings.Replace(stem, found[0], found[3], 1), "-_ ."), namePart(path, "folder 1"), "animal"), found[1] + found[2]
}

// Naming takes labels from a file's name and folders. Each is the key of a NamePart, or empty for what the file itself says.
type Naming struct {
	Animal  string `yaml:"animal,omitempty"`
	Group   string `yaml:"group,omitempty"`
	Session string `yaml:"session,omitempty"`
}

// NamePart is a piece of a path that could be a label.
type NamePart struct{ Key, Text string }

// NameParts lists a file's whole name, its words between underscores and spaces, its pieces between hyphens too, and its nearest folders.
func NameParts(path string) []NamePart {
	name := baseName(path)
	parts := []NamePart{{"name", name}}
	for _, cut := range [][2]string{{"word", "_ "}, {"piece", "_ -."}} {
		for i, text := range strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(cut[1], r) }) {
			parts = append(parts, NamePart{cut[0] + " " + strconv.Itoa(i+1), text})
		}
	}
	for up := 1; up <= 3; up++ {
		if path = filepath.Dir(path); path != filepath.Dir(path) {
			parts = append(parts, NamePart{"folder " + strconv.Itoa(up), filepath.Base(path)})
		}
	}
	return parts
}

// namePart returns the part with the given key, or "".
func namePart(path, key string) string {
	if key == "" {
		return ""
	}
	parts := append(NameParts(path), NamePart{Key: key})
	return parts[slices.IndexFunc(parts, func(p NamePart) bool { return p.Key == key })].Text
}

// entity returns a label of a BIDS name, such as the 01 of "sub-01_task-x".
func entity(path, key string) string {
	for word := range strings.SplitSeq(baseName(path), "_") {
		if label, found := strings.CutPrefix(word, key+"-"); found {
			return label
		}
	}
	return ""
}
