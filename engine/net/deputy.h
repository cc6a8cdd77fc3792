/* A thread that answers a host's peers while its user is busy. */

#ifndef NET_DEPUTY_H
#define NET_DEPUTY_H

#include "core/thread.h"

#include <enet/enet.h>

enum {
    NAP_MILLISECONDS = 10
};

/* Zeroed has no thread yet. */
typedef struct deputy {
    ENetHost *host;
    thread worker;
    monitor gate; /* held for the flags, and for as long as the thread works on the host */
    bool is_started, is_on_duty, is_dismissed;
} deputy;

/* The host is the deputy's until it is relieved. If no thread can be had, nobody answers. */
void deputy_call(deputy *second, ENetHost *host);
void deputy_relieve(deputy *second);

/* Ends its thread. */
void deputy_dismiss(deputy *second);

/* Sleeps for so long, or until a datagram is there. */
void nap_on_socket(const ENetHost *host, uint32_t milliseconds);

#endif
