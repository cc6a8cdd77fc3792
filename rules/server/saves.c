/* A save costs time and bytes, so two limits hold: the server rests after each in proportion to its size, and
   each player has an allowance. */

#include "rules/server/saves.h"

#include "core/context.h"

#include <string.h>

enum {
    SAVED_BYTES_PER_TICK = 1 << 15, /* for the whole server */

    FETCHED_BYTES_PER_TICK = 100, /* for each player, */
    LEAST_FETCH_TICKS = TICKS_PER_SECOND / 4,
    FETCH_CREDIT_TICKS = 20 * TICKS_PER_SECOND, /* who may draw this far ahead */
};

/* Give the bytes to heap_free in any case. */
static scree_status make_save(server *host, thing_id thing, void **bytes, size_t *size, scree_error *error)
{
    *size = matter_save(matter_of(host), thing, NULL, 0, error);
    if (*size == 0)
        return error->code;

    *bytes = heap_allocate(host->context->memory, *size, 1);
    if (!*bytes)
        return error_explain(error, SCREE_OUT_OF_MEMORY);

    host->next_save_tick = host->stats.ticks + *size / SAVED_BYTES_PER_TICK;
    return matter_save(matter_of(host), thing, *bytes, *size, error) > 0 ? SCREE_OK : error->code;
}

static bool is_resting(const server *host)
{
    return host->stats.ticks < host->next_save_tick;
}

/* Welcomes */

static bool awaits_welcome(const guest *who)
{
    return who->is_player && !who->snapshots;
}

static scree_status welcome(server *host, guest *who, message *round, scree_error *error)
{
    who->snapshots = snapshot_writer_create(host->context, round->round, who->ship, error);
    if (!who->snapshots)
        return error->code;

    who->wishes.count = 0;
    round->ship = who->ship;
    host->is_roster_stale = true;
    return message_send(host->end, who->peer, round, error);
}

scree_status welcome_players(server *host, scree_error *error)
{
    bool is_awaited = false;

    FOR_EACH_GUEST(each, host)
        is_awaited = is_awaited || awaits_welcome(each);

    if (!is_awaited || is_resting(host))
        return SCREE_OK;

    const match_state *state = state_of(host);
    message round = {.kind = MESSAGE_ROUND, .round = state->round, .seed = state->seed, .tick = state->tick};
    void *save = NULL;
    scree_status status = make_save(host, EVERY_THING, &save, &round.save_size, error);

    round.save = save;

    FOR_EACH_GUEST(each, host)
        if (status == SCREE_OK && awaits_welcome(each))
            status = welcome(host, each, &round, error);

    heap_free(save);
    return status;
}

/* Fetches */

void add_wish(wish_list *wishes, thing_id thing)
{
    for (uint32_t i = 0; i < wishes->count; i++)
        if (wishes->things[i] == thing || wishes->things[i] == EVERY_THING)
            return;

    if (thing == EVERY_THING || wishes->count == MOST_WISHES) {
        wishes->count = 0;
        thing = EVERY_THING;
    }

    wishes->things[wishes->count++] = thing;
}

static thing_id take_wish(wish_list *wishes)
{
    thing_id thing = wishes->things[0];

    memmove(wishes->things, wishes->things + 1, --wishes->count * sizeof thing);
    return thing;
}

static void charge(wish_list *wishes, uint64_t now, size_t size)
{
    if (wishes->paid_until < now)
        wishes->paid_until = now;

    wishes->paid_until += LEAST_FETCH_TICKS + size / FETCHED_BYTES_PER_TICK;
}

/* The one who has had least, of those within their allowance; or NULL. */
static guest *next_to_serve(server *host)
{
    guest *next = NULL;

    FOR_EACH_GUEST(each, host)
        if (each->snapshots && each->wishes.count > 0 &&
            (!next || each->wishes.paid_until < next->wishes.paid_until))
            next = each;

    return next && next->wishes.paid_until <= host->stats.ticks + FETCH_CREDIT_TICKS ? next : NULL;
}

scree_status grant_wish(server *host, scree_error *error)
{
    guest *who = next_to_serve(host);

    if (!who || is_resting(host))
        return SCREE_OK;

    message answer = {.kind = MESSAGE_SAVE, .tick = state_of(host)->tick, .thing = take_wish(&who->wishes)};
    void *save = NULL;
    scree_status status = SCREE_OK;

    if (answer.thing == EVERY_THING || matter_find(matter_of(host), answer.thing))
        status = make_save(host, answer.thing, &save, &answer.save_size, error);

    answer.save = save;

    if (status == SCREE_OK)
        status = message_send(host->end, who->peer, &answer, error);

    charge(&who->wishes, host->stats.ticks, answer.save_size);
    host->stats.fetches++;
    heap_free(save);
    return status;
}
