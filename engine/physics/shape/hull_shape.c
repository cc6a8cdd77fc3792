/* Making hulls and boxes. A hull and all of its arrays are one block. */

#include "physics/shape/hull_shape.h"

#include "core/context.h"
#include "core/error.h"
#include "physics/shape/hull_faces.h"
#include "physics/shape/making.h"

#define ALL_POINTS ((hull_limits){.most_points = MOST_HULL_POINTS})

static mass_properties mass_of_hull(const convex_hull *hull)
{
    uint32_t indices[3 * MOST_HULL_TRIANGLES];

    for (uint32_t i = 0; i < 3 * hull->triangle_count; i++)
        indices[i] = hull->triangles[i / 3].corners[i % 3];

    return mass_of_solid((vec3){0}, hull->points, indices, hull->triangle_count);
}

static void fill_point_blocks(point_block *blocks, const vec3f *points, uint32_t count)
{
    for (uint32_t i = 0; i < BLOCK_WIDTH * blocks_for(count); i++)
        set_block_item(&blocks[i / BLOCK_WIDTH], i % BLOCK_WIDTH, points[i < count ? i : 0]);
}

static void fill_plane_blocks(plane_block *blocks, const hull_face *faces, uint32_t count)
{
    for (uint32_t i = 0; i < BLOCK_WIDTH * blocks_for(count); i++) {
        const hull_face *face = &faces[i < count ? i : 0];

        set_block_item(&blocks[i / BLOCK_WIDTH].normals, i % BLOCK_WIDTH, face->normal);
        blocks[i / BLOCK_WIDTH].offsets[i % BLOCK_WIDTH] = face->offset;
    }
}

/* The arrays follow in the order in which a collision reads them. */
static hull_shape *pack_hull(heap *memory, const convex_hull *hull, const hull_faces *found)
{
    uint32_t point_count = hull->point_count, face_count = found->faces.count;
    size_t size =
        sizeof(hull_shape) + point_count * sizeof(vec3f) + blocks_for(point_count) * sizeof(point_block) +
        blocks_for(face_count) * sizeof(plane_block) + face_count * sizeof(hull_face) + found->corners.count;

    hull_shape *made = (hull_shape *)shape_allocate(memory, SHAPE_HULL, size);
    if (!made)
        return NULL;

    vec3f *points = (vec3f *)(made + 1);
    point_block *point_blocks = (point_block *)(points + point_count);
    plane_block *plane_blocks = (plane_block *)(point_blocks + blocks_for(point_count));
    hull_face *faces = (hull_face *)(plane_blocks + blocks_for(face_count));

    fill_point_blocks(point_blocks, hull->points, point_count);
    fill_plane_blocks(plane_blocks, found->faces.items, face_count);

    made->point_count = point_count;
    made->face_count = face_count;
    made->points = memcpy(points, hull->points, point_count * sizeof *points);
    made->point_blocks = point_blocks;
    made->plane_blocks = plane_blocks;
    made->faces = memcpy(faces, found->faces.items, face_count * sizeof *faces);
    made->corners = memcpy(faces + face_count, found->corners.items, found->corners.count);
    return made;
}

static double depth_beneath(const hull_face *face, vec3f point)
{
    return face->offset - dot(widen(face->normal), widen(point));
}

/* Both balls are about the centre of mass. The inner one is then at least half as wide as any that fits. */
static void measure_hull(hull_shape *hull)
{
    vec3f center = hull->base.center;
    double farthest = 0, nearest = INFINITY;

    for (uint32_t i = 0; i < hull->point_count; i++) {
        vec3 arm = minus(widen(hull->points[i]), widen(center));
        farthest = greater(dot(arm, arm), farthest);
    }

    for (uint32_t f = 0; f < hull->face_count; f++)
        nearest = lesser(depth_beneath(&hull->faces[f], center), nearest);

    hull->base.bounds = aabb_of_box(bounds_of_points(hull->points, hull->point_count));
    hull->base.outer = (ball){center, (float)(sqrt(farthest) * (1 + 0x1p-23))};
    hull->base.inner = (ball){center, (float)greater(nearest, 0)};
}

