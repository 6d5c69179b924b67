// Choosing a Tiled level's layers, and laying their chunks out as one source.
#include "io/level.h"

#include <math.h>
#include <stdio.h>

enum { most_layers = 65536, farthest_tile = 1 << 30 };

wg_status wg_level_begin(wg_level *level, size_t line, const char *orientation) {
    // An isometric level is a square grid that is only drawn turned.
    if (!orientation || !strcmp(orientation, "orthogonal") || !strcmp(orientation, "isometric"))
        return WG_OK;
    return WG_REFUSE(level->input, WG_ERROR_UNSUPPORTED, line,
                     "%s maps are not supported; only orthogonal and isometric ones are",
                     wg_excerpt_of(wg_span_of(orientation)).text);
}

wg_status wg_level_add_layer(wg_level *level, wg_layer layer, const char *name) {
    const wg_input *input = level->input;
    if (level->layers.count == most_layers)
        return WG_REFUSE(input, WG_ERROR_TOO_LARGE, layer.line,
                         "there are too many layers: the limit is %d", most_layers);
    if (layer.group != WG_NO_GROUP) {
        layer.offset.x += level->layers.items[layer.group].offset.x;
        layer.offset.y += level->layers.items[layer.group].offset.y;
    }
    layer.name = level->pool.count;
    if (!name) name = "";
    if (!wg_bytes_append(&input->allocator, &level->pool, name, strlen(name) + 1) ||
        !WG_PUSH(&input->allocator, &level->layers, layer))
        return WG_EXHAUSTED(input);
    return WG_OK;
}

void wg_level_set_coding(wg_level *level, const char *encoding, const char *compression) {
    wg_layer *layer = &level->layers.items[level->layers.count - 1];
    const char *unknown = NULL;
    if (!encoding)
        layer->coding = WG_TILES_RAW;
    else if (!strcmp(encoding, "csv"))
        layer->coding = WG_TILES_CSV;
    else if (strcmp(encoding, "base64") != 0)
        unknown = encoding;
    else if (!compression || !*compression)
        layer->coding = WG_TILES_BASE64;
    else if (!strcmp(compression, "zlib") || !strcmp(compression, "gzip"))
        layer->coding = WG_TILES_DEFLATED;
    else
        unknown = compression;
    if (!unknown) return;
    layer->coding = WG_TILES_UNKNOWN;
    layer->unknown_coding = wg_excerpt_of(wg_span_of(unknown));
}

static bool is_whole(double value, double least, double most) {
    return value >= least && value <= most && value == floor(value);
}

static wg_status check_extent(const wg_level *level, size_t line, double width, double height) {
    if (!is_whole(width, 0, 1e18) || !is_whole(height, 0, 1e18))
        return WG_MALFORMED(level->input, line,
                            "a width or a height is missing, or is not a whole number of tiles");
    return wg_input_check_size(level->input, line, (int64_t)width, (int64_t)height);
}

wg_status wg_level_add_chunk(wg_level *level, wg_chunk chunk) {
    WG_TRY(check_extent(level, chunk.line, chunk.width, chunk.height));
    if (!is_whole(chunk.x, -farthest_tile, farthest_tile) ||
        !is_whole(chunk.y, -farthest_tile, farthest_tile))
        return WG_MALFORMED(level->input, chunk.line,
                            "a chunk's x and y must be whole numbers within 2^30 of 0");
    chunk.layer = level->layers.count - 1;
    chunk.start = chunk.end = level->pool.count;
    if (!WG_PUSH(&level->input->allocator, &level->chunks, chunk))
        return WG_EXHAUSTED(level->input);
    return WG_OK;
}

wg_status wg_level_add_text(wg_level *level, const char *text, size_t size) {
    if (!wg_bytes_append(&level->input->allocator, &level->pool, text, size))
        return WG_EXHAUSTED(level->input);
    level->chunks.items[level->chunks.count - 1].end = level->pool.count;
    return WG_OK;
}

wg_status wg_level_add_tile(wg_level *level, double tile, size_t line) {
    if (!is_whole(tile, 0, UINT32_MAX))
        return WG_MALFORMED(level->input, line,
                            "layer '%.60s': a tile is not a whole number from 0 to 4294967295",
                            wg_layer_name(level, level->layers.count - 1));
    const uint32_t number = (uint32_t)tile;
    return wg_level_add_text(level, (const char *)&number, sizeof number);
}

// Whether `name` is the layer's own, after as many of its groups' as the user cares to give.
static bool layer_is_called(const wg_level *level, size_t layer, wg_span name, bool whole_path) {
    for (; layer != WG_NO_GROUP; layer = level->layers.items[layer].group) {
        const char *own = wg_layer_name(level, layer);
        size_t size = strlen(own);
        if (size > wg_span_size(name) || memcmp(name.end - size, own, size) != 0) return false;
        name.end -= size;
        if (name.end == name.start)
            return !whole_path || level->layers.items[layer].group == WG_NO_GROUP;
        if (*--name.end != '/') return false;
    }
    return false;
}

