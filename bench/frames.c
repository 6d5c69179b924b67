// From screen frames to bits and to waypoints. The frames are generated minimaps: dark rocks and
// fences on light ground, with noise in every channel.
#include "measure.h"
#include "peers.h"

#define WALL_RULE "202020-202020"
enum { DARKEST = 0x40, CLEARANCE = 3, ROUTED_FRAMES = 8 };
enum { COLD_FRAMES = 48 }; // 400 MB at 1920x1080: by its next turn a frame has left every cache

typedef struct film {
    int32_t width, height, count;
    size_t frame_bytes;
    uint8_t *pixels;
} film;

static uint8_t *frame_at(const film *frames, int32_t number) {
    return frames->pixels + (size_t)number * frames->frame_bytes;
}

static void paint(uint8_t *pixel, uint32_t base, uint32_t noise) {
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)(base + (noise >> 8 * channel & 0x3f));
    pixel[3] = 255;
}

static void paint_obstacle(const film *frames, uint8_t *pixels, uint32_t *seed) {
    int32_t unit = 4 + frames->height / 40, kind = random_below(seed, 4);
    int32_t rx = kind == 0 ? 3 * unit : kind == 1 ? 2 : 2 + random_below(seed, unit);
    int32_t ry = kind == 1 ? 3 * unit : kind == 0 ? 2 : 2 + random_below(seed, unit);
    int32_t cx = random_below(seed, frames->width), cy = random_below(seed, frames->height);
    for (int32_t y = cy - ry; y <= cy + ry; y++)
        for (int32_t x = cx - rx; x <= cx + rx; x++) {
            if (x < 0 || y < 0 || x >= frames->width || y >= frames->height) continue;
            if (kind < 2 || hypot((double)(x - cx) / rx, (double)(y - cy) / ry) <= 1)
                paint(pixels + 4 * (y * frames->width + x), 0, mix((*seed)++));
        }
}

static film film_create(int32_t width, int32_t height, int32_t count) {
    film frames = {width, height, count, 4 * (size_t)width * (size_t)height, NULL};
    frames.pixels = allocate((size_t)count, frames.frame_bytes);
    uint32_t seed = 3;
    int32_t unit = 4 + height / 40;
    for (int32_t number = 0; number < count; number++) {
        uint8_t *pixels = frame_at(&frames, number);
        for (size_t at = 0; at < frames.frame_bytes; at += 4) paint(pixels + at, 0x90, mix(seed++));
        for (int32_t i = 0; i < width * height / (14 * unit * unit); i++)
            paint_obstacle(&frames, pixels, &seed);
    }
    return frames;
}

static wg_grid *film_grid(const film *frames) {
    wg_grid_options rules;
    wg_grid_options_defaults(&rules, sizeof rules);
    rules.wall = WALL_RULE;
    return grid_from(frames->pixels, WG_FORMAT_BGRA, frames->width, frames->height, &rules);
}

static void load_frame(wg_grid *grid, const film *frames, int32_t number) {
    wg_source source;
    wg_source_defaults(&source, sizeof source, frame_at(frames, number), WG_FORMAT_BGRA,
                       frames->width, frames->height);
    must(wg_grid_load(grid, &source, &last_error));
}

// Touches every byte with the widest loads that the CPU has, and does next to nothing with them.
#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
static uint64_t
read_plainly(const uint8_t *bytes, size_t size) {
    uint64_t __attribute__((vector_size(32))) low, high, even = {0}, odd = {0};
    for (size_t at = 0; at + 64 <= size; at += 64) {
        memcpy(&low, bytes + at, 32);
        memcpy(&high, bytes + at + 32, 32);
        even += low, odd += high;
    }
    even += odd;
    return even[0] + even[1] + even[2] + even[3];
}

