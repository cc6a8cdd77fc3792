/* Fast bodies do not pass through thin ones. */

#include "physics/support/scenes.h"

enum {
    SHOTS = 24,
    BOLT_KINDS = 3
};

#define BOLT_SPEED 1000.0
#define BOLT_MASS 0.01

/* It faces along X. */
static const vec3 plate_half_size = {0.005, 2, 2};

static shape *bolt_shape(const rig *scene, uint32_t kind, random_stream *stream)
{
    if (kind == 0)
        return sphere_shape(scene, 0.02);

    if (kind == 1)
        return shape_create_capsule(scene->context, 0.15, 0.02, NULL);

    return shard_shape(scene, (vec3){0.1, 0.03, 0.05}, stream);
}

/* From 20 to 60 m away, and up to 35 degrees off the normal. */
static body_id shoot(const rig *scene, vec3 target, double side, uint32_t kind, random_stream *stream)
{
    vec3 aside = random_offset(stream, 0.5), line = unit((vec3){-side, aside.y, aside.z});
    body_desc desc = {.shape = bolt_shape(scene, kind, stream), .mass = BOLT_MASS};

    desc.state.at.position = minus(target, scaled(line, random_between(stream, 20, 60)));
    desc.state.at.rotation = random_attitude(stream);
    desc.state.velocity = scaled(line, BOLT_SPEED);
    desc.state.spin = random_offset(stream, 20);
    return put_body(scene, desc);
}

static vec3f seen_from(const rig *scene, body_id id, vec3 point)
{
    body_info info = body_of(scene, id);
    return unplaced_point(&info.state.at, point);
}

/* A bolt that glances off may well pass beside it. */
static bool crosses_plate(vec3f from, vec3f to)
{
    if ((from.x < 0) == (to.x < 0))
        return false;

    vec3f crossing = mixf(from, to, from.x / (from.x - to.x));
    return fabsf(crossing.y) < plate_half_size.y && fabsf(crossing.z) < plate_half_size.z;
}

static void assert_plate_stops_bolt(body_kind kind, bool is_mesh, vec3 at, uint32_t shot)
{
    rig scene = open_rig(IN_SPACE);
    random_stream stream = {shot};
    double side = shot % 2 ? 1 : -1, impulse = 0;
    shape *sheet = (is_mesh ? cuboid_mesh_shape : cuboid_shape)(&scene, plate_half_size);
    body_id plate = put_body(&scene, (body_desc){.kind = kind, .shape = sheet, .state.at.position = at});

    /* Half of the plates have fallen asleep. */
    run_seconds(&scene, shot & 2);

    vec3 aim = random_offset(&stream, 1);
    body_id bolt = shoot(&scene, plus(at, (vec3){0, aim.y, aim.z}), side, shot % BOLT_KINDS, &stream);

    for (int step = 0; step < 12; step++) {
        vec3f before = seen_from(&scene, plate, body_of(&scene, bolt).center);
        contact_event event;

        run_steps(&scene, 1);

        if (crosses_plate(before, seen_from(&scene, plate, body_of(&scene, bolt).center)))
            fail_with("shot %u passed through in step %d", shot, step);

        if (find_contact(&scene, plate, bolt, &event)) {
            impulse += event.impulse;
            assert_near(seen_from(&scene, plate, event.on_a).x, 0, 2 * plate_half_size.x);
        }
    }

    /* Were it to strike with its very tip, it would still lose a tenth of its momentum. */
    assert_that(impulse > 0.1 * BOLT_MASS * BOLT_SPEED);

    if (kind == BODY_DYNAMIC)
        assert_that(body_of(&scene, plate).state.velocity.x * side < 0);

    close_rig(&scene);
}

static void shoot_at_plates(body_kind kind, bool is_mesh, vec3 at)
{
    for (uint32_t shot = 0; shot < SHOTS; shot++)
        assert_plate_stops_bolt(kind, is_mesh, at, shot);
}

