package plots

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
)

// WritePNG writes the figure with its resolution recorded, so that it opens at its true size.
func (f *Figure) WritePNG(w io.Writer, page Page, dpi int, style Style) error {
	picture, _ := f.Image(page, dpi, style)
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		return err
	}
	const afterHeader = 8 + 25 // the signature and the IHDR chunk
	perMetre := uint32(math.Round(float64(dpi) / 0.0254))
	chunk := append(binary.BigEndian.AppendUint32(nil, 9), "pHYs"...)
	chunk = append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(chunk, perMetre), perMetre), 1)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(file.Next(afterHeader)), bytes.NewReader(chunk), &file))
	return err
}

// WriteTIFF writes the figure as compressed RGB without transparency, with its resolution recorded. x/image/tiff always says 72 dpi.
func (f *Figure) WriteTIFF(w io.Writer, page Page, dpi int, style Style) error {
	drawn, _ := f.Image(page, dpi, style)
	picture, _ := drawn.(*image.RGBA)
	size := picture.Rect.Size()
	var strip bytes.Buffer
	packer, err := zlib.NewWriterLevel(&strip, zlib.BestSpeed)
	row := make([]byte, 3*size.X)
	for y := 0; y < size.Y && err == nil; y++ {
		for x := range size.X {
			copy(row[3*x:][:3], picture.Pix[y*picture.Stride+4*x:])
		}
		_, err = packer.Write(row)
	}
	if err = errors.Join(err, packer.Close()); err != nil {
		return err
	}
	// The header is followed by the values too long for their tags, the tags, and the pixels (TIFF 6.0, section 2).
	const short, long, rational, bitsAt, resolutionAt, tagsAt, deflate, rgb, inch = 3, 4, 5, 8, 14, 22, 8, 2, 2
	type tag struct {
		Name, Type   uint16
		Count, Value uint32
	}
	tags := []tag{
		{256, long, 1, uint32(size.X)}, {257, long, 1, uint32(size.Y)}, {258, short, 3, bitsAt}, {259, short, 1, deflate}, {262, short, 1, rgb},
		{273, long, 1, 0}, {277, short, 1, 3}, {278, long, 1, uint32(size.Y)}, {279, long, 1, uint32(strip.Len())},
		{282, rational, 1, resolutionAt}, {283, rational, 1, resolutionAt}, {296, short, 1, inch},
	}
	tags[5].Value = uint32(tagsAt + 2 + binary.Size(tags) + 4)
	for _, part := range []any{[]byte("II*\x00"), uint32(tagsAt), []uint16{8, 8, 8}, []uint32{uint32(dpi), 1}, uint16(len(tags)), tags, uint32(0), strip.Bytes()} {
		err = errors.Join(err, binary.Write(w, binary.LittleEndian, part))
	}
	return err
}
