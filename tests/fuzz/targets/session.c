/* A server and two clients play in a small field, while the input meddles with all that one of them says and
   hears. That one may fail, with words for its player. The server and the bystander must not notice. */

#include "fuzz/support/choices.h"
#include "fuzz/support/memory_net.h"
#include "rules/client/client.h"
#include "rules/protocol/inputs.h"
#include "rules/server/guests.h"
#include "rules/support/quarry.h"

#include <stdlib.h>

enum {
    MOST_MOVES = 48,
    MOST_COSTLY_MOVES = 2,
    MOST_TICKS = 120,
    OPENING_TICKS = 6, /* by the end of which a client flies */
    MOST_FORGED_ITEMS = 3,
    MOST_FORGED_SIZE = 4096,
};

typedef struct session {
    choices from;
    uint32_t ticks, costly_moves;

    /* They have a context of their own, since the victim may be made to use up the trial's memory. */
    scree_context *calm_context;
    server *host;
    match_source *bystander;

    scree_context *victims_context;
    match_source *victim; /* NULL once it has ended */
    peer_id victims_peer;
    ship_controls controls;
} session;

/* Playing */

static void assert_is_finite(const placement *at)
{
    assert_that(isfinite(taxicab_norm(at->position)) && isfinite(lengthf(vector_part(at->rotation))));
}

/* The game draws all of this, and indexes its tables with it. */
static void assert_can_be_shown(const match_source *source)
{
    const match_state *state = source->state;
    scree_mesh_data mesh;

    assert_that(source->ship >= NO_SHIP && source->ship < MOST_SHIPS && state->shot_count <= MOST_SHOTS);

    for (const ship_state *ship = state->ships; ship < state->ships + MOST_SHIPS; ship++) {
        assert_that(ship->faction < FACTION_COUNT);
        assert_is_finite(&ship->at);
    }

    for (uint32_t i = 0; i < state->shot_count; i++)
        assert_that(isfinite(taxicab_norm(state->shots[i].at)));

    for (uint32_t i = 0; i < state->thing_count; i++) {
        assert_ok(scree_mesh_get_data(state->things[i].mesh, &mesh, NULL));
        assert_is_finite(&state->things[i].at);
    }
}

static void close_victim(session *play)
{
    if (play->victim)
        play->victim->close(play->victim);

    play->victim = NULL;
}

static void step_victim(session *play)
{
    scree_error error = {0};
    bool goes_on = succeeded(play->victim->step(play->victim, &play->controls, &error) == SCREE_OK, &error);

    assert_can_be_shown(play->victim);

    if (!goes_on || play->victim->has_run_out)
        close_victim(play);
}

static void play_ticks(session *play, uint32_t count)
{
    scree_error error = {0};

    for (; count > 0 && play->ticks < MOST_TICKS; count--, play->ticks++) {
        net_pass_time(TICK_SECONDS);
        server_step(play->host, &error);
        play->bystander->step(play->bystander, NULL, &error);
        assert_no_error(&error);
        assert_can_be_shown(play->bystander);

        if (play->victim)
            step_victim(play);
    }
}

static match_source *call_server(scree_context *context, faction which, bool is_bot)
{
    client_desc desc = {.address = USUAL_ADDRESS, .name = "Pilot", .faction = which, .is_bot = is_bot};
    match_source *source = open_client(context, &desc, quarry_shipyard(), NULL);

    assert_that(source != NULL);
    return source;
}

/* Choosing */

static uint32_t choose_word(choices *from)
{
    uint32_t code = choose_below(from, 256);

    return code < 224 ? code : code < 240 ? UINT32_MAX - (code - 224) : 1U << (2 * (code - 240) + 1);
}

static net_route choose_route(session *play)
{
    return (net_route){play->victims_peer, choose_below(&play->from, 2)};
}

static delivery choose_way(choices *from)
{
    return choose_below(from, 2) ? DELIVER_LATEST : DELIVER_SURELY;
}

static ship_controls choose_controls(choices *from)
{
    int16_t axes[6];

    for (size_t i = 0; i < COUNT_OF(axes); i++)
        axes[i] = axis_of_share((choose_below(from, 3) - 1.0));

    return (ship_controls){
        axes[0], axes[1], axes[2], axes[3], axes[4], axes[5], (uint8_t)choose_below(from, ALL_BUTTONS + 1)};
}

/* None of those that grow a thing, which takes long. */
static blow choose_blow(choices *from)
{
    blow dealt = {.kind = (blow_kind)(BLOW_WRECK + choose_below(from, BLOW_REMOVE + 1 - BLOW_WRECK))};

    dealt.target = choose_word(from);
    dealt.owner = (faction)choose_below(from, FACTION_COUNT);
    dealt.at = dealt.to = choose_point(from);
    dealt.radius = fabs(choose_number(from));
    return dealt;
}

/* Of each kind, with fields that are mostly in range. */
static void choose_message(session *play, message *said)
{
    choices *from = &play->from;

    *said = (message){.version = PROTOCOL_VERSION, .name = "Pilot", .round = play->host->stats.round};
    said->kind = (message_kind)choose_below(from, MESSAGE_FAREWELL + 1);
    said->faction = (faction)choose_below(from, FACTION_COUNT);
    said->tick = choose_word(from);
    said->thing = choose_word(from);

    if (said->kind == MESSAGE_BLOWS)
        for (uint32_t left = choose_below(from, MOST_FORGED_ITEMS); left > 0; left--)
            said->blows[said->blow_count++] = choose_blow(from);

    if (said->kind == MESSAGE_BLOWS || said->kind == MESSAGE_FAREWELL)
        for (uint32_t left = choose_below(from, MOST_FORGED_ITEMS); left > 0; left--)
            said->checks[said->check_count++].thing = choose_word(from);
}

