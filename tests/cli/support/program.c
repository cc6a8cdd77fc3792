/* Runs the command in a child process, with its output in files. */

#include "cli/support/program.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

char *printed, *complained;
cJSON *result;

static void redirect(int stream, const char *name)
{
    dup2(open(name, O_WRONLY | O_CREAT | O_TRUNC, 0600), stream);
}

pid_t start_program(const char *command_line)
{
    test_path folder = scratch_path("");
    pid_t child = fork();

    if (child == 0) {
        char *arguments[64] = {strdup(SCREE_PROGRAM)};
        char *rest = strdup(command_line);

        for (size_t i = 1; (arguments[i] = strtok_r(rest, " ", &rest));)
            i++;

        if (chdir(folder.text) == 0) {
            redirect(STDOUT_FILENO, "stdout");
            redirect(STDERR_FILENO, "stderr");
            execv(arguments[0], arguments);
        }

        _exit(127);
    }

    return child;
}

int finish_program(pid_t child)
{
    int status = 0;

    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));

    free(printed);
    free(complained);
    cJSON_Delete(result);

    printed = test_read_file(scratch_path("stdout").text, NULL);
    complained = test_read_file(scratch_path("stderr").text, NULL);
    result = cJSON_ParseWithOpts(printed, NULL, true);
    return WEXITSTATUS(status);
}

int scree(const char *command_line)
{
    return finish_program(start_program(command_line));
}

double number_of(const cJSON *object, const char *name)
{
    assert_true(cJSON_IsNumber(cJSON_GetObjectItem(object, name)));
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

double figure_from(const char *command_line, const char *name)
{
    assert_int_equal(scree(command_line), 0);
    return number_of(result, name);
}

uint64_t hash_from(const char *command_line)
{
    assert_int_equal(scree(command_line), 0);

    const char *hash = cJSON_GetStringValue(cJSON_GetObjectItem(result, "hash"));

    assert_that(hash != NULL);
    return strtoull(hash, NULL, 16);
}

void assert_each_fails(const char *const (*cases)[2], size_t count, int status)
{
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(scree(cases[i][0]), status);
        assert_contains(complained, cases[i][1]);
        assert_string_equal(printed, "");
    }
}
