/* How bots fight. */

#include "rules/support/sortie.h"

#include "rules/bots/probes.h"

typedef struct duel {
    sortie flight;
    int32_t bot, foe;
    const ship_state *own, *other;
    const uint32_t *counts; /* of events */
} duel;

/* A bot at the origin faces a foe who does nothing. Neither is sheltered. */
static void open_duel(duel *fight, faction which, difficulty skill, double distance)
{
    faction enemy = side_of(which) == SIDE_DRIFT ? FACTION_VEIL : FACTION_REAVER;

    fight->flight = sortie_open(NULL);
    fight->bot = add_bot(&fight->flight, which, skill, (vec3){0});
    fight->foe = add_ship(&fight->flight.scene, enemy, (vec3){0, 0, -distance});
    fight->own = &fight->flight.scene.ships[fight->bot];
    fight->other = &fight->flight.scene.ships[fight->foe];
    fight->counts = fight->flight.scene.event_counts;
    lose_shelter(&fight->flight.scene);
}

/* The foe comes round behind the bot, whose pilot has not yet woken, and shoots it down to this. */
static void weaken_bot(duel *fight, double shield)
{
    stage *scene = &fight->flight.scene;

    put_ship(scene, fight->foe, (vec3){0, 0, 90}, (vec3){0});

    while (fight->own->shield > shield) {
        scene->controls[fight->foe].buttons = BUTTON_FIRE;
        run_ticks(scene, 1);
        scene->controls[fight->foe].buttons = 0;
        run_until(scene, EVENT_SHIP_HIT, 1);
    }
}

TEST(a_bot_leads_a_foe_who_crosses_its_sights)
{
    duel fight;

    /* Aimed at where he is, a bolt would pass 20 m behind him. */
    open_duel(&fight, FACTION_BASTION, DIFFICULTY_HARD, 100);
    put_ship(&fight.flight.scene, fight.foe, (vec3){-40, 0, -90}, (vec3){55, 0, 0});
    fly_seconds(&fight.flight, 3);
    assert_that(fight.counts[EVENT_SHIP_HIT] >= 3);
    sortie_close(&fight.flight);
}

TEST(a_harder_bot_fires_sooner_and_kills_faster)
{
    uint32_t first_shot[DIFFICULTY_COUNT], kill[DIFFICULTY_COUNT];

    for (difficulty skill = DIFFICULTY_EASY; skill < DIFFICULTY_COUNT; skill++) {
        duel fight;

        open_duel(&fight, FACTION_BASTION, skill, 90);
        fly_until(&fight.flight, EVENT_FIRED, 5);
        first_shot[skill] = fight.flight.scene.state->tick;
        fly_until(&fight.flight, EVENT_SHIP_DESTROYED, 240);
        kill[skill] = fight.flight.scene.state->tick;
        sortie_close(&fight.flight);
    }

    for (difficulty skill = DIFFICULTY_NORMAL; skill < DIFFICULTY_COUNT; skill++)
        assert_that(first_shot[skill] < first_shot[skill - 1] && kill[skill] < kill[skill - 1]);
}

TEST(a_weak_bot_hides_behind_rock_and_comes_back)
{
    duel fight;

    open_duel(&fight, FACTION_BASTION, DIFFICULTY_NORMAL, 90);
    weaken_bot(&fight, 20);
    add_rock(&fight.flight.scene, 25, (vec3){70, 0, -70}, (vec3){0});

    uint32_t shots = fight.counts[EVENT_FIRED];

    fly_seconds(&fight.flight, 2);
    assert_int_equal(fight.counts[EVENT_FIRED], shots);
    fly_seconds(&fight.flight, 6);
    assert_false(is_way_clear(fight.flight.scene.state, fight.other->at.position, fight.own->at.position, 0));
    assert_int_equal(fly_until(&fight.flight, EVENT_SHIP_HIT, 25).ship, fight.foe);
    sortie_close(&fight.flight);
}

