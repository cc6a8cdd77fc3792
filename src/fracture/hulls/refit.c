/* What a solid and a polytope have in common has two kinds of corner: those of the solid's triangles once
   they are clipped to the polytope, and those of the polytope that lie in the solid. */

#include "fracture/hulls/refit.h"

#include "core/error.h"

/* The sides of the polytope's box that a point lies beyond. Rays run along +X. */
enum {
    BEFORE_RAYS = 1,
    BEYOND_BOX = 2,
    BESIDE_RAYS = 4 | 8 | 16 | 32,
};

typedef struct overlap {
    const surface *skin;
    plane_list planes;
    scree_box bounds;
    vec3 *polygon, *clipped; /* each with room for a triangle that every plane has cut */
    uint32_t polygon_room;
    uint8_t *sides;     /* for each point */
    uint64_t *outsides; /* for each point, bit i % 64 for plane i; worked out when first needed */
    bool *is_judged;
    index_list in_rays_way;
} overlap;

static uint8_t sides_beyond(scree_box box, vec3 p)
{
    return (uint8_t)((p.x < box.min.x) | (p.x > box.max.x) << 1 | (p.y < box.min.y) << 2 |
                     (p.y > box.max.y) << 3 | (p.z < box.min.z) << 4 | (p.z > box.max.z) << 5);
}

/* The planes and the box give way by what rounding may have moved a triangle that lies in one of them. */
static scree_status start_overlap(overlap *state, const polytope *shape, arena *scratch)
{
    uint32_t point_count = state->skin->points.count;
    scree_box box = polytope_bounds(shape);
    double slack = 2 * float_tolerance(box);
    vec3 margin = {slack, slack, slack};

    state->bounds = (scree_box){minus(box.min, margin), plus(box.max, margin)};
    TRY(polytope_planes(shape, scratch, &state->planes));

    for (uint32_t i = 0; i < state->planes.count; i++)
        state->planes.items[i].offset += slack;

    state->polygon_room = 2 * (state->planes.count + 3);
    TRY_MEMORY(state->polygon = ARENA_ARRAY(scratch, vec3, state->polygon_room));
    TRY_MEMORY(state->clipped = ARENA_ARRAY(scratch, vec3, state->polygon_room));
    TRY_MEMORY(state->sides = ARENA_ARRAY(scratch, uint8_t, point_count));
    TRY_MEMORY(state->outsides = ARENA_ARRAY(scratch, uint64_t, point_count));
    TRY_MEMORY(state->is_judged = ARENA_ZEROED(scratch, bool, point_count));

    for (uint32_t i = 0; i < point_count; i++)
        state->sides[i] = sides_beyond(state->bounds, widen(state->skin->points.items[i]));

    return SCREE_OK;
}

/* Finds the planes that the point is above, and keeps it if there are none. */
static scree_status judge_point(overlap *state, uint32_t point, arena *scratch, point_list *points)
{
    vec3f position = state->skin->points.items[point];
    uint64_t outside = 0;

    for (uint32_t i = 0; i < state->planes.count; i++)
        outside |= (uint64_t)(height_over(state->planes.items[i], widen(position)) > 0) << i % 64;

    state->outsides[point] = outside;
    state->is_judged[point] = true;
    return outside ? SCREE_OK : LIST_PUSH(scratch, points, position);
}

/* Returns the polygon's new number of corners. */
static uint32_t clip_polygon(overlap *state, uint32_t count, scree_plane plane)
{
    vec3 *polygon = state->polygon, last = polygon[count - 1];
    double last_height = height_over(plane, last);
    uint32_t kept = 0;

    for (uint32_t i = 0; i < count && kept + 2 <= state->polygon_room; i++) {
        double height = height_over(plane, polygon[i]);

        if ((height > 0) != (last_height > 0))
            state->clipped[kept++] = mix(last, polygon[i], last_height / (last_height - height));

        if (height <= 0)
            state->clipped[kept++] = polygon[i];

        last = polygon[i];
        last_height = height;
    }

    state->polygon = state->clipped;
    state->clipped = polygon;
    return kept;
}

static scree_status add_triangle(overlap *state, const uint32_t corners[3], arena *scratch,
                                 point_list *points)
{
    uint64_t any = 0, all = UINT64_MAX;
    uint32_t count = 3;

    for (int i = 0; i < 3; i++) {
        if (!state->is_judged[corners[i]])
            TRY(judge_point(state, corners[i], scratch, points));

        any |= state->outsides[corners[i]];
        all &= state->outsides[corners[i]];
        state->polygon[i] = widen(state->skin->points.items[corners[i]]);
    }

    /* A bit that stands for several planes proves nothing by being shared. */
    if (!any || (all && state->planes.count <= 64))
        return SCREE_OK;

    for (; any && count > 0; any &= any - 1)
        for (uint32_t i = lowest_bit(any); i < state->planes.count && count > 0; i += 64)
            count = clip_polygon(state, count, state->planes.items[i]);

    for (uint32_t i = 0; i < count; i++)
        TRY(LIST_PUSH(scratch, points, narrow(state->polygon[i])));

    return SCREE_OK;
}

/* Seen along X, how an edge winds about the origin. Its reverse gives just the opposite. */
static int edge_winding(vec3 from, vec3 to)
{
    if ((from.z > 0) == (to.z > 0))
        return 0;

    double turn = from.y * to.z - from.z * to.y;
    return to.z > 0 ? turn > 0 : -(turn < 0);
}

/* Few points are asked about, so this is quicker than building an index. */
static bool is_inside(const overlap *state, vec3 point)
{
    int winding = 0;

    for (uint32_t i = 0; i < state->in_rays_way.count; i++) {
        const surface_triangle *triangle = &state->skin->triangles.items[state->in_rays_way.items[i]];
        vec3 a = minus(corner_position(state->skin, triangle, 0), point);
        vec3 b = minus(corner_position(state->skin, triangle, 1), point);
        vec3 c = minus(corner_position(state->skin, triangle, 2), point);
        int facing = edge_winding(a, b) + edge_winding(b, c) + edge_winding(c, a);

        if (facing != 0 && facing * dot(a, cross(b, c)) > 0)
            winding += facing;
    }

    return winding > 0;
}

scree_status points_of_overlap(const surface *skin, const polytope *shape, arena *scratch, point_list *points)
{
    overlap state = {.skin = skin};

    TRY(start_overlap(&state, shape, scratch));

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        const surface_triangle *triangle = &skin->triangles.items[t];
        const uint32_t corners[] = {corner_point(skin, triangle, 0), corner_point(skin, triangle, 1),
                                    corner_point(skin, triangle, 2)};
        int beyond = state.sides[corners[0]] & state.sides[corners[1]] & state.sides[corners[2]];

        if (beyond & (BEFORE_RAYS | BESIDE_RAYS))
            continue;

        TRY(LIST_PUSH(scratch, &state.in_rays_way, t));

        if (!(beyond & BEYOND_BOX))
            TRY(add_triangle(&state, corners, scratch, points));
    }

    for (uint32_t i = 0; i < shape->corners.count; i++)
        if (is_inside(&state, shape->corners.items[i]))
            TRY(LIST_PUSH(scratch, points, narrow(shape->corners.items[i])));

    return SCREE_OK;
}
