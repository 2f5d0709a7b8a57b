package hdf5

import (
	"errors"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/ebitengine/purego"
)

// id is the library's handle of anything open; it is negative after a failure.
type id = int64

// library holds the functions that are the same from version 1.10 on.
type library struct {
	start       func() int32
	quiet       func(stack id, handler, data uintptr) int32
	openFile    func(path string, flags uint32, list id) id
	openObject  func(in id, name string, list id) id
	dereference func(in, list id, kind int32, reference *uint64) id
	release     func(id) int32
	kindOf      func(id) int32
	memberName  func(in id, group string, index, order int32, n uint64, name *byte, size uintptr, list id) int64
	linkValue   func(in id, name string, value *byte, size uintptr, list id) int32

	openAttribute  func(in id, object string, index, order int32, n uint64, attributeList, linkList id) id
	attributeName  func(attribute id, size uintptr, name *byte) int64
	attributeType  func(id) id
	attributeSpace func(id) id
	readAttribute  func(attribute, as id, to unsafe.Pointer) int32

	datasetType  func(id) id
	datasetSpace func(id) id
	readDataset  func(dataset, as, memorySpace, fileSpace, list id, to unsafe.Pointer) int32

	dimensions func(space id, dims, most *uint64) int32
	points     func(space id) int64
	class      func(id) int32
	size       func(id) uintptr
	isVariable func(id) int32

	double id // the type of a float64
}

var errNoLibrary = errors.New("this kind of file needs the HDF5 library, version 1.10 or later, which is not installed. " +
	"On Debian or Ubuntu, type: sudo apt-get install libhdf5-dev; on Fedora: sudo dnf install hdf5; on macOS: brew install hdf5; " +
	"on Windows, put hdf5.dll beside the program")

// find loads the first library that there is: the one that CRUCIS_HDF5 names, one beside the program, or the system's.
func find() (handle uintptr, err error) {
	program, _ := os.Executable()
	var paths []string
	for _, folder := range []string{filepath.Dir(program), filepath.Join(filepath.Dir(program), "..", "lib", "crucis"), ""} {
		for _, name := range names {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	if chosen := os.Getenv("CRUCIS_HDF5"); chosen != "" {
		paths = []string{chosen}
	}
	for _, path := range paths {
		if handle, err = loadLibrary(path); err == nil {
			return handle, nil
		}
	}
	return 0, errNoLibrary
}

func load() (*library, error) {
	handle, err := find()
	if err != nil {
		return nil, err
	}
	l := &library{}
	for name, function := range map[string]any{
		"H5open": &l.start, "H5Eset_auto2": &l.quiet, "H5Fopen": &l.openFile, "H5Oopen": &l.openObject,
		"H5Rdereference2": &l.dereference, "H5Idec_ref": &l.release, "H5Iget_type": &l.kindOf,
		"H5Lget_name_by_idx": &l.memberName, "H5Lget_val": &l.linkValue,
		"H5Aopen_by_idx": &l.openAttribute, "H5Aget_name": &l.attributeName, "H5Aget_type": &l.attributeType,
		"H5Aget_space": &l.attributeSpace, "H5Aread": &l.readAttribute,
		"H5Dget_type": &l.datasetType, "H5Dget_space": &l.datasetSpace, "H5Dread": &l.readDataset,
		"H5Sget_simple_extent_dims": &l.dimensions, "H5Sget_simple_extent_npoints": &l.points,
		"H5Tget_class": &l.class, "H5Tget_size": &l.size, "H5Tis_variable_str": &l.isVariable,
	} {
		address, err := symbol(handle, name)
		if err != nil {
			return nil, errNoLibrary
		}
		purego.RegisterFunc(function, address)
	}
	address, err := symbol(handle, "H5T_NATIVE_DOUBLE_g")
	if err != nil || l.start() < 0 {
		return nil, errNoLibrary
	}
	l.double = **(**id)(unsafe.Pointer(&address))
	l.quiet(0, 0, 0)
	return l, nil
}
