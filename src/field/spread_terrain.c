// Filling terrain: the weighted engine floods it, and its costs and parents are copied to words.
#include "field/field.h"

WG_INLINE void keep_if_cheaper(wg_field *field, wg_xy cell, double cost, unsigned move) {
    // Costs are not negative, so their bits are in the same order as they are.
    uint64_t word = wg_load64(&cost) & ~(uint64_t)WG_MOVE_MASK, *known = wg_field_word(field, cell);
    if (wg_bits_get(&field->costed, cell.x, cell.y) && word >= (*known & ~(uint64_t)WG_MOVE_MASK))
        return;
    wg_bits_put(&field->costed, cell.x, cell.y, true);
    *known = word | move;
}

static void keep_flooded(void *user, wg_xy cell, double cost, wg_xy parent) {
    keep_if_cheaper(user, cell, cost,
                    wg_move_number((wg_xy){cell.x - parent.x, cell.y - parent.y}));
}

bool wg_field_spread_terrain(wg_field *field, const wg_task *task, wg_weighted **engine) {
    if (!field->words)
        field->words = wg_allocate(&field->allocator, (size_t)field->width * (size_t)field->height,
                                   sizeof *field->words);
    if (!field->words) return false;
    field->seeds.count = 0;
    for (size_t i = 0; i < field->springs.count; i++) {
        wg_spring spring = field->springs.items[i];
        if (spring.cost > task->limit) continue;
        keep_if_cheaper(field, spring.cell, spring.cost, spring.move);
        if (wg_bits_get(&task->board->open, spring.cell.x, spring.cell.y) &&
            !WG_PUSH(&field->allocator, &field->seeds, (wg_seed){spring.cell, spring.cost}))
            return false;
    }
    wg_task flood = *task;
    flood.seeds = field->seeds.items, flood.seed_count = field->seeds.count;
    return wg_weighted_flood(engine, &field->allocator, &flood, keep_flooded, field);
}
