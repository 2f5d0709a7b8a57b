// Package form builds labelled fields that edit values in place, and marks a wrong entry where it is.
package form

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
)

// Widths of fields.
const (
	Narrow = 64
	Medium = 130
	Wide   = 200
)

// Form makes fields and reports their changes.
type Form struct {
	// Changed is told the label of a field whose value has just been set.
	Changed func(label string)
	// Settled is called when a change is complete: at once for a choice, and on leaving an entry.
	Settled func()

	fields map[any]*Field
	marked *Field
}

// Field is a control under its label.
type Field struct {
	*fyne.Container
	Entry   *Entry // nil unless it is typed in
	choice  *Select
	outline *Ground
	problem *Text // shared with its row
	unread  bool  // what is typed is no value
}

// Forget drops the form's knowledge of its fields, before they are built anew.
func (f *Form) Forget() { f.fields, f.marked = nil, nil }

func (f *Form) field(label string, key any, width float32, control fyne.CanvasObject) *Field {
	field := &Field{outline: NewGround("", theme.ColorNameError), problem: Problem()}
	field.outline.Hide()
	field.Container = container.New(layout.NewCustomPaddedVBoxLayout(0), Sized(width, 0, container.NewStack(control, field.outline)))
	if label != "" {
		field.Objects = slices.Insert(field.Objects, 0, fyne.CanvasObject(Caption(label)))
	}
	f.Register(key, field)
	return field
}

// Register makes Mark find the field under a further key.
func (f *Form) Register(key any, field *Field) {
	if f.fields == nil {
		f.fields = map[any]*Field{}
	}
	f.fields[key] = field
}

// Row sets fields and other objects side by side, over a line for the fields' problems.
func Row(parts ...fyne.CanvasObject) *fyne.Container {
	problem, objects := Problem(), slices.Clone(parts)
	for i, part := range parts {
		if field, ok := part.(*Field); ok {
			field.problem, objects[i] = problem, field.Container
		}
	}
	return container.NewVBox(Flow(objects...), problem)
}

// Alone gives the field the whole width.
func (f *Field) Alone() *fyne.Container { return container.NewVBox(f.Container, f.problem) }

// Beside puts a label to the left of an unlabelled field, and other objects under them.
func (f *Field) Beside(label string, under ...fyne.CanvasObject) *fyne.Container {
	centred := container.NewVBox(layout.NewSpacer(), Paragraph(label), layout.NewSpacer())
	return container.New(layout.NewCustomPaddedVBoxLayout(0),
		append([]fyne.CanvasObject{container.NewBorder(nil, nil, nil, f.Container, centred), f.problem}, under...)...)
}

// Labelled is Beside for an entry, whose changes are then reported under the label.
func (f *Field) Labelled(label string) *fyne.Container {
	f.Entry.Label = label
	return f.Beside(label)
}

// Flag marks the field with an error, or clears it.
func (f *Field) Flag(err error) {
	if err != nil {
		f.problem.Set(phrase.Sentence(err))
		f.outline.Show()
	} else if f.outline.Visible() {
		f.problem.Set("")
		f.outline.Hide()
	}
}

// Mark flags the field that edits key, clearing the previous mark, and reports whether there is such a field.
func (f *Form) Mark(key any, err error) bool {
	if f.marked != nil && !f.marked.unread {
		f.marked.Flag(nil)
	}
	if f.marked = f.fields[key]; err == nil || key == nil {
		f.marked = nil
	}
	if f.marked != nil && !f.marked.unread {
		f.marked.Flag(err)
	}
	return f.marked != nil
}

// Set reports a complete change made by something other than a field.
func (f *Form) Set(label string) {
	f.Changed(label)
	f.settle()
}

func (f *Form) settle() {
	if f.Settled != nil {
		f.Settled()
	}
}

// Entry is a line to type in.
type Entry struct {
	widget.Entry
	Label   string
	settled string // the text when it was last left
	left    func()
	silent  bool
}

// NewEntry returns an entry that belongs to no form.
func NewEntry(label, text string) *Entry {
	e := &Entry{Label: label, settled: text}
	e.Text, e.Wrapping = text, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	if e.left != nil {
		e.left()
	}
}

// Edited reports whether there is typing that the entry's own undo should take back.
func (e *Entry) Edited() bool { return e.Text != e.settled }

// Display shows a value that was set by other means.
func (f *Field) Display(text string) {
	f.Entry.silent, f.Entry.settled, f.unread = true, text, false
	f.Entry.SetText(text)
	f.Entry.silent = false
	f.Flag(nil)
}

