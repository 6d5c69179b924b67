// Fails each allocation in turn, all the way from a file to a drawing. The call that meets the
// failure must say so and change nothing: repeated, it leads to the same results as an easy run.
#include "index/prepared.h"
#include "support/check.h"
#include "support/ledger.h"
#include "waygrid/io.h"

enum { width = 40, height = 28 };

typedef struct journey {
    test_ledger ledger;
    wg_allocator allocator;
    wg_error error;
    size_t failures;
    uint64_t digest; // of every result
    wg_options *options;
    wg_file *file;
    wg_grid *grid;
    wg_view *view;
    wg_search *search;
    wg_route *route;
    wg_field *field;
} journey;

static bool must_repeat(journey *j, wg_status status, const char *call) {
    if (status >= 0) return false;
    CHECK(status == WG_ERROR_MEMORY && j->error.status == status && !j->failures++ &&
              j->ledger.refuse_at && j->ledger.requests >= j->ledger.refuse_at,
          "allocation %zu: %s: %s", j->ledger.refuse_at, call, j->error.message);
    return true;
}

static wg_status created(journey *j, const void *object) {
    j->error.status = object ? WG_OK : WG_ERROR_MEMORY;
    return j->error.status;
}

#define INSIST(j, call)                                                                            \
    while (must_repeat(j, call, #call)) continue

static void note(journey *j, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        j->digest = j->digest * 1099511628211U + ((const uint8_t *)bytes)[i];
}

// Words of NAME=VALUE or NAME.
static void set_options(journey *j, const char *words) {
    wg_options_reset(j->options);
    for (size_t size; (size = strcspn(words, " ")); words += size + (words[size] == ' ')) {
        char name[64] = "";
        memcpy(name, words, size);
        char *value = strchr(name, '=');
        if (value) *value++ = '\0';
        const wg_option *option = wg_option_find(name, UINT32_MAX, &j->error);
        CHECK(option, "%s", j->error.message);
        INSIST(j, wg_options_set_text(j->options, option, value, &j->error));
    }
}

// Scattered walls and a shut room, with a band of grey and one of fog.
static void load_picture(journey *j) {
    static const char header[] = "P5 40 28 255\n";
    uint8_t bytes[sizeof header - 1 + width * height], *pixel = bytes + sizeof header - 1;
    memcpy(bytes, header, sizeof header - 1);
    test_random random = {5};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, pixel++) {
            *pixel = x / 4 == 4 ? 200 : 255;
            if (y / 3 == 4 && x < 9) *pixel = 150;
            if (random_chance(&random, 0.03) && y > 3) *pixel = 0;
            if ((x == 32 && y >= 20) || (y == 20 && x >= 32) || (x == 12 && y < 16)) *pixel = 0;
        }
    }
    wg_file_options options;
    wg_file_options_defaults(&options, sizeof options);
    options.allocator = &j->allocator;
    INSIST(j, wg_file_decode(bytes, sizeof bytes, NULL, &options, &j->file, &j->error));
}

static wg_status find_in_slices(journey *j, wg_point start, const wg_point *goals, size_t count) {
    wg_status status = wg_search_begin(j->search, j->view, start, goals, count,
                                       wg_options_route(j->options), &j->error);
    while (status == WG_OK || status == WG_IN_PROGRESS)
        status = wg_search_step(j->search, 40, j->route, &j->error);
    return status;
}

static void note_route(journey *j) {
    note(j, &j->route->status, sizeof j->route->status);
    note(j, &j->route->cost, sizeof j->route->cost);
    note(j, j->route->points, j->route->point_count * sizeof *j->route->points);
}

// The first goal is in the shut room, and the last start is on a wall.
static void ask_routes(journey *j, const wg_index *index) {
    static const char *const queries[] = {
        "points=turns",
        "nearest points=smooth",
        "within=3 max-cost=500 engine=astar",
        "avoid=20,10,2 avoid=24,18,3,5 nearest",
        "snap=3 points=smooth",
    };
    const wg_point goals[] = {{36, 24}, {36, 2}, {28, 24}};
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        set_options(j, queries[i]);
        wg_options_route(j->options)->index = index;
        const wg_point start = {i == 4 ? 12 : 11, 2};
        INSIST(j, wg_search_find(j->search, j->view, start, goals + !i, i % 2 || !i ? 1 : 3,
                                 wg_options_route(j->options), j->route, &j->error));
        note_route(j);
    }
    INSIST(j, find_in_slices(j, (wg_point){2, 2}, goals, 3));
    note_route(j);
}

static void fill_and_draw(journey *j) {
    set_options(j, "snap=2 avoid=20,10,2");
    const wg_point sources[] = {{12, 2}, {28, 24}};
    INSIST(j, wg_field_fill(j->field, j->search, j->view, sources, 2, wg_options_field(j->options),
                            &j->error));
    wg_draw_options options;
    wg_draw_options_defaults(&options, sizeof options);
    options.allocator = &j->allocator;
    options.source = wg_file_source(j->file);
    options.field = j->field;
    options.route = j->route;
    options.scale = 1;
    wg_picture *picture;
    INSIST(j, wg_draw(j->view, &options, &picture, &j->error));
    note(j, picture->pixels, 4 * (size_t)picture->width * (size_t)picture->height);
    wg_picture_destroy(picture);
}

