/* Reads the options, and refuses wrong usage before any work is done. */

#include "server/arguments.h"

#include "program/terminal.h"
#include "rules/protocol/messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DAY_SECONDS = 24 * 60 * 60,
    MOST_KILLS_TO_WIN = 10000,
};

static const char usage[] =
    "Usage: scree-server [OPTIONS]\n\n"
    "Plays rounds of scree-game for up to 16 players, who join with `scree-game --connect HOST:PORT`, until\n"
    "it is interrupted. Only this machine can reach it, unless --listen names another address, such as\n"
    "0.0.0.0:PORT for all. Nothing is encrypted, not even the password.\n\n";

/* Says what is wrong, if anything is. */
static bool is_sensible(const server_arguments *given, const char *stray)
{
    if (stray)
        say("`%s` is no option; an address needs --listen before it", stray);
    else if (given->password && strlen(given->password) >= PASSWORD_SIZE)
        say("--password takes at most %d bytes", PASSWORD_SIZE - 1);
    else
        return true;

    return false;
}

int read_server_arguments(char **words, server_arguments *given)
{
    const char *stray = NULL;
    uint64_t kills = KILLS_TO_WIN, seconds = MATCH_SECONDS, asteroids = ASTEROID_COUNT;
    int32_t skill = DIFFICULTY_NORMAL;
    bool wants_help = false, wants_version = false;

    *given = (server_arguments){.bots = USUAL_BOTS, .threads = 1, .round = usual_match(0)};

    const option table[] = {
        {"--listen", NULL, "ADDRESS:PORT", "port 0 takes any that is free (default " USUAL_ADDRESS ")",
         parse_path, &given->address, 0, 0},
        {"--password", NULL, "P", "that players must give", parse_path, &given->password, 0, 0},
        {"--bots", NULL, "N", "fill empty places until this many ships fly (default 8)", parse_whole,
         &given->bots, 0, MOST_SHIPS},
        {"--difficulty", NULL, "easy|normal|hard", "of the bots", parse_choice, &skill, 0, 0},
        {"--seed", NULL, "N", "of the fields and the bots (default 0)", parse_whole, &given->seed, 0,
         UINT64_MAX},
        {"--asteroids", NULL, "N", "in the field (default 160)", parse_whole, &asteroids, 0, ASTEROID_COUNT},
        {"--round-kills", NULL, "N", "that win a round; 0 for no such end (default 25)", parse_whole, &kills,
         0, MOST_KILLS_TO_WIN},
        {"--round-seconds", NULL, "N", "that a round lasts; 0 for no such end (default 600)", parse_whole,
         &seconds, 0, DAY_SECONDS},
        {"--timeout", NULL, "SECONDS", "of silence, after which a client is dropped (default 10)",
         parse_whole, &given->timeout, 1, DAY_SECONDS},
        {"--ticks", NULL, "N", "ends after this many, at 60 a second", parse_given_whole, &given->ticks, 0,
         UINT64_MAX},
        {"--threads", NULL, "N", "threads to use; 0 for one a core (default 1)", parse_whole, &given->threads,
         0, SCREE_MAX_THREADS},
        {"--status", NULL, "SECONDS", "logs the players, the score and the damage this often", parse_whole,
         &given->status_seconds, 1, DAY_SECONDS},
        {"--json", NULL, NULL, "at the end, prints the figures as one JSON object", parse_switch,
         &given->json, 0, 0},
        {"--version", NULL, NULL, "prints the version", parse_switch, &wants_version, 0, 0},
        {"--help", "-h", NULL, "prints this help", parse_switch, &wants_help, 0, 0},
        {0},
    };

    if (!parse_arguments(words, (const option *[]){table, NULL}, &stray) || !is_sensible(given, stray))
        return refuse_usage(NULL);

    if (wants_help) {
        (void)fputs(usage, stdout);
        print_options(table);
        return EXIT_SUCCESS;
    }

    if (wants_version) {
        printf("scree-server %s\n", SCREE_VERSION);
        return EXIT_SUCCESS;
    }

    given->address = given->address ? given->address : USUAL_ADDRESS;
    given->skill = (difficulty)skill;
    given->round.asteroid_count = (uint32_t)asteroids;
    given->round.kills_to_win = (uint32_t)kills;
    given->round.seconds = (uint32_t)seconds;
    return KEEP_GOING;
}
