/* There is always a match to draw: the one behind the menus stays until another stands. */

#include "game/shell/matches.h"

#include "core/error.h"
#include "program/terminal.h"
#include "rules/protocol/messages.h"

#include <stdio.h>
#include <string.h>

#define THIS_MACHINE "127.0.0.1"
#define ALL_NETWORKS "0.0.0.0"

typedef struct address_text {
    char text[TEXT_SIZE + 16];
} address_text;

void tell_of_fault(game_app *app, const scree_error *fault)
{
    say("%s", fault->message);
    app->notice = *fault;
    app->menu.notice = app->notice.message;
}

void show_new_match(game_app *app, bool is_backdrop)
{
    const match_source *source = app->play->source;
    bool follows_a_bot = !is_backdrop && source->ship == NO_SHIP && source->state->ships[0].is_present;

    display_reset(&app->screen);
    app->is_backdrop = is_backdrop;
    app->ticks_ended = 0;
    app->now = (moment){.state = source->state, .ship = follows_a_bot ? 0 : source->ship};
}

/* A replay that cannot be written is no reason to end the game. */
static void end_flown_match(game_app *app)
{
    scree_error fault = {0};

    if (!app->is_backdrop && error_explain(&fault, session_end_match(app->play, &fault)) != SCREE_OK)
        tell_of_fault(app, &fault);
}

void forget_server(game_app *app)
{
    session_stop_joining(app->play);
    hosting_stop(app->visit.host);
    app->visit = (server_visit){0};
    app->menu.server = NULL;
}

scree_status start_backdrop(game_app *app, scree_error *error)
{
    skirmish_desc desc = {
        .seed = app->next_seed, .bot_count = USUAL_BOTS, .skill = DIFFICULTY_HARD, .is_endless = true};

    end_flown_match(app);
    TRY(session_start_skirmish(app->play, &desc, error));
    app->play->counts = !app->has_flown;
    forget_server(app);
    show_new_match(app, true);
    return SCREE_OK;
}

scree_status start_flying(game_app *app, scree_error *error)
{
    const game_settings *chosen = &app->wishes.chosen;
    skirmish_desc desc = {.seed = app->next_seed++,
                          .bot_count = chosen->bot_count,
                          .skill = chosen->skill,
                          .has_player = true,
                          .player_faction = chosen->faction};

    app->menu.notice = NULL;
    end_flown_match(app);
    TRY(session_start_skirmish(app->play, &desc, error));
    app->has_flown = true;
    show_new_match(app, false);
    return SCREE_OK;
}

scree_status start_watching(game_app *app, scree_error *error)
{
    TRY(session_start_replay(app->play, error));
    game_menu_open(&app->menu, SCREEN_NONE);
    show_new_match(app, false);
    return SCREE_OK;
}

/* On a server */

static address_text address_of(const char *host, const char *port)
{
    address_text joined;

    (void)snprintf(joined.text, sizeof joined.text, "%s:%s", host, port);
    return joined;
}

static void knock_at(game_app *app, const char *address, text_id password)
{
    const game_settings *chosen = &app->wishes.chosen;
    client_desc desc = {.address = address,
                        .password = chosen->texts[password],
                        .name = text_or_usual(chosen, TEXT_NAME),
                        .faction = chosen->faction};

    app->menu.server = app->visit.words;
    error_explain(&app->visit.end, session_begin_joining(app->play, &desc, &app->visit.end));
}

void start_joining(game_app *app)
{
    const char *typed = text_or_usual(&app->wishes.chosen, TEXT_ADDRESS);
    address_text at_usual_port = address_of(typed, USUAL_PORT);
    const char *address = strchr(typed, ':') ? typed : at_usual_port.text;

    app->visit = (server_visit){.origin = SCREEN_JOIN};
    (void)snprintf(app->visit.words, sizeof app->visit.words, "Server: %s", address);
    knock_at(app, address, TEXT_PASSWORD);
}

static void say_for_server(void *user, const char *line)
{
    (void)user;
    say("%s", line);
}

void start_hosting(game_app *app)
{
    const game_settings *chosen = &app->wishes.chosen;
    const char *password = chosen->texts[TEXT_HOST_PASSWORD];
    address_text address =
        address_of(chosen->hosts_openly ? ALL_NETWORKS : THIS_MACHINE, text_or_usual(chosen, TEXT_HOST_PORT));
    server_desc desc = {.address = address.text,
                        .password = *password ? password : NULL,
                        .seed = app->next_seed++,
                        .bot_count = chosen->bot_count + 1, /* the host takes one of their places */
                        .skill = chosen->skill,
                        .log = say_for_server};
    server_visit *visit = &app->visit;
    char port[sizeof "65535"];

    *visit = (server_visit){.origin = SCREEN_HOST};
    visit->host = hosting_start(&desc, app->play->given->threads, &visit->end);

    if (!visit->host)
        return;

    (void)snprintf(port, sizeof port, "%u", hosting_port(visit->host));
    (void)snprintf(visit->words, sizeof visit->words, "Hosting on port %s, for %s", port,
                   chosen->hosts_openly ? "anyone" : "this machine alone");
    say("%s", visit->words);
    knock_at(app, address_of(THIS_MACHINE, port).text, TEXT_HOST_PASSWORD);
}

void go_on_joining(game_app *app)
{
    scree_error *end = &app->visit.end;

    if (error_explain(end, session_go_on_joining(app->play, end)) != SCREE_OK || app->play->joining)
        return;

    app->has_flown = true;
    game_menu_open(&app->menu, SCREEN_NONE);
    show_new_match(app, false);
}

scree_status return_from_visit(game_app *app, scree_error *error)
{
    const game_arguments *given = app->play->given;
    server_visit ended = app->visit;

    /* Whoever gave the address on the command line is still at the terminal, or is a script. */
    if (given->connect && (!app->has_flown || given->ticks.is_given)) {
        app->wants_to_quit = true;
        return app->play->source->has_run_out ? SCREE_OK
                                              : FAIL(error, ended.end.code, "%s", ended.end.message);
    }

    if (app->is_backdrop) {
        forget_server(app);
        game_menu_go_back(&app->menu);
    } else {
        TRY(start_backdrop(app, error));
        app->menu = (game_menu){.screen = ended.origin};
    }

    tell_of_fault(app, &ended.end);
    return SCREE_OK;
}
