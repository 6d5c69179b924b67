#include "base/memory.h"

#include <stdlib.h>

static void *resize_with_libc(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

wg_allocator wg_allocator_or_default(const wg_allocator *allocator) {
    return allocator && allocator->resize ? *allocator : (wg_allocator){resize_with_libc, NULL};
}

static size_t block_bytes(size_t count, size_t size) { return count ? count * size : 1; }

void *wg_allocate(const wg_allocator *allocator, size_t count, size_t size) {
    if (count > PTRDIFF_MAX / size) return NULL;
    return allocator->resize(allocator->user, NULL, 0, block_bytes(count, size));
}

void *wg_allocate_zeroed(const wg_allocator *allocator, size_t count, size_t size) {
    void *block = wg_allocate(allocator, count, size);
    if (block) memset(block, 0, count * size);
    return block;
}

void wg_release(const wg_allocator *allocator, void *block, size_t count, size_t size) {
    if (block) allocator->resize(allocator->user, block, block_bytes(count, size), 0);
}

void *wg_grow(const wg_allocator *allocator, void *block, size_t *capacity, size_t need,
              size_t size) {
    size_t wanted = *capacity + *capacity / 2 + 16;
    if (wanted < need) wanted = need;
    if (wanted > PTRDIFF_MAX / size) return block;
    void *grown = allocator->resize(allocator->user, block, *capacity * size, wanted * size);
    if (!grown) return block;
    *capacity = wanted;
    return grown;
}
