package gui

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/design"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/gui/form"
	"crucis/gui/picker"
	"crucis/project"
	"crucis/project/export"
	"crucis/project/importer"
)

// importPage gathers files and answers. Nothing touches the project until Import.
type importPage struct {
	window *Window
	target int64 // the dataset to add to; 0 for a new one
	// data is the dataset that will take the recordings, and holds the answers that serve any files.
	data *project.Dataset
	// settled is set once its settings have come from a recipe or from earlier recordings.
	settled    bool
	name, unit string
	files      []*importer.File
	edits      map[string]importer.Edit

	// plan is the latest outcome, and surveying the job that is making the next.
	plan      *importer.Plan
	surveying *job
	stale     bool

	// answers makes the fields that change the plan, and others those that do not.
	answers, others    *form.Form
	kinds              kindsStep
	recordings         recordingsStep
	roles              section
	preview            importPreview
	refused, problem   *form.Text
	summary            *form.Text
	unitField          *form.Field
	action, saveRecipe *widget.Button
}

// section is a part of a page that is built again only when what it shows has changed, so that typing in it goes on undisturbed.
type section struct {
	*fyne.Container
	shows string
}

func newSection() section { return section{Container: container.NewVBox(), shows: "\x00"} }

func (s *section) update(shows string, build func() []fyne.CanvasObject) {
	if shows != s.shows {
		s.shows = shows
		replace(s.Container, build()...)
	}
}

const importWidth = 520

func (w *Window) importPage(target int64) *page {
	p := &importPage{
		window: w, target: target, data: project.NewDataset(nil), name: "Recordings", edits: map[string]importer.Edit{}, plan: &importer.Plan{},
		roles: newSection(), refused: form.Problem(), problem: form.Problem(), summary: form.Help(""),
	}
	p.answers = &form.Form{Changed: func(string) { p.survey() }}
	p.others = &form.Form{Changed: func(string) { p.problem.Set("") }}
	p.kinds, p.recordings, p.preview = newKindsStep(p), newRecordingsStep(p), newImportPreview(p)
	p.unitField = p.others.Text("Unit of the signal", &p.unit, form.Medium).Hint("ΔF/F, %")
	title, details := "Import recordings", form.Row(p.others.Text("Name of the dataset", &p.name, form.Wide), p.unitField)
	if target != 0 {
		item, _ := w.project.Item(target)
		title, details, p.data, p.settled = "Add recordings to "+item.Name, container.NewVBox(), item.Clone().Dataset, true
	}
	p.action = form.Primary("Import", p.finish)
	p.saveRecipe = form.Button("Save as a recipe…", nil, func() { w.saveRecipe(p.name, p.dataset()) })
	choose := container.NewHBox(form.Button("Choose files…", theme.FolderOpenIcon(), func() {
		picker.Show(w, picker.Request{Title: "Choose recordings and logs, or their folder", Action: "Add", Shows: importer.CanOpen, Several: true, Chosen: p.take})
	}), form.Quiet("Use a recipe…", nil, func() {
		picker.Show(w, picker.Request{Title: "Choose a recipe", Action: "Use", Endings: []string{project.RecipeEnding}, Chosen: p.take})
	}))
	steps := container.NewVBox(form.Title(title), form.Heading("1. Files"), form.Paragraph(
		"Choose a cohort's files or its folder, or drop them on this window, just as the rig saved them."), choose, p.refused,
		p.kinds.box, p.recordings.box, p.roles.Container)
	buttons := container.NewHBox(p.saveRecipe, form.Button("Cancel", nil, func() { w.visitItem(target) }), p.action)
	bottom := container.NewVBox(widget.NewSeparator(), form.Margin(6, container.NewVBox(p.problem, p.summary,
		form.Border(nil, nil, nil, form.Border(nil, buttons, nil, nil), details))))
	p.show()
	return &page{
		place: importPlace, content: form.Border(nil, bottom, nil, nil, beside(form.Column(importWidth, steps), p.preview.content)),
		dropped: p.take, left: func() {
			w.jobs.drop(p.surveying)
			w.jobs.drop(p.preview.job)
		},
	}
}

// take opens files, folders and recipes.
func (p *importPage) take(paths []string) {
	if paths = slices.DeleteFunc(slices.Clone(paths), p.useRecipe); len(paths) == 0 {
		return
	}
	var files []*importer.File
	p.window.jobs.start("Opening files", func(ctx context.Context, j *job) (err error) {
		files, err = importer.OpenAll(ctx, paths, j.advance)
		return err
	}, func(err error) {
		if p.refused.Set(""); err != nil && !stopped(err) {
			p.refused.Set(firstLines(err.Error(), "file"))
		}
		for _, f := range files {
			if i := slices.IndexFunc(p.files, func(old *importer.File) bool { return old.Path == f.Path }); i >= 0 {
				p.files[i] = f
			} else {
				p.files = append(p.files, f)
			}
		}
		p.survey()
	})
}

// useRecipe reports whether the file was meant as one.
func (p *importPage) useRecipe(path string) bool {
	if !hasEnding(path, project.RecipeEnding) {
		return false
	}
	if recipe, err := project.ReadRecipe(path); p.window.report(err) {
		if p.target != 0 { // the dataset keeps its own way of measuring
			p.data.Import = recipe.Import
		} else {
			p.data, p.settled = recipe, true
		}
		p.kinds.cards, p.roles.shows, p.recordings.general.shows, p.recordings.clocks.shows = nil, "", "", ""
		p.survey()
	}
	return true
}

