package importer

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"crucis/core/recording"
)

func quietly(int, int) {}

func survey(t testing.TB, a *Answers, paths ...string) (*Plan, []*File, error) {
	files, err := OpenAll(t.Context(), paths, quietly)
	if err != nil && files == nil {
		return nil, nil, err
	}
	plan, err := Survey(t.Context(), files, a, nil, quietly)
	return plan, files, err
}

func describe(plan *Plan) string {
	var lines []string
	for _, r := range plan.Recordings {
		line := fmt.Sprintf("%s/%s/%s %s", r.Animal, r.Group, r.Labels.Session, r.files())
		if r.Err != nil {
			line += ": " + r.Err.Error()
		}
		lines = append(lines, line)
	}
	return strings.Join(append(lines, plan.Notes...), "\n")
}

// planned writes out the recordings that some files make with nothing answered.
func planned(t testing.TB, paths ...string) string {
	plan, _, err := survey(t, &Answers{}, paths...)
	if err != nil {
		return err.Error()
	}
	return describe(plan)
}

var rewardAtOne = []byte("time,event\n0.1,reward\n")

func TestFilesOfARecordingAreMatched(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string][]byte{
		"m1_photometry.csv": longSignal(30), "M1 events.txt": rewardAtOne, "m2-signal.csv": longSignal(40), "m3-events.csv": []byte("time,event\n2,r\n"),
		"broken.csv": nil, "ignored.png": nil, "copy/signal.csv": longSignal(30), "copy/log.csv": rewardAtOne,
		"7 left fibre.csv": longSignal(50), "scored.csv": []byte("rat,time,event\n7,0.1,in\n,0.2,out\n8,0.1,in\n"),
	} {
		write(t, folder, name, text)
	}
	want := `7// 7 left fibre.csv with scored.csv, 7
copy// signal.csv with log.csv
m1// m1_photometry.csv with M1 events.txt: m1_photometry.csv is the same recording as signal.csv, so it would count twice; remove one
m2// m2-signal.csv: m2-signal.csv has no events; add their file and choose it here, or type them
m3// m3-events.csv: m3-events.csv has events, and no signal was matched with them; choose it as a recording's events, or remove it
scored.csv: 1 other recording left out for lack of a signal.`
	if got := planned(t, folder); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestLabelsComeFromNamesAndOrderTheSessions(t *testing.T) {
	folder := t.TempDir()
	for i, name := range []string{"ko/m1_day10", "ko/m1_day9", "wt/m2_day1"} {
		write(t, folder, name+".csv", longSignal(30+i))
	}
	a := &Answers{Recipe: Recipe{Naming: Naming{Animal: "word 1", Group: "folder 1", Session: "word 2"}}, Edits: map[string]Edit{}}
	plan, _, _ := survey(t, a, folder+"/ko/m1_day10.csv", folder+"/wt", folder+"/ko/m1_day9.csv")
	for _, r := range plan.Recordings {
		a.Edits[r.ID] = Edit{Typed: "reward 0.1\nreward 0.2"}
	}
	plan, _, _ = survey(t, a, folder+"/ko/m1_day10.csv", folder+"/wt", folder+"/ko/m1_day9.csv")
	if got := describe(plan) + fmt.Sprint(plan.Recordings[0].Session.Events[0].Times); got != "m1/ko/day9 m1_day9.csv\nm2/wt/day1 m2_day1.csv\nm1/ko/day10 m1_day10.csv[0.1 0.2]" {
		t.Errorf("got\n%s", got)
	}
}

func TestSeparateClocksAreNeverAssumedToAgree(t *testing.T) {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	signal, log, next := "Time(s),AIn-1 - Dem (AOut-1),DI/O-1\n", "time,event\n100,reward\n", 5.0
	for i := range 20_000 {
		time, high := float64(i)/100, 0
		if time >= next {
			if high = 1; random.Float64() > 0.1 {
				log += fmt.Sprintf("%.3f,sync\n", (time-3.25)/1.0002)
			}
			next += 0.5 + 4*random.Float64()
		}
		signal += fmt.Sprintf("%.2f,%.3f,%d\n", time, random.Float64(), high)
	}
	write(t, folder, "m.csv", []byte(signal))
	rewardAt := func(a *Answers) string {
		plan, files, _ := survey(t, a, folder)
		if err := plan.Problem(files); err != nil {
			return err.Error()
		}
		var at float64
		must(0, plan.Load(t.Context(), plan.Recordings, func(_ context.Context, _ int, s *recording.Session) error {
			at = recording.Find(s.Events, "reward").Times[0] + float64(len(s.Signal.Times)-20_000)
			return nil
		}))
		return fmt.Sprint(math.Round(at*1000)/1000, " ", plan.Recordings[0].Clocks())
	}
	for _, c := range []struct {
		log   string
		clock Clock
		says  string
	}{
		{log, Clock{}, "103.27 "},
		{log, Clock{Method: Offset, Offset: -2}, "98 The events are moved by −2.000 s"},
		{"time,event\n100,reward\n", Clock{}, "say how their clocks are aligned"},
		{"time,event\n100,reward\n", Clock{Method: Shared}, "100 The signal and the events are taken to share a clock"},
		{log, Clock{Method: Pulses, SignalPulses: "DI/O-1", EventPulses: "reward"}, "its partner is unknown"},
	} {
		if write(t, folder, "m events.csv", []byte(c.log)); !strings.Contains(rewardAt(&Answers{Recipe: Recipe{Clock: c.clock}}), c.says) {
			t.Errorf("got %s, want %s", rewardAt(&Answers{Recipe: Recipe{Clock: c.clock}}), c.says)
		}
	}
}

