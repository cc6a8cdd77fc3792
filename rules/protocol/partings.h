/* Why a server sends a client away, and words for the end of any connection. */

#ifndef RULES_PROTOCOL_PARTINGS_H
#define RULES_PROTOCOL_PARTINGS_H

#include "net/endpoint.h"

typedef enum refusal {
    REFUSAL_VERSION = FIRST_OWN_PARTING,
    REFUSAL_PASSWORD,
    REFUSAL_FULL,
    REFUSAL_NONSENSE, /* a message that cannot be read, is out of turn, or asks the impossible */
    REFUSAL_NO_HELLO,
} refusal;

/* For any parting or refusal: what to tell the player, and what to log after the client's name. */
const char *parting_for_player(uint32_t reason);
const char *parting_for_log(uint32_t reason);

#endif
