/* The first round has the server's seed, and each later one the next number. */

#include "rules/server/rounds.h"

#include <inttypes.h>

void close_round(round_state *round)
{
    bots_destroy(round->crew);
    match_destroy(round->game);
    *round = (round_state){0};
}

scree_status begin_round(server *host, scree_error *error)
{
    match_desc terms = host->terms;
    round_state next = {0};

    terms.seed = host->desc.seed + host->stats.round;
    terms.round = host->stats.round + 1;

    endpoint_step_away(host->end);
    next.game = match_create(host->context, &terms, host->yard, error);
    endpoint_come_back(host->end);

    next.crew = next.game ? bots_create(host->context, terms.seed, error) : NULL;

    if (!next.crew) {
        close_round(&next);
        return error->code;
    }

    FOR_EACH_GUEST(each, host) {
        snapshot_writer_destroy(each->snapshots);
        each->snapshots = NULL;
        each->ship = NO_SHIP;
    }

    close_round(&host->round);
    host->round = next;
    host->stats.round = terms.round;
    host->next_save_tick = 0;
    log_line(host, "round %u begins, with the seed %" PRIu64, terms.round, terms.seed);
    return SCREE_OK;
}

static void log_result(const server *host)
{
    const match_state *state = state_of(host);

    log_line(host, "round %u has ended: %s %u, %s %u", state->round, side_name(SIDE_CONCORD),
             state->scores[SIDE_CONCORD], side_name(SIDE_DRIFT), state->scores[SIDE_DRIFT]);
}

scree_status play_tick(server *host, scree_error *error)
{
    ship_controls controls[MOST_SHIPS] = {0};

    FOR_EACH_GUEST(each, host)
        if (each->is_player)
            controls[each->ship] = input_queue_take(&each->inputs);

    TRY(bots_fly(host->round.crew, state_of(host), controls, error));
    TRY(match_step(host->round.game, controls, error));

    if (state_of(host)->has_ended && host->round.ticks_since_end++ == 0)
        log_result(host);

    return SCREE_OK;
}

bool is_round_over(const server *host)
{
    return host->round.ticks_since_end > INTERMISSION_SECONDS * TICKS_PER_SECOND;
}
