/* Keeps each pair's contacts current. Most pairs need no test of their shapes: they have not moved far enough
   against each other to close the gap that was last found, or to outdate the contacts that they have. */

#include "physics/simulation/state.h"

#include "core/error.h"
#include "physics/collide/mesh_pairs.h"
#include "physics/collide/tree_pairs.h"

/* Contacts last until B's points have moved by this share of its size, or this far. */
static const float DRIFT_OF_SIZE = 0.01F, MOST_DRIFT = 0.005F;

/* The cosine of the widest angle between the normals of a contact and of its heir. */
static const float LEAST_LIKENESS = 0.8F;

enum {
    PAIRS_A_JOB = 128
};

typedef struct contact_update {
    simulation *sim;
    uint32_t only;
    bool *awaits_batch;
    shared_count batch_count, has_failed, touches_sleeper;
} contact_update;

static shape_pair shapes_of(const simulation_state *now, const pair *near)
{
    const body *a = &now->bodies[near->a], *b = &now->bodies[near->b];
    float speed = lengthf(minusf(b->velocity, a->velocity)) + a->turning_speed + b->turning_speed;

    return (shape_pair){a->shape,
                        b->shape,
                        pose_seen_from(&a->at, &b->at),
                        CONTACT_MARGIN + lesserf(speed * (float)now->step, greaterf(a->reach, b->reach)),
                        a->kind != BODY_DYNAMIC,
                        b->kind != BODY_DYNAMIC};
}

static pose pose_of_ball(const body *b, const pose *b_in_a)
{
    return (pose){posed(b_in_a, b->outer.center), b_in_a->rotation};
}

/* The furthest that a point of the ball has moved. */
static float drift_between(const pose *from, const pose *to, float radius)
{
    vec3f change = minusf(vector_part(to->rotation), vector_part(from->rotation));
    float change_w = to->rotation.w - from->rotation.w;

    return lengthf(minusf(to->position, from->position)) +
           2 * radius * sqrtf(squared_lengthf(change) + change_w * change_w);
}

static bool is_current(const pair *near, const body *a, const body *b, const pose *ball_pose, float margin)
{
    float drift = drift_between(&near->tested_pose, ball_pose, b->outer.radius);
    float allowed = lesserf(DRIFT_OF_SIZE * b->outer.radius, MOST_DRIFT);

    if (near->contact_count == 0 && drift + margin < near->cache.gap)
        return true;

    /* So a step that is tried again tests nothing twice. */
    if (drift == 0 && margin <= near->tested_margin)
        return true;

    /* A point that stayed on a rolling ball would lag behind it, and tip it on. */
    if (near->contact_count > 0 && (a->is_round || b->is_round))
        return false;

    return drift < allowed && margin < near->tested_margin + CONTACT_MARGIN / 2;
}

static contact contact_of_manifold(const manifold *found, const shape_pair *shapes)
{
    contact made = {.normal = found->normal, .count = found->count};

    for (uint32_t i = 0; i < found->count; i++) {
        vec3f half_gap = scaledf(found->normal, found->points[i].separation / 2);
        vec3f on_a = minusf(found->points[i].position, half_gap),
              on_b = plusf(found->points[i].position, half_gap);

        made.points[i].on_a = minusf(on_a, shapes->a->center);
        made.points[i].on_b = minusf(unposed(&shapes->b_in_a, on_b), shapes->b->center);
    }

    return made;
}

/* Of the points of the contacts that face the same way. It is measured on B, which is the smaller. */
static contact_point *nearest_point(contact *heirs, uint32_t count, vec3f normal, vec3f on_b, contact **owner)
{
    contact_point *nearest = NULL;
    float least = INFINITY;

    for (contact *heir = heirs; heir < heirs + count; heir++) {
        float likeness = dotf(heir->normal, normal);

        for (uint32_t i = 0; likeness > LEAST_LIKENESS && i < heir->count; i++) {
            float distance =
                squared_lengthf(minusf(heir->points[i].on_b, on_b)) + (1 - likeness) * squared_lengthf(on_b);

            if (distance < least) {
                least = distance;
                nearest = &heir->points[i];
                *owner = heir;
            }
        }
    }

    return nearest;
}

