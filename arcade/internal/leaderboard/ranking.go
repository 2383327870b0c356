package leaderboard

import (
	"iter"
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
	// results is never empty.
	results []*result
}

// fill gives an empty ranking its results.
func (r *ranking) fill(results []*result) {
	slices.SortFunc(results, (*result).compare)
	for chunk := range slices.Chunk(results, blockSize) {
		r.blocks = append(r.blocks, block{above: r.size, results: slices.Clone(chunk)})
		r.size += len(chunk)
	}
}

// locate finds where a result is, or belongs. There must be a block.
func (r *ranking) locate(wanted *result) (b, i int) {
	b = sort.Search(len(r.blocks)-1, func(b int) bool { return r.blocks[b+1].results[0].compare(wanted) > 0 })
	i, _ = slices.BinarySearchFunc(r.blocks[b].results, wanted, (*result).compare)
	return b, i
}

func (r *ranking) rank(of *result) int {
	b, i := r.locate(of)
	return r.blocks[b].above + i + 1
}

func (r *ranking) insert(added *result) {
	if r.size == 0 {
		r.fill([]*result{added})
		return
	}
	b, i := r.locate(added)
	if len(r.blocks[b].results) == blockSize {
		r.split(b)
		b, i = r.locate(added)
	}
	r.blocks[b].results = slices.Insert(r.blocks[b].results, i, added)
	r.renumber(b, +1)
}

func (r *ranking) split(b int) {
	const half = blockSize / 2
	full := r.blocks[b]
	r.blocks[b].results = slices.Clone(full.results[:half])
	r.blocks = slices.Insert(r.blocks, b+1, block{above: full.above + half, results: slices.Clone(full.results[half:])})
}

func (r *ranking) remove(gone *result) {
	b, i := r.locate(gone)
	r.blocks[b].results = slices.Delete(r.blocks[b].results, i, i+1)
	r.renumber(b, -1)
	if len(r.blocks[b].results) == 0 {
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
		first := sort.Search(len(r.blocks), func(b int) bool { return r.blocks[b].above+len(r.blocks[b].results) > offset })
		for _, block := range r.blocks[first:] {
			for _, result := range block.results[max(offset-block.above, 0):] {
				if !yield(result) {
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
