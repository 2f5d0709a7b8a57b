package project

import (
	"context"
	"slices"

	"crucis/core/phrase"
	"crucis/core/recording"
	"crucis/core/subject"
	"crucis/plots"
	"crucis/project/importer"
)

// PreviewFile plots the channels and events of a file's first part, with stand-ins for whatever is unanswered.
func PreviewFile(ctx context.Context, reading *importer.Reading, f *importer.File, m importer.Mapping) (*plots.Figure, error) {
	const mostChannels = 12
	parts, figure := reading.Parts, &plots.Figure{}
	if parts == nil {
		var err error
		if parts, err = f.Read(ctx, new(f.Provisional(m))); err != nil {
			return nil, err
		}
	}
	p := parts[0]
	channels := slices.Clone(p.Channels)
	chosen := func(c importer.Channel) bool { return c.Name == m.Signal || c.Name == m.Control }
	for i := len(channels) - 1; i >= 0 && len(channels) > mostChannels; i-- {
		if !chosen(channels[i]) {
			channels = slices.Delete(channels, i, i+1)
		}
	}
	for _, c := range channels {
		panel := plots.ChannelPanel(c.Name, c.Unit, c.Trace, plots.ChannelPen(c.Name == m.Signal || len(channels) == 1, c.Name == m.Control))
		if p.MeanTrial != nil {
			panel = plots.MeanTrialPanel(p.MeanTrial, m.EventSample)
		}
		figure.Panels = append(figure.Panels, panel)
	}
	var events []recording.Events
	for _, e := range p.Events {
		if e.Name == m.Signal && p.Channels == nil {
			figure.Panels = append(figure.Panels, plots.ChannelPanel(e.Name, "spikes/s", subject.Trace{Spikes: true, Times: slices.Sorted(slices.Values(e.Times))}, plots.Pen{}))
		} else {
			events = append(events, e.Events)
		}
	}
	if events != nil && p.MeanTrial == nil {
		figure.Panels = append(figure.Panels, plots.EventRows(events))
		figure.Panels[len(figure.Panels)-1].Height = max(1, float64(len(events))/8)
	}
	figure.Columns = 1 + len(figure.Panels)/5
	if figure.Caption = p.Name() + "."; len(channels) < len(p.Channels) {
		figure.Caption += " It has " + phrase.Count(len(p.Channels), "channel") + "; choose another to see it."
	}
	if (f.Unanswered(&m) != nil || p.Untimed) && p.MeanTrial == nil {
		figure.Caption += " Its times are not known, so those shown are only stand-ins."
	}
	return figure, nil
}

// PreviewClocks shows how well a recording's events fit its signal, around the named one.
func PreviewClocks(ctx context.Context, plan *importer.Plan, r *importer.Recording, event string) (figure *plots.Figure, err error) {
	err = plan.Load(ctx, []*importer.Recording{r}, func(_ context.Context, _ int, s *recording.Session) error {
		figure = plots.ClockFigure(s, r.Sync, recording.Find(s.Events, event))
		figure.Caption = r.Animal + ". " + r.Clocks() + " If the clocks agree, a response starts just after 0."
		return nil
	})
	return figure, err
}
