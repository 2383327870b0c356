package leaderboard

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"

	"example.com/arcade/arcade/internal/domain"
)

// blockSize weighs an insert's two costs: moving bests within a block, and
// renumbering the blocks after it.
const blockSize = 512

// ranking is one board, best first. It is a sorted list cut into blocks, so a
// rank takes two binary searches and an insert moves only part of one block.
type ranking struct {
	index  *index
	key    boardKey
	id     boardID
	blocks []block
	size   int
}

type block struct {
	// above counts the bests in earlier blocks.
	above int
	// slots is never empty.
	slots []slot
}

// slot keeps a summary of a best's order beside it. On a large board, nearly
// every best that a search looks into is a miss of the processor's cache.
type slot struct {
	// order never falls from one slot to the next.
	order int64
	best  ref
}

func (x *index) slot(r ref) slot {
	b := x.bests.at(r)
	score := min(max(int64(b.score), -math.MaxInt32), math.MaxInt32)
	order := -score << 32
	if score > -math.MaxInt32 && score < math.MaxInt32 {
		order += min(max(b.elapsed.Milliseconds(), 0), math.MaxUint32)
	}
	return slot{order, r}
}

func (r *ranking) compare(a, b slot) int {
	if a.order != b.order {
		return cmp.Compare(a.order, b.order)
	}
	return r.index.compare(a.best, b.best)
}

// fill gives an empty ranking its bests.
func (r *ranking) fill(slots []slot) {
	slices.SortFunc(slots, r.compare)
	for chunk := range slices.Chunk(slots, blockSize) {
		r.blocks = append(r.blocks, block{above: r.size, slots: chunk})
		r.size += len(chunk)
	}
}

// locate finds where a best is, or belongs. There must be a block.
func (r *ranking) locate(of ref) (b, i int) {
	wanted := r.index.slot(of)
	b = sort.Search(len(r.blocks)-1, func(b int) bool { return r.compare(r.blocks[b+1].slots[0], wanted) > 0 })
	i, _ = slices.BinarySearchFunc(r.blocks[b].slots, wanted, r.compare)
	return b, i
}

func (r *ranking) rank(of ref) int {
	b, i := r.locate(of)
	return r.blocks[b].above + i + 1
}

func (r *ranking) insert(added ref) {
	if r.size == 0 {
		r.fill([]slot{r.index.slot(added)})
		return
	}
	b, i := r.locate(added)
	if len(r.blocks[b].slots) == blockSize {
		r.split(b)
		b, i = r.locate(added)
	}
	r.blocks[b].slots = slices.Insert(r.blocks[b].slots, i, r.index.slot(added))
	r.renumber(b, +1)
}

func (r *ranking) split(b int) {
	const half = blockSize / 2
	full := r.blocks[b]
	r.blocks[b].slots = slices.Clone(full.slots[:half])
	r.blocks = slices.Insert(r.blocks, b+1, block{above: full.above + half, slots: slices.Clone(full.slots[half:])})
}

func (r *ranking) remove(gone ref) {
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

// from yields the bests in order, after the first offset.
func (r *ranking) from(offset int) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		first := sort.Search(len(r.blocks), func(b int) bool { return r.blocks[b].above+len(r.blocks[b].slots) > offset })
		for _, block := range r.blocks[first:] {
			for _, slot := range block.slots[max(offset-block.above, 0):] {
				if !yield(slot.best) {
					return
				}
			}
		}
	}
}

func (r *ranking) page(offset, limit int) []domain.Entry {
	entries := make([]domain.Entry, 0, max(min(limit, r.size-offset), 0))
	for best := range r.from(offset) {
		if len(entries) >= limit {
			break
		}
		entries = append(entries, r.index.entry(best, offset+len(entries)+1))
	}
	return entries
}
