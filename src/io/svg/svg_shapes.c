/* The outlines of SVG's basic shapes. One whose size is not positive draws nothing. */

#include "io/svg/svg.h"

#include <math.h>

static scree_status read_pair(const svg_node *node, const char *x_name, const char *y_name, scree_vec2 *pair)
{
    TRY(svg_length(node, x_name, node->viewport.x, &pair->x));
    return svg_length(node, y_name, node->viewport.y, &pair->y);
}

/* If only one radius is given, it serves for both. */
static scree_status read_radii(const svg_node *node, scree_vec2 *radii)
{
    scree_vec2 given = {-1, -1};

    TRY(read_pair(node, "rx", "ry", &given));
    *radii = (scree_vec2){given.x < 0 ? given.y : given.x, given.y < 0 ? given.x : given.y};
    return SCREE_OK;
}

/* A box whose corners are quarters of an ellipse. */
static scree_status draw_rounded_box(pen *tip, scree_vec2 min, scree_vec2 max, scree_vec2 radii)
{
    const scree_vec2 ends[4][2] = {
        {{max.x - radii.x, min.y}, {max.x, min.y + radii.y}},
        {{max.x, max.y - radii.y}, {max.x - radii.x, max.y}},
        {{min.x + radii.x, max.y}, {min.x, max.y - radii.y}},
        {{min.x, min.y + radii.y}, {min.x + radii.x, min.y}},
    };

    for (size_t corner = 0; corner < COUNT_OF(ends); corner++) {
        TRY(pen_line_to(tip, ends[corner][0]));

        if (radii.x > 0)
            TRY(pen_arc_to(tip, &(pen_arc){.radii = radii, .sweep = true, .to = ends[corner][1]}));
    }

    return SCREE_OK;
}

static scree_status outline_rect(const svg_node *node, pen *tip)
{
    scree_vec2 min = {0}, size = {0}, radii;

    TRY(read_pair(node, "x", "y", &min));
    TRY(read_pair(node, "width", "height", &size));
    TRY(read_radii(node, &radii));

    if (size.x <= 0 || size.y <= 0)
        return SCREE_OK;

    radii = (scree_vec2){fmin(radii.x, size.x / 2), fmin(radii.y, size.y / 2)};

    if (radii.x <= 0 || radii.y <= 0)
        radii = (scree_vec2){0, 0};

    return draw_rounded_box(tip, min, (scree_vec2){min.x + size.x, min.y + size.y}, radii);
}

static scree_status draw_around_center(const svg_node *node, pen *tip, scree_vec2 radii)
{
    scree_vec2 center = {0};

    TRY(read_pair(node, "cx", "cy", &center));

    if (radii.x <= 0 || radii.y <= 0)
        return SCREE_OK;

    return draw_rounded_box(tip, (scree_vec2){center.x - radii.x, center.y - radii.y},
                            (scree_vec2){center.x + radii.x, center.y + radii.y}, radii);
}

static scree_status outline_circle(const svg_node *node, pen *tip)
{
    scree_vec2 size = node->viewport;
    double radius = 0;

    TRY(svg_length(node, "r", sqrt((size.x * size.x + size.y * size.y) / 2), &radius));
    return draw_around_center(node, tip, (scree_vec2){radius, radius});
}

static scree_status outline_ellipse(const svg_node *node, pen *tip)
{
    scree_vec2 radii;

    TRY(read_radii(node, &radii));
    return draw_around_center(node, tip, radii);
}

static scree_status outline_points(const svg_node *node, pen *tip)
{
    for (const char *at = xml_attribute(node->element, "points"); at && *skip_space(at);) {
        scree_vec2 point;

        if (!svg_scan_number(&at, &point.x) || !svg_scan_number(&at, &point.y))
            return svg_bad_attribute(node, "points", at, "a finite number");

        TRY(pen_line_to(tip, point));
    }

    return SCREE_OK;
}

svg_outliner *svg_outliner_of(text_span name)
{
    /* A line has no points, and so no area, but its stroke is worth a warning. */
    static const struct {
        const char *name;
        svg_outliner *outline;
    } shapes[] = {
        {"path", svg_outline_path},   {"rect", outline_rect},      {"circle", outline_circle},
        {"ellipse", outline_ellipse}, {"polygon", outline_points}, {"polyline", outline_points},
        {"line", outline_points},
    };

    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (span_is(name, shapes[i].name))
            return shapes[i].outline;

    return NULL;
}
