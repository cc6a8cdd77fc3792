/* A cluster collects points until it is full, and then keeps the best few and goes on. */

#include "physics/collide/clusters.h"

#include "core/error.h"
#include "physics/convex/patch.h"

/* The cosines of 3 and 25 degrees. */
#define SAME_NORMAL 0.9986F
#define SIMILAR_NORMAL 0.9F

/* In metres. A point that is farther from touching bears no load. */
#define BEARING_HEIGHT 2e-3F

/* In metres, across the normal. */
#define SAME_PLACE 1e-3F

static contact_cluster *cluster_for(cluster_set *set, vec3f normal, float height)
{
    contact_cluster *chosen = NULL, *farthest = set->clusters;
    float likeness = SAME_NORMAL;

    for (contact_cluster *cluster = set->clusters; cluster < set->clusters + set->count; cluster++) {
        if (dotf(cluster->normal, normal) > likeness) {
            likeness = dotf(cluster->normal, normal);
            chosen = cluster;
        }

        if (cluster->deepest > farthest->deepest)
            farthest = cluster;
    }

    if (chosen)
        return chosen;

    if (set->count == MOST_CLUSTERS && farthest->deepest <= height)
        return NULL;

    chosen = set->count < MOST_CLUSTERS ? &set->clusters[set->count++] : farthest;
    chosen->normal = normal;
    chosen->deepest = height;
    chosen->count = 0;
    return chosen;
}

/* Points that are still in the air must not crowd out those that bear the load, so the best of each are
   chosen apart. Of the former it gives only those that would be among the best of all. */
static void choose_points(const contact_cluster *cluster, manifold *bearing, manifold *airborne)
{
    float level = greaterf(cluster->deepest, 0) + BEARING_HEIGHT;
    manifold_point low[CLUSTER_ROOM];
    manifold all = {.normal = cluster->normal};
    uint32_t low_count = 0;

    *bearing = *airborne = all;

    for (uint32_t i = 0; i < cluster->count; i++)
        if (cluster->points[i].separation <= level)
            low[low_count++] = cluster->points[i];

    if (low_count > 0)
        keep_best_points(low, low_count, bearing);

    if (low_count < cluster->count)
        keep_best_points(cluster->points, cluster->count, &all);

    for (uint32_t i = 0; i < all.count; i++)
        if (all.points[i].separation > level)
            airborne->points[airborne->count++] = all.points[i];
}

static void add_point(contact_cluster *cluster, manifold_point point)
{
    for (uint32_t i = 0; i < cluster->count; i++) {
        vec3f across = crossf(minusf(point.position, cluster->points[i].position), cluster->normal);

        if (squared_lengthf(across) < SAME_PLACE * SAME_PLACE) {
            if (point.separation < cluster->points[i].separation)
                cluster->points[i] = point;

            return;
        }
    }

    if (cluster->count == CLUSTER_ROOM) {
        manifold bearing, airborne;

        choose_points(cluster, &bearing, &airborne);
        memcpy(cluster->points, bearing.points, sizeof bearing.points);
        memcpy(cluster->points + bearing.count, airborne.points, sizeof airborne.points);
        cluster->count = bearing.count + airborne.count;
    }

    cluster->points[cluster->count++] = point;
}

void clusters_add(cluster_set *set, vec3f normal, const manifold_point *points, uint32_t count)
{
    float deepest = INFINITY;

    for (uint32_t i = 0; i < count; i++)
        deepest = lesserf(deepest, points[i].separation);

    contact_cluster *cluster = count > 0 ? cluster_for(set, normal, deepest) : NULL;

    if (!cluster)
        return;

    if (deepest < cluster->deepest) {
        cluster->normal = normal;
        cluster->deepest = deepest;
    }

    for (uint32_t i = 0; i < count; i++)
        add_point(cluster, points[i]);
}

void clusters_merge_airborne(cluster_set *set)
{
    for (uint32_t i = set->count; i-- > 0;) {
        contact_cluster *from = &set->clusters[i], *to = from;

        for (contact_cluster *other = set->clusters; other < set->clusters + set->count; other++)
            if (other->deepest < to->deepest && dotf(other->normal, from->normal) > SIMILAR_NORMAL)
                to = other;

        if (to == from || from->deepest <= BEARING_HEIGHT)
            continue;

        for (uint32_t k = 0; k < from->count; k++)
            add_point(to, from->points[k]);

        *from = set->clusters[--set->count];
    }
}

static float squared_spread(const manifold *patch, vec3f from)
{
    float most = 0;

    for (uint32_t i = 0; i < patch->count; i++)
        most = greaterf(most, squared_lengthf(minusf(patch->points[i].position, from)));

    return most;
}

scree_status append_manifold(manifold patch, const pose *swapped, arena *scratch, manifold_list *manifolds)
{
    if (swapped) {
        patch.normal = negatedf(rotatedf(swapped->rotation, patch.normal));

        for (uint32_t i = 0; i < patch.count; i++)
            patch.points[i].position = posed(swapped, patch.points[i].position);
    }

    return patch.count > 0 ? LIST_PUSH(scratch, manifolds, patch) : SCREE_OK;
}

scree_status clusters_finish(const cluster_set *set, const pose *swapped, arena *scratch,
                             manifold_list *manifolds)
{
    for (uint32_t i = 0; i < set->count; i++) {
        manifold bearing, airborne;

        choose_points(&set->clusters[i], &bearing, &airborne);

        while (bearing.count < MOST_MANIFOLD_POINTS && airborne.count > 0)
            bearing.points[bearing.count++] = airborne.points[--airborne.count];

        TRY(append_manifold(bearing, swapped, scratch, manifolds));

        /* What stands on one foot needs to know of the others. */
        vec3f foot = bearing.points[0].position;

        if (squared_spread(&airborne, foot) > 4 * squared_spread(&bearing, foot))
            TRY(append_manifold(airborne, swapped, scratch, manifolds));
    }

    return SCREE_OK;
}
