/* Waits by looking again and again, since a software driver may take any time over a frame. */

#include "platform/support/windowed_program.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

enum {
    PATIENCE = 6000 /* looks, a fiftieth of a second apart */
};

static pid_t running;

static bool is_written(const char *name)
{
    struct stat file;
    return stat(scratch_path(name).text, &file) == 0 && file.st_size > 0;
}

static bool is_shown(const char *title)
{
    return try_xdotool((const char *[]){"xdotool", "search", "--onlyvisible", "--name", title, NULL});
}

static void wait_until(bool (*condition)(const char *), const char *name)
{
    for (int look = 0; !condition(name); look++) {
        if (look == PATIENCE || waitpid(running, NULL, WNOHANG) != 0)
            fail_with("`%s` never came: %s", name, test_read_file(scratch_path("stderr").text, NULL));

        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
}

void wait_for_title(const char *pattern)
{
    wait_until(is_shown, pattern);
}

void wait_for_file(const char *name)
{
    wait_until(is_written, name);
}

void open_program(const char *command_line)
{
    running = start_program(command_line);
}

int await_program(void)
{
    pid_t child = running;

    running = 0;
    return finish_program(child);
}

int end_program(void **state)
{
    (void)state;

    if (running > 0 && waitpid(running, NULL, WNOHANG) == 0 && kill(running, SIGKILL) == 0)
        waitpid(running, NULL, 0);

    return 0;
}