func (w *Window) saveRecipe(name string, d *project.Dataset) {
	if !w.report(d.Check()) {
		return
	}
	recipe := *project.Item{Dataset: d}.Clone().Dataset
	picker.Show(w, picker.Request{
		Title: "Save the answers and settings as a recipe", Action: "Save", Name: export.FileName(name), Endings: []string{project.RecipeEnding},
		Chosen: func(paths []string) {
			w.write(paths[0], func(path string) error { return project.WriteRecipe(path, recipe) })
		},
	})
}

// mapping returns the answers for all files of one kind.
func (p *importPage) mapping(f *importer.File) *importer.Mapping {
	recipe := &p.data.Import
	if recipe.Mappings == nil {
		recipe.Mappings = map[string]*importer.Mapping{}
	}
	if recipe.Mappings[f.Kind()] == nil {
		recipe.Mappings[f.Kind()] = design.Clone(&f.Guess)
	}
	return recipe.Mappings[f.Kind()]
}

// survey makes a new plan in the background.
func (p *importPage) survey() {
	w := p.window
	w.jobs.drop(p.surveying)
	p.kinds.fill()
	p.stale = true
	p.action.Disable()
	answers, files, earlier := &importer.Answers{Recipe: *design.Clone(&p.data.Import), Edits: maps.Clone(p.edits)}, slices.Clone(p.files), p.plan
	var plan *importer.Plan
	p.surveying = w.jobs.start("Reading", func(ctx context.Context, j *job) (err error) {
		plan, err = importer.Survey(ctx, files, answers, earlier, j.advance)
		return err
	}, func(err error) {
		if stopped(err) {
			p.problem.Set("Reading was stopped. Change an answer, or choose the files again, to go on.")
		} else if w.report(err) {
			p.plan, p.stale = plan, false
			p.show()
		}
	})
}

// show brings the page up to date with the plan.
func (p *importPage) show() {
	plan, data := p.plan, p.data
	counts := data.Outline(plan.Recordings).Counts()
	absent := func(role recording.Role) bool { return counts[recording.NameKey(role.Event)] == 0 }
	if !p.settled && plan.Problem(p.files) == nil {
		data.Suit(plan.Recordings)
		if slices.ContainsFunc(data.Roles, absent) {
			data.Roles = slices.DeleteFunc(slices.Clone(data.Roles), absent)
		}
	}
	if roles := plan.Roles(data.Roles); len(roles) > len(data.Roles) {
		data.Roles = roles
	}
	p.kinds.show()
	p.recordings.show()
	p.roles.update(fmt.Sprintf("%p %v", data.Roles, counts), func() []fyne.CanvasObject {
		if len(counts) == 0 {
			return nil
		}
		return []fyne.CanvasObject{
			widget.NewSeparator(), form.Heading("Events: say which are cues and which are outcomes"), roleRows(p.others, data.Roles, counts, p.preview.show),
		}
	})
	p.preview.show()
	p.problem.Set("")
	p.summary.Set("")
	p.action.Disable()
	p.saveRecipe.Disable()
	if err := plan.Problem(p.files); err == nil {
		p.action.Enable()
		p.saveRecipe.Enable()
		p.unitField.Entry.SetPlaceHolder(data.Unit)
		outline := data.Outline(plan.Recordings)
		p.summary.Set(fmt.Sprintf("%s of %s. %s", phrase.Count(len(outline.Sessions), "recording"),
			phrase.Count(len(outline.Animals()), outline.Recorded().Noun), data.Preprocessing.Describe()))
	} else if len(p.files) > 0 {
		p.summary.Set("Not ready yet: " + err.Error() + ".")
	}
}

// dataset returns a copy of the dataset with all that has been answered.
func (p *importPage) dataset() *project.Dataset {
	data := project.Item{Dataset: p.data}.Clone().Dataset
	data.Unit = cmp.Or(p.unit, data.Unit)
	return data
}

func (p *importPage) finish() {
	w, data, plan := p.window, p.dataset(), p.plan
	if err := data.CheckImports(plan.Recordings); err != nil {
		p.problem.Set(phrase.Sentence(err))
		return
	}
	if p.stale || !w.needProject() {
		return
	}
	p.action.Disable()
	store, name, shown := w.project, cmp.Or(p.name, "Recordings"), int64(0)
	w.jobs.start("Importing", func(ctx context.Context, j *job) (err error) {
		if err = store.Store(ctx, data, plan, j.advance); err == nil {
			shown, err = store.SaveImport(p.target, name, data)
		}
		return err
	}, func(err error) {
		p.action.Enable()
		if !stopped(err) && w.report(err) {
			w.visitItem(shown)
		}
	})
}

// firstLines shortens a long list of messages, one to a line, and counts the rest.
func firstLines(text, noun string) string {
	const most = 3
	lines := strings.Split(text, "\n")
	if len(lines) > most+1 {
		lines = append(lines[:most], "There are messages about "+phrase.Count(len(lines)-most, "more "+noun)+".")
	}
	return strings.Join(lines, "\n")
}
