// A map of 64x64 rooms of any size, and its exact corner-to-corner cost. Each room has a wall along
// its right and bottom side, with one door in each at a place that depends only on the room.
#ifndef BENCH_ROOMS_H
#define BENCH_ROOMS_H

#include <waygrid/waygrid.h>

enum { ROOM = 64 };

bool rooms_wall(int32_t x, int32_t y);

// Built by edits, so that no source of a byte a cell is ever in memory.
wg_grid *rooms_grid(int32_t side);

// From 0,0 to the last room's farthest cell, which is width - 2, height - 2.
double rooms_corner_cost(int32_t width, int32_t height);

#endif
