#include "map/describe.h"

#include "map/area.h"
#include "map/reader.h"
#include "map/recipe.h"

#include <stdio.h>

// The first element of the block that is a wall, else the first that is unknown, else NULL.
static const uint8_t *find_closed_element(const wg_reader *reader, wg_box block) {
    const wg_source *source = reader->source;
    const uint8_t *first_unknown = NULL;
    for (int32_t layer = 0; layer < source->layer_count; layer++) {
        for (int32_t y = block.y0; y <= block.y1; y++) {
            for (int32_t x = block.x0; x <= block.x1; x += 64) {
                const uint8_t *first = wg_source_element(source, x, y, layer);
                uint64_t wall = 0, unknown = 0;
                if (!reader->read(reader, first, source->column_stride,
                                  (size_t)wg_min(64, block.x1 - x + 1),
                                  &(wg_marks){&wall, &unknown, NULL}))
                    return NULL;
                if (wall) return first + wg_lowest_bit(wall) * source->column_stride;
                if (unknown && !first_unknown)
                    first_unknown = first + wg_lowest_bit(unknown) * source->column_stride;
            }
        }
    }
    return first_unknown;
}

bool wg_source_describe(const wg_source *source, const wg_grid *grid, wg_xy cell, char *text,
                        size_t capacity) {
    wg_source input;
    if (wg_recipe_accept(grid, source, &input, NULL) < 0 || input.format == WG_FORMAT_BLANK ||
        !wg_box_holds(wg_grid_box(grid), cell))
        return false;
    wg_box block = wg_area_block(&grid->frame, cell);
    if (grid->recipe->sample == WG_SAMPLE_CORNER) block.x1 = block.x0, block.y1 = block.y0;
    wg_reader reader;
    wg_reader_start(&reader, &grid->recipe->rules, &input);
    const uint8_t *element = find_closed_element(&reader, block);
    if (!element) return false;

    if (!reader.pixels) {
        wg_value_text value =
            wg_value_write(&reader.judge, wg_element_value(input.format, element));
        (void)snprintf(text, capacity, reader.judge.characters ? "character '%s'" : "value %s",
                       value.text);
    } else if (wg_pixel_opaque(reader.layout, element)) {
        uint32_t rgb = wg_spelled_rgb(wg_pixel_rgb(reader.layout, element), reader.rules->bgr);
        (void)snprintf(text, capacity, "colour 0x%06X", (unsigned)rgb);
    } else {
        (void)snprintf(text, capacity, "transparent");
    }
    return true;
}
