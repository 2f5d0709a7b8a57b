// Package form builds labelled fields that edit values in place, and marks a wrong entry where it is.
package form

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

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
		append([]fyne.CanvasObject{Border(nil, nil, nil, f.Container, centred), f.problem}, under...)...)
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
