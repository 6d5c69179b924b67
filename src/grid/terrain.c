#include "grid/terrain.h"

#include <float.h>

// A patch is one word wide and this many rows high.
enum { PATCH_ROWS = 4 };

static const wg_weight_range no_weights = {FLT_MAX, 0};

// A spare row and a few cells lie before the first row and after the last.
static size_t terrain_float_count(const wg_terrain *terrain) {
    return (size_t)terrain->stride * ((size_t)terrain->height + 2) + 3;
}

bool wg_terrain_create(wg_terrain *terrain, const wg_allocator *allocator, int32_t width,
                       int32_t height) {
    *terrain =
        (wg_terrain){.stride = width, .width = width, .height = height, .least = 1, .greatest = 1};
    size_t count = terrain_float_count(terrain);
    float *block = wg_allocate(allocator, count, sizeof *block);
    if (!block) return false;
    for (size_t i = 0; i < count; i++) block[i] = 1;
    terrain->weights = block + terrain->stride + 1;

    terrain->patch_count = (size_t)(width / 64 + 1) * (size_t)(height / PATCH_ROWS + 1);
    terrain->ranges = wg_allocate(allocator, 2 * terrain->patch_count, sizeof *terrain->ranges);
    terrain->wall_columns = wg_allocate(allocator, (size_t)width + 1, sizeof(wg_wall_column));
    int32_t columns_width = height, columns_height = width;
    if (!terrain->ranges || !terrain->wall_columns ||
        !wg_bits_create(&terrain->calm, allocator, width, height) ||
        !wg_bits_create(&terrain->calm_columns, allocator, columns_width, columns_height) ||
        !wg_bits_create(&terrain->east_seams, allocator, width, height) ||
        !wg_bits_create(&terrain->south_seams, allocator, width, height)) {
        wg_terrain_destroy(terrain, allocator);
        return false;
    }
    for (size_t i = 0; i < 2 * terrain->patch_count; i++) terrain->ranges[i] = no_weights;
    return true;
}

void wg_terrain_destroy(wg_terrain *terrain, const wg_allocator *allocator) {
    if (!terrain->weights) return;
    wg_release(allocator, terrain->weights - terrain->stride - 1, terrain_float_count(terrain),
               sizeof(float));
    wg_release(allocator, terrain->ranges, 2 * terrain->patch_count, sizeof *terrain->ranges);
    wg_release(allocator, terrain->wall_columns, (size_t)terrain->width + 1,
               sizeof(wg_wall_column));
    wg_bits_destroy(&terrain->calm, allocator);
    wg_bits_destroy(&terrain->calm_columns, allocator);
    wg_bits_destroy(&terrain->east_seams, allocator);
    wg_bits_destroy(&terrain->south_seams, allocator);
    *terrain = (wg_terrain){0};
}

// Each cell's bit is that of its neighbour to the west, or to the east.
WG_INLINE uint64_t west_neighbours(const uint64_t *word) { return word[0] << 1 | word[-1] >> 63; }
WG_INLINE uint64_t east_neighbours(const uint64_t *word) { return word[0] >> 1 | word[1] << 63; }

// Those of 64 cells, among `wanted`, whose weight is not that of the cell `offset` further on.
static uint64_t differing_weights(const float *weights, ptrdiff_t offset, uint64_t wanted) {
    if (!wanted) return 0;
    int first = wg_lowest_bit(wanted), last = wg_highest_bit(wanted);
    const void *these = weights + first, *those = weights + first + offset;
    if (memcmp(these, those, (size_t)(last - first + 1) * sizeof *weights) == 0) return 0;
    uint64_t differing = 0;
    for (int i = last; i >= first; i--)
        differing = differing * 2 + (weights[i] != weights[i + offset]);
    return differing << first & wanted;
}

static void refresh_seams(wg_terrain *terrain, const wg_bits *usable, wg_box box) {
    for (int32_t y = box.y0; y <= box.y1; y++) {
        for (int32_t word = box.x0 >> 6; word <= box.x1 >> 6; word++) {
            const float *weights = wg_terrain_row(terrain, y) + (ptrdiff_t)word * 64;
            const uint64_t *here = wg_bits_row(usable, y) + word;
            uint64_t span = wg_span_mask(word, box.x0, box.x1), cells = *here & span;
            uint64_t *east = wg_bits_row(&terrain->east_seams, y) + word;
            uint64_t *south = wg_bits_row(&terrain->south_seams, y) + word;
            *east = (*east & ~span) | differing_weights(weights, 1, cells & east_neighbours(here));
            *south = (*south & ~span) |
                     differing_weights(weights, terrain->stride, cells & here[usable->stride]);
        }
    }
}

