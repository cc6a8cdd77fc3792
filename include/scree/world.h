/* Worlds: the calls to edit, update, query, snapshot and save that every kind of world shares.

   Edits are checked and queued. An update applies the queue and publishes all that changed at once.
   Queries, hashes, snapshots and saves see the last update and never the queue.
   A call for one kind of world, such as scree_map_get_info, is SCREE_UNSUPPORTED on another.

   One thread at a time drives a world and its feeds. Calls that take a const world may run on other
   threads too, beside each other and beside jobs, but not beside a call that changes what they see:
   update, commit, restore, set_material and set_anchor. */

#ifndef SCREE_WORLD_H
#define SCREE_WORLD_H

#include "context.h"
#include "solid.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_world scree_world;
typedef struct scree_snapshot scree_snapshot;

#define SCREE_MAX_ANCHORS 4096
#define SCREE_MAX_SEGMENTS 65536
#define SCREE_MAX_POLYGON_POINTS (1 << 26)

/* Operations. None of them changes an indestructible material. */
enum {
    SCREE_ADD = 0,       /* fills the shape with the edit's material, over whatever was there */
    SCREE_SUBTRACT = 1,  /* clears the shape */
    SCREE_INTERSECT = 2, /* clears everything outside the shape */
    SCREE_XOR = 3,       /* inside the shape, clears what is solid and fills what is empty */
    SCREE_PAINT = 4,     /* gives the edit's material to what is solid inside the shape */
    SCREE_SMOOTH = 5,    /* rounds off the surface inside the shape; terrains only */
};

/* Shapes. A map ignores z. */
enum {
    SCREE_SPHERE = 0,  /* `radius` around `at` */
    SCREE_BOX = 1,     /* between the opposite corners `at` and `to` */
    SCREE_CAPSULE = 2, /* `radius` around the line from `at` to `to` */
    SCREE_POLYGON = 3, /* `points`; maps only */
    SCREE_CIRCLE = SCREE_SPHERE,
    SCREE_RECT = SCREE_BOX,
};

/* Which winding numbers are inside a polygon. A counter-clockwise ring winds +1. */
enum {
    SCREE_EVEN_ODD = 0,
    SCREE_NON_ZERO = 1,
    SCREE_POSITIVE = 2,
    SCREE_NEGATIVE = 3,
};

typedef struct scree_edit {
    int32_t op;    /* SCREE_ADD and the like */
    int32_t shape; /* SCREE_SPHERE and the like */
    scree_vec3 at, to;
    double radius;
    uint32_t material; /* below SCREE_MAX_MATERIALS */

    /* Afterwards, take out as pieces the parts at this edit that no longer reach any anchor. */
    bool detach;

    /* The sides of a circle in a map, at least 3; 0 for 32. The first corner points along +X.
       Each end of a capsule gets half of them.
       In a level, the faces around a sphere's equator or a capsule's waist, rounded up to a multiple of 4 and
       down to 60; 0 for 16. The shape has segments * segments / 4 + 2 faces, and the true shape's volume. Its
       centre moves by up to 1/2,000 of its radius along each axis. */
    uint32_t segments;

    /* A polygon's rings, one after another. They close themselves, and may cross, touch and repeat points.
       Without `ring_sizes` all points form one ring. */
    const scree_vec2 *points;
    const uint32_t *ring_sizes;
    uint32_t point_count;
    uint32_t ring_count;
    int32_t fill_rule; /* SCREE_EVEN_ODD and the like */

    /* For `detach`: a promise that nothing at the edit was loose before it, as when every edit detaches. A
       level then need not look for the anchors if what is left around a hole hangs together. */
    bool was_held;
} scree_edit;

/* Area in a map, volume in other worlds. Replacing one material by another counts for both.
   Amounts are measured within the shape, so they leave out the slivers by which rounding
   moves an edge outside it. Never grows. */
typedef struct scree_amount {
    uint32_t material;
    double removed, added;
} scree_amount;

