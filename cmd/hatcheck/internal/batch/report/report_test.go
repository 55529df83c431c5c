package report

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"hatcheck/claim"
)

// fillWithPictures writes certificates that are quick to verify, and each have a large picture.
func fillWithPictures(t testing.TB, cells int) string {
	folder := t.TempDir()
	for i := range cells {
		var text strings.Builder
		if err := claim.Write(&text, roomsBySum(20+i/100, 12+i%100)); err != nil {
			t.Fatal(err)
		}
		writeFile(t, filepath.Join(folder, fmt.Sprint(i, ".json")), text.String())
	}
	return folder
}

func TestPicturesStopAtTheirLimit(t *testing.T) {
	const cells = 500
	page := read(t, fillWithPictures(t, cells), Options{})
	bytes, left := 0, 0
	for _, e := range page.Entries {
		if e.Figure != nil {
			bytes += len(e.Figure.SVG)
		} else if strings.HasPrefix(e.Draw, "hatcheck show "+e.File) {
			left++
		} else {
			t.Fatalf("%s has neither a picture nor the command that draws it", e.File)
		}
	}
	if len(page.Entries) != cells || left == 0 || bytes > mostPictureBytes*101/100 {
		t.Errorf("%d entries have %d bytes of pictures, and %d have none", len(page.Entries), bytes, left)
	}
}

// BenchmarkTenThousandCells also reports all the memory that the process has taken from the system.
func BenchmarkTenThousandCells(b *testing.B) {
	folder := fillWithPictures(b, 10_000)
	for b.Loop() {
		if err := read(b, folder, Options{}).Write(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}
