/* libscree gives pieces and chunks in the space of the solid or the world that they came from.
   A frame says where that space lies in a simulation, and how it moves. */

#ifndef PHYSICS_ADAPTER_PIECE_FRAME_H
#define PHYSICS_ADAPTER_PIECE_FRAME_H

#include "physics/simulation/simulation.h"

/* Zeroed is the simulation's own space, at rest. */
typedef struct piece_frame {
    vec3 origin;   /* any point of the space */
    placement at;  /* where that point lies, and how the space is turned: by a rotation, or zero for none */
    vec3 velocity; /* of that point */
    vec3 spin;
    double depth; /* for a map: how thick its polygons are, half on each side of z = 0. Otherwise 0 */
} piece_frame;

scree_status check_piece_frame(const piece_frame *frame, scree_error *error);

static inline bool frame_is_at_rest(const piece_frame *frame)
{
    return taxicab_norm(frame->velocity) == 0 && taxicab_norm(frame->spin) == 0;
}

/* The frame that a body carries along. `origin` is that of the mesh or collider from which its shape was
   made. */
static inline piece_frame frame_of_body(const body_info *body, vec3 origin)
{
    const body_state *state = &body->state;
    return (piece_frame){origin, state->at, velocity_at(body, state->at.position), state->spin, 0};
}

/* In doubles, so that the chunks of a wide world still meet. */
static inline vec3 rotated(quaternion q, vec3 v)
{
    vec3 axis = widen(vector_part(q));
    vec3 twice = scaled(cross(axis, v), 2);

    return plus(plus(v, scaled(twice, q.w)), cross(axis, twice));
}

static inline vec3 point_out_of_frame(const piece_frame *frame, vec3 point)
{
    return plus(frame->at.position, rotated(frame->at.rotation, minus(point, frame->origin)));
}

static inline vec3 direction_into_frame(const piece_frame *frame, vec3 direction)
{
    return rotated(inverse_rotation(frame->at.rotation), direction);
}

static inline vec3 point_into_frame(const piece_frame *frame, vec3 point)
{
    return plus(frame->origin, direction_into_frame(frame, minus(point, frame->at.position)));
}

/* For a body whose shape is measured from `origin`, and which moves as if it were still part of the frame. */
static inline body_state state_in_frame(const piece_frame *frame, vec3 origin, const shape *carried)
{
    vec3 arm = rotated(frame->at.rotation, plus(minus(origin, frame->origin), widen(carried->center)));

    return (body_state){.at = {point_out_of_frame(frame, origin), frame->at.rotation},
                        .velocity = plus(frame->velocity, cross(frame->spin, arm)),
                        .spin = frame->spin};
}

#endif
