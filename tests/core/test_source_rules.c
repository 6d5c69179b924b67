// Sources of every format, stride and meaning under random options, against a reading of each
// element by the words of the rules.
#include "checks.h"
#include "map/describe.h"
#include "support/random.h"

enum { SHADES = 6, TERRAINS = 2, LAYERS = 3 };

typedef struct outcome {
    wg_cell cell;
    double weight;
} outcome;

// Each element is one of a few shades, and a rule is a set of shades, a bit for each.
typedef struct scene {
    wg_source source;
    wg_grid_options options;
    bool pixels;
    size_t size;
    double values[SHADES];
    uint8_t colors[SHADES][4]; // red, green, blue, alpha
    uint8_t *shades, *memory;
    unsigned wall, floor, fog, terrain[TERRAINS];
    char texts[3 + TERRAINS][160];
    wg_terrain_rule terrain_rules[TERRAINS];
    wg_rect rect;
    wg_box part; // the rectangle, counted from the source's top left
    wg_disc circle;
} scene;

static bool has_alpha(wg_format format) {
    return format == WG_FORMAT_GREY_ALPHA || format == WG_FORMAT_RGBA || format == WG_FORMAT_BGRA;
}

static void choose_shades(test_random *random, scene *s) {
    static const double pools[][SHADES] = {
        {0, 1, 2, 64, 65, 100},   {0, 1, 7, 200, 254, 255},    {0, 1, -1, 50, 65, 100},
        {0, 1, -2, -128, 9, 127}, {0, 1, 255, 256, 257, 9999}, {0, 1, 0.01, -3.5, 2.25, INFINITY}};
    wg_format format = s->source.format;
    bool real = format >= WG_FORMAT_FLOAT, is_signed = real || format % 2 == 1;
    int pool = random_int(random, 0, 5);
    if (s->source.meaning == WG_MEANING_OCCUPANCY) pool = is_signed ? 2 : 0;
    const bool fits[] = {true, format != WG_FORMAT_INT8, is_signed, is_signed, s->size > 1, real};
    memcpy(s->values, pools[fits[pool] ? pool : 0], sizeof s->values);
    for (int shade = 0; shade < SHADES; shade++) {
        uint8_t *color = s->colors[shade];
        color[0] = color[1] = color[2] = (uint8_t)(shade * 42 + random_int(random, 0, 9));
        if (s->size > 2) color[1] = (uint8_t)random_int(random, 0, 255);
        if (s->size > 2) color[2] = (uint8_t)random_int(random, 0, 255);
        color[3] = (uint8_t)random_int(random, 128, 255);
    }
    s->colors[0][3] = (uint8_t)random_int(random, 0, 127);
}

static void write_element(const scene *s, int shade, uint8_t *to) {
    const uint8_t *color = s->colors[shade];
    wg_format format = s->source.format;
    double value = s->values[shade];
    if (s->pixels) {
        bool bgr = format == WG_FORMAT_BGR || format == WG_FORMAT_BGRA || format == WG_FORMAT_BGRX;
        uint8_t bytes[4] = {color[bgr ? 2 : 0], color[s->size == 2 ? 3 : 1], color[bgr ? 0 : 2],
                            color[3]};
        memcpy(to, bytes, s->size);
    } else if (format == WG_FORMAT_FLOAT) {
        memcpy(to, &(float){(float)value}, s->size);
    } else if (format == WG_FORMAT_DOUBLE) {
        memcpy(to, &value, s->size);
    } else {
        memcpy(to, &(int64_t){(int64_t)value}, s->size);
    }
}

