/* A light of one frame. It casts no shadow. */

#ifndef RENDER_DESCRIPTION_LIGHT_DESC_H
#define RENDER_DESCRIPTION_LIGHT_DESC_H

#include "render/description/view.h"

/* Of more in one frame, those that look dimmest are left out, and renderer_stats counts them. */
enum {
    MOST_LIGHTS_IN_VIEW = 4096
};

/* A point, unless it has a radius (a sphere), a span (a tube) or a cone (a spot). */
typedef struct light_desc {
    vec3 at;
    linear_color intensity; /* the irradiance at a distance of 1 */
    double reach; /* from its surface, where it has faded to nothing; 0 for where it is too dim to see */

    double radius;
    vec3 span; /* a tube runs from `at` to `at + span` */

    vec3 direction;                  /* of a spot's axis; zero for all around */
    double inner_angle, outer_angle; /* from the axis: it fades between the two */
} light_desc;

#endif
