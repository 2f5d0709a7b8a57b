package project

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/plots"
	"crucis/project/importer"
)

const realRecordings = "../../shared/recordings"

// brought is an imported dataset under test.
type brought struct {
	testing.TB
	*Dataset
	project *Project
	plan    *importer.Plan
}

// answer changes the guessed mapping of a kind of file.
type answer func(*importer.File, *importer.Mapping)

func bring(t testing.TB, clock importer.Clock, change answer, paths ...string) *brought {
	t.Helper()
	quietly, d := func(int, int) {}, NewDataset(nil)
	files, err := importer.OpenAll(t.Context(), paths, quietly)
	check(t, err)
	d.Import = importer.Recipe{Mappings: map[string]*importer.Mapping{}, Clock: clock}
	for _, f := range files {
		if d.Import.Mappings[f.Kind()] == nil {
			d.Import.Mappings[f.Kind()] = new(f.Guess)
			change(f, d.Import.Mappings[f.Kind()])
		}
	}
	plan := must(importer.Survey(t.Context(), files, &importer.Answers{Recipe: d.Import}, nil, quietly))
	check(t, plan.Problem(files))
	d.Suit(plan.Recordings)
	d.Roles = plan.Roles(nil)
	p := create(t)
	check(t, p.Store(t.Context(), d, plan, quietly))
	return &brought{t, d, p, plan}
}

func bringReal(t testing.TB, clock string, change answer, names ...string) *brought {
	t.Helper()
	if _, err := os.Stat(realRecordings); err != nil {
		t.Skip("the real recordings are not beside this checkout")
	}
	for i, name := range names {
		names[i] = filepath.Join(realRecordings, name)
	}
	return bring(t, importer.Clock{Method: clock}, change, names...)
}

func asGuessed(*importer.File, *importer.Mapping) {}

func (r *brought) show(view plots.OverlayView) *Shown {
	r.Helper()
	r.View = view
	shown, err := r.project.Show(r.Context(), Item{Name: "x", Dataset: r.Dataset}, nil)
	check(r, err)
	return shown
}

func cellsOf(table *Table, places int) string {
	var text string
	for _, row := range table.Rows {
		for _, cell := range row {
			if x, isNumber := cell.(float64); isNumber {
				cell = strconv.FormatFloat(x, 'f', places, 64)
			}
			text += fmt.Sprint(cell, " ")
		}
		text += "| "
	}
	return text
}

// has checks that the table of a view, written to so many places, has each run of cells.
func (r *brought) has(view plots.OverlayView, places int, runs ...string) {
	r.Helper()
	text := cellsOf(r.show(view).Table, places)
	for _, run := range runs {
		if !strings.Contains(text, run) {
			r.Errorf("%+v lacks %q in %.900s", view, run, text)
		}
	}
}

// only gives roles to just these events.
func (r *brought) only(roles ...recording.Role) {
	for i := range r.Roles {
		r.Roles[i].Kind = recording.Ignored
	}
	for _, role := range roles {
		*r.Roles.Find(role.Event) = role
	}
}

func cue(event string) recording.Role { return recording.Role{Event: event, Kind: recording.Cue} }

var overview = plots.OverlayView{Kind: plots.Overview}

func TestRealNWB(t *testing.T) {
	r := bringReal(t, "", asGuessed, "nwb")
	r.has(overview, 4, "HJ_FP_F1 100 0.2898", "HJ_FP_F2 100 2.0281")
	r.Roles.Find("Background solenoid").AlignTo = r.Licking.Event
	r.has(overview, 3, "HJ_FP_F1 88 0.457", "HJ_FP_F2 82 2.530") // a window's edge that falls on a sample can move the fourth place
	if notes := strings.Join(r.show(overview).Notes, "\n"); !strings.Contains(notes, "HJ_FP_F1: 12 events of reward left out because what it is aligned to did not follow") {
		t.Error(notes)
	}
	r.has(plots.OverlayView{Kind: plots.Licks}, 1, "HJ_FP_F1 1439", "HJ_FP_F2 1558")

	// The raw channels are on a clock of their own, whose pulses mark the rewards. They give much the same response as the lab's own ΔF/F.
	raw := bringReal(t, importer.Pulses, func(_ *importer.File, m *importer.Mapping) {
		m.Signal, m.Control = "photometry raw470", "photometry raw405"
	}, "nwb/sub-HJ-FP-F2_ses-Day1.nwb")
	if got := raw.show(overview).Table.Rows[0][2].(float64); math.Abs(got/2.0281-1) > 0.1 || len(raw.plan.Recordings[0].Sync.Times) != 100 {
		t.Errorf("the response is %v. %s", got, raw.Sessions[0].Clocks)
	}
}