static shape *create_of_triangles(heap *memory, const convex_hull *given, arena *scratch)
{
    convex_hull hull = *given;
    mass_properties mass = mass_of_hull(&hull);
    hull_faces found;

    if (!(mass.volume > 0)) {
        if (hull_build_thick(given->points, given->point_count, ALL_POINTS, scratch, &hull) != SCREE_OK)
            return NULL;

        mass = mass_of_hull(&hull);
    }

    hull_shape *made =
        hull_find_faces(&hull, scratch, &found) == SCREE_OK ? pack_hull(memory, &hull, &found) : NULL;
    if (!made)
        return NULL;

    shape_set_mass(&made->base, &mass);
    measure_hull(made);
    return &made->base;
}

shape *hull_shape_create(heap *memory, const convex_hull *hull, arena *scratch)
{
    arena_mark start = arena_save(scratch);
    shape *made = create_of_triangles(memory, hull, scratch);

    arena_rewind(scratch, start);
    return made;
}

/* Points of a slanted plane do not stay in it when they are rounded, so this asks for more than a volume. */
static bool is_flat(const hull_shape *hull)
{
    for (uint32_t f = 0; f < hull->face_count; f++) {
        double rounding = hull_rounding_along(box_of_aabb(hull->base.bounds), widen(hull->faces[f].normal));

        if (2 * depth_beneath(&hull->faces[f], hull->base.center) < greater(rounding, LEAST_SHAPE_SIZE))
            return true;
    }

    return false;
}

static scree_status check_points(const vec3f *points, uint32_t count, scree_error *error)
{
    TRY(REQUIRE(error, points));

    if (count < 4)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a hull needs 4 points or more, and has %u", count);

    for (uint32_t i = 0; i < count; i++) {
        vec3 point = widen(points[i]);

        if (!isfinite(taxicab_norm(point)) || largest_magnitude(point) > MOST_SHAPE_SIZE)
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i,
                           "point %u of a hull is not a number, or lies beyond %g", i, MOST_SHAPE_SIZE);
    }

    return SCREE_OK;
}

static scree_status create_of_points(const vec3f *points, uint32_t count, arena *scratch, shape **made,
                                     scree_error *error)
{
    convex_hull hull;
    TRY(hull_build(points, count, ALL_POINTS, scratch, &hull));

    if (hull.point_count > 0) {
        shape *solid = hull_shape_create(scratch->memory, &hull, scratch);
        TRY_MEMORY(solid);

        if (!is_flat(as_hull(solid))) {
            *made = solid;
            return SCREE_OK;
        }

        shape_release(solid);
    }

    return FAIL(error, SCREE_INVALID_ARGUMENT, "a hull is flat: its points lie in one plane");
}

shape *shape_create_hull(scree_context *context, const vec3f *points, uint32_t count, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || check_points(points, count, error) != SCREE_OK)
        return NULL;

    arena scratch = {.memory = context->memory};
    shape *made = NULL;

    error_explain(error, create_of_points(points, count, &scratch, &made, error));
    arena_destroy(&scratch);
    return made;
}

shape *shape_create_box(scree_context *context, vec3 half_size, scree_error *error)
{
    /* Bits 0, 1 and 2 of a corner's number are set on the high sides of x, y and z. */
    static const hull_triangle sides[] = {
        {{0, 4, 6}}, {{0, 6, 2}}, {{1, 3, 7}}, {{1, 7, 5}}, {{0, 1, 5}}, {{0, 5, 4}},
        {{2, 6, 7}}, {{2, 7, 3}}, {{0, 2, 3}}, {{0, 3, 1}}, {{4, 5, 7}}, {{4, 7, 6}},
    };

    if (REQUIRE(error, context) != SCREE_OK)
        return NULL;

    for (int axis = 0; axis < 3; axis++)
        if (shape_check_size(component(half_size, axis), "a half size of a box", error) != SCREE_OK)
            return NULL;

    vec3f half = narrow(half_size), corners[8];
    for (uint32_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = (vec3f){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};

    convex_hull hull = {corners, sides, COUNT_OF(corners), COUNT_OF(sides), 0, 0};
    arena scratch = {.memory = context->memory};
    shape *made = hull_shape_create(context->memory, &hull, &scratch);

    arena_destroy(&scratch);
    error_explain(error, made ? SCREE_OK : SCREE_OUT_OF_MEMORY);
    return made;
}
