package gui

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"crucis/core/model"
	"crucis/core/model/catalog"
	"crucis/core/phrase"
	"crucis/gui/form"
	"crucis/plots"
)

// modelTicks lists the models with their colours; ticked keeps the catalogue's order.
func modelTicks(ticked *[]string, changed func(name string)) []fyne.CanvasObject {
	var rows []fyne.CanvasObject
	for _, m := range catalog.All {
		check := widget.NewCheck(m.Title, nil)
		check.Checked, check.OnChanged = slices.Contains(*ticked, m.Name), func(on bool) {
			*ticked = slices.DeleteFunc(catalog.Names(), func(name string) bool {
				return name == m.Name && !on || name != m.Name && !slices.Contains(*ticked, name)
			})
			changed(m.Name)
		}
		rows = append(rows, container.NewHBox(swatch(plots.ModelPen(m.Name).Colour), check))
	}
	return rows
}

func swatch(colour color.Color) fyne.CanvasObject {
	return container.NewCenter(form.Sized(16, 5, &canvas.Rectangle{FillColor: colour, CornerRadius: 2}))
}

func modelOptions(names []string) []form.Option {
	var options []form.Option
	for _, m := range catalog.All {
		if slices.Contains(names, m.Name) {
			options = append(options, form.Option{Value: m.Name, Label: m.Title})
		}
	}
	return options
}

// parameters is the form of one model at a time, built from its declaration.
type parameters struct {
	editor *editor
	// own returns the values that the form edits, and under those that apply where there is none.
	own             func(model string) model.Settings
	under           func(model string) model.Settings
	phases, stimuli []string
	box             *fyne.Container
	chosen          func() // if set, it hears of a change of models
}

// settingsIn returns a function that finds, or makes, a model's entry in a map.
func settingsIn[S ~map[string]string](all *map[string]S) func(string) model.Settings {
	return func(name string) model.Settings {
		if *all == nil {
			*all = map[string]S{}
		}
		if (*all)[name] == nil {
			(*all)[name] = S{}
		}
		return model.Settings((*all)[name])
	}
}

// modelPanel is the ticks, and the parameters of one of the ticked models.
func (p *parameters) modelPanel(ticked *[]string) fyne.CanvasObject {
	p.box = container.NewVBox()
	p.fill(*ticked)
	return container.NewVBox(p.editor.modelList(ticked, func() {
		if p.fill(*ticked); p.chosen != nil {
			p.chosen()
		}
	}), widget.NewSeparator(), p.box)
}

// modelList ticks models. changed runs before the change is reported.
func (e *editor) modelList(ticked *[]string, changed func()) fyne.CanvasObject {
	ticks := modelTicks(ticked, func(name string) {
		if slices.Contains(*ticked, name) {
			e.spot.model = name
		}
		changed()
		e.did("Choose models")
	})
	// The long list is folded to the usual models and those ticked.
	list, fold := container.New(layout.NewCustomPaddedVBoxLayout(-3), ticks...), form.Quiet("", nil, nil)
	show := func() {
		for i, m := range catalog.All {
			if ticks[i].Hide(); e.spot.allModels || slices.Contains(*ticked, m.Name) || slices.Contains(catalog.Usual(), m.Name) {
				ticks[i].Show()
			}
		}
		fold.SetText(map[bool]string{false: "All " + phrase.Count(len(ticks), "model") + "…", true: "Fewer models"}[e.spot.allModels])
		list.Refresh()
	}
	fold.OnTapped = func() {
		e.spot.allModels = !e.spot.allModels
		show()
	}
	show()
	return container.NewVBox(form.Border(nil, nil, nil, fold, form.Margin(3, form.Heading("Models"))), list)
}

// modelChoice picks the one of several models whose form is showing, and returns that.
func (at *spot) modelChoice(label string, names []string, again func()) (*model.Model, fyne.CanvasObject) {
	if !slices.Contains(names, at.model) {
		at.model = names[0]
	}
	m, _ := catalog.Find(at.model)
	return m, form.Pick(label, at.model, form.Wide, modelOptions(names), func(name string) {
		at.model = name
		again()
	}).Alone()
}

func (p *parameters) fill(names []string) {
	at := p.editor.spot
	if len(names) == 0 {
		replace(p.box)
		return
	}
	again := func() { p.fill(names) }
	m, choice := at.modelChoice("Parameters of", names, again)
	rows := []fyne.CanvasObject{choice, form.Help(m.Summary)}
	scopes := p.scopes(m)
	if !slices.ContainsFunc(scopes, func(o form.Option) bool { return o.Value == at.scope }) {
		at.scope = ""
	}
	if at.advanced && len(scopes) > 1 {
		rows = append(rows, form.Pick("Values for", at.scope, form.Wide, scopes, func(scope string) {
			at.scope = scope
			again()
		}).Alone())
	}
	for _, parameter := range m.Parameters {
		if at.scope == "" && (at.advanced || !parameter.Advanced) || slices.Contains(p.scopeOf(parameter), at.scope) {
			rows = append(rows, p.row(m, parameter, at.scope))
		}
	}
	more := form.Button(map[bool]string{false: "More…", true: "Fewer"}[at.advanced], nil, func() {
		at.advanced, at.scope = !at.advanced, ""
		again()
	})
	reset := form.Button("Reset to defaults", nil, func() {
		clear(p.own(m.Name))
		again()
		p.editor.did("Reset " + m.Title)
	})
	replace(p.box, append(rows, container.NewHBox(more, reset), form.Help("Source: "+m.Source))...)
}

