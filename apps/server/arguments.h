/* The server's command line. */

#ifndef SERVER_ARGUMENTS_H
#define SERVER_ARGUMENTS_H

#include "program/options.h"
#include "rules/match/match.h"

typedef struct server_arguments {
    const char *address, *password; /* the password may be NULL */
    uint64_t seed, bots, threads;
    difficulty skill;
    match_desc round;
    given_whole ticks;
    uint64_t status_seconds; /* 0 for no such lines */
    uint64_t timeout;        /* seconds; 0 for the usual */
    bool json;
} server_arguments;

/* Gives KEEP_GOING, or the status to exit with after the help or wrong usage. */
int read_server_arguments(char **words, server_arguments *given);

#endif
