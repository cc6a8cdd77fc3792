/* What goes to standard error: messages, and a line of progress. */

#ifndef PROGRAM_TERMINAL_H
#define PROGRAM_TERMINAL_H

#include "core/atomic.h"
#include "core/compiler.h"

#include <scree/io.h>

/* It is "scree" until this is called. The name must last. */
void set_program_name(const char *name);
const char *name_of_program(void);

enum {
    PRINTABLE_SIZE = 8192 /* room for the longest path, and a message */
};

typedef struct printable_text {
    char text[PRINTABLE_SIZE];
} printable_text;

/* A name from a file or from the user, with a `?` for whatever would break a line or steer a terminal. */
printable_text printable(const char *text);

/* Prints one printable line, which begins with the program's name. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);

/* What reading or writing a file met with. */
void say_warnings(const char *file, const scree_report *report);

/* Flushes standard output, and gives `status`, or a failure if that could not be written. */
int exit_status_after_output(int status);

/* Shows what the program is busy with, once that has taken a while. Zeroed shows nothing. */
typedef struct progress {
    bool is_shown;
    const char *task;
    uint32_t total;
    shared_count done, stopping;
    thread ticker;
} progress;

/* Does nothing unless standard error is a terminal. `total` is 0 for work that has no count of steps. */
void progress_start(progress *meter, const char *task, uint32_t total);

static inline void progress_set(progress *meter, uint32_t done)
{
    shared_store(&meter->done, done);
}

/* Clears the line. */
void progress_stop(progress *meter);

#endif
