// A queue that sorts nothing: keys fall into narrow buckets, and the last into a bucket comes out
// first. Pushing and popping take no branch. The user copes with an order that is only right to a
// bucket's width, and never pushes a key below the bucket last popped.
#ifndef WG_SEARCH_BUCKETS_H
#define WG_SEARCH_BUCKETS_H

#include "base/compiler.h"

#include <stdbool.h>

enum {
    WG_BUCKETS = 4096,
    WG_FAR_BUCKET = WG_BUCKETS - 1, // takes every key beyond the others
};

// Items are numbers from 1, which the user chains: a push returns what follows the item.
typedef struct wg_buckets {
    int64_t floor; // the least key of bucket 0
    int shift;     // a bucket is 2^shift wide
    uint64_t words_filled;
    uint64_t filled[WG_BUCKETS / 64];
    uint32_t heads[WG_BUCKETS]; // of the buckets that are filled
} wg_buckets;

WG_INLINE void wg_buckets_reset(wg_buckets *buckets, int64_t floor, int shift) {
    buckets->floor = floor, buckets->shift = shift;
    for (; buckets->words_filled; buckets->words_filled &= buckets->words_filled - 1)
        buckets->filled[wg_lowest_bit(buckets->words_filled)] = 0;
}

// Does nothing unless `wanted`.
WG_INLINE uint32_t wg_buckets_push(wg_buckets *buckets, int64_t key, uint32_t item, bool wanted) {
    uint64_t bucket = (uint64_t)(key - buckets->floor) >> buckets->shift;
    bucket = bucket < WG_FAR_BUCKET ? bucket : WG_FAR_BUCKET;
    uint64_t *word = &buckets->filled[bucket / 64];
    uint32_t head = buckets->heads[bucket],
             next = head & (0 - (uint32_t)(*word >> (bucket % 64) & 1));
    buckets->heads[bucket] = head ^ ((head ^ item) & (0 - (uint32_t)wanted));
    *word |= (uint64_t)wanted << (bucket % 64);
    buckets->words_filled |= (uint64_t)wanted << (bucket / 64);
    return next;
}

// The queue is not empty.
WG_INLINE uint32_t wg_buckets_first(const wg_buckets *buckets) {
    int word = wg_lowest_bit(buckets->words_filled);
    return (uint32_t)(word * 64 + wg_lowest_bit(buckets->filled[word]));
}

WG_INLINE int64_t wg_buckets_least_key(const wg_buckets *buckets, uint32_t bucket) {
    return buckets->floor + ((int64_t)bucket << buckets->shift);
}

// Takes the head off the first bucket, given what follows it.
WG_INLINE void wg_buckets_pop(wg_buckets *buckets, uint32_t first, uint32_t next) {
    uint64_t *word = &buckets->filled[first / 64];
    buckets->heads[first] = next;
    *word &= *word - (next == 0);
    buckets->words_filled &= buckets->words_filled - (*word == 0);
}

#endif
