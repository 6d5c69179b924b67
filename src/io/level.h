// A Tiled level as either of its two formats describes it. Tiles stay encoded until their layer
// is chosen.
#ifndef WG_IO_LEVEL_H
#define WG_IO_LEVEL_H

#include "io/input.h"

typedef enum wg_layer_kind {
    WG_LAYER_TILES,
    WG_LAYER_OBJECTS,
    WG_LAYER_IMAGE,
    WG_LAYER_GROUP,
} wg_layer_kind;

typedef enum wg_tile_coding {
    WG_TILES_RAW, // four bytes a tile, low byte first
    WG_TILES_CSV,
    WG_TILES_BASE64,
    WG_TILES_DEFLATED, // base64 of zlib or gzip
    WG_TILES_UNKNOWN,
} wg_tile_coding;

#define WG_NO_GROUP SIZE_MAX

typedef struct wg_layer {
    wg_layer_kind kind;
    wg_tile_coding coding;
    wg_excerpt unknown_coding;
    size_t name; // where it starts in the pool
    size_t group, line;
    wg_point offset; // in pixels, its groups' included
    size_t place;    // among the chosen layers, from 1; else 0
} wg_layer;

// A finite layer is a single chunk.
typedef struct wg_chunk {
    size_t layer, line;
    double x, y, width, height;
    size_t start, end; // in the pool
} wg_chunk;

typedef struct wg_level {
    const wg_input *input;
    bool infinite;
    double width, height;
    WG_ARRAY(wg_layer) layers;
    WG_ARRAY(wg_chunk) chunks;
    wg_bytes pool;
} wg_level;

// `orientation` may be NULL.
wg_status wg_level_begin(wg_level *level, size_t line, const char *orientation);

// `name` may be NULL.
wg_status wg_level_add_layer(wg_level *level, wg_layer layer, const char *name);

// These concern the layer added last. A NULL encoding is a list of numbers.
void wg_level_set_coding(wg_level *level, const char *encoding, const char *compression);
wg_status wg_level_add_chunk(wg_level *level, wg_chunk chunk);

// These add to the chunk added last.
wg_status wg_level_add_text(wg_level *level, const char *text, size_t size);
wg_status wg_level_add_tile(wg_level *level, double tile, size_t line);

// Decodes the chosen layers into the file, if `status` is no error, and frees the level.
wg_status wg_level_finish(wg_level *level, wg_status status, wg_file *file);

WG_INLINE const char *wg_layer_name(const wg_level *level, size_t layer) {
    return level->pool.items + level->layers.items[layer].name;
}

// Writes the chunk's tiles, without their flip bits, into rows that are `stride` tiles apart. With
// NULL for `tiles` it only checks them, which finds a broken file out before memory is taken.
wg_status wg_chunk_decode(const wg_level *level, const wg_chunk *chunk, uint32_t *tiles,
                          size_t stride);

#endif
