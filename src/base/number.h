// Numbers to and from text, the same in every locale.
#ifndef WG_BASE_NUMBER_H
#define WG_BASE_NUMBER_H

#include <stddef.h>

// Reads the decimal number that opens `text`, such as 7, -.5, +1.0e+00, inf, Infinity or NaN, and
// rounds it correctly. Returns how many of the `length` bytes it took, or 0 if none is there. Skips
// no spaces, and needs no terminator.
size_t wg_number_read(const char *text, size_t length, double *value);

typedef struct wg_number_text {
    char text[32];
} wg_number_text;

// Short text that reads back as the same number. `wg_number_write(x).text` may be an argument.
wg_number_text wg_number_write(double value);

#endif