TEST(a_drained_bot_breaks_off)
{
    duel fight;

    open_duel(&fight, FACTION_DELVER, DIFFICULTY_NORMAL, 80);
    put_ship(&fight.flight.scene, fight.foe, (vec3){0, 0, 80}, (vec3){0});
    fight.flight.scene.controls[fight.bot].buttons = BUTTON_ABILITY;

    while (fight.own->energy > BOT_DRAINED / 2)
        run_ticks(&fight.flight.scene, 1);

    fly_seconds(&fight.flight, 5);
    assert_that(ship_distance(&fight.flight, fight.bot, fight.other->at.position) > BOT_FIGHT_DISTANCE);
    assert_int_equal(fight.counts[EVENT_FIRED], 0);
    sortie_close(&fight.flight);
}

TEST(a_bot_loses_a_cloaked_foe_and_searches_where_it_last_saw_him)
{
    const vec3 last_seen = {150, 0, -150}, hideout = {-100, 0, 0};
    double nearest = INFINITY;
    duel fight;

    open_duel(&fight, FACTION_REAVER, DIFFICULTY_HARD, 90);
    put_ship(&fight.flight.scene, fight.foe, last_seen, (vec3){0});
    fight.flight.scene.controls[fight.foe].buttons = BUTTON_ABILITY;
    fly_seconds(&fight.flight, CLOAK_FADE_SECONDS);
    put_ship(&fight.flight.scene, fight.foe, hideout, (vec3){0});

    uint32_t shots = fight.counts[EVENT_FIRED];

    for (int tick = 0; tick < 7 * TICKS_PER_SECOND; tick++) {
        fly_tick(&fight.flight);
        nearest = lesser(nearest, ship_distance(&fight.flight, fight.bot, last_seen));
    }

    assert_that(nearest < BOT_ARRIVAL);
    assert_int_equal(fight.counts[EVENT_FIRED], shots);

    fight.flight.scene.controls[fight.foe].buttons = BUTTON_FIRE;
    assert_int_equal(fly_until(&fight.flight, EVENT_SHIP_HIT, 15).ship, fight.foe);
    sortie_close(&fight.flight);
}

TEST(a_bot_shoots_through_rock_that_hides_its_foe)
{
    duel fight;

    open_duel(&fight, FACTION_BASTION, DIFFICULTY_HARD, 90);
    add_rock(&fight.flight.scene, 10, (vec3){0, 0, -60}, (vec3){0});
    fly_seconds(&fight.flight, 3);
    assert_that(fight.counts[EVENT_CARVED] >= 4);
    assert_int_equal(fly_until(&fight.flight, EVENT_SHIP_HIT, 10).ship, fight.foe);
    sortie_close(&fight.flight);
}

TEST(a_veil_stalks_under_its_cloak_and_drops_it_to_fight)
{
    duel fight;

    open_duel(&fight, FACTION_VEIL, DIFFICULTY_HARD, 200);
    fly_until(&fight.flight, EVENT_CLOAKED, 2);
    fly_until(&fight.flight, EVENT_UNCLOAKED, 8);
    assert_that(ship_distance(&fight.flight, fight.bot, fight.other->at.position) < BOT_FIGHT_DISTANCE);
    assert_int_equal(fight.counts[EVENT_FIRED], 0);
    fly_until(&fight.flight, EVENT_SHIP_HIT, 5);
    sortie_close(&fight.flight);
}

TEST(a_weak_veil_cloaks_to_get_away)
{
    duel fight;

    open_duel(&fight, FACTION_VEIL, DIFFICULTY_NORMAL, 90);
    weaken_bot(&fight, 20);
    fly_seconds(&fight.flight, 3);
    assert_false(is_sensed_by(fight.own, SIDE_DRIFT));
    sortie_close(&fight.flight);
}

TEST(a_bastion_bursts_only_with_its_foe_in_reach)
{
    duel fight;

    open_duel(&fight, FACTION_BASTION, DIFFICULTY_NORMAL, 100);

    game_event burst = fly_until(&fight.flight, EVENT_BURST, 10);

    assert_that(ship_distance(&fight.flight, fight.foe, burst.at) < BURST_RADIUS);
    sortie_close(&fight.flight);
}

