// Package catalog lists the models.
package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"crucis/core/subject"

	"crucis/core/model/trial"

	"crucis/core/model"
	"crucis/core/model/anccr"
	"crucis/core/model/td"
)

// All lists every model. A model's place fixes its colour and dash, so new ones go at the end.
var All = []*model.Model{
	anccr.Model,
	td.SerialCompound,
	td.Microstimulus,
	td.Context,
	td.Belief,
	td.SemiMarkov,
	trial.Distributional,
	trial.RescorlaWagner,
	trial.PearceHall,
	trial.ActorCritic,
	trial.DriftDiffusion,
}

// Usual names the models that run when none is chosen.
func Usual() []string { return Names()[:3] }

// Names returns the name of every model.
func Names() []string {
	names := make([]string, len(All))
	for i, m := range All {
		names[i] = m.Name
	}
	return names
}

// Find returns the named model.
func Find(name string) (*model.Model, error) {
	for _, m := range All {
		if strings.EqualFold(m.Name, name) {
			return m, nil
		}
	}
	return nil, fmt.Errorf("there is no model %q; choose from %s", name, strings.Join(Names(), ", "))
}

// Outputs lists every output that some model has, those common to all first.
func Outputs() []model.Output {
	outputs := slices.Clone(model.CommonOutputs)
	for _, m := range All {
		for _, o := range m.Inner {
			if !slices.Contains(outputs, o) {
				outputs = append(outputs, o)
			}
		}
	}
	return outputs
}

// LickOutputs are the quantities that only a recording with licks has.
var LickOutputs = []model.Output{
	{Name: subject.AnticipatoryRate, Label: "Anticipatory licking", Unit: "licks/s"},
	{Name: subject.LickTime, Label: "Median lick time", Unit: "s"},
	{Name: subject.ConsummatoryRate, Label: "Consummatory licking", Unit: "licks/s"},
	{Name: subject.OtherRate, Label: "Other licking", Unit: "licks/s"},
}

// Output returns the named output, and whether any model has it.
func Output(name string) (model.Output, bool) {
	if i := slices.IndexFunc(LickOutputs, func(o model.Output) bool { return o.Name == name }); i >= 0 {
		return LickOutputs[i], false
	}
	outputs := Outputs()
	i := slices.IndexFunc(outputs, func(o model.Output) bool { return o.Name == name })
	return outputs[max(i, 0)], i >= 0
}

// CheckSpans reports the first span, by model, that is unknown or invalid.
func CheckSpans(all map[string]model.Spans) error {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		m, err := Find(name)
		if err == nil {
			err = m.CheckSpans(all[name])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
