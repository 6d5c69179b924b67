#include "map/reader.h"

#include "map/narrow.h"

static wg_pixel_test test_of_rule(const wg_reader *reader, size_t item) {
    wg_pixel_test test;
    if (!wg_color_rule_test(reader->rules->items[item].color, reader->layout, &test)) test.size = 0;
    return test;
}

static void start_pixels(wg_reader *reader) {
    reader->layout = wg_layout_of(reader->source->format);
    reader->dark = wg_dark_test(reader->layout);
    for (size_t i = 0; i < WG_KEPT_TESTS && i < reader->rules->first[WG_ROLES]; i++)
        reader->tests[i] = test_of_rule(reader, i);
}

static void start_values(wg_reader *reader) {
    wg_judge *judge = &reader->judge;
    *judge = wg_judge_of(reader->rules, reader->source);
    reader->can_refuse = wg_judge_can_refuse(judge, reader->source->format);
    reader->gives_unknown |= judge->meaning == WG_MEANING_OCCUPANCY;
    reader->gives_weights |= judge->meaning == WG_MEANING_WEIGHTS;
    reader->range_count = 0;
    wg_ruling previous = WG_RULED_OPEN;
    for (int byte = 0; byte < 256; byte++) {
        wg_verdict verdict = wg_judge_value(judge, wg_widen_byte(reader->source->format, byte));
        reader->byte_weights[byte] = verdict.weight;
        if (verdict.ruling != WG_RULED_OPEN && verdict.ruling == previous)
            reader->ranges[reader->range_count - 1].span++;
        else if (verdict.ruling != WG_RULED_OPEN)
            reader->ranges[reader->range_count++] =
                (wg_byte_range){(uint8_t)byte, 0, (uint8_t)verdict.ruling};
        previous = verdict.ruling;
    }
}

void wg_reader_start(wg_reader *reader, const wg_rules *rules, const wg_source *source) {
    reader->source = source;
    reader->rules = rules;
    reader->kernel = wg_match_best();
    reader->pixels = wg_is_pixel_format(source->format);
    reader->can_refuse = false;
    reader->gives_unknown = wg_rules_have(rules, WG_ROLE_FOG);
    reader->gives_weights = false;
    for (size_t i = rules->first[WG_ROLE_TERRAIN]; i < rules->first[WG_ROLE_TERRAIN + 1]; i++)
        reader->gives_weights |= rules->items[i].weight != 1;
    if (reader->pixels)
        start_pixels(reader);
    else
        start_values(reader);
}

WG_INLINE void pack_sized(const uint8_t *first, ptrdiff_t stride, size_t count, size_t size,
                          uint8_t *packed) {
    for (size_t i = 0; i < count; i++)
        memcpy(packed + i * size, first + (ptrdiff_t)i * stride, size);
}

// The elements side by side: where they are, or else copied to `room`.
WG_INLINE const uint8_t *packed_run(const uint8_t *first, ptrdiff_t stride, size_t count,
                                    size_t size, uint8_t *room) {
    if (stride == (ptrdiff_t)size) return first;
    switch (size) {
    case 1: pack_sized(first, stride, count, 1, room); break;
    case 2: pack_sized(first, stride, count, 2, room); break;
    case 3: pack_sized(first, stride, count, 3, room); break;
    default: pack_sized(first, stride, count, 4, room); break;
    }
    return room;
}

// ---- Pixels -------------------------------------------------------------------------------------

typedef struct pixel_run {
    const wg_reader *reader;
    const uint8_t *pixels;
    size_t count, words;
} pixel_run;

WG_INLINE void match_rule_item(const pixel_run *run, size_t item, uint64_t *bits) {
    const wg_reader *reader = run->reader;
    wg_pixel_test spare;
    const wg_pixel_test *test = &spare;
    if (item < WG_KEPT_TESTS)
        test = &reader->tests[item];
    else
        spare = test_of_rule(reader, item);
    if (test->size) wg_match(reader->kernel, test, run->pixels, run->count, bits);
}

WG_INLINE void match_role(const pixel_run *run, wg_role role, uint64_t *bits) {
    const size_t *first = run->reader->rules->first;
    for (size_t item = first[role]; item < first[role + 1]; item++)
        match_rule_item(run, item, bits);
}

// Adds the walls by the wall and floor rules alone.
WG_INLINE void match_walls(const pixel_run *run, uint64_t *wall) {
    const wg_reader *reader = run->reader;
    if (wg_rules_have(reader->rules, WG_ROLE_FLOOR)) {
        uint64_t floors[WG_RUN_WORDS] = {0};
        match_role(run, WG_ROLE_FLOOR, floors);
        if (run->count % 64) floors[run->count / 64] |= UINT64_MAX << run->count % 64;
        for (size_t word = 0; word < run->words; word++) wall[word] |= ~floors[word];
    } else if (!wg_rules_have(reader->rules, WG_ROLE_WALL)) {
        wg_match(reader->kernel, &reader->dark, run->pixels, run->count, wall);
    }
    match_role(run, WG_ROLE_WALL, wall);
}

