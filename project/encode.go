package project

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"reflect"

	"github.com/mattn/go-sqlite3"
	"go.yaml.in/yaml/v3"

	"crucis/core/parallel"
)

// seal ends a text with its checksum. SQLite has none, and a damaged digit would otherwise pass for a setting.
func seal(text []byte) []byte { return fmt.Appendf(text, "# %08x\n", crc32.ChecksumIEEE(text)) }

func intact(sealed []byte) bool {
	n := max(0, len(sealed)-len(seal(nil)))
	return bytes.Equal(sealed[n:], seal(sealed[:n:n])[n:])
}

var errDamaged = sqlite3.Error{Code: sqlite3.ErrCorrupt}

// storedItem is an item's body. A dataset's sessions are long and seldom change, so each has a row of its own, under its checksum.
type storedItem struct {
	Item     `yaml:",inline"`
	Sessions []string `yaml:"sessions,omitempty"`
}

// encode writes any sessions that the file lacks, and returns the item's body.
func (e *Edit) encode(item *Item) (string, error) {
	stored := storedItem{Item: *item}
	for i := 0; item.Dataset != nil && i < len(item.Dataset.Sessions); i++ {
		s := item.Dataset.Sessions[i]
		if !reflect.DeepEqual(s, e.project.sessions[s.row]) {
			body, err := yaml.Marshal(s)
			if s.row = string(identify(body)); err == nil {
				_, err = e.tx.Exec(`INSERT OR IGNORE INTO sessions VALUES (?, ?)`, s.row, string(body))
			}
			if err != nil {
				return "", err
			}
		}
		stored.Sessions = append(stored.Sessions, s.row)
	}
	body, err := yaml.Marshal(stored)
	return string(seal(body)), err
}

func (p *Project) decode(id int64, body string) (Item, error) {
	stored := storedItem{Item: Item{ID: id, body: body}}
	if !intact([]byte(body)) || yaml.Unmarshal([]byte(body), &stored) != nil || stored.Kind() < 0 {
		return Item{}, errDamaged
	} else if stored.Dataset == nil {
		return stored.Item, nil
	}
	sessions := make([]Session, len(stored.Sessions))
	err := parallel.Each(context.Background(), len(sessions), func(_ context.Context, i int) error {
		key, known := stored.Sessions[i], false
		if sessions[i], known = p.sessions[key]; known {
			return nil
		}
		var text []byte
		if err := p.db.QueryRow(`SELECT body FROM sessions WHERE key = ?`, key).Scan(&text); err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if sessions[i].row = key; string(identify(text)) != key || yaml.Unmarshal(text, &sessions[i]) != nil {
			return errDamaged
		}
		return nil
	})
	for i := 0; err == nil && i < len(sessions); i++ {
		p.sessions[sessions[i].row] = sessions[i]
	}
	stored.Dataset.Sessions = sessions
	return stored.Item, err
}
