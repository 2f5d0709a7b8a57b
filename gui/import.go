package gui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/design"
	"crucis/core/parallel"
	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/gui/form"
	"crucis/gui/picker"
	"crucis/project"
	"crucis/project/importer"
)

// importPage gathers files and answers. Nothing touches the project until Import.
type importPage struct {
	window *Window
	target int64 // the dataset to add to; 0 for a new one
	form   *form.Form

	files   []*importer.File
	entries []*importEntry
	chosen  *importEntry // whose tables are previewed
	// mappings serves all the files of one side that have the same columns.
	mappings   map[string]*importer.Mapping
	roles      recording.Roles
	name, unit string

	reading              *job
	list, tables, events *fyne.Container
	refused, problem     *form.Text
	action               *widget.Button
}

// importEntry is one recording on its way in.
type importEntry struct {
	animal         string
	signal, events *importer.File
	read           *importer.Imported
	asked          importer.Pair // what read and err are the result of
	err            error
	status         *form.Text
}

func (w *Window) importPage(target int64) *page {
	p := &importPage{
		window: w, target: target, mappings: map[string]*importer.Mapping{}, name: "Recordings",
		list: container.NewVBox(), tables: container.NewVBox(), events: container.NewVBox(), refused: form.Problem(), problem: form.Problem(),
	}
	p.form = &form.Form{Changed: func(string) { p.problem.Set("") }}
	title, details := "Import recordings", form.Row(p.form.Text("Name of the dataset", &p.name, form.Wide),
		p.form.Text("Unit of the signal", &p.unit, form.Wide).Hint("for example ΔF/F, %"))
	if target != 0 {
		item, _ := w.project.Item(target)
		title, details, p.roles = "Add recordings to "+item.Name, container.NewVBox(), slices.Clone(item.Dataset.Roles)
	}
	p.action = form.Primary("Import", p.finish)
	choose := form.Button("Choose files…", theme.FolderOpenIcon(), func() {
		picker.Show(w, picker.Request{Title: "Choose signal and event tables", Action: "Add", Endings: importer.Endings, Several: true, Chosen: p.addFiles})
	})
	steps := container.NewVBox(form.Title(title), form.Heading("1. Files"), form.Paragraph(
		"Each recording is two tables (CSV, TSV or Excel sheets) on one clock: the signal, with a row for each sample, and the events, with a row for each. "+
			"Choose them all at once, or drop them on this window."), container.NewHBox(choose), p.refused, p.list, p.tables, p.events)
	buttons := container.NewHBox(form.Button("Cancel", nil, func() { w.visitItem(target) }), p.action)
	bottom := container.NewVBox(widget.NewSeparator(), form.Margin(6, container.NewVBox(p.problem,
		container.NewBorder(nil, nil, nil, container.NewBorder(nil, buttons, nil, nil), details))))
	p.fillList()
	return &page{
		place: importPlace, content: container.NewBorder(nil, bottom, nil, nil, container.NewVScroll(form.Margin(12, steps))),
		dropped: p.addFiles, left: func() { w.jobs.drop(p.reading) },
	}
}

func (p *importPage) addFiles(paths []string) {
	var files []*importer.File
	p.window.jobs.start("Opening files", func(ctx context.Context, _ *job) (err error) {
		files, err = importer.OpenAll(ctx, paths)
		return err
	}, func(err error) {
		if p.refused.Set(""); err != nil && !stopped(err) {
			p.refused.Set(err.Error())
		}
		// Files still without a partner are matched again, with the new ones.
		var loose []*importer.File
		p.entries = slices.DeleteFunc(p.entries, func(e *importEntry) bool {
			if e.signal == nil || e.events == nil {
				loose = append(loose, cmp.Or(e.signal, e.events))
			}
			return e.signal == nil || e.events == nil
		})
		for _, f := range files {
			if i := slices.IndexFunc(p.files, func(old *importer.File) bool { return old.Path == f.Path }); i < 0 {
				p.files, loose = append(p.files, f), append(loose, f)
			} else if !slices.Contains(loose, p.files[i]) && !p.uses(p.files[i]) {
				p.files[i], loose = f, append(loose, f)
			}
		}
		for _, pair := range importer.Match(loose) {
			name := design.Unused(importer.Stem(cmp.Or(pair.Signal, pair.Events).Path), p.animals())
			p.entries = append(p.entries, &importEntry{animal: name, signal: pair.Signal, events: pair.Events})
		}
		p.fillList()
	})
}

