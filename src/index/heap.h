// A binary heap of corners, the least key first. A corner may be in it more than once.
#ifndef WG_INDEX_HEAP_H
#define WG_INDEX_HEAP_H

#include "base/memory.h"

typedef struct wg_keyed {
    int64_t key;
    uint32_t corner;
} wg_keyed;

typedef WG_ARRAY(wg_keyed) wg_corner_heap;

WG_INLINE void wg_corner_heap_raise(wg_keyed *items, size_t hole, wg_keyed item) {
    for (; hole && item.key < items[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        items[hole] = items[(hole - 1) / 2];
    items[hole] = item;
}

// Room for one more has been reserved.
WG_INLINE void wg_corner_heap_push(wg_corner_heap *heap, int64_t key, uint32_t corner) {
    wg_corner_heap_raise(heap->items, heap->count++, (wg_keyed){key, corner});
}

// The hole sinks all the way and the last item then rises, which leaves few branches to guess.
WG_INLINE wg_keyed wg_corner_heap_pop(wg_corner_heap *heap) {
    wg_keyed *items = heap->items, top = items[0];
    size_t count = --heap->count, hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += items[child + 1].key < items[child].key;
        items[hole] = items[child];
        hole = child;
    }
    wg_corner_heap_raise(items, hole, items[count]);
    return top;
}

#endif
