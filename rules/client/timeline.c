/* A ship follows the cubic that meets both frames' places and velocities, and coasts beyond the last. What
   does not vary smoothly is the earlier frame's. Shots fly straight, so one frame places them. */

#include "rules/client/timeline.h"

#define MOST_DETOUR 12.0 /* metres from where a ship was heading; further is another life, or was unseen */

enum {
    STALE_EVENT_TICKS = TICKS_PER_SECOND
};

/* The frames around a time. They are one where it lies outside all. */
typedef struct span {
    const match_state *earlier, *later;
    double tick, share;
} span;

void timeline_hear(timeline *line, const snapshot *news)
{
    line->frames[line->frame_count++ % KEPT_FRAMES] = news->state;

    for (uint32_t i = 0; i < news->event_count && line->event_count < MOST_WAITING_EVENTS; i++)
        line->events[line->event_count++] = news->events[i];
}

/* The newest has the age 0. */
static const match_state *frame_of_age(const timeline *line, uint32_t age)
{
    return &line->frames[(line->frame_count - 1 - age) % KEPT_FRAMES];
}

const match_state *timeline_newest(const timeline *line)
{
    return line->frame_count > 0 ? frame_of_age(line, 0) : NULL;
}

static span span_at(const timeline *line, double tick)
{
    span around = {frame_of_age(line, 0), frame_of_age(line, 0), tick, 0};

    for (uint32_t age = 1; around.earlier->tick > tick; age++) {
        around.later = around.earlier;

        if (age == line->frame_count || age == KEPT_FRAMES)
            return around;

        around.earlier = frame_of_age(line, age);
    }

    if (around.later != around.earlier)
        around.share = (tick - around.earlier->tick) / (around.later->tick - around.earlier->tick);

    return around;
}

/* Events */

static void show_events(timeline *line, match_state *state)
{
    uint32_t kept = 0;

    state->events.count = 0;

    for (uint32_t i = 0; i < line->event_count; i++) {
        const timed_event *next = &line->events[i];
        const game_event *event = &next->event;

        if (next->tick > line->now) {
            line->events[kept++] = *next;
            continue;
        }

        if (line->now - next->tick < STALE_EVENT_TICKS || is_news(event))
            add_event(&state->events, event);

        if (event->kind == EVENT_SHIP_DESTROYED && event->ship != NO_SHIP)
            line->traces[event->ship].fell_at = next->tick;
    }

    line->event_count = kept;
}

/* Ships */

static placement coasted(const ship_state *ship, double seconds)
{
    quaternion turn = rotation_about(narrow(scaled(ship->spin, seconds)));

    return (placement){plus(ship->at.position, scaled(ship->velocity, seconds)),
                       unit_rotation(joined_rotations(turn, ship->at.rotation))};
}

static bool flies_on(const ship_state *from, const ship_state *to, double seconds)
{
    vec3 expected = plus(from->at.position, scaled(mix(from->velocity, to->velocity, 0.5), seconds));

    return to->is_alive && length_of(minus(to->at.position, expected)) < MOST_DETOUR;
}

static void blend_hooks(hook_state *hook, const hook_state *to, double share)
{
    if (hook->phase != HOOK_STOWED && to->phase != HOOK_STOWED)
        hook->at = mix(hook->at, to->at, share);
}

static void blend_ships(ship_state *ship, const ship_state *to, double share, double seconds)
{
    vec3 chord = minus(to->at.position, ship->at.position);
    vec3 leaving = minus(scaled(ship->velocity, seconds), chord),
         coming = minus(chord, scaled(to->velocity, seconds));
    vec3 bulge = scaled(mix(leaving, coming, share), share * (1 - share));

    ship->at = placement_between(&ship->at, &to->at, share);
    ship->at.position = plus(ship->at.position, bulge);
    ship->velocity = mix(ship->velocity, to->velocity, share);
    ship->spin = mix(ship->spin, to->spin, share);
    ship->throttle = mix(ship->throttle, to->throttle, share);
    ship->cloak += share * (to->cloak - ship->cloak);
    ship->ability_wait =
        lesser(ship->ability_wait, ship->ability_wait + share * (to->ability_wait - ship->ability_wait));
    blend_hooks(&ship->hook, &to->hook, share);
}

