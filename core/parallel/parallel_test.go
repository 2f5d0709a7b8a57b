package parallel

import (
	"context"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

func TestResultsAreFoldedInOrderWithFewWaiting(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var started atomic.Int64
	next := 0
	err := Fold(t.Context(), 5000, func(_ context.Context, _, i int) (int, error) {
		started.Add(1)
		for range i % 7 {
			runtime.Gosched()
		}
		return i, nil
	}, func(i, result int) {
		if i != next || result != i || started.Load() > int64(i+32) {
			t.Errorf("at %d, got result %d of index %d with %d started", next, result, i, started.Load())
		}
		next++
	})
	if err != nil || next != 5000 {
		t.Errorf("folded %d: %v", next, err)
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	err := Each(t.Context(), 1000, func(_ context.Context, i int) error {
		if i == 3 {
			panic("broken")
		}
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("got %v", err)
	}
}