// Packed, padded, transposed or reversed, in a block with no byte to spare at its end.
static void lay_out(test_random *random, scene *s) {
    wg_source *source = &s->source;
    ptrdiff_t size = (ptrdiff_t)s->size, width = source->width, height = source->height;
    ptrdiff_t across = size + (random_chance(random, 0.3) ? random_int(random, 1, 2) : 0);
    ptrdiff_t down = across * width + random_int(random, 0, 5);
    if (random_chance(random, 0.1)) down = across, across = down * height;
    ptrdiff_t extent = across * (width - 1) + down * (height - 1) + size;
    ptrdiff_t first = random_int(random, 0, 3);
    s->memory = calloc((size_t)(first + extent * source->layer_count), 1);
    if (random_chance(random, 0.15)) first += across * (width - 1), across = -across;
    if (random_chance(random, 0.15)) first += down * (height - 1), down = -down;
    source->data = s->memory + first;
    source->column_stride = across;
    source->row_stride = down;
    source->layer_stride = extent;
}

static void fill_source(test_random *random, scene *s) {
    const wg_source *source = &s->source;
    bool ruled = s->wall || s->floor;
    int most = s->pixels || ruled || source->meaning != WG_MEANING_CODES ? SHADES - 1 : 1;
    int ground = random_int(random, 0, most);
    double mixing = 0.7 / s->options.step / s->options.step / source->layer_count;
    uint8_t *shade = s->shades;
    for (int32_t layer = 0; layer < source->layer_count; layer++) {
        for (int32_t y = 0; y < source->height; y++) {
            for (int32_t x = 0; x < source->width; x++, shade++) {
                *shade =
                    (uint8_t)(random_chance(random, mixing) ? random_int(random, 0, most) : ground);
                write_element(s, *shade,
                              (uint8_t *)source->data +
                                  (layer * source->layer_stride + y * source->row_stride +
                                   x * source->column_stride));
            }
        }
    }
}

static const char *choose_rule(test_random *random, const scene *s, unsigned *set, char *text) {
    if (!random_chance(random, 0.4)) return NULL;
    *set = (unsigned)random_int(random, 1, (1 << SHADES) - 1);
    *set &= (unsigned)random_bits(random) | (*set & (0 - *set));
    char *at = text;
    for (int shade = 0; shade < SHADES; shade++) {
        if (!(*set >> shade & 1)) continue;
        if (at != text) at += sprintf(at, "%s", random_chance(random, 0.5) ? "|" : ", ");
        const uint8_t *color = s->colors[shade];
        if (!s->pixels)
            at += sprintf(at, "%g", s->values[shade]);
        else if (shade == 0 && has_alpha(s->source.format))
            at += sprintf(at, "Transparent");
        else if (s->options.bgr)
            at += sprintf(at, "#%02x%02x%02x-ffff0c", color[2], color[1], color[0] + 12);
        else
            at += sprintf(at, "0x%02X%02X%02X", color[0], color[1], color[2]);
    }
    return text;
}

static void choose_options(test_random *random, scene *s) {
    static const int32_t steps[] = {1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 19, 28, 29, 56, 57, 2049};
    static const double weights[] = {0.25, 1, 3, 10000};
    wg_grid_options *options = &s->options;
    wg_grid_options_defaults(options, sizeof *options);
    options->bgr = random_chance(random, 0.3);
    options->wall = choose_rule(random, s, &s->wall, s->texts[0]);
    options->floor = choose_rule(random, s, &s->floor, s->texts[1]);
    options->fog = choose_rule(random, s, &s->fog, s->texts[2]);
    options->terrain = s->terrain_rules;
    for (size_t i = 0; i < TERRAINS; i++, options->terrain_count++) {
        s->terrain_rules[i].weight = RANDOM_ITEM(random, weights);
        s->terrain_rules[i].rule = choose_rule(random, s, &s->terrain[i], s->texts[3 + i]);
        if (!s->terrain_rules[i].rule) break;
    }
    options->step = RANDOM_ITEM(random, steps);
    options->sample = random_chance(random, 0.3) ? WG_SAMPLE_CORNER : WG_SAMPLE_ANY;
    if (random_chance(random, 0.5)) options->threshold = 50;

    const wg_source *source = &s->source;
    s->part = (wg_box){0, 0, source->width - 1, source->height - 1};
    if (random_chance(random, 0.3)) {
        s->part.x0 = random_int(random, 0, s->part.x1 / 2);
        s->part.x1 = random_int(random, s->part.x0, s->part.x1);
        s->part.y0 = random_int(random, 0, s->part.y1 / 2);
        s->part.y1 = random_int(random, s->part.y0, s->part.y1);
        s->rect = (wg_rect){source->left + s->part.x1 + 0.5, source->top + s->part.y0,
                            source->left + s->part.x0, source->top + s->part.y1 + 0.25};
        options->rect = &s->rect;
    }
    if (random_chance(random, 0.25)) {
        s->circle.x = source->left + random_real(random, -5, source->width + 5);
        s->circle.y = source->top + random_real(random, -5, source->height + 5);
        s->circle.radius = random_int(random, 0, source->width + 10) / 2.0;
        options->circle = &s->circle;
    }
}

