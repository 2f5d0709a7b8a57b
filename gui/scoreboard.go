package gui

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/design"
	"crucis/core/model/catalog"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/simulate"
	"crucis/gui/form"
	"crucis/gui/picker"
	"crucis/project"
	"crucis/project/export"
)

// scoreboardPage sets each published test's result in animals beside what the models predict, computed as it is shown.
type scoreboardPage struct {
	window *Window
	board  project.Scoreboard
	tests  []project.Test
	head   *fyne.Container
	rows   []*fyne.Container
	job    *job
	resume *widget.Button
}

func (w *Window) scoreboardPage() *page {
	p := &scoreboardPage{
		window: w, tests: project.Tests(published()), head: container.NewStack(),
	}
	const shownAtFirst = 6 // the paper's three models and their TD rivals
	papers, everywhere := project.PapersModels(p.tests), false
	p.board = project.Scoreboard{Models: catalog.Names()[:shownAtFirst], Spared: papers, Runs: simulate.DefaultRuns}
	p.resume = form.Button("Stopped. Run again", theme.MediaPlayIcon(), p.run)
	table := container.NewVBox()
	for range p.tests {
		p.rows = append(p.rows, container.NewStack())
		table.Objects = append(table.Objects, p.rows[len(p.rows)-1], widget.NewSeparator())
	}
	f := &form.Form{Changed: func(string) { p.run() }}
	choices := append(modelTicks(&p.board.Models, func(string) { p.run() }),
		f.Check("Run the paper's models on every test", &everywhere, func() {
			if p.board.Spared = papers; everywhere {
				p.board.Spared = nil
			}
		}), f.Whole("Runs", &p.board.Runs, 2, simulate.MaxRuns), p.resume)
	top := container.NewVBox(
		form.Border(nil, nil, nil, form.Button("Export…", theme.DownloadIcon(), p.export), form.Title("The published tests, as published")),
		form.Help("Each model has the run length and settings that the paper gave it, and any other its defaults. So a row holds for those variants only, and rows are not votes. "+
			"Values are mean ± SD over runs. Click a test to open it and try other settings."),
		form.Row(choices...))
	return &page{
		place: scoreboardPlace, content: form.Margin(8, form.Border(top, nil, nil, nil, container.NewHScroll(form.Border(p.head, nil, nil, nil, container.NewVScroll(table))))),
		shown: p.run, left: func() { w.jobs.drop(p.job) }, export: p.export,
	}
}

func scoreRow(test, animals fyne.CanvasObject, scores []fyne.CanvasObject) fyne.CanvasObject {
	left := container.NewHBox(form.Sized(215, 0, test), form.Sized(135, 0, animals))
	for i, cell := range scores {
		scores[i] = form.Sized(108, 0, cell)
	}
	return form.Border(nil, nil, left, nil, container.New(layout.NewGridLayout(max(1, len(scores))), scores...))
}

func (p *scoreboardPage) run() {
	w, board, cache := p.window, p.board, p.window.project
	w.jobs.drop(p.job)
	p.resume.Hide()
	var titles []fyne.CanvasObject
	for _, option := range modelOptions(board.Models) {
		titles = append(titles, form.Heading(option.Label))
	}
	replace(p.head, form.NewGround(sidebarColour, ""), scoreRow(form.Heading("Test and its readout"), form.Heading("In animals"), titles))
	for i := range p.tests {
		p.tests[i].Scores = nil
		p.fillRow(i)
	}
	tests := slices.Clone(p.tests)
	p.job = w.jobs.start("Scoreboard", func(ctx context.Context, j *job) error {
		for i, test := range tests {
			scores, err := cache.Score(ctx, test, board, func(done, total int, _ func() []simulate.Prediction) { j.advance(i*total+done, len(tests)*total) })
			if err != nil {
				return err
			}
			j.post(func() {
				p.tests[i].Scores = scores
				p.fillRow(i)
			})
		}
		return nil
	}, func(err error) {
		if stopped(err) || !w.report(err) {
			p.resume.Show()
		}
	})
}

var directionWords = map[string]string{readout.Above: "Above", readout.Below: "Below", readout.NoEffect: "Near"}

func (p *scoreboardPage) fillRow(i int) {
	test := &p.tests[i]
	r := test.Headline()
	direction := func(d string) string {
		if d == "" {
			return "Described in words"
		}
		return directionWords[d] + " " + phrase.Number(r.Reference)
	}
	stack := func(parts ...fyne.CanvasObject) *fyne.Container {
		return container.New(layout.NewCustomPaddedVBoxLayout(0), parts...)
	}
	var cells []fyne.CanvasObject
	for _, s := range test.Scores {
		if s.Direction == "" {
			_, reason, _ := strings.Cut(s.Note, "cannot run here: ")
			reason, _, _ = strings.Cut(cmp.Or(reason, s.Note), ";")
			cells = append(cells, form.Help(phrase.Capital(reason)))
			continue
		}
		verdict := form.Help(direction(s.Direction) + ", unlike the animals").Coloured(theme.ColorNameWarning)
		switch r.Finding.Direction {
		case s.Direction:
			verdict = form.Help(direction(s.Direction) + ", as in the animals").Coloured(theme.ColorNameSuccess)
		case "":
			verdict = form.Help(direction(s.Direction))
		}
		places := 3
		if math.Abs(s.Mean)+s.SD > 5 {
			places = 1
		}
		cell := stack(form.Paragraph(phrase.Fixed(s.Mean, places)+" ± "+phrase.Fixed(s.SD, places)), verdict)
		if s.Runs < p.board.Runs {
			cell.Add(form.Help(phrase.Count(p.board.Runs-s.Runs, "run") + " left out: " + s.Note))
		}
		cells = append(cells, cell)
	}
	name := stack(newChoiceRow(test.Design.Title, nil, false, func() {
		item := project.NewDesign(design.Clone(test.Design))
		item.Design.View.Published = true
		p.window.add(item, designSpot(predictionsTab))
	}, nil), form.Margin(3, form.Help(r.Name)))
	row := scoreRow(name, stack(form.Paragraph(direction(r.Finding.Direction)), form.Help(r.Finding.Text)), cells)
	if caution := test.Design.Caution(); caution != "" {
		row = stack(row, form.Margin(3, form.Help("Caveat: "+caution)))
	}
	replace(p.rows[i], row)
}

func (p *scoreboardPage) export() {
	picker.Show(p.window, picker.Request{
		Title: "Export the scoreboard", Action: "Export", Endings: []string{".csv"}, Name: "scoreboard",
		Chosen: func(paths []string) {
			if slices.ContainsFunc(p.tests, func(t project.Test) bool { return t.Scores == nil }) {
				p.window.report(errors.New("the scoreboard is not finished; export it once every row is filled"))
				return
			}
			table := project.ScoreTable(p.tests)
			p.window.write(paths[0], func(path string) error { return export.File(path, table.WriteCSV) })
		},
	})
}