TEST(a_bolt_hits_a_static_plate)
{
    shoot_at_plates(BODY_STATIC, false, (vec3){0});
}

TEST(a_bolt_hits_a_static_mesh)
{
    shoot_at_plates(BODY_STATIC, true, (vec3){0});
}

TEST(a_bolt_hits_and_pushes_a_dynamic_plate)
{
    shoot_at_plates(BODY_DYNAMIC, false, (vec3){0});
}

TEST(a_bolt_hits_and_pushes_a_dynamic_mesh)
{
    shoot_at_plates(BODY_DYNAMIC, true, (vec3){0});
}

TEST(a_bolt_hits_a_plate_far_from_the_origin)
{
    shoot_at_plates(BODY_STATIC, false, (vec3){1e9, -1e8, 1e7});
}

TEST(a_bolt_that_passes_close_by_is_not_disturbed)
{
    for (uint32_t shot = 0; shot < SHOTS; shot++) {
        rig scene = open_rig(IN_SPACE);
        random_stream stream = {shot};
        vec3 from = {-random_between(&stream, 20, 60), plate_half_size.y + 0.1, 0},
             velocity = {BOLT_SPEED, 0, 0};
        shape *sheet = (shot % 2 ? cuboid_mesh_shape : cuboid_shape)(&scene, plate_half_size);
        body_id bolt = put_body(&scene, (body_desc){.shape = sphere_shape(&scene, 0.02),
                                                    .state = {.at.position = from, .velocity = velocity}});

        put_body(&scene, (body_desc){.kind = BODY_STATIC, .shape = sheet});
        run_steps(&scene, 12);
        assert_vector_near(body_of(&scene, bolt).center, plus(from, scaled(velocity, 12 * STEP)), 0.001);
        close_rig(&scene);
    }
}

TEST(two_bolts_meet_head_on)
{
    for (int shot = 0; shot < SHOTS; shot++) {
        rig scene = open_rig(IN_SPACE);
        body_id left = put_ball(&scene, (vec3){-20 - 1.7 * shot, 0, 0}, (vec3){BOLT_SPEED, 0, 0});
        body_id right = put_ball(&scene, (vec3){20, 0, 0}, (vec3){-BOLT_SPEED, 0, 0});

        run_steps(&scene, 12);
        assert_that(body_of(&scene, left).center.x < body_of(&scene, right).center.x);
        assert_near(totals_of(&scene).momentum.x, 0, 0.01);
        close_rig(&scene);
    }
}

TEST(a_bolt_that_bounces_stays_in_a_closed_room)
{
    for (uint64_t seed = 0; seed < SHOTS; seed++) {
        rig scene = open_rig(IN_SPACE);
        random_stream stream = {seed};
        body_desc desc = {.shape = bolt_shape(&scene, (uint32_t)seed % BOLT_KINDS, &stream),
                          .surface = &(body_surface){0, 0.9}};

        desc.state.velocity = scaled(unit(random_offset(&stream, 1)), BOLT_SPEED);

        body_id bolt = put_body(&scene, desc);

        for (int wall = 0; wall < 6; wall++) {
            vec3 normal = {wall % 3 == 0, wall % 3 == 1, wall % 3 == 2};
            vec3 half_size = minus((vec3){2, 2, 2}, scaled(normal, 2 - plate_half_size.x));

            put_body(&scene, (body_desc){.kind = BODY_STATIC,
                                         .shape = cuboid_shape(&scene, half_size),
                                         .state.at.position = scaled(normal, wall < 3 ? 2 : -2)});
        }

        for (int step = 0; step < 2 * STEPS_A_SECOND; step++) {
            run_steps(&scene, 1);

            if (!(largest_magnitude(body_of(&scene, bolt).center) < 2))
                fail_with("bolt %u got out in step %d", (unsigned)seed, step);
        }

        close_rig(&scene);
    }
}

