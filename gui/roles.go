package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/gui/form"
)

var roleKinds = []form.Option{
	{Value: recording.Ignored, Label: "not for the models"}, {Value: recording.Cue, Label: "a cue"},
	{Value: recording.Outcome, Label: "an outcome"}, {Value: recording.Omission, Label: "an omission"},
	{Value: recording.Action, Label: "an action"}, {Value: recording.Stimulation, Label: "a stimulation"},
}

// roleRows asks what each event is. counts is by recording.NameKey.
func roleRows(f *form.Form, roles recording.Roles, counts map[string]int, changed func()) *fyne.Container {
	const mostRows = 100
	box := container.NewVBox(form.Help("Events that are given one name are one stimulus. An aversive outcome has a negative size. Licks are behaviour, which the models never see."))
	var names []string
	for _, role := range roles {
		names = append(names, role.Event)
	}
	for i := range roles[:min(len(roles), mostRows)] {
		role, row := &roles[i], container.NewStack()
		var fill func()
		fill = func() {
			kind := f.Choice(role.Event+" ("+phrase.Whole(counts[recording.NameKey(role.Event)])+") is", &role.Kind, 145, roleKinds, func() {
				fill()
				changed()
			})
			replace(row, form.Row(append([]fyne.CanvasObject{kind}, roleFields(f, roles, role, names, fill)...)...))
		}
		fill()
		box.Add(row)
	}
	if len(roles) > mostRows {
		box.Add(form.Help(phrase.Whole(len(roles)-mostRows) + " more names are not shown. Check which column holds the events' names."))
	}
	return box
}

func roleFields(f *form.Form, roles recording.Roles, role *recording.Role, names []string, again func()) []fyne.CanvasObject {
	own := func(field *form.Field) *form.Field { return field.Of(role.Event) }
	switch outcomes := roles.Outcomes(); role.Kind {
	case recording.Ignored:
		return nil
	case recording.Omission:
		if role.Of == "" && outcomes != nil {
			role.Of = outcomes[0]
		}
		return []fyne.CanvasObject{own(f.Text("of", &role.Of, 110).Hint("an outcome"))}
	case recording.Stimulation:
		return []fyne.CanvasObject{own(f.Number("at level", &role.Magnitude))}
	}
	fields := []fyne.CanvasObject{own(f.Text("called", &role.As, 100).Hint("the same"))}
	if role.Kind == recording.Outcome {
		fields = append(fields, own(f.Number("of size", &role.Magnitude)))
	}
	later := form.Options("itself")
	for _, name := range slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == role.Event }) {
		later = append(later, form.Option{Value: name, Label: "the next " + name})
	}
	if fields = append(fields, own(f.Choice("timed from", &role.AlignTo, 110, later, again))); role.AlignTo != "" {
		fields = append(fields, own(f.Optional("within (s)", &role.Within, "any")))
	}
	if role.Kind != recording.Cue {
		return fields
	}
	follows := map[bool]string{true: "yes"}[role.Then != nil]
	fields = append(fields, own(f.Choice("followed by", &follows, 110, []form.Option{{Label: "what is listed"}, {Value: "yes", Label: "an outcome"}}, func() {
		if role.Then = nil; follows != "" {
			role.Then = &recording.Follower{Outcome: "reward", Delay: 1, Magnitude: 1}
			if i := slices.IndexFunc(roles, func(other recording.Role) bool { return other.Then != nil && other.Event != role.Event }); i >= 0 {
				*role.Then = *roles[i].Then
			}
		}
		again()
	})))
	if then := role.Then; then != nil {
		fields = append(fields, own(f.Text("which is", &then.Outcome, 100)), own(f.Number("after (s)", &then.Delay)), own(f.Number("of size", &then.Magnitude)))
	}
	return fields
}
