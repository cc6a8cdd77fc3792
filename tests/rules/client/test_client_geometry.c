/* Clients have the server's geometry: from the start, from the middle, and after a fault of their own. */

#include "rules/support/lobby.h"

static const match_desc small_field = {.asteroid_count = 12, .has_station = true};
static const server_desc battle = {
    .seed = 3, .bot_count = 8, .skill = DIFFICULTY_HARD, .round = &small_field};
static const client_desc bot = {
    .name = "Wren", .faction = FACTION_REAVER, .is_bot = true, .skill = DIFFICULTY_HARD};

static const thing_state *thing_of(const match_state *state, thing_id id)
{
    for (uint32_t i = 0; i < state->thing_count; i++)
        if (state->things[i].id == id)
            return &state->things[i];

    return NULL;
}

static thing_id first_asteroid(const matter *stuff)
{
    uint32_t index = 0;

    while (matter_at(stuff, index)->kind != THING_ASTEROID)
        index++;

    return matter_at(stuff, index)->id;
}

static void spoil(match_source *client, blow dealt)
{
    blow_outcome outcome;

    assert_ok(matter_take(client_matter(client), &dealt, &outcome, NULL));
    assert_true(outcome.has_changed || outcome.new_count > 0);
}

static blow hole_in(const matter *stuff, thing_id id)
{
    vec3 center = matter_find(stuff, id)->center;

    return (blow){
        .kind = BLOW_CARVE, .target = id, .at = center, .to = plus(center, (vec3){0, 60, 0}), .radius = 2};
}

static void shatter_on_server(lobby *room, thing_id id)
{
    field *rocks =
        match_field((match *)(uintptr_t)server_match(room->host)); /* NOLINT(performance-no-int-to-ptr) */
    strike hit = {.target = id,
                  .at = field_find(rocks, id)->center,
                  .normal = {0, 1, 0},
                  .direction = {0, -1, 0},
                  .radius = 1,
                  .damage = TORPEDO_ROCK_DAMAGE,
                  .ship = NO_SHIP};

    assert_ok(field_strike(rocks, &hit, NULL, NULL));
}

static void assert_recovery(lobby *room, match_source *client)
{
    assert_false(lobby_agrees(room, client));
    LOBBY_RUN_UNTIL(room, lobby_agrees(room, client));

    uint64_t desyncs = client_get_stats(client).desyncs;

    assert_that(desyncs > 0);
    lobby_run(room, 2 * TICKS_PER_SECOND);
    assert_true(lobby_agrees(room, client));
    assert_int_equal(client_get_stats(client).desyncs, desyncs);
}

TEST(clients_have_the_servers_geometry_at_each_tick_that_they_show)
{
    lobby *room = lobby_open(battle, NULL);
    const match_state *truth = lobby_truth(room);
    match_source *early = lobby_join(room, bot);

    for (; truth->counts.carves < 10 || truth->counts.kills < 1; lobby_run(room, 1))
        assert_that(truth->tick < 120 * TICKS_PER_SECOND && (truth->tick < 20 || lobby_agrees(room, early)));

    match_source *late = lobby_join(room, bot);
    uint64_t carves = truth->counts.carves;

    LOBBY_RUN_UNTIL(room, truth->counts.carves > carves + 10);
    assert_true(lobby_agrees(room, late));

    /* The last blow is still waiting for its tick. */
    assert_int_not_equal(late->hash(late), server_get_stats(room->host).geometry_hash);
    lobby_part(room);

    for (uint32_t i = 0; i < room->client_count; i++) {
        assert_that(client_get_stats(room->clients[i]).hash_checks > 10);
        assert_int_equal(client_get_stats(room->clients[i]).desyncs, 0);
    }

    lobby_close(room);
}

/* The client is a tenth of a second behind, in which nothing flies far. */
TEST(things_are_shown_where_they_are_from_their_first_tick)
{
    lobby *room = lobby_open(battle, NULL);
    const match_state *truth = lobby_truth(room), *shown = lobby_join(room, bot)->state;
    thing_id newest = 0;
    uint32_t wrecks = 0, boulders = 0;

    LOBBY_RUN_UNTIL(room, shown->thing_count == truth->thing_count);
    shatter_on_server(room, first_asteroid(client_matter(room->clients[0])));

    for (; wrecks < WRECK_PIECES || boulders < 5; lobby_run(room, 1)) {
        assert_that(truth->tick < 120 * TICKS_PER_SECOND);

        for (const thing_state *thing = shown->things; thing < shown->things + shown->thing_count; thing++) {
            const thing_state *real = thing_of(truth, thing->id);
            body_info body;

            assert_true(body_get_info(shown->physics, thing->body, &body));
            assert_near(length_of(minus(body.center, thing->center)), 0, 0.2 * thing->radius);
            assert_that(!real || length_of(minus(thing->center, real->center)) < 20);

            wrecks += thing->id > newest && thing->kind == THING_WRECK;
            boulders += thing->id > newest && thing->kind == THING_BOULDER;
            newest = thing->id > newest ? thing->id : newest;
        }

        const matter *stuff = client_matter(room->clients[0]);

        for (uint32_t i = 0; matter_at(stuff, i); i++)
            assert_that(matter_at(stuff, i)->kind == THING_ASTEROID ||
                        thing_of(shown, matter_at(stuff, i)->id));
    }

    lobby_close(room);
}

