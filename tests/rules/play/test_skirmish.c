/* Who is seated in a skirmish, and who flies what. */

#include "rules/play/skirmish.h"
#include "support/test.h"

static scree_context *context;
static shipyard *yard;

static skirmish *start(skirmish_desc desc)
{
    skirmish *fight = skirmish_create(context, &desc, yard, NULL);

    assert_that(fight != NULL);
    return fight;
}

static const match_state *state_of(const skirmish *fight)
{
    return match_get_state(skirmish_match(fight));
}

TEST(bots_even_out_the_sides_and_the_factions_and_each_has_its_own_name)
{
    skirmish *fight = start((skirmish_desc){
        .seed = 3, .bot_count = MOST_SHIPS - 1, .has_player = true, .player_faction = FACTION_DELVER});
    const ship_state *ships = state_of(fight)->ships;
    int seated[FACTION_COUNT] = {0}, lead = 0;

    assert_int_equal(ships[PLAYER_SHIP].faction, FACTION_DELVER);

    for (int i = 0; i < MOST_SHIPS; i++) {
        seated[ships[i].faction]++;
        lead += side_of(ships[i].faction) == SIDE_CONCORD ? 1 : -1;
        assert_true(ships[i].is_present && lead >= -1 && lead <= 1);

        for (int j = 0; j < i; j++)
            assert_string_not_equal(ships[i].name, ships[j].name);
    }

    for (int each = 0; each < FACTION_COUNT; each++)
        assert_int_equal(seated[each], MOST_SHIPS / FACTION_COUNT);

    assert_int_equal(state_of(fight)->kills_to_win, KILLS_TO_WIN);
    skirmish_destroy(fight);
}

TEST(the_player_alone_flies_the_first_ship_of_an_endless_match)
{
    skirmish *fight = start((skirmish_desc){.bot_count = 1, .has_player = true, .is_endless = true});
    const match_state *now = state_of(fight);

    assert_ok(skirmish_step(fight, &(ship_controls){.roll = 123}, NULL));
    assert_int_equal(now->ships[PLAYER_SHIP].controls.roll, 123);
    assert_ok(skirmish_step(fight, NULL, NULL));
    assert_int_equal(now->ships[PLAYER_SHIP].controls.roll, 0);
    assert_int_equal(now->ships[PLAYER_SHIP].controls.thrust, 0);
    assert_int_equal(now->kills_to_win + now->last_tick, 0);
    skirmish_destroy(fight);
}

TEST(what_cannot_be_played_is_refused)
{
    const skirmish_desc wrong[] = {{.bot_count = MOST_SHIPS + 1},
                                   {.bot_count = MOST_SHIPS, .has_player = true},
                                   {.skill = DIFFICULTY_COUNT},
                                   {.has_player = true, .player_faction = FACTION_COUNT}};

    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        scree_error error = {0};

        assert_null(skirmish_create(context, &wrong[i], yard, &error));
        assert_error(&error, i < 2 ? SCREE_OUT_OF_RANGE : SCREE_INVALID_ARGUMENT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_even_out_the_sides_and_the_factions_and_each_has_its_own_name),
        cmocka_unit_test(the_player_alone_flies_the_first_ship_of_an_endless_match),
        cmocka_unit_test(what_cannot_be_played_is_refused),
    };

    context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    yard = shipyard_create(context, NULL);

    int status = RUN_TESTS(tests);

    shipyard_destroy(yard);
    scree_context_destroy(context);
    return status;
}
