package hdf5

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// Limits of one file.
const (
	// MaxNumbers is how many numbers are read, the smaller datasets first.
	MaxNumbers = 1 << 28
	maxNodes   = 200_000
	maxDepth   = 24
	maxText    = 256 << 20 // bytes of one dataset
)

// The library's own constants.
const (
	groupKind, datasetKind = 2, 5

	integerClass, floatClass, stringClass, referenceClass, enumClass = 0, 1, 3, 7, 8
)

type walker struct {
	*library
	nodes   int
	matlab  bool // MATLAB keeps cells behind references; in other files they only point back into the tree
	waiting []pending
	failure error
}

// pending is a dataset of numbers that is yet to be read.
type pending struct {
	node    *Node
	dataset id
	count   int
}

func readTree(path string) (*Node, error) {
	l, err := load()
	if err != nil {
		return nil, err
	}
	file := l.openFile(path, 0, 0)
	if file < 0 {
		return nil, errDamaged
	}
	w := &walker{library: l}
	w.matlab = l.openObject(file, "#refs#", 0) >= 0
	root := w.node(l.openObject(file, "/", 0), "", 0)
	slices.SortStableFunc(w.waiting, func(a, b pending) int { return cmp.Compare(a.count, b.count) })
	room := MaxNumbers
	for _, p := range w.waiting {
		if p.count > room {
			p.node.Unread = "it is too large"
			continue
		}
		numbers := make([]float64, p.count)
		if room -= p.count; l.readDataset(p.dataset, l.double, 0, 0, 0, unsafe.Pointer(&numbers[0])) < 0 {
			p.node.Unread = "it is damaged, or compressed in a way that the HDF5 library lacks"
		} else {
			p.node.Numbers = numbers
		}
	}
	return root, w.failure
}

func (w *walker) node(object id, name string, depth int) *Node {
	n := &Node{Name: name, Attributes: map[string]Values{}}
	if w.nodes++; object < 0 {
		w.failure = errDamaged
	} else if w.nodes > maxNodes || depth > maxDepth {
		w.failure = errors.New("it has over 200,000 parts, or they are nested over 24 deep; save only the variables that you need")
	}
	if w.failure != nil {
		return n
	}
	w.attributes(object, n)
	switch w.kindOf(object) {
	case groupKind:
		w.members(object, n, depth)
	case datasetKind:
		w.dataset(object, n, depth)
	}
	return n
}

func (w *walker) members(group id, n *Node, depth int) {
	var buffer [4096]byte
	for i := uint64(0); w.failure == nil && w.memberName(group, ".", 0, 0, i, &buffer[0], uintptr(len(buffer)), 0) >= 0; i++ {
		name := text(buffer[:])
		if depth == 0 && (name == "specifications" || strings.HasPrefix(name, "#")) {
			continue
		}
		// A link is followed only to a dataset of this file, as when two series share their times.
		linked := w.linkValue(group, name, &buffer[0], uintptr(len(buffer)), 0) >= 0
		if linked && buffer[0] == 0 {
			continue
		}
		if member := w.openObject(group, name, 0); !linked || member >= 0 && w.kindOf(member) == datasetKind {
			n.Children = append(n.Children, w.node(member, name, depth+1))
		}
	}
}

func (w *walker) attributes(object id, n *Node) {
	const mostValues = 1 << 16
	var name [256]byte
	for i := uint64(0); ; i++ {
		attribute := w.openAttribute(object, ".", 0, 0, i, 0, 0)
		if attribute < 0 {
			return
		}
		w.attributeName(attribute, uintptr(len(name)), &name[0])
		kind, count := w.attributeType(attribute), int(w.points(w.attributeSpace(attribute)))
		switch class := w.class(kind); {
		case count < 1 || count > mostValues:
		case class == stringClass:
			n.Attributes[text(name[:])] = Values{Texts: w.texts(kind, count, func(to unsafe.Pointer) int32 { return w.readAttribute(attribute, kind, to) })}
		case isNumber(class):
			if numbers := make([]float64, count); w.readAttribute(attribute, w.double, unsafe.Pointer(&numbers[0])) >= 0 {
				n.Attributes[text(name[:])] = Values{Numbers: numbers}
			}
		}
		w.release(attribute)
	}
}

func isNumber(class int32) bool {
	return class == integerClass || class == floatClass || class == enumClass
}

func (w *walker) dataset(dataset id, n *Node, depth int) {
	var dims [32]uint64
	kind, space := w.datasetType(dataset), w.datasetSpace(dataset)
	count := int(w.points(space))
	for _, length := range dims[:max(0, w.dimensions(space, &dims[0], nil))] {
		n.Dims = append(n.Dims, int(length))
	}
	read := func(to unsafe.Pointer) int32 { return w.readDataset(dataset, kind, 0, 0, 0, to) }
	n.Dataset = true
	switch class := w.class(kind); {
	case count < 1:
	case len(n.Dims) > 2:
		n.Unread = "it has over two dimensions"
	case isNumber(class):
		w.waiting = append(w.waiting, pending{n, dataset, count})
	case class == stringClass:
		if n.Texts = w.texts(kind, count, read); n.Texts == nil {
			n.Unread = "it is too large or damaged"
		}
	case class == referenceClass && w.matlab && w.size(kind) == 8 && count <= maxNodes:
		references := make([]uint64, count)
		if read(unsafe.Pointer(&references[0])) < 0 {
			w.failure = errDamaged
		}
		for i := 0; i < count && w.failure == nil; i++ {
			n.Children = append(n.Children, w.node(w.dereference(dataset, 0, 0, &references[i]), strconv.Itoa(i+1), depth+1))
		}
	}
}

// texts reads strings of fixed or variable length; nil if it cannot.
func (w *walker) texts(kind id, count int, read func(unsafe.Pointer) int32) (texts []string) {
	size := int(w.size(kind))
	if size < 1 || count > maxText/size {
		return nil
	}
	if w.isVariable(kind) > 0 {
		pointers := make([]*byte, count)
		if read(unsafe.Pointer(&pointers[0])) < 0 {
			return nil
		}
		for _, start := range pointers {
			length := 0
			for start != nil && *(*byte)(unsafe.Add(unsafe.Pointer(start), length)) != 0 {
				length++
			}
			texts = append(texts, text(unsafe.Slice(start, length)))
		}
		return texts
	}
	all := make([]byte, size*count)
	if read(unsafe.Pointer(&all[0])) < 0 {
		return nil
	}
	for one := range slices.Chunk(all, size) {
		texts = append(texts, text(one))
	}
	return texts
}

func text(padded []byte) string {
	letters, _, _ := bytes.Cut(padded, []byte{0})
	return strings.ToValidUTF8(string(bytes.TrimSpace(letters)), "\uFFFD")
}
