#include "support/random.h"

// SplitMix64.
uint64_t random_bits(test_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

int32_t random_int(test_random *random, int32_t least, int32_t most) {
    uint64_t count = (uint64_t)((int64_t)most - least + 1);
    return (int32_t)(least + (int64_t)((random_bits(random) >> 32) * count >> 32));
}

double random_real(test_random *random, double least, double most) {
    // Stored apart, so that no compiler fuses the product and the sum.
    volatile double offset = (double)(random_bits(random) >> 11) * 0x1p-53 * (most - least);
    return least + offset;
}

bool random_chance(test_random *random, double chance) {
    return (double)(random_bits(random) >> 11) * 0x1p-53 < chance;
}

int32_t random_side(test_random *random, int32_t most) {
    if (random_chance(random, 0.1)) return random_int(random, 1, most < 4 ? most : 4);
    if (most < 66 || random_chance(random, 0.35)) return random_int(random, 1, most);
    int32_t words = random_int(random, 1, (most - 2) / 64);
    return words * 64 + random_int(random, -2, 2);
}
