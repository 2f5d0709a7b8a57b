package manual

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"
)

func TestEveryPageIsLinkedAndEveryLinkLeadsSomewhere(t *testing.T) {
	test.NewTempApp(t)
	r := &Reader{Pages: os.DirFS("../..")}
	pages := map[string]*page{}
	for queue := []link{{address: Home}}; len(queue) > 0; queue = queue[1:] {
		name, anchor, _ := strings.Cut(queue[0].address, "#")
		if pages[name] == nil {
			pages[name] = r.read(name)
			queue = append(queue, pages[name].links...)
		}
		if p := pages[name]; p.err != nil || anchor != "" && p.anchors[anchor] == nil {
			t.Errorf("%+v leads nowhere: %v", queue[0], p.err)
		}
	}
	if err := fs.WalkDir(r.Pages, "docs", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".md") && pages[name] == nil {
			t.Errorf("nothing links to %s", name)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
}
