/* What a server and a client tell each other surely and in order. Reading trusts nothing: whatever is short,
   long or out of range is an error. */

#ifndef RULES_PROTOCOL_MESSAGES_H
#define RULES_PROTOCOL_MESSAGES_H

#include "net/endpoint.h"
#include "rules/matter/matter.h"

enum {
    PROTOCOL_VERSION = 1,
    PASSWORD_SIZE = 64,
    MOST_BLOWS_IN_MESSAGE = 64,
    MOST_CHECKS_IN_MESSAGE = 64,
    LARGEST_CLIENT_MESSAGE = 256,
    LARGEST_SERVER_MESSAGE = 1 << 25,
};

#define USUAL_PORT "27960"
#define USUAL_ADDRESS "127.0.0.1:" USUAL_PORT

typedef enum message_kind {
    /* From a client. */
    MESSAGE_HELLO, /* `version`, `name`, `password`, `faction`. Its first bytes are the same in any version */
    MESSAGE_FACTION, /* to fly `faction` from the next life on, on either side */
    MESSAGE_FETCH,   /* `thing`, or EVERY_THING, whose hash differs */

    /* From the server. */
    MESSAGE_ROUND,    /* begins each, and welcomes: `round`, `seed`, `tick`, the client's `ship`, a `save` */
    MESSAGE_BLOWS,    /* `tick`'s `blows`, and then `checks` of the things as those have left them */
    MESSAGE_SAVE,     /* what was fetched: `thing` and its `save`, which is empty if it is gone */
    MESSAGE_ROSTER,   /* `pilots`, when they change */
    MESSAGE_FAREWELL, /* the server ends: `tick`, and a check of EVERY_THING */
} message_kind;

typedef struct hash_check {
    thing_id thing; /* or EVERY_THING */
    uint64_t hash;
} hash_check;

typedef struct pilot_entry {
    bool is_present, is_bot;
    char name[NAME_SIZE];
    uint16_t ping; /* milliseconds */
} pilot_entry;

typedef struct message {
    message_kind kind;

    uint32_t version;
    char name[NAME_SIZE]; /* plain text, once it has been read */
    char password[PASSWORD_SIZE];
    faction faction;

    uint32_t round, tick;
    uint64_t seed;
    int32_t ship;
    thing_id thing;
    const void *save; /* of matter. When read, it points into the message's bytes */
    size_t save_size;

    blow blows[MOST_BLOWS_IN_MESSAGE];
    hash_check checks[MOST_CHECKS_IN_MESSAGE];
    uint32_t blow_count, check_count;

    pilot_entry pilots[MOST_SHIPS];
} message;

/* Gives the size, and writes the message if it fits. Only the fields of its kind are read, and they are not
   checked, but counts must be within their arrays. */
size_t message_write(const message *said, void *bytes, size_t capacity);

scree_status message_send(endpoint *end, peer_id peer, const message *said, scree_error *error);

/* Of a hello in another version, only `kind` and `version` are read. */
scree_status message_read(const void *bytes, size_t size, message *said, scree_error *error);

#endif
