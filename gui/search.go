package gui

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"crucis/core/contrast"
	"crucis/core/phrase"
	"crucis/core/simulate"
	"crucis/gui/form"
	"crucis/plots"
	"crucis/project"
)

func (c *contrastEditor) searchRows() []fyne.CanvasObject {
	f, search := c.edits, &c.Search
	rows := []fyne.CanvasObject{form.Heading("What may vary")}
	for i := range search.Vary {
		dial := &search.Vary[i]
		remove := form.Quiet("", theme.DeleteIcon(), func() {
			search.Vary = slices.Delete(search.Vary, i, i+1)
			c.fill()
			c.did("Change what may vary")
		})
		rows = append(rows, form.Help(phrase.Capital(dial.Label)).Coloured(theme.ColorNameForeground),
			form.Row(f.Number("From", &dial.From).Of(dial.Name), f.Number("To", &dial.To).Of(dial.Name), remove))
	}
	dials := slices.DeleteFunc(simulate.Dials(c.valid.Design.Protocol, nil), func(d simulate.Dial) bool {
		return slices.ContainsFunc(search.Vary, func(other simulate.Dial) bool { return other.Name == d.Name })
	})
	var labels []string
	for _, dial := range dials {
		labels = append(labels, dial.Label)
	}
	if len(search.Vary) < contrast.MaxVaried {
		rows = append(rows, form.Pick("Add", "", form.Wide, form.Options("", labels...), func(label string) {
			search.Vary = append(search.Vary, dials[slices.Index(labels, label)])
			c.fill()
			c.did("Change what may vary")
		}).Alone())
	}
	own, found := contrast.LimitsOf(c.valid.Design.Protocol), container.NewVBox()
	c.display.arrived = func(shown *project.Shown) { c.offerCandidates(found, shown.Found) }
	return append(rows, form.Heading("Limits"), form.Row(
		f.Optional("Minutes", &search.Limits.Minutes, phrase.Number(own.Minutes)), f.Optional("Rewards", &search.Limits.Rewards, phrase.Number(own.Rewards)),
		f.Optional("Sessions", &search.Limits.Sessions, phrase.Number(own.Sessions))),
		form.Help("Minutes and rewards are per session. Left empty, a limit is this design's own."), form.Primary("Search", c.startSearch), found)
}

// startSearch goes on whatever page is shown meanwhile.
func (c *contrastEditor) startSearch() {
	w, item, p := c.window, c.shown(), c.window.project
	look := func() {
		if e := w.page.editor; e != nil && e.item.ID == item.ID && e.spot.tab == contrastTab && e.item.Design.Contrast.Kind == plots.Search {
			e.follow()
		}
	}
	w.jobs.drop(c.spot.job)
	c.spot.job = w.jobs.start("Searching", func(ctx context.Context, j *job) error {
		return p.Search(ctx, item.Design, j.advance, func() { j.post(look) })
	}, func(err error) {
		if look(); !stopped(err) && w.report(err) {
			w.jobs.status.Set("The search from " + item.Name + " is done.")
		}
	})
}

func (c *contrastEditor) offerCandidates(box *fyne.Container, found []contrast.Candidate) {
	var buttons []fyne.CanvasObject
	for i := 1; i < len(found); i++ {
		buttons = append(buttons, form.Button("Make "+strings.ToLower(plots.CandidateName(i))+" a design", nil, func() {
			if item, err := project.Adopt(c.valid, found, i); c.window.report(err) {
				c.window.add(item, designSpot(contrastTab))
			}
		}))
	}
	replace(box, buttons...)
}