/* Moves */

static void let_time_pass(session *play)
{
    play_ticks(play, 1 + choose_below(&play->from, 8));
}

static void steer(session *play)
{
    play->controls = choose_controls(&play->from);
    play_ticks(play, 1);
}

static void call_again(session *play)
{
    uint32_t choice = choose_below(&play->from, 2 * FACTION_COUNT);

    close_victim(play);
    play->victim = call_server(play->victims_context, (faction)(choice / 2), choice % 2);
    play->victims_peer = net_newest_peer();
}

/* A message that is under way is lost, or comes once or twice, with some of its bits turned. */
static void alter_message(session *play)
{
    choices *from = &play->from;
    net_route route = choose_route(play);
    delivery way = choose_way(from);
    size_t size;
    uint8_t *bytes = net_intercept(route, way, &size);

    for (uint32_t left = choose_below(from, 4); left > 0; left--) {
        uint32_t place = choose_below(from, 256), bits = choose_below(from, 256);

        if (bytes && size > 0)
            bytes[place % size] ^= (uint8_t)bits;
    }

    for (uint32_t left = (1 + choose_below(from, 3)) % 3; bytes && left > 0; left--)
        net_post(route, way, bytes, size);

    free(bytes);
    play_ticks(play, 1);
}

static void forge_bytes(session *play)
{
    uint8_t bytes[LARGEST_CLIENT_MESSAGE];
    net_route route = choose_route(play);
    delivery way = choose_way(&play->from);
    size_t size = choose_below(&play->from, 32);

    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)choose_below(&play->from, 256);

    net_post(route, way, bytes, size);
}

static void forge_message(session *play)
{
    static message said;
    uint8_t bytes[MOST_FORGED_SIZE];

    choose_message(play, &said);

    /* Mostly to the end that expects it. */
    bool is_to_server = (said.kind < MESSAGE_ROUND) == (choose_below(&play->from, 8) < 7);

    net_post((net_route){play->victims_peer, is_to_server}, DELIVER_SURELY, bytes,
             message_write(&said, bytes, sizeof bytes));
}

static void forge_inputs(session *play)
{
    choices *from = &play->from;
    input_packet packet = {.round = play->host->stats.round - choose_below(from, 2)};
    uint8_t bytes[LARGEST_INPUT_PACKET];

    packet.last_input = choose_word(from);
    packet.last_snapshot = choose_word(from);
    packet.earlier_snapshots = choose_word(from);
    packet.count = choose_below(from, MOST_INPUTS_IN_PACKET + 1);
    packet.controls[0] = choose_controls(from);
    net_post((net_route){play->victims_peer, true}, DELIVER_LATEST, bytes, inputs_write(&packet, bytes));
}

/* These two bring about at once what takes a match minutes. */

static void leave_wreck(session *play)
{
    ship_state ship = {.at.rotation = NO_ROTATION};

    ship.faction = (faction)choose_below(&play->from, FACTION_COUNT);
    ship.at.position.x = 20.0 * play->ticks;
    assert_ok(field_wreck(match_field(play->host->round.game), &ship, ship.at.position, NULL));
    play_ticks(play, 1);
}

static void end_round(session *play)
{
    play->host->round.ticks_since_end = UINT32_MAX / 2;
    play_ticks(play, 1);
}

typedef void move(session *play);

/* Each of these takes as long as all the ticks of a session. */
static void make_costly_move(session *play)
{
    static move *const moves[] = {leave_wreck, call_again, end_round};

    if (play->costly_moves++ < MOST_COSTLY_MOVES)
        moves[choose_below(&play->from, COUNT_OF(moves))](play);
}

static void make_move(session *play)
{
    static move *const moves[] = {let_time_pass, alter_message, alter_message,   alter_message,
                                  forge_message, forge_message, forge_inputs,    forge_bytes,
                                  steer,         steer,         make_costly_move};

    moves[choose_below(&play->from, COUNT_OF(moves))](play);
}

static bool run_session(const trial *input)
{
    session play = {.from = {input->bytes, input->size}, .victims_context = input->context};
    server_desc desc = {.bot_count = choose_below(&play.from, 4), .round = &(match_desc){0}};

    play.calm_context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    play.host = server_create(play.calm_context, &desc, quarry_shipyard(), NULL);
    assert_that(play.host != NULL);
    play.bystander = call_server(play.calm_context, 0, false);
    call_again(&play);
    play_ticks(&play, OPENING_TICKS);
    assert_that(play.victim && play.victim->ship != NO_SHIP);

    for (int i = 0; i < MOST_MOVES && play.from.left > 0 && play.ticks < MOST_TICKS; i++)
        make_move(&play);

    play_ticks(&play, OPENING_TICKS);
    assert_int_equal(server_get_stats(play.host).failures, 0);
    assert_int_equal(client_get_stats(play.bystander).desyncs, 0);

    close_victim(&play);
    play.bystander->close(play.bystander);
    server_destroy(play.host);
    scree_context_destroy(play.calm_context);
    return true;
}

const fuzz_target session_targets[] = {
    {"session", run_session, seed_choices, FORM_BYTES},
    {0},
};