func (p *importPage) uses(f *importer.File) bool {
	return slices.ContainsFunc(p.entries, func(e *importEntry) bool { return e.signal == f || e.events == f })
}

func (p *importPage) animals() []string {
	var names []string
	if p.target != 0 {
		item, _ := p.window.project.Item(p.target)
		names = item.Dataset.Animals()
	}
	for _, e := range p.entries {
		names = append(names, e.animal)
	}
	return names
}

// mapping returns how the file is read as one side of a pair.
func (p *importPage) mapping(f *importer.File, isSignal bool) *importer.Mapping {
	key, guess := "events\x00"+strings.Join(f.Names(), "\x00"), importer.GuessEvents
	if isSignal {
		key, guess = "signal"+key, importer.GuessSignal
	}
	if p.mappings[key] == nil {
		p.mappings[key] = new(guess(f.Table))
	}
	return p.mappings[key]
}

var errUnpaired = errors.New("choose both a signal table and an event table, or remove this row")

// read reads, in the background, each recording whose files or mappings have changed.
func (p *importPage) read() {
	w := p.window
	w.jobs.drop(p.reading)
	var stale []*importEntry
	var pairs []importer.Pair
	for _, e := range p.entries {
		if e.signal == nil || e.events == nil {
			e.read, e.asked, e.err = nil, importer.Pair{}, errUnpaired
			continue
		}
		pair := importer.Pair{Signal: e.signal, Events: e.events, SignalMapping: *p.mapping(e.signal, true), EventsMapping: *p.mapping(e.events, false)}
		if pair != e.asked {
			e.read, e.asked, e.err = nil, importer.Pair{}, nil
			stale, pairs = append(stale, e), append(pairs, pair)
		}
	}
	if p.showStatus(); stale == nil {
		p.fillEvents()
		return
	}
	p.reading = w.jobs.start("Reading", func(ctx context.Context, j *job) error {
		return parallel.Fold(ctx, len(pairs), func(ctx context.Context, _, i int) (importEntry, error) {
			read, err := pairs[i].Read(ctx)
			return importEntry{read: read, err: err}, ctx.Err()
		}, func(i int, result importEntry) {
			j.advance(i+1, len(pairs))
			j.post(func() { stale[i].read, stale[i].asked, stale[i].err = result.read, pairs[i], result.err })
		})
	}, func(err error) {
		for _, e := range stale {
			if e.read == nil && e.err == nil {
				e.err = errors.New("reading was stopped; remove this row, or change a choice to read it again")
			}
		}
		if p.showStatus(); stopped(err) || w.report(err) {
			p.fillEvents()
		}
	})
}

func (p *importPage) finish() {
	w, data := p.window, project.NewDataset(slices.Clone(p.roles))
	data.Unit = cmp.Or(p.unit, data.Unit)
	if p.target != 0 {
		item, _ := w.project.Item(p.target)
		data = item.Clone().Dataset
		data.Roles = slices.Clone(p.roles)
	}
	var animals []string
	var imports []*importer.Imported
	for _, e := range p.entries {
		animals, imports = append(animals, e.animal), append(imports, e.read)
	}
	if err := data.CheckImports(animals, imports); err != nil {
		p.problem.Set(phrase.Sentence(err))
		return
	}
	if !w.needProject() {
		return
	}
	p.action.Disable()
	store := w.project
	w.jobs.start("Importing", func(ctx context.Context, j *job) error {
		for i := range imports {
			session, err := store.Store(ctx, animals[i], imports[i])
			if err != nil {
				return err
			}
			data.Sessions = append(data.Sessions, session)
			j.advance(i+1, len(imports))
		}
		return nil
	}, func(err error) {
		var shown int64
		if p.action.Enable(); err == nil {
			shown, err = store.SaveImport(p.target, cmp.Or(p.name, "Recordings"), data)
		}
		if !stopped(err) && w.report(err) {
			w.visitItem(shown)
		}
	})
}
