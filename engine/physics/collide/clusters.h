/* Gathering the contacts of many parts or triangles into few manifolds, by their normals. */

#ifndef PHYSICS_COLLIDE_CLUSTERS_H
#define PHYSICS_COLLIDE_CLUSTERS_H

#include "physics/collide/collide.h"

enum {
    MOST_CLUSTERS = 32,
    CLUSTER_ROOM = 32,
};

typedef struct contact_cluster {
    vec3f normal; /* that of its deepest point */
    float deepest;
    uint32_t count;
    manifold_point points[CLUSTER_ROOM];
} contact_cluster;

/* Start one by setting `count` to 0. */
typedef struct cluster_set {
    uint32_t count;
    contact_cluster clusters[MOST_CLUSTERS];
} cluster_set;

/* When the set is full, the cluster that is farthest from touching gives way. */
void clusters_add(cluster_set *set, vec3f normal, const manifold_point *points, uint32_t count);

/* Joins each cluster that does not touch yet to a deeper one with roughly its normal. */
void clusters_merge_airborne(cluster_set *set);

/* Appends a manifold for each cluster, or seldom two. If the shapes were swapped to find them, `swapped` is
   the pose of the true B, in whose space they lie. Otherwise it is NULL. */
scree_status clusters_finish(const cluster_set *set, const pose *swapped, arena *scratch,
                             manifold_list *manifolds);

/* The same for one manifold. */
scree_status append_manifold(manifold patch, const pose *swapped, arena *scratch, manifold_list *manifolds);

#endif
