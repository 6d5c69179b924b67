// OpenCV and libtcod, used as their manuals advise, on one thread, with every buffer reused.
// libtcod moves as `--diagonal always` does, and its Dijkstra counts in hundredths.
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include <waygrid/waygrid.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PEER_DIAGONAL_COST 1.41

typedef struct peer_frame peer_frame;

// Walls are the BGRA pixels whose channels are each at most `darkest`.
peer_frame *peer_frame_create(int32_t width, int32_t height, int darkest, double clearance);
void peer_frame_destroy(peer_frame *peer);

// cv::inRange. Returns packed rows of a byte a pixel, 0 where it is no wall.
const uint8_t *peer_frame_match(peer_frame *peer, const uint8_t *pixels);

// cv::inRange, cv::dilate and libtcod's A*. Returns the route's cost, or infinity.
double peer_frame_route(peer_frame *peer, const uint8_t *pixels, wg_point start, wg_point goal);

typedef struct peer_field peer_field;

peer_field *peer_field_create(const wg_grid *grid);
void peer_field_destroy(peer_field *peer);
void peer_field_fill(peer_field *peer, wg_point source);
double peer_field_cost(const peer_field *peer, int32_t x, int32_t y); // infinite if not reached

#ifdef __cplusplus
}
#endif

#endif
