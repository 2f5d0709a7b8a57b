//go:build unix

package project

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"crucis/core/design"
	"crucis/core/recording"
	"crucis/core/subject"
)

// A child process does what the test's own must not: it is killed, or gives up its rights.
const childVariable = "CRUCIS_TEST_PROJECT"

func child(t *testing.T, path string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), childVariable+"="+path)
	return command
}

// counting is a dataset with one session, whose samples count up from a number.
func counting(ctx context.Context, p *Project, from, samples int) (*Dataset, error) {
	session := recording.Session{Events: []recording.Events{{Name: "reward", Times: []float64{2}}}, Signal: subject.Trace{Times: make([]float64, samples), Values: make([]float64, samples)}}
	for i := range samples {
		session.Signal.Times[i], session.Signal.Values[i] = float64(i)/100, float64(from+i)
	}
	d := NewDataset(recording.Roles{{Event: "reward", Kind: recording.Outcome, Magnitude: 1}})
	stored, err := p.store(ctx, "m", &session)
	d.Sessions = []Session{stored}
	return d, err
}

// workForever edits, imports and computes. Each edit sets the design's seed to its number, and is announced once it is finished.
func workForever(t *testing.T, p *Project) {
	go func() {
		for seed := uint64(0); ; seed++ {
			item := p.Items()[0].Clone()
			item.Design.View.Seed, item.Design.View.Runs = seed, 2
			p.keep(fmt.Sprint(seed%5), must(p.Predict(t.Context(), item.Design.View.Job(item.Design.Protocol), nil))[0], true)
		}
	}()
	for planned := p.Items()[0].Clone(); ; {
		planned.Design.View.Seed++
		n := int(planned.Design.View.Seed)
		data := Item{ID: p.Items()[1].ID, Name: "data", Dataset: p.Items()[1].Dataset}
		if n%4 == 0 {
			data.Dataset = must(counting(t.Context(), p, n, 20_000))
		}
		check(t, p.Do("Change", func(e *Edit) error {
			return errors.Join(e.change(planned.ID, new(must(e.encode(&planned)))), e.change(data.ID, new(must(e.encode(&data)))))
		}))
		fmt.Println(n)
	}
}

