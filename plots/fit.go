package plots

import (
	"cmp"
	"slices"
	"strings"

	"crucis/core/fit"
	"crucis/core/fmri"
	"crucis/core/model"
	"crucis/core/phrase"
	"crucis/core/readout"
	"crucis/core/simulate"
)

// The kinds of view that only a comparison has.
const (
	TimeCourse = "time-course"
	Agreement  = "agreement"
	Verdict    = "verdict"
	Parameters = "parameters"
)

// ComparedKinds and FitKinds list them.
var (
	ComparedKinds = []Kind{{TimeCourse, "Time course (GLM)"}, {Agreement, "Observed against predicted"}}
	FitKinds      = []Kind{{Verdict, "The verdict"}, {Parameters, "Parameters"}}
)

// agreementFigure has a panel for each model, in which each animal's trials of each event are binned by their prediction.
func agreementFigure(data *Recorded, o *simulate.Overlay) *Figure {
	const bins = 5
	f := &Figure{Caption: "Each point is the mean of a fifth of one " + data.Noun + "'s trials of one event, in order of prediction. " + overlayCaption(data, o, nil)}
	for _, l := range layers(data, o)[1:] {
		unit, span := " ("+data.ResponseUnit()+")", noExtent()
		panel := Panel{Title: l.legend(), X: Axis{Label: "Predicted" + unit}, Y: Axis{Label: "Observed" + unit}}
		for k, t := range data.Types {
			dots := Series{Name: t.String(), Mark: Scatter, Pen: eventPen(t, k)}
			for i, predicted := range l.animals {
				points, _ := new(readout.Of(t)).Read(predicted) // an animal without any has no point
				slices.SortStableFunc(points, func(a, b readout.Point) int { return cmp.Compare(a.Value, b.Value) })
				for some := range slices.Chunk(points, max(1, (len(points)+bins-1)/bins)) {
					var mean readout.Summary
					for _, p := range some {
						mean.Add([]float64{p.Value, o.Observed[i].Response[p.Event]})
					}
					dots.add(mean.Mean(0), mean.Mean(1))
				}
			}
			span.take(dots.X...)
			panel.Series = append(panel.Series, dots)
		}
		if ends := []float64{span.min, span.max}; span.max > span.min {
			panel.Series = append(panel.Series, Series{Name: "Equality", Pen: Grey, Thin: true, X: ends, Y: ends})
		}
		f.Panels = append(f.Panels, panel)
	}
	return f
}

// OverData returns a few panels that lay fitted models over what they were fitted to.
func OverData(data Recorded, o *simulate.Overlay, target string) (panels []Panel) {
	if target != fit.Responses {
		panels = choicesFigure(&data, o).Panels
		if target == fit.Choices {
			panels = slices.DeleteFunc(panels, func(p Panel) bool { return strings.HasPrefix(p.X.Label+p.Y.Label, "Reaction") })
		}
		return panels[max(0, len(panels)-3):]
	}
	for _, t := range data.Types[:min(len(data.Types), 2)] {
		view := &OverlayView{Kind: PerTrial, Event: t.String()}
		view.Block = int(readout.RoundUp(max(1, float64(len(new(readout.Of(t)).Find(o.Observed[0].Log)))/30)))
		panel := view.Figure(data, o).Panels[0]
		panel.Title = phrase.Capital(t.String())
		panels = append(panels, panel)
	}
	return panels
}

// VerdictFigure shows each animal's evidence for each model against the trend, beside other panels.
func VerdictFigure(data Recorded, r *fit.Result, beside []Panel) *Figure {
	panel := Panel{Title: "Against the trend", Y: Axis{Label: "Lead in BIC (above 0 favours the model)"}, Rules: []Rule{{}}}
	for i := range r.Trend() {
		name, scores := r.Rivals[i].Model, &simulate.Scores{}
		for _, lead := range r.Lead(i, r.Trend()) {
			scores.Add(lead, nil)
		}
		c := newColumns(Series{Name: modelTitle(name), Pen: ModelPen(name), Unlisted: true}, 0.8, sem, r.Noun)
		c.add(float64(i), scores)
		c.into(&panel)
		panel.X.Categories = append(panel.X.Categories, modelTitle(name))
	}
	f := &Figure{Panels: append([]Panel{panel}, beside...), Caption: "Mean ± SEM across n = " + phrase.Count(len(r.Animals), r.Noun) + "; each dot is one. " + r.Describe()}
	if f.Columns = len(f.Panels); data.Simulated {
		f.Caption = "These data are simulated, not recorded. " + f.Caption
	}
	return f
}

// ProfileFigure is the page for ProfilePanels.
func ProfileFigure(noun string) *Figure {
	return &Figure{Caption: "Each line is one " + noun + "'s profile: how far its log likelihood falls as one parameter moves and the others are fitted anew. " +
		"The 95 % interval lies under the rule, and holds only if the model is right."}
}

// ProfilePanel shows each animal's profile of one parameter.
func ProfilePanel(rival *fit.Rival, p *model.Varied, animals []string, profiles []fit.Profile) Panel {
	panel := Panel{Title: rival.Title(), X: ParameterAxis(p), Y: Axis{Label: "Fall in log L", Min: -0.2, Max: 3 * fit.Threshold}, Rules: []Rule{{At: fit.Threshold}}}
	panel.X.Min, panel.X.Max = p.Min, p.Max
	for i, profile := range profiles {
		s := Series{Name: animals[i], Pen: Pen{Colour: ModelPen(rival.Model).Colour}, Thin: len(profiles) > 3, Unlisted: true}
		for k, share := range profile.Shares {
			s.add(p.At(share), profile.Falls[k])
		}
		panel.Series = append(panel.Series, s)
	}
	return panel
}

// TimeCourseFigure lays each model's GLM over the first person's scans.
func TimeCourseFigure(data Recorded, glm *fmri.GLM, o *simulate.Overlay) *Figure {
	const shown = 120 // scans
	panel := Panel{
		Title: o.Observed[0].Name, X: Axis{Label: "Time (s)", Min: glm.Times[0], Max: glm.Times[min(shown, len(glm.Times)-1)]}, Y: Axis{Label: "Signal (" + data.Unit + ")"},
		Series: []Series{{Name: data.name(), X: glm.Times, Y: glm.Signal, Thin: true}, {Name: "Events and drift alone", Pen: Grey, X: glm.Times, Y: glm.Base.Fitted}}, Notes: absences(o),
	}
	for _, m := range o.Models {
		if m.Problem == "" {
			responses := m.Raw[0].Response
			panel.Series = append(panel.Series, Series{Name: modelTitle(m.Model), Pen: ModelPen(m.Model), X: glm.Times, Y: glm.Fitted(responses, glm.Add(responses).Weight)})
		}
	}
	return &Figure{Panels: []Panel{panel}, Caption: "The start of the time course; drag to see the rest. Each model adds its mean-centred responses, convolved with the canonical HRF, " +
		"to a GLM with a regressor for each event, drifts slower than 128 s and AR(1) residuals." + problems(o)}
}
