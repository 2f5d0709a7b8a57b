package export

import (
	"bytes"
	"encoding/base64"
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
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/image/tiff"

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
	if err := Figure(t.Context(), path, figure, Sizes[0]); err != nil {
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

func TestTIFF(t *testing.T) {
	data := must(os.ReadFile(written(t, "tif")))
	picture := must(tiff.Decode(bytes.NewReader(data)))
	upright(t, picture)
	tags := data[binary.LittleEndian.Uint32(data[4:])+2:]
	_, entry, _ := bytes.Cut(tags, []byte{0x1a, 0x01, 5, 0}) // XResolution, a fraction
	if dpi := data[binary.LittleEndian.Uint32(entry[4:]):]; picture.Bounds().Dx() != 2161 || !bytes.HasPrefix(dpi, []byte{44, 1, 0, 0, 1, 0, 0, 0}) {
		t.Errorf("it is %v with the resolution % x, want 183 mm at 300 dpi", picture.Bounds(), dpi[:8])
	}
}

func TestGreyscaleHasNoColour(t *testing.T) {
	figure := &plots.Figure{Panels: []plots.Panel{
		{Heat: &plots.Heat{X: []float64{1}, Y: []float64{1, 2}, Values: []float64{-1, 1}}},
		{Series: []plots.Series{{Name: "x", Pen: plots.ModelPen("anccr"), X: []float64{1, 2}, Y: []float64{1, 2}, Spread: []float64{1, 1}}}},
	}}
	size := Size{Grey: true, DPI: 60}.Fit(figure)
	picture, _ := figure.Image(size.Page(), size.DPI, size.Style())
	for pixel := range slices.Chunk(picture.(*image.RGBA).Pix, 4) {
		if pixel[0] != pixel[1] || pixel[1] != pixel[2] {
			t.Fatalf("there is a pixel %v", pixel)
		}
	}
}

func TestWorkbookKeepsTextAsText(t *testing.T) {
	figure := &plots.Figure{Panels: []plots.Panel{{Letter: "a", Title: "=1+1", Series: []plots.Series{{Name: awkward, X: []float64{1, 2}, Y: []float64{math.Pi, math.NaN()}}}}}}
	var file bytes.Buffer
	if err := Workbook(t.Context(), &file, figure, []string{"=SUM(1)"}); err != nil {
		t.Fatal(err)
	}
	book := must(excelize.OpenReader(&file))
	for place, want := range map[[2]string]string{
		{"A", "A2"}: "=1+1", {"A", "B2"}: awkward, {"A", "F2"}: "3.14159265358979", {"A", "F3"}: "", {"A for Prism", "B1"}: awkward, {"About", "A3"}: "=SUM(1)",
	} {
		if got := must(book.GetCellValue(place[0], place[1], excelize.Options{RawCellValue: true})); got != want || must(book.GetCellFormula(place[0], place[1])) != "" {
			t.Errorf("%v holds %q, want %q and no formula", place, got, want)
		}
	}
}

func TestPrismsColumns(t *testing.T) {
	two := []float64{0, 1}
	for want, panel := range map[string]plots.Panel{
		"t,a,SEM,N,'=b,SEM,N\n0,1,0.5,8,,,\n0.5,,,,3,,\n1,2,0.25,7,4,,\n": {X: plots.Axis{Label: "t"}, Series: []plots.Series{
			{Name: "a", X: two, Y: []float64{1, 2}, Spread: []float64{0.5, 0.25}, SpreadName: "SEM", N: []int{8, 7}}, {Name: "=b", X: []float64{0.5, 1}, Y: []float64{3, 4}},
		}},
		",a\nx,2\ny,5\n\nx: a,y: a\n1,5\n3,\n": {X: plots.Axis{Categories: []string{"x", "y"}}, Series: []plots.Series{
			{Name: "a", Mark: plots.Dots, X: []float64{-0.1, 0.1, 1}, Y: []float64{1, 3, 5}}, {Name: "a", Mark: plots.Bars, X: two, Y: []float64{2, 5}},
		}},
		"n by t,0,1\n0,1,2\n1,,4\n": {X: plots.Axis{Label: "t"}, Y: plots.Axis{Label: "n"}, Heat: &plots.Heat{X: two, Y: two, Values: []float64{1, 2, math.NaN(), 4}}},
	} {
		var got strings.Builder
		if err := Columns(&got, []plots.Panel{panel}, ','); err != nil || got.String() != want {
			t.Errorf("got %v and\n%swant\n%s", err, &got, want)
		}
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
	// The page is turned over once and the image once more, so it stands as it is stored.
	found := regexp.MustCompile(`(?s)width="518\.74\d*pt" height="354\.33\d*pt".*?<g transform="scale\(1, -1\).*?base64,([^"]*)" transform="scale\(1, -1\)"`).FindSubmatch(data)
	if found == nil {
		t.Fatalf("its page or its image is not as expected: %.600s", data)
	}
	upright(t, must(png.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(found[1])))))
}

func TestNumbersStayNumbersAndTextStaysText(t *testing.T) {
	if got := string(must(os.ReadFile(written(t, "csv")))); !strings.Contains(got, "'=1+1,'@x,,1,,-0.1,,,,,\n'=1+1,'@x,,2,,,") {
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
