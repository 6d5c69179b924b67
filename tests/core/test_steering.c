// Lines of sight and steering against brute force.
#include "support/check.h"
#include "support/scene.h"
#include "support/sight.h"
#include "support/unit.h"

enum {
    MAP_FEATURES = WITH_CLEARANCE | WITH_SIZE | WITH_FOG | WITH_CIRCLE | WITH_STEP | WITH_WORLD
};

static bool in_sight(const test_scene *scene, const test_map *seen, test_cell from, test_cell to) {
    return leg_clear_near_ends(seen, scene->unit.diagonal, from, to, (test_cell[2]){from, to},
                               2 * scene->unit.clearance);
}

TEST(sight_is_exact) {
    int clear = 0;
    EACH_SEED(seed, 300) {
        test_scene *scene =
            scene_create(seed, features_random(seed) & MAP_FEATURES, seed % 3 ? 20 : 135);
        test_map seen = map_for_unit(&scene->map, &scene->unit);
        for (int count = 0; count < 60; count++) {
            test_cell from = map_open_cell(&scene->random, &scene->map), to = from;
            int32_t reach = count % 3 ? 5 : 80;
            if (count % 7) to.x += random_int(&scene->random, -reach, reach);
            if (count % 5) to.y += random_int(&scene->random, -reach, reach);
            bool wanted = map_holds(&seen, to.x, to.y) && in_sight(scene, &seen, from, to);
            clear += wanted;
            if (wg_view_sees(scene->view, scene_point(scene, from), scene_point(scene, to)) ==
                wanted)
                continue;
            scene_print(scene, &(test_query){.start = from, .goals = {to}, .goal_count = 1});
            CHECK(false, "the leg is %s", wanted ? "clear" : "not clear");
        }
        assert_false(
            wg_view_sees(scene->view, (wg_point){NAN, 0}, scene_point(scene, (test_cell){0, 0})));
        map_destroy(&seen);
        scene_destroy(scene);
    }
    assert_true(clear > 2000);
}

// ---- Steering -----------------------------------------------------------------------------------

typedef struct trip {
    test_scene *scene;
    test_map seen;
    test_query query;
    wg_point position;
    double lookahead;
    wg_steering steering;
} trip;

#define EXPECT(walk, condition)                                                                    \
    do {                                                                                           \
        if (condition) break;                                                                      \
        scene_print((walk)->scene, &(walk)->query);                                                \
        CHECK(false, "not " #condition "; at %g,%g looking %g: state %d, point %g,%g, %g left",    \
              (walk)->position.x, (walk)->position.y, (walk)->lookahead, (walk)->steering.state,   \
              (walk)->steering.point.x, (walk)->steering.point.y, (walk)->steering.remaining);     \
    } while (0)

static double distance(wg_point a, wg_point b) { return hypot(a.x - b.x, a.y - b.y); }

// False if the scene has no route of some length.
static bool begin_trip(trip *walk, unsigned seed, unsigned features, wg_points points) {
    test_scene *scene = scene_create(seed, features, 50);
    *walk = (trip){.scene = scene, .seen = map_for_unit(&scene->map, &scene->unit)};
    for (int tries = 0; tries < 5; tries++) {
        walk->query = scene_query(scene);
        if (scene_find(scene, &walk->query, points, WG_ENGINE_AUTO, 0) != WG_FOUND ||
            scene->route->length < 6 * scene->cell_side)
            continue;
        walk->position = scene->route->points[0];
        walk->lookahead = (random_int(&scene->random, 2, 12) + 0.01) * scene->cell_side;
        return true;
    }
    return false;
}

static void end_trip(trip *walk) {
    map_destroy(&walk->seen);
    scene_destroy(walk->scene);
}

// Steers, and checks what holds in every state.
static wg_state steer(trip *walk) {
    test_scene *scene = walk->scene;
    const wg_route *route = scene->route;
    const wg_steering *steering = &walk->steering;
    size_t requests = scene->ledger.requests;
    EXPECT(walk, wg_route_steer(scene->route, scene->view, walk->position, walk->lookahead,
                                &walk->steering, NULL) == WG_OK);
    EXPECT(walk, scene->ledger.requests == requests);
    test_cell here = scene_cell(scene, walk->position);
    double away = distance(walk->position, steering->point), slack = 1e-9 * scene->cell_side;
    if (steering->state == WG_STATE_ON_ROUTE) {
        wg_point reached = {walk->position.x + steering->direction.x * away,
                            walk->position.y + steering->direction.y * away};
        bool next_cell = cell_distance2(here, scene_cell(scene, steering->point)) <= 2;
        EXPECT(walk, away > 0 && (away <= walk->lookahead + slack || next_cell));
        EXPECT(walk, distance(reached, steering->point) < slack);
        EXPECT(walk, in_sight(scene, &walk->seen, here, scene_cell(scene, steering->point)));
        EXPECT(walk, steering->remaining >= away - slack);
    } else {
        EXPECT(walk, steering->direction.x == 0 && steering->direction.y == 0);
        EXPECT(walk, steering->state == WG_STATE_ARRIVED || away == 0);
    }
    bool at_end = same_cell(here, scene_cell(scene, route->points[route->point_count - 1]));
    EXPECT(walk, at_end == (steering->state == WG_STATE_ARRIVED));
    return steering->state;
}

