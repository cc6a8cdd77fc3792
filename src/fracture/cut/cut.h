/* A cut: one solid divided by one placed diagram, in six rounds of jobs.

   1. Labels: the cell of each point.
   2. Crossings: where each edge with two different labels passes from cell to cell.
   3. Tracing: the polygon that each cell has of each such triangle.
   4. Caps: the part of each face of the diagram that lies within the solid, made once for both its cells.
   5. Fragments: the connected parts of each cell.
   6. Assembly: the pieces, which are groups of fragments.

   A new point is made once, by the edge, the triangle or the vertex of the diagram that defines it, and all
   that meets there uses it by its index. So the pieces are closed by construction, and mate exactly.

   With a GPU a survey comes first. The first three rounds then make their points from what it names, and
   search only where it leaves doubt. */

#ifndef FRACTURE_CUT_CUT_H
#define FRACTURE_CUT_CUT_H

#include "core/groups.h"
#include "core/rounds.h"
#include "fracture/cut/survey.h"
#include "fracture/hulls/hulls.h"
#include "fracture/pattern/placement.h"
#include "mesh/solid.h"

/* How far inside a point on a border is taken to lie (see label.c), in units of the solid's tolerance. */
enum {
    NUDGE_DEPTH = 8
};

/* A point that the cut makes. These are numbered after the solid's own. */
typedef struct cut_point {
    vec3 ideal; /* in the diagram's space, where it agrees with the signs that made it */
    vec3f position;
    uint32_t cells[4]; /* those that meet at it; NO_INDEX for the rest */
    float u, v;        /* its place along its edge, or in its triangle */
} cut_point;

/* Where in its triangle the corner of a polygon lies: at corner 0 to 2, on side 0 to 2, or inside. */
enum {
    ON_SIDE = 3,
    IN_TRIANGLE = 6
};

/* The convex part of a triangle that lies in one cell. */
typedef struct cut_polygon {
    uint32_t triangle, cell;
    uint32_t first_corner, corner_count;
} cut_polygon;

/* Where a triangle crosses a face, directed as the cap of the face's first cell needs it. */
typedef struct cut_segment {
    uint32_t face, from, to;
} cut_segment;

/* Where an edge of the diagram passes through a triangle. */
typedef struct piercing {
    uint32_t edge, point;
    int32_t change; /* in winding number, going from the edge's lower vertex */
    double along;
} piercing;

/* Counter-clockwise as the face's second cell sees it. */
typedef struct cap_triangle {
    uint32_t points[3];
    uint32_t face;
} cap_triangle;

/* A connected part of a cell's material, with its cavities. */
typedef struct fragment {
    uint32_t cell;
    uint32_t first_element, element_count;
    double volume;
    double area; /* up to 1.8 times too large, which is enough to tell a thickness */
    vec3 moment; /* the volume times its centre */
    scree_box bounds;
} fragment;

/* What a job makes. Each round's are then joined in order, so no result depends on the threads. */
typedef struct harvest {
    arena memory;
    index_list ties; /* points that lie on a border, as far as floats can tell */
    LIST_OF(cut_point) points;
    LIST_OF(cut_polygon) polygons;
    index_list corners;
    LIST_OF(uint8_t) places; /* for each corner */
    LIST_OF(cut_segment) segments;
    LIST_OF(piercing) piercings;
    LIST_OF(cap_triangle) caps;
    LIST_OF(fragment) fragments;
    uint32_t surveyed_labels, surveyed_polygons; /* those that the GPU gave */
} harvest;

/* An area that two fragments, or two pieces, share. */
typedef struct contact {
    uint32_t first, second;
    double area;
    vec3 area_vector; /* out of the first */
    vec3 moment;      /* the area times its centre */
    double width;     /* about the least distance across it */
} contact;

typedef LIST_OF(contact) contact_list;

/* A piece without its bonds. A cut that is followed by others gives a solid in place of the mesh. */
typedef struct draft {
    scree_piece_data data;
    scree_solid *solid;
    uint32_t tag; /* for the cut faces of its neighbours */
} draft;

