// Checks what is to be drawn, and chooses the picture's size.
#include "base/sized.h"
#include "draw/canvas.h"
#include "field/field.h"
#include "map/source.h"

enum { PICTURE_EASY_SIDE = 1024, PICTURE_EASY_CELL = 32, PICTURE_EASY_PIXELS = 1 << 24 };

void wg_draw_options_defaults(wg_draw_options *options, size_t struct_size) {
    wg_draw_options defaults = {.struct_size = sizeof defaults};
    wg_sized_write(options, struct_size, &defaults, sizeof defaults);
}

static wg_status check_drawn_points(const char *name, const wg_point *points, size_t count,
                                    wg_error *error) {
    if (count && !points) return WG_FAIL(error, WG_ERROR_ARGUMENT, "%s is NULL", name);
    for (size_t i = 0; i < count; i++) WG_TRY(wg_check_point(name, points[i], error));
    return WG_OK;
}

static wg_status check_drawing(const wg_grid *grid, const wg_draw_options *options,
                               wg_error *error) {
    if ((options->field && options->field->grid != grid) ||
        (options->reach && options->reach->grid != grid))
        return WG_FAIL(error, WG_ERROR_MISMATCH, "the field to draw belongs to another grid");
    if (options->scale < 0)
        return WG_FAIL(error, WG_ERROR_ARGUMENT, "--scale must not be negative");
    WG_TRY(check_drawn_points("a start", options->starts, options->start_count, error));
    WG_TRY(check_drawn_points("a goal", options->goals, options->goal_count, error));
    WG_TRY(check_drawn_points("a point of the trail", options->trail, options->trail_count, error));
    if (options->avoid_count && !options->avoid)
        return WG_FAIL(error, WG_ERROR_ARGUMENT, "--avoid is NULL");
    for (size_t i = 0; i < options->avoid_count; i++) {
        wg_avoid avoid = options->avoid[i];
        WG_TRY(wg_check_point("--avoid", (wg_point){avoid.x, avoid.y}, error));
        WG_TRY(wg_check_length("--avoid", avoid.radius, error));
    }
    return WG_OK;
}

// Leaves `options->source` NULL unless it is a picture that lies under the grid.
static wg_status read_backdrop(const wg_frame *frame, wg_draw_options *options, wg_source *source,
                               wg_error *error) {
    if (!options->source) return WG_OK;
    WG_TRY(wg_source_accept(options->source, source, error));
    bool is_picture = wg_is_pixel_format(source->format);
    options->source = is_picture ? source : NULL;
    wg_box rect = frame->rect;
    if (is_picture && (rect.x0 < source->left || rect.y0 < source->top ||
                       rect.x1 >= (int64_t)source->left + source->width ||
                       rect.y1 >= (int64_t)source->top + source->height))
        return WG_FAIL(error, WG_ERROR_MISMATCH,
                       "the picture to draw over does not cover the grid");
    return WG_OK;
}

static wg_status plan_picture(const wg_frame *frame, int32_t scale, wg_picture *plan,
                              wg_error *error) {
    wg_box rect = frame->rect;
    int32_t width = rect.x1 - rect.x0 + 1, height = rect.y1 - rect.y0 + 1, shrink = 1;
    if (!scale) {
        scale = wg_max(
            1, wg_min(PICTURE_EASY_SIDE / wg_max(width, height), PICTURE_EASY_CELL / frame->step));
        while ((double)width * height > (double)PICTURE_EASY_PIXELS * shrink * shrink) shrink++;
    }
    double wide = ceil((double)width * scale / shrink),
           high = ceil((double)height * scale / shrink);
    if (wide * high > WG_MAX_CELLS)
        return WG_FAIL(error, WG_ERROR_TOO_LARGE,
                       "the drawing would be %.0fx%.0f, which is over 2^28 pixels; lower --scale",
                       wide, high);
    *plan = (wg_picture){NULL, (int32_t)wide, (int32_t)high, scale, shrink, rect.x0, rect.y0};
    return WG_OK;
}

static size_t picture_pixel_count(const wg_picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

wg_status wg_draw(const wg_view *view, const wg_draw_options *options, wg_picture **picture,
                  wg_error *error) {
    *picture = NULL;
    wg_draw_options drawing = {.struct_size = sizeof drawing};
    wg_source backdrop;
    wg_picture plan;
    WG_TRY(wg_sized_read(&drawing, sizeof drawing, options, error));
    WG_TRY(check_drawing(view->grid, &drawing, error));
    WG_TRY(read_backdrop(&view->grid->frame, &drawing, &backdrop, error));
    WG_TRY(plan_picture(&view->grid->frame, drawing.scale, &plan, error));

    wg_allocator allocator = drawing.allocator ? *drawing.allocator : view->grid->allocator;
    wg_canvas *canvas = wg_allocate(&allocator, 1, sizeof *canvas);
    if (!canvas) return WG_FAIL_MEMORY(error);
    *canvas = (wg_canvas){plan, wg_allocate(&allocator, picture_pixel_count(&plan), 4), allocator};
    canvas->picture.pixels = canvas->pixels;
    if (!canvas->pixels || !wg_draw_ground(canvas, view, &drawing)) {
        wg_picture_destroy(&canvas->picture);
        return WG_FAIL_MEMORY(error);
    }
    wg_draw_marks(canvas, view, &drawing);
    *picture = &canvas->picture;
    return WG_OK;
}

void wg_picture_destroy(wg_picture *picture) {
    if (!picture) return;
    wg_canvas *canvas = (wg_canvas *)picture;
    wg_allocator allocator = canvas->allocator;
    wg_release(&allocator, canvas->pixels, picture_pixel_count(picture), 4);
    wg_release(&allocator, canvas, 1, sizeof *canvas);
}
