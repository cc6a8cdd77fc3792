/* The built-in exhibit: a brick wall, a pane of glass, a marble column, a glazed torus and some timber. */

#ifndef SANDBOX_FRACTURE_PROPS_H
#define SANDBOX_FRACTURE_PROPS_H

#include "sandbox/fracture/exhibit.h"

#define STAGE_GRAVITY 9.81

/* Where each stands, on the floor. */
#define PANE_AT ((vec3){-4.5, 0, 0.6})
#define WALL_AT ((vec3){-0.7, 0, -1.6})
#define COLUMN_AT ((vec3){2.8, 0, 0.2})
#define TORUS_AT ((vec3){5.1, 0, 0.9})
#define TIMBER_AT ((vec3){-2.2, 0, 2.7})

scree_status exhibit_add_built_in(exhibit *show, scree_error *error);

#endif