/* Each point leaves its impulse to the nearest new one, with its share of the friction. */
static void bequeath_impulses(const contact *old, contact *heirs, uint32_t count)
{
    float total = 0;

    if (count > 0)
        heirs->is_pushing |= old->is_pushing;

    for (uint32_t i = 0; i < old->count; i++)
        total += old->points[i].impulse;

    for (uint32_t i = 0; i < old->count; i++) {
        float impulse = old->points[i].impulse;
        contact *owner = NULL;
        contact_point *heir =
            impulse > 0 ? nearest_point(heirs, count, old->normal, old->points[i].on_b, &owner) : NULL;

        if (!heir)
            continue;

        heir->impulse += impulse;
        owner->friction_impulse =
            plus_scaledf(owner->friction_impulse, old->friction_impulse, impulse / total);

        if (owner->count > 1)
            owner->twist_impulse += old->twist_impulse * (impulse / total);
    }
}

static scree_status take_manifolds(simulation *sim, pair *near, const shape_pair *shapes,
                                   const manifold_list *found, separation_cache cache, arena *scratch)
{
    uint32_t count = found->count < UINT16_MAX ? found->count : UINT16_MAX;
    contact *made = ARENA_ARRAY(scratch, contact, count);

    TRY_MEMORY(made);

    for (uint32_t i = 0; i < count; i++)
        made[i] = contact_of_manifold(&found->items[i], shapes);

    for (uint32_t i = 0; i < near->contact_count; i++)
        bequeath_impulses(&near->contacts[i], made, count);

    if (count != near->contact_count) {
        contact *room = NULL;

        if (count > 0)
            TRY_MEMORY(room = heap_allocate(sim->context->memory, count, sizeof(contact)));

        heap_free(near->contacts);
        near->contacts = room;
        near->contact_count = (uint16_t)count;
    }

    if (count > 0) {
        memcpy(near->contacts, made, count * sizeof(contact));
        near->first_point_count = (uint8_t)made[0].count;
    }

    near->tested_pose = pose_of_ball(&sim->now.bodies[near->b], &shapes->b_in_a);
    near->tested_margin = shapes->margin;
    near->cache = cache;
    return SCREE_OK;
}

/* Meshes whose balls overlap may pass each other for many steps, so a wide gap between them is worth proving.
   Gives 0 if there is none. */
static float gap_between_meshes(const shape_pair *shapes)
{
    static const float shares_of_size[] = {0.16F, 0.04F};
    float size = lesserf(shapes->a->outer.radius, shapes->b->outer.radius), gap = 0;

    for (size_t i = 0; i < COUNT_OF(shares_of_size) && gap == 0; i++)
        gap = gap_beyond_margin(&(tree_query){shapes->a, shapes->b, &shapes->b_in_a,
                                              .margin = shapes->margin + shares_of_size[i] * size});

    return gap;
}

static scree_status update_pair(contact_update *update, uint32_t index, manifold_list *found, arena *scratch)
{
    simulation_state *now = &update->sim->now;
    pair *near = &now->pairs[index];
    const body *a = &now->bodies[near->a], *b = &now->bodies[near->b];

    near->was_solved = false;

    if (update->only == NO_INDEX ? !a->is_awake && !b->is_awake
                                 : near->a != update->only && near->b != update->only)
        return SCREE_OK;

    shape_pair shapes = shapes_of(now, near);
    pose ball_pose = pose_of_ball(b, &shapes.b_in_a);

    if (near->tested_margin > 0 && is_current(near, a, b, &ball_pose, shapes.margin))
        return SCREE_OK;

    if (near->contacts)
        prefetch_contact(near->contacts);

    separation_cache cache = near->cache;
    float gap = lengthf(minusf(ball_pose.position, a->outer.center)) - a->outer.radius - b->outer.radius;
    bool are_meshes = a->shape->kind == SHAPE_MESH && b->shape->kind == SHAPE_MESH;

    found->count = 0;

    if (gap <= shapes.margin && are_meshes && near->contact_count == 0)
        gap = gap_between_meshes(&shapes);

    if (gap > shapes.margin) {
        cache.gap = gap;
    } else if (are_meshes) {
        update->awaits_batch[index] = true;
        shared_add(&update->batch_count, 1);
        return SCREE_OK;
    } else {
        TRY(collide_shapes(&shapes, &cache, scratch, found));
    }

    return take_manifolds(update->sim, near, &shapes, found, cache, scratch);
}