static void make_scene(test_random *random, scene *s, bool pixels) {
    static const wg_meaning meanings[] = {WG_MEANING_CODES, WG_MEANING_WALLS, WG_MEANING_WALKABLE,
                                          WG_MEANING_WEIGHTS, WG_MEANING_OCCUPANCY};
    memset(s, 0, sizeof *s);
    wg_source *source = &s->source;
    int format = pixels ? random_int(random, WG_FORMAT_GREY, WG_FORMAT_BGRX)
                        : random_int(random, WG_FORMAT_UINT8, WG_FORMAT_DOUBLE);
    bool wide = random_chance(random, 0.1);
    int32_t width = wide ? random_int(random, 2040, 4300) : random_side(random, 200);
    wg_source_defaults(source, sizeof *source, NULL, (wg_format)format, width,
                       random_int(random, 1, wide ? 4 : 24));
    s->pixels = pixels;
    s->size = (size_t)source->column_stride;
    if (!pixels) source->meaning = RANDOM_ITEM(random, meanings);
    if (!pixels && random_chance(random, 0.2)) source->layer_count = random_int(random, 2, LAYERS);
    if (random_chance(random, 0.3)) source->left = random_int(random, -99, 99);
    if (random_chance(random, 0.3)) source->top = random_int(random, -99, 99);
    s->shades = calloc((size_t)source->width * (size_t)source->height, LAYERS);
    choose_shades(random, s);
    lay_out(random, s);
    choose_options(random, s);
}

static outcome judge_shade(const scene *s, int shade) {
    const outcome open = {WG_CELL_OPEN, 1}, wall = {WG_CELL_WALL, 1}, fog = {WG_CELL_UNKNOWN, 1};
    unsigned bit = 1U << shade;
    double value = s->values[shade];
    wg_meaning meaning = s->source.meaning;
    if (s->fog & bit) return fog;
    for (int i = 0; i < TERRAINS; i++)
        if (s->terrain[i] & bit) return (outcome){WG_CELL_OPEN, s->terrain_rules[i].weight};
    if (s->wall & bit) return wall;
    if (meaning == WG_MEANING_OCCUPANCY && value == -1 && !(s->floor & bit)) return fog;
    if (s->floor && !(s->floor & bit)) return wall;
    if (meaning == WG_MEANING_WEIGHTS && value > 0 && value < INFINITY)
        return (outcome){WG_CELL_OPEN, (float)value};
    if (meaning == WG_MEANING_WEIGHTS && !s->floor) return wall;
    if (s->wall || s->floor) return open;
    if (s->pixels) {
        const uint8_t *color = s->colors[shade];
        bool opaque = !has_alpha(s->source.format) || color[3] >= 128;
        return opaque && color[0] + color[1] + color[2] < 384 ? wall : open;
    }
    if (meaning == WG_MEANING_OCCUPANCY) return value >= s->options.threshold ? wall : open;
    return (value != 0) == (meaning == WG_MEANING_WALKABLE) ? open : wall;
}

