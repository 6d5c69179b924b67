// An allocator that counts, checks the sizes that it is told, and can refuse.
#ifndef TESTS_SUPPORT_LEDGER_H
#define TESTS_SUPPORT_LEDGER_H

#include "waygrid/waygrid.h"

typedef struct test_ledger {
    size_t requests;  // to allocate or to grow, refused ones included
    size_t refuse_at; // the request to refuse, counted from 1; 0 for none
    size_t bytes, peak_bytes;
} test_ledger;

// For one thread. New memory is filled with a pattern, and a wrong `old_size` ends the program.
wg_allocator ledger_allocator(test_ledger *ledger);

#endif
