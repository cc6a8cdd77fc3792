/* A patch: the fragments that a brush draws, in all of space or in one cell of it. Immutable, and shared.
   It points to the planes of the brushes that touch it, and is made anew when one of those changes. */

#ifndef BRUSH_SURFACE_PATCH_H
#define BRUSH_SURFACE_PATCH_H

#include "brush/shape/brush.h"
#include "core/index_table.h"

/* A box that a busy brush is divided by. Sides that it does not need are infinite, and have no plane. */
typedef struct patch_cell {
    shared_count references;
    scree_box box;
    exact_plane sides[6]; /* looking along -X, +X, -Y, +Y, -Z and +Z */
} patch_cell;

/* A corner of a fragment, with the edge that leaves it. */
typedef struct patch_corner {
    const exact_plane *side; /* meets the face in that edge */
    uint32_t point;
    bool is_flipped; /* the fragment lies above that plane, not below */
} patch_corner;

/* Convex, and counter-clockwise from outside the brush. */
typedef struct patch_fragment {
    uint32_t first_corner;
    uint16_t corner_count;
    uint16_t face; /* fragments come in ascending order of face */
    uint16_t material;
    uint8_t front_volume, back_volume;
    bool is_flipped; /* it is drawn facing into the brush */
} patch_fragment;

/* The planes that meet in a point. The first is NULL if the point's position is exact, and plain. */
typedef struct point_planes {
    const exact_plane *planes[3];
} point_planes;

/* What can be found anywhere among some brushes. */
typedef struct possibilities {
    uint32_t volumes;
    material_set materials; /* of the solid */
} possibilities;

typedef struct patch {
    shared_count references;
    uint32_t fragment_count, corner_count, point_count;

    /* In the same heap block. What a ray needs comes first. */
    patch_fragment *fragments;
    patch_corner *corners;
    point_planes *sources;
    vec3f *positions; /* rounded */

    aabb bounds;            /* around the rounded points; inside out if there are none */
    patch_cell *cell;       /* NULL for all of space */
    possibilities possible; /* among the brushes that bear on it, at least */
} patch;

static inline double cell_side(const scree_box *box, int side)
{
    return component(side % 2 ? box->max : box->min, side / 2);
}

static inline scree_box cell_box(const patch *source)
{
    return source->cell ? source->cell->box : ALL_OF_SPACE;
}

static inline bool same_position(vec3f a, vec3f b)
{
    return (a.x == b.x) & (a.y == b.y) & (a.z == b.z);
}

/* A rounded position has no negative zero. */
static inline uint64_t hash_of_position(vec3f position)
{
    uint32_t words[3];

    memcpy(words, &position, sizeof(words));
    return hash_with(hash_with(hash_with(0, words[0]), words[1]), words[2]);
}

static inline bool is_made_of(const point_planes *source, const exact_plane *plane)
{
    return (source->planes[0] == plane) | (source->planes[1] == plane) | (source->planes[2] == plane);
}

/* Both sets are right-handed, so they can differ by a rotation only. */
static inline bool same_source(const point_planes *a, const point_planes *b)
{
    for (int turn = 0; turn < 3; turn++)
        if (a->planes[0] == b->planes[turn])
            return a->planes[1] == b->planes[(turn + 1) % 3] && a->planes[2] == b->planes[(turn + 2) % 3];

    return false;
}

/* The box's finite sides are at multiples of 2^-20. Returns NULL on failure. */
patch_cell *cell_create(heap *memory, const scree_box *box);
void cell_release(patch_cell *shared);

/* A copy of the draft's arrays, with a reference to its cell. Returns NULL on failure. */
patch *patch_create(heap *memory, const patch *draft);

static inline patch *patch_retain(patch *shared)
{
    shared_add(&shared->references, 1);
    return shared;
}

/* Accepts NULL. */
void patch_release(patch *shared);

/* One of its points, as it was before rounding. */
void patch_get_vertex(const patch *source, uint32_t point, exact_vertex *vertex);

/* Around the rounded points. */
aabb fragment_bounds(const patch *source, const patch_fragment *fragment);

/* Whether they have the same fragments, over points that are plainly the same. */
bool patches_look_alike(const patch *a, const patch *b);

#endif
