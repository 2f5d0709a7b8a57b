package gui

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"crucis/core/library"
	"crucis/gui/form"
	"crucis/project"
)

// needsFields fails for each number or word, set anywhere within a value, that the form does not edit.
func needsFields(t *testing.T, f *form.Form, v reflect.Value, path string, byOtherMeans map[string]bool) {
	t.Helper()
	if v.IsZero() || v.Kind() != reflect.Struct && f.Mark(v.Addr().Interface(), errors.ErrUnsupported) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		needsFields(t, f, v.Elem(), path, byOtherMeans)
	case reflect.Slice:
		for i := range v.Len() {
			needsFields(t, f, v.Index(i), path, byOtherMeans)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if name := v.Type().Name() + "." + v.Type().Field(i).Name; !byOtherMeans[name] {
				needsFields(t, f, v.Field(i), name, byOtherMeans)
			}
		}
	default:
		t.Errorf("%s (%v) has no field", path, v)
	}
}

func TestTheEditorHidesNothingOfTheLibrary(t *testing.T) {
	test.NewTempApp(t)
	// Choices that set several values at once.
	byOtherMeans := map[string]bool{"Step.Kind": true, "Selection.Event": true, "Selection.Omitted": true}
	for _, entry := range library.All() {
		item := project.NewDesign(entry.Design)
		e := newEditor(&Window{spots: map[int64]*spot{0: {}}}, item)
		d := &designTabs{editor: e, design: e.item.Design.Protocol}
		for g := range d.design.Groups {
			for i := range d.design.Groups[g].Phases {
				e.spot.group, e.spot.phase = g, i
				p := &protocolEditor{designTabs: d, outline: container.NewVBox(), box: container.NewVBox()}
				if p.fill(); p.group().YokedTo != "" {
					continue
				}
				needsFields(t, e.edits, reflect.ValueOf(p.phase()).Elem(), entry.Name, byOtherMeans)
			}
		}
		for i := range d.design.Readouts {
			r := &readoutEditor{editor: e, all: &d.design.Readouts, names: d.design.Names()}
			r.form(&d.design.Readouts[i])
			needsFields(t, e.edits, reflect.ValueOf(&d.design.Readouts[i]).Elem(), entry.Name, byOtherMeans)
		}
		if !bytes.Equal(d.design.Text(), entry.Design.Text()) {
			t.Errorf("opening %s changed it", entry.Name)
		}
	}
}
