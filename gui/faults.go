package gui

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"fyne.io/fyne/v2"

	"crucis/core/parallel"
	"crucis/gui/picker"
	"crucis/project"
	"crucis/project/export"
)

// toldKey remembers how much of the log the user has been told of.
const toldKey = "told"

const sendLog = "Your finished edits are saved. Help › Save the error log gives you a file to send to whoever maintains Crucis; it holds none of your data."

func logPath() string {
	return filepath.Join(fyne.CurrentApp().Storage().RootURI().Path(), "errors.log")
}

// appendToLog does nothing where the log cannot be written, since a message is shown in any case.
func appendToLog(write func(*os.File)) (size int) {
	_ = os.MkdirAll(filepath.Dir(logPath()), 0o750)
	file, err := os.OpenFile(logPath(), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return 0
	}
	write(file)
	end, _ := file.Seek(0, io.SeekEnd)
	_ = file.Close()
	return int(end)
}

// watchForCrashes sends any that ends the program to the log, and reports whether the last run left one there.
func (w *Window) watchForCrashes() (crashed bool) {
	size := appendToLog(func(file *os.File) { _ = debug.SetCrashOutput(file, debug.CrashOptions{}) })
	crashed = size > w.preferences.Int(toldKey)
	w.preferences.SetInt(toldKey, size)
	return crashed
}

// logged writes a fault of the program to the log, and says so in the error. Any other error stays as it is.
func logged(err error) error {
	fault, ours := errors.AsType[*parallel.Panic](err)
	if !ours {
		return err
	}
	fyne.CurrentApp().Preferences().SetInt(toldKey, appendToLog(func(file *os.File) {
		_, _ = fmt.Fprintf(file, "%s: %s\n%s\n", time.Now().Format(time.RFC3339), fault.Cause, fault.Stack)
	}))
	return fmt.Errorf("%w. %s", err, sendLog)
}

func (w *Window) saveLog() {
	text, _ := os.ReadFile(logPath()) // no log is an empty one
	if len(text) == 0 {
		w.tell("The error log", "It is empty: Crucis has met no fault of its own on this computer.")
		return
	}
	picker.Show(w, picker.Request{
		Title: "Save the error log", Action: "Save", Name: "Crucis errors", Endings: []string{".txt"},
		Chosen: func(paths []string) {
			w.write(paths[0], func(path string) error {
				return export.File(path, func(to io.Writer) error {
					_, err := fmt.Fprintf(to, "Crucis %s on %s/%s, built with %s\n\n%s", project.Version, runtime.GOOS, runtime.GOARCH, runtime.Version(), text)
					return err
				})
			})
		},
	})
}
