/* Programs that run side by side, each with its output in files. Whatever waits has a generous limit, and
   fails the test beyond it. */

#ifndef SERVER_SUPPORT_PROCESS_H
#define SERVER_SUPPORT_PROCESS_H

#include "support/scratch.h"
#include "support/test.h"

#include <cJSON.h>

#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

typedef struct process {
    pid_t id;
    bool has_exited;
    int status; /* as waitpid gives it */
    test_path output_path, log_path;

    char *log;     /* standard error, as of the last wait */
    char *printed; /* standard output, once it has finished */
    cJSON *result; /* the same, if it is JSON */
} process;

/* The arguments have single spaces between them. It lasts until end_processes. */
process *start_process(const char *program, const char *format, ...) PRINTF_LIKE(2, 3);

/* Waits for a whole line of the log that holds the words, at `from` or after. Gives the place after them. */
size_t await_log(process *child, size_t from, const char *words);

void signal_process(const process *child, int number);

/* Waits for it to exit, which must be with this status. */
void finish_process(process *child, int status);

/* The waits call it again and again, until the test ends. */
void do_while_waiting(void (*chore)(void));

/* Of its JSON. */
double figure_of(const process *child, const char *name);
const char *printed_hash(const process *child);

/* A test's teardown: it kills those that still run. */
int end_processes(void **state);

#define PROCESS_TEST(name) cmocka_unit_test_teardown(name, end_processes)

#endif
