//go:build browser

package report

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/atomicfile"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
	"hatcheck/solve"
)

// markup stands in the name of a file and, cut short, in that of a vertex.
const markup = "<img src=x onerror=alert(1)>"

// samplePage writes a report with a wide table, a list, markup in names and a wrong certificate.
func samplePage(t *testing.T) (path string, valid int) {
	folder := t.TempDir()
	questions := map[string]claim.Question{
		markup:  claim.DominateGraph{Graph: claim.Graph{Order: 2, Edges: [][2]int{{0, 1}}, Names: []string{"</text><script>", markup}}, K: 1},
		"coins": claim.Coins{N: 100, Fakes: 4, Weighings: 2},
		"rooms": claim.Rooms{N: 9, K: 6, Rooms: 6},
	}
	for k := 1; k <= 9; k++ {
		q := claim.Perfect{N: 9, K: k}
		questions[q.String()] = q
	}
	save := func(name string, c *claim.Certificate) {
		if err := certfile.Save(filepath.Join(folder, name+".json"), c); err != nil {
			t.Fatal(err)
		}
	}
	for name, q := range questions {
		result, err := solve.Solve(t.Context(), q, solve.Options{})
		if err != nil {
			t.Fatal(err)
		}
		save(name, result.Certificate)
	}
	save("wrong", &claim.Certificate{Question: claim.Rooms{N: 77, K: 6, Rooms: 5}, Answer: claim.Yes, Witness: claim.RoomOfSum})
	page, err := Read(t.Context(), folder, Options{})
	if err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(folder, "report.html")
	if err := atomicfile.Write(path, page.Write); err != nil {
		t.Fatal(err)
	}
	return path, len(questions)
}

// startBrowser starts the Chromium that $CHROMIUM names, or else one on the path.
func startBrowser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.WSURLReadTimeout(2*time.Minute))
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func TestInABrowser(t *testing.T) {
	path, valid := samplePage(t)
	ctx := startBrowser(t)
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	err := chromedp.Do(ctx,
		chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile),
		chromedp.Navigate(address.String()),
		chromedp.Click(chromedp.CSS(`td a[title="coins 100 4"]`)))
	if err != nil {
		t.Fatal(err)
	}
	target := ask(ctx, t, chromedp.Text(chromedp.CSS("article:target")))
	text := ask(ctx, t, chromedp.Evaluate[string](`document.body.innerText`))
	cells := ask(ctx, t, chromedp.Evaluate[int](`document.querySelectorAll("td a").length`))
	if cells != valid || strings.Contains(text, "77 logicians") || !strings.Contains(text, "wrong.json") {
		t.Errorf("the tables have %d cells for %d valid certificates, or the wrong one is not set apart", cells, valid)
	}
	if !strings.Contains(text, markup+".json") {
		t.Error("a file's name is not shown as text")
	}
	for _, want := range []string{"Of 100 coins", "hatcheck coins 100 4", "hatcheck verify coins.json"} {
		if !strings.Contains(target, want) {
			t.Errorf("a click leads to %q, which lacks %q", target, want)
		}
	}
	const all = `const all = selector => [...document.querySelectorAll(selector)];`
	for promise, check := range map[string]string{
		"the statement scrolls into view": `Math.abs(all("article:target")[0].getBoundingClientRect().top) < 5`,
		"it has its picture":              `all("article:target svg")[0].getBoundingClientRect().height > 100`,
		"the page fits a phone":           `document.documentElement.scrollWidth <= 360 && innerWidth == 360`,
		"a finger can hit each cell":      `all("td a").every(a => a.offsetWidth >= 44 && a.offsetHeight >= 44)`,
		"every link stays on the page":    `all("a").every(a => a.getAttribute("href") == a.hash && all(a.hash).length == 1)`,
		"nothing is loaded or run":        `all("script, link, img, iframe, [src], [onerror]").length + performance.getEntriesByType("resource").length == 0`,
		"evidence is given in words":      `all("td a").every(a => a.innerText.includes(a.className))`,
		"evidence is given in colour":     `new Set(all("td a").map(a => getComputedStyle(a).backgroundColor)).size == new Set(all("td a").map(a => a.className)).size`,
		"no label leaves its picture": `all("svg text").every(text => {
			const inner = text.getBoundingClientRect(), outer = text.closest("svg").getBoundingClientRect();
			return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom })`,
	} {
		if !ask(ctx, t, chromedp.Evaluate[bool]("{"+all+check+"}")) {
			t.Errorf("it is not so that %s", promise)
		}
	}
}

func ask[T any](ctx context.Context, t *testing.T, action chromedp.Action[T]) T {
	t.Helper()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		t.Fatal(err)
	}
	return value
}
