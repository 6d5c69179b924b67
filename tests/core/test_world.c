// World points to cells and back, at negative and fractional coordinates.
#include "checks.h"
#include "support/random.h"

typedef struct world {
    wg_source source;
    wg_point origin;
    double cell_size, yaw;
    bool y_up;
} world;

// Where a place in the source lies, given in pixels from its top-left corner.
static wg_point world_point(const world *w, double x, double y) {
    double across = x * w->cell_size, along = (w->y_up ? w->source.height - y : y) * w->cell_size;
    return (wg_point){w->origin.x + across * cos(w->yaw) - along * sin(w->yaw),
                      w->origin.y + across * sin(w->yaw) + along * cos(w->yaw)};
}

static void assert_near(wg_point a, wg_point b) {
    if (!(hypot(a.x - b.x, a.y - b.y) < 1e-9)) fail_msg("%g,%g is not %g,%g", a.x, a.y, b.x, b.y);
}

static void choose_world(test_random *random, world *w, wg_grid_options *options) {
    static const double sizes[] = {0.05, 0.1, 1, 2.5, 32};
    int32_t width = random_int(random, 3, 40);
    wg_source_defaults(&w->source, sizeof w->source, NULL, WG_FORMAT_BLANK, width,
                       random_int(random, 3, 40));
    w->source.left = random_int(random, -9, 9);
    w->source.top = random_int(random, -9, 9);
    w->cell_size = RANDOM_ITEM(random, sizes);
    w->origin.x = random_real(random, -50, 10);
    w->origin.y = random_real(random, -50, 10);
    if (random_chance(random, 0.5)) {
        options->world = w->y_up = true;
        w->source.cell_size = w->cell_size;
        w->source.origin = w->origin;
        w->source.yaw = w->yaw = random_real(random, -4, 4);
    } else {
        options->cell_size = &w->cell_size;
        options->origin = &w->origin;
        options->y_up = w->y_up = random_chance(random, 0.5);
    }
}

static void points_go_to_cells_and_back(void **state) {
    (void)state;
    test_random random = {5};
    for (int round = 0; round < 2000; round++) {
        world w = {0};
        wg_grid_options options;
        wg_grid_options_defaults(&options, sizeof options);
        choose_world(&random, &w, &options);
        int32_t step = options.step = random_int(&random, 1, 4), inset = round % 2;
        int32_t right = w.source.width - inset, bottom = w.source.height - inset;
        options.rect = &(wg_rect){w.source.left + inset, w.source.top + inset,
                                  w.source.left + right - 1, w.source.top + bottom - 1};
        wg_grid *grid;
        assert_int_equal(wg_grid_create(&w.source, &options, &grid, NULL), WG_OK);
        for (int i = 0; i < 20; i++) {
            double x = random_real(&random, -2, right + 2),
                   y = random_real(&random, -2, bottom + 2);
            int32_t column, row;
            bool inside = x >= inset && x < right && y >= inset && y < bottom;
            assert_int_equal(wg_grid_locate(grid, world_point(&w, x, y), &column, &row, NULL),
                             inside ? WG_OK : WG_ERROR_OUTSIDE);
            if (!inside) continue;
            assert_int_equal(column, (int32_t)(x - inset) / step);
            assert_int_equal(row, (int32_t)(y - inset) / step);
            double left = inset + column * step, top = inset + row * step;
            assert_near(wg_grid_point(grid, column, row),
                        world_point(&w, (left + fmin(left + step, right)) / 2,
                                    (top + fmin(top + step, bottom)) / 2));
        }
        wg_grid_destroy(grid);
    }
}

static wg_point first_point(const wg_source *source, const wg_grid_options *options) {
    wg_grid *grid;
    assert_int_equal(wg_grid_create(source, options, &grid, NULL), WG_OK);
    wg_point point = wg_grid_point(grid, 0, 0);
    wg_grid_destroy(grid);
    return point;
}

static void a_maps_own_frame_is_used_when_asked_for(void **state) {
    (void)state;
    wg_source source;
    wg_grid_options options;
    wg_source_defaults(&source, sizeof source, NULL, WG_FORMAT_BLANK, 4, 2);
    wg_grid_options_defaults(&options, sizeof options);
    options.world = true;
    assert_near(first_point(&source, &options), (wg_point){0.5, 0.5});
    source.cell_size = 0.5;
    source.origin = (wg_point){-10, 3};
    assert_near(first_point(&source, NULL), (wg_point){0, 0});
    assert_near(first_point(&source, &options), (wg_point){-9.75, 3.75});
    options.origin = &(wg_point){0, 0};
    assert_near(first_point(&source, &options), (wg_point){0.25, 0.75});
}

static void painted_discs_are_in_world_units(void **state) {
    (void)state;
    static const uint8_t open[9] = {0};
    wg_source source;
    wg_grid_options options;
    wg_source_defaults(&source, sizeof source, open, WG_FORMAT_UINT8, 9, 1);
    wg_grid_options_defaults(&options, sizeof options);
    options.cell_size = &(double){0.05};
    options.origin = &(wg_point){-0.3, -0.05};
    options.block = &(wg_disc){-0.1, -0.01, 0.15};
    options.block_count = 1;
    wg_grid *grid;
    assert_int_equal(wg_grid_create(&source, &options, &grid, NULL), WG_OK);
    for (int32_t x = 0; x < 9; x++)
        assert_int_equal(wg_grid_get(grid, wg_grid_point(grid, x, 0), NULL),
                         abs(x - 4) <= 3 ? WG_CELL_WALL : WG_CELL_OPEN);
    wg_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_go_to_cells_and_back),
        cmocka_unit_test(a_maps_own_frame_is_used_when_asked_for),
        cmocka_unit_test(painted_discs_are_in_world_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
