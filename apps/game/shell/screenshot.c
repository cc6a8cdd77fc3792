/* A match plays the same each time, so this plays it twice: once to find the moment and the ship that make
   the best picture, and again up to that moment, with the effects and the camera running. A server's
   match comes only once, so that is watched for a while, and drawn at the first view that beats all before
   it. */

#include "game/shell/modes.h"

#include "core/error.h"
#include "game/shell/display.h"
#include "game/shell/framing.h"
#include "program/metronome.h"

#include <stdlib.h>

enum {
    SCOUTED_TICKS = 60 * TICKS_PER_SECOND,
    LEAD_IN_TICKS = 5 * TICKS_PER_SECOND, /* for trails and smoke to form */
    WATCHED_TICKS = 8 * TICKS_PER_SECOND, /* of a server's match, before any view will do */
    PATIENT_TICKS = 3 * WATCHED_TICKS,    /* after which any will */
};

typedef struct vantage {
    uint32_t tick;
    int32_t ship;
    double merit;
} vantage;

/* A player's replay is seen as the player saw it. */
static vantage best_vantage_now(const framing *judge, const match_source *source)
{
    vantage best = {source->state->tick, source->ship, 0};

    for (int32_t ship = 0; ship < MOST_SHIPS; ship++) {
        double merit = framing_merit(judge, source->state, ship);

        if (merit > best.merit && (source->ship == NO_SHIP || source->ship == ship))
            best = (vantage){best.tick, ship, merit};
    }

    return best;
}

static scree_status find_vantage(session *play, vantage *best, scree_error *error)
{
    bool has_choice = !play->given->ticks.is_given;
    framing judge = {0};

    TRY(session_start_unattended(play, error));
    play->counts = false;
    *best = best_vantage_now(&judge, play->source);

    while (!session_is_through(play) && (!has_choice || play->source->state->tick < SCOUTED_TICKS)) {
        TRY(session_step(play, NULL, error));
        framing_note_tick(&judge, play->source->state);

        vantage latest = best_vantage_now(&judge, play->source);

        if (!has_choice || latest.merit > best->merit)
            *best = latest;
    }

    return SCREE_OK;
}

static scree_status play_up_to(session *play, display *screen, const vantage *chosen, moment *now, view *seen,
                               scree_error *error)
{
    camera_mode mode = chosen->ship == NO_SHIP ? CAMERA_CINEMA : CAMERA_CHASE;

    TRY(session_start_unattended(play, error));
    *now = (moment){.state = play->source->state, .share = 1, .seconds = TICK_SECONDS, .ship = chosen->ship};

    TRY(game_scene_advance(screen->scene, now, mode, 0, seen, error));

    while (now->state->tick < chosen->tick) {
        TRY(session_step(play, NULL, error));
        TRY(display_note_tick(screen, now->state, now->ship, error));

        if (chosen->tick - now->state->tick < LEAD_IN_TICKS)
            TRY(game_scene_advance(screen->scene, now, mode, 0, seen, error));
    }

    return SCREE_OK;
}

static scree_status stage_best_view(session *play, display *screen, moment *now, view *seen,
                                    scree_error *error)
{
    vantage chosen;

    TRY(find_vantage(play, &chosen, error));
    return play_up_to(play, screen, &chosen, now, seen, error);
}

static scree_status await_good_view(session *play, display *screen, moment *now, view *seen,
                                    scree_error *error)
{
    bool has_choice = !play->given->ticks.is_given;
    framing judge = {0};
    double best_merit = 0;

    TRY(session_start_unattended(play, error));

    for (metronome beat = metronome_start(TICKS_PER_SECOND);; metronome_wait(&beat)) {
        const match_source *source = play->source;
        uint64_t watched = play->tick_times.count;
        double merit = best_vantage_now(&judge, source).merit;
        bool will_do = watched >= PATIENT_TICKS || (watched >= WATCHED_TICKS && merit > best_merit);

        *now = (moment){.state = source->state, .share = 1, .seconds = TICK_SECONDS, .ship = source->ship};
        TRY(game_scene_advance(screen->scene, now, CAMERA_CHASE, 0, seen, error));

        if (session_is_through(play) || (has_choice && will_do))
            return SCREE_OK;

        best_merit = greater(best_merit, merit);
        TRY(session_step(play, NULL, error));

        if (play->has_new_round)
            display_reset(screen);

        TRY(display_note_tick(screen, source->state, source->ship, error));
        framing_note_tick(&judge, source->state);
    }
}

static scree_status take_picture(session *play, display *screen, uint8_t *pixels, scree_error *error)
{
    picture_size size = play->given->size;
    moment now;
    view seen;

    TRY(play->given->connect ? await_good_view(play, screen, &now, &seen, error)
                             : stage_best_view(play, screen, &now, &seen, error));

    renderer_begin(screen->painter, &seen);
    TRY(game_scene_draw(screen->scene, &now, error));

    if (now.ship != NO_SHIP)
        game_hud_draw(screen->hud, screen->painter, &now,
                      &(hud_frame){.camera = &seen.camera, .width = size.width, .height = size.height});

    TRY(renderer_end_and_read(screen->painter, pixels, error));
    return write_picture(play->given->screenshot, pixels, size, error);
}

scree_status play_for_screenshot(session *play, scree_error *error)
{
    const game_arguments *given = play->given;
    renderer_desc desc = {.width = given->size.width,
                          .height = given->size.height,
                          .quality = given->quality,
                          .validate = given->validate};
    uint8_t *pixels = calloc((size_t)desc.width * desc.height, 4);
    TRY_MEMORY(pixels);

    display screen;
    scree_status status = display_open(&screen, play->context, play->yard, &desc, error);

    if (status == SCREE_OK)
        status = take_picture(play, &screen, pixels, error);

    free(pixels);
    return display_close(&screen, status, error);
}
