/* How each dialect of Quake map lays a texture on a face. All that goes in is in the map's own axes. */

#ifndef IO_LEVEL_PROJECTION_H
#define IO_LEVEL_PROJECTION_H

#include "core/vector.h"

#include <scree/brush.h>

/* At the point p, a coordinate is dot(direction, p) + shift. The first runs right, and the second down. */
typedef struct projection {
    vec3 directions[2];
    double shifts[2];
} projection;

static inline vec3 turn_y_up(vec3 v)
{
    return (vec3){v.x, v.z, -v.y};
}

/* In pixels, from two shifts, an angle in degrees and two scales. */
projection project_standard(vec3 normal, const double numbers[5]);

/* In pixels, from two axes with their shifts, an angle that is in those already, and two scales. */
projection project_valve(const double numbers[11]);

/* In repeats, from two rows of three. */
projection project_brush_def(vec3 normal, const double numbers[6]);

/* Sets the style's mapping, for points with Y up. Returns false, and a mapping that shows one pixel, if a
   number is not finite or is beyond reason. */
bool set_mapping(scree_face_style *style, projection source);

/* Takes a mapping to repeats of a texture of this size, counted from its bottom left. */
void fit_mapping(scree_face_style *style, uint32_t width, uint32_t height);

#endif
