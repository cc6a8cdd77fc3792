/* Without gravity, collisions and tethers keep both momenta and add no energy. */

#include "physics/support/scenes.h"

enum {
    SEEDS = 6,
    SWARM_SIZE = 8,
    MOST_LINKS = 8,
    TEN_SECONDS = 10 * STEPS_A_SECOND,
};

#define TOLERANCE 0.01

static const simulation_desc restless_in_space = {.never_sleeps = true};
static const vec3 common_velocity = {0.3, -0.2, 0.1};

typedef struct chain {
    joint_id links[MOST_LINKS];
    uint32_t count;
} chain;

/* The worst of a run, as shares of what there was at the start. */
typedef struct errors {
    double momentum, angular_momentum, energy_gain, stretch;
    double final_energy;
    uint32_t push_count, pull_count;
} errors;

static double relative_change(vec3 now, vec3 before)
{
    return length_of(minus(now, before)) / length_of(before);
}

/* The motion of the whole would hide a gain. */
static double inner_energy(const totals *sum)
{
    return sum->kinetic_energy - dot(sum->momentum, sum->momentum) / (2 * sum->mass);
}

static errors watch(const rig *scene, const chain *tethers)
{
    totals start = totals_of(scene);
    errors worst = {0};

    for (int step = 0; step < TEN_SECONDS; step++) {
        run_steps(scene, 1);

        totals now = totals_of(scene);
        double turned = relative_change(now.angular_momentum, start.angular_momentum);

        assert_that(isfinite(now.kinetic_energy));
        worst.final_energy = inner_energy(&now) / inner_energy(&start);
        worst.energy_gain = greater(worst.energy_gain, worst.final_energy - 1);
        worst.momentum = greater(worst.momentum, relative_change(now.momentum, start.momentum));
        worst.angular_momentum = greater(worst.angular_momentum, turned);
        worst.push_count += count_contacts(scene);

        for (uint32_t i = 0; i < tethers->count; i++) {
            joint_info link = joint_of(scene, tethers->links[i]);

            worst.stretch =
                greater(worst.stretch, length_of(minus(link.ends[0], link.ends[1])) / link.length - 1);
            worst.pull_count += link.force > 0;
        }
    }

    return worst;
}

static void assert_conserved(const errors *worst, uint32_t variant, uint64_t seed)
{
    double most = greater(greater(worst->momentum, worst->angular_momentum),
                          greater(worst->energy_gain, worst->stretch));

    if (!(most <= TOLERANCE))
        fail_with("variant %u, seed %u: momentum %.4f, angular momentum %.4f, energy gain %.4f, stretch %.4f",
                  variant, (unsigned)seed, worst->momentum, worst->angular_momentum, worst->energy_gain,
                  worst->stretch);
}

/* From the corners of a cube towards its centre, with a swirl. SPECIMEN_COUNT stands for all kinds. */
static errors collide_swarm(specimen kind, body_surface surface, uint64_t seed)
{
    rig scene = open_rig(restless_in_space);
    random_stream stream = {seed};

    for (uint32_t i = 0; i < SWARM_SIZE; i++) {
        vec3 corner = {i & 1 ? 1.5 : -1.5, i & 2 ? 1.5 : -1.5, i & 4 ? 1.5 : -1.5};
        vec3 at = plus(corner, random_offset(&stream, 0.3));
        vec3 inward = plus(scaled(at, -2), cross((vec3){0.2, 0.4, 0.1}, at));
        specimen chosen = kind == SPECIMEN_COUNT ? (specimen)(i % SPECIMEN_COUNT) : kind;
        body_desc desc = {.shape = random_specimen(&scene, chosen, &stream), .surface = &surface};

        desc.mass = random_between(&stream, 1, 5);
        desc.state.at = (placement){at, random_attitude(&stream)};
        desc.state.velocity = plus(inward, common_velocity);
        desc.state.spin = random_offset(&stream, 3);
        put_body(&scene, desc);
    }

    errors worst = watch(&scene, &(chain){0});

    assert_that(worst.push_count > 0);
    close_rig(&scene);
    return worst;
}

static void collide_all_kinds(double friction, double restitution)
{
    for (uint32_t kind = 0; kind <= SPECIMEN_COUNT; kind++) {
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            errors worst = collide_swarm((specimen)kind, (body_surface){friction, restitution}, seed);
            assert_conserved(&worst, kind, seed);
        }
    }
}

