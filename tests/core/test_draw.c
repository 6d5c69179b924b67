// Drawing into memory. What the command draws is tested in tests/cli.
#include "draw/canvas.h"
#include "support/check.h"
#include "support/ledger.h"
#include "support/maps.h"

typedef struct scene {
    wg_grid *grid;
    wg_view *view;
    wg_draw_options options;
} scene;

static scene scene_of(wg_grid *grid) {
    scene made = {.grid = grid};
    assert_int_equal(wg_view_open(grid, NULL, &made.view, NULL), WG_OK);
    wg_draw_options_defaults(&made.options, sizeof made.options);
    return made;
}

static scene open_scene(int32_t width, int32_t height) {
    test_map map = map_create(width, height);
    scene made = scene_of(map_to_grid(&map, NULL));
    map_destroy(&map);
    return made;
}

static void end_scene(scene *old) {
    wg_view_close(old->view);
    wg_grid_destroy(old->grid);
}

static wg_picture *drawn(const scene *what) {
    wg_picture *picture;
    assert_int_equal(wg_draw(what->view, &what->options, &picture, NULL), WG_OK);
    return picture;
}

static wg_status refusal(const scene *what) {
    wg_picture *picture;
    wg_status status = wg_draw(what->view, &what->options, &picture, NULL);
    assert_null(picture);
    return status;
}

