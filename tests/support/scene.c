#include "support/scene.h"

#include "support/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double radii[] = {0.5, 0.75, 1, 1, 1.5, 1.75, 2, 2.5, 3, 4.25};

unsigned features_random(unsigned seed) {
    test_random random = {~(uint64_t)seed};
    unsigned features = 0;
    for (int bit = 0; bit < FEATURE_COUNT; bit++)
        features |= (unsigned)random_chance(&random, 1.0 / 3) << bit;
    return features;
}

static void create_grid(test_scene *scene, int32_t most_side) {
    static const double cell_sizes[] = {0.05, 0.3, 1, 32};
    test_random *random = &scene->random;
    test_map map = map_random(random, most_side);
    if (scene->features & WITH_FOG) map_add_fog(random, &map);
    if (scene->features & WITH_TERRAIN) map_add_terrain(random, &map);
    wg_allocator allocator = ledger_allocator(&scene->ledger);
    wg_grid_options options;
    wg_grid_options_defaults(&options, sizeof options);
    options.allocator = &allocator;
    if (scene->features & WITH_STEP) options.step = random_int(random, 2, 4);
    wg_disc circle = map_random_circle(random, &map);
    circle = (wg_disc){circle.x * options.step, circle.y * options.step,
                       (circle.radius + 1) * options.step};
    if (scene->features & WITH_CIRCLE) options.circle = &circle;
    double cell_size = 1;
    wg_point origin = {-7.3, 0.45};
    if (scene->features & WITH_WORLD) {
        cell_size = RANDOM_ITEM(random, cell_sizes);
        options.cell_size = &cell_size;
        options.origin = &origin;
        options.y_up = random_chance(random, 0.5);
    }
    scene->cell_side = cell_size * options.step;
    scene->grid = map_to_grid(&map, &options);
    scene->map = map_of_grid(scene->grid);
    map_destroy(&map);
}

test_scene *scene_create(unsigned seed, unsigned features, int32_t most_side) {
    test_scene *scene = test_allocate(1, sizeof *scene);
    *scene = (test_scene){
        .seed = seed, .features = features, .random = {(uint64_t)features << 32 | seed}};
    test_random *random = &scene->random;
    create_grid(scene, most_side);
    scene->unit = moves_view_options(moves_random(random));
    if (random_chance(random, 0.6)) scene->unit.unknown = WG_UNKNOWN_OPEN;
    if (features & WITH_CLEARANCE)
        scene->unit.clearance = RANDOM_ITEM(random, radii);
    else if (features & WITH_SIZE)
        scene->unit.size = random_int(random, 2, 3);
    if (features & WITH_KEEP_AWAY) scene->unit.keep_away = RANDOM_ITEM(random, radii) + 0.5;

    wg_view_options options = scene->unit;
    options.clearance *= scene->cell_side;
    options.keep_away *= scene->cell_side;
    scene->search = wg_search_create(scene->grid);
    scene->route = wg_route_create(scene->grid);
    if (!scene->search || !scene->route ||
        wg_view_open(scene->grid, &options, &scene->view, NULL) < 0)
        abort();
    return scene;
}

void scene_destroy(test_scene *scene) {
    wg_index_destroy(scene->index);
    wg_view_close(scene->view);
    wg_grid_destroy(scene->grid);
    wg_route_destroy(scene->route);
    wg_search_destroy(scene->search);
    if (scene->ledger.bytes) {
        fprintf(stderr, "seed %u, features %#x: memory was leaked\n", scene->seed, scene->features);
        abort();
    }
    map_destroy(&scene->map);
    free(scene);
}

// ---- Queries ------------------------------------------------------------------------------------

static test_cell cell_around(test_random *random, test_cell cell, int32_t reach) {
    cell.x += random_int(random, -reach, reach);
    cell.y += random_int(random, -reach, reach);
    return cell;
}

// In the map: open for the most part, and now and then close to `near`.
static test_cell random_end(test_scene *scene, const test_cell *near) {
    test_random *random = &scene->random;
    double anywhere = scene->features & (WITH_SNAP | WITH_NEAREST | WITH_WITHIN) ? 0.5 : 0.1;
    for (;;) {
        test_cell cell = near && random_chance(random, 0.15) ? cell_around(random, *near, 3)
                         : random_chance(random, anywhere)   ? map_any_cell(random, &scene->map)
                                                             : map_open_cell(random, &scene->map);
        if (map_at(&scene->map, cell.x, cell.y) != WG_CELL_OUTSIDE) return cell;
    }
}

static void add_avoids(test_scene *scene, test_query *query) {
    static const double weights[] = {0.5, 2, 3, 4};
    test_random *random = &scene->random;
    query->avoid_count = (size_t)random_int(random, 1, QUERY_MOST_AVOIDS);
    for (size_t at = 0; at < query->avoid_count; at++) {
        // Somewhere between the ends, so that it is likely to be in the way.
        int32_t quarters = random_int(random, 0, 4);
        test_cell centre = {query->start.x + (query->goals[0].x - query->start.x) * quarters / 4,
                            query->start.y + (query->goals[0].y - query->start.y) * quarters / 4};
        centre = cell_around(random, centre, random_int(random, 0, 4));
        double radius = random_chance(random, 0.4) ? 0 : RANDOM_ITEM(random, radii);
        bool weighted = scene->features & WITH_AVOID_WEIGHTS &&
                        (!(scene->features & WITH_AVOID) || random_chance(random, 0.5));
        query->avoid[at] = (wg_avoid){centre.x, centre.y, radius,
                                      weighted ? RANDOM_ITEM(random, weights) : INFINITY};
    }
}

