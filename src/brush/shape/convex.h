/* The shape of a brush: its planes, and the corners and faces that they make. Immutable, and shared. */

#ifndef BRUSH_SHAPE_CONVEX_H
#define BRUSH_SHAPE_CONVEX_H

#include "brush/exact/polyhedron.h"
#include "core/atomic.h"
#include "core/error.h"

/* A face's corners run counter-clockwise from outside. Each comes with the edge that leaves it. */
typedef struct loop_step {
    uint16_t corner;
    uint16_t neighbor; /* the face across that edge */
} loop_step;

typedef struct convex {
    shared_count references;
    uint32_t face_count, corner_count;
    aabb bounds;       /* a little wider than the exact shape, and than the rounded one */
    aabb tight_bounds; /* the exact ones if floats can hold them plainly, and otherwise the same */

    /* For each face. One whose plane repeats an earlier one, or does not cut the shape, has no steps. */
    exact_plane *planes;
    scree_face_style *styles;
    uint16_t *loop_starts; /* and one more, for the end of the last */

    loop_step *steps;
    exact_vertex *corners;
} convex;

typedef LIST_OF(exact_plane) exact_plane_list;

static inline uint32_t loop_size(const convex *shape, uint32_t face)
{
    return (uint32_t)(shape->loop_starts[face + 1] - shape->loop_starts[face]);
}

static inline scree_status check_face_count(uint32_t count, scree_error *error)
{
    if (count <= SCREE_MAX_BRUSH_FACES)
        return SCREE_OK;

    return FAIL(error, SCREE_OUT_OF_RANGE, "%u faces are more than the limit of %d", count,
                SCREE_MAX_BRUSH_FACES);
}

/* Copies the planes, of which there are up to SCREE_MAX_BRUSH_FACES, and a style for each. Explains why a
   shape is empty or endless, with SCREE_BAD_DATA, or beyond the level's limit. */
scree_status convex_create(heap *memory, const exact_plane *planes, const scree_face_style *styles,
                           uint32_t count, arena *scratch, convex **shape, scree_error *error);

static inline convex *convex_retain(convex *shape)
{
    shared_add(&shape->references, 1);
    return shape;
}

/* Accepts NULL. */
void convex_release(convex *shape);

/* With the same numbers for its faces and corners. */
scree_status convex_to_polyhedron(const convex *shape, arena *scratch, polyhedron *copy);

/* Around the rounded corners. */
scree_box convex_rounded_bounds(const convex *shape);

static inline bool has_mapping(const scree_face_style *style)
{
    for (int i = 0; i < 4; i++)
        if (style->u[i] != 0 || style->v[i] != 0)
            return true;

    return false;
}

/* A face's style, with the usual projection filled in if it has no mapping. */
scree_face_style style_with_mapping(scree_face_style style, vec3 normal, double uv_scale);

#endif