/* The one of two bodies that sleeps, if the other moves. */
static body *sleeper_of(const simulation_state *now, uint32_t a, uint32_t b)
{
    body *still = &now->bodies[now->bodies[a].is_awake ? b : a];

    return now->bodies[a].is_awake != now->bodies[b].is_awake && still->kind == BODY_DYNAMIC ? still : NULL;
}

/* A sleeper wakes at a touch, or to be shoved by a body that contacts would not stop in time. */
static bool disturbs_sleeper(const simulation_state *now, const pair *near, bool may_touch)
{
    const body *sleeper = sleeper_of(now, near->a, near->b);
    const body *mover = &now->bodies[now->bodies[near->a].is_awake ? near->a : near->b];

    return sleeper && (may_touch || (outweighs(mover, sleeper) &&
                                     lengthf(mover->velocity) * (float)now->step > mover->reach / 2));
}

static void update_pairs(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    contact_update *update = user;
    const simulation_state *now = &update->sim->now;
    manifold_list found = {0};

    for (uint32_t i = first; i < end; i++) {
        if (update_pair(update, i, &found, scratch) != SCREE_OK)
            shared_store(&update->has_failed, 1);

        if (disturbs_sleeper(now, &now->pairs[i], now->pairs[i].contact_count > 0 || update->awaits_batch[i]))
            shared_store(&update->touches_sleeper, 1);
    }
}

static scree_status update_mesh_pairs(const contact_update *update, uint32_t count)
{
    simulation *sim = update->sim;
    shape_pair *shapes = ARENA_ARRAY(&sim->scratch, shape_pair, count);
    manifold_list *found = ARENA_ZEROED(&sim->scratch, manifold_list, count);

    TRY_MEMORY(shapes);
    TRY_MEMORY(found);

    for (uint32_t i = 0, next = 0; next < count; i++)
        if (update->awaits_batch[i])
            shapes[next++] = shapes_of(&sim->now, &sim->now.pairs[i]);

    TRY(collide_mesh_pairs_with(shapes, count, sim->context->workers,
                                (triangle_filter){filter_in_context, sim->context}, &sim->scratch, found));

    for (uint32_t i = 0, next = 0; next < count; next += update->awaits_batch[i++])
        if (update->awaits_batch[i])
            TRY(take_manifolds(sim, &sim->now.pairs[i], &shapes[next], &found[next], (separation_cache){0},
                               &sim->scratch));

    return SCREE_OK;
}

static bool wake_either(simulation *sim, uint32_t a, uint32_t b)
{
    body *sleeper = sleeper_of(&sim->now, a, b);

    if (sleeper)
        wake_body(sim, sleeper);

    return sleeper != NULL;
}

static bool wake_touched_bodies(simulation *sim, bool by_contacts_too)
{
    const simulation_state *now = &sim->now;
    bool has_woken = false;

    for (uint32_t i = 0; by_contacts_too && i < now->pair_count; i++)
        has_woken |= disturbs_sleeper(now, &now->pairs[i], now->pairs[i].contact_count > 0) &&
                     wake_either(sim, now->pairs[i].a, now->pairs[i].b);

    for (uint32_t i = 0; i < now->joint_count; i++)
        has_woken |= now->joints[i].is_used && wake_either(sim, now->joints[i].a, now->joints[i].b);

    return has_woken;
}

scree_status update_contacts(simulation *sim, uint32_t only)
{
    for (;;) {
        contact_update update = {.sim = sim, .only = only};

        TRY_MEMORY(update.awaits_batch = ARENA_ZEROED(&sim->scratch, bool, sim->now.pair_count));
        pool_run_ranges(sim->context->workers, update_pairs, &update, sim->now.pair_count, PAIRS_A_JOB,
                        &sim->scratch);

        if (shared_load(&update.has_failed))
            return SCREE_OUT_OF_MEMORY;

        if (shared_load(&update.batch_count) > 0)
            TRY(update_mesh_pairs(&update, shared_load(&update.batch_count)));

        if (only != NO_INDEX || !wake_touched_bodies(sim, shared_load(&update.touches_sleeper)))
            return SCREE_OK;
    }
}
