// Most maps hold a few small whole numbers, whatever their type. As bytes they are read far faster.
#ifndef WG_MAP_NARROW_H
#define WG_MAP_NARROW_H

#include "map/source.h"

// Writes a byte for each value of a format wider than a byte. False if one has no byte.
bool wg_narrow_values(wg_format format, const uint8_t *first, ptrdiff_t stride, size_t count,
                      uint8_t *bytes);

// The value that a byte stands for: for wide formats with a sign, -1 to 254.
int wg_widen_byte(wg_format format, int byte);

#endif
