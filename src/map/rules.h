// The wall, floor, fog and terrain rules. Each item is read at once as a colour, a number and a
// character, because a later frame need not be of the first one's kind.
#ifndef WG_MAP_RULES_H
#define WG_MAP_RULES_H

#include "base/error.h"
#include "pixels/color_rule.h"

typedef enum wg_reading {
    WG_READ_COLOR = 1,
    WG_READ_NUMBER = 2,
    WG_READ_CHARACTER = 4,
    WG_READ_ANY = 7,
} wg_reading;

typedef enum wg_role {
    WG_ROLE_FOG,
    WG_ROLE_TERRAIN,
    WG_ROLE_WALL,
    WG_ROLE_FLOOR,
    WG_ROLES
} wg_role;

typedef struct wg_rule {
    unsigned readings; // the wg_reading bits under which it makes sense
    wg_color_rule color;
    double number;
    uint32_t character;
    float weight;  // for terrain
    char text[40]; // as typed, cut short, for messages
} wg_rule;

typedef struct wg_rules {
    wg_rule *items;
    size_t first[WG_ROLES + 1]; // a role's items run from its own entry up to the next
    bool bgr, weights;
    double threshold;
} wg_rules;

// On an error it holds nothing.
wg_status wg_rules_create(wg_rules *rules, const wg_allocator *allocator,
                          const wg_grid_options *options, wg_error *error);
void wg_rules_destroy(wg_rules *rules, const wg_allocator *allocator);

wg_reading wg_reading_of(const wg_source *source);

// Whether every rule makes sense for this source.
wg_status wg_rules_check(const wg_rules *rules, const wg_source *source, wg_error *error);

WG_INLINE bool wg_rules_have(const wg_rules *rules, wg_role role) {
    return rules->first[role] < rules->first[role + 1];
}

#endif
