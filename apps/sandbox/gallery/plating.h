/* Armour plating with all five maps, painted in code. */

#ifndef SANDBOX_GALLERY_PLATING_H
#define SANDBOX_GALLERY_PLATING_H

#include "sandbox/scene.h"

/* A set of that one material. Returns NULL on failure. */
material_set *make_plating(const stage *shared, scree_error *error);

#endif
