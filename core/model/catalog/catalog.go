// Package catalog lists the models.
package catalog

import (
	"fmt"
	"strings"

	"crucis/core/model"
	"crucis/core/model/anccr"
	"crucis/core/model/td"
)

// All lists every model. A model's place fixes its colour and dash, so new ones go at the end.
var All = []*model.Model{
	anccr.Model,
	td.SerialCompound,
	td.Microstimulus,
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
