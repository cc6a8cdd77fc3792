/* Where the display puts things, and what it remembers. The pilot has place 0, at the origin. */

#include "game/common/scoreboard.h"
#include "game/hud/minimap.h"
#include "support/test.h"

#include <string.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
};

static match_state game;
static hud_log memory;
static moment now;
static view_camera camera;

static ship_state *add_ship(int32_t place, faction which, vec3 at)
{
    placement frame = {at, NO_ROTATION};

    game.ships[place] = (ship_state){.is_present = true,
                                     .is_alive = true,
                                     .faction = which,
                                     .at = frame,
                                     .before = frame,
                                     .shield = FULL_SHIELD};
    return &game.ships[place];
}

static void begin(void)
{
    memset(&game, 0, sizeof game);
    hud_log_reset(&memory);
    add_ship(0, FACTION_VEIL, (vec3){0});
    now = (moment){.state = &game, .share = 1};
    camera = (view_camera){.at = {0, 5, 18}, .forward = {0, -0.04, -1}};
}

static void run_ticks(int count)
{
    for (int i = 0; i < count; i++) {
        game.tick++;
        hud_log_note_tick(&memory, &game, 0);
        game.events.count = 0;
    }
}

static outlook look(void)
{
    easel board = easel_of(NULL, WIDTH, HEIGHT, 1);

    return make_outlook(&board, &camera, &now, &memory);
}

static double gap_between(scree_vec2 a, scree_vec2 b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

TEST(a_marker_lies_where_the_renderer_draws_its_point)
{
    begin();
    camera.up = (vec3){1, 2, 0};

    for (uint32_t width = 480; width <= 3840; width *= 2) {
        uint32_t height = width * 9 / 16;
        easel board = easel_of(NULL, width, height, 1);
        outlook seen = make_outlook(&board, &camera, &now, &memory);
        vec3 point = {30, -12, -90};
        marker mark = marker_of(&seen, point);
        scree_vec2 pixel;

        assert_true(camera_project(&camera, width, height, point, &pixel) && mark.is_in_view);
        assert_near(mark.at.x * board.scale, pixel.x, 1e-6);
        assert_near(mark.at.y * board.scale, pixel.y, 1e-6);
    }
}

TEST(what_is_out_of_view_is_pinned_on_the_side_to_turn_to)
{
    static const struct {
        vec3 point;
        scree_vec2 outward;
    } cases[] = {{{500, 0, -10}, {1, 0}},   {{-5, 0, 100}, {-1, 0}}, {{0, 80, 0}, {0, -1}},
                 {{3, -4, 50}, {0.6, 0.8}}, {{0, 0, 100}, {0, 1}},   {{0, 0, 0}, {0, 1}}};

    begin();
    camera = (view_camera){0};

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        outlook seen = look();
        marker mark = marker_of(&seen, cases[i].point);
        scree_vec2 middle = middle_of_easel(&seen.board);
        double reach = gap_between(mark.at, middle);

        assert_false(mark.is_in_view);
        assert_near(gap_between(mark.at, moved_along(middle, cases[i].outward, reach)), 0, 1e-9);
        assert_true(reach > HEIGHT / 4.0 && mark.at.x < WIDTH && mark.at.y < HEIGHT);
    }
}

TEST(the_lead_allows_for_a_target_that_is_shown_late)
{
    begin();

    ship_state *enemy = add_ship(3, FACTION_REAVER, (vec3){0, 0, -150});
    vec3 lead;

    enemy->velocity = (vec3){50, 0, 0};
    run_ticks(1);

    outlook seen = look();
    moment late = *seen.now;

    late.lag = 0.25;
    seen.now = &late;
    assert_true(find_lead(&seen, &lead));

    vec3 meeting = plus(enemy->at.position, scaled(enemy->velocity, late.lag + length_of(lead) / BOLT_SPEED));

    assert_near(length_of(minus(lead, meeting)), 0, 1e-9);
}

