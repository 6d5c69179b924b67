#include "search/weighted_queue.h"

void wg_buckets_begin(wg_buckets *buckets, double width) {
    for (size_t word = 0; word < WG_BUCKET_LISTS / 64; word++)
        for (uint64_t *bits = &buckets->occupied[word]; *bits; *bits &= *bits - 1)
            buckets->lists[word * 64 + (size_t)wg_lowest_bit(*bits)] = 0;
    buckets->pool.count = 1;
    buckets->spare = 0;
    buckets->spare_count = 0;
    buckets->scale = 1 / width;
    buckets->current = wg_bucket_number(buckets, 0);
}

void wg_buckets_destroy(wg_buckets *buckets, const wg_allocator *allocator) {
    WG_FREE(allocator, &buckets->pool);
}

bool wg_buckets_grow(wg_buckets *buckets, const wg_allocator *allocator, size_t count) {
    size_t first = buckets->pool.count, end = first + count - buckets->spare_count + 16;
    if (end > INT32_MAX || !WG_RESERVE(allocator, &buckets->pool, end)) return false;
    for (size_t item = end; item-- > first;) {
        buckets->pool.items[item].next = buckets->spare;
        buckets->spare = (uint32_t)item;
    }
    buckets->spare_count += end - first;
    buckets->pool.count = end;
    return true;
}

uint32_t *wg_buckets_advance(wg_buckets *buckets) {
    uint32_t *current = &buckets->lists[buckets->current % WG_DIGITS];
    if (*current) return current;
    size_t word = (size_t)(buckets->current % WG_DIGITS) / 64;
    buckets->occupied[word] &= ~(UINT64_C(1) << buckets->current % 64);
    for (;; word = 0) {
        while (!buckets->occupied[word])
            if (++word == WG_BUCKET_LISTS / 64) return NULL;
        size_t list = word * 64 + (size_t)wg_lowest_bit(buckets->occupied[word]);
        size_t shift = list / WG_DIGITS * WG_DIGIT_BITS;
        uint64_t higher = buckets->current >> shift & ~(uint64_t)(WG_DIGITS - 1);
        buckets->current = (higher | list % WG_DIGITS) << shift;
        if (list < WG_DIGITS) return &buckets->lists[list];

        uint32_t item = buckets->lists[list];
        buckets->lists[list] = 0;
        buckets->occupied[word] &= buckets->occupied[word] - 1;
        while (item) {
            uint32_t next = buckets->pool.items[item].next;
            wg_buckets_file(buckets, item);
            item = next;
        }
    }
}