// Typed returns a field whose text is read by set. While set refuses the text,
// the value goes back to what it was before the typing began.
func (f *Form) Typed(label string, key any, width float32, text string, set func(string) error) *Field {
	entry := NewEntry(label, text)
	field := f.field(label, key, width, entry)
	field.Entry = entry
	if width <= Narrow+26 {
		entry.Wrapping, entry.Scroll = fyne.TextWrapOff, fyne.ScrollNone // or it would swallow the wheel
	}
	entry.OnChanged = func(text string) {
		if entry.silent {
			return
		}
		err := set(strings.TrimSpace(text))
		if field.unread = err != nil; field.unread {
			_ = set(strings.TrimSpace(entry.settled)) // it was accepted before
		}
		field.Flag(err)
		f.Changed(entry.Label)
	}
	entry.left = func() {
		if !field.unread {
			entry.settled = entry.Text
		}
		f.settle()
	}
	entry.OnSubmitted = func(string) { entry.left() }
	return field
}

// Text edits a string.
func (f *Form) Text(label string, value *string, width float32) *Field {
	return f.Typed(label, value, width, *value, func(text string) error {
		*value = text
		return nil
	})
}

// Name edits a name that other things refer to, so it changes only when the typing is complete.
// taken, unless nil, lists the names in use; then, unless nil, runs after the change is reported.
func (f *Form) Name(label string, value *string, width float32, taken func() []string, then func()) *Field {
	field := f.Typed(label, value, width, *value, func(text string) error {
		if text == "" {
			return errors.New("give it a name")
		} else if text != *value && taken != nil && slices.Contains(taken(), text) {
			return errors.New("that name is taken; choose another")
		}
		return nil
	})
	left := field.Entry.left
	field.Entry.left = func() {
		if name := strings.TrimSpace(field.Entry.Text); !field.unread && name != *value {
			*value = name
			if f.Changed(label); then != nil {
				then()
			}
		}
		left()
	}
	return field
}

// Prose edits a few lines of text.
func (f *Form) Prose(label string, value *string) *Field { return f.Text(label, value, Wide).Lines() }

// Lines gives an entry several.
func (f *Field) Lines() *Field {
	f.Entry.MultiLine, f.Entry.Wrapping, f.Entry.OnSubmitted = true, fyne.TextWrapWord, nil
	return f
}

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

// Option is a value of a choice, and the words shown for it.
type Option struct{ Value, Label string }

// Options offers names as they are, after an empty value with the given label if that is not empty.
func Options(none string, names ...string) []Option {
	var options []Option
	if none != "" {
		options = append(options, Option{"", none})
	}
	for _, name := range names {
		options = append(options, Option{name, name})
	}
	return options
}

// Select is a choice that knows its label.
type Select struct {
	widget.Select
	Label string
}

// Pick returns a choice that belongs to no form; chosen hears of each change.
func Pick(label, value string, width float32, options []Option, chosen func(string)) *Field {
	return (&Form{}).pick(label, nil, value, width, options, chosen)
}

func (f *Form) pick(label string, key any, value string, width float32, options []Option, chosen func(string)) *Field {
	s := &Select{Label: label}
	s.PlaceHolder = "Choose…"
	for _, o := range options {
		if s.Options = append(s.Options, o.Label); o.Value == value {
			s.Selected = o.Label
		}
	}
	if s.Selected == "" && value != "" {
		s.PlaceHolder = value + " (gone)"
	}
	s.OnChanged = func(string) { chosen(options[s.SelectedIndex()].Value) }
	s.ExtendBaseWidget(s)
	field := f.field(label, key, width, s)
	field.choice = s
	return field
}

// Choice edits a string from a list. then, unless nil, runs before the change is reported.
func (f *Form) Choice(label string, value *string, width float32, options []Option, then func()) *Field {
	return f.pick(label, value, *value, width, options, func(chosen string) {
		if *value = chosen; then != nil {
			then()
		}
		f.Set(label)
	})
}

// Check edits a flag. then, unless nil, runs before the change is reported.
func (f *Form) Check(label string, value *bool, then func()) *Field {
	check := widget.NewCheck(label, nil)
	check.Checked, check.OnChanged = *value, func(checked bool) {
		if *value = checked; then != nil {
			then()
		}
		f.Set(label)
	}
	return f.field("", value, 0, check)
}
