package format

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode/utf16"
)

// MATLABSignature begins a MAT file of version 5 or later.
const MATLABSignature = "MATLAB"

// The types of data element and classes of array, from the MAT-File Format.
const (
	matMatrix, matCompressed, matUTF8 = 14, 15, 16

	cellClass, structClass, charClass, sparseClass, doubleClass, lastNumericClass = 1, 2, 4, 5, 6, 15

	complexFlag = 0x800
)

var matStorage = map[uint32]storage{
	1: asInt8, 2: asUint8, 3: asInt16, 4: asUint16, 5: asInt32, 6: asUint32, 7: asFloat32, 9: asFloat64, 12: asInt64, 13: asUint64, 17: asUint16, 18: asUint32,
}

var (
	errMATDamaged = errors.New("the MAT file is damaged or incomplete; copy it again")
	errMATLarge   = errors.New("it unpacks to over 2 GB; save only the variables that you need")
)

type matReader struct {
	order binary.ByteOrder
	room  int // bytes that may still be unpacked or converted
	err   error
}

// ReadMATLAB reads a file of version 5, 6 or 7.
func ReadMATLAB(data []byte) ([]*Contents, error) {
	const header = 128
	r := &matReader{order: binary.LittleEndian, room: 2 << 30}
	if len(data) < header {
		return nil, errMATDamaged
	} else if string(data[126:128]) == "MI" {
		r.order = binary.BigEndian
	}
	if r.order.Uint16(data[124:]) != 0x0100 {
		return nil, errors.New("it is a MAT file of a version that Crucis does not know; save it with -v7 or -v7.3")
	}
	file := &array{elements: make([][]*array, 1)}
	for data = data[header:]; len(data) >= 8 && r.err == nil; {
		kind, body := r.next(&data)
		if kind == matCompressed {
			body = r.inflate(body)
			kind, body = r.next(&body)
		}
		if kind != matMatrix {
			r.fail()
		} else if name, value := r.matrix(body, 0); name != "" { // MATLAB keeps its objects' insides under no name
			file.fields, file.elements[0] = append(file.fields, name), append(file.elements[0], value)
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	return matlabContents(file)
}

func (r *matReader) fail() {
	if r.err == nil {
		r.err = errMATDamaged
	}
}

func (r *matReader) spend(bytes int) bool {
	if r.room -= bytes; r.room < 0 {
		r.err = errMATLarge
	}
	return r.err == nil
}

// next takes one data element off the front.
func (r *matReader) next(data *[]byte) (kind uint32, body []byte) {
	all := *data
	if *data = nil; len(all) < 8 {
		r.fail()
		return 0, nil
	}
	kind, size := r.order.Uint32(all), int(r.order.Uint32(all[4:]))
	if short := int(kind >> 16); short > 0 && short <= 4 {
		*data = all[8:]
		return kind & 0xffff, all[4 : 4+short]
	} else if size > len(all)-8 {
		r.fail()
		return 0, nil
	}
	if *data = all[8+size:]; kind != matCompressed {
		*data = all[min(len(all), 8+(size+7)&^7):]
	}
	return kind, all[8 : 8+size]
}

func (r *matReader) inflate(packed []byte) []byte {
	var plain []byte
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	if err == nil {
		plain, err = io.ReadAll(io.LimitReader(reader, int64(r.room)/2+1))
	}
	if err != nil {
		r.fail()
	}
	if !r.spend(2 * len(plain)) {
		return nil
	}
	r.room += len(plain)
	return plain
}

// numbers converts from the stored type, since whole doubles are often stored as bytes.
func (r *matReader) numbers(data *[]byte) []float64 {
	kind, body := r.next(data)
	if kind == matUTF8 {
		var codes []float64
		for _, code := range utf16.Encode([]rune(string(body))) {
			codes = append(codes, float64(code))
		}
		return codes
	}
	stored, known := matStorage[kind]
	if !known || !r.spend(8*(len(body)/stored.size)-len(body)) {
		r.fail()
		return nil
	}
	return stored.append(make([]float64, 0, len(body)/stored.size), r.order, body)
}

func (r *matReader) matrix(data []byte, depth int) (name string, a *array) {
	const deepest, opaqueClass, arrayBytes = 32, 17, 200
	if len(data) == 0 || !r.spend(arrayBytes) {
		return "", &array{}
	}
	flags := append(r.numbers(&data), 0)[0]
	class, count, dims := int(flags)&0xff, 1.0, []float64{1, 1}
	if class != opaqueClass {
		dims = r.numbers(&data)
	}
	_, label := r.next(&data)
	name = strings.ToValidUTF8(string(label), "?")
	for _, length := range dims {
		if count *= length; !(length >= 0) {
			r.fail()
		}
	}
	if len(dims) < 2 || depth > deepest || !(count < 1<<32) && class != sparseClass {
		r.fail()
	}
	switch {
	case r.err != nil || count == 0:
		return name, &array{}
	case class == cellClass:
		return name, &array{cells: r.members(data, int(count), depth)}
	case class == structClass:
		return name, r.structure(data, int(count), depth)
	case class == charClass:
		return name, charArray(int(dims[0]), r.numbers(&data))
	case class == sparseClass:
		return name, &array{unread: "sparse"}
	case class < doubleClass || class > lastNumericClass:
		return name, &array{unread: matlabObject}
	case int(flags)&complexFlag != 0 || count != dims[0]*dims[1]:
		return name, &array{unread: "complex, or has over two dimensions"}
	}
	if a = (&array{rows: int(dims[0]), columns: int(dims[1]), numbers: r.numbers(&data)}); len(a.numbers) != a.rows*a.columns {
		r.fail()
	}
	return name, a
}

func (r *matReader) members(data []byte, count, depth int) (members []*array) {
	for len(members) < count && r.err == nil {
		kind, body := r.next(&data)
		if kind != matMatrix {
			r.fail()
		}
		_, member := r.matrix(body, depth+1)
		members = append(members, member)
	}
	return members
}

func (r *matReader) structure(data []byte, count, depth int) *array {
	a, width := &array{}, int(append(r.numbers(&data), 0)[0])
	for _, names := r.next(&data); width > 0 && len(names) >= width; names = names[width:] {
		name, _, _ := strings.Cut(string(names[:width]), "\x00")
		a.fields = append(a.fields, strings.ToValidUTF8(name, "?"))
	}
	for values := r.members(data, count*len(a.fields), depth); r.err == nil && len(values) > 0; values = values[len(a.fields):] {
		a.elements = append(a.elements, values[:len(a.fields)])
	}
	return a
}
