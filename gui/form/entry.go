package form

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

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

// FocusGained implements fyne.Focusable.
func (e *Entry) FocusGained() {
	e.Entry.FocusGained()
	reveal(e)
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if !passOn(e, key) {
		e.Entry.TypedKey(key)
	}
}

// AcceptsTab lets the Tab key leave an entry of several lines too.
func (e *Entry) AcceptsTab() bool { return false }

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
