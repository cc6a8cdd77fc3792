/* The passes over a bundle that change its bodies' speeds: projected Gauss-Seidel on accumulated impulses. */

#include "physics/solver/vector_lanes.h"

static const float MOST_PUSH_SPEED = 3; /* at which overlap is undone */
static const float LEAST_BOUNCE_SPEED = 0.5F;

enum {
    BOUNCE_ROUNDS = 8 /* over the points of one contact, so that a flat landing bounces flat */
};

typedef struct pushing {
    bundle *data;
    uint32_t lane;
    motion_lanes a, b;
    vector_lanes normal;
} pushing;

static ALWAYS_INLINE pushing begin_pushing(const solver_problem *problem, bundle *data, uint32_t lane)
{
    return (pushing){data, lane, gather_motions(&problem->motions->velocity, data->a.body + lane),
                     gather_motions(&problem->motions->velocity, data->b.body + lane),
                     vectors_load(data->normal, lane)};
}

/* Other threads read the bodies that cannot be pushed, so those are not written. */
static ALWAYS_INLINE void scatter_speeds(const solver_problem *problem, const uint32_t *bodies,
                                         uint32_t count, const motion_lanes *speed)
{
    float_lanes columns[ROW_LENGTH] = {speed->linear.x,  speed->linear.y,  speed->linear.z, speed->angular.x,
                                       speed->angular.y, speed->angular.z, floats_all(0),   floats_all(0)};
    solver_motion *motions = problem->motions, discarded;
    uint32_t free_count = problem->free_count;
    float *rows[LANES];

    UNROLL_LOOP
    for (uint32_t i = 0; i < LANES; i++)
        rows[i] =
            (float *)(void *)(((i < count) & (bodies[i] < free_count)) ? &motions[bodies[i]] : &discarded);

    floats_store_rows(rows, columns);
}

static ALWAYS_INLINE void end_pushing(const solver_problem *problem, const bundle_header *header,
                                      const pushing *work)
{
    scatter_speeds(problem, work->data->a.body + work->lane, header->count - work->lane, &work->a);
    scatter_speeds(problem, work->data->b.body + work->lane, header->count - work->lane, &work->b);
}

/* B gets the impulse and its own moment, and A the opposites. */
static ALWAYS_INLINE void apply(pushing *work, vector_lanes impulse, vector_lanes moment_a,
                                vector_lanes moment_b)
{
    bundled_side *a = &work->data->a, *b = &work->data->b;
    uint32_t lane = work->lane;

    work->a.linear =
        vectors_subtract(work->a.linear, vectors_scaled(impulse, floats_load(a->inverse_mass + lane)));
    work->b.linear =
        vectors_add(work->b.linear, vectors_scaled(impulse, floats_load(b->inverse_mass + lane)));
    work->a.angular =
        vectors_subtract(work->a.angular, tensors_times(tensors_load(a->inverse_inertia, lane), moment_a));
    work->b.angular =
        vectors_add(work->b.angular, tensors_times(tensors_load(b->inverse_inertia, lane), moment_b));
}

static ALWAYS_INLINE void apply_at_point(pushing *work, bundled_point *point, float_lanes impulse)
{
    apply(work, vectors_scaled(work->normal, impulse),
          vectors_scaled(vectors_load(point->lever_a, work->lane), impulse),
          vectors_scaled(vectors_load(point->lever_b, work->lane), impulse));
}

static ALWAYS_INLINE void apply_friction(pushing *work, float_lanes first, float_lanes second,
                                         float_lanes twist)
{
    bundle *data = work->data;
    vector_lanes impulse = vectors_add(vectors_scaled(vectors_load(data->tangents[0], work->lane), first),
                                       vectors_scaled(vectors_load(data->tangents[1], work->lane), second));
    vector_lanes couple = vectors_scaled(work->normal, twist);

    apply(work, impulse, vectors_add(vectors_cross(vectors_load(data->a.arm, work->lane), impulse), couple),
          vectors_add(vectors_cross(vectors_load(data->b.arm, work->lane), impulse), couple));
}

static ALWAYS_INLINE float_lanes parting_at(const pushing *work, bundled_point *point, const motion_lanes *a,
                                            const motion_lanes *b)
{
    return parting(a, b, work->normal, vectors_load(point->lever_a, work->lane),
                   vectors_load(point->lever_b, work->lane));
}

/* Stores an accumulated impulse, and returns by how much it grew. */
static ALWAYS_INLINE float_lanes accumulate(float *stored, float_lanes impulse)
{
    float_lanes growth = floats_subtract(impulse, floats_load(stored));

    floats_store(stored, impulse);
    return growth;
}

