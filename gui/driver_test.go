package gui

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"crucis/gui/form"
	_ "crucis/gui/locale"
	"crucis/gui/plotview"
)

// A story runs in a process of its own, since a real window needs the main thread and opens only once.
const storyVariable = "CRUCIS_STORY"

// patience is how long the window may take over one step, on a slow and busy machine or under the race detector.
var patience = 2 * time.Minute

var stories = map[string]func(*user){}

func TestMain(m *testing.M) {
	story := stories[os.Getenv(storyVariable)]
	if story == nil {
		os.Exit(m.Run())
	}
	metadata := Metadata()
	metadata.Migrations = nil // so that Fyne complains of calls from the wrong thread
	app.SetMetadata(metadata)
	u := &user{window: Open(app.New(), "", os.DirFS(".."))}
	go func() {
		u.until("the window", func() bool {
			return exec.CommandContext(context.Background(), "xdotool", "search", "--name", "Crucis", "windowfocus").Run() == nil
		})
		story(u)
		fmt.Println("story told")
		u.key("ctrl+q")
	}()
	if err := u.window.Run(); err != nil {
		panic(err)
	}
}

// desk is a virtual screen and an empty home folder.
type desk struct {
	t             testing.TB
	home, display string
	scale         int
}

func newDesk(t testing.TB) *desk { return newScaledDesk(t, 1) }

// newScaledDesk has a screen of 1280 × 720 units, each so many pixels wide.
func newScaledDesk(t testing.TB, scale int) *desk {
	t.Helper()
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("the real window needs %s; make test installs it on Debian and Ubuntu", program)
		}
	}
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", 1280*scale, 720*scale), "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	output := must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	return &desk{t: t, scale: scale, home: t.TempDir(), display: ":" + strings.TrimSpace(must(bufio.NewReader(output).ReadString('\n')))}
}

// run launches the program, acts a story out in it, and returns what it printed.
func (d *desk) run(story string) (string, error) {
	ctx, cancel := context.WithTimeout(d.t.Context(), 20*time.Minute)
	defer cancel()
	program := exec.CommandContext(ctx, os.Args[0])
	program.Env = append(os.Environ(), storyVariable+"="+story, "DISPLAY="+d.display, "HOME="+d.home,
		"XDG_CONFIG_HOME="+filepath.Join(d.home, ".config"), fmt.Sprint("FYNE_SCALE=", d.scale), "FYNE_DISABLE_DPI_DETECTION=1")
	output, err := program.CombinedOutput()
	return string(output), err
}

// tell runs a story that must reach its end.
func (d *desk) tell(story string) string {
	d.t.Helper()
	text, err := d.run(story)
	if err != nil || !strings.Contains(text, "story told") || strings.Contains(text, "Error in Fyne call thread") {
		d.t.Fatalf("%s: %v\n%s", story, err, text)
	}
	return text
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// user works the real window with the mouse and keyboard, and finds things by the words on them.
type user struct{ window *Window }

func (u *user) fail(format string, args ...any) {
	u.look("failure-" + os.Getenv(storyVariable))
	fmt.Printf(format+"\n%s", append(args, debug.Stack())...)
	os.Exit(1)
}

func (u *user) until(what string, ready func() bool) {
	for deadline := time.Now().Add(patience); !ready(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.fail("gave up waiting for %s", what)
		}
	}
}

// look has ImageMagick save a screenshot in the folder that CRUCIS_SCREENSHOTS names, if it names one.
func (u *user) look(name string) {
	folder := os.Getenv("CRUCIS_SCREENSHOTS")
	if folder == "" {
		return
	}
	time.Sleep(500 * time.Millisecond)
	_ = exec.CommandContext(context.Background(), "import", "-window", "root", filepath.Join(folder, name+".png")).Run()
}

func (u *user) xdotool(args ...string) {
	if output, err := exec.CommandContext(context.Background(), "xdotool", args...).CombinedOutput(); err != nil {
		u.fail("xdotool %v: %v: %s", args, err, output)
	}
	u.catchUp()
}

// catchUp lets the window take its input and lay itself out: a few turns of its loop.
func (u *user) catchUp() {
	for range 3 {
		time.Sleep(25 * time.Millisecond)
		fyne.DoAndWait(func() {})
	}
}

func (u *user) key(keys ...string) { u.xdotool(append([]string{"key"}, keys...)...) }

// write types, or pastes what the keyboard has no keys for.
func (u *user) write(text string) {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		fyne.DoAndWait(func() { fyne.CurrentApp().Clipboard().SetContent(text) })
		u.key("ctrl+v")
	} else {
		u.xdotool("type", "--delay", "8", "--", text)
	}
}

// sighting is an object in the window, with its centre and the part of the window through which it can be seen.
type sighting struct {
	object      fyne.CanvasObject
	centre      fyne.Position
	left        float32
	top, bottom float32
}

