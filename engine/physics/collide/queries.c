/* Overlaps and casts. The trees give pairs of parts or triangles, each of which is a convex core. */

#include "physics/collide/collide.h"

#include "physics/collide/hull_culling.h"
#include "physics/collide/triangle_pairs.h"
#include "physics/convex/convex.h"

typedef struct shape_query {
    tree_query trees;
    wide_pose b_in_a;
    ball moving; /* of a ray or a ball that is cast */
    bool found;
    cast_hit hit;
} shape_query;

typedef struct posed_core {
    convex_core core;
    pose pose;
} posed_core;

static posed_core core_at(const shape *whole, uint32_t place)
{
    if (whole->kind == SHAPE_MESH)
        return (posed_core){{as_mesh(whole)->triangles[place].corners, NULL, 3, 0}, IDENTITY_POSE};

    convex_part part = part_at(whole, place);
    return (posed_core){core_of_shape(part.shape), part.pose};
}

static core_pair pair_in_first(const posed_core *a, const posed_core *b, const pose *b_in_a)
{
    pose a_inverse = inverse_pose(&a->pose), b_in_whole = joined_poses(b_in_a, &b->pose);
    pose relative = joined_poses(&a_inverse, &b_in_whole);

    return pair_of_cores(a->core, b->core, &relative);
}

static float test_overlap(void *user, aabb_pair places, float limit)
{
    shape_query *query = user;
    const shape *a = query->trees.a, *b = query->trees.b;

    if (a->kind == SHAPE_MESH && b->kind == SHAPE_MESH) {
        flat_triangle moved = posed_triangle(&query->b_in_a, &as_mesh(b)->triangles[places.b]);
        query->found = triangles_meet(&as_mesh(a)->triangles[places.a], &moved);
    } else {
        posed_core of_a = core_at(a, places.a), of_b = core_at(b, places.b);
        core_pair pair = pair_in_first(&of_a, &of_b, query->trees.b_in_a);

        query->found = cores_overlap(&pair);
    }

    return query->found ? -1 : limit;
}

/* No surfaces meet, so one point of each part tells. */
static bool encloses_a_part(const shape *outer, const shape *inner, const pose *inner_in_outer)
{
    const shape_tree *tree = tree_of_shape(inner);

    if (outer->kind != SHAPE_MESH || !(outer->volume > 0))
        return false;

    for (uint32_t place = 0; place < (tree ? tree->count : 1); place++) {
        posed_core part = core_at(inner, place);

        if (mesh_encloses(as_mesh(outer), posed(inner_in_outer, posed(&part.pose, part.core.points[0]))))
            return true;
    }

    return false;
}

bool shapes_overlap(const shape *a, const shape *b, const pose *b_in_a)
{
    if (shape_is_convex(a) && shape_is_convex(b))
        return convex_shapes_overlap(a, b, b_in_a);

    if (lengthf(minusf(posed(b_in_a, b->outer.center), a->outer.center)) >
        1.001F * (a->outer.radius + b->outer.radius))
        return false;

    shape_query query = {.trees = {.a = a, .b = b, .b_in_a = b_in_a}, .b_in_a = widen_pose(b_in_a)};
    pose a_in_b = inverse_pose(b_in_a);

    visit_near_places(&query.trees, test_overlap, &query);
    return query.found || encloses_a_part(a, b, b_in_a) || encloses_a_part(b, a, &a_in_b);
}

/* Keeps a hit on one of A's parts, in that part's space, if it is the first so far. Returns the new limit. */
static float keep_hit(shape_query *query, uint32_t place, const pose *frame, cast_hit hit, float limit)
{
    const shape_tree *tree = tree_of_shape(query->trees.a);

    if (query->found && hit.share >= query->hit.share)
        return limit;

    query->found = true;
    query->hit = (cast_hit){hit.share, posed(frame, hit.point), rotatedf(frame->rotation, hit.normal),
                            tree ? tree->numbers[place] : 0};
    return hit.share;
}

static bool is_hit_from_behind(const shape *whole, uint32_t place, vec3 path)
{
    return whole->kind == SHAPE_MESH && dot(flat_triangle_area(&as_mesh(whole)->triangles[place]), path) > 0;
}

