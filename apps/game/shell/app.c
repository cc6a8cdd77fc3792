/* Each frame the menu has its say, the match takes the ticks that are due, and the scene moves to the instant
   between the last two. A server waits for no frame, so an understudy takes its ticks while the renderer is
   slow. */

#include "game/shell/app.h"

#include "core/error.h"
#include "game/common/easel.h"
#include "game/shell/matches.h"
#include "program/clock.h"
#include "program/terminal.h"
#include "rules/protocol/partings.h"

#include <time.h>

/* In seconds. Beyond the first the match slows down, rather than fall ever further behind. */
#define LONGEST_FRAME 0.25
#define SLOW_FRAME (2 * TICK_SECONDS)
#define NOTABLE_STALL 1.0

enum {
    TICKS_BEFORE_RESULT = 2 * TICKS_PER_SECOND,
    TICKS_BEFORE_CHOICE = TICKS_BEFORE_RESULT + TICKS_PER_SECOND,
};

static void cover_for_frame(void *user);

/* The sky and the field take a while, and on a software driver many seconds. */
static scree_status ask_for_patience(renderer *painter, picture_size size, scree_error *error)
{
    easel board = easel_of(painter, size.width, size.height, 1);

    renderer_begin(painter, &(view){.background = 0x05070EFF, .light.has_no_shadows = true});
    paint_text(&board, (scree_vec2){board.width / 2, board.height / 2},
               (lettering){22, INK_DIM, .anchor = 0.5}, "Charting the field");
    return renderer_end(painter, error);
}

scree_status app_start(game_app *app, session *play, const surface_source *surface, picture_size size,
                       scree_error *error)
{
    const game_arguments *given = play->given;
    scree_error fault = {0};

    *app = (game_app){.play = play,
                      .next_seed = given->seed.is_given ? given->seed.value : (uint64_t)time(NULL)};

    if (preferences_read(&app->wishes, given, &fault) != SCREE_OK)
        tell_of_fault(app, &fault);

    renderer_desc desc = {.surface = surface,
                          .width = size.width,
                          .height = size.height,
                          .quality = app->wishes.chosen.quality,
                          .validate = given->validate};

    TRY(display_open(&app->screen, play->context, play->yard, &desc, error));
    TRY(ask_for_patience(app->screen.painter, size, error));
    TRY(audio_open(&app->sound, play->context, app->wishes.chosen.volume, error));
    app->pace = pacing_start(renderer_get_stats(app->screen.painter).is_software);
    understudy_start(&app->second, cover_for_frame, app);
    TRY(given->replay ? start_watching(app, error) : start_backdrop(app, error));

    if (given->connect) {
        game_menu_open(&app->menu, SCREEN_JOIN);
        game_menu_open(&app->menu, SCREEN_CONNECTING);
        start_joining(app);
    }

    return SCREE_OK;
}

static void save_settings(game_app *app)
{
    scree_error fault = {0};

    if (preferences_save(&app->wishes, &fault) != SCREE_OK)
        tell_of_fault(app, &fault);
}

scree_status app_stop(game_app *app, scree_status status, scree_error *error)
{
    understudy_stop(&app->second);

    /* The host's own client goes first, or the server's farewell would wait for it. */
    if (app->play->is_networked) {
        (void)session_end_match(app->play, error);
        session_drop_match(app->play);
    }

    forget_server(app);
    save_settings(app);
    audio_close(&app->sound);
    return display_close(&app->screen, status, error);
}

/* The menu */

static scree_status take_settings(game_app *app, const game_settings *changed, scree_error *error)
{
    bool has_new_quality = changed->quality != app->wishes.chosen.quality;

    preferences_change(&app->wishes, changed);
    audio_set_volume(&app->sound, changed->volume);
    return has_new_quality ? renderer_set_quality(app->screen.painter, changed->quality, 0, error) : SCREE_OK;
}

static scree_status grant_wish(game_app *app, menu_wish wish, scree_error *error)
{
    /* There is nothing to a replay's run but the replay. */
    if (wish == WISH_QUIT || (wish == WISH_LEAVE && app->play->given->replay))
        app->wants_to_quit = true;
    else if (wish == WISH_LEAVE)
        return start_backdrop(app, error);
    else if (wish == WISH_START)
        return app->play->given->replay ? start_watching(app, error) : start_flying(app, error);
    else if (wish == WISH_JOIN)
        start_joining(app);
    else if (wish == WISH_HOST)
        start_hosting(app);
    else if (wish == WISH_CANCEL)
        forget_server(app);
    else if (wish == WISH_REFIT)
        (void)client_choose_faction(app->play->source, app->wishes.chosen.faction, &app->visit.end);

    return SCREE_OK;
}

