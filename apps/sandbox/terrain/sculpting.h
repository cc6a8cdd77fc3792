/* The brush that digs, builds, paints and smooths a terrain. */

#ifndef SANDBOX_TERRAIN_SCULPTING_H
#define SANDBOX_TERRAIN_SCULPTING_H

#include "sandbox/terrain/tract.h"

/* In the order of their keys, from 1. */
typedef enum sculpting_tool {
    SCULPT_DIG,
    SCULPT_BUILD,
    SCULPT_PAINT,
    SCULPT_SMOOTH,
    SCULPT_TOOL_COUNT,
} sculpting_tool;

typedef struct sculptor {
    sculpting_tool tool;
    double radius; /* in cells */
    uint32_t material;

    bool is_aimed; /* at the next two */
    vec3 at, normal;

    bool is_stroking;
    vec3 last_dab;
    double depth;        /* of the stroke's start, in front of the camera */
    double seconds_left; /* until the next dab */
} sculptor;

/* With a brush that suits the terrain's size. */
sculptor sculptor_for(const terrain_source *source);

/* Follows the keys and the mouse, and queues what they edit. */
scree_status sculptor_update(sculptor *hand, tract *land, const view_camera *camera, const scene_frame *frame,
                             scree_error *error);

void sculptor_describe(const sculptor *hand, const tract *land, char *text, size_t size);
void draw_sculptor(renderer *painter, const sculptor *hand, const tract *land);

#endif
