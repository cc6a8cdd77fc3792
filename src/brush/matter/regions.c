/* Two convex polyhedra share area where they have faces in one plane, and no edge of either face has the
   other face wholly outside it. */

#include "brush/matter/regions.h"

#include "core/error.h"

/* The finest power of two that is a whole number of fine steps. */
#define BOX_GRID 0x1p-10

/* As far as a corner of a brush may lie. */
#define BRUSH_REACH (SCREE_LEVEL_LIMIT + 0.5)

static double within(double value, double limit)
{
    return lesser(greater(value, -limit), limit);
}

scree_status exact_box_create(scree_box box, int64_t margin, arena *scratch, exact_box *result)
{
    TRY_MEMORY(result->sides = ARENA_ARRAY(scratch, exact_plane, 6));
    result->has_volume = true;

    for (int axis = 0; axis < 3; axis++) {
        int64_t low = to_fine_steps(within(component(box.min, axis), BEYOND_LEVEL)) - margin;
        int64_t high = to_fine_steps(within(component(box.max, axis), BEYOND_LEVEL)) + margin;

        TRY(plane_across_axis(axis, -1, low, scratch, &result->sides[2 * axis]));
        TRY(plane_across_axis(axis, 1, high, scratch, &result->sides[2 * axis + 1]));
        result->has_volume &= low < high;
    }

    return SCREE_OK;
}

scree_status box_to_polyhedron(exact_box box, arena *scratch, polyhedron *shape)
{
    const exact_plane *sides[6];

    for (int i = 0; i < 6; i++)
        sides[i] = &box.sides[i];

    *shape = (polyhedron){0};
    return box.has_volume ? polyhedron_from_box(shape, sides, scratch) : SCREE_OK;
}

scree_status clip_to_box(polyhedron *shape, exact_box box, arena *scratch)
{
    for (int i = 0; i < 6; i++)
        TRY(polyhedron_clip(shape, (polyhedron_face){&box.sides[i], false}, scratch));

    return SCREE_OK;
}

static double grid_line_above(double value)
{
    return within((ceil(value / BOX_GRID) + 1) * BOX_GRID, BRUSH_REACH);
}

scree_box box_with_room(scree_box box)
{
    return (scree_box){
        {-grid_line_above(-box.min.x), -grid_line_above(-box.min.y), -grid_line_above(-box.min.z)},
        {grid_line_above(box.max.x), grid_line_above(box.max.y), grid_line_above(box.max.z)}};
}

scree_box corner_bounds(const polyhedron *shape)
{
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < shape->corners.count; i++)
        bounds = box_with_point(bounds, shape->corners.items[i].position);

    return bounds;
}

/* A vertex's position is good to 2^-40 of its size. */
scree_box padded_bounds(scree_box corners)
{
    return box_widened(corners,
                       0x1p-36 * greater(largest_magnitude(corners.min), largest_magnitude(corners.max)));
}

box_cut cut_across_longest_side(scree_box box)
{
    vec3 size = box_size(box);
    int axis = size.y > size.x, exponent;

    if (size.z > component(size, axis))
        axis = 2;

    double length = component(size, axis);

    if (length < 16 * BOX_GRID)
        return (box_cut){0};

    (void)frexp(length, &exponent);

    double step = ldexp(1, exponent - 4);
    return (box_cut){axis, step * floor(component(box_center(box), axis) / step + 0.5), length};
}

