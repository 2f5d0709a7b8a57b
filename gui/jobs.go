package gui

import (
	"context"
	"errors"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/parallel"
	"crucis/gui/form"
)

// noticeable is how long work may take before the window says that it is going on.
const noticeable = 200 * time.Millisecond

// jobBar is the bottom of the window: the status line, and each running job with its progress and Stop.
type jobBar struct {
	content fyne.CanvasObject
	status  *form.Text
	rows    *fyne.Container
	running []*job
}

func newJobBar() *jobBar {
	b := &jobBar{status: form.Help("").Clipped(), rows: container.NewHBox()}
	b.content = form.Sized(0, 30, container.NewStack(form.NewGround(sidebarColour, ""),
		form.Border(widget.NewSeparator(), nil, nil, b.rows, form.Margin(4, b.status))))
	return b
}

// job is work in the background.
type job struct {
	cancel context.CancelFunc
	// dropped is set once nobody wants to hear of it any more.
	dropped  bool
	progress *widget.ProgressBar
	row      fyne.CanvasObject
	reported time.Time // used only by the work
}

// start runs work on another goroutine. When it ends, finish is called on
// Fyne's thread with its error, which is context.Canceled after Stop.
func (b *jobBar) start(title string, work func(context.Context, *job) error, finish func(error)) *job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{cancel: cancel, progress: widget.NewProgressBar()}
	b.running = append(b.running, j)
	appear := time.AfterFunc(noticeable, func() {
		j.post(func() {
			j.row = container.NewHBox(container.NewCenter(form.Caption(title)), form.Sized(150, 20, j.progress), form.Button("Stop", theme.MediaStopIcon(), cancel))
			b.rows.Add(j.row)
		})
	})
	go func() {
		var err error
		defer func() {
			appear.Stop()
			fyne.Do(func() {
				wanted := !j.dropped
				err = logged(err)
				if b.drop(j); wanted {
					finish(err)
				}
			})
		}()
		defer parallel.Recover(&err)
		err = work(ctx, j)
	}()
	return j
}

// drop stops a job, which may be nil or finished, and silences it.
func (b *jobBar) drop(j *job) {
	if j == nil || j.dropped {
		return
	}
	j.dropped = true
	j.cancel()
	if b.running = slices.DeleteFunc(b.running, func(other *job) bool { return other == j }); j.row != nil {
		b.rows.Remove(j.row)
	}
}

func (b *jobBar) stopAll() {
	for len(b.running) > 0 {
		b.drop(b.running[0])
	}
}

// post runs a function on Fyne's thread, unless the job has been dropped by then.
func (j *job) post(update func()) {
	fyne.Do(func() {
		if !j.dropped {
			update()
		}
	})
}

// advance moves the progress bar, a few times a second at most.
func (j *job) advance(done, total int) {
	if time.Since(j.reported) > noticeable {
		j.reported = time.Now()
		j.post(func() { j.progress.SetValue(float64(done) / float64(total)) })
	}
}

func stopped(err error) bool { return errors.Is(err, context.Canceled) }

// write saves a file in the background, and says so when it is done.
func (w *Window) write(path string, save func(path string) error) {
	w.writeWith(path, func(context.Context, *job) error { return save(path) })
}

// writeWith is write for a file that must first be computed.
func (w *Window) writeWith(path string, work func(context.Context, *job) error) {
	w.jobs.start("Writing", work, func(err error) {
		if !stopped(err) && w.report(err) {
			w.jobs.status.Set("Wrote " + path)
		}
	})
}
