// Tiled's JSON format, through Jansson. It keeps no line numbers, so the place is the layer.
#include "io/formats.h"
#include "io/level.h"

#ifdef WG_WITH_JSON

#include <jansson.h>
#include <math.h>

// NaN for what is no number, which every later check refuses.
static double member_number(const json_t *object, const char *name, double absent) {
    const json_t *value = json_object_get(object, name);
    if (!value) return absent;
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static const char *member_text(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

static wg_status read_json_chunk(wg_level *level, const json_t *layer, const json_t *holder) {
    const json_t *data = json_object_get(holder, "data");
    const char *encoding = member_text(layer, "encoding");
    bool base64 = encoding && strcmp(encoding, "csv") != 0;
    wg_level_set_coding(level, base64 ? encoding : NULL, member_text(layer, "compression"));
    if (base64 ? !json_is_string(data) : !json_is_array(data))
        return WG_MALFORMED(level->input, 0, "layer '%.60s' needs %s as its data",
                            wg_layer_name(level, level->layers.count - 1),
                            base64 ? "a string" : "a list of tiles");
    const wg_chunk chunk = {.x = member_number(holder, "x", 0),
                            .y = member_number(holder, "y", 0),
                            .width = member_number(holder, "width", level->width),
                            .height = member_number(holder, "height", level->height)};
    WG_TRY(wg_level_add_chunk(level, chunk));
    if (base64) return wg_level_add_text(level, json_string_value(data), json_string_length(data));
    for (size_t i = 0; i < json_array_size(data); i++) {
        const json_t *tile = json_array_get(data, i);
        WG_TRY(wg_level_add_tile(level, json_is_number(tile) ? json_number_value(tile) : NAN, 0));
    }
    return WG_OK;
}

static wg_status read_json_tiles(wg_level *level, const json_t *layer) {
    const json_t *chunks = json_object_get(layer, "chunks");
    if (!json_is_array(chunks)) return read_json_chunk(level, layer, layer);
    for (size_t i = 0; i < json_array_size(chunks); i++)
        WG_TRY(read_json_chunk(level, layer, json_array_get(chunks, i)));
    return WG_OK;
}

static wg_status read_json_layers(wg_level *level, const json_t *holder, size_t group, int depth) {
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    const json_t *layers = json_object_get(holder, "layers");
    if (depth == WG_MAX_NESTING) return WG_TOO_DEEP(level->input, 0);
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *item = json_array_get(layers, i);
        const char *type = member_text(item, "type");
        wg_layer layer = {.group = group};
        while (layer.kind <= WG_LAYER_GROUP && (!type || strcmp(type, types[layer.kind]) != 0))
            layer.kind++;
        if (layer.kind > WG_LAYER_GROUP)
            return WG_MALFORMED(level->input, 0, "layer %zu has no type that Tiled writes",
                                level->layers.count + 1);
        layer.offset =
            (wg_point){member_number(item, "offsetx", 0), member_number(item, "offsety", 0)};
        WG_TRY(wg_level_add_layer(level, layer, member_text(item, "name")));
        if (layer.kind == WG_LAYER_TILES) WG_TRY(read_json_tiles(level, item));
        if (layer.kind == WG_LAYER_GROUP)
            WG_TRY(read_json_layers(level, item, level->layers.count - 1, depth + 1));
    }
    return WG_OK;
}

static wg_status read_json_level(wg_level *level, const json_t *root) {
    if (!json_is_array(json_object_get(root, "layers")))
        return WG_REFUSE(level->input, WG_ERROR_UNSUPPORTED, 0,
                         "this JSON has no list of layers, so it is not a Tiled map");
    level->infinite = json_is_true(json_object_get(root, "infinite"));
    level->width = member_number(root, "width", NAN);
    level->height = member_number(root, "height", NAN);
    WG_TRY(wg_level_begin(level, 0, member_text(root, "orientation")));
    return read_json_layers(level, root, WG_NO_GROUP, 0);
}

wg_status wg_read_tmj(const wg_input *input, wg_file *file) {
    json_error_t cause;
    json_t *root =
        json_loadb(input->bytes.start, wg_span_size(input->bytes), JSON_REJECT_DUPLICATES, &cause);
    if (!root) {
        size_t line = cause.line > 0 ? (size_t)cause.line : 0;
        // Jansson leaves the text empty when an allocation fails.
        if (!cause.text[0] || json_error_code(&cause) == json_error_out_of_memory)
            return WG_EXHAUSTED(input);
        if (json_error_code(&cause) == json_error_stack_overflow) return WG_TOO_DEEP(input, line);
        bool cut = json_error_code(&cause) == json_error_premature_end_of_input;
        return WG_MALFORMED(input, line, "broken JSON: %s",
                            cut ? "the file is truncated" : cause.text);
    }
    wg_level level = {.input = input};
    wg_status status = read_json_level(&level, root);
    json_decref(root);
    return wg_level_finish(&level, status, file);
}

#else

wg_status wg_read_tmj(const wg_input *input, wg_file *file) {
    (void)file;
    return WG_LEFT_OUT(input, "a Tiled level in JSON", "Jansson", "libjansson-dev");
}

#endif
