// A queue of narrow buckets, for searches whose priorities never fall below the last one taken.
//
// Buckets are numbered by priority over width. An entry waits at the level of the highest ten-bit
// digit in which its number differs from the current bucket's, and moves down when the search gets
// that far, so any spread of priorities costs a few moves at most. A bucket is in no order.
// The width follows the search, so that one very light cell does not leave every bucket empty.
#ifndef WG_SEARCH_WEIGHTED_QUEUE_H
#define WG_SEARCH_WEIGHTED_QUEUE_H

#include "grid/geometry.h"

enum { WG_DIGIT_BITS = 10, WG_DIGITS = 1 << WG_DIGIT_BITS, WG_BUCKET_LISTS = 7 * WG_DIGITS };

typedef struct wg_waiting {
    double priority, cost;
    uint32_t cell, parent, slot; // the user's own
    uint32_t next;               // 0 ends a list
} wg_waiting;

// All zeros when new.
typedef struct wg_buckets {
    WG_ARRAY(wg_waiting) pool; // item 0 is not used
    uint32_t spare;            // a list of free items
    size_t spare_count;
    double scale, finest_scale; // one over the width, now and at the outset
    uint64_t current;           // the number of the bucket being emptied
    size_t taken, opened;       // entries and buckets, since the width was last reviewed
    uint64_t occupied[WG_BUCKET_LISTS / 64];
    uint32_t lists[WG_BUCKET_LISTS];
} wg_buckets;

// Empties the queue. Its buckets will be no narrower than `width`.
void wg_buckets_begin(wg_buckets *buckets, double width);
void wg_buckets_destroy(wg_buckets *buckets, const wg_allocator *allocator);
bool wg_buckets_grow(wg_buckets *buckets, const wg_allocator *allocator, size_t count);

// Moves on to the first bucket that has entries and returns its list, or NULL if there is none.
uint32_t *wg_buckets_advance(wg_buckets *buckets);

// Makes room for `count` more entries. False when out of memory.
WG_INLINE bool wg_buckets_reserve(wg_buckets *buckets, const wg_allocator *allocator,
                                  size_t count) {
    return WG_LIKELY(buckets->spare_count >= count) || wg_buckets_grow(buckets, allocator, count);
}

WG_INLINE size_t wg_buckets_count(const wg_buckets *buckets) {
    return buckets->pool.count - 1 - buckets->spare_count;
}

// No entry has a lower priority, but for rounding.
WG_INLINE double wg_buckets_floor(const wg_buckets *buckets) {
    double shifted;
    memcpy(&shifted, &buckets->current, sizeof shifted);
    return (shifted - 0x1p52 - 0.5) / buckets->scale;
}

// Adding 2^52 rounds to a whole number, and a double's bits rise with it, so nothing overflows.
WG_INLINE uint64_t wg_bucket_number(const wg_buckets *buckets, double priority) {
    double shifted = priority * buckets->scale + 0x1p52;
    return wg_load64(&shifted);
}

WG_INLINE void wg_buckets_file(wg_buckets *buckets, wg_waiting *entry, uint32_t item) {
    uint64_t number = wg_bucket_number(buckets, entry->priority);
    if (number < buckets->current) number = buckets->current;
    size_t list = (size_t)number & (WG_DIGITS - 1);
    if (WG_UNLIKELY((number ^ buckets->current) >= WG_DIGITS)) {
        size_t level = (size_t)wg_highest_bit(number ^ buckets->current) / WG_DIGIT_BITS;
        list = level * WG_DIGITS + ((size_t)(number >> level * WG_DIGIT_BITS) & (WG_DIGITS - 1));
    }
    entry->next = buckets->lists[list];
    buckets->lists[list] = item;
    buckets->occupied[list / 64] |= UINT64_C(1) << list % 64;
}

// Room has been reserved.
WG_INLINE void wg_buckets_push(wg_buckets *buckets, wg_waiting entry) {
    uint32_t item = buckets->spare;
    buckets->spare = buckets->pool.items[item].next;
    buckets->spare_count--;
    buckets->pool.items[item] = entry;
    wg_buckets_file(buckets, &buckets->pool.items[item], item);
}

// Takes from a list that is not empty.
WG_INLINE wg_waiting wg_buckets_pop(wg_buckets *buckets, uint32_t *list) {
    uint32_t item = *list;
    wg_waiting entry = buckets->pool.items[item];
    *list = entry.next;
    buckets->pool.items[item].next = buckets->spare;
    buckets->spare = item;
    buckets->spare_count++;
    buckets->taken++;
    return entry;
}

#endif
