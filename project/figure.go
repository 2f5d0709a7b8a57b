package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"crucis/core/phrase"
	"crucis/plots"
	"crucis/project/export"
)

// Figure is a page of panels that follow their sources.
type Figure struct {
	export.Size `yaml:",inline"`
	Columns     int    `yaml:"columns,omitempty"` // 0 to suit the page
	Letters     string `yaml:"letters,omitempty"` // one of Letterings
	NoLegend    bool   `yaml:"no_legend,omitempty"`
	NoCaption   bool   `yaml:"no_caption,omitempty"`
	// Lead begins the caption.
	Lead   string      `yaml:"lead,omitempty"`
	Looks  plots.Looks `yaml:"looks,omitempty"`
	Panels []Panel     `yaml:"panels"`
}

// Letterings lists the ways to letter panels; the first is the usual.
var Letterings = []plots.Kind{{Label: "A, B, C"}, {Name: "small", Label: "a, b, c"}, {Name: "none", Label: "none"}}

// MaxPanels is the length of the alphabet.
const MaxPanels = 26

// View is one view of another item.
type View struct {
	Source   int64              `yaml:"source"`
	Design   *plots.DesignView  `yaml:"design,omitempty"`
	Timeline *Place             `yaml:"timeline,omitempty"`
	Overlay  *plots.OverlayView `yaml:"overlay,omitempty"`
}

// Panel is one panel of a view.
type Panel struct {
	View `yaml:",inline"`
	// Was and Of say which: its name, and its place among so many.
	Was         string `yaml:"was"`
	Place       int    `yaml:"place"`
	Of          int    `yaml:"of"`
	plots.Edits `yaml:",inline"`
	// Caption, unless nil, takes the place of its view's.
	Caption *string `yaml:"caption,omitempty"`
}

// NewFigure returns an unsaved figure with no panels.
func NewFigure() Item {
	return Item{Name: "Figure", Figure: &Figure{Size: export.Size{Name: export.Sizes[0].Name}}}
}

// PanelName tells a panel from the others of its view, by what does not change with the numbers in it.
func PanelName(p *plots.Panel) string {
	name := cmp.Or(p.Title, p.Y.Label, strings.Join(p.Y.Categories[:min(len(p.Y.Categories), 3)], ", "), p.X.Label, "Panel")
	for _, detail := range []string{" × ", " (fitted)"} {
		name, _, _ = strings.Cut(name, detail)
	}
	return name
}

// PanelsOf returns a Panel for each of those that a saved item shows. Where the zoomed ones have other limits, it keeps those.
func PanelsOf(source Item, shown, zoomed *plots.Figure) (panels []Panel) {
	for i := range shown.Panels {
		view, whole := View{Source: source.ID}, &shown.Panels[i]
		switch own := source.Clone(); own.Kind() {
		case Designs:
			view.Design, view.Timeline = &own.Design.View, source.Design.Timeline
		case Datasets:
			view.Overlay = &own.Dataset.View
		default:
			view.Overlay = &own.Comparison.View
		}
		limits := func(whole, zoomed plots.Axis) (e plots.AxisEdits) {
			if zoomed.Min != whole.Min || zoomed.Max != whole.Max {
				e.Min, e.Max = &zoomed.Min, &zoomed.Max
			}
			return e
		}
		edits := plots.Edits{X: limits(whole.X, zoomed.Panels[i].X), Y: limits(whole.Y, zoomed.Panels[i].Y)}
		panels = append(panels, Panel{view, PanelName(whole), i, len(shown.Panels), edits, nil})
	}
	return panels
}

// Check reports the first setting that makes no sense.
func (f *Figure) Check() error {
	if len(f.Panels) > MaxPanels || f.Columns < 0 || f.Columns > plots.MaxSpan {
		return errors.New("a figure has up to 26 panels in up to 12 columns; start another")
	}
	for i := range f.Panels {
		if err := f.Panels[i].Check(); err != nil {
			return fmt.Errorf("panel %s: %w", f.Letter(i), err)
		}
	}
	return cmp.Or(f.Size.Check(), f.Looks.Check())
}

// Shows reports whether some panel is of the item.
func (f *Figure) Shows(item Item) bool {
	return slices.ContainsFunc(f.Panels, func(p Panel) bool { return p.Source == item.ID })
}

// Letter names the i-th panel, whether or not that is printed.
func (f *Figure) Letter(i int) string {
	if f.Letters == Letterings[1].Name {
		return string(rune('a' + i))
	}
	return string(rune('A' + i))
}

// Composed is what a figure has besides its picture.
type Composed struct {
	Size export.Size
	// Unedited and Captions hold the panels and their captions as their sources show them.
	Unedited []plots.Panel
	Captions []string
	// Caption is there even if it is not printed.
	Caption string
	// Broken says which panels cannot be shown, and why.
	Broken error
}

