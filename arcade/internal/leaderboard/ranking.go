package leaderboard

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"

	"example.com/arcade/arcade/internal/domain"
)

// blockSize weighs an insert's two costs: moving results within a block, and
// renumbering the blocks after it.
const blockSize = 512

// ranking is one board, best first. It is a sorted list cut into blocks, so a
// rank takes two binary searches and an insert moves only part of one block.
type ranking struct {
	key    boardKey
	blocks []block
	size   int
}

type block struct {
	// above counts the results in earlier blocks.
	above int
	// slots is never empty.
	slots []slot
}

// slot keeps a summary of a result's order beside it. On a large board, nearly
// every result that a search looks into is a miss of the processor's cache.
type slot struct {
	// order never falls from one slot to the next.
	order  int64
	result *result
}

func newSlot(r *result) slot {
	score := min(max(int64(r.score), -math.MaxInt32), math.MaxInt32)
	order := -score << 32
	if score > -math.MaxInt32 && score < math.MaxInt32 {
		order += min(max(r.elapsed.Milliseconds(), 0), math.MaxUint32)
	}
	return slot{order, r}
}

func (s slot) compare(other slot) int {
	if s.order != other.order {
		return cmp.Compare(s.order, other.order)
	}
	return s.result.compare(other.result)
}

// fill gives an empty ranking its results.
func (r *ranking) fill(slots []slot) {
	slices.SortFunc(slots, slot.compare)
	for chunk := range slices.Chunk(slots, blockSize) {
		r.blocks = append(r.blocks, block{above: r.size, slots: slices.Clone(chunk)})
		r.size += len(chunk)
	}
}

// locate finds where a result is, or belongs. There must be a block.
func (r *ranking) locate(of *result) (b, i int) {
	wanted := newSlot(of)
	b = sort.Search(len(r.blocks)-1, func(b int) bool { return r.blocks[b+1].slots[0].compare(wanted) > 0 })
	i, _ = slices.BinarySearchFunc(r.blocks[b].slots, wanted, slot.compare)
	return b, i
}

func (r *ranking) rank(of *result) int {
	b, i := r.locate(of)
	return r.blocks[b].above + i + 1
}

func (r *ranking) insert(added *result) {
	if r.size == 0 {
		r.fill([]slot{newSlot(added)})
		return
	}
	b, i := r.locate(added)
	if len(r.blocks[b].slots) == blockSize {
		r.split(b)
		b, i = r.locate(added)
	}
	r.blocks[b].slots = slices.Insert(r.blocks[b].slots, i, newSlot(added))
	r.renumber(b, +1)
}

func (r *ranking) split(b int) {
	const half = blockSize / 2
	full := r.blocks[b]
	r.blocks[b].slots = slices.Clone(full.slots[:half])
	r.blocks = slices.Insert(r.blocks, b+1, block{above: full.above + half, slots: slices.Clone(full.slots[half:])})
}

func (r *ranking) remove(gone *result) {
	b, i := r.locate(gone)
	r.blocks[b].slots = slices.Delete(r.blocks[b].slots, i, i+1)
	r.renumber(b, -1)
	if len(r.blocks[b].slots) == 0 {
		r.blocks = slices.Delete(r.blocks, b, b+1)
	}
}

// renumber accounts for a change in the length of block b.
func (r *ranking) renumber(b, change int) {
	r.size += change
	later := r.blocks[b+1:]
	for i := range later {
		later[i].above += change
	}
}

// from yields the results in order, after the first offset.
func (r *ranking) from(offset int) iter.Seq[*result] {
	return func(yield func(*result) bool) {
		first := sort.Search(len(r.blocks), func(b int) bool { return r.blocks[b].above+len(r.blocks[b].slots) > offset })
		for _, block := range r.blocks[first:] {
			for _, slot := range block.slots[max(offset-block.above, 0):] {
				if !yield(slot.result) {
					return
				}
			}
		}
	}
}

func (r *ranking) page(offset, limit int) []domain.Entry {
	entries := make([]domain.Entry, 0, max(min(limit, r.size-offset), 0))
	for result := range r.from(offset) {
		if len(entries) >= limit {
			break
		}
		entries = append(entries, result.entry(offset+len(entries)+1))
	}
	return entries
}
