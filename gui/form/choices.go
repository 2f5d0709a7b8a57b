package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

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

// FocusGained implements fyne.Focusable.
func (s *Select) FocusGained() {
	s.Select.FocusGained()
	reveal(s)
}

// TypedKey implements fyne.Focusable.
func (s *Select) TypedKey(key *fyne.KeyEvent) {
	if !passOn(s, key) {
		s.Select.TypedKey(key)
	}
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
