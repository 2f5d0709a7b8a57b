package form

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"
)

// Ask shows a dialog with buttons, each of which closes it first. Escape presses the first, and Enter the last.
func Ask(window fyne.Window, title string, content fyne.CanvasObject, size fyne.Size, buttons ...*widget.Button) {
	question, objects := dialog.NewCustomWithoutButtons(title, content, window), make([]fyne.CanvasObject, len(buttons))
	for i, button := range buttons {
		then := button.OnTapped
		objects[i], button.OnTapped = button, func() {
			if question.Hide(); then != nil {
				then()
			}
		}
	}
	question.SetButtons(objects)
	Show(window, question, size, buttons[len(buttons)-1].OnTapped)
}

// Show shows a dialog, no larger than the window, that Escape closes. Enter calls accept.
func Show(window fyne.Window, question *dialog.CustomDialog, size fyne.Size, accept func()) {
	canvas := window.Canvas()
	earlier := canvas.OnTypedKey()
	canvas.SetOnTypedKey(func(key *fyne.KeyEvent) {
		switch key.Name {
		case fyne.KeyEscape:
			question.Hide()
		case fyne.KeyReturn, fyne.KeyEnter:
			accept()
		}
	})
	question.SetOnClosed(func() { canvas.SetOnTypedKey(earlier) })
	question.Resize(size.Min(canvas.Size().SubtractWidthHeight(40, 40)))
	question.Show()
}

// passOn gives the window a key that a control has no use for, and reports whether it did.
func passOn(control fyne.CanvasObject, key *fyne.KeyEvent) bool {
	canvas := fyne.CurrentApp().Driver().CanvasForObject(control)
	unused := (key.Name == fyne.KeyEscape || key.Name == fyne.KeyF1) && canvas != nil && canvas.OnTypedKey() != nil
	if unused {
		canvas.OnTypedKey()(key)
	}
	return unused
}

// reveal scrolls a control that the Tab key has reached into view.
func reveal(control fyne.CanvasObject) {
	driver := fyne.CurrentApp().Driver()
	var holds func(fyne.CanvasObject) bool
	holds = func(object fyne.CanvasObject) bool {
		switch parent := object.(type) {
		case *fyne.Container:
			return slices.ContainsFunc(parent.Objects, holds)
		case *container.AppTabs:
			return holds(parent.Selected().Content)
		case *container.Scroll:
			found := holds(parent.Content)
			if found {
				const label = 24 // room above and below
				top := driver.AbsolutePositionForObject(control).Y - driver.AbsolutePositionForObject(parent.Content).Y
				if bottom := top + control.Size().Height - parent.Size().Height; top < parent.Offset.Y || bottom > parent.Offset.Y {
					parent.ScrollToOffset(fyne.NewPos(parent.Offset.X, max(0, min(top-label, max(parent.Offset.Y, bottom+label)))))
				}
			}
			return found
		}
		return object == control
	}
	if canvas := driver.CanvasForObject(control); canvas != nil {
		holds(canvas.Content())
	}
}
