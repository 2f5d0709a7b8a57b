package format

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"crucis/core/phrase"
	"crucis/project/importer/hdf5"
)

// readNWB takes every time series as channels or events, units as spike trains, and the columns of tables of intervals as variables.
func (c *Contents) readNWB(root *hdf5.Node) error {
	if version := cmp.Or(root.Text("nwb_version"), root.Child("nwb_version").Text("")); !strings.HasPrefix(strings.TrimPrefix(version, "NWB-"), "2.") {
		return fmt.Errorf("its NWB version is %q, and Crucis knows version 2; convert it, or export its series as CSV", version)
	}
	general := root.Child("general")
	c.Format, c.Animal, c.Session = NWB, general.Child("subject").Child("subject_id").Text(""), general.Child("session_id").Text("")
	c.Start, _ = time.Parse(time.RFC3339, root.Child("session_start_time").Text(""))
	var found Gatherer
	var rigLog *hdf5.Node
	names, taken := map[float64]string{}, map[string]bool{}
	root.Walk("", func(_ string, parent *hdf5.Node) {
		for _, n := range parent.Children {
			name := n.Name
			if taken[name] {
				name = parent.Name + "/" + name
			}
			switch kind := n.Text("neurodata_type"); {
			case n.Dataset:
				continue
			case n.Child("eventtime") != nil && n.Child("eventindex") != nil:
				rigLog = n
			case n.Child("event_index") != nil && n.Child("event_description") != nil:
				names = codeNames(n.Child("event_index").Numbers, n.Child("event_description").Texts)
			case n.Child("spike_times") != nil:
				addUnits(&found, n)
			case n.Child("timestamps") != nil || n.Child("starting_time") != nil:
				c.addSeries(&found, name, n, strings.HasSuffix(kind, "Events") || kind == "IntervalSeries" || parent.Text("neurodata_type") == "BehavioralEvents")
			case n.Child("start_time") != nil || n.Child("timestamp") != nil:
				c.addColumns(name, n)
			default:
				continue
			}
			taken[name] = true
		}
	})
	c.Events = append(c.Events, found.Events...)
	if err := cmp.Or(found.Err, c.addLabLog(rigLog, names)); err != nil {
		return err
	}
	if c.Channels == nil && c.Events == nil && c.Variables == nil {
		return errors.New(strings.Join(append([]string{"it has no time series, events or units"}, c.Notes...), "; "))
	}
	return nil
}

func codeNames(codes []float64, descriptions []string) map[float64]string {
	names := map[float64]string{}
	for i, code := range codes[:min(len(codes), len(descriptions))] {
		names[code] = descriptions[i]
	}
	return names
}

// addColumns takes the columns of a table that have one value in each row.
func (c *Contents) addColumns(name string, table *hdf5.Node) {
	for _, column := range table.Children {
		if table.Child(column.Name+"_index") == nil && !strings.HasSuffix(column.Name, "_index") && column.Name != "id" {
			c.addDataset(name+"."+column.Name, column)
		}
	}
}

func addUnits(found *Gatherer, table *hdf5.Node) {
	times, from := table.Child("spike_times").Numbers, 0
	ends, ids := cmp.Or(table.Child("spike_times_index"), &hdf5.Node{}).Numbers, cmp.Or(table.Child("id"), &hdf5.Node{}).Numbers
	for i, end := range ends[:min(len(ends), len(ids))] {
		for ; from < len(times) && float64(from) < end; from++ {
			if Finite(times[from]) {
				found.Add("unit "+phrase.Exact(ids[i]), times[from]).Spikes = true
			}
		}
	}
}

// timesOf prefers a series' own timestamps to its stated rate.
func timesOf(series *hdf5.Node, rows int) []float64 {
	if stamps := series.Child("timestamps"); stamps != nil {
		return stamps.Numbers
	}
	if start := series.Child("starting_time"); len(start.Numbers) == 1 && start.Number("rate", 0) > 0 {
		return Regular(rows, start.Numbers[0], start.Number("rate", 0))
	}
	return nil
}

