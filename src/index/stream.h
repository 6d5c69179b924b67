// The body of an index file: whole numbers of seven bits a byte, the lowest first, with the top bit
// set in every byte but the last.
#ifndef WG_INDEX_STREAM_H
#define WG_INDEX_STREAM_H

#include "base/memory.h"

typedef WG_ARRAY(uint8_t) wg_stream;

// False when out of memory.
WG_INLINE bool wg_stream_put(wg_stream *stream, const wg_allocator *allocator, uint32_t number) {
    if (!WG_RESERVE(allocator, stream, stream->count + 5)) return false;
    for (; number >= 128; number >>= 7) stream->items[stream->count++] = (uint8_t)(number | 128);
    stream->items[stream->count++] = (uint8_t)number;
    return true;
}

typedef struct wg_stream_reader {
    const uint8_t *next, *end;
} wg_stream_reader;

WG_INLINE size_t wg_stream_left(const wg_stream_reader *reader) {
    return (size_t)(reader->end - reader->next);
}

// False unless there is a number and it is less than `limit`.
WG_INLINE bool wg_stream_get(wg_stream_reader *reader, uint64_t limit, uint32_t *number) {
    uint64_t value = 0;
    for (int shift = 0; shift < 35 && reader->next != reader->end; shift += 7) {
        uint8_t byte = *reader->next++;
        value |= (uint64_t)(byte & 127) << shift;
        if (WG_LIKELY(byte < 128)) {
            *number = (uint32_t)value;
            return value < limit && value <= UINT32_MAX;
        }
    }
    return false;
}

#endif
