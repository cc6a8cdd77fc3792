/* Finding guests, speaking to them and of them, and seeing them off. */

#include "rules/server/guests.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    LOG_LINE_SIZE = 512
};

#define SHORTEST_RATED_STAY 1.0 /* seconds; over less, a rate says nothing */

void log_line(const server *host, const char *format, ...)
{
    char line[LOG_LINE_SIZE];
    va_list arguments;

    if (!host->desc.log)
        return;

    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    host->desc.log(host->desc.user, line);
}

guest *find_guest(server *host, peer_id peer)
{
    FOR_EACH_GUEST(each, host)
        if (each->peer == peer)
            return each;

    return NULL;
}

double seconds_of_stay(const server *host, const guest *who)
{
    return greater(endpoint_traffic(host->end, who->peer).seconds,
                   (double)(host->stats.ticks - who->first_tick) * TICK_SECONDS);
}

void note_traffic(server *host, guest *who)
{
    double seconds = (double)(host->stats.ticks - who->first_tick) * TICK_SECONDS;
    uint64_t bytes = endpoint_traffic(host->end, who->peer).sent_bytes;

    if (bytes > 0 && seconds >= SHORTEST_RATED_STAY)
        who->bytes_per_second = (double)bytes / seconds;
}

static void see_off(server *host, guest *who, uint32_t reason, const char *detail)
{
    log_line(host, "%s at %s %s%s%s", who->is_player ? who->name : "a visitor", who->address,
             parting_for_log(reason), detail ? ": " : "", detail ? detail : "");

    if (reason != PARTING_GOODBYE)
        host->stats.dropped++;

    if (who->ship != NO_SHIP)
        note_leaver(&host->round.leavers, &who->from);

    if (who->is_player) {
        match_leave(host->round.game, who->ship);
        host->is_roster_stale = true;
        host->stats.player_count--;
    }

    host->stats.most_bytes_per_second = greater(host->stats.most_bytes_per_second, who->bytes_per_second);
    snapshot_writer_destroy(who->snapshots);
    *who = (guest){0};
}

void forget_guest(server *host, guest *who, uint32_t reason)
{
    /* A stranger may give any reason, and the server's own are not his to give. */
    see_off(host, who, reason < FIRST_OWN_PARTING ? reason : PARTING_GOODBYE, NULL);
}

void drop_guest(server *host, guest *who, uint32_t reason, const char *detail)
{
    endpoint_drop(host->end, who->peer, reason);
    see_off(host, who, reason, detail);
}

scree_status tell_all(server *host, const message *said, scree_error *error)
{
    FOR_EACH_GUEST(each, host)
        if (each->snapshots)
            TRY(message_send(host->end, each->peer, said, error));

    return SCREE_OK;
}
