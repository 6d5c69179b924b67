#include "support/ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Room for the block's size, which keeps malloc's alignment.
enum { HEADER = 16 };

static void *ledger_resize(void *user, void *block, size_t old_size, size_t new_size) {
    test_ledger *ledger = user;
    char *start = block ? (char *)block - HEADER : NULL;
    if (!start) old_size = 0;
    if (start && memcmp(start, &old_size, sizeof old_size) != 0) {
        fprintf(stderr, "the allocator was told a wrong size for a block\n");
        abort();
    }
    if (!new_size) {
        ledger->bytes -= old_size;
        free(start);
        return NULL;
    }
    if (++ledger->requests == ledger->refuse_at) return NULL;
    start = realloc(start, HEADER + new_size);
    if (!start) return NULL;
    memcpy(start, &new_size, sizeof new_size);
    if (new_size > old_size) memset(start + HEADER + old_size, 0xa5, new_size - old_size);
    ledger->bytes += new_size - old_size;
    if (ledger->bytes > ledger->peak_bytes) ledger->peak_bytes = ledger->bytes;
    return start + HEADER;
}

wg_allocator ledger_allocator(test_ledger *ledger) { return (wg_allocator){ledger_resize, ledger}; }