// Gives weights to the pixels that are not yet `settled`, and settles them.
static void match_terrain(const pixel_run *run, uint64_t *settled, float *weights) {
    const wg_rules *rules = run->reader->rules;
    for (size_t item = rules->first[WG_ROLE_TERRAIN]; item < rules->first[WG_ROLE_TERRAIN + 1];
         item++) {
        uint64_t matches[WG_RUN_WORDS] = {0};
        match_rule_item(run, item, matches);
        float weight = rules->items[item].weight;
        for (size_t word = 0; word < run->words; word++) {
            for (uint64_t left = matches[word] & ~settled[word]; weights && left;
                 left &= left - 1) {
                float *raised = &weights[word * 64 + (size_t)wg_lowest_bit(left)];
                *raised = *raised > weight ? *raised : weight;
            }
            settled[word] |= matches[word];
        }
    }
}

static void read_pixel_run(const pixel_run *run, const wg_marks *marks) {
    const wg_reader *reader = run->reader;
    if (!reader->gives_unknown && !wg_rules_have(reader->rules, WG_ROLE_TERRAIN)) {
        match_walls(run, marks->wall);
        return;
    }
    uint64_t settled[WG_RUN_WORDS] = {0}, wall[WG_RUN_WORDS] = {0};
    match_role(run, WG_ROLE_FOG, settled);
    for (size_t word = 0; reader->gives_unknown && word < run->words; word++)
        marks->unknown[word] |= settled[word];
    match_terrain(run, settled, marks->weights);
    match_walls(run, wall);
    for (size_t word = 0; word < run->words; word++)
        marks->wall[word] |= wall[word] & ~settled[word];
}

// ---- Values -------------------------------------------------------------------------------------

static bool read_byte_run(const wg_reader *reader, const uint8_t *bytes, size_t count,
                          const wg_marks *marks) {
    uint64_t bad[WG_RUN_WORDS] = {0}, any_bad = 0;
    uint64_t *const planes[] = {
        [WG_RULED_WALL] = marks->wall, [WG_RULED_UNKNOWN] = marks->unknown, [WG_RULED_BAD] = bad};
    for (size_t i = 0; i < reader->range_count; i++) {
        wg_byte_range range = reader->ranges[i];
        wg_pixel_test test = {{range.low, 0, 0, 0}, {range.span, 255, 255, 255}, 1, false};
        wg_match(reader->kernel, &test, bytes, count, planes[range.ruling]);
    }
    for (size_t i = 0; marks->weights && i < count; i++) {
        float weight = reader->byte_weights[bytes[i]];
        marks->weights[i] = marks->weights[i] > weight ? marks->weights[i] : weight;
    }
    for (size_t word = 0; word * 64 < count; word++) any_bad |= bad[word];
    return !any_bad;
}

static bool read_each_value(const wg_reader *reader, const uint8_t *first, ptrdiff_t stride,
                            size_t count, const wg_marks *marks) {
    wg_format format = reader->source->format;
    double judged = NAN;
    wg_verdict verdict = {WG_RULED_BAD, 0};
    for (size_t i = 0; i < count; i++) {
        double value = wg_element_value(format, first + (ptrdiff_t)i * stride);
        if (value != judged) verdict = wg_judge_value(&reader->judge, value);
        judged = value;
        if (verdict.ruling == WG_RULED_BAD) return false;
        marks->wall[i / 64] |= (uint64_t)(verdict.ruling == WG_RULED_WALL) << i % 64;
        if (verdict.ruling == WG_RULED_UNKNOWN) marks->unknown[i / 64] |= UINT64_C(1) << i % 64;
        if (marks->weights && marks->weights[i] < verdict.weight)
            marks->weights[i] = verdict.weight;
    }
    return true;
}

bool wg_reader_read(const wg_reader *reader, const uint8_t *first, ptrdiff_t stride, size_t count,
                    const wg_marks *marks) {
    uint8_t room[WG_RUN * 4];
    if (reader->pixels) {
        pixel_run run = {reader, packed_run(first, stride, count, reader->layout.size, room), count,
                         (count + 63) / 64};
        read_pixel_run(&run, marks);
        return true;
    }
    wg_format format = reader->source->format;
    if (format == WG_FORMAT_UINT8 || format == WG_FORMAT_INT8)
        return read_byte_run(reader, packed_run(first, stride, count, 1, room), count, marks);
    if (wg_narrow_values(format, first, stride, count, room))
        return read_byte_run(reader, room, count, marks);
    return read_each_value(reader, first, stride, count, marks);
}
