package project

import (
	"context"
	"fmt"
	"time"

	"crucis/core/contrast"
	"crucis/core/subject"
	"crucis/plots"
)

const longDate = "2 January 2006"

// Freeze returns the predictions of a design's plan, with today's date.
func (p *Project) Freeze(ctx context.Context, d *Design, progress func(done, total int)) (*contrast.Frozen, error) {
	r, f, err := p.finding(ctx, d, progress)
	if err != nil {
		return nil, err
	}
	return r.Freeze(d.Protocol, f, time.Now()), nil
}

func (p *Project) showFrozen(ctx context.Context, c *Contrast, progress Progress) (*Shown, error) {
	frozen := c.Frozen
	shown := &Shown{Answer: "Frozen on " + frozen.Date.Format(longDate) + ". " + frozen.Predictions[0].Says, Figure: plots.FrozenFigure(frozen, nil)}
	source, found := p.Item(c.Against)
	if !found {
		return shown, nil
	}
	cohort, err := p.Cohort(ctx, source.Dataset, subject.Window{}, progress.counts)
	if err != nil {
		return nil, err
	}
	outcomes := frozen.Compare(cohort.Animals)
	shown.Figure, shown.Table, shown.Notes = plots.FrozenFigure(frozen, outcomes), outcomeTable(frozen, outcomes), cohort.Notes
	for i, o := range outcomes {
		if q := &frozen.Predictions[i]; o.Problem != "" {
			shown.Notes = append(shown.Notes, q.Name+" cannot be tested: "+o.Problem+".")
		} else if about, does := q.Words(); i == 0 && o.Class == contrast.Flat {
			shown.Answer += fmt.Sprintf(" In “%s” no effect was shown (%v, before correction).", source.Name, o.Test)
		} else if i == 0 {
			shown.Answer += fmt.Sprintf(" In “%s”, %s %s (%v, before correction).", source.Name, about, does[o.Class], o.Test)
		}
	}
	if source.Dataset.Any(func(s Session) bool { return s.Imported.Before(frozen.Date) }) {
		shown.Figure.Caption += " Some of these data were imported before the predictions were frozen, so this is no prospective test."
	} else {
		shown.Figure.Caption += " All these data were imported after that."
	}
	if source.Dataset.Simulated {
		shown.Figure.Caption += " They are simulated, not recorded."
	}
	return shown, nil
}

// Plan lays out an experiment for someone who must approve it: the protocol, the predictions and the number of animals.
func (p *Project) Plan(ctx context.Context, item Item, progress func(done, total int)) (*plots.Document, error) {
	d := item.Design
	r, chosen, err := p.finding(ctx, d, progress)
	if err != nil {
		return nil, err
	}
	summary := plots.Section{Paragraphs: []string{
		"A plan made with Crucis on " + time.Now().Format(longDate) + ". " + d.Protocol.Question,
		"The decisive readout is “" + r.Questions[chosen.Question].Name + "”. " + r.Says(chosen) + " " + r.Needs(chosen),
	}}
	doc := &plots.Document{Title: item.Name, Sections: []plots.Section{summary, {Heading: "Protocol", Paragraphs: d.Protocol.Outline(), Figure: plots.Picture(d.Protocol, d.View.Seed), Height: 78}}}
	for i, f := range r.Planned(chosen) {
		figure, err := p.disagreement(ctx, d, r, f)
		if err != nil {
			return nil, err
		}
		figure.Panels = append(figure.Panels, plots.PowerPanel(r, f))
		figure.Columns, figure.Caption = len(figure.Panels), "Curves are each model's median parameter set (mean ± SD over runs); each dot is one set."
		heading := r.Samples[f.Pair[0]].Model.Title + " or " + r.Samples[f.Pair[1]].Model.Title + "?"
		words := []string{"Readout: " + r.Questions[f.Question].Name + " (" + r.Questions[f.Question].Readout.Describe() + ").", r.Survives(f)}
		if i > 0 {
			words[1] = r.Says(f) + " " + words[1] + " " + r.Needs(f)
		}
		doc.Sections = append(doc.Sections, plots.Section{Heading: heading, Paragraphs: words, Figure: figure, Height: 66})
	}
	method := r.Method()
	method[0] += " " + plots.PowerMeans(r.Test(chosen, 0))
	method[len(method)-1] += fmt.Sprintf(" The seed was %d.", d.View.Seed)
	doc.Sections = append(doc.Sections, plots.Section{Heading: "Assumptions", Paragraphs: method})
	if frozen := d.Contrast.Frozen; frozen != nil {
		section := plots.Section{Heading: "Predictions frozen on " + frozen.Date.Format(longDate), Figure: plots.FrozenFigure(frozen, nil), Height: 55}
		for _, prediction := range frozen.Predictions {
			section.Paragraphs = append(section.Paragraphs, prediction.Says)
		}
		doc.Sections = append(doc.Sections, section)
	}
	return doc, nil
}
