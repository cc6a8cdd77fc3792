/* Runs xdotool in a child process. */

#define _POSIX_C_SOURCE 200809L

#include "platform/support/xdotool.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

bool try_xdotool(const char *const *words)
{
    char *arguments[32] = {0};
    pid_t child;
    int status;

    for (size_t i = 0; words[i]; i++)
        memcpy(&arguments[i], &words[i], sizeof *words);

    assert_int_equal(posix_spawnp(&child, "xdotool", NULL, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    return status == 0;
}
