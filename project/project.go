// Package project keeps a user's work in one SQLite file, and computes what its items show.
package project

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/mattn/go-sqlite3"
)

// Version is that of the program.
const Version = "0.1.0"

// Extension ends the name of a project file.
const Extension = ".crucis"

// applicationID marks an SQLite file as a project: "CRUX".
const applicationID = 0x43525558

// migrations[v] takes a file from format version v to v+1. Released entries never change.
var migrations = []string{`
	CREATE TABLE items (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL);
	CREATE TABLE history (
		step INTEGER NOT NULL, label TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0,
		item INTEGER NOT NULL, before TEXT, after TEXT);
	CREATE TABLE sessions (key TEXT PRIMARY KEY, body TEXT NOT NULL);
	CREATE TABLE chunks (series TEXT NOT NULL, part INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (series, part));
	CREATE TABLE results (key TEXT PRIMARY KEY, body BLOB NOT NULL);
	CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);`,
}

// Project is an open project file. Every edit is on disk when its method
// returns. Its methods may be called from several goroutines.
type Project struct {
	path string
	db   *sql.DB

	mutex      sync.Mutex
	items      []Item             // as on disk
	sessions   map[string]Session // all that have been read, by their keys
	undo, redo string             // the labels of the next steps
	lastEdit   lastEdit

	results memo
	animals memo
	replays memo // of models on recordings
	views   memo // of figures
}

// Create makes a new project; it never replaces a file.
func Create(path string) (*Project, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s already exists; choose another name", path)
	} else if err != nil {
		return nil, fmt.Errorf("could not create the project: %w; choose another folder", err)
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	p, err := connect(path, true)
	if err != nil {
		err = errors.Join(err, os.Remove(path))
	}
	return p, err
}

// Open opens a project, bringing an older format up to date. Any other file is left untouched.
func Open(path string) (*Project, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no project at %s; it may have been moved or renamed", path)
	}
	return connect(path, false)
}

// address takes an absolute path. The exclusive lock lasts until Close, so a second window cannot overwrite this one's edits.
func address(path string) string {
	return (&url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=rw&_locking_mode=EXCLUSIVE&_synchronous=FULL&_busy_timeout=300&_txlock=exclusive",
	}).String()
}

func connect(path string, fresh bool) (*Project, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite3", address(path))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	p := &Project{path: path, db: db, sessions: map[string]Session{}, results: memo{most: 48}, animals: memo{most: 2}, replays: memo{most: 5}, views: memo{most: MaxPanels}}
	if err = p.migrate(fresh); err == nil {
		err = p.reload()
	}
	if err != nil {
		return nil, errors.Join(p.explain(err), db.Close())
	}
	return p, nil
}

func (p *Project) migrate(fresh bool) error {
	var id, version int
	if err := p.db.QueryRow(`SELECT * FROM pragma_application_id, pragma_user_version`).Scan(&id, &version); err != nil {
		return err
	}
	switch {
	case id != applicationID && !fresh:
		return sqlite3.Error{Code: sqlite3.ErrNotADB}
	case version > len(migrations):
		return fmt.Errorf("%s was saved by a newer Crucis; update this one to open it", filepath.Base(p.path))
	case fresh:
		if _, err := p.db.Exec(`PRAGMA auto_vacuum = FULL`); err != nil {
			return err
		}
	}
	err := p.transact(func(tx *sql.Tx) error {
		for ; version < len(migrations); version++ {
			stamp := fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d;`, applicationID, version+1)
			if _, err := tx.Exec(migrations[version] + stamp); err != nil {
				return err
			}
		}
		return nil
	})
	if code(err) == sqlite3.ErrReadonly && version == len(migrations) {
		return nil // it can still be looked at
	}
	return err
}

func (p *Project) transact(work func(*sql.Tx) error) error {
	tx, err := p.db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite may have rolled back already; the first error is the one to report
		return err
	}
	return tx.Commit()
}

func code(err error) sqlite3.ErrNo {
	var failure sqlite3.Error
	errors.As(err, &failure)
	return failure.Code
}

// explain rewords SQLite's errors for the user.
func (p *Project) explain(err error) error {
	name := filepath.Base(p.path)
	switch code(err) {
	case sqlite3.ErrNotADB:
		return fmt.Errorf("%s is not a Crucis project; choose a file that ends in %s", name, Extension)
	case sqlite3.ErrBusy, sqlite3.ErrLocked:
		return fmt.Errorf("%s is open in another window; close it there first", name)
	case sqlite3.ErrCorrupt:
		return fmt.Errorf("%s is damaged; open a backup, or copy it again if the copy was cut short", name)
	case sqlite3.ErrReadonly, sqlite3.ErrCantOpen, sqlite3.ErrPerm:
		return fmt.Errorf("%s or its folder cannot be written; use File › Save a copy, and work in that", name)
	case sqlite3.ErrFull, sqlite3.ErrIoErr:
		return fmt.Errorf("%s could not be read or written (%w); free some space, or check that its drive is connected", name, err)
	}
	return err
}

// Path returns the file's absolute path.
func (p *Project) Path() string { return p.path }

// Name returns the file's name without its ending.
func (p *Project) Name() string { return strings.TrimSuffix(filepath.Base(p.path), Extension) }

// State returns what SetState stored, or "".
func (p *Project) State(key string) string {
	var value string
	_ = p.db.QueryRow(`SELECT value FROM state WHERE key = ?`, key).Scan(&value) // absent is empty
	return value
}

// SetState remembers where the user was. It is no edit, so a failure is not worth a message.
func (p *Project) SetState(key, value string) {
	_, _ = p.db.Exec(`INSERT OR REPLACE INTO state VALUES (?, ?)`, key, value)
}

// Close drops the samples that nothing refers to any more, and leaves the one file.
func (p *Project) Close() error {
	err := p.dropUnused()
	if code(err) == sqlite3.ErrReadonly || code(err) == sqlite3.ErrFull { // it can wait
		err = nil
	}
	return p.explain(errors.Join(err, p.db.Close()))
}
