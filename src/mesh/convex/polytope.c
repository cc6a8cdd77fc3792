/* A polytope is an unordered list of edges, so clipping is one pass over corners and one over edges.
   Each corner is judged once, and all else follows from that: the edges of each face close up, however
   rounding has bent it. */

#include "mesh/convex/polytope.h"

#include "core/error.h"

/* The square of a face's area over that of the whole, below which rounding may have turned it. */
#define NEGLIGIBLE_FACE 1e-20

/* Where an edge passes through the plane: the rim of one face leaves there, and that of another returns. */
typedef struct crossing {
    vec3 position;
    uint32_t leaving_face;
    uint32_t earlier_return; /* of the same face; only a bent one has any */
} crossing;

typedef struct clipping {
    double *heights;
    uint32_t *new_numbers;
    uint32_t *last_returns; /* for each face */
    crossing *crossings;
    uint32_t kept_count, crossing_count;
} clipping;

static scree_status start_polytope(polytope *shape, uint32_t corner_count, uint32_t edge_count,
                                   uint32_t face_count, arena *scratch)
{
    shape->corners.count = shape->edges.count = 0;
    TRY(LIST_RESERVE(scratch, &shape->corners, corner_count));
    TRY(LIST_RESERVE(scratch, &shape->edges, edge_count));

    shape->corners.count = corner_count;
    shape->edges.count = edge_count;
    shape->face_count = face_count;
    return SCREE_OK;
}

scree_status polytope_from_hull(polytope *shape, const convex_hull *hull, arena *scratch)
{
    /* For two corners, the triangle with a side from the first to the second. */
    uint16_t *owners;
    uint32_t count = hull->point_count;

    TRY(start_polytope(shape, count, 3 * hull->triangle_count / 2, hull->triangle_count, scratch));

    arena_mark mark = arena_save(scratch);
    polytope_edge *edge = shape->edges.items;
    TRY_MEMORY(owners = ARENA_ARRAY(scratch, uint16_t, count * count));

    for (uint32_t i = 0; i < count; i++)
        shape->corners.items[i] = widen(hull->points[i]);

    for (uint32_t t = 0; t < hull->triangle_count; t++)
        for (int side = 0, before = 2; side < 3; before = side++)
            owners[hull->triangles[t].corners[before] * count + hull->triangles[t].corners[side]] =
                (uint16_t)t;

    for (uint32_t t = 0; t < hull->triangle_count; t++) {
        for (int side = 0, before = 2; side < 3; before = side++) {
            uint32_t from = hull->triangles[t].corners[before], to = hull->triangles[t].corners[side];

            if (from < to)
                *edge++ = (polytope_edge){from, to, t, owners[to * count + from]};
        }
    }

    arena_rewind(scratch, mark);
    return SCREE_OK;
}

/* Bit k of a corner's number picks its end of axis k, and face 2k + end lies there. */
scree_status polytope_from_box(polytope *shape, scree_box box, arena *scratch)
{
    TRY(start_polytope(shape, 8, 12, 6, scratch));

    for (uint32_t i = 0; i < 8; i++)
        shape->corners.items[i] = (vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                         i & 4 ? box.max.z : box.min.z};

    for (uint32_t i = 0; i < 12; i++) {
        uint32_t axis = i / 4, u = (axis + 1) % 3, v = (axis + 2) % 3, u_end = i & 1, v_end = i >> 1 & 1;
        uint32_t from = u_end << u | v_end << v, u_face = 2 * u + u_end, v_face = 2 * v + v_end;

        shape->edges.items[i] = (polytope_edge){from, from | 1U << axis, u_end == v_end ? u_face : v_face,
                                                u_end == v_end ? v_face : u_face};
    }

    return SCREE_OK;
}

scree_status polytope_copy(polytope *shape, const polytope *source, arena *scratch)
{
    TRY(start_polytope(shape, source->corners.count, source->edges.count, source->face_count, scratch));

    if (source->corners.count > 0) {
        memcpy(shape->corners.items, source->corners.items, source->corners.count * sizeof(vec3));
        memcpy(shape->edges.items, source->edges.items, source->edges.count * sizeof(polytope_edge));
    }

    return SCREE_OK;
}

/* Shortens an edge that has one end above the plane. Its new end comes after the corners that stay. */
static polytope_edge cut_edge(const polytope *shape, polytope_edge edge, clipping *clip)
{
    if (clip->heights[edge.from] > 0)
        edge = (polytope_edge){edge.to, edge.from, edge.right, edge.left};

    double below = clip->heights[edge.from], above = clip->heights[edge.to];
    vec3 position =
        mix(shape->corners.items[edge.from], shape->corners.items[edge.to], below / (below - above));
    uint32_t index = clip->crossing_count++;

    clip->crossings[index] = (crossing){position, edge.left, clip->last_returns[edge.right]};
    clip->last_returns[edge.right] = index;
    return (polytope_edge){clip->new_numbers[edge.from], clip->kept_count + index, edge.left, edge.right};
}

static void clip_edges(polytope *shape, clipping *clip)
{
    polytope_edge *edges = shape->edges.items;
    uint32_t count = 0;

    for (uint32_t i = 0; i < shape->edges.count; i++) {
        polytope_edge edge = edges[i];
        uint32_t from = clip->new_numbers[edge.from], to = clip->new_numbers[edge.to];

        if ((from == NO_INDEX) != (to == NO_INDEX)) {
            edges[count++] = cut_edge(shape, edge, clip);
        } else {
            edges[count] = (polytope_edge){from, to, edge.left, edge.right};
            count += from != NO_INDEX;
        }
    }

    shape->edges.count = count;
}

