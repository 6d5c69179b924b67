// Structs that start with their own size, so that a program built against an older header still
// runs.
#ifndef WG_BASE_SIZED_H
#define WG_BASE_SIZED_H

#include "base/error.h"

// For `_defaults` functions: writes as much of `defaults` as the caller's struct holds.
void wg_sized_write(void *given, size_t given_size, const void *defaults, size_t size);

// Lays the caller's struct, which may be NULL, over `whole`, which holds the defaults.
WG_INLINE wg_status wg_sized_read(void *whole, size_t size, const void *given, wg_error *error) {
    if (!given) return WG_OK;
    size_t given_size = *(const size_t *)given;
    if (WG_LIKELY(given_size == size)) {
        memcpy(whole, given, size);
        return WG_OK;
    }
    if (given_size <= sizeof(size_t) || given_size > size)
        return WG_FAIL(error, WG_ERROR_ARGUMENT,
                       "a struct was not filled by its _defaults function, or is from a newer "
                       "waygrid than " WG_VERSION);
    memcpy(whole, given, given_size);
    *(size_t *)whole = size;
    return WG_OK;
}

#endif