TEST(a_reaver_shatters_its_foes_cover_unless_the_blast_would_reach_itself)
{
    for (int is_close = 0; is_close < 2; is_close++) {
        duel fight;

        open_duel(&fight, FACTION_REAVER, DIFFICULTY_HARD, 150);
        add_rock(&fight.flight.scene, 20, (vec3){0, 0, is_close ? -40 : -110}, (vec3){0});
        fly_seconds(&fight.flight, 1.2);
        assert_int_equal(fight.counts[EVENT_TORPEDO_LAUNCHED], !is_close);
        assert_int_equal(fight.counts[EVENT_SHATTERED], !is_close);
        sortie_close(&fight.flight);
    }
}

TEST(a_delver_bores_towards_a_hidden_foe)
{
    duel fight;

    open_duel(&fight, FACTION_DELVER, DIFFICULTY_HARD, 80);
    add_rock(&fight.flight.scene, 14, (vec3){0, 0, -45}, (vec3){0});
    fly_seconds(&fight.flight, 1);
    assert_true(fight.own->has_beam);
    assert_that(fight.counts[EVENT_CARVED] > 0 && fight.counts[EVENT_FIRED] == 0);
    sortie_close(&fight.flight);
}

TEST(a_bot_slings_a_rock_at_its_foe)
{
    duel fight;

    open_duel(&fight, FACTION_BASTION, DIFFICULTY_HARD, 300);

    thing_id stone = add_rock(&fight.flight.scene, 8, (vec3){20, 0, 50}, (vec3){0});

    /* The hook rests at the start of a life, so the bot is held back until it thinks of it. */
    for (int tick = 0; fight.own->hook.phase == HOOK_STOWED; tick++) {
        assert_that(tick < 15 * TICKS_PER_SECOND);

        if (fight.own->at.position.z < -5)
            put_ship(&fight.flight.scene, fight.bot, (vec3){0}, (vec3){0});

        fly_tick(&fight.flight);
    }

    fly_until(&fight.flight, EVENT_HOOK_RELEASED, BOT_SLING_SECONDS);
    fly_tick(&fight.flight);

    const thing_state *rock = rock_of(&fight.flight.scene, stone);

    assert_that(dot(rock->velocity, unit(minus(fight.other->at.position, rock->center))) > BOT_SLING_SPEED);
    sortie_close(&fight.flight);
}

TEST(bots_leave_other_ships_controls_alone)
{
    duel fight;

    open_duel(&fight, FACTION_VEIL, DIFFICULTY_HARD, 90);
    bots_leave_ship(fight.flight.crew, fight.bot);
    bots_take_ship(fight.flight.crew, NO_SHIP, DIFFICULTY_HARD);
    bots_take_ship(fight.flight.crew, MOST_SHIPS, DIFFICULTY_HARD);
    bots_take_ship(fight.flight.crew, fight.foe, DIFFICULTY_COUNT);
    fly_seconds(&fight.flight, 2);
    assert_near(length_of(fight.own->velocity) + length_of(fight.other->velocity), 0, 0);
    sortie_close(&fight.flight);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_leads_a_foe_who_crosses_its_sights),
        cmocka_unit_test(a_harder_bot_fires_sooner_and_kills_faster),
        cmocka_unit_test(a_weak_bot_hides_behind_rock_and_comes_back),
        cmocka_unit_test(a_drained_bot_breaks_off),
        cmocka_unit_test(a_bot_loses_a_cloaked_foe_and_searches_where_it_last_saw_him),
        cmocka_unit_test(a_bot_shoots_through_rock_that_hides_its_foe),
        cmocka_unit_test(a_veil_stalks_under_its_cloak_and_drops_it_to_fight),
        cmocka_unit_test(a_weak_veil_cloaks_to_get_away),
        cmocka_unit_test(a_bastion_bursts_only_with_its_foe_in_reach),
        cmocka_unit_test(a_reaver_shatters_its_foes_cover_unless_the_blast_would_reach_itself),
        cmocka_unit_test(a_delver_bores_towards_a_hidden_foe),
        cmocka_unit_test(a_bot_slings_a_rock_at_its_foe),
        cmocka_unit_test(bots_leave_other_ships_controls_alone),
    };

    return RUN_TESTS(tests);
}
