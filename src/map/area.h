// Which part of a source becomes cells, and where they lie: rect, step, circle and the world frame.
#ifndef WG_MAP_AREA_H
#define WG_MAP_AREA_H

#include "grid/frame.h"

// Sets the frame from a source and options that have been accepted.
wg_status wg_area_frame(const wg_source *source, const wg_grid_options *options, wg_frame *frame,
                        wg_error *error);

// How many cells the frame has each way. The limits are not checked.
WG_INLINE wg_xy wg_area_size(const wg_frame *frame) {
    return (wg_xy){(frame->rect.x1 - frame->rect.x0) / frame->step + 1,
                   (frame->rect.y1 - frame->rect.y0) / frame->step + 1};
}

// The elements that a cell covers, counted from the source's top left.
wg_box wg_area_block(const wg_frame *frame, wg_xy cell);

// The cells of a row that are inside `circle`, which may be NULL for all of them; may be empty.
wg_box wg_area_row(const wg_frame *frame, const wg_disc *circle, int32_t row);

#endif
