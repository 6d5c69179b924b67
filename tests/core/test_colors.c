// Suggested rules must part the floor from the walls, however the picture is painted.
#include "checks.h"
#include "support/ledger.h"
#include "support/random.h"

enum { SIDE = 96, ROOM = 12 };

typedef struct paint {
    int floor[3], wall[3];
    int noise;   // each channel strays by up to twice this
    int dither;  // the floor is a random mix of three shades this far apart
    int shading; // the floor darkens by this much from left to right
} paint;

static uint8_t picture[SIDE][SIDE][4];
static wg_error error;

// Rooms with walls one pixel thick.
static bool is_wall(int x, int y) { return x % ROOM == 0 || y % ROOM == 0; }

static wg_source paint_picture(const paint *style) {
    test_random random = {11};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int shade = random_int(&random, -1, 1) * style->dither - style->shading * x / SIDE;
            for (int channel = 0; channel < 3; channel++) {
                int value = is_wall(x, y) ? style->wall[channel] : style->floor[channel] + shade;
                value += random_int(&random, -style->noise, style->noise);
                value += random_int(&random, -style->noise, style->noise);
                picture[y][x][channel] = (uint8_t)fmin(fmax(value, 0), 255);
            }
            picture[y][x][3] = 255;
        }
    }
    wg_source source;
    wg_source_defaults(&source, sizeof source, picture, WG_FORMAT_RGBA, SIDE, SIDE);
    return source;
}

static void assert_parts_them(const wg_source *source, wg_grid_options options,
                              const wg_color *color, bool is_floor) {
    *(is_floor ? &options.floor : &options.wall) = color->rule;
    wg_grid *grid;
    assert_int_equal(wg_grid_create(source, &options, &grid, &error), WG_OK);
    int wrong = 0, matched = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool wall = wg_grid_get(grid, (wg_point){x, y}, NULL) == WG_CELL_WALL;
            wrong += wall != is_wall(x, y);
            matched += wall != is_floor;
        }
    }
    wg_grid_destroy(grid);
    if (wrong > SIDE * SIDE / 1000) fail_msg("%s gets %d pixels wrong", color->rule, wrong);
    assert_true(color->share == (double)matched / (SIDE * SIDE));
}

static void suggested_rules_work(void **state) {
    (void)state;
    static const paint styles[] = {
        {{255, 255, 255}, {0, 0, 0}, 0, 0, 0},      {{48, 48, 48}, {32, 32, 32}, 0, 0, 0},
        {{162, 197, 236}, {60, 40, 20}, 3, 0, 0},   {{162, 197, 236}, {0, 0, 0}, 15, 0, 0},
        {{120, 120, 90}, {120, 120, 140}, 8, 0, 0}, {{90, 160, 70}, {200, 90, 70}, 0, 18, 0},
        {{230, 210, 180}, {30, 30, 60}, 0, 0, 90},  {{230, 210, 180}, {30, 30, 60}, 4, 0, 70}};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        wg_source source = paint_picture(&styles[i]);
        wg_grid_options options;
        wg_grid_options_defaults(&options, sizeof options);
        options.bgr = i % 2;
        wg_color colors[8], fitted;
        size_t count = COUNT_OF(colors);
        assert_int_equal(wg_colors_find(&source, &options, colors, &count, &error), WG_OK);
        assert_int_equal(count, 2);
        assert_parts_them(&source, options, &colors[0], true);
        assert_parts_them(&source, options, &colors[1], false);
        assert_int_equal(wg_colors_fit(&source, &options, (wg_point){5, 5}, &fitted, &error),
                         WG_OK);
        assert_parts_them(&source, options, &fitted, true);
        assert_int_equal(wg_colors_fit(&source, &options, (wg_point){ROOM, 5}, &fitted, &error),
                         WG_OK);
        assert_parts_them(&source, options, &fitted, false);
    }
}

static const paint plain = {{162, 197, 236}, {0, 0, 0}, 0, 0, 0};

static void a_texture_of_many_separate_shades_is_one_colour(void **state) {
    (void)state;
    wg_source source = paint_picture(&plain);
    test_random random = {4};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int channel = 0; channel < 3 && is_wall(x, y); channel++)
                picture[y][x][channel] = (uint8_t)(12 * random_int(&random, 0, 3));
    wg_grid_options options;
    wg_grid_options_defaults(&options, sizeof options);
    wg_color colors[8];
    size_t count = COUNT_OF(colors);
    assert_int_equal(wg_colors_find(&source, &options, colors, &count, &error), WG_OK);
    assert_int_equal(count, 2);
    assert_parts_them(&source, options, &colors[1], false);
}

