// A field's memory, and reading it.
#include "field/field.h"

#include <float.h>

wg_field *wg_field_create(const wg_grid *grid) {
    wg_field *field = grid ? wg_allocate_zeroed(&grid->allocator, 1, sizeof *field) : NULL;
    if (!field) return NULL;
    field->allocator = grid->allocator;
    field->grid = grid;
    field->frame = grid->frame;
    field->width = grid->width;
    field->height = grid->height;
    // An odd number of cache lines, so that a column's cells do not compete for one set.
    field->stride = (ptrdiff_t)((grid->width + 2 + 7) / 8 | 1) * 8;
    return field;
}

static size_t field_word_count(const wg_field *field) {
    return (size_t)field->stride * ((size_t)field->height + 2);
}

void wg_field_destroy(wg_field *field) {
    if (!field) return;
    wg_allocator allocator = field->allocator;
    if (field->words)
        wg_release(&allocator, field->words - field->stride - 1, field_word_count(field),
                   sizeof *field->words);
    WG_FREE(&allocator, &field->written);
    WG_FREE(&allocator, &field->springs);
    WG_FREE(&allocator, &field->seeds);
    wg_buckets_destroy(&field->queue, &allocator);
    wg_bits_destroy(&field->no_walls.open, &allocator);
    wg_bits_destroy(&field->no_walls.columns, &allocator);
    wg_release(&allocator, field, 1, sizeof *field);
}

static bool reserve_field_words(wg_field *field) {
    if (field->words) return true;
    uint64_t *block = wg_allocate(&field->allocator, field_word_count(field), sizeof *block);
    if (!block) return false;
    memset(block, 0xff, field_word_count(field) * sizeof *block);
    field->words = block + field->stride + 1;
    return true;
}

static bool reserve_full_plane(wg_bits *bits, const wg_allocator *allocator, int32_t length,
                               int32_t lines) {
    if (bits->words) return true;
    if (!wg_bits_create(bits, allocator, length, lines)) return false;
    wg_bits_fill(bits, wg_bits_box(bits), true);
    return true;
}

static void erase_field_run(wg_field *field, wg_xy first, int32_t count) {
    memset(wg_field_word(field, first), 0xff, (size_t)count * sizeof *field->words);
}

static void erase_field(wg_field *field) {
    while (field->written.count) {
        wg_box box = field->written.items[--field->written.count];
        for (int32_t y = box.y0; y <= box.y1; y++)
            erase_field_run(field, (wg_xy){box.x0, y}, box.x1 - box.x0 + 1);
    }
}

// Notes how far the fill can get, so that erasing it takes no longer than the range calls for.
static void note_field_reach(wg_field *field, const wg_task *task, double least_weight) {
    wg_box map = wg_bits_box(&task->board->open);
    int32_t reach = (int32_t)fmin(task->limit / least_weight + 2, WG_MAX_SIDE);
    int64_t cells_left = (int64_t)field->width * field->height;
    for (size_t i = 0; i < field->springs.count && cells_left > 0; i++) {
        wg_xy at = field->springs.items[i].cell;
        wg_box box = wg_box_overlap(wg_box_grown((wg_box){at.x, at.y, at.x, at.y}, reach), map);
        cells_left -= (int64_t)(box.x1 - box.x0 + 1) * (box.y1 - box.y0 + 1);
        if (cells_left <= 0) field->written.count = 0, box = map;
        field->written.items[field->written.count++] = box;
    }
}

static void erase_field_walls(wg_field *field, const wg_bits *usable) {
    for (size_t i = 0; i < field->written.count; i++) {
        wg_box box = field->written.items[i];
        for (int32_t y = box.y0; y <= box.y1; y++) {
            uint64_t *words = wg_field_word(field, (wg_xy){0, y});
            for (int32_t x = box.x0; x <= box.x1; x++)
                if (!wg_bits_get(usable, x, y) && (words[x] & WG_MOVE_MASK) != WG_MOVE_STAY)
                    words[x] = WG_NO_COST;
        }
    }
}

