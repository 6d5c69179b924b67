// The largest map, and how time and memory grow with the number of cells.
#define _POSIX_C_SOURCE 200809L
#include <malloc.h>
#include <sys/resource.h>

#include "astar.h"
#include "measure.h"
#include "rooms.h"

enum { LARGEST = 16384, SMALL = 512, SHORT_ROUTES = 2000, SHORT_SPAN = 48, CLEARANCE = 3 };

// The small map is the middle of the large one, and both are asked the same routes, well inside it.
static void measure_short_routes(finder *large, int repeats) {
    const int32_t offset = LARGEST / 2, border = 2 * ROOM + SHORT_SPAN;
    float *weights = allocate(SMALL * SMALL, sizeof *weights);
    for (int32_t i = 0; i < SMALL * SMALL; i++)
        weights[i] = !rooms_wall(offset + i % SMALL, offset + i / SMALL);
    wg_source source;
    wg_source_defaults(&source, sizeof source, weights, WG_FORMAT_FLOAT, SMALL, SMALL);
    source.meaning = WG_MEANING_WALKABLE;
    source.left = source.top = offset;
    wg_grid *grid;
    must(wg_grid_create(&source, NULL, &grid, &last_error));
    finder small = finder_open(grid, NULL);
    astar *plain = astar_create(weights, SMALL, SMALL);

    wg_query *trips = allocate(SHORT_ROUTES, sizeof *trips);
    uint32_t seed = 6;
    for (int count = 0; count < SHORT_ROUTES;) {
        int32_t x = border + random_below(&seed, SMALL - 2 * border);
        int32_t y = border + random_below(&seed, SMALL - 2 * border);
        int32_t to_x = x - SHORT_SPAN + random_below(&seed, 2 * SHORT_SPAN);
        int32_t to_y = y - SHORT_SPAN + random_below(&seed, 2 * SHORT_SPAN);
        if (weights[y * SMALL + x] == 0 || weights[to_y * SMALL + to_x] == 0) continue;
        double cost = astar_cost(plain, (wg_point){x, y}, (wg_point){to_x, to_y});
        trips[count++] =
            (wg_query){{offset + x, offset + y}, {offset + to_x, offset + to_y}, cost, 0};
    }

    finder *sides[2] = {large, &small};
    double best[2] = {INFINITY, INFINITY};
    for (int turn = 0; turn < 10 * repeats; turn++) {
        double began = now_us();
        for (const wg_query *trip = trips; trip < trips + SHORT_ROUTES; trip++)
            expect_cost(finder_cost(sides[turn % 2], trip->start, trip->goal), trip->cost,
                        trip->cost * 1e-5, "a short route");
        keep_best(&best[turn % 2], began);
    }
    print_row("a short route on 16384x16384 rooms", "the same on 512x512", best[0] / SHORT_ROUTES,
              best[1] / SHORT_ROUTES, "slower<=2");
    free(trips);
    astar_destroy(plain);
    finder_close(&small);
    free(weights);
}

// Runs first, since it reads the peak resident memory of the whole process.
static void measure_largest(int repeats) {
    finder ours = finder_open(rooms_grid(LARGEST), NULL);
    double cost = finder_cost(&ours, (wg_point){0, 0}, (wg_point){LARGEST - 2, LARGEST - 2});
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    expect_cost(cost, rooms_corner_cost(LARGEST, LARGEST), cost * 1e-5, "the largest map");
    print_row("peak memory, corner to corner on 16384x16384 rooms", "a byte a cell",
              (double)usage.ru_maxrss * 1024, (double)LARGEST * LARGEST, "larger<=1");
    measure_short_routes(&ours, repeats);
    finder_close(&ours);
}

// One piece of work on a map of one size. The library's memory is counted by its allocator.
typedef struct trial {
    int32_t width, height;
    uint8_t *walls;
    wg_allocator allocator;
    wg_grid_options rules;
    size_t held, held_before, peak;
    double began, best_us, bytes;
} trial;

