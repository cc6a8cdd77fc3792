/* What glows or drifts in a frame, and has no surface. */

#ifndef RENDER_DESCRIPTION_EFFECTS_H
#define RENDER_DESCRIPTION_EFFECTS_H

#include "render/description/view.h"

/* A laser bolt: a noisy core within a glow. It lights what it passes. */
typedef struct bolt_desc {
    vec3 tail, head;
    double radius;      /* of the core; 0 for 0.1 */
    linear_color color; /* of the glow; over 1 it blooms */
    double light_reach; /* 0 for one that suits its brightness */
    uint32_t seed;      /* keep it from frame to frame */
} bolt_desc;

/* A streak of light that is round in section, and narrows and fades from its first point to its last. */
typedef struct trail_desc {
    const vec3 *points;
    uint32_t point_count;
    double width;       /* 0 for 0.2 */
    linear_color color; /* that it gives off */
} trail_desc;

/* An ellipsoid of dust, lit by the sun and the sky. */
typedef struct nebula_desc {
    vec3 at, radii;
    double density;               /* extinction for a unit of length, where it is thickest */
    linear_color albedo;          /* the share of light that it scatters */
    linear_color glow, core_glow; /* what it gives off where it is thin, and where it is thick */
    uint32_t seed;
    bool is_uniform; /* a plain fog, with no noise and a sharp edge */
} nebula_desc;

#endif
