package plots

import (
	"cmp"
	"fmt"
	"strings"

	"crucis/core/eventlog"
	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/core/simulate"
	"crucis/core/subject"
)

// Measuring says in a sentence what a response is.
func (r *Recorded) Measuring() string {
	w := r.Windows
	window := func(w subject.Window) string { return phrase.Number(w.From) + " to " + phrase.Number(w.To) + " s" }
	says := "A response is the " + cmp.Or(w.Measure, "mean") + " from " + window(w.Response)
	switch {
	case !r.Traces:
		return "Responses are as imported."
	case w.NoBaseline:
	case w.Measure == "":
		says += " minus that from " + window(w.Baseline)
	default:
		says += ", above the mean from " + window(w.Baseline)
	}
	if w.FromCue > 0 && !w.NoBaseline {
		says += ", the latter timed from any cue that came up to " + phrase.Number(w.FromCue) + " s earlier"
	}
	return says + "."
}

func overlayCaption(data *Recorded, o *simulate.Overlay, events []eventlog.Type) string {
	var says []string
	if data.Simulated {
		says = append(says, "These data are simulated, not recorded.")
	}
	for _, event := range events {
		says = append(says, sampleOf(data, o.Observed, event))
	}
	says = append(says, data.Measuring())
	if len(o.Models) == 0 {
		return strings.Join(says, " ")
	}
	var gains []string
	for _, m := range o.Models {
		if m.Problem == "" {
			gains = append(gains, modelTitle(m.Model)+" "+phrase.Number(m.Gain))
		}
	}
	sensed, scaled := "", "scaled by a gain ("+strings.Join(gains, ", ")+")."
	if data.Traces {
		sensed = throughSensor(o.Replay.Sensor) + ", measured like the data, and "
	}
	if o.Models[0].Scaled {
		scaled = "given the parameters, gain and offset fitted for that " + data.Noun + "."
	}
	says = append(says, "Predictions use each "+data.Noun+"'s own events; they are "+sensed+scaled)
	for _, m := range o.Models {
		if m.Opposed {
			says = append(says, "No positive gain fits "+modelTitle(m.Model)+", so it is scaled to the size of the data.")
		}
	}
	return strings.Join(says, " ") + problems(o)
}

// problems says, after a space, which models have no prediction and which have settings of their own.
func problems(o *simulate.Overlay) (text string) {
	for _, m := range o.Models {
		if m.Problem != "" {
			text += " " + m.Problem + "."
		}
	}
	if o.Replay.Fitted != nil {
		return text
	}
	return text + changedSettings(o.Replay.Models, func(name string) model.Settings { return o.Replay.Settings[name] })
}

func acrossWhom(data *Recorded, animals []*subject.Subject) string {
	if len(animals) == 1 {
		return animals[0].Name + " alone"
	}
	return "Mean ± SEM across n = " + phrase.Count(len(animals), data.Noun)
}

// sampleOf says what the observed curves of an event are made of.
func sampleOf(data *Recorded, shown []*subject.Subject, event eventlog.Type) string {
	trials, leftOut, animals := 0, 0, 0
	for _, animal := range shown {
		d := simulate.Describe(animal, event)
		trials, leftOut, animals = trials+d.N, leftOut+d.LeftOut, animals+min(d.N, 1)
	}
	counts, name := phrase.Count(trials, "trial"), phrase.Capital(event.String())
	if leftOut > 0 {
		counts += "; " + phrase.Whole(leftOut) + " more left out"
	}
	who := "mean ± SEM across n = " + phrase.Count(animals, data.Noun)
	if len(shown) == 1 {
		who = shown[0].Name + " alone"
	}
	if later := data.Aligned[event.String()]; later != "" {
		name += ", timed from the first " + later
	}
	return fmt.Sprintf("%s: %s (%s).", name, who, counts)
}
