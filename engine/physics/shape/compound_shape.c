/* A compound's bounds, balls and mass follow from those of its parts. Where parts overlap, both count. */

#include "physics/shape/compound_shape.h"

#include "core/context.h"
#include "core/error.h"
#include "physics/shape/hull_shape.h"
#include "physics/shape/making.h"
#include "physics/shape/round_shape.h"

#include <float.h>

/* A part's offset, in metres. Floats are too coarse for contacts long before. */
#define MOST_PART_OFFSET 1e9F

typedef struct point_cloud {
    const vec3f *points;
    uint32_t count;
    float radius;
} point_cloud;

static point_cloud cloud_of(const shape *convex)
{
    if (convex->kind == SHAPE_HULL)
        return (point_cloud){as_hull(convex)->points, as_hull(convex)->point_count, 0};

    return (point_cloud){as_round(convex)->ends, 2, as_round(convex)->radius};
}

float convex_reach_from(const shape *convex, vec3f point)
{
    point_cloud cloud = cloud_of(convex);
    float squared = 0;

    for (uint32_t i = 0; i < cloud.count; i++)
        squared = greaterf(squared, squared_lengthf(minusf(cloud.points[i], point)));

    return (sqrtf(squared) + cloud.radius) * (1 + 8 * FLT_EPSILON);
}

static aabb bounds_of_part(const shape_part *part)
{
    point_cloud cloud = cloud_of(part->shape);
    scree_box box = EMPTY_BOX;

    for (uint32_t i = 0; i < cloud.count; i++)
        box = box_with_point(box, widen(posed(&part->pose, cloud.points[i])));

    return aabb_of_segment(box.min, box.max, cloud.radius);
}

static void add_point_mass(double inertia[9], double volume, vec3 arm)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            inertia[3 * row + column] +=
                volume * ((row == column ? dot(arm, arm) : 0) - component(arm, row) * component(arm, column));
}

void join_mass(mass_properties *sum, const mass_properties *added)
{
    if (!(added->volume > 0))
        return;

    vec3 arm = minus(added->center, sum->center);
    double share = added->volume / (sum->volume + added->volume);

    for (int i = 0; i < 9; i++)
        sum->inertia[i] += added->inertia[i];

    add_point_mass(sum->inertia, sum->volume * share, arm);
    sum->center = plus(sum->center, scaled(arm, share));
    sum->volume += added->volume;
}

static mass_properties mass_of_part(const shape_part *part)
{
    matrix3 turn = matrix_of_rotation(part->pose.rotation);
    vec3 axes[3] = {widen(turn.x), widen(turn.y), widen(turn.z)};
    mass_properties mass = {part->shape->volume, widen(posed(&part->pose, part->shape->center)), {0}};

    for (int to = 0; to < 9; to++)
        for (int from = 0; from < 9; from++)
            mass.inertia[to] += part->shape->inertia[from] *
                                (component(axes[from / 3], to / 3) * component(axes[from % 3], to % 3));

    return mass;
}

/* The inner ball is that of a part which is thick and near the centre. */
static void set_balls(compound_shape *made)
{
    shape *whole = &made->base;
    float best = -INFINITY;

    whole->outer.center = whole->center;

    for (uint32_t place = 0; place < made->tree.count; place++) {
        const shape_part *part = &made->parts[place];
        ball inner = {posed(&part->pose, part->shape->inner.center), part->shape->inner.radius};
        float merit = 4 * inner.radius - lengthf(minusf(inner.center, whole->center));
        float reach = convex_reach_from(part->shape, unposed(&part->pose, whole->center));

        whole->outer.radius = greaterf(whole->outer.radius, reach);

        if (merit > best) {
            best = merit;
            whole->inner = inner;
        }
    }
}

static void release_parts(shape *whole)
{
    const compound_shape *compound = as_compound(whole);

    for (uint32_t place = 0; place < compound->tree.count; place++)
        shape_release(compound->parts[place].shape);
}

shape *compound_shape_create(const shape_part *parts, uint32_t count, const mass_properties *mass,
                             arena *scratch)
{
    aabb *boxes = ARENA_ARRAY(scratch, aabb, count);
    mass_properties sum = {0};
    aabb_tree built;

    if (!boxes)
        return NULL;

    for (uint32_t i = 0; i < count; i++)
        boxes[i] = bounds_of_part(&parts[i]);

    if (aabb_tree_build(boxes, count, scratch, &built) != SCREE_OK)
        return NULL;

    uint64_t size = sizeof(compound_shape) + (uint64_t)count * sizeof(shape_part) + shape_tree_size(&built);
    compound_shape *made = (compound_shape *)shape_allocate(scratch->memory, SHAPE_COMPOUND, size);

    if (!made)
        return NULL;

    for (uint32_t place = 0; place < count; place++) {
        const shape_part *part = &parts[built.items[place]];

        made->parts[place] = (shape_part){shape_retain(part->shape), part->pose};
        made->base.is_round |= part->shape->is_round;

        if (!mass) {
            mass_properties added = mass_of_part(part);
            join_mass(&sum, &added);
        }
    }

    made->tree = shape_tree_pack(&built, boxes, NULL, made->parts + count);
    made->base.bounds = made->tree.nodes[0].box;
    made->base.release_parts = release_parts;
    shape_set_mass(&made->base, mass ? mass : &sum);
    set_balls(made);
    return &made->base;
}

static scree_status check_part(const shape_part *part, uint32_t index, scree_error *error)
{
    quaternion turn = part->pose.rotation;
    float squared = squared_lengthf(vector_part(turn)) + turn.w * turn.w;

    if (!part->shape || !shape_is_convex(part->shape))
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, index, "part %u is not a sphere, a capsule or a hull",
                       index);

    if (!(lengthf(part->pose.position) <= MOST_PART_OFFSET))
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, index, "part %u is not within %g of the origin", index,
                       MOST_PART_OFFSET);

    if (!(fabsf(squared - 1) <= 0.01F))
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, index, "the rotation of part %u is not of length 1",
                       index);

    return SCREE_OK;
}

static scree_status create_compound(const shape_part *parts, uint32_t count, arena *scratch, shape **made,
                                    scree_error *error)
{
    if (count == 0 || count > MOST_COMPOUND_PARTS)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a compound has 1 to %d parts, not %u",
                    MOST_COMPOUND_PARTS, count);

    shape_part *tidy = ARENA_ARRAY(scratch, shape_part, count);
    TRY_MEMORY(tidy);

    for (uint32_t i = 0; i < count; i++) {
        TRY(check_part(&parts[i], i, error));
        tidy[i] = parts[i];
        tidy[i].pose.rotation = unit_rotation(parts[i].pose.rotation);
    }

    TRY_MEMORY(*made = compound_shape_create(tidy, count, NULL, scratch));
    return SCREE_OK;
}

shape *shape_create_compound(scree_context *context, const shape_part *parts, uint32_t count,
                             scree_error *error)
{
    if (REQUIRE(error, context) || REQUIRE(error, parts))
        return NULL;

    arena scratch = {.memory = context->memory};
    shape *made = NULL;

    error_explain(error, create_compound(parts, count, &scratch, &made, error));
    arena_destroy(&scratch);
    return made;
}
