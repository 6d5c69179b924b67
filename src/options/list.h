// Short lists of numbers as people type them: 3,4 and (3, 4) and [3 4].
#ifndef WG_OPTIONS_LIST_H
#define WG_OPTIONS_LIST_H

#include <stddef.h>

// Reads all of `text`. Returns how many numbers there are, or 0 if it is malformed or holds more
// than `capacity`.
size_t wg_list_read(const char *text, double *numbers, size_t capacity);

#endif