func (p *parameters) scopeOf(parameter *model.Parameter) []string {
	return map[model.Scope][]string{model.PerPhase: p.phases, model.PerStimulus: p.stimuli}[parameter.Scope]
}

func (p *parameters) scopes(m *model.Model) []form.Option {
	options := form.Options("The whole experiment")
	for _, parameter := range m.Parameters {
		for _, name := range p.scopeOf(parameter) {
			if option := (form.Option{Value: name, Label: name + " only"}); !slices.Contains(options, option) {
				options = append(options, option)
			}
		}
	}
	return options
}

func (p *parameters) effective(name string) model.Settings {
	if p.under == nil {
		return p.own(name)
	}
	return p.under(name).With(p.own(name))
}

// set records a checked value, or drops the entry if it would change nothing.
func (p *parameters) set(m *model.Model, parameter *model.Parameter, scope, value string) {
	own, key := p.own(m.Name), model.Key(parameter.Name, scope)
	delete(own, key)
	without := p.effective(m.Name)
	if without.Text(parameter, scope) != value {
		own[key] = value
	}
}

// exceptions lists the phases and stimuli that have a value of their own.
func (p *parameters) exceptions(m *model.Model, parameter *model.Parameter) string {
	var list []string
	settings := p.effective(m.Name)
	for _, scope := range p.scopeOf(parameter) {
		if value, own := settings[model.Key(parameter.Name, scope)]; own {
			list = append(list, value+" for "+scope)
		}
	}
	if list == nil {
		return ""
	}
	return "But " + phrase.List(list, "and") + "."
}

func (p *parameters) row(m *model.Model, parameter *model.Parameter, scope string) fyne.CanvasObject {
	f, title, value := p.editor.edits, parameter.Title(), p.effective(m.Name).Text(parameter, scope)
	help, exceptions := form.Help(parameter.Help), form.Help("").Coloured(theme.ColorNameWarning)
	set := func(value string) {
		if p.set(m, parameter, scope, value); scope == "" {
			exceptions.Set(p.exceptions(m, parameter))
		}
	}
	if exceptions.Hide(); scope == "" {
		exceptions.Set(p.exceptions(m, parameter))
	}
	if parameter.Choices != nil {
		return form.Pick("", value, form.Medium, form.Options("", parameter.Choices...), func(choice string) {
			set(choice)
			f.Set(title)
		}).Beside(title, help)
	}
	slider := newDial(parameter, value)
	field := f.Typed("", nil, form.Narrow+18, value, func(text string) error {
		if x, err := form.ParseNumber(text); err == nil {
			text = phrase.Exact(x)
		} else if text == "" {
			text = parameter.Unset
		}
		if err := parameter.Check(text); err != nil {
			return err
		}
		set(strings.ToLower(text))
		slider.place(text)
		return nil
	})
	field.Entry.Label = title
	slider.OnChanged = func(float64) {
		set(slider.text())
		field.Display(slider.text())
		f.Changed(title)
	}
	slider.OnChangeEnded = func(float64) { f.Settled() }
	return field.Beside(title, form.Sized(0, 20, slider), exceptions, help)
}

// dial is a slider over a parameter's usual range.
type dial struct {
	widget.Slider
	parameter *model.Parameter
}

const dialSteps = 200

func newDial(parameter *model.Parameter, value string) *dial {
	d := &dial{parameter: parameter}
	d.Max, d.Step = dialSteps, 1
	d.ExtendBaseWidget(d)
	d.place(value)
	return d
}

// place moves the handle without reporting a change. Off and automatic sit at the left.
func (d *dial) place(value string) {
	x, _ := strconv.ParseFloat(value, 64)
	span := d.parameter.SliderRange()
	x = min(max(x, span.Min), span.Max)
	if d.Value = dialSteps * (x - span.Min) / (span.Max - span.Min); d.parameter.Log {
		d.Value = dialSteps * math.Log(x/span.Min) / math.Log(span.Max/span.Min)
	}
	d.Refresh()
}

func (d *dial) text() string {
	span, share := d.parameter.SliderRange(), d.Value/dialSteps
	x, digits := span.Min+share*(span.Max-span.Min), 3
	switch {
	case d.Value == 0 && d.parameter.Unset != "":
		return d.parameter.Unset
	case d.parameter.Log:
		x, digits = span.Min*math.Pow(span.Max/span.Min, share), 2
	case d.parameter.Whole:
		x = math.Round(x)
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return phrase.Exact(x)
}
