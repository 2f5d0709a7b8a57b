package format

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"crucis/core/phrase"
	"crucis/project/importer/hdf5"
)

// array is a MATLAB value, from a file of either version. At most one of its parts is set.
type array struct {
	rows, columns int
	numbers       []float64 // column by column
	lines         []string  // of a char array
	cells         []*array
	// fields names a struct's fields, and elements holds their values for each of its elements.
	fields   []string
	elements [][]*array
	// unread says what it is, if that cannot be read.
	unread string
}

func (a *array) isScalar() bool {
	return len(a.numbers) <= 1 && len(a.lines) <= 1 && a.cells == nil && a.fields == nil
}

func charArray(rows int, codes []float64) *array {
	a := &array{}
	for r := range min(rows, len(codes)) {
		var line []uint16
		for i := r; i < len(codes); i += rows {
			line = append(line, uint16(codes[i]))
		}
		a.lines = append(a.lines, strings.TrimSpace(string(utf16.Decode(line))))
	}
	return a
}

// matlabContents flattens a file's variables. A lone struct array of whole arrays gives a session for each of its elements.
func matlabContents(file *array) ([]*Contents, error) {
	sessions := []*Contents{{Format: MATLAB, Program: strings.Join(slices.Sorted(slices.Values(file.fields)), " ")}}
	if top := file.elements[0]; len(top) == 1 && len(top[0].elements) > 1 && slices.ContainsFunc(top[0].elements[0], func(a *array) bool { return !a.isScalar() }) {
		sessions = nil
		for i, element := range top[0].elements {
			c := &Contents{Format: MATLAB, Program: file.fields[0], Sheet: fmt.Sprintf("%s(%d)", file.fields[0], i+1)}
			c.flatten("", &array{fields: top[0].fields, elements: [][]*array{element}})
			sessions = append(sessions, c)
		}
		return sessions, nil
	}
	c := sessions[0]
	if c.flatten("", file); c.Variables == nil {
		return nil, errors.New(strings.Join(append([]string{"it has no array of numbers"}, c.Notes...), "; "))
	}
	return sessions, c.recogniseRigLog()
}

// flatten adds a value's arrays under the names that MATLAB would give them. Single values, one to an element, make a list.
func (c *Contents) flatten(name string, a *array) {
	switch {
	case len(c.Variables) >= maxVariables:
		if note := "variables past the first " + phrase.Whole(maxVariables) + " are left out"; !slices.Contains(c.Notes, note) {
			c.Notes = append(c.Notes, note)
		}
	case a.unread != "":
		c.note("%s is left out because it is %s", name, a.unread)
	case len(a.numbers) > 0:
		c.addMatrix(name, a.rows, a.columns, a.numbers, true)
	case len(a.lines) > 0:
		c.Variables = append(c.Variables, Variable{Name: name, Names: a.lines})
	case a.cells != nil:
		c.flattenEach(name, a.cells, func(i int) string { return fmt.Sprintf("%s{%d}", name, i+1) })
	}
	for k, field := range a.fields {
		values := make([]*array, len(a.elements))
		for i := range values {
			values[i] = a.elements[i][k]
		}
		if whole := strings.TrimPrefix(name+"."+field, "."); len(values) == 1 {
			c.flatten(whole, values[0])
		} else {
			c.flattenEach(whole, values, func(i int) string { return fmt.Sprintf("%s(%d).%s", name, i+1, field) })
		}
	}
}

func (c *Contents) flattenEach(name string, values []*array, nameOf func(int) string) {
	if slices.ContainsFunc(values, func(a *array) bool { return !a.isScalar() }) {
		for i, value := range values {
			c.flatten(nameOf(i), value)
		}
		return
	}
	v, texts := Variable{Name: name}, slices.ContainsFunc(values, func(a *array) bool { return len(a.lines) > 0 })
	for _, value := range values {
		switch {
		case texts && len(value.numbers) > 0:
			v.Names = append(v.Names, phrase.Exact(value.numbers[0]))
		case texts:
			v.Names = append(v.Names, strings.Join(value.lines, ""))
		default:
			v.Numbers = append(v.Numbers, append(value.numbers, math.NaN())[0])
		}
	}
	if v.Rows() > 0 {
		c.Variables = append(c.Variables, v)
	}
}

const matlabObject = "a MATLAB object, such as a table or a string; save it as a plain array, a struct or a cell"

// fromHDF5 converts a variable of a version 7.3 file, in which dimensions are reversed and cells are references.
func fromHDF5(n *hdf5.Node) *array {
	dims, class := append([]int{1, 1}, n.Dims...), n.Text("MATLAB_class")
	rows, columns := dims[len(dims)-1], dims[len(dims)-2]
	switch {
	case n.Number("MATLAB_empty", 0) != 0:
		return &array{}
	case n.Number("MATLAB_object_decode", 0) != 0:
		return &array{unread: matlabObject}
	case n.Number("MATLAB_sparse", -1) >= 0:
		return &array{unread: "sparse"}
	case n.Unread != "":
		return &array{unread: "unreadable: " + n.Unread}
	case class == "char":
		return charArray(rows, n.Numbers)
	case n.Dataset && n.Children == nil:
		return &array{rows: rows, columns: columns, numbers: n.Numbers}
	}
	a := &array{}
	// The fields of a struct array are lists of references that have no class of their own.
	several := len(n.Children) > 0 && !slices.ContainsFunc(n.Children, func(field *hdf5.Node) bool {
		return !field.Dataset || field.Text("MATLAB_class") != "" || len(field.Children) != len(n.Children[0].Children) || field.Children == nil
	})
	if a.elements = make([][]*array, 1); several {
		a.elements = make([][]*array, len(n.Children[0].Children))
	}
	for _, child := range n.Children {
		if n.Dataset {
			a.cells = append(a.cells, fromHDF5(child))
			continue
		}
		a.fields = append(a.fields, child.Name)
		for i := range a.elements {
			value := child
			if several {
				value = child.Children[i]
			}
			a.elements[i] = append(a.elements[i], fromHDF5(value))
		}
	}
	return a
}
