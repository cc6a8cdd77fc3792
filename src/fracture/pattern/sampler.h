/* Random points in the space that a pattern is made for: a solid, or a box. They are in the pattern's space.
 */

#ifndef FRACTURE_PATTERN_SAMPLER_H
#define FRACTURE_PATTERN_SAMPLER_H

#include "core/random.h"
#include "mesh/winding.h"

#include <scree/fracture.h>

typedef struct sampler {
    random_stream random;
    scree_box bounds;

    const surface *skin; /* NULL for a box */
    const surface_index *index;
    vec3 impact; /* from the skin's origin */
} sampler;

scree_status sampler_begin(const scree_pattern_desc *desc, arena *scratch, sampler *space);

bool sampler_holds(const sampler *space, vec3 point);
vec3 sampler_next(sampler *space);

#endif