void KERNEL(bundle_warm_up)(const contact_pass *pass, bundle_header *header)
{
    bundle *data = header->data;

    for (uint32_t lane = 0; lane < header->count; lane += LANES) {
        pushing work = begin_pushing(pass->problem, data, lane);

        for (uint32_t i = 0; i < header->point_count; i++)
            apply_at_point(&work, &data->points[i], floats_load(data->points[i].impulse + lane));

        apply_friction(&work, floats_load(data->slide_impulse[0] + lane),
                       floats_load(data->slide_impulse[1] + lane), floats_load(data->twist_impulse + lane));
        end_pushing(pass->problem, header, &work);
    }
}

/* What the points of a contact press with, and their moment about its centre. */
typedef struct pressure {
    float_lanes force, moment;
} pressure;

/* A point that is still apart may close its gap in this substep, and no more. */
static ALWAYS_INLINE pressure push_points(const contact_pass *pass, pushing *work, uint32_t point_count)
{
    bundle *data = work->data;
    uint32_t lane = work->lane;
    float_lanes zero = floats_all(0), one = floats_all(1);
    motion_lanes travel_a = gather_motions(&pass->problem->motions->shift, data->a.body + lane);
    motion_lanes travel_b = gather_motions(&pass->problem->motions->shift, data->b.body + lane);
    float_lanes rate = floats_all(pass->give.rate), soft_grip = floats_all(pass->give.grip);
    pressure sum = {zero, zero};

    for (uint32_t i = 0; i < point_count; i++) {
        bundled_point *point = &data->points[i];
        float_lanes gap =
            floats_add(floats_load(point->separation + lane), parting_at(work, point, &travel_a, &travel_b));
        lane_mask is_apart = floats_less(zero, gap);
        float_lanes allowed =
            floats_select(is_apart, floats_multiply(gap, floats_all(pass->substeps_a_second)),
                          floats_max(floats_multiply(gap, rate), floats_all(-MOST_PUSH_SPEED)));
        float_lanes excess = floats_add(parting_at(work, point, &work->a, &work->b), allowed);
        float_lanes rigid = floats_subtract(floats_load(point->impulse + lane),
                                            floats_multiply(floats_load(point->mass + lane), excess));
        float_lanes impulse =
            floats_max(floats_multiply(rigid, floats_select(is_apart, one, soft_grip)), zero);

        apply_at_point(work, point, accumulate(point->impulse + lane, impulse));
        sum.force = floats_add(sum.force, impulse);
        sum.moment = floats_plus_product(sum.moment, impulse, floats_load(point->distance + lane));

        if (pass->ends_substep)
            floats_store(point->total_impulse + lane,
                         floats_add(floats_load(point->total_impulse + lane), impulse));
    }

    return sum;
}

static ALWAYS_INLINE float_lanes squared_norm(float_lanes a, float_lanes b)
{
    return floats_plus_product(floats_multiply(a, a), b, b);
}

/* The exact mass stops a contact that can stick. One that slides takes a mass that is the same in all
   directions, since only then does friction end up against the sliding. */
static ALWAYS_INLINE void push_sideways(pushing *work, float_lanes limit)
{
    bundle *data = work->data;
    uint32_t lane = work->lane;
    vector_lanes slip = vectors_subtract(
        vectors_add(work->b.linear, vectors_cross(work->b.angular, vectors_load(data->b.arm, lane))),
        vectors_add(work->a.linear, vectors_cross(work->a.angular, vectors_load(data->a.arm, lane))));
    float_lanes slip_u = vectors_dot(slip, vectors_load(data->tangents[0], lane));
    float_lanes slip_v = vectors_dot(slip, vectors_load(data->tangents[1], lane));
    float_lanes old_u = floats_load(data->slide_impulse[0] + lane),
                old_v = floats_load(data->slide_impulse[1] + lane);

    vector_lanes mass = vectors_load(data->slide_mass, lane);
    float_lanes stick_u =
        floats_subtract(old_u, floats_plus_product(floats_multiply(mass.x, slip_u), mass.z, slip_v));
    float_lanes stick_v =
        floats_subtract(old_v, floats_plus_product(floats_multiply(mass.z, slip_u), mass.y, slip_v));
    lane_mask sticks = floats_less(squared_norm(stick_u, stick_v), floats_multiply(limit, limit));

    float_lanes least_mass = floats_load(data->least_slide_mass + lane);
    float_lanes slide_u = floats_subtract(old_u, floats_multiply(least_mass, slip_u));
    float_lanes slide_v = floats_subtract(old_v, floats_multiply(least_mass, slip_v));
    float_lanes size = floats_max(floats_sqrt(squared_norm(slide_u, slide_v)), floats_all(1e-18F));
    float_lanes share = floats_divide(floats_min(limit, size), size);

    apply_friction(work,
                   accumulate(data->slide_impulse[0] + lane,
                              floats_select(sticks, stick_u, floats_multiply(slide_u, share))),
                   accumulate(data->slide_impulse[1] + lane,
                              floats_select(sticks, stick_v, floats_multiply(slide_v, share))),
                   floats_all(0));
}