TEST(smooth_bodies_that_do_not_bounce_keep_their_momenta)
{
    collide_all_kinds(0, 0);
}

TEST(rough_bodies_that_do_not_bounce_keep_their_momenta)
{
    collide_all_kinds(0.8, 0);
}

TEST(bodies_that_bounce_by_half_keep_their_momenta)
{
    collide_all_kinds(0, 0.5);
    collide_all_kinds(0.8, 0.5);
}

TEST(smooth_bodies_that_bounce_fully_gain_no_energy)
{
    collide_all_kinds(0, 1);
}

TEST(rough_bodies_that_bounce_fully_gain_no_energy)
{
    collide_all_kinds(0.8, 1);
}

/* These are swept, and many spin away at the limit. */
TEST(bodies_that_meet_at_great_speed_keep_their_momenta)
{
    static const double speeds[] = {30, 100, 300}, masses[] = {1, 8, 1000};
    const uint32_t pairings = SPECIMEN_COUNT * SPECIMEN_COUNT;

    for (uint32_t i = 0; i < 3 * pairings; i++) {
        rig scene = open_rig(restless_in_space);
        random_stream stream = {i};
        body_desc shot = {.mass = masses[i / pairings], .state.velocity.x = speeds[(i + i / 6) % 3]};
        body_desc target = {.mass = 1, .state = {.at.position = {5, 0.15, 0}, .velocity = common_velocity}};

        shot.shape = random_specimen(&scene, (specimen)(i % SPECIMEN_COUNT), &stream);
        shot.state.at.rotation = random_attitude(&stream);
        target.shape = random_specimen(&scene, (specimen)(i % pairings / SPECIMEN_COUNT), &stream);
        target.state.at.rotation = random_attitude(&stream);
        put_body(&scene, shot);
        put_body(&scene, target);

        errors worst = watch(&scene, &(chain){0});

        assert_that(worst.push_count > 0);
        assert_conserved(&worst, 0, i);
        close_rig(&scene);
    }
}

typedef struct chain_plan {
    uint32_t link_count;
    double off_center; /* the most that an end lies from its body's origin, along each axis */
    double slack;      /* as a share of the distance */
    double mass_ratio; /* between neighbours */
    double turn_rate;
} chain_plan;

/* A row of bodies 3 m apart that whirls about its middle. */
static errors whirl_chain(chain_plan plan, uint64_t seed)
{
    rig scene = open_rig(restless_in_space);
    random_stream stream = {seed};
    chain tethers = {.count = plan.link_count};
    body_id bodies[MOST_LINKS + 1];

    for (uint32_t i = 0; i <= plan.link_count; i++) {
        vec3 at = {3 * (i - plan.link_count / 2.0), 0, 0}, spin = {0, plan.turn_rate, 0};
        body_desc desc = {.shape = random_specimen(&scene, (specimen)((i + seed) % SPECIMEN_MESH), &stream),
                          .mass = i % 2 ? plan.mass_ratio : 1};

        desc.state.at = (placement){at, random_attitude(&stream)};
        desc.state.velocity = plus(plus(cross(spin, at), common_velocity), random_offset(&stream, 0.1));
        desc.state.spin = plus(spin, random_offset(&stream, 1));
        bodies[i] = put_body(&scene, desc);
    }

    for (uint32_t i = 0; i < plan.link_count; i++) {
        tether_desc desc = {.a = bodies[i], .b = bodies[i + 1]};

        desc.on_a = plus(body_of(&scene, desc.a).center, random_offset(&stream, plan.off_center));
        desc.on_b = plus(body_of(&scene, desc.b).center, random_offset(&stream, plan.off_center));
        desc.length = (1 + plan.slack) * length_of(minus(desc.on_a, desc.on_b));
        tethers.links[i] = put_tether(&scene, desc);
    }

    errors worst = watch(&scene, &tethers);

    assert_that(worst.pull_count > 0);
    close_rig(&scene);
    return worst;
}

static void whirl_all(const chain_plan *plans, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            errors worst = whirl_chain(plans[i], seed);
            assert_conserved(&worst, i, seed);
        }
    }
}

