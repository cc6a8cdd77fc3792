/* The parts of the SVG reader: attribute values, styles, and the outlines of shapes. */

#ifndef IO_SVG_SVG_H
#define IO_SVG_SVG_H

#include "io/svg/pen.h"
#include "io/svg/svg_cascade.h"

/* The properties that elements inherit. */
typedef struct svg_style {
    text_span fill, color;
    int32_t fill_rule;
    bool invisible, fill_is_clear, stroked;
} svg_style;

/* An element, in the setting where it is drawn. */
typedef struct svg_node {
    input *in;
    const xml_element *element;
    svg_style style;
    affine transform;    /* from its own units to those of the root's viewBox */
    scree_vec2 viewport; /* what percentages refer to */

    bool is_displayed;
    uint32_t ignored_properties; /* a bit for each svg_property */
} svg_node;

/* Fails at the element's line, quoting its attribute from `place` on. */
scree_status svg_bad_attribute(const svg_node *node, const char *name, const char *place, const char *wanted);

/* A number, and the comma after it if there is one. */
bool svg_scan_number(const char **cursor, double *number);

/* Leaves `length` alone if the attribute is missing or "auto". A percentage is of `whole`. */
scree_status svg_length(const svg_node *node, const char *name, double whole, double *length);

/* Sets `found` only if the element has a viewBox with an area. */
scree_status svg_view_box(const svg_node *node, scree_box *box, bool *found);

/* Places a viewBox in a viewport of this size, as preserveAspectRatio asks. */
affine svg_fit_view_box(const svg_node *node, scree_box box, scree_vec2 size);

/* These bring the element's own transform and properties into the node. */
scree_status svg_apply_transform(svg_node *node);
void svg_apply_style(svg_node *node, const svg_sheet *sheet);

void svg_warn_of_properties(const svg_node *node);

/* Draws a shape's rings. */
typedef scree_status svg_outliner(const svg_node *node, pen *tip);

svg_outliner svg_outline_path;

/* NULL unless the element of this name is a path or a basic shape. */
svg_outliner *svg_outliner_of(text_span name);

#endif
