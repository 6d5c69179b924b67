// One colour rule: its spelling, and the test that it makes of each format's bytes.
#ifndef WG_PIXELS_COLOR_RULE_H
#define WG_PIXELS_COLOR_RULE_H

#include "pixels/match.h"

typedef struct wg_color_rule {
    uint32_t rgb, tolerance; // both 0xRRGGBB
    bool transparent;        // instead of a colour
} wg_color_rule;

// Reads all of `text`: `RRGGBB`, `RRGGBB-rrggbb` or `transparent`.
bool wg_color_rule_parse(const char *text, size_t length, bool bgr, wg_color_rule *rule);
void wg_color_rule_write(wg_color_rule rule, bool bgr, char *text, size_t capacity);

// False if no pixel of this layout can match.
bool wg_color_rule_test(wg_color_rule rule, wg_layout layout, wg_pixel_test *test);

// What is a wall when there is no rule: opaque and dark.
wg_pixel_test wg_dark_test(wg_layout layout);

#endif
