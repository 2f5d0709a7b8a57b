package recording

import (
	"slices"
	"strings"
	"testing"
)

// session has a sample every half second for a minute.
func session(start float64, rewards ...float64) Session {
	s := Session{Events: []Events{{Name: "Reward", Times: rewards}}}
	for i := range 121 {
		s.Signal.Add(start+float64(i)/2, float64(i))
	}
	return s
}

func TestSessionsAreJoinedOnOneClock(t *testing.T) {
	sinceMidnight := session(50_000, 50_020, 50_010)
	sinceMidnight.Events = append(sinceMidnight.Events, Events{Name: "lick", Times: []float64{50_011}}, Events{Name: "miss", Times: []float64{50_030}})
	roles := Roles{{Event: "reward", Kind: Outcome, Magnitude: -2}, {Event: "lick", Kind: Ignored}, {Event: "miss", Kind: Omission, Of: "REWARD"}}
	animal, err := Assemble("m", []Session{session(2, 5), sinceMidnight}, roles)
	if err != nil || roles.Check() != nil {
		t.Fatal(err, roles.Check())
	}
	var times []float64
	for _, e := range animal.Log.Events {
		times = append(times, e.Time)
	}
	last := animal.Log.Events[3]
	if !slices.Equal(times, []float64{5, 72, 82, 92}) || animal.Traces[1].Times[20] != 72 || sinceMidnight.Signal.Times[0] != 50_000 ||
		animal.Log.Events[0].Magnitude != -2 || animal.Log.Types[last.Type].String() != "omitted reward" || last.Session != 2 {
		t.Errorf("got %+v", animal.Log)
	}
}

func TestClocksThatCannotMatchAreRefused(t *testing.T) {
	for _, c := range []struct {
		session Session
		stated  bool
		says    string
	}{
		{session(0, 10, 20), false, ""},
		{session(0, 50, 10_000, 20_000), false, "2 of 3 events fall outside"},
		{session(0, 50, 10_000, 20_000), true, ""},
		{session(100, 10, 20), true, "2 of 2 events fall outside"},
		{session(0, 0.1, 0.2, 0.3, 0.5, 0.9), false, "all fall within 0.8 s"},
	} {
		if err := c.session.Check(c.stated); (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %q", err, c.says)
		}
	}
}
