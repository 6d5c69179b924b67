// BMP, from OS/2 to version 5: palettes, run lengths, bit fields and alpha.
#include "io/formats.h"

enum { file_header = 14, os2_header = 12, os2_long_header = 64, info_header = 40 };
enum { bmp_plain, bmp_runs_8, bmp_runs_4, bmp_fields, bmp_alpha_fields = 6 };

typedef struct bitmap {
    const wg_input *input;
    const uint8_t *bytes;
    size_t size, start; // where the pixels start
    int64_t width, height;
    bool top_down;
    uint32_t header, depth, compression;
    uint32_t masks[4]; // red, green, blue, alpha
    const uint8_t *palette;
    size_t colors, color_size;
    uint8_t *pixels; // RGBA
} bitmap;

static uint32_t little_endian(const uint8_t *bytes, size_t size) {
    uint32_t number = 0;
    while (size--) number = number << 8 | bytes[size];
    return number;
}

static wg_status truncated_bitmap(const bitmap *bmp) {
    return WG_MALFORMED(bmp->input, 0, "byte %zu: the BMP is truncated", bmp->size);
}

static bool has_runs(const bitmap *bmp) {
    return bmp->compression == bmp_runs_8 || bmp->compression == bmp_runs_4;
}

static wg_status check_encoding(const bitmap *bmp) {
    uint32_t depth = bmp->depth;
    bool packed = depth == 16 || depth == 32, valid;
    switch (bmp->compression) {
    case bmp_plain:
        valid = packed || depth == 24 || depth == 8 || depth == 4 || depth == 2 || depth == 1;
        break;
    case bmp_runs_8: valid = depth == 8; break;
    case bmp_runs_4: valid = depth == 4; break;
    case bmp_fields:
    case bmp_alpha_fields: valid = packed && bmp->header != os2_long_header; break;
    default: valid = false;
    }
    if (valid) return WG_OK;
    return WG_REFUSE(bmp->input, WG_ERROR_UNSUPPORTED, 0,
                     "a BMP of %lu bits a pixel with compression %lu is not supported; save it as "
                     "PNG",
                     (unsigned long)depth, (unsigned long)bmp->compression);
}

static wg_status read_masks(bitmap *bmp) {
    if (bmp->compression == bmp_plain) {
        static const uint32_t five_bits[4] = {0x7c00, 0x3e0, 0x1f},
                              bytes[4] = {0xff0000, 0xff00, 0xff};
        memcpy(bmp->masks, bmp->depth == 16 ? five_bits : bytes, sizeof bmp->masks);
        return WG_OK;
    }
    size_t count = bmp->compression == bmp_alpha_fields || bmp->header >= 56 ? 4 : 3;
    if (bmp->start < file_header + info_header + 4 * count)
        return WG_MALFORMED(bmp->input, 0, "the BMP's header lacks its bit fields");
    for (size_t i = 0; i < count; i++) {
        uint32_t mask = little_endian(bmp->bytes + file_header + info_header + 4 * i, 4);
        uint32_t low = mask ? mask >> wg_lowest_bit(mask) : 0;
        if (low & (low + 1))
            return WG_MALFORMED(bmp->input, 0, "a bit field in the BMP's header has a gap");
        bmp->masks[i] = mask;
    }
    return WG_OK;
}

static wg_status read_bitmap_header(bitmap *bmp) {
    if (bmp->size < file_header + os2_header) return truncated_bitmap(bmp);
    bmp->start = little_endian(bmp->bytes + 10, 4);
    bmp->header = little_endian(bmp->bytes + file_header, 4);
    if (bmp->header != os2_header && (bmp->header < 16 || bmp->header > 124))
        return WG_MALFORMED(bmp->input, 0, "byte 14: no BMP has a header of %lu bytes",
                            (unsigned long)bmp->header);
    size_t header_end = file_header + bmp->header;
    if (bmp->size < header_end) return truncated_bitmap(bmp);

    uint8_t info[info_header] = {0};
    memcpy(info, bmp->bytes + file_header, bmp->header < sizeof info ? bmp->header : sizeof info);
    bool os2 = bmp->header == os2_header;
    bmp->width = (int32_t)little_endian(info + 4, os2 ? 2 : 4);
    bmp->height = (int32_t)(os2 ? little_endian(info + 6, 2) : little_endian(info + 8, 4));
    bmp->depth = little_endian(info + (os2 ? 10 : 14), 2);
    bmp->compression = little_endian(info + 16, 4);
    bmp->top_down = bmp->height < 0;
    if (bmp->top_down) bmp->height = -bmp->height;
    WG_TRY(wg_input_check_size(bmp->input, 0, bmp->width, bmp->height));
    WG_TRY(check_encoding(bmp));
    if (bmp->start > bmp->size) return truncated_bitmap(bmp);
    if (bmp->start < header_end)
        return WG_MALFORMED(bmp->input, 0, "byte 10: the BMP's pixels start inside its header");
    if (bmp->depth > 8) return read_masks(bmp);

    bmp->palette = bmp->bytes + header_end;
    bmp->color_size = os2 ? 3 : 4;
    bmp->colors = (bmp->start - header_end) / bmp->color_size;
    size_t stated = little_endian(info + 32, 4);
    if (stated && stated < bmp->colors) bmp->colors = stated;
    return WG_OK;
}

