#include "peers.h"

#include <cmath>
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <opencv2/imgproc.hpp>

struct peer_frame {
    int darkest;
    cv::Mat disc, walls, grown;
    TCOD_path_t path;
};

// Reading the mask through a function spares libtcod a copy of every frame into its own map.
static float step_cost(int, int, int x, int y, void *user) {
    return static_cast<peer_frame *>(user)->grown.at<uint8_t>(y, x) ? 0.0F : 1.0F;
}

peer_frame *peer_frame_create(int32_t width, int32_t height, int darkest, double clearance) {
    cv::setNumThreads(1);
    auto *peer = new peer_frame;
    peer->darkest = darkest;
    int reach = static_cast<int>(std::ceil(clearance - 0.5));
    peer->disc = cv::Mat::zeros(2 * reach + 1, 2 * reach + 1, CV_8U);
    auto gap = [](int offset) { return std::max(std::abs(offset) - 0.5, 0.0); };
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
            peer->disc.at<uint8_t>(y + reach, x + reach) = std::hypot(gap(x), gap(y)) < clearance;
    peer->walls = cv::Mat::zeros(height, width, CV_8U);
    peer->path = TCOD_path_new_using_function(width, height, step_cost, peer, std::sqrt(2.0F));
    return peer;
}

void peer_frame_destroy(peer_frame *peer) {
    TCOD_path_delete(peer->path);
    delete peer;
}

const uint8_t *peer_frame_match(peer_frame *peer, const uint8_t *pixels) {
    const cv::Mat frame(peer->walls.size(), CV_8UC4, const_cast<uint8_t *>(pixels));
    double top = peer->darkest;
    cv::inRange(frame, cv::Scalar(0, 0, 0, 128), cv::Scalar(top, top, top, 255), peer->walls);
    return peer->walls.data;
}

double peer_frame_route(peer_frame *peer, const uint8_t *pixels, wg_point start, wg_point goal) {
    peer_frame_match(peer, pixels);
    cv::dilate(peer->walls, peer->grown, peer->disc);
    int x = int(start.x), y = int(start.y);
    if (!TCOD_path_compute(peer->path, x, y, int(goal.x), int(goal.y))) return INFINITY;
    double cost = 0;
    for (int to_x, to_y; TCOD_path_walk(peer->path, &to_x, &to_y, false); x = to_x, y = to_y)
        cost += to_x != x && to_y != y ? std::sqrt(2.0) : 1;
    return cost;
}

struct peer_field {
    TCOD_Map *map;
    TCOD_dijkstra_t dijkstra;
};

peer_field *peer_field_create(const wg_grid *grid) {
    TCOD_Map *map = TCOD_map_new(wg_grid_width(grid), wg_grid_height(grid));
    for (int y = 0; y < wg_grid_height(grid); y++)
        for (int x = 0; x < wg_grid_width(grid); x++) {
            bool open = wg_grid_get(grid, wg_grid_point(grid, x, y), nullptr) == WG_CELL_OPEN;
            TCOD_map_set_properties(map, x, y, open, open);
        }
    return new peer_field{map, TCOD_dijkstra_new(map, float(PEER_DIAGONAL_COST))};
}

void peer_field_destroy(peer_field *peer) {
    TCOD_dijkstra_delete(peer->dijkstra);
    TCOD_map_delete(peer->map);
    delete peer;
}

void peer_field_fill(peer_field *peer, wg_point source) {
    TCOD_dijkstra_compute(peer->dijkstra, int(source.x), int(source.y));
}

double peer_field_cost(const peer_field *peer, int32_t x, int32_t y) {
    float cost = TCOD_dijkstra_get_distance(peer->dijkstra, x, y);
    return cost < 0 ? INFINITY : cost;
}
