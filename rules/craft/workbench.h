/* Shapes for building craft, each a few convex brushes of a level. Later ones act over earlier ones.
   They cannot fail: the first fault among them is what workbench_finish returns. */

#ifndef RULES_CRAFT_WORKBENCH_H
#define RULES_CRAFT_WORKBENCH_H

#include "core/affine.h"
#include "core/compiler.h"
#include "rules/terms/materials.h"

#include <scree/brush.h>

/* Given for a material, it takes the shape away, and lines the hollow with dark metal. */
#define HOLLOW ((game_material)MATERIAL_COUNT)

/* An array and its length, as two arguments. */
#define COUNTED(type, ...) \
    (const type[]){__VA_ARGS__}, (uint32_t)(sizeof((const type[]){__VA_ARGS__}) / sizeof(type))

#define POINTS(...) COUNTED(vec3, __VA_ARGS__)
#define CORNERS(...) COUNTED(scree_vec2, __VA_ARGS__)
#define RIBS(...) COUNTED(loft_rib, __VA_ARGS__)
#define STEPS(...) COUNTED(lathe_step, __VA_ARGS__)

typedef struct workbench {
    scree_world *level;
    scree_error fault;

    /* These hold for the shapes that follow. */
    affine frame;         /* in which they are given */
    bool is_paired;       /* each has a twin, mirrored in the level's X */
    game_material inside; /* what they are made of, whatever their faces show */
} workbench;

/* A cross-section of a loft: an octagon around (x, y). */
typedef struct loft_rib {
    double z, x, y;
    double half_width, half_height;
} loft_rib;

/* How much of a rib's width its top and bottom have, and how much of its height its sides have. */
typedef struct loft_profile {
    double crown, keel, flank;
} loft_profile;

typedef struct lathe_step {
    double z, radius;
} lathe_step;

void workbench_open(workbench *bench, scree_context *context);

/* Gives the level, updated, or NULL if anything failed. */
scree_world *workbench_finish(workbench *bench, scree_error *error);

/* Frames. The first two turn counter-clockwise about an axis, and then move. The third takes Z to Y. */
affine frame_rolled(vec3 at, double turns);
affine frame_yawed(vec3 at, double turns);
affine frame_upright(vec3 at);

/* A frame within the one that holds. Returns that one, to go back to. */
affine enter_frame(workbench *bench, affine inner);

void add_hull(workbench *bench, game_material material, const vec3 *points, uint32_t count);

/* With all of its edges bevelled, unless `bevel` is 0. */
void add_block(workbench *bench, game_material material, scree_box box, double bevel);

/* A body along Z, straight from each rib to the next. */
void add_loft(workbench *bench, game_material material, loft_profile profile, const loft_rib *ribs,
              uint32_t count);

/* A convex outline in the frame's plane of X and Z. It is sharpened over the share `bevel` of its width. */
void add_plate(workbench *bench, game_material material, double thickness, double bevel,
               const scree_vec2 *corners, uint32_t count);

/* A convex body around the frame's Z axis, with a flat side up. */
void add_turned(workbench *bench, game_material material, uint32_t sides, const lathe_step *steps,
                uint32_t count);

/* Likewise a ring, whose convex section is given by its corners. */
void add_ring(workbench *bench, game_material material, uint32_t sides, const lathe_step *section,
              uint32_t count);

/* Six-sided. */
void add_strut(workbench *bench, game_material material, vec3 from, vec3 to, double radius);

/* Gives a material to all that stands in a box so far. The box is in the level's own frame. */
void add_paint(workbench *bench, game_material material, scree_box box);

#endif