test_query scene_query(test_scene *scene) {
    test_random *random = &scene->random;
    const unsigned features = scene->features;
    test_query query = {.max_cost = INFINITY, .nearest = features & WITH_NEAREST};
    query.start = random_end(scene, NULL);
    query.goal_count = features & WITH_GOALS ? (size_t)random_int(random, 2, QUERY_MOST_GOALS) : 1;
    for (size_t at = 0; at < query.goal_count; at++) {
        query.goals[at] = random_end(scene, &query.start);
        if (query.nearest && random_chance(random, 0.25))
            query.goals[at] = cell_around(random, query.goals[at], 60);
    }
    if (features & WITH_SNAP) query.snap = RANDOM_ITEM(random, radii);
    if (features & WITH_WITHIN)
        query.within = RANDOM_ITEM(random, radii) * random_int(random, 1, 2);
    if (features & (WITH_AVOID | WITH_AVOID_WEIGHTS)) add_avoids(scene, &query);
    // Whole numbers of steps, so that some routes cost just the limit.
    if (features & WITH_MAX_COST)
        query.max_cost =
            scene->unit.straight_cost *
            random_int(random, 0,
                       (int32_t)(2 * sqrt(cell_distance2(query.start, query.goals[0]))) + 2);
    return query;
}

wg_point scene_point(const test_scene *scene, test_cell cell) {
    wg_point first = wg_grid_point(scene->grid, 0, 0);
    // Row -1 is never cut short by the rectangle, as row 1 may be.
    double down =
        wg_grid_point(scene->grid, 0, -1).y < first.y ? scene->cell_side : -scene->cell_side;
    return (wg_point){first.x + cell.x * scene->cell_side, first.y + cell.y * down};
}

test_cell scene_cell(const test_scene *scene, wg_point point) {
    test_cell cell = {-1, -1};
    wg_grid_locate(scene->grid, point, &cell.x, &cell.y, NULL);
    return cell;
}

wg_status scene_find(test_scene *scene, const test_query *query, wg_points points, wg_engine engine,
                     uint64_t work) {
    wg_point start = scene_point(scene, query->start), goals[QUERY_MOST_GOALS];
    for (size_t at = 0; at < query->goal_count; at++)
        goals[at] = scene_point(scene, query->goals[at]);
    wg_avoid avoids[QUERY_MOST_AVOIDS];
    for (size_t at = 0; at < query->avoid_count; at++) {
        wg_avoid avoid = query->avoid[at];
        wg_point centre = scene_point(scene, (test_cell){(int32_t)avoid.x, (int32_t)avoid.y});
        avoids[at] = (wg_avoid){centre.x, centre.y, avoid.radius * scene->cell_side, avoid.weight};
    }
    wg_route_options options;
    wg_route_options_defaults(&options, sizeof options);
    options.points = points;
    options.engine = engine;
    options.index = scene->index;
    options.snap = query->snap * scene->cell_side;
    options.within = query->within * scene->cell_side;
    if (isfinite(query->max_cost)) options.max_cost = query->max_cost * scene->cell_side;
    options.nearest = query->nearest;
    options.avoid = avoids;
    options.avoid_count = query->avoid_count;
    if (!work)
        return wg_search_find(scene->search, scene->view, start, goals, query->goal_count, &options,
                              scene->route, NULL);

    wg_status status = wg_search_begin(scene->search, scene->view, start, goals, query->goal_count,
                                       &options, NULL);
    if (status < 0) return status;
    // The search has its own copies.
    for (size_t at = 0; at < query->goal_count; at++) goals[at].x = NAN;
    for (size_t at = 0; at < query->avoid_count; at++) avoids[at].x = NAN;
    do status = wg_search_step(scene->search, work, scene->route, NULL);
    while (status == WG_IN_PROGRESS);
    return status;
}

void scene_print(const test_scene *scene, const test_query *query) {
    static const char *const rules[] = {"clear", "cut", "always", "never"};
    const wg_view_options *unit = &scene->unit;
    const wg_route *route = scene->route;
    map_print(&scene->map);
    fprintf(stderr,
            "seed %u, features %#x, %s index, in cells of side %g:\n--diagonal %s --costs %g,%g "
            "--unknown %s "
            "--clearance %g --size %d --keep-away %g --snap %g --within %g --max-cost %g%s --from "
            "%d,%d",
            scene->seed, scene->features, scene->index ? "an" : "no", scene->cell_side,
            rules[unit->diagonal], unit->straight_cost, unit->diagonal_cost,
            unit->unknown == WG_UNKNOWN_OPEN ? "open" : "wall", unit->clearance, (int)unit->size,
            unit->keep_away, query->snap, query->within, query->max_cost,
            query->nearest ? " --nearest" : "", (int)query->start.x, (int)query->start.y);
    for (size_t at = 0; at < query->goal_count; at++)
        fprintf(stderr, " --to %d,%d", (int)query->goals[at].x, (int)query->goals[at].y);
    for (const wg_avoid *avoid = query->avoid; avoid < query->avoid + query->avoid_count; avoid++)
        fprintf(stderr, " --avoid %g,%g,%g,%g", avoid->x, avoid->y, avoid->radius, avoid->weight);
    fprintf(stderr, "\ngave status %d, reason %d, notes %u, goal %d, cost %.9g:", route->status,
            route->reason, (unsigned)route->notes, (int)route->goal,
            route->cost / scene->cell_side);
    for (size_t at = 0; at < route->point_count; at++) {
        test_cell cell = scene_cell(scene, route->points[at]);
        fprintf(stderr, " %d,%d", (int)cell.x, (int)cell.y);
    }
    fputc('\n', stderr);
}
