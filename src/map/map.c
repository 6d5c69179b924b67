// Making a grid from a source, and reading later frames into it.
#include "map/area.h"
#include "map/recipe.h"
#include "map/sample.h"

static wg_status check_map_limits(wg_xy size, wg_error *error) {
    bool too_long = size.x > WG_MAX_SIDE || size.y > WG_MAX_SIDE;
    if (!too_long && (int64_t)size.x * size.y <= WG_MAX_CELLS) return WG_OK;
    return WG_FAIL(error, WG_ERROR_TOO_LARGE,
                   "the map is %dx%d cells, past the limit of %d cells %s; use a part of it with "
                   "--rect or larger cells with --step",
                   size.x, size.y, too_long ? WG_MAX_SIDE : WG_MAX_CELLS,
                   too_long ? "a side" : "in all");
}

static void destroy_recipe(wg_recipe *recipe, const wg_allocator *allocator) {
    if (!recipe) return;
    wg_rules_destroy(&recipe->rules, allocator);
    wg_cleanup_destroy(&recipe->cleanup, allocator);
    WG_FREE(allocator, &recipe->discs);
    wg_release(allocator, recipe, 1, sizeof *recipe);
}

static bool mark_outside(wg_grid *grid, const wg_disc *circle) {
    if (!wg_bits_create(&grid->outside, &grid->allocator, grid->width, grid->height)) return false;
    wg_bits_fill(&grid->outside, wg_grid_box(grid), true);
    for (int32_t y = 0; y < grid->height; y++)
        wg_bits_fill(&grid->outside, wg_area_row(&grid->frame, circle, y), false);
    return true;
}

static bool keep_discs(wg_grid *grid, const wg_disc *discs, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!WG_PUSH(&grid->allocator, &grid->recipe->discs, wg_frame_disc(&grid->frame, discs[i])))
            return false;
    return true;
}

// Completes the recipe with what depends on the grid. False when out of memory.
static bool fit_recipe(wg_grid *grid, const wg_grid_options *options) {
    wg_recipe *recipe = grid->recipe;
    recipe->sample = options->sample;
    recipe->open_count = options->open_count;
    return (!options->circle || mark_outside(grid, options->circle)) &&
           keep_discs(grid, options->open, options->open_count) &&
           keep_discs(grid, options->block, options->block_count) &&
           wg_cleanup_create(&recipe->cleanup, grid, options->despeckle, options->min_wall,
                             options->close_gaps);
}

static void paint_recipe_discs(wg_grid *grid) {
    const wg_recipe *recipe = grid->recipe;
    for (size_t i = 0; i < recipe->discs.count; i++) {
        wg_round disc = recipe->discs.items[i];
        wg_box box = wg_round_box(disc, wg_grid_box(grid));
        for (int32_t y = box.y0; y <= box.y1; y++) {
            wg_box span = wg_round_row(disc, y, box);
            if (!wg_box_empty(span))
                wg_grid_paint(grid, span, i < recipe->open_count ? WG_CELL_OPEN : WG_CELL_WALL, 1);
        }
    }
}

// With `keep`, all that can fail comes before the first cell is written.
static wg_status read_source_cells(wg_grid *grid, const wg_source *source, bool keep,
                                   wg_error *error) {
    wg_reader reader;
    wg_reader_start(&reader, &grid->recipe->rules, source);
    // Numbers that are weights are often all 0 and 1, and then need no memory for weights.
    bool by_weights = !reader.pixels && reader.judge.meaning == WG_MEANING_WEIGHTS;
    wg_finding survey = WG_FINDING_PLAIN;
    if (by_weights || (keep && reader.can_refuse)) survey = wg_sample_survey(&reader, grid, keep);
    if (survey != WG_FINDING_BAD) {
        bool weighted = by_weights ? survey == WG_FINDING_WEIGHTED : reader.gives_weights;
        if ((reader.gives_unknown && !wg_grid_reserve_unknown(grid)) ||
            (weighted && !wg_grid_reserve_weights(grid)))
            return WG_FAIL_MEMORY(error);
        if (wg_sample_cells(&reader, grid)) return WG_OK;
    }
    return wg_refuse_values(&reader.judge, source, &grid->frame, grid->recipe->sample, error);
}

