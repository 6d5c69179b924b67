// The one place where users' coordinates (source pixels, or a world frame) meet cells.
#ifndef WG_GRID_FRAME_H
#define WG_GRID_FRAME_H

#include "grid/geometry.h"

typedef struct wg_frame {
    wg_box source; // all of the source, in its own coordinates
    wg_box rect;   // the part that the grid covers
    int32_t step;
    bool world, y_up;
    double cell_size; // of a source pixel; 1 without a world frame
    wg_point origin;
    double cos_yaw, sin_yaw;
    double unit; // a cell's side in the user's units: step * cell_size
} wg_frame;

// The source pixel that holds a finite point: whole numbers, of any size.
wg_point wg_frame_pixel(const wg_frame *frame, wg_point point);

// The cell that holds a finite point, as if the grid went on for ever. A point more than 2^30 cells
// out is drawn in along its direction. Returns whether the point is inside the rectangle.
bool wg_frame_cell(const wg_frame *frame, wg_point point, wg_xy *cell);

// The same for the usual point: inside the rectangle, where a cell is a pixel. False for any other.
WG_INLINE bool wg_frame_plain_cell(const wg_frame *frame, wg_point point, wg_xy *cell) {
    const wg_box rect = frame->rect;
    if (frame->world || frame->step > 1 || !(point.x >= rect.x0 && point.x <= rect.x1) ||
        !(point.y >= rect.y0 && point.y <= rect.y1) || point.x < 0 || point.y < 0)
        return false;
    *cell = (wg_xy){(int32_t)point.x - rect.x0, (int32_t)point.y - rect.y0};
    return true;
}

// a + b, or the short decimal that it is within rounding of: 0.15, not 0.15000000000000002.
double wg_decimal_sum(double a, double b);

// The point by which a cell is reported.
wg_point wg_frame_point(const wg_frame *frame, wg_xy cell);

// A length in cells. Within rounding of a half it is that half, so 0.15 m at 0.05 m a cell is 3.
double wg_frame_cells(const wg_frame *frame, double length);

// Not `hypot`, whose rounding differs from one C library to the next.
WG_INLINE double wg_point_distance(wg_point a, wg_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

wg_round wg_frame_disc(const wg_frame *frame, wg_disc disc);

#endif
