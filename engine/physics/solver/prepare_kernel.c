/* Fills a bundle: turns its contacts into the world's axes, and works out their masses. */

#include "physics/solver/vector_lanes.h"

/* A point counts half towards the centre of friction when it is about this far from touching. */
static const float GRIP_DISTANCE = 0.002F;

typedef struct side_lanes {
    tensor_lanes inverse_inertia;
    float_lanes inverse_mass, restitution, root_of_friction;
    vector_lanes axis;
    float_lanes cosine; /* the rotation's two parts */
    vector_lanes center, center_rest;
    motion_lanes speed;
} side_lanes;

typedef struct preparation {
    bundle *data;
    uint32_t lane;
    const contact *contacts[LANES];
    side_lanes a, b;
    vector_lanes normal, offset;
    int_lanes point_count;
    vector_lanes arms_a[MOST_MANIFOLD_POINTS];
    vector_lanes center_a, center_b;
    float_lanes weight;
} preparation;

static void prepare_side(const solver_problem *problem, bundled_side *out, uint32_t lane, side_lanes *side)
{
    const uint32_t *bodies = out->body + lane;
    float_lanes row[ROW_LENGTH];

    gather_rows(&problem->bodies->inverse_inertia, sizeof(solver_body), bodies, row);
    side->inverse_inertia = (tensor_lanes){row[0], row[1], row[2], row[3], row[4], row[5]};
    side->inverse_mass = row[6];
    side->restitution = row[7];
    vectors_store(out->inverse_inertia, lane, vectors_from(row));
    vectors_store(out->inverse_inertia + 3, lane, vectors_from(row + 3));
    floats_store(out->inverse_mass + lane, side->inverse_mass);

    gather_rows(&problem->bodies->rotation, sizeof(solver_body), bodies, row);
    side->axis = vectors_from(row);
    side->cosine = row[3];
    side->center = vectors_from(row + 4);
    side->root_of_friction = row[7];

    gather_rows(&problem->bodies->center_rest, sizeof(solver_body), bodies, row);
    side->center_rest = vectors_from(row);
    side->speed = gather_motions(&problem->motions->velocity, bodies);
}

static ALWAYS_INLINE vector_lanes into_world(const side_lanes *side, vector_lanes v)
{
    vector_lanes twice = vectors_scaled(vectors_cross(side->axis, v), floats_all(2));

    return vectors_add(vectors_add(v, vectors_scaled(twice, side->cosine)), vectors_cross(side->axis, twice));
}

static ALWAYS_INLINE void load_contact_rows(const preparation *work, uint32_t row,
                                            float_lanes columns[ROW_LENGTH])
{
    const float *rows[LANES];

    for (int i = 0; i < LANES; i++)
        rows[i] = (const float *)(const void *)work->contacts[i] + (size_t)row * ROW_LENGTH;

    floats_load_rows(rows, columns);
}

/* The turning that unit impulses with the second levers cause along the first. */
static ALWAYS_INLINE float_lanes coupling(const preparation *work, vector_lanes first_a, vector_lanes first_b,
                                          vector_lanes second_a, vector_lanes second_b)
{
    return floats_add(vectors_dot(first_a, tensors_times(work->a.inverse_inertia, second_a)),
                      vectors_dot(first_b, tensors_times(work->b.inverse_inertia, second_b)));
}

static void prepare_point(preparation *work, uint32_t index)
{
    bundled_point *out = &work->data->points[index];
    lane_mask is_used = ints_less(ints_all((int32_t)index), work->point_count);
    float_lanes zero = floats_all(0), one = floats_all(1), row[ROW_LENGTH];

    load_contact_rows(work, 1 + index, row);

    vector_lanes arm_a = into_world(&work->a, vectors_from(row));
    vector_lanes arm_b = into_world(&work->b, vectors_from(row + 3));
    vector_lanes lever_a = vectors_cross(arm_a, work->normal), lever_b = vectors_cross(arm_b, work->normal);
    float_lanes separation =
        vectors_dot(vectors_add(work->offset, vectors_subtract(arm_b, arm_a)), work->normal);
    float_lanes yield = floats_add(floats_add(work->a.inverse_mass, work->b.inverse_mass),
                                   coupling(work, lever_a, lever_b, lever_a, lever_b));
    float_lanes speed = parting(&work->a.speed, &work->b.speed, work->normal, lever_a, lever_b);

    vectors_store(out->lever_a, work->lane, lever_a);
    vectors_store(out->lever_b, work->lane, lever_b);
    floats_store(out->separation + work->lane, separation);
    floats_store(out->mass + work->lane, floats_select(is_used, floats_divide(one, yield), zero));
    floats_store(out->impulse + work->lane, row[6]);
    floats_store(out->total_impulse + work->lane, zero);
    floats_store(out->approach_speed + work->lane, floats_negated(speed));

    float_lanes farness = floats_multiply(floats_max(separation, zero), floats_all(1 / GRIP_DISTANCE));
    float_lanes weight =
        floats_select(is_used, floats_divide(one, floats_plus_product(one, farness, farness)), zero);

    work->arms_a[index] = arm_a;
    work->center_a = vectors_add(work->center_a, vectors_scaled(arm_a, weight));
    work->center_b = vectors_add(work->center_b, vectors_scaled(arm_b, weight));
    work->weight = floats_add(work->weight, weight);
}