/* What one edit did. The arrays stay valid until the next update, commit or restore. */
typedef struct scree_edit_result {
    uint64_t edit; /* the id that scree_world_edit returned */
    bool has_changed;
    scree_box bounds;            /* around all that changed, loose pieces included; zero if nothing did */
    const scree_amount *amounts; /* the materials that changed, in ascending order, loose pieces apart */
    scree_piece *const *pieces;  /* retain those that you keep */
    uint32_t amount_count;
    uint32_t piece_count;
} scree_edit_result;

typedef struct scree_material {
    bool indestructible; /* no edit changes it, and it holds what it touches as an anchor does */
    uint32_t color;      /* 0xRRGGBBAA for exports and tools; 0 leaves the choice to them */
} scree_material;

typedef struct scree_world_info {
    int32_t kind;            /* SCREE_KIND_* */
    uint32_t material_count; /* one more than the highest material that was ever set or placed */
    uint64_t chunk_count, vertex_count, triangle_count; /* of the chunks that are drawn */

    /* Area in a map, volume in other worlds. It is less than 0 if dug out of a solid void,
       and 0 in a terrain that is not whole. */
    double amount;
    scree_box bounds; /* around the solid; zero if there is none */
} scree_world_info;

/* What is at a point. */
typedef struct scree_sample {
    bool is_solid;
    uint32_t material;
} scree_sample;

typedef struct scree_ray {
    scree_vec3 from;
    scree_vec3 direction; /* of any length but zero */
    double max_distance;  /* in world units; 0 for no limit */
} scree_ray;

/* A ray that starts in the solid hits at distance 0, with a zero normal. */
typedef struct scree_hit {
    bool is_found; /* otherwise the rest means nothing */
    uint32_t material;
    uint64_t chunk;           /* 0 where a terrain has none loaded */
    double distance;          /* in world units */
    scree_vec3 point, normal; /* the normal has length 1, and points out of the solid */
} scree_hit;

/* What a camera sees: the points that its matrix takes into clip space. */
typedef struct scree_frustum {
    double view_projection[16]; /* column by column, as in OpenGL and glTF */
    bool depth_from_minus_one;  /* as in OpenGL. Otherwise it runs from 0 to 1, either way round */
} scree_frustum;

/* Destroys the world's feeds with it. Meshes, pieces, colliders and snapshots live on. */
SCREE_API void scree_world_destroy(scree_world *world);

SCREE_API scree_status scree_world_get_info(const scree_world *world, scree_world_info *info,
                                            scree_error *error);

/* A pointer of your own, which is not saved. A NULL world has NULL, and ignores a new one. */
SCREE_API void scree_world_set_user_data(scree_world *world, void *user_data);
SCREE_API void *scree_world_get_user_data(const scree_world *world);

/* `index` is below SCREE_MAX_MATERIALS. The settings hold for the edits that are queued after this call. */
SCREE_API scree_status scree_world_set_material(scree_world *world, uint32_t index,
                                                const scree_material *material, scree_error *error);
SCREE_API scree_status scree_world_get_material(const scree_world *world, uint32_t index,
                                                scree_material *material, scree_error *error);

/* Solid that touches an anchor's box never comes loose. `index` is yours to choose, below
   SCREE_MAX_ANCHORS; a NULL box removes the anchor. SCREE_BAD_STATE between prepare and commit. */
SCREE_API scree_status scree_world_set_anchor(scree_world *world, uint32_t index, const scree_box *box,
                                              scree_error *error);

/* Editing */

/* Checks an edit and queues it. Returns its id, counted from 1. An operation or a shape that is for another
   kind of world is SCREE_UNSUPPORTED. A level also refuses a shape without volume. */
SCREE_API uint64_t scree_world_edit(scree_world *world, const scree_edit *edit, scree_error *error);

/* Forgets the queued edits, apart from those that scree_world_prepare has already taken. */
SCREE_API scree_status scree_world_discard(scree_world *world, scree_error *error);

/* Applies the queued edits on the context's threads, and publishes the outcome.
   On failure nothing is published and the edits stay queued, to be tried again or discarded.
   SCREE_BAD_STATE between prepare and commit. */
SCREE_API scree_status scree_world_update(scree_world *world, scree_error *error);