// A grid that once had weights must give the same field as one that never had.
static bool spreads_on_terrain(const wg_field *field, const wg_terrain *terrain) {
    if (!terrain) return false;
    bool weighed = terrain->least != 1 || terrain->greatest != 1;
    for (size_t i = 0; i < field->springs.count && !weighed; i++) {
        wg_xy cell = field->springs.items[i].cell;
        weighed = wg_terrain_row(terrain, cell.y)[cell.x] != 1;
    }
    return weighed;
}

bool wg_field_spread(wg_field *field, const wg_task *task, bool estimate, wg_weighted **engine) {
    const wg_allocator *allocator = &field->allocator;
    wg_board *no_walls = &field->no_walls;
    if (!reserve_field_words(field) ||
        !WG_RESERVE(allocator, &field->written, field->springs.count))
        return false;
    if (estimate &&
        !(reserve_full_plane(&no_walls->open, allocator, field->width, field->height) &&
          reserve_full_plane(&no_walls->columns, allocator, field->height, field->width)))
        return false;

    field->metric = *task->metric;
    field->on_terrain = spreads_on_terrain(field, task->terrain);
    wg_task spread = *task;
    double least_weight = field->on_terrain ? task->terrain->least : 1;
    if (estimate) {
        no_walls->diagonal = task->board->diagonal;
        spread.board = no_walls;
        // The terrain knows the least weight of its usable cells only.
        if (field->on_terrain) least_weight = DBL_MIN;
    }
    erase_field(field);
    note_field_reach(field, task, least_weight);
    if (!(field->on_terrain ? wg_field_spread_terrain(field, &spread, engine)
                            : wg_field_spread_plain(field, &spread))) {
        erase_field(field);
        return false;
    }
    if (estimate) erase_field_walls(field, &task->board->open);
    return true;
}

WG_INLINE double cost_of_word(const wg_field *field, uint64_t word) {
    if (word == WG_NO_COST) return INFINITY;
    const wg_metric *metric = &field->metric;
    if (field->on_terrain) {
        double cost;
        word &= ~(uint64_t)WG_MOVE_MASK;
        memcpy(&cost, &word, sizeof cost);
        return cost * metric->straight_cost;
    }
    int64_t cost = (int64_t)(word >> WG_MOVE_BITS);
    // At the two ends of its range the metric nudges the diagonal, and true costs are whole.
    if (metric->ratio == 1 || metric->ratio == 2)
        cost = (cost + metric->straight / 2) / metric->straight * metric->straight;
    return (double)cost * metric->straight_cost / (double)metric->straight;
}

static uint64_t word_at_point(const wg_field *field, wg_point point, wg_xy *cell) {
    bool inside = field->words && isfinite(point.x) && isfinite(point.y) &&
                  wg_frame_cell(&field->frame, point, cell);
    return inside ? *wg_field_word(field, *cell) : WG_NO_COST;
}

double wg_field_cost(const wg_field *field, wg_point point) {
    wg_xy cell;
    return cost_of_word(field, word_at_point(field, point, &cell));
}

void wg_field_row(const wg_field *field, int32_t row, double *costs) {
    bool inside = field->words && row >= 0 && row < field->height;
    for (int32_t x = 0; x < field->width; x++)
        costs[x] = inside ? cost_of_word(field, *wg_field_word(field, (wg_xy){x, row})) : INFINITY;
}

bool wg_field_next(const wg_field *field, wg_point point, wg_point *next) {
    wg_xy cell;
    uint64_t word = word_at_point(field, point, &cell);
    if (word == WG_NO_COST) return false;
    wg_xy step = wg_move_step((unsigned)(word & WG_MOVE_MASK));
    *next = wg_frame_point(&field->frame, (wg_xy){cell.x - step.x, cell.y - step.y});
    return true;
}
