/* Each blow is followed by checks of what it struck and what it made. All other things are checked in turn,
   and the whole after each pass, which also finds a thing that a client should not have. */

#include "rules/server/telling.h"

enum {
    TICKS_PER_PATROL = 4 * TICKS_PER_SNAPSHOT,
    CHECKS_PER_PATROL = 6,
};

static scree_status send_news(server *host, message *news, scree_error *error)
{
    if (news->blow_count + news->check_count > 0)
        TRY(tell_all(host, news, error));

    news->blow_count = news->check_count = 0;
    return SCREE_OK;
}

static hash_check check_of(const server *host, thing_id thing)
{
    const matter *stuff = matter_of(host);

    return (hash_check){thing, thing == EVERY_THING ? matter_hash(stuff) : matter_hash_of(stuff, thing)};
}

static scree_status add_check(server *host, message *news, thing_id thing, scree_error *error)
{
    for (uint32_t i = 0; i < news->check_count; i++)
        if (news->checks[i].thing == thing)
            return SCREE_OK;

    if (news->check_count == MOST_CHECKS_IN_MESSAGE)
        TRY(send_news(host, news, error));

    news->checks[news->check_count++] = check_of(host, thing);
    return SCREE_OK;
}

/* EVERY_THING after the last. */
static thing_id thing_after(const match_state *state, thing_id id)
{
    for (uint32_t i = 0; i < state->thing_count; i++)
        if (state->things[i].id > id)
            return state->things[i].id;

    return EVERY_THING;
}

static scree_status check_new_things(server *host, message *news, scree_error *error)
{
    for (thing_id id; (id = thing_after(state_of(host), host->round.last_told)) != EVERY_THING;) {
        TRY(add_check(host, news, id, error));
        host->round.last_told = id;
    }

    return SCREE_OK;
}

static scree_status patrol(server *host, message *news, scree_error *error)
{
    for (uint32_t i = 0; i < CHECKS_PER_PATROL; i++) {
        host->round.last_checked = thing_after(state_of(host), host->round.last_checked);
        TRY(add_check(host, news, host->round.last_checked, error));
    }

    return SCREE_OK;
}

scree_status tell_blows(server *host, scree_error *error)
{
    uint32_t count = 0;
    const blow *dealt = field_last_blows(match_field(host->round.game), &count);
    message news = {.kind = MESSAGE_BLOWS, .tick = state_of(host)->tick};

    for (uint32_t i = 0; i < count; i++) {
        if (news.blow_count == MOST_BLOWS_IN_MESSAGE)
            TRY(send_news(host, &news, error));

        news.blows[news.blow_count++] = dealt[i];
    }

    for (uint32_t i = 0; i < count; i++)
        if (dealt[i].target != 0)
            TRY(add_check(host, &news, dealt[i].target, error));

    TRY(check_new_things(host, &news, error));

    if (news.tick % TICKS_PER_PATROL == 0)
        TRY(patrol(host, &news, error));

    return send_news(host, &news, error);
}

static scree_status send_snapshot(server *host, guest *who, scree_error *error)
{
    uint8_t bytes[LARGEST_SNAPSHOT];
    size_t size = snapshot_write(who->snapshots, state_of(host), who->inputs.flown, bytes, error);

    return size > 0 ? endpoint_send(host->end, who->peer, DELIVER_LATEST, bytes, size, error) : error->code;
}

scree_status tell_motion(server *host, scree_error *error)
{
    const match_state *state = state_of(host);

    FOR_EACH_GUEST(each, host) {
        if (!each->snapshots)
            continue;

        snapshot_writer_note_tick(each->snapshots, state);

        /* The turns are spread, so that all ticks cost alike. */
        if ((state->tick + (uint32_t)each->ship) % TICKS_PER_SNAPSHOT == 0) {
            TRY(send_snapshot(host, each, error));
            note_traffic(host, each);
        }
    }

    return SCREE_OK;
}

scree_status tell_farewell(server *host, scree_error *error)
{
    message farewell = {.kind = MESSAGE_FAREWELL,
                        .tick = state_of(host)->tick,
                        .checks = {check_of(host, EVERY_THING)},
                        .check_count = 1};

    return tell_all(host, &farewell, error);
}
