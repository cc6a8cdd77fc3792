/* Asking about the bodies as they stand: contacts, rays, sweeps and overlaps. */

#include "physics/simulation/state.h"

#include "core/error.h"
#include "physics/collide/collide.h"

#include <float.h>

static float impulse_of_pair(const pair *near)
{
    float total = 0;

    for (uint32_t i = 0; i < near->contact_count; i++)
        for (uint32_t k = 0; k < near->contacts[i].count; k++)
            total += near->contacts[i].points[k].total_impulse;

    return total;
}

static contact_event event_of_pair(const simulation *sim, const pair *near, float impulse)
{
    const body *a = &sim->now.bodies[near->a], *b = &sim->now.bodies[near->b];
    vec3f on_a = a->center, on_b = b->center, normal = {0};
    float approach_speed = 0;
    bool is_new = true;

    for (const contact *patch = near->contacts; patch < near->contacts + near->contact_count; patch++) {
        is_new &= !patch->was_pushing;

        for (uint32_t i = 0; i < patch->count; i++) {
            float share = patch->points[i].total_impulse / impulse;

            on_a = plus_scaledf(on_a, patch->points[i].on_a, share);
            on_b = plus_scaledf(on_b, patch->points[i].on_b, share);
            normal = plus_scaledf(normal, patch->normal, share);
            approach_speed = greaterf(share > 0 ? patch->approach_speed : 0, approach_speed);
        }
    }

    return (contact_event){
        .a = id_of_body(sim, near->a),
        .b = id_of_body(sim, near->b),
        .on_a = placed_point(&a->at, on_a),
        .on_b = placed_point(&b->at, on_b),
        .point = mix(placed_point(&a->at, on_a), placed_point(&b->at, on_b), 0.5),
        .arm_a = widen(rotatedf(a->solved_rotation, minusf(on_a, a->center))),
        .arm_b = widen(rotatedf(b->solved_rotation, minusf(on_b, b->center))),
        .normal = widen(rotatedf(a->solved_rotation,
                                 squared_lengthf(normal) > 0 ? unitf(normal) : near->contacts->normal)),
        .impulse = impulse,
        .approach_speed = approach_speed,
        .is_new = is_new,
    };
}

bool simulation_next_contact(const simulation *sim, uint32_t *cursor, contact_event *event)
{
    while (sim && cursor && event && *cursor < sim->now.pair_count) {
        const pair *near = &sim->now.pairs[(*cursor)++];

        if (!near->was_solved ||
            (sim->now.bodies[near->a].marks | sim->now.bodies[near->b].marks) & MARK_RENEWED)
            continue;

        float impulse = impulse_of_pair(near);

        if (impulse > 0) {
            *event = event_of_pair(sim, near, impulse);
            return true;
        }
    }

    return false;
}

typedef struct query {
    const simulation *sim;
    collision_filter filter;
    const shape *probe; /* NULL for a ray */
    placement from;
    vec3 path;

    body_hit nearest;
    body_id *bodies;
    uint32_t count, capacity;
} query;

static scree_status begin_query(query *asked, const placement *from, const collision_filter *filter,
                                scree_error *error)
{
    TRY(REQUIRE(error, asked->sim));
    TRY(REQUIRE(error, from));
    TRY(check_vector(asked->path, "path", error));

    if (filter)
        asked->filter = *filter;

    asked->nearest.share = 1;
    TRY(check_filter(asked->filter, error));
    return read_placement(from, &asked->from, error);
}

/* The shares of the path between which the probe may touch the body. Casting only that stretch keeps floats
   precise, however far away it starts. */
static bool find_stretch(const query *asked, const body *target, double *enter, double *leave)
{
    ball probe = asked->probe ? asked->probe->outer : (ball){0};
    vec3 away =
        minus(placed_point(&target->at, target->outer.center), placed_point(&asked->from, probe.center));
    double radius = 1.01 * (target->outer.radius + probe.radius) + CONTACT_MARGIN,
           length = length_of(asked->path);
    double along = dot(away, unit(asked->path));

    *enter = length > 0 ? greater((along - radius) / length, 0) : 0;
    *leave = length > 0 ? lesser((along + radius) / length, 1) : 1;

    return *enter <= lesser(*leave, asked->nearest.share) &&
           length_of(minus(away, scaled(unit(asked->path), along))) <= radius;
}

