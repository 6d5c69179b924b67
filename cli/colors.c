// waygrid colors
#include "call.h"
#include "print.h"
#include "report.h"

enum { USUAL_COLORS = 8, MOST_COLORS = 64 };

static void print_json(const wg_color *colors, size_t count) {
    fputs("{\"colors\": [", stdout);
    for (size_t i = 0; i < count; i++)
        printf("%s{\"color\": \"#%06x\", \"share\": %s, \"rule\": \"%s\"}", i ? ", " : "",
               (unsigned)colors[i].rgb, exact(colors[i].share).text, colors[i].rule);
    puts("]}");
}

static void print_table(const wg_color *colors, size_t count) {
    bool swatches = output_terminal().color;
    printf("%scolour    share  rule for --floor or --wall\n", swatches ? "     " : "");
    for (size_t i = 0; i < count; i++) {
        unsigned rgb = colors[i].rgb;
        if (swatches)
            printf("\033[48;2;%u;%u;%um    \033[0m ", rgb >> 16, rgb >> 8 & 255, rgb & 255);
        printf("#%06x  %5.1f%%  %s\n", rgb, colors[i].share * 100, colors[i].rule);
    }
}

static bool find_colors(const call *run, wg_color *colors, size_t *count) {
    const wg_source *source = wg_file_source(run->file);
    const wg_grid_options *options = wg_options_grid(run->options);
    wg_error error;
    if (!run->from.count)
        return wg_colors_find(source, options, colors, count, &error) >= 0 ||
               map_failed(run, &error);
    if (run->from.count > MOST_COLORS)
        return fail("--at may be given at most %d times", MOST_COLORS);
    for (*count = 0; *count < run->from.count; ++*count)
        if (wg_colors_fit(source, options, run->from.items[*count], &colors[*count], &error) < 0)
            return map_failed(run, &error);
    return true;
}

static int run_colors(call *run) {
    uint64_t wanted = USUAL_COLORS;
    if (!option_count(run, "count", MOST_COLORS, &wanted) ||
        (has_option(run, "at") && !option_points(run, "at", &run->from)) || !open_source(run))
        return EXIT_BAD_INPUT;
    wg_color colors[MOST_COLORS];
    size_t count = (size_t)wanted;
    if (!find_colors(run, colors, &count)) return EXIT_BAD_INPUT;
    (has_option(run, "json") ? print_json : print_table)(colors, count);
    return EXIT_DONE;
}

static const wg_option colors_options[] = {
    LIST_OPTION("at", "X,Y", "fit a rule to the area around this pixel instead"),
    VALUE_OPTION("count", "N", "list at most this many colours; default 8"),
    FLAG_OPTION("json", "print the colours as JSON"),
    END_OF_OPTIONS,
};

const command colors_command = {
    .name = "colors",
    .operands = {"PICTURE"},
    .summary = "list a picture's main colours, with a rule for each",
    .description = "Lists the main colours of a picture, each with a rule and the share of the "
                   "pixels that the rule matches. Give the rule of the ground that can be walked "
                   "on to --floor, or that of the walls to --wall, and check it with grid --draw.",
    .example = "waygrid colors minimap.png --at 30,40",
    .options = colors_options,
    .scopes = WG_SCOPE_GRID,
    .only = "rect circle bgr",
    .run = run_colors,
};
