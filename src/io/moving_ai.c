// The maps of the Moving AI benchmarks: `type octile`, `height`, `width`, `map`, then the rows.
#include "io/formats.h"
#include "io/tokens.h"

static wg_status read_map_header(const wg_input *input, wg_scanner *scanner, int64_t *width,
                                 int64_t *height) {
    for (wg_span line; wg_scan_line(scanner, &line);) {
        wg_scanner words = {line, 0, false};
        wg_token key = wg_scan_token(&words);
        size_t number = scanner->line - 1;
        if (key.kind == WG_TOKEN_END || wg_span_is(key.text, "type")) continue;
        bool wide = wg_span_is(key.text, "width");
        if (wg_span_is(key.text, "map") && *width >= 0 && *height >= 0)
            return wg_input_check_size(input, 0, *width, *height);
        if (!wide && !wg_span_is(key.text, "height"))
            return WG_MALFORMED(input, number,
                                "a Moving AI map needs 'height N', 'width N' and then 'map', not "
                                "'%s'",
                                wg_excerpt_of(line).text);
        double side;
        if (!wg_span_number(wg_span_trim(words.rest), &side) || !(side >= 0 && side < 1e18) ||
            side != (double)(int64_t)side)
            return WG_MALFORMED(input, number, "'%s' does not give a whole number of cells",
                                wg_excerpt_of(line).text);
        *(wide ? width : height) = (int64_t)side;
        if (*width >= 0 && *height >= 0)
            WG_TRY(wg_input_check_size(input, number, *width, *height));
    }
    return WG_MALFORMED(input, scanner->line - 1, "the map is truncated: it ends in its header");
}

// Only checks the rows while there are no `cells` yet.
static wg_status read_map_rows(const wg_input *input, wg_scanner scanner, size_t width,
                               size_t height, char *cells) {
    size_t count = 0;
    for (wg_span line; wg_scan_line(&scanner, &line);) {
        while (line.end > line.start && wg_ascii_space(line.end[-1]) && wg_span_size(line) != width)
            line.end--;
        if (line.start == line.end) continue;
        if (count == height)
            return WG_MALFORMED(input, scanner.line - 1,
                                "there are more rows than the height of %zu in the header", height);
        if (wg_span_size(line) != width)
            return WG_MALFORMED(input, scanner.line - 1,
                                "the row has %zu cells, but the header's width is %zu",
                                wg_span_size(line), width);
        if (cells) memcpy(cells + count * width, line.start, width);
        count++;
    }
    if (count == height) return WG_OK;
    return WG_MALFORMED(input, scanner.line - 1,
                        "the map is truncated: it has %zu rows, but the header's height is %zu",
                        count, height);
}

wg_status wg_read_moving_ai(const wg_input *input, wg_file *file) {
    wg_scanner scanner = {input->bytes, 1, false};
    int64_t width = -1, height = -1;
    WG_TRY(read_map_header(input, &scanner, &width, &height));
    WG_TRY(read_map_rows(input, scanner, (size_t)width, (size_t)height, NULL));
    char *cells = wg_file_allocate(file, WG_FORMAT_UINT8, width, height, 1);
    if (!cells) return WG_EXHAUSTED(input);
    file->source.meaning = WG_MEANING_MOVING_AI;
    return read_map_rows(input, scanner, (size_t)width, (size_t)height, cells);
}
