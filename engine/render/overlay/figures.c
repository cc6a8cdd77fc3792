/* A sheet's panels, triangles and arcs. Each is one quad, in which sheet.frag finds its outline. */

#include "render/overlay/sheet.h"

#include "core/trig.h"

scree_status sheet_add_panel(sheet *page, const panel_style *style)
{
    double largest_radius = lesser(style->width, style->height) / 2;
    sheet_quad quad = {
        .left = style->x,
        .top = style->y,
        .right = style->x + style->width,
        .bottom = style->y + style->height,
        .numbers = {(float)lesser(greater(style->fade, 0), 1)},
        .reach = (float)lesser(greater(style->corner_radius, 0), largest_radius),
        .color = style->color,
        .kind = QUAD_PANEL,
    };

    if (largest_radius <= 0)
        return SCREE_OK;

    return LIST_PUSH(page->scratch, &page->quads, quad);
}

/* With room for the figure's reach, and for its soft edge. */
static void bound_quad(sheet_quad *quad, scree_box points)
{
    scree_box bounds = box_widened(points, quad->reach + 0.5);

    quad->left = (float)bounds.min.x;
    quad->top = (float)bounds.min.y;
    quad->right = (float)bounds.max.x;
    quad->bottom = (float)bounds.max.y;
}

scree_status sheet_add_triangle(sheet *page, const triangle_style *style)
{
    sheet_quad quad = {
        .reach = (float)greater(style->outset, 0), .color = style->color, .kind = QUAD_TRIANGLE};
    scree_box points = EMPTY_BOX;

    for (int i = 0; i < 3; i++) {
        quad.numbers[2 * i] = (float)style->corners[i].x;
        quad.numbers[2 * i + 1] = (float)style->corners[i].y;
        points = box_with_point(points, (vec3){style->corners[i].x, style->corners[i].y, 0});
    }

    bound_quad(&quad, points);
    return LIST_PUSH(page->scratch, &page->quads, quad);
}

/* A triangle of no area, grown by half the width. */
scree_status sheet_add_segment(sheet *page, scree_vec2 from, scree_vec2 to, const line_style *style)
{
    triangle_style flat = {.corners = {from, to, to},
                           .outset = (style->width == 0 ? DEFAULT_LINE_WIDTH : style->width) / 2,
                           .color = style->color ? style->color : 0xFFFFFFFF};

    return flat.outset > 0 ? sheet_add_triangle(page, &flat) : SCREE_OK;
}

static vec3 clockwise_from_up(double turns)
{
    scree_vec2 turned = unit_vector(turns);

    return (vec3){turned.y, -turned.x, 0};
}

/* Of the line's middle: its ends, and each quarter turn that it passes. A gauge is a small part of a large
   ring, whose other pixels are thus never shaded. */
static scree_box bounds_of_arc(const arc_style *style, double first, double last)
{
    vec3 center = {style->center.x, style->center.y, 0};
    scree_box points = EMPTY_BOX;

    for (int quarter = 0; quarter <= 5; quarter++) {
        double turns = lesser(greater((floor(4 * first) + quarter) / 4, first), last);

        points = box_with_point(points, plus(center, scaled(clockwise_from_up(turns), style->radius)));
    }

    return points;
}

scree_status sheet_add_arc(sheet *page, const arc_style *style)
{
    if (style->width <= 0 || style->radius < 0 || style->sweep == 0)
        return SCREE_OK;

    double half = fabs(style->sweep / RADIANS_PER_TURN) / 2;
    double middle = (style->from + (double)style->sweep / 2) / RADIANS_PER_TURN;
    vec3 direction = clockwise_from_up(middle);

    /* A ring's ends are put far past each other, so that they leave no seam. */
    float half_sweep = (float)((half < 0.5 ? half : 1) * RADIANS_PER_TURN);
    sheet_quad quad = {
        .numbers = {(float)style->center.x, (float)style->center.y, (float)direction.x, (float)direction.y,
                    style->radius, half_sweep},
        .reach = style->width / 2,
        .color = style->color,
        .kind = QUAD_ARC,
    };

    bound_quad(&quad, bounds_of_arc(style, middle - half, middle + half));
    return LIST_PUSH(page->scratch, &page->quads, quad);
}
