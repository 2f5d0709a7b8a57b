package importer

import (
	"context"
	"fmt"

	"crucis/core/recording"
	"crucis/project/importer/table"
)

// Pair is the two tables of one recording, and how to read them.
type Pair struct {
	Signal, Events               *File
	SignalMapping, EventsMapping Mapping
}

// Imported is a Pair that has been read.
type Imported struct {
	Pair
	Session recording.Session
	Table   *EventTable
	Notes   []string
}

// NewPair returns the pair with guessed mappings.
func NewPair(signal, events *File) Pair {
	return Pair{signal, events, GuessSignal(signal.Table), GuessEvents(events.Table)}
}

// Read reads both tables, and refuses them unless they can be on one clock.
func (p Pair) Read(ctx context.Context) (*Imported, error) {
	if p.Signal.Checksum == p.Events.Checksum && p.EventsMapping.Value == "" {
		return nil, fmt.Errorf("%s is given as both the signal and the events; choose the event table", p.Signal.Name)
	}
	if p.SignalMapping.Value == "" && !LooksLikeSignal(p.Signal.Table) && LooksLikeSignal(p.Events.Table) {
		return nil, fmt.Errorf("%s looks like the events and %s like the signal; swap them", p.Signal.Name, p.Events.Name)
	}
	if p.EventsMapping.Decimal == table.NoMark && p.Events.Decimal == table.Ambiguous && p.Signal.Decimal == table.Comma {
		p.EventsMapping.Decimal = table.Comma // one computer saved both, and the check of the clocks would catch a factor of 1000
	}
	trace, notes, err := ReadSignal(ctx, p.Signal.Table, p.SignalMapping)
	if err != nil {
		return nil, err
	}
	events, err := ReadEvents(p.Events.Table, p.EventsMapping)
	if err != nil {
		return nil, err
	}
	imported := &Imported{
		Pair: p, Session: recording.Session{Signal: trace, Events: events.Events},
		Table: events, Notes: append(notes, events.Notes...),
	}
	_, signalStated := p.SignalMapping.UnitOf(p.SignalMapping.Time)
	_, eventsStated := p.EventsMapping.UnitOf(p.EventsMapping.Time)
	if err := imported.Session.Check(signalStated && eventsStated); err != nil {
		return nil, &Question{fmt.Sprintf("%s with %s: %v", p.Signal.Name, p.Events.Name, err)}
	}
	if start := imported.Session.Start(); start != 0 {
		imported.Notes = append(imported.Notes, fmt.Sprintf(
			"%s: its clock does not start near 0, so the models' time starts at %.3f s, with the first thing recorded.", p.Signal.Name, start))
	}
	return imported, nil
}