static void only_the_area_asked_for_is_looked_at(void **state) {
    (void)state;
    wg_source source = paint_picture(&plain);
    memcpy(picture[50][50], (uint8_t[]){255, 0, 0, 255}, 4);
    picture[2][2][3] = 127;
    wg_grid_options options;
    wg_grid_options_defaults(&options, sizeof options);
    options.rect = &(wg_rect){0, 0, 9, 9};
    options.circle = &(wg_disc){2, 2, 1};
    wg_color colors[3];
    size_t count = 3;
    assert_int_equal(wg_colors_find(&source, &options, colors, &count, &error), WG_OK);
    assert_true(count == 2 && colors[0].rgb == 0xa2c5ec && colors[0].share == 0.8);
    assert_string_equal(colors[1].rule, "transparent");
    count = 1;
    assert_int_equal(wg_colors_find(&source, NULL, colors, &count, &error), WG_OK);
    assert_true(count == 1 && colors[0].rgb == 0xa2c5ec);

    assert_int_equal(wg_colors_fit(&source, NULL, (wg_point){50.5, 50}, colors, &error), WG_OK);
    assert_true(colors[0].rgb == 0xff0000 && colors[0].share == 1.0 / (SIDE * SIDE));
    assert_int_equal(wg_colors_fit(&source, NULL, (wg_point){2, 2}, colors, &error), WG_OK);
    assert_string_equal(colors[0].rule, "transparent");
    assert_refused(wg_colors_fit(&source, &options, (wg_point){5, 5}, colors, &error),
                   WG_ERROR_OUTSIDE, "--circle");
    assert_refused(wg_colors_fit(&source, NULL, (wg_point){SIDE, 0}, colors, &error),
                   WG_ERROR_OUTSIDE, "96x96");
    assert_refused(wg_colors_fit(&source, NULL, (wg_point){NAN, 0}, colors, &error),
                   WG_ERROR_ARGUMENT, "--at");
    source.format = WG_FORMAT_INT32;
    assert_refused(wg_colors_find(&source, NULL, colors, &count, &error), WG_ERROR_ARGUMENT,
                   "picture");
}

static void a_fitted_rule_always_matches_its_pixel(void **state) {
    (void)state;
    test_random random = {2};
    for (int round = 0; round < 60; round++) {
        wg_source source =
            paint_picture(&(paint){{150, 30, 250}, {90, 70, 200}, round, round % 7, 0});
        source.width = random_int(&random, 1, 40);
        source.height = random_int(&random, 1, 40);
        wg_point at = {random_int(&random, 0, source.width - 1), source.height - 1};
        wg_color color;
        assert_int_equal(wg_colors_fit(&source, NULL, at, &color, &error), WG_OK);
        wg_grid_options options;
        wg_grid_options_defaults(&options, sizeof options);
        options.floor = color.rule;
        wg_grid *grid;
        assert_int_equal(wg_grid_create(&source, &options, &grid, &error), WG_OK);
        assert_int_equal(wg_grid_get(grid, at, NULL), WG_CELL_OPEN);
        wg_grid_destroy(grid);
    }
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    wg_source source = paint_picture(&plain);
    wg_status status = WG_ERROR_MEMORY;
    for (size_t refused = 1; status == WG_ERROR_MEMORY; refused++) {
        test_ledger ledger = {.refuse_at = refused};
        wg_allocator allocator = ledger_allocator(&ledger);
        wg_grid_options options;
        wg_grid_options_defaults(&options, sizeof options);
        options.allocator = &allocator;
        wg_color color;
        status = wg_colors_find(&source, &options, &color, &(size_t){1}, &error);
        assert_int_equal(status, ledger.requests < refused ? WG_OK : WG_ERROR_MEMORY);
        assert_int_equal(ledger.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(suggested_rules_work),
        cmocka_unit_test(a_texture_of_many_separate_shades_is_one_colour),
        cmocka_unit_test(only_the_area_asked_for_is_looked_at),
        cmocka_unit_test(a_fitted_rule_always_matches_its_pixel),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
