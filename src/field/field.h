// The cost from the nearest source to every cell, and the step that led to each.
//
// A cell is one word. Its low four bits are the number of the move that entered it (WG_MOVE_STAY at
// a source). Above them is the cost: in the metric's whole numbers on plain ground, and as a
// double's bits on terrain. Either way a cheaper cell has the smaller word.
#ifndef WG_FIELD_FIELD_H
#define WG_FIELD_FIELD_H

#include "grid/grid.h"
#include "search/weighted.h"
#include "search/weighted_moves.h"
#include "search/weighted_queue.h"

#define WG_NO_COST UINT64_MAX
enum { WG_MOVE_BITS = 4, WG_MOVE_MASK = 15 };

// A cell whose cost is known at the outset. The field spreads from those that are usable.
typedef struct wg_spring {
    wg_xy cell;
    double cost;
    unsigned move; // the one that entered it, from another spring; or WG_MOVE_STAY
} wg_spring;

struct wg_field {
    wg_allocator allocator;
    const wg_grid *grid; // only to compare with a view's
    wg_frame frame;
    int32_t width, height;

    uint64_t *words;  // cell 0,0, with a border of one cell all round; NULL until the first fill
    ptrdiff_t stride; // in words
    wg_boxes written; // every word outside these is WG_NO_COST
    wg_metric metric;
    bool on_terrain;

    WG_ARRAY(wg_spring) springs; // for the next fill
    WG_ARRAY(wg_seed) seeds;     // scratch on terrain
    wg_buckets queue;            // scratch on plain ground
    wg_board no_walls;           // for estimates: only `open` and `columns`, made when first needed
};

// Fills the field from its springs. The task's seeds and target are not used; the engine is scratch
// memory. False when out of memory, which leaves the field without costs or as it was.
bool wg_field_spread(wg_field *field, const wg_task *task, bool estimate, wg_weighted **engine);

// The two ways to spread over words that hold no costs yet. False when out of memory.
bool wg_field_spread_plain(wg_field *field, const wg_task *task);
bool wg_field_spread_terrain(wg_field *field, const wg_task *task, wg_weighted **engine);

WG_INLINE uint64_t *wg_field_word(const wg_field *field, wg_xy cell) {
    return field->words + cell.y * field->stride + cell.x;
}

// Whether a new word's cost is lower. A tie changes nothing, so it starts no further work.
WG_INLINE bool wg_word_beats(uint64_t word, uint64_t known) {
    return (word | WG_MOVE_MASK) < (known & ~(uint64_t)WG_MOVE_MASK);
}

#endif
