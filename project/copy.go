package project

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/mattn/go-sqlite3"

	"crucis/project/export"
)

// SaveCopy writes the whole project to another file. Edits can go on meanwhile, and are in the copy.
func (p *Project) SaveCopy(ctx context.Context, path string, progress func(done, total int)) error {
	here, _ := os.Stat(p.path)
	if there, err := os.Stat(path); err == nil && os.SameFile(here, there) {
		return errors.New("that is the project itself, which is always saved; choose another name for the copy")
	}
	return export.Replace(path, func(draft *os.File) error {
		name, err := filepath.Abs(draft.Name())
		if err != nil {
			return err
		}
		// The draft is synced once when it is whole.
		to, err := (&sqlite3.SQLiteDriver{}).Open(address(name) + "&_journal_mode=OFF&_sync=OFF")
		if err != nil {
			return err
		}
		return errors.Join(p.copyTo(ctx, to.(*sqlite3.SQLiteConn), progress), to.Close())
	})
}

// copyTo holds the project's one connection for a few pages at a time.
func (p *Project) copyTo(ctx context.Context, to *sqlite3.SQLiteConn, progress func(done, total int)) (err error) {
	const pages = 1000
	var backup *sqlite3.SQLiteBackup
	for done := false; !done && err == nil; {
		conn, failure := p.db.Conn(ctx)
		if err = cmp.Or(failure, ctx.Err()); failure != nil {
			break
		}
		err = errors.Join(err, conn.Raw(func(from any) (err error) {
			if backup == nil {
				if backup, err = to.Backup("main", from.(*sqlite3.SQLiteConn), "main"); err != nil {
					return err
				}
			}
			done, err = backup.Step(pages)
			progress(backup.PageCount()-backup.Remaining(), backup.PageCount())
			return err
		}), conn.Close())
	}
	if backup != nil {
		err = cmp.Or(err, backup.Finish())
	}
	return err
}
