package project

import (
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"crucis/core/design"
)

const (
	// undoSteps is how many edits can be undone, across closing and reopening too.
	undoSteps = 200
	// sameEdit is the time within which like edits of one item, such as keystrokes, are undone as one.
	sameEdit = 2 * time.Second
)

type lastEdit struct {
	label string
	item  int64
	at    time.Time
}

// Edit is a set of changes that happen, and are undone, together.
type Edit struct {
	project *Project
	tx      *sql.Tx
	label   string
	step    int64
	names   []string
}

// Do makes the changes as one step, or none of them if it returns an error. An
// empty label keeps a change of view, which is no edit, out of the history.
func (p *Project) Do(label string, changes func(*Edit) error) error {
	return p.do(lastEdit{label: label}, changes)
}

func (p *Project) do(this lastEdit, changes func(*Edit) error) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	last := p.lastEdit
	continues := this.item != 0 && this.item == last.item && this.label == last.label && time.Since(last.at) < sameEdit
	err := p.transact(func(tx *sql.Tx) error {
		e := &Edit{project: p, tx: tx, label: this.label}
		for _, it := range p.items {
			e.names = append(e.names, it.Name)
		}
		if e.label == "" {
			return changes(e)
		}
		if err := tx.QueryRow(`SELECT coalesce(max(step), 0) FROM history WHERE NOT undone`).Scan(&e.step); err != nil {
			return err
		}
		if !continues {
			e.step++
		}
		if _, err := tx.Exec(`DELETE FROM history WHERE undone OR step <= ?`, e.step-undoSteps); err != nil {
			return err
		}
		return changes(e)
	})
	if err != nil {
		return p.explain(err)
	}
	this.at = time.Now()
	p.lastEdit = this
	return p.explain(p.reload())
}

// Add saves a new item under a name that no other has, and sets its ID.
func (e *Edit) Add(item *Item) error {
	item.Name = design.Unused(item.Name, e.names)
	e.names = append(e.names, item.Name)
	body, err := e.encode(item)
	if err != nil {
		return err
	}
	if err := e.tx.QueryRow(`INSERT INTO items (body) VALUES (?) RETURNING id`, body).Scan(&item.ID); err != nil {
		return err
	}
	return e.record(item.ID, nil, &body)
}

// change replaces an item's body, or deletes the item if that is nil.
func (e *Edit) change(id int64, after *string) error {
	var before string
	if err := e.tx.QueryRow(`SELECT body FROM items WHERE id = ?`, id).Scan(&before); errors.Is(err, sql.ErrNoRows) {
		return errors.New("that item has been deleted")
	} else if err != nil {
		return err
	}
	if err := setBody(e.tx, id, after); err != nil {
		return err
	}
	return e.record(id, &before, after)
}

func (e *Edit) record(id int64, before, after *string) error {
	if e.label == "" {
		return nil
	}
	_, err := e.tx.Exec(`INSERT INTO history (step, label, item, before, after) VALUES (?, ?, ?, ?, ?)`, e.step, e.label, id, before, after)
	return err
}

func setBody(tx *sql.Tx, id int64, body *string) (err error) {
	if body == nil {
		_, err = tx.Exec(`DELETE FROM items WHERE id = ?`, id)
	} else {
		_, err = tx.Exec(`INSERT OR REPLACE INTO items VALUES (?, ?)`, id, body)
	}
	return err
}

// Add saves a new item as one step.
func (p *Project) Add(label string, item *Item) error {
	return p.Do(label, func(e *Edit) error { return e.Add(item) })
}

// Save replaces an item, unless nothing in it has changed.
func (p *Project) Save(label string, item Item) error {
	if item.Name = strings.Join(strings.Fields(item.Name), " "); item.Name == "" {
		return errors.New("give it a name")
	}
	err := p.do(lastEdit{label: label, item: item.ID}, func(e *Edit) error {
		body, err := e.encode(&item)
		if err != nil {
			return err
		} else if slices.ContainsFunc(p.items, func(old Item) bool { return old.ID == item.ID && old.body == body }) {
			return errUnchanged
		}
		return e.change(item.ID, &body)
	})
	if errors.Is(err, errUnchanged) {
		return nil
	}
	return err
}

// errUnchanged takes back a step that would do nothing.
var errUnchanged = errors.New("nothing has changed")

// Delete removes an item and its dependents as one step.
func (p *Project) Delete(item Item) error {
	doomed := append([]Item{item}, p.Dependents(item.ID)...)
	return p.Do("Delete "+item.Name, func(e *Edit) error {
		for _, it := range slices.Backward(doomed) {
			if err := e.change(it.ID, nil); err != nil {
				return err
			}
		}
		return nil
	})
}

// NextSteps names what Undo and Redo would do; empty where there is nothing.
func (p *Project) NextSteps() (undo, redo string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.undo, p.redo
}

// Undo takes back the latest step and returns the last item that it touched, or 0.
func (p *Project) Undo() (int64, error) {
	return p.replay(`SELECT item, before, step FROM history
		WHERE step = (SELECT max(step) FROM history WHERE NOT undone) ORDER BY rowid DESC`)
}

// Redo repeats the step last undone and returns the last item that it touched, or 0.
func (p *Project) Redo() (int64, error) {
	return p.replay(`SELECT item, after, step FROM history
		WHERE step = (SELECT min(step) FROM history WHERE undone) ORDER BY rowid`)
}

func (p *Project) replay(query string) (touched int64, err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.lastEdit = lastEdit{}
	type change struct {
		item, step int64
		body       *string
	}
	changes, err := collect(p.db, query, func(rows *sql.Rows) (c change, err error) {
		err = rows.Scan(&c.item, &c.body, &c.step)
		return c, err
	})
	if err != nil || len(changes) == 0 {
		return 0, p.explain(err)
	}
	err = p.transact(func(tx *sql.Tx) error {
		for _, c := range changes {
			if err := setBody(tx, c.item, c.body); err != nil {
				return err
			}
			touched = c.item
		}
		_, err := tx.Exec(`UPDATE history SET undone = NOT undone WHERE step = ?`, changes[0].step)
		return err
	})
	return touched, p.explain(errors.Join(err, p.reload()))
}

// collect runs a query and gathers its rows.
func collect[T any](db *sql.DB, query string, scan func(*sql.Rows) (T, error), args ...any) (all []T, err error) {
	rows, err := db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
}

// reload reads the items and the labels of the next steps, decoding only what has changed.
func (p *Project) reload() error {
	items, err := collect(p.db, `SELECT id, body FROM items ORDER BY id`, func(rows *sql.Rows) (it Item, err error) {
		err = rows.Scan(&it.ID, &it.body)
		return it, err
	})
	for k := 0; err == nil && k < len(items); k++ {
		if i := slices.IndexFunc(p.items, func(it Item) bool { return it.ID == items[k].ID && it.body == items[k].body }); i >= 0 {
			items[k] = p.items[i]
		} else {
			items[k], err = p.decode(items[k].ID, items[k].body)
		}
	}
	if err != nil {
		return err
	}
	p.items = items
	return p.db.QueryRow(`SELECT
		coalesce((SELECT label FROM history WHERE NOT undone ORDER BY step DESC LIMIT 1), ''),
		coalesce((SELECT label FROM history WHERE undone ORDER BY step LIMIT 1), '')`).Scan(&p.undo, &p.redo)
}
