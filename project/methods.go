package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"crucis/core/model/trial"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/plots"
)

// Methods is what a paper should say of a view.
type Methods struct{ Paragraphs, Sources []string }

func addOnce(list *[]string, texts ...string) {
	for _, text := range texts {
		if text = strings.Join(strings.Fields(text), " "); text != "" && !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
	}
}

// say adds a paragraph of the given sentences.
func (m *Methods) say(sentences ...string) { addOnce(&m.Paragraphs, strings.Join(sentences, " ")) }

func (m Methods) merged(other Methods) Methods {
	addOnce(&m.Paragraphs, other.Paragraphs...)
	addOnce(&m.Sources, other.Sources...)
	return m
}

// Headings are those of Words.
var Headings = []string{"Caption", "Methods", "Sources to cite"}

// Words returns the caption, the methods and the sources to cite, as headings and paragraphs.
func (s *Shown) Words() []string {
	caption := s.Figure.Caption
	if s.Composed != nil {
		caption = s.Composed.Caption
	}
	words := slices.Concat([]string{Headings[0], strings.TrimSpace(s.Answer + " " + caption), Headings[1], "Analyses and simulations were made with Crucis " + Version + "."}, s.Methods.Paragraphs)
	if s.Methods.Sources != nil {
		words = append(append(words, Headings[2]), s.Methods.Sources...)
	}
	return words
}

func (m *Methods) protocol(name string, d *design.Design) {
	m.say(append([]string{"The design “" + name + "” was as follows."}, d.Outline()...)...)
	addOnce(&m.Sources, d.Source)
}

// models ends a paragraph with the parameters that were changed, and gives each model's defaults in one of its own.
func (m *Methods) models(introduction string, names []string, settings func(name string) model.Settings) {
	var changes, defaults []string
	for _, theory := range catalog.All {
		if !slices.Contains(names, theory.Name) {
			continue
		}
		own := settings(theory.Name)
		var usual, changed []string
		for _, p := range theory.Parameters {
			title := strings.Replace(p.Title(), p.Label, p.InSentence(), 1)
			usual = append(usual, title+" = "+p.Default)
			for _, key := range slices.Sorted(maps.Keys(own)) {
				if parameter, scope := model.SplitKey(key); parameter == p.Name {
					changed = append(changed, strings.TrimSuffix(title+" = "+own[key]+" for "+scope, " for "))
				}
			}
		}
		if defaults = append(defaults, "The defaults of "+theory.Title+" are: "+strings.Join(usual, "; ")+"."); changed != nil {
			changes = append(changes, "for "+theory.Title+", "+phrase.List(changed, "and"))
		}
		addOnce(&m.Sources, theory.Title+": "+theory.Source)
	}
	m.say(introduction, strings.TrimSuffix("had their defaults, except: "+strings.Join(changes, "; "), ", except: ")+".")
	addOnce(&m.Paragraphs, defaults...)
}

func (d *Design) methods(name string) (m Methods) {
	m.protocol(name, d.Protocol)
	job := d.View.Job(d.Protocol)
	switch of := "For “" + name + "”, "; {
	case d.Timeline != nil:
	case plots.IsAmong(d.View.Kind, plots.ContrastKinds):
		m.models(fmt.Sprintf("%swith seed %d, parameters that did not vary", of, job.Seed), job.Models, job.Changed)
	default:
		runs := phrase.Count(job.Runs, "run")
		if slices.Contains([]string{plots.Cells, plots.Decisions, plots.Minds, plots.Regressors}, d.View.Kind) {
			runs = "one simulated animal"
		}
		if job.Published {
			runs += ", with the paper's settings and numbers of trials"
		}
		m.models(fmt.Sprintf("%seach model was simulated for %s (seed %d). Bands and whiskers of simulations are the SD over runs. Parameters", of, runs, job.Seed), job.Models, job.Settings)
	}
	return m
}

// methods is given the cohort's notes on what it left out.
func (d *Dataset) methods(name string, leftOut []string) (m Methods) {
	data, kind := d.Recorded(), "holds"
	if d.Simulated {
		kind = "is simulated, not recorded, and holds"
	}
	says := []string{fmt.Sprintf("The dataset “%s” %s %s of %s", name, kind, phrase.Count(len(d.Sessions), "session"), phrase.Count(len(d.Animals()), data.Noun))}
	if groups := d.Groups(); len(groups) > 1 {
		says[0] += ", in the groups " + phrase.List(groups, "and")
	}
	says[0] += "."
	says = append(says, d.Preprocessing.Describe(), data.Measuring())
	for _, event := range slices.Sorted(maps.Keys(data.Aligned)) {
		says = append(says, "Responses to "+event+" are timed from the first "+data.Aligned[event]+" after it.")
	}
	if d.Licking.Event != "" {
		says = append(says, "A bout of licks ends with a pause of "+phrase.Number(cmp.Or(d.Licking.Gap, recording.DefaultBoutGap))+" s.")
	}
	m.say(append(says, fmt.Sprintf("Trials were averaged within each %[1]s and then across %[1]ss; bands and whiskers of recordings are the SEM across %[1]ss.", data.Noun))...)
	var clocks, excluded []string
	for i := range d.Sessions {
		s := &d.Sessions[i]
		if s.Clocks != "" {
			clocks = append(clocks, d.nameOf(s)+": "+s.Clocks)
		}
		for _, w := range s.Excluded {
			excluded = append(excluded, fmt.Sprintf("%s: %s to %s s was excluded by the user.", d.nameOf(s), phrase.Exact(w.From), phrase.Exact(w.To)))
		}
		excluded = append(excluded, s.Notes...)
	}
	m.say(clocks...)
	if excluded = append(excluded, leftOut...); excluded == nil {
		excluded = []string{"Nothing was excluded."}
	}
	m.say(append([]string{"Exclusions and notes for “" + name + "”."}, excluded...)...)
	return m
}

func (r *replaying) methods() Methods {
	m := r.data.methods(r.name, r.notes)
	if r.history.Design != nil {
		m.protocol(r.designName, r.history.Design)
	}
	names := r.Replay.Models
	if r.View.Kind == plots.Cells {
		names = []string{trial.Distributional.Name}
	}
	m.models(fmt.Sprintf("Models replayed the events of each %s of “%s” (seed %d). %s Parameters that were not fitted", r.data.Recorded().Noun, r.name, r.Replay.Seed, r.lived),
		names, func(name string) model.Settings { return r.Replay.Settings[name] })
	return m
}