// The last of the route's cells from `first` on that is in sight and near enough, or -1.
static ptrdiff_t farthest_in_sight(const trip *walk, size_t first) {
    const wg_route *route = walk->scene->route;
    test_cell here = scene_cell(walk->scene, walk->position);
    for (size_t at = route->point_count; here.x >= 0 && at-- > first;)
        if (distance(walk->position, route->points[at]) <= walk->lookahead &&
            in_sight(walk->scene, &walk->seen, here, scene_cell(walk->scene, route->points[at])))
            return (ptrdiff_t)at;
    return -1;
}

static void check_aim(const trip *walk, size_t wanted) {
    const wg_route *route = walk->scene->route;
    // However short the lookahead, it leads out of the position's own cell.
    wanted += same_cell(scene_cell(walk->scene, walk->position),
                        scene_cell(walk->scene, route->points[wanted]));
    double remaining = distance(walk->position, route->points[wanted]);
    for (size_t at = wanted + 1; at < route->point_count; at++)
        remaining += distance(route->points[at - 1], route->points[at]);
    EXPECT(walk, walk->steering.state == WG_STATE_ON_ROUTE);
    EXPECT(walk, distance(walk->steering.point, route->points[wanted]) == 0);
    EXPECT(walk, costs_agree(walk->steering.remaining, remaining));
}

static void drift_from(trip *walk, wg_point point, double least, double most) {
    test_scene *scene = walk->scene;
    walk->position.x = point.x + random_real(&scene->random, least, most) * scene->cell_side;
    walk->position.y = point.y + random_real(&scene->random, least, most) * scene->cell_side;
}

TEST(it_aims_at_the_farthest_cell_in_sight) {
    EACH_SEED(seed, 300) {
        trip walk;
        bool begun = begin_trip(&walk, seed, features_random(seed) & MAP_FEATURES, WG_POINTS_CELLS);
        const wg_route *route = walk.scene->route;
        for (size_t at = 0; begun && at < route->point_count; at++) {
            drift_from(&walk, route->points[at], 0, seed % 2 ? 0 : 0.2);
            if (steer(&walk) == WG_STATE_ARRIVED) break;
            check_aim(&walk, (size_t)farthest_in_sight(&walk, at));
        }
        end_trip(&walk);
    }
}

TEST(it_is_off_the_route_only_when_none_of_it_is_in_sight) {
    int off = 0, on = 0;
    EACH_SEED(seed, 600) {
        trip walk;
        if (begin_trip(&walk, seed, features_random(seed) & MAP_FEATURES, WG_POINTS_CELLS)) {
            drift_from(&walk, walk.position, -5, 5);
            ptrdiff_t wanted = farthest_in_sight(&walk, 0);
            wg_state got = steer(&walk);
            if (got != WG_STATE_ARRIVED && wanted >= 0) check_aim(&walk, (size_t)wanted), on++;
            if (got != WG_STATE_ARRIVED && wanted < 0) {
                EXPECT(&walk, got == WG_STATE_OFF_ROUTE);
                off++;
            }
        }
        end_trip(&walk);
    }
    assert_true(on > 50 && off > 50);
}

// Hops from aim to aim, which must get there without ever adding to the way.
TEST(following_it_arrives_on_every_form_of_route) {
    EACH_SEED(seed, 600) {
        trip walk;
        if (begin_trip(&walk, seed, features_random(seed), (wg_points)(seed % 3))) {
            double left = walk.scene->route->length + walk.scene->cell_side;
            for (int hops = 0; steer(&walk) != WG_STATE_ARRIVED; hops++) {
                double after =
                    walk.steering.remaining - distance(walk.position, walk.steering.point);
                EXPECT(&walk, walk.steering.state == WG_STATE_ON_ROUTE);
                EXPECT(&walk, after < left && hops < 2500);
                left = after;
                walk.position = walk.steering.point;
            }
        }
        end_trip(&walk);
    }
}

TEST(it_never_leads_back) {
    EACH_SEED(seed, 200) {
        trip walk;
        if (begin_trip(&walk, seed, 0, WG_POINTS_CELLS)) {
            const wg_route *route = walk.scene->route;
            size_t walked = route->point_count - 2;
            for (size_t at = 0; at <= walked; at++) walk.position = route->points[at], steer(&walk);
            // Thrown back, it may see cells that it has passed, but is not sent to them.
            walk.position = route->points[0];
            if (steer(&walk) == WG_STATE_ON_ROUTE)
                EXPECT(&walk, distance(walk.steering.point, route->points[walked + 1]) < 1.5);
        }
        end_trip(&walk);
    }
}