func TestEachUnitBecomesACellWithTheSameEvents(t *testing.T) {
	if got := planned(t, "testdata/standard.nwb"); got != "m7// standard.nwb" {
		t.Errorf("got %s", got)
	}
	folder := t.TempDir()
	write(t, folder, "m1 spikes.csv", []byte("unit,time\n1,0.5\n2,0.7\n1,1.5\n2,1.7\n1,2.5\n2,2.9\n"))
	write(t, folder, "m1 events.csv", []byte("time,event\n1,reward\n"))
	plan, _, _ := survey(t, &Answers{}, folder)
	last := plan.Recordings[len(plan.Recordings)-1].Session
	if got := describe(plan) + fmt.Sprint(last.Signal.Times, namesOf(last.Events)); got != "m1 1// m1 spikes.csv with m1 events.csv\nm1 2// m1 spikes.csv with m1 events.csv[0.7 1.7 2.9] [reward]" {
		t.Errorf("got %s", got)
	}
}

func TestChoicesKeepWhatWasOfferedAndSeen(t *testing.T) {
	path := write(t, t.TempDir(), "f.csv", []byte("Monkey;Choice;Coh;Correct;RT;Reward;Forced\nn;left;0,5;TRUE;300;1;no\nn;left;0,25;FALSE;450;0;yes\nn;;0,5;;;;no\nn;right;0,5;TRUE;320;1;no\n"))
	f := must(Open(path))
	p := must(f.Read(t.Context(), &f.Guess))[0]
	got := fmt.Sprint(p.Animal, p.Untimed, p.Events[0].Events, p.Events[1].With[recording.Coherence], p.Events[3].Name, p.Notes)
	if want := "ntrue {left [30 60] map[coherence:[0.5 -0.25] correct:[1 0] forced:[0 1] reaction_time:[0.3 0.45] trial:[1 2]] [left right]} [-0.5]no reward" +
		"[f.csv, n: 1 row left out for lack of a choice or its time.]"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestSamplesOfATrialGoByNumberAndNotByPlace(t *testing.T) {
	path := write(t, t.TempDir(), "f.csv", []byte("id,cs,x1,x10,x11,x2,x3,x4,x5,x6,x7,x8,x9,x_mean\na,plus,1,10,11,2,3,4,5,6,7,8,9,6\nTotal,,1,10,11,2,3,4,5,6,7,8,9,6\n"))
	f := must(Open(path))
	m := f.Guess
	if _, err := f.Read(t.Context(), &m); !IsQuestion(err) {
		t.Errorf("with no rate, got %v", err)
	}
	m.Rate, m.EventSample = 10, 4
	if p := must(f.Read(t.Context(), &m))[0]; fmt.Sprint(p.Channels[0].Values, p.Events[0].Name, p.Events[0].Times) != "[1 2 3 4 5 6 7 8 9 10 11]plus[0.3]" {
		t.Errorf("got %+v", p)
	}
}

func TestADayInANameIsASessionAndNotAnAnimal(t *testing.T) {
	for stem, want := range map[string]string{
		"m1_day2": "m1/2", "m1 Session 10 NAc": "m1 NAc/10", "2024-03-05_rat7": "rat7/2024-03-05", "x-20240305-1412": "x/20240305-1412", "Day3": "mouse/3",
		"D1-cre_4": "D1-cre_4/", "monday2": "monday2/", "20245678": "20245678/",
	} {
		if animal, session := splitStem(stem, "/data/mouse/"+stem+".csv"); animal+"/"+session != want {
			t.Errorf("%s gives %s/%s, want %s", stem, animal, session, want)
		}
	}
}
