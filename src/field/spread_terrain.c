// Dijkstra's search over weighted cells. A bucket is as wide as the cheapest step, so the order
// inside one does not matter.
#include "field/field.h"

// The queue has room. Its entries keep the exact cost, so the words' rounding does not add up.
WG_INLINE void offer_on_terrain(wg_field *field, wg_xy cell, double cost, unsigned move,
                                bool spreads) {
    uint64_t *known = wg_field_word(field, cell);
    uint64_t word = (wg_load64(&cost) & ~(uint64_t)WG_MOVE_MASK) | move;
    if (!wg_word_beats(word, *known)) return;
    *known = word;
    if (spreads)
        wg_buckets_push(&field->queue, (wg_waiting){.priority = cost, .cell = wg_cell_code(cell)});
}

static void step_on_terrain(wg_field *field, const wg_task *task, wg_xy cell, double cost) {
    const wg_board *board = task->board;
    const float *weights = wg_terrain_row(task->terrain, cell.y) + cell.x;
    const uint64_t *words = wg_field_word(field, cell);
    const double half_lengths[2] = {0.5, task->metric->ratio / 2};
    // Which neighbours are dearer than this cell is found without branches, and rules out half.
    unsigned dearer = 0;
    for (int32_t dy = -1; dy <= 1; dy++)
        for (int32_t dx = -1; dx <= 1; dx++)
            dearer |= (words[dy * field->stride + dx] > *words) * wg_move_bit(dx, dy);
    unsigned moves = dearer & wg_moves_allowed(wg_bits_around(&board->open, cell), board->diagonal);
    for (; moves; moves &= moves - 1) {
        unsigned move = (unsigned)wg_lowest_bit(moves);
        wg_xy step = wg_move_step(move);
        double both = (double)*weights + weights[step.y * task->terrain->stride + step.x];
        double reached = cost + both * half_lengths[WG_MOVES_DIAGONAL >> move & 1];
        if (reached <= task->limit)
            offer_on_terrain(field, (wg_xy){cell.x + step.x, cell.y + step.y}, reached, move, true);
    }
}

bool wg_field_spread_terrain(wg_field *field, const wg_task *task) {
    wg_buckets *queue = &field->queue;
    wg_buckets_begin(queue, task->terrain->least);
    if (!wg_buckets_reserve(queue, &field->allocator, field->springs.count)) return false;
    for (size_t i = 0; i < field->springs.count; i++) {
        wg_spring spring = field->springs.items[i];
        if (spring.cost <= task->limit)
            offer_on_terrain(field, spring.cell, spring.cost, spring.move,
                             wg_bits_get(&task->board->open, spring.cell.x, spring.cell.y));
    }
    for (uint32_t *list; (list = wg_buckets_advance(queue));) {
        wg_waiting entry = wg_buckets_pop(queue, list);
        wg_xy cell = wg_coded_cell(entry.cell);
        if (wg_word_beats(*wg_field_word(field, cell), wg_load64(&entry.priority))) continue;
        if (!wg_buckets_reserve(queue, &field->allocator, 8)) return false;
        step_on_terrain(field, task, cell, entry.priority);
    }
    return true;
}