TEST(a_tether_between_centres_holds_whatever_the_masses)
{
    static const chain_plan plans[] = {
        {1, 0, 0, 1, 2}, {1, 0, 0, 10, 2}, {1, 0, 0, 1000, 2}, {1, 0, 0, 1, 10}};
    whirl_all(plans, COUNT_OF(plans));
}

TEST(a_tether_off_the_centres_holds)
{
    static const chain_plan plans[] = {{1, 0.4, 0, 1, 2}, {1, 0.4, 0, 100, 2}, {1, 0.4, 0, 3, 5}};
    whirl_all(plans, COUNT_OF(plans));
}

TEST(a_slack_tether_holds_when_it_snaps_taut)
{
    static const chain_plan plans[] = {{1, 0, 1, 1, 3}, {1, 0.4, 1, 1, 3}, {1, 0.4, 3, 100, 10}};
    whirl_all(plans, COUNT_OF(plans));
}

TEST(a_chain_of_tethers_holds)
{
    static const chain_plan plans[] = {
        {3, 0, 0, 1, 1}, {8, 0, 0, 1, 1}, {4, 0.3, 0, 1, 1}, {4, 0.3, 0.3, 1, 1}, {4, 0.3, 0, 10, 1},
    };
    whirl_all(plans, COUNT_OF(plans));
}

TEST(a_light_link_holds_two_heavy_bodies_that_whirl)
{
    static const chain_plan plans[] = {{2, 0, 0, 0.01, 8}, {8, 0, 0, 0.02, 3}};
    whirl_all(plans, COUNT_OF(plans));
}

TEST(two_that_whirl_on_a_tether_do_not_slow_down)
{
    assert_near(whirl_chain((chain_plan){1, 0, 0, 1, 2}, 0).final_energy, 1, TOLERANCE);
}

/* Spins a box nearly about one of its axes, and returns how often that axis turns right round. */
static uint32_t count_flips(vec3f axis, double rate)
{
    rig scene = open_rig(restless_in_space);
    vec3 spin = scaled(plus(widen(axis), (vec3){0.01, 0.01, 0.01}), rate);
    body_desc desc = {.shape = cuboid_shape(&scene, (vec3){0.1, 0.3, 0.6}), .state.spin = spin};
    body_id box = put_body(&scene, desc);
    body_info start = body_of(&scene, box);
    uint32_t flips = 0;

    for (int step = 0; step < TEN_SECONDS; step++) {
        run_steps(&scene, 1);

        body_info now = body_of(&scene, box);
        double alignment = dotf(rotatedf(now.state.at.rotation, axis), axis);

        flips += (flips % 2 ? alignment : -alignment) > 0.9;
        assert_near(relative_change(now.angular_momentum, start.angular_momentum), 0, TOLERANCE);
        assert_near(now.kinetic_energy / start.kinetic_energy, 1, TOLERANCE);
    }

    close_rig(&scene);
    return flips;
}

TEST(a_box_flips_about_its_middle_axis_and_about_no_other)
{
    for (int rate = 5; rate <= 20; rate *= 2) {
        assert_int_equal(count_flips((vec3f){1, 0, 0}, rate), 0);
        assert_true(count_flips((vec3f){0, 1, 0}, rate) >= 2);
        assert_int_equal(count_flips((vec3f){0, 0, 1}, rate), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smooth_bodies_that_do_not_bounce_keep_their_momenta),
        cmocka_unit_test(rough_bodies_that_do_not_bounce_keep_their_momenta),
        cmocka_unit_test(bodies_that_bounce_by_half_keep_their_momenta),
        cmocka_unit_test(smooth_bodies_that_bounce_fully_gain_no_energy),
        cmocka_unit_test(rough_bodies_that_bounce_fully_gain_no_energy),
        cmocka_unit_test(bodies_that_meet_at_great_speed_keep_their_momenta),
        cmocka_unit_test(a_tether_between_centres_holds_whatever_the_masses),
        cmocka_unit_test(a_tether_off_the_centres_holds),
        cmocka_unit_test(a_slack_tether_holds_when_it_snaps_taut),
        cmocka_unit_test(a_chain_of_tethers_holds),
        cmocka_unit_test(a_light_link_holds_two_heavy_bodies_that_whirl),
        cmocka_unit_test(two_that_whirl_on_a_tether_do_not_slow_down),
        cmocka_unit_test(a_box_flips_about_its_middle_axis_and_about_no_other),
    };

    return RUN_TESTS(tests);
}
