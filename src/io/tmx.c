// Tiled's XML format, through Expat.
#include "io/formats.h"
#include "io/level.h"

#ifdef WG_WITH_XML

#include <expat.h>
#include <math.h>

// What an open element is. Tilesets and properties hold look-alikes, which count for nothing.
typedef enum tmx_place { in_other, in_map, in_group, in_layer, in_data, in_chunk } tmx_place;

typedef struct tmx_reader {
    wg_level level;
    XML_Parser parser;
    wg_status status;
    tmx_place places[WG_MAX_NESTING];
    size_t depth, group;
    double layer_width, layer_height;
} tmx_reader;

static size_t tmx_line(const tmx_reader *reader) {
    return (size_t)XML_GetCurrentLineNumber(reader->parser);
}

static const char *attribute_text(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (!strcmp(attributes[0], name)) return attributes[1];
    return NULL;
}

// NaN for what is no number, which every later check refuses.
static double attribute_number(const XML_Char **attributes, const char *name, double absent) {
    const char *text = attribute_text(attributes, name);
    double number = absent;
    return !text || wg_span_number(wg_span_of(text), &number) ? number : NAN;
}

static wg_status enter_map(tmx_reader *reader, const char *name, const XML_Char **attributes) {
    wg_level *level = &reader->level;
    if (strcmp(name, "map") != 0)
        return WG_REFUSE(level->input, WG_ERROR_UNSUPPORTED, tmx_line(reader),
                         "this XML is a <%.40s>, not a Tiled <map>", name);
    level->infinite = attribute_number(attributes, "infinite", 0) == 1;
    level->width = attribute_number(attributes, "width", NAN);
    level->height = attribute_number(attributes, "height", NAN);
    return wg_level_begin(level, tmx_line(reader), attribute_text(attributes, "orientation"));
}

static wg_status enter_layer(tmx_reader *reader, const char *name, const XML_Char **attributes,
                             tmx_place *place) {
    static const char *const elements[] = {"layer", "objectgroup", "imagelayer", "group"};
    wg_level *level = &reader->level;
    for (wg_layer_kind kind = WG_LAYER_TILES; kind <= WG_LAYER_GROUP; kind++) {
        if (strcmp(name, elements[kind]) != 0) continue;
        wg_layer layer = {.kind = kind, .group = reader->group, .line = tmx_line(reader)};
        layer.offset = (wg_point){attribute_number(attributes, "offsetx", 0),
                                  attribute_number(attributes, "offsety", 0)};
        reader->layer_width = attribute_number(attributes, "width", level->width);
        reader->layer_height = attribute_number(attributes, "height", level->height);
        if (kind == WG_LAYER_TILES) *place = in_layer;
        if (kind == WG_LAYER_GROUP) *place = in_group, reader->group = level->layers.count;
        return wg_level_add_layer(level, layer, attribute_text(attributes, "name"));
    }
    return WG_OK;
}

static wg_status enter_tiles(tmx_reader *reader, const char *name, const XML_Char **attributes,
                             tmx_place parent, tmx_place *place) {
    wg_level *level = &reader->level;
    wg_chunk chunk = {.line = tmx_line(reader)};
    if (parent == in_layer && !strcmp(name, "data")) {
        wg_level_set_coding(level, attribute_text(attributes, "encoding"),
                            attribute_text(attributes, "compression"));
        *place = level->infinite ? in_data : in_chunk;
        chunk.width = reader->layer_width;
        chunk.height = reader->layer_height;
        return level->infinite ? WG_OK : wg_level_add_chunk(level, chunk);
    }
    if (parent == in_data && !strcmp(name, "chunk")) {
        *place = in_chunk;
        chunk.x = attribute_number(attributes, "x", NAN);
        chunk.y = attribute_number(attributes, "y", NAN);
        chunk.width = attribute_number(attributes, "width", NAN);
        chunk.height = attribute_number(attributes, "height", NAN);
        return wg_level_add_chunk(level, chunk);
    }
    if (parent == in_layer) return WG_OK;
    if (parent == in_chunk && !strcmp(name, "tile") &&
        level->layers.items[level->layers.count - 1].coding == WG_TILES_RAW)
        return wg_level_add_tile(level, attribute_number(attributes, "gid", 0), chunk.line);
    return WG_MALFORMED(level->input, chunk.line,
                        "<%.40s> does not belong in this layer's data; check 'infinite' and "
                        "'encoding'",
                        name);
}