func walk(object fyne.CanvasObject, view sighting, visit func(sighting)) {
	if !object.Visible() {
		return
	}
	corner := view.centre.Add(object.Position())
	here := view
	here.object, here.centre = object, corner.AddXY(object.Size().Width/2, object.Size().Height/2)
	if _, isCheck := object.(*widget.Check); isCheck {
		here.centre.X = corner.X + 30 // only its box and words take a click
	}
	visit(here)
	if _, scrolls := object.(*container.Scroll); scrolls && object.Size().Height > 150 {
		view.left, view.top, view.bottom = corner.X, corner.Y, corner.Y+object.Size().Height
	}
	var children []fyne.CanvasObject
	switch parent := object.(type) {
	case *form.Entry, *form.Select, *widget.Button, *widget.Check, *form.Text: // their words are their own
	case *fyne.Container:
		children = parent.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(parent).Objects()
	}
	view.centre = corner
	for _, child := range children {
		walk(child, view, visit)
	}
}

// all returns what passes a test in the topmost layer of the window.
func (u *user) all(wanted func(fyne.CanvasObject) bool) (found []sighting) {
	fyne.DoAndWait(func() {
		window := u.window.Canvas()
		root := window.Overlays().Top()
		if root == nil {
			root = window.Content()
		}
		walk(root, sighting{bottom: window.Size().Height}, func(s sighting) {
			if wanted(s.object) {
				found = append(found, s)
			}
		})
	})
	return found
}

func wordsOn(object fyne.CanvasObject) string {
	switch o := object.(type) {
	case *widget.Button:
		if !o.Disabled() {
			return strings.TrimSpace(o.Text)
		}
	case *widget.Check:
		return o.Text
	case *form.Text:
		return o.String()
	case *canvas.Text:
		return o.Text
	}
	return ""
}

// reach scrolls the n-th match into view and returns its centre; a negative n counts from the last.
func (u *user) reach(what string, n int, wanted func(fyne.CanvasObject) bool) (at fyne.Position) {
	previous := fyne.NewPos(-1, -1)
	u.until(what, func() bool {
		found := u.all(wanted)
		if len(found) <= max(n, -n-1) {
			return false
		}
		s := found[(n+len(found))%len(found)]
		if at, previous = previous, s.centre; at != s.centre {
			return false // still moving
		}
		const edge, notch = 12, 25
		over := max(at.Y-(s.bottom-edge), s.top+edge-at.Y)
		if over > 0 && s.left > 0 {
			wheel := map[bool]string{true: "5", false: "4"}[at.Y > s.top+edge]
			u.point(fyne.NewPos(s.left+2, (s.top+s.bottom)/2), "click", "--repeat", strconv.Itoa(int(over/notch)+2), "--delay", "5", wheel)
		}
		return over <= 0 || s.left == 0
	})
	return at
}

func (u *user) point(at fyne.Position, then ...string) {
	scale := must(strconv.Atoi(os.Getenv("FYNE_SCALE")))
	u.xdotool("mousemove", strconv.Itoa(scale*int(at.X)), strconv.Itoa(scale*int(at.Y)))
	if then != nil {
		u.xdotool(then...)
	}
}

func (u *user) clickNth(words string, n int) {
	u.point(u.reach(strconv.Quote(words), n, func(o fyne.CanvasObject) bool { return wordsOn(o) == words }), "click", "1")
}

func (u *user) click(words string) { u.clickNth(words, 0) }

// fillNth replaces the text of an entry and presses Enter.
func (u *user) fillNth(label string, n int, text string) {
	labelled := func(o any) bool {
		entry, ok := o.(*form.Entry)
		return ok && strings.HasPrefix(entry.Label, label)
	}
	u.until("the cursor in "+label, func() (there bool) { // the page may move under the click
		u.point(u.reach("the entry "+label, n, func(o fyne.CanvasObject) bool { return labelled(o) }), "click", "1")
		fyne.DoAndWait(func() { there = labelled(u.window.Canvas().Focused()) })
		return there
	})
	u.key("ctrl+a")
	u.write(text)
	u.key("Return")
}

func (u *user) fill(label, text string) { u.fillNth(label, 0, text) }

func (u *user) chooseNth(label string, n int, option string) {
	u.point(u.reach("the choice "+label, n, func(o fyne.CanvasObject) bool {
		choice, ok := o.(*form.Select)
		return ok && (choice.Label == label || strings.HasSuffix(label, "(") && strings.HasPrefix(choice.Label, label)) // whatever is counted
	}), "click", "1")
	u.click(option)
}

func (u *user) choose(label, option string) { u.chooseNth(label, 0, option) }

// sees waits for some text to appear.
func (u *user) sees(text string) {
	u.until(strconv.Quote(text), func() bool {
		return len(u.all(func(o fyne.CanvasObject) bool { return strings.Contains(wordsOn(o), text) })) > 0
	})
}

// plot waits until all work is done and returns the plot on the page.
func (u *user) plot() (view *plotview.View) {
	u.until("the plot", func() (ready bool) {
		found := u.all(func(o fyne.CanvasObject) bool {
			view, ok := o.(*plotview.View)
			return ok && view.Settled() && view.Figure() != nil && len(u.window.jobs.running) == 0
		})
		if len(found) > 0 {
			view, _ = found[0].object.(*plotview.View)
		}
		return view != nil
	})
	return view
}

// caption waits for the plot and checks its caption.
func (u *user) caption(part string) {
	var caption string
	view := u.plot()
	if fyne.DoAndWait(func() { caption = view.Figure().Caption }); !strings.Contains(caption, part) {
		u.fail("the caption %q lacks %q", caption, part)
	}
}
