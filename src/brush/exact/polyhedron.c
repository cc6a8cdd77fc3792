/* Clipping drops the corners that are not strictly inside, and shortens the edges that lead to them. Each
   face that is cut then has one edge that leaves and one that returns, and gains an edge between their ends.
 */

#include "brush/exact/polyhedron.h"

#include "core/error.h"

/* Corner i of a box has bit k of i set if it is at the high end of axis k. */
static polyhedron_edge box_edge(uint32_t axis, uint32_t first_high, uint32_t second_high)
{
    uint32_t first = (axis + 1) % 3, second = (axis + 2) % 3;
    uint32_t from = first_high << first | second_high << second;
    uint32_t first_face = 2 * first + first_high, second_face = 2 * second + second_high;
    bool first_is_left = first_high == second_high;

    return (polyhedron_edge){from, from | 1U << axis, first_is_left ? first_face : second_face,
                             first_is_left ? second_face : first_face};
}

scree_status polyhedron_from_box(polyhedron *shape, const exact_plane *const sides[6], arena *scratch)
{
    *shape = (polyhedron){0};
    TRY(LIST_RESERVE(scratch, &shape->corners, 24));
    TRY(LIST_RESERVE(scratch, &shape->edges, 24));
    TRY(LIST_RESERVE(scratch, &shape->faces, 16));

    for (uint32_t i = 0; i < 6; i++)
        shape->faces.items[shape->faces.count++] = (polyhedron_face){sides[i], false};

    for (uint32_t i = 0; i < 8; i++)
        vertex_from_planes(sides[i & 1], sides[2 + ((i >> 1) & 1)], sides[4 + (i >> 2)],
                           &shape->corners.items[shape->corners.count++]);

    for (uint32_t i = 0; i < 12; i++)
        shape->edges.items[shape->edges.count++] = box_edge(i / 4, i & 1, (i >> 1) & 1);

    return SCREE_OK;
}

scree_status polyhedron_copy(polyhedron *shape, const polyhedron *source, arena *scratch)
{
    const uint32_t spare = 8;
    polyhedron copy = {0};

    TRY(LIST_RESERVE(scratch, &copy.corners, source->corners.count + spare));
    TRY(LIST_RESERVE(scratch, &copy.edges, source->edges.count + spare));
    TRY(LIST_RESERVE(scratch, &copy.faces, source->faces.count + spare));

    if (source->corners.count > 0) {
        copy.corners.count = source->corners.count;
        copy.edges.count = source->edges.count;
        copy.faces.count = source->faces.count;
        memcpy(copy.corners.items, source->corners.items, copy.corners.count * sizeof(exact_vertex));
        memcpy(copy.edges.items, source->edges.items, copy.edges.count * sizeof(polyhedron_edge));
        memcpy(copy.faces.items, source->faces.items, copy.faces.count * sizeof(polyhedron_face));
    }

    *shape = copy;
    return SCREE_OK;
}

/* Where the outline of a face that is cut leaves the inside, and where it returns. */
typedef struct face_gap {
    uint32_t leaves, returns;
} face_gap;

typedef struct clipping {
    polyhedron *shape;
    const exact_plane *plane;
    int8_t *sides;     /* for each old corner: positive outside */
    uint32_t *numbers; /* for each corner, its new number */
    face_gap *gaps;    /* for each face */
    uint32_t *cut_faces;
    uint32_t cut_count;
} clipping;

/* Gives an edge from a corner inside to one that is not the end that it will have. */
static uint32_t end_on_plane(clipping *cut, const polyhedron_edge *edge, uint32_t outer)
{
    polyhedron *shape = cut->shape;

    if (cut->sides[outer] == 0)
        return outer;

    vertex_from_planes(shape->faces.items[edge->left].plane, shape->faces.items[edge->right].plane,
                       cut->plane, &shape->corners.items[shape->corners.count]);
    return shape->corners.count++;
}

static void shorten_edges(clipping *cut)
{
    polyhedron *shape = cut->shape;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < shape->edges.count; i++) {
        polyhedron_edge edge = shape->edges.items[i];
        bool from_is_inside = cut->sides[edge.from] < 0, to_is_inside = cut->sides[edge.to] < 0;

        if (from_is_inside != to_is_inside) {
            if (to_is_inside)
                edge = (polyhedron_edge){edge.to, edge.from, edge.right, edge.left};

            edge.to = end_on_plane(cut, &edge, edge.to);
            cut->gaps[edge.left].leaves = cut->gaps[edge.right].returns = edge.to;
            cut->cut_faces[cut->cut_count++] = edge.left;
        }

        shape->edges.items[kept] = edge;
        kept += from_is_inside | to_is_inside;
    }

    shape->edges.count = kept;
}

