/* How debris is cleared away. */

#include "space.h"

static space *open_rubble(void)
{
    space *sky = open_space((field_desc){0});

    smash(sky, add_asteroid(sky, ROUND_SEED, 12, (body_state){0}));
    return sky;
}

static thing_state largest_of(const space *sky)
{
    thing_state largest = {0};

    for (uint32_t i = 0; i < sky->state.thing_count; i++)
        if (sky->state.things[i].radius > largest.radius)
            largest = sky->state.things[i];

    return largest;
}

TEST(debris_fades_evenly_and_harmlessly_and_leaves_nothing_behind)
{
    space *sky = open_rubble();
    thing_id id = largest_of(sky).id;
    uint32_t fading_ticks = 0;
    double fade = 0;

    assert_int_equal(info_of(sky, thing_of(sky, id).body).filter.layer, LAYER_ROCKS);

    for (const thing_state *piece; (piece = field_find(sky->rocks, id)); pass_ticks(sky, 1)) {
        collision_filter filter = info_of(sky, piece->body).filter;

        assert_that(piece->fade >= fade && piece->fade < fade + 0.02);
        assert_that(filters_meet(&filter, &(collision_filter){.layer = LAYER_SHIPS}) == (piece->fade == 0));
        fade = piece->fade;
        fading_ticks += fade > 0;
    }

    assert_near(fading_ticks, FADE_SECONDS * TICKS_PER_SECOND, 2);
    pass_seconds(sky, 20);
    assert_int_equal(sky->state.thing_count, 0);
    assert_int_equal(simulation_get_info(sky->physics).body_count, 0);
    assert_null(matter_at(field_matter(sky->rocks), 0));
    close_space(sky);
}

TEST(what_a_hook_holds_stays_until_it_is_let_go)
{
    space *sky = open_rubble();
    thing_id id = largest_of(sky).id;

    sky->state.ships[3].hook = (hook_state){.phase = HOOK_HOLDING, .held = id};
    pass_seconds(sky, 90);
    assert_that(sky->state.thing_count == 1 && thing_of(sky, id).fade == 0);

    sky->state.ships[3].hook = (hook_state){0};
    pass_seconds(sky, 90);
    assert_int_equal(sky->state.thing_count, 0);
    close_space(sky);
}

TEST(debris_is_capped_and_the_large_pieces_stay)
{
    space *sky = open_rubble();
    thing_id large = largest_of(sky).id;
    uint32_t made = 0;

    for (int i = 0; made < 2 * (MOST_DEBRIS + MOST_FADING_DEBRIS); i++) {
        ship_state ship = {.at = {{50 + 40.0 * (i % 8), 0, 5.0 * i}, NO_ROTATION}};
        uint32_t count = sky->state.thing_count;

        assert_ok(field_wreck(sky->rocks, &ship, ship.at.position, &sky->error));
        made += sky->state.thing_count - count;
        pass_ticks(sky, 1);
        assert_that(sky->state.thing_count <= MOST_DEBRIS + MOST_FADING_DEBRIS);
    }

    pass_seconds(sky, FADE_SECONDS);
    assert_int_equal(sky->state.thing_count, MOST_DEBRIS);
    assert_that(thing_of(sky, large).fade == 0);
    close_space(sky);
}

TEST(a_boulder_breaks_again_until_only_dust_is_left)
{
    space *sky = open_rubble();
    uint32_t hits = 0;

    for (; sky->state.thing_count > 0; hits++) {
        smash(sky, largest_of(sky).id);
        assert_ok(field_update(sky->rocks, &sky->error));
    }

    assert_that(sky->state.counts.fractures > 1 && sky->state.counts.fractures < hits);
    close_space(sky);
}

TEST(a_mighty_strike_only_knocks_a_light_piece)
{
    space *sky = open_rubble();
    thing_state piece = largest_of(sky);

    assert_ok(field_strike(
        sky->rocks, &(strike){piece.id, piece.center, .direction = {1, 0, 0}, .radius = 2, .impulse = 1e12},
        NULL, &sky->error));
    assert_near(thing_of(sky, piece.id).velocity.x - piece.velocity.x, MOST_KNOCK, 1e-3);
    close_space(sky);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(debris_fades_evenly_and_harmlessly_and_leaves_nothing_behind),
        cmocka_unit_test(what_a_hook_holds_stays_until_it_is_let_go),
        cmocka_unit_test(debris_is_capped_and_the_large_pieces_stay),
        cmocka_unit_test(a_boulder_breaks_again_until_only_dust_is_left),
        cmocka_unit_test(a_mighty_strike_only_knocks_a_light_piece),
    };

    return RUN_TESTS(tests);
}
