/* A server of the test's own, with a small field, on a thread and a free port of this machine. */

#ifndef GAME_SUPPORT_SMALL_SERVER_H
#define GAME_SUPPORT_SMALL_SERVER_H

/* Its password is "sesame". */
void start_small_server(void);

/* The options, and after them those that connect to it. It is valid until the next call. */
const char *with_small_server(const char *options);

/* A cmocka teardown. */
int stop_small_server(void **state);

#endif