static void *resize_counted(void *user, void *block, size_t old_size, size_t new_size) {
    trial *run = user;
    run->held += new_size - old_size;
    if (run->held > run->peak) run->peak = run->held;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

// Left alone, glibc would recycle the small map's blocks and map the large one's afresh, so that
// only one side paid for page faults. With free memory given back, both do.
static void start(trial *run) {
    malloc_trim(0);
    run->held_before = run->peak = run->held;
    run->began = now_us();
}

static void stop(trial *run) {
    keep_best(&run->best_us, run->began);
    run->bytes = (double)(run->peak - run->held_before);
}

static wg_grid *trial_grid(const trial *run) {
    return grid_from(run->walls, WG_FORMAT_UINT8, run->width, run->height, &run->rules);
}

static void expect_walls(const trial *run, const wg_grid *grid, bool (*wall)(int32_t, int32_t)) {
    for (int32_t y = 0; y < run->height; y++)
        for (int32_t x = 0; x < run->width; x++)
            expect((wg_grid_get(grid, (wg_point){x, y}, NULL) == WG_CELL_WALL) == wall(x, y),
                   "wrong answer: a cell differs from the generated map");
}

static void try_loading(trial *run) {
    size_t line = (size_t)run->width + 1;
    char *text = allocate((size_t)run->height + 1, line);
    size_t size = (size_t)snprintf(text, line, "type octile\nheight %d\nwidth %d\nmap\n",
                                   run->height, run->width);
    for (int32_t i = 0; i < run->width * run->height; i++) {
        text[size++] = run->walls[i] ? '@' : '.';
        if ((i + 1) % run->width == 0) text[size++] = '\n';
    }
    wg_file_options options;
    wg_file_options_defaults(&options, sizeof options);
    options.allocator = &run->allocator;
    wg_file *file;
    wg_grid *grid;
    start(run);
    must(wg_file_decode(text, size, NULL, &options, &file, &last_error));
    must(wg_grid_create(wg_file_source(file), &run->rules, &grid, &last_error));
    stop(run);
    expect_walls(run, grid, rooms_wall);
    wg_grid_destroy(grid);
    wg_file_destroy(file);
    free(text);
}

static bool roomy(const trial *run, int32_t x, int32_t y) {
    for (int32_t dy = -CLEARANCE; dy <= CLEARANCE; dy++)
        for (int32_t dx = -CLEARANCE; dx <= CLEARANCE; dx++) {
            if (x + dx < 0 || y + dy < 0 || x + dx >= run->width || y + dy >= run->height) continue;
            if (run->walls[(y + dy) * run->width + x + dx] &&
                hypot(fmax(abs(dx) - 0.5, 0), fmax(abs(dy) - 0.5, 0)) < CLEARANCE)
                return false;
        }
    return true;
}

static void try_clearance(trial *run) {
    wg_grid *grid = trial_grid(run);
    wg_view_options moves;
    wg_view_options_defaults(&moves, sizeof moves);
    moves.clearance = CLEARANCE;
    wg_view *view;
    start(run);
    must(wg_view_open(grid, &moves, &view, &last_error));
    stop(run);
    uint8_t *cells = allocate((size_t)run->width, 1);
    for (int32_t y = 0; y < run->height; y += 31) {
        wg_view_row(view, y, cells);
        for (int32_t x = 0; x < run->width; x++)
            expect((cells[x] == WG_CELL_OPEN) == roomy(run, x, y), "wrong answer: the margin");
    }
    free(cells);
    wg_view_close(view);
    wg_grid_destroy(grid);
}

static bool block_wall(int32_t x, int32_t y) {
    return mix((uint32_t)(y / 8 * 4096 + x / 8)) % 3 == 0;
}

// 8x8 blocks, each with a speck or a hole in its middle, which the clean-up takes away.
static void try_clean_up(trial *run) {
    uint8_t *dirty = allocate((size_t)run->width, (size_t)run->height);
    for (int32_t y = 0; y < run->height; y++)
        for (int32_t x = 0; x < run->width; x++)
            dirty[y * run->width + x] = block_wall(x, y) != (x % 8 == 3 && y % 8 == 3);
    wg_grid_options rules = run->rules;
    rules.despeckle = 4;
    rules.min_wall = 3;
    rules.close_gaps = 1;
    start(run);
    wg_grid *grid = grid_from(dirty, WG_FORMAT_UINT8, run->width, run->height, &rules);
    stop(run);
    expect_walls(run, grid, block_wall);
    wg_grid_destroy(grid);
    free(dirty);
}

// The goal is open but walled in, so the nearest reachable cell is two away from it.
static void try_nearest(trial *run) {
    wg_grid *grid = trial_grid(run);
    wg_point goal = {run->width - 20, run->height - 20};
    must(wg_grid_set_disc(grid, (wg_disc){goal.x, goal.y, 1.5}, WG_CELL_WALL, 1, &last_error));
    must(wg_grid_set(grid, goal, WG_CELL_OPEN, 1, &last_error));
    finder ours = finder_open(grid, NULL);
    ours.options.nearest = true;
    start(run);
    finder_cost(&ours, (wg_point){0, 0}, goal);
    stop(run);
    expect(ours.route->status == WG_PARTIAL, "wrong answer: a cut-off goal gave no partial route");
    wg_point end = ours.route->points[ours.route->point_count - 1];
    expect_cost(hypot(end.x - goal.x, end.y - goal.y), 2, 0, "the nearest cell's distance");
    finder_close(&ours);
}

static void try_field(trial *run) {
    finder ours = finder_open(trial_grid(run), NULL);
    start(run);
    wg_field *field = wg_field_create(ours.grid);
    expect(field != NULL, "out of memory");
    must(wg_field_fill(field, ours.search, ours.view, &(wg_point){0, 0}, 1, NULL, &last_error));
    stop(run);
    double cost = wg_field_cost(field, (wg_point){run->width - 2, run->height - 2});
    expect_cost(cost, rooms_corner_cost(run->width, run->height), cost * 1e-5, "a large field");
    wg_field_destroy(field);
    finder_close(&ours);
}

static void trial_open(trial *run, int32_t width, int32_t height) {
    *run = (trial){.width = width, .height = height, .allocator = {resize_counted, run}};
    run->walls = allocate((size_t)width, (size_t)height);
    for (int32_t i = 0; i < width * height; i++) run->walls[i] = rooms_wall(i % width, i / width);
    wg_grid_options_defaults(&run->rules, sizeof run->rules);
    run->rules.allocator = &run->allocator;
}

static void measure_growth(int repeats) {
    static const struct {
        const char *name;
        void (*attempt)(trial *run);
    } works[] = {{"loading", try_loading},
                 {"clearance", try_clearance},
                 {"clean-up", try_clean_up},
                 {"--nearest", try_nearest},
                 {"a field", try_field}};
    trial small, large;
    trial_open(&small, 1280, 1024);
    trial_open(&large, 4096, 3200);
    for (size_t i = 0; i < sizeof works / sizeof *works; i++) {
        small.best_us = large.best_us = INFINITY;
        for (int repeat = 0; repeat < repeats; repeat++) {
            works[i].attempt(&small);
            works[i].attempt(&large);
        }
        char work[64];
        snprintf(work, sizeof work, "%s at 13 million cells: time", works[i].name);
        print_row(work, "a tenth of the cells", large.best_us, small.best_us, "slower<=15");
        snprintf(work, sizeof work, "%s at 13 million cells: memory", works[i].name);
        print_row(work, "a tenth of the cells", large.bytes, small.bytes, "larger<=15");
    }
    free(small.walls);
    free(large.walls);
}

void measure_scale(int repeats) {
    measure_largest(repeats);
    measure_growth(repeats);
}
