/* Space is silent, but a pilot needs ears: things are heard as in air, with no delay. */

#include "game/sound/hearing.h"

#include "core/random.h"

#include <math.h>

#define HALF_GAIN_DISTANCE 60.0
#define FAINTEST_GAIN 0.04
#define ALARM_SHIELD (FULL_SHIELD / 4)

/* The size of a rock, and the damage of a crash, that sound as their cues are made. */
#define USUAL_RADIUS 15.0
#define USUAL_CRASH 25.0

static voice_style heard_from(const listener *ears, vec3 source)
{
    vec3 offset = minus(source, ears->at);
    double distance = length_of(offset), nearness = distance / HALF_GAIN_DISTANCE;

    /* What is very near is all around. */
    return (voice_style){.gain = 1 / (1 + nearness * sqrt(nearness)),
                         .pan = dot(offset, ears->right) / (distance + 5),
                         .speed = 1};
}

/* CUE_COUNT for none. */
static sound_cue cue_of_event(event_kind kind)
{
    switch (kind) {
    case EVENT_FIRED:
        return CUE_BOLT;
    case EVENT_TORPEDO_LAUNCHED:
        return CUE_TORPEDO;
    case EVENT_HOOK_THROWN:
        return CUE_HOOK_THROW;
    case EVENT_HOOK_CAUGHT:
        return CUE_HOOK_CATCH;
    case EVENT_CLOAKED:
        return CUE_CLOAK;
    case EVENT_UNCLOAKED:
        return CUE_UNCLOAK;
    case EVENT_BURST:
        return CUE_BURST;
    case EVENT_BLAST:
    case EVENT_SHIP_DESTROYED:
        return CUE_EXPLOSION;
    case EVENT_SHIP_HIT:
        return CUE_SHIELD_HIT;
    case EVENT_CRASH:
        return CUE_CRASH;
    case EVENT_SHIP_SPAWNED:
        return CUE_SPAWN;
    case EVENT_CARVED:
        return CUE_CHIP;
    case EVENT_SHATTERED:
    case EVENT_CUT_LOOSE:
        return CUE_SHATTER;
    default:
        return CUE_COUNT;
    }
}

static void hear_in_space(mixer *desk, const game_event *event, const listener *ears, random_stream *chance)
{
    sound_cue cue = cue_of_event(event->kind);
    voice_style style = heard_from(ears, event->at);

    /* No two are quite alike, and small rocks sound higher and fainter. */
    style.speed = random_between(chance, 0.93, 1.07);

    if (cue == CUE_SHATTER) {
        double size = fmax(0.2, fmin(event->amount / USUAL_RADIUS, 2));

        style.gain *= size;
        style.speed /= sqrt(size);
    }

    if (cue == CUE_CRASH)
        style.gain *= fmax(0.3, fmin(event->amount / USUAL_CRASH, 1));

    if (cue != CUE_COUNT && style.gain >= FAINTEST_GAIN)
        mixer_play(desk, cue, &style);
}

static void hear_in_cockpit(mixer *desk, const match_state *state, const game_event *event, int32_t ship)
{
    const voice_style plain = {.gain = 1};
    bool is_own_doing = event->other == ship && event->ship != ship;

    if (event->kind == EVENT_SHIP_HIT && is_own_doing)
        mixer_play(desk, CUE_HIT_SCORED, &plain);

    if (event->kind == EVENT_SHIP_DESTROYED && is_own_doing)
        mixer_play(desk, CUE_KILL_SCORED, &plain);

    if (event->kind == EVENT_UPGRADED && event->ship != NO_SHIP &&
        side_of(state->ships[event->ship].faction) == side_of(state->ships[ship].faction))
        mixer_play(desk, CUE_UPGRADE, &plain);

    if (event->kind == EVENT_MATCH_ENDED)
        mixer_play(desk, state->winner == side_of(state->ships[ship].faction) ? CUE_VICTORY : CUE_DEFEAT,
                   &plain);
}

static void hear_nearest_beam(mixer *desk, const match_state *state, const listener *ears)
{
    voice_style loudest = {0};

    for (const ship_state *ship = state->ships; ship < state->ships + MOST_SHIPS; ship++) {
        voice_style style = heard_from(ears, ship->at.position);

        if (ship->has_beam && style.gain > loudest.gain)
            loudest = style;
    }

    mixer_play(desk, CUE_BEAM, &loudest);
}

static void hear_own_ship(mixer *desk, const match_state *state, int32_t index)
{
    voice_style engine = {0}, alarm = {0};

    if (index != NO_SHIP && state->ships[index].is_alive) {
        double throttle = fmin(length_of(state->ships[index].throttle), 1);

        engine = (voice_style){.gain = 0.15 + 0.85 * throttle, .speed = 0.8 + 0.4 * throttle};
        alarm.gain = state->ships[index].shield < ALARM_SHIELD && !state->has_ended;
    }

    mixer_play(desk, CUE_ENGINE, &engine);
    mixer_play(desk, CUE_ALARM, &alarm);
}

void hear_tick(mixer *desk, const match_state *state, const listener *ears)
{
    random_stream chance = {state->tick};

    for (uint32_t i = 0; i < state->events.count; i++) {
        hear_in_space(desk, &state->events.items[i], ears, &chance);

        if (ears->ship != NO_SHIP)
            hear_in_cockpit(desk, state, &state->events.items[i], ears->ship);
    }

    mixer_play(desk, CUE_AMBIENCE, &(voice_style){.gain = 1});
    hear_nearest_beam(desk, state, ears);
    hear_own_ship(desk, state, ears->ship);
}

void hear_only_ambience(mixer *desk)
{
    for (sound_cue cue = 0; cue < LOOP_COUNT; cue++)
        mixer_play(desk, cue, &(voice_style){.gain = cue == CUE_AMBIENCE});
}