TEST(a_bolt_fired_with_the_crosshair_on_the_lead_meets_the_target)
{
    begin();

    ship_state *own = &game.ships[0], *enemy = add_ship(3, FACTION_REAVER, (vec3){-20, 10, -150});
    vec3 lead;

    own->velocity = (vec3){-10, 20, -40};
    enemy->velocity = (vec3){50, 0, 10};
    run_ticks(1);

    outlook seen = look();

    assert_true(find_lead(&seen, &lead));

    vec3 bolt_velocity = plus(own->velocity, scaled(unit(lead), BOLT_SPEED));
    double seconds = length_of(lead) / BOLT_SPEED;
    vec3 meeting = plus(enemy->at.position, scaled(enemy->velocity, seconds));

    assert_near(length_of(minus(scaled(bolt_velocity, seconds), meeting)), 0, 1e-9);

    vec3 axis = cross((vec3){0, 0, -1}, unit(lead));

    own->at.rotation = rotation_about(narrow(scaled(unit(axis), asin(length_of(axis)))));
    seen = look();
    assert_near(gap_between(marker_along(&seen, guns_line(&seen.own_at)).at, marker_along(&seen, lead).at), 0,
                0.01);
}

TEST(the_crosshair_settles_on_a_near_target_that_the_guns_point_at)
{
    begin();
    add_ship(1, FACTION_DELVER, (vec3){0, 0, -40});
    run_ticks(TICKS_PER_SECOND);

    outlook seen = look();

    assert_near(gap_between(marker_along(&seen, (vec3){0, 0, -1}).at, marker_of(&seen, (vec3){0, 0, -40}).at),
                0, 0.1);
}

TEST(there_is_no_lead_beyond_a_bolts_reach)
{
    assert_true(length_of(lead_of((vec3){0, 0, -0.9 * BOLT_SPEED * BOLT_SECONDS}, (vec3){0})) > 0);
    assert_true(length_of(lead_of((vec3){0, 0, -1.1 * BOLT_SPEED * BOLT_SECONDS}, (vec3){0})) == 0);
    assert_true(length_of(lead_of((vec3){0, 0, -10}, (vec3){0, 0, -2 * BOLT_SPEED})) == 0);
}

TEST(the_target_is_the_enemy_nearest_to_the_guns_line_and_does_not_flicker)
{
    begin();
    add_ship(1, FACTION_BASTION, (vec3){0, 0, -50});
    add_ship(2, FACTION_REAVER, (vec3){0, 0, 50});
    run_ticks(1);
    assert_int_equal(memory.target, NO_SHIP);

    add_ship(3, FACTION_REAVER, (vec3){22, 0, -100});
    add_ship(4, FACTION_DELVER, (vec3){-20, 0, -100});
    run_ticks(1);
    assert_int_equal(memory.target, 4);

    game.ships[3].at.position.x = 18;
    run_ticks(1);
    assert_int_equal(memory.target, 4);

    game.ships[3].at.position.x = 2;
    run_ticks(1);
    assert_int_equal(memory.target, 3);

    game.ships[3].cloak = 1;
    game.ships[4].is_alive = false;
    run_ticks(1);
    assert_int_equal(memory.target, NO_SHIP);
}

TEST(the_minimap_looks_down_from_the_camera)
{
    begin();
    add_ship(0, FACTION_VEIL, (vec3){100, 0, 0});
    camera = (view_camera){.forward = {1, 0, 0}, .up = {0, 0, 1}}; /* its right is -Y */

    outlook seen = look();
    blip near = blip_of(&seen, (vec3){100 + MINIMAP_RANGE / 2, -MINIMAP_RANGE / 4, -MINIMAP_RANGE / 5});
    blip far = blip_of(&seen, (vec3){100 - 3 * MINIMAP_RANGE, 4 * MINIMAP_RANGE, 9 * MINIMAP_RANGE});

    assert_true(!near.is_beyond && far.is_beyond);
    assert_near(gap_between(near.at, (scree_vec2){0.25, -0.5}), 0, 1e-9);
    assert_near(near.height, -0.2, 1e-9);
    assert_near(gap_between(far.at, (scree_vec2){-0.8, 0.6}), 0, 1e-9);
    assert_near(far.height, 1, 0);
}

