/* A shape is what its planes leave of a box that is larger than any level. */

#include "brush/shape/convex.h"

#include "core/error.h"

#define OUTER_LIMIT (2.0 * SCREE_LEVEL_LIMIT)

/* A shape while it is clipped. Its faces point into `planes` or `outer`. */
typedef struct draft {
    const exact_plane *planes;
    uint32_t count;
    exact_plane outer[6];
    polyhedron body;
    uint32_t *numbers; /* for each face of the body, that of its plane; NO_INDEX for an outer one */
} draft;

/* Which side of a box the plane could be, or -1. */
static int box_side_of(const exact_plane *plane)
{
    vec3 n = plane->normal;

    if ((n.x != 0) + (n.y != 0) + (n.z != 0) != 1)
        return -1;

    return 2 * ((n.y != 0) + 2 * (n.z != 0)) + (n.x + n.y + n.z > 0);
}

/* Along its normal. */
static double axial_distance(const exact_plane *plane)
{
    return plane->offset / taxicab_norm(plane->normal);
}

/* Planes across the axes save a cut each by standing in for the outer box's sides, if they clearly leave
 * room.
 */
static scree_status start_with_box(draft *shape, arena *scratch)
{
    const exact_plane *sides[6];

    for (int i = 0; i < 6; i++) {
        shape->outer[i] = dyadic_plane(i / 2, i % 2 ? 1 : -1, i % 2 ? OUTER_LIMIT : -OUTER_LIMIT);
        shape->numbers[i] = NO_INDEX;
        sides[i] = &shape->outer[i];
    }

    for (uint32_t i = 0; i < shape->count; i++) {
        const exact_plane *plane = &shape->planes[i];
        int side = box_side_of(plane);

        if (side >= 0 && shape->numbers[side] == NO_INDEX && axial_distance(plane) < OUTER_LIMIT &&
            axial_distance(plane) + axial_distance(sides[side ^ 1]) > 0x1p-20) {
            shape->numbers[side] = i;
            sides[side] = plane;
        }
    }

    return polyhedron_from_box(&shape->body, sides, scratch);
}

static bool is_box_side(const draft *shape, uint32_t plane)
{
    int side = box_side_of(&shape->planes[plane]);
    return side >= 0 && shape->numbers[side] == plane;
}

static scree_status clip_draft(draft *shape, arena *scratch)
{
    TRY_MEMORY(shape->numbers = ARENA_ARRAY(scratch, uint32_t, 6 + (uint64_t)shape->count + 1));
    TRY(start_with_box(shape, scratch));

    for (uint32_t i = 0; i < shape->count; i++) {
        shape->numbers[shape->body.faces.count] = i;

        if (!is_box_side(shape, i))
            TRY(polyhedron_clip(&shape->body, (polyhedron_face){&shape->planes[i], false}, scratch));
    }

    return SCREE_OK;
}

static scree_status check_draft(const draft *shape, scree_error *error)
{
    const polyhedron *body = &shape->body;

    if (body->corners.count == 0)
        return FAIL(error, SCREE_BAD_DATA, "the brush is empty or flat: its planes leave no room");

    for (uint32_t i = 0; i < body->edges.count; i++)
        if (shape->numbers[body->edges.items[i].left] == NO_INDEX ||
            shape->numbers[body->edges.items[i].right] == NO_INDEX)
            return FAIL(error, SCREE_BAD_DATA,
                        "the brush is unbounded: its planes do not close it within the level's limit");

    for (uint32_t i = 0; i < body->corners.count; i++)
        if (largest_magnitude(body->corners.items[i].position) > SCREE_LEVEL_LIMIT + 0.5)
            return FAIL(error, SCREE_OUT_OF_RANGE, "the brush reaches further than %d from the origin",
                        SCREE_LEVEL_LIMIT);

    return SCREE_OK;
}

static convex *allocate_convex(heap *memory, const draft *source)
{
    uint32_t face_count = source->count, corner_count = source->body.corners.count;
    uint64_t limb_count = 0, step_count = 2 * (uint64_t)source->body.edges.count;

    for (uint32_t i = 0; i < face_count; i++)
        limb_count += 4 * (uint64_t)source->planes[i].limb_count;

    convex *shape = heap_allocate(memory, 1,
                                  sizeof(convex) + corner_count * sizeof(exact_vertex) +
                                      limb_count * sizeof(uint64_t) + step_count * sizeof(loop_step) +
                                      face_count * (sizeof(exact_plane) + sizeof(scree_face_style)) +
                                      (face_count + 1) * sizeof(uint16_t));
    if (!shape)
        return NULL;

    *shape = (convex){.face_count = face_count, .corner_count = corner_count};
    shared_store(&shape->references, 1);

    shape->planes = (exact_plane *)(shape + 1);
    shape->corners = (exact_vertex *)(shape->planes + face_count);
    shape->styles = (scree_face_style *)((uint64_t *)(shape->corners + corner_count) + limb_count);
    shape->steps = (loop_step *)(shape->styles + face_count);
    shape->loop_starts = (uint16_t *)(shape->steps + step_count);
    return shape;
}

/* The limbs go after the corners. */
static void copy_planes(convex *shape, const exact_plane *planes)
{
    uint64_t *limbs = (uint64_t *)(shape->corners + shape->corner_count);

    for (uint32_t i = 0; i < shape->face_count; i++) {
        shape->planes[i] = planes[i];

        if (planes[i].limbs) {
            memcpy(limbs, planes[i].limbs, 4 * sizeof(uint64_t) * planes[i].limb_count);
            shape->planes[i].limbs = limbs;
            limbs += 4 * (size_t)planes[i].limb_count;
        }
    }
}