typedef struct cut_state {
    const scree_solid *solid;
    const scree_fracture_desc *desc;
    placement placed;
    bool is_peeling;
    uint32_t first_tag; /* when peeling: for the first piece that breaks off */

    arena memory;
    uint32_t stage;
    uint32_t job_size, item_count; /* of the current round */
    harvest *harvests;
    uint32_t harvest_count;
    harvest all;
    cut_survey *survey; /* NULL unless a GPU was asked */

    /* For each point of the solid. */
    vec3 *ideals;
    uint32_t *labels;
    bool *is_nudged;

    uint32_t *first_crossings; /* for each edge, and then the count: its cut points are a run, in order */

    groups segments_by_face;
    uint32_t *first_piercings; /* for each edge of the diagram: plus one, or 0 */
    int32_t *windings;         /* for each vertex of the diagram */
    uint32_t *vertex_points;   /* for those that are in the solid */

    /* For roughness. */
    const struct surface_index *index;
    double mean_cap_area;
    uint32_t first_rough_point;

    /* Elements are the whole triangles, then the polygons, then each cap triangle twice: for each cell. */
    groups elements_by_cell;
    uint32_t *fragment_of; /* for each side of a cap triangle: its fragment within its cell */
    uint32_t *first_fragments;
    uint32_t *new_nodes; /* for each point of the solid: its number in its cell, plus one */

    contact_list contacts;
    uint32_t *piece_of; /* for each fragment */
    groups fragments_by_piece;
    uint32_t owner_count; /* the pattern's cells that hold material */

    bool *facet_is_cut;
    uint32_t *face_planes;             /* for each face with a cap: one number for all that lie in a plane */
    uint32_t *new_points, *new_wedges; /* for those of the solid: the index in their piece, plus one */
    const convex_parts *parts;
    draft *drafts;
    uint32_t draft_count;
} cut_state;

static inline uint32_t solid_point_count(const cut_state *cut)
{
    return cut->solid->skin.points.count;
}

static inline bool is_surveyed(const cut_state *cut)
{
    return cut->survey && cut->survey->is_made;
}

/* In the diagram's space. A point nearer to a border than this lies on it, as far as floats can tell. */
static inline double tie_distance(const cut_state *cut)
{
    return cut->solid->tolerance * cut->placed.stretch;
}

/* Only for points that have been joined into `all`. */
static inline const cut_point *cut_point_at(const cut_state *cut, uint32_t point)
{
    return &cut->all.points.items[point - solid_point_count(cut)];
}

static inline vec3f position_of(const cut_state *cut, uint32_t point)
{
    return point < solid_point_count(cut) ? cut->solid->skin.points.items[point]
                                          : cut_point_at(cut, point)->position;
}

/* Marks a point that is numbered within its job's harvest, until that is joined. */
#define IN_HARVEST 0x80000000U

/* Floats are dense near zero, where they would show by how little the diagram's borders were moved. */
static inline vec3f round_position(const cut_state *cut, vec3 position)
{
    double least = cut->solid->tolerance / 256;

    return narrow((vec3){fabs(position.x) < least ? 0 : position.x, fabs(position.y) < least ? 0 : position.y,
                         fabs(position.z) < least ? 0 : position.z});
}

/* How far a cut point may move to undo a nudge. */
static inline double largest_correction(const cut_state *cut)
{
    return 1024 * cut->solid->tolerance;
}

/* NO_INDEX unless it lies wholly in one. */
static inline uint32_t cell_of_triangle(const cut_state *cut, uint32_t triangle)
{
    const uint32_t *points = cut->solid->corners + 3 * (size_t)triangle;
    uint32_t cell = cut->labels[points[0]];

    return ((cell ^ cut->labels[points[1]]) | (cell ^ cut->labels[points[2]])) == 0 ? cell : NO_INDEX;
}

/* A face that no triangle crosses lies wholly in the solid or wholly outside it. */
static inline bool has_cap(const cut_state *cut, uint32_t face)
{
    const diagram *cells = &cut->placed.cells;

    return group_size(&cut->segments_by_face, face) > 0 ||
           cut->windings[cells->rims.items[cells->faces.items[face].first_rim].vertex] != 0;
}

static inline void absorb_fragment(fragment *whole, const fragment *part)
{
    whole->volume += part->volume;
    whole->area += part->area;
    whole->moment = plus(whole->moment, part->moment);
    whole->bounds = box_with_point(box_with_point(whole->bounds, part->bounds.min), part->bounds.max);
}

static inline uint32_t first_polygon_element(const cut_state *cut)
{
    return cut->solid->skin.triangles.count;
}

static inline uint32_t first_cap_element(const cut_state *cut)
{
    return first_polygon_element(cut) + cut->all.polygons.count;
}

/* The fragment on one side of a cap triangle, given as its element less the first. */
static inline uint32_t fragment_beside(const cut_state *cut, uint32_t cap_side)
{
    const diagram_face *face = &cut->placed.cells.faces.items[cut->all.caps.items[cap_side / 2].face];
    return cut->first_fragments[face->cells[cap_side % 2]] + cut->fragment_of[cap_side];
}

#endif
