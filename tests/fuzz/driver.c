/* libFuzzer's way into the targets. It leaves flags with two dashes to us:

       --list           prints the targets' names, and ends
       --target=NAME
       --corpus=FOLDER  gets the seeds that the target makes; name it to libFuzzer as well
       --seconds=N      stops after so much CPU time

   All times are the CPU's, so a busy machine neither shortens a run nor makes an input seem to hang. */

#include "fuzz/target.h"

#include "core/save.h"
#include "fuzz/support/save_bytes.h"
#include "fuzz/support/text_numbers.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

enum {
    MEMORY_LIMIT = 128 << 20,
    MOST_SECONDS_FOR_AN_INPUT = 30,
};

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static const fuzz_target *const target_lists[] = {save_targets,   file_targets,     model_targets,
                                                  image_targets,  sequence_targets, game_targets,
                                                  session_targets};
static const fuzz_target *target;
static const char *corpus;
static double most_seconds;

static void set_alarm(int seconds)
{
    assert_int_equal(setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL), 0);
}

/* The sanitizer then shows where it was, and libFuzzer keeps the input. */
static void end_slow_input(int signal_number)
{
    (void)signal_number;
    abort();
}

static bool try_input(const uint8_t *bytes, size_t size)
{
    if (target->form == FORM_SAVE && save_claimed_kind(bytes, size) != 0)
        size -= size % sizeof(uint32_t);

    test_allocator allocator = {0};
    scree_context_desc desc = test_allocator_desc(&allocator, 1);
    uint8_t *copy = malloc(size ? size : 1);

    assert_that(copy != NULL);
    memcpy(copy, bytes, size);

    if (target->form == FORM_SAVE)
        seal_saves(copy, size);

    desc.memory_limit = MEMORY_LIMIT;
    trial input = {copy, size, scree_context_create(SCREE_API_VERSION, &desc, NULL), &allocator};

    set_alarm(MOST_SECONDS_FOR_AN_INPUT);
    bool was_taken = target->run(&input);
    set_alarm(0);

    scree_context_destroy(input.context);
    assert_nothing_leaked(&allocator);
    free(copy);
    return was_taken;
}

void add_seed(const void *bytes, size_t size)
{
    static int count;
    test_path path;

    (void)snprintf(path.text, sizeof path.text, "%s/seed-%d", corpus, ++count);
    FILE *file = fopen(path.text, "wb");

    assert_that(file != NULL);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);

    if (!try_input(bytes, size))
        fail_with("%s is refused", path.text);
}

void add_seed_of_file(const char *path)
{
    size_t size;
    char *bytes = test_read_file(path, &size);

    add_seed(bytes, size);
    free(bytes);
}

/* Or NULL if the flag is not there. */
static const char *value_of_flag(char **arguments, const char *flag)
{
    for (; *arguments; arguments++)
        if (strncmp(*arguments, flag, strlen(flag)) == 0)
            return *arguments + strlen(flag);

    return NULL;
}

static void choose_target(char **arguments)
{
    const char *name = value_of_flag(arguments, "--target=");
    bool is_listing = value_of_flag(arguments, "--list") != NULL;

    for (size_t i = 0; i < COUNT_OF(target_lists); i++) {
        for (const fuzz_target *each = target_lists[i]; each->name; each++) {
            if (is_listing)
                puts(each->name);
            else if (name && strcmp(name, each->name) == 0)
                target = each;
        }
    }

    if (is_listing)
        exit(EXIT_SUCCESS);

    if (!target) {
        (void)fputs("Give --target=NAME, with one of the names that --list prints.\n", stderr);
        exit(2);
    }
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    const char *seconds = value_of_flag(*arguments, "--seconds=");

    (void)count;
    choose_target(*arguments);
    corpus = value_of_flag(*arguments, "--corpus=");
    most_seconds = seconds ? strtod(seconds, NULL) : 0;

    /* Outside a test, cmocka would otherwise end without a word. */
    assert_int_equal(setenv("CMOCKA_TEST_ABORT", "1", true), 0);
    assert_that(signal(SIGPROF, end_slow_input) != SIG_ERR);

    if (corpus && target->make_seeds) {
        scree_context *context =
            scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

        target->make_seeds(context);
        scree_context_destroy(context);
    }

    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    try_input(bytes, size);

    /* This asks libFuzzer to stop in good order. */
    if (most_seconds > 0 && (double)clock() / CLOCKS_PER_SEC > most_seconds)
        assert_int_equal(raise(SIGUSR1), 0);

    return 0;
}

/* Most of libFuzzer's own mutations spoil the syntax or shift a save's words, and so end at the first check.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    random_stream random = {seed};
    size_t new_size = 0;

    if (target->form == FORM_SAVE && random_below(&random, 4) > 0)
        new_size = alter_saved_number(bytes, size, &random) ? size : 0;
    else if (target->form == FORM_TEXT && random_below(&random, 3) > 0)
        new_size = alter_spelled_number(bytes, size, capacity, &random);

    return new_size > 0 ? new_size : LLVMFuzzerMutate(bytes, size, capacity);
}
