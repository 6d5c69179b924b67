// Edits. Each checks its arguments and takes its memory before it changes a cell.
#include "base/error.h"
#include "base/number.h"
#include "grid/grid.h"
#include "grid/square.h"

// ---- Painting -----------------------------------------------------------------------------------

void wg_grid_paint(wg_grid *grid, wg_box box, wg_cell cell, float weight) {
    if (wg_box_empty(box)) return;
    if (cell != WG_CELL_OPEN) weight = 1;
    for (int32_t y = box.y0; y <= box.y1; y++) {
        for (int32_t word = box.x0 >> 6; word <= box.x1 >> 6; word++) {
            uint64_t mask =
                wg_span_mask(word, box.x0, box.x1) & ~wg_plane_word(&grid->outside, word, y);
            uint64_t *open = &wg_bits_row(&grid->open, y)[word];
            *open = cell == WG_CELL_OPEN ? *open | mask : *open & ~mask;
            if (grid->unknown.words) {
                uint64_t *unknown = &wg_bits_row(&grid->unknown, y)[word];
                *unknown = cell == WG_CELL_UNKNOWN ? *unknown | mask : *unknown & ~mask;
            }
            for (; mask && grid->weights; mask &= mask - 1)
                wg_grid_weights_row(grid, y)[word * 64 + wg_lowest_bit(mask)] = weight;
        }
    }
}

wg_box wg_grid_paint_disc(wg_grid *grid, wg_round disc, wg_cell cell, float weight) {
    wg_box box = wg_round_box(disc, wg_grid_box(grid));
    for (int32_t y = box.y0; y <= box.y1; y++)
        wg_grid_paint(grid, wg_round_row(disc, y, box), cell, weight);
    return box;
}

// Checks what is to be painted and reserves its planes.
static wg_status prepare_paint(wg_grid *grid, wg_cell cell, double weight, wg_error *error) {
    switch (cell) {
    case WG_CELL_WALL: return WG_OK;
    case WG_CELL_UNKNOWN: return wg_grid_reserve_unknown(grid) ? WG_OK : WG_FAIL_MEMORY(error);
    case WG_CELL_OPEN:
        if (weight == 1) return WG_OK;
        WG_TRY(wg_check_weight("a cell's weight", weight, error));
        return wg_grid_reserve_weights(grid) ? WG_OK : WG_FAIL_MEMORY(error);
    default:
        return WG_FAIL(error, WG_ERROR_ARGUMENT, "a cell can be set only to open, wall or unknown");
    }
}

// The weight of a cell that is not open has not been checked, and may not fit a float.
static float painted_weight(wg_cell cell, double weight) {
    return cell == WG_CELL_OPEN ? (float)weight : 1;
}

wg_status wg_grid_set(wg_grid *grid, wg_point point, wg_cell cell, double weight, wg_error *error) {
    wg_xy at = {0, 0};
    WG_TRY(wg_grid_require(grid, "the cell", point, &at, error));
    WG_TRY(prepare_paint(grid, cell, weight, error));
    wg_box box = {at.x, at.y, at.x, at.y};
    wg_grid_paint(grid, box, cell, painted_weight(cell, weight));
    wg_grid_changed(grid, box);
    return WG_OK;
}

wg_status wg_grid_set_disc(wg_grid *grid, wg_disc disc, wg_cell cell, double weight,
                           wg_error *error) {
    WG_TRY(wg_check_point("a disc's centre", (wg_point){disc.x, disc.y}, error));
    WG_TRY(wg_check_length("a disc's radius", disc.radius, error));
    WG_TRY(prepare_paint(grid, cell, weight, error));
    wg_round round = wg_frame_disc(&grid->frame, disc);
    wg_grid_changed(grid, wg_grid_paint_disc(grid, round, cell, painted_weight(cell, weight)));
    return WG_OK;
}

// The box around the cells that hold a rectangle's corners, cut to the grid.
static wg_box box_around_rect(const wg_frame *frame, wg_rect rect) {
    wg_rect pixels = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        wg_point pixel = wg_frame_pixel(
            frame, (wg_point){corner & 1 ? rect.x1 : rect.x2, corner & 2 ? rect.y1 : rect.y2});
        pixels = (wg_rect){fmin(pixels.x1, pixel.x), fmin(pixels.y1, pixel.y),
                           fmax(pixels.x2, pixel.x), fmax(pixels.y2, pixel.y)};
    }
    const wg_box map = frame->rect;
    double left = fmax(pixels.x1, map.x0) - map.x0, right = fmin(pixels.x2, map.x1) - map.x0;
    double top = fmax(pixels.y1, map.y0) - map.y0, bottom = fmin(pixels.y2, map.y1) - map.y0;
    if (left > right || top > bottom) return WG_EMPTY_BOX;
    return (wg_box){(int32_t)(left / frame->step), (int32_t)(top / frame->step),
                    (int32_t)(right / frame->step), (int32_t)(bottom / frame->step)};
}

// On a map that is turned, a rectangle of the world lies askew. It covers the cells whose centres
// it holds, and those that hold its two given corners.
static void paint_askew(wg_grid *grid, wg_rect rect, wg_box box, wg_cell cell, float weight) {
    const wg_frame *frame = &grid->frame;
    wg_xy first, second;
    wg_frame_cell(frame, (wg_point){rect.x1, rect.y1}, &first);
    wg_frame_cell(frame, (wg_point){rect.x2, rect.y2}, &second);
    for (wg_xy at = {0, box.y0}; at.y <= box.y1; at.y++) {
        for (at.x = box.x0; at.x <= box.x1; at.x++) {
            wg_point centre = wg_frame_point(frame, at);
            bool held = centre.x >= fmin(rect.x1, rect.x2) && centre.x <= fmax(rect.x1, rect.x2) &&
                        centre.y >= fmin(rect.y1, rect.y2) && centre.y <= fmax(rect.y1, rect.y2);
            if (held || wg_same(at, first) || wg_same(at, second))
                wg_grid_paint(grid, (wg_box){at.x, at.y, at.x, at.y}, cell, weight);
        }
    }
}

