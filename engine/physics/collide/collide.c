/* Choosing the test for a pair of shapes. Whichever of the two is more like ground is taken as A. */

#include "physics/collide/collide.h"

#include "core/error.h"
#include "core/sort.h"
#include "physics/collide/covers.h"
#include "physics/collide/flakes.h"
#include "physics/collide/hull_culling.h"
#include "physics/collide/seams.h"
#include "physics/collide/tree_pairs.h"
#include "physics/convex/convex.h"

static bool has_lower_b(const aabb_pair *first, const aabb_pair *second)
{
    return first->b < second->b;
}

DEFINE_SORT(sort_by_b, aabb_pair, has_lower_b)

static void add_manifold(const shape_pair *pair, manifold patch, const pose *frame, cluster_set *found)
{
    if (is_flake(pair->b))
        add_flake_corners(pair, &patch, frame, found);

    for (uint32_t i = 0; i < patch.count; i++)
        patch.points[i].position = posed(frame, patch.points[i].position);

    clusters_add(found, rotatedf(frame->rotation, patch.normal), patch.points, patch.count);
}

/* As collide_convex, for an A that may be a piece of the ground. */
static bool collide_convex_pair(const shape_pair *pair, separation_cache *cache, manifold *patch)
{
    if (!collide_convex(pair->a, pair->b, &pair->b_in_a, pair->margin, cache, patch))
        return false;

    if (!pair->a_is_ground || pair->a->kind != SHAPE_HULL)
        return true;

    posed_convex body = pose_convex(pair->b, &pair->b_in_a);
    cluster_set skimming;

    skimming.count = 0;

    if (!skim_hull(as_hull(pair->a), &body, patch->normal, pair->margin, &skimming))
        return true;

    if (skimming.count == 0)
        return false;

    patch->normal = skimming.clusters[0].normal;
    keep_best_points(skimming.clusters[0].points, skimming.clusters[0].count, patch);
    return true;
}

/* Returns how far apart the two parts are at least. */
static float collide_parts(const shape_pair *pair, aabb_pair places, cluster_set *found)
{
    convex_part a = part_at(pair->a, places.a), b = part_at(pair->b, places.b);
    pose a_inverse = inverse_pose(&a.pose), b_in_whole = joined_poses(&pair->b_in_a, &b.pose);
    shape_pair parts = {a.shape,      b.shape,           joined_poses(&a_inverse, &b_in_whole),
                        pair->margin, pair->a_is_ground, false};
    separation_cache cache = {0};
    manifold patch;

    if (collide_convex_pair(&parts, &cache, &patch))
        add_manifold(&parts, patch, &a.pose, found);

    return cache.gap;
}

static void collide_with_flush_parts(const shape_pair *pair, const aabb_pair *places, uint32_t count,
                                     const posed_convex *body, cluster_set *found)
{
    const compound_shape *ground = as_compound(pair->a);
    cover_set covers;

    find_covers(ground, places, count, body, &covers);

    for (uint32_t i = 0; i < count; i++)
        if (!lift_covered_part(&covers, &ground->parts[places[i].a], body, pair->margin, found))
            collide_parts(pair, places[i], found);
}

static scree_status collide_ground_with_parts(const shape_pair *pair, place_pair_list *near, arena *scratch,
                                              cluster_set *found)
{
    TRY(sort_by_b(near->items, near->count, scratch));

    for (uint32_t first = 0, end = 0; first < near->count; first = end) {
        convex_part part = part_at(pair->b, near->items[first].b);
        pose frame = joined_poses(&pair->b_in_a, &part.pose);
        posed_convex body = pose_convex(part.shape, &frame);

        while (end < near->count && near->items[end].b == near->items[first].b)
            end++;

        if (pair->a->kind == SHAPE_MESH)
            collide_with_triangles(as_mesh(pair->a), near->items + first, end - first, &body, pair->margin,
                                   found);
        else
            collide_with_flush_parts(pair, near->items + first, end - first, &body, found);
    }

    return SCREE_OK;
}