scree_status polyhedron_pack(const polyhedron *source, arena *memory, polyhedron *packed)
{
    uint32_t corner_count = source->corners.count, edge_count = source->edges.count;
    uint32_t face_count = edge_count + 2 - corner_count; /* by Euler's formula */
    polyhedron copy = {
        .corners = {ARENA_ARRAY(memory, exact_vertex, corner_count), corner_count, corner_count},
        .edges = {ARENA_ARRAY(memory, polyhedron_edge, edge_count), edge_count, edge_count},
        .faces = {ARENA_ARRAY(memory, polyhedron_face, face_count), 0, face_count}};

    TRY_MEMORY(copy.corners.items);
    TRY_MEMORY(copy.edges.items);
    TRY_MEMORY(copy.faces.items);

    /* For each face, its new number plus one. */
    arena_mark mark = arena_save(memory);
    uint32_t *numbers = ARENA_ZEROED(memory, uint32_t, source->faces.count);
    TRY_MEMORY(numbers);

    for (uint32_t i = 0; i < edge_count; i++) {
        polyhedron_edge edge = source->edges.items[i];
        const uint32_t faces[2] = {edge.left, edge.right};

        for (int side = 0; side < 2; side++) {
            if (numbers[faces[side]] == 0) {
                copy.faces.items[copy.faces.count++] = source->faces.items[faces[side]];
                numbers[faces[side]] = copy.faces.count;
            }
        }

        copy.edges.items[i] =
            (polyhedron_edge){edge.from, edge.to, numbers[edge.left] - 1, numbers[edge.right] - 1};
    }

    memcpy(copy.corners.items, source->corners.items, corner_count * sizeof(exact_vertex));
    arena_rewind(memory, mark);
    *packed = copy;
    return SCREE_OK;
}

scree_status peel_off(polyhedron *rest, const exact_plane *plane, arena *scratch, polyhedron_list *peeled)
{
    polyhedron above;

    if (!(vertices_reach(rest->corners.items, rest->corners.count, plane) & REACHES_ABOVE))
        return SCREE_OK;

    TRY(polyhedron_copy(&above, rest, scratch));
    TRY(polyhedron_clip(&above, (polyhedron_face){plane, true}, scratch));
    TRY(polyhedron_clip(rest, (polyhedron_face){plane, false}, scratch));
    return LIST_PUSH(scratch, peeled, above);
}

/* Whether one of a face's corners lies strictly on the inner side of `wall`. */
static bool face_reaches_inside(const polyhedron *shape, uint32_t face, polyhedron_face wall)
{
    for (const polyhedron_edge *edge = shape->edges.items; edge < shape->edges.items + shape->edges.count;
         edge++) {
        if (edge->left != face && edge->right != face)
            continue;

        const exact_vertex *corner = &shape->corners.items[edge->left == face ? edge->from : edge->to];

        if (vertex_side(corner, wall.plane) == (wall.is_flipped ? 1 : -1))
            return true;
    }

    return false;
}

static bool an_edge_shuts_out(const polyhedron *own, uint32_t face, const polyhedron *other,
                              uint32_t other_face)
{
    for (const polyhedron_edge *edge = own->edges.items; edge < own->edges.items + own->edges.count; edge++)
        if ((edge->left == face || edge->right == face) &&
            !face_reaches_inside(other, other_face, own->faces.items[edge->left ^ edge->right ^ face]))
            return true;

    return false;
}

static bool faces_are_opposed(polyhedron_face a, polyhedron_face b)
{
    return fabs(a.plane->offset) == fabs(b.plane->offset) &&
           planes_coincide(a.plane, b.plane) == (a.is_flipped == b.is_flipped ? -1 : 1);
}

bool polyhedra_share_area(const polyhedron *a, const polyhedron *b)
{
    for (uint32_t i = 0; i < a->faces.count; i++)
        for (uint32_t j = 0; j < b->faces.count; j++)
            if (faces_are_opposed(a->faces.items[i], b->faces.items[j]))
                return !an_edge_shuts_out(a, i, b, j) && !an_edge_shuts_out(b, j, a, i);

    return false;
}

scree_status polyhedra_share_volume(const polyhedron *a, const polyhedron *b, arena *scratch, bool *answer)
{
    arena_mark mark = arena_save(scratch);
    polyhedron common;

    TRY(polyhedron_copy(&common, a, scratch));

    for (uint32_t i = 0; i < b->faces.count && common.corners.count > 0; i++)
        TRY(polyhedron_clip(&common, b->faces.items[i], scratch));

    *answer = common.corners.count > 0;
    arena_rewind(scratch, mark);
    return SCREE_OK;
}
