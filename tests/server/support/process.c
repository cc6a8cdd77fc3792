/* Each child writes to two scratch files, which the waits read again and again. */

#include "server/support/process.h"

#include "program/clock.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_PROCESSES = 32,
    MOST_ARGUMENTS = 32,
    POLL_MILLISECONDS = 20,
    PATIENCE_MILLISECONDS = 300000,
    LONGEST_LIFE_SECONDS = 1200, /* so that none is left for ever if the test itself is killed */
};

static process processes[MOST_PROCESSES];
static uint32_t process_count;
static void (*waiting_chore)(void);

static test_path empty_file(const char *kind)
{
    char name[32];

    (void)snprintf(name, sizeof name, "%s-%u", kind, process_count);
    return scratch_text(name, "");
}

static _Noreturn void become(const process *child, char *const *arguments)
{
    if (freopen(child->output_path.text, "w", stdout) && freopen(child->log_path.text, "w", stderr)) {
        alarm(LONGEST_LIFE_SECONDS);
        execv(arguments[0], arguments);
    }

    _exit(127);
}

process *start_process(const char *program, const char *format, ...)
{
    test_path path;
    char line[1024], *rest = NULL, *arguments[MOST_ARGUMENTS] = {path.text};
    va_list values;

    (void)snprintf(path.text, sizeof path.text, "%s", program);
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);

    for (size_t i = 1; (arguments[i] = strtok_r(i == 1 ? line : NULL, " ", &rest)); i++)
        assert_that(i + 1 < MOST_ARGUMENTS);

    assert_that(process_count < MOST_PROCESSES);

    process *child = &processes[process_count];

    *child = (process){.output_path = empty_file("output"), .log_path = empty_file("log")};
    (void)fflush(NULL);
    child->id = fork();
    assert_that(child->id >= 0);

    if (child->id == 0)
        become(child, arguments);

    process_count++;
    return child;
}

static void look_at(process *child)
{
    if (!child->has_exited)
        child->has_exited = waitpid(child->id, &child->status, WNOHANG) == child->id;

    free(child->log);
    child->log = test_read_file(child->log_path.text, NULL);
}

static _Noreturn void fail_with_logs(const process *child, const char *fault, const char *words)
{
    for (uint32_t i = 0; i < process_count; i++) {
        look_at(&processes[i]);
        (void)fprintf(stderr, "The log of process %u:\n%s", i, processes[i].log);
    }

    fail_with("process %u %s%s", (uint32_t)(child - processes), fault, words);
}

void do_while_waiting(void (*chore)(void))
{
    waiting_chore = chore;
}

static void wait_a_little(void)
{
    if (waiting_chore)
        waiting_chore();

    sleep_milliseconds(POLL_MILLISECONDS);
}

size_t await_log(process *child, size_t from, const char *words)
{
    for (double start = milliseconds_now();; wait_a_little()) {
        look_at(child);

        const char *found = strstr(child->log + from, words);

        if (found && strchr(found, '\n'))
            return (size_t)(found - child->log) + strlen(words);

        if (child->has_exited || milliseconds_now() - start > PATIENCE_MILLISECONDS)
            fail_with_logs(child, "never said: ", words);
    }
}

void signal_process(const process *child, int number)
{
    assert_false(child->has_exited);
    assert_int_equal(kill(child->id, number), 0);
}

void finish_process(process *child, int status)
{
    double start = milliseconds_now();

    for (look_at(child); !child->has_exited; look_at(child)) {
        if (milliseconds_now() - start > PATIENCE_MILLISECONDS)
            fail_with_logs(child, "does not end", "");

        wait_a_little();
    }

    if (!WIFEXITED(child->status) || WEXITSTATUS(child->status) != status)
        fail_with_logs(child, "ended with the wrong status", "");

    child->printed = test_read_file(child->output_path.text, NULL);
    child->result = cJSON_ParseWithOpts(child->printed, NULL, true);
}

double figure_of(const process *child, const char *name)
{
    const cJSON *figure = cJSON_GetObjectItem(child->result, name);

    if (!cJSON_IsNumber(figure))
        fail_with("there is no number `%s` in: %s", name, child->printed);

    return cJSON_GetNumberValue(figure);
}

const char *printed_hash(const process *child)
{
    const char *hash = cJSON_GetStringValue(cJSON_GetObjectItem(child->result, "hash"));

    assert_that(hash != NULL && strlen(hash) == 16);
    return hash;
}

int end_processes(void **state)
{
    (void)state;
    waiting_chore = NULL;

    /* The last first, so that no client outlives its server's port. */
    while (process_count > 0) {
        process *child = &processes[--process_count];

        if (!child->has_exited && kill(child->id, SIGKILL) == 0)
            waitpid(child->id, NULL, 0);

        free(child->log);
        free(child->printed);
        cJSON_Delete(child->result);
    }

    return 0;
}