static outcome judge_block(const scene *s, wg_box block) {
    const wg_source *source = &s->source;
    if (s->options.circle) {
        double dx = source->left + (block.x0 + block.x1) / 2.0 - floor(s->circle.x);
        double dy = source->top + (block.y0 + block.y1) / 2.0 - floor(s->circle.y);
        if (dx * dx + dy * dy > s->circle.radius * s->circle.radius)
            return (outcome){WG_CELL_OUTSIDE, 1};
    }
    if (s->options.sample == WG_SAMPLE_CORNER) block.x1 = block.x0, block.y1 = block.y0;
    bool unknown = false;
    double greatest = 0;
    for (int32_t y = block.y0; y <= block.y1; y++) {
        for (int32_t x = block.x0; x <= block.x1; x++) {
            double given = 0;
            for (int32_t layer = 0; layer < source->layer_count; layer++) {
                outcome one =
                    judge_shade(s, s->shades[(layer * source->height + y) * source->width + x]);
                if (one.cell == WG_CELL_WALL) return one;
                unknown |= one.cell == WG_CELL_UNKNOWN;
                if (one.weight != 1) given = fmax(given, one.weight);
            }
            greatest = fmax(greatest, given > 0 ? given : 1);
        }
    }
    return unknown ? (outcome){WG_CELL_UNKNOWN, 1} : (outcome){WG_CELL_OPEN, greatest};
}

static void check_grid(const scene *s, const wg_grid *grid, int seed) {
    int32_t step = s->options.step;
    assert_int_equal(wg_grid_width(grid), (s->part.x1 - s->part.x0) / step + 1);
    assert_int_equal(wg_grid_height(grid), (s->part.y1 - s->part.y0) / step + 1);
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            int32_t left = s->part.x0 + x * step, top = s->part.y0 + y * step;
            outcome got,
                want = judge_block(s, (wg_box){left, top, wg_min(left + step - 1, s->part.x1),
                                               wg_min(top + step - 1, s->part.y1)});
            got.cell = wg_grid_get(grid, (wg_point){s->source.left + left, s->source.top + top},
                                   &got.weight);
            if (got.cell != want.cell || got.weight != want.weight)
                fail_msg("seed %d, cell %d,%d: %s %g, not %s %g", seed, x, y,
                         wg_cell_name(got.cell), got.weight, wg_cell_name(want.cell), want.weight);
            char text[40];
            if (x == y && want.cell != WG_CELL_OUTSIDE)
                assert_int_equal(
                    wg_source_describe(&s->source, grid, (wg_xy){x, y}, text, sizeof text),
                    want.cell != WG_CELL_OPEN);
        }
        assert_int_equal(wg_bits_row(&grid->open, y)[grid->width / 64] >> grid->width % 64, 0);
        if (grid->unknown.words)
            assert_int_equal(wg_bits_row(&grid->unknown, y)[grid->width / 64] >> grid->width % 64,
                             0);
    }
}

static void run_scenes(bool pixels) {
    for (int seed = 0; seed < 1200; seed++) {
        test_random random = {(uint64_t)seed};
        scene s;
        wg_grid *grid;
        wg_error error;
        make_scene(&random, &s, pixels);
        fill_source(&random, &s);
        if (wg_grid_create(&s.source, &s.options, &grid, &error) != WG_OK)
            fail_msg("seed %d: %s", seed, error.message);
        check_grid(&s, grid, seed);

        // A new frame, laid out in another way, replaces all that edits have left.
        wg_rect everything = {-1e4, -1e4, 1e4, 1e4};
        if (seed % 3 == 0) wg_grid_set_rect(grid, everything, WG_CELL_UNKNOWN, 1, NULL);
        if (seed % 3 == 1) wg_grid_set_rect(grid, everything, WG_CELL_OPEN, 5, NULL);
        free(s.memory);
        lay_out(&random, &s);
        fill_source(&random, &s);
        assert_int_equal(wg_grid_load(grid, &s.source, &error), WG_OK);
        check_grid(&s, grid, seed);
        wg_grid_destroy(grid);
        free(s.memory);
        free(s.shades);
    }
}

static void pixels_follow_the_rules(void **state) {
    (void)state;
    run_scenes(true);
}

static void values_follow_the_rules(void **state) {
    (void)state;
    run_scenes(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_follow_the_rules),
        cmocka_unit_test(values_follow_the_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
