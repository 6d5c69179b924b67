// What steps cost inside an index: whole numbers, as small as will order routes exactly.
#ifndef WG_INDEX_PRICES_H
#define WG_INDEX_PRICES_H

#include "grid/geometry.h"
#include "index/stream.h"

// Strictly straight < diagonal < 2 * straight, and straight is at most 2^30.
typedef struct wg_prices {
    int64_t straight, diagonal;
} wg_prices;

// Prices under which routes of up to `steps` diagonal steps compare as they do under `exact`. They
// share no factor, and the straight one is above `steps` and at most twice that.
wg_prices wg_prices_for_steps(wg_prices exact, int64_t steps);

// The number that gives 1 when multiplied by the diagonal price, modulo the straight price; or 0.
int64_t wg_prices_inverse(wg_prices prices);

bool wg_prices_write(wg_stream *stream, const wg_allocator *allocator, wg_prices prices);
bool wg_prices_read(wg_prices *prices, wg_stream_reader *reader);

WG_INLINE int64_t wg_leg_price(wg_prices prices, wg_xy from, wg_xy to) {
    int32_t dx = wg_abs(to.x - from.x), dy = wg_abs(to.y - from.y);
    return wg_max(dx, dy) * prices.straight + wg_min(dx, dy) * (prices.diagonal - prices.straight);
}

#endif
