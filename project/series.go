package project

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math"
	"slices"
	"strings"
)

// SeriesID names an array of imported numbers by the hash of its bytes, so it
// cannot be altered and is stored once. The empty ID is the nil array.
type SeriesID string

const checksumPrefix = "sha256-"

// chunkBytes bounds each write, so that an import does not hold up the user's edits.
const chunkBytes = 2 << 20

func identify(data []byte) SeriesID {
	sum := sha256.Sum256(data)
	return SeriesID(checksumPrefix + hex.EncodeToString(sum[:]))
}

// putSeries stores the values. Until an item refers to them they are invisible, and Close drops them.
func (p *Project) putSeries(ctx context.Context, values []float64) (SeriesID, error) {
	if values == nil {
		return "", nil
	}
	data := make([]byte, 0, 8*len(values))
	for _, v := range values {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v))
	}
	id, part := identify(data), 0
	for chunk := range slices.Chunk(data, chunkBytes) {
		if _, err := p.db.Exec(`INSERT OR IGNORE INTO chunks VALUES (?, ?, ?)`, id, part, chunk); err != nil || ctx.Err() != nil {
			return "", errors.Join(p.explain(err), ctx.Err())
		}
		part++
	}
	return id, nil
}

var errDamagedCopy = errors.New("the project's copy of this recording is damaged; import its files again")

func (p *Project) series(id SeriesID) ([]float64, error) {
	if id == "" {
		return nil, nil
	}
	var data []byte
	for part := 0; len(data) == part*chunkBytes; part++ {
		var chunk []byte
		if err := p.db.QueryRow(`SELECT data FROM chunks WHERE series = ? AND part = ?`, id, part).Scan(&chunk); errors.Is(err, sql.ErrNoRows) {
			break
		} else if err != nil {
			return nil, p.explain(err)
		}
		data = append(data, chunk...)
	}
	if identify(data) != id {
		return nil, errDamagedCopy
	}
	values := make([]float64, len(data)/8)
	for i := range values {
		values[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
	}
	return values, nil
}

func scanText(rows *sql.Rows) (s string, err error) {
	err = rows.Scan(&s)
	return s, err
}

// dropUnused keeps the sessions that an item refers to, or would after an undo or redo, and their series.
func (p *Project) dropUnused() error {
	sweep := func(referring, stored, drop string) error {
		bodies, err := collect(p.db, referring, scanText)
		if err != nil {
			return err
		}
		used := map[string]bool{}
		for _, body := range bodies {
			for _, rest := range strings.Split(body, checksumPrefix)[1:] {
				used[rest[:min(len(rest), 2*sha256.Size)]] = true
			}
		}
		keys, err := collect(p.db, stored, scanText)
		if keys = slices.DeleteFunc(keys, func(key string) bool { return used[strings.TrimPrefix(key, checksumPrefix)] }); err != nil || len(keys) == 0 {
			return err
		}
		return p.transact(func(tx *sql.Tx) (err error) {
			for i := 0; err == nil && i < len(keys); i++ {
				_, err = tx.Exec(drop, keys[i])
			}
			return err
		})
	}
	if err := sweep(`SELECT body FROM items UNION ALL SELECT concat(before, after) FROM history`, `SELECT key FROM sessions`, `DELETE FROM sessions WHERE key = ?`); err != nil {
		return err
	}
	return sweep(`SELECT body FROM sessions`, `SELECT DISTINCT series FROM chunks`, `DELETE FROM chunks WHERE series = ?`)
}