static uint64_t calm_word(const wg_terrain *terrain, const wg_bits *usable, int32_t word,
                          int32_t y) {
    const uint64_t *here = wg_bits_row(usable, y) + word;
    const uint64_t *seams = wg_bits_row(&terrain->east_seams, y) + word;
    uint64_t rough = *seams | west_neighbours(seams) | wg_bits_row(&terrain->south_seams, y)[word] |
                     wg_bits_row(&terrain->south_seams, y - 1)[word];
    for (ptrdiff_t side = -1; side <= 1; side += 2) {
        const uint64_t *beside = here + side * usable->stride;
        const uint64_t *seams_beside = seams + side * usable->stride;
        // In a rectangle, a corner is usable exactly when both cells beside it are.
        rough |= west_neighbours(beside) ^ (*beside & west_neighbours(here));
        rough |= east_neighbours(beside) ^ (*beside & east_neighbours(here));
        rough |= *seams_beside | west_neighbours(seams_beside);
    }
    return *here & ~rough;
}

static void refresh_calm(wg_terrain *terrain, const wg_bits *usable, wg_box box) {
    for (int32_t y = box.y0; y <= box.y1; y++) {
        for (int32_t word = box.x0 >> 6; word <= box.x1 >> 6; word++) {
            uint64_t *calm = wg_bits_row(&terrain->calm, y) + word;
            uint64_t changed =
                (*calm ^ calm_word(terrain, usable, word, y)) & wg_span_mask(word, box.x0, box.x1);
            *calm ^= changed;
            for (; changed; changed &= changed - 1)
                wg_bits_row(&terrain->calm_columns, word * 64 + wg_lowest_bit(changed))[y >> 6] ^=
                    UINT64_C(1) << (y & 63);
        }
    }
}

WG_INLINE wg_weight_range joined_ranges(wg_weight_range a, wg_weight_range b) {
    return (wg_weight_range){a.least < b.least ? a.least : b.least,
                             a.greatest > b.greatest ? a.greatest : b.greatest};
}

static wg_weight_range patch_range(const wg_terrain *terrain, const wg_bits *usable, int32_t word,
                                   int32_t top) {
    wg_weight_range range = no_weights;
    for (int32_t y = top; y < wg_min(top + PATCH_ROWS, terrain->height); y++) {
        const float *weights = wg_terrain_row(terrain, y) + (ptrdiff_t)word * 64;
        uint64_t cells = wg_bits_row(usable, y)[word];
        // The last cell of a run of one weight speaks for the run.
        uint64_t ends = (cells & ~(cells >> 1)) | wg_bits_row(&terrain->east_seams, y)[word];
        for (; ends; ends &= ends - 1) {
            float weight = weights[wg_lowest_bit(ends)];
            range = joined_ranges(range, (wg_weight_range){weight, weight});
        }
    }
    return range;
}

static void refresh_ranges(wg_terrain *terrain, const wg_bits *usable, wg_box box) {
    wg_weight_range *tree = terrain->ranges;
    for (int32_t band = box.y0 / PATCH_ROWS; band <= box.y1 / PATCH_ROWS; band++) {
        size_t leaves = terrain->patch_count + (size_t)band * (size_t)usable->stride;
        for (int32_t word = box.x0 >> 6; word <= box.x1 >> 6; word++)
            tree[leaves + (size_t)word] = patch_range(terrain, usable, word, band * PATCH_ROWS);
        size_t first = leaves + (size_t)(box.x0 >> 6), last = leaves + (size_t)(box.x1 >> 6);
        for (first /= 2, last /= 2; last; first /= 2, last /= 2)
            for (size_t i = last; i && i >= first; i--)
                tree[i] = joined_ranges(tree[2 * i], tree[2 * i + 1]);
    }
    bool any = tree[1].least <= tree[1].greatest;
    terrain->least = any ? tree[1].least : 1;
    terrain->greatest = any ? tree[1].greatest : 1;
}

void wg_terrain_refresh(wg_terrain *terrain, const wg_bits *usable, wg_box box) {
    if (wg_box_empty(box)) return;
    wg_box map = wg_bits_box(usable), near = wg_box_overlap(wg_box_grown(box, 1), map);
    refresh_seams(terrain, usable, near);
    refresh_calm(terrain, usable, near);
    refresh_ranges(terrain, usable, wg_box_overlap(box, map));
}
