// Routes over generated terrain, against the plain A* of astar.c.
#include "astar.h"
#include "measure.h"

enum { QUERIES = 40 };

typedef struct landscape {
    const char *name;
    int32_t side;
    float (*weight)(int32_t x, int32_t y);
} landscape;

static uint32_t hash_at(int32_t x, int32_t y) { return mix((uint32_t)(y * 65536 + x)); }

// Each region is the cells nearest to one site; there is a site in every square of this side.
static float region_weight(int32_t x, int32_t y, int32_t side) {
    static const float kinds[8] = {1, 1, 1, 1.5F, 2, 3, 5, 0};
    double least = INFINITY;
    uint32_t nearest = 0;
    for (int32_t row = y / side - 1; row <= y / side + 1; row++)
        for (int32_t column = x / side - 1; column <= x / side + 1; column++) {
            uint32_t site = hash_at(column + 1, row + 1);
            double dx = (column + (site & 255) / 256.0) * side - x;
            double dy = (row + (site >> 8 & 255) / 256.0) * side - y;
            if (dx * dx + dy * dy < least) least = dx * dx + dy * dy, nearest = site;
        }
    return kinds[nearest >> 29];
}

static float wide_regions(int32_t x, int32_t y) { return region_weight(x, y, 128); }
static float narrow_regions(int32_t x, int32_t y) { return region_weight(x, y, 48); }
static float whole_noise(int32_t x, int32_t y) { return (float)(1 + hash_at(x, y) % 9); }

static float walled_noise(int32_t x, int32_t y) {
    uint32_t hash = hash_at(x, y);
    return hash % 10 == 0 ? 0 : 0.5F + (float)(hash >> 16) / 65536 * 3.5F;
}

static void measure_landscape(const landscape *land, int repeats, double *our_us,
                              double *their_us) {
    int32_t side = land->side;
    float *weights = allocate((size_t)side * (size_t)side, sizeof *weights);
    for (int32_t i = 0; i < side * side; i++) weights[i] = land->weight(i % side, i / side);
    wg_grid_options rules;
    wg_grid_options_defaults(&rules, sizeof rules);
    rules.weights = true;
    finder ours = finder_open(grid_from(weights, WG_FORMAT_FLOAT, side, side, &rules), NULL);
    astar *plain = astar_create(weights, side, side);

    // Only joined ends are asked: a cut-off goal would be no contest.
    wg_query trips[QUERIES];
    uint32_t seed = 5;
    for (int count = 0; count < QUERIES;) {
        int32_t from = random_below(&seed, side * side), to = random_below(&seed, side * side);
        if (weights[from] == 0 || weights[to] == 0) continue;
        div_t start = div(from, side), goal = div(to, side);
        wg_query *trip = &trips[count];
        *trip = (wg_query){{start.rem, start.quot}, {goal.rem, goal.quot}, 0, 0};
        trip->cost = finder_cost(&ours, trip->start, trip->goal);
        count += isfinite(trip->cost) != 0;
    }

    *our_us = *their_us = INFINITY;
    for (int repeat = 0; repeat < repeats; repeat++) {
        double began = now_us();
        for (const wg_query *trip = trips; trip < trips + QUERIES; trip++)
            expect_cost(finder_cost(&ours, trip->start, trip->goal), trip->cost, 0, "asking again");
        keep_best(our_us, began);
        began = now_us();
        for (const wg_query *trip = trips; trip < trips + QUERIES; trip++)
            expect_cost(trip->cost, astar_cost(plain, trip->start, trip->goal), trip->cost * 1e-5,
                        land->name);
        keep_best(their_us, began);
    }
    *our_us /= QUERIES, *their_us /= QUERIES;
    astar_destroy(plain);
    finder_close(&ours);
    free(weights);
}

void measure_terrain(int repeats) {
    static const landscape lands[] = {
        {"terrain, 1024x1024, even regions about 128 wide", 1024, wide_regions},
        {"terrain, 512x512, even regions about 48 wide", 512, narrow_regions},
        {"terrain, 512x512, noise from 1 to 9", 512, whole_noise},
        {"terrain, 512x512, noise from 0.5 to 4, a tenth walls", 512, walled_noise},
    };
    const int count = sizeof lands / sizeof *lands;
    const char *against = "a plain binary-heap A*";
    double our_mean = 1, their_mean = 1;
    for (int i = 0; i < count; i++) {
        double our_us, their_us;
        measure_landscape(&lands[i], repeats, &our_us, &their_us);
        print_row(lands[i].name, against, our_us, their_us, "faster>=1.5");
        our_mean *= pow(our_us, 1.0 / count), their_mean *= pow(their_us, 1.0 / count);
    }
    print_row("terrain, overall", against, our_mean, their_mean, "faster>=5");
}
