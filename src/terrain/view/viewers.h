/* What viewers want of a node. */

#ifndef TERRAIN_VIEW_VIEWERS_H
#define TERRAIN_VIEW_VIEWERS_H

#include "core/vector.h"
#include "terrain/view/octree.h"

/* In cells. */
typedef struct viewer {
    vec3 at;
    double radius, detail;
    uint32_t index; /* the user's */
} viewer;

/* Some of a terrain's viewers. */
typedef struct onlookers {
    const viewer *all;
    uint32_t count;
    uint8_t members[SCREE_MAX_VIEWERS];
} onlookers;

/* A viewer has to go a little further to undo what it has caused, so that one that hovers causes nothing. */
typedef struct appraisal {
    bool is_in_view, stays_in_view;
    bool needs_detail, keeps_detail;
    double distance; /* to the nearest viewer */
} appraisal;

onlookers all_onlookers(const viewer *viewers, uint32_t count);

/* Also lists those who matter to the node's children, unless `remaining` is NULL. */
appraisal appraise(const octree_node *node, const onlookers *watching, onlookers *remaining);

#endif