static ship_state ship_at(const span *around, int32_t index)
{
    const ship_state *from = &around->earlier->ships[index], *to = &around->later->ships[index];
    double seconds = (around->later->tick - around->earlier->tick) * TICK_SECONDS;
    ship_state ship = *from;

    if (!ship.is_alive)
        return ship;

    if (seconds > 0 && flies_on(from, to, seconds))
        blend_ships(&ship, to, around->share, seconds);
    else
        ship.at = coasted(from, (around->tick - around->earlier->tick) * TICK_SECONDS);

    ship.beam_end = placed_point(&ship.at, unplaced_point(&from->at, from->beam_end));
    return ship;
}

/* What the frames now say of the time last shown differs from what was shown then by just what is news. */
static void show_ship(ship_trace *trace, const span *then, const span *now, int32_t index, ship_state *shown)
{
    ship_state past = ship_at(then, index);

    *shown = ship_at(now, index);
    shown->is_alive &= trace->fell_at <= now->earlier->tick;

    if (!shown->is_alive) {
        shown->has_beam = false;
        shown->hook = (hook_state){0};
        shown->before = shown->at;
        *trace = (ship_trace){.fell_at = trace->fell_at};
        return;
    }

    placement truth = shown->at;
    double seconds = (now->tick - then->tick) * TICK_SECONDS;

    if (trace->is_known && past.is_alive && flies_on(&past, shown, seconds) && seconds < 2 * TICK_SECONDS) {
        placement last_shown = eased(&trace->rest, &trace->truth);

        trace->rest = easing_between(&last_shown, &past.at);
        shown->before = eased(&trace->rest, &past.at);
        ease(&trace->rest);
    } else {
        trace->rest = (easing){0};
        shown->before = truth;
    }

    shown->at = eased(&trace->rest, &truth);
    shown->hook.before = past.hook.phase == HOOK_STOWED ? shown->hook.at : past.hook.at;
    trace->truth = truth;
    trace->is_known = true;
}

/* Shots */

static const shot_state *find_shot(const match_state *frame, uint32_t id)
{
    for (uint32_t i = 0; i < frame->shot_count; i++)
        if (frame->shots[i].id == id)
            return &frame->shots[i];

    return NULL;
}

static void show_shot(match_state *state, shot_state shot, double ticks_since, double pace)
{
    double lifetime = shot.kind == SHOT_BOLT ? BOLT_SECONDS : TORPEDO_SECONDS;

    shot.age += ticks_since * TICK_SECONDS;
    shot.at = plus(shot.at, scaled(shot.velocity, ticks_since * TICK_SECONDS));
    shot.before = minus(shot.at, scaled(shot.velocity, lesser(pace * TICK_SECONDS, shot.age)));

    if (shot.age > 0 && shot.age < lifetime && state->shot_count < MOST_SHOTS)
        state->shots[state->shot_count++] = shot;
}

/* A shot that the later frame lacks is taken to end halfway there. */
static void show_shots(const span *around, double pace, match_state *state)
{
    const match_state *earlier = around->earlier, *later = around->later;

    state->shot_count = 0;

    for (uint32_t i = 0; i < earlier->shot_count; i++)
        if (around->share < 0.5 || find_shot(later, earlier->shots[i].id))
            show_shot(state, earlier->shots[i], around->tick - earlier->tick, pace);

    for (uint32_t i = 0; i < later->shot_count; i++)
        if (!find_shot(earlier, later->shots[i].id))
            show_shot(state, later->shots[i], around->tick - later->tick, pace);
}

void timeline_show(timeline *line, double now, match_state *state)
{
    span then = span_at(line, line->now), around = span_at(line, now);

    line->now = now;
    *state = *around.earlier;
    show_events(line, state);
    show_shots(&around, lesser(now - then.tick, 2), state);

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        show_ship(&line->traces[i], &then, &around, i, &state->ships[i]);
}
