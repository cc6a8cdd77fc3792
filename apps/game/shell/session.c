/* Opens the matches' sources, times their ticks, and moves replays to and from files. */

#include "game/shell/session.h"

#include "core/error.h"
#include "program/clock.h"
#include "program/interruption.h"
#include "program/metronome.h"
#include "program/whole_file.h"
#include "rules/play/local_source.h"
#include "rules/play/replay.h"
#include "rules/protocol/partings.h"

#include <stdlib.h>

/* Passes a fault on, under the replay's name if it is the replay's. */
static scree_status pass_on(const session *play, const scree_error *fault, scree_error *error)
{
    bool is_of_data = fault->code == SCREE_BAD_DATA || fault->code == SCREE_VERSION_MISMATCH;

    if (play->given->replay && is_of_data)
        return FAIL(error, fault->code, "%s: %s", play->given->replay, fault->message);

    return FAIL(error, fault->code, "%s", fault->message);
}

static scree_status check_replay(const session *play, scree_error *error)
{
    scree_error fault = {0};

    replay_destroy(replay_load(play->context, play->replay_bytes, play->replay_size, &fault));
    return fault.code == SCREE_OK ? SCREE_OK : pass_on(play, &fault, error);
}

scree_status session_open(session *play, const game_arguments *given, scree_error *error)
{
    *play = (session){.given = given};

    if (given->replay)
        TRY(read_whole_file(given->replay, LARGEST_REPLAY, &play->replay_bytes, &play->replay_size, error));

    if (given->record)
        TRY(check_file_can_be_written(given->record, error));

    if (given->screenshot)
        TRY(check_file_can_be_written(given->screenshot, error));

    play->context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = given->threads}, error);
    TRY_MEMORY(play->context);
    TRY_MEMORY(play->yard = shipyard_create(play->context, error));
    return given->replay ? check_replay(play, error) : SCREE_OK;
}

static void replace_source(session *play, match_source *source)
{
    if (play->source)
        play->source->close(play->source);

    play->source = source;
    play->counts = source != NULL;
    play->is_networked = play->has_new_round = false;
    play->tick_times = (timings){0};
}

void session_drop_match(session *play)
{
    replace_source(play, NULL);
}

void session_close(session *play)
{
    session_stop_joining(play);
    session_drop_match(play);
    shipyard_destroy(play->yard);
    scree_context_destroy(play->context);
    free(play->replay_bytes);
}

scree_status session_start_skirmish(session *play, const skirmish_desc *desc, scree_error *error)
{
    match_source *source = open_skirmish(play->context, desc, play->given->record != NULL, play->yard, error);

    if (!source)
        return error->code;

    replace_source(play, source);
    return SCREE_OK;
}

scree_status session_start_replay(session *play, scree_error *error)
{
    scree_error fault = {0};
    match_source *source =
        open_replay(play->context, play->replay_bytes, play->replay_size, play->yard, &fault);

    if (!source)
        return pass_on(play, &fault, error);

    replace_source(play, source);
    return SCREE_OK;
}

scree_status session_begin_joining(session *play, const client_desc *desc, scree_error *error)
{
    session_stop_joining(play);
    play->joining = open_client(play->context, desc, play->yard, error);
    return play->joining ? SCREE_OK : error->code;
}

void session_stop_joining(session *play)
{
    if (play->joining)
        play->joining->close(play->joining);

    play->joining = NULL;
}

scree_status session_go_on_joining(session *play, scree_error *error)
{
    match_source *client = play->joining;
    scree_status status = client->step(client, NULL, error);
    bool is_welcomed = client->has_run_out ? client_get_stats(client).round > 0 : client->ship != NO_SHIP;

    if (status == SCREE_OK && client->has_run_out && !is_welcomed)
        status = FAIL(error, SCREE_BAD_STATE, "%s", parting_for_player(PARTING_GOODBYE));

    if (status != SCREE_OK) {
        session_stop_joining(play);
    } else if (is_welcomed) {
        replace_source(play, client);
        play->is_networked = true;
        play->joining = NULL;
    }

    return status;
}

static scree_status join_as_bot(session *play, const game_settings *chosen, scree_error *error)
{
    const game_arguments *given = play->given;
    client_desc desc = {.address = given->connect,
                        .password = given->password,
                        .name = given->name ? given->name : "Bot",
                        .faction = chosen->faction,
                        .is_bot = true,
                        .skill = chosen->skill};

    TRY(session_begin_joining(play, &desc, error));

    for (metronome beat = metronome_start(TICKS_PER_SECOND); play->joining; metronome_wait(&beat)) {
        if (is_interrupted())
            return FAIL(error, SCREE_BAD_STATE, "interrupted before the server had given it a ship");

        TRY(session_go_on_joining(play, error));
    }

    return SCREE_OK;
}

scree_status session_start_unattended(session *play, scree_error *error)
{
    const game_arguments *given = play->given;
    game_settings chosen = {.bot_count = USUAL_BOTS, .skill = DIFFICULTY_NORMAL};

    if (given->replay)
        return session_start_replay(play, error);

    apply_arguments(given, &chosen);

    if (given->connect)
        return join_as_bot(play, &chosen, error);

    skirmish_desc desc = {.seed = given->seed.value,
                          .bot_count = chosen.bot_count,
                          .skill = chosen.skill,
                          .is_endless = given->ticks.is_given};

    return session_start_skirmish(play, &desc, error);
}

static uint32_t round_of(const session *play)
{
    return play->is_networked ? client_get_stats(play->source).round : 0;
}

scree_status session_step(session *play, const ship_controls *player, scree_error *error)
{
    scree_error fault = {0};
    uint32_t round = round_of(play);
    double start = milliseconds_now();
    scree_status status = play->source->step(play->source, player, &fault);

    timings_add(&play->tick_times, milliseconds_now() - start);
    play->has_new_round = round_of(play) != round;

    if (error_explain(&fault, status) == SCREE_OK)
        return SCREE_OK;

    (void)pass_on(play, &fault, error);
    return status;
}

bool session_is_through(const session *play)
{
    const given_whole *ticks = &play->given->ticks;
    const match_state *state = play->source->state;

    if (play->source->has_run_out)
        return true;

    /* A server's ticks began before this run, and begin again in each round. */
    if (play->is_networked)
        return ticks->is_given && play->tick_times.count >= ticks->value;

    return ticks->is_given ? state->tick >= ticks->value : state->has_ended && !play->given->replay;
}

static scree_status write_replay(match_source *source, const char *path, scree_error *error)
{
    size_t size = source->save(source, NULL, 0, error);
    void *bytes = malloc(size);
    TRY_MEMORY(bytes);

    source->save(source, bytes, size, error);

    scree_status status = write_whole_file(path, bytes, size, error);

    free(bytes);
    return status;
}

scree_status session_end_match(session *play, scree_error *error)
{
    if (!play->counts)
        return SCREE_OK;

    play->counts = false;
    play->report = report_of(play->source, play->is_networked, &play->tick_times);
    return play->source->save ? write_replay(play->source, play->given->record, error) : SCREE_OK;
}
