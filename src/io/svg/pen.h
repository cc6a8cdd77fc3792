/* A pen that draws lines, curves and arcs into a drawing's rings, through an affine transform. */

#ifndef IO_SVG_PEN_H
#define IO_SVG_PEN_H

#include "io/map/drawing.h"

/* Takes (x, y) to (a x + c y + e, b x + d y + f), as SVG's matrix() does. */
typedef struct affine {
    double a, b, c, d, e, f;
} affine;

static inline affine affine_move(double x, double y)
{
    return (affine){1, 0, 0, 1, x, y};
}

static inline affine affine_scale(double x, double y)
{
    return (affine){x, 0, 0, y, 0, 0};
}

affine affine_turn(double degrees);

/* Applies `inner` first. */
affine affine_compose(affine outer, affine inner);

typedef struct pen {
    drawing *art;
    affine transform;
    double tolerance; /* how far a chord may stray from its curve, after the transform */
    scree_vec2 at;    /* before the transform */
} pen;

/* An arc of an ellipse from the pen's place, in the terms of SVG's path data. */
typedef struct pen_arc {
    scree_vec2 radii;
    double degrees;
    bool large, sweep;
    scree_vec2 to;
} pen_arc;

/* Moving ends the ring that was being drawn. */
scree_status pen_move_to(pen *tip, scree_vec2 to);
scree_status pen_line_to(pen *tip, scree_vec2 to);
scree_status pen_cubic_to(pen *tip, scree_vec2 first, scree_vec2 second, scree_vec2 to);
scree_status pen_quadratic_to(pen *tip, scree_vec2 control, scree_vec2 to);
scree_status pen_arc_to(pen *tip, const pen_arc *arc);

#endif
