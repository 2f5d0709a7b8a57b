package plots

import (
	"fmt"
	"slices"
	"strings"

	"crucis/core/model"

	"crucis/core/design"
	"crucis/core/eventlog"
	"crucis/core/phrase"
)

// eventPen colours the i-th event type. Its colours are not those of the first models.
func eventPen(t eventlog.Type, i int) Pen {
	switch t.Kind {
	case eventlog.Stimulation:
		return Pen{Colour: rgb(0xCC3311)}
	case eventlog.Omission:
		return Pen{Colour: rgb(0x888888)}
	}
	colours := []uint32{0x7766CC, 0xD08C00, 0x2A9D9D, 0xCC6699, 0x80802A, 0x4499CC}
	return Pen{Colour: rgb(colours[i%len(colours)])}
}

// Bounds on what a timeline shows.
const (
	stretchTrials = 12
	mostStretch   = 2000 // events
	mostTrialRows = 12
)

// Timeline shows one phase of a checked group: each trial type close up, and the start of a generated session.
func Timeline(group *design.Group, phase *design.Phase, seed uint64) *Figure {
	total, types := group.Expect(), group.Types()
	alone := design.Group{Phases: []design.Phase{*phase}}
	if len(phase.Stimulations) == 0 || phase.Sessions == 0 {
		alone.Phases[0].Sessions = 1 // only a stimulation may begin in a later one
	}
	own := alone.Expect()
	f := &Figure{Columns: 1, Panels: []Panel{TrialPanel(phase, types)}}
	if own.Events <= eventlog.MaxEvents {
		log := alone.Generate(seed, 0)
		f.Panels = append(f.Panels, stretchPanel(log, own.Seconds*(min(own.Trials, stretchTrials)+1)/own.Trials, types))
		if slices.ContainsFunc(phase.Streams, func(s design.Stream) bool { return len(s.Avoid) > 0 }) {
			own.Outcomes = log.End() / model.Describe(log).OutcomeInterval[1] // the expectation knows nothing of deleted trials
		}
	}
	f.Caption = fmt.Sprintf("In all: about %s and %s. A session of “%s” lasts about %s", phrase.Count(int(total.Trials), "trial"),
		phrase.Duration(total.Seconds), phase.Name, phrase.Duration(own.Seconds/float64(alone.Phases[0].Sessions)))
	if own.Outcomes > 0 {
		f.Caption += fmt.Sprintf(", with an outcome every %s (%s a minute)",
			phrase.Duration(own.Seconds/own.Outcomes), phrase.Number(60*own.Outcomes/own.Seconds))
	}
	if phase.Choices() != nil {
		f.Caption += ", if choices are random"
	}
	if f.Caption += "."; phase.Sessions == 0 {
		f.Caption += " It has no sessions, so only a preset runs it."
	}
	return f
}

// TrialPanel shows each trial type of a phase on a row; types fixes the colours.
func TrialPanel(phase *design.Phase, types []eventlog.Type) Panel {
	p := Panel{Title: "One trial of each type", X: Axis{Label: "Time from the trial's start (s)"}, Y: Axis{Reversed: true}}
	from, to := 0.0, 1.0
	for _, stream := range phase.Streams {
		for _, t := range stream.Trials[:min(len(stream.Trials), mostTrialRows-len(p.Y.Categories))] {
			row := float64(len(p.Y.Categories))
			p.Y.Categories = append(p.Y.Categories, t.Name)
			p.Boxes = append(p.Boxes, trialBoxes(&t, phase.Stimulations, types, row)...)
		}
	}
	for _, b := range p.Boxes {
		from, to = min(from, b.From), max(to, b.To)
	}
	p.X.Min, p.X.Max = from-0.04*(to-from), to+0.12*(to-from)
	return p
}

