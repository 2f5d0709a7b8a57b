// Crucis shows what rival theories of dopamine predict for a conditioning
// experiment, and lays those predictions over a lab's recordings.
package main

import (
	"context"
	"embed"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"fyne.io/fyne/v2/app"

	"crucis/gui"
	_ "crucis/gui/locale"
	"crucis/project/batch"
)

//go:embed README.md docs
var manual embed.FS

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := batch.Main(ctx, os.Args[1:], batch.Console{Out: os.Stdout, Err: os.Stderr, Window: func(path string) error {
		stop() // the window handles signals itself
		return window(path)
	}})
	stop()
	os.Exit(status)
}

func window(path string) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display to open the window on; crucis --help lists what works without one")
	}
	app.SetMetadata(gui.Metadata())
	return gui.Open(app.New(), path, manual).Run()
}
