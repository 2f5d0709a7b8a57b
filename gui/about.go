package gui

import (
	"maps"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/gui/form"
)

// about edits what a design says of itself, its rule for licking, and its as-published preset.
func (d *designTabs) about() fyne.CanvasObject {
	f, protocol := d.edits, d.design
	d.follow = func() {}
	if protocol.Licking == (design.Licking{}) {
		protocol.Licking = design.Licking(model.DefaultLicking)
	}
	notes := container.NewVBox(form.Heading("Notes"),
		f.Text("Topic", &protocol.Topic, form.Wide).Alone(),
		f.Prose("The question it asks", &protocol.Question).Alone(), f.Text("Source", &protocol.Source, form.Wide).Alone(),
		f.Prose("What is fragile, or does not reproduce", &protocol.Caveat).Alone(),
		f.Check("The timings are approximate", &protocol.Approximate, nil).Alone(),
		widget.NewSeparator(), form.Heading("Predicted licking"),
		form.Row(f.Number("Cost", &protocol.Licking.Cost), f.Number("Temperature", &protocol.Licking.Temperature)),
		form.Help("Licking is as likely as not when a cue's value equals the cost. A lower temperature makes the change sharper."))
	preset := container.NewVBox()
	d.fillPreset(preset)
	return form.Border(d.banner, nil, nil, nil, beside(form.Column(editorWidth, notes), form.Column(0, preset)))
}

func (d *designTabs) fillPreset(box *fyne.Container) {
	f, protocol := d.edits, d.design
	again, has := func() { d.fillPreset(box) }, protocol.Published != nil
	parts := []fyne.CanvasObject{
		form.Heading("As published"),
		form.Help("A paper may give its models different run lengths and settings. They are kept here, and used only to reproduce it."),
		f.Check("This design has such a preset", &has, func() {
			if protocol.Published = nil; has {
				protocol.Published = &design.Preset{}
			}
			again()
		}).Alone(),
	}
	preset := protocol.Published
	if preset == nil {
		replace(box, parts...)
		return
	}
	if preset.Models == nil {
		preset.Models = map[string]*design.ModelPreset{}
	}
	ran := slices.Sorted(maps.Keys(preset.Models))
	ticks := modelTicks(&ran, func(name string) {
		if delete(preset.Models, name); slices.Contains(ran, name) {
			preset.Models[name] = &design.ModelPreset{}
		}
		again()
		d.did("Change the preset's models")
	})
	names := protocol.Names()
	parts = append(parts, form.Heading("Models that the paper ran"), form.Flow(ticks...), form.Heading("Trials in each phase"),
		form.Help("A number runs the phase as one session of that many trials, and 0 skips it. Empty keeps the line above, or the protocol."),
		d.lengths("Every model", &preset.Trials, names.Phases))
	for _, option := range modelOptions(ran) {
		if preset.Models[option.Value] == nil {
			preset.Models[option.Value] = &design.ModelPreset{}
		}
		parts = append(parts, d.lengths(option.Label, &preset.Models[option.Value].Trials, names.Phases))
	}
	values := &parameters{editor: d.editor, phases: names.Phases, stimuli: names.Events, box: container.NewVBox()}
	values.own = func(name string) model.Settings {
		if preset.Models[name].Settings == nil {
			preset.Models[name].Settings = design.Settings{}
		}
		return preset.Models[name].Settings
	}
	values.fill(ran)
	replace(box, append(parts, widget.NewSeparator(), values.box)...)
}

// lengths edits a number of trials for each phase.
func (d *designTabs) lengths(whose string, trials *map[string]int, phases []string) fyne.CanvasObject {
	fields := []fyne.CanvasObject{form.Sized(form.Medium, 0, form.Margin(4, form.Paragraph(whose)))}
	for _, phase := range phases {
		text := ""
		if n, set := (*trials)[phase]; set {
			text = strconv.Itoa(n)
		}
		fields = append(fields, d.edits.Typed(phase, nil, form.Narrow, text, func(text string) error {
			if delete(*trials, phase); text == "" {
				return nil
			}
			n, err := form.ParseWhole(text)
			if *trials == nil {
				*trials = map[string]int{}
			}
			(*trials)[phase] = n
			return err
		}))
	}
	return form.Row(fields...)
}
