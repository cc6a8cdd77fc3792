/* The scenes, and which of them shows a file. */

#ifndef SANDBOX_SHELL_SCENE_CHOICE_H
#define SANDBOX_SHELL_SCENE_CHOICE_H

#include "sandbox/scene.h"

#define SCENE_NAMES "map|csg|terrain|fracture|gallery"

/* In the order of the names. */
enum {
    ANY_SCENE = -1,
    MAP_SCENE,
    CSG_SCENE,
    TERRAIN_SCENE,
    FRACTURE_SCENE,
    GALLERY_SCENE,
    SCENE_COUNT,
};

extern const scene_kind *const scene_kinds[SCENE_COUNT];

/* Goes by a save's kind, and otherwise by the name. Some files suit two scenes, and then `wanted` decides.
   Returns ANY_SCENE on failure. */
int32_t scene_for_file(const char *path, int32_t wanted, scree_error *error);

/* By its name. A sky is no scene's file: it goes around whichever is shown. */
bool is_sky_file(const char *path);

#endif
