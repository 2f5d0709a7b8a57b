package format

import (
	"cmp"
	"fmt"
	"slices"

	"crucis/core/phrase"
	"crucis/core/recording"
)

// rigEvent names a code of the B-CALM rig, and says what it is.
func rigEvent(code int) (name, kind string) {
	switch {
	case code >= 1 && code <= 6:
		return fmt.Sprintf("lick %d%s", (code+1)/2, []string{" off", ""}[code%2]), recording.Ignored
	case code == 7:
		return "background reward", recording.Outcome
	case code >= 8 && code <= 11:
		return fmt.Sprint("valve ", code-7), recording.Outcome
	case code >= 15 && code <= 18:
		return fmt.Sprint("sound ", code-14), recording.Cue
	case code >= 21 && code <= 24:
		return fmt.Sprint("light ", code-20), recording.Cue
	}
	others := map[int]string{0: "session end", 12: "retract 1", 13: "retract 2", 14: "vacuum", 30: "frame", 31: "laser", 35: "retract both"}
	return cmp.Or(others[code], fmt.Sprint("code ", code)), recording.Ignored
}

// addRigLog adds the events of a B-CALM log, under the file's own names for its codes if it has any.
// A flag marks a reward that was withheld, or the second cue of a sequence.
func (c *Contents) addRigLog(codes, times, flags []float64, perSecond float64, names map[float64]string) error {
	found, missing := Gatherer{}, 0
	for i, code := range codes {
		if !Finite(code + times[i]) {
			missing++
			continue
		}
		name, kind := rigEvent(int(code))
		role := recording.Role{Event: cmp.Or(names[code], name), Kind: kind, Magnitude: 1}
		if code == 7 || code == 10 { // the third valve gives both
			role.As = "reward"
		}
		if flagged := flags != nil && flags[i] == 1; flagged && kind == recording.Outcome {
			role = recording.Role{Event: "withheld " + role.Event, Kind: recording.Omission, Magnitude: 1, Of: role.Name()}
		} else if flagged && kind == recording.Cue {
			role.Event += " (second)"
		}
		if len(found.Add(role.Event, times[i]/perSecond).Times) == 1 {
			c.Roles = append(c.Roles, role)
		}
	}
	if c.Events = append(c.Events, found.Events...); missing > 0 {
		c.note("%s left out for lack of a time or a code", phrase.Count(missing, "event"))
	}
	return found.Err
}

// recogniseRigLog turns a MAT file's matrix of code, milliseconds and flag into events.
func (c *Contents) recogniseRigLog() error {
	codes, times, flags := c.Find("eventlog(:,1)"), c.Find("eventlog(:,2)"), c.Find("eventlog(:,3)")
	if flags == nil || codes == nil || times == nil || c.Find("eventlog(:,4)") != nil || codes.Rows() != times.Rows() || codes.Rows() != flags.Rows() ||
		slices.ContainsFunc(codes.Numbers, func(code float64) bool { return code != float64(uint8(code)) }) {
		return nil
	}
	end := times.Rows()
	for end > 1 && codes.Numbers[end-1] == 0 && times.Numbers[end-1] == 0 { // rows that were never filled
		end--
	}
	c.Format, c.Program, c.Variables, c.Notes = BCALM, "", nil, nil
	return c.addRigLog(codes.Numbers[:end], times.Numbers, flags.Numbers, 1000, nil)
}