/* None was made with an outer plane, or it would lie beyond the limit. */
static void copy_corners(convex *shape, const draft *source)
{
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        exact_vertex *corner = &shape->corners[i];

        *corner = source->body.corners.items[i];

        for (int k = 0; k < 3; k++)
            corner->planes[k] = shape->planes + (corner->planes[k] - source->planes);
    }
}

/* Deals each edge to its two faces, and then puts each face's in order. */
static scree_status link_loops(convex *shape, const draft *source, arena *scratch)
{
    uint32_t edge_count = source->body.edges.count;
    uint16_t *ends = ARENA_ARRAY(scratch, uint16_t, 2 * (uint64_t)edge_count), *starts = shape->loop_starts;
    TRY_MEMORY(ends);

    memset(starts, 0, (shape->face_count + 1) * sizeof(uint16_t));

    for (uint32_t i = 0; i < edge_count; i++) {
        starts[source->numbers[source->body.edges.items[i].left]]++;
        starts[source->numbers[source->body.edges.items[i].right]]++;
    }

    for (uint32_t face = 1; face <= shape->face_count; face++)
        starts[face] = (uint16_t)(starts[face] + starts[face - 1]);

    for (uint32_t i = 0; i < edge_count; i++) {
        polyhedron_edge edge = source->body.edges.items[i];
        uint32_t left = source->numbers[edge.left], right = source->numbers[edge.right];

        shape->steps[--starts[left]] = (loop_step){(uint16_t)edge.from, (uint16_t)right};
        ends[starts[left]] = (uint16_t)edge.to;
        shape->steps[--starts[right]] = (loop_step){(uint16_t)edge.to, (uint16_t)left};
        ends[starts[right]] = (uint16_t)edge.from;
    }

    for (uint32_t face = 0; face < shape->face_count; face++) {
        for (uint32_t place = starts[face] + 1U; place < starts[face + 1]; place++) {
            uint32_t next = place;

            while (shape->steps[next].corner != ends[place - 1])
                next++;

            loop_step step = shape->steps[next];
            uint16_t end = ends[next];

            shape->steps[next] = shape->steps[place];
            ends[next] = ends[place];
            shape->steps[place] = step;
            ends[place] = end;
        }
    }

    return SCREE_OK;
}

static void find_bounds(convex *shape)
{
    aabb rounded = aabb_of_box(convex_rounded_bounds(shape));
    bool is_exact = true;

    for (uint32_t i = 0; i < shape->corner_count; i++)
        is_exact &= vertex_fits_floats(&shape->corners[i]);

    shape->bounds = bounds_before_rounding(rounded);
    shape->tight_bounds = is_exact ? rounded : shape->bounds;
}

scree_status convex_create(heap *memory, const exact_plane *planes, const scree_face_style *styles,
                           uint32_t count, arena *scratch, convex **shape, scree_error *error)
{
    draft source = {.planes = planes, .count = count};

    TRY(check_face_count(count, error));
    TRY(clip_draft(&source, scratch));
    TRY(check_draft(&source, error));

    convex *made = allocate_convex(memory, &source);

    if (!made || link_loops(made, &source, scratch) != SCREE_OK) {
        heap_free(made);
        return SCREE_OUT_OF_MEMORY;
    }

    copy_planes(made, planes);
    copy_corners(made, &source);
    memcpy(made->styles, styles, count * sizeof(scree_face_style));
    find_bounds(made);
    *shape = made;
    return SCREE_OK;
}

void convex_release(convex *shape)
{
    if (shape && shared_drop(&shape->references))
        heap_free(shape);
}

scree_status convex_to_polyhedron(const convex *shape, arena *scratch, polyhedron *copy)
{
    *copy = (polyhedron){0};
    TRY(LIST_RESERVE(scratch, &copy->corners, shape->corner_count));
    TRY(LIST_RESERVE(scratch, &copy->edges, shape->loop_starts[shape->face_count] / 2U));
    TRY(LIST_RESERVE(scratch, &copy->faces, shape->face_count));

    copy->corners.count = shape->corner_count;
    memcpy(copy->corners.items, shape->corners, shape->corner_count * sizeof(exact_vertex));

    for (uint32_t face = 0; face < shape->face_count; face++) {
        const loop_step *steps = shape->steps + shape->loop_starts[face];
        uint32_t size = loop_size(shape, face);

        copy->faces.items[copy->faces.count++] = (polyhedron_face){&shape->planes[face], false};

        for (uint32_t i = 0; i < size; i++)
            if (face < steps[i].neighbor)
                copy->edges.items[copy->edges.count++] = (polyhedron_edge){
                    steps[i].corner, steps[i + 1 < size ? i + 1 : 0].corner, face, steps[i].neighbor};
    }

    return SCREE_OK;
}

scree_box convex_rounded_bounds(const convex *shape)
{
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < shape->corner_count; i++)
        bounds = box_with_point(bounds, widen(vertex_rounded(&shape->corners[i])));

    return bounds;
}

/* Seen from outside, walls have U to the right and V up. Floors have V along -Z, and ceilings along +Z. */
scree_face_style style_with_mapping(scree_face_style style, vec3 normal, double uv_scale)
{
    if (has_mapping(&style))
        return style;

    float scale = (float)uv_scale;

    if (fabs(normal.y) >= greater(fabs(normal.x), fabs(normal.z))) {
        style.u[0] = scale;
        style.v[2] = normal.y > 0 ? -scale : scale;
    } else if (fabs(normal.x) >= fabs(normal.z)) {
        style.u[2] = normal.x > 0 ? -scale : scale;
        style.v[1] = scale;
    } else {
        style.u[0] = normal.z > 0 ? scale : -scale;
        style.v[1] = scale;
    }

    return style;
}
