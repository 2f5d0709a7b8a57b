package format

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"crucis/core/phrase"
)

// tdtRecord is one entry of a block's .tsq index.
type tdtRecord struct {
	Words   int32 // of four bytes, with the 10 of the record itself
	Type    int32
	Name    [4]byte
	Channel uint16
	Sort    uint16
	Time    float64 // Unix time
	Payload uint64  // a stream's offset in the .tev file, or an event's value
	Format  int32
	Rate    float32
}

// The types of record, after tdtMask.
const (
	tdtMask                          = 0xff0f
	tdtOnset, tdtOffset, tdtScalar   = 0x101, 0x102, 0x201
	tdtStream, tdtSnippet, tdtMarker = 0x8101, 0x8201, 0x8801
	tdtRecordBytes, tdtOwnWords      = 40, 10
	tdtOwnFile                       = 0x10 // set in the type of a stream that is kept in .sev files
	tdtMostSamples, tdtMostCodes     = 1 << 26, 32
)

var tdtStorage = []storage{asFloat32, asInt32, asInt16, asInt8, asFloat64, asInt64}

// tdtStore is the records of one name and channel.
type tdtStore struct {
	name    string
	records []tdtRecord
	samples int
}

// ReadTDT reads a block from its .tsq index and its .tev samples, which may be nil if that file is missing.
func ReadTDT(index []byte, samples *io.SectionReader) (*Contents, error) {
	records := make([]tdtRecord, len(index)/tdtRecordBytes)
	if _, err := binary.Decode(index, binary.LittleEndian, records); err != nil || len(records) < 3 || records[1].Type != tdtMarker || !(math.Abs(records[1].Time) < 1e11) {
		return nil, errors.New("it is not the index of a TDT block: its second record does not mark the start; copy the block's folder again")
	}
	start := records[1].Time
	c := &Contents{Format: TDT, Labels: Labels{Start: time.Unix(int64(start), 0)}}
	if last := records[len(records)-1]; last.Type == tdtMarker {
		c.Seconds = last.Time - start
	} else {
		c.note("it has no mark of its end, so the recording broke off or the file is incomplete")
	}
	stores, err := tdtStores(records[2:], start)
	if err != nil {
		return nil, err
	}
	var found Gatherer
	var streams []*tdtStore
	for _, store := range stores {
		if store.records[0].Type&tdtMask == tdtStream {
			streams = append(streams, store)
		} else {
			store.addEvents(&found)
		}
	}
	c.Events = found.Events
	return c, cmp.Or(found.Err, c.addStreams(streams, samples))
}

// tdtStores sorts records by what they belong to, with their times counted from the start.
func tdtStores(records []tdtRecord, start float64) ([]*tdtStore, error) {
	type key struct {
		name          [4]byte
		kind          int32
		channel, sort uint16
	}
	var stores []*tdtStore
	byKey, channels := map[key]*tdtStore{}, map[[4]byte]int{}
	for _, r := range records {
		k := key{name: r.Name, kind: r.Type & tdtMask}
		switch r.Time -= start; {
		case !Finite(r.Time):
			continue
		case k.kind == tdtStream:
			k.channel = r.Channel
		case k.kind == tdtSnippet:
			k.channel, k.sort = r.Channel, r.Sort
		case k.kind != tdtOnset && k.kind != tdtOffset && k.kind != tdtScalar:
			continue
		}
		if byKey[k] == nil {
			if len(stores) == MaxNames {
				return nil, ErrManyNames
			}
			byKey[k] = &tdtStore{name: strings.ToValidUTF8(strings.Trim(string(r.Name[:]), " \x00"), "?")}
			stores = append(stores, byKey[k])
			channels[r.Name]++
		}
		byKey[k].records = append(byKey[k].records, r)
	}
	for _, s := range stores {
		switch first := s.records[0]; first.Type & tdtMask {
		case tdtSnippet:
			s.name += fmt.Sprintf(" channel %d unit %d", first.Channel, first.Sort)
		case tdtOffset:
			s.name += " off"
		case tdtStream:
			if channels[first.Name] > 1 {
				s.name += " channel " + strconv.Itoa(int(first.Channel))
			}
		}
	}
	return stores, nil
}

// addEvents tells kinds of event apart by their values, unless those only count them.
func (s *tdtStore) addEvents(found *Gatherer) {
	kind, values := s.records[0].Type&tdtMask, map[uint64]bool{}
	for _, r := range s.records {
		values[r.Payload] = true
	}
	coded := kind == tdtOnset && len(values) > 1 && len(values) <= tdtMostCodes && len(values) < len(s.records)
	for _, r := range s.records {
		name := s.name
		if coded {
			name += " " + phrase.Exact(math.Float64frombits(r.Payload))
		}
		found.Add(name, r.Time).Spikes = kind == tdtSnippet
	}
}

func (c *Contents) addStreams(streams []*tdtStore, samples *io.SectionReader) error {
	var absent, apart, large []string
	for _, s := range streams {
		for _, r := range s.records {
			if r.Format < 0 || int(r.Format) >= len(tdtStorage) || r.Words < tdtOwnWords || !(r.Rate > 0) {
				return fmt.Errorf("stream %s is damaged, or stored in a way that Crucis does not know (format %d); export it as CSV", s.name, r.Format)
			}
			s.samples += 4 * int(r.Words-tdtOwnWords) / tdtStorage[r.Format].size
		}
	}
	slices.SortStableFunc(streams, func(a, b *tdtStore) int { return cmp.Compare(a.samples, b.samples) })
	room := tdtMostSamples
	for _, s := range streams {
		switch {
		case samples == nil:
			absent = append(absent, s.name)
		case s.records[0].Type&tdtOwnFile != 0:
			apart = append(apart, s.name)
		case s.samples > room:
			large = append(large, s.name)
		default:
			room -= s.samples
			if err := c.addStream(s, samples); err != nil {
				return err
			}
		}
	}
	if absent != nil {
		c.Questions = append(c.Questions, fmt.Sprintf("the block is incomplete: the .tev file, which holds the samples of %s, is missing. "+
			"Put it beside the .tsq file; until then there are only the events", phrase.List(absent, "and")))
	}
	if apart != nil {
		c.note("%s left out: streams in .sev files are not read", phrase.List(apart, "and"))
	}
	if large != nil {
		c.note("%s left out, being the longest streams of over %s samples in all", phrase.List(large, "and"), phrase.Whole(tdtMostSamples))
	}
	return nil
}

// addStream times each piece of a stream by its own record, so that a lost piece shifts nothing.
func (c *Contents) addStream(s *tdtStore, samples *io.SectionReader) error {
	var times, values []float64
	var data []byte
	for _, r := range s.records {
		size := 4 * int64(r.Words-tdtOwnWords)
		if r.Payload > uint64(samples.Size()) || int64(r.Payload)+size > samples.Size() {
			c.note("the .tev file breaks off, so %s ends at %.1f s", s.name, r.Time)
			break
		}
		data = slices.Grow(data[:0], int(size))[:size]
		if _, err := samples.ReadAt(data, int64(r.Payload)); err != nil && size > 0 {
			return err
		}
		values = tdtStorage[r.Format].append(values, binary.LittleEndian, data)
		times = append(times, Regular(len(values)-len(times), r.Time, float64(r.Rate))...)
	}
	c.addChannel(s.name, "", times, values, false)
	return nil
}
