#include "map/rules.h"

#include "base/character.h"
#include "base/memory.h"
#include "base/number.h"

static const char *const role_options[WG_ROLES] = {"--fog", "--terrain", "--wall", "--floor"};

static bool is_rule_separator(char character) { return character == ',' || character == '|'; }

// A separator that stands alone as an item is that character.
static size_t rule_item_length(const char *text) {
    if (is_rule_separator(text[0]) && (!text[1] || is_rule_separator(text[1]))) return 1;
    return strcspn(text, ",|");
}

static wg_rule read_rule_item(const char *text, size_t length, bool bgr) {
    // Spaces around an item are dropped, but a space alone is a character.
    while (length > 1 && text[0] == ' ') text++, length--;
    while (length > 1 && text[length - 1] == ' ') length--;
    wg_rule rule = {0};
    if (wg_color_rule_parse(text, length, bgr, &rule.color)) rule.readings |= WG_READ_COLOR;
    if (wg_number_read(text, length, &rule.number) == length) rule.readings |= WG_READ_NUMBER;
    if (wg_character_read(text, length, &rule.character) == length)
        rule.readings |= WG_READ_CHARACTER;

    size_t shown = length;
    if (length >= sizeof rule.text) {
        shown = sizeof rule.text - sizeof "...";
        while (shown && (text[shown] & 0xc0) == 0x80) shown--;
        memcpy(rule.text + shown, "...", sizeof "...");
    }
    memcpy(rule.text, text, shown);
    return rule;
}

// Counts the items of one rule in the role's end, and stores them too once there is room for them.
static wg_status add_rule_items(wg_rules *rules, wg_role role, const char *rule, double weight,
                                wg_error *error) {
    if (!rule) return WG_OK;
    size_t *end = &rules->first[role + 1];
    for (const char *at = rule;; at++) {
        size_t length = rule_item_length(at);
        if (length == 0)
            return WG_FAIL(error, WG_ERROR_ARGUMENT,
                           "%s '%.60s' has an empty item; put one colour, number or character "
                           "between each pair of commas, and no comma at either end",
                           role_options[role], rule);
        if (rules->items) {
            rules->items[*end] = read_rule_item(at, length, rules->bgr);
            rules->items[*end].weight = (float)weight;
        }
        ++*end;
        at += length;
        if (!*at) return WG_OK;
    }
}

static wg_status add_all_rules(wg_rules *rules, const wg_grid_options *options, wg_error *error) {
    const char *const texts[WG_ROLES] = {options->fog, NULL, options->wall, options->floor};
    for (wg_role role = WG_ROLE_FOG; role < WG_ROLES; role++) {
        rules->first[role + 1] = rules->first[role];
        WG_TRY(add_rule_items(rules, role, texts[role], 1, error));
        for (size_t i = 0; role == WG_ROLE_TERRAIN && i < options->terrain_count; i++)
            WG_TRY(add_rule_items(rules, role, options->terrain[i].rule, options->terrain[i].weight,
                                  error));
    }
    return WG_OK;
}

wg_status wg_rules_create(wg_rules *rules, const wg_allocator *allocator,
                          const wg_grid_options *options, wg_error *error) {
    *rules = (wg_rules){
        .bgr = options->bgr, .weights = options->weights, .threshold = options->threshold};
    WG_TRY(add_all_rules(rules, options, error));
    if (rules->first[WG_ROLES] == 0) return WG_OK;
    rules->items = wg_allocate(allocator, rules->first[WG_ROLES], sizeof *rules->items);
    return rules->items ? add_all_rules(rules, options, error) : WG_FAIL_MEMORY(error);
}

void wg_rules_destroy(wg_rules *rules, const wg_allocator *allocator) {
    wg_release(allocator, rules->items, rules->first[WG_ROLES], sizeof *rules->items);
    rules->items = NULL;
}

wg_reading wg_reading_of(const wg_source *source) {
    if (source->format == WG_FORMAT_BLANK) return WG_READ_ANY;
    if (wg_is_pixel_format(source->format)) return WG_READ_COLOR;
    bool characters =
        source->meaning == WG_MEANING_CHARACTERS || source->meaning == WG_MEANING_MOVING_AI;
    return characters ? WG_READ_CHARACTER : WG_READ_NUMBER;
}

static const char *rule_cure(wg_reading reading) {
    switch (reading) {
    case WG_READ_COLOR:
        return "is not a colour rule; write RRGGBB or RRGGBB-rrggbb (a colour and a tolerance, "
               "such as 0x1A2B3C-0x101010) or transparent";
    case WG_READ_NUMBER: return "is not a number, and this map holds numbers; list them as in 1,2";
    case WG_READ_CHARACTER:
        return "is not one character, and this map holds characters; list them as in '#,T'";
    default: return "is not a colour rule, a number or a character";
    }
}

wg_status wg_rules_check(const wg_rules *rules, const wg_source *source, wg_error *error) {
    wg_reading reading = wg_reading_of(source);
    if (rules->weights && !(reading & WG_READ_NUMBER))
        return WG_FAIL(error, WG_ERROR_ARGUMENT,
                       "--weights needs a map of numbers, and this one holds %s; give them weights "
                       "with --terrain RULE=WEIGHT",
                       reading == WG_READ_COLOR ? "colours" : "characters");
    for (wg_role role = WG_ROLE_FOG; role < WG_ROLES; role++) {
        for (size_t i = rules->first[role]; i < rules->first[role + 1]; i++) {
            if (rules->items[i].readings & reading) continue;
            return WG_FAIL(error, WG_ERROR_ARGUMENT, "%s '%s' %s", role_options[role],
                           rules->items[i].text, rule_cure(reading));
        }
    }
    return WG_OK;
}
