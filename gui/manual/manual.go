// Package manual shows the README and the docs in a window of their own.
package manual

import (
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"crucis/gui/form"
)

// Home is the page that links to all the others.
const Home = "README.md"

// Reader is that window. It is made when it is first shown.
type Reader struct {
	Pages fs.FS

	window  fyne.Window
	scroll  *container.Scroll
	visited []string
}

// Show goes to a page, whose name may end in the anchor of a heading.
func (r *Reader) Show(address string) {
	if r.window == nil {
		r.open()
	}
	name, anchor, _ := strings.Cut(address, "#")
	page := r.read(name)
	r.visited = append(r.visited, address)
	r.scroll.Content = container.NewHBox(layout.NewSpacer(), form.Margin(16, form.Sized(textWidth, 0, page.body)), layout.NewSpacer())
	r.scroll.Offset = fyne.Position{}
	r.scroll.Refresh()
	if heading := page.anchors[anchor]; heading != nil {
		r.scroll.ScrollToOffset(heading.Position())
	}
	r.window.Show()
	r.window.RequestFocus()
}

func (r *Reader) open() {
	r.window, r.scroll = fyne.CurrentApp().NewWindow("Crucis manual"), container.NewVScroll(layout.NewSpacer())
	contents := container.New(layout.NewCustomPaddedVBoxLayout(0), form.Button("Back", nil, func() {
		if n := len(r.visited); n > 1 {
			earlier := r.visited[n-2]
			r.visited = r.visited[:n-2]
			r.Show(earlier)
		}
	}))
	for _, l := range append([]link{{"Crucis", Home}}, r.read(Home).tabled...) {
		button := form.Quiet(l.words, nil, func() { r.Show(l.address) })
		button.Alignment = widget.ButtonAlignLeading
		contents.Add(button)
	}
	r.window.SetContent(form.Border(nil, nil, container.NewHBox(container.NewVScroll(contents), widget.NewSeparator()), nil, r.scroll))
	r.window.SetCloseIntercept(r.window.Hide)
	r.window.Canvas().SetOnTypedKey(func(key *fyne.KeyEvent) {
		screen := 0.9 * r.scroll.Size().Height
		if by, moves := map[fyne.KeyName]float32{fyne.KeyDown: 40, fyne.KeyUp: -40, fyne.KeyPageDown: screen, fyne.KeyPageUp: -screen}[key.Name]; moves {
			r.scroll.ScrollToOffset(r.scroll.Offset.AddXY(0, by))
		} else if key.Name == fyne.KeyEscape {
			r.window.Hide()
		}
	})
	r.window.Resize(fyne.NewSize(1080, 680))
}

// follow returns what a link does: it leads to another page of the manual, or to the web.
func (p *page) follow(words, target string) func() {
	if address, err := url.Parse(target); err == nil && address.IsAbs() {
		return func() { _ = fyne.CurrentApp().OpenURL(address) } // there may be no browser
	}
	l := link{words, path.Join(path.Dir(p.name), target)}
	if strings.HasPrefix(target, "#") {
		l.address = p.name + target
	}
	if p.links = append(p.links, l); p.inTable && !slices.Contains(p.tabled, l) {
		p.tabled = append(p.tabled, l)
	}
	return func() { p.reader.Show(l.address) }
}