static void close_gaps(clipping *cut)
{
    polyhedron *shape = cut->shape;

    for (uint32_t i = 0; i < cut->cut_count; i++) {
        uint32_t face = cut->cut_faces[i];
        face_gap gap = cut->gaps[face];

        if (gap.leaves != gap.returns)
            shape->edges.items[shape->edges.count++] =
                (polyhedron_edge){gap.leaves, gap.returns, face, shape->faces.count};
    }
}

/* The last corners fill the places of those outside. One on the plane always has an edge to the inside. */
static void drop_outer_corners(clipping *cut, uint32_t old_count)
{
    polyhedron *shape = cut->shape;
    uint32_t count = shape->corners.count;

    for (uint32_t i = 0; i < count; i++)
        cut->numbers[i] = i;

    for (uint32_t i = old_count; i-- > 0;) {
        if (cut->sides[i] > 0) {
            shape->corners.items[i] = shape->corners.items[--count];
            cut->numbers[count] = i;
        }
    }

    /* A corner may have moved more than once, always down. */
    for (uint32_t i = count; i < shape->corners.count; i++)
        cut->numbers[i] = cut->numbers[cut->numbers[i]];

    shape->corners.count = count;

    for (uint32_t i = 0; i < shape->edges.count; i++) {
        shape->edges.items[i].from = cut->numbers[shape->edges.items[i].from];
        shape->edges.items[i].to = cut->numbers[shape->edges.items[i].to];
    }
}

static scree_status cut_through(polyhedron *shape, polyhedron_face face, arena *scratch)
{
    /* The new face has an edge with each of the others at most. */
    uint32_t corner_count = shape->corners.count, face_count = shape->faces.count;
    uint32_t most_new = face_count < shape->edges.count ? face_count : shape->edges.count;

    TRY(LIST_RESERVE(scratch, &shape->corners, most_new));
    TRY(LIST_RESERVE(scratch, &shape->edges, most_new));
    TRY(LIST_RESERVE(scratch, &shape->faces, 1));

    arena_mark mark = arena_save(scratch);
    clipping cut = {.shape = shape, .plane = face.plane};

    TRY_MEMORY(cut.sides = ARENA_ARRAY(scratch, int8_t, corner_count));
    TRY_MEMORY(cut.numbers = ARENA_ARRAY(scratch, uint32_t, corner_count + most_new));
    TRY_MEMORY(cut.gaps = ARENA_ARRAY(scratch, face_gap, face_count));
    TRY_MEMORY(cut.cut_faces = ARENA_ARRAY(scratch, uint32_t, most_new));

    for (uint32_t i = 0; i < corner_count; i++)
        cut.sides[i] =
            (int8_t)(vertex_side(&shape->corners.items[i], face.plane) * (face.is_flipped ? -1 : 1));

    shorten_edges(&cut);
    close_gaps(&cut);
    drop_outer_corners(&cut, corner_count);

    shape->faces.items[shape->faces.count++] = face;
    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_status polyhedron_clip(polyhedron *shape, polyhedron_face face, arena *scratch)
{
    uint32_t reach = vertices_reach(shape->corners.items, shape->corners.count, face.plane);

    if (reach == REACHES_BOTH)
        return cut_through(shape, face, scratch);

    if (reach == (face.is_flipped ? REACHES_BELOW : REACHES_ABOVE))
        shape->corners.count = shape->edges.count = 0;

    return SCREE_OK;
}

/* Each edge gives a triangle to each of its faces, with that face's foot of the perpendicular from the first
   corner. So no face need be walked. */
double polyhedron_volume(const polyhedron *shape)
{
    const exact_vertex *corners = shape->corners.items;
    double sum = 0;

    for (uint32_t i = 0; i < shape->edges.count; i++) {
        const polyhedron_edge *edge = &shape->edges.items[i];
        vec3 from = minus(corners[edge->from].position, corners[0].position);
        vec3 swept = cross(from, minus(corners[edge->to].position, corners[0].position));
        vec3 left = shape->faces.items[edge->left].plane->normal;
        vec3 right = shape->faces.items[edge->right].plane->normal;

        sum += dot(swept, left) * dot(from, left) / dot(left, left) -
               dot(swept, right) * dot(from, right) / dot(right, right);
    }

    return greater(sum / 6, 0);
}
