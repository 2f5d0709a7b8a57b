package project

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"crucis/core/design"
	"crucis/core/model"
	"crucis/core/simulate"
	"crucis/project/export"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// create makes a project at an awkward path.
func create(t testing.TB) *Project {
	p := must(Create(filepath.Join(t.TempDir(), "Мышь 50% ?#'.crucis")))
	t.Cleanup(func() { _ = p.db.Close() })
	return p
}

func reopen(t *testing.T, p *Project) *Project {
	t.Helper()
	check(t, p.Close())
	p = must(Open(p.Path()))
	t.Cleanup(func() { _ = p.db.Close() })
	return p
}

func names(p *Project) string {
	var all []string
	for _, it := range p.Items() {
		all = append(all, it.Name)
	}
	return strings.Join(all, "|")
}

func numbers(t *testing.T, p *Project, item Item) string {
	t.Helper()
	var text bytes.Buffer
	check(t, export.Numbers(&text, must(p.Show(t.Context(), item, nil)).Figure))
	return text.String()
}

func TestOneFileHoldsEverything(t *testing.T) {
	p := create(t)
	comparison := must(p.AddExample(t.Context()))
	figure, shown := NewFigure(), must(p.Show(t.Context(), comparison, nil)).Figure
	figure.Figure.Panels, figure.Figure.Letters = PanelsOf(comparison, shown, shown), "none"
	check(t, p.Add("Add", &figure))
	want := numbers(t, p, comparison)
	moved := filepath.Join(t.TempDir(), "copy.crucis")
	check(t, p.SaveCopy(t.Context(), moved, func(int, int) {}))
	check(t, p.Close())
	if files := must(os.ReadDir(filepath.Dir(p.Path()))); len(files) != 1 {
		t.Errorf("closing left %v", files)
	}
	for _, path := range []string{p.Path(), moved} {
		p := must(Open(path))
		if got := numbers(t, p, p.Items()[6]); got != want || len(want) < 10_000 {
			t.Errorf("%s shows other numbers", path)
		}
		check(t, p.Close())
	}
}

func TestUndoCoversEveryEditAndOutlastsClosing(t *testing.T) {
	p := create(t)
	comparison := must(p.AddExample(t.Context()))
	before, want := names(p), numbers(t, p, comparison)
	item := p.Items()[0].Clone()
	for _, name := range []string{"x", "x'); DROP TABLE items; --"} { // keystrokes of one edit
		item.Name = name
		check(t, p.Save("Rename", item))
	}
	check(t, p.Delete(p.Items()[1]))
	if p = reopen(t, p); !strings.HasPrefix(names(p), item.Name+"|Example: cues") {
		t.Fatalf("after deleting the dataset there is %q", names(p))
	}
	must(p.Undo())
	must(p.Undo())
	if undo, redo := p.NextSteps(); names(p) != before || numbers(t, p, comparison) != want || undo != "Add the example" || redo != "Rename" {
		t.Fatalf("after two undos there is %q, with %q and %q next", names(p), undo, redo)
	}
	must(p.Redo())
	must(p.Undo())
	must(p.Undo())
	if touched := must(p.Undo()); touched != 0 || names(p) != "" {
		t.Fatalf("undoing everything leaves %q", names(p))
	}

	// A new edit ends the redos, and with them the need for the samples.
	check(t, p.Add("Add", new(NewDesign(design.Blank()))))
	check(t, p.Add("Add", new(NewDesign(design.Blank()))))
	p = reopen(t, p)
	if _, redo := p.NextSteps(); redo != "" || names(p) != "New design|New design 2" || must(os.Stat(p.Path())).Size() > 200_000 {
		t.Errorf("redo is %q, the items %q, and the file has %d bytes", redo, names(p), must(os.Stat(p.Path())).Size())
	}
}

