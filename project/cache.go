package project

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
	"sync"
	"time"

	"crucis/core/model/catalog"
	"crucis/core/simulate"
)

// engineVersion rises whenever schedules, readouts or the cached types change, which retires every cached result.
const engineVersion = 1

const (
	// worthKeeping is the time of computation from which a result is written to the file.
	worthKeeping = 300 * time.Millisecond
	// cacheBytes bounds the results in the file.
	cacheBytes = 16 << 20
)

// keyOf hashes inputs, which must have been checked.
func keyOf(inputs ...any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(inputs); err != nil {
		panic(err) // checked inputs hold no NaN
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// memo remembers the values most recently used.
type memo struct {
	mutex   sync.Mutex
	most    int
	entries []memoEntry
}

type memoEntry struct {
	key   string
	value any
}

func (m *memo) get(key string) any {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	i := slices.IndexFunc(m.entries, func(e memoEntry) bool { return e.key == key })
	if i < 0 {
		return nil
	}
	found := m.entries[i]
	m.entries = append(slices.Delete(m.entries, i, i+1), found)
	return found.value
}

func (m *memo) forget() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.entries = nil
}

func (m *memo) put(key string, value any) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.entries = slices.DeleteFunc(m.entries, func(e memoEntry) bool { return e.key == key })
	if m.entries = append(m.entries, memoEntry{key, value}); len(m.entries) > m.most {
		m.entries = slices.Delete(m.entries, 0, 1)
	}
}

// predictionKey covers everything that one model's prediction depends on.
func predictionKey(job *simulate.Job, name string) string {
	m, _ := catalog.Find(name) // the job has been checked
	return keyOf(engineVersion, m.Name, m.Version, job.Settings(name), job.Schedules(name), job.Design.Licking,
		job.Runs, job.Seed, job.Readouts, job.Views, job.Snapshots)
}

// Predict is simulate.Predict, computing only the models whose inputs have changed. A nil project has no cache.
func (p *Project) Predict(ctx context.Context, job *simulate.Job, progress simulate.Progress) ([]simulate.Prediction, error) {
	if err := job.Check(); err != nil || p == nil {
		return simulate.Predict(ctx, job, progress)
	}
	all, missing := make([]simulate.Prediction, len(job.Models)), *job
	missing.Models = nil
	var places []int
	for i, name := range job.Models {
		var known bool
		if all[i], known = cached[simulate.Prediction](p, predictionKey(job, name)); !known {
			missing.Models, places = append(missing.Models, name), append(places, i)
		}
	}
	if places == nil {
		return all, nil
	}
	merged := func(fresh []simulate.Prediction) []simulate.Prediction {
		both := slices.Clone(all)
		for k, i := range places {
			both[i] = fresh[k]
		}
		return both
	}
	start := time.Now()
	fresh, err := simulate.Predict(ctx, &missing, func(done, total int, partial func() []simulate.Prediction) {
		if progress != nil {
			progress(done, total, func() []simulate.Prediction { return merged(partial()) })
		}
	})
	if err != nil {
		return nil, err
	}
	slow := time.Since(start) > worthKeeping
	for k, name := range missing.Models {
		p.keep(predictionKey(job, name), fresh[k], slow)
	}
	return merged(fresh), nil
}

// cached finds a result in memory or in the file.
func cached[T any](p *Project, key string) (result T, known bool) {
	if result, known = p.results.get(key).(T); known {
		return result, true
	}
	var body []byte
	if p.db.QueryRow(`SELECT body FROM results WHERE key = ?`, key).Scan(&body) != nil || !intact(body) || gob.NewDecoder(bytes.NewReader(body)).Decode(&result) != nil {
		return result, false
	}
	p.results.put(key, result)
	return result, true
}

// remembered computes a result unless it is still in memory.
func remembered[T any](m *memo, key string, compute func() (T, error)) (T, error) {
	if result, known := m.get(key).(T); known {
		return result, nil
	}
	result, err := compute()
	if err == nil {
		m.put(key, result)
	}
	return result, err
}

// kept computes a result unless it is in memory or in the file.
func kept[T any](p *Project, key string, compute func() (T, error)) (T, error) {
	if result, known := cached[T](p, key); known {
		return result, nil
	}
	result, err := compute()
	if err == nil {
		p.keep(key, result, true)
	}
	return result, err
}

// versions returns the models' names and versions, for a key.
func versions(names []string) (all []string) {
	for _, m := range catalog.All {
		if slices.Contains(names, m.Name) {
			all = append(all, m.Name+" "+strconv.Itoa(m.Version))
		}
	}
	return all
}

func (p *Project) keep(key string, result any, inFile bool) {
	p.results.put(key, result)
	var body bytes.Buffer
	if !inFile || gob.NewEncoder(&body).Encode(result) != nil || body.Len() > cacheBytes/4 {
		return
	}
	// A result that cannot be kept is only computed again.
	_, _ = p.db.Exec(`INSERT OR REPLACE INTO results VALUES (?, ?);
		DELETE FROM results WHERE rowid IN (
			SELECT id FROM (SELECT rowid AS id, sum(length(body)) OVER (ORDER BY rowid DESC) AS total FROM results) WHERE total > ?)`,
		key, seal(body.Bytes()), cacheBytes)
}
