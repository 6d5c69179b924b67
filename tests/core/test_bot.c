// The example bot plays 200 random levels, of which it sees only the minimap.
#include "../../examples/bot.h"
#include "../../examples/bot_game.h"
#include "support/check.h"
#include "support/dijkstra.h"
#include "support/sight.h"

static test_map level_map(const game *world) {
    test_map map = map_create(LEVEL_WIDTH, LEVEL_HEIGHT);
    for (size_t at = 0; at < map_size(&map); at++)
        map.cells[at] = game_is_wall(world, map_cell(&map, at).x, map_cell(&map, at).y);
    return map;
}

static test_cell cell_of(wg_point point) { return (test_cell){(int32_t)point.x, (int32_t)point.y}; }

// Judged on the tiles, which are much fewer than the pixels.
static bool has_way_through(const game *world) {
    test_map tiles = map_create(COLUMNS, ROWS);
    for (size_t at = 0; at < map_size(&tiles); at++)
        tiles.cells[at] = world->wall[at / COLUMNS][at % COLUMNS];
    double *costs = dijkstra(&tiles, (test_moves){WG_DIAGONAL_NEVER, 1, 2},
                             (test_cell){world->x / TILE, world->y / TILE});
    test_cell goal = cell_of(world->goal);
    bool way = isfinite(costs[map_index(&tiles, goal.x / TILE, goal.y / TILE)]);
    free(costs);
    map_destroy(&tiles);
    return way;
}

// It remembers just the explored tiles, and those rightly.
static void check_memory(const bot *player, const game *world, unsigned seed) {
    test_map wanted = level_map(world);
    for (size_t at = 0; at < map_size(&wanted); at++)
        if (!world->explored[map_cell(&wanted, at).y / TILE][map_cell(&wanted, at).x / TILE])
            wanted.cells[at] = WG_CELL_UNKNOWN;
    check_grid(player->memory, &wanted, seed);
    map_destroy(&wanted);
}

// Returns whether the level has a way through.
static bool play(unsigned seed) {
    game world;
    bot player;
    game_start(&world, seed);
    test_map level = level_map(&world);
    bool way = has_way_through(&world);
    CHECK(bot_start(&player, LEVEL_WIDTH, LEVEL_HEIGHT, &world.minimap), "%s",
          player.error.message);

    wg_status status;
    for (int frame = 0;
         (status = bot_think(&player, &world.minimap, world.scroll, world.goal)) == WG_IN_PROGRESS;
         frame++) {
        CHECK(frame < 5000, "level %u: it goes round and round", seed);
        CHECK(player.steering.state == WG_STATE_ON_ROUTE,
              "level %u, frame %d: a new route cannot be followed", seed, frame);
        // It sees farther than it aims, so every wall here is one that it has seen.
        CHECK(leg_clear(&level, WG_DIAGONAL_CLEAR, (test_cell){world.x, world.y},
                        cell_of(player.steering.point)) &&
                  game_play(&world, player.steering.direction),
              "level %u, frame %d: it steers into a wall", seed, frame);
    }
    if (way)
        CHECK(status == WG_FOUND && same_cell((test_cell){world.x, world.y}, cell_of(world.goal)),
              "level %u: it did not arrive, but gave %d", seed, status);
    else
        CHECK(status == WG_NONE && player.route->reason == WG_REASON_UNREACHABLE,
              "level %u: status %d, reason %d", seed, status, player.route->reason);
    check_memory(&player, &world, seed);
    bot_stop(&player);
    map_destroy(&level);
    return way;
}

TEST(it_arrives_wherever_there_is_a_way) {
    int ways = 0, dead_ends = 0;
    EACH_SEED(seed, 200) {
        bool way = play(seed);
        ways += way, dead_ends += !way;
    }
    print_message("%d levels with a way through, %d without\n", ways, dead_ends);
    assert_true(ways >= 100 && dead_ends >= 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_arrives_wherever_there_is_a_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
