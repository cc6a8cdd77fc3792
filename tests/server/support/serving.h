/* scree-server as a process, on a free port of the loopback address. */

#ifndef SERVER_SUPPORT_SERVING_H
#define SERVER_SUPPORT_SERVING_H

#include "server/support/process.h"

static inline process *start_server(const char *options)
{
    return start_process(SERVER_PROGRAM, "--listen 127.0.0.1:0 --json --status 1 %s", options);
}

/* The number after the next such words in the log, from `place`, which moves on. */
static inline uint32_t await_number(process *host, size_t *place, const char *words)
{
    *place = await_log(host, *place, words);
    return (uint32_t)strtoul(host->log + *place, NULL, 10);
}

static inline uint16_t await_port(process *host)
{
    return (uint16_t)await_number(host, &(size_t){0}, "listening on 127.0.0.1:");
}

#endif