TEST(a_thing_that_differs_is_fetched_once_and_drawn_anew)
{
    lobby *room = lobby_open((server_desc){.round = &small_field}, NULL);
    match_source *client = lobby_join(room, (client_desc){0});
    thing_id id = first_asteroid(client_matter(client));

    LOBBY_RUN_UNTIL(room, thing_of(client->state, id));
    spoil(client, hole_in(client_matter(client), id));
    lobby_run(room, 1);

    uint32_t revision = thing_of(client->state, id)->revision;

    assert_recovery(room, client);
    assert_int_equal(server_get_stats(room->host).fetches, 1);
    assert_int_not_equal(thing_of(client->state, id)->revision, revision);
    lobby_close(room);
}

TEST(any_fault_is_mended_while_the_battle_goes_on)
{
    lobby *room = lobby_open(battle, NULL);
    match_source *client = lobby_join(room, (client_desc){0});
    const matter *stuff = client_matter(client);

    LOBBY_RUN_UNTIL(room, lobby_truth(room)->counts.carves > 3);

    thing_id missing = first_asteroid(stuff);

    spoil(client, (blow){.kind = BLOW_REMOVE, .target = missing});
    assert_recovery(room, client);
    assert_that(thing_of(client->state, missing) || !thing_of(lobby_truth(room), missing));

    spoil(client, (blow){.kind = BLOW_GROW, .seed = 5, .radius = 8});
    assert_recovery(room, client);

    spoil(client, (blow){.kind = BLOW_SHATTER, .target = first_asteroid(stuff), .seed = 5});
    assert_recovery(room, client);

    for (uint32_t i = 0; matter_at(stuff, i); i++)
        if (matter_at(stuff, i)->kind == THING_ASTEROID)
            matter_take(client_matter(client), (blow[]){hole_in(stuff, matter_at(stuff, i)->id)},
                        &(blow_outcome){0}, NULL);

    assert_recovery(room, client);
    lobby_part(room);
    lobby_close(room);
}

TEST(a_client_that_has_stalled_catches_up)
{
    lobby *room = lobby_open(battle, NULL);
    match_source *client = lobby_join(room, bot);

    LOBBY_RUN_UNTIL(room, lobby_truth(room)->counts.carves > 3);

    for (int i = 0; i < 3 * TICKS_PER_SECOND; i++)
        lobby_step_server(room);

    LOBBY_RUN_UNTIL(room, client_get_stats(client).shown_tick + 10 > lobby_truth(room)->tick);
    LOBBY_RUN_UNTIL(room, lobby_agrees(room, client));
    assert_near(client->state->tick, lobby_truth(room)->tick, 30);
    lobby_part(room);
    assert_int_equal(client_get_stats(client).desyncs, 0);
    lobby_close(room);
}

TEST(rounds_follow_each_other)
{
    lobby *room =
        lobby_open((server_desc){.seed = 9, .round = &(match_desc){.asteroid_count = 3, .seconds = 1}}, NULL);
    match_source *client = lobby_join(room, bot);
    uint64_t first_hash = client->hash(client);

    assert_int_equal(client->state->round, 1);
    LOBBY_RUN_UNTIL(room, client->state->has_ended);
    LOBBY_RUN_UNTIL(room, client->state->round == 2 && client->state->thing_count == 3);

    assert_false(client->state->has_ended);
    assert_int_equal(client->state->seed, lobby_truth(room)->seed);
    assert_string_equal(client->state->ships[client->ship].name, bot.name);
    assert_int_not_equal(client->hash(client), first_hash);
    lobby_part(room);
    assert_int_equal(client_get_stats(client).desyncs, 0);
    lobby_close(room);
}

TEST(no_desync_comes_of_a_foul_network)
{
    lobby *room = lobby_open(battle, &FOUL_WEATHER);

    while (lobby_truth(room)->counts.carves < 3)
        lobby_step_server(room);

    match_source *client = lobby_join(room, bot);
    uint64_t carves = lobby_truth(room)->counts.carves;

    LOBBY_RUN_UNTIL(room, lobby_truth(room)->counts.carves > carves + 10 &&
                              client_get_stats(client).hash_checks > 100);
    LOBBY_RUN_UNTIL(room, lobby_agrees(room, client));
    assert_int_equal(client_get_stats(client).desyncs, 0);
    assert_that(relay_get_counts(room->between).lost > 0);

    spoil(client, hole_in(client_matter(client), first_asteroid(client_matter(client))));
    LOBBY_RUN_UNTIL(room, client_get_stats(client).desyncs > 0 && lobby_agrees(room, client));
    lobby_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clients_have_the_servers_geometry_at_each_tick_that_they_show),
        cmocka_unit_test(things_are_shown_where_they_are_from_their_first_tick),
        cmocka_unit_test(a_thing_that_differs_is_fetched_once_and_drawn_anew),
        cmocka_unit_test(any_fault_is_mended_while_the_battle_goes_on),
        cmocka_unit_test(a_client_that_has_stalled_catches_up),
        cmocka_unit_test(rounds_follow_each_other),
        cmocka_unit_test(no_desync_comes_of_a_foul_network),
    };

    return RUN_TESTS(tests);
}
