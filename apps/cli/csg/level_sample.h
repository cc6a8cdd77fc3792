/* The built-in level: a keep of 32 by 20 metres, with a yard, a pool, stairs, arches and a vaulted hall. */

#ifndef CLI_CSG_LEVEL_SAMPLE_H
#define CLI_CSG_LEVEL_SAMPLE_H

#include <scree/io.h>

enum {
    LEVEL_SAMPLE_MATERIALS = 6
};

extern const scree_model_material *const level_sample_materials[LEVEL_SAMPLE_MATERIALS];

/* Heeds `scale`, `solid_void` and `all_solid`. Both leave any failure in `error`, which must not be NULL.
   The level is the caller's to destroy in any case. */
scree_world *make_level_sample(scree_context *context, const scree_scene_read_desc *desc, scree_error *error);

/* Blasts holes in its walls. */
void carve_level_sample(scree_world *level, const scree_scene_read_desc *desc, uint64_t seed,
                        scree_error *error);

#endif
