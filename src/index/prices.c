#include "index/prices.h"

// Narrows two neighbouring fractions around the exact ratio until the simplest one between them
// has a denominator above `steps`. No fraction that could decide a comparison of two routes then
// lies between it and the ratio.
wg_prices wg_prices_for_steps(wg_prices exact, int64_t steps) {
    wg_prices low = {1, 1}, high = {1, 2};
    while (low.straight + high.straight <= steps) {
        int64_t above_low = exact.diagonal * low.straight - low.diagonal * exact.straight;
        int64_t below_high = high.diagonal * exact.straight - exact.diagonal * high.straight;
        bool raising = above_low > below_high;
        wg_prices *moving = raising ? &low : &high, fixed = raising ? high : low;
        int64_t times = (steps - moving->straight) / fixed.straight;
        if (below_high) {
            int64_t most = raising ? (above_low - 1) / below_high : below_high / above_low;
            if (most < times) times = most;
        }
        moving->straight += times * fixed.straight;
        moving->diagonal += times * fixed.diagonal;
    }
    return (wg_prices){low.straight + high.straight, low.diagonal + high.diagonal};
}

int64_t wg_prices_inverse(wg_prices prices) {
    int64_t larger = prices.straight, smaller = prices.diagonal - prices.straight;
    int64_t factor = 0, next_factor = 1;
    while (smaller) {
        int64_t times = larger / smaller, remainder = larger - times * smaller;
        int64_t following = factor - times * next_factor;
        larger = smaller, smaller = remainder;
        factor = next_factor, next_factor = following;
    }
    if (larger != 1) return 0;
    return factor < 0 ? factor + prices.straight : factor;
}

bool wg_prices_write(wg_stream *stream, const wg_allocator *allocator, wg_prices prices) {
    return wg_stream_put(stream, allocator, (uint32_t)prices.straight) &&
           wg_stream_put(stream, allocator, (uint32_t)prices.diagonal);
}

bool wg_prices_read(wg_prices *prices, wg_stream_reader *reader) {
    uint32_t straight, diagonal;
    if (!wg_stream_get(reader, (UINT64_C(1) << 30) + 1, &straight) ||
        !wg_stream_get(reader, 2 * (uint64_t)straight, &diagonal))
        return false;
    *prices = (wg_prices){straight, diagonal};
    return diagonal > straight;
}
