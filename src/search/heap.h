// A binary heap of cells, for the searches that visit one cell at a time.
#ifndef WG_SEARCH_HEAP_H
#define WG_SEARCH_HEAP_H

#include "grid/geometry.h"

typedef struct wg_heap_entry {
    double key, tie; // the least key comes out first, and among equals the least tie
    wg_xy cell;
} wg_heap_entry;

typedef WG_ARRAY(wg_heap_entry) wg_heap;

WG_INLINE bool wg_heap_before(const wg_heap_entry *a, const wg_heap_entry *b) {
    return a->key < b->key || (a->key == b->key && a->tie < b->tie);
}

WG_INLINE bool wg_heap_push(wg_heap *heap, const wg_allocator *allocator, wg_heap_entry entry) {
    if (!WG_RESERVE(allocator, heap, heap->count + 1)) return false;
    size_t at = heap->count++;
    for (; at && wg_heap_before(&entry, &heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = entry;
    return true;
}

WG_INLINE wg_heap_entry wg_heap_pop(wg_heap *heap) {
    wg_heap_entry *items = heap->items, first = items[0], last = items[--heap->count];
    size_t at = 0, count = heap->count;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && wg_heap_before(&items[child + 1], &items[child])) child++;
        if (!wg_heap_before(&items[child], &last)) break;
        items[at] = items[child];
    }
    items[at] = last;
    return first;
}

#endif