/* Without branches, after Duff et al. 2017, "Building an orthonormal basis, revisited". */
static ALWAYS_INLINE void find_tangents(vector_lanes n, vector_lanes tangents[2])
{
    float_lanes sign = floats_select(floats_less(n.z, floats_all(0)), floats_all(-1), floats_all(1));
    float_lanes scaled_y = floats_divide(n.y, floats_add(sign, n.z));

    tangents[0] = (vector_lanes){floats_multiply(n.x, scaled_y),
                                 floats_subtract(floats_multiply(n.y, scaled_y), sign), n.y};
    tangents[1] = vectors_cross(n, tangents[0]);
}

static void prepare_friction(const preparation *work, vector_lanes impulse)
{
    bundle *data = work->data;
    uint32_t lane = work->lane;
    vector_lanes tangents[2], levers_a[2], levers_b[2];

    find_tangents(work->normal, tangents);
    vectors_store(data->a.arm, lane, work->center_a);
    vectors_store(data->b.arm, lane, work->center_b);

    for (int i = 0; i < 2; i++) {
        levers_a[i] = vectors_cross(work->center_a, tangents[i]);
        levers_b[i] = vectors_cross(work->center_b, tangents[i]);
        vectors_store(data->tangents[i], lane, tangents[i]);
        floats_store(data->slide_impulse[i] + lane, vectors_dot(impulse, tangents[i]));
    }

    float_lanes one = floats_all(1), linear = floats_add(work->a.inverse_mass, work->b.inverse_mass);
    float_lanes first =
        floats_add(linear, coupling(work, levers_a[0], levers_b[0], levers_a[0], levers_b[0]));
    float_lanes second =
        floats_add(linear, coupling(work, levers_a[1], levers_b[1], levers_a[1], levers_b[1]));
    float_lanes cross = coupling(work, levers_a[0], levers_b[0], levers_a[1], levers_b[1]);

    /* Scaled to about 1 first, so that the determinant stays in range whatever the masses. */
    float_lanes least_mass = floats_divide(one, floats_add(floats_max(first, second), floats_abs(cross)));
    vector_lanes adjugate = vectors_scaled((vector_lanes){second, first, floats_negated(cross)}, least_mass);
    float_lanes determinant =
        floats_subtract(floats_multiply(adjugate.x, adjugate.y), floats_multiply(adjugate.z, adjugate.z));
    float_lanes scale = floats_divide(least_mass, floats_max(determinant, floats_all(1e-5F)));

    vectors_store(data->slide_mass, lane, vectors_scaled(adjugate, scale));
    floats_store(data->least_slide_mass + lane, least_mass);
    floats_store(data->twist_mass + lane,
                 floats_divide(one, coupling(work, work->normal, work->normal, work->normal, work->normal)));
    floats_store(data->friction + lane, floats_multiply(work->a.root_of_friction, work->b.root_of_friction));
}

static void prepare_points(preparation *work, uint32_t count)
{
    float_lanes zero = floats_all(0);

    work->center_a = work->center_b = (vector_lanes){zero, zero, zero};
    work->weight = zero;

    for (uint32_t i = 0; i < count; i++)
        prepare_point(work, i);

    float_lanes share = floats_divide(floats_all(1), work->weight);

    work->center_a = vectors_scaled(work->center_a, share);
    work->center_b = vectors_scaled(work->center_b, share);

    for (uint32_t i = 0; i < count; i++) {
        vector_lanes away = vectors_subtract(work->arms_a[i], work->center_a);

        floats_store(work->data->points[i].distance + work->lane, floats_sqrt(vectors_dot(away, away)));
    }
}

static void prepare_lanes(const solver_problem *problem, bundle_header *header, uint32_t lane)
{
    bundle *data = header->data;
    float_lanes row[ROW_LENGTH];
    preparation work;

    work.data = data;
    work.lane = lane;

    for (uint32_t i = 0; i < LANES; i++) {
        const solver_contact *touch =
            &problem->contacts[header->members[lane + i < header->count ? lane + i : 0]];

        work.contacts[i] = touch->patch;
        data->a.body[lane + i] = touch->a;
        data->b.body[lane + i] = touch->b;
        prefetch_contact(touch->patch);
    }

    prepare_side(problem, &data->a, lane, &work.a);
    prepare_side(problem, &data->b, lane, &work.b);
    load_contact_rows(&work, 0, row);

    work.normal = into_world(&work.a, vectors_from(row));
    work.point_count = floats_to_bits(row[7]);
    work.offset = vectors_add(vectors_subtract(work.b.center, work.a.center),
                              vectors_subtract(work.b.center_rest, work.a.center_rest));

    prepare_points(&work, header->point_count);
    prepare_friction(&work, vectors_from(row + 3));

    float_lanes restitution = floats_max(work.a.restitution, work.b.restitution);

    vectors_store(data->normal, lane, work.normal);
    floats_store(data->twist_impulse + lane, row[6]);
    floats_store(data->restitution + lane, restitution);
    header->can_bounce |= mask_bits(floats_less(floats_all(0), restitution)) != 0;
}

void KERNEL(bundle_prepare)(const contact_pass *pass, bundle_header *header)
{
    for (uint32_t lane = 0; lane < header->count; lane += LANES)
        prepare_lanes(pass->problem, header, lane);
}
