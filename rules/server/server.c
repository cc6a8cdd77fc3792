/* Making a server, and the order of its tick. */

#include "core/context.h"
#include "rules/server/hearing.h"
#include "rules/server/places.h"
#include "rules/server/rounds.h"
#include "rules/server/saves.h"
#include "rules/server/telling.h"

#include <string.h>

enum {
    MOST_PACKETS_PER_SECOND = 4000, /* by the clock alone. Messages have a closer limit, in hearing.c */
    MOST_FAILURES_IN_A_ROW = 3,
    TICKS_TO_RECOVER = 10 * TICKS_PER_SECOND, /* that a round must last to end such a row */
};

#define USUAL_HELLO_SECONDS 10.0
#define USUAL_SILENCE_SECONDS 10.0

static scree_status check_arguments(const scree_context *context, const server_desc *desc,
                                    const shipyard *yard, scree_error *error)
{
    TRY(REQUIRE(error, context));
    TRY(REQUIRE(error, desc));
    TRY(REQUIRE(error, yard));

    if (desc->bot_count > MOST_SHIPS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a match has room for %d bots, not %u", MOST_SHIPS,
                    desc->bot_count);

    TRY(check_difficulty(desc->skill, error));

    if (desc->password && strlen(desc->password) >= PASSWORD_SIZE)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a password may have %d bytes at most", PASSWORD_SIZE - 1);

    if (!(desc->hello_seconds >= 0 && desc->silence_seconds >= 0))
        return FAIL(error, SCREE_OUT_OF_RANGE, "a time limit is negative, or no number");

    return SCREE_OK;
}

static void keep_desc(server *host, const server_desc *desc)
{
    host->desc = *desc;
    host->desc.address = host->desc.password = NULL;
    host->desc.round = NULL;
    host->terms = desc->round ? *desc->round : usual_match(0);

    if (desc->hello_seconds == 0)
        host->desc.hello_seconds = USUAL_HELLO_SECONDS;

    if (desc->password)
        memcpy(host->password, desc->password, strlen(desc->password));
}

static scree_status open_doors(server *host, const server_desc *desc, scree_error *error)
{
    /* With room for newcomers, to whom the silent give way. */
    endpoint_limits limits = {.peer_count = 2 * MOST_GUESTS,
                              .message_size = LARGEST_CLIENT_MESSAGE,
                              .messages_per_second = MOST_PACKETS_PER_SECOND,
                              .silence_seconds =
                                  desc->silence_seconds > 0 ? desc->silence_seconds : USUAL_SILENCE_SECONDS};

    host->end = endpoint_listen(desc->address ? desc->address : USUAL_ADDRESS, &limits, error);
    if (!host->end)
        return error->code;

    host->stats.port = endpoint_port(host->end);
    TRY(begin_round(host, error));
    return fill_places(host, error);
}

static scree_status pass_on(const scree_error *fault, scree_error *error)
{
    return FAIL_AT(error, fault->code, fault->element, "%s", fault->message);
}

server *server_create(scree_context *context, const server_desc *desc, const shipyard *yard,
                      scree_error *error)
{
    if (check_arguments(context, desc, yard, error) != SCREE_OK)
        return NULL;

    server *host = HEAP_NEW(context->memory, server);
    scree_error fault = {0};

    if (!host) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    host->context = context_retain(context);
    host->yard = yard;
    keep_desc(host, desc);

    if (error_explain(&fault, open_doors(host, desc, &fault)) == SCREE_OK)
        return host;

    pass_on(&fault, error);
    server_destroy(host);
    return NULL;
}

void server_destroy(server *host)
{
    if (!host)
        return;

    /* The players cannot have the geometry of a tick that failed. */
    if (host->round.game && !host->round.has_failed)
        tell_farewell(host, &(scree_error){0});

    endpoint_close(host->end);

    FOR_EACH_GUEST(each, host)
        snapshot_writer_destroy(each->snapshots);

    scree_context *context = host->context;

    close_round(&host->round);
    heap_free(host);
    scree_context_destroy(context);
}

static scree_status run_tick(server *host, scree_error *error)
{
    if (host->round.has_failed || is_round_over(host))
        TRY(begin_round(host, error));

    TRY(fill_places(host, error));
    TRY(play_tick(host, error));

    TRY(tell_blows(host, error));
    TRY(welcome_players(host, error));
    TRY(grant_wish(host, error));
    TRY(tell_roster(host, error));
    return tell_motion(host, error);
}

/* The next tick begins a new round, unless that has been tried too often. */
static scree_status give_up_round(server *host, const scree_error *fault, scree_error *error)
{
    log_line(host, "round %u has failed: %s", host->stats.round, fault->message);
    host->round.has_failed = true;
    host->stats.failures++;
    return ++host->failures_in_a_row < MOST_FAILURES_IN_A_ROW ? SCREE_OK : pass_on(fault, error);
}

scree_status server_step(server *host, scree_error *error)
{
    scree_error fault = {0};

    TRY(REQUIRE(error, host));
    host->stats.ticks++;
    hear_guests(host);

    scree_status status = error_explain(&fault, run_tick(host, &fault));

    endpoint_flush(host->end);

    if (status != SCREE_OK)
        return give_up_round(host, &fault, error);

    if (state_of(host)->tick >= TICKS_TO_RECOVER)
        host->failures_in_a_row = 0;

    return SCREE_OK;
}

const match *server_match(const server *host)
{
    return host->round.game;
}

server_stats server_get_stats(const server *host)
{
    server_stats stats = host->stats;

    for (uint32_t i = 0; i < MOST_GUESTS; i++) {
        stats.most_bytes_per_second = greater(stats.most_bytes_per_second, host->guests[i].bytes_per_second);
        stats.flying_count += host->guests[i].inputs.newest > 0;
    }

    stats.geometry_hash = matter_hash(matter_of(host));
    return stats;
}
