/* A cluster collects points until it is full, and then keeps the best few and goes on. */

#include "physics/collide/clusters.h"

#include "core/error.h"
#include "physics/convex/patch.h"

/* The cosines of 3 and 25 degrees. */
#define SAME_NORMAL 0.9986F
#define SIMILAR_NORMAL 0.9F

/* In metres from touching. A point within the first bears load. Beyond the second its normal matters little.
 */
#define BEARING_HEIGHT 3e-4F
#define AIRBORNE_HEIGHT 2e-3F

/* A point that is less urgent than the first is of no use. One beyond the second is worth another manifold.
 */
#define LEAST_URGENCY 0.01F
#define GREAT_URGENCY 10

/* In metres, across the normal. */
#define SAME_PLACE 1e-3F

enum {
    SPARE_POINTS = 4
};

typedef struct spare_point {
    const manifold_point *point;
    float urgency;
} spare_point;

typedef struct chosen_points {
    manifold bearing;
    uint32_t spare_count;
    spare_point spares[SPARE_POINTS];
} chosen_points;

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
    chosen->deepest = INFINITY;
    chosen->count = 0;
    return chosen;
}

/* Tipping the bearing points over in a direction, how soon a point would land: its overhang for its height.
 */
static float urgency_of(const manifold_point *point, const manifold *bearing, vec3f direction, float base)
{
    float overhang = INFINITY;

    for (uint32_t i = 0; i < bearing->count; i++)
        overhang = lesserf(overhang, dotf(minusf(point->position, bearing->points[i].position), direction));

    return overhang / (point->separation - base);
}

/* Over each side of a polygon, which is counter-clockwise; otherwise along and across. */
static vec3f tipping_direction(const manifold *bearing, uint32_t way)
{
    const manifold_point *points = bearing->points;
    uint32_t count = bearing->count;
    vec3 across, along;

    if (count < 2) {
        plane_frame(widen(bearing->normal), &across, &along);
        return narrow(scaled(way % 2 ? across : along, way < 2 ? 1 : -1));
    }

    vec3f side = minusf(points[(way + 1) % count].position, points[way % count].position);
    vec3f outward = unitf(crossf(side, bearing->normal));

    return way < count ? outward : crossf(outward, bearing->normal);
}

static void add_spare(chosen_points *chosen, spare_point spare)
{
    for (uint32_t i = 0; i < chosen->spare_count; i++) {
        if (chosen->spares[i].point == spare.point) {
            chosen->spares[i].urgency = greaterf(chosen->spares[i].urgency, spare.urgency);
            return;
        }
    }

    chosen->spares[chosen->spare_count++] = spare;
}

/* Points that are still in the air must not crowd out those that bear the load. They are spares: the first to
   land in each of four directions. */
static chosen_points choose_points(const contact_cluster *cluster)
{
    float base = greaterf(cluster->deepest, 0), level = base + BEARING_HEIGHT;
    chosen_points chosen = {.bearing = {.normal = cluster->normal}};
    manifold_point low[CLUSTER_ROOM];
    uint32_t low_count = 0;

    for (uint32_t i = 0; i < cluster->count; i++)
        if (cluster->points[i].separation <= level)
            low[low_count++] = cluster->points[i];

    keep_best_points(low, low_count, &chosen.bearing);

    if (low_count == cluster->count)
        return chosen;

    for (uint32_t way = 0; way < SPARE_POINTS; way++) {
        vec3f direction = tipping_direction(&chosen.bearing, way);
        spare_point best = {NULL, LEAST_URGENCY};

        for (const manifold_point *point = cluster->points; point < cluster->points + cluster->count;
             point++) {
            float urgency =
                point->separation > level ? urgency_of(point, &chosen.bearing, direction, base) : 0;

            if (urgency > best.urgency)
                best = (spare_point){point, urgency};
        }

        if (best.point)
            add_spare(&chosen, best);
    }

    return chosen;
}

static void thin_out(contact_cluster *cluster)
{
    contact_cluster full = *cluster;
    chosen_points chosen = choose_points(&full);

    memcpy(cluster->points, chosen.bearing.points, sizeof chosen.bearing.points);
    cluster->count = chosen.bearing.count;

    for (uint32_t i = 0; i < chosen.spare_count; i++)
        cluster->points[cluster->count++] = *chosen.spares[i].point;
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

    if (cluster->count == CLUSTER_ROOM)
        thin_out(cluster);

    cluster->deepest = lesserf(cluster->deepest, point.separation);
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

    if (deepest < cluster->deepest)
        cluster->normal = normal;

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

        if (to == from || from->deepest <= AIRBORNE_HEIGHT)
            continue;

        for (uint32_t k = 0; k < from->count; k++)
            add_point(to, from->points[k]);

        *from = set->clusters[--set->count];
    }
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

static spare_point take_most_urgent(chosen_points *chosen)
{
    spare_point *most = chosen->spares;

    for (spare_point *spare = chosen->spares; spare < chosen->spares + chosen->spare_count; spare++)
        if (spare->urgency > most->urgency)
            most = spare;

    spare_point taken = *most;

    *most = chosen->spares[--chosen->spare_count];
    return taken;
}

scree_status clusters_finish(const cluster_set *set, const pose *swapped, arena *scratch,
                             manifold_list *manifolds)
{
    for (uint32_t i = 0; i < set->count; i++) {
        chosen_points chosen = choose_points(&set->clusters[i]);
        manifold first = chosen.bearing, second = {.normal = first.normal};

        while (chosen.spare_count > 0) {
            spare_point spare = take_most_urgent(&chosen);

            if (first.count < MOST_MANIFOLD_POINTS)
                first.points[first.count++] = *spare.point;
            else if (spare.urgency > GREAT_URGENCY)
                second.points[second.count++] = *spare.point;
        }

        TRY(append_manifold(first, swapped, scratch, manifolds));
        TRY(append_manifold(second, swapped, scratch, manifolds));
    }

    return SCREE_OK;
}