static uint8_t *pixel_of(const bitmap *bmp, int64_t x, int64_t stored_row) {
    int64_t y = bmp->top_down ? stored_row : bmp->height - 1 - stored_row;
    return bmp->pixels + 4 * (size_t)(y * bmp->width + x);
}

// The `position`th index in a row of them, each `depth` bits wide.
static uint32_t index_at(const uint8_t *row, size_t position, uint32_t depth) {
    size_t bit = position * depth;
    return (uint32_t)row[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1);
}

// Only checks the index while there are no pixels yet.
static wg_status put_color(const bitmap *bmp, int64_t x, int64_t row, uint32_t index) {
    if (index >= bmp->colors)
        return WG_MALFORMED(bmp->input, 0, "the BMP uses colour %lu of a palette of %zu",
                            (unsigned long)index, bmp->colors);
    if (!bmp->pixels) return WG_OK;
    const uint8_t *color = bmp->palette + index * bmp->color_size;
    memcpy(pixel_of(bmp, x, row), (uint8_t[]){color[2], color[1], color[0], 255}, 4);
    return WG_OK;
}

// Pixels that the runs skip stay transparent, as browsers show them.
static wg_status read_runs(const bitmap *bmp) {
    enum { end_of_row, end_of_picture, jump };
    // Some writers also encode the padding of each row.
    const int64_t padded_width = (bmp->width + 7) / 8 * 8;
    int64_t x = 0, row = 0;
    for (size_t at = bmp->start; at + 2 <= bmp->size;) {
        const uint8_t *code = bmp->bytes + at;
        at += 2;
        if (!code[0] && code[1] == end_of_picture) return WG_OK;
        if (!code[0] && code[1] == end_of_row) {
            x = 0, row++;
            continue;
        }
        size_t count = code[0] ? code[0] : code[1];
        if (!code[0]) at += code[1] == jump ? 2 : (count * bmp->depth + 15) / 16 * 2;
        if (at > bmp->size) break;
        if (!code[0] && code[1] == jump) {
            x += code[2], row += code[3];
            continue;
        }
        if (row >= bmp->height || x + (int64_t)count > padded_width)
            return WG_MALFORMED(bmp->input, 0, "byte %zu: a run leaves the BMP's picture",
                                (size_t)(code - bmp->bytes));
        for (size_t i = 0; i < count; i++, x++) {
            uint32_t index = code[0] ? index_at(code + 1, bmp->depth == 4 ? i % 2 : 0, bmp->depth)
                                     : index_at(code + 2, i, bmp->depth);
            if (x < bmp->width) WG_TRY(put_color(bmp, x, row, index));
        }
    }
    return row >= bmp->height ? WG_OK : truncated_bitmap(bmp);
}

// A narrow field repeats its bits to fill a byte; a wide one gives its high byte.
static uint8_t field_to_byte(uint32_t value, uint32_t mask) {
    if (!mask) return 0;
    int bits = wg_highest_bit(mask) - wg_lowest_bit(mask) + 1;
    value = (value & mask) >> wg_lowest_bit(mask);
    for (; bits < 8; bits *= 2) value |= value << bits;
    return (uint8_t)(value >> (bits - 8));
}

static wg_status read_bitmap_rows(const bitmap *bmp, size_t stride, wg_source *source) {
    size_t pixel_size = bmp->depth / 8;
    uint32_t any_bits = 0;
    for (int64_t row = 0; row < bmp->height; row++) {
        const uint8_t *stored = bmp->bytes + bmp->start + (size_t)row * stride;
        uint8_t *pixel = pixel_of(bmp, 0, row);
        for (int64_t x = 0; x < bmp->width; x++, pixel += 4) {
            if (bmp->palette) {
                WG_TRY(put_color(bmp, x, row, index_at(stored, (size_t)x, bmp->depth)));
                continue;
            }
            uint32_t value = little_endian(stored + (size_t)x * pixel_size, pixel_size);
            for (int i = 0; i < 4; i++) pixel[i] = field_to_byte(value, bmp->masks[i]);
            any_bits |= value;
        }
    }
    // Screen captures declare an alpha channel and leave all of it 0.
    if (!(any_bits & bmp->masks[3])) source->format = WG_FORMAT_RGBX;
    return WG_OK;
}

wg_status wg_read_bmp(const wg_input *input, wg_file *file) {
    bitmap bmp = {.input = input,
                  .bytes = (const uint8_t *)input->bytes.start,
                  .size = wg_span_size(input->bytes)};
    WG_TRY(read_bitmap_header(&bmp));
    size_t stride = ((size_t)bmp.width * bmp.depth + 31) / 32 * 4;
    // Either way, a broken file is found out before memory is taken for it.
    if (has_runs(&bmp))
        WG_TRY(read_runs(&bmp));
    else if (stride * (size_t)bmp.height > bmp.size - bmp.start)
        return truncated_bitmap(&bmp);
    bmp.pixels = wg_file_allocate(file, WG_FORMAT_RGBA, bmp.width, bmp.height, 1);
    if (!bmp.pixels) return WG_EXHAUSTED(input);
    return has_runs(&bmp) ? read_runs(&bmp) : read_bitmap_rows(&bmp, stride, &file->source);
}
