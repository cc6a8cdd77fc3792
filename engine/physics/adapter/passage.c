/* Letting shards out of the hole that they were shot from.

   They mate with its jagged rim, so as rigid bodies they would wedge there like a plug, and stop the
   projectile where real shards would be ground down. So debris that has open space ahead passes through its
   parent, and through its like, until it is out. For that time it is in the parent's collision group. */

#include "physics/adapter/wreck.h"

static const double clearance = 0.02;       /* m */
static const double longest_passage = 0.25; /* s. Slower debris would sink into the rim on its way */

enum {
    MOST_OBSTACLES = 64
};

/* How thick all that was driven out is, along the way that it goes. */
static double depth_of_plug(const scree_structure_state *state)
{
    vec3 way = {0};
    double least = INFINITY, most = -INFINITY;

    for (uint32_t i = 0; i < state->debris_count; i++)
        way = plus(way, state->debris[i].impulse);

    way = unit(way);

    for (uint32_t i = 0; i < state->debris_count; i++) {
        const scree_debris *debris = &state->debris[i];
        scree_mesh_data mesh = {0};

        if (taxicab_norm(debris->impulse) > 0)
            scree_mesh_get_data(piece_contents(debris->piece).mesh, &mesh, NULL);

        for (uint32_t k = 0; k < mesh.vertex_count; k++) {
            const float *p = mesh.positions + 3 * (size_t)k;
            double along = dot(plus(mesh.origin, (vec3){p[0], p[1], p[2]}), way);

            least = lesser(least, along);
            most = greater(most, along);
        }
    }

    return greater(most - least, 0);
}

static bool is_clear_of_parent(const rubble *pile, const wreck *parent, const body_info *shard, vec3 shift)
{
    placement there = {plus(shard->state.at.position, shift), shard->state.at.rotation};
    body_id found[MOST_OBSTACLES];
    uint32_t count = simulation_overlap(pile->sim, shard->shape, &there, NULL, found, MOST_OBSTACLES, NULL);

    for (uint32_t i = 0; i < count && i < MOST_OBSTACLES; i++) {
        body_info other = {0};
        body_get_info(pile->sim, found[i], &other);

        if (found[i] == parent->body ||
            (other.kind == BODY_STATIC && other.filter.group == parent->matter.traits.filter.group))
            return false;
    }

    return count <= MOST_OBSTACLES;
}

/* 0 if it does not get out. */
static uint64_t steps_of_passage(const rubble *pile, const wreck *parent, const wreck *shard, double distance)
{
    double speed = length_of(shard->kick);
    body_info body;

    if (distance > speed * longest_passage || !body_get_info(pile->sim, shard->body, &body) ||
        !is_clear_of_parent(pile, parent, &body, scaled(shard->kick, distance / speed)))
        return 0;

    return 1 + (uint64_t)(distance / speed / simulation_get_info(pile->sim).step);
}

static void join_group(rubble *pile, const wreck *member, uint32_t group)
{
    collision_filter filter = member->matter.traits.filter;

    filter.group = group;
    body_set_filter(pile->sim, member->body, filter, NULL);
}

void passages_begin(rubble *pile, const wreck *parent, const scree_structure_state *state,
                    uint32_t first_wreck)
{
    double distance = depth_of_plug(state) + clearance;
    uint64_t now = simulation_get_info(pile->sim).step_count;

    for (uint32_t i = first_wreck; i < pile->wrecks.count; i++) {
        wreck *shard = pile->wrecks.items[i];

        /* What breaks on its way out goes on together. */
        shard->passage = parent->passage;

        if (!parent->passage.group) {
            uint64_t steps = steps_of_passage(pile, parent, shard, distance);
            shard->passage = (passage){steps > 0 ? parent->matter.traits.filter.group : 0, now + steps};
        }

        if (shard->passage.group) {
            join_group(pile, shard, shard->passage.group);
            pile->has_passages = true;
        }
    }
}

void passages_end(rubble *pile)
{
    if (!pile->has_passages)
        return;

    uint64_t now = simulation_get_info(pile->sim).step_count;
    pile->has_passages = false;

    for (uint32_t i = 0; i < pile->wrecks.count; i++) {
        wreck *shard = pile->wrecks.items[i];

        if (shard->passage.group && now >= shard->passage.last_step) {
            join_group(pile, shard, shard->matter.traits.filter.group);
            shard->passage = (passage){0};
        }

        pile->has_passages |= shard->passage.group != 0;
    }
}
