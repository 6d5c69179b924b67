// PBM, PGM and PPM, plain and raw.
#include "io/formats.h"

typedef struct anymap {
    const wg_input *input;
    const char *at;
    bool bitmap, raw;
    int64_t width, height, max_value;
} anymap;

static size_t bytes_left(const anymap *map) { return (size_t)(map->input->bytes.end - map->at); }
static size_t anymap_offset(const anymap *map) {
    return (size_t)(map->at - map->input->bytes.start);
}

static wg_status truncated_anymap(const anymap *map) {
    return WG_MALFORMED(map->input, 0, "byte %zu: the picture is truncated",
                        wg_span_size(map->input->bytes));
}

static void skip_remark(anymap *map) {
    if (!bytes_left(map) || *map->at != '#') return;
    while (bytes_left(map) && *map->at != '\n' && *map->at != '\r') map->at++;
}

static void skip_blanks(anymap *map) {
    for (skip_remark(map); bytes_left(map) && wg_ascii_space(*map->at); skip_remark(map)) map->at++;
}

static wg_status read_decimal(anymap *map, bool one_digit, int64_t *number) {
    skip_blanks(map);
    if (!bytes_left(map)) return truncated_anymap(map);
    if (!wg_ascii_digit(*map->at))
        return WG_MALFORMED(map->input, 0, "byte %zu: the picture needs a whole number here",
                            anymap_offset(map));
    *number = 0;
    do {
        if (*number < INT64_MAX / 100) *number = *number * 10 + (*map->at - '0');
        map->at++;
    } while (!one_digit && bytes_left(map) && wg_ascii_digit(*map->at));
    return WG_OK;
}

// One blank ends the header, since the first pixel may look like another.
static wg_status enter_raster(anymap *map, size_t size) {
    skip_remark(map);
    if (bytes_left(map) <= size) return truncated_anymap(map);
    if (!wg_ascii_space(*map->at))
        return WG_MALFORMED(map->input, 0, "byte %zu: the picture's header must end with a blank",
                            anymap_offset(map));
    // A header written in text mode on Windows ends with two, as the file's length shows.
    if (bytes_left(map) == size + 2 && map->at[0] == '\r' && map->at[1] == '\n') map->at++;
    map->at++;
    return WG_OK;
}

static wg_status read_sample(anymap *map, uint8_t *sample) {
    int64_t value = 0, most = map->max_value;
    if (map->raw) {
        value = (uint8_t)*map->at++;
        if (most > 255) value = value << 8 | (uint8_t)*map->at++;
    } else {
        WG_TRY(read_decimal(map, map->bitmap, &value));
    }
    if (value > most)
        return WG_MALFORMED(map->input, 0, "byte %zu: a sample is above the maximum of %d",
                            anymap_offset(map) - 1, (int)most);
    if (map->bitmap) value = 1 - value;
    *sample = (uint8_t)(most == 65535 ? value >> 8 : (value * 255 + most / 2) / most);
    return WG_OK;
}

static wg_status read_samples(anymap *map, uint8_t *samples, size_t count) {
    if (map->raw && map->bitmap) {
        size_t width = (size_t)map->width;
        for (int64_t y = 0; y < map->height; y++, map->at += (width + 7) / 8)
            for (size_t x = 0; x < width; x++)
                *samples++ = (uint8_t)map->at[x / 8] >> (7 - x % 8) & 1 ? 0 : 255;
    } else if (map->raw && map->max_value == 255) {
        memcpy(samples, map->at, count);
        map->at += count;
    } else {
        for (size_t i = 0; i < count; i++) WG_TRY(read_sample(map, samples + i));
    }
    return WG_OK;
}

wg_status wg_read_pnm(const wg_input *input, wg_file *file) {
    int kind = input->bytes.start[1] - '1';
    bool color = kind % 3 == 2;
    anymap map = {input, input->bytes.start + 2, kind % 3 == 0, kind >= 3, 0, 0, 1};
    WG_TRY(read_decimal(&map, false, &map.width));
    WG_TRY(read_decimal(&map, false, &map.height));
    WG_TRY(wg_input_check_size(input, 0, map.width, map.height));
    if (!map.bitmap) WG_TRY(read_decimal(&map, false, &map.max_value));
    if (map.max_value < 1 || map.max_value > 65535)
        return WG_MALFORMED(input, 0, "the picture's maximum value must be from 1 to 65535");

    size_t count = (size_t)(map.width * map.height) * (color ? 3 : 1), least = count;
    if (map.raw && map.bitmap) least = (size_t)((map.width + 7) / 8 * map.height);
    if (map.raw && map.max_value > 255) least *= 2;
    WG_TRY(enter_raster(&map, least));
    uint8_t *samples =
        wg_file_allocate(file, color ? WG_FORMAT_RGB : WG_FORMAT_GREY, map.width, map.height, 1);
    if (!samples) return WG_EXHAUSTED(input);
    WG_TRY(read_samples(&map, samples, count));

    // A wrong size in the header would shear the picture, and shows only in what is left over.
    skip_blanks(&map);
    if (!bytes_left(&map)) return WG_OK;
    if (wg_picture_reader((wg_span){map.at, input->bytes.end}) != wg_read_pnm)
        return WG_MALFORMED(input, 0, "byte %zu: there is more data than a %dx%d picture holds",
                            anymap_offset(&map), (int)map.width, (int)map.height);
    WG_WARN(input, file, 0, "the file holds several pictures; only the first is used");
    return WG_OK;
}
