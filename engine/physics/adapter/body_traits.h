/* What the adapters' users may choose about the bodies that are made for them. */

#ifndef PHYSICS_ADAPTER_BODY_TRAITS_H
#define PHYSICS_ADAPTER_BODY_TRAITS_H

#include "physics/simulation/simulation.h"

/* As in body_desc. Zeroed is its defaults. */
typedef struct body_traits {
    body_surface surface; /* only if `has_surface` */
    bool has_surface;
    double drag, spin_drag;
    collision_filter filter;
    uint64_t tag;
} body_traits;

/* It points into `traits`. */
static inline body_desc desc_with_traits(const body_traits *traits, body_kind kind, shape *solid,
                                         body_state state)
{
    return (body_desc){.kind = kind,
                       .shape = solid,
                       .state = state,
                       .surface = traits->has_surface ? &traits->surface : NULL,
                       .drag = traits->drag,
                       .spin_drag = traits->spin_drag,
                       .filter = traits->filter,
                       .tag = traits->tag};
}

#endif
