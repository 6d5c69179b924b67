#include "rooms.h"

#include "astar.h"
#include "measure.h"

// The door in a room's right wall, or in its bottom wall.
static wg_point door(int32_t column, int32_t row, bool bottom) {
    int32_t along = (int32_t)(mix((uint32_t)((row * 1024 + column) * 2 + bottom)) % (ROOM - 1));
    return (wg_point){column * ROOM + (bottom ? along : ROOM - 1),
                      row * ROOM + (bottom ? ROOM - 1 : along)};
}

bool rooms_wall(int32_t x, int32_t y) {
    bool right = x % ROOM == ROOM - 1, bottom = y % ROOM == ROOM - 1;
    if (!right && !bottom) return false;
    wg_point gap = door(x / ROOM, y / ROOM, bottom);
    return gap.x != x || gap.y != y;
}

wg_grid *rooms_grid(int32_t side) {
    uint8_t *open_row = allocate((size_t)side, 1);
    wg_source source;
    wg_source_defaults(&source, sizeof source, open_row, WG_FORMAT_UINT8, side, side);
    source.row_stride = 0;
    wg_grid *grid;
    must(wg_grid_create(&source, NULL, &grid, &last_error));
    free(open_row);
    for (int32_t at = ROOM - 1; at < side; at += ROOM) {
        must(wg_grid_set_rect(grid, (wg_rect){at, 0, at, side - 1}, WG_CELL_WALL, 1, &last_error));
        must(wg_grid_set_rect(grid, (wg_rect){0, at, side - 1, at}, WG_CELL_WALL, 1, &last_error));
    }
    for (int32_t row = 0; row < side / ROOM; row++)
        for (int32_t column = 0; column < side / ROOM; column++)
            for (int bottom = 0; bottom < 2; bottom++)
                must(wg_grid_set(grid, door(column, row, bottom), WG_CELL_OPEN, 1, &last_error));
    return grid;
}

// A door is entered and left by a straight step, and a room is empty. So the cost between two doors
// of a room is 2 plus the octile distance between the cells in front of them.
typedef struct doorway {
    wg_point inside;
    double *cost; // of the door itself
} doorway;

static int doorways(double *costs, int32_t columns, int32_t column, int32_t row, doorway *ways) {
    int count = 0;
    for (int bottom = 0; bottom < 2; bottom++)
        for (int before = 0; before < 2; before++) {
            int32_t x = column - (before && !bottom), y = row - (before && bottom);
            if (x < 0 || y < 0) continue;
            wg_point inside = door(x, y, bottom);
            *(bottom ? &inside.y : &inside.x) += before ? 1 : -1;
            ways[count++] = (doorway){inside, &costs[(y * columns + x) * 2 + bottom]};
        }
    return count;
}

static double cost_within(const doorway *ways, int count, wg_point cell) {
    double least = cell.x < ROOM && cell.y < ROOM ? octile(cell.x, cell.y) : INFINITY;
    for (const doorway *way = ways; way < ways + count; way++)
        least =
            fmin(least, *way->cost + 1 + octile(way->inside.x - cell.x, way->inside.y - cell.y));
    return least;
}

double rooms_corner_cost(int32_t width, int32_t height) {
    int32_t columns = width / ROOM, rooms = columns * (height / ROOM);
    double *costs = allocate(2 * (size_t)rooms, sizeof *costs);
    for (int32_t i = 0; i < 2 * rooms; i++) costs[i] = INFINITY;
    doorway ways[4];
    int count = 0;
    for (bool lowered = true; lowered;) {
        lowered = false;
        for (int32_t room = 0; room < rooms; room++) {
            count = doorways(costs, columns, room % columns, room / columns, ways);
            for (doorway *way = ways; way < ways + count; way++) {
                double cost = cost_within(ways, count, way->inside) + 1;
                if (cost < *way->cost) *way->cost = cost, lowered = true;
            }
        }
    }
    double cost = cost_within(ways, count, (wg_point){width - 2, height - 2});
    free(costs);
    return cost;
}