void measure_pixels(int repeats) {
    film frames = film_create(1920, 1080, COLD_FRAMES);
    wg_grid *grid = film_grid(&frames);
    peer_frame *peer = peer_frame_create(frames.width, frames.height, DARKEST, CLEARANCE);
    double ours = INFINITY, reading = INFINITY, opencv = INFINITY;
    volatile uint64_t sink = 0;
    for (int repeat = 0; repeat < 3 * repeats; repeat++) {
        double began = now_us();
        for (int32_t i = 0; i < COLD_FRAMES; i++) load_frame(grid, &frames, i);
        keep_best(&ours, began);
        began = now_us();
        for (int32_t i = 0; i < COLD_FRAMES; i++)
            sink += read_plainly(frame_at(&frames, i), frames.frame_bytes);
        keep_best(&reading, began);
        began = now_us();
        for (int32_t i = 0; i < COLD_FRAMES; i++) peer_frame_match(peer, frame_at(&frames, i));
        keep_best(&opencv, began);
    }

    for (int32_t i = 0; i < COLD_FRAMES; i++) {
        load_frame(grid, &frames, i);
        const uint8_t *mask = peer_frame_match(peer, frame_at(&frames, i));
        for (int32_t y = 0; y < frames.height; y++)
            for (int32_t x = 0; x < frames.width; x++)
                expect((wg_grid_get(grid, (wg_point){x, y}, NULL) == WG_CELL_OPEN) == !*mask++,
                       "wrong answer: the walls differ from OpenCV's");
    }
    const char *work = "a 1920x1080 BGRA frame to bits, out of cache";
    print_row(work, "a plain read", ours / COLD_FRAMES, reading / COLD_FRAMES, "slower<=1.5");
    print_row(work, "OpenCV inRange", ours / COLD_FRAMES, opencv / COLD_FRAMES, "faster>=7");
    peer_frame_destroy(peer);
    wg_grid_destroy(grid);
    free(frames.pixels);
}

// Two random cells that a route joins. Neither is in the margin, which the peers cannot leave.
static wg_query pick_trip(finder *ours, const film *frames, uint32_t *seed) {
    for (;;) {
        wg_point ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i].x = random_below(seed, frames->width);
            ends[i].y = random_below(seed, frames->height);
        }
        double cost = finder_cost(ours, ends[0], ends[1]);
        if (isfinite(cost) && !ours->route->notes) return (wg_query){ends[0], ends[1], cost, 0};
    }
}

static void measure_frame_size(int32_t width, int32_t height, int32_t count, int repeats) {
    film frames = film_create(width, height, count);
    wg_view_options moves;
    wg_view_options_defaults(&moves, sizeof moves);
    moves.diagonal = WG_DIAGONAL_ALWAYS;
    moves.clearance = CLEARANCE;
    finder ours = finder_open(film_grid(&frames), &moves);
    ours.options.points = WG_POINTS_SMOOTH;
    peer_frame *peer = peer_frame_create(width, height, DARKEST, CLEARANCE);
    wg_query *trips = allocate((size_t)count, sizeof *trips);
    uint32_t seed = 4;
    for (int32_t i = 0; i < count; i++) {
        load_frame(ours.grid, &frames, i);
        trips[i] = pick_trip(&ours, &frames, &seed);
    }

    double our_us = INFINITY, their_us = INFINITY;
    for (int repeat = 0; repeat < repeats; repeat++) {
        double began = now_us();
        for (int32_t i = 0; i < count; i++) {
            load_frame(ours.grid, &frames, i);
            expect_cost(finder_cost(&ours, trips[i].start, trips[i].goal), trips[i].cost, 0,
                        "a frame loaded again");
        }
        keep_best(&our_us, began);
        began = now_us();
        for (int32_t i = 0; i < count; i++) {
            double cost =
                peer_frame_route(peer, frame_at(&frames, i), trips[i].start, trips[i].goal);
            expect_cost(trips[i].cost, cost, cost * 1e-5, "a frame's route, against libtcod's,");
        }
        keep_best(&their_us, began);
    }
    char work[64];
    snprintf(work, sizeof work, "a new %dx%d frame to smooth waypoints, clearance 3", width,
             height);
    print_row(work, "inRange, dilate, libtcod A*", our_us / count, their_us / count, "faster>=10");
    free(trips);
    peer_frame_destroy(peer);
    finder_close(&ours);
    free(frames.pixels);
}

void measure_frames(int repeats) {
    measure_frame_size(256, 256, 16 * ROUTED_FRAMES, repeats);
    measure_frame_size(1920, 1080, ROUTED_FRAMES, repeats);
}