func TestAFailedEditChangesNothing(t *testing.T) {
	p := create(t)
	err := p.Do("Add", func(e *Edit) error {
		check(t, e.Add(new(NewDesign(design.Blank()))))
		return os.ErrInvalid
	})
	if undo, _ := reopen(t, p).NextSteps(); err == nil || names(p) != "" || undo != "" {
		t.Errorf("got %v, with %q", err, names(p))
	}
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	folder, open := t.TempDir(), create(t)
	must(open.AddExample(t.Context()))
	files := map[string]string{"is open in another window": open.Path()}
	for says, change := range map[string]string{"saved by a newer Crucis": "PRAGMA user_version = 99", "is not a Crucis project": "PRAGMA application_id = 1"} {
		files[says] = filepath.Join(folder, says)
		check(t, open.SaveCopy(t.Context(), files[says], func(int, int) {}))
		db := must(sql.Open("sqlite3", files[says]))
		must(db.ExecContext(t.Context(), change))
		check(t, db.Close())
	}
	whole := must(os.ReadFile(files["is not a Crucis project"]))
	for says, data := range map[string][]byte{"not a Crucis project; choose": []byte("time,dff\n1,2\n"), "not a Crucis": nil, "is damaged": whole[:len(whole)/2]} {
		files[says] = filepath.Join(folder, says)
		check(t, os.WriteFile(files[says], data, 0o600))
	}
	for says, path := range files {
		before := must(os.ReadFile(path))
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), says) || !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("got %v, want %q and no change", err, says)
		}
		if _, err := Create(path); err == nil {
			t.Errorf("a new project replaced %s", path)
		}
	}
}

func TestDamagedSamplesAreNeverShown(t *testing.T) {
	p := create(t)
	comparison := must(p.AddExample(t.Context()))
	must(p.db.ExecContext(t.Context(), `UPDATE chunks SET data = zeroblob(length(data)) WHERE rowid = 2`))
	if _, err := p.Show(t.Context(), comparison, nil); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyWhatChangedIsComputedAgain(t *testing.T) {
	p, item := create(t), NewDesign(design.Blank())
	d, view := item.Design.Protocol, &item.Design.View
	view.Runs = 3
	computes := func() bool {
		ran, job := false, view.Job(d)
		got := must(p.Predict(t.Context(), job, func(int, int, func() []simulate.Prediction) { ran = true }))
		if fmt.Sprint(got) != fmt.Sprint(must(simulate.Predict(t.Context(), job, nil))) {
			t.Fatal("a stale result was given as current")
		}
		for i, name := range job.Models {
			p.keep(predictionKey(job, name), got[i], true)
		}
		return ran
	}
	if !computes() || computes() {
		t.Error("the first time must compute, and the second not")
	}
	if p = reopen(t, p); computes() {
		t.Error("results did not outlast closing")
	}
	for i, change := range []func(){
		func() { d.Groups[0].Phases[0].Streams[0].Trials[0].Steps[1].Delay.Mean = 1 },
		func() { d.Settings = map[string]design.Settings{"td-csc": {"alpha": "0.2"}} },
		func() { d.Readouts[0].Of.Trials = "1" },
		func() { view.Seed++ },
		func() { view.Runs++ },
	} {
		if change(); !computes() {
			t.Errorf("change %d was not noticed", i)
		}
	}
}

func TestAnOverlayIsNeverStale(t *testing.T) {
	p := create(t)
	item := must(p.AddExample(t.Context())).Clone()
	c, data, seen := item.Comparison, p.Items()[1].Clone(), map[string]bool{}
	for i, change := range []func(){
		func() {},
		func() { c.Replay.Settings = map[string]model.Settings{"anccr": {"w": "0.3"}} },
		func() { c.Replay.Gains = map[string]float64{"td-csc": 2} },
		func() { c.Replay.Sensor.Decay = 1 },
		func() { c.View.Span.To = 12 },
		func() { c.Link.To, c.Link.Before = 0, 1 },
		func() { data.Dataset.Windows.Response.To = 0.5 },
		func() { data.Dataset.Roles[1].Magnitude = 2 },
	} {
		change()
		check(t, p.Save("Change", data))
		got := numbers(t, p, item)
		if p.replays.forget(); got != numbers(t, p, item) || seen[got] {
			t.Errorf("change %d was not noticed", i)
		}
		seen[got] = true
	}
}
