package export

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"crucis/plots"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const awkward = "<b>& ΔF/F α µl"

// written exports a heat map that is red above and blue below, beside a line with a gap.
func written(t *testing.T, format string) string {
	t.Helper()
	figure := &plots.Figure{Columns: 2, Caption: awkward, Panels: []plots.Panel{
		{Heat: &plots.Heat{X: []float64{1}, Y: []float64{1, 2}, Values: []float64{-1, 1}}},
		{Title: "=1+1", Series: []plots.Series{{Name: "@x", X: []float64{1, 2, 3}, Y: []float64{-0.1, math.NaN(), 3}}}},
	}}
	path := filepath.Join(t.TempDir(), "figure."+format)
	if err := Figure(path, figure, Sizes[0]); err != nil {
		t.Fatal(err)
	}
	return path
}

func upright(t *testing.T, picture image.Image) {
	t.Helper()
	size := picture.Bounds().Size()
	topRed, _, topBlue, _ := picture.At(size.X/4, size.Y/4).RGBA()
	bottomRed, _, bottomBlue, _ := picture.At(size.X/4, size.Y*3/4).RGBA()
	if topRed <= topBlue || bottomBlue <= bottomRed {
		t.Error("the heat map is not red above and blue below")
	}
}

func TestPNG(t *testing.T) {
	data := must(os.ReadFile(written(t, "PNG")))
	upright(t, must(png.Decode(bytes.NewReader(data))))
	if _, chunk, _ := bytes.Cut(data, []byte("pHYs")); binary.BigEndian.Uint32(chunk) != 11811 {
		t.Error("it does not say 300 dpi")
	}
}

func TestPDF(t *testing.T) {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("reading a PDF back needs poppler-utils; make test installs it on Debian and Ubuntu")
	}
	path := written(t, "pdf")
	poppler := func(program string, args ...string) []byte {
		return must(exec.CommandContext(t.Context(), program, args...).Output())
	}
	upright(t, must(png.Decode(bytes.NewReader(poppler("pdftoppm", "-png", "-r", "40", path)))))
	if text := poppler("pdftotext", path, "-"); !bytes.Contains(text, []byte(awkward)) {
		t.Errorf("its text is %q", text)
	}
	if info := poppler("pdfinfo", path); !bytes.Contains(info, []byte("518.74 x 354.33 pts")) {
		t.Errorf("its page is not 183 × 125 mm:\n%s", info)
	}
	if fonts := poppler("pdffonts", path); bytes.Count(fonts, []byte(" yes ")) < 2 {
		t.Errorf("its fonts are not embedded:\n%s", fonts)
	}
}

func TestSVG(t *testing.T) {
	data := must(os.ReadFile(written(t, "svg")))
	var text strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if words, ok := must(token, err).(xml.CharData); ok {
			text.Write(words)
		}
	}
	if !strings.Contains(text.String(), awkward) || !bytes.Contains(data, []byte(`preserveAspectRatio="none" xlink:href="data:image/png`)) {
		t.Error("its text is not text, or its image would not fill the axes")
	}
}

func TestNumbersStayNumbersAndTextStaysText(t *testing.T) {
	if got := string(must(os.ReadFile(written(t, "csv")))); !strings.Contains(got, "'=1+1,'@x,,1,,-0.1,,,,\n'=1+1,'@x,,2,,,") {
		t.Errorf("got\n%s", got)
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path := written(t, "csv")
	before := must(os.ReadFile(path))
	err := File(path, func(w io.Writer) error {
		must(w.Write(make([]byte, 1<<20)))
		return io.ErrShortWrite
	})
	if err == nil || !bytes.Equal(before, must(os.ReadFile(path))) || len(must(os.ReadDir(filepath.Dir(path)))) != 1 {
		t.Errorf("got %v, and the folder changed", err)
	}
}

func TestFileNames(t *testing.T) {
	for text, want := range map[string]string{"Test 2: ΔF/F?": "Test 2 ΔF F", "../../x": "x", "...": "untitled", "con": "untitled con"} {
		if got := FileName(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}
