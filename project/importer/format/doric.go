package format

import (
	"errors"
	"slices"
	"strings"

	"crucis/project/importer/hdf5"
)

// FromHDF5 reads the tree of an NWB, Doric or MATLAB 7.3 file. Any other gives its datasets as variables.
func FromHDF5(root *hdf5.Node, head, ending string) ([]*Contents, error) {
	c := &Contents{Format: HDF5}
	switch {
	case strings.HasPrefix(head, MATLABSignature):
		if file := fromHDF5(root); len(file.elements) == 1 {
			return matlabContents(file)
		}
		return nil, errMATDamaged
	case ending == ".nwb" || root.Text("nwb_version") != "":
		return []*Contents{c}, c.readNWB(root)
	case ending == ".doric" || root.Child("DataAcquisition") != nil:
		return []*Contents{c}, c.readDoric(root)
	}
	root.Walk("", func(path string, n *hdf5.Node) { c.addDataset(strings.TrimPrefix(path, "/"), n) })
	if c.Variables == nil {
		return nil, errors.New("it has no array of numbers")
	}
	return []*Contents{c}, nil
}

func (c *Contents) addDataset(name string, n *hdf5.Node) {
	switch dims := append(slices.Clone(n.Dims), 1, 1); {
	case n.Unread != "":
		c.note("%s is left out because %s", name, n.Unread)
	case len(c.Variables) >= maxVariables:
	case n.Numbers != nil:
		c.addMatrix(name, dims[0], dims[1], n.Numbers, false)
	case n.Texts != nil:
		c.Variables = append(c.Variables, Variable{Name: name, Names: n.Texts})
	}
}

// readDoric reads both layouts of Neuroscience Studio. From version 6, each group of a series has its own Time.
// In version 5, each trace has a group of its own beside that of the times. Successive series are joined.
func (c *Contents) readDoric(root *hdf5.Node) error {
	var traces []Channel
	add := func(name string, times, values *hdf5.Node) {
		if len(values.Dims) != 1 || values == times {
			return
		} else if unread := values.Unread + times.Unread; unread != "" || len(values.Numbers) != len(times.Numbers) {
			c.note("%s is left out because it is too large, damaged, or not as long as its times", name)
			return
		}
		if user := values.Text("Username"); user != "" && !strings.Contains(name, user) {
			name += " (" + user + ")"
		}
		if i := slices.IndexFunc(traces, func(t Channel) bool { return t.Name == name }); i >= 0 {
			traces[i].Times, traces[i].Values = slices.Concat(traces[i].Times, times.Numbers), slices.Concat(traces[i].Values, values.Numbers)
			return
		}
		trace := Channel{Name: name, Unit: values.Text("Unit")}
		trace.Times, trace.Values = times.Numbers, values.Numbers
		traces = append(traces, trace)
	}
	root.Walk("", func(path string, group *hdf5.Node) {
		old := group.Child("Time(s)").Child("Console_time(s)")
		for _, member := range group.Children {
			if times := group.Child("Time"); times != nil && strings.HasPrefix(path, "/Data") {
				add(strings.TrimSuffix(group.Name+"/"+member.Name, "/Values"), times, member)
			} else if old != nil && len(member.Children) == 1 {
				add(member.Name, old, member.Children[0])
			}
		}
	})
	for _, t := range traces {
		c.addChannel(t.Name, t.Unit, t.Times, t.Values, false)
	}
	if c.Format = Doric; c.Channels == nil && c.Events == nil {
		return errors.New("it has no signals where Doric Neuroscience Studio 5 or 6 puts them; export them as CSV")
	}
	return nil
}
