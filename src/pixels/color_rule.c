#include "pixels/color_rule.h"

#include <stdio.h>

static int hex_digit_value(char character) {
    if (character >= '0' && character <= '9') return character - '0';
    int lower = character | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static bool parse_hex_color(const char *text, const char *end, uint32_t *color) {
    while (text < end && *text == ' ') text++;
    while (text < end && end[-1] == ' ') end--;
    if (end - text == 7 && text[0] == '#') text += 1;
    if (end - text == 8 && text[0] == '0' && (text[1] | 0x20) == 'x') text += 2;
    if (end - text != 6) return false;
    for (*color = 0; text < end; text++) {
        int digit = hex_digit_value(*text);
        if (digit < 0) return false;
        *color = *color << 4 | (uint32_t)digit;
    }
    return true;
}

static bool spells_transparent(const char *text, size_t length) {
    static const char word[] = "transparent";
    if (length != sizeof word - 1) return false;
    for (size_t i = 0; i < length; i++)
        if ((text[i] | 0x20) != word[i]) return false;
    return true;
}

bool wg_color_rule_parse(const char *text, size_t length, bool bgr, wg_color_rule *rule) {
    *rule = (wg_color_rule){0, 0, spells_transparent(text, length)};
    if (rule->transparent) return true;
    const char *end = text + length, *dash = memchr(text, '-', length);
    if (!parse_hex_color(text, dash ? dash : end, &rule->rgb)) return false;
    if (dash && !parse_hex_color(dash + 1, end, &rule->tolerance)) return false;
    rule->rgb = wg_spelled_rgb(rule->rgb, bgr);
    rule->tolerance = wg_spelled_rgb(rule->tolerance, bgr);
    return true;
}

void wg_color_rule_write(wg_color_rule rule, bool bgr, char *text, size_t capacity) {
    unsigned rgb = wg_spelled_rgb(rule.rgb, bgr), tolerance = wg_spelled_rgb(rule.tolerance, bgr);
    if (rule.transparent)
        (void)snprintf(text, capacity, "transparent");
    else if (tolerance)
        (void)snprintf(text, capacity, "0x%06X-0x%06X", rgb, tolerance);
    else
        (void)snprintf(text, capacity, "0x%06X", rgb);
}

static wg_pixel_test opacity_test(wg_layout layout, bool opaque) {
    wg_pixel_test test = {{0, 0, 0, 0}, {255, 255, 255, 255}, layout.size, false};
    if (layout.alpha) {
        test.low[layout.size - 1] = opaque ? WG_OPAQUE_ALPHA : 0;
        test.span[layout.size - 1] = opaque ? 255 - WG_OPAQUE_ALPHA : WG_OPAQUE_ALPHA - 1;
    }
    return test;
}

bool wg_color_rule_test(wg_color_rule rule, wg_layout layout, wg_pixel_test *test) {
    *test = opacity_test(layout, !rule.transparent);
    if (rule.transparent) return layout.alpha;
    const uint8_t bytes[3] = {layout.red, layout.green, layout.blue};
    for (int channel = 0; channel < 3; channel++) {
        // Narrowing what is there lets the one byte of a grey pixel answer to all three channels.
        int byte = bytes[channel], low = test->low[byte], high = low + test->span[byte];
        int value = wg_channel(rule.rgb, channel), tolerance = wg_channel(rule.tolerance, channel);
        if (low < value - tolerance) low = value - tolerance;
        if (high > value + tolerance) high = value + tolerance;
        if (low > high) return false;
        test->low[byte] = (uint8_t)low;
        test->span[byte] = (uint8_t)(high - low);
    }
    return true;
}

wg_pixel_test wg_dark_test(wg_layout layout) {
    wg_pixel_test test = opacity_test(layout, true);
    if (layout.size >= 3)
        test.dark = true;
    else
        test.span[0] = WG_DARK_LIMIT / 3 - 1;
    return test;
}