static void cast_at_body(query *asked, uint32_t slot)
{
    const body *target = &asked->sim->now.bodies[slot];
    double enter, leave;
    cast_hit hit;

    if (!filters_meet(&asked->filter, &target->filter) || !find_stretch(asked, target, &enter, &leave))
        return;

    pose start =
        pose_seen_from(&target->at, &(placement){plus(asked->from.position, scaled(asked->path, enter)),
                                                 asked->from.rotation});
    vec3f path = unrotatedf(target->at.rotation, narrow(scaled(asked->path, leave - enter)));

    if (asked->probe ? !shape_cast_shape(target->shape, asked->probe, &start, path, &hit)
                     : !shape_cast_ray(target->shape, start.position, path, &hit))
        return;

    double share = lesser(enter + hit.share * (leave - enter), 1);

    /* A shape that starts too close to move is still outside. */
    if (share == 0 && squared_lengthf(hit.normal) > 0)
        share = DBL_MIN;

    if (share < asked->nearest.share ||
        (share == asked->nearest.share && slot < slot_of_id(asked->nearest.body)))
        asked->nearest = (body_hit){id_of_body(asked->sim, slot), share, placed_point(&target->at, hit.point),
                                    widen(rotatedf(target->at.rotation, hit.normal)), hit.part};
}

static double visit_on_ray(void *user, uint32_t slot, double limit)
{
    query *asked = user;

    cast_at_body(asked, slot);
    return lesser(asked->nearest.share, limit);
}

static bool visit_on_sweep(void *user, uint32_t slot)
{
    cast_at_body(user, slot);
    return true;
}

static bool give_hit(const query *asked, body_hit *hit)
{
    if (hit && asked->nearest.body)
        *hit = asked->nearest;

    return asked->nearest.body != 0;
}

bool simulation_cast_ray(const simulation *sim, vec3 from, vec3 path, const collision_filter *filter,
                         body_hit *hit, scree_error *error)
{
    query asked = {.sim = sim, .path = path};

    if (begin_query(&asked, &(placement){.position = from}, filter, error) != SCREE_OK)
        return false;

    broad_cast_ray(sim->broad, from, path, 1, visit_on_ray, &asked);
    return give_hit(&asked, hit);
}

bool simulation_cast_shape(const simulation *sim, const shape *moving, const placement *from, vec3 path,
                           const collision_filter *filter, body_hit *hit, scree_error *error)
{
    query asked = {.sim = sim, .probe = moving, .path = path};

    if (REQUIRE(error, moving) != SCREE_OK || begin_query(&asked, from, filter, error) != SCREE_OK)
        return false;

    broad_search(sim->broad, aabb_of_box(bounds_of_sweep(moving, &asked.from, path)), visit_on_sweep, &asked);
    return give_hit(&asked, hit);
}

/* Keeps the lowest slots, in order. */
static void note_overlap(query *asked, uint32_t slot)
{
    uint32_t place = asked->count < asked->capacity ? asked->count : asked->capacity;

    for (; place > 0 && slot_of_id(asked->bodies[place - 1]) > slot; place--)
        if (place < asked->capacity)
            asked->bodies[place] = asked->bodies[place - 1];

    if (place < asked->capacity)
        asked->bodies[place] = id_of_body(asked->sim, slot);

    asked->count++;
}

static bool visit_on_overlap(void *user, uint32_t slot)
{
    query *asked = user;
    const body *target = &asked->sim->now.bodies[slot];
    pose probe_pose = pose_seen_from(&target->at, &asked->from);

    if (filters_meet(&asked->filter, &target->filter) &&
        shapes_overlap(target->shape, asked->probe, &probe_pose))
        note_overlap(asked, slot);

    return true;
}

uint32_t simulation_overlap(const simulation *sim, const shape *probe, const placement *at,
                            const collision_filter *filter, body_id *bodies, uint32_t capacity,
                            scree_error *error)
{
    query asked = {.sim = sim, .probe = probe, .capacity = bodies ? capacity : 0};

    asked.bodies = bodies;

    if (REQUIRE(error, probe) != SCREE_OK || begin_query(&asked, at, filter, error) != SCREE_OK)
        return 0;

    broad_search(sim->broad, aabb_of_box(bounds_of_sweep(probe, &asked.from, (vec3){0})), visit_on_overlap,
                 &asked);
    return asked.count;
}
