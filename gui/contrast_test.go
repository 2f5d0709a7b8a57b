package gui

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"crucis/plots"
)

func TestTellingModelsApartInTheRealWindow(t *testing.T) {
	d := newDesk(t)
	d.tell("contrast")
	text := string(must(exec.CommandContext(t.Context(), "pdftotext", filepath.Join(d.home, "plan.pdf"), "-").Output()))
	for _, part := range []string{"The decisive readout", "Protocol", "One trial of each type", "80 % power", "Predictions frozen on"} {
		if !strings.Contains(strings.ReplaceAll(text, "\n", " "), part) {
			t.Errorf("the plan lacks %q:\n%s", part, text)
		}
	}
}

// keep copies a file to the folder of screenshots, if there is one.
func (u *user) keep(name string) {
	if folder := os.Getenv("CRUCIS_SCREENSHOTS"); folder != "" {
		_ = os.WriteFile(filepath.Join(folder, name), must(os.ReadFile(home(name))), 0o600)
	}
}

func init() {
	stories["contrast"] = func(u *user) {
		ask := func(i int, answer string) {
			u.choose("Question", plots.ContrastKinds[i].Label)
			u.sees(answer)
			u.plot()
			u.look("contrast-" + plots.ContrastKinds[i].Name)
		}
		u.click("Open the example")
		u.plot()
		u.click("Example: a tone that predicts reward")
		u.click("Tell models apart")
		u.click("TD serial compound")
		u.sees("predicts that")
		u.plot()
		u.look("contrast-disagreement")
		ask(1, "holds to its prediction")
		u.choose("Estimate from a pilot dataset", "Simulated mice")
		u.sees("This was estimated from")
		ask(2, "80 % power")
		ask(3, "the analysis finds a true ANCCR")

		u.choose("Question", plots.ContrastKinds[4].Label)
		u.sees("choose what may vary")
		u.choose("Add", "training, tone: delay to reward (s)")
		u.choose("Add", "training, tone: probability of reward")
		u.click("Search")
		u.sees("The best so far")
		u.sees("is done")
		u.plot()
		u.look("contrast-search")
		u.click("Make candidate 1 a design")
		u.sees("predicts that")

		ask(5, "80 % power")
		u.click("Freeze the predictions")
		u.choose("Compare with", "Simulated mice")
		u.caption("imported before the predictions were frozen")
		u.look("contrast-frozen")
		u.click("Save the plan as PDF…")
		u.fill("File name", "plan")
		u.sees("Wrote ")
		u.keep("plan.pdf")
	}
}