func TestKillingLosesNoFinishedEdit(t *testing.T) {
	if path := os.Getenv(childVariable); path != "" {
		fmt.Println(0)
		workForever(t, must(Open(path)))
	}
	p, random, finished := create(t), rand.New(rand.NewPCG(1, 1)), 1
	check(t, p.Add("Add", new(NewDesign(design.Blank()))))
	check(t, p.Add("Add", &Item{Name: "data", Dataset: must(counting(t.Context(), p, 0, 500))}))
	check(t, p.Close())
	for round := range 100 {
		command := child(t, p.Path())
		lines := bufio.NewScanner(must(command.StdoutPipe()))
		check(t, command.Start())
		for range 1 + round%2 { // half the rounds count from the opening, and half from an edit
			lines.Scan()
		}
		time.Sleep(time.Duration(random.IntN(60_000)) * time.Microsecond)
		check(t, command.Process.Kill())
		for more := true; more; more = lines.Scan() {
			finished = max(finished, must(strconv.Atoi(lines.Text())))
		}
		_ = command.Wait() // it was killed
		again, err := Open(p.Path())
		check(t, err)
		saved, data := int(again.Items()[0].Design.View.Seed), again.Items()[1].Dataset
		first := must(again.load(&data.Sessions[0], false)).Signal.Values[0]
		var state string
		check(t, again.db.QueryRow(`PRAGMA quick_check`).Scan(&state))
		if saved < finished || saved > finished+1 || int(first) != saved/4*4 || state != "ok" {
			t.Fatalf("round %d: edit %d was finished; the file has edit %d with the import of %v, and is %s", round, finished, saved, first, state)
		}
		finished = saved
		check(t, again.Close())
	}
	if files := must(os.ReadDir(filepath.Dir(p.Path()))); len(files) != 1 || finished < 50 {
		t.Errorf("after %d edits the folder has %v", finished, files)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	p := create(t)
	comparison := must(p.AddExample(t.Context()))
	before, want := names(p), numbers(t, p, comparison)
	must(p.db.Exec(`PRAGMA max_page_count = 1`)) // it keeps the pages that it has, and gets no more
	long := NewDesign(design.Blank())
	long.Design.Protocol.Question = strings.Repeat("why ", 50_000)
	_, importing := counting(t.Context(), p, 0, 100_000)
	for _, err := range []error{importing, p.Add("Add", &long)} {
		if err == nil || !strings.Contains(err.Error(), "free some space") || names(p) != before {
			t.Errorf("got %v, with %s", err, names(p))
		}
	}
	must(p.db.Exec(`PRAGMA max_page_count = 1000000`))
	check(t, p.Add("Add", &long))
	if p = reopen(t, p); len(p.Items()) != 7 || numbers(t, p, comparison) != want {
		t.Errorf("with room again, the project has %s", names(p))
	}
}

func TestAReadOnlyProjectCanBeSeenAndCopied(t *testing.T) {
	if path := os.Getenv(childVariable); path != "" {
		if os.Getuid() == 0 && syscall.Setuid(65534) != nil { // root may write anything
			t.Skip("there is no other user to be")
		}
		p := must(Open(path))
		must(p.Show(t.Context(), p.Items()[2], nil))
		if err := p.Delete(p.Items()[0]); err == nil || !strings.Contains(err.Error(), "Save a copy") || len(p.Items()) != 6 {
			t.Errorf("an edit gave %v", err)
		}
		check(t, p.SaveCopy(t.Context(), path+" copy", func(int, int) {}))
		check(t, p.Close())
		return
	}
	p, folder := create(t), must(os.MkdirTemp("", "crucis"))
	defer func() { check(t, os.RemoveAll(folder)) }()
	must(p.AddExample(t.Context()))
	path := filepath.Join(folder, "読む だけ.crucis")
	check(t, errors.Join(p.SaveCopy(t.Context(), path, func(int, int) {}), os.Chmod(path, 0o444), os.Chmod(folder, 0o777)))
	before := must(os.ReadFile(path))
	if output, err := child(t, path).CombinedOutput(); err != nil || !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Errorf("%v: %s", err, output)
	}
}

// Whatever byte is damaged, the project is refused, an item says so, or the numbers are the same.
func TestDamageIsNeverSilent(t *testing.T) {
	whole, random := must(os.ReadFile(versionOne)), rand.New(rand.NewPCG(2, 2))
	all := func(data []byte) (shown []string) {
		path := filepath.Join(t.TempDir(), "p.crucis")
		check(t, os.WriteFile(path, data, 0o600))
		p, err := Open(path)
		if err != nil {
			return nil
		}
		defer func() { _ = p.Close() }() // it may find more damage
		for _, item := range p.Items() {
			if result, err := p.Show(t.Context(), item, nil); err == nil && (result.Composed == nil || result.Composed.Broken == nil) {
				shown = append(shown, fmt.Sprint(item.Name, result.Figure.Panels[0].Series))
			}
		}
		return shown
	}
	want := all(whole)
	for range 60 {
		data, at := bytes.Clone(whole), random.IntN(len(whole))
		data[at] ^= 1 << random.IntN(8)
		for _, got := range all(data) {
			if !slices.Contains(want, got) {
				t.Fatalf("damage at byte %d gave other numbers: %.200s", at, got)
			}
		}
	}
}

func TestACopyTakesEditsMadeMeanwhile(t *testing.T) {
	p, path := create(t), filepath.Join(t.TempDir(), "copy?.crucis")
	check(t, p.Add("Add", &Item{Name: "data", Dataset: must(counting(t.Context(), p, 0, 2_000_000))}))
	edited := make(chan error, 1)
	edit := sync.OnceFunc(func() {
		go func() { edited <- p.Add("Add", new(NewDesign(design.Blank()))) }()
		for p.db.Stats().WaitCount == 0 {
			time.Sleep(time.Millisecond)
		}
	})
	check(t, p.SaveCopy(t.Context(), path, func(int, int) { edit() }))
	check(t, <-edited)
	copied := must(Open(path))
	if must(copied.load(&copied.Items()[0].Dataset.Sessions[0], false)); names(copied) != "data|New design" {
		t.Errorf("the copy has %s", names(copied))
	}
	check(t, copied.Close())
}
