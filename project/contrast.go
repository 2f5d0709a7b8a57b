package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"crucis/core/contrast"
	"crucis/core/phrase"
	"crucis/core/simulate"
	"crucis/core/subject"
	"crucis/plots"
)

// Contrast holds what a design's "Tell models apart" assumes and asks.
type Contrast struct {
	contrast.Options `yaml:",inline"`
	Kind             string          `yaml:"kind,omitempty"`   // one of plots.ContrastKinds, as last shown
	Cohort           int             `yaml:"cohort,omitempty"` // animals in a simulated study; 0 for the usual
	Search           contrast.Search `yaml:"search,omitempty"`
	// Frozen is compared with the dataset that Against names, if there is one.
	Frozen  *contrast.Frozen `yaml:"frozen,omitempty"`
	Against int64            `yaml:"against,omitempty"`
}

// Check reports what is wrong with the design, or with what its contrast assumes.
func (d *Design) Check() error {
	return cmp.Or(simulate.CheckDesign(d.Protocol), d.Contrast.Check(), d.Contrast.Search.Check())
}

func (d *Design) study() *contrast.Study {
	return &contrast.Study{Design: d.Protocol, Models: d.View.Models, Options: d.Contrast.Options, Seed: d.View.Seed}
}

func (d *Design) studyKey(purpose ...any) string {
	p := d.Protocol
	return keyOf(engineVersion, versions(d.View.Models), p.Groups, p.Readouts, p.Settings, p.Licking, d.Contrast.Options, d.View.Seed, purpose)
}

// finding returns a design's study and the finding that its view has chosen.
func (p *Project) finding(ctx context.Context, d *Design, progress func(done, total int)) (*contrast.Result, *contrast.Finding, error) {
	r, err := remembered(&p.results, d.studyKey(), func() (*contrast.Result, error) { return d.study().Run(ctx, progress) })
	if err != nil {
		return nil, nil, err
	}
	if f := r.Find(d.View.Finding); f != nil {
		return r, f, nil
	}
	for _, sample := range r.Samples {
		if sample.Problem != "" {
			return nil, nil, fmt.Errorf("%s; tick another model", sample.Problem)
		}
	}
	return nil, nil, errors.New("no readout has a value under two of these models; add trials, or a readout of your own")
}

func (p *Project) showContrast(ctx context.Context, d *Design, progress Progress) (*Shown, error) {
	switch kind := d.View.Kind; {
	case kind == plots.Plan && d.Contrast.Frozen != nil:
		return p.showFrozen(ctx, &d.Contrast, progress)
	case len(d.View.Models) < 2:
		return nil, errors.New("tick at least two models to tell apart")
	case kind == plots.Search:
		return p.showSearch(d)
	case kind == plots.Recovery:
		animals := cmp.Or(d.Contrast.Cohort, contrast.UsualCohort)
		r, err := remembered(&p.results, d.studyKey(kind, animals), func() (*contrast.Recovery, error) { return d.study().Recover(ctx, animals, progress.counts) })
		if err != nil {
			return nil, err
		}
		shown := &Shown{Answer: r.Says(), Figure: plots.RecoveryFigure(r), Table: recoveryTable(r)}
		for _, grid := range r.Grids {
			shown.Methods.say("True and fitted parameters of " + grid.Model.Title + " were drawn from these ranges: " + grid.Space.Describe() + ".")
		}
		return shown, nil
	}
	r, f, err := p.finding(ctx, d, progress.counts)
	if err != nil {
		return nil, err
	}
	shown := &Shown{Answer: r.Says(f), Notes: slices.Clone(r.Skipped)}
	shown.Methods.say(r.Method()...)
	for i := range r.Findings {
		shown.Findings = append(shown.Findings, r.Title(&r.Findings[i]))
	}
	switch d.View.Kind {
	case plots.Survival:
		shown.Answer, shown.Figure = r.Survives(f), plots.SurvivalFigure(r, f)
	case plots.Power:
		var lengths []contrast.Length
		lengths, err = remembered(&p.results, d.studyKey(plots.Power, r.Title(f)), func() ([]contrast.Length, error) { return d.study().Lengths(ctx, r, f, progress.counts) })
		shown.Answer, shown.Figure, shown.Table = r.Needs(f), plots.PowerFigure(r, f, lengths), powerTable(r, f, lengths)
	case plots.Plan:
		shown.Answer += " " + r.Needs(f)
		shown.Figure = &plots.Figure{Panels: []plots.Panel{plots.EffectsPanel(r, f.Question), plots.PowerPanel(r, f)}, Caption: r.Assumes()}
	default:
		if shown.Table = leadingFindings(r); r.Findings[0].Verdict != contrast.Differ {
			shown.Notes = append(shown.Notes, "No readout separates these models for nine in ten of their parameter sets; question 5 looks for a design in which one does.")
		}
		shown.Figure, err = p.disagreement(ctx, d, r, f)
	}
	return shown, err
}

