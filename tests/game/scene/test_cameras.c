/* The chase camera and the cinema, among bodies and with no picture. */

#include "flight.h"
#include "game/scene/chase.h"
#include "game/scene/cinema.h"
#include "support/test.h"

static scree_context *context;
static simulation *physics;
static shape *probe;
static match_state played;
static chase_camera chase;
static cinema_camera cinema;

static ship_state *const pilot = &played.ships[0];

static void begin(void)
{
    context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    physics = simulation_create(context, NULL, NULL);
    probe = shape_create_sphere(context, CAMERA_CLEARANCE, NULL);
    played = (match_state){.physics = physics};
    chase = (chase_camera){0};
    cinema = (cinema_camera){0};
    launch_ship(&played, 0, FACTION_VEIL, (vec3){0});
}

static void end(void)
{
    shape_release(probe);
    simulation_destroy(physics);
    scree_context_destroy(context);
}

static body_id add_block(vec3 at, vec3 half_size, body_layer layer)
{
    shape *block = shape_create_box(context, half_size, NULL);
    body_desc desc = {.kind = BODY_STATIC, .shape = block, .state.at.position = at, .filter.layer = layer};
    body_id body = body_create(physics, &desc, NULL);

    shape_release(block);
    assert_that(body != 0);
    return body;
}

static void follow(void)
{
    chase_follow(&chase, &played, 0, &(obstacles){physics, probe});
    cinema_follow(&cinema, &played, &(obstacles){physics, probe});
}

static void fly(int ticks)
{
    while (ticks-- > 0) {
        coast(&played);
        follow();
    }
}

static view_camera chased(double share)
{
    return chase_view(&chase, &(moment){.state = &played, .share = share});
}

/* In a picture of 160 by 90, from its middle. */
static scree_vec2 seen_at(view_camera camera, vec3 point)
{
    scree_vec2 pixel;

    assert_that(camera_project(&camera, 160, 90, point, &pixel));
    return (scree_vec2){pixel.x - 80, pixel.y - 45};
}

static bool is_in_picture(view_camera camera, vec3 point)
{
    scree_vec2 pixel = seen_at(camera, point);

    return fabs(pixel.x) < 72 && fabs(pixel.y) < 38;
}

TEST(the_chase_looks_where_the_guns_point_and_keeps_its_ship_in_view_through_any_turn)
{
    const vec3 spins[] = {{0, 0, 0}, {2.2, 0, 0}, {-2.2, 0, 0}, {0, 2.2, 0}, {0, 0, 3}, {1.5, -1.5, 2}};

    for (size_t i = 0; i < COUNT_OF(spins); i++) {
        begin();
        pilot->spin = spins[i];
        pilot->velocity = (vec3){20, 0, -60};

        for (int tick = 0; tick < 200; tick++) {
            fly(1);

            transform ship = transform_of(pilot->at);
            scree_vec2 aim = seen_at(chased(1), transform_point(&ship, scaled(AHEAD, CHASE_AIM_DISTANCE)));

            assert_near(hypot(aim.x, aim.y), 0, 0.01);
            assert_that(is_in_picture(chased(1), ship.position));
            assert_that(transform_point_from_world(&ship, chased(1).at).z > 2 * pilot->radius);
        }

        end();
    }
}

TEST(the_chase_goes_on_from_one_tick_where_it_left_the_last)
{
    begin();
    fly(1);
    pilot->spin = (vec3){1, 2, 0};
    pilot->velocity = (vec3){0, 30, -50};

    for (int tick = 0; tick < 60; tick++) {
        view_camera last = chased(1);

        fly(1);
        assert_near(distance_between(chased(0).at, last.at), 0, 1e-9);
        assert_near(distance_between(chased(0).forward, last.forward), 0, 1e-9);
        assert_that(distance_between(chased(1).at, last.at) > 0.1);
    }

    end();
}

TEST(no_camera_enters_rock_even_beside_it_or_around_a_wreck)
{
    const double gaps[] = {6, 2, CAMERA_CLEARANCE / 2};

    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        begin();
        add_block((vec3){0, 0, gaps[i] + 100}, (vec3){500, 500, 100}, LAYER_ROCKS);
        launch_ship(&played, 1, FACTION_REAVER, (vec3){0, 0, -80});
        pilot->spin = (vec3){0.7, 1.9, 0};

        for (int tick = 0; tick < 500; tick++) {
            /* It dies as it heads for the wall. */
            if (tick == 299)
                pilot->velocity = chase.velocity = (vec3){30, 0, 10};

            pilot->is_alive = tick < 300;
            fly(1);
            assert_that(chased(0.5).at.z < gaps[i] && chased(1).at.z < gaps[i]);
            assert_that(boom_camera(&cinema.boom, 1).at.z < gaps[i]);
        }

        end();
    }
}