static void close_cut(polytope *shape, const clipping *clip)
{
    vec3 *corners = shape->corners.items;
    uint32_t cap = shape->face_count++, kept = 0;

    for (uint32_t i = 0; i < shape->corners.count; i++) {
        corners[kept] = corners[i];
        kept += clip->new_numbers[i] != NO_INDEX;
    }

    for (uint32_t i = 0; i < clip->crossing_count; i++) {
        uint32_t face = clip->crossings[i].leaving_face, back = clip->last_returns[face];

        clip->last_returns[face] = clip->crossings[back].earlier_return;
        corners[kept + i] = clip->crossings[i].position;
        shape->edges.items[shape->edges.count++] = (polytope_edge){kept + i, kept + back, face, cap};
    }

    shape->corners.count = kept + clip->crossing_count;
}

scree_status polytope_clip(polytope *shape, scree_plane plane, arena *scratch)
{
    uint32_t corner_count = shape->corners.count, edge_count = shape->edges.count, below_count = 0;
    clipping clip = {0};

    TRY(LIST_RESERVE(scratch, &shape->corners, edge_count));
    TRY(LIST_RESERVE(scratch, &shape->edges, edge_count));

    arena_mark mark = arena_save(scratch);
    TRY_MEMORY(clip.heights = ARENA_ARRAY(scratch, double, corner_count));
    TRY_MEMORY(clip.new_numbers = ARENA_ARRAY(scratch, uint32_t, corner_count));

    for (uint32_t i = 0; i < corner_count; i++) {
        double height = clip.heights[i] = height_over(plane, shape->corners.items[i]);
        uint32_t is_above = height > 0;

        clip.new_numbers[i] = clip.kept_count | (0 - is_above);
        clip.kept_count += 1 - is_above;
        below_count += height < 0;
    }

    if (below_count == 0) {
        shape->corners.count = shape->edges.count = 0;
    } else if (clip.kept_count < corner_count) {
        TRY_MEMORY(clip.last_returns = ARENA_ZEROED(scratch, uint32_t, shape->face_count));
        TRY_MEMORY(clip.crossings = ARENA_ARRAY(scratch, crossing, edge_count));
        clip_edges(shape, &clip);
        close_cut(shape, &clip);
    }

    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_box polytope_bounds(const polytope *shape)
{
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < shape->corners.count; i++)
        bounds = box_with_point(bounds, shape->corners.items[i]);

    return bounds;
}

/* A face's area vector, doubled, and one of its corners. */
typedef struct face_measure {
    vec3 area;
    uint32_t corner;
} face_measure;

/* Returns NULL on failure. */
static face_measure *measure_faces(const polytope *shape, arena *scratch)
{
    face_measure *faces = ARENA_ZEROED(scratch, face_measure, shape->face_count);
    const vec3 *corners = shape->corners.items;

    for (uint32_t i = 0; faces && i < shape->edges.count; i++) {
        polytope_edge edge = shape->edges.items[i];
        vec3 swept = area_vector(corners[0], corners[edge.from], corners[edge.to]);

        faces[edge.left] = (face_measure){plus(faces[edge.left].area, swept), edge.from};
        faces[edge.right] = (face_measure){minus(faces[edge.right].area, swept), edge.from};
    }

    return faces;
}

scree_status polytope_volume(const polytope *shape, arena *scratch, double *volume)
{
    arena_mark mark = arena_save(scratch);
    const face_measure *faces = measure_faces(shape, scratch);
    const vec3 *corners = shape->corners.items;
    double six_volumes = 0;
    TRY_MEMORY(faces);

    for (uint32_t i = 0; shape->corners.count > 0 && i < shape->face_count; i++)
        six_volumes += dot(faces[i].area, minus(corners[faces[i].corner], corners[0]));

    *volume = six_volumes / 6;
    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_status polytope_points(const polytope *shape, arena *scratch, point_list *points)
{
    TRY(LIST_RESERVE(scratch, points, shape->corners.count));

    for (uint32_t i = 0; i < shape->corners.count; i++)
        points->items[points->count++] = narrow(shape->corners.items[i]);

    return SCREE_OK;
}

scree_status polytope_planes(const polytope *shape, arena *scratch, plane_list *planes)
{
    const face_measure *faces = measure_faces(shape, scratch);
    double whole = 0;
    TRY_MEMORY(faces);

    for (uint32_t i = 0; i < shape->face_count; i++)
        whole += dot(faces[i].area, faces[i].area);

    for (uint32_t i = 0; i < shape->face_count; i++) {
        if (dot(faces[i].area, faces[i].area) > NEGLIGIBLE_FACE * whole) {
            vec3 normal = unit(faces[i].area);
            double offset = dot(normal, shape->corners.items[faces[i].corner]);

            TRY(LIST_PUSH(scratch, planes, (scree_plane){normal, offset}));
        }
    }

    return SCREE_OK;
}

scree_status hull_planes(const convex_hull *hull, arena *scratch, plane_list *planes)
{
    polytope shape = {0};

    TRY(polytope_from_hull(&shape, hull, scratch));
    return polytope_planes(&shape, scratch, planes);
}
