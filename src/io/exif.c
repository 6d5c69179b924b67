// The one EXIF field that matters here: which way up a JPEG is shown.
#include "io/formats.h"

enum { orientation_tag = 0x112, long_type = 4, entry_size = 12 };

static uint32_t exif_number(const uint8_t *bytes, int size, bool big_endian) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++) number = number << 8 | bytes[big_endian ? i : size - 1 - i];
    return number;
}

static int tiff_orientation(const uint8_t *tiff, size_t size) {
    if (size < 8) return 1;
    bool big = tiff[0] == 'M';
    size_t at = exif_number(tiff + 4, 4, big);
    if (at > size - 2) return 1;
    uint32_t entries = exif_number(tiff + at, 2, big);
    for (at += 2; entries && at + entry_size <= size; entries--, at += entry_size) {
        if (exif_number(tiff + at, 2, big) != orientation_tag) continue;
        int value_size = exif_number(tiff + at + 2, 2, big) == long_type ? 4 : 2;
        uint32_t value = exif_number(tiff + at + 8, value_size, big);
        return value >= 1 && value <= 8 ? (int)value : 1;
    }
    return 1;
}

int wg_exif_orientation(wg_span jpeg) {
    enum { marker = 0xff, start_of_scan = 0xda, application_1 = 0xe1 };
    const uint8_t *bytes = (const uint8_t *)jpeg.start;
    size_t size = wg_span_size(jpeg), at = 2;
    while (at + 4 <= size && bytes[at] == marker && bytes[at + 1] != start_of_scan) {
        if (bytes[at + 1] == marker) { // padding
            at++;
            continue;
        }
        size_t length = exif_number(bytes + at + 2, 2, true);
        if (length > size - at - 2) break;
        if (bytes[at + 1] == application_1 && length >= 8 && !memcmp(bytes + at + 4, "Exif", 5))
            return tiff_orientation(bytes + at + 10, length - 8);
        at += 2 + length;
    }
    return 1;
}