TEST(the_boom_ignores_grit_and_grows_back_gently_after_rock)
{
    begin();
    fly(1);

    vec3 seat = chased(1).at;

    add_block(scaled(seat, 0.5), (vec3){1, 1, 1}, LAYER_GRIT);
    fly(1);
    assert_near(distance_between(chased(1).at, seat), 0, 1e-9);

    body_id rock = add_block(scaled(seat, 0.5), (vec3){1, 1, 1}, LAYER_ROCKS);

    fly(1);
    assert_that(length_of(chased(1).at) < length_of(seat) / 2);
    body_destroy(physics, rock);

    for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
        fly(1);
        assert_that(distance_between(chased(0).at, chased(1).at) < 0.5);
    }

    assert_near(distance_between(chased(1).at, seat), 0, 0.01);
    end();
}

/* The greatest angle by which it strays in half a second. */
static double shake_after(const game_event *event)
{
    vec3 calm = chased(1).forward;
    double most = 0;

    coast(&played);
    add_event(&played.events, event);
    follow();

    for (int tick = 0; tick < TICKS_PER_SECOND / 2; tick++) {
        most = greater(most, distance_between(unit(chased(0.5).forward), calm));
        fly(1);
    }

    fly(3 * TICKS_PER_SECOND);
    assert_near(distance_between(chased(1).forward, calm), 0, 1e-6);
    return most;
}

TEST(the_chase_shakes_a_little_at_its_own_hits_and_near_blasts_and_then_settles)
{
    begin();
    fly(1);

    double grazed = shake_after(&(game_event){EVENT_SHIP_HIT, .amount = BOLT_DAMAGE});
    double crushed = shake_after(&(game_event){EVENT_CRASH, .amount = 1e6});

    assert_that(grazed > 0.002 && crushed > 1.5 * grazed && crushed < 0.03);
    assert_that(shake_after(&(game_event){EVENT_BLAST, .ship = 1, .at.x = 30, .amount = 30}) > 0.002);
    assert_that(shake_after(&(game_event){EVENT_BLAST, .ship = 1, .at.x = 300, .amount = 30}) < 1e-6);
    assert_that(shake_after(&(game_event){EVENT_SHIP_HIT, .ship = 1, .amount = BOLT_DAMAGE}) < 1e-6);
    end();
}

TEST(the_chase_draws_back_from_a_wreck_and_cuts_to_the_next_ship)
{
    begin();
    fly(5);
    pilot->is_alive = false;
    fly(2 * TICKS_PER_SECOND);

    scree_vec2 wreck = seen_at(chased(1), pilot->at.position);

    assert_that(hypot(wreck.x, wreck.y) < 1 && length_of(chased(1).at) > 35);

    launch_ship(&played, 0, FACTION_VEIL, (vec3){300, 0, 0});
    fly(1);
    assert_that(distance_between(chased(0).at, pilot->at.position) < 20);
    end();
}

TEST(the_cinema_finds_the_fight_and_moves_on_when_that_ends)
{
    begin();
    launch_ship(&played, 1, FACTION_BASTION, (vec3){10, 0, 0});
    launch_ship(&played, 2, FACTION_VEIL, (vec3){300, 0, 0});
    launch_ship(&played, 3, FACTION_DELVER, (vec3){300, 20, 70});
    launch_ship(&played, 4, FACTION_REAVER, (vec3){-150, 0, 0});
    fly(TICKS_PER_SECOND);

    for (int ship = 2; ship <= 3; ship++)
        assert_that(is_in_picture(boom_camera(&cinema.boom, 1), played.ships[ship].at.position));

    played.ships[2].is_alive = false;
    fly(TICKS_PER_SECOND);
    assert_that(boom_camera(&cinema.boom, 1).at.x > 250);
    fly(2 * TICKS_PER_SECOND);
    assert_that(length_of(boom_camera(&cinema.boom, 1).at) < 40);
    end();
}

TEST(with_no_ships_the_cinema_looks_at_the_field_from_outside)
{
    begin();
    *pilot = (ship_state){0};
    fly(3);

    view_camera camera = boom_camera(&cinema.boom, 0.5);

    assert_that(length_of(camera.at) > FIELD_RADIUS && is_in_picture(camera, (vec3){0}));
    end();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chase_looks_where_the_guns_point_and_keeps_its_ship_in_view_through_any_turn),
        cmocka_unit_test(the_chase_goes_on_from_one_tick_where_it_left_the_last),
        cmocka_unit_test(no_camera_enters_rock_even_beside_it_or_around_a_wreck),
        cmocka_unit_test(the_boom_ignores_grit_and_grows_back_gently_after_rock),
        cmocka_unit_test(the_chase_shakes_a_little_at_its_own_hits_and_near_blasts_and_then_settles),
        cmocka_unit_test(the_chase_draws_back_from_a_wreck_and_cuts_to_the_next_ship),
        cmocka_unit_test(the_cinema_finds_the_fight_and_moves_on_when_that_ends),
        cmocka_unit_test(with_no_ships_the_cinema_looks_at_the_field_from_outside),
    };

    return RUN_TESTS(tests);
}
