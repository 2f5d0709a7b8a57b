package project

import (
	"slices"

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
type Place struct {
	Group int `yaml:"group"`
	Phase int `yaml:"phase"`
}

// Comparison lays models over a dataset.
type Comparison struct {
	Dataset int64             `yaml:"dataset"`
	Replay  simulate.Replay   `yaml:"replay"`
	View    plots.OverlayView `yaml:"view"`
	Link    Link              `yaml:"link,omitempty"`
	Fit     Fit               `yaml:"fit,omitempty"`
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
	clone := design.Clone(&it)
	if clone.ID = it.ID; it.Dataset != nil { // of a session only the labels and excluded spans ever change
		clone.Dataset.Sessions = slices.Clone(it.Dataset.Sessions)
		for i, s := range clone.Dataset.Sessions {
			clone.Dataset.Sessions[i].Excluded = slices.Clone(s.Excluded)
		}
	}
	return *clone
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

// Dependents returns the items that cannot exist without the given one: a dataset's comparisons.
func (p *Project) Dependents(id int64) []Item {
	return slices.DeleteFunc(p.Items(), func(it Item) bool { return it.Comparison == nil || it.Comparison.Dataset != id })
}
