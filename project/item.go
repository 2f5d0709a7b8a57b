package project

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"crucis/core/design"
	"crucis/core/simulate"
	"crucis/plots"
)

// Item is one entry of the project tree. Exactly one of its pointers is set.
// What a project hands out is shared: edit a Clone, and Save that.
type Item struct {
	ID         int64       `yaml:"-"` // 0 until it is saved
	Name       string      `yaml:"name"`
	Design     *Design     `yaml:"design,omitempty"`
	Dataset    *Dataset    `yaml:"dataset,omitempty"`
	Comparison *Comparison `yaml:"comparison,omitempty"`
	Figure     *Figure     `yaml:"figure,omitempty"`

	body string // as it was read from the file
}

// Design is an experiment, and how its predictions are being looked at.
type Design struct {
	Protocol *design.Design   `yaml:"protocol"`
	View     plots.DesignView `yaml:"view"`
	Contrast Contrast         `yaml:"contrast,omitempty"`
	// Timeline, if set, shows that phase's protocol in place of predictions.
	Timeline *Place `yaml:"-"`
}

// Place is a phase of a group, by their positions.
type Place struct{ Group, Phase int }

// Comparison lays models over a dataset.
type Comparison struct {
	Dataset int64             `yaml:"dataset"`
	Replay  simulate.Replay   `yaml:"replay"`
	View    plots.OverlayView `yaml:"view"`
	Link    Link              `yaml:"link,omitempty"`
	Fit     Fit               `yaml:"fit,omitempty"`
}

// Figure is a page of plots that follow their sources.
type Figure struct {
	Size  string `yaml:"size"` // one of export.Sizes
	Plots []Plot `yaml:"plots"`
}

// Plot is one view of another item.
type Plot struct {
	Source  int64              `yaml:"source"`
	Design  *plots.DesignView  `yaml:"design,omitempty"`
	Overlay *plots.OverlayView `yaml:"overlay,omitempty"`
}

// Kind is the sort of an item.
type Kind int

// The kinds, in the order of the project tree.
const (
	Designs Kind = iota
	Datasets
	Comparisons
	Figures
)

// Kind returns the item's sort.
func (it *Item) Kind() Kind {
	return Kind(slices.Index([]bool{it.Design != nil, it.Dataset != nil, it.Comparison != nil, it.Figure != nil}, true))
}

// Clone returns a deep copy.
func (it Item) Clone() Item {
	var sessions []Session
	if it.Dataset != nil { // of a session only the labels and excluded spans ever change, and a cohort's are long
		sessions, it.Dataset = slices.Clone(it.Dataset.Sessions), new(*it.Dataset)
		it.Dataset.Sessions = nil
	}
	for i := range sessions {
		sessions[i].Excluded = slices.Clone(sessions[i].Excluded)
	}
	clone := design.Clone(&it)
	if sessions != nil {
		clone.Dataset.Sessions = sessions
	}
	clone.ID = it.ID
	return *clone
}

// Needs reports whether the item shows the one with the given ID.
func (it *Item) Needs(id int64) bool {
	return it.Comparison != nil && it.Comparison.Dataset == id ||
		it.Figure != nil && slices.ContainsFunc(it.Figure.Plots, func(p Plot) bool { return p.Source == id })
}

// NewDesign returns an unsaved item for a design.
func NewDesign(d *design.Design) Item {
	view := plots.NewDesignView()
	if d.Models != nil {
		view.Models = slices.Clone(d.Models)
	}
	if plots.IsAmong(d.Show, plots.Kinds) {
		view.Kind = d.Show
	}
	return Item{Name: d.Title, Design: &Design{Protocol: d, View: view}}
}

// NewFigure returns an unsaved figure of what a saved item now shows.
func NewFigure(source Item) Item {
	plot := Plot{Source: source.ID}
	switch source = source.Clone(); source.Kind() {
	case Designs:
		plot.Design = &source.Design.View
	case Datasets:
		plot.Overlay = &source.Dataset.View
	default:
		plot.Overlay = &source.Comparison.View
	}
	return Item{Name: "Figure of " + source.Name, Figure: &Figure{Plots: []Plot{plot}}}
}

func (it *Item) encode() (string, error) {
	body, err := yaml.Marshal(it)
	return string(body), err
}

func decodeItem(id int64, body string) (Item, error) {
	item := Item{ID: id, body: body}
	if err := yaml.Unmarshal([]byte(body), &item); err != nil || item.Kind() < 0 {
		return item, fmt.Errorf("item %d of the project is damaged; open a backup", id)
	}
	return item, nil
}

// Items returns every item, oldest first.
func (p *Project) Items() []Item {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.items)
}

// Item returns the item with the given ID, if there is one.
func (p *Project) Item(id int64) (Item, bool) {
	items := p.Items()
	if i := slices.IndexFunc(items, func(it Item) bool { return it.ID == id }); i >= 0 {
		return items[i], true
	}
	return Item{}, false
}

// Dependents returns the items that cannot exist without the given one.
func (p *Project) Dependents(id int64) []Item {
	var found []Item
	for _, it := range p.Items() { // an item is always younger than what it needs
		if it.Needs(id) || slices.ContainsFunc(found, func(other Item) bool { return it.Needs(other.ID) }) {
			found = append(found, it)
		}
	}
	return found
}