// showView keeps what it shows until its source, or something that this refers to, changes.
func (p *Project) showView(ctx context.Context, v *View, progress Progress) (*Shown, error) {
	source, found := p.Item(v.Source)
	if !found {
		return nil, errors.New("its source has been deleted; undo that, or remove the panel")
	}
	inputs, referred := []any{v, source.body}, []int64(nil)
	switch source = source.Clone(); {
	case source.Design != nil && v.Design != nil:
		source.Design.View, source.Design.Timeline, referred = *v.Design, v.Timeline, []int64{source.Design.Contrast.Against}
	case source.Dataset != nil && v.Overlay != nil:
		source.Dataset.View = *v.Overlay
	case source.Comparison != nil && v.Overlay != nil:
		source.Comparison.View, referred = *v.Overlay, []int64{source.Comparison.Dataset, source.Comparison.Link.To}
	default:
		return nil, errors.New("it is damaged; remove it")
	}
	for _, id := range referred {
		other, _ := p.Item(id)
		inputs = append(inputs, other.body)
	}
	show := func() (*Shown, error) {
		return p.Show(ctx, source, func(done, total int, _ func() *Shown) { progress(done, total, nil) })
	}
	if v.Design != nil && v.Design.Kind == plots.Search { // it changes while it runs
		return show()
	}
	return remembered(&p.views, keyOf(inputs...), show)
}

// find returns the panel of its name that is nearest to its place. One that has been
// renamed is known by its place, unless the user's own title might then be wrong.
func (p *Panel) find(f *plots.Figure) (plots.Panel, error) {
	best, distance := -1, func(i int) int { return max(i-p.Place, p.Place-i) }
	for i := range f.Panels {
		if PanelName(&f.Panels[i]) == p.Was && (best < 0 || distance(i) < distance(best)) {
			best = i
		}
	}
	if best < 0 && len(f.Panels) == p.Of && p.Place < p.Of && (p.Title == nil || *p.Title == "") {
		best = p.Place
	}
	if best < 0 {
		return plots.Panel{}, fmt.Errorf("its source no longer shows “%s”; add the plot again", p.Was)
	}
	panel := f.Panels[best]
	if f.Linked && panel.X.Label == "" {
		panel.X.Label = f.Panels[len(f.Panels)-1].X.Label
	}
	return panel, nil
}

// lettered is a caption, and the panels that it is for.
type lettered struct {
	letters []string
	text    string
}

func (p *Project) showFigure(ctx context.Context, f *Figure, progress Progress) (*Shown, error) {
	if err := f.Check(); err != nil {
		return nil, err
	} else if len(f.Panels) == 0 {
		return nil, errors.New("this figure has no panel yet. Open any design, dataset or comparison, and press Add to figure above its plot")
	}
	shown, panels := &Shown{Composed: &Composed{}}, make([]plots.Panel, len(f.Panels))
	var captions []lettered
	for i := range f.Panels {
		own, letter, unedited, note := &f.Panels[i], f.Letter(i), plots.Panel{}, ""
		view, err := p.showView(ctx, &own.View, progress)
		if err == nil {
			unedited, err = own.find(view.Figure)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			unedited = plots.Panel{Title: own.Was, X: plots.Axis{Hidden: true}, Y: plots.Axis{Hidden: true}, Notes: []plots.Note{{Text: phrase.Sentence(err)}}}
			shown.Composed.Broken = errors.Join(shown.Composed.Broken, fmt.Errorf("panel %s cannot be shown: %w", letter, err))
			view = &Shown{Figure: &plots.Figure{}}
		}
		if panels[i], note = own.Apply(unedited, f.Looks); f.Letters != Letterings[2].Name && len(panels) > 1 {
			panels[i].Letter = letter
		}
		shown.Composed.Unedited, shown.Composed.Captions = append(shown.Composed.Unedited, unedited), append(shown.Composed.Captions, view.Figure.Caption)
		shown.Methods = shown.Methods.merged(view.Methods)
		for _, text := range []string{*cmp.Or(own.Caption, &view.Figure.Caption), note} {
			if k := slices.IndexFunc(captions, func(c lettered) bool { return c.text == text }); k >= 0 {
				captions[k].letters = append(captions[k].letters, letter)
			} else if text != "" {
				captions = append(captions, lettered{[]string{letter}, text})
			}
		}
	}
	f.layOut(shown, panels, captions)
	return shown, nil
}

func (f *Figure) layOut(shown *Shown, panels []plots.Panel, captions []lettered) {
	const journalPage = 247 // millimetres
	says, c := []string{f.Lead}, shown.Composed
	for _, caption := range captions {
		if len(caption.letters) < len(panels) {
			says = append(says, "("+strings.Join(caption.letters, ", ")+")")
		}
		says = append(says, caption.text)
	}
	page := plots.Compose(panels)
	if c.Caption = strings.TrimSpace(strings.Join(says, " ")); !f.NoCaption {
		page.Caption = c.Caption
	}
	page.Columns, page.NoLegend = f.Columns, f.NoLegend
	if shown.Figure, c.Size = page, f.Fit(page); c.Size.Height > journalPage && export.FindSize(f.Name).Grows {
		shown.Notes = []string{fmt.Sprintf("At %g mm the page is higher than most journals take; use more columns, or leave the caption off.", c.Size.Height)}
	}
}
