/* Each frame the menu has its say, the match takes the ticks that are due, and the scene moves to the instant
   between the last two. */

#include "game/shell/app.h"

#include "core/error.h"
#include "game/common/easel.h"
#include "program/terminal.h"

#include <time.h>

#define LONGEST_FRAME                                                                     \
    0.25 /* seconds; beyond it the match slows down, rather than fall ever further behind \
          */

enum {
    TICKS_BEFORE_RESULT = 2 * TICKS_PER_SECOND,
    TICKS_BEFORE_CHOICE = TICKS_BEFORE_RESULT + TICKS_PER_SECOND,
};

/* For a fault that need not end the game: on the terminal, and at the foot of the menu. */
static void tell_of_fault(game_app *app, const scree_error *fault)
{
    say("%s", fault->message);
    app->notice = *fault;
    app->menu.notice = app->notice.message;
}

/* Matches */

static void show_new_match(game_app *app, bool is_backdrop)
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

static scree_status start_backdrop(game_app *app, scree_error *error)
{
    skirmish_desc desc = {
        .seed = app->next_seed, .bot_count = USUAL_BOTS, .skill = DIFFICULTY_HARD, .is_endless = true};

    end_flown_match(app);
    TRY(session_start_skirmish(app->play, &desc, error));
    app->play->counts = !app->has_flown;
    show_new_match(app, true);
    return SCREE_OK;
}

static scree_status start_flying(game_app *app, scree_error *error)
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

static scree_status start_watching(game_app *app, scree_error *error)
{
    TRY(session_start_replay(app->play, error));
    game_menu_open(&app->menu, SCREEN_NONE);
    show_new_match(app, false);
    return SCREE_OK;
}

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
    return given->replay ? start_watching(app, error) : start_backdrop(app, error);
}

static void save_settings(game_app *app)
{
    scree_error fault = {0};

    if (preferences_save(&app->wishes, &fault) != SCREE_OK)
        tell_of_fault(app, &fault);
}

scree_status app_stop(game_app *app, scree_status status, scree_error *error)
{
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

    return SCREE_OK;
}

/* The result opens by itself, under hands that still fly, and the buttons that fly also choose. */
static bool has_result_just_opened(const game_app *app)
{
    return app->menu.screen == SCREEN_RESULT && app->ticks_ended >= TICKS_BEFORE_RESULT &&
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
        game_menu_open(&app->menu, SCREEN_PAUSE);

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
    return !app->is_backdrop && app->menu.screen != SCREEN_NONE && app->menu.screen != SCREEN_RESULT;
}

static bool is_through(const game_app *app)
{
    const given_whole *limit = &app->play->given->ticks;

    return app->play->source->has_run_out || (limit->is_given && app->tick_count >= limit->value);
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

static scree_status take_tick(game_app *app, const ship_controls *controls, scree_error *error)
{
    const match_state *state = app->now.state;
    listener ears = {app->seen.camera.at, camera_lens_of(&app->seen.camera, 1, 1).right, app->now.ship};

    TRY(session_step(app->play, controls, error));
    TRY(display_note_tick(&app->screen, state, app->now.ship, error));
    audio_note_tick(&app->sound, state, &ears);
    app->tick_count++;

    if (state->has_ended && ++app->ticks_ended == TICKS_BEFORE_RESULT && app_is_flying(app))
        game_menu_open(&app->menu, SCREEN_RESULT);

    return SCREE_OK;
}

static scree_status take_due_ticks(game_app *app, scree_error *error)
{
    int32_t ship = app->now.ship;
    double turn_rate =
        faction_traits_of(ship == NO_SHIP ? 0 : app->now.state->ships[ship].faction)->turn_rate;

    for (ship_controls controls; !is_through(app) && pilot_next_tick(&app->hands, turn_rate, &controls);)
        TRY(take_tick(app, &controls, error));

    return SCREE_OK;
}

static camera_mode camera_mode_of(const game_app *app)
{
    if (app->menu.screen == SCREEN_FACTION)
        return CAMERA_SHOWROOM;

    return app->now.ship == NO_SHIP ? CAMERA_CINEMA : CAMERA_CHASE;
}

scree_status app_update(game_app *app, const input *user, double seconds, scree_error *error)
{
    bool was_flying = app_is_flying(app);

    TRY(follow_menu(app, user, error));

    if (app->menu.screen == SCREEN_NONE && !app_is_flying(app))
        choose_ship_to_watch(app, user);

    if (is_paused(app))
        audio_pause(&app->sound);

    app->now.seconds = is_paused(app) ? 0 : lesser(seconds, LONGEST_FRAME);
    pilot_take_frame(&app->hands, was_flying && app_is_flying(app) ? user : NULL, &app->wishes.chosen,
                     app->now.seconds);
    TRY(take_due_ticks(app, error));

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

    return renderer_end(painter, error);
}
