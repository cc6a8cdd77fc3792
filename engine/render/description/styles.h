/* How one thing is drawn. Each style is good when zeroed. Colours are 0xRRGGBBAA. */

#ifndef RENDER_DESCRIPTION_STYLES_H
#define RENDER_DESCRIPTION_STYLES_H

#include "render/description/transform.h"

typedef struct draw_style {
    /* It is scaled, turned, and moved. */
    vec3 at;
    float rotation[4]; /* a unit quaternion x, y, z, w; zero for none */
    double scale;      /* 0 for 1 */

    /* The space in which that happens; NULL for the world. It may stretch, but not mirror, and what it
       flattens is not drawn. It is read during the call. */
    const transform *parent;

    uint32_t tint; /* is mixed in by its alpha */
    bool has_wireframe;
    bool casts_no_shadow;

    /* From 0, plain to see, to 1, where it only bends what lies behind it and casts no shadow.
       Draws with the same `cloak_group`, unless that is 0, are parts of one thing. */
    float cloak;
    uint32_t cloak_group;

    /* For worlds. */
    uint32_t lit_batch; /* one from world_batches_find, to light up */
    bool shows_chunks;  /* tints each by the size of its cell, and its neighbours a little differently */
    uint32_t outline;   /* the colour of a line around a map's materials; 0 for none */
} draw_style;

/* One of many copies of a mesh, placed as by a style. */
typedef struct mesh_instance {
    vec3 at;
    float rotation[4];
    float scale;
    uint32_t tint; /* 0 for the style's */
} mesh_instance;

#define DEFAULT_LINE_WIDTH 1.5F

typedef struct line_style {
    uint32_t color; /* 0 for white */
    float width;    /* pixels; 0 for the default */
    bool on_top;
} line_style;

typedef struct panel_style {
    float x, y, width, height;
    float corner_radius;
    uint32_t color;
    float fade; /* the share of its opacity that is gone at its right edge */
} panel_style;

typedef struct triangle_style {
    scree_vec2 corners[3]; /* in either order */
    float outset;          /* by which it is grown, with round corners */
    uint32_t color;
} triangle_style;

/* A ring or a part of one, with square ends. Angles are clockwise from straight up. */
typedef struct arc_style {
    scree_vec2 center;
    float radius, width; /* of the middle of its line, and of the line */
    float from, sweep;   /* a negative sweep runs the other way; a whole turn or more is a ring */
    uint32_t color;
} arc_style;

typedef struct text_style {
    float x, y;     /* of the first line's top */
    float size;     /* the height of a line; 0 for 18 */
    float anchor;   /* the share of each line's width that lies left of x */
    uint32_t color; /* 0 for white */
    bool is_bold;
} text_style;

#endif
