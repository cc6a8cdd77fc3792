/* The inside of a server, and its connections. A guest waits until its hello is accepted, and then plays.

   Here and in the other insides of this folder, `error` starts empty and is not NULL. */

#ifndef RULES_SERVER_GUESTS_H
#define RULES_SERVER_GUESTS_H

#include "core/error.h"
#include "rules/bots/bots.h"
#include "rules/protocol/messages.h"
#include "rules/protocol/partings.h"
#include "rules/protocol/snapshots.h"
#include "rules/server/input_queue.h"
#include "rules/server/records.h"
#include "rules/server/server.h"

enum {
    MOST_GUESTS = 3 * MOST_SHIPS,
    MOST_WISHES = 32,
    ADDRESS_SIZE = sizeof((peer_traffic){0}.address),
};

/* The things that a player has asked to fetch, oldest first. */
typedef struct wish_list {
    thing_id things[MOST_WISHES];
    uint32_t count;
    uint64_t paid_until; /* the tick by which the saves that it has had are within its allowance */
} wish_list;

typedef struct guest {
    peer_id peer; /* 0 where there is none */
    char address[ADDRESS_SIZE];
    machine from;
    uint64_t first_tick;
    double heard_until; /* the second of its stay by which its messages are within their rate */

    bool is_in_line; /* its hello has come, and is not answered yet */
    bool knows_password;

    bool is_player;
    char name[NAME_SIZE]; /* in line, the one that it asks for */
    faction faction;
    input_queue inputs;
    wish_list wishes;
    double bytes_per_second;

    /* Of this round. */
    int32_t ship;               /* NO_SHIP until it is seated */
    snapshot_writer *snapshots; /* NULL until it is welcomed */
} guest;

/* What is made anew for each round. */
typedef struct round_state {
    match *game;
    bots *crew;
    bool is_bot[MOST_SHIPS];
    leaver_list leavers;
    uint32_t ticks_since_end;
    bool has_failed;

    thing_id last_told;    /* the newest thing that has had a check */
    thing_id last_checked; /* in turn */
} round_state;

struct server {
    scree_context *context;
    const shipyard *yard;
    endpoint *end;

    server_desc desc; /* without its strings and its round */
    match_desc terms;
    char password[PASSWORD_SIZE]; /* filled up with zeros */
    guesser_list guessers;

    guest guests[MOST_GUESTS];
    round_state round;
    uint32_t failures_in_a_row;
    bool is_roster_stale;
    uint64_t last_roster_tick, next_save_tick;
    server_stats stats;
};

#define FOR_EACH_GUEST(each, host) \
    for (guest * (each) = (host)->guests; (each) < (host)->guests + MOST_GUESTS; (each)++)

static inline const match_state *state_of(const server *host)
{
    return match_get_state(host->round.game);
}

static inline const matter *matter_of(const server *host)
{
    return field_matter(match_field(host->round.game));
}

void log_line(const server *host, const char *format, ...) PRINTF_LIKE(2, 3);

/* NULL for a peer that is no guest. */
guest *find_guest(server *host, peer_id peer);

/* How long it has been connected: by the clock or by the ticks, whichever says more. */
double seconds_of_stay(const server *host, const guest *who);

/* Brings its rate of bytes up to date. */
void note_traffic(server *host, guest *who);

/* For a guest whose connection has ended. */
void forget_guest(server *host, guest *who, uint32_t reason);

/* Ends its connection. `detail` is for the log, and may be NULL. */
void drop_guest(server *host, guest *who, uint32_t reason, const char *detail);

/* To all who have been welcomed to this round. */
scree_status tell_all(server *host, const message *said, scree_error *error);

#endif