func (p *Project) disagreement(ctx context.Context, d *Design, r *contrast.Result, f *contrast.Finding) (*plots.Figure, error) {
	job := plots.TypicalJob(d.study(), r, f)
	typical, err := p.Predict(ctx, job, nil)
	if err != nil {
		return nil, err
	}
	return plots.DisagreementFigure(r, f, job, typical), nil
}

// Search looks for a better design. While it runs and afterwards, Show gives its best; changed is called whenever those change.
func (p *Project) Search(ctx context.Context, d *Design, progress func(done, total int), changed func()) error {
	key, last := d.studyKey(plots.Search, d.Contrast.Search), time.Time{}
	best, err := d.study().Improve(ctx, d.Contrast.Search, func(done, total int, best []contrast.Candidate) {
		if progress(done, total); time.Since(last) > time.Second {
			p.keep(key, best, false)
			last = time.Now()
			changed()
		}
	})
	if err == nil {
		p.keep(key, best, true)
	}
	return err
}

func (p *Project) showSearch(d *Design) (*Shown, error) {
	search := &d.Contrast.Search
	best, known := cached[[]contrast.Candidate](p, d.studyKey(plots.Search, *search))
	if !known {
		return nil, errors.New("on the left, choose what may vary and press Search")
	}
	shown := &Shown{Answer: "The best so far:", Figure: plots.SearchFigure(best), Table: candidateTable(search, best)}
	if slices.ContainsFunc(best, func(c contrast.Candidate) bool { return c.Says == "" }) {
		return shown, nil
	}
	winner := slices.MinFunc(best, func(a, b contrast.Candidate) int {
		return cmp.Compare(contrast.OrNever(a.Animals), contrast.OrNever(b.Animals))
	})
	original := "with the original, no number up to 200 does"
	if best[0].Animals > 0 {
		original = "the original needs " + phrase.Whole(best[0].Animals)
	}
	shown.Found, shown.Answer = best, "No candidate does better than the original; let more vary, or tick fewer models."
	if i := slices.IndexFunc(best, func(c contrast.Candidate) bool { return c.Animals == winner.Animals }); i > 0 {
		shown.Answer = fmt.Sprintf("%s tells the models apart with %d animals; %s. %s", plots.CandidateName(i), winner.Animals, original, winner.Says)
	}
	return shown, nil
}

// Adopt returns an unsaved design with the values of one of a search's candidates.
func Adopt(source Item, found []contrast.Candidate, i int) (Item, error) {
	item, search := source.Clone(), &source.Design.Contrast.Search
	d, err := search.Apply(source.Design.Protocol, found[i].Values)
	if err != nil {
		return Item{}, err
	}
	item.Name += ", " + strings.ToLower(plots.CandidateName(i))
	d.Title, d.Source, d.Caveat = item.Name, "", ""
	d.Question = "Found by a search from “" + source.Name + "”: " + found[i].Changes(search) + "."
	for k := range d.Readouts {
		d.Readouts[k].Finding = nil
	}
	item.Design.Protocol, item.Design.View.Finding, item.Design.View.Published = d, found[i].Readout, false
	item.Design.Contrast = Contrast{Options: item.Design.Contrast.Options}
	return item, nil
}

// PilotNoise estimates the noise from a dataset.
func (p *Project) PilotNoise(ctx context.Context, pilot Item, progress func(done, total int)) (contrast.Noise, error) {
	cohort, err := p.Cohort(ctx, pilot.Dataset, subject.Window{}, progress)
	if err != nil {
		return contrast.Noise{}, err
	}
	return contrast.Estimate(pilot.Name, cohort.Animals)
}
