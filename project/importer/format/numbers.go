package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
)

// storage is a way in which numbers are written.
type storage struct {
	size int
	read func(binary.ByteOrder, []byte) float64
}

var (
	asInt8    = storage{1, func(_ binary.ByteOrder, b []byte) float64 { return float64(int8(b[0])) }}
	asUint8   = storage{1, func(_ binary.ByteOrder, b []byte) float64 { return float64(b[0]) }}
	asInt16   = storage{2, func(o binary.ByteOrder, b []byte) float64 { return float64(int16(o.Uint16(b))) }}
	asUint16  = storage{2, func(o binary.ByteOrder, b []byte) float64 { return float64(o.Uint16(b)) }}
	asInt32   = storage{4, func(o binary.ByteOrder, b []byte) float64 { return float64(int32(o.Uint32(b))) }}
	asUint32  = storage{4, func(o binary.ByteOrder, b []byte) float64 { return float64(o.Uint32(b)) }}
	asInt64   = storage{8, func(o binary.ByteOrder, b []byte) float64 { return float64(int64(o.Uint64(b))) }}
	asUint64  = storage{8, func(o binary.ByteOrder, b []byte) float64 { return float64(o.Uint64(b)) }}
	asFloat32 = storage{4, func(o binary.ByteOrder, b []byte) float64 { return float64(math.Float32frombits(o.Uint32(b))) }}
	asFloat64 = storage{8, func(o binary.ByteOrder, b []byte) float64 { return math.Float64frombits(o.Uint64(b)) }}
)

// append adds the whole numbers in data to a list.
func (s storage) append(to []float64, order binary.ByteOrder, data []byte) []float64 {
	for ; len(data) >= s.size; data = data[s.size:] {
		to = append(to, s.read(order, data))
	}
	return to
}

// NumPySignature begins a .npy file.
const NumPySignature = "\x93NUMPY"

var numPyStorage = map[reflect.Kind]storage{
	reflect.Bool: asUint8, reflect.Int8: asInt8, reflect.Uint8: asUint8, reflect.Int16: asInt16, reflect.Uint16: asUint16, reflect.Int32: asInt32,
	reflect.Uint32: asUint32, reflect.Int64: asInt64, reflect.Uint64: asUint64, reflect.Float32: asFloat32, reflect.Float64: asFloat64,
}

// ReadNumPy reads an array of numbers, and gives its variables the name.
func ReadNumPy(name string, data []byte) (c *Contents, err error) {
	damaged := errors.New("it is not a whole NumPy array; save it again with numpy.save")
	defer func() {
		if recover() != nil { // the library trusts the header
			c, err = nil, damaged
		}
	}()
	if len(data) < 12 || data[6] > 1 && int(binary.LittleEndian.Uint32(data[8:])) > len(data) {
		return nil, damaged
	}
	rest := bytes.NewReader(data)
	reader, err := npy.NewReader(rest)
	if err != nil {
		return nil, damaged
	}
	header := reader.Header.Descr
	var stored storage
	if kind := npy.TypeFrom(header.Type); kind != nil {
		stored = numPyStorage[kind.Kind()]
	}
	if stored.size == 0 || len(header.Shape) > 2 {
		return nil, fmt.Errorf("its array is of %q with %d dimensions; save plain numbers, in one or two", header.Type, len(header.Shape))
	}
	var order binary.ByteOrder = binary.LittleEndian
	if strings.Contains(header.Type, ">") {
		order = binary.BigEndian
	}
	shape, numbers := slices.Concat(header.Shape, []int{1, 1}), stored.append(nil, order, data[len(data)-rest.Len():])
	if shape[0] < 1 || shape[1] < 1 || len(numbers)/shape[0] != shape[1] {
		return nil, damaged
	}
	c = &Contents{Format: NumPy}
	c.addMatrix(name, shape[0], shape[1], numbers[:shape[0]*shape[1]], header.Fortran)
	return c, nil
}
