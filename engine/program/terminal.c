/* A thread of its own draws the progress, so that it also moves during one long call into the library. */

#include "program/terminal.h"

#include "core/unicode.h"
#include "program/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

enum {
    QUIET_MILLISECONDS = 400,
    REDRAW_MILLISECONDS = 100,
};

static const char *program_name = "scree";

void set_program_name(const char *name)
{
    program_name = name;
}

const char *name_of_program(void)
{
    return program_name;
}

printable_text printable(const char *text)
{
    printable_text shown;

    (void)snprintf(shown.text, sizeof shown.text, "%s", text);
    make_printable(shown.text, "", '?');
    return shown;
}

void say(const char *format, ...)
{
    char line[PRINTABLE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    (void)fflush(stdout);
    (void)fprintf(stderr, "%s: %s\n", program_name, printable(line).text);
}

void say_warnings(const char *file, const scree_report *report)
{
    for (uint32_t i = 0; i < report->warning_count; i++) {
        const scree_warning *warning = &report->warnings[i];
        char line[32] = "", count[32] = "";

        if (warning->line > 0)
            (void)snprintf(line, sizeof line, ":%" PRId64, warning->line);

        if (warning->count > 1)
            (void)snprintf(count, sizeof count, " (%" PRIu64 " times)", warning->count);

        say("%s%s: warning: %s%s", file, line, warning->message, count);
    }
}

int exit_status_after_output(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;

    say("cannot write to standard output: %s", strerror(errno));
    return EXIT_FAILURE;
}

static void tick(void *argument)
{
    progress *meter = argument;
    double start = milliseconds_now();
    double next_draw = start + QUIET_MILLISECONDS;
    int width = 0;

    for (; !shared_load(&meter->stopping); sleep_milliseconds(1)) {
        double now = milliseconds_now();

        if (now < next_draw)
            continue;

        width = fprintf(stderr, "\r%s: %.1f s", meter->task, (now - start) / 1000);
        next_draw = now + REDRAW_MILLISECONDS;

        if (meter->total > 0)
            width += fprintf(stderr, ", %u of %u", shared_load(&meter->done), meter->total);
    }

    if (width > 0)
        (void)fprintf(stderr, "\r%*s\r", width, "");
}

void progress_start(progress *meter, const char *task, uint32_t total)
{
    *meter = (progress){.task = task, .total = total, .ticker = {.main = tick, .argument = meter}};
    meter->is_shown = isatty(fileno(stderr)) && thread_start(&meter->ticker);
}

void progress_stop(progress *meter)
{
    if (!meter->is_shown)
        return;

    shared_store(&meter->stopping, 1);
    thread_join(&meter->ticker);
    meter->is_shown = false;
}
