#include "grid/cleanup.h"

#include "grid/square.h"

typedef struct wg_blob_run {
    uint16_t x0, x1, y;
} wg_blob_run;

static uint64_t word_in_map(const wg_grid *grid, int32_t word) {
    return word < grid->width >> 6 ? UINT64_MAX : ~(UINT64_MAX << (grid->width & 63));
}

static uint64_t wall_word(const wg_grid *grid, int32_t word, int32_t y) {
    return ~(wg_bits_row(&grid->open, y)[word] | wg_plane_word(&grid->unknown, word, y) |
             wg_plane_word(&grid->outside, word, y)) &
           word_in_map(grid, word);
}

// ---- Despeckle ----------------------------------------------------------------------------------

typedef struct wg_blob {
    size_t run_count;
    int64_t cells;
} wg_blob;

static wg_box blob_run_box(wg_blob_run run) { return (wg_box){run.x0, run.y, run.x1, run.y}; }

// Moves the whole run through an unseen wall cell into the blob.
static void add_blob_run(wg_cleanup *cleanup, wg_blob *blob, int32_t x, int32_t y) {
    int32_t x0 = wg_bits_previous(&cleanup->unseen, x, y, false) + 1;
    int32_t x1 = wg_bits_next(&cleanup->unseen, x, y, false) - 1;
    wg_blob_run run = {(uint16_t)x0, (uint16_t)x1, (uint16_t)y};
    wg_bits_fill(&cleanup->unseen, blob_run_box(run), false);
    cleanup->runs[blob->run_count++] = run;
    blob->cells += x1 - x0 + 1;
}

// Gathers the blob's runs until it proves too large, by its count or by touching a part that did.
// So each run is visited once, and the list never outgrows the limit.
static bool gather_speck(wg_cleanup *cleanup, wg_blob *blob) {
    if (blob->cells > cleanup->speck) return false;
    for (size_t at = 0; at < blob->run_count; at++) {
        wg_blob_run run = cleanup->runs[at];
        int32_t x0 = wg_max(run.x0 - 1, 0), x1 = run.x1 + 1;
        for (int32_t y = run.y - 1; y <= run.y + 1; y += 2) {
            const uint64_t *unseen = wg_bits_row(&cleanup->unseen, y);
            for (int32_t word = x0 >> 6; word <= x1 >> 6; word++) {
                uint64_t span = wg_span_mask(word, x0, x1);
                if (wg_bits_row(&cleanup->large, y)[word] & span) return false;
                while (unseen[word] & span) {
                    add_blob_run(cleanup, blob, word * 64 + wg_lowest_bit(unseen[word] & span), y);
                    if (blob->cells > cleanup->speck) return false;
                }
            }
        }
    }
    return true;
}

static void open_specks(wg_cleanup *cleanup, wg_grid *grid) {
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t word = 0; word < grid->open.stride; word++) {
            wg_bits_row(&cleanup->unseen, y)[word] = wall_word(grid, word, y);
            wg_bits_row(&cleanup->large, y)[word] = 0;
        }
    }
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; (x = wg_bits_next(&cleanup->unseen, x, y, true)) < grid->width;) {
            wg_blob blob = {0, 0};
            add_blob_run(cleanup, &blob, x, y);
            wg_bits *plane = gather_speck(cleanup, &blob) ? &grid->open : &cleanup->large;
            for (size_t at = 0; at < blob.run_count; at++)
                wg_bits_fill(plane, blob_run_box(cleanup->runs[at]), true);
        }
    }
}

// ---- Squares ------------------------------------------------------------------------------------

// Turns walls into open cells, or else open cells into walls, unless they lie inside a square of
// their own kind.
static void keep_squares(wg_bits *squares, wg_grid *grid, int32_t side, bool of_walls) {
    wg_bits_fill(squares, wg_bits_box(squares), false);
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t word = 0; word < grid->open.stride; word++) {
            uint64_t own = of_walls ? wall_word(grid, word, y) : wg_bits_row(&grid->open, y)[word];
            wg_bits_row(squares, y)[word] =
                ~(own | wg_plane_word(&grid->outside, word, y)) & word_in_map(grid, word);
        }
    }
    // As squares may overhang, one wider than the map covers what one as wide as the map does.
    int32_t across = wg_min(side, grid->width), down = wg_min(side, grid->height);
    // First the squares, by their bottom right, that hold another kind of cell; then the cells
    // whose squares all do.
    wg_square_grow(squares, across, down);
    wg_square_shrink(squares, wg_bits_box(squares), across, down);

    for (int32_t y = 0; y < grid->height; y++) {
        uint64_t *open = wg_bits_row(&grid->open, y);
        for (int32_t word = 0; word < grid->open.stride; word++) {
            uint64_t own = of_walls ? wall_word(grid, word, y) : open[word];
            uint64_t lost = own & wg_bits_row(squares, y)[word];
            open[word] ^= lost;
            for (; lost && grid->weights; lost &= lost - 1)
                wg_grid_weights_row(grid, y)[word * 64 + wg_lowest_bit(lost)] = 1;
        }
    }
}

// ---- All three ----------------------------------------------------------------------------------

static bool reserve_specks(wg_cleanup *cleanup, const wg_grid *grid) {
    int32_t most_runs = (grid->width + 1) / 2 * grid->height;
    cleanup->run_capacity = (size_t)wg_min(cleanup->speck, most_runs) + 1;
    cleanup->runs = wg_allocate(&grid->allocator, cleanup->run_capacity, sizeof *cleanup->runs);
    return cleanup->runs &&
           wg_bits_create(&cleanup->unseen, &grid->allocator, grid->width, grid->height) &&
           wg_bits_create(&cleanup->large, &grid->allocator, grid->width, grid->height);
}

bool wg_cleanup_create(wg_cleanup *cleanup, const wg_grid *grid, int32_t despeckle, double min_wall,
                       double close_gaps) {
    *cleanup = (wg_cleanup){
        .speck = despeckle,
        .wall_side = (int32_t)ceil(fmin(wg_frame_cells(&grid->frame, min_wall), WG_MAX_SIDE)),
        .open_side = (int32_t)fmin(wg_frame_cells(&grid->frame, close_gaps), WG_MAX_SIDE) + 1,
    };
    int32_t side = wg_max(cleanup->wall_side, cleanup->open_side);
    if ((despeckle <= 0 || reserve_specks(cleanup, grid)) &&
        (side <= 1 || wg_bits_create(&cleanup->squares, &grid->allocator,
                                     grid->width + wg_min(side, grid->width) - 1,
                                     grid->height + wg_min(side, grid->height) - 1)))
        return true;
    wg_cleanup_destroy(cleanup, &grid->allocator);
    return false;
}

void wg_cleanup_destroy(wg_cleanup *cleanup, const wg_allocator *allocator) {
    wg_release(allocator, cleanup->runs, cleanup->run_capacity, sizeof *cleanup->runs);
    wg_bits_destroy(&cleanup->unseen, allocator);
    wg_bits_destroy(&cleanup->large, allocator);
    wg_bits_destroy(&cleanup->squares, allocator);
    *cleanup = (wg_cleanup){0};
}

void wg_cleanup_apply(wg_cleanup *cleanup, wg_grid *grid) {
    if (cleanup->speck > 0) open_specks(cleanup, grid);
    if (cleanup->wall_side > 1) keep_squares(&cleanup->squares, grid, cleanup->wall_side, true);
    if (cleanup->open_side > 1) keep_squares(&cleanup->squares, grid, cleanup->open_side, false);
}
