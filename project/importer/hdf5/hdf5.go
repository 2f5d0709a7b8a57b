// Package hdf5 reads HDF5 files through the HDF Group's library, which is loaded at run time.
// The library can crash on a damaged file, so it runs in a second copy of the program.
package hdf5

import (
	"bufio"
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
	"unsafe"
)

// Node is a group or a dataset.
type Node struct {
	Name       string
	Attributes map[string]Values
	// Children holds a group's members, or what a dataset's references point to.
	Children []*Node
	Dataset  bool
	Dims     []int // the last varies fastest
	Values
	// Unread says why a dataset has no values, if it is of numbers or text.
	Unread string
	// Count is the length of Numbers, which travel apart from the tree.
	Count int
}

// Values is numbers or text.
type Values struct {
	Numbers []float64
	Texts   []string
}

// Child returns the member of that name, or nil. The node may be nil.
func (n *Node) Child(name string) *Node {
	for i := 0; n != nil && i < len(n.Children); i++ {
		if n.Children[i].Name == name {
			return n.Children[i]
		}
	}
	return nil
}

// Text returns an attribute, or with no name the dataset's own first text; "" if there is none. The node may be nil.
func (n *Node) Text(attribute string) string {
	switch {
	case n == nil:
	case attribute == "" && len(n.Texts) > 0:
		return n.Texts[0]
	case len(n.Attributes[attribute].Texts) > 0:
		return n.Attributes[attribute].Texts[0]
	}
	return ""
}

// Number returns an attribute, or the usual value if there is none.
func (n *Node) Number(attribute string, usual float64) float64 {
	if n == nil || len(n.Attributes[attribute].Numbers) == 0 {
		return usual
	}
	return n.Attributes[attribute].Numbers[0]
}

// Walk visits the node and all below it, with their paths.
func (n *Node) Walk(path string, visit func(path string, n *Node)) {
	visit(path, n)
	for _, child := range n.Children {
		child.Walk(path+"/"+child.Name, visit)
	}
}

// Signature begins an HDF5 file, or follows its user block.
const Signature = "\x89HDF\r\n\x1a\n"

// pathVariable, in the environment, makes the program a reader of that file.
const pathVariable = "CRUCIS_READ_HDF5"

type reply struct {
	Root    *Node
	Failure string
}

// This runs before main, so that every program that can call Read can also serve it.
func init() {
	path := os.Getenv(pathVariable)
	if path == "" {
		return
	}
	root, err := readTree(path)
	if send(root, err) != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

func asBytes(numbers []float64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 8*len(numbers))
}

func send(root *Node, failure error) error {
	if failure != nil {
		return gob.NewEncoder(os.Stdout).Encode(reply{Failure: failure.Error()})
	}
	var arrays []io.Reader
	root.Walk("", func(_ string, n *Node) {
		arrays, n.Count, n.Numbers = append(arrays, bytes.NewReader(asBytes(n.Numbers))), len(n.Numbers), nil
	})
	if err := gob.NewEncoder(os.Stdout).Encode(reply{Root: root}); err != nil {
		return err
	}
	_, err := io.Copy(os.Stdout, io.MultiReader(arrays...))
	return err
}

// Patience is how long the library may take, besides a second for each megabyte. A damaged file can make it loop.
var Patience = 30 * time.Second

var errDamaged = errors.New("the HDF5 library cannot read it, so it is damaged or incomplete; copy or export it again")

// Read returns a file's tree, with every dataset of one or two dimensions as far as MaxNumbers allows.
func Read(ctx context.Context, path string) (*Node, error) {
	program, err := os.Executable()
	info, statErr := os.Stat(path)
	if err = errors.Join(err, statErr); err != nil {
		return nil, err
	}
	limited, stop := context.WithTimeout(ctx, Patience+time.Duration(info.Size()>>20)*time.Second)
	defer stop()
	reader := exec.CommandContext(limited, program)
	reader.Env = append(os.Environ(), pathVariable+"="+path, "HDF5_USE_FILE_LOCKING=FALSE")
	output, err := reader.StdoutPipe()
	if err = errors.Join(err, reader.Start()); err != nil {
		return nil, fmt.Errorf("its reader could not be started: %w", err)
	}
	var answer reply
	stream := bufio.NewReader(output)
	if err = gob.NewDecoder(stream).Decode(&answer); err == nil && answer.Root != nil {
		answer.Root.Walk("", func(_ string, n *Node) {
			if err == nil && n.Count > 0 {
				n.Numbers = make([]float64, n.Count)
				_, err = io.ReadFull(stream, asBytes(n.Numbers))
			}
		})
	}
	stop()
	_ = reader.Wait() // the answer is whole or it is not
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, errDamaged
	case answer.Root == nil:
		return nil, errors.New(answer.Failure)
	}
	return answer.Root, nil
}
