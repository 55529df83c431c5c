package main

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"hatcheck/claim"
	"hatcheck/cmd/hatcheck/internal/answer"
	"hatcheck/cmd/hatcheck/internal/format/certfile"
)

// save serves --out and --save-witness.
func (r *request) save(c *claim.Certificate, report *answer.Report) error {
	if r.out != "" {
		if err := certfile.Save(r.out, c); err != nil {
			return err
		}
	}
	switch {
	case r.witnessPath == "":
		return nil
	case c.Witness == nil:
		report.Details = append(report.Details, "There is no witness to save.")
		return nil
	}
	return r.saveWitness(c)
}

// A saver keeps the best certificate of a running search on disk, so that even
// kill -9 loses little.
type saver struct {
	latest atomic.Pointer[claim.Certificate]
	quit   chan struct{}
	done   sync.WaitGroup
}

func startSaver(path string) *saver {
	s := &saver{quit: make(chan struct{})}
	if info, err := os.Stat(path); path == "" || err == nil && !info.Mode().IsRegular() {
		return s // a pipe must get one certificate only
	}
	s.done.Go(func() {
		for pause := time.Second / 2; ; {
			select {
			case <-s.quit:
				return
			case <-time.After(pause):
			}
			start := time.Now()
			if c := s.latest.Swap(nil); c != nil {
				_ = certfile.Save(path, c) // a lasting fault is reported by the final save
			}
			pause = max(time.Second/2, 10*time.Since(start)) // saving takes a tenth of the time at most
		}
	})
	return s
}

func (s *saver) offer(c *claim.Certificate) { s.latest.Store(c) }

func (s *saver) stop() {
	close(s.quit)
	s.done.Wait()
}