func trialBoxes(t *design.TrialType, stimulations []design.Stimulation, types []eventlog.Type, row float64) []Box {
	var boxes, held []Box
	for _, step := range t.Layout() {
		earliest, latest := step.Earliest, step.Latest
		kind := eventlog.Type{Name: step.Name, Kind: step.Kind}
		box := Box{
			From: earliest, To: latest + step.Duration, Row: row, Event: step.Name, Label: strings.Join(step.Actions(), " or "),
			Pen: eventPen(kind, max(0, slices.Index(types, kind))), Faint: step.Probability < 1 || latest > earliest,
		}
		if size := step.Magnitude.Describe(""); step.Kind == eventlog.Outcome && size != "1" {
			box.Label += " × " + size
		}
		if step.Probability < 1 {
			box.Label += ", " + phrase.Number(100*step.Probability) + " %"
		}
		if step.If != "" {
			box.Label += " if " + step.If
		}
		boxes = append(boxes, box)
		if n := len(boxes); n > 1 && step.Delay.IsZero() && step.If == "" {
			boxes[n-1].Label, boxes[n-2].Label = boxes[n-2].Label+" + "+box.Label, "" // a compound has one label
		}
		for _, s := range stimulations {
			if slices.Contains(step.Actions(), s.Event) && (s.TrialType == "" || s.TrialType == t.Name) {
				held = append(held, Box{
					From: earliest + s.Offset, To: latest + s.Offset + s.Duration, Row: row, Event: s.Name, Label: s.Name,
					Pen: eventPen(eventlog.Type{Kind: eventlog.Stimulation}, 0), Faint: true,
				})
			}
		}
	}
	return append(boxes, held...)
}

// stretchPanel shows so many seconds from the log's start or, if it stimulates only later, around the first stimulation.
func stretchPanel(log *eventlog.Log, length float64, types []eventlog.Type) Panel {
	p := Panel{Title: "A stretch of a session, as one animal might get it", X: Axis{Label: "Time in the phase (s)"}, Y: Axis{Reversed: true}}
	if i := slices.IndexFunc(log.Events, func(e eventlog.Event) bool { return log.Kind(&e) == eventlog.Stimulation }); i >= 0 &&
		log.Events[i].Time > length {
		p.X.Min = log.Events[i].Time - length/2
	}
	p.X.Max = p.X.Min + length
	for _, t := range log.Types {
		p.Y.Categories = append(p.Y.Categories, t.String())
	}
	var shown, holds []eventlog.Event
	for _, e := range log.Events {
		if e.Time+e.Duration < p.X.Min || len(shown) == mostStretch {
			continue
		}
		t := log.Types[e.Type]
		if shown = append(shown, e); t.Kind == eventlog.Stimulation {
			holds = append(holds, e)
		}
		p.Boxes = append(p.Boxes, Box{
			From: e.Time, To: e.Time + e.Duration, Row: float64(e.Type), Event: t.String(), Pen: eventPen(t, max(0, slices.Index(types, t))), Faint: e.Unnoticed,
		})
	}
	held := Series{Name: "Dopamine is held at this event", Mark: Rings, Pen: eventPen(eventlog.Type{Kind: eventlog.Stimulation}, 0)}
	for _, e := range shown {
		if log.Kind(&e) != eventlog.Stimulation && slices.ContainsFunc(holds, func(s eventlog.Event) bool { return s.Holds(e.Time) }) {
			held.X, held.Y = append(held.X, e.Time), append(held.Y, float64(e.Type))
		}
	}
	if held.X != nil {
		p.Series = []Series{held}
	}
	return p
}

// Picture sums a design up: the trial types of its first group, phase by phase, and a stretch of its last phase.
func Picture(d *design.Design, seed uint64) *Figure {
	group := &d.Groups[0]
	f := Timeline(group, &group.Phases[len(group.Phases)-1], seed)
	if len(group.Phases) > 1 {
		trials := Panel{Title: f.Panels[0].Title, X: f.Panels[0].X, Y: Axis{Reversed: true}}
		for i := range group.Phases {
			own := TrialPanel(&group.Phases[i], group.Types())
			for _, box := range own.Boxes {
				box.Row += float64(len(trials.Y.Categories))
				trials.Boxes = append(trials.Boxes, box)
			}
			for _, name := range own.Y.Categories {
				trials.Y.Categories = append(trials.Y.Categories, group.Phases[i].Name+": "+name)
			}
			trials.X.Min, trials.X.Max = min(trials.X.Min, own.X.Min), max(trials.X.Max, own.X.Max)
		}
		f.Panels[0] = trials
	}
	if names := d.Names().Groups; len(names) > 1 {
		f.Caption = "Shown is " + names[0] + "; the other groups are " + phrase.List(names[1:], "and") + ". " + f.Caption
	}
	return f
}