static ALWAYS_INLINE void push_against_twist(pushing *work, float_lanes limit)
{
    bundle *data = work->data;
    uint32_t lane = work->lane;
    float_lanes speed = vectors_dot(vectors_subtract(work->b.angular, work->a.angular), work->normal);
    float_lanes wanted = floats_subtract(floats_load(data->twist_impulse + lane),
                                         floats_multiply(floats_load(data->twist_mass + lane), speed));
    float_lanes impulse = floats_min(floats_max(wanted, floats_negated(limit)), limit);
    vector_lanes couple = vectors_scaled(work->normal, accumulate(data->twist_impulse + lane, impulse));

    work->a.angular =
        vectors_subtract(work->a.angular, tensors_times(tensors_load(data->a.inverse_inertia, lane), couple));
    work->b.angular =
        vectors_add(work->b.angular, tensors_times(tensors_load(data->b.inverse_inertia, lane), couple));
}

static ALWAYS_INLINE void rub(pushing *work, pressure pressed, uint32_t point_count)
{
    float_lanes friction = floats_load(work->data->friction + work->lane);

    if (point_count > 1)
        push_against_twist(work, floats_multiply(friction, pressed.moment));

    push_sideways(work, floats_multiply(friction, pressed.force));
}

void KERNEL(bundle_push)(const contact_pass *pass, bundle_header *header)
{
    for (uint32_t lane = 0; lane < header->count; lane += LANES) {
        pushing work = begin_pushing(pass->problem, header->data, lane);
        pressure pressed = push_points(pass, &work, header->point_count);

        /* Friction that answered the pushing out of overlap would set stacks rocking. */
        if (pass->ends_substep)
            rub(&work, pressed, header->point_count);

        end_pushing(pass->problem, header, &work);
    }
}

/* How much faster A and B close in each second, where only one of them falls. */
static ALWAYS_INLINE float_lanes closing_acceleration(const pushing *work, vec3f gravity)
{
    float_lanes zero = floats_all(0);
    float_lanes pull = vectors_dot(
        work->normal, (vector_lanes){floats_all(gravity.x), floats_all(gravity.y), floats_all(gravity.z)});
    lane_mask a_falls = floats_less(zero, floats_load(work->data->a.inverse_mass + work->lane));
    lane_mask b_falls = floats_less(zero, floats_load(work->data->b.inverse_mass + work->lane));

    return floats_subtract(floats_select(a_falls, pull, zero), floats_select(b_falls, pull, zero));
}

/* The speed with which a point arrives, having fallen through its gap. */
static ALWAYS_INLINE float_lanes arrival_speed(bundled_point *point, uint32_t lane, float_lanes acceleration)
{
    float_lanes approach = floats_load(point->approach_speed + lane);
    float_lanes gain =
        floats_multiply(floats_add(acceleration, acceleration), floats_load(point->separation + lane));

    return floats_sqrt(floats_max(floats_plus_product(gain, approach, approach), floats_all(0)));
}

/* Newton's law of impact, for the points that were pushed. */
static ALWAYS_INLINE void bounce_point(pushing *work, bundled_point *point, lane_mask was_pushed,
                                       float_lanes arrival)
{
    uint32_t lane = work->lane;
    float_lanes zero = floats_all(0), restitution = floats_load(work->data->restitution + lane);
    float_lanes approach = floats_load(point->approach_speed + lane),
                total = floats_load(point->total_impulse + lane);
    float_lanes lack =
        floats_subtract(floats_multiply(restitution, arrival), parting_at(work, point, &work->a, &work->b));
    float_lanes impulse = floats_max(floats_plus_product(total, floats_load(point->mass + lane), lack), zero);
    lane_mask bounces = mask_and(mask_and(was_pushed, floats_less(zero, restitution)),
                                 floats_less(floats_all(LEAST_BOUNCE_SPEED), approach));

    apply_at_point(work, point,
                   accumulate(point->total_impulse + lane, floats_select(bounces, impulse, total)));
}

void KERNEL(bundle_bounce)(const contact_pass *pass, bundle_header *header)
{
    bundle *data = header->data;

    for (uint32_t lane = 0; header->can_bounce && lane < header->count; lane += LANES) {
        pushing work = begin_pushing(pass->problem, data, lane);
        float_lanes acceleration = closing_acceleration(&work, pass->problem->gravity);
        float_lanes arrivals[MOST_MANIFOLD_POINTS];
        lane_mask was_pushed[MOST_MANIFOLD_POINTS];

        for (uint32_t i = 0; i < header->point_count; i++) {
            arrivals[i] = arrival_speed(&data->points[i], lane, acceleration);
            was_pushed[i] = floats_less(floats_all(0), floats_load(data->points[i].total_impulse + lane));
        }

        for (int round = 0; round < (header->point_count > 1 ? BOUNCE_ROUNDS : 1); round++)
            for (uint32_t i = 0; i < header->point_count; i++)
                bounce_point(&work, &data->points[i], was_pushed[i], arrivals[i]);

        end_pushing(pass->problem, header, &work);
    }
}