/* Gives the result of each edit of the last update in turn, then false. */
SCREE_API bool scree_world_next_result(scree_world *world, scree_edit_result *result);

/* Updating on your own job system, across frames if you like:

       for (uint32_t count; (count = scree_world_prepare(world, &error)) > 0;)
           run_in_parallel(count);    each index once: scree_world_run_job(world, index, NULL)
       scree_world_commit(world, &error);

   An update has a few rounds of jobs. Prepare starts the next round and returns its number of jobs: 0 when
   only the commit is left, and after a failure. The jobs of a round never wait for each other.
   Prepare and commit must not overlap a job. They run whatever jobs you left out, and commit runs all the
   rounds that remain. If any step failed, commit returns that failure and publishes nothing.
   Edits that are queued after the first prepare wait for the next update. */
SCREE_API uint32_t scree_world_prepare(scree_world *world, scree_error *error);
SCREE_API scree_status scree_world_run_job(scree_world *world, uint32_t index, scree_error *error);
SCREE_API scree_status scree_world_commit(scree_world *world, scree_error *error);

/* Ends a prepared update in place of a commit, and must not overlap a job either. Nothing is published, and
   its edits return to the head of the queue. With no update prepared it does nothing. */
SCREE_API scree_status scree_world_abandon(scree_world *world, scree_error *error);

/* Queries. A map ignores z in a point, a box or a ray, so a ray along Z has no direction there. */

SCREE_API scree_status scree_world_query_point(const scree_world *world, const scree_vec3 *point,
                                               scree_sample *sample, scree_error *error);

/* Counts the chunks whose solid meets the box, and writes the ids of the first `capacity`.
   With no room at all it is an overlap test. A terrain then gives 1 or 0, whatever is loaded, and otherwise
   only counts chunks that are drawn. */
SCREE_API uint32_t scree_world_query_box(const scree_world *world, const scree_box *box, uint64_t *chunks,
                                         uint32_t capacity, scree_error *error);

/* The same for the chunks that are drawn, and whose cells may be in view. */
SCREE_API uint32_t scree_world_query_frustum(const scree_world *world, const scree_frustum *frustum,
                                             uint64_t *chunks, uint32_t capacity, scree_error *error);

SCREE_API scree_status scree_world_query_ray(const scree_world *world, const scree_ray *ray, scree_hit *hit,
                                             scree_error *error);

/* The hulls and chains of one chunk. A collision feed says when to ask again. A terrain has none: collide
   with the meshes of that feed. */
SCREE_API scree_collider *scree_collider_create(const scree_world *world, uint64_t chunk, scree_error *error);

/* What is solid inside a box, or all of it for NULL, ready to fracture and with hulls. Not for a map.
   SCREE_BAD_DATA when there is none, and SCREE_OUT_OF_RANGE when there is no end to it. */
SCREE_API scree_solid *scree_solid_from_world(const scree_world *world, const scree_box *box,
                                              scree_error *error);

/* State */

/* A hash of all that a save holds. It is never 0, and within one release the same on every platform. */
SCREE_API uint64_t scree_world_hash(const scree_world *world, scree_error *error);

/* Returns the size of the save in bytes, and writes it unless `buffer` is NULL. A buffer that is too small is
   SCREE_OUT_OF_RANGE. Each kind of world has its own function to load. */
SCREE_API size_t scree_world_save(const scree_world *world, void *buffer, size_t capacity,
                                  scree_error *error);

/* A snapshot shares its chunks with the world, so it costs a few words for each and copies no geometry. */
SCREE_API scree_snapshot *scree_snapshot_create(const scree_world *world, scree_error *error);
SCREE_API void scree_snapshot_destroy(scree_snapshot *snapshot);

/* Takes a world back to one of its own snapshots, materials and anchors included. Feeds report the chunks
   that differ, and queued edits stay queued. SCREE_BAD_STATE between prepare and commit. */
SCREE_API scree_status scree_world_restore(scree_world *world, const scree_snapshot *snapshot,
                                           scree_error *error);

SCREE_END_DECLARATIONS

#endif
