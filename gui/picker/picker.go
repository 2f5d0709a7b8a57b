// Package picker asks for files. Unlike Fyne's own pickers it returns paths and
// touches nothing, shows long names, takes a typed path, and picks several at once.
package picker

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/phrase"
	"crucis/gui/form"
)

// Request describes what to ask for.
type Request struct {
	Title, Action string
	// Endings lists the files shown at first. When saving, a name that has none of them gets Ending's.
	Endings []string
	// Shows, if set, decides in their place.
	Shows func(path string) bool
	// Several also lets a whole folder be chosen.
	Several bool
	// Name, if set, asks where to save and proposes that name.
	Name   string
	Ending func() string
	// Others, if set, lists the files that are written along with one.
	Others func(path string) []string
	// Fresh refuses to save over a file.
	Fresh bool
	// Extra is shown above the buttons.
	Extra  fyne.CanvasObject
	Chosen func(paths []string)
}

const folderKey = "folder"

type picker struct {
	Request
	window  fyne.Window
	dialog  *dialog.CustomDialog
	folder  string
	entries []entry
	all     bool

	path, name *form.Entry
	list       *widget.List
	problem    *form.Text
}

type entry struct {
	name             string
	isFolder, ticked bool
}

// Show opens the picker in the folder last used.
func Show(window fyne.Window, request Request) {
	p := &picker{Request: request, window: window, problem: form.Problem()}
	p.path, p.name = form.NewEntry("Path", ""), form.NewEntry("File name", request.Name)
	p.path.OnSubmitted = p.follow
	p.name.OnSubmitted = func(string) { p.accept() }
	p.list = widget.NewList(func() int { return len(p.entries) }, newRow, p.fillRow)
	p.list.HideSeparators, p.list.OnSelected = true, p.tapped

	home, _ := os.UserHomeDir()
	places := container.NewVBox()
	for _, place := range []string{"", "Desktop", "Documents", "Downloads"} {
		if folder := filepath.Join(home, place); isFolder(folder) {
			button := form.Quiet(cmp.Or(place, "Home"), theme.FolderIcon(), func() { p.enter(folder) })
			button.Alignment = widget.ButtonAlignLeading
			places.Add(button)
		}
	}
	up := form.Button("Up", theme.MoveUpIcon(), func() { p.enter(filepath.Dir(p.folder)) })
	p.dialog = dialog.NewCustomWithoutButtons(request.Title,
		form.Border(form.Border(nil, nil, up, nil, p.path), p.footer(), form.Sized(120, 0, places), nil, p.list), window)
	start := fyne.CurrentApp().Preferences().String(folderKey)
	if !isFolder(start) {
		start = home
	}
	p.enter(start)
	form.Show(window, p.dialog, fyne.NewSize(820, 560), p.accept)
	focus := p.path
	if p.Name != "" {
		focus = p.name
	}
	window.Canvas().Focus(focus)
	focus.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (p *picker) footer() fyne.CanvasObject {
	left := container.NewHBox(widget.NewCheck("Show all files", func(all bool) {
		p.all = all
		p.enter(p.folder)
	}))
	footer := container.NewVBox(widget.NewSeparator())
	if p.Several {
		left.Add(form.Quiet("Tick all", nil, func() {
			for i := range p.entries {
				p.entries[i].ticked = !p.entries[i].isFolder
			}
			p.list.Refresh()
		}))
		left.Add(form.Quiet("Take this whole folder", theme.FolderIcon(), func() { p.finish(p.folder) }))
	}
	if p.Name != "" {
		footer.Add(form.Border(nil, nil, widget.NewLabel("File name"), nil, p.name))
	}
	if p.Extra != nil {
		footer.Add(p.Extra)
	}
	buttons := container.NewHBox(form.Button("Cancel", nil, func() { p.dialog.Hide() }), form.Primary(p.Action, p.accept))
	footer.Add(p.problem)
	footer.Add(form.Border(nil, nil, left, buttons))
	return footer
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// row is one line of the list.
type row struct {
	widget.BaseWidget
	icon  *widget.Icon
	label *widget.Label
}

func newRow() fyne.CanvasObject {
	r := &row{icon: widget.NewIcon(nil), label: &widget.Label{Truncation: fyne.TextTruncateEllipsis}}
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(form.Border(nil, nil, r.icon, nil, r.label))
}

func (p *picker) fillRow(i widget.ListItemID, object fyne.CanvasObject) {
	r, _ := object.(*row)
	e, icon := p.entries[i], theme.FileIcon()
	switch {
	case e.isFolder:
		icon = theme.FolderIcon()
	case e.ticked:
		icon = theme.NewPrimaryThemedResource(theme.CheckButtonCheckedIcon())
	case p.Several:
		icon = theme.CheckButtonIcon()
	}
	r.icon.SetResource(icon)
	r.label.SetText(e.name)
}

func (p *picker) fail(err error) { p.problem.Set(phrase.Sentence(err)) }

func (p *picker) wanted(name string) bool {
	return slices.Contains(p.Endings, strings.ToLower(filepath.Ext(name)))
}

func (p *picker) enter(folder string) {
	listing, err := os.ReadDir(folder)
	if err != nil {
		p.fail(err)
		return
	}
	p.folder, p.entries = folder, nil
	for _, file := range listing {
		e := entry{name: file.Name(), isFolder: file.IsDir() || !file.Type().IsRegular() && isFolder(filepath.Join(folder, file.Name()))}
		if p.all || !strings.HasPrefix(e.name, ".") && (e.isFolder || p.wanted(e.name) || p.Shows != nil && p.Shows(filepath.Join(folder, e.name))) {
			p.entries = append(p.entries, e)
		}
	}
	key := func(e entry) string { return map[bool]string{true: "a ", false: "b "}[e.isFolder] + e.name }
	slices.SortFunc(p.entries, func(a, b entry) int { return phrase.CompareNames(key(a), key(b)) })
	p.path.SetText(folder)
	p.problem.Set("")
	p.list.ScrollToOffset(0)
	p.list.Refresh()
}

func (p *picker) tapped(i widget.ListItemID) {
	p.list.UnselectAll()
	switch e := &p.entries[i]; {
	case e.isFolder:
		p.enter(filepath.Join(p.folder, e.name))
	case p.Name != "":
		p.name.SetText(e.name)
	default:
		for k := range p.entries {
			p.entries[k].ticked = p.entries[k].ticked && (p.Several || k == i)
		}
		e.ticked = !e.ticked || !p.Several
		p.list.Refresh()
	}
}

// resolve reads a typed path, which may be quoted, start with ~, or be relative to the folder shown.
func (p *picker) resolve(typed string) string {
	typed = strings.Trim(strings.TrimSpace(typed), `"`)
	if rest, fromHome := strings.CutPrefix(typed+"/", "~/"); fromHome {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	} else if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(p.folder, typed)
}

// follow goes to a typed folder, or takes a typed file.
func (p *picker) follow(typed string) {
	path := p.resolve(typed)
	switch _, err := os.Stat(path); {
	case isFolder(path):
		p.enter(path)
	case p.Name != "":
		p.save(path)
	case err != nil:
		p.fail(fmt.Errorf("there is no file or folder %s", path))
	default:
		p.finish(path)
	}
}

func (p *picker) accept() {
	if typed := p.resolve(p.path.Text); typed != p.folder {
		if p.follow(typed); typed != p.folder || p.Name == "" {
			return
		}
	}
	if p.Name != "" {
		p.save(p.resolve(p.name.Text))
		return
	}
	var paths []string
	for _, e := range p.entries {
		if e.ticked {
			paths = append(paths, filepath.Join(p.folder, e.name))
		}
	}
	if paths == nil {
		p.fail(errors.New("click a file to choose it"))
		return
	}
	p.finish(paths...)
}

func (p *picker) save(path string) {
	if isFolder(path) {
		p.enter(path)
		p.name.SetText(p.Name)
		return
	}
	if !p.wanted(path) && p.Ending != nil {
		path += p.Ending()
	} else if !p.wanted(path) {
		path += p.Endings[0]
	}
	var existing []string
	all := []string{path}
	if p.Others != nil {
		all = append(all, p.Others(path)...)
	}
	for _, one := range all {
		if _, err := os.Stat(one); err == nil && !slices.Contains(existing, filepath.Base(one)) {
			existing = append(existing, filepath.Base(one))
		}
	}
	switch {
	case !isFolder(filepath.Dir(path)):
		p.fail(fmt.Errorf("there is no folder %s", filepath.Dir(path)))
	case existing == nil:
		p.finish(path)
	case p.Fresh:
		p.fail(fmt.Errorf("%s already exists; choose another name", filepath.Base(path)))
	default:
		form.Ask(p.window, "Replace what is there?", form.Paragraph("The folder already has "+phrase.List(existing, "and")+"."), fyne.NewSize(480, 200),
			form.Button("Keep it", nil, nil), form.Primary("Replace", func() { p.finish(path) }))
	}
}

func (p *picker) finish(paths ...string) {
	fyne.CurrentApp().Preferences().SetString(folderKey, filepath.Dir(paths[0]))
	p.dialog.Hide()
	p.Chosen(paths)
}
