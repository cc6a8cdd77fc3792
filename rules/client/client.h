/* A match that a server plays, as a source like any other. The client sends its controls, predicts its own
   ship, and shows the rest a moment late, between snapshots. Its geometry comes from the server's blows
   alone.

   Step it TICKS_PER_SECOND times a second. Until a round's first snapshot the source has no ship, and an
   empty state. Things' ids start again in each round. A step fails, with words for the player, if it is
   refused, or the server vanishes or stalls. After the server's farewell the source has run out. Its hash is
   that of its geometry. */

#ifndef RULES_CLIENT_CLIENT_H
#define RULES_CLIENT_CLIENT_H

#include "rules/matter/matter.h"
#include "rules/play/source.h"

typedef struct client_desc {
    const char *address;  /* HOST:PORT */
    const char *password; /* may be NULL */
    const char *name;
    faction faction;
    double silence_seconds; /* after which the server has vanished; 0 for 10 */

    bool is_bot; /* it flies itself */
    difficulty skill;
} client_desc;

typedef struct client_stats {
    uint32_t round; /* from 1; 0 until it is welcomed */
    uint64_t hash_checks, desyncs;
    uint64_t received_bytes; /* from the server, with all headers */
    double bytes_per_second; /* the same, over its stay by the clock, or in ticks if that is longer */
    double round_trip_seconds;
    double stall_seconds; /* since the last snapshot, less its own pauses */

    double shown_tick;      /* of the server's, exactly. The state's tick is near it, and steadier */
    double lead_seconds;    /* by which its own ship is shown ahead of the others: an aim must add it */
    double prediction_miss; /* metres by which the last snapshot moved its own ship */
} client_stats;

/* The shipyard must outlive it. Returns NULL on failure. */
match_source *open_client(scree_context *context, const client_desc *desc, const shipyard *yard,
                          scree_error *error);

/* These take a source that open_client gave. */

client_stats client_get_stats(const match_source *source);

/* From the next life on. */
scree_status client_choose_faction(match_source *source, faction which, scree_error *error);

/* Its copy of the geometry, which a test may spoil. The state's meshes are then not to be used until after
   the next step. NULL until it is welcomed. */
matter *client_matter(match_source *source);

#endif