typedef struct layer_names {
    char text[300];
} layer_names;

// The tile layers, each after its group.
static layer_names list_layers(const wg_level *level) {
    layer_names list = {"none"};
    size_t used = 0, left_out = 0;
    for (size_t i = 0; i < level->layers.count; i++) {
        size_t group = level->layers.items[i].group;
        if (level->layers.items[i].kind != WG_LAYER_TILES) continue;
        char item[128];
        int size = snprintf(
            item, sizeof item, "%s'%s%s%s'", used ? ", " : "",
            group == WG_NO_GROUP ? "" : wg_excerpt_of(wg_span_of(wg_layer_name(level, group))).text,
            group == WG_NO_GROUP ? "" : "/",
            wg_excerpt_of(wg_span_of(wg_layer_name(level, i))).text);
        if (used + (size_t)size + 24 > sizeof list.text) {
            left_out++;
            continue;
        }
        memcpy(list.text + used, item, (size_t)size + 1);
        used += (size_t)size;
    }
    if (left_out)
        (void)snprintf(list.text + used, sizeof list.text - used, " and %zu more", left_out);
    return list;
}

// A tile layer wins over another kind of the same name, and a whole path over the end of one.
static wg_status find_layer(const wg_level *level, const char *name, size_t *found) {
    size_t matches = 0;
    for (int rank = 0; rank < 3 && !matches; rank++) {
        for (size_t i = 0; i < level->layers.count; i++) {
            if ((level->layers.items[i].kind == WG_LAYER_TILES) != (rank < 2) ||
                !layer_is_called(level, i, wg_span_of(name), rank == 0))
                continue;
            *found = i;
            matches++;
        }
    }
    if (!matches)
        return WG_REFUSE(level->input, WG_ERROR_ARGUMENT, 0,
                         "there is no layer '%.60s'; for --layer, the tile layers are %s", name,
                         list_layers(level).text);
    const wg_layer *layer = &level->layers.items[*found];
    if (layer->kind == WG_LAYER_OBJECTS || layer->kind == WG_LAYER_IMAGE)
        return WG_REFUSE(level->input, WG_ERROR_UNSUPPORTED, layer->line,
                         "'%.60s' is an %s layer, which is not supported; the tile layers are %s",
                         name, layer->kind == WG_LAYER_IMAGE ? "image" : "object",
                         list_layers(level).text);
    if (matches == 1) return WG_OK;
    return WG_REFUSE(level->input, WG_ERROR_ARGUMENT, layer->line,
                     "%zu layers are called '%.60s'; give --layer as GROUP/NAME, or rename one",
                     matches, name);
}

static bool lies_within(const wg_level *level, size_t layer, size_t group) {
    while (layer != WG_NO_GROUP && layer != group) layer = level->layers.items[layer].group;
    return layer == group;
}

// Chooses a layer, or all that a group holds; WG_NO_GROUP holds the whole level.
static wg_status choose_within(wg_level *level, size_t group, size_t *chosen) {
    bool any = false;
    for (size_t i = 0; i < level->layers.count; i++) {
        wg_layer *layer = &level->layers.items[i];
        if (!lies_within(level, i, group)) continue;
        if (layer->kind == WG_LAYER_OBJECTS && group != WG_NO_GROUP)
            return WG_REFUSE(level->input, WG_ERROR_UNSUPPORTED, layer->line,
                             "group '%.60s' holds the object layer '%.60s', which is not "
                             "supported; give --layer for each of its tile layers",
                             wg_layer_name(level, group), wg_layer_name(level, i));
        if (layer->kind != WG_LAYER_TILES) continue;
        if (!layer->place) layer->place = ++*chosen;
        any = true;
    }
    if (any) return WG_OK;
    return WG_REFUSE(level->input, WG_ERROR_UNSUPPORTED, 0,
                     "the %s has no tile layer, and object layers and image layers are not "
                     "supported",
                     group == WG_NO_GROUP ? "level" : "group");
}

static wg_status choose_layers(wg_level *level, size_t *chosen) {
    const wg_file_options *options = &level->input->options;
    for (size_t i = 0, found = 0; i < options->layer_count; i++) {
        WG_TRY(find_layer(level, options->layers[i], &found));
        WG_TRY(choose_within(level, found, chosen));
    }
    if (options->layer_count) return WG_OK;
    WG_TRY(choose_within(level, WG_NO_GROUP, chosen));
    if (*chosen == 1) return WG_OK;
    return WG_REFUSE(level->input, WG_ERROR_ARGUMENT, 0,
                     "the level has %zu tile layers; choose with --layer from %s", *chosen,
                     list_layers(level).text);
}

