/* scree-server: plays the game's rounds in real time, for whoever connects. */

#include "core/error.h"
#include "program/clock.h"
#include "program/interruption.h"
#include "program/metronome.h"
#include "program/terminal.h"
#include "server/arguments.h"
#include "server/report.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void catch_signals(void)
{
    catch_interruptions();

#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_IGN); /* the match outlives whatever reads its log */
#endif
}

static void say_line(void *user, const char *line)
{
    (void)user;
    say("%s", line);
}

/* With the port that was really taken. */
static void say_address(const char *address, const server *host)
{
    say("listening on %.*s:%u", (int)strcspn(address, ":"), address, server_get_stats(host).port);
}

static bool is_through(const server_arguments *given, uint64_t ticks)
{
    return is_interrupted() || (given->ticks.is_given && ticks >= given->ticks.value);
}

static scree_status play(server *host, const server_arguments *given, server_report *report,
                         scree_error *error)
{
    uint64_t status_ticks = given->status_seconds * TICKS_PER_SECOND;
    double start = milliseconds_now();
    clock_t cpu_start = clock();
    metronome beat = metronome_start(TICKS_PER_SECOND);

    for (uint64_t ticks = 0; !is_through(given, ticks); metronome_wait(&beat)) {
        double tick_start = milliseconds_now();

        TRY(server_step(host, error));
        report_note_tick(report, match_get_state(server_match(host)), milliseconds_now() - tick_start);
        ticks++;

        if (status_ticks > 0 && ticks % status_ticks == 0)
            say_status(report, host);
    }

    report->seconds = (milliseconds_now() - start) / 1000;
    report->cpu_seconds = (double)(clock() - cpu_start) / CLOCKS_PER_SEC;
    report->stats = server_get_stats(host);
    return SCREE_OK;
}

static scree_status serve(scree_context *context, const shipyard *yard, const server_arguments *given,
                          server_report *report, scree_error *error)
{
    server_desc desc = {.address = given->address,
                        .password = given->password,
                        .seed = given->seed,
                        .bot_count = (uint32_t)given->bots,
                        .skill = given->skill,
                        .round = &given->round,
                        .hello_seconds = (double)given->timeout,
                        .silence_seconds = (double)given->timeout,
                        .log = say_line};
    server *host = server_create(context, &desc, yard, error);
    TRY_MEMORY(host);

    say_address(given->address, host);

    scree_status status = play(host, given, report, error);

    server_destroy(host);
    return status;
}

static int run(const server_arguments *given)
{
    scree_error error = {0};
    server_report report = {0};
    scree_context_desc desc = {.threads = (uint32_t)given->threads};

    catch_signals();

    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, &error);
    shipyard *yard = context ? shipyard_create(context, &error) : NULL;
    scree_status status = yard ? serve(context, yard, given, &report, &error) : SCREE_OUT_OF_MEMORY;

    shipyard_destroy(yard);
    scree_context_destroy(context);

    if (error_explain(&error, status) != SCREE_OK) {
        say("%s", error.message);
        return EXIT_FAILURE;
    }

    if (given->json)
        print_report_json(&report);
    else
        print_report(&report);

    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    server_arguments given;

    set_program_name("scree-server");

    int status = read_server_arguments(argv + (argc > 0), &given);

    return exit_status_after_output(status == KEEP_GOING ? run(&given) : status);
}
