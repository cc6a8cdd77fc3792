/* An exhibit: what stands on the stage before anything is broken. It is the built-in props, or a file. */

#ifndef SANDBOX_FRACTURE_EXHIBIT_H
#define SANDBOX_FRACTURE_EXHIBIT_H

#include "core/arena.h"
#include "sandbox/common/debris.h"
#include "sandbox/fracture/pattern_shelf.h"

/* What breaks. The tag of its bodies is its index, plus 1. */
typedef struct prop {
    scree_solid *solid;
    scree_structure_desc desc; /* owns the pattern of its parts */
    uint32_t need;             /* of the exhibit's */
} prop;

/* What does not: the floor, a plinth, a frame. */
typedef struct fixture {
    scree_box box;
    scree_piece *piece;
} fixture;

/* The materials of fixtures. */
enum {
    FLOOR_LOOK,
    PLINTH_LOOK,
    FRAME_LOOK,
    BALL_LOOK,
    FIXTURE_LOOK_COUNT,
};

/* Start it zeroed, but for the context and the arena. */
typedef struct exhibit {
    scree_context *context;
    arena memory;
    LIST_OF(prop) props;
    LIST_OF(fixture) fixtures;
    pattern_need needs[MOST_PATTERN_NEEDS];
    uint32_t need_count;

    /* A file's point p is at scale * p + shift on the stage. The props' solids are scaled but not shifted. */
    double scale;
    vec3 shift;
    scree_box bounds; /* of a file's props, on the stage */
    vec3 heart;       /* a point of their surface near the middle, likewise */

    LIST_OF(material_desc) looks;
    scree_model_data data; /* for its materials, which an export takes too */
    scree_model *model;    /* these two hold them */
    scree_scene *level;
    scree_pattern *pattern; /* from a file; otherwise NULL */
    bool is_from_file;
} exhibit;

/* Takes over the solid, which may be NULL after a failure, and the pattern. It gives the solid hulls. */
scree_status exhibit_add_prop(exhibit *show, prop added, uint32_t most_hulls, scree_error *error);
scree_status exhibit_add_fixture(exhibit *show, scree_box box, uint16_t look, scree_error *error);

/* Makes the bodies and the structures. */
scree_status exhibit_set_up(const exhibit *show, const pattern_shelf *shelf, debris *loose,
                            scree_error *error);

/* All that stands or lies about, put back together in the file's own place and units. */
scree_status exhibit_write(const exhibit *show, const debris *loose, const char *path, scree_error *error);

void exhibit_free(exhibit *show);

/* A mesh as a solid of another size. Returns NULL on failure. */
scree_solid *scaled_solid(scree_context *context, const scree_mesh *mesh, double scale,
                          const scree_solid_desc *desc, scree_error *error);

#endif
