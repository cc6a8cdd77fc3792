/* Sweeps. The things are few and lie in one array, so a pass over their bounding spheres is the broad phase,
   and unlike the physics' own it lets each thing be swept in its own moving frame. */

#include "rules/bots/probes.h"

#include "physics/collide/collide.h"

static bool read_rock(const match_state *state, const thing_state *thing, body_info *info)
{
    return body_get_info(state->physics, thing->body, info) && info->filter.layer == LAYER_ROCKS;
}

const thing_state *find_thing_in(const match_state *state, thing_id id)
{
    for (uint32_t i = 0; i < state->thing_count; i++)
        if (state->things[i].id == id)
            return &state->things[i];

    return NULL;
}

bool is_in_the_way_of_ships(const match_state *state, const thing_state *thing)
{
    body_info info;

    return read_rock(state, thing, &info);
}

static bool passes_near(const sweep *moving, const thing_state *thing)
{
    vec3 offset = minus(thing->center, moving->from);
    vec3 miss = minus(offset, scaled(moving->path, nearest_share(offset, moving->path)));
    double reach = thing->radius + moving->radius;

    return dot(miss, miss) < reach * reach;
}

static bool cast_at_thing(const match_state *state, const sweep *moving, const thing_state *thing,
                          obstacle *found)
{
    body_info info;
    cast_hit hit;

    if (!read_rock(state, thing, &info))
        return false;

    const placement *frame = &info.state.at;
    ball probe = {unplaced_point(frame, moving->from), (float)moving->radius};
    vec3f path = unrotatedf(frame->rotation, narrow(moving->path));

    if (moving->radius > 0 ? !shape_cast_ball(info.shape, probe, path, &hit)
                           : !shape_cast_ray(info.shape, probe.center, path, &hit))
        return false;

    *found = (obstacle){thing, hit.share, placed_point(frame, hit.point),
                        widen(rotatedf(frame->rotation, hit.normal))};
    return true;
}

bool sweep_meets(const match_state *state, const sweep *moving, const thing_state *thing, obstacle *found)
{
    return passes_near(moving, thing) && cast_at_thing(state, moving, thing, found);
}

bool find_obstacle(const match_state *state, const sweep *moving, obstacle *found)
{
    obstacle first = {0}, next;

    for (uint32_t i = 0; i < state->thing_count; i++) {
        if (!sweep_meets(state, moving, &state->things[i], &next))
            continue;

        if (!found)
            return true;

        if (!first.thing || next.share < first.share)
            first = next;
    }

    if (first.thing)
        *found = first;

    return first.thing != NULL;
}
