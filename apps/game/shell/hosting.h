/* A server within the game. It has a thread, a context and a shipyard of its own, so the host's slow frames
   hold up no other player. */

#ifndef GAME_SHELL_HOSTING_H
#define GAME_SHELL_HOSTING_H

#include "rules/server/server.h"

typedef struct hosting hosting;

/* It listens when this returns. Returns NULL on failure. */
hosting *hosting_start(const server_desc *desc, uint32_t threads, scree_error *error);

/* Bids the players farewell. Accepts NULL. */
void hosting_stop(hosting *host);

uint16_t hosting_port(const hosting *host);

#endif
