package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"crucis/core/design"
	"crucis/core/readout"
	"crucis/core/recording"
	"crucis/core/signal"
	"crucis/core/subject"
	"crucis/plots"
	"crucis/project/importer"
)

// Dataset is a cohort's recordings, and how they are measured. Without its sessions, it is a recipe for other cohorts.
type Dataset struct {
	Unit string `yaml:"unit"` // of the signal as imported
	// Noun is one of Nouns: what each name among the sessions stands for. It is "animal" if empty.
	Noun          string               `yaml:"noun,omitempty"`
	Simulated     bool                 `yaml:"simulated,omitempty"`
	Import        importer.Recipe      `yaml:"import,omitempty"`
	Roles         recording.Roles      `yaml:"roles"`
	Preprocessing signal.Preprocessing `yaml:"preprocessing,omitempty"`
	Windows       signal.Windows       `yaml:"windows"`
	Licking       recording.Licking    `yaml:"licking,omitempty"`
	Readouts      []readout.Readout    `yaml:"readouts,omitempty"`
	Sessions      []Session            `yaml:"-"`
	View          plots.OverlayView    `yaml:"view"`
}

// Nouns lists what a dataset can be made of.
var Nouns = []string{"animal", "participant", CellNoun}

// CellNoun marks a dataset whose members are not independent, since many come from one animal.
const CellNoun = "cell"

// UnknownUnit labels a signal whose unit nobody has given.
const UnknownUnit = "signal units"

// NewDataset returns an empty dataset with the usual windows.
func NewDataset(roles recording.Roles) *Dataset {
	return &Dataset{Unit: UnknownUnit, Roles: roles, Windows: signal.DefaultWindows, View: plots.OverlayView{Kind: plots.Overview}}
}

func (d *Dataset) distinct(of func(*Session) string) (names []string) {
	seen := map[string]bool{"": true}
	for i := range d.Sessions {
		if name := of(&d.Sessions[i]); !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	return names
}

// Animals names the animals, in order of their first session.
func (d *Dataset) Animals() []string { return d.distinct(func(s *Session) string { return s.Animal }) }

// Groups names the groups, if there are any.
func (d *Dataset) Groups() []string { return d.distinct(func(s *Session) string { return s.Group }) }

// Counts returns how often each event occurs in all sessions, by its recording.NameKey.
func (d *Dataset) Counts() map[string]int {
	counts := map[string]int{}
	for i := range d.Sessions {
		for _, e := range d.Sessions[i].Events {
			counts[recording.NameKey(e.Name)] += e.Count
		}
	}
	return counts
}

// Any reports whether some session passes a test.
func (d *Dataset) Any(test func(Session) bool) bool { return slices.ContainsFunc(d.Sessions, test) }

// Untimed reports whether some of its trials have no times of their own.
func (d *Dataset) Untimed() bool { return d.Any(func(s Session) bool { return s.Untimed }) }

func (d *Dataset) has(a recording.Attribute) bool {
	return d.Any(func(s Session) bool {
		return slices.ContainsFunc(s.Events, func(e StoredEvents) bool { return slices.Contains(e.With, a) })
	})
}

// Check reports whether the dataset can be measured.
func (d *Dataset) Check() error {
	groups := map[string]string{}
	for i := range d.Sessions {
		s := &d.Sessions[i]
		if group, seen := groups[s.Animal]; strings.TrimSpace(s.Animal) == "" {
			return errors.New("give every recording an animal's name")
		} else if seen && group != s.Group {
			return fmt.Errorf("%s is in two groups; give all its recordings one group, or give them different names", s.Animal)
		}
		if groups[s.Animal] = s.Group; slices.ContainsFunc(s.Excluded, func(w subject.Window) bool { return !(w.To > w.From) }) {
			return errors.New("an excluded span must end after it starts")
		}
		if first := &d.Sessions[0]; s.Samples > 0 && first.Samples > 0 && s.Spikes != first.Spikes {
			return errors.New("spike trains and sampled signals cannot be averaged together; import them as two datasets")
		} else if s.Spikes && d.Windows.Measure == subject.Peak {
			return errors.New("a spike train has no peak; measure its mean rate or its area")
		}
	}
	return cmp.Or(design.CheckReadouts(d.Readouts, nil), d.Roles.Check(), d.Windows.Check(), d.Preprocessing.Check(), d.Licking.Check(), d.View.Check())
}

// Recorded describes the dataset to its figures.
func (d *Dataset) Recorded() plots.Recorded {
	r := plots.Recorded{
		Types: d.Roles.Types(), Unit: d.Preprocessing.Unit(d.Unit), Noun: cmp.Or(d.Noun, Nouns[0]), Windows: d.Windows, Readouts: d.Readouts,
		Licking: d.Licking, Simulated: d.Simulated, Untimed: d.Untimed(), Spikes: d.Any(func(s Session) bool { return s.Spikes }),
		Traces: d.Any(func(s Session) bool { return s.Samples > 0 }), Aligned: map[string]string{},
	}
	for _, role := range d.Roles {
		if t, used := d.Roles.Type(role); used && role.AlignTo != "" {
			r.Aligned[t.String()] = role.AlignTo
		}
	}
	return r
}

// Kinds lists the views that the dataset's data allow.
func (d *Dataset) Kinds() []plots.Kind {
	r, sessions := d.Recorded(), len(d.Sessions) > len(d.Animals())
	responses, licks := r.Traces || d.has(recording.Response), d.Licking.Event != ""
	allowed := map[string]bool{
		plots.Overview: r.Traces, plots.PerTrial: responses || licks, plots.ByInterval: r.Traces && !r.Untimed, plots.Around: r.Traces, plots.HeatMap: r.Traces,
		plots.PerSession: sessions && (responses || licks), plots.ByEvent: responses, plots.ByTrialType: responses && d.Roles.TrialTypes() != nil,
		plots.Raster: r.Spikes, plots.Licks: licks, plots.Peaks: r.Traces && !r.Spikes && !r.Untimed, plots.Cells: responses,
		plots.Choices: d.hasChoices(), plots.Signal: !r.Traces && !r.Untimed, plots.Readouts: true, plots.Regressors: !r.Untimed,
	}
	return slices.DeleteFunc(slices.Clone(plots.RecordedKinds), func(k plots.Kind) bool { return !allowed[k.Name] })
}

// Others lists what a view can be aligned to besides the events that models see.
func (d *Dataset) Others() (names []string) {
	for _, role := range d.Roles {
		if role.Kind == recording.Ignored {
			names = append(names, role.Event)
		}
	}
	if d.Licking.Event != "" {
		names = append(names, recording.ConsummatoryBout, recording.OtherBout)
	}
	return names
}