static void settle_tmx(tmx_reader *reader, wg_status status) {
    reader->status = status;
    if (status < 0) XML_StopParser(reader->parser, XML_FALSE);
}

static void XMLCALL on_tmx_start(void *user, const XML_Char *name, const XML_Char **attributes) {
    tmx_reader *reader = user;
    if (reader->status < 0) return;
    if (reader->depth == WG_MAX_NESTING) {
        settle_tmx(reader, WG_TOO_DEEP(reader->level.input, tmx_line(reader)));
        return;
    }
    tmx_place parent = reader->depth ? reader->places[reader->depth - 1] : in_other;
    tmx_place *place = &reader->places[reader->depth++];
    *place = reader->depth == 1 ? in_map : in_other;
    if (*place == in_map)
        settle_tmx(reader, enter_map(reader, name, attributes));
    else if (parent == in_map || parent == in_group)
        settle_tmx(reader, enter_layer(reader, name, attributes, place));
    else if (parent != in_other)
        settle_tmx(reader, enter_tiles(reader, name, attributes, parent, place));
}

static void XMLCALL on_tmx_end(void *user, const XML_Char *name) {
    tmx_reader *reader = user;
    (void)name;
    if (reader->status >= 0 && reader->places[--reader->depth] == in_group)
        reader->group = reader->level.layers.items[reader->group].group;
}

static void XMLCALL on_tmx_text(void *user, const XML_Char *text, int size) {
    tmx_reader *reader = user;
    wg_level *level = &reader->level;
    if (reader->status < 0 || !reader->depth || reader->places[reader->depth - 1] < in_data) return;
    if (reader->places[reader->depth - 1] == in_chunk &&
        level->layers.items[level->layers.count - 1].coding != WG_TILES_RAW) {
        settle_tmx(reader, wg_level_add_text(level, text, (size_t)size));
        return;
    }
    while (size && wg_ascii_space(text[size - 1])) size--;
    if (size)
        settle_tmx(reader, WG_MALFORMED(level->input, tmx_line(reader),
                                        "text does not belong in this layer's data; check "
                                        "'infinite' and 'encoding'"));
}

// Tiled names a DTD at most. One of the file's own could define entities that grow without end.
static void XMLCALL on_tmx_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                                   const XML_Char *public_id, int has_definitions) {
    tmx_reader *reader = user;
    (void)name, (void)system_id, (void)public_id;
    if (has_definitions)
        settle_tmx(reader, WG_REFUSE(reader->level.input, WG_ERROR_UNSUPPORTED, tmx_line(reader),
                                     "a DOCTYPE that defines entities is not supported"));
}

static wg_status parse_tmx(tmx_reader *reader) {
    const wg_input *input = reader->level.input;
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_tmx_start, on_tmx_end);
    XML_SetCharacterDataHandler(reader->parser, on_tmx_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, on_tmx_doctype);
    if (XML_Parse(reader->parser, input->bytes.start, (int)wg_span_size(input->bytes), XML_TRUE) ==
            XML_STATUS_OK ||
        reader->status < 0)
        return reader->status;
    enum XML_Error cause = XML_GetErrorCode(reader->parser);
    if (cause == XML_ERROR_NO_MEMORY) return WG_EXHAUSTED(input);
    bool cut = cause == XML_ERROR_NO_ELEMENTS || cause == XML_ERROR_UNCLOSED_TOKEN;
    return WG_MALFORMED(input, tmx_line(reader), "broken XML: %s",
                        cut ? "the file is truncated" : XML_ErrorString(cause));
}

wg_status wg_read_tmx(const wg_input *input, wg_file *file) {
    tmx_reader reader = {.level.input = input, .group = WG_NO_GROUP};
    reader.parser = XML_ParserCreate(NULL);
    if (!reader.parser) return WG_EXHAUSTED(input);
    wg_status status = parse_tmx(&reader);
    XML_ParserFree(reader.parser);
    return wg_level_finish(&reader.level, status, file);
}

#else

wg_status wg_read_tmx(const wg_input *input, wg_file *file) {
    (void)file;
    return WG_LEFT_OUT(input, "a Tiled level in XML", "Expat", "libexpat1-dev");
}

#endif
