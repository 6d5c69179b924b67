// Which name was meant.
#include "call.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 32 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// Insertions, deletions, changes and swaps of neighbours each count as one.
static size_t edit_distance(const char *typed, size_t rows, const char *name, size_t columns) {
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            size_t change = tolower((unsigned char)typed[i - 1]) != name[j - 1];
            cost[i][j] =
                least(cost[i - 1][j - 1] + change, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && typed[i - 1] == name[j - 2] && typed[i - 2] == name[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

void consider_name(closest_name *closest, const char *typed, const char *name) {
    size_t typed_length = strlen(typed), length = strlen(name);
    if (typed_length > LONGEST_NAME || length > LONGEST_NAME) return;
    size_t distance = edit_distance(typed, typed_length, name, length);
    bool shortened = typed_length >= 3 && strncmp(typed, name, typed_length) == 0;
    if (shortened) distance = 1;
    if (distance > (length + 1) / 3) return;
    if (!closest->name || distance < closest->distance) *closest = (closest_name){name, distance};
}