static menu_screen result_screen_of(const game_app *app)
{
    return app->play->is_networked ? SCREEN_ROUND_OVER : SCREEN_RESULT;
}

/* The result opens by itself, under hands that still fly, and the buttons that fly also choose. */
static bool has_result_just_opened(const game_app *app)
{
    return app->menu.screen == result_screen_of(app) && app->ticks_ended >= TICKS_BEFORE_RESULT &&
           app->ticks_ended < TICKS_BEFORE_CHOICE;
}

static scree_status follow_menu(game_app *app, const input *user, scree_error *error)
{
    if (has_result_just_opened(app))
        return SCREE_OK;

    game_settings changed = app->wishes.chosen;
    menu_screen screen_before = app->menu.screen;
    menu_outcome outcome = game_menu_update(&app->menu, user, &changed);

    if (app_is_flying(app) && (user->has_lost_focus || user->width == 0))
        game_menu_interrupt(&app->menu);

    if (outcome.has_changed_settings)
        TRY(take_settings(app, &changed, error));

    if (outcome.has_chosen || outcome.has_moved)
        audio_play(&app->sound, outcome.has_chosen ? CUE_MENU_CHOOSE : CUE_MENU_MOVE);

    /* Not at each change, since a slider makes one in every frame. */
    if (app->menu.screen != screen_before)
        save_settings(app);

    return grant_wish(app, outcome.wish, error);
}

/* A frame */

bool app_is_flying(const game_app *app)
{
    return app->menu.screen == SCREEN_NONE && app->play->source->takes_controls;
}

static bool is_paused(const game_app *app)
{
    return !app->is_backdrop && !app->play->is_networked && app->menu.screen != SCREEN_NONE &&
           app->menu.screen != SCREEN_RESULT;
}

static bool is_through(const game_app *app)
{
    const given_whole *limit = &app->play->given->ticks;

    bool has_run_out = app->play->source->has_run_out && !app->play->is_networked;

    return has_run_out || (limit->is_given && app->tick_count >= limit->value);
}

/* In a replay, left and right go from ship to ship. */
static void choose_ship_to_watch(game_app *app, const input *user)
{
    bool goes_on = user->pressed[KEY_RIGHT] || user->pressed[PAD_RIGHT];
    bool goes_back = user->pressed[KEY_LEFT] || user->pressed[PAD_LEFT];

    if (goes_on == goes_back || app->now.ship == NO_SHIP)
        return;

    do
        app->now.ship = (app->now.ship + (goes_on ? 1 : MOST_SHIPS - 1)) % MOST_SHIPS;
    while (!app->now.state->ships[app->now.ship].is_present);

    game_hud_reset(app->screen.hud);
}

/* A server may give its next round, or another ship, with any tick. */
static void follow_server(game_app *app)
{
    const match_source *source = app->play->source;
    client_stats link = client_get_stats(source);
    game_menu *menu = &app->menu;

    app->now.ship = source->ship;
    app->now.lag = link.lead_seconds;
    app->now.is_stalled = link.stall_seconds > NOTABLE_STALL;

    if (source->has_run_out)
        error_record(&app->visit.end, SCREE_BAD_STATE, NO_ELEMENT, "%s", parting_for_player(PARTING_GOODBYE));

    if (!app->play->has_new_round)
        return;

    show_new_match(app, false);

    if (menu->screen == SCREEN_ROUND_OVER)
        game_menu_open(menu, SCREEN_NONE);
    else if (menu->return_to == SCREEN_ROUND_OVER)
        menu->return_to = SCREEN_ONLINE;
}