static void use_index(journey *j, wg_index_structure structure) {
    static uint8_t bytes[1 << 18];
    wg_index *index;
    INSIST(j, wg_index_build_up_to(j->view, NULL, structure, &index, &j->error));
    assert_int_equal(index->structure, structure);
    size_t size = wg_index_encode(index, bytes, sizeof bytes);
    assert_true(size <= sizeof bytes);
    wg_index_destroy(index);
    INSIST(j, wg_index_decode(j->view, bytes, size, &index, &j->error));
    note(j, bytes, size);
    ask_routes(j, index);
    wg_index_destroy(index);
}

static void edit_grid(journey *j) {
    wg_grid *frame;
    set_options(j, "fog=969696 terrain=c8c8c8=2 rect=4,4,20,14");
    const wg_source *source = wg_file_source(j->file);
    INSIST(j, wg_grid_create(source, wg_options_grid(j->options), &frame, &j->error));
    INSIST(j, wg_grid_load(j->grid, source, &j->error));
    INSIST(j, wg_grid_set(j->grid, (wg_point){20, 20}, WG_CELL_UNKNOWN, 1, &j->error));
    INSIST(j, wg_grid_set_disc(j->grid, (wg_disc){24, 8, 2}, WG_CELL_WALL, 1, &j->error));
    INSIST(j, wg_grid_set_rect(j->grid, (wg_rect){2, 18, 9, 22}, WG_CELL_OPEN, 0.5, &j->error));
    INSIST(j, wg_grid_paste(j->grid, frame, (wg_point){3, 6}, &j->error));
    wg_grid_destroy(frame);
}

static void travel(journey *j, const char *settings, wg_index_structure structure) {
    j->allocator = ledger_allocator(&j->ledger);
    INSIST(j, created(j, j->options = wg_options_create(&j->allocator)));
    load_picture(j);
    set_options(j, settings);
    const wg_source *source = wg_file_source(j->file);
    INSIST(j, wg_grid_create(source, wg_options_grid(j->options), &j->grid, &j->error));
    INSIST(j, wg_view_open(j->grid, wg_options_view(j->options), &j->view, &j->error));
    INSIST(j, created(j, j->search = wg_search_create(j->grid)));
    INSIST(j, created(j, j->route = wg_route_create(j->grid)));
    INSIST(j, created(j, j->field = wg_field_create(j->grid)));
    if (structure != WG_INDEX_EMPTY) {
        use_index(j, structure);
    } else {
        ask_routes(j, NULL);
        fill_and_draw(j);
        edit_grid(j);
        ask_routes(j, NULL);
        fill_and_draw(j);
    }
    wg_field_destroy(j->field);
    wg_route_destroy(j->route);
    wg_search_destroy(j->search);
    wg_view_close(j->view);
    wg_grid_destroy(j->grid);
    wg_file_destroy(j->file);
    wg_options_destroy(j->options);
    CHECK(!j->ledger.bytes, "allocation %zu: %zu bytes leak", j->ledger.refuse_at, j->ledger.bytes);
}

static void fail_each_allocation(const char *settings, wg_index_structure structure) {
    journey easy = {0};
    travel(&easy, settings, structure);
    size_t failures = 0;
    for (size_t refused = 1; refused <= easy.ledger.requests; refused++) {
        journey hard = {.ledger.refuse_at = refused};
        travel(&hard, settings, structure);
        CHECK(hard.digest == easy.digest, "allocation %zu: the results differ", refused);
        failures += hard.failures;
    }
    // A few allocations only save time or space, and may fail unseen.
    assert_true(failures > easy.ledger.requests * 3 / 4);
}

TEST(on_a_plain_grid) { fail_each_allocation("", WG_INDEX_EMPTY); }
TEST(with_clearance_and_clean_up) {
    fail_each_allocation("clearance=1 despeckle=1 close-gaps=1 open=5,5,2 block=6,24,1",
                         WG_INDEX_EMPTY);
}
TEST(with_terrain_and_fog) {
    fail_each_allocation("terrain=c8c8c8=3 fog=969696 unknown=open keep-away=2", WG_INDEX_EMPTY);
}
TEST(with_a_wide_unit_on_a_round_map) {
    fail_each_allocation("size=2 diagonal=never circle=20,14,22", WG_INDEX_EMPTY);
}
TEST(with_hub_labels) { fail_each_allocation("", WG_INDEX_LABELS); }
TEST(with_landmarks) { fail_each_allocation("diagonal=never", WG_INDEX_LANDMARKS); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_plain_grid),      cmocka_unit_test(with_clearance_and_clean_up),
        cmocka_unit_test(with_terrain_and_fog), cmocka_unit_test(with_a_wide_unit_on_a_round_map),
        cmocka_unit_test(with_hub_labels),      cmocka_unit_test(with_landmarks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