static wg_status check_offsets(const wg_level *level, wg_file *file) {
    const wg_layer *first = NULL;
    for (size_t i = 0; i < level->layers.count; i++) {
        const wg_layer *layer = &level->layers.items[i];
        if (!layer->place) continue;
        if (!first) first = layer;
        if (layer->offset.x != first->offset.x || layer->offset.y != first->offset.y)
            return WG_REFUSE(level->input, WG_ERROR_UNSUPPORTED, layer->line,
                             "layer '%.60s' has another offset than those chosen with it, so "
                             "their tiles do not line up; give them the same one",
                             wg_layer_name(level, i));
        if (layer->offset.x != 0 || layer->offset.y != 0)
            WG_WARN(level->input, file, layer->line,
                    "layer '%.60s' is drawn with an offset; points count its own tiles",
                    wg_layer_name(level, i));
    }
    return WG_OK;
}

// An infinite level reaches as far as any of its layers, so that a sparse layer of walls still has
// the ground around it.
static wg_rect level_bounds(const wg_level *level) {
    if (!level->infinite || !level->chunks.count)
        return (wg_rect){0, 0, level->width, level->height};
    wg_rect bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < level->chunks.count; i++) {
        const wg_chunk *chunk = &level->chunks.items[i];
        bounds = (wg_rect){fmin(bounds.x1, chunk->x), fmin(bounds.y1, chunk->y),
                           fmax(bounds.x2, chunk->x + chunk->width),
                           fmax(bounds.y2, chunk->y + chunk->height)};
    }
    return bounds;
}

static wg_status check_chunks(const wg_level *level) {
    size_t next = 0;
    for (size_t i = 0; i < level->layers.count; i++) {
        const wg_layer *layer = &level->layers.items[i];
        size_t count = 0;
        for (; next < level->chunks.count && level->chunks.items[next].layer == i;
             next++, count++) {
            const wg_chunk *chunk = &level->chunks.items[next];
            if (!layer->place) continue;
            if (!level->infinite &&
                (chunk->x != 0 || chunk->y != 0 || count || chunk->width != level->width ||
                 chunk->height != level->height))
                return WG_MALFORMED(level->input, chunk->line,
                                    "layer '%.60s' does not cover the level's %.0fx%.0f tiles "
                                    "exactly once",
                                    wg_layer_name(level, i), level->width, level->height);
            WG_TRY(wg_chunk_decode(level, chunk, NULL, 0));
        }
        if (layer->place && !count && !level->infinite)
            return WG_MALFORMED(level->input, layer->line, "layer '%.60s' has no data",
                                wg_layer_name(level, i));
    }
    return WG_OK;
}

static wg_status lay_out_level(wg_level *level, wg_file *file) {
    const wg_rect bounds = level_bounds(level);
    WG_TRY(check_extent(level, 0, bounds.x2 - bounds.x1, bounds.y2 - bounds.y1));
    size_t width = (size_t)(bounds.x2 - bounds.x1), height = (size_t)(bounds.y2 - bounds.y1);
    size_t chosen = 0;
    WG_TRY(choose_layers(level, &chosen));
    if (chosen > WG_MAX_CELLS / (width * height))
        return WG_REFUSE(level->input, WG_ERROR_TOO_LARGE, 0,
                         "%zu layers of %zux%zu are too large: the limit is 2^28 cells in all",
                         chosen, width, height);
    WG_TRY(check_offsets(level, file));
    WG_TRY(check_chunks(level));

    uint32_t *tiles =
        wg_file_allocate(file, WG_FORMAT_UINT32, (int64_t)width, (int64_t)height, chosen);
    if (!tiles) return WG_EXHAUSTED(level->input);
    file->source.left = (int32_t)bounds.x1;
    file->source.top = (int32_t)bounds.y1;
    for (size_t i = 0; i < level->chunks.count; i++) {
        const wg_chunk *chunk = &level->chunks.items[i];
        size_t place = level->layers.items[chunk->layer].place;
        if (!place) continue;
        size_t row = (place - 1) * height + (size_t)(chunk->y - bounds.y1);
        WG_TRY(wg_chunk_decode(level, chunk, tiles + row * width + (size_t)(chunk->x - bounds.x1),
                               width));
    }
    return WG_OK;
}

wg_status wg_level_finish(wg_level *level, wg_status status, wg_file *file) {
    if (status >= 0) status = lay_out_level(level, file);
    const wg_allocator *allocator = &level->input->allocator;
    WG_FREE(allocator, &level->layers);
    WG_FREE(allocator, &level->chunks);
    WG_FREE(allocator, &level->pool);
    return status;
}
