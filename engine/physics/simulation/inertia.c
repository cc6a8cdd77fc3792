/* A body that is turned about its spin, and keeps its angular momentum, gains energy in the second order.
   Newton's method finds the least further turn that takes it away again: a projection method, as in Hairer,
   Lubich and Wanner, "Geometric numerical integration", IV.4. */

#include "physics/simulation/inertia.h"

/* Of the sum of the moments. A needle's least moment is otherwise lost in the rounding of the others. */
static const double LEAST_MOMENT = 2e-5;

static const float LEAST_TUMBLE = 1e-4F, WIDE_TURN = 0.5F; /* radians in a step */
static const float ENERGY_TOLERANCE = 1e-6F;

enum {
    MOST_CORRECTIONS = 3
};

vec3 solve_tensor(const double tensor[9], vec3 product)
{
    vec3 x = {tensor[0], tensor[1], tensor[2]}, y = {tensor[3], tensor[4], tensor[5]};
    vec3 z = {tensor[6], tensor[7], tensor[8]};
    vec3 adjugate_times = {dot(cross(y, z), product), dot(cross(z, x), product), dot(cross(x, y), product)};

    return scaled(adjugate_times, 1 / dot(x, cross(y, z)));
}

inertia inertia_of_shape(const shape *solid)
{
    double t[9];

    for (int i = 0; i < 9; i++)
        t[i] = solid->inertia[i] / solid->volume;

    double least = LEAST_MOMENT * (t[0] + t[4] + t[8]);
    double inverse_trace = solve_tensor(t, (vec3){1, 0, 0}).x + solve_tensor(t, (vec3){0, 1, 0}).y +
                           solve_tensor(t, (vec3){0, 0, 1}).z;
    bool is_stout = inverse_trace > 0 && inverse_trace * least < 1;

    for (int i = 0; !is_stout && i < 9; i += 4)
        t[i] += least;

    vec3f x = narrow(solve_tensor(t, (vec3){1, 0, 0})), y = narrow(solve_tensor(t, (vec3){0, 1, 0}));
    vec3f z = narrow(solve_tensor(t, (vec3){0, 0, 1}));

    return (inertia){{(float)t[0], (float)t[4], (float)t[8], (float)t[1], (float)t[5], (float)t[2]},
                     {x.x, y.y, z.z, x.y, y.z, z.x}};
}

symmetric3 turned_tensor(const symmetric3 *tensor, quaternion rotation, float factor)
{
    matrix3 rows = matrix_of_rotation(inverse_rotation(rotation));
    vec3f x = scaledf(symmetric_times(tensor, rows.x), factor),
          y = scaledf(symmetric_times(tensor, rows.y), factor);
    vec3f z = scaledf(symmetric_times(tensor, rows.z), factor);

    return (symmetric3){dotf(rows.x, x), dotf(rows.y, y), dotf(rows.z, z),
                        dotf(rows.y, x), dotf(rows.z, y), dotf(rows.x, z)};
}

/* Close to rotation_about for a small turn, and much quicker. */
static quaternion slight_rotation(vec3f turn)
{
    return unit_rotation((quaternion){turn.x, turn.y, turn.z, 2 - squared_lengthf(turn) / 6});
}

/* Corrects a turn, given in the body's axes, and gives the spin in the axes that it leads to. */
static vec3f keep_energy(const inertia *body, vec3f old_spin, vec3f wanted, quaternion *turn)
{
    float most_correction = lesserf(squared_lengthf(wanted), 0.5F);
    vec3f old_momentum = symmetric_times(&body->tensor, old_spin);
    float twice_energy = dotf(old_spin, old_momentum);

    for (int i = 0;; i++) {
        vec3f momentum = unrotatedf(*turn, old_momentum);
        vec3f spin = symmetric_times(&body->inverse, momentum);
        float excess = dotf(spin, momentum) - twice_energy;

        if (fabsf(excess) <= ENERGY_TOLERANCE * twice_energy)
            return spin;

        /* The part of a wide turn that is about the momentum keeps both. */
        if (i == MOST_CORRECTIONS && lengthf(wanted) > WIDE_TURN) {
            vec3f axis = unitf(old_momentum);

            *turn = rotation_about(scaledf(axis, dotf(axis, wanted)));
            return old_spin;
        }

        /* A narrow one is a contact's doing and must stand, so it loses momentum rather than gain energy. */
        if (i == MOST_CORRECTIONS)
            return excess > 0 ? scaledf(spin, sqrtf(twice_energy / (twice_energy + excess))) : spin;

        vec3f downhill = crossf(momentum, spin);
        float slope = 2 * lengthf(downhill);
        float angle = slope > 0 ? clampedf(excess / slope, -most_correction, most_correction) : 0;

        *turn = joined_rotations(*turn, slight_rotation(scaledf(unitf(downhill), angle)));
    }
}

void tumble(const inertia *body, vec3f turn, quaternion *rotation, vec3f *spin)
{
    float squared_angle = squared_lengthf(turn);
    vec3f own_turn = unrotatedf(*rotation, turn);
    quaternion change = squared_angle < 0.04F ? slight_rotation(own_turn) : rotation_about(own_turn);

    if (squared_angle < LEAST_TUMBLE * LEAST_TUMBLE) {
        *rotation = squared_angle > 0 ? unit_rotation(joined_rotations(*rotation, change)) : *rotation;
        return;
    }

    vec3f own_spin = keep_energy(body, unrotatedf(*rotation, *spin), own_turn, &change);

    *rotation = unit_rotation(joined_rotations(*rotation, change));
    *spin = rotatedf(*rotation, own_spin);
}

vec3f spin_as_turned(const inertia *body, quaternion rotation, vec3f spin, quaternion other_rotation)
{
    vec3f momentum = rotatedf(rotation, symmetric_times(&body->tensor, unrotatedf(rotation, spin)));

    return rotatedf(other_rotation, symmetric_times(&body->inverse, unrotatedf(other_rotation, momentum)));
}
