// A small game for the bot to play: a random level with U-shaped traps, a minimap, and shoves.
#ifndef EXAMPLES_BOT_GAME_H
#define EXAMPLES_BOT_GAME_H

#include <math.h>
#include <waygrid/waygrid.h>

enum {
    TILE = 4, // pixels a side
    COLUMNS = 48,
    ROWS = 30,
    LEVEL_WIDTH = COLUMNS * TILE,
    LEVEL_HEIGHT = ROWS * TILE,
    SIGHT = 3,           // the fog lifts from tiles this near the player's
    MINIMAP_RADIUS = 18, // in pixels
    MINIMAP_SIDE = 2 * MINIMAP_RADIUS + 1,
};

typedef struct game {
    uint32_t random;
    bool wall[ROWS][COLUMNS], explored[ROWS][COLUMNS];
    int x, y; // the player, in pixels
    wg_point goal;
    uint8_t pixels[MINIMAP_SIDE][MINIMAP_SIDE][3];
    wg_source minimap;
    wg_point scroll;
} game;

static inline int game_roll(game *world, int least, int most) {
    world->random = world->random * 1664525U + 1013904223U;
    return least + (int)((world->random >> 12) % (uint32_t)(most - least + 1));
}

static inline bool game_holds(int x, int y) {
    return x >= 0 && y >= 0 && x < LEVEL_WIDTH && y < LEVEL_HEIGHT;
}

static inline bool game_is_wall(const game *world, int x, int y) {
    return !game_holds(x, y) || world->wall[y / TILE][x / TILE];
}

// A box with one side missing, deeper than the player sees. Most face the start.
static inline void game_add_trap(game *world) {
    int left = game_roll(world, 4, COLUMNS - 12), right = left + game_roll(world, 6, 10);
    int top = game_roll(world, -2, ROWS - 6), bottom = top + game_roll(world, 6, 12);
    int facing = game_roll(world, 0, 5);
    for (int row = top > 0 ? top : 0; row <= bottom && row < ROWS; row++)
        for (int column = left; column <= right; column++)
            world->wall[row][column] |= (row == top && facing != 0) ||
                                        (row == bottom && facing != 1) ||
                                        (column == left && facing < 2) || column == right;
}

// Lifts the fog around the player, and draws the minimap there.
static inline void game_show(game *world) {
    static const uint8_t floor[3] = {0xd8, 0xc4, 0x9a}, wall[3] = {0x40, 0x38, 0x30},
                         fog[3] = {0x80, 0x88, 0x90};
    for (int dy = -SIGHT; dy <= SIGHT; dy++)
        for (int dx = -SIGHT; dx <= SIGHT; dx++)
            if (dx * dx + dy * dy <= SIGHT * SIGHT + 1 &&
                game_holds(world->x + dx * TILE, world->y + dy * TILE))
                world->explored[world->y / TILE + dy][world->x / TILE + dx] = true;
    for (int dy = -MINIMAP_RADIUS; dy <= MINIMAP_RADIUS; dy++) {
        for (int dx = -MINIMAP_RADIUS; dx <= MINIMAP_RADIUS; dx++) {
            int x = world->x + dx, y = world->y + dy;
            const uint8_t *color = fog;
            if (dx * dx + dy * dy > MINIMAP_RADIUS * MINIMAP_RADIUS)
                color = wall; // the bezel, which only looks like one
            else if (game_holds(x, y) && world->explored[y / TILE][x / TILE])
                color = game_is_wall(world, x, y) ? wall : floor;
            for (int channel = 0; channel < 3; channel++)
                world->pixels[dy + MINIMAP_RADIUS][dx + MINIMAP_RADIUS][channel] = color[channel];
        }
    }
    world->scroll = (wg_point){world->x - MINIMAP_RADIUS, world->y - MINIMAP_RADIUS};
}

static inline void game_start(game *world, uint32_t seed) {
    *world = (game){.random = seed * 2654435761U};
    for (int traps = game_roll(world, 4, 12); traps > 0; traps--) game_add_trap(world);
    world->x = TILE + 1;
    world->y = game_roll(world, 2, ROWS - 3) * TILE + 1;
    world->goal = (wg_point){LEVEL_WIDTH - 2, game_roll(world, 2, ROWS - 3) * TILE + 1};
    wg_source_defaults(&world->minimap, sizeof world->minimap, world->pixels, WG_FORMAT_RGB,
                       MINIMAP_SIDE, MINIMAP_SIDE);
    game_show(world);
}

// False if a wall is in the way.
static inline bool game_move(game *world, int dx, int dy) {
    if (game_is_wall(world, world->x + dx, world->y + dy) ||
        (game_is_wall(world, world->x + dx, world->y) &&
         game_is_wall(world, world->x, world->y + dy)))
        return false;
    world->x += dx, world->y += dy;
    return true;
}

// One frame: the player walks a pixel, and is now and then shoved. False if it walked into a wall.
static inline bool game_play(game *world, wg_point direction) {
    bool walked = game_move(world, (int)lround(direction.x), (int)lround(direction.y));
    if (game_roll(world, 1, 60) == 1) {
        int dx = game_roll(world, -1, 1), dy = game_roll(world, -1, 1);
        for (int left = game_roll(world, 2, 10); left > 0; left--) game_move(world, dx, dy);
    }
    game_show(world);
    return walked;
}

#endif
