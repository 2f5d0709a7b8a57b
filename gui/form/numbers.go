package form

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"crucis/core/phrase"
)

var thousands = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+$`)

// ParseNumber reads a number as it is typed anywhere, with a decimal point or comma.
func ParseNumber(text string) (float64, error) {
	text = strings.NewReplacer("−", "-", " ", "").Replace(text)
	if thousands.MatchString(text) {
		return 0, errors.New("that comma could mean decimals or thousands; leave it out, or use a point")
	}
	x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsInf(x, 0) || math.IsNaN(x) {
		return 0, errors.New("type a number, such as 2.5")
	}
	return x, nil
}

// ParseWhole reads a whole number, which may have thousands separators.
func ParseWhole(text string) (int, error) {
	if thousands.MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	n, err := strconv.Atoi(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		return 0, errors.New("type a whole number, such as 20")
	}
	return n, nil
}

// Number edits a number.
func (f *Form) Number(label string, value *float64) *Field {
	return f.Typed(label, value, Narrow, phrase.Exact(*value), func(text string) (err error) {
		*value, err = ParseNumber(text)
		return err
	})
}

// Optional edits a number of which 0 is shown as an empty field, with a word for what that means.
func (f *Form) Optional(label string, value *float64, empty string) *Field {
	text := ""
	if *value != 0 {
		text = phrase.Exact(*value)
	}
	field := f.Typed(label, value, Narrow+8, text, func(text string) (err error) {
		if *value = 0; text != "" {
			*value, err = ParseNumber(text)
		}
		return err
	})
	return field.Hint(empty)
}

// Hint sets the words shown while the field is empty.
func (f *Field) Hint(words string) *Field {
	f.Entry.PlaceHolder = words
	return f
}

// Whole edits a whole number within bounds.
func (f *Form) Whole(label string, value *int, least, most int) *Field {
	return f.Typed(label, value, Narrow, strconv.Itoa(*value), func(text string) (err error) {
		if *value, err = ParseWhole(text); err == nil && (*value < least || *value > most) {
			err = errors.New("must be from " + phrase.Whole(least) + " to " + phrase.Whole(most))
		}
		return err
	})
}

// Count edits a whole number up to a bound, of which 0 is shown as an empty field.
func (f *Form) Count(label string, value *int, most int) *Field {
	return f.Typed(label, value, Narrow, strings.TrimPrefix(strconv.Itoa(*value), "0"), func(text string) (err error) {
		if *value, err = ParseWhole(cmp.Or(text, "0")); err == nil && (*value < 0 || *value > most) {
			err = errors.New("must be from 1 to " + phrase.Whole(most))
		}
		return err
	})
}

// Of says what the field belongs to, where many have the same label. Its changes are reported under both.
func (f *Field) Of(owner string) *Field {
	if f.Entry != nil {
		f.Entry.Label = owner + ": " + f.Entry.Label
	} else if f.choice != nil {
		f.choice.Label = owner + ": " + f.choice.Label
	}
	return f
}

// Numbers edits a list of numbers, separated by spaces.
func (f *Form) Numbers(label string, values *[]float64) *Field {
	words := make([]string, len(*values))
	for i, x := range *values {
		words[i] = phrase.Exact(x)
	}
	return f.Typed(label, values, Wide-10, strings.Join(words, " "), func(text string) error {
		*values = nil
		for word := range strings.FieldsSeq(strings.ReplaceAll(text, ";", " ")) {
			x, err := ParseNumber(strings.TrimSuffix(word, ","))
			if err != nil {
				return errors.New("type numbers with spaces between them")
			}
			*values = append(*values, x)
		}
		return nil
	})
}
