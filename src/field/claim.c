#include "field/claim.h"

bool wg_fill_reserve(wg_fill *fill) {
    size_t need = fill->patches.list.count + 64;
    if (need >= UINT32_MAX || !WG_RESERVE(fill->allocator, &fill->patches.list, need))
        fill->failed = true;
    return !fill->failed;
}

WG_NOINLINE void wg_fill_queue(wg_fill *fill, int32_t x, int32_t y, uint64_t cells) {
    wg_patches *patches = &fill->patches;
    if (!wg_fill_reserve(fill)) return;
    for (; cells; cells &= cells - 1) {
        wg_xy cell = {x + wg_lowest_bit(cells), y};
        int64_t cost = wg_patch_cost(patches, &fill->patch, cell);
        uint32_t number = (uint32_t)patches->list.count++;
        patches->list.items[number] = (wg_patch){cost, (uint16_t)cell.x, (uint16_t)y,
                                                 .next = wg_bins_push(fill->queue, cost, number)};
    }
}

void wg_fill_refile(wg_fill *fill) {
    wg_patch *list = fill->patches.list.items;
    uint32_t first = fill->queue->heads[WG_FAR_BIN];
    int64_t least = INT64_MAX;
    for (uint32_t number = first; number; number = list[number].next)
        if (list[number].cost < least) least = list[number].cost;
    wg_bins_reset(fill->queue, least, WG_FILL_BIN_SHIFT);
    for (uint32_t number = first, next; number; number = next) {
        next = list[number].next;
        list[number].next = wg_bins_push(fill->queue, list[number].cost, number);
    }
}

// The cells of a strip that the growing patch reaches within the limit.
WG_NOINLINE static uint64_t cells_within_limit(const wg_fill *fill, wg_strip strip) {
    int64_t straight = fill->patches.straight, slant = straight - fill->patches.saving;
    int64_t rows = wg_abs(strip.y - fill->patch.y), origin = fill->patch.x - strip.x;
    int64_t left = fill->limit - fill->patch.cost - rows * straight;
    if (left < 0) return 0;
    int64_t reach = left < rows * slant ? left / slant : rows + (left - rows * slant) / straight;
    int64_t first = origin - reach, last = origin + reach;
    if (first > 63 || last < 0) return 0;
    return wg_span_mask(0, first < 0 ? 0 : (int32_t)first, last > 63 ? 63 : (int32_t)last);
}

// Whether the growing patch wins all of a rival's span from `won` to column `x`. Its lead can dip
// between the two only where the span crosses the rival's diagonal.
WG_INLINE bool beats_up_to(const wg_fill *fill, const wg_patch *rival, wg_xy won, int32_t x) {
    return wg_fill_beats(fill, rival, (wg_xy){x, won.y}) &&
           wg_fill_beats(fill, rival, (wg_xy){wg_patch_crossing(rival, won, x), won.y});
}

WG_INLINE uint64_t contest_cells(wg_fill *fill, wg_strip strip, uint64_t cells, uint64_t run,
                                 int sign) {
    const wg_patches *patches = &fill->patches;
    if (WG_UNLIKELY(fill->limited)) cells &= cells_within_limit(fill, strip);
    uint64_t costed = wg_strip_read(&patches->costed, strip);
    for (uint64_t contested = cells & costed; contested;) {
        int at = wg_strip_first(contested, sign);
        uint64_t bit = UINT64_C(1) << at, onward = ~wg_strip_before(bit, sign);
        wg_xy cell = {strip.x + at, strip.y};
        uint32_t number = wg_patch_number(patches, cell);
        const wg_patch *rival = &patches->list.items[number];
        if (!wg_fill_beats(fill, rival, cell)) {
            cells &= ~(run & bit ? run & onward : bit);
            contested &= cells;
            continue;
        }
        uint64_t firsts = wg_strip_read(&patches->firsts, strip);
        uint64_t past_span = (~contested | (sign > 0 ? firsts : firsts >> 1)) & (onward ^ bit);
        int more = (wg_strip_first(past_span, sign) - at) * sign - 1;
        while (more && !beats_up_to(fill, rival, cell, cell.x + more * sign)) more /= 2;
        contested &= ~wg_strip_before(UINT64_C(1) << (at + (more + 1) * sign), sign);

        // What remains of the rival's span to the east needs a first cell of its own.
        int after = (sign > 0 ? at + more : at) + 1;
        if ((costed & ~firsts) >> after & 1) {
            *wg_patches_owner(patches, strip.x + after, strip.y) = number;
            wg_strip_write(&patches->firsts, strip, firsts | UINT64_C(1) << after);
        }
    }
    return cells;
}

WG_NOINLINE uint64_t wg_fill_contest_east(wg_fill *fill, int32_t x, int32_t y, uint64_t cells,
                                          uint64_t run) {
    return contest_cells(fill, wg_strip_at(&fill->open, x, y), cells, run, 1);
}

WG_NOINLINE uint64_t wg_fill_contest_west(wg_fill *fill, int32_t x, int32_t y, uint64_t cells,
                                          uint64_t run) {
    return contest_cells(fill, wg_strip_at(&fill->open, x, y), cells, run, -1);
}