static bool rest_is_clear(const trip *walk) {
    const wg_route *route = walk->scene->route;
    for (size_t at = 0; at + 1 < route->point_count; at++)
        if (!leg_clear(&walk->seen, walk->scene->unit.diagonal,
                       scene_cell(walk->scene, route->points[at]),
                       scene_cell(walk->scene, route->points[at + 1])))
            return false;
    return true;
}

static void set_cell(trip *walk, test_cell cell, wg_cell kind) {
    test_scene *scene = walk->scene;
    wg_grid_set(scene->grid, scene_point(scene, cell), kind, 1, NULL);
    map_paint(&scene->map, cell, cell, kind, 1);
}

static void look_again(trip *walk) {
    map_destroy(&walk->seen);
    walk->seen = map_for_unit(&walk->scene->map, &walk->scene->unit);
}

TEST(it_is_blocked_just_when_an_edit_crosses_what_is_left) {
    int blocked = 0, spared = 0;
    EACH_SEED(seed, 500) {
        trip walk;
        bool begun =
            begin_trip(&walk, seed, features_random(seed) & MAP_FEATURES, (wg_points)(seed % 3));
        test_scene *scene = walk.scene;
        for (int round = 0; begun && !scene->route->notes && round < 4; round++) {
            // Now and then more edits than a grid keeps a record of.
            for (int edits = seed % 10 ? 1 : 40; edits > 0; edits--)
                set_cell(&walk, map_any_cell(&scene->random, &scene->map),
                         edits < 4 ? WG_CELL_WALL : WG_CELL_OPEN);
            look_again(&walk);
            if (!map_open(&walk.seen, walk.query.start.x, walk.query.start.y)) break;
            bool clear = rest_is_clear(&walk);
            EXPECT(&walk, steer(&walk) == (clear ? WG_STATE_ON_ROUTE : WG_STATE_BLOCKED));
            blocked += !clear, spared += clear;
        }
        end_trip(&walk);
    }
    assert_true(blocked > 50 && spared > 50);
}

TEST(a_wall_behind_does_not_block_and_one_taken_away_no_longer_does) {
    EACH_SEED(seed, 100) {
        trip walk;
        if (begin_trip(&walk, seed, 0, WG_POINTS_CELLS)) {
            const wg_route *route = walk.scene->route;
            test_cell last = scene_cell(walk.scene, route->points[route->point_count - 1]);
            for (size_t at = 0; at < 4; at++) walk.position = route->points[at], steer(&walk);
            static const wg_cell kinds[] = {WG_CELL_OPEN, WG_CELL_WALL, WG_CELL_OPEN};
            set_cell(&walk, walk.query.start, WG_CELL_WALL);
            for (int at = 0; at < 3; at++) {
                set_cell(&walk, last, kinds[at]);
                look_again(&walk);
                EXPECT(&walk, steer(&walk) == (at == 1 ? WG_STATE_BLOCKED : WG_STATE_ON_ROUTE));
            }
        }
        end_trip(&walk);
    }
}

TEST(bad_steering_is_refused) {
    trip walk;
    for (unsigned seed = 1; !begin_trip(&walk, seed, 0, WG_POINTS_TURNS); seed++) end_trip(&walk);
    wg_route *route = walk.scene->route;
    const wg_view *view = walk.scene->view;
    wg_error error;
    static const double lengths[] = {-1, NAN, INFINITY};
    for (int at = 0; at < 3; at++)
        check_error(wg_route_steer(route, view, walk.position, lengths[at], &walk.steering, &error),
                    &error, WG_ERROR_ARGUMENT, "lookahead");
    check_error(wg_route_steer(route, view, (wg_point){NAN, 0}, 3, &walk.steering, &error), &error,
                WG_ERROR_ARGUMENT, "position");
    scene_find(walk.scene, &walk.query, WG_POINTS_NONE, WG_ENGINE_AUTO, 0);
    assert_int_equal(wg_route_steer(route, view, walk.position, 3, &walk.steering, NULL),
                     WG_ERROR_ARGUMENT);
    end_trip(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_is_exact),
        cmocka_unit_test(it_aims_at_the_farthest_cell_in_sight),
        cmocka_unit_test(it_is_off_the_route_only_when_none_of_it_is_in_sight),
        cmocka_unit_test(following_it_arrives_on_every_form_of_route),
        cmocka_unit_test(it_never_leads_back),
        cmocka_unit_test(it_is_blocked_just_when_an_edit_crosses_what_is_left),
        cmocka_unit_test(a_wall_behind_does_not_block_and_one_taken_away_no_longer_does),
        cmocka_unit_test(bad_steering_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
