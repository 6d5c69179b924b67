// waygrid grid
#include "call.h"
#include "print.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

static bool print_json(const call *run, uint8_t *cells) {
    size_t width = (size_t)wg_grid_width(run->grid);
    char *line = malloc(3 * width);
    if (!line) return fail_memory();
    memset(line, ' ', 3 * width);
    for (int32_t y = 0; y < wg_grid_height(run->grid) && !ferror(stdout); y++) {
        wg_view_row(run->view, y, cells);
        for (size_t x = 0; x < width; x++) {
            line[3 * x] = cells[x] == WG_CELL_OPEN ? '0' : '1';
            line[3 * x + 1] = ',';
        }
        begin_json_row(run->grid, y);
        fwrite(line, 1, 3 * width - 2, stdout);
        end_json_row(run->grid, y);
    }
    free(line);
    return true;
}

static bool describe_grid(const call *run, uint8_t *cells) {
    int32_t width = wg_grid_width(run->grid), height = wg_grid_height(run->grid);
    size_t counts[WG_CELL_MARGIN + 1] = {0};
    for (int32_t y = 0; y < height; y++) {
        wg_view_row(run->view, y, cells);
        for (int32_t x = 0; x < width; x++) counts[cells[x]]++;
    }
    printf("%dx%d cells: %zu open", (int)width, (int)height, counts[WG_CELL_OPEN]);
    for (int kind = WG_CELL_WALL; kind <= WG_CELL_MARGIN; kind++)
        if (counts[kind] || kind == WG_CELL_WALL)
            printf(", %zu %s", counts[kind], wg_cell_name((wg_cell)kind));
    putchar('\n');
    return has_option(run, "output") || has_option(run, "draw") ||
           print_sketch(run->view, NULL, output_terminal());
}

static bool print_grid(const call *run) {
    uint8_t *cells = malloc((size_t)wg_grid_width(run->grid));
    if (!cells) return fail_memory();
    bool printed = has_option(run, "json") ? print_json(run, cells) : describe_grid(run, cells);
    free(cells);
    return printed;
}

static int run_grid(call *run) {
    wg_draw_options drawing;
    wg_draw_options_defaults(&drawing, sizeof drawing);
    bool done = open_map(run) && (!has_option(run, "output") || save_view(run)) &&
                (!has_option(run, "draw") || save_drawing(run, &drawing)) && print_grid(run);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}

static const wg_option grid_options[] = {
    VALUE_OPTION("output", "FILE", "save the cells as .map, .csv or .png, by the name's ending"),
    VALUE_OPTION("draw", "FILE.png", "paint the walls and the margin over the map"),
    SCALE_OPTION,
    FLAG_OPTION("json", "print the rows as JSON; 1 cannot be entered"),
    END_OF_OPTIONS,
};

const command grid_command = {
    .name = "grid",
    .operands = {"MAP"},
    .summary = "show what counts as wall",
    .description =
        "Shows the cells after all rules, clean-up and clearance: . is open, # is wall, "
        "+ is too near a wall for the unit, ? is unknown, and a blank is outside the map.",
    .example = "waygrid grid minimap.png --floor d8c49a-202020 --despeckle 40 --draw walls.png",
    .options = grid_options,
    .scopes = WG_SCOPE_GRID | WG_SCOPE_VIEW,
    .run = run_grid,
};