static wg_status follow_recipe(wg_grid *grid, const wg_source *source, bool keep, wg_error *error) {
    if (source->format == WG_FORMAT_BLANK) {
        if (!wg_grid_reserve_unknown(grid)) return WG_FAIL_MEMORY(error);
        wg_grid_paint(grid, wg_grid_box(grid), WG_CELL_UNKNOWN, 1);
    } else {
        WG_TRY(read_source_cells(grid, source, keep, error));
        wg_cleanup_apply(&grid->recipe->cleanup, grid);
    }
    paint_recipe_discs(grid);
    return WG_OK;
}

// Makes the grid with its recipe and no cells read. On an error nothing is held.
static wg_status start_grid(const wg_source *source, const wg_grid_options *options, wg_grid **grid,
                            wg_error *error) {
    wg_frame frame;
    WG_TRY(wg_area_frame(source, options, &frame, error));
    wg_xy size = wg_area_size(&frame);
    WG_TRY(check_map_limits(size, error));

    const wg_allocator allocator = wg_allocator_or_default(options->allocator);
    wg_recipe *recipe = wg_allocate_zeroed(&allocator, 1, sizeof *recipe);
    if (!recipe) return WG_FAIL_MEMORY(error);
    wg_status status = wg_rules_create(&recipe->rules, &allocator, options, error);
    if (status == WG_OK) status = wg_rules_check(&recipe->rules, source, error);
    *grid = status == WG_OK ? wg_grid_allocate(&allocator, &frame, size.x, size.y) : NULL;
    if (!*grid) {
        destroy_recipe(recipe, &allocator);
        return status < 0 ? status : WG_FAIL_MEMORY(error);
    }
    (*grid)->recipe = recipe;
    return WG_OK;
}

wg_status wg_grid_create(const wg_source *source, const wg_grid_options *options, wg_grid **grid,
                         wg_error *error) {
    if (!grid) return WG_FAIL(error, WG_ERROR_ARGUMENT, "the place for the grid is NULL");
    *grid = NULL;
    wg_source input;
    wg_grid_options settings;
    wg_grid *made = NULL;
    WG_TRY(wg_source_accept(source, &input, error));
    WG_TRY(wg_grid_options_accept(options, &settings, error));
    WG_TRY(start_grid(&input, &settings, &made, error));
    wg_status status = fit_recipe(made, &settings) ? follow_recipe(made, &input, false, error)
                                                   : WG_FAIL_MEMORY(error);
    if (status < 0)
        wg_grid_destroy(made);
    else
        *grid = made;
    return status;
}

void wg_grid_destroy(wg_grid *grid) {
    if (!grid) return;
    destroy_recipe(grid->recipe, &grid->allocator);
    grid->recipe = NULL;
    wg_grid_release(grid);
}

wg_status wg_recipe_accept(const wg_grid *grid, const wg_source *given, wg_source *source,
                           wg_error *error) {
    if (!grid) return WG_FAIL(error, WG_ERROR_ARGUMENT, "the grid is NULL");
    WG_TRY(wg_source_accept(given, source, error));
    const wg_box all = grid->frame.source;
    int32_t width = all.x1 - all.x0 + 1, height = all.y1 - all.y0 + 1;
    if (source->width != width || source->height != height)
        return WG_FAIL(error, WG_ERROR_MISMATCH,
                       "the new frame is %dx%d, but the grid was made from one of %dx%d; make a "
                       "new grid for another size",
                       source->width, source->height, width, height);
    return wg_rules_check(&grid->recipe->rules, source, error);
}

wg_status wg_grid_load(wg_grid *grid, const wg_source *source, wg_error *error) {
    wg_source input;
    WG_TRY(wg_recipe_accept(grid, source, &input, error));
    WG_TRY(follow_recipe(grid, &input, true, error));
    wg_grid_changed(grid, wg_grid_box(grid));
    return WG_OK;
}
