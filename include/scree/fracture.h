/* Fracture: a solid and a pattern in, closed pieces out.

       scree_pattern *pattern = scree_pattern_create(context, &(scree_pattern_desc){.count = 50}, &error);
       scree_fracture_desc blow = {.at = hit};
       scree_fracture *shards = scree_fracture_create(solid, pattern, &blow, &error);

   A pattern divides all of space into cells, around an origin that stands for the impact. It is made once, is
   immutable, and can be placed anywhere, on any solid, by any thread. */

#ifndef SCREE_FRACTURE_H
#define SCREE_FRACTURE_H

#include "solid.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_pattern scree_pattern;
typedef struct scree_fracture scree_fracture;

#define SCREE_MAX_CELLS 100000
#define SCREE_MAX_PLANES 256 /* that slice, or that bound one cell */
#define SCREE_MAX_HULL_VERTICES 255

enum {
    SCREE_PATTERN_UNIFORM = 0,   /* Voronoi cells of evenly scattered sites */
    SCREE_PATTERN_CLUSTERED = 1, /* small cells at the origin, and ever larger ones away from it */
    SCREE_PATTERN_RADIAL = 2,    /* glass: spokes and rings around `axis`, each cell running all along it */
    SCREE_PATTERN_SPLINTERS = 3, /* wood: long cells along `axis` */
    SCREE_PATTERN_BRICKS = 4,    /* running bond, in courses that are stacked along Y */
    SCREE_PATTERN_SITES = 5,     /* the Voronoi cells of `sites` */
    SCREE_PATTERN_PLANES = 6,    /* all the cells that `planes` slice space into */
    SCREE_PATTERN_CELLS = 7,     /* convex cells of your own */
};

typedef struct scree_pattern_desc {
    int32_t kind; /* SCREE_PATTERN_* */

    /* The first five kinds make `count` cells, or 32 for 0, from the seed. */
    uint32_t count;
    uint64_t seed;

    /* Where they go. With a solid, each cell holds some of its material once the pattern is placed at `at`,
       unturned and unscaled. Without one, they fill `bounds`, or from -1 to 1 if that is zero.
       Either way the outermost cells go on for ever. */
    const scree_solid *solid;
    scree_vec3 at;
    scree_box bounds;

    /* Zero for a side of the solid or the bounds: the shortest in a radial pattern, else the longest. */
    scree_vec3 axis;

    const scree_vec3 *sites; /* no two alike */
    uint32_t site_count;

    /* For convex cells: `cell_sizes` planes for each cell in turn, with normals that point out of it.
       Where cells overlap the earlier one wins, and what lies in none is left as a remainder. */
    const scree_plane *planes;
    const uint32_t *cell_sizes;
    uint32_t plane_count;
    uint32_t cell_count;
} scree_pattern_desc;

typedef struct scree_fracture_desc {
    /* The pattern is scaled, turned, and then moved so that its origin lies at the impact. */
    scree_vec3 at;      /* in the solid's space */
    double rotation[4]; /* a quaternion x, y, z, w of any length; zero for none */
    scree_vec3 scale;   /* positive; a zero stands for 1 */

    /* If not 0, only material whose centre of mass, cell by cell, lies this close to `at` breaks off.
       The rest stays whole: one remainder for each island. */
    double radius;

    uint32_t inside_material; /* of cut faces; below SCREE_MAX_MATERIALS */
    double inside_uv_scale;   /* their texture repeats for each unit of length; 0 for 1 */

    /* From 0 for flat cut faces to 1 for jagged ones. Neighbours still mate. Not for SCREE_PATTERN_CELLS. */
    double roughness;
    uint64_t seed;

    /* A piece of less volume joins the neighbour with which it shares the most area.
       With 0, only crumbs do: a cell's further islands if they are under 1/1,000 of the mean cell,
       and what is too thin for floats. */
    double min_volume;

    uint32_t hull_vertices; /* the most in one hull, from 8 up; 0 for 32 */

    /* Each piece gets its own convex hull, however loosely that fits, even if the solid is not decomposed. It
       is the quickest collider to make and to use. */
    bool one_hull_each;
} scree_fracture_desc;

/* Valid for as long as the fracture is. Retain the pieces that you keep longer. */
typedef struct scree_fracture_result {
    scree_piece *const *pieces;
    uint32_t piece_count;
    uint32_t cell_count; /* those that held material */
} scree_fracture_result;

/* `desc` may be NULL, and its solid is not kept. */
SCREE_API scree_pattern *scree_pattern_create(scree_context *context, const scree_pattern_desc *desc,
                                              scree_error *error);
SCREE_API scree_pattern *scree_pattern_load(scree_context *context, const void *save, size_t size,
                                            scree_error *error);

/* As scree_world_hash and scree_world_save. */
SCREE_API uint64_t scree_pattern_hash(const scree_pattern *pattern, scree_error *error);
SCREE_API size_t scree_pattern_save(const scree_pattern *pattern, void *buffer, size_t capacity,
                                    scree_error *error);

/* A fracture that is under way keeps its pattern alive. */
SCREE_API void scree_pattern_destroy(scree_pattern *pattern);

/* Breaks a solid, on its context's threads. The pieces have colliders if the solid has been decomposed.
   It changes neither the solid nor the pattern, so threads may share them. `desc` may be NULL. */
SCREE_API scree_fracture *scree_fracture_create(scree_solid *solid, scree_pattern *pattern,
                                                const scree_fracture_desc *desc, scree_error *error);

/* The same on your own job system, across frames if you like. Begin only checks and keeps its arguments.
   Prepare, run_job and finish follow the rules of a world's prepare, run_job and commit.
   After a failure a fracture can only be destroyed, and to give one up, destroy it while no job runs. */
SCREE_API scree_fracture *scree_fracture_begin(scree_solid *solid, scree_pattern *pattern,
                                               const scree_fracture_desc *desc, scree_error *error);
SCREE_API uint32_t scree_fracture_prepare(scree_fracture *fracture, scree_error *error);
SCREE_API scree_status scree_fracture_run_job(scree_fracture *fracture, uint32_t index, scree_error *error);
SCREE_API scree_status scree_fracture_finish(scree_fracture *fracture, scree_error *error);

/* SCREE_BAD_STATE until the fracture has been finished. */
SCREE_API scree_status scree_fracture_get_result(const scree_fracture *fracture,
                                                 scree_fracture_result *result, scree_error *error);
SCREE_API void scree_fracture_destroy(scree_fracture *fracture);

SCREE_END_DECLARATIONS

#endif
