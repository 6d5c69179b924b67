// The lines and marks on top of the ground. Each has a white edge, so that it shows on any colour.
#include "draw/canvas.h"

typedef struct mark_pen {
    wg_canvas *canvas;
    const wg_frame *frame;
    double zoom;   // picture pixels for one source pixel
    double cell;   // and for one cell
    double radius; // of the route's line
    double edge;
} mark_pen;

// What lies beyond the picture is drawn on its border.
static wg_point place_of_pixel(const mark_pen *pen, double x, double y) {
    const wg_picture *picture = &pen->canvas->picture;
    return (wg_point){fmax(0, fmin((x - picture->left) * pen->zoom, picture->width)),
                      fmax(0, fmin((y - picture->top) * pen->zoom, picture->height))};
}

// The middle of the cell that holds a point.
static wg_point place_of_cell(const mark_pen *pen, wg_point point) {
    wg_xy cell;
    if (!wg_frame_cell(pen->frame, point, &cell)) {
        wg_point pixel = wg_frame_pixel(pen->frame, point);
        return place_of_pixel(pen, pixel.x + 0.5, pixel.y + 0.5);
    }
    wg_box rect = pen->frame->rect;
    double step = pen->frame->step, left = rect.x0 + cell.x * step, top = rect.y0 + cell.y * step;
    return place_of_pixel(pen, (left + fmin(left + step, rect.x1 + 1.0)) / 2,
                          (top + fmin(top + step, rect.y1 + 1.0)) / 2);
}

static void draw_dot(const mark_pen *pen, wg_point at, double radius, uint32_t ink) {
    wg_canvas_line(pen->canvas, at, at, radius, ink);
}

// A trail of fractional points is drawn where they are; whole ones stand for their pixels' middles.
static void draw_trail(const mark_pen *pen, const wg_point *points, size_t count, double radius,
                       uint32_t ink) {
    bool fractional = false;
    for (size_t i = 0; i < count && !pen->frame->world; i++)
        fractional |= points[i].x != floor(points[i].x) || points[i].y != floor(points[i].y);
    wg_point from = {0, 0};
    for (size_t i = 0; i < count; i++) {
        wg_point pixel = wg_frame_pixel(pen->frame, points[i]);
        wg_point to = fractional ? place_of_pixel(pen, points[i].x, points[i].y)
                                 : place_of_pixel(pen, pixel.x + 0.5, pixel.y + 0.5);
        wg_canvas_line(pen->canvas, i ? from : to, to, radius, ink);
        from = to;
    }
}

static void draw_legs(const mark_pen *pen, const wg_route *route, double grown, uint32_t ink) {
    for (size_t i = 1; i < route->point_count; i++)
        wg_canvas_line(pen->canvas, place_of_cell(pen, route->points[i - 1]),
                       place_of_cell(pen, route->points[i]), pen->radius + grown, ink);
}

// Points get a dot unless they are every cell, or so many that dots would run together.
static void draw_route(const mark_pen *pen, const wg_route *route) {
    if (!route->point_count) return;
    draw_legs(pen, route, pen->edge, WG_INK_WHITE);
    draw_legs(pen, route, 0, WG_INK_ROUTE);
    size_t last = route->point_count - 1;
    double drawn_length = route->length / pen->frame->unit * pen->cell;
    bool dotted = drawn_length >= (double)last * fmax(1.5 * pen->cell, 10 * pen->radius);
    for (size_t i = 0; i <= last; i++) {
        if (!dotted && i != 0 && i != last) continue;
        wg_point at = place_of_cell(pen, route->points[i]);
        draw_dot(pen, at, pen->radius * 1.3 + 1.6, WG_INK_ROUTE);
        draw_dot(pen, at, pen->radius * 0.6 + 0.6, WG_INK_WHITE);
    }
}

// The square that a wide unit fills, with its top-left cell at `at`.
static void draw_body(const mark_pen *pen, wg_point at, int32_t size, uint32_t ink) {
    if (size < 2) return;
    double left = at.x - pen->cell / 2 + pen->edge, top = at.y - pen->cell / 2 + pen->edge;
    double side = size * pen->cell - 2 * pen->edge;
    wg_point corners[] = {
        {left, top}, {left + side, top}, {left + side, top + side}, {left, top + side}};
    for (int i = 0; i < 4; i++)
        wg_canvas_line(pen->canvas, corners[i], corners[(i + 1) % 4], pen->edge, ink);
}

void wg_draw_marks(wg_canvas *canvas, const wg_view *view, const wg_draw_options *options) {
    const wg_picture *picture = &canvas->picture;
    mark_pen pen = {canvas, &view->grid->frame, (double)picture->scale / picture->shrink, 0, 0, 0};
    // Thin enough for a corridor one cell wide, yet visible when the whole picture is on a screen.
    double side = wg_max(picture->width, picture->height);
    pen.cell = pen.zoom * pen.frame->step;
    pen.radius = fmax(fmax(side < 256 ? 1 : 1.5, side / 480), fmin(pen.cell, 48) / 12);
    pen.edge = fmax(0.8, side / 1000);
    double mark = fmax(pen.radius * 2.2 + 2, fmin(pen.cell * 0.27, 16));
    if (side >= 256) mark = fmax(mark, 7);

    draw_trail(&pen, options->trail, options->trail_count, pen.radius + pen.edge, WG_INK_WHITE);
    draw_trail(&pen, options->trail, options->trail_count, pen.radius, WG_INK_TRAIL);
    if (options->route) draw_route(&pen, options->route);
    for (size_t i = 0; i < options->goal_count; i++) {
        wg_point at = place_of_cell(&pen, options->goals[i]);
        draw_body(&pen, at, view->size, WG_INK_GOAL);
        wg_canvas_diamond(canvas, at, mark * 1.3 + pen.edge * 2.8, WG_INK_WHITE);
        wg_canvas_diamond(canvas, at, mark * 1.3, WG_INK_GOAL);
    }
    for (size_t i = 0; i < options->start_count; i++) {
        wg_point at = place_of_cell(&pen, options->starts[i]);
        draw_body(&pen, at, view->size, WG_INK_START);
        draw_dot(&pen, at, mark + pen.edge * 2, WG_INK_WHITE);
        draw_dot(&pen, at, mark, WG_INK_START);
    }
}