func (c *Contents) addSeries(found *Gatherer, name string, series *hdf5.Node, events bool) {
	const mostColumns = 64
	data := cmp.Or(series.Child("data"), &hdf5.Node{})
	dims := append(slices.Clone(data.Dims), 1, 1)
	if data.Unread != "" || dims[1] > mostColumns {
		c.note("%s is left out because %s", name, cmp.Or(data.Unread, "it has over 64 columns"))
		return
	}
	times := timesOf(series, max(len(data.Numbers)/max(dims[1], 1), len(data.Texts)))
	if events || data.Numbers == nil {
		addOccurrences(found, name, series.Text("neurodata_type") == "IntervalSeries", times, data)
		return
	} else if len(times) != dims[0] {
		c.note("%s is left out because it has %d samples and %d times", name, dims[0], len(times))
		return
	}
	// The Namboodiri lab's raw series has its own clock, with a line of pulses to align it by.
	pulses, identities := series.Child("ttl"), strings.Split(series.Text("data_identity"), ",")
	for k := range dims[1] {
		values, label := column(data.Numbers, dims[0], dims[1], k, false), name
		floats.Scale(data.Number("conversion", 1), values)
		if floats.AddConst(data.Number("offset", 0), values); dims[1] > 1 && len(identities) == dims[1] {
			label += " " + strings.TrimSpace(identities[k])
		} else if dims[1] > 1 {
			label += " " + strconv.Itoa(k+1)
		}
		c.addChannel(label, data.Text("unit"), times, values, pulses != nil)
	}
	if pulses != nil && len(pulses.Numbers) == len(times) {
		c.addChannel(name+" ttl", "", times, pulses.Numbers, true)
	}
}

// addOccurrences takes a series of events, told apart by their text or labels. Of intervals, it takes the starts.
func addOccurrences(found *Gatherer, name string, intervals bool, times []float64, data *hdf5.Node) {
	labels := data.Attributes["labels"].Texts
	for i, t := range times {
		code := math.NaN()
		if i < len(data.Numbers) {
			code = data.Numbers[i]
		}
		switch {
		case !Finite(t), intervals && !(code > 0):
		case i < len(data.Texts):
			found.Add(cmp.Or(data.Texts[i], name), t)
		case code >= 0 && code < float64(len(labels)):
			found.Add(cmp.Or(labels[int(code)], name), t)
		default:
			found.Add(name, t)
		}
	}
}

// addLabLog reads the Namboodiri lab's event log. Its published files say milliseconds and hold seconds, so the signal's length decides.
func (c *Contents) addLabLog(log *hdf5.Node, names map[float64]string) error {
	if log == nil {
		return nil
	}
	times, codes := log.Child("eventtime"), log.Child("eventindex").Numbers
	flags := cmp.Or(log.Child("nonsolenoidflag"), &hdf5.Node{}).Numbers
	if len(codes) == 0 || len(times.Numbers) != len(codes) || flags != nil && len(flags) != len(codes) {
		return errors.New("the arrays of its event log are empty or differ in length; export it again")
	}
	perSecond, latest, recorded := 1000.0, floats.Max(times.Numbers), 0.0
	for _, channel := range c.Channels {
		recorded = max(recorded, channel.Times[len(channel.Times)-1])
	}
	// With no signal, a session is taken to last from a minute to ten hours.
	if saysMilliseconds := strings.HasPrefix(times.Text("unit"), "m"); latest < 30*cmp.Or(recorded, 1200) {
		if perSecond = 1; saysMilliseconds {
			c.note("its event times are labelled as milliseconds but end at %s, so they are read as seconds", phrase.Number(latest))
		}
	}
	return c.addRigLog(codes, times.Numbers, flags, perSecond, names)
}
