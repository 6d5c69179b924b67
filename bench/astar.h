// A textbook A* over weighted cells, under the default diagonal rule: a binary heap, flat arrays,
// and nothing cleared between queries. It is the peer for terrain, and checks other answers.
#ifndef BENCH_ASTAR_H
#define BENCH_ASTAR_H

#include <waygrid/waygrid.h>

typedef struct astar astar;

// `weights` holds packed rows; 0 is a wall.
astar *astar_create(const float *weights, int32_t width, int32_t height);
void astar_destroy(astar *search);

// The new weight is not under the least one that the search was created with. Returns the old one.
float astar_set(astar *search, wg_point cell, float weight);

// Finds the route and lists its cells. Returns its cost, or infinity.
double astar_cost(astar *search, wg_point start, wg_point goal);

double octile(double dx, double dy);

#endif
