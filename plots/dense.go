package plots

// blockSize is the number of points, or of smaller blocks, that one entry of an index stands for.
const blockSize = 32

// Indexed returns a long line, which must have no gaps or spread, with an index of its lowest and highest
// values. Drawing it then takes a time that follows the page's width and not the line's length.
func (s Series) Indexed() Series {
	for level, entries := 0, len(s.Y); entries >= 4*blockSize; level, entries = level+1, entries/blockSize {
		blocks := make([]extent, entries/blockSize)
		for i := range blocks {
			blocks[i] = noExtent()
			s.widen(&blocks[i], level, i*blockSize, (i+1)*blockSize)
		}
		s.index = append(s.index, blocks)
	}
	return s
}

// widen takes in some entries of one level, of which level 0 is the points themselves.
func (s *Series) widen(e *extent, level, from, to int) {
	if level == 0 {
		e.take(s.Y[from:to]...)
		return
	}
	for _, block := range s.index[level-1][from:to] {
		e.take(block.min, block.max)
	}
}

// rangeOf returns the extent of some points of an indexed line.
func (s *Series) rangeOf(from, to int) extent {
	e := noExtent()
	for level := 0; ; level++ {
		first, last := (from+blockSize-1)/blockSize, to/blockSize
		if level == len(s.index) || first >= last {
			s.widen(&e, level, from, to)
			return e
		}
		s.widen(&e, level, from, first*blockSize)
		s.widen(&e, level, last*blockSize, to)
		from, to = first, last
	}
}