static uint32_t ink_at(const wg_picture *picture, int32_t x, int32_t y) {
    const uint8_t *pixel = picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * 4;
    assert_int_equal(pixel[3], 255);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static void every_cell_is_in_its_place(void **state) {
    (void)state;
    test_random random = {1};
    for (int32_t scale = 1; scale <= 20; scale++) {
        test_map map = map_random(&random, 70);
        scene what = scene_of(map_to_grid(&map, NULL));
        what.options.scale = scale;
        wg_picture *picture = drawn(&what);
        assert_int_equal(picture->width, map.width * scale);
        assert_int_equal(picture->height, map.height * scale);
        for (int32_t y = 0; y < map.height; y++)
            for (int32_t x = 0; x < map.width; x++)
                assert_int_equal(ink_at(picture, x * scale + scale / 2, y * scale + scale / 2),
                                 map_open(&map, x, y) ? WG_INK_OPEN : WG_INK_WALL);
        wg_picture_destroy(picture);
        end_scene(&what);
        map_destroy(&map);
    }
}

static void a_huge_map_is_shrunk_and_keeps_a_thin_wall(void **state) {
    (void)state;
    static const uint8_t zero = 0;
    wg_source source;
    wg_source_defaults(&source, sizeof source, &zero, WG_FORMAT_UINT8, 8193, 2049);
    source.column_stride = source.row_stride = 0;
    wg_grid *grid;
    assert_int_equal(wg_grid_create(&source, NULL, &grid, NULL), WG_OK);
    wg_grid_set_rect(grid, (wg_rect){101, 0, 101, 2048}, WG_CELL_WALL, 1, NULL);
    scene what = scene_of(grid);
    what.options.goals = &(wg_point){6000, 1000};
    what.options.goal_count = 1;
    wg_picture *picture = drawn(&what);
    assert_true(picture->shrink == 2 && picture->width == 4097 && picture->height == 1025);
    assert_int_equal(ink_at(picture, 50, 1024), wg_blend(WG_INK_OPEN, WG_INK_WALL, 128));
    assert_int_equal(ink_at(picture, 4096, 1024), WG_INK_OPEN);
    assert_int_equal(ink_at(picture, 3000, 500), WG_INK_GOAL);
    wg_picture_destroy(picture);
    end_scene(&what);
}

static void the_source_shows_through_in_any_layout(void **state) {
    (void)state;
    static const uint8_t rgb[] = {250, 200, 150, 10, 20, 90};
    static const uint8_t bgrx[] = {90, 20, 10, 0, 150, 200, 250, 0};
    wg_source plain, backwards;
    wg_source_defaults(&plain, sizeof plain, rgb, WG_FORMAT_RGB, 2, 1);
    wg_source_defaults(&backwards, sizeof backwards, bgrx + 4, WG_FORMAT_BGRX, 2, 1);
    backwards.column_stride = -4;
    plain.left = backwards.left = -7;
    wg_grid *grid;
    assert_int_equal(wg_grid_create(&plain, NULL, &grid, NULL), WG_OK);
    scene what = scene_of(grid);
    what.options.source = &plain;
    wg_picture *first = drawn(&what);
    what.options.source = &backwards;
    wg_picture *second = drawn(&what);
    assert_int_equal(first->left, -7);
    assert_true(ink_at(first, 5, 5) >> 16 > (ink_at(first, 5, 5) & 255) + 60);
    assert_memory_equal(first->pixels, second->pixels, (size_t)(first->width * first->height * 4));
    backwards.left = -6;
    assert_int_equal(refusal(&what), WG_ERROR_MISMATCH);
    wg_picture_destroy(first);
    wg_picture_destroy(second);
    end_scene(&what);
}

static void trails_avoided_cells_and_far_marks(void **state) {
    (void)state;
    scene what = open_scene(6, 6);
    what.options.trail = (const wg_point[]){{0.5, 1}, {5.5, 1}};
    what.options.trail_count = 2;
    what.options.avoid = (const wg_avoid[]){{2, 4, 1, INFINITY}, {1e300, -1e300, 5, 2}};
    what.options.avoid_count = 2;
    what.options.goals = &(wg_point){1e300, 4};
    what.options.goal_count = 1;
    wg_picture *picture = drawn(&what);
    assert_int_equal(ink_at(picture, 100, 32), WG_INK_TRAIL);
    assert_int_not_equal(ink_at(picture, 48, 144), WG_INK_OPEN);
    assert_int_equal(ink_at(picture, 48, 176), WG_INK_OPEN);
    assert_int_equal(ink_at(picture, 191, 144), WG_INK_GOAL);
    wg_picture_destroy(picture);
    end_scene(&what);
}

static void bad_options_are_refused(void **state) {
    (void)state;
    scene what = open_scene(3, 3), other = open_scene(90, 3);
    wg_field *field = wg_field_create(other.grid);
    what.options.reach = field;
    assert_int_equal(refusal(&what), WG_ERROR_MISMATCH);
    what.options.reach = NULL;
    what.options.scale = INT32_MAX;
    assert_int_equal(refusal(&what), WG_ERROR_TOO_LARGE);
    what.options.scale = -1;
    assert_int_equal(refusal(&what), WG_ERROR_ARGUMENT);
    what.options.scale = 1;
    what.options.trail = &(wg_point){NAN, 0};
    what.options.trail_count = 1;
    assert_int_equal(refusal(&what), WG_ERROR_ARGUMENT);
    wg_field_destroy(field);
    end_scene(&what);
    end_scene(&other);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    scene what = open_scene(3, 3);
    wg_picture *picture = NULL;
    for (size_t refused = 1; !picture; refused++) {
        test_ledger ledger = {.refuse_at = refused};
        wg_allocator allocator = ledger_allocator(&ledger);
        what.options.allocator = &allocator;
        wg_status status = wg_draw(what.view, &what.options, &picture, NULL);
        assert_int_equal(status, ledger.requests < refused ? WG_OK : WG_ERROR_MEMORY);
        wg_picture_destroy(picture);
        assert_int_equal(ledger.bytes, 0);
    }
    end_scene(&what);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_is_in_its_place),
        cmocka_unit_test(a_huge_map_is_shrunk_and_keeps_a_thin_wall),
        cmocka_unit_test(the_source_shows_through_in_any_layout),
        cmocka_unit_test(trails_avoided_cells_and_far_marks),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