func analog(channel string) answer {
	return func(f *importer.File, m *importer.Mapping) {
		if m.Unit = "s"; strings.HasSuffix(f.Name, ".ppd") {
			m.Signal = channel
		}
	}
}

func TestRealPyPhotometry(t *testing.T) {
	for channel, want := range map[string]string{"analog 1": "137 0.017363", "analog 2": "137 -0.000895"} {
		bringReal(t, importer.Shared, analog(channel), "ppd").has(overview, 6, want)
	}
	r := bringReal(t, "", analog("analog 1"), "pycontrol")
	if got := r.Sessions[0].Clocks; got != "1,324 pulses of rsync match digital 2, and 0 do not: signal time = 19.3832 s + 0.9999979 × event time. The largest residual is 4.0 ms." {
		t.Error(got)
	}
	for ending, want := range map[string]string{"_available": "fp11 325 0.034834", "": "fp11 325 0.031270"} {
		r.only(recording.Role{Event: "reward_left" + ending, Kind: recording.Cue, As: "both"}, recording.Role{Event: "reward_right" + ending, Kind: recording.Cue, As: "both"})
		r.has(overview, 6, want)
	}
}

func inMilliseconds(_ *importer.File, m *importer.Mapping) { m.Unit = "ms" }

// giveSizes sets the roles and windows of the variable-reward task.
func (r *brought) giveSizes() {
	for i, size := range []float64{0.1, 0.3, 1.2, 2.5, 5, 10, 20} {
		uncued, cued := r.Roles.Find(fmt.Sprint("trialType ", i+1)), r.Roles.Find(fmt.Sprint("trialType ", i+8))
		uncued.Kind, uncued.As, uncued.Magnitude = recording.Outcome, "reward", size
		cued.Kind, cued.As, cued.Then = recording.Cue, "odour", &recording.Follower{Outcome: "reward", Delay: 1.5, Magnitude: size}
	}
	r.Windows.Response, r.Windows.FromCue = subject.Window{From: 0.2, To: 0.6}, 1.5
}

func TestRealSpikesAsOneBatch(t *testing.T) {
	r := bringReal(t, "", inMilliseconds, "spikes-mat")
	spikes := 0
	for _, s := range r.Sessions {
		spikes += s.Samples
	}
	if len(r.Import.Mappings) != 1 || len(r.Animals()) != 37 || spikes != 629_069 {
		t.Fatalf("%d kinds of file, %d cells, %d spikes", len(r.Import.Mappings), len(r.Animals()), spikes)
	}
	r.giveSizes()
	byType := plots.OverlayView{Kind: plots.ByTrialType, Event: "reward"}
	r.has(byType, 3, "Mean of cells -2.820 -1.900 -1.313 0.124 2.445 5.925 9.359 -3.152 -3.200 -2.805 -2.293 -0.630 4.289 8.896")
	r.has(byType, 2, "02_09_TT2_1_CommonFormat_verified -2.83 -4.19 -0.62 -0.90 2.30 6.35 7.75 -2.86 -3.94 -3.83 -2.62 -1.08 4.58 13.58")
	r.show(plots.OverlayView{Kind: plots.Cells, Event: "reward"})

	bringReal(t, "", asGuessed, "spikes-summary-mat").has(plots.OverlayView{Kind: plots.ByEvent}, 4, "-3.5768 -3.2884 -2.7648 -1.7588 0.2421 4.4284 8.3242")
}

