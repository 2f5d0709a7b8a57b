// Package parallel spreads work over all cores without letting their number affect the result.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/errgroup"
)

// ballast is never touched, so it takes no real memory. It keeps the collector from
// running after every few runs of a job with a small heap, which costs a second core a third of its gain.
var ballast = make([]byte, 32<<20)

// Workers is the number of goroutines that Fold uses.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Fold calls work for each index below n, on all cores, and hands the results to
// fold one at a time in order of index. Only a few results wait at once, so
// memory does not grow with n. work is told which worker it is, to reuse buffers.
// The first error, a panic or the end of the context stops it all.
func Fold[T any](ctx context.Context, n int, work func(ctx context.Context, worker, index int) (T, error), fold func(index int, result T)) error {
	defer runtime.KeepAlive(ballast)
	workers := min(Workers(), n)
	group, ctx := errgroup.WithContext(ctx)
	q := &queue[T]{n: n, window: 8 * workers, waiting: map[int]T{}, fold: fold}
	q.moved.L = &q.mutex
	defer context.AfterFunc(ctx, q.abandon)()
	for worker := range workers {
		group.Go(func() (err error) {
			defer Recover(&err)
			for index := q.take(); index < n; index = q.take() {
				result, err := work(ctx, worker, index)
				if err != nil {
					return err
				}
				q.give(index, result)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// Each calls work for each index below n, on all cores.
func Each(ctx context.Context, n int, work func(ctx context.Context, index int) error) error {
	return Fold(ctx, n, func(ctx context.Context, _, index int) (struct{}, error) {
		return struct{}{}, work(ctx, index)
	}, func(int, struct{}) {})
}

// Panic is a fault in the program, as an error.
type Panic struct{ Cause, Stack string }

func (p *Panic) Error() string { return "Crucis met a fault of its own (" + p.Cause + ")" }

// Recover turns a panic into a *Panic. It must be deferred.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = &Panic{fmt.Sprint(cause), string(debug.Stack())}
	}
}

type queue[T any] struct {
	mutex         sync.Mutex
	moved         sync.Cond
	n, window     int
	taken, folded int
	waiting       map[int]T
	fold          func(int, T)
}

// take returns the next index, or n when there is no more to do.
func (q *queue[T]) take() int {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for q.taken < q.n && q.taken >= q.folded+q.window {
		q.moved.Wait()
	}
	index := q.taken
	q.taken = min(q.taken+1, q.n)
	return index
}

func (q *queue[T]) give(index int, result T) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting[index] = result
	for next, ok := q.waiting[q.folded]; ok; next, ok = q.waiting[q.folded] {
		delete(q.waiting, q.folded)
		q.fold(q.folded, next)
		q.folded++
		q.moved.Broadcast()
	}
}

func (q *queue[T]) abandon() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.taken = q.n
	q.moved.Broadcast()
}

// Counter returns a function that any goroutine may call as it finishes one of so many things. progress may be nil.
func Counter(total int, progress func(done, total int)) func() {
	var mutex sync.Mutex
	done := 0
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		if done++; progress != nil {
			progress(done, total)
		}
	}
}