static float cast_core(shape_query *query, uint32_t place, const posed_core *moving, float limit)
{
    if (is_hit_from_behind(query->trees.a, place, widen(query->trees.path)))
        return limit;

    posed_core target = core_at(query->trees.a, place);
    core_pair pair = pair_in_first(&target, moving, query->trees.b_in_a);
    cast_hit hit;

    if (!cores_cast(&pair, unrotatedf(target.pose.rotation, query->trees.path), &hit))
        return limit;

    return keep_hit(query, place, &target.pose, hit, limit);
}

static float cast_part_at_part(void *user, aabb_pair places, float limit)
{
    shape_query *query = user;
    posed_core moving = core_at(query->trees.b, places.b);

    if (is_hit_from_behind(query->trees.b, places.b,
                           wide_unrotated(&query->b_in_a, widen(negatedf(query->trees.path)))))
        return limit;

    return cast_core(query, places.a, &moving, limit);
}

static float cast_ball_at_part(void *user, uint32_t place, float limit)
{
    static const vec3f center = {0};
    shape_query *query = user;

    return cast_core(query, place, &(posed_core){{&center, NULL, 1, query->moving.radius}, IDENTITY_POSE},
                     limit);
}

static float cast_ray_at_part(void *user, uint32_t place, float limit)
{
    shape_query *query = user;
    const shape_part *part = &as_compound(query->trees.a)->parts[place];
    vec3f path = unrotatedf(part->pose.rotation, query->trees.path);
    cast_hit hit;

    if (!convex_cast_ray(part->shape, unposed(&part->pose, query->moving.center), path, &hit))
        return limit;

    return keep_hit(query, place, &part->pose, hit, limit);
}

static bool report_hit(const shape_query *query, cast_hit *hit)
{
    if (query->found)
        *hit = query->hit;

    return query->found;
}

static bool cast_ray_at_mesh(const mesh_shape *mesh, vec3f from, vec3f path, cast_hit *hit)
{
    float share;
    uint32_t place = mesh_first_crossing(mesh, from, path, false, &share);

    if (place == NO_INDEX)
        return false;

    *hit = (cast_hit){share, plus_scaledf(from, path, share),
                      narrow(unit(flat_triangle_area(&mesh->triangles[place]))), mesh->tree.numbers[place]};
    return true;
}

bool shape_cast_ray(const shape *a, vec3f from, vec3f path, cast_hit *hit)
{
    if (shape_is_convex(a))
        return convex_cast_ray(a, from, path, hit);

    if (a->kind == SHAPE_MESH)
        return cast_ray_at_mesh(as_mesh(a), from, path, hit);

    shape_query query = {.trees = {.a = a, .path = path}, .moving = {from, 0}};

    shape_tree_cast(tree_of_shape(a), query.moving, path, cast_ray_at_part, &query);
    return report_hit(&query, hit);
}

/* In metres: a cast stops short by less than this. */
#define CAST_MARGIN 2e-3F

bool shape_cast_ball(const shape *a, ball moving, vec3f path, cast_hit *hit)
{
    if (shape_is_convex(a))
        return convex_cast_ball(a, moving, path, hit);

    pose start = {moving.center, NO_ROTATION};
    shape_query query = {.trees = {.a = a, .b_in_a = &start, .path = path}, .moving = moving};

    shape_tree_cast(tree_of_shape(a), (ball){moving.center, moving.radius + CAST_MARGIN}, path,
                    cast_ball_at_part, &query);
    return report_hit(&query, hit);
}

/* A hull that moves by less than its size, and whose box could hold a crowd of the mesh's triangles. */
static bool suits_culling(const shape *mesh, const shape *hull, vec3f path)
{
    if (mesh->kind != SHAPE_MESH || hull->kind != SHAPE_HULL || lengthf(path) > hull->outer.radius)
        return false;

    float share = lesserf(hull->outer.radius / mesh->outer.radius, 1);

    return share * share * (float)as_mesh(mesh)->tree.count > CROWD_OF_TRIANGLES;
}

bool shape_cast_shape(const shape *a, const shape *b, const pose *b_in_a, vec3f path, cast_hit *hit)
{
    if (shape_is_convex(a) && shape_is_convex(b))
        return convex_cast_shape(a, b, b_in_a, path, hit);

    shape_query query = {.trees = {a, b, b_in_a, CAST_MARGIN, path}, .b_in_a = widen_pose(b_in_a)};

    if (suits_culling(a, b, path) || suits_culling(b, a, path))
        visit_triangles_near_hull(&query.trees, cast_part_at_part, &query);
    else
        visit_near_places(&query.trees, cast_part_at_part, &query);

    return report_hit(&query, hit);
}
