// Seeded random numbers, the same on every platform. C leaves the order of a call's arguments and
// of an initialiser's items open, so draw at most one number in an expression.
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

// Any state is a seed: `test_random random = {7};`.
typedef struct test_random {
    uint64_t state;
} test_random;

uint64_t random_bits(test_random *random);

// Both ends are included.
int32_t random_int(test_random *random, int32_t least, int32_t most);
double random_real(test_random *random, double least, double most);
bool random_chance(test_random *random, double chance);

#define RANDOM_ITEM(random, array)                                                                 \
    ((array)[random_int(random, 0, (int32_t)(sizeof(array) / sizeof *(array)) - 1)])

// A side from 1 to `most`, more often than not within 2 of a multiple of 64.
int32_t random_side(test_random *random, int32_t most);

#endif
