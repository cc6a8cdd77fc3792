/* What a level's materials look like. */

#ifndef SANDBOX_CSG_LOOKS_H
#define SANDBOX_CSG_LOOKS_H

#include "render/renderer.h"

/* The materials of the built-in level. */
enum {
    PALACE_SANDSTONE,
    PALACE_BRICK,
    PALACE_MARBLE,
    PALACE_PAVING,
    PALACE_GLAZE,
    PALACE_ROOFING,
    PALACE_GOLD,
    PALACE_LAWN,
    PALACE_CYPRESS,
    PALACE_TIMBER,
    PALACE_SAND,
    PALACE_CLIFF,
    PALACE_WATER, /* after all of the solid ones */
    PALACE_MATERIAL_COUNT,
};

material_desc palace_look(uint32_t material);

/* The same as a file holds it. */
scree_model_material palace_file_material(uint32_t material);

/* For a file's material, which may be NULL. A Quake map only names its textures, so the look is guessed from
   the name, and its colour too unless the file's colours mean something. `metre` is in the level's units. */
material_desc guess_look(const scree_model_material *material, bool keeps_color, double metre);

/* Faces of the sky are left out, so that the sun shines in, and so are invisible walls. */
bool is_unseen_material(const scree_model_material *material);

#endif
