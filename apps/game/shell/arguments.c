/* Reads the options, and refuses wrong usage before any work is done. */

#include "game/shell/arguments.h"

#include "program/quality_option.h"
#include "program/terminal.h"
#include "rules/play/replay.h"
#include "rules/protocol/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: scree-game [OPTIONS]\n\n"
    "Space combat in an asteroid field where everything breaks. The mouse turns the ship, W and S thrust,\n"
    "the left button fires, the right one throws a hook, and T uses the ship's ability. Escape opens a menu\n"
    "that lists the rest. With --headless or --screenshot bots fly every ship, and no display is needed.\n"
    "With --connect it joins a server's match: with --headless or --screenshot, as a bot.\n\n";

/* The first option given that describes what a server decides, or NULL. */
static const char *local_option_of(const game_arguments *given)
{
    if (given->seed.is_given || given->bots.is_given)
        return given->seed.is_given ? "--seed" : "--bots";

    if (given->record || given->replay)
        return given->record ? "--record" : "--replay";

    return NULL;
}

/* Says what is wrong with the options of a pilot, if anything is. */
static bool is_pilot_sensible(const game_arguments *given, bool has_window)
{
    bool has_pilot = given->connect || (has_window && !given->replay);
    game_settings trial;

    if (given->connect && local_option_of(given))
        say("%s is for a match on this machine, and does not go with --connect", local_option_of(given));
    else if (given->connect && has_window && given->skill_rank > 0)
        say("with --connect, --difficulty is that of the bot that --headless or --screenshot joins as");
    else if (given->password && !given->connect)
        say("--password needs --connect");
    else if (given->password && !text_set(&trial, TEXT_PASSWORD, given->password))
        say("--password takes a line of at most %zu bytes", text_form_of(TEXT_PASSWORD)->longest);
    else if (given->connect &&
             !(strchr(given->connect, ':') && text_set(&trial, TEXT_ADDRESS, given->connect)))
        say("--connect takes HOST:PORT, such as %s", text_form_of(TEXT_ADDRESS)->usual);
    else if ((given->name || given->faction_rank > 0) && !has_pilot)
        say("%s needs a ship of your own: give --connect, or fly in a window",
            given->name ? "--name" : "--faction");
    else
        return true;

    return false;
}

/* Says what is wrong, if anything is. */
static bool is_sensible(const game_arguments *given, const char *stray)
{
    bool has_window = !given->is_headless && !given->screenshot;

    if (stray)
        say("`%s` is no option; a replay needs --replay before it", stray);
    else if (given->record && given->replay)
        say("a replay cannot be recorded again: give --record or --replay, not both");
    else if (!is_pilot_sensible(given, has_window))
        return false;
    else if (has_window && given->bots.value >= MOST_SHIPS)
        say("--bots takes at most %d in a window, where you need a ship too", MOST_SHIPS - 1);
    else
        return !given->screenshot || is_screenshot_name(given->screenshot);

    return false;
}

int read_game_arguments(char **words, game_arguments *given)
{
    const char *stray = NULL;
    uint64_t threads = 0;
    int32_t quality = QUALITY_DEFAULT;
    bool wants_help = false, wants_version = false;

    *given = (game_arguments){.size = USUAL_PICTURE_SIZE};

    const option table[] = {
        {"--seed", NULL, "N", "of the field and the bots (default 0; in a window, by the clock)",
         parse_given_whole, &given->seed, 0, UINT64_MAX},
        {"--bots", NULL, "N", "how many (default 8; in a window, as the menu was left)", parse_given_whole,
         &given->bots, 0, MOST_SHIPS},
        {"--difficulty", NULL, "easy|normal|hard", "of the bots", parse_rank, &given->skill_rank, 0, 0},
        {"--connect", NULL, "HOST:PORT", "joins a server's match", parse_path, &given->connect, 0, 0},
        {"--password", NULL, "P", "that the server asks for", parse_path, &given->password, 0, 0},
        {"--name", NULL, "NAME", "by which the other players know you", parse_path, &given->name, 0, 0},
        {"--faction", NULL, "veil|bastion|reaver|delver", "to fly for", parse_rank, &given->faction_rank, 0,
         0},
        {"--record", NULL, "FILE", "writes a replay of the match; in a window, of the last one", parse_path,
         &given->record, 0, 0},
        {"--replay", NULL, "FILE", "plays a replay, and checks it against its hashes", parse_path,
         &given->replay, 0, 0},
        {"--headless", NULL, NULL, "draws nothing, and plays to the end", parse_switch, &given->is_headless,
         0, 0},
        {"--ticks", NULL, "N", "ends after this many, at 60 a second, whatever the score", parse_given_whole,
         &given->ticks, 0, MOST_REPLAY_TICKS},
        {"--threads", NULL, "N", "threads to use (default 0: one for each core)", parse_whole, &threads, 0,
         SCREE_MAX_THREADS},
        {"--screenshot", NULL, "PNG", "draws the best moment of a fight, or with --ticks the last",
         parse_path, &given->screenshot, 0, 0},
        SIZE_OPTION(&given->size),
        QUALITY_OPTION(&quality),
        VALIDATE_OPTION(&given->validate),
        {"--json", NULL, NULL, "prints the match's figures as one JSON object", parse_switch, &given->json, 0,
         0},
        {"--version", NULL, NULL, "prints the version", parse_switch, &wants_version, 0, 0},
        {"--help", "-h", NULL, "prints this help", parse_switch, &wants_help, 0, 0},
        {0},
    };

    if (!parse_arguments(words, (const option *[]){table, NULL}, &stray))
        return refuse_usage(NULL);

    if (wants_help) {
        (void)fputs(usage, stdout);
        print_options(table);
        return EXIT_SUCCESS;
    }

    if (wants_version) {
        printf("scree-game %s\n", SCREE_VERSION);
        return EXIT_SUCCESS;
    }

    if (!is_sensible(given, stray))
        return refuse_usage(NULL);

    if (given->replay && (given->seed.is_given || given->bots.is_given || given->skill_rank > 0))
        say("warning: a replay has its own seed, bots and difficulty");

    given->threads = (uint32_t)threads;
    given->quality = (render_quality)quality;
    return KEEP_GOING;
}

void apply_arguments(const game_arguments *given, game_settings *chosen)
{
    if (given->bots.is_given)
        chosen->bot_count = (uint32_t)given->bots.value;

    if (given->skill_rank > 0)
        chosen->skill = (difficulty)(given->skill_rank - 1);

    if (given->name)
        make_plain_name(given->name, chosen->texts[TEXT_NAME]);

    if (given->connect)
        (void)text_set(chosen, TEXT_ADDRESS, given->connect);

    if (given->password)
        (void)text_set(chosen, TEXT_PASSWORD, given->password);

    if (given->faction_rank > 0)
        chosen->faction = (faction)(given->faction_rank - 1);

    if (given->quality != QUALITY_DEFAULT)
        chosen->quality = given->quality;
}