static scree_status list_parts_in_reach(const tree_query *query, arena *scratch, place_pair_list *near,
                                        float *gap)
{
    bool can_cull = query->a->kind == SHAPE_MESH && query->b->kind == SHAPE_HULL;
    uint32_t most = can_cull ? CROWD_OF_TRIANGLES : UINT32_MAX;

    TRY(list_near_places(query, most, scratch, near, gap));
    return near->count < most
               ? SCREE_OK
               : list_places_with(visit_triangles_near_hull, query, UINT32_MAX, scratch, near, gap);
}

/* At least one of the two has a tree, and B is no mesh. */
static scree_status collide_trees(const shape_pair *pair, const pose *swapped, float *gap, arena *scratch,
                                  manifold_list *manifolds)
{
    bool has_flush_parts = pair->a->kind == SHAPE_COMPOUND && pair->a_is_ground;
    float reach = has_flush_parts ? COVER_REACH * pair->margin : pair->margin;
    tree_query query = {.a = pair->a, .b = pair->b, .b_in_a = &pair->b_in_a, .margin = reach};
    arena_mark mark = arena_save(scratch);
    place_pair_list near = {0};
    cluster_set found;

    found.count = 0;
    TRY(list_parts_in_reach(&query, scratch, &near, gap));

    if (near.count == 0)
        return SCREE_OK;

    if (pair->a->kind == SHAPE_MESH || has_flush_parts) {
        *gap = 0;
        TRY(collide_ground_with_parts(pair, &near, scratch, &found));
    } else {
        for (uint32_t i = 0; i < near.count; i++)
            *gap = lesserf(*gap, collide_parts(pair, near.items[i], &found));
    }

    arena_rewind(scratch, mark);
    return clusters_finish(&found, swapped, scratch, manifolds);
}

static scree_status collide_in_order(const shape_pair *pair, const pose *swapped, separation_cache *cache,
                                     arena *scratch, manifold_list *manifolds)
{
    manifold patch;

    if (!shape_is_convex(pair->a) || !shape_is_convex(pair->b)) {
        *cache = (separation_cache){0};
        return collide_trees(pair, swapped, &cache->gap, scratch, manifolds);
    }

    if (!collide_convex_pair(pair, cache, &patch))
        return SCREE_OK;

    if (!is_flake(pair->b))
        return append_manifold(patch, swapped, scratch, manifolds);

    cluster_set found;

    found.count = 0;
    add_manifold(pair, patch, &IDENTITY_POSE, &found);
    return clusters_finish(&found, swapped, scratch, manifolds);
}

static int groundness(const shape *any, bool is_ground)
{
    return any->kind == SHAPE_MESH ? 2 : is_ground;
}

scree_status collide_shapes(const shape_pair *pair, separation_cache *cache, arena *scratch,
                            manifold_list *manifolds)
{
    if (pair->a->kind == SHAPE_MESH && pair->b->kind == SHAPE_MESH) {
        manifold_list own;

        *cache = (separation_cache){0};
        TRY(collide_mesh_pairs(pair, 1, NULL, SCREE_SIMD_SCALAR, scratch, &own));

        for (uint32_t i = 0; i < own.count; i++)
            TRY(LIST_PUSH(scratch, manifolds, own.items[i]));

        return SCREE_OK;
    }

    if (groundness(pair->a, pair->a_is_ground) >= groundness(pair->b, pair->b_is_ground))
        return collide_in_order(pair, NULL, cache, scratch, manifolds);

    shape_pair other_way = {pair->b,      pair->a,           inverse_pose(&pair->b_in_a),
                            pair->margin, pair->b_is_ground, pair->a_is_ground};

    return collide_in_order(&other_way, &pair->b_in_a, cache, scratch, manifolds);
}