static void add_hit(int32_t ship, int32_t by, vec3 toward)
{
    add_event(&game.events, &(game_event){EVENT_SHIP_HIT, ship, by, .direction = toward, .amount = 10});
}

TEST(blows_keep_their_direction_and_a_beam_is_one_blow)
{
    begin();
    add_hit(1, 2, (vec3){0, 1, 0});
    run_ticks(1);
    assert_true(memory.blows[0].time == LONG_AGO && memory.last_hit_given == LONG_AGO);

    add_hit(0, 1, (vec3){-1, 0, 0});

    for (int i = 0; i < 2 * LOGGED_BLOWS; i++) {
        add_hit(0, 2, (vec3){1, 0, 0});
        run_ticks(1);
    }

    outlook seen = look();

    assert_near(bearing_of(&seen, memory.blows[0].toward).x, 1, 1e-9);
    assert_near(bearing_of(&seen, memory.blows[1].toward).x, -1, 1e-9);
    assert_true(memory.last_hit_given == LONG_AGO);

    add_hit(2, 0, (vec3){0, 1, 0});
    run_ticks(1);
    assert_near(memory.last_hit_given, game.tick * TICK_SECONDS, 1e-9);
}

TEST(the_feed_keeps_the_last_kills_even_of_pilots_who_left)
{
    begin();
    memcpy(add_ship(1, FACTION_REAVER, (vec3){0})->name, "Flint", sizeof "Flint");

    for (int i = 0; i <= LOGGED_KILLS; i++)
        add_event(&game.events, &(game_event){EVENT_SHIP_DESTROYED, 1, .other = 0});

    add_event(&game.events, &(game_event){EVENT_SHIP_DESTROYED, 0, .other = NO_SHIP});
    run_ticks(1);
    game.ships[1] = (ship_state){0};

    assert_int_equal(memory.kills[0].killer.ship, NO_SHIP);
    assert_int_equal(memory.kills[1].victim.team, SIDE_DRIFT);
    assert_string_equal(memory.own_kill.victim.name, "Flint");
    assert_int_equal(memory.own_death.victim.ship, 0);
}

TEST(pilots_rank_by_kills_and_then_by_deaths)
{
    int32_t ranked[MOST_SHIPS];

    begin();
    game.ships[0].deaths = 2;
    add_ship(2, FACTION_REAVER, (vec3){0})->kills = 9;
    add_ship(5, FACTION_BASTION, (vec3){0})->deaths = 1;
    add_ship(7, FACTION_VEIL, (vec3){0})->kills = 1;

    assert_int_equal(rank_pilots(&game, SIDE_CONCORD, ranked), 3);
    assert_memory_equal(ranked, ((int32_t[]){7, 5, 0}), 3 * sizeof *ranked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marker_lies_where_the_renderer_draws_its_point),
        cmocka_unit_test(what_is_out_of_view_is_pinned_on_the_side_to_turn_to),
        cmocka_unit_test(the_lead_allows_for_a_target_that_is_shown_late),
        cmocka_unit_test(a_bolt_fired_with_the_crosshair_on_the_lead_meets_the_target),
        cmocka_unit_test(the_crosshair_settles_on_a_near_target_that_the_guns_point_at),
        cmocka_unit_test(there_is_no_lead_beyond_a_bolts_reach),
        cmocka_unit_test(the_target_is_the_enemy_nearest_to_the_guns_line_and_does_not_flicker),
        cmocka_unit_test(the_minimap_looks_down_from_the_camera),
        cmocka_unit_test(blows_keep_their_direction_and_a_beam_is_one_blow),
        cmocka_unit_test(the_feed_keeps_the_last_kills_even_of_pilots_who_left),
        cmocka_unit_test(pilots_rank_by_kills_and_then_by_deaths),
    };

    return RUN_TESTS(tests);
}
