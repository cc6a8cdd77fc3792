/* Small Quake maps, and short ways to read them. */

#ifndef IO_SUPPORT_SCENES_H
#define IO_SUPPORT_SCENES_H

#include "io/support/files.h"
#include "support/brush/levels.h"

/* The faces of the box from (X0, Y0, Z0) to (X1, Y1, Z1), one a line, with `REST` after the points of each.
   The first is its top, which has `TOP` there. */
/* clang-format off */
#define CAPPED_FACES(X0, Y0, Z0, X1, Y1, Z1, TOP, REST)                \
    "( 0 0 " #Z1 " ) ( 0 1 " #Z1 " ) ( 1 0 " #Z1 " ) " TOP "\n"        \
    "( 0 0 " #Z0 " ) ( 1 0 " #Z0 " ) ( 0 1 " #Z0 " ) " REST "\n"       \
    "( " #X0 " 0 0 ) ( " #X0 " 1 0 ) ( " #X0 " 0 1 ) " REST "\n"       \
    "( " #X1 " 0 0 ) ( " #X1 " 0 1 ) ( " #X1 " 1 0 ) " REST "\n"       \
    "( 0 " #Y0 " 0 ) ( 0 " #Y0 " 1 ) ( 1 " #Y0 " 0 ) " REST "\n"       \
    "( 0 " #Y1 " 0 ) ( 1 " #Y1 " 0 ) ( 0 " #Y1 " 1 ) " REST "\n"
/* clang-format on */

#define PLAIN " 0 0 0 1 1"

/* A brush of eight lines. */
#define BOX(X0, Y0, Z0, X1, Y1, Z1, TEXTURE) \
    "{\n" CAPPED_FACES(X0, Y0, Z0, X1, Y1, Z1, TEXTURE PLAIN, TEXTURE PLAIN) "}\n"

/* The block is 16 by 32 by 8, from the origin. */
#define BLOCK_VOLUME 4096
#define BLOCK_FACES(REST) CAPPED_FACES(0, 0, 0, 16, 32, 8, REST, REST)
#define CAPPED_BLOCK(TOP, REST) "{\n" CAPPED_FACES(0, 0, 0, 16, 32, 8, TOP, REST) "}\n"
#define BLOCK(REST) CAPPED_BLOCK(REST, REST)

/* Its body begins on its third line. */
#define ENTITY(CLASS, BODY) "{\n\"classname\" \"" CLASS "\"\n" BODY "}\n"
#define WORLD(BODY) ENTITY("worldspawn", BODY)

/* A floor of `stone` with a pool of `*water` on it, a door, a trigger and a light. */
extern const char small_level_map[];

typedef struct read_scene {
    scree_scene *scene;
    scree_scene_data data;
    scree_report report;
    scree_world *world;
} read_scene;

/* They must succeed, and `desc` may be NULL. What they give is valid until the next call of either. */
const read_scene *scene_from(scree_source source, const scree_scene_read_desc *desc);
const read_scene *scene_of(const char *text, const scree_scene_read_desc *desc);

/* Reading must fail with this code, at this line (or -1), with a message that holds `words`. */
void assert_scene_refused(scree_source source, scree_status code, int64_t line, const char *words);

/* Appends a gzip member to a scratch file. */
test_path scratch_gzip(const char *name, const void *bytes, size_t size, uint32_t repeats);

/* A world of `count` unit boxes in a row, each with a texture of its own. Give it to free. */
char *map_of_many_textures(uint32_t count);

#endif