func TestRealTrialTables(t *testing.T) {
	at := func(rate float64, sample int) answer {
		return func(_ *importer.File, m *importer.Mapping) { m.Rate, m.EventSample = rate, sample }
	}
	bringReal(t, "", at(25, 51), "trial-table/anova_data.csv").has(plots.OverlayView{Kind: plots.PerSession}, 4,
		"3.2965 3.3410 2.9842 3.0727 3.4360 3.6740", "3.3050 3.2842 2.9966 3.0868 3.4360 3.6740", "344 321 346 297 50 50", "7 7 7 6 1 1")
	byEvent := plots.OverlayView{Kind: plots.ByEvent}
	bringReal(t, "", at(25, 51), "trial-table/binary.csv").has(byEvent, 4, "3.1458 0.1643", "3.1451 0.1676", "346 344")
	delay := bringReal(t, "", at(15, 16), "trial-table/science_delay_sim_data.csv")
	delay.has(byEvent, 4, "3.1595 3.3239", "3.1595 3.3331", "350 348")
	delay.Windows.Response, delay.Windows.Baseline = subject.Window{From: 3.1, To: 4.1}, subject.Window{From: 2.1, To: 3.1}
	delay.has(byEvent, 4, "0.5403 0.0299", "0.5403 0.0298")
	if delay.Windows.Response.To = 6; !strings.Contains(strings.Join(delay.show(byEvent).Notes, " "), "was not recorded") {
		t.Error("a window that runs past the end of its row was measured")
	}
}

func TestRealChoices(t *testing.T) {
	view := plots.OverlayView{Kind: plots.Choices}
	bringReal(t, "", asGuessed, "choices/data2.csv").has(view, 4, "All, pooled 8800 0 4421 4379 8800 3.6668", " 0.3810 | 1 200 ")
	bringReal(t, "", asGuessed, "choices/rlddm_data.csv").has(view, 4, "All, pooled 5280 0 463 1296 635 1122 719 1045 3008 2272 0.5697 1.0993")
	bringReal(t, "", asGuessed, "choices/trials.htsv").has(view, 4, "299 75 172 127 158 141")
	bringReal(t, "", asGuessed, "reaction-times").has(view, 4, "0.0000 1019 0.4995 0.8258 | 0.0320 1028 0.6420 0.8201 | 0.0640 1025 0.7766 0.7747 | "+
		"0.1280 1023 0.9413 0.6840 | 0.2560 1026 0.9951 0.5427 | 0.5120 1028 1.0000 0.4231")
}

func TestRealFMRI(t *testing.T) {
	r := bringReal(t, "", func(_ *importer.File, m *importer.Mapping) { m.Step = 2 }, "fmri")
	r.only(cue("code 1"))
	r.Windows.NoBaseline = true
	got := r.show(plots.OverlayView{Kind: plots.Around, Span: subject.Window{From: -2, To: 14}}).Figure.Panels[0].Series[0].Y[1:]
	if !floats.EqualApprox(got, []float64{0.1235, 0.3415, 0.3569, 0.3961, 0.4422, 0.2374, 0.0224, -0.0086}, 5e-5) {
		t.Error(got)
	}
}

func TestRealEventTimes(t *testing.T) {
	times := func(r *brought, event string) []float64 {
		return recording.Find(r.plan.Recordings[0].Session.Events, event).Times
	}
	pellets, packed := bringReal(t, "", asGuessed, "medpc/example_rat_multipellet"), bringReal(t, "", asGuessed, "medpc/S1_RESP_DIST_8")
	licks, block := bringReal(t, "", asGuessed, "medpc/03_W.med"), bringReal(t, "", asGuessed, "tdt-index-only")
	doric := bringReal(t, importer.Shared, func(_ *importer.File, m *importer.Mapping) {
		if m.Layout == importer.Samples {
			m.Signal, m.Control = "AIn-1 - Dem (AOut-2)", "AIn-1 - Dem (AOut-1)"
		}
	}, "doric-csv", "spreadsheet/Batch_1 Timestamps MPFC.xlsx")
	got := slices.Concat([]float64{
		times(pellets, "code 2")[0], times(pellets, "code 4")[0], pellets.Sessions[0].Seconds, packed.plan.Recordings[0].Session.Span().To,
		times(licks, "E")[0], times(licks, "F")[0], times(block, "PAB/ 16")[0], times(block, "Fi1i")[0],
	}, times(doric, "Appetitive In"))
	if !floats.EqualApprox(got, []float64{180.02, 356.22, 3720.35, 1360.1, 0.022, 0.099, 160.7157, 1.5966, 31, 36, 50}, 5e-5) || doric.Sessions[0].Animal != "11" {
		t.Error(got)
	}
}