static scree_status take_tick(game_app *app, const ship_controls *controls, scree_error *error)
{
    TRY(session_step(app->play, controls, error));

    if (app->play->is_networked)
        follow_server(app);

    const match_state *state = app->now.state;
    listener ears = {app->seen.camera.at, camera_lens_of(&app->seen.camera, 1, 1).right, app->now.ship};

    TRY(display_note_tick(&app->screen, state, app->now.ship, error));
    audio_note_tick(&app->sound, state, &ears);
    app->tick_count += app->play->is_networked || !app->play->given->connect;

    if (state->has_ended && ++app->ticks_ended == TICKS_BEFORE_RESULT && app_is_flying(app))
        game_menu_open(&app->menu, result_screen_of(app));

    if (app->play->joining)
        go_on_joining(app);

    return SCREE_OK;
}

/* On a server, whatever fails ends only the visit. */
static scree_status take_due_ticks(game_app *app, scree_error *error)
{
    int32_t ship = app->now.ship;
    double turn_rate =
        faction_traits_of(ship == NO_SHIP ? 0 : app->now.state->ships[ship].faction)->turn_rate;

    scree_error *end = &app->visit.end;
    ship_controls controls;

    while (!is_through(app) && end->code == SCREE_OK && pilot_next_tick(&app->hands, turn_rate, &controls)) {
        if (app->play->is_networked)
            error_explain(end, take_tick(app, &controls, end));
        else
            TRY(take_tick(app, &controls, error));
    }

    return SCREE_OK;
}

/* On the understudy's thread, while the main one is in renderer_end, which keeps all that it draws. */
static void cover_for_frame(void *user)
{
    game_app *app = user;
    double seconds = (milliseconds_now() - app->frame_start) / 1000;

    if (seconds < SLOW_FRAME)
        return;

    pilot_hold_on(&app->hands, lesser(seconds - app->covered_seconds, LONGEST_FRAME));
    app->covered_seconds = seconds;
    (void)take_due_ticks(app, NULL);
}

static camera_mode camera_mode_of(const game_app *app)
{
    if (app->menu.screen == SCREEN_FACTION || app->menu.screen == SCREEN_REFIT)
        return CAMERA_SHOWROOM;

    return app->now.ship == NO_SHIP ? CAMERA_CINEMA : CAMERA_CHASE;
}

scree_status app_update(game_app *app, const input *user, double seconds, scree_error *error)
{
    bool was_flying = app_is_flying(app);
    double uncovered = greater(0, seconds - app->covered_seconds);

    app->frame_start = milliseconds_now();
    app->covered_seconds = 0;
    TRY(follow_menu(app, user, error));

    if (app->menu.screen == SCREEN_NONE && !app_is_flying(app))
        choose_ship_to_watch(app, user);

    if (is_paused(app))
        audio_pause(&app->sound);

    app->now.seconds = is_paused(app) ? 0 : lesser(uncovered, LONGEST_FRAME);
    pilot_take_frame(&app->hands, was_flying && app_is_flying(app) ? user : NULL, &app->wishes.chosen,
                     app->now.seconds);
    TRY(take_due_ticks(app, error));

    if (app->visit.end.code != SCREE_OK)
        TRY(return_from_visit(app, error));

    app->now.share = pilot_share_of_tick(&app->hands);
    app->wants_to_quit |= user->wants_to_quit || is_through(app);
    return game_scene_advance(app->screen.scene, &app->now, camera_mode_of(app), app->wishes.chosen.faction,
                              &app->seen, error);
}

scree_status app_draw(game_app *app, const input *user, scree_error *error)
{
    renderer *painter = app->screen.painter;
    hud_frame frame = {.camera = &app->seen.camera,
                       .width = user->width,
                       .height = user->height,
                       .steering = app->hands.steering,
                       .shows_scores = user->held[KEY_TAB] || user->held[PAD_BACK],
                       .shows_hints = app_is_flying(app),
                       .has_gamepad = user->has_gamepad};

    app->seen.resolution = pacing_resolution(&app->pace, user->width, user->height);
    app->seen.light.has_no_shadows |= app->pace.is_plain;

    renderer_resize(painter, user->width, user->height);
    renderer_begin(painter, &app->seen);
    TRY(game_scene_draw(app->screen.scene, &app->now, error));

    if (app->menu.screen != SCREEN_NONE)
        game_menu_draw(&app->menu, painter, user, &app->wishes.chosen, app->now.state, app->now.ship);
    else if (app->now.ship != NO_SHIP)
        game_hud_draw(app->screen.hud, painter, &app->now, &frame);

    understudy_call(&app->second, app->play->is_networked);

    scree_status status = renderer_end(painter, error);

    understudy_call(&app->second, false);
    return status;
}
