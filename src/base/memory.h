// All memory comes from a wg_allocator, which is told each block's size when it is freed.
#ifndef WG_BASE_MEMORY_H
#define WG_BASE_MEMORY_H

#include "base/compiler.h"
#include "waygrid/waygrid.h"

// A copy of the user's allocator, or malloc for NULL.
wg_allocator wg_allocator_or_default(const wg_allocator *allocator);

// NULL when refused or when count * size overflows. A count of 0 still gives a block.
void *wg_allocate(const wg_allocator *allocator, size_t count, size_t size);
void *wg_allocate_zeroed(const wg_allocator *allocator, size_t count, size_t size);
void wg_release(const wg_allocator *allocator, void *block, size_t count, size_t size);

// Returns the grown block and raises *capacity to at least `need`, or leaves both as they were.
void *wg_grow(const wg_allocator *allocator, void *block, size_t *capacity, size_t need,
              size_t size);

// A growable array; all zeros is an empty one. RESERVE and PUSH are false when out of memory.
#define WG_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define WG_RESERVE(allocator, array, need)                                                         \
    (WG_LIKELY((size_t)(need) <= (array)->capacity) ||                                             \
     ((array)->items =                                                                             \
          wg_grow(allocator, (array)->items, &(array)->capacity, need, sizeof *(array)->items),    \
      (size_t)(need) <= (array)->capacity))

#define WG_PUSH(allocator, array, ...)                                                             \
    (WG_RESERVE(allocator, array, (array)->count + 1) &&                                           \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

#define WG_FREE(allocator, array)                                                                  \
    (wg_release(allocator, (array)->items, (array)->capacity, sizeof *(array)->items),             \
     (array)->items = NULL, (array)->count = (array)->capacity = 0)

#endif