wg_status wg_grid_set_rect(wg_grid *grid, wg_rect rect, wg_cell cell, double weight,
                           wg_error *error) {
    WG_TRY(wg_check_point("a rectangle's corner", (wg_point){rect.x1, rect.y1}, error));
    WG_TRY(wg_check_point("a rectangle's corner", (wg_point){rect.x2, rect.y2}, error));
    WG_TRY(prepare_paint(grid, cell, weight, error));
    wg_box box = box_around_rect(&grid->frame, rect);
    if (grid->frame.world && fabs(grid->frame.sin_yaw * grid->frame.cos_yaw) > 1e-9)
        paint_askew(grid, rect, box, cell, painted_weight(cell, weight));
    else
        wg_grid_paint(grid, box, cell, painted_weight(cell, weight));
    wg_grid_changed(grid, box);
    return WG_OK;
}

// ---- Pasting ------------------------------------------------------------------------------------

// The 64 bits from column x, which is from -63 to the last, of a plane that may not exist. Those
// beyond the row are not to be used.
static uint64_t pasted_word(const wg_bits *plane, int32_t x, int32_t y) {
    return wg_funnel(wg_plane_word(plane, x >> 6, y), wg_plane_word(plane, (x >> 6) + 1, y),
                     x & 63);
}

// Pastes the cells of `mask`, from the frame's 64 cells that start at `from`. Returns whether any
// of them changed.
static bool paste_word(wg_grid *grid, int32_t word, int32_t y, uint64_t mask, const wg_grid *frame,
                       wg_xy from) {
    mask &=
        ~(pasted_word(&frame->unknown, from.x, from.y) |
          pasted_word(&frame->outside, from.x, from.y) | wg_plane_word(&grid->outside, word, y));
    uint64_t *open = &wg_bits_row(&grid->open, y)[word];
    uint64_t flipped = (*open ^ pasted_word(&frame->open, from.x, from.y)) & mask;
    uint64_t learnt = wg_plane_word(&grid->unknown, word, y) & mask;
    *open ^= flipped;
    if (learnt) wg_bits_row(&grid->unknown, y)[word] ^= learnt;
    bool changed = flipped || learnt;
    for (; mask && grid->weights; mask &= mask - 1) {
        int bit = wg_lowest_bit(mask);
        float weight = frame->weights ? wg_grid_weights_row(frame, from.y)[from.x + bit] : 1;
        float *old = &wg_grid_weights_row(grid, y)[word * 64 + bit];
        changed |= *old != weight;
        *old = weight;
    }
    return changed;
}

static wg_status check_frames_agree(const wg_frame *map, const wg_frame *frame, wg_error *error) {
    const double slack = 1e-9;
    if (frame->step != map->step)
        return WG_FAIL(error, WG_ERROR_MISMATCH, "the frame's --step is %ld, but the map's is %ld",
                       (long)frame->step, (long)map->step);
    if (fabs(frame->unit - map->unit) > slack * map->unit)
        return WG_FAIL(
            error, WG_ERROR_MISMATCH, "the frame's --cell-size is %s, but the map's is %s",
            wg_number_write(frame->cell_size).text, wg_number_write(map->cell_size).text);
    if (frame->y_up != map->y_up)
        return WG_FAIL(error, WG_ERROR_MISMATCH, "only one of the frame and the map has --y-up");
    if (fabs(frame->cos_yaw - map->cos_yaw) > slack || fabs(frame->sin_yaw - map->sin_yaw) > slack)
        return WG_FAIL(error, WG_ERROR_MISMATCH, "the frame's yaw differs from the map's");
    return WG_OK;
}

wg_status wg_grid_paste(wg_grid *grid, const wg_grid *frame, wg_point offset, wg_error *error) {
    if (!frame || frame == grid)
        return WG_FAIL(error, WG_ERROR_ARGUMENT, "the frame to paste must be another grid");
    WG_TRY(wg_check_point("the offset", offset, error));
    WG_TRY(check_frames_agree(&grid->frame, &frame->frame, error));
    wg_point corner = wg_frame_point(&frame->frame, (wg_xy){0, 0});
    corner = (wg_point){corner.x + offset.x, corner.y + offset.y};
    WG_TRY(wg_check_point("the offset", corner, error));
    if (frame->weights && !wg_grid_reserve_weights(grid)) return WG_FAIL_MEMORY(error);

    wg_xy shift;
    wg_frame_cell(&grid->frame, corner, &shift);
    wg_box box = wg_box_overlap(
        (wg_box){shift.x, shift.y, shift.x + frame->width - 1, shift.y + frame->height - 1},
        wg_grid_box(grid));
    // A scrolling frame mostly repeats what is known, and views need follow only the rest.
    wg_box changed = WG_EMPTY_BOX;
    for (int32_t y = box.y0; y <= box.y1 && !wg_box_empty(box); y++) {
        for (int32_t word = box.x0 >> 6; word <= box.x1 >> 6; word++) {
            wg_xy from = {word * 64 - shift.x, y - shift.y};
            if (paste_word(grid, word, y, wg_span_mask(word, box.x0, box.x1), frame, from))
                changed = wg_box_union(changed, (wg_box){word * 64, y, word * 64 + 63, y});
        }
    }
    wg_grid_changed(grid, wg_box_empty(changed) ? changed : wg_box_overlap(changed, box));
    return WG_OK;
}
