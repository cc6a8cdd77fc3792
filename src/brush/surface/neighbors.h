/* The brushes around a brush, and how each of them bears on one of its faces. */

#ifndef BRUSH_SURFACE_NEIGHBORS_H
#define BRUSH_SURFACE_NEIGHBORS_H

#include "brush/exact/facet.h"
#include "brush/surface/patch.h"

/* The sides of a face, as bits. Its front is outside its brush. */
enum {
    FRONT = 1,
    BACK = 2,
    BOTH_SIDES = FRONT | BACK,
};

typedef struct neighbor {
    aabb bounds; /* the tight ones */
    const brush *brush;

    /* Short cuts, which never change an outcome. */
    bool settles;  /* what it meets here makes no difference to what it leaves */
    uint8_t hides; /* nothing is drawn where it covers one of these sides */
} neighbor;

typedef struct neighborhood {
    const brush *self;
    volume_rules rules;
    uint8_t void_volume;
    bool keeps_all; /* fragments that are not drawn are wanted too */

    neighbor *neighbors; /* latest first, with the brush itself among them */
    uint32_t count;
    possibilities possible; /* among them */
} neighborhood;

/* A face, or the part of it in a cell. */
typedef struct open_face {
    uint32_t number;
    const exact_plane *plane;
    facet polygon; /* no corners if there is none */
    facet_box box;
    aabb bounds; /* met by the tight bounds of any brush that covers some of its area */
} open_face;

/* A neighbour that may cover some of a face: what is below all of `planes`, on `sides`. */
typedef struct face_cutter {
    const neighbor *source;
    const exact_plane **planes;
    uint32_t plane_count;
    uint32_t sides; /* 0 if it covers nothing */
} face_cutter;

typedef LIST_OF(face_cutter) face_cutters;

possibilities void_possibilities(const neighborhood *around);
void add_possibilities(possibilities *possible, const brush *actor, volume_rules rules);

/* Whether one of the materials is indestructible to it. */
bool spares_any(const brush *edit, const possibilities *possible);

/* Fills in the neighbours of a neighbourhood that has the rest. Sorts the brushes. */
scree_status gather_neighbors(neighborhood *around, brush_list *brushes, arena *scratch);

/* The shape's corners, or copies with memos if tests on them are likely to take wide integers. */
scree_status corners_with_memos(const convex *shape, arena *scratch, const exact_vertex **corners);

/* `vertices` are the shape's corners, and `cell` may be NULL. */
scree_status face_open(const convex *shape, const exact_vertex *vertices, uint32_t number,
                       const patch_cell *cell, arena *scratch, open_face *face);

/* Writes the planes that cross the face to `found->planes`, which has room for all of the shape's. */
void relate_to_face(const open_face *face, const convex *shape, face_cutter *found);

static inline aabb bounds_of_facet_box(const facet_box *box)
{
    return aabb_of_box((scree_box){minus(box->center, box->radius), plus(box->center, box->radius)});
}

#endif
