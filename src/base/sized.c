#include "base/sized.h"

void wg_sized_write(void *given, size_t given_size, const void *defaults, size_t size) {
    if (!given || given_size < sizeof(size_t)) return;
    memset(given, 0, given_size);
    memcpy(given, defaults, given_size < size ? given_size : size);
    *(size_t *)given = given_size;
}