TEST(a_crate_that_a_blow_makes_fast_does_not_pass_through_a_plate)
{
    rig scene = open_rig(IN_SPACE);
    body_id crate = put_crate(&scene, (vec3){-3, 0, 0});

    put_body(&scene, (body_desc){.kind = BODY_STATIC, .shape = cuboid_shape(&scene, plate_half_size)});
    put_ball(&scene, (vec3){-4.5, 0, 0}, (vec3){BOLT_SPEED, 0, 0});
    run_steps(&scene, 12);
    assert_that(body_of(&scene, crate).center.x < 0);
    close_rig(&scene);
}

/* A heavy block slides along the ground, or a kinematic one just over it, at a light board that sleeps. */
static body_id shove_board(const rig *scene, body_kind kind, double speed, double board_x)
{
    body_desc board = {.shape = cuboid_shape(scene, (vec3){0.05, 0.25, 0.25}), .mass = 1};
    body_desc block = {.kind = kind, .shape = cuboid_shape(scene, (vec3){0.25, 0.25, 0.25}), .mass = 200};

    board.state.at.position = (vec3){board_x, 0.25, 0};
    block.state = (body_state){.at.position = {-20, 0.25, 0}, .velocity.x = speed};
    put_ground(scene, (vec3){0});

    body_id id = put_body(scene, board);

    run_seconds(scene, 1);
    assert_false(body_of(scene, id).is_awake);
    put_body(scene, block);
    run_seconds(scene, 30 / speed + 3 * STEP);
    return id;
}

TEST(a_heavy_or_kinematic_body_shoves_a_light_one_out_of_its_way)
{
    for (int shot = 0; shot < SHOTS; shot++) {
        rig scene = open_rig(ON_EARTH);
        double speed = BOLT_SPEED / (1 + shot % 12), start = 0.13 * shot;
        body_id board = shove_board(&scene, shot < 12 ? BODY_DYNAMIC : BODY_KINEMATIC, speed, start);

        assert_that(body_of(&scene, board).center.x > start + 1);
        close_rig(&scene);
    }
}

TEST(a_shove_does_not_carry_a_body_through_a_plate)
{
    for (int shot = 0; shot < SHOTS; shot++) {
        rig scene = open_rig(IN_SPACE);
        body_desc paddle = {.kind = BODY_KINEMATIC, .shape = cuboid_shape(&scene, plate_half_size)};
        body_id shoved = put_ball(&scene, (vec3){-2 - 0.1 * shot, 0, 0}, (vec3){0});

        paddle.state = (body_state){.at.position.x = -8, .velocity.x = BOLT_SPEED};
        put_body(&scene, paddle);
        put_body(&scene, (body_desc){.kind = BODY_STATIC, .shape = cuboid_shape(&scene, plate_half_size)});
        run_steps(&scene, 2);
        assert_near(body_of(&scene, shoved).center.x, -0.5, 0.05);
        close_rig(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bolt_hits_a_static_plate),
        cmocka_unit_test(a_bolt_hits_a_static_mesh),
        cmocka_unit_test(a_bolt_hits_and_pushes_a_dynamic_plate),
        cmocka_unit_test(a_bolt_hits_and_pushes_a_dynamic_mesh),
        cmocka_unit_test(a_bolt_hits_a_plate_far_from_the_origin),
        cmocka_unit_test(a_bolt_that_passes_close_by_is_not_disturbed),
        cmocka_unit_test(two_bolts_meet_head_on),
        cmocka_unit_test(a_bolt_that_bounces_stays_in_a_closed_room),
        cmocka_unit_test(a_crate_that_a_blow_makes_fast_does_not_pass_through_a_plate),
        cmocka_unit_test(a_heavy_or_kinematic_body_shoves_a_light_one_out_of_its_way),
        cmocka_unit_test(a_shove_does_not_carry_a_body_through_a_plate),
    };

    return RUN_TESTS(tests);
}
